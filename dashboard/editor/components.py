"""The editor's JavaScript files as two Streamlit components.

`editor` draws the Editor page. `sender` is invisible, and carries the edits to the server from any
page. The files of one component are joined into one script, so they use each other's names without
imports.
"""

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
