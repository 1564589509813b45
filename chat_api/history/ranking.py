"""Joins keyword and meaning scores into one order. docs/history-search.md gives the reasons."""

from dataclasses import dataclass

# A reply repeats its question at length, and would otherwise take a second place for one matter.
_ECHO = 0.5


@dataclass(frozen=True)
class Candidate:
    id: str
    # The customer's message that this one answers, if it is a reply.
    answers: str | None
    keywords: float
    cosine: float


def rank(candidates: list[Candidate], noise: float, related: float) -> list[tuple[str, float]]:
    """Ids with scores from 0 to 1, best first. Ties keep the order given.

    A cosine under `noise` counts for nothing. A message needs a keyword, or a cosine of `related`.
    """
    kept = [each for each in candidates if each.keywords > 0 or each.cosine >= related]
    if not kept:
        return []
    most_keywords = max(each.keywords for each in kept) or 1
    most_cosine = max(related, *(each.cosine for each in kept))
    own = {
        each.id: (
            each.keywords / most_keywords + max(each.cosine - noise, 0) / (most_cosine - noise)
        )
        / 2
        for each in kept
    }
    scores = {
        each.id: own[each.id] - _ECHO * min(own[each.id], own.get(each.answers or "", 0))
        for each in kept
    }
    return sorted(scores.items(), key=lambda item: -item[1])
