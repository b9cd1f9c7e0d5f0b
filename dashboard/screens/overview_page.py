"""The page about the lexicon as a whole."""

from itertools import accumulate

import streamlit as st

from valgraph.dashboard.widgets import common
from valgraph.model.counts import figure
from valgraph.views import markup, reports, summaries

_JOBS_SHOWN = 10
_SCHEMATA_PLOTTED = 15
_BLUE = "#4a90d9"


def page() -> None:
    """Draw the Overview page: the lexicon's size and coverage, two charts, and the latest jobs."""
    if not (lang := common.pick_language()):
        return
    lexicon = common.lexicon()
    for sizes in lexicon.query("coverage", {"lang": lang}):
        heads = sizes["heads_known"] + sizes["heads_guessed"]
        with st.container(horizontal=True):
            for name in ("verbs", "schemata", "meanings", "uses"):
                st.metric(name.capitalize(), figure(sizes[name]))
            st.metric(
                "Uses with a schema", summaries.percent(sizes["uses_with_schema"], sizes["uses"])
            )
            st.metric("Categories guessed", summaries.percent(sizes["heads_guessed"], heads))
        left, right = st.columns(2)
        with left:
            _zipf(lexicon.query("frequencies", {"lang": lang}))
        with right:
            _commonest(lexicon.query("common-schemata", {"lang": lang})[:_SCHEMATA_PLOTTED])
    settings = lexicon.settings()[lang]
    st.caption(f"Filter: {settings.filter}. Aggregation: {settings.method}.")
    jobs = [reports.job_row(each) for each in lexicon.jobs()[::-1] if each.lang in (lang, None)]
    st.html(markup.heading(2, "Latest jobs") + markup.table(jobs[:_JOBS_SHOWN]))


def _zipf(spectrum: list[dict[str, float]]) -> None:
    """Plot verbs' uses against their rank. A row of `spectrum` counts the verbs of a frequency."""
    ranks = accumulate(row["verbs"] for row in spectrum)
    points = [
        {"rank": rank, "uses": row["uses"]} for rank, row in zip(ranks, spectrum, strict=True)
    ]
    axes = {
        axis: {
            "field": name,
            "type": "quantitative",
            "scale": {"type": "log", "nice": False},
            "axis": {"grid": False},
        }
        for axis, name in (("x", "rank"), ("y", "uses"))
    }
    mark = {"type": "circle", "color": _BLUE, "tooltip": True}
    st.html(markup.heading(3, "Verbs by frequency"))
    st.vega_lite_chart(points, {"mark": mark, "encoding": axes}, height=340)


def _commonest(schemata: list[dict[str, object]]) -> None:
    axes = {"x": {"field": "verbs", "type": "quantitative"}, "y": common.names_axis("schema")}
    mark = {"type": "bar", "color": _BLUE, "tooltip": True}
    st.html(markup.heading(3, "The schemata of the most verbs", "among those with 20 uses"))
    if schemata:
        st.vega_lite_chart(schemata, {"mark": mark, "encoding": axes}, height=340)
    else:
        common.say("No verb with a schema has 20 uses yet.")
