"""Finds the passages that bear on a message."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Select, or_, select

from chat_api.index.interface import Collection
from chat_api.knowledge.facts import differ, subject_key
from chat_api.language.content_words import content_words
from chat_api.language.synonyms import sense, synonym
from chat_api.llm.query import Query
from chat_api.services import Services
from models.context import Excerpt
from models.knowledge import Passage, Source

_CANDIDATES = 24
# Added to the cosine when a passage holds all of the message's words. It rescues dialect and
# product names, which embedders know poorly.
_SHARED_WORDS = 0.4
# How much better a passage in another language must be to go first.
_OWN_LANGUAGE = 0.15
_OPENING = 1000


@dataclass(frozen=True)
class _Found:
    passage: Passage
    source: Source
    score: float


def retrieve(
    services: Services, business_id: str, query: Query, language: str, top: int
) -> list[Excerpt]:
    """The best passages, numbered from 1. Raises `Unavailable` if the index or embedder is down."""
    asked = set(content_words(query.text[:_OPENING]))
    if top <= 0 or not asked:
        return []
    served = _served(business_id, services.clock.now())
    with services.db.read() as session:
        if session.execute(served.with_only_columns(Passage.id).limit(1)).first() is None:
            return []
    limit = max(_CANDIDATES, 4 * top)
    hits = services.index.search(Collection.KNOWLEDGE, business_id, query.vector, limit)
    cosines = {hit.id: hit.score for hit in hits}
    with services.db.read() as session:
        rows = session.execute(served.where(Passage.id.in_(cosines))).all()
    found = [
        _Found(passage, source, score)
        for passage, source in rows
        if (score := cosines[passage.id] + _SHARED_WORDS * _shared(asked, passage))
        >= services.embedder.knowledge_floor
    ]
    found.sort(key=lambda one: -one.score - _OWN_LANGUAGE * (one.passage.language == language))
    found = found[:top]
    if any(one.source.kind == "fact" for one in found):
        with services.db.read() as session:
            facts = session.execute(served.where(Source.kind == "fact")).all()
        found = _newer_first(found, [_Found(passage, source, 0) for passage, source in facts])
    return [_excerpt(number, one) for number, one in enumerate(found[:top], 1)]


def _served(business_id: str, now: datetime) -> Select[Passage, Source]:
    return (
        select(Passage, Source)
        .join(Source, Source.id == Passage.source_id)
        .where(
            Passage.business_id == business_id,
            Source.status == "approved",
            or_(Source.review_at.is_(None), Source.review_at > now),
        )
    )


def _shared(asked: set[str], passage: Passage) -> float:
    """The share of the message's words in the passage. Its own heading counts more, a root less."""
    heading = set(content_words(passage.heading))
    held = {synonym(word) for word in heading.union(content_words(passage.text))}
    roots = {sense(word) for word in held}
    heading_roots = {sense(word) for word in content_words(passage.heading.rpartition(": ")[2])}
    weights = (
        (1 if synonym(word) in held else 0.7 * (sense(word) in roots))
        * (1 if sense(word) in heading_roots else 0.75)
        for word in asked
    )
    return sum(weights) / len(asked)


def _newer_first(found: list[_Found], facts: list[_Found]) -> list[_Found]:
    """Put before each fact the newer ones that contradict it, whether or not they were found."""
    facts = sorted(facts, key=lambda fact: fact.source.dated_at, reverse=True)
    ordered: dict[str, _Found] = {}
    for one in found:
        for fact in facts if one.source.kind == "fact" else []:
            if (
                fact.source.dated_at > one.source.dated_at
                and subject_key(fact.source.title) == subject_key(one.source.title)
                and differ(fact.passage, one.passage)
            ):
                ordered.setdefault(fact.passage.id, _Found(fact.passage, fact.source, one.score))
        ordered.setdefault(one.passage.id, one)
    return list(ordered.values())


def _excerpt(number: int, found: _Found) -> Excerpt:
    return Excerpt(
        id=found.passage.id,
        number=number,
        title=found.passage.heading or found.source.title,
        reference=found.source.reference,
        date=found.source.dated_at.date(),
        text=found.passage.text,
        language=found.passage.language,
        score=round(found.score, 3),
    )
