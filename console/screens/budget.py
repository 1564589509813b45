"""The context budget: tokens against the caps, and what had to be dropped."""

from collections import Counter

import streamlit as st

from console.charts import PARTS, by_day, meter
from console.client import Row
from console.controls import (
    agent_filter,
    choose,
    customer_cell,
    customer_filter,
    link,
    period_filter,
)
from console.panels.trace import WHY_DROPPED
from console.session import api
from console.tables import action_table, paged, table
from console.text import when, words


def show() -> None:
    st.title("Budget")
    with st.container(horizontal=True):
        query = {"agent": agent_filter(), **period_filter()}
    _tokens(api().get("/v1/budget", **query))
    st.subheader("Trims")
    with st.container(horizontal=True):
        query["part"] = choose("Part", {part: words(part) for part in PARTS})
        query["customer"] = customer_filter()
    if days := api().get("/v1/trims/totals", **query)["days"]:
        _trim_totals(days)
    with paged("trims", "/v1/trims", "Nothing was trimmed: it all fitted.", 10, **query) as rows:
        widths = {"When (UTC)": 1.6, "Customer": 2.4, "Agent": 1, "Part": 1.2, "Tokens": 0.8}
        action_table(rows, widths | {"Why": 1.8}, _cells, _open, 1.8)


def _tokens(budget: Row) -> None:
    st.subheader("Tokens per part")
    if not budget["replies"]:
        st.info("No replies match, so there is nothing to count.")
        return
    st.caption(f"Over the latest {budget['replies']:,} replies that match, against today's caps.")
    table(
        [
            {
                "Part": words(use["part"]),
                "Mean": f"{use['mean']:,.0f}",
                "Largest": f"{use['max']:,}",
                "Cap": None if use["cap"] is None else f"{use['cap']:,}",
                "Largest against the cap": meter(use["part"], use["max"] / use["cap"])
                if use["cap"]
                else "",
            }
            for use in budget["parts"]
            if use["max"] or use["cap"]
        ]
    )


def _trim_totals(days: list[Row]) -> None:
    counts: Counter[tuple[str, str]] = Counter()
    tokens: Counter[tuple[str, str]] = Counter()
    for day in days:
        counts[day["agent"], day["part"]] += day["count"]
        tokens[day["agent"], day["part"]] += day["tokens"]
    left, right = st.columns([3, 2], gap="large")
    with left:
        by_day(days, "tokens", "part", PARTS)
    with right:
        table(
            [
                {
                    "Agent": agent,
                    "Part": words(part),
                    "Trims": f"{counts[agent, part]:,}",
                    "Tokens": f"{total:,}",
                }
                for (agent, part), total in sorted(tokens.items())
            ]
        )


def _cells(trim: Row) -> list[object]:
    why = WHY_DROPPED.get(trim["why"], trim["why"])
    what = [trim["agent"], words(trim["part"]), trim["tokens"], why]
    return [when(trim["created_at"]), customer_cell(trim), *what]


def _open(trim: Row) -> None:
    link("What was dropped", f"trim-{trim['id']}", "conversations", message=trim["message_id"])


if __name__ == "__main__":
    show()
