"""Keeps the session across a reload, which Streamlit alone does not.

It is in the tab's sessionStorage and not in a cookie, since a cookie would also be sent to every
other server on the same host.
"""

import streamlit as st

_SCRIPT = """
export default function ({ data, setTriggerValue }) {
  const saved = sessionStorage.getItem("sijill-session");
  if (data.token !== null) sessionStorage.setItem("sijill-session", data.token);
  else if (saved) setTriggerValue("saved", saved);
}
"""


def sync_token() -> None:
    """Save the token, clear it after a sign-out, or in a fresh session take up the saved one."""
    token = st.session_state.get("token", "" if "signed_out" in st.session_state else None)
    storage = st.components.v2.component("tab_storage", js=_SCRIPT)
    saved = storage(data={"token": token}, key="tab-storage", on_saved_change=lambda: None).saved
    if token is None and saved:
        st.session_state["token"] = saved
