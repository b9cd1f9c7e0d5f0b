"""Turns a click into a decision: asks who is deciding, waits for any running job, and confirms.

Streamlit runs a page's script again after every click. A button only stores a request. The next run
carries the request out before it reads anything, so that the page shows the result. The editor does
not use these requests: its edits go through `editor/inbox.py`.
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

# A function that does what a click asked for. It takes the name of the person who clicked.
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
# A decision moves what is on the page, so the second click of a double click would hit another
# button. This script therefore drops a click that comes soon after a deciding click and in the same
# place. It also drops a click that comes just after a new verb was typed, while the buttons are
# still those of the previous verb.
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


# This script writes the name into the cookie only once. Streamlit may run it again, and it must not
# then overwrite a name that was given later.
_REMEMBER = """
if (window.valgraphName !== "%s") { window.valgraphName = "%s"; document.cookie = "%s" }
"""


@dataclass(frozen=True)
class Change:
    """A request for some decisions about one entry, which are made and undone together.

    `seen` is the entry as the visitor saw it, and the decisions are refused if it has changed
    since. Each of the `decisions` holds arguments for `Lexicon.decide`.
    """

    seen: Entry
    decisions: Sequence[Mapping[str, Any]]

    def __call__(self, who: str) -> list[Decision]:
        """Make the decisions in the name of `who`, and return them."""
        seen = self.seen
        about = {"lemma": seen.lemma, "lang": seen.lang, "revision": seen.revision, "who": who}
        return common.lexicon().decide_all(about | dict(each) for each in self.decisions)

    def afresh(self) -> "Change":
        """Return a request for the same decisions, based on the entry as it is stored now."""
        return replace(self, seen=common.stored_entry(self.seen.lang, self.seen.lemma))


class _Outcome(NamedTuple):
    """The message about a finished request, and the request of the button beside it.

    `next_change` undoes decisions that were made, or applies again those that a conflict stopped.
    """

    told: str
    is_refusal: bool = False
    next_change: Change | None = None


@dataclass
class _Visitor:
    """One visitor's name, waiting request and last outcome.

    Streamlit may stop the script at any `st` call, even one that uses `st.session_state`. The
    fields of this object can be changed without that risk.
    """

    name: str
    remembering: str = ""  # the script that puts a new name in the cookie
    request: Request | None = None
    outcome: _Outcome | None = None
    # The decisions that `_keep_verb_valid` has not yet looked at.
    just_made: Sequence[Decision] = ()
    # After a conflict in a dialog, this maps the revision that the dialog shows to the newer entry.
    # The visitor has been told what changed, so a second click is checked against that entry.
    told_of: dict[str, Entry] = field(default_factory=dict)
    working: Lock = field(default_factory=Lock)


def _visitor() -> _Visitor:
    if "visitor" not in st.session_state:
        st.session_state["visitor"] = _Visitor(unquote(st.context.cookies.get(_COOKIE, "")).strip())
    visitor: _Visitor = st.session_state["visitor"]
    return visitor


def name() -> str:
    """Return the visitor's name, or "" if they have not given one."""
    return _visitor().name


def set_name(given: str) -> None:
    """Set the visitor's name to the one in the browser's cookie, which another tab may have set."""
    _visitor().name = given[:_LONGEST_NAME]


def deciding(seen: Entry, action: str, **particulars: Any) -> Change:
    """Return the request for one decision about the entry `seen`, which is the one on the page.

    `particulars` are further arguments of `Lexicon.decide`, such as `schema`.
    """
    return Change(seen, [{"action": action, **particulars}])


def request(wanted: Request) -> None:
    """Store a request, which the next run of the page carries out.

    If the request returns decisions or a text, they are shown as its confirmation.
    """
    _visitor().request = wanted


def button(
    label: str,
    key: str,
    wanted: Request,
    disabled: bool = False,
) -> None:
    """Draw a button that stores the request `wanted` when it is clicked.

    `key` must name everything that the button is about, such as the revision and the schema.
    Otherwise a click on one drawing of the page could be taken for a click on the next drawing,
    which shows something else.
    """
    st.button(label, key=f"decide {key}", on_click=request, args=[wanted], disabled=disabled)


def handle_request() -> None:
    """Carry out any stored request, and show the latest outcome at the bottom of the window.

    A visitor who has not given a name is asked for it first. A page calls this before it reads the
    lexicon.
    """
    visitor = _visitor()
    st.html(f"<style>{_STYLE}</style>")
    st.html(f"<script>{_ONE_CLICK}{visitor.remembering}</script>", unsafe_allow_javascript=True)
    with st.container(height=1, border=False):  # always there, so that the rest keeps its place
        place = st.empty()
        if visitor.request and not visitor.name:
            wanted, visitor.request = visitor.request, None
            _ask_name(wanted)
        elif visitor.request or visitor.working.locked():
            if common.lexicon().is_busy():
                place.container(key="waiting").html(markup.note(_WAITING))
            with visitor.working:
                wanted_now, visitor.request = visitor.request, None
                if wanted_now:
                    visitor.outcome = _outcome_of(wanted_now, visitor)
        _keep_verb_valid(visitor)
        if visitor.outcome:
            with place.container(key="outcome", horizontal=True, vertical_alignment="center"):
                _confirm(visitor.outcome)
        else:
            place.empty()


def verb_is_drawn() -> None:
    """Tell the browser that the page's buttons are now those of the verb in its field."""
    st.html(f'<i hidden data-verb="{escape(st.session_state["verb"].strip())}"></i>')


def submit(wanted: Change) -> None:
    """Carry out a dialog's request at once. A refusal leaves the dialog open and filled in."""
    visitor, place, revision = _visitor(), st.empty(), wanted.seen.revision
    if common.lexicon().is_busy():
        place.html(markup.note(_WAITING))
    with visitor.working:
        outcome = _outcome_of(
            replace(wanted, seen=visitor.told_of.get(revision, wanted.seen)), visitor
        )
        visitor.outcome = None if outcome and outcome.is_refusal else outcome
        visitor.told_of = {}
    if not (outcome and outcome.is_refusal):
        st.rerun()
    if outcome.next_change:
        visitor.told_of = {revision: outcome.next_change.seen}
    place.html(
        markup.note(outcome.told, is_error=True) + markup.note(_AGAIN) * bool(outcome.next_change)
    )


def _outcome_of(wanted: Request, visitor: _Visitor) -> _Outcome | None:
    """Carry out a request, and return what to tell the visitor, or None if there is nothing."""
    try:
        result = wanted(visitor.name)
    except ValgraphError as error:
        is_stale = isinstance(error, ConflictError)
        again = wanted.afresh() if is_stale and isinstance(wanted, Change) else None
        return _Outcome(control_names.named(str(error)), True, again)
    if not isinstance(result, list):
        return _Outcome(result) if isinstance(result, str) else None
    visitor.just_made, first = result, result[0]
    undoing = [{"action": "undo", "value": each.number} for each in reversed(result)]
    next_change = Change(common.stored_entry(first.lang, first.lemma), undoing)
    told = "\n".join(each.summary for each in result)
    return _Outcome(told, next_change=None if first.action == "undo" else next_change)


def _keep_verb_valid(visitor: _Visitor) -> None:
    """Change the Verb field if a decision has just removed the lemma or the idiom that it names.

    After `merge-lemma` the field gets the right lemma, and otherwise the lemma of the decision.
    """
    made, visitor.just_made = visitor.just_made, ()
    if made and (typed := st.query_params.get("verb")):
        try:
            common.lexicon().entry(typed, made[0].lang)
        except NotFoundError:
            is_merged = made[0].action == "merge-lemma"
            st.session_state["verb"] = made[0].value if is_merged else made[0].lemma


def _confirm(outcome: _Outcome) -> None:
    """Draw an outcome's message, any “Undo” or “Apply it again”, and “Dismiss”."""
    st.html(markup.note(outcome.told, outcome.is_refusal))
    if next_change := outcome.next_change:
        label = "Apply it again" if outcome.is_refusal else "Undo"
        button(
            label, f"{label} {next_change.seen.revision} {next_change.decisions[0]}", next_change
        )
    st.button("Dismiss", type="tertiary", on_click=partial(setattr, _visitor(), "outcome", None))


def signature() -> None:
    """Draw the name that decisions will carry, and a button that changes it."""
    if common.MAY_CHANGE and (name := _visitor().name):
        st.html(markup.quiet(f"Deciding as {name}"), width="content")
        if st.button("Change name", type="tertiary"):
            _ask_name(None)


@st.dialog("Who is deciding?")
def _ask_name(wanted: Request | None) -> None:
    """Ask for the visitor's name, remember it in a cookie, and then store the request `wanted`."""
    visitor = _visitor()
    with st.form("name", border=False):
        name = st.text_input("Your name", visitor.name, max_chars=_LONGEST_NAME).strip()
        st.caption("Your decisions will carry it. This browser remembers it.")
        if not st.form_submit_button("Continue", key="decide name", type="primary"):
            return
    if name:
        cookie = f"{_COOKIE}={quote(name, safe='')}; max-age=31536000; path=/; samesite=strict"
        once = secrets.token_hex(8)
        visitor.name, visitor.remembering, visitor.request = (
            name,
            _REMEMBER % (once, once, cookie),
            wanted,
        )
        st.rerun()
    st.html(markup.note("A decision needs a name.", is_error=True))
