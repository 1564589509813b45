"""Commitments and open questions."""

import streamlit as st

from console.client import Row, path
from console.controls import link
from console.session import act, api, may
from console.tables import paged
from console.text import badge, note, paragraph, when, write


def show_open_items(**query: str) -> None:
    with paged("open-items", "/v1/open-items", "Nothing is promised or open.", 10, **query) as rows:
        for item in rows:
            with st.container(border=True):
                _item(item)


def _item(item: Row) -> None:
    promised = item["section"] == "commitments"
    kind = badge("commitment", "amber") if promised else badge("open question")
    write(note(kind, when(item["said_at"])), paragraph(item["text"], "sj-quote"))
    with st.container(horizontal=True):
        place = {"id": item["conversation_id"], "message": item["sources"][0]}
        link("Where it was said", f"said-{item['id']}", "conversations", **place)
        if may("operator") and st.button("Settle", f"settle-{item['id']}"):
            act(lambda: api().post(path("open-items", item["id"], "settle")), "Settled.")
