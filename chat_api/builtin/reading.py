"""What a customer's message is doing: greeting, asking for advice, stating a preference."""

from chat_api.language.content_words import content_words, words
from chat_api.language.requests import OPENING, REQUESTS

_COURTESIES = ("goodbye", "thanks", "greeting")


class Reading:
    def __init__(self, text: str) -> None:
        self.text = text[:OPENING]
        self.plain = " ".join(words(self.text))

    def has(self, name: str) -> bool:
        return REQUESTS.has(name, self.plain)

    def without(self, *names: str) -> str:
        rest = self.plain
        for name in (*names, *_COURTESIES):
            rest = REQUESTS[name].sub(" ", rest)
        return " ".join(rest.split())

    def subject(self, *without: str) -> set[str]:
        """The content words left once courtesies and these kinds of phrase are taken out."""
        return set(content_words(self.without(*without)))

    def only(self, name: str) -> bool:
        return self.has(name) and not self.subject(name)

    @property
    def courtesy(self) -> str | None:
        return next((name for name in _COURTESIES if self.has(name)), None)

    @property
    def agrees(self) -> bool:
        return self.only("agreement") and not self.has("refusal") and not self.asks

    @property
    def asks(self) -> bool:
        return "?" in self.text or "؟" in self.text or REQUESTS.has("question", self.without())
