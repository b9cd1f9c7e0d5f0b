"""Fields that choose among a verb's lines, and pages of them. The address is their only state."""

import math
from collections.abc import Iterable

import streamlit as st

from valgraph.dashboard.widgets import common
from valgraph.views import markup

_OF_A_SCHEMA = ("compound", "frame", "category", "slot", "evidence")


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
    drop([name, "page", *(_OF_A_SCHEMA if name == "schema" else ())])
    if value:
        st.query_params[name] = str(value)


def drop(names: Iterable[str]) -> None:
    """Take parameters out of the address."""
    for name in names:
        st.query_params.pop(name, None)
