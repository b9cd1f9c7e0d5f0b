"""The page on which a verb's draft becomes a lexicographer's meanings."""

from html import escape

import streamlit as st

from valgraph.dashboard.meanings import labelling, meaning_dialog
from valgraph.dashboard.screens import curation_page
from valgraph.dashboard.widgets import common, desk
from valgraph.model import headwords
from valgraph.model.contents.counts import figure
from valgraph.model.contents.meanings import Meaning
from valgraph.model.entry import Entry
from valgraph.views import markup
from valgraph.views.plurals import counted

_STYLE = """
.st-key-meanings [data-testid=stHorizontalBlock] { flex-wrap: nowrap; padding: .15rem 0;
  border-bottom: 1px solid #8882 }
.st-key-meanings [data-testid=stElementContainer]:has(.vg-meaning-row) { min-width: 0; flex: 1 1 0 }
.st-key-meanings button { min-height: 1.9rem; white-space: nowrap }
.vg-meaning-row { overflow-wrap: anywhere }
"""


def page() -> None:
    """Make, describe and order meanings, and label lines with them."""
    desk.attend()
    st.html(f"<style>{_STYLE}{labelling.STYLE}</style>")
    if not (entry := common.pick_entry("meanings", labelling.choose_all)):
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        st.html(markup.heading(2, common.verb_link(entry.lang, entry.lemma), "its meanings"))
        desk.signature()
    curation_page.changes(entry)
    # An idiom is a meaning by itself, so it is listed once somebody has decided about it.
    listed = [each for each in entry.meanings if each.curated or not each.idiom]
    with st.container(key="meanings", gap=None):
        for meaning in listed:
            _row(entry, meaning, listed)
    if not common.MAY_CHANGE:
        common.say("Curating is off here. “valgraph dashboard --changes” turns it on.")
        return
    _tools(entry, [each for each in entry.meanings if each.idiom and not each.curated])
    verb = common.headword(entry)
    labelling.draw(entry, headwords.whole(entry).name if verb == entry.lemma else verb, listed)


def _row(entry: Entry, meaning: Meaning, listed: list[Meaning]) -> None:
    def lines(text: str, **choice: str) -> str:
        where = {"lang": entry.lang, "verb": common.headword(entry), "meaning": meaning.id}
        page = "meanings" if common.MAY_CHANGE else "concordance"
        return markup.anchor(text, common.address(page, **where, **choice))

    sizes = [lines(counted(meaning.count, "use"))]
    if meaning.assigned:
        sizes.append(lines(f"{figure(meaning.assigned)} assigned", placed_by="person"))
    if meaning.followed:
        sizes.append(lines(f"{figure(meaning.followed)} followed", placed_by="spread"))
    told = [meaning.definition, *map(": ".join, meaning.roles.items()), *meaning.links]
    with st.container(horizontal=True, vertical_alignment="center", key=f"meaning {meaning.id}"):
        st.html(
            f'<div class="vg-meaning-row">{entry.numbers[meaning.id]}. '
            f"<b>{escape(meaning.label)}</b> "
            + '<span class="vg-badge">draft</span> ' * (not meaning.curated)
            + markup.quiet(markup.Html(" · ".join(sizes)))
            + f"<div>{escape(' · '.join(filter(None, told)))}</div></div>"
        )
        if common.MAY_CHANGE:
            _buttons(entry, meaning, [each.id for each in listed])


def _buttons(entry: Entry, meaning: Meaning, order: list[str]) -> None:
    place = order.index(meaning.id)
    raised = [*order[: max(0, place - 1)], meaning.id, *order[max(0, place - 1) : place]]
    if place and entry.is_reflexive(
        entry.meaning_named(order[place - 1]) or meaning
    ) != entry.is_reflexive(meaning):
        raised = [meaning.id]  # a headword's meanings stay together, so they all go first
    raising = desk.deciding("order-meanings", entry.lemma, meaning=raised, lang=entry.lang)
    key = f"{entry.lemma} {meaning.id}"
    desk.button("Move up", f"up {key} {place}", raising, disabled=not place, kind="tertiary")
    desk.button("Edit", f"edit {key}", lambda _: meaning_dialog.edit(entry, meaning))


def _tools(entry: Entry, idioms: list[Meaning]) -> None:
    about = {"lemma": entry.lemma, "lang": entry.lang}
    keys = [f"new meaning {field} {entry.lemma}" for field in ("name", "definition")]

    def add() -> None:
        name, definition = (st.session_state[key] for key in keys)
        made = [about | {"action": "add-meaning", "value": name}]
        if definition.strip():
            made.append(about | {"action": "define-meaning", "meaning": name, "value": definition})
        desk.request(desk.deciding_all(made))

    with st.form(f"new meaning {entry.lemma}", border=False, clear_on_submit=True):
        row = st.container(horizontal=True, vertical_alignment="bottom")
        row.text_input("Name of a new meaning", key=keys[0], width=260)
        row.text_input("Its definition", key=keys[1])
        row.form_submit_button("Add meaning", key=f"decide add {entry.lemma}", on_click=add)
    if idioms:
        with st.expander(f"{counted(len(idioms), 'idiom')}, each a meaning of its own"):
            row = st.container(horizontal=True, vertical_alignment="bottom")
            labels = {each.id: f"{each.label} ({figure(each.count)})" for each in idioms}
            picked = row.selectbox("Idiom to edit", labels, None, labels.__getitem__)
            meaning = next((each for each in idioms if each.id == picked), None)
            with row:
                desk.button(
                    "Edit the idiom's meaning",
                    f"edit idiom {entry.lemma} {picked}",
                    lambda _: meaning and meaning_dialog.edit(entry, meaning),
                    disabled=not meaning,
                )
