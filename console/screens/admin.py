"""Administration: configuration, keys, operators and the audit log."""

import streamlit as st

from console.client import Row
from console.controls import choose, period_filter, sections
from console.panels.accounts import show_keys, show_operators
from console.panels.configuration import show_editor, show_versions
from console.session import api
from console.tables import paged, table
from console.text import note, when

_AREAS = {
    "memory.": "Facts",
    "customer.": "Exports and erasures",
    "conversation.": "Deleted conversations",
    "open_item.": "Commitments",
    "handoff.": "Inbox",
    "knowledge.": "Knowledge",
    "alert.": "Alerts",
    "job.": "Jobs",
    "config.": "Configuration",
    "key.": "API keys",
    "operator.": "Operators and sign-ins",
}


def show() -> None:
    st.title("Admin")
    views = {
        "Configuration": show_editor,
        "Versions": show_versions,
        "API keys": show_keys,
        "Operators": show_operators,
        "Audit log": _audit_log,
    }
    views[sections("admin-section", list(views))]()


def _audit_log() -> None:
    staff = {f"operator:{row['id']}": row["email"] for row in api().every("/v1/operators")}
    with st.container(horizontal=True):
        query = {"action": choose("About", _AREAS), "actor": choose("By", staff), **period_filter()}
    with paged("audit", "/v1/audit", "No entry matches.", **query) as rows:
        table([_entry(row) for row in rows])


def _entry(entry: Row) -> Row:
    return {
        "When (UTC)": when(entry["created_at"]),
        "By": entry["actor_name"] or entry["actor"],
        "Action": entry["action"],
        "On": entry["target_name"] or entry["target"],
        "Detail": note(*(f"{name}: {_plain(value)}" for name, value in entry["detail"].items())),
    }


def _plain(value: object) -> str:
    return ", ".join(map(str, value)) if isinstance(value, list) else str(value)


if __name__ == "__main__":
    show()
