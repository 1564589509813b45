"""Starting a replay, and keeping conversations as scenarios."""

from base64 import b64encode
from collections.abc import Mapping

import streamlit as st

from console.client import Row, path
from console.controls import confirm, customer_name, go
from console.session import act, api, may
from console.text import clip, when

_FILE, _SUITE, _SAVED = "A file", "The shipped suite", "A saved scenario"
_FORMATS = ("openai", "sharegpt", "csv", "chatwoot", "intercom", "zendesk", "whatsapp", "sijill")
_COLUMNS = ("conversation", "customer", "role", "content", "time")
_MEGABYTES = 5
_LISTED = 200


def new_run() -> None:
    source = st.radio("Play", (_FILE, _SUITE, _SAVED), horizontal=True)
    asked: Row | None = {"suite": True}
    if source == _FILE:
        asked = _file()
    elif source == _SAVED:
        scenario = _choose_scenario()
        asked = {"scenario_id": scenario["id"]} if scenario else None
    left, right = st.columns(2)
    changes = left.text_area(
        "Changes to try, one on each line",
        placeholder="budget.total=2000\nagents.billing.keys=[preferred_language]",
        key="yaml-changes",
    )
    config = right.file_uploader("Or a whole configuration", ["yaml", "yml"], max_upload_size=1)
    name = st.text_input("Name of this run", max_chars=200, placeholder="Optional")
    fresh = st.checkbox("Have the agents answer afresh, in place of recorded replies")
    if not st.button("Start", type="primary", disabled=asked is None) or asked is None:
        return
    try:
        tried = config.getvalue().decode("utf-8-sig") if config else None
    except UnicodeError:
        st.error("The configuration is not UTF-8 text. Save it as UTF-8.")
        return
    lines = [line for line in changes.splitlines() if line.strip()]
    body = asked | {"name": name.strip() or None, "fresh": fresh, "config": tried, "changes": lines}
    act(lambda: go("replays", id=api().post("/v1/replays", body)["id"]), "")


def show_scenarios() -> None:
    if may("operator"):
        _save()
    st.subheader("Saved scenarios")
    scenario = _choose_scenario()
    if scenario is None:
        return
    client, route = api(), path("scenarios", scenario["id"])
    key, locked = f"yaml-{scenario['id']}", not may("operator")
    document = st.text_area("YAML", scenario["yaml"], 340, key=key, disabled=locked)
    with st.container(horizontal=True):
        if may("operator"):
            if st.button("Save changes"):
                act(lambda: client.put(route, {"yaml": document}), "The scenario is saved.")
            warning = "This deletes the scenario and its runs."
            confirm("Delete", "delete-scenario", warning, lambda: client.delete(route), "Deleted.")
        st.download_button("Download", document, "scenario.yaml", icon=":material/download:")


def _file() -> Row | None:
    file = st.file_uploader("A transcript, or a YAML scenario", max_upload_size=_MEGABYTES)
    with st.expander("How to read it, when the file leaves doubt"):
        with st.container(horizontal=True):
            options = {
                "customer_name": st.text_input("The customer's name (`--customer-name`)"),
                "customer": st.text_input("One customer's id (`--customer`)"),
                "date_order": st.selectbox("Dates (`--date-order`)", ("dmy", "mdy", "ymd"), None),
            }
        with st.container(horizontal=True):
            options["timezone"] = st.text_input("Time zone (`--timezone`)", placeholder="UTC")
            options["encoding"] = st.text_input("Encoding (`--encoding`)", placeholder="utf-8")
            options["format"] = st.selectbox("Format (`--format`)", _FORMATS, None)
        st.caption("A table's headers (`--column`)")
        with st.container(horizontal=True):
            headers = {name: st.text_input(f"{name.title()} column") for name in _COLUMNS}
    if file is None:
        return None
    content = {"name": file.name[-200:], "content": b64encode(file.getvalue()).decode()}
    return {"file": content | _given(options) | {"columns": _given(headers)}}


def _given(fields: Mapping[str, str | None]) -> Row:
    return {name: value.strip() for name, value in fields.items() if value and value.strip()}


def _choose_scenario() -> Row | None:
    saved = {row["id"]: row for row in api().items("/v1/scenarios", limit=_LISTED)}
    if not saved:
        st.info("No conversation has been saved as a scenario yet.")
        return None
    names = {id_: f"{row['name']} · {when(row['created_at'])}" for id_, row in saved.items()}
    # Unkeyed, so that a newly saved scenario becomes the chosen one.
    return saved[st.selectbox("Scenario", names, format_func=names.__getitem__)]


def _save() -> None:
    st.subheader("Save a conversation")
    linked = st.query_params.get("conversation")
    rows = [api().get(path("transcripts", linked))] if linked else []
    rows += api().items("/v1/transcripts", limit=50)
    names = {
        row["id"]: f"{customer_name(row)} · {when(row['created_at'])} · "
        + clip(row["preview"] or "", 60)
        for row in rows
    }
    with st.container(horizontal=True, vertical_alignment="bottom"):
        chosen = st.selectbox("Conversation", names, format_func=names.__getitem__)
        name = st.text_input("Name", max_chars=200).strip()
        clicked = st.button("Save as a scenario", type="primary", disabled=not chosen)
    st.caption("A scenario and its runs are deleted with the conversation, or with a fact from it.")
    if clicked:
        body = {"conversation_id": chosen, "name": name or "Saved conversation"}
        act(lambda: api().post("/v1/scenarios", body), "The scenario is saved.")
