"""The Find page's pickers, which write a search pattern so that nobody needs to know the notation.

There is a row of pickers for each slot. The pattern is the only state: the pickers are set from it,
and each pick writes it again.
"""

from collections.abc import Callable, Iterable, Sequence

import streamlit as st

from valgraph.dashboard.widgets import common
from valgraph.model.grammar.categories import CATEGORIES
from valgraph.model.grammar.slots import MAX_SLOTS
from valgraph.model.search.inventory import CASE_NAMES, Inventory, Parts
from valgraph.model.search.patterns import Term, write_pattern
from valgraph.views.glossary import ADVERBIALS, explained

_FIELDS = ("kind", "marker", "case", "category", "word")
# The label of the `marker` picker for each kind of slot. For other kinds it is “Preposition”.
_MARKERS = {"sentp": "Conjunction", "prt": "Particle", "xp": "Kind"}
_WIDTH = 160


def draw(terms: Sequence[Term], known: Inventory) -> None:
    """Draw a row of pickers for each term of the pattern, and a picker that adds a term.

    The options come from `known`, which has the slots that occur in the lexicon.
    """
    every = [Parts.of(slot) for slot in known.slots]
    rows = [*terms] or [Term(None)]
    for place in range(len(rows)):
        with st.container(horizontal=True):
            _row(rows, place, every)
    if 0 < len(terms) < MAX_SLOTS:
        st.selectbox(
            "Add a slot",
            _distinct(each.kind for each in every),
            None,
            explained,
            key="pick another",
            on_change=_add,
            args=(rows,),
            placeholder="of the same schema",
            width=_WIDTH + 60,
        )


def _distinct(values: Iterable[str | None]) -> list[str]:
    return list(dict.fromkeys(filter(None, values)))


def _row(terms: Sequence[Term], place: int, every: Sequence[Parts]) -> None:
    """Draw the pickers of the term at index `place`. `every` has the parts of all known slots."""
    term = terms[place]
    kind, marker, case = parts = Parts.of(term.slot or "")
    number = f" {place + 1}" * bool(place)

    def shown(field: str, value: str | None) -> str:
        return common.showing(f"pick {field} {place}", value)

    def pick(
        field: str,
        label: str,
        value: str | None,
        options: Iterable[str | None],
        name: Callable[[str], str] = str,
    ) -> None:
        listed = _distinct([*options, value])
        st.selectbox(
            label + number,
            listed,
            None,
            name,
            key=shown(field, value),
            on_change=_write,
            args=(terms, place, field, every),
            placeholder="any" if listed else "none",
            disabled=not listed,
            width=_WIDTH + 60 * (field == "kind"),
        )

    nominal = not kind or parts.is_typed
    markers = (each.word for each in every if each.kind == ("prepnp" if nominal else kind))
    cases = (each.case for each in every if each.kind == (kind or "np") and _has(each, marker))
    pick("kind", "Slot", kind or None, (each.kind for each in every), explained)
    pick("marker", _MARKERS.get(kind, "Preposition"), marker, markers, _marker_name(kind))
    pick("case", "Case", case, cases, _case_name)
    pick("category", "Category", term.category, CATEGORIES * nominal)
    st.text_input(
        f"Word{number}",
        key=shown("word", term.word or ""),
        on_change=_write,
        args=(terms, place, "word", every),
        placeholder="any",
        width=_WIDTH,
    )


def _has(parts: Parts, marker: str | None) -> bool:
    return marker in (None, parts.word)


def _marker_name(kind: str) -> Callable[[str], str]:
    def name(marker: str) -> str:
        if kind == "xp":
            return ADVERBIALS.get(marker, marker)
        if marker == "wh":
            return explained(f"{kind}:{marker}")
        return marker.replace("_", " ")

    return name


def _case_name(case: str) -> str:
    return CASE_NAMES.get(case) or explained(f"np:{case}")


def _write(terms: Sequence[Term], place: int, changed: str, every: Sequence[Parts]) -> None:
    """Write the picks of the row at index `place` into the pattern.

    `changed` names the field that was just picked. Earlier picks that it rules out are dropped.
    """
    kind, marker, case, category, word = (
        st.session_state[f"pick {field} {place}"] for field in _FIELDS
    )
    if changed == "kind":
        marker = None
    elif marker and kind in (None, "np"):
        kind = "prepnp"
    elif case and not kind:
        kind = "np"
    parts = Parts(kind or "", marker, case)
    if not any(each.kind == kind and each.case == case and _has(each, marker) for each in every):
        parts = parts._replace(case=None)
    word = "_".join(word.lower().split())
    if (changed == "word" and word) or (kind and not parts.is_typed):
        category = None
    term = Term(parts.slot or None, category, None if category else word or None)
    written = [*terms[:place], term, *terms[place + 1 :]]
    st.session_state["pattern"] = write_pattern(filter(any, written))


def _add(terms: Sequence[Term]) -> None:
    st.session_state["pattern"] = write_pattern([*terms, Term(st.session_state["pick another"])])
    st.session_state["pick another"] = None
