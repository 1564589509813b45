"""The Flask-SQLAlchemy base and the column types that every table shares."""

import secrets
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Any

from flask_sqlalchemy import SQLAlchemy
from sqlalchemy import BigInteger, DateTime, Dialect, ForeignKey, Integer, MetaData, Text, orm
from sqlalchemy.orm import DeclarativeBase, MappedColumn, mapped_column
from sqlalchemy.types import TypeDecorator


class UtcTime(TypeDecorator[datetime]):
    """Aware datetimes in and out, on SQLite too, which stores no zone."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


_NAMES = {
    "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    "uq": "uq_%(table_name)s_%(column_0_N_name)s",
    "fk": "fk_%(table_name)s_%(column_0_name)s",
    "pk": "pk_%(table_name)s",
}


class Base(DeclarativeBase):
    registry = orm.registry(
        metadata=MetaData(naming_convention=_NAMES),
        type_annotation_map={datetime: UtcTime, str: Text},
    )


db = SQLAlchemy(model_class=Base)

if TYPE_CHECKING:
    Model = Base
else:
    Model = db.Model


def new_id(prefix: str) -> str:
    """A random id. It says nothing of its owner, so it is safe in logs, jobs and tenant names."""
    return f"{prefix}_{secrets.token_hex(12)}"


def random_key(prefix: str) -> MappedColumn[Any]:
    return mapped_column(primary_key=True, default=lambda: new_id(prefix))


def serial_key() -> MappedColumn[Any]:
    """A growing key for logs, which are paged by it."""
    return mapped_column(BigInteger().with_variant(Integer, "sqlite"), primary_key=True)


def owned_by(table: str, *, index: bool = True, primary_key: bool = False) -> MappedColumn[Any]:
    """A row that goes with its owner. Erasure relies on these cascades."""
    key = ForeignKey(f"{table}.id", ondelete="CASCADE")
    return mapped_column(key, index=index and not primary_key, primary_key=primary_key)


def points_to(table: str) -> MappedColumn[Any]:
    """A reference that outlives its target."""
    return mapped_column(ForeignKey(f"{table}.id", ondelete="SET NULL"), index=True)
