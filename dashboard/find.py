"""The page that goes from a pattern to verbs."""

import streamlit as st
from msgspec.structs import asdict

from valgraph.dashboard import widgets
from valgraph.model import markup, summaries

_SAMPLES = {
    "prepnp:na:acc": "a slot",
    "np:dat=person": "a category in a slot",
    "np:acc=wino": "a word in a slot",
    "np:dat sentp:żeby": "several slots of one schema",
    "*=animal": "a category or a word in any slot",
    "np:obj~food": "a word, though a category has that name",
}


def page() -> None:
    """List the verbs and schemata that fit a pattern."""
    with st.container(horizontal=True):
        if not (lang := widgets.pick_language()):
            return
        pattern = st.text_input(
            "Pattern", key="pattern", bind="query-params", placeholder="np:dat=person"
        )
        limit = st.selectbox("Rows", (100, 500, 5000), key="limit", bind="query-params", width=110)
    if not pattern.strip():
        links = {
            s: markup.anchor(s, widgets.address("find", lang=lang, pattern=s)) for s in _SAMPLES
        }
        st.html(markup.table([{"for example": links[s], "asks for": _SAMPLES[s]} for s in links]))
        return
    matches = widgets.lexicon().find(pattern, lang, limit)
    if not matches:
        widgets.say("No schema fits this pattern.")
        return
    rows = [
        {
            "verb": widgets.verb_link(lang, each.verb),
            "schema": markup.key(each.schema),
            "uses that fit": each.count,
            "of the verb's uses": summaries.percent(each.share, 1),
            "": markup.bar(each.share, 1),
        }
        for each in matches
    ]
    widgets.downloads([asdict(each) for each in matches], "find")
    st.html(markup.table(rows))
    if len(matches) == limit:
        st.caption(f"These are the first {limit:,}.")
