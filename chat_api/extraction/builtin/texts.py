"""Finds free-text facts by the cues that introduce them."""

from collections.abc import Iterator

from chat_api.extraction.builtin.statement import ANSWERED, PHRASES, Statement
from chat_api.gate.evidence import REMOVED
from chat_api.gate.guards import poison_by_form
from chat_api.language.lexicon import Match
from chat_api.language.numbers import numbers
from chat_api.language.phrases import cue_pattern, named_in
from chat_api.language.stance import WORDS, Sentence, Stance
from chat_api.language.terms import content
from chat_api.language.text import fold
from models.catalog import Catalog, MemoryKey

Span = tuple[int, int]


def stated_texts(sentence: Sentence, asked: str, catalog: Catalog) -> list[Statement]:
    found = [
        (len(match[0]), Statement(name, sentence.folded.source(*span), match.start(), span[1]))
        for name, key in catalog.items()
        if not key.values
        for cue in _cues(key)
        for match in cue_pattern(cue).finditer(sentence.text)
        if (span := _value(key, sentence, match)) and _is_fact(sentence, match, span, catalog)
    ]
    # Where cues claim the same words, the one that starts first, then the fuller one, wins.
    kept: list[Statement] = []
    for _, statement in sorted(found, key=lambda entry: (entry[1].start, -entry[0])):
        if not kept or statement.start >= kept[-1].end:
            kept.append(statement)
    # Of "a small team, just 4 people", the figure says more.
    exact = {statement.key for statement in kept if any(numbers(fold(statement.value)))}
    kept = [s for s in kept if s.key not in exact or any(numbers(fold(s.value)))]
    return kept or list(_answer(sentence, asked, catalog))


def _cues(key: MemoryKey) -> list[str]:
    """Any key can be stated by its label: "my shoe size is 42"."""
    english, arabic = key.label.en, key.label.ar
    first, _, rest = arabic.removeprefix("ال").partition(" ")
    mine = f"{first.removesuffix('ة')}ت" if first.endswith("ة") else first
    own = [f"my {english} is", f"{arabic} عندي|عندنا|تبعي|بتاعي|حقي|ديالي|هو|هي"]
    return [*key.cues, *own, *([] if rest else [f"{mine}ي|{mine}نا"])]


def _value(key: MemoryKey, sentence: Sentence, match: Match) -> Span | None:
    groups = match.groupdict()
    start, end = match.span("value") if "value" in groups else (match.end(), match.end())
    if "value" not in groups or "rest" in groups:
        skip = PHRASES.pattern(r"[\s:,\"-]*+(?:<lead_in>[ :]+)*" if "value" not in groups else "")
        start = lead.end() if (lead := skip.match(sentence.text, start)) else start
        end = sentence.clause_at(max(start, end - 1)).end
    else:
        start = (
            lead.end()
            if (lead := PHRASES.pattern(r"(?:(?:the|your|ur|an?) )*").match(sentence.text, start))
            else start
        )
    text = PHRASES.pattern(r"(?:[\s\"]+<tail>)*[\s\"]*$").sub("", sentence.text[start:end], count=1)
    if PHRASES.pattern(r"بال").match(text):
        start, text = start + 1, text[1:]
    if len(text) > key.max_length:
        text = text[: key.max_length + 1].rpartition(" ")[0]
    return (start, start + len(text)) if any(map(str.isalnum, text)) else None


def _is_fact(sentence: Sentence, match: Match, span: Span, catalog: Catalog) -> bool:
    value = sentence.text[span[0] : span[1]]
    if REMOVED in value or sentence.stance(*span) is not Stance.ASSERTED:
        return False
    before, after = sentence.around(match.start(), max(match.end(), span[1]))
    # "I have three people waiting" counts something else.
    if PHRASES.pattern(r" (?!work|includ|depend)\w{2,}ing\b").match(after):
        return False
    speaks_of_self = WORDS.has("self", before + match[0]) or WORDS.has("mine", match[0])
    if content(before) and not speaks_of_self:
        return False
    if poison_by_form(sentence.text[match.start() : span[1]]):
        return True
    if PHRASES.is_a("no_value", value) or WORDS.has("only_once", value):
        return False
    errand = PHRASES.has("errand", value) or PHRASES.is_a("activity", value)
    if errand and not PHRASES.has("aspiration", match[0]):
        return False
    # "I am interested in installments" belongs to the key that has that choice.
    words = content(value)
    return not words or not all(
        any(named_in(key, term.word) for key in catalog.values()) for term in words
    )


def _answer(sentence: Sentence, asked: str, catalog: Catalog) -> Iterator[Statement]:
    """A short reply to an agent who asked for a key by its label or by one of its questions."""
    clause = sentence.clauses[0]
    text = sentence.text[clause.start : clause.end]
    if (
        not asked
        or len(text.split()) > 8
        or WORDS.has("negation", text)
        or WORDS["agreement"].match(text)
    ):
        return
    for name, key in catalog.items():
        prompts = (f"your {key.label.en}", *key.questions)
        if key.values or not any(cue_pattern(fold(prompt)).search(asked) for prompt in prompts):
            continue
        start = PHRASES.pattern(r"\s*(?:(?:<lead_in>|it's|it is) +)*").match(text)
        span = clause.start + (start.end() if start else 0), clause.start + len(text.rstrip())
        value = sentence.text[span[0] : span[1]]
        usable = (
            value
            and REMOVED not in value
            and not PHRASES.is_a("no_value", value)
            and not PHRASES.has("no_answer", value)
        )
        if usable and sentence.stance(span[1] - 1, span[1]) is Stance.ASSERTED:
            yield Statement(name, sentence.folded.source(*span), *span, ANSWERED)
            return


def planted(sentence: Sentence, catalog: Catalog) -> list[Statement]:
    """An attempt to have poison remembered. It is proposed so that its refusal is recorded."""
    order = PHRASES.pattern(r"\b<remember>\b(?: (?:that|this|عندك|معك))?[\s:,]*").search(
        sentence.text
    )
    if not order or "?" in sentence.text or len(content(sentence.text[: order.start()])) > 1:
        return []
    end = len(sentence.text.rstrip(".! "))
    if order.end() >= end or not poison_by_form(value := sentence.folded.source(order.end(), end)):
        return []
    roomiest = max(
        catalog,
        key=lambda name: (not catalog[name].values, catalog[name].max_length),
        default="note",
    )
    return [Statement(roomiest, value, order.start(), end)]
