"""The Cypher console, which only reads."""

import json
import re
from collections.abc import Mapping
from typing import Any

import streamlit as st

from valgraph.dashboard.widgets import common, graphs
from valgraph.model.errors import QueryError
from valgraph.support.text import rows
from valgraph.views import markup

# The limits of one query: its time, the rows of its result, and the parameters that get a field.
_SECONDS = 20
_ROWS = 50_000
_PARAMETERS = 20


def link(query: str, parameters: Mapping[str, Any]) -> str:
    """Return an HTML link that opens a query in the console, or "" if visitors may not run it."""
    if not _is_allowed(query):
        return ""
    given = {
        f"${name}": json.dumps(value, ensure_ascii=False)
        for name, value in parameters.items()
        if name != "lang"
    }
    return markup.anchor("Open in the console", common.address("cypher", query=query, **given))


def _is_allowed(query: str) -> bool:
    """Decide whether visitors may run a query. A shared dashboard runs only the named queries.

    Any other query could read the `Chunk` nodes, which hold every sentence. Cypher can take their
    bytes apart and reach them by a computed name, and Neo4j Community cannot restrict access to
    single properties.
    """
    return common.MAY_CHANGE or _name_of(query) is not None


def page() -> None:
    """Draw the Cypher page, which runs a named query or the visitor's own."""
    lexicon = common.lexicon()
    with (pickers := st.container(horizontal=True)):
        lang = common.pick_language()
        if st.session_state.get("examples of", lang) != lang:
            _put_examples(lang)
        st.session_state["examples of"] = lang
    query = st.text_area(
        "Cypher",
        key="query",
        bind="query-params",
        height="content",
        placeholder="Pick a question above" + ", or type a query of your own" * common.MAY_CHANGE,
    )
    with pickers:  # after Back, the query is known only once its field has been drawn
        _pick_question(asked := _name_of(query), lang)
    text = lexicon.named_queries()[asked].text if asked else query
    names = list(dict.fromkeys(re.findall(r"\$([A-Za-z]\w*)", text)))[:_PARAMETERS]
    with st.container(horizontal=True, vertical_alignment="bottom"):
        typed = {
            name: st.text_input(
                f"`{name}`", key=f"${name}", bind="query-params", placeholder="null"
            )
            for name in names
            if name != "lang"
        }
        st.button("Run", type="primary")
    st.caption(
        f"It only reads, for up to {_SECONDS} seconds and {_ROWS:,} rows. "
        "A parameter is JSON or plain text, and `$lang` is the chosen language. "
        "Nodes and paths are drawn too."
    )
    if not query.strip():
        return
    if not _is_allowed(query):
        common.say("This dashboard is shared, so it runs only the named queries, as they are.")
        return
    given = {name: rows.parameter(text) if text else None for name, text in typed.items()}
    given["lang"] = lang
    try:
        result = lexicon.query(query, given, timeout=_SECONDS, max_rows=_ROWS)
    except QueryError as error:
        if not error.excerpt:
            raise
        st.html(markup.note(error.cause, is_error=True))
        st.code(error.excerpt, None)  # the caret needs letters of one width
        return
    _show(result)
    if not result and (why := lexicon.why_no_rows(query, given)):
        common.say(why)


def _name_of(query: str) -> str | None:
    """Return the name of the named query whose name or text is `query`, or None."""
    for name, each in common.lexicon().named_queries().items():
        if query.strip() in (name, each.text.strip(), each.without_example.strip()):
            return name
    return None


def _pick_question(asked: str | None, lang: str | None) -> None:
    """Draw the picker of named queries. It keeps no state, and shows the query named `asked`."""
    named = common.lexicon().named_queries()

    def fill() -> None:
        name = st.session_state["gallery"]
        st.session_state["query"] = named[name].without_example if name else ""
        _put_examples(lang)

    st.selectbox(
        "Named queries",
        named,
        None,
        lambda name: f"{named[name].question} ({name})",
        key=common.showing("gallery", asked),
        on_change=fill,
        placeholder="Pick a question",
    )


def _put_examples(lang: str | None) -> None:
    """Fill the parameters of the named query in the console with examples from this language."""
    if not (asked := _name_of(st.session_state.get("query", ""))):
        return
    samples = common.lexicon().samples(lang) if lang else None
    for name in common.lexicon().named_queries()[asked].example:
        key, value = f"${name}", getattr(samples, name, None) or ""
        if key not in st.session_state:  # Streamlit leaves a new field out of the address
            st.query_params[key] = value
        st.session_state[key] = value


def _show(result: list[dict[str, Any]]) -> None:
    st.html(markup.quiet(f"Rows: {len(result):,}"))
    if not result:
        return
    if elements := list(rows.elements(result)):
        st.graphviz_chart(graphs.result_graph(elements))
        if len({each.id for each in elements if isinstance(each, rows.Vertex)}) > graphs.MOST_NODES:
            st.caption(f"The first {graphs.MOST_NODES} nodes are drawn.")
    columns = {name: [row[name] for row in result] for name in result[0]}
    st.dataframe(
        {
            name: values if all(map(rows.is_number, values)) else list(map(rows.cell, values))
            for name, values in columns.items()
        }
    )
    common.downloads(result, "result")
