"""The page on which to try other ways of grouping frames, without changing the lexicon."""

from typing import get_args

import streamlit as st

from valgraph.dashboard.widgets import common, graphs
from valgraph.model.entry import Entry
from valgraph.model.settings import MethodName
from valgraph.views import markup

_LARGEST_RHO = 10.0


def page() -> None:
    """Watch a schema's spanning tree split and merge."""
    entry = common.pick_entry("aggregation")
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
    stored, methods = common.lexicon().settings()[entry.lang], get_args(MethodName)
    with st.container(horizontal=True, gap="medium"):
        key = st.selectbox("Schema", keys, key="schema", bind="query-params")
        method = st.segmented_control(
            "Method",
            methods,
            default=stored.method,
            required=True,
            key="method",
            bind="query-params",
        )
        rho = percentile = None
        if method == "mst":
            percentile = st.slider(
                "Percentile q",
                0.0,
                100.0,
                float(stored.percentile),
                1.0,
                key="q",
                bind="query-params",
            )
        else:
            largest = max(_LARGEST_RHO, float(stored.rho))
            rho = st.slider(
                "Distance ρ", 0.0, largest, float(stored.rho), 0.1, key="rho", bind="query-params"
            )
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
