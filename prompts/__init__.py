"""The prompts, one Markdown file each. Internal: see docs/compatibility.md."""

from functools import cache
from hashlib import sha256
from importlib.resources import files


@cache
def load(name: str) -> str:
    return (files(__name__) / f"{name}.md").read_text(encoding="utf-8").strip()


def version(text: str) -> str:
    """A short digest by which traces tell one wording from another."""
    return sha256(text.encode()).hexdigest()[:12]


def as_data(text: str) -> str:
    """One line with no tags, so that text can neither close its block nor pose as another item."""
    # "&" is left alone: it cannot open a tag, and links must stay verbatim.
    return " ".join(text.split()).replace("<", "&lt;").replace(">", "&gt;")
