"""The page that scores the lexicon against gold dictionaries."""

from typing import TYPE_CHECKING

import streamlit as st

from valgraph.dashboard import controls, files, widgets
from valgraph.model import markup
from valgraph.model.limits import MIN_USES
from valgraph.model.plurals import counted

if TYPE_CHECKING:
    from valgraph.evaluating import Evaluation


def page() -> None:
    """Upload golds, and read or download the scores and the disagreements."""
    if not (lang := widgets.pick_language()):
        return
    if not widgets.MAY_CHANGE:
        widgets.say("Uploads are off here. “valgraph dashboard --changes” turns them on.")
        return
    with st.form("evaluate"):
        uploads = st.file_uploader(
            "Gold dictionaries: Świdziński, Walenty, a table of verb and schema, or an export",
            accept_multiple_files=True,
        )
        least = st.number_input(controls.LEAST_USES, 0, value=MIN_USES, width=180)
        adverbials = st.checkbox("Compare adverbial slots too")
        if not st.form_submit_button("Evaluate", type="primary"):
            return
    if not uploads:
        widgets.say("Choose a file first.")
        return
    with files.saved(uploads) as paths, st.spinner("Evaluating", show_time=True):
        result = widgets.lexicon().evaluate(
            paths, lang, min_uses=least, adverbials=adverbials, audit=True
        )
    _show(result)


def _show(result: "Evaluation") -> None:
    with st.container(key="scores"):
        for each in result.comparisons:
            st.html(markup.heading(2, each.gold, f"scores on {counted(each.verbs, 'verb')}"))
            for caveat in each.caveats():
                widgets.say(caveat)
            st.html(markup.table(each.scores()) + markup.quiet(each.subject_line()))
            if each.compound_frames:
                st.html(markup.heading(3, "Compound frames") + markup.table(each.validations()))
        widgets.downloads(result.figures(), "scores")
    with st.container(key="audit"):
        audit = result.findings()
        st.html(markup.heading(2, "Disagreements", f"{len(audit):,}"))
        st.dataframe(audit)
        widgets.downloads(audit, "audit")
