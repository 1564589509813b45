"""Replays: run a transcript or scenarios in a sandbox, read the result, compare two runs."""

import json
from collections.abc import Callable

import streamlit as st

from console.client import ApiError, Row, path
from console.controls import back, confirm, link, sections
from console.panels.replay_forms import new_run, show_scenarios
from console.panels.replay_results import show_comparison, show_result
from console.session import api, may
from console.tables import action_table, paged
from console.text import Html, badge, literal, note, tag, when, write

_UNFINISHED = ("queued", "running")
_REFRESH_SECONDS = 2


def show() -> None:
    if replay_id := st.query_params.get("id"):
        back("All replays", "replays")
        _replay(api().get(path("replays", replay_id)))
        return
    st.title("Replays")
    st.caption("Everything runs in a sandbox. No real customer, tool or webhook is touched.")
    names = ["Runs", *(["New run"] if may("operator") else []), "Compare", "Scenarios"]
    if st.query_params.get("conversation"):
        # Sent from a conversation, to save it. The first section is the one that opens.
        names.insert(0, names.pop())
    views = {"Runs": _runs, "New run": new_run, "Compare": _compare, "Scenarios": show_scenarios}
    views[sections("replay-section", names)]()


def _runs() -> None:
    with paged("replays", "/v1/replays", "No runs yet. Start one under New run.") as rows:
        widths = {
            "Run": 4,
            "State": 1.2,
            "Conversations": 1.4,
            "Facts": 1,
            "Refused": 1,
            "Trims": 1,
        }
        action_table(
            rows, widths, _cells, lambda row: link("Open", row["id"], "replays", id=row["id"])
        )


def _cells(row: Row) -> list[object]:
    figures = row["figures"] or {}
    name = tag("div", row["name"], note(when(row["created_at"]), row["fresh"] and "fresh replies"))
    counts = ("conversations", "memories", "rejections", "trims")
    return [name, _state(row), *(figures.get(count) for count in counts)]


def _state(row: Row) -> Html:
    if row["status"] in _UNFINISHED:
        return badge(row["status"], "amber")
    passed = row["figures"] and row["figures"]["passed"]
    return badge("passed", "green") if passed else badge("failed", "red")


def _replay(row: Row) -> None:
    times = (f"started {when(row['created_at'])} UTC", f"kept until {when(row['expires_at'])}")
    write(tag("h1", row["name"], css="sj-title"), note(_state(row), *times))
    client, route = api(), path("replays", row["id"])

    def delete() -> None:
        client.delete(route)
        st.query_params.clear()

    with st.container(horizontal=True):
        if row["status"] == "done":
            _downloads(route)
        if may("operator"):
            confirm("Delete", "delete-replay", "This deletes the run.", delete, "Deleted.")
    if row["status"] in _UNFINISHED:
        st.fragment(_progress, run_every=_REFRESH_SECONDS)(route)
    elif row["status"] == "failed":
        st.error(literal(row["error"]))
    else:
        show_result(client.get(f"{route}/result"), row["figures"]["verdict"])


def _downloads(route: str) -> None:
    client = api()
    files: dict[tuple[str, str], Callable[[], str]] = {
        ("HTML report", "html"): lambda: client.get(f"{route}/report")["content"],
        ("JUnit XML", "xml"): lambda: client.get(f"{route}/report", format="junit")["content"],
        ("JSON", "json"): lambda: json.dumps(client.get(f"{route}/result"), ensure_ascii=False),
    }
    for (label, suffix), content in files.items():
        st.download_button(
            label, content, f"replay.{suffix}", icon=":material/download:", on_click="ignore"
        )


def _progress(route: str) -> None:
    try:
        row = api().get(route)
    except ApiError:
        # The whole screen knows how to say so.
        st.rerun()
    if row["status"] not in _UNFINISHED:
        st.rerun()
    waiting = "Waiting for the worker, or for an earlier run."
    text = f"{row['done']:,} of {row['total']:,}" if row["total"] else waiting
    st.progress(row["done"] / max(row["total"], 1), text)


def _compare() -> None:
    done = [row for row in api().items("/v1/replays", limit=200) if row["status"] == "done"]
    if len(done) < 2:
        st.info("Comparing needs two finished runs. Play one file twice, with a change between.")
        return
    names = {
        row["id"]: f"{row['name']} · {when(row['created_at'])} · {row['id'][-4:]}" for row in done
    }
    left, right = st.columns(2)
    before = left.selectbox("Before", names, 1, names.__getitem__)
    after = right.selectbox("After", names, 0, names.__getitem__)
    show_comparison(api().get(path("replays", after, "comparison"), before=before))


if __name__ == "__main__":
    show()
