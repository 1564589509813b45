"""The prompts, one Markdown file each. Internal: see docs/compatibility.md."""

from functools import cache
from hashlib import sha256
from importlib.resources import files


def exists(name: str) -> bool:
    return (files(__name__) / f"{name}.md").is_file()


@cache
def load(name: str) -> str:
    return (files(__name__) / f"{name}.md").read_text(encoding="utf-8").strip()


def version(text: str) -> str:
    """A short digest by which traces tell one wording from another."""
    return sha256(text.encode()).hexdigest()[:12]
