"""Conversation summaries, and the promises and questions that outlive them."""

from datetime import datetime
from typing import Any

from sqlalchemy import JSON
from sqlalchemy.orm import Mapped, mapped_column

from models.base import Model, owned_by, random_key


class Summary(Model):
    __tablename__ = "summaries"

    conversation_id: Mapped[str] = owned_by("conversations", primary_key=True)
    # [{"section": "goal" | "decisions" | "entities", "text", "sources": [message id]}]
    items: Mapped[list[dict[str, Any]]] = mapped_column(JSON)
    covered_seq: Mapped[int]
    cycle: Mapped[int]
    updated_at: Mapped[datetime]


class OpenItem(Model):
    """A commitment or an open question. A row of its own, so no model can leave it out."""

    __tablename__ = "open_items"

    id: Mapped[str] = random_key("itm")
    customer_id: Mapped[str] = owned_by("customers")
    conversation_id: Mapped[str] = owned_by("conversations")
    section: Mapped[str]  # commitments or open_questions
    text: Mapped[str]
    sources: Mapped[list[str]] = mapped_column(JSON)
    said_at: Mapped[datetime]
    settled_at: Mapped[datetime | None]
    # The message that settled it, or "operator:<id>".
    settled_by: Mapped[str | None]
