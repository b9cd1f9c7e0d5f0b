"""The Cypher console, which only reads."""

import json
import re
from collections.abc import Mapping
from typing import Any

import streamlit as st

from valgraph.dashboard import drawing, widgets
from valgraph.model import markup, rows

_SECONDS = 20
_ROWS = 50_000
_PARAMETERS = 20


def link(query: str, parameters: Mapping[str, Any]) -> str:
    """A link that opens a query here."""
    given = {
        f"${name}": json.dumps(value, ensure_ascii=False) for name, value in parameters.items()
    }
    return markup.anchor("Open in the console", widgets.address("cypher", query=query, **given))


def page() -> None:
    """Run a named query or your own."""
    named = widgets.lexicon().named_queries()
    questions = {f"{each.question} ({name})": name for name, each in named.items()}

    def fill() -> None:
        if picked := st.session_state["gallery"]:
            query = named[questions[picked]]
            st.session_state["query"] = query.text
            st.session_state.update({f"${name}": value for name, value in query.example.items()})

    st.selectbox(
        "Named queries",
        questions,
        None,
        key="gallery",
        on_change=fill,
        placeholder="Pick a question",
    )
    query = st.text_area(
        "Cypher",
        key="query",
        bind="query-params",
        height="content",
        placeholder="Pick a question above, or type a query of your own",
    )
    names = list(dict.fromkeys(re.findall(r"\$([A-Za-z]\w*)", query)))[:_PARAMETERS]
    with st.container(horizontal=True, vertical_alignment="bottom"):
        typed = {
            name: st.text_input(
                f"`{name}`", key=f"${name}", bind="query-params", placeholder="null"
            )
            for name in names
        }
        st.button("Run", type="primary")
    st.caption(
        f"It only reads, for up to {_SECONDS} seconds and {_ROWS:,} rows. "
        "A parameter is JSON or plain text. Nodes and paths are drawn too."
    )
    if query.strip():
        given = {name: rows.parameter(text) if text else None for name, text in typed.items()}
        _show(widgets.lexicon().query(query.strip(), given, timeout=_SECONDS, max_rows=_ROWS))


def _show(result: list[dict[str, Any]]) -> None:
    st.html(markup.quiet(f"Rows: {len(result):,}"))
    if not result:
        return
    if elements := list(rows.elements(result)):
        st.graphviz_chart(drawing.result_graph(elements))
        if (
            len({each.id for each in elements if isinstance(each, rows.Vertex)})
            > drawing.MOST_NODES
        ):
            st.caption(f"The first {drawing.MOST_NODES} nodes are drawn.")
    columns = {name: [row[name] for row in result] for name in result[0]}
    st.dataframe(
        {
            name: values if all(map(rows.is_number, values)) else list(map(rows.cell, values))
            for name, values in columns.items()
        }
    )
    widgets.downloads(result, "result")
