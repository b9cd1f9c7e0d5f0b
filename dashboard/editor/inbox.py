"""Receives the editor's messages from the browser, carries out each one once, and answers it.

The browser's end is `outbox.js`. Every page includes this one, so that waiting edits are still
saved after their author has left the Editor page.
"""

from dataclasses import dataclass, field
from threading import Lock
from typing import Any

import msgspec
import streamlit as st

from valgraph.dashboard.editor import components, suggesting
from valgraph.dashboard.widgets import common, control_names, decision_requests
from valgraph.model.curation.article import ArticlePattern
from valgraph.model.curation.edits import Edit, LinesConflictError
from valgraph.model.errors import ConflictError, InputError, NoChangeError, ValgraphError
from valgraph.views.articles import for_editor

_KEY = "hidden-outbox"
# How many browser tabs are remembered.
_TABS_KEPT = 1_000
# How many earlier answers are remembered for each tab, in case it sends a message again.
_ANSWERS_KEPT = 50

Answer = dict[str, Any]


class _TypedPattern(msgspec.Struct):
    """A pattern that the author is typing in the meaning with the id `meaning`."""

    lang: str
    verb: str
    meaning: str
    pattern: ArticlePattern


class _Message(msgspec.Struct):
    """A message from the browser tab `tab`, whose user is `who`. It has one of four things.

    `edit` is an edit to save, and `preview` is an edit to try without saving. `wording` is a
    pattern whose wording is wanted. `suggestion` is a step in asking the language model.
    """

    id: str
    tab: str
    who: str = ""
    edit: Edit | None = None
    preview: Edit | None = None
    wording: _TypedPattern | None = None
    suggestion: suggesting.Step | None = None


@dataclass
class _Tab:
    """The numbers of the decisions that one browser tab has made, and the answers that it got.

    A tab's own decisions never conflict with its later edits. The record outlasts a reload of the
    page, after which the browser may send a message again.
    """

    decisions: set[int] = field(default_factory=set)
    answers: dict[str, Answer] = field(default_factory=dict)
    working: Lock = field(default_factory=Lock)


@st.cache_resource(max_entries=_TABS_KEPT, show_spinner=False)
def _tab(id: str) -> _Tab:
    return _Tab()


@st.fragment
def answer_message() -> None:
    """Answer the message that the browser has sent, if any. A repeated one gets the same answer."""
    answer = None
    if sent := st.session_state.get(_KEY, {}).get("message"):
        message = msgspec.convert(sent, _Message)
        tab = _tab(message.tab)
        with tab.working:
            if message.id not in tab.answers:
                tab.answers = dict(list(tab.answers.items())[-_ANSWERS_KEPT:])
                tab.answers[message.id] = {"id": message.id} | _answer(message, tab)
            answer = tab.answers[message.id]
    components.sender(
        key=_KEY,
        data={"answer": answer, "name": decision_requests.name()},
        on_message_change=lambda: None,
        on_name_change=lambda: decision_requests.set_name(st.session_state[_KEY]["name"]),
    )


def _answer(message: _Message, tab: _Tab) -> Answer:
    """Carry out a message, and return the answer. A `ValgraphError` becomes a `refusal` in it."""
    lexicon = common.lexicon()
    try:
        if message.suggestion:
            return suggesting.answer(message.suggestion)
        if typed := message.wording:
            entry = lexicon.entry(typed.verb, typed.lang)
            return for_editor.of_typed_pattern(entry, typed.meaning, typed.pattern)
        if not (edit := message.edit or message.preview):
            raise InputError("the edit is missing")
        made = lexicon.apply_edit(edit, message.who, tab.decisions, dry_run=not message.edit)
    except NoChangeError as error:
        return {"decisions": [], "told": [str(error)]}
    except ValgraphError as error:
        return {
            "refusal": control_names.named(str(error)),
            "isConflict": isinstance(error, ConflictError),
            "uses": error.uses if isinstance(error, LinesConflictError) else None,
        }
    if message.preview:
        return {"told": [change for each in made for change in each.changes]}
    tab.decisions.update(each.number for each in made)
    return {"decisions": [each.number for each in made], "told": [each.summary for each in made]}
