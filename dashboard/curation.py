"""The page of decisions: the worklist, what is in force, and tables in and out."""

from collections.abc import Sequence

import streamlit as st

from valgraph.dashboard import deciding, files, widgets
from valgraph.model import markup
from valgraph.model.decisions import Decision

_SHOWN = 200


def page() -> None:
    """See what to look at again, and take decisions back."""
    with st.container(horizontal=True):
        if not (lang := widgets.pick_language()):
            return
        if widgets.MAY_CHANGE:
            deciding.ask_name()
    if not widgets.MAY_CHANGE:
        widgets.say("Curating is off here. “valgraph dashboard --changes” turns it on.")
    deciding.outcome(lang)

    st.html(markup.heading(2, "Worklist", "reviewed entries that have changed since"))
    lines = [
        {
            "verb": widgets.verb_link(lang, each.lemma),
            "change": each.change,
            "last decided by": each.who,
            "on": f"{each.when:%Y-%m-%d}",
        }
        for each in widgets.lexicon().worklist(lang)
    ]
    st.html(markup.table(lines))

    st.html(markup.heading(2, "Decisions", "made on the Verb page, the latest first"))
    decisions(widgets.lexicon().decisions(lang=lang))
    if widgets.MAY_CHANGE:
        with st.expander("Make decisions from a table"):
            st.caption("With the columns of the CSV above; only action and lemma are required.")
            upload = st.file_uploader("Table of decisions")
            if st.button("Apply them", disabled=not upload) and upload:
                with files.saved([upload]) as (path,):
                    made = widgets.lexicon().decide_from(
                        path, lang, who=deciding.who(), build=False
                    )
                st.session_state["outcome"] = made[-1]
                st.rerun()

    st.html(markup.heading(2, "Export"))
    files.export(lang)


def decisions(in_force: Sequence[Decision]) -> None:
    """A table of decisions, and a way to undo each."""
    latest = in_force[::-1]
    rows = [
        each.as_row()
        | {
            "lemma": each.lemma
            if each.action == "category"
            else widgets.verb_link(each.lang, each.lemma),
            "when": f"{each.when:%Y-%m-%d %H:%M}",
        }
        for each in latest[:_SHOWN]
    ]
    st.html(markup.table(rows))
    if not latest:
        return
    if len(latest) > _SHOWN:
        st.caption(f"These are the latest {_SHOWN}. The download has all.")
    if widgets.MAY_CHANGE:
        with st.container(horizontal=True, vertical_alignment="bottom"):
            numbers = {each.summary: each.number for each in latest}
            picked = st.selectbox("Decision", numbers, None)
            if st.button("Undo it", disabled=not picked) and picked:
                deciding.decide("undo", value=numbers[picked])
                st.rerun()
    widgets.downloads([each.as_row() for each in in_force], "decisions")
