"""What the measures count. docs/measures.md says how each is detected."""

from datetime import datetime

from sqlalchemy import Index
from sqlalchemy.orm import Mapped

from models.base import Model, owned_by, serial_key

# One for each conversation in which something about the customer was already known.
INFORMED = "informed"
REPEAT_QUESTION = "repeat_question"
CONTRADICTED = "contradicted"
DELETED = "deleted"


class Signal(Model):
    """It names a key and never a value, so it can outlive the fact."""

    __tablename__ = "signals"
    __table_args__ = (Index(None, "business_id", "kind", "at", "conversation_id"),)

    id: Mapped[int] = serial_key()
    business_id: Mapped[str] = owned_by("businesses", index=False)
    customer_id: Mapped[str] = owned_by("customers")
    conversation_id: Mapped[str | None] = owned_by("conversations")
    kind: Mapped[str]
    key: Mapped[str | None]
    # For the two kinds that are counted by conversation, when it began.
    at: Mapped[datetime]
