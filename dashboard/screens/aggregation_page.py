"""The page on which to try other ways of grouping frames, without changing the lexicon."""

from typing import get_args

import streamlit as st

from valgraph.dashboard.widgets import address_fields, common, graphs
from valgraph.model.entries.entry import Entry
from valgraph.model.loading.settings import MethodName
from valgraph.views import markup

# The end of the slider for the distance ρ, unless the language's own setting is larger.
_LARGEST_RHO = 10.0


def page() -> None:
    """Draw the Aggregation page: a spanning tree, the category graph or the distance matrix."""
    entry = common.pick_entry("aggregation", keeps=("view", "method", "q", "rho"))
    if not (lang := st.query_params.get("lang")) or lang not in common.lexicon().languages():
        return
    tree, graph, matrix = st.tabs(
        ["Spanning tree", "Category graph", "Distance matrix"], key="view", bind="query-params"
    )
    if tree.open and entry:
        with tree:
            _tree(entry)
    if graph.open:
        edges = common.lexicon().query("category-graph", {"lang": lang})
        graph.caption("The distance between two categories is the shortest path in this graph.")
        graph.graphviz_chart(graphs.category_graph(edges))
    if matrix.open:
        with matrix:
            _matrix(common.lexicon().distances(lang))


def _tree(entry: Entry) -> None:
    keys = [schema.key for schema in entry.all_schemata if schema.frames]
    if not keys:
        common.say("This verb has no frames to group.")
        return
    word = common.lexicon().headword(common.headword(entry), entry.lang)
    own = (schema.key for schema in entry.all_schemata if schema.frames and word.has(schema))
    stored, methods = common.lexicon().settings()[entry.lang], get_args(MethodName)
    with st.container(horizontal=True, gap="medium"):
        key = address_fields.one_of("Schema", "schema", keys, next(own, None))
        method = st.segmented_control(
            "Method",
            methods,
            default=stored.method,
            required=True,
            key=address_fields.following("method", stored.method, methods.__contains__),
            bind="query-params",
        )
        rho = percentile = None
        if method == "mst":
            percentile = _slider("Percentile q", "q", stored.percentile, 100.0, 1.0)
        else:
            rho = _slider("Distance ρ", "rho", stored.rho, max(_LARGEST_RHO, stored.rho), 0.1)
    tried = common.lexicon().preview(
        entry.lemma, entry.lang, method=method, rho=rho, percentile=percentile
    )
    for schema in (each for each in tried.all_schemata if each.key == key):
        size = len(schema.compound_frames)
        common.say(f"Frames: {len(schema.frames)}. Compound frames: {size}. Nothing is changed.")
        st.caption(
            f"Up to {graphs.MOST_FRAMES} of the commonest frames. A colour is a compound frame, "
            "a number on an edge is its distance, and a dashed edge is cut."
        )
        st.graphviz_chart(graphs.spanning_tree(schema))
        st.html(markup.frames_table(tried, schema, range(size), with_fillers=False))


def _slider(label: str, name: str, stored: float, largest: float, step: float) -> float:
    """Draw a slider from zero to `largest`, for the parameter `name`, and return its value.

    It stands at `stored`, the language's own setting, until the visitor moves it.
    """
    key = address_fields.following(name, float(stored), lambda value: value <= largest)
    return st.slider(label, 0.0, float(largest), float(stored), step, key=key, bind="query-params")


def _matrix(distances: dict[str, dict[str, float]]) -> None:
    cells = [
        {"from": one, "to": other, "distance": distance}
        for one, row in distances.items()
        for other, distance in row.items()
    ]
    place = {"x": common.names_axis("to", orient="top"), "y": common.names_axis("from")}
    value = {"field": "distance", "type": "quantitative"}
    shade = {"color": {**value, "scale": {"range": ["#5fa2e6", "#f3f7fb"]}, "legend": None}}
    layers = [
        {"mark": {"type": "rect", "tooltip": True}, "encoding": shade},
        {"mark": {"type": "text", "color": "#1c2330"}, "encoding": {"text": value}},
    ]
    st.vega_lite_chart(cells, {"encoding": place, "layer": layers}, height=720)
    common.downloads([{"category": name} | row for name, row in distances.items()], "distances")
