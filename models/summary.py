"""Conversation summaries, and the promises and questions that outlive them."""

from datetime import datetime
from typing import Any

from sqlalchemy import JSON
from sqlalchemy.orm import Mapped, mapped_column

from models.base import Model, owned_by, random_key

COMMITMENTS = "commitments"
OPEN_QUESTIONS = "open_questions"
SECTIONS = ("goal", "decisions", "entities")


class Summary(Model):
    __tablename__ = "summaries"

    conversation_id: Mapped[str] = owned_by("conversations", primary_key=True)
    # [{"section": one of SECTIONS, "text", "sources": [message id], "by": [role]}]
    items: Mapped[list[dict[str, Any]]] = mapped_column(JSON)
    covered_seq: Mapped[int]
    # How much of the next message has been read, when it is too long for one batch.
    covered_chars: Mapped[int] = mapped_column(default=0)
    # Promises are found in code, ahead of the model, so they have a cursor of their own.
    scanned_seq: Mapped[int] = mapped_column(default=0)
    cycle: Mapped[int]
    updated_at: Mapped[datetime]


class OpenItem(Model):
    """A commitment or an open question. A row of its own, so no model can leave it out."""

    __tablename__ = "open_items"

    id: Mapped[str] = random_key("itm")
    customer_id: Mapped[str] = owned_by("customers")
    conversation_id: Mapped[str] = owned_by("conversations")
    section: Mapped[str]  # commitments or open_questions
    # A commitment's text is quoted from its first source.
    text: Mapped[str]
    sources: Mapped[list[str]] = mapped_column(JSON)
    # When it was last said. Only a message after that can settle it.
    seq: Mapped[int] = mapped_column(default=0)
    said_at: Mapped[datetime]
    settled_at: Mapped[datetime | None]
    # The message that settled it, or "operator:<id>".
    settled_by: Mapped[str | None]
