"""The last days at a glance, and whether memory is helping."""

from collections.abc import Callable

import streamlit as st

from console.charts import by_day
from console.client import Row
from console.controls import link
from console.export import csv_button
from console.session import api
from console.tables import action_table, table
from console.text import Html, note, tag, when, words, write

PERIODS = {7: "7 days", 30: "30 days", 90: "90 days", 365: "A year"}
GROUPS = {"memory": "With memory", "control": "Control"}
_GREEN, _GREY, _AMBER = "#0f8b74", "#9aa8b6", "#e39a2d"


def show() -> None:
    st.title("Overview")
    days = st.segmented_control(
        "Period",
        PERIODS,
        format_func=PERIODS.__getitem__,
        default=30,
        required=True,
        label_visibility="collapsed",
    )
    seen = api().get("/v1/overview", days=days)
    if not seen["totals"]["conversations"] and not seen["corrections"]["rate"]["count"]:
        st.info("No conversation began in this period. Choose a longer one, or start a chat.")
        return
    _activity(seen)
    st.subheader("Is memory helping?")
    left, right = st.columns(2, gap="large")
    with left:
        _repeat_questions(seen["repeat_questions"])
    with right:
        _corrections(seen["corrections"])
    _control_group(seen["control_group"])


def _activity(seen: Row) -> None:
    totals, satisfaction = seen["totals"], seen["satisfaction"]
    cost = None if totals["cost"] is None else f"${totals['cost']:,.2f} in all"
    tokens = "–" if totals["mean_tokens"] is None else f"{totals['mean_tokens']:,.0f}"
    figures = {
        "Conversations": (f"{totals['conversations']:,}", f"{totals['messages']:,} messages"),
        "Handoffs": (f"{totals['handoffs']:,}", "asked for, or taken over"),
        "Satisfied": (_percent(satisfaction["value"]), f"of {satisfaction['count']:,} who rated"),
        "Tokens per reply": (tokens, cost or f"over {totals['replies']:,} replies"),
        "Rejections": (f"{totals['rejections']:,}", f"{totals['poisoning']:,} were poisoning"),
    }
    for column, (label, (value, detail)) in zip(st.columns(5), figures.items(), strict=True):
        with column, st.container(border=True, gap=None):
            st.metric(label, value)
            write(note(detail))
    colours = {"Assistant alone": _GREEN, "Handed to a person": _AMBER}
    bars = [
        {"day": day["day"], "handled": handled, "conversations": count}
        for day in seen["days"]
        for handled, count in zip(
            colours, (day["conversations"] - day["handoffs"], day["handoffs"]), strict=True
        )
    ]
    if bars:
        by_day(bars, "conversations", "handled", colours)
        csv_button("days", lambda: iter(seen["days"]))


def _repeat_questions(repeats: Row) -> None:
    cases = "conversations asked for what we had already been told"
    _rate("Repeat-question rate", repeats["rate"], repeats["conversations"], cases)
    action_table(
        repeats["latest"],
        {"Latest (UTC)": 1, "Asked again": 1},
        lambda row: [when(row["at"]), words(row["key"])],
        _open,
        0.6,
    )


def _open(row: Row) -> None:
    conversation = row["conversation_id"]
    link("Open", f"repeat-{conversation}-{row['key']}", "conversations", id=conversation)


def _corrections(corrections: Row) -> None:
    cases = "facts were edited, deleted or contradicted by their customer"
    _rate("Correction rate", corrections["rate"], corrections["facts"], cases)
    for column, name in zip(st.columns(2), ("kinds", "keys"), strict=True):
        counts = sorted(corrections[name].items(), key=lambda pair: -pair[1])
        heading = "How" if name == "kinds" else "Key"
        with column:
            table([{heading: words(what), "Facts": f"{count:,}"} for what, count in counts])


def _rate(label: str, rate: Row, hits: int, cases: str) -> None:
    st.metric(label, _percent(rate["value"]))
    if rate["count"]:
        interval = note(f"95% confidence interval: {_range(rate, _percent)}")
        write(note(f"{hits:,} of {rate['count']:,} {cases}."), interval)
    else:
        write(note("Nothing was remembered in this period."))


def _control_group(group: Row) -> None:
    st.subheader("Control group")
    sizes = group["conversations"]
    if not sizes["control"]:
        st.info(
            "No conversation went without memory in this period. To compare, an admin can set "
            "`memory.control_share` in the configuration, for example to 0.1."
        )
        return
    st.caption(
        f"{sizes['memory']:,} conversations with memory and {sizes['control']:,} without, with "
        f"95% confidence intervals. The share set aside now is {group['share']:.0%}."
    )
    measures = [
        ("Satisfied (rated 4 or 5)", group["satisfaction"], True),
        ("Median minutes to resolution", group["minutes_to_resolution"], False),
        ("Repeat-question rate", group["repeat_questions"], True),
    ]
    for column, measure in zip(st.columns(3, gap="large"), measures, strict=True):
        with column:
            _comparison(*measure)


def _comparison(title: str, compared: Row, is_share: bool) -> None:
    show_value = _percent if is_share else _number
    write(tag("b", title))
    _intervals(compared, is_share)
    table(
        [
            {
                "Group": label,
                "Value": show_value(compared[name]["value"]),
                "95%": _range(compared[name], show_value),
                "Cases": f"{compared[name]['count']:,}",
            }
            for name, label in GROUPS.items()
        ]
    )
    write(_verdict(compared["difference"], is_share))


def _verdict(gap: Row, is_share: bool) -> Html:
    if gap["low"] is None:
        return note("Too few cases to compare.")
    scale, unit = (100, "points") if is_share else (1, "minutes")
    value, low, high = (gap[name] * scale for name in ("value", "low", "high"))
    verdict = "Higher with memory" if low > 0 else "Lower with memory" if high < 0 else None
    figures = f"{value:+.1f} {unit} with memory ({low:+.1f} to {high:+.1f})"
    return tag("div", tag("b", verdict or "No clear difference"), note(figures))


def _intervals(compared: Row, is_share: bool) -> None:
    rows = [compared[name] | {"group": label} for name, label in GROUPS.items()]
    rows = [row for row in rows if row["value"] is not None]
    axis: Row = {"type": "quantitative", "title": None, "axis": {"tickCount": 4}}
    if is_share:
        axis |= {"scale": {"domain": [0, 1]}, "axis": {"format": "%", "tickCount": 4}}
    labels = list(GROUPS.values())
    colours = {"domain": labels, "range": [_GREEN, _GREY]}
    spec = {
        "encoding": {
            "y": {"field": "group", "type": "nominal", "title": None, "sort": labels},
            "color": {"field": "group", "type": "nominal", "scale": colours, "legend": None},
        },
        "layer": [
            {
                "mark": {"type": "rule", "strokeWidth": 3},
                "encoding": {"x": axis | {"field": "low"}, "x2": {"field": "high"}},
            },
            {
                "mark": {"type": "circle", "size": 140, "opacity": 1},
                "encoding": {"x": axis | {"field": "value"}},
            },
        ],
    }
    if rows:
        st.vega_lite_chart(rows, spec, height=120)


def _range(estimate: Row, show_value: Callable[[float], str]) -> str:
    if estimate["low"] is None:
        return "–"
    return f"{show_value(estimate['low'])} to {show_value(estimate['high'])}"


def _percent(share: float | None) -> str:
    return "–" if share is None else f"{share:.1%}".replace(".0%", "%")


def _number(value: float | None) -> str:
    return "–" if value is None else f"{value:,.1f}"


if __name__ == "__main__":
    show()
