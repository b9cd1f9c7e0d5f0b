"""The editor's scripts as Streamlit components. Those of one component share their names."""

from importlib.resources import files

import streamlit as st


def _joined(*names: str) -> str:
    return "\n".join(files(__package__).joinpath(name).read_text("utf-8") for name in names)


sender = st.components.v2.component("valgraph_sender", js=_joined("outbox.js", "sender.js"))
editor = st.components.v2.component(
    "valgraph_editor",
    js=_joined(
        "outbox.js",
        "elements.js",
        "fields.js",
        "meanings.js",
        "lines.js",
        "dialogs.js",
        "editor.js",
    ),
    css=_joined("editor.css"),
    isolate_styles=False,
)
