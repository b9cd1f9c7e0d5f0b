"""Fields that always agree with the address, although their options depend on the lexicon.

A filter of a verb's lines (`pick`, `type_in`) may be empty, and the address is its only state.

A field that must have a value (`one_of`, `two_of`, `following`) is bound to the address by
Streamlit, which leaves a default out of it. Streamlit does not correct the address when the options
or the default change: `second=c` would stay after that source was withdrawn, above a comparison of
two others. These fields correct it.
"""

import math
from collections.abc import Callable, Collection, Iterable
from typing import Any

import streamlit as st

from valgraph.dashboard.widgets import common
from valgraph.views import markup

_OF_A_SCHEMA = ("compound", "frame", "category", "slot", "evidence")


def following(name: str, default: object, is_offered: Callable[[Any], bool]) -> str:
    """Bring a field with `bind="query-params"` up to date before it is drawn, and give its key.

    The field keeps a value that the visitor chose for as long as that `is_offered`. Otherwise it
    takes the present `default`. On Back, Streamlit puts the address's value before either.
    """
    earlier = st.session_state.get(f"default {name}", default)
    st.session_state[f"default {name}"] = default
    if name in st.session_state:
        held = st.session_state[name]
        value = held if held != earlier and is_offered(held) else default
        if value != held or (value != default and name not in st.query_params):
            st.session_state[name] = value  # Streamlit writes this to the address too
    return name


def one_of(label: str, name: str, options: Collection[str], default: str | None = None) -> str:
    """Let the visitor pick the value of the parameter `name`, by default the first option."""
    listed = list(options)
    place = 0 if default is None else listed.index(default)
    key = following(name, listed[place], listed.__contains__)
    return st.selectbox(label, listed, place, key=key, bind="query-params")


def two_of(label: str, names: tuple[str, str], options: Collection[str]) -> tuple[str, str]:
    """Let the visitor pick sides A and B among two or more options. By default they differ."""
    first = one_of(f"{label} A", names[0], options)
    top, runner_up, *_ = options
    return first, one_of(f"{label} B", names[1], options, top if first == runner_up else runner_up)


def page_of(lines: int, size: int) -> tuple[int, int]:
    """The number of the page that the address asks for, and how many there are."""
    pages, wanted = math.ceil(lines / size), st.query_params.get("page", "")[:9]
    return max(1, min(int(wanted) if wanted.isdecimal() else 1, pages)), pages


def paging(number: int, pages: int) -> None:
    """Buttons to the neighbouring pages."""
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button("Previous", disabled=number == 1, on_click=choose, args=["page", number - 1])
        st.html(markup.quiet(f"Page {number:,} of {pages:,}"), width="content")
        st.button("Next", disabled=number == pages, on_click=choose, args=["page", number + 1])


def named(values: Iterable[str]) -> dict[str, str]:
    """Options that stand for themselves."""
    return {value: value for value in values}


def pick(
    label: str, name: str, options: dict[str, str], width: int = 160, empty: str = "any"
) -> None:
    """A choice of one parameter's value. An option that the address has is always among them."""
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
    """A parameter that is typed."""
    key = _showing(name, st.query_params.get(name, ""))
    st.text_input(label, key=key, on_change=_changed, args=(name,), placeholder="any", width=160)


def _showing(name: str, value: str | None) -> str:
    return common.showing(f"choose {name}", value)


def _changed(name: str) -> None:
    choose(name, st.session_state[f"choose {name}"])


def choose(name: str, value: object) -> None:
    """Change one parameter of the address, and drop those that depended on it."""
    kept = ("slot",) if "filler" in st.query_params else ()  # or the word would count in any slot
    drop([name, "page", *(each for each in _OF_A_SCHEMA if name == "schema" and each not in kept)])
    if value:
        st.query_params[name] = str(value)


def drop(names: Iterable[str]) -> None:
    """Take parameters out of the address."""
    for name in names:
        st.query_params.pop(name, None)
