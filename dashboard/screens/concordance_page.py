"""The page of a verb's uses, each in its sentence.

The address is the only state, and its parameters are the fields of a `Choice`. So a count in an
entry needs only a link to open its lines.
"""

import secrets

import streamlit as st

from valgraph.dashboard.widgets import address_fields, common
from valgraph.model.entries.entry import Entry
from valgraph.model.search.lines import Choice, schemata_in
from valgraph.views import citations, line_markup, markup
from valgraph.views.plurals import counted

PAGE_LINES = 50
_ORDERS = {
    "best": "Best first",
    "filler": "By filler",
    "document": "By document",
    "random": "Random sample",
    "unsure": "Least sure first",
}
# The filters that only links can set, since the page has no field for them, with their labels.
_LINKED = {
    "compound": "compound frame",
    "frame": "frame",
    "category": "category",
    "placed_by": "placed by",
    "use": "use",
    "pattern": "pattern",
}


def page() -> None:
    """Draw the Concordance page: the filters, and a page of the lines that they select."""
    st.html(f"<style>{line_markup.STYLE}</style>")
    if not (entry := common.pick_entry("concordance", _choose_all)):
        return
    verb = common.headword(entry)
    _filters(entry)
    choice = {name: st.query_params.get(name) or None for name in Choice.__struct_fields__}
    # A shared dashboard has only one order, since each order would reveal other lines.
    if not common.MAY_CHANGE:
        choice |= {"order": None, "seed": None}
    found = common.lexicon().concordance(verb, None, entry.lang, **choice)
    number, pages = address_fields.page_of(len(found) if common.MAY_CHANGE else 1, PAGE_LINES)
    lines = found[(number - 1) * PAGE_LINES : number * PAGE_LINES]
    with st.container(horizontal=True, vertical_alignment="center"):
        st.html(markup.heading(2, common.verb_link(entry.lang, verb), counted(len(found), "line")))
        if common.MAY_CHANGE and found:
            same = common.address("editor", verb=verb, **choice | {"order": None, "seed": None})
            st.html(markup.anchor("Label these lines", same), width="content")
            common.downloads(lambda: list(map(citations.row, found)), "concordance")
    notes = list(citations.without_lines(found.missing, common.lexicon().sources()))
    notes += filter(None, [found.why_empty])
    if not common.MAY_CHANGE and len(found) > len(lines):
        notes.append(f"This dashboard is shared, so it shows only the best {len(lines)} lines.")
    with st.container():  # always there, so that what follows keeps its place
        if other := found.other:
            link = markup.anchor(other.name, common.lines_of(entry.lang, other.name)())
            st.html(f"<small>{link} has {counted(other.uses, 'use')} of its own.</small>")
        if notes:
            common.say("\n".join(notes))
    names = {each.id: each.label for each in entry.meanings}
    st.html(
        "".join(line_markup.aligned(line, names.get(line.meaning or "")) for line in lines)
        or "<p></p>"
    )
    if pages > 1:
        address_fields.paging(number, pages)


def _filters(entry: Entry) -> None:
    keys = schemata_in(st.query_params.get("schema"))
    schemata = [each for each in entry.all_schemata if not keys or each.key in keys]
    meanings = {each.id: f"{entry.numbers[each.id]}. {each.label}" for each in entry.meanings}
    sources = (each.name for each in common.lexicon().sources() if each.lang == entry.lang)
    chosen = any(map(st.query_params.get, Choice.__struct_fields__))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        address_fields.pick(
            "Schema", "schema", address_fields.named(each.key for each in entry.all_schemata), 320
        )
        address_fields.pick("Meaning", "meaning", meanings, 240)
        if entry.idioms:
            address_fields.pick(
                "Idiom", "idiom", {each.key: each.label for each in entry.idioms}, 240
            )
        address_fields.pick(
            "Slot", "slot", address_fields.named(slot for each in schemata for slot in each.slots)
        )
        address_fields.type_in("Filler", "filler")
        address_fields.pick(
            "Evidence",
            "evidence",
            address_fields.named(sign for each in schemata for sign in each.evidence),
        )
        address_fields.pick("Source", "source", address_fields.named(sources))
        address_fields.type_in("Document", "document")
        address_fields.type_in("Text", "text")
        if common.MAY_CHANGE:
            address_fields.pick("Order", "order", _ORDERS, empty=_ORDERS["best"])
            if st.query_params.get("order") == "random":
                st.button(
                    "Another sample",
                    on_click=lambda: address_fields.choose("seed", secrets.randbelow(10**6)),
                )
        st.button("All lines", on_click=_choose_all, disabled=not chosen)
        given = {label: st.query_params.get(name) for name, label in _LINKED.items()}
        if linked := [f"{label} {value}" for label, value in given.items() if value]:
            st.html(markup.quiet(f"Only {', '.join(linked)}"), width="content")


def _choose_all() -> None:
    """Remove all the filters from the address."""
    address_fields.drop([*Choice.__struct_fields__, "page"])
