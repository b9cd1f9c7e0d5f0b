"""The page of decisions: the worklist, the history, and tables of decisions."""

import re
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime, tzinfo
from functools import partial
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import streamlit as st
from msgspec.structs import asdict
from streamlit.typing import UploadedFile

from valgraph.dashboard.widgets import common, decision_requests, uploads
from valgraph.model.curation.decisions import Decision, about, undone_by
from valgraph.model.entries.entry import Entry, blank
from valgraph.model.grammar.slots import parse_headword, without_accents
from valgraph.views import markup
from valgraph.views.plurals import counted

# The most rows that the history and the table of doubtful lemmas show.
_SHOWN = 200
_STATES = _IN_FORCE, _RESTING, _UNDONE = "in force", "resting", "undone"


def page() -> None:
    """Draw the Curation page: the worklist, the doubtful lemmas and the history of decisions."""
    decision_requests.handle_request()
    with st.container(horizontal=True, vertical_alignment="center"):
        if not (lang := common.pick_language()):
            return
        decision_requests.signature()
    if not common.MAY_CHANGE:
        common.say("Curating is off here. “valgraph dashboard --changes” turns it on.")

    worklist(lang)
    _doubtful(lang)
    st.html(markup.heading(2, "History", "every decision and undo, the latest first"))
    history(lang)
    if common.MAY_CHANGE:
        with st.expander("Make decisions from a table"):
            st.caption("With the columns of the history; only action and lemma are required.")
            upload = st.file_uploader("Table of decisions")
            if upload:
                decision_requests.button(
                    "Apply them", f"apply {upload.file_id}", partial(_apply, upload, lang)
                )


def worklist(lang: str) -> None:
    """Draw the table of verbs that need another look.

    Each verb links to the editor, or to its entry if changes are off.
    """
    about = "reviewed entries with new uses, and any that lost an example"
    st.html(markup.heading(2, "Worklist", about))
    page = "editor" if common.MAY_CHANGE else ""
    _long_table(
        [
            {
                "verb": markup.anchor(each.lemma, common.address(page, lang=lang, verb=each.lemma)),
                "change": each.change,
                "last decided by": each.who,
                "when": local_time(each.when),
            }
            for each in common.lexicon().worklist(lang)
        ]
    )


def _doubtful(lang: str) -> None:
    """Draw the doubtful lemmas, with a form that admits one or merges it into another.

    They are read only on request, since their sentences are scattered over all the sources.
    """
    st.html(markup.heading(2, "Doubtful lemmas", "they have uses, but may be no verbs"))
    if not st.toggle("List the doubtful lemmas"):
        return
    every = common.lexicon().doubtful(lang)
    if every and common.MAY_CHANGE:
        with st.form("doubtful", border=False, enter_to_submit=False):
            row = st.container(horizontal=True, vertical_alignment="bottom")
            row.selectbox(
                "Doubtful lemma", [each.lemma for each in every], None, key="doubtful lemma"
            )
            row.form_submit_button(
                "Admit it", key="decide admit", on_click=_judge, args=[lang, "admit"]
            )
            row.text_input("The right lemma", key="right lemma")
            row.form_submit_button(
                "Merge into it", key="decide merge", on_click=_judge, args=[lang, "merge-lemma"]
            )
    rows = [asdict(each) for each in every]
    if len(rows) > _SHOWN:
        st.caption(f"These are the commonest {_SHOWN} of {len(rows):,}. The download has all.")
    _long_table(rows[:_SHOWN])
    common.downloads(rows, "doubtful")


def _judge(lang: str, action: str) -> None:
    """Request the decision `action` on the doubtful lemma that is picked in the form.

    Such a lemma has no entry, so the decision is checked against a blank one.
    """
    lemma, right = st.session_state["doubtful lemma"], st.session_state["right lemma"]
    deciding = decision_requests.deciding(
        blank(lang, lemma), action, value=right if action != "admit" else None
    )
    decision_requests.request(deciding if lemma else lambda _: "Choose a doubtful lemma first.")


def _apply(upload: UploadedFile, lang: str, who: str) -> str:
    """Make the decisions in an uploaded table, and return a confirmation."""
    with uploads.saved([upload]) as (path,):
        made = common.lexicon().decide_from(path, lang, who=who)
    return f"{upload.name}: {counted(len(made), 'new decision')}."


def changes(entry: Entry) -> None:
    """Draw a note on the changes that put this verb on the worklist, if it is there."""
    with st.container():  # always there, so that what follows keeps its place
        if lines := common.lexicon().worklist(entry.lang, entry.lemma):
            since = f"{lines[0].who} last decided, on {local_time(lines[0].when)}"
            common.say("\n• ".join([f"Changed since {since}:", *(each.change for each in lines)]))


def local_time(when: datetime) -> str:
    """Format a time in the browser's time zone, or else in UTC, with the name of the zone."""
    zone: tzinfo
    try:
        zone = ZoneInfo(st.context.timezone or "UTC")
    except (ZoneInfoNotFoundError, ValueError):
        zone = UTC
    return f"{when.astimezone(zone):%Y-%m-%d %H:%M %Z}"


def history(lang: str, lemma: str | None = None) -> None:
    """Draw the decisions of a language, or only those about `lemma`, with filters and undo."""
    lexicon = common.lexicon()
    every = lexicon.decisions(lemma, lang, history=True, with_articles=True)
    if not every:
        st.html(
            markup.quiet(
                "None. Decisions are made in the editor, and with the buttons of an entry."
            )
        )
        return
    states = dict.fromkeys((each.number for each in every), _IN_FORCE)
    states |= {each.number: _RESTING for each in lexicon.resting(lang, lemma)}
    states |= dict.fromkeys(undone_by(every), _UNDONE)
    found = _filtered(every, states, with_lemma=lemma is None)
    latest = found[::-1][:_SHOWN]
    if common.MAY_CHANGE:
        _undo([each for each in every if states[each.number] != _UNDONE])
    if len(found) > _SHOWN:
        st.caption(f"These are the latest {_SHOWN} of {len(found):,}. The download has all.")
    _long_table([_line(each, states[each.number]) for each in latest])
    common.downloads([each.as_row() for each in found], "decisions")


def _filtered(
    every: Sequence[Decision], states: Mapping[int, str], with_lemma: bool
) -> list[Decision]:
    """Draw the history's filters, and return the decisions that pass them.

    `states` gives each decision's state by its number. `with_lemma` adds a filter by lemma.
    """
    with st.container(horizontal=True):
        typed = st.text_input("About", placeholder="Any lemma", width=170) if with_lemma else ""
        who, action, state = (
            st.selectbox(label, options, None, key=f"history {label}", placeholder="Any", width=170)
            for label, options in (
                ("Made by", sorted({each.who for each in every})),
                ("Action", sorted({each.action for each in every})),
                ("State", _STATES),
            )
        )
    wanted = without_accents(parse_headword(typed)[0])
    if wanted:
        named = {word for each in every for word in (each.lemma, each.value) if word}
        fitting = (word for word in named if without_accents(word) == wanted)
        numbers = {each.number for word in fitting for each in about(word, every)}
        every = [each for each in every if each.number in numbers]
    return [
        each
        for each in every
        if who in (None, each.who)
        and action in (None, each.action)
        and state in (None, states[each.number])
    ]


def _undo(decisions: Sequence[Decision]) -> None:
    """Draw a field for a decision's number, and then that decision with a button to undo it."""
    with st.container(horizontal=True, vertical_alignment="bottom"):
        typed = st.text_input("Decision to undo", placeholder="Its number", width=170)
        numbers = re.findall("[0-9]+", typed)[:1]
        if found := next((each for each in decisions if [str(each.number)] == numbers), None):
            seen = common.stored_entry(found.lang, found.lemma)
            undoing = decision_requests.deciding(seen, "undo", value=found.number)
            decision_requests.button(
                "Undo it", f"undo listed {found.number} {seen.revision}", undoing
            )
            st.html(markup.quiet(f"{found.summary}, by {found.who}"))
        elif typed:
            st.html(markup.quiet("No decision in force has this number here."))


def _line(decision: Decision, state: str) -> dict[str, object]:
    row = decision.as_row() | {"when": local_time(decision.when), "state": state}
    row["uses"] = counted(len(decision.uses), "use") if len(decision.uses) > 1 else row["uses"]
    # Few decisions have these fields, so they share one column. A revision shows its changes there.
    chosen = [row.pop(name) for name in ("uses", "pattern", "idiom", "slot", "target")]
    row["what"] = row.pop("changes") or " ".join(map(str, filter(None, chosen)))
    del row["meaning"], row["article"]
    del row["lang"]
    if decision.action != "category":
        row["lemma"] = common.verb_link(decision.lang, decision.lemma)
    return row


def _long_table(rows: Sequence[Mapping[str, object]]) -> None:
    """Draw a table that scrolls within a box, so that what follows it stays in reach."""
    st.html(f'<div class="vg-long" tabindex="0">{markup.table(rows)}</div>')
