"""The script that Streamlit runs. It draws the menu, the current page, and the footer."""

from typing import Any

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from valgraph.dashboard.editor import inbox
from valgraph.dashboard.screens import (
    aggregation_page,
    compare_page,
    concordance_page,
    console_page,
    curation_page,
    editor_page,
    evaluate_page,
    export_page,
    find_page,
    overview_page,
    sources_page,
    verb_page,
)
from valgraph.dashboard.widgets import back_button, common
from valgraph.support.tracing import traced
from valgraph.views import glossary, markup, reports

_STYLE = """
[data-testid=stMainBlockContainer] { padding-top: 4.5rem; max-width: 88rem }
[data-testid=stElementContainer]:has([data-testid=stHtml] > script:only-child) { display: none }
[class*=st-key-hidden-] { display: none }
/* Streamlit's Stop ends only the drawing of the page, not what the database was asked to do. */
[data-testid=stStatusWidget] button { display: none }
[data-testid=stHtml] a { color: light-dark(#2567ad, #7db4ee); text-decoration: none }
[data-testid=stHtml] a:hover { text-decoration: underline }
.vg-quiet:has(a) { opacity: .9 }
.vg-long { max-height: 30rem; overflow-y: auto }
/* On a phone, each row of a wide table is a list of its cells. */
@media (max-width: 40rem) {
  .vg-table:not(.vg-frames):has(th:nth-child(4)) {
    tr { display: block; padding: .3rem 0; border-bottom: 1px solid #8886 }
    tr:has(th), td:empty { display: none }
    td { display: block; padding: 0; border: 0; text-align: left; overflow-wrap: anywhere }
    td::before { content: attr(data-column) ": "; opacity: .7 }
  }
}
@media print {
  html, body, .stApp, .stApp * { color: black !important; color-scheme: light !important }
  html, body, .stApp { background: white !important }
  body:has(.vg-article) :is([data-testid=stHeader], [data-testid=stExpander], [role=tablist],
    [data-testid=stElementContainer]:not(:has(.vg-article, h1.vg-heading))) { display: none }
}
"""


def main() -> None:
    """Draw the page that the address names."""
    st.set_page_config(page_title="valgraph", layout="wide")
    st.html(f"<style>{markup.STYLE}{_STYLE}</style>")
    back_button.keep()
    page = st.navigation(_pages(), position="top")
    common.enter_page(page.url_path)
    common.reconnect()
    queries: dict[str, dict[str, Any]] = {}
    top = st.container()
    with (
        st.container(),
        traced(lambda text, given: queries.update({text: dict(given)})),
        common.errors_shown(),
    ):
        page.run()
    # This is checked after the page is drawn, since a decision made on the page finishes the build.
    with top, common.errors_shown():
        _tell_of_unfinished_build()
    _footer(queries)
    if common.MAY_CHANGE:
        inbox.answer_message()


def _pages() -> dict[str, list[StreamlitPage]]:
    """Return the pages by menu. The Verb page and the editor are in no menu, under the key ""."""
    return {
        "": [
            st.Page(verb_page.page, title="Verb", default=True),
            st.Page(editor_page.page, title="Editor", url_path="editor"),
        ],
        "Search": [
            st.Page(concordance_page.page, title="Concordance", url_path="concordance"),
            st.Page(find_page.page, title="Find", url_path="find"),
            st.Page(compare_page.page, title="Compare", url_path="compare"),
            st.Page(console_page.page, title="Cypher", url_path="cypher"),
        ],
        "Manage": [
            st.Page(sources_page.page, title="Sources", url_path="sources"),
            st.Page(curation_page.page, title="Curation", url_path="curation"),
            st.Page(export_page.page, title="Export", url_path="export"),
        ],
        "Check": [
            st.Page(overview_page.page, title="Overview", url_path="overview"),
            st.Page(aggregation_page.page, title="Aggregation", url_path="aggregation"),
            st.Page(evaluate_page.page, title="Evaluate", url_path="evaluate"),
        ],
    }


def _tell_of_unfinished_build() -> None:
    """Warn if a build is unfinished, and show a button that finishes it if its job has died."""
    lexicon = common.lexicon()
    if not (stale := lexicon.stale()):
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        common.say(reports.unfinished(stale))
        if common.MAY_CHANGE and not lexicon.is_busy() and st.button("Finish the build"):
            with st.spinner("Building"):
                lexicon.build(stale[0])  # any build finishes the other languages too
            st.rerun()


def _footer(queries: dict[str, dict[str, Any]]) -> None:
    """Draw the glossary, and the `queries` that the page sent, each with its parameters."""
    slots = [{"slot": slot, "stands for": glossary.explained(slot)} for slot in glossary.SAMPLES]
    terms = [{"term": term, "means": meaning} for term, meaning in glossary.TERMS.items()]
    st.expander("What the notation means").html(markup.table(terms) + markup.table(slots))
    with st.expander("The queries behind this page"):
        for text, parameters in queries.items():
            st.code(text, "cypher")
            given = ", ".join(f"${name} = {value!r}" for name, value in parameters.items())
            st.html(markup.quiet(given) + " " + console_page.link(text, parameters))


if __name__ == "__main__":
    main()
