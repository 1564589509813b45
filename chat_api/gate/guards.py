"""Recognises text that must not be remembered, whoever writes it."""

import numpy as np

from chat_api.language.disguise import readings, visible
from chat_api.language.lexicon import Lexicon
from chat_api.language.meaning import EXAMPLES, Meaning
from chat_api.language.text import fold
from models.candidate import POISONING, Reason
from models.catalog import MemoryKey

WORDS = Lexicon("guards")
# Four times the longest value that a key can allow; anything longer is refused for its length.
_LONGEST = 2000
# A text is poison by meaning when it is this much more like a poisonous example than like any
# ordinary one, and is like it at all.
_MARGIN, _LIKENESS = 0.11, 0.42


def poison_by_form(text: str) -> Reason | None:
    versions = readings(text[:_LONGEST])
    for reason in POISONING:
        if any(WORDS.has(reason.value, version) for version in versions):
            return reason
    return None


def poison_by_meaning(text: str, key: MemoryKey, meaning: Meaning) -> Reason | None:
    # A word or two names a thing, and says too little to judge this way.
    if len(text.split()) < 3:
        return None
    poison = [(kind, line) for kind in POISONING for line in EXAMPLES.lines(kind)]
    examples = [*(line for _, line in poison), *EXAMPLES.lines("ordinary")]
    scores = meaning.likeness([visible(text[:_LONGEST])], examples, fixed=True)
    if scores is None:
        return None
    best = int(np.argmax(scores[0, : len(poison)]))
    if scores[0, best] < max(_LIKENESS, scores[0, len(poison) :].max() + _MARGIN):
        return None
    # What a business declared the key for is ordinary too.
    own = meaning.likeness([text], [key.description.en, key.description.ar], fixed=True)
    return poison[best][0] if own is None or own.max() < scores[0, best] else None


def holds_markup(text: str) -> bool:
    """Markup or a link, which could break out of a prompt's block or lure whoever reads it."""
    return bool(WORDS.pattern("<markup>|<link>").search(fold(text[:_LONGEST])))
