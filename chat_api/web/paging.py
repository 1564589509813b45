"""Lists are {"items": [...], "next": cursor or null}."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from pydantic import BaseModel, Field

Row = TypeVar("Row")


class Paging(BaseModel):
    cursor: str | None = Field(default=None, pattern=r"^[0-9]{1,9}$")
    limit: int = Field(default=100, ge=1, le=1000)

    @property
    def position(self) -> int:
        return int(self.cursor or 0)


def page(
    rows: Sequence[Row],
    paging: Paging,
    show: Callable[[Row], Any],
    position: Callable[[Row], int] | None = None,
) -> dict[str, Any]:
    """`rows` were fetched with `limit + 1`. Without `position`, the cursor is an offset."""
    shown, cursor = rows[: paging.limit], None
    if len(rows) > paging.limit:
        cursor = str(position(shown[-1]) if position else paging.position + paging.limit)
    return {"items": [show(row) for row in shown], "next": cursor}


def whole(items: Sequence[Any]) -> dict[str, Any]:
    return {"items": items, "next": None}
