"""From a click to a decision: ask who decides, wait for any running job, and confirm.

A button only leaves a request. The next drawing of the page carries it out before it reads
anything, so that it shows the result.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from threading import Lock
from typing import Any, Literal
from urllib.parse import quote, unquote

import streamlit as st

from valgraph.dashboard.widgets import common, control_names
from valgraph.model.decisions import Decision
from valgraph.model.errors import ConflictError, ValgraphError
from valgraph.views import markup

# Does something in a person's name.
Request = Callable[[str], object]
Outcome = list[Decision] | ValgraphError | str

_COOKIE = "valgraph_name"
_LONGEST_NAME = 100
_WAITING = "A load or a build is running. Your decision waits for it to end."
_AGAIN = "To go on, copy what you typed, close this dialog and open it again."
_STYLE = """
.st-key-outcome, .st-key-waiting { position: fixed; z-index: 100; bottom: 1rem; left: 0; right: 0;
  margin: auto; width: min(46rem, 100vw - 1.5rem) !important; padding: .3rem .8rem;
  background: Canvas; border-radius: .6rem; box-shadow: 0 .1rem .8rem #0006 }
.st-key-outcome { flex-wrap: nowrap !important }
.st-key-outcome button { white-space: nowrap }
.st-key-outcome .vg-note { max-height: 40vh; overflow-y: auto }
.vg-long { max-height: 30rem; overflow-y: auto }
.vg-long table { min-width: 50rem }
"""
# A decision moves what is on the page, so the second click of a double one would hit another
# button. A click in the same place soon after a deciding one is therefore dropped.
_ONE_CLICK = """
if (!window.valgraphOneClick) {
  window.valgraphOneClick = true;
  let last = null;
  addEventListener("click", click => {
    if (!click.detail) return;
    if (last && click.timeStamp - last.timeStamp < 1200
        && Math.hypot(click.x - last.x, click.y - last.y) < 8) {
      click.stopImmediatePropagation();
      click.preventDefault();
    } else {
      last = click.target.closest("[class*=st-key-decide-] button") && click;
    }
  }, true);
}
"""


@dataclass
class _Desk:
    """One visitor's state. Streamlit may stop the script at any `st` call; using this is safe."""

    name: str
    is_new_name: bool = False
    request: Request | None = None
    outcome: Outcome | None = None
    working: Lock = field(default_factory=Lock)


def _desk() -> _Desk:
    if "desk" not in st.session_state:
        st.session_state["desk"] = _Desk(unquote(st.context.cookies.get(_COOKIE, "")).strip())
    desk: _Desk = st.session_state["desk"]
    return desk


def deciding(action: str, lemma: str | None = None, **particulars: Any) -> Request:
    """The request for a decision."""
    return lambda who: common.lexicon().decide(action, lemma, who=who, **particulars)


def deciding_all(decisions: Sequence[Mapping[str, Any]]) -> Request:
    """The request for several decisions, which are made and undone together."""

    def decide(who: str) -> object:
        signed = [{**each, "who": who} for each in decisions]
        return (signed and common.lexicon().decide_all(signed)) or "Nothing was changed."

    return decide


def request(wanted: Request) -> None:
    """Have the next drawing do this. If it gives a decision or a text, that is the confirmation."""
    _desk().request = wanted


def button(
    label: str,
    key: str,
    wanted: Request,
    disabled: bool = False,
    kind: Literal["secondary", "tertiary"] = "secondary",
) -> None:
    """A button that makes a request.

    Its `key` must name all that it is about. Otherwise a click on one drawing of the page could be
    taken for a click on the next, which shows something else.
    """
    st.button(
        label, key=f"decide {key}", on_click=request, args=[wanted], disabled=disabled, type=kind
    )


def attend() -> None:
    """Carry out any request, once there is a name to sign it, and keep its outcome in view."""
    desk = _desk()
    st.html(f"<style>{_STYLE}</style>")
    script = _ONE_CLICK
    if desk.is_new_name:
        cookie = f"{_COOKIE}={quote(desk.name, safe='')}; max-age=31536000; path=/; samesite=strict"
        script += f'document.cookie = "{cookie}"'
    st.html(f"<script>{script}</script>", unsafe_allow_javascript=True)
    with st.container(height=1, border=False):  # always there, so that the rest keeps its place
        place = st.empty()
        if desk.request and not desk.name:
            wanted, desk.request = desk.request, None
            _ask_name(wanted)
        elif desk.request or desk.working.locked():
            if common.lexicon().is_busy():
                place.container(key="waiting").html(markup.note(_WAITING))
            with desk.working:
                wanted_now, desk.request = desk.request, None
                if wanted_now:
                    desk.outcome = _outcome_of(wanted_now, desk.name)
        if desk.outcome:
            with place.container(key="outcome", horizontal=True, vertical_alignment="center"):
                _confirm(desk.outcome)
        else:
            place.empty()


def submit(wanted: Request) -> None:
    """Carry out a dialog's request. A refusal leaves the dialog open, with all that was typed."""
    desk, place = _desk(), st.empty()
    if common.lexicon().is_busy():
        place.html(markup.note(_WAITING))
    with desk.working:
        outcome = _outcome_of(wanted, desk.name)
        desk.outcome = None if isinstance(outcome, ValgraphError) else outcome
    if not isinstance(outcome, ValgraphError):
        st.rerun()
    again = markup.note(_AGAIN) if isinstance(outcome, ConflictError) else ""
    place.html(_refusal(outcome) + again)


def _outcome_of(wanted: Request, who: str) -> Outcome | None:
    try:
        result = wanted(who)
    except ValgraphError as error:
        return error
    if isinstance(result, Decision):
        return [result]
    return result if isinstance(result, list | str) else None


def _refusal(error: ValgraphError) -> str:
    return markup.note(control_names.named(str(error)), is_error=True)


def _confirm(outcome: Outcome) -> None:
    if isinstance(outcome, ValgraphError):
        st.html(_refusal(outcome))
    elif isinstance(outcome, str):
        common.say(outcome)
    else:
        common.say("\n".join(each.summary for each in outcome))
        if outcome[0].action != "undo":
            undoing = [{"action": "undo", "value": each.number} for each in reversed(outcome)]
            button("Undo", f"undo {outcome[0].number}", deciding_all(undoing))
    st.button("Dismiss", type="tertiary", on_click=partial(setattr, _desk(), "outcome", None))


def signature() -> None:
    """The name that decisions will carry, and a way to change it."""
    if common.MAY_CHANGE and (name := _desk().name):
        st.html(markup.quiet(f"Deciding as {name}"), width="content")
        if st.button("Change name", type="tertiary"):
            _ask_name(None)


@st.dialog("Who is deciding?")
def _ask_name(wanted: Request | None) -> None:
    desk = _desk()
    with st.form("name", border=False):
        name = st.text_input("Your name", desk.name, max_chars=_LONGEST_NAME).strip()
        st.caption("Your decisions will carry it. This browser remembers it.")
        if not st.form_submit_button("Continue", key="decide name", type="primary"):
            return
    if name:
        desk.name, desk.is_new_name, desk.request = name, True, wanted
        st.rerun()
    st.html(markup.note("A decision needs a name.", is_error=True))
