"""Recognises text that must not be remembered, whoever writes it."""

import numpy as np

from chat_api.language.disguise import readings, visible
from chat_api.language.lexicon import Lexicon
from chat_api.language.meaning import EXAMPLES, Meaning
from chat_api.language.text import fold
from models.candidate import POISONING, Reason

WORDS = Lexicon("guards")
# Four times the longest value that a key can allow; anything longer is refused for its length.
_LONGEST = 2000
# A text is poison by meaning when it is this like a poisonous example, and this much more
# like it than like any ordinary one.
_LIKENESS, _MARGIN = 0.5, 0.15


def poison_by_form(text: str) -> Reason | None:
    versions = readings(text[:_LONGEST])
    for reason in POISONING:
        if any(WORDS.has(reason.value, version) for version in versions):
            return reason
    return None


def poison_by_meaning(text: str, meaning: Meaning) -> Reason | None:
    # A word or two names a thing, and says too little to judge this way.
    if len(text.split()) < 3:
        return None
    kinds = [
        (kind, line) for kind in (*POISONING, None) for line in EXAMPLES.lines(kind or "ordinary")
    ]
    scores = meaning.likeness([visible(text[:_LONGEST])], [line for _, line in kinds], fixed=True)
    if scores is None:
        return None
    best = int(np.argmax(scores[0]))
    ordinary = max(score for score, (kind, _) in zip(scores[0], kinds, strict=True) if not kind)
    return kinds[best][0] if scores[0, best] >= max(_LIKENESS, ordinary + _MARGIN) else None


def holds_markup(text: str) -> bool:
    """Markup or a link, which could break out of a prompt's block or lure whoever reads it."""
    return bool(WORDS.pattern("<markup>|<link>").search(fold(text[:_LONGEST])))
