"""A message given as named fields: a row of a table, or a JSON object."""

from collections.abc import Mapping

from chat_api.transcripts.entries import Entry, Kind, Problem
from chat_api.transcripts.words import KINDS, NO, YES, fold


def entry_from(fields: Mapping[str, str], place: str) -> Entry:
    """`fields` is keyed like words.FIELDS."""
    date, time = fields.get("date", ""), fields.get("time", "")
    position = fields.get("position", "")
    return Entry(
        place,
        _kind(fields, place),
        fields.get("content", ""),
        customer=fields.get("customer", ""),
        customer_name=fields.get("customer_name", ""),
        speaker=fields.get("role") or fields.get("speaker", ""),
        time=_joined(date, time),
        position=int(position) if position.isdecimal() and len(position) < 19 else None,
    )


def _joined(date: str, time: str) -> str:
    clock_only = any(mark in time[1:3] for mark in ":.") and time.count(".") < 2
    # Spreadsheets add midnight to a cell that holds only a date.
    return f"{date.removesuffix('00:00:00')} {time}" if clock_only else time or date


def is_true(text: str, place: str, *, default: bool = False) -> bool:
    word = fold(text)
    if word and word not in YES + NO:
        raise Problem(place, "whether the message is private should be true or false.")
    return word in YES if word else default


def _kind(fields: Mapping[str, str], place: str) -> Kind:
    marks = [KINDS.get(fold(fields.get(name, ""))) for name in ("type", "visibility", "private")]
    if (
        "private" in marks
        or is_true(fields.get("private", ""), place)
        or not is_true(fields.get("public", ""), place, default=True)
    ):
        return "private"
    if "system" in marks:
        return "system"
    who = fields.get("role") or fields.get("speaker", "")
    direction = KINDS.get(fold(fields.get("direction", ""))) or marks[0]
    # Some help desks call their staff users, so a direction says more than that word.
    if kind := (fold(who) == "user" and direction) or KINDS.get(fold(who)) or direction:
        return kind
    if not who and fields.get("content"):
        raise Problem(place, "the message has no role or speaker. Fill it in, or remove it.")
    return "named"
