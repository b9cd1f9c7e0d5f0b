"""The dialog in which one meaning is described, filled by rule, split, merged or deleted."""

from collections.abc import Iterator
from typing import Any

import streamlit as st

from valgraph.dashboard.widgets import common, desk
from valgraph.dashboard.widgets.decision_buttons import form
from valgraph.model.contents.counts import figure
from valgraph.model.contents.meanings import Meaning
from valgraph.model.entry import Entry
from valgraph.model.errors import ConflictError
from valgraph.model.slots import is_marker
from valgraph.views import markup

_SLOTS_SHOWN = 8

Fields = dict[str, Any]


@st.dialog("Edit a meaning", width="large", on_dismiss="rerun")
def edit(entry: Entry, meaning: Meaning) -> None:
    """Meanings are named by their ids, so what others decide meanwhile does not get in the way."""
    st.html(markup.heading(3, meaning.label))
    about = {"lemma": entry.lemma, "lang": entry.lang, "meaning": meaning.id}

    def submit(label: str, action: str, **given: Any) -> None:
        if st.form_submit_button(label, key=f"decide {action}"):
            desk.submit(desk.deciding(action, **about | given))

    describing, assigning, splitting, merging, deleting = st.tabs(
        ["Describe", "Assign by rule", "Split", "Merge", "Delete"]
    )
    with form(describing, "describe"):
        changes = [about | each for each in _description(entry, meaning)]
        if st.form_submit_button("Save the meaning", key="decide describe", type="primary"):
            desk.submit(lambda who: _describe(entry, meaning, changes, who))
    with form(assigning, "assign"):
        st.caption("The uses that fit all that you give, now and after later loads.")
        submit("Assign them", "assign", **_rule(entry, "assign"))
    with form(splitting, "split"):
        st.caption("Those of this meaning's uses that fit all that you give become a new meaning.")
        name = st.text_input("Name of the part")
        submit("Split it off", "split-meaning", value=name, **_rule(entry, "split"))
    with form(merging, "merge"):
        others = {each.id: _sized(each) for each in entry.meanings if each.id != meaning.id}
        taken = st.multiselect("Meanings to take in", others, format_func=others.__getitem__)
        submit("Merge them into this", "merge-meanings", meaning=[meaning.id, *taken])
    with form(deleting, "delete"):
        st.caption("Its uses go where they would be without it. You can undo this.")
        submit("Delete the meaning", "delete-meaning")


def _sized(meaning: Meaning) -> str:
    return f"{meaning.label} ({figure(meaning.count)})"


def _description(entry: Entry, meaning: Meaning) -> Iterator[Fields]:
    """Draw the fields, and give a decision for each that was changed."""
    name = st.text_input("Name", meaning.name or "", placeholder=meaning.label).strip()
    if name and name != meaning.name:
        yield {"action": "name-meaning", "value": name}
    definition = st.text_area("Definition", meaning.definition or "").strip()
    if definition != (meaning.definition or ""):
        yield {"action": "define-meaning", "value": definition}
    schemata = [each.schema for each in entry.usages(meaning)] or entry.schemata
    used = dict.fromkeys(slot for each in schemata for slot in each.slots if not is_marker(slot))
    row = st.container(horizontal=True)
    for slot in dict.fromkeys([*list(used)[:_SLOTS_SHOWN], *meaning.roles]):
        label, before = common.as_label(f"Role of {slot}"), meaning.roles.get(slot, "")
        if (role := row.text_input(label, before, width=170).strip()) != before:
            yield {"action": "role", "slot": slot, "value": role}
    typed = st.text_area("Links: ids in other resources, one a line", "\n".join(meaning.links))
    links = dict.fromkeys(filter(None, (" ".join(line.split()) for line in typed.splitlines())))
    yield from (
        {"action": "link-meaning", "value": each} for each in links if each not in meaning.links
    )
    yield from (
        {"action": "unlink-meaning", "value": each} for each in meaning.links if each not in links
    )


def _describe(entry: Entry, seen: Meaning, changes: list[Fields], who: str) -> object:
    """Refuse to write over what somebody else has written since the dialog opened."""
    now = common.lexicon().entry(entry.lemma, entry.lang).meaning_named(seen.id) or seen
    actions = {each["action"] for each in changes}
    fields = {"name-meaning": "name", "define-meaning": "definition", "role": "roles"}
    for field in (fields[action] for action in fields if action in actions):
        if (theirs := getattr(now, field)) != getattr(seen, field):
            raise ConflictError(
                f"somebody has changed the {field} since you opened this, so nothing was saved. "
                f"It now has: {theirs or 'none'}"
            )
    return desk.deciding_all(changes)(who)


def _rule(entry: Entry, key: str) -> Fields:
    keys = [each.key for each in entry.schemata]
    idioms = {each.key: each.label for each in entry.idioms}
    return {
        "pattern": st.text_input(
            "Pattern", placeholder="np:acc=pieniądz, or np:acc=possession", key=f"{key} pattern"
        ),
        "schema": st.selectbox("Schema", keys, None, key=f"{key} schema", placeholder="any"),
        "idiom": st.selectbox(
            "Idiom", idioms, None, idioms.__getitem__, key=f"{key} idiom", placeholder="any"
        ),
    }
