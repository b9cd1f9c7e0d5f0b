"""Input fields that always agree with the address, although their options depend on the lexicon.

A filter of a verb's lines (`pick`, `type_in`) may be empty, and the address is its only state.

A field that must have a value (`one_of`, `two_of`, `following`) is bound to the address by
Streamlit, which leaves a default value out of the address. Streamlit does not correct the address
when the options or the default change. For example, `second=c` would stay after the source `c` was
withdrawn, above a comparison of two other sources. These fields do correct it.
"""

import math
from collections.abc import Callable, Collection, Iterable
from typing import Any

import streamlit as st

from valgraph.dashboard.widgets import common
from valgraph.views import markup

# The parameters that depend on the chosen schema, and are dropped when it changes.
_OF_A_SCHEMA = ("compound", "frame", "category", "slot", "evidence")


def following(name: str, default: object, is_allowed: Callable[[Any], bool]) -> str:
    """Update the field that is bound to the parameter `name`, before it is drawn. Return its key.

    The field keeps a value that the visitor chose for as long as `is_allowed` accepts it. Otherwise
    it takes the present `default`. On Back, Streamlit gives the address's value priority over both.
    """
    earlier = st.session_state.get(f"default {name}", default)
    st.session_state[f"default {name}"] = default
    if name in st.session_state:
        held = st.session_state[name]
        value = held if held != earlier and is_allowed(held) else default
        if value != held or (value != default and name not in st.query_params):
            st.session_state[name] = value  # Streamlit writes this to the address too
    return name


def one_of(label: str, name: str, options: Collection[str], default: str | None = None) -> str:
    """Draw a list for the parameter `name`, and return the picked option, by default the first."""
    listed = list(options)
    place = 0 if default is None else listed.index(default)
    key = following(name, listed[place], listed.__contains__)
    return st.selectbox(label, listed, place, key=key, bind="query-params")


def two_of(label: str, names: tuple[str, str], options: Collection[str]) -> tuple[str, str]:
    """Draw lists for sides A and B of a comparison, and return the two picked options.

    `names` are their parameters in the address. There must be two or more options, and by default
    the sides differ.
    """
    first = one_of(f"{label} A", names[0], options)
    top, runner_up, *_ = options
    return first, one_of(f"{label} B", names[1], options, top if first == runner_up else runner_up)


def page_of(lines: int, size: int) -> tuple[int, int]:
    """Return the page number that the address asks for, within range, and the number of pages.

    There are `lines` lines in all, and `size` of them fit on a page.
    """
    pages, wanted = math.ceil(lines / size), st.query_params.get("page", "")[:9]
    return max(1, min(int(wanted) if wanted.isdecimal() else 1, pages)), pages


def paging(number: int, pages: int) -> None:
    """Draw “Page `number` of `pages`” between buttons for the previous and the next page."""
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button("Previous", disabled=number == 1, on_click=choose, args=["page", number - 1])
        st.html(markup.quiet(f"Page {number:,} of {pages:,}"), width="content")
        st.button("Next", disabled=number == pages, on_click=choose, args=["page", number + 1])


def named(values: Iterable[str]) -> dict[str, str]:
    """Return options for `pick` in which each value is its own label."""
    return {value: value for value in values}


def pick(
    label: str, name: str, options: dict[str, str], width: int = 160, empty: str = "any"
) -> None:
    """Draw a list that sets the parameter `name` of the address, and that may be left empty.

    `options` maps each value to its label. The value in the address is always listed, even if
    `options` lacks it. `empty` is shown while nothing is picked, and `width` is in pixels.
    """
    value = st.query_params.get(name) or None
    names = ({value: value} if value and value not in options else {}) | options
    st.selectbox(
        label,
        names,
        None,
        lambda option: names.get(option, option),
        key=_showing(name, value),
        on_change=_changed,
        args=(name,),
        placeholder=empty,
        width=width,
    )


def type_in(label: str, name: str) -> None:
    """Draw a text field that sets the parameter `name` of the address."""
    key = _showing(name, st.query_params.get(name, ""))
    st.text_input(label, key=key, on_change=_changed, args=(name,), placeholder="any", width=160)


def _showing(name: str, value: str | None) -> str:
    return common.showing(f"choose {name}", value)


def _changed(name: str) -> None:
    choose(name, st.session_state[f"choose {name}"])


def choose(name: str, value: object) -> None:
    """Set one parameter of the address, or remove it if `value` is empty.

    The page number is dropped, and so are the parameters that depended on the old value.
    """
    kept = ("slot",) if "filler" in st.query_params else ()  # or the word would count in any slot
    drop([name, "page", *(each for each in _OF_A_SCHEMA if name == "schema" and each not in kept)])
    if value:
        st.query_params[name] = str(value)


def drop(names: Iterable[str]) -> None:
    """Take parameters out of the address."""
    for name in names:
        st.query_params.pop(name, None)
