"""The embedded index's storage."""

from sqlalchemy import LargeBinary
from sqlalchemy.orm import Mapped, mapped_column

from models.base import Model, owned_by


class Vector(Model):
    __tablename__ = "vectors"

    # The partition leads the key, so a search reads one owner's rows and no others.
    partition: Mapped[str] = mapped_column(primary_key=True)
    collection: Mapped[str] = mapped_column(primary_key=True)
    model: Mapped[str] = mapped_column(primary_key=True)
    id: Mapped[str] = mapped_column(primary_key=True)
    vector: Mapped[bytes] = mapped_column(LargeBinary)
    # Set when the partition is a customer's, so that erasure reaches it after a move to Weaviate.
    customer_id: Mapped[str | None] = owned_by("customers")
