"""Files that visitors upload, and exports that they download."""

import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from valgraph.dashboard import widgets
from valgraph.model.errors import InputError
from valgraph.model.formats import SUFFIXES


@contextmanager
def saved(uploads: Sequence[UploadedFile]) -> Iterator[list[Path]]:
    """The uploads as files under their own names, which errors then cite."""
    with TemporaryDirectory() as scratch:
        paths = []
        for number, upload in enumerate(uploads):
            name = PureWindowsPath(upload.name).name.strip(".")[-100:] or "upload"
            paths.append(path := Path(scratch, str(number), name))
            path.parent.mkdir()
            path.write_bytes(upload.getvalue())
        try:
            yield paths
        except InputError as error:
            raise InputError(
                error.cause, error.file and Path(error.file).name, error.line
            ) from None


def by_name(text: str, paths: Sequence[Path]) -> str:
    """A message about saved uploads, without their temporary folders."""
    for path in paths:
        text = text.replace(str(path), path.name)
    return text


def export(lang: str) -> None:
    """The options of `valgraph export`, and a button that gives the file."""
    lexicon = widgets.lexicon()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        kinds = [kind for kind in SUFFIXES if kind != "walenty" or lang == "pl"]
        kind = st.selectbox("Format", kinds, key="format", bind="query-params", width=140)
        verbs = st.text_input("Only these verbs", placeholder="All; or some, parted by commas")
        names = [source.name for source in lexicon.sources() if source.lang == lang]
        withheld = st.multiselect("Without the sentences of", names, placeholder="No source")
    accepted = st.checkbox(
        "Only accepted and added schemata: a gold dictionary", key="accepted", bind="query-params"
    )
    wanted = [verb.strip() for verb in verbs.split(",") if verb.strip()]
    if wanted or accepted:  # a download that fails cannot say why
        lexicon.to_dataframe(lang, verbs=wanted or None, accepted=accepted)

    def content() -> bytes:
        with TemporaryDirectory() as scratch:
            path = Path(scratch, f"valgraph-{lang}")
            lexicon.export(
                path,
                kind,
                lang,
                verbs=wanted or None,
                accepted=accepted,
                without_sentences=withheld,
            )
            if path.is_dir():
                path = Path(shutil.make_archive(str(path), "zip", path))
            return path.read_bytes()

    st.download_button("Export", content, f"valgraph-{lang}{SUFFIXES[kind]}", on_click="ignore")
