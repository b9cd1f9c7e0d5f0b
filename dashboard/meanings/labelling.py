"""Labelling many lines quickly: a click for each line, and one decision for each meaning.

The lines are in a form, so a click waits for nothing. Which lines are shown is in the address.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from html import escape
from typing import Any

import streamlit as st

from valgraph.dashboard.widgets import choosing, common, desk
from valgraph.model.contents.meanings import Meaning
from valgraph.model.entry import Entry
from valgraph.model.search.lines import BY_A_PERSON, Line
from valgraph.views import citations, markup
from valgraph.views.plurals import counted

PAGE_LINES = 20
STYLE = """
[class*=st-key-line-] { padding: .4rem 0; border-bottom: 1px solid #8882 }
[class*=st-key-line-] [data-testid=stButtonGroup] button { min-height: 1.7rem; padding: 0 .6rem }
.vg-by-person { background: #30a46c33 }
:has(> .st-key-saving) { position: sticky; top: 3.7rem; z-index: 10; background: Canvas }
.st-key-saving { padding: .3rem 0; border-bottom: 1px solid #8884 }
"""
_PLACERS = {
    "person": "assigned by a person",
    "spread": "followed",
    "draft": "drafted",
    "unsorted": "unsorted",
    "nothing": "with no meaning",
    "misparse": "misparsed",
}
_CHOICES = "meaning", "placed_by", "schema", "filler", "text"
_LONGEST_LABEL = 32
_TOLD = {"line": "assigned", "rule": "assigned by rule", "draft": "draft", "misparse": "misparse"}


def choose_all() -> None:
    """Forget which lines were asked for."""
    choosing.drop([*_CHOICES, "page"])


def draw(entry: Entry, verb: str, listed: Sequence[Meaning]) -> None:
    """The filters, and a page of lines that can be given the `listed` meanings."""
    spreads = common.lexicon().article(entry.lemma, entry.lang).spread
    heading = st.empty()
    offered = _filters(entry, listed)
    choice = {name: st.query_params.get(name) or None for name in _CHOICES}
    order = "unsure" if spreads else "random"
    found = common.lexicon().concordance(verb, None, entry.lang, order=order, **choice)
    told = "the least sure first" if spreads else "in a random order"
    heading.html(
        markup.heading(
            2, counted(len(found), "line"), f"{told}; click each one's meaning, then save"
        )
    )
    number, pages = choosing.page_of(len(found), PAGE_LINES)
    lines = list(
        {each.id: each for each in found[(number - 1) * PAGE_LINES : number * PAGE_LINES]}.values()
    )
    # A saved page starts afresh, while one that is only drawn again keeps its clicks.
    key = f"{entry.lemma} {st.session_state.get('saved pages', 0)}"
    with st.form(f"lines {key}", border=False, enter_to_submit=False):
        button = partial(_button, entry, lines, key)
        _saving(button, key, spreads)
        for line in lines:
            _line(entry, line, offered, key)
    if pages > 1:
        choosing.paging(number, pages)


def _filters(entry: Entry, listed: Sequence[Meaning]) -> list[Meaning]:
    """Draw them, and give the meanings to offer for each line."""
    curated = [each for each in listed if each.curated]
    with st.container(horizontal=True, vertical_alignment="bottom"):
        choosing.pick("Now in", "meaning", {each.id: each.label for each in entry.meanings}, 240)
        choosing.pick("Placed", "placed_by", _PLACERS, 200)
        choosing.pick(
            "With schema", "schema", choosing.named(s.key for s in entry.all_schemata), 260
        )
        choosing.type_in("Filler", "filler")
        choosing.type_in("Text", "text")
        with_drafts = not curated or st.toggle("Offer drafts too")
    return list(listed) if with_drafts else curated


def _line(entry: Entry, line: Line, offered: Sequence[Meaning], key: str) -> None:
    meaning = entry.meaning_named(line.meaning or "")
    how = _TOLD.get(line.placed_by or "", "no meaning")
    if line.confidence is not None:
        how = f"followed, {line.confidence:.0%} sure"
    kind = "vg-badge" + " vg-by-person" * (line.placed_by in BY_A_PERSON)
    told = f"{how}: {meaning.label}" if meaning else how
    labels = {each.id: each.label for each in offered}
    with st.container(key=f"line {line.id}", gap="xxsmall"):
        st.html(
            f"{markup.marked(citations.pieces(line))} {markup.PINNED * line.pinned}"
            f'<span class="{kind}">{escape(_short(told, 70))}</span> '
            + markup.quiet(citations.of_line(line))
        )
        with st.container(horizontal=True, vertical_alignment="center"):
            st.checkbox("Tick", key=f"tick {key} {line.id}", label_visibility="collapsed")
            st.pills(
                "Its meaning",
                labels,
                format_func=lambda each: common.as_label(_short(labels[each], _LONGEST_LABEL)),
                key=f"label {key} {line.id}",
                label_visibility="collapsed",
            )


def _short(text: str, most: int) -> str:
    """Both ends, since labels may begin alike."""
    return text if len(text) <= most else f"{text[: most // 2]}…{text[-(most // 2) :]}"


def _button(entry: Entry, lines: Sequence[Line], key: str, label: str, action: str) -> None:
    st.form_submit_button(
        label,
        key=f"decide {action} {key}",
        on_click=_save,
        args=(entry, lines, key, action),
        type="primary" if action == "assign" else "secondary",
    )


def _saving(button: Callable[[str, str], None], key: str, spreads: bool) -> None:
    """The bar that stays in view above the lines."""
    with st.container(horizontal=True, vertical_alignment="center", key="saving"):
        button("Save labels", "assign")
        if not spreads:
            button("Save and spread", "spread")
        st.html(markup.quiet("With the ticked lines:"), width="content")
        button("Pin", "pin")
        button("Unassign", "unassign")
        button("Mark as misparsed", "misparse")
        for field in ("verb", "schema"):
            label = f"Right {field}"
            st.text_input(
                label,
                key=f"to {field} {key}",
                placeholder=label,
                label_visibility="collapsed",
                width=130,
            )
        button("Move", "move")


def _save(entry: Entry, lines: Sequence[Line], key: str, action: str) -> None:
    """Every button saves the labels, so that no click is lost, and then does what it says."""
    state, labelled = st.session_state, defaultdict(list)
    for line in lines:
        if meaning := state.get(f"label {key} {line.id}"):
            labelled[meaning].append(line.id)
    ticked = [line.id for line in lines if state.get(f"tick {key} {line.id}")]
    made: list[dict[str, Any]] = [
        {"action": "assign", "meaning": meaning, "uses": uses} for meaning, uses in labelled.items()
    ]
    if action == "spread":
        made.append({"action": action})
    elif action == "pin":
        made += [{"action": action, "value": use} for use in ticked]
    elif action != "assign" and ticked:
        where = {"value": state[f"to verb {key}"], "target": state[f"to schema {key}"]}
        made.append({"action": action, "uses": ticked} | (where if action == "move" else {}))
    deciding = desk.deciding_all(
        [{"lemma": entry.lemma, "lang": entry.lang} | each for each in made]
    )

    def decide(who: str) -> object:
        outcome = deciding(who)  # a refusal leaves the clicks as they are
        state["saved pages"] = state.get("saved pages", 0) + 1
        return outcome

    is_aimless = action not in ("assign", "spread") and not ticked
    desk.request((lambda _: "Tick some lines first.") if is_aimless else decide)
