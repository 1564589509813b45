"""Matches a message against the declared tools' examples."""

from functools import cache
from importlib.resources import files

from chat_api.builtin.arguments import names_an_id
from chat_api.builtin.reading import Reading
from chat_api.llm.interface import Embedder
from chat_api.llm.query import Query
from chat_api.routing import classifier
from models.config import Config

# The least score that counts as a match, with the embedder and by spelling alone.
_FLOOR = {True: 0.35, False: 0.15}
# An id in the very form that a tool asks for is strong evidence.
_ID_BONUS = 0.4
_NO_TOOL = ""


def matching_tools(config: Config, reading: Reading, query: Query, embedder: Embedder) -> list[str]:
    """The tool that the message calls for, and a second if it asks to read two things."""
    if not config.tools:
        return []
    scores, embedded = classifier.scores(_groups(config), query, embedder)
    floor = max(_FLOOR[embedded], scores.pop(_NO_TOOL))
    for name, tool in config.tools.items():
        scores[name] += _ID_BONUS * names_an_id(tool, reading.text)
    ranked = sorted(scores, key=scores.__getitem__, reverse=True)
    matches = [name for name in ranked[:2] if scores[name] >= floor]
    if matches and _acts(config, matches[0]):
        return [] if reading.has("not_asked_for") and _held(config, matches[0]) else matches[:1]
    return [name for name in matches if not _acts(config, name)]


def warm(config: Config, embedder: Embedder) -> None:
    if config.tools:
        classifier.fit(_groups(config), embedder)


def _acts(config: Config, name: str) -> bool:
    return config.tools[name].irreversible or config.tools[name].method == "POST"


def _held(config: Config, name: str) -> bool:
    return config.tools[name].irreversible


def _groups(config: Config) -> classifier.Groups:
    groups = {
        name: tuple(tool.examples or (tool.description, tool.label.en, tool.label.ar))
        for name, tool in config.tools.items()
    }
    claimed = {example for examples in groups.values() for example in examples}
    groups[_NO_TOOL] = tuple(line for line in _general_questions() if line not in claimed)
    return tuple(groups.items())


@cache
def _general_questions() -> list[str]:
    """Messages that usually call for an article, for the tools' examples to stand against."""
    return (files("chat_api.builtin") / "not_tools.txt").read_text(encoding="utf-8").splitlines()
