"""Who is signed in to this browser tab, and how their actions report back."""

from collections.abc import Callable

import streamlit as st

from console.client import ApiError, Client, Row
from console.text import literal

ROLES = ("viewer", "operator", "admin")
SESSION = "/v1/operator/session"

# Set once, by __main__.
api_url = "http://127.0.0.1:8000"


def api() -> Client:
    return Client(api_url, st.session_state.get("token", ""))


def me() -> Row:
    """The operator's id, name and role, and their business with its agents."""
    who: Row = st.session_state["me"]
    return who


def may(role: str) -> bool:
    """Only decides what is shown. The API enforces roles."""
    return ROLES.index(me()["role"]) >= ROLES.index(role)


def act(change: Callable[[], object], done: str) -> None:
    """Make a change, then draw the screen afresh. A refusal is shown here and keeps the form."""
    try:
        change()
    except ApiError as error:
        report(error)
    else:
        st.session_state["done"] = done
        st.rerun()


def report(error: ApiError) -> None:
    if error.status == 401 and "token" in st.session_state:
        forget("Your session has ended. Sign in again.")
    st.error(literal(error.message))


def forget(why: str) -> None:
    """Drop all that this tab has seen, so that the next person to sign in sees none of it."""
    st.session_state.clear()
    st.session_state["signed_out"] = why
    st.rerun()
