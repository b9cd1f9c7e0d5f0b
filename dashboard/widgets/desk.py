"""From a click to a decision: ask who decides, wait for any running job, and confirm.

A button only leaves a request. The next drawing of the page carries it out before it reads
anything, so that it shows the result. The editor has its own way, in `editor/inbox.py`.
"""

import secrets
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from html import escape
from threading import Lock
from typing import Any, NamedTuple
from urllib.parse import quote, unquote

import streamlit as st

from valgraph.dashboard.widgets import common, control_names
from valgraph.model.curation.decisions import Decision
from valgraph.model.entries.entry import Entry
from valgraph.model.errors import ConflictError, NotFoundError, ValgraphError
from valgraph.views import markup

# Does something in a person's name.
Request = Callable[[str], object]

_COOKIE = "valgraph_name"
_LONGEST_NAME = 100
_WAITING = "A load or a build is running. Your decision waits for it to end."
_AGAIN = "What you typed is kept. To apply it all the same, press the button again."
_STYLE = """
.st-key-outcome, .st-key-waiting { position: fixed; z-index: 100; bottom: 1rem; left: 0; right: 0;
  margin: auto; width: min(46rem, 100vw - 1.5rem) !important; padding: .3rem .8rem;
  background: Canvas; border-radius: .6rem; box-shadow: 0 .1rem .8rem #0006 }
.st-key-outcome { flex-wrap: nowrap !important }
.st-key-outcome button { white-space: nowrap }
.st-key-outcome .vg-note { max-height: 40vh; overflow-y: auto }
"""
# A decision moves what is on the page, so the second click of a double one would hit another
# button. A click in the same place soon after a deciding one is therefore dropped. So is a click
# that comes with a newly typed verb, while the buttons are still those of the verb before.
_ONE_CLICK = """
if (!window.valgraphOneClick) {
  window.valgraphOneClick = true;
  let last = null;
  addEventListener("click", click => {
    if (!click.detail) return;
    const decides = click.target.closest("[class*=st-key-decide-] button");
    const typed = document.querySelector(".st-key-verb input")?.value.trim();
    const shown = document.querySelector("[data-verb]")?.dataset.verb ?? typed;
    if ((decides && typed !== shown) || (last && click.timeStamp - last.timeStamp < 1200
        && Math.hypot(click.x - last.x, click.y - last.y) < 8)) {
      click.stopImmediatePropagation();
      click.preventDefault();
    } else {
      last = decides && click;
    }
  }, true);
}
"""


# Streamlit may run a script again, but the cookie must not be written over a later name.
_REMEMBER = """
if (window.valgraphName !== "%s") { window.valgraphName = "%s"; document.cookie = "%s" }
"""


@dataclass(frozen=True)
class Change:
    """Some decisions about an entry as it was `seen`. They are refused if it has changed since.

    Each has the arguments of `Lexicon.decide`. They are made and undone together.
    """

    seen: Entry
    decisions: Sequence[Mapping[str, Any]]

    def __call__(self, who: str) -> list[Decision]:
        """Make them in this person's name."""
        seen = self.seen
        about = {"lemma": seen.lemma, "lang": seen.lang, "revision": seen.revision, "who": who}
        return common.lexicon().decide_all(about | dict(each) for each in self.decisions)

    def afresh(self) -> "Change":
        """The same decisions about the entry as it now stands."""
        return replace(self, seen=common.stored_entry(self.seen.lang, self.seen.lemma))


class _Outcome(NamedTuple):
    """What to tell of a request, and what a button beside that offers to do next."""

    told: str
    is_refusal: bool = False
    offer: Change | None = None


@dataclass
class _Desk:
    """One visitor's state. Streamlit may stop the script at any `st` call; using this is safe."""

    name: str
    remembering: str = ""  # the script that puts a new name in the cookie
    request: Request | None = None
    outcome: _Outcome | None = None
    unfollowed: Sequence[Decision] = ()
    # For the revision on which a dialog was refused, the entry that its user has been told of.
    told_of: dict[str, Entry] = field(default_factory=dict)
    working: Lock = field(default_factory=Lock)


def _desk() -> _Desk:
    if "desk" not in st.session_state:
        st.session_state["desk"] = _Desk(unquote(st.context.cookies.get(_COOKIE, "")).strip())
    desk: _Desk = st.session_state["desk"]
    return desk


def name() -> str:
    """Who decides here, if they have said."""
    return _desk().name


def adopt(given: str) -> None:
    """Take the name that the browser remembers, which may have been given in another tab."""
    _desk().name = given[:_LONGEST_NAME]


def deciding(seen: Entry, action: str, **particulars: Any) -> Change:
    """The request for a decision about an entry as the page shows it."""
    return Change(seen, [{"action": action, **particulars}])


def request(wanted: Request) -> None:
    """Have the next drawing do this. If it gives a decision or a text, that is the confirmation."""
    _desk().request = wanted


def button(
    label: str,
    key: str,
    wanted: Request,
    disabled: bool = False,
) -> None:
    """A button that makes a request.

    Its `key` must name all that it is about. Otherwise a click on one drawing of the page could be
    taken for a click on the next, which shows something else.
    """
    st.button(label, key=f"decide {key}", on_click=request, args=[wanted], disabled=disabled)


def attend() -> None:
    """Carry out any request, once there is a name to sign it, and keep its outcome in view."""
    desk = _desk()
    st.html(f"<style>{_STYLE}</style>")
    st.html(f"<script>{_ONE_CLICK}{desk.remembering}</script>", unsafe_allow_javascript=True)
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
                    desk.outcome = _outcome_of(wanted_now, desk)
        _follow(desk)
        if desk.outcome:
            with place.container(key="outcome", horizontal=True, vertical_alignment="center"):
                _confirm(desk.outcome)
        else:
            place.empty()


def verb_is_drawn() -> None:
    """Tell the browser that the page's buttons are now those of the verb in its field."""
    st.html(f'<i hidden data-verb="{escape(st.session_state["verb"].strip())}"></i>')


def submit(wanted: Change) -> None:
    """Carry out a dialog's request. A refusal leaves the dialog open, with all that was typed."""
    desk, place, revision = _desk(), st.empty(), wanted.seen.revision
    if common.lexicon().is_busy():
        place.html(markup.note(_WAITING))
    with desk.working:
        outcome = _outcome_of(replace(wanted, seen=desk.told_of.get(revision, wanted.seen)), desk)
        desk.outcome = None if outcome and outcome.is_refusal else outcome
        desk.told_of = {}
    if not (outcome and outcome.is_refusal):
        st.rerun()
    if outcome.offer:
        desk.told_of = {revision: outcome.offer.seen}
    place.html(markup.note(outcome.told, is_error=True) + markup.note(_AGAIN) * bool(outcome.offer))


def _outcome_of(wanted: Request, desk: _Desk) -> _Outcome | None:
    try:
        result = wanted(desk.name)
    except ValgraphError as error:
        is_stale = isinstance(error, ConflictError)
        again = wanted.afresh() if is_stale and isinstance(wanted, Change) else None
        return _Outcome(control_names.named(str(error)), True, again)
    if not isinstance(result, list):
        return _Outcome(result) if isinstance(result, str) else None
    desk.unfollowed, first = result, result[0]
    undoing = [{"action": "undo", "value": each.number} for each in reversed(result)]
    offer = Change(common.stored_entry(first.lang, first.lemma), undoing)
    told = "\n".join(each.summary for each in result)
    return _Outcome(told, offer=None if first.action == "undo" else offer)


def _follow(desk: _Desk) -> None:
    """A decision may have taken away the lemma or the idiom whose page this is."""
    made, desk.unfollowed = desk.unfollowed, ()
    if made and (typed := st.query_params.get("verb")):
        try:
            common.lexicon().entry(typed, made[0].lang)
        except NotFoundError:
            is_merged = made[0].action == "merge-lemma"
            st.session_state["verb"] = made[0].value if is_merged else made[0].lemma


def _confirm(outcome: _Outcome) -> None:
    st.html(markup.note(outcome.told, outcome.is_refusal))
    if offer := outcome.offer:
        label = "Apply it again" if outcome.is_refusal else "Undo"
        button(label, f"{label} {offer.seen.revision} {offer.decisions[0]}", offer)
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
        cookie = f"{_COOKIE}={quote(name, safe='')}; max-age=31536000; path=/; samesite=strict"
        once = secrets.token_hex(8)
        desk.name, desk.remembering, desk.request = name, _REMEMBER % (once, once, cookie), wanted
        st.rerun()
    st.html(markup.note("A decision needs a name.", is_error=True))
