"""The page on which sources are loaded, appended to, replaced and withdrawn."""

from collections.abc import Iterator

import streamlit as st

from valgraph.dashboard.widgets import common, control_names, running_jobs, uploads
from valgraph.lexicon import Lexicon
from valgraph.model.stored import Source
from valgraph.views import markup, reports
from valgraph.views.plurals import counted

_NEW = "Make a new source"


def page() -> None:
    """List a language's sources, and change them."""
    # Asked before anything is read, so that a job that ends meanwhile has the page drawn anew.
    job = running_jobs.running()
    with st.container():
        lang = common.pick_language()
    sources = [each for each in common.lexicon().sources() if each.lang == lang]
    st.html(markup.heading(2, "Sources") + markup.table(list(map(reports.source_row, sources))))
    for note in reports.old_sources(sources):
        common.say(note)
    if not common.MAY_CHANGE:
        common.say("Loading is off here. “valgraph dashboard --changes” turns it on.")
        return
    left, right = st.columns(2, gap="medium")
    with left, common.errors_shown():
        _load_form(lang or "pl", is_busy=job is not None)
    with right:
        running_jobs.show(job)
    if sources:
        _withdraw_form(sources, is_busy=job is not None)


def _load_form(shown_lang: str, is_busy: bool) -> None:
    # New keys give an empty form after a load. After a refusal it stays, to be corrected.
    own = st.session_state.get("own load")
    if own and own.report is not None and not own.failed:
        st.session_state["emptied"] = st.session_state.pop("own load").started
    form = f"load {st.session_state.get('emptied')}"
    with st.form(form, enter_to_submit=False):
        files = st.file_uploader(
            "CoNLL-U, tables of counts or raw text",
            accept_multiple_files=True,
            key=f"{form} files",
            disabled=is_busy,
        )
        with st.container(horizontal=True):
            lang = st.text_input(
                f"{control_names.LANGUAGE} of the files",
                shown_lang,
                key=f"{form} {shown_lang}",
                width=150,
            )
            name = st.text_input(
                control_names.SOURCE, placeholder="By default, each file's"
            ).strip()
        ways = (_NEW, control_names.APPEND, control_names.REPLACE)
        way = st.radio("Way to load", ways, horizontal=True, label_visibility="collapsed")
        parser = st.text_input(
            control_names.PARSER, placeholder="For raw text; by default, the language's"
        ).strip()
        with_sentences = not st.checkbox("Store no sentences", key=f"{form} no sentences")
        pressed = st.form_submit_button("Load", type="primary", disabled=is_busy)
    # A second press finds the load of the first.
    if not pressed or (own and own.report is None):
        return
    if not files:
        common.say("Choose a file first.")
        return

    def load(lexicon: Lexicon) -> Iterator[str]:
        with uploads.saved(files) as paths:
            report = lexicon.load(
                paths,
                lang,
                source=name or None,
                append=way == control_names.APPEND,
                replace=way == control_names.REPLACE,
                parser=parser or None,
                with_sentences=with_sentences,
            )
        yield from reports.load_lines(report)
        yield from reports.load_warnings(report)

    what = files[0].name if len(files) == 1 else counted(len(files), "file")
    st.session_state["own load"] = running_jobs.start(f"Load {what} ({lang})", load)
    st.rerun()


def _withdraw_form(sources: list[Source], is_busy: bool) -> None:
    by_name = {source.name: source for source in sources}
    with st.form("withdraw"), st.container(horizontal=True, vertical_alignment="bottom"):
        name = st.selectbox("Source to withdraw", by_name, None)
        pressed = st.form_submit_button(control_names.WITHDRAW, disabled=is_busy)
    if pressed and name:
        _confirm(by_name[name])


@st.dialog("Withdraw this source?")
def _confirm(source: Source) -> None:
    common.say(
        f"{source.name} ({source.lang}) has {counted(source.verb_uses, 'use')}. "
        "The lexicon will be built without it. To bring it back you will need its files."
    )
    if st.button("Withdraw it", type="primary"):
        with common.errors_shown():
            running_jobs.start(
                f"Withdraw {source.name} ({source.lang})",
                lambda lexicon: [reports.build_line(lexicon.remove(source.name))],
            )
            st.rerun()
