"""Whether a sentence supports one of a choice key's values."""

import numpy as np

from chat_api.language.meaning import Meaning
from chat_api.language.phrases import Mention, has_cue, mentions, named_in, topic
from chat_api.language.stance import WORDS, Sentence, Stance
from chat_api.language.terms import content, forms_of, terms
from chat_api.language.text import fold, sentences
from models.catalog import MemoryKey

# How like a value a clause must be, and by how much more than like the others, to stand for it.
_LIKENESS, _MARGIN = 0.3, 0.03


def supports_choice(
    key: MemoryKey, value: str, said: list[Sentence], asked: str, meaning: Meaning
) -> bool:
    found = [(sentence, mention) for sentence in said for mention in mentions(key, sentence)]
    own = [(sentence, mention) for sentence, mention in found if mention.value == value]
    if own:
        return any(_is_chosen(key, sentence, mention) for sentence, mention in own)
    if any(_is_chosen(key, sentence, mention) for sentence, mention in found):
        return False
    if agrees(said[0]):
        return named_in(key, question_in(asked)) == {value}
    return _is_described(key, value, said, asked, meaning)


def question_in(asked: str) -> str:
    """The last question of an agent's message, folded."""
    questions = [text for text in map(fold, sentences(asked[-600:])) if "?" in text]
    return questions[-1] if questions else ""


def agrees(sentence: Sentence) -> bool:
    return bool(WORDS["agreement"].match(sentence.text)) and not (
        WORDS.has("negation", sentence.plain) or "?" in sentence.text
    )


def _is_chosen(key: MemoryKey, sentence: Sentence, mention: Mention) -> bool:
    if mention.stance is not Stance.ASSERTED:
        return False
    before, after = sentence.around(mention.start, mention.end)
    clause = f"{before}{sentence.text[mention.start : mention.end]}{after}"
    lasting = (
        WORDS.has("liking", clause) or WORDS.has("praise", after) or WORDS.has("habit", clause)
    )
    if is_for_once(sentence, mention.start, clause, lasting=lasting):
        return False
    if lasting:
        return True
    if WORDS.has("incident", clause):
        return False
    # In "Arabic books" or "a cash register" the value's name only describes something else.
    return has_cue(key, clause) or not describes_next(key, after)


def is_for_once(sentence: Sentence, position: int, clause: str, *, lasting: bool) -> bool:
    index = sentence.index_at(position)
    nearby = " , ".join(sentence.words_of(index + step) for step in (-1, 0, 1))
    if WORDS.has("only_once", clause) or any(
        WORDS.is_a("only_once", sentence.words_of(index + step)) for step in (-1, 1)
    ):
        return True
    # "Now" marks a change for good when the old way is told with it.
    changed = WORDS.has("past", nearby) or WORDS.has("habit", nearby)
    return not lasting and not changed and WORDS.has("once", clause)


def describes_next(key: MemoryKey, after: str) -> bool:
    following = terms(after)[:1]
    if not following or following[0].filler or not following[0].word.isascii():
        return False
    word = following[0]
    known = topic(key) | forms_of(fold(key.description.en))
    return not (
        word.forms & known or WORDS.pattern(r" *(?:<after_name>|<praise>|<habit>)\b").match(after)
    )


def _is_described(
    key: MemoryKey, value: str, said: list[Sentence], asked: str, meaning: Meaning
) -> bool:
    """The value is not named, but may be meant: "spread the cost" for installments."""
    clauses = [
        text
        for sentence in said
        for index, clause in enumerate(sentence.clauses[:12])
        if (words := content(text := sentence.words_of(index)))
        and sentence.stance(clause.end - len(words[-1].word), clause.end) is Stance.ASSERTED
        and not is_for_once(sentence, clause.start, text, lasting=WORDS.has("habit", text))
        and not WORDS.has("incident", text)
    ]
    on_topic = has_cue(key, question_in(asked))
    clauses = [
        text
        for text in clauses
        if on_topic
        or forms_of(text) & topic(key)
        or any(WORDS.has(kind, text) for kind in ("liking", "habit", "wanting", "praise"))
    ]
    if not clauses:
        return False
    names = [
        (name, text)
        for name, choice in key.values.items()
        for text in (choice.label.en, choice.label.ar, *choice.aliases)
    ]
    scores = meaning.likeness(clauses, [text for _, text in names], fixed=True)
    if scores is None:
        return on_topic or any(forms_of(text) & topic(key) for text in clauses)
    own = np.array([name == value for name, _ in names])
    best, rest = scores[:, own].max(axis=1), scores[:, ~own].max(axis=1, initial=0)
    return bool(np.any((best >= _LIKENESS) & (best >= rest + _MARGIN)))
