"""The Replays screen, against the real API."""

import pytest

from console import session
from tests.console.support import Tab
from tests.support.api import serving


@pytest.fixture
def tab(app, owner, monkeypatch):
    with serving(app) as url:
        monkeypatch.setattr(session, "api_url", url)
        yield lambda role="operator": Tab(owner.operator(role).token)


def test_a_conversation_is_saved_run_twice_and_compared(tab, owner, finished):
    chat = owner.customer().tell("I prefer to pay in installments.")
    tab = tab().open("conversations", id=chat.id).click("Save as a scenario")
    tab.open("replays", conversation=chat.id).fill("Name", "Installments").click(
        "Save as a scenario"
    )
    assert "payment_preference: installments" in tab.app.text_area[0].value
    for changes in ("", "memory.min_confidence=100"):
        tab.open("replays").section("New run").fill("Play", "A saved scenario").run()
        tab.fill("Changes to try, one on each line", changes).click("Start")
        latest = finished(owner.items("/v1/replays")[0]["id"])
    assert "0 of 1 scenario passed" in tab.open("replays", id=latest["id"]).text
    compared = tab.open("replays").section("Compare").text
    assert "memory.min_confidence" in compared and "failed: none" in compared
    tab.open("replays", id=latest["id"]).click("delete-replay")
    assert len(owner.items("/v1/replays")) == 1 and tab.errors == []


def test_an_upload_s_fault_is_shown_and_can_be_settled(tab, owner):
    tab = tab().open("replays").section("New run")
    unclear = b"role,text,time\ncustomer,Hello,03/04/2025 10:00"
    tab.app.file_uploader[0].set_value(("march.csv", unclear, "text/csv"))
    assert tab.run().click("Start").errors[0].startswith("march.csv, line 2")
    tab.fill("Dates (`--date-order`)", "dmy").click("Start")
    assert [replay["name"] for replay in owner.items("/v1/replays")] == ["march.csv"]


def test_a_viewer_reads_text_as_text_and_changes_nothing(tab, upload, finished):
    replay = finished(upload("role,text\ncustomer,<img src=x> hello", "<b>.csv"))
    tab = tab("viewer").open("replays", id=replay["id"])
    assert "<img src=x> hello" in tab.text and "<img" not in tab.markup
    assert "Yes, delete" not in tab.buttons
    assert "New run" not in tab.open("replays").app.segmented_control[0].options
