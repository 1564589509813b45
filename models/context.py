"""What a turn can put before a model, as plain values."""

from dataclasses import dataclass, field
from datetime import date
from typing import Any

ChatMessage = dict[str, Any]


@dataclass(frozen=True)
class Fact:
    id: str
    key: str
    value: str
    trust: str
    pinned: bool
    note: str | None = None
    score: float | None = None


@dataclass(frozen=True)
class Excerpt:
    """A passage of team knowledge. Replies cite it as [number]."""

    id: str
    number: int
    title: str
    reference: str
    date: date
    text: str
    language: str
    score: float


@dataclass(frozen=True)
class Note:
    """One item of a summary, a commitment or an open question."""

    id: str
    section: str
    text: str


@dataclass(frozen=True)
class Line:
    """A message as a model may see it."""

    id: str
    role: str
    text: str


@dataclass(frozen=True)
class ToolCall:
    id: str
    name: str
    # JSON as the model wrote it, which may be broken.
    arguments: str


@dataclass(frozen=True)
class ToolResult:
    call: ToolCall
    # When `ok` is false, a sentence that says what went wrong.
    text: str
    ok: bool = True


@dataclass(frozen=True)
class Step:
    """One round of the tool loop. Calls sit inside their results, so they cannot be parted."""

    reasoning: str
    results: list[ToolResult]


@dataclass(frozen=True)
class Material:
    """Everything a turn could send. The assembler returns the part of it that fits."""

    agent: str
    language: str
    instructions: str
    question: Line
    tools: list[dict[str, Any]] = field(default_factory=list)
    facts: list[Fact] = field(default_factory=list)
    knowledge: list[Excerpt] = field(default_factory=list)
    summary: list[Note] = field(default_factory=list)
    open_items: list[Note] = field(default_factory=list)
    recent: list[Line] = field(default_factory=list)
    # True when `recent` reaches back to the first message, so that a summary would add nothing.
    whole_history: bool = False
    # What remains of the loop's earlier steps once they are compacted.
    digest: str = ""
    steps: list[Step] = field(default_factory=list)


@dataclass(frozen=True)
class Completion:
    text: str
    tool_calls: list[ToolCall] = field(default_factory=list)
    prompt_tokens: int = 0
    completion_tokens: int = 0
    cost: float | None = None
    # The model stopped at its length limit.
    cut_off: bool = False
