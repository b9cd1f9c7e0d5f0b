"""Makes the browser's Back button undo exactly one action of the visitor.

A page keeps its state in the address, by giving a widget `bind="query-params"` or by writing to
`st.query_params`. Streamlit restores that state on Back, but it overwrites the last step of the
history when a widget changes, and adds a step whenever the server tidies the address. With this
script, each action of a person adds one step, and whatever follows from it amends that step.
"""

import streamlit as st

_SCRIPT = """
if (!window.valgraphHistory) {
  window.valgraphHistory = true;
  const add = history.pushState.bind(history), amend = history.replaceState.bind(history);
  let acted = false;
  for (const name of ["pointerdown", "click", "keydown", "input"])
    addEventListener(name, () => { acted = true }, true);
  addEventListener("popstate", () => { acted = false }, true);
  history.pushState = history.replaceState = (state, title, address) => {
    if (new URL(address, location).href === location.href) return;
    (acted ? add : amend)(state, title, address);
    acted = false;
  };
}
"""


def keep() -> None:
    """Make each change of verb, search or page one step of the browser's history."""
    st.html(f"<script>{_SCRIPT}</script>", unsafe_allow_javascript=True)
