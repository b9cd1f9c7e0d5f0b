"""The page on which sources are loaded, appended to, replaced and withdrawn."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import streamlit as st

from valgraph.dashboard.widgets import common, control_names, running_jobs, uploads
from valgraph.lexicon import Lexicon
from valgraph.model.loading.stored import Source
from valgraph.views import markup, reports
from valgraph.views.plurals import counted

# The options of the field “Sentences”, and the value of `with_sentences` for each.
_SENTENCES = {
    "Store them, unless the source has none": None,
    "Store none": False,
    "Store them": True,
}
_NEW = "Make a new source"


class _Question(NamedTuple):
    """A request for confirmation before a job that deletes data. `start` starts that job."""

    heading: str
    warning: str
    button: str
    start: Callable[[], None]


def page() -> None:
    """Draw the Sources page: a language's sources, the forms that change them, and the jobs."""
    # The running jobs are noted before anything is read, so that the page is drawn again if one of
    # them ends meanwhile.
    jobs = running_jobs.running()
    with st.container():
        lang = common.pick_language()
    sources = [each for each in common.lexicon().sources() if each.lang == lang]
    st.html(markup.heading(2, "Sources") + markup.table(list(map(reports.source_row, sources))))
    for note in reports.about_sources(sources):
        common.say(note)
    if not common.MAY_CHANGE:
        common.say("Loading is off here. “valgraph dashboard --changes” turns it on.")
        return
    is_busy = running_jobs.own() in jobs
    left, right = st.columns(2, gap="medium")
    with left:
        _load_form(lang or "pl", is_busy)
    if sources:
        _withdraw_form(sources, is_busy)
    with right:
        running_jobs.show(jobs)
    # The question is kept in the session, so that it stays open when another visitor's job ends.
    if question := st.session_state.get("question"):
        st.dialog(question.heading, on_dismiss=_forget_question)(_ask)(question)


def _load_form(shown_lang: str, is_busy: bool) -> None:
    # After a successful load the form gets new keys, which empty it. After a refusal it keeps its
    # values, so that they can be corrected.
    own = running_jobs.own()
    if own and own.empties_form and own.report is not None and not own.failed:
        st.session_state["emptied"] = own.started
    form = f"load {st.session_state.get('emptied')}"
    with st.form(form, enter_to_submit=False):
        files = st.file_uploader(
            "CoNLL-U, tables of counts or raw text",
            accept_multiple_files=True,
            key=f"{form} files",
            disabled=is_busy,
        )
        with st.container(horizontal=True):
            lang_key = f"{form} lang {shown_lang}"
            st.text_input(
                f"{control_names.LANGUAGE} of the files", shown_lang, key=lang_key, width=150
            )
            st.text_input(
                control_names.SOURCE, placeholder="By default, each file's", key=f"{form} name"
            )
        ways = (_NEW, control_names.APPEND, control_names.REPLACE)
        st.radio(
            "Way to load", ways, horizontal=True, label_visibility="collapsed", key=f"{form} way"
        )
        st.text_input(
            control_names.PARSER,
            placeholder="For raw text; by default, the language's",
            key=f"{form} parser",
        )
        st.selectbox("Sentences", _SENTENCES, key=f"{form} sentences")
        pressed = st.form_submit_button(
            "Load", type="primary", disabled=is_busy, on_click=_load, args=(form, lang_key)
        )
    if pressed and not files:
        common.say("Choose a file first.")


def _load(form: str, lang_key: str) -> None:
    """Start the load that the form describes. If it replaces a source, ask for consent first.

    This is the button's callback, so it reads the form as the visitor saw it. Another visitor's job
    may change what is drawn next.
    """
    lang = st.session_state[lang_key]
    files, name, way, parser, sentences = (
        st.session_state[f"{form} {field}"]
        for field in ("files", "name", "way", "parser", "sentences")
    )
    if not files:
        return
    source = name.strip() or None

    def load(lexicon: Lexicon) -> Iterator[str]:
        with uploads.saved(files) as paths:
            report = lexicon.load(
                paths,
                lang,
                source=source,
                append=way == control_names.APPEND,
                replace=way == control_names.REPLACE,
                parser=parser.strip() or None,
                with_sentences=_SENTENCES[sentences],
            )
        yield from reports.load_lines(report)
        yield from reports.load_warnings(report)

    what = files[0].name if len(files) == 1 else counted(len(files), "file")
    start = partial(running_jobs.start, f"Load {what} ({lang})", load, empties_form=True)
    if way != control_names.REPLACE:
        start()
        return
    names = ", ".join(file.name for file in files)
    change = (
        f"The source {source} ({lang}) will hold only {names}."
        if source
        else f"A source ({lang}) that is named after one of these files will hold only that file: "
        f"{names}."
    )
    warning = f"{change} To bring back what it holds now you will need its files."
    st.session_state["question"] = _Question("Replace this source?", warning, "Replace it", start)


def _withdraw_form(sources: list[Source], is_busy: bool) -> None:
    by_name = {source.name: source for source in sources}
    with st.form("withdraw"), st.container(horizontal=True, vertical_alignment="bottom"):
        name = st.selectbox("Source to withdraw", by_name, None, key="to withdraw")
        pressed = st.form_submit_button(control_names.WITHDRAW, disabled=is_busy)
    if not (pressed and name):
        return
    source = by_name[name]
    warning = (
        f"{name} ({source.lang}) has {counted(source.verb_uses, 'use')}. "
        "The lexicon will be built without it. To bring it back you will need its files."
    )
    start = partial(
        running_jobs.start,
        f"Withdraw {name} ({source.lang})",
        lambda lexicon: [reports.build_line(lexicon.remove(name))],
    )
    st.session_state["question"] = _Question("Withdraw this source?", warning, "Withdraw it", start)


def _ask(question: _Question) -> None:
    common.say(question.warning)
    with st.container(horizontal=True):
        agreed, cancelled = st.button(question.button, type="primary"), st.button("Cancel")
    if agreed:
        question.start()
    if agreed or cancelled:
        _forget_question()
        st.rerun()


def _forget_question() -> None:
    st.session_state.pop("question", None)
