"""The buttons and dialogs that make decisions. They are drawn only where changes are allowed.

Each decision carries the revision of the entry that was on the screen. The `revision` argument of
these functions is that same `entry.revision`, and goes into the keys of the buttons. A dialog's
fields are in forms, so that what was typed reaches the server together with the click.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import streamlit as st

from valgraph.dashboard.widgets import common, decision_requests
from valgraph.model.counts import figure
from valgraph.model.curation.decisions import OPINIONS
from valgraph.model.entries.entry import Entry, Idiom
from valgraph.model.entries.schemata import Schema
from valgraph.model.grammar.categories import CATEGORIES
from valgraph.model.grammar.slots import parse_headword
from valgraph.views import markup, summaries


def schema_buttons(entry: Entry, revision: str, schema: Schema) -> None:
    """Draw the buttons “Accept”, “Reject” and “Edit” for a schema."""
    if not common.MAY_CHANGE:
        return
    key = f"{revision} {schema.key}"
    for action in ("accept", "reject"):
        decision_requests.button(
            action.capitalize(),
            f"{action} {key}",
            decision_requests.deciding(entry, action, schema=schema.key),
            disabled=action == "accept" and schema.status != "kept",
        )
    decision_requests.button("Edit", f"edit {key}", lambda _: _edit_schema(entry, schema))


def idiom_buttons(entry: Entry, revision: str, idiom: Idiom) -> None:
    """Draw the buttons that accept or reject an idiom, or a candidate for one."""
    if not common.MAY_CHANGE:
        return
    for action, done in (("accept", ("accepted", "added")), ("reject", ("rejected",))):
        decision_requests.button(
            f"{action.capitalize()} idiom",
            f"{action} idiom {revision} {idiom.key}",
            decision_requests.deciding(entry, f"{action}-idiom", value=idiom.key),
            disabled=idiom.status in done,
        )


def entry_buttons(entry: Entry, revision: str) -> None:
    """Draw the button “Correct the analysis”, and the link to the editor."""
    if common.MAY_CHANGE:
        headword = common.headword(entry)
        decision_requests.button(
            "Correct the analysis", f"edit {revision}", lambda _: _correct(entry, headword)
        )
        address = common.address("editor", lang=entry.lang, verb=headword)
        st.html(markup.anchor("Write the entry", address), width="content")


def keep_dropped(entry: Entry, revision: str) -> None:
    """Draw a form in which one of the entry's dropped schemata can be picked and accepted."""
    if not (common.MAY_CHANGE and entry.dropped):
        return
    key = f"dropped {revision}"

    def accept() -> None:
        decision_requests.request(
            decision_requests.deciding(entry, "accept", schema=st.session_state[key])
        )

    with st.form(key + " form", border=False):
        row = st.container(horizontal=True, vertical_alignment="bottom")
        row.selectbox("Dropped schema", [schema.key for schema in entry.dropped], None, key=key)
        row.form_submit_button("Accept", key=f"decide {key}", on_click=accept)


@contextmanager
def _form(tab: Any, name: str) -> Iterator[None]:
    """Put the block's fields in a form on a dialog's tab, so that they are sent with the click."""
    with tab, st.form(name, border=False, enter_to_submit=False):
        yield


def _submit(label: str, action: str, entry: Entry, **given: Any) -> None:
    """Draw a form's submit button, and make the decision `action` if it was clicked."""
    if st.form_submit_button(label, key=f"decide {action}"):
        decision_requests.submit(decision_requests.deciding(entry, action, **given))


@st.dialog("Edit a schema", width="large", on_dismiss="rerun")
def _edit_schema(entry: Entry, schema: Schema) -> None:
    st.html(markup.schema_head(entry, schema))
    merging, frames, grading, fixing, moving, commenting = st.tabs(
        [
            *("Merge", "Split or reject frames", "Grade", "Make an idiom"),
            *("Move its uses", "Comment"),
        ]
    )
    with _form(moving, "move"):
        st.caption("If the schema is the parser's mistake. This also takes those of later loads.")
        verb = st.text_input("Their right verb", placeholder="the same")
        target = st.text_input("Their right schema", placeholder="the same")
        with st.container(horizontal=True):
            _submit("Move them", "move", entry, schema=schema.key, value=verb, target=target)
            _submit("Mark them as misparsed", "misparse", entry, schema=schema.key)
    with _form(fixing, "idiom"):
        free = [slot for slot in schema.typed_slots if slot not in schema.fixed]
        words = {word: None for slot in free for word in schema.fillers.get(slot, ())}
        word = st.selectbox("The fixed word", words, None)
        _submit("Make it an idiom", "add-idiom", entry, schema=schema.key, value=word)
    with _form(merging, "merge"):
        compounds = {
            f"{place}. {' | '.join(summaries.compound_cells(each))} "
            f"({figure(each.count)})": schema.frames[each.frames[0]].key
            for place, each in enumerate(schema.compound_frames, 1)
        }
        chosen = [compounds[each] for each in st.multiselect("Compound frames", compounds)]
        _submit("Merge them", "merge", entry, schema=schema.key, frames=chosen)
    with _form(frames, "frames"):
        simple = {
            f"{schema.frames[frame].key} ({figure(schema.frames[frame].count)}, in {place}.)": frame
            for place, each in enumerate(schema.compound_frames, 1)
            for frame in each.frames
        }
        chosen = [schema.frames[simple[each]].key for each in st.multiselect("Frames", simple)]
        with st.container(horizontal=True):
            _submit("Split them off", "split", entry, schema=schema.key, frames=chosen)
            _submit("Reject them", "reject-frame", entry, schema=schema.key, frames=chosen)
    with _form(grading, "grade"):
        opinion = st.pills("Walenty's opinions", OPINIONS, default=schema.opinion)
        st.caption("That is: certain, doubtful, bad, archaic, colloquial, vulgar.")
        _submit("Save the grade", "grade", entry, schema=schema.key, value=opinion)
    with _form(commenting, "comment"):
        text = st.text_area("Comment")
        _submit("Save the comment", "comment", entry, schema=schema.key, value=text)


@st.dialog("Correct the analysis", width="large", on_dismiss="rerun")
def _correct(entry: Entry, headword: str) -> None:
    """Show the dialog for corrections that concern the whole entry.

    If `headword` has the reflexive marker, a schema or an idiom that is added here gets it too.
    """
    adding, fixing, merging, correcting, commenting = st.tabs(
        ["Add a schema", "Add an idiom", "Merge the lemma", "Correct a noun", "Comment"]
    )
    lemma = headword if parse_headword(headword) == (entry.lemma, True) else entry.lemma
    with _form(fixing, "idiom"):
        text = st.text_input("Its noun, or its fixed slots", placeholder="prepnp:pod:acc=uwaga")
        _submit("Add the idiom", "add-idiom", entry, lemma=lemma, value=text)
    with _form(adding, "add"):
        slots = st.text_input("Slots", placeholder="np:nom np:acc prepnp:dla:gen")
        _submit("Add it", "add", entry, lemma=lemma, schema=slots)
    with _form(merging, "merge-lemma"):
        st.caption("If this lemma is the parser's mistake, its uses will count for the right one.")
        _submit("Merge into it", "merge-lemma", entry, value=st.text_input("The right lemma"))
    with _form(correcting, "category"):
        st.caption("The noun will have this category with every verb.")
        noun, category = st.text_input("Noun"), st.selectbox("Category", CATEGORIES, None)
        _submit("Save the category", "category", entry, lemma=noun, value=category)
    with _form(commenting, "comment"):
        _submit("Save the comment", "comment", entry, value=st.text_area("Comment"))
