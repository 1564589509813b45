"""Exporting and erasing one customer."""

import json
from collections.abc import Callable

import streamlit as st

from console.client import Row, path
from console.controls import go
from console.session import act, api, may
from console.tables import table
from console.text import note, when, words, write


def show_personal_data(customer: str) -> None:
    st.subheader("Export")
    st.write("Everything held about this customer, as JSON. The audit log records the export.")
    client = api()
    _download(
        "Export everything", "customer", lambda: client.get(path("customers", customer, "export"))
    )
    if not may("admin"):
        return
    st.subheader("Erase")
    with st.form("erase", enter_to_submit=False):
        st.write("Erasing removes their facts, conversations and index. It cannot be undone.")
        typed = st.text_input("Type the customer's id to confirm")
        if st.form_submit_button("Erase this customer", type="primary"):
            if typed.strip() == customer.strip():
                act(lambda: _erase(customer), "The customer is erased.")
            else:
                st.error("That is not this customer's id. Nothing was erased.")


def show_receipt() -> None:
    """The API gives a receipt once, so it stays on the screen until it is dismissed."""
    if not (receipt := st.session_state.get("receipt")):
        return
    with st.container(border=True):
        st.subheader("Erasure receipt")
        write(note(receipt["id"], f"{when(receipt['erased_at'])} UTC"))
        if not receipt["complete"]:
            st.warning("The records are gone. A job will finish clearing the index and the files.")
        table([{words(name): count for name, count in receipt["counts"].items()}])
        with st.container(horizontal=True):
            _download("Download the receipt", receipt["id"], lambda: receipt)
            st.button("Dismiss", on_click=lambda: st.session_state.pop("receipt", None))


def _erase(customer: str) -> None:
    st.session_state["receipt"] = api().delete(path("customers", customer))
    go("customers")


def _download(label: str, name: str, content: Callable[[], Row]) -> None:
    st.download_button(
        label,
        lambda: json.dumps(content(), ensure_ascii=False, indent=2),
        f"{name}.json",
        "application/json",
        icon=":material/download:",
        on_click="ignore",
    )
