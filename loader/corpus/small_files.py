"""Small files of a folder, which are too short to be judged alone.

Where each post or speech has a file, one broken sentence can be all of a file. That should cost
the sentence and not the corpus. So such a file is left out and reported, and only a folder in
which most sentences are left out is refused.
"""

from collections import defaultdict
from dataclasses import dataclass, field, replace

from valgraph.loader.corpus.conllu import Piece
from valgraph.loader.corpus.file_checks import FileTally
from valgraph.model.errors import InputError

# A file is small if it has at most this many sentences, and is under MAX_BYTES.
MAX_SENTENCES = 10
MAX_BYTES = 100_000


def is_small(piece: Piece, figures: FileTally, block_bytes: int) -> bool:
    """Decide whether `piece`, whose counts are `figures`, is a whole small file in a folder.

    It must be shorter than `block_bytes`, or it might be only the start of its file.
    """
    return (
        piece.file.folder is not None
        and piece.first_line == 1
        and len(piece.content) < min(MAX_BYTES, block_bytes)
        and figures.sentences + figures.skipped <= MAX_SENTENCES
    )


def refusal(figures: FileTally, name: str) -> InputError | None:
    """Return the error with which the file `name` would be refused by itself, or None."""
    try:
        figures.check(name)
    except InputError as error:
        return error
    return None


def left_out(figures: FileTally, name: str) -> FileTally | None:
    """Decide whether a small file must be left out because even its unbroken trees are unusable.

    If so, return new counts for it, in which all its sentences are skipped. Otherwise return None.
    """
    if not (error := refusal(replace(figures, skipped=0), name)):
        return None
    lost = figures.sentences + figures.skipped
    return FileTally(skipped=lost, faults=[error], profile=figures.profile)


@dataclass
class Folders:
    """The summed counts of each folder's files, and the first error deferred from a small one."""

    _tallies: defaultdict[str, FileTally] = field(default_factory=lambda: defaultdict(FileTally))
    _refusals: dict[str, InputError] = field(default_factory=dict)

    def take(self, folder: str, figures: FileTally, deferred: InputError | None) -> None:
        """Add a file's counts to its folder's. `deferred` is any error that it would get alone."""
        self._tallies[folder].add(figures)
        if deferred:
            self._refusals.setdefault(folder, deferred)

    def add(self, other: "Folders") -> None:
        """Add the counts and deferred errors that `other` has gathered from further files."""
        for folder, figures in other._tallies.items():
            self.take(folder, figures, other._refusals.get(folder))

    def check(self) -> None:
        """Judge each folder as if it were one file, and raise InputError if one is unusable.

        The error is that of the folder's first bad file, if one was deferred.
        """
        for folder, figures in self._tallies.items():
            if error := refusal(figures, folder):
                raise self._refusals.get(folder, error)
