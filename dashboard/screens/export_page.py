"""The page from which the lexicon is downloaded as a file."""

import secrets
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import streamlit as st

from valgraph.dashboard.widgets import common, control_names
from valgraph.views.formats import SUFFIXES, TABLE_FORMATS

_ABOUT_USES = "The table has a row for each use, for R or pandas: as csv, or as tsv or parquet."
# This script waits for the button with a given key to appear, and clicks it.
_PRESS = """{
  const waiting = setInterval(() => {
    const button = document.querySelector(".st-key-%s button:enabled");
    if (button) { clearInterval(waiting); button.click() }
  }, 50);
}"""


def page() -> None:
    """Draw the Export page with the options of `valgraph export`, and start a requested download.

    The options are in a form, so that they reach the server together with the click.
    """
    if not (lang := common.pick_language()):
        return
    lexicon = common.lexicon()
    # These are outside the form, so that the address has them as soon as they are typed.
    with st.container(horizontal=True):
        imprint = {
            name: st.text_input(
                name.capitalize(),
                placeholder="For html and tei",
                key=name,
                bind="query-params",
                persist_state="session",
            )
            for name in ("title", "credits", "licence")
        }
    with st.form("export", enter_to_submit=False):
        with st.container(horizontal=True, vertical_alignment="bottom"):
            kinds = [kind for kind in SUFFIXES if kind != "walenty" or lang == "pl"]
            kind = st.selectbox(
                control_names.FORMAT, kinds, key="format", bind="query-params", width=140
            )
            verbs = st.text_input("Only these verbs", placeholder="All; or some, parted by commas")
            names = [source.name for source in lexicon.sources() if source.lang == lang]
            withheld = st.multiselect("Without the sentences of", names, placeholder="No source")
        accepted = st.checkbox(
            "Only accepted and added schemata: a gold dictionary",
            key="accepted",
            bind="query-params",
        )
        reviewed = st.checkbox("Only reviewed entries", key="reviewed", bind="query-params")
        with st.container(horizontal=True, vertical_alignment="center"):
            lexicon_wanted = st.form_submit_button("Export", type="primary")
            uses = st.form_submit_button("Table of uses")
            st.caption(_ABOUT_USES + " It has no sentences here." * (not common.MAY_CHANGE))
    if not (lexicon_wanted or uses):
        return
    if uses:
        kind, accepted = kind if kind in TABLE_FORMATS else "csv", False
        # A shared dashboard leaves out all sentences, or this table would hand out the corpus.
        withheld = withheld if common.MAY_CHANGE else names
    wanted = [verb.strip() for verb in verbs.split(",") if verb.strip()]
    with st.spinner("Exporting", show_time=True), TemporaryDirectory() as scratch:
        path = Path(scratch, f"valgraph-{lang}")
        lexicon.export(
            path,
            kind,
            lang,
            verbs=wanted or None,
            uses=uses,
            accepted=accepted,
            reviewed=reviewed,
            without_sentences=withheld,
            title=imprint["title"],
            credits=imprint["credits"],
            licence=imprint["licence"],
        )
        if path.is_dir():
            path = Path(shutil.make_archive(str(path), "zip", path))
        content = path.read_bytes()
    _send(content, f"valgraph-{lang}{'-uses' * uses}{SUFFIXES[kind]}")


def _send(content: bytes, name: str) -> None:
    """Start a download. Streamlit gives files only through buttons, so a hidden one is pressed."""
    key = f"hidden-{secrets.token_hex(8)}"
    common.say(f"Your browser is saving {name}.")
    st.download_button("Download", content, name, key=key, on_click="ignore")
    st.html(f"<script>{_PRESS % key}</script>", unsafe_allow_javascript=True)
