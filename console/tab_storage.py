"""Keeps the session across a reload, which Streamlit alone does not.

It is in the tab's sessionStorage and not in a cookie, since a cookie would also be sent to every
other server on the same host.
"""

import streamlit as st

_KEY = "tab-storage"
_SCRIPT = """
export default function ({ data, setTriggerValue }) {
  const saved = sessionStorage.getItem("sijill-session");
  if (data.token !== null) sessionStorage.setItem("sijill-session", data.token);
  else if (saved) setTriggerValue("saved", saved);
}
"""


def sync_token() -> None:
    """Save the token, clear it after a sign-out, or in a fresh session ask for the saved one.

    Call it after `st.navigation`. The browser's answer starts a new run, which opens the home
    page unless the browser has been told by then which screen its address names.
    """
    storage = st.components.v2.component("tab_storage", js=_SCRIPT)
    storage(data={"token": _token()}, key=_KEY, on_saved_change=_take_up_saved)


def _token() -> str | None:
    """Empty after a sign-out, and None in a fresh session."""
    token: str | None = st.session_state.get("token")
    return token or ("" if "signed_out" in st.session_state else None)


def _take_up_saved() -> None:
    if _token() is None and (saved := st.session_state[_KEY].saved):
        st.session_state["token"] = saved
