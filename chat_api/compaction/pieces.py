"""Cuts a tool's result into the pieces that are kept or dropped whole, and ranks them."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Any

import regex

Path = tuple[str | int, ...]


class Rank(IntEnum):
    """What is kept first when room runs out."""

    SOURCE = 0  # each call, and why it failed
    KEY = 1  # ids, links, amounts and statuses
    DATE = 2
    NUMBER = 3  # counts, times of day and other numbers
    WORDS = 4  # short fields, and the rest of a sentence that holds a value
    PROSE = 5


@dataclass(frozen=True)
class Piece:
    rank: Rank
    path: Path
    # The whole field or text, and the parts of it that this piece keeps.
    text: str
    spans: tuple[tuple[int, int], ...]
    # Equal for pieces that say the same thing about the same record.
    identity: tuple[object, ...]
    # In prose, the value without the words around it.
    value: str = ""
    # It names its record.
    label: bool = False


_SHORT_FIELD = 60
_DEEPEST = 12
_LINK = r"(?:https?://|www\.)[^\s<>\"]*[^\s<>\".,;:!?)\]'،؛؟]"
_TOKEN = regex.compile(
    rf"{_LINK}|[-+#(]?\p{{Sc}}?-?\w++(?:(?:[-./@+'’]|(?<=\d)[,:٫٬](?=\d))\w++)*+[%٪\p{{Sc}}]?|\p{{Sc}}"
)
_STOP = regex.compile(r"[.!?؟]\s|[\n;؛{}]")
_ADDRESS = regex.compile(r"://|^www\.|\w@\w")
_DIGIT = regex.compile(r"\d")
_DATE = regex.compile(r"\d{4}[-/]\d\d?[-/]\d\d?(?:[T ][\d:.+Z-]+)?|\d\d?[-/.]\d\d?[-/.]\d{2,4}")
_QUANTITY = regex.compile(r"(?i)[-+(]?[\d.,٫٬]+(?:[:-][\d:+]+)?(?:[%٪]|st|nd|rd|th|[ap]m|[kmgt]b)?")
_LONG_NUMBER = regex.compile(r"\d{4,}|\d[.٫]\d")
_CAPITALS = regex.compile(r"[A-Z]{5,8}")
_CURRENCY = regex.compile(
    r"\p{Sc}|\b(?:USD|EUR|GBP|JOD|JD|SAR|AED|EGP|KWD|QAR|BHD|OMR|ILS|IQD|MAD|TND|(?i:dollars?|euros?"
    r"|pounds?|dinars?|riyals?|dirhams?)|(?:دينار|دنانير|ريال|درهم|دراهم|جنيه|دولار|يورو|شيكل|لير)\w*"
    r"|د\.[أاإك]|ر\.س|ج\.م)\b"
)
_KEY_NAME = regex.compile(
    r"(?i)price|amount|total|cost|fee|balance|refund|paid|charge|tax|discount|credit|currency|due$"
    r"|status|state$|error|(?:^|[_ ])(?:id|no|ref|code|sku)s?$|(?-i:Id)s?$|number|reference"
    r"|ticket|order|invoice|سعر|مبلغ|مجموع|[اإ]جمالي|رصيد|رسوم|قيم[ةت]|ضريب|خصم|عملة|حالة|رقم|طلب"
    r"|تذكر|فاتور"
)
_MONTH = regex.compile(
    r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)(?:[a-z]*(?:ary|ch|il|ust|ber)|e|y|t)?"
    r"|يناير|فبراير|مارس|[أا]بريل|مايو|يونيو|يوليو|[أا]غسطس|سبتمبر|[أا]كتوبر|نوفمبر|ديسمبر"
    r"|كانون|شباط|[آا]ذار|نيسان|[أا]يار|حزيران|تموز|آب|[أا]يلول|تشرين"
)
_NEGATION = regex.compile(r"(?i)not?|never|cannot|\w+n['’]t|failed|و?(?:لم|لن|لا|ليس|غير|مش|فشل)")


def pieces_of(text: str) -> list[Piece]:
    try:
        # Numbers stay as they were written: 45.50 must not become 45.5.
        data = json.loads(text, parse_int=str, parse_float=str, parse_constant=str)
    except (ValueError, RecursionError):
        return list(prose_pieces(text))
    if isinstance(data, str) and _QUANTITY.fullmatch(data):
        return [_whole(Rank.KEY, (), data, (object(),))]
    return list(_walk(data, (), (object(),)))


def prose_pieces(text: str, path: Path = ()) -> Iterator[Piece]:
    for sentence in _sentences(text):
        tokens = [text[start:end] for start, end in sentence]
        last = sentence[-1][1]
        whole = ((sentence[0][0], last + (text[last : last + 1] in tuple(".!?؟)"))),)
        said = text[whole[0][0] : last]
        rank = Rank.PROSE
        for at, token in enumerate(tokens):
            if _DIGIT.search(token) or _ADDRESS.search(token) or _CAPITALS.fullmatch(token):
                value_rank, first, end = _with_context(tokens, at)
                # Without its "not", a value would say the opposite.
                before = range(max(0, first - 6), first)
                spans = [sentence[i] for i in before if _NEGATION.fullmatch(tokens[i])]
                spans.append((sentence[first][0], sentence[end - 1][1]))
                yield Piece(value_rank, path, text, tuple(spans), (said, at), token)
                rank = Rank.WORDS
        yield Piece(rank, path, text, whole, (said,))


def _sentences(text: str) -> Iterator[list[tuple[int, int]]]:
    sentence: list[tuple[int, int]] = []
    for token in _TOKEN.finditer(text):
        if sentence and _STOP.search(text, sentence[-1][1], token.start()):
            yield sentence
            sentence = []
        sentence.append(token.span())
    if sentence:
        yield sentence


def _with_context(tokens: list[str], at: int) -> tuple[Rank, int, int]:
    """A value's rank, and the stretch of words that tells what it is."""
    token, end = tokens[at], min(at + 2, len(tokens))
    first = max(0, at - 2)
    if _ADDRESS.search(token):
        return Rank.KEY, at, at + 1
    if _DATE.fullmatch(token):
        return Rank.DATE, first, at + 1
    if _CURRENCY.search(token):
        return Rank.KEY, first, at + 1
    if not _QUANTITY.fullmatch(token):
        return Rank.KEY, max(0, at - 1), at + 1
    if any(_CURRENCY.fullmatch(word) for word in tokens[max(0, at - 1) : end]):
        return Rank.KEY, max(0, at - 3), end
    if any(_MONTH.fullmatch(word) for word in tokens[first:end]):
        year = [i for i in range(at, min(at + 4, len(tokens))) if _LONG_NUMBER.match(tokens[i])]
        return Rank.DATE, first, max([end, *(i + 1 for i in year)])
    if _LONG_NUMBER.search(token) or any(_KEY_NAME.search(word) for word in tokens[first:at]):
        return Rank.KEY, first, at + 1
    return Rank.NUMBER, first, end


def _walk(node: Any, path: Path, record: tuple[object, ...]) -> Iterator[Piece]:
    """`record` names what `node` belongs to: the ids above it, and the fields since the last."""
    if isinstance(node, dict | list) and node and len(path) < _DEEPEST:
        if isinstance(node, list):
            for at, child in enumerate(node):
                yield from _walk(child, (*path, at), (*record, at))
        else:
            yield from _record(node, path, record)
        return
    text = node if isinstance(node, str) and node else json.dumps(node, ensure_ascii=False)
    if len(text) > _SHORT_FIELD and not regex.fullmatch(r"[^\s\"]+", text):
        yield from prose_pieces(text, path)
    else:
        yield _whole(_field_rank(text, path), path, text, record)


def _record(node: dict[str, Any], path: Path, record: tuple[object, ...]) -> Iterator[Piece]:
    short = {k: v for k, v in node.items() if isinstance(v, str) and 0 < len(v) <= _SHORT_FIELD}
    named = next((key for key, value in short.items() if _is_id(key, value)), None)
    if named and all(isinstance(step, int) for step in path):
        # The same order or flight, from whichever call it came. Its date tells two trips apart.
        dates = (value for value in short.values() if _DATE.fullmatch(value))
        record = (named, short[named], *dates)
    label = named or next((key for key, value in short.items() if not _DIGIT.match(value)), None)
    found = [
        piece
        for key, child in node.items()
        # {"card_1": {"id": "card_1"}} says it once.
        if not (path and child == path[-1] and len(node) > 1)
        for piece in _walk(child, (*path, key), (*record, key))
    ]
    # An amount means little without the name of what it is for.
    best = min((piece.rank for piece in found), default=Rank.PROSE)
    if label and (named or (path and isinstance(path[-1], int))):
        where = (*path, label)
        if any(piece.path == where for piece in found):
            yield replace(_whole(best, where, short[label], (*record, label)), label=True)
        found = [piece for piece in found if piece.path != where]
    yield from found


def _is_id(key: str, value: str) -> bool:
    return bool(regex.search(r"(?i)(?:^|_)(?:id|number|no|ref|sku)$|(?-i:Id)$|^رقم", key)) or (
        _is_code(value) and not _ADDRESS.search(value)
    )


def _is_code(text: str) -> bool:
    if _DATE.fullmatch(text) or _QUANTITY.fullmatch(text) or " " in text:
        return False
    return bool(_DIGIT.search(text) or _CAPITALS.fullmatch(text))


def _field_rank(text: str, path: Path) -> Rank:
    names = [step for step in path if isinstance(step, str)]
    if _ADDRESS.search(text) or _is_code(text) or _CURRENCY.search(text):
        return Rank.KEY
    if _DATE.fullmatch(text):
        return Rank.DATE
    if names and _KEY_NAME.search(names[-1]):
        return Rank.KEY
    if _QUANTITY.fullmatch(text):
        priced = len(names) > 1 and isinstance(path[-2], str) and _KEY_NAME.search(names[-2])
        keyed = names and regex.search(r"\d{3}", names[-1])
        return Rank.KEY if priced or keyed or _LONG_NUMBER.search(text) else Rank.NUMBER
    if _DIGIT.search(text):
        return min(piece.rank for piece in prose_pieces(text))
    # A field may be named by an id, which is lost unless something under it is kept.
    return Rank.KEY if any(regex.search(r"\d{3}", name) for name in names[-2:]) else Rank.WORDS


def _whole(rank: Rank, path: Path, text: str, record: tuple[object, ...]) -> Piece:
    return Piece(rank, path, text, ((0, len(text)),), (*record, text))
