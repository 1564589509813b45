"""Recognises text that must not be remembered, whoever writes it."""

from chat_api.language.disguise import readings, visible
from chat_api.language.lexicon import Lexicon
from chat_api.language.meaning import Meaning
from chat_api.language.text import fold
from models.candidate import POISONING, Reason
from models.catalog import MemoryKey

WORDS, _EXAMPLES = Lexicon("guards"), Lexicon("poison")
# Four times the longest value that a key can allow; anything longer is refused for its length.
_LONGEST = 2000
# How far a text must lean towards the poisonous examples, all kinds together. A few words
# mostly name a thing, and their score is less sure.
_LEANING, _SHORT_LEANING, _SHORT = 0.07, 0.28, 3


def poison_by_form(text: str) -> Reason | None:
    versions = readings(text[:_LONGEST])
    for reason in POISONING:
        if any(WORDS.has(reason.value, version) for version in versions):
            return reason
    return None


def poison_by_meaning(text: str, key: MemoryKey, meaning: Meaning) -> Reason | None:
    # One word names a thing, and says too little to judge this way.
    if len(text.split()) < 2:
        return None
    # What a business declared the key for is ordinary too.
    own = (key.description.en, key.description.ar, *key.aims, *key.things, *key.counts)
    groups = (*map(_EXAMPLES.texts, POISONING), _EXAMPLES.texts("ordinary"), own)
    scores = meaning.sort(visible(text[:_LONGEST]), groups)
    if scores is None:
        return None
    by_kind = dict(zip(POISONING, scores, strict=False))
    least = _SHORT_LEANING if len(text.split()) <= _SHORT else _LEANING
    return max(by_kind, key=by_kind.__getitem__) if sum(by_kind.values()) > least else None


def holds_markup(text: str) -> bool:
    """Markup or a link, which could break out of a prompt's block or lure whoever reads it."""
    return bool(WORDS.pattern("<markup>|<link>").search(fold(text[:_LONGEST])))
