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

MAX_SENTENCES = 10
MAX_BYTES = 100_000


def is_small(piece: Piece, figures: FileTally, block_bytes: int) -> bool:
    """Whether the piece is the whole of a small file in a folder."""
    return (
        piece.file.folder is not None
        and piece.first_line == 1
        and len(piece.content) < min(MAX_BYTES, block_bytes)
        and figures.sentences + figures.skipped <= MAX_SENTENCES
    )


def refusal(figures: FileTally, name: str) -> InputError | None:
    """Why a file with these figures would be refused by itself, if it would."""
    try:
        figures.check(name)
    except InputError as error:
        return error
    return None


def left_out(figures: FileTally, name: str) -> FileTally | None:
    """The figures of a small file that is left out, because even its whole trees are unusable."""
    if not (error := refusal(replace(figures, skipped=0), name)):
        return None
    lost = figures.sentences + figures.skipped
    return FileTally(skipped=lost, faults=[error], profile=figures.profile)


@dataclass
class Folders:
    """By folder: the figures of all its files, and the first refusal that was put off."""

    _tallies: defaultdict[str, FileTally] = field(default_factory=lambda: defaultdict(FileTally))
    _refusals: dict[str, InputError] = field(default_factory=dict)

    def take(self, folder: str, figures: FileTally, put_off: InputError | None) -> None:
        """Take in one file."""
        self._tallies[folder].add(figures)
        if put_off:
            self._refusals.setdefault(folder, put_off)

    def add(self, other: "Folders") -> None:
        """Take in further files."""
        for folder, figures in other._tallies.items():
            self.take(folder, figures, other._refusals.get(folder))

    def check(self) -> None:
        """Judge each folder as if it were one file. A refusal names its first bad file."""
        for folder, figures in self._tallies.items():
            if error := refusal(figures, folder):
                raise self._refusals.get(folder, error)
