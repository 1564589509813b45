"""A filtered list of conversations."""

from typing import Any

from console.client import Row
from console.controls import customer_cell, link
from console.tables import action_table, paged
from console.text import Html, badge, join, tag, when

HANDOFF = {
    "waiting": ("waiting", "red"),
    "queued": ("queued", "amber"),
    "active": ("with operator", "green"),
}


def show_conversations(**query: Any) -> None:
    with paged("conversations", "/v1/transcripts", "No conversation matches.", **query) as rows:
        widths = {"Last message (UTC)": 1.7, "Customer": 2.1, "Opens with": 3.6, "Messages": 1}
        action_table(rows, widths | {"State": 2.2}, _cells, _open)


def state(conversation: Row) -> Html:
    badges = [badge("closed") if conversation["closed_at"] else badge("open", "green")]
    if conversation["handoff"]:
        badges = [badge(*HANDOFF[conversation["handoff"]])]
    if rating := conversation["rating"]:
        badges.append(badge(f"rated {rating}", "red" if rating <= 2 else "gray"))
    if conversation["control"]:
        badges.append(badge("control"))
    return join(badges)


def _cells(row: Row) -> list[object]:
    opening = tag("div", row["preview"])
    return [when(row["last_message_at"]), customer_cell(row), opening, row["last_seq"], state(row)]


def _open(row: Row) -> None:
    link("Open", f"open-{row['id']}", "conversations", id=row["id"])
