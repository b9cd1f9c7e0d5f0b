"""Parsed text that a program passes instead of a file: CoNLL-U in a string, or a spaCy Doc."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Protocol, cast, runtime_checkable

from valgraph.model.errors import InputError
from valgraph.support.paths import PathLike, Upload

if TYPE_CHECKING:
    from spacy.tokens import Doc


@runtime_checkable
class Parsed(Protocol):
    """The method by which a spaCy Doc is recognised without importing spaCy."""

    def has_annotation(self, attr: str) -> bool:
        """Return whether the tokens have the annotation `attr`, such as "DEP"."""


def as_paths(
    given: PathLike | Iterable[PathLike] | Parsed, scratch: Path
) -> PathLike | Iterable[PathLike]:
    """Return paths unchanged, or write parsed text to a file in `scratch` and return that file.

    A string is taken for CoNLL-U, and not for a path, if it has a tab or a line break.
    """
    if isinstance(given, Parsed):
        lines, name = _lines_of(cast("Doc", given)), "the Doc"
    elif isinstance(given, str) and not {"\t", "\n"}.isdisjoint(given):
        lines, name = iter([given]), "the text"
    else:
        return given
    with (path := scratch / "given.conllu").open("w", encoding="utf-8", errors="replace") as file:
        file.writelines(lines)
    return Upload(path, name)


def _lines_of(doc: "Doc") -> Iterator[str]:
    from valgraph.loader.corpus.raw_text import conllu_lines, verb_lemmas

    if not doc.has_annotation("DEP"):
        raise InputError(
            "the Doc has no dependency parse; make it with a pipeline that has a parser"
        )
    try:
        return conllu_lines(doc.sents, verb_lemmas(doc.lang_))
    except ImportError:
        raise InputError("a Polish Doc needs valgraph's `text` extra, for morfeusz2") from None
