"""Background jobs: the backlog, failures and retries."""

import streamlit as st

from console.client import Row, path
from console.session import act, api, may
from console.tables import action_table, paged, table
from console.text import badge, note, tag, when, words

_STATES = {"failed": "Failed", "retrying": "Retrying", "pending": "Pending", "": "All"}


def show() -> None:
    st.title("Jobs")
    status = api().get("/v1/status")
    meanings = {
        "pending": "Due or running.",
        "retrying": "Failed at least once, and will be tried again.",
        "failed": "Out of tries. They wait for you.",
    }
    for column, (state, meaning) in zip(st.columns(3), meanings.items(), strict=True):
        column.metric(_STATES[state], f"{status['jobs'][state]:,}", help=meaning, border=True)
    state = st.radio("Show", _STATES, index=3, format_func=_STATES.__getitem__, horizontal=True)
    with paged("jobs", "/v1/jobs", "No such jobs. The worker is keeping up.", state=state) as rows:
        widths = {"Job": 3, "State": 1.2, "Due (UTC)": 1.6, "Tries": 0.7, "Last error": 4}
        action_table(rows, widths, _cells, _retry)
    st.subheader("Models in use")
    table([{words(role): name for role, name in status["models"].items()}])


def _cells(job: Row) -> list[object]:
    state = badge("scheduled")
    if job["error"]:
        state = badge("failed", "red") if job["failed"] else badge("retrying", "amber")
    name = tag("div", words(job["kind"]), note(job["subject"]))
    return [name, state, when(job["due_at"]), job["attempts"], job["error"]]


def _retry(job: Row) -> None:
    if may("operator") and job["error"] and st.button("Retry", f"retry-{job['id']}"):
        act(lambda: api().post(path("jobs", job["id"], "retry")), "The job is due again.")


if __name__ == "__main__":
    show()
