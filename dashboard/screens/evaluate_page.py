"""The page that scores the lexicon against gold dictionaries."""

from typing import TYPE_CHECKING

import streamlit as st

from valgraph.dashboard.widgets import common, control_names, uploads
from valgraph.support.limits import MIN_USES
from valgraph.views import markup
from valgraph.views.plurals import counted

if TYPE_CHECKING:
    from valgraph.jobs.evaluate import Evaluation


def page() -> None:
    """Draw the Evaluate page, which takes gold dictionaries and shows scores and disagreements."""
    if not (lang := common.pick_language()):
        return
    if not common.MAY_CHANGE:
        common.say("Uploads are off here. “valgraph dashboard --changes” turns them on.")
        return
    with st.form("evaluate"):
        files = st.file_uploader(
            "Gold dictionaries: Świdziński, Walenty, a table of verb and schema, or an export",
            accept_multiple_files=True,
        )
        least = st.number_input(control_names.LEAST_USES, 0, value=MIN_USES, width=180)
        adverbials = st.checkbox("Compare adverbial slots too")
        if not st.form_submit_button("Evaluate", type="primary"):
            return
    if not files:
        common.say("Choose a file first.")
        return
    with uploads.saved(files) as paths, st.spinner("Evaluating", show_time=True):
        result = common.lexicon().evaluate(
            paths, lang, min_uses=least, adverbials=adverbials, audit=True
        )
    _show(result)


def _show(result: "Evaluation") -> None:
    with st.container(key="scores"):
        for each in result.comparisons:
            st.html(markup.heading(2, each.gold, f"scores on {counted(each.verbs, 'verb')}"))
            for caveat in each.caveats():
                common.say(caveat)
            st.html(markup.table(each.scores()) + markup.quiet(each.subject_line()))
            if each.compound_frames:
                st.html(markup.heading(3, "Compound frames") + markup.table(each.validations()))
        if result.idioms:
            rows = [each.row() for each in result.idioms]
            st.html(markup.heading(2, "Idioms", "over uses") + markup.table(rows))
        common.downloads(result.figures(), "scores")
    with st.container(key="audit"):
        audit = result.findings()
        st.html(markup.heading(2, "Disagreements", f"{len(audit):,}"))
        st.dataframe(audit)
        common.downloads(audit, "audit")
