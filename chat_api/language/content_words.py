"""The words of a message that carry its subject, in a form that can be compared."""

import re
from functools import cache, lru_cache
from importlib.resources import files

import Stemmer

from chat_api.language.text import fold

_WORD = re.compile(r"[^\W_]+")
_APOSTROPHES = str.maketrans("", "", "'’`")
_ARTICLE = re.compile("^(?:[وف]?[بك]?ال|[وف]?لل|هال|عال)(?=..)")
_DRAWN_OUT = re.compile(r"([^\W\d])\1{2,}")


def words(text: str) -> list[str]:
    """Folded words, without punctuation. "Don't" is one word, and "heyyy" is "hey"."""
    return _WORD.findall(_DRAWN_OUT.sub(r"\1", fold(text.translate(_APOSTROPHES))))


def content_words(text: str) -> list[str]:
    """Stems of the words that are not grammar, courtesy or a mere yes or no."""
    common = _common()
    return [
        stem(word)
        for word in words(text)
        if word not in common and word.removeprefix("و") not in common
    ]


@lru_cache(maxsize=20_000)
def stem(word: str) -> str:
    # A stemmer is not safe to share between threads, and is cheap to make without its cache.
    if word.isascii():
        return str(Stemmer.Stemmer("english", 0).stemWord(word))
    return str(Stemmer.Stemmer("arabic", 0).stemWord(_ARTICLE.sub("", word)))


@cache
def _common() -> frozenset[str]:
    listed = (files("chat_api.language") / "common_words.txt").read_text(encoding="utf-8")
    return frozenset(words(listed))
