"""The page about the lexicon as a whole."""

from itertools import accumulate

import streamlit as st

from valgraph.dashboard import files, widgets
from valgraph.model import markup, summaries, telling
from valgraph.model.entry import figure
from valgraph.model.limits import MIN_USES

_JOBS_SHOWN, _SCHEMATA_PLOTTED = 10, 15
_BLUE = "#4a90d9"


def page() -> None:
    """Sources, jobs, coverage and frequencies; loading and evaluating."""
    top = st.container()
    if widgets.MAY_CHANGE:
        with st.expander("Load a corpus or counts"), widgets.errors_shown():
            _load()
    with top:
        if lang := widgets.pick_language():
            _figures(lang)
    if lang and widgets.MAY_CHANGE:
        with st.expander("Evaluate against a gold dictionary"), widgets.errors_shown():
            _evaluate(lang)


def _figures(lang: str) -> None:
    lexicon = widgets.lexicon()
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
    sources = [telling.source_row(each) for each in lexicon.sources() if each.lang == lang]
    jobs = [telling.job_row(each) for each in lexicon.jobs()[::-1][:_JOBS_SHOWN]]
    st.html(markup.heading(2, "Sources") + markup.table(sources))
    st.html(markup.heading(2, "Latest jobs") + markup.table(jobs))


def _zipf(spectrum: list[dict[str, float]]) -> None:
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
    axes = {"x": {"field": "verbs", "type": "quantitative"}, "y": widgets.names_axis("schema")}
    mark = {"type": "bar", "color": _BLUE, "tooltip": True}
    st.html(markup.heading(3, "The schemata of the most verbs", "among those with 20 uses"))
    st.vega_lite_chart(schemata, {"mark": mark, "encoding": axes}, height=340)


def _load() -> None:
    uploads = st.file_uploader("CoNLL-U or tables of counts", accept_multiple_files=True)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        lang = st.text_input("Their language", st.query_params.get("lang", "pl"), width=130)
        name = st.text_input("Source name", placeholder="By default, the first file's")
        replace = st.checkbox("Replace the source of that name")
        if not st.button("Load", type="primary", disabled=not uploads):
            return
    with files.saved(uploads) as paths, st.spinner("Loading"):
        # Each upload has a new path, so only its name can show that it is a stored one, changed.
        source = name.strip() or paths[0].name.partition(".")[0]
        report = widgets.lexicon().load(paths, lang, source=source, replace=replace)
    lines = "\n".join([*telling.load_lines(report), *telling.load_warnings(report)])
    widgets.say(files.by_name(lines, paths))


def _evaluate(lang: str) -> None:
    upload = st.file_uploader("Świdziński, Walenty, a table of verb and schema, or an export")
    least = st.number_input("Least uses of a verb", 0, value=MIN_USES, width=180)
    if not (st.button("Evaluate", type="primary", disabled=not upload) and upload):
        return
    with files.saved([upload]) as paths, st.spinner("Evaluating"):
        (found,) = widgets.lexicon().evaluate(paths, lang, min_uses=least, audit=True).comparisons
    st.html(markup.heading(3, "Scores", f"on {found.verbs:,} verbs") + markup.table(found.scores()))
    audit = [row | {"gold": upload.name} for row in found.findings()]
    st.html(markup.heading(3, "Disagreements", f"{len(audit):,}"))
    st.dataframe(audit)
    widgets.downloads(audit, "audit")
