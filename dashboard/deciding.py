"""The buttons and dialogs that make decisions. They are drawn only where changes are allowed."""

from typing import Any
from urllib.parse import quote, unquote

import streamlit as st

from valgraph.dashboard import widgets
from valgraph.model import markup, summaries
from valgraph.model.categories import CATEGORIES
from valgraph.model.decisions import OPINIONS
from valgraph.model.entry import Entry, Schema, figure
from valgraph.model.errors import ValgraphError

_COOKIE = "valgraph_name"


def who() -> str | None:
    """The name that this browser gave, if any."""
    return st.session_state.get("name", unquote(st.context.cookies.get(_COOKIE, ""))) or None


def ask_name() -> None:
    """A field for the name that decisions carry. The browser remembers it."""
    st.session_state.setdefault("name field", who() or "")
    name = st.text_input(
        "Your name", key="name field", placeholder="By default, your login", width=260
    )
    st.session_state["name"] = name.strip()
    cookie = f"{_COOKIE}={quote(name.strip(), safe='')}; max-age=31536000; path=/; samesite=strict"
    st.html(f'<script>document.cookie = "{cookie}"</script>', unsafe_allow_javascript=True)


def decide(action: str, lemma: str | None = None, **particulars: Any) -> None:
    """Make a decision, and leave its outcome for the next drawing of the page."""
    try:
        made = widgets.lexicon().decide(action, lemma, who=who(), build=False, **particulars)
        st.session_state["outcome"] = made
    except ValgraphError as error:
        st.session_state["outcome"] = error


def outcome(lang: str) -> None:
    """What the last decision came to, and whether some decisions wait for a build."""
    made = st.session_state.pop("outcome", None)
    with st.container():  # always there, so that what follows keeps its place
        if isinstance(made, ValgraphError):
            st.html(markup.note(str(made), is_error=True))
        elif made:
            with st.container(horizontal=True, vertical_alignment="center"):
                widgets.say(made.summary)
                st.button("Undo", on_click=decide, args=["undo"], kwargs={"value": made.number})
        if lang in widgets.lexicon().stale():
            with st.container(horizontal=True, vertical_alignment="center"):
                widgets.say(
                    "Some changes are not counted in the entries until a build has finished."
                )
                if widgets.MAY_CHANGE and st.button("Build now"):
                    with st.spinner("Building"):
                        widgets.lexicon().build(lang)
                    st.rerun()


def schema_buttons(entry: Entry, schema: Schema) -> None:
    """Accept, reject, and the rest."""
    if not widgets.MAY_CHANGE:
        return
    for action in ("accept", "reject"):
        st.button(
            action.capitalize(),
            key=f"{action} {schema.key}",
            disabled=action == "accept" and schema.status != "kept",
            on_click=decide,
            args=[action, entry.lemma],
            kwargs={"schema": schema.key, "lang": entry.lang},
        )
    if st.button("Edit", key=f"edit {schema.key}"):
        _edit_schema(entry, schema)


def entry_buttons(entry: Entry) -> None:
    """What concerns the entry as a whole."""
    if not widgets.MAY_CHANGE:
        return
    st.button(
        "Mark as reviewed",
        on_click=decide,
        args=["review", entry.lemma],
        kwargs={"lang": entry.lang},
    )
    if st.button("Edit entry"):
        _edit_entry(entry)


def keep_dropped(entry: Entry) -> None:
    """Accept a schema that was left out."""
    if widgets.MAY_CHANGE and entry.dropped:
        with st.container(horizontal=True, vertical_alignment="bottom"):
            key = st.selectbox("Dropped schema", [schema.key for schema in entry.dropped], None)
            _submit("Accept", "accept", entry, schema=key)


def _submit(label: str, action: str, entry: Entry, lemma: str | None = None, **given: Any) -> None:
    if st.button(label, key=f"submit {action}"):
        decide(action, entry.lemma if lemma is None else lemma, lang=entry.lang, **given)
        if not isinstance(made := st.session_state["outcome"], ValgraphError):
            st.rerun()
        del st.session_state["outcome"]
        st.html(markup.note(str(made), is_error=True))


@st.dialog("Edit a schema", width="large")
def _edit_schema(entry: Entry, schema: Schema) -> None:
    st.html(markup.schema_head(entry, schema))
    merging, frames, grading, pinning, commenting = st.tabs(
        ["Merge", "Split or reject frames", "Grade", "Pin an example", "Comment"]
    )
    with merging:
        compounds = {
            f"{place}. {' | '.join(map(summaries.categories, each.categories.values()))} "
            f"({figure(each.count)})": schema.frames[each.frames[0]].key
            for place, each in enumerate(schema.compound_frames, 1)
        }
        chosen = [compounds[each] for each in st.multiselect("Compound frames", compounds)]
        _submit("Merge them", "merge", entry, schema=schema.key, frames=chosen)
    with frames:
        simple = {
            f"{schema.frames[frame].key} ({figure(schema.frames[frame].count)}, in {place}.)": frame
            for place, each in enumerate(schema.compound_frames, 1)
            for frame in each.frames
        }
        chosen = [schema.frames[simple[each]].key for each in st.multiselect("Frames", simple)]
        with st.container(horizontal=True):
            _submit("Split them off", "split", entry, schema=schema.key, frames=chosen)
            _submit("Reject them", "reject-frame", entry, schema=schema.key, frames=chosen)
    with grading:
        opinion = st.pills("Walenty's opinions", OPINIONS, default=schema.opinion)
        st.caption("That is: certain, doubtful, bad, archaic, colloquial, vulgar.")
        _submit("Save the grade", "grade", entry, schema=schema.key, value=opinion)
    with pinning:
        text = st.selectbox("Example", [example.text for example in schema.examples])
        _submit("Pin it", "pin", entry, schema=schema.key, value=text)
    with commenting:
        text = st.text_area("Comment")
        _submit("Save the comment", "comment", entry, schema=schema.key, value=text)


@st.dialog("Edit the entry", width="large")
def _edit_entry(entry: Entry) -> None:
    adding, naming, merging, correcting, commenting = st.tabs(
        ["Add a schema", "Name a meaning", "Merge the lemma", "Correct a noun", "Comment"]
    )
    with adding:
        slots = st.text_input("Slots", placeholder="np:nom np:acc prepnp:dla:gen")
        _submit("Add it", "add", entry, schema=slots)
    with naming:
        meanings = {f"{n}. {each.label}": each for n, each in enumerate(entry.meanings, 1)}
        picked, name = st.selectbox("Meaning", meanings), st.text_input("Its name")
        if picked:
            key, frames = entry.main_frames(meanings[picked])
            _submit("Save the name", "name-meaning", entry, schema=key, frames=frames, value=name)
    with merging:
        st.caption("If this lemma is the parser's mistake, its uses will count for the right one.")
        _submit("Merge into it", "merge-lemma", entry, value=st.text_input("The right lemma"))
    with correcting:
        st.caption("The noun will have this category with every verb.")
        noun, category = st.text_input("Noun"), st.selectbox("Category", CATEGORIES, None)
        _submit("Save the category", "category", entry, noun, value=category)
    with commenting:
        _submit("Save the comment", "comment", entry, value=st.text_area("Comment"))
