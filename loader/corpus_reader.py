"""From CoNLL-U files to observations, a block at a time."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, TypeVar

import numpy as np
import polars as pl

from valgraph.loader.corpus import examples, origins, small_files
from valgraph.loader.corpus.conllu import BLOCK_BYTES, Block, Piece, blocks, read_lines
from valgraph.loader.corpus.file_checks import FileTally, tally
from valgraph.loader.corpus.sentences import sort_out
from valgraph.loader.corpus.small_files import Folders
from valgraph.loader.corpus.trees import Trees, Words
from valgraph.loader.input_file import InputFile
from valgraph.loader.profile import Profile
from valgraph.loader.rules.noun_phrases import with_noun_phrases
from valgraph.loader.rules.uses import Uses, find_uses
from valgraph.model.errors import InputError
from valgraph.model.grammar.slots import NO_SLOTS
from valgraph.model.loading.report import FAULTS_KEPT, Reading
from valgraph.model.tables import observations
from valgraph.model.tables.source_tables import Contents, as_index
from valgraph.support.progress import Advance
from valgraph.support.threads import in_threads

Result = TypeVar("Result")
_NOT_FINITE = 5  # what it adds to the flaws of an example
_THREADS = min(os.cpu_count() or 1, 4)


class Analysis(NamedTuple):
    """A block with its trees and the uses of verbs in them."""

    block: Block
    trees: Trees
    uses: Uses


class _Part(NamedTuple):
    """A file's figures so far. A small file's refusal is `put_off` until its folder is read."""

    file: InputFile
    figures: FileTally
    is_small: bool = False
    put_off: InputError | None = None


class CorpusReader:
    """Runs the rules over files and fills in a Reading as it goes."""

    def __init__(
        self,
        profile: Profile,
        reading: Reading,
        strict: bool = False,
        block_bytes: int = BLOCK_BYTES,
    ) -> None:
        self._profile = profile
        self._reading = reading
        self._strict = strict
        self._block_bytes = block_bytes

    def map(
        self,
        work: Callable[[Analysis], Result],
        files: Iterable[InputFile],
        advance: Advance = lambda steps: None,
        folders: Folders | None = None,
    ) -> Iterator[Result]:
        """What `work` makes of each block, in order. A file is judged once it has been read.

        So are folders, unless the caller gives `folders` to judge them by.
        """

        def analyse(block: Block) -> tuple[Result, list[_Part], Uses, int]:
            trees, parts = self._trees(block)
            uses = find_uses(trees)
            size = sum(len(piece.content) for piece in block)
            return work(Analysis(block, trees, uses)), parts, uses, size

        judged, every = folders or Folders(), blocks(files, self._block_bytes)
        current: _Part | None = None
        for result, parts, uses, size in in_threads(analyse, every, _THREADS):
            for part in parts:
                if self._strict and part.figures.faults:
                    raise part.figures.faults[0]
                if current and current.file is part.file:
                    current.figures.add(part.figures)
                else:
                    self._close(current, judged)
                    current = part
            self._reading.not_verbs += _counted(uses.not_verbs)
            self._reading.not_slots += _counted(uses.not_slots)
            advance(size)
            yield result
        self._close(current, judged)
        if folders is None:
            judged.check()

    def _trees(self, block: Block) -> tuple[Trees, list[_Part]]:
        """The block's trees, without those of unusable small files, and each piece's figures."""
        trees = Trees(sort_out(read_lines(block)), self._profile)
        parts, kept = [], []
        for piece, (name, figures) in zip(block, tally(block, trees), strict=True):
            is_small = small_files.is_small(piece, figures, self._block_bytes)
            put_off = small_files.refusal(figures, name) if is_small else None
            lost = small_files.left_out(figures, name) if put_off else None
            parts.append(_Part(piece.file, lost or figures, is_small, put_off))
            kept.append(_emptied(piece) if lost else piece)
        if kept != block:
            trees = Trees(sort_out(read_lines(kept)), self._profile)
        return trees, parts

    def _close(self, part: _Part | None, folders: Folders) -> None:
        if part is None:
            return
        figures, reading = part.figures, self._reading
        if not part.is_small:
            figures.check(part.file.name)
        if part.file.folder:
            folders.take(part.file.folder, figures, part.put_off)
        reading.sentences += figures.sentences
        reading.words += figures.words
        reading.skipped += figures.skipped
        reading.faults = (reading.faults + figures.faults)[:FAULTS_KEPT]


def _emptied(piece: Piece) -> Piece:
    return piece._replace(content=b"\n")


def _counted(values: pl.Series) -> Counter[str]:
    return Counter(
        dict(values.str.head(40).sort().rle().struct.unnest()["value", "len"].iter_rows())
    )


def contents(analysis: Analysis, with_sentences: bool = True) -> Contents:
    """A block's uses and, `with_sentences`, the index of its sentences and their comments."""
    if not with_sentences:
        return Contents(_observed(analysis, None, to_add_up=True))
    block, trees, uses = analysis
    texts = examples.Texts(block, trees)
    index = texts.listed().with_columns(
        sentences=1,
        words=texts.per_sentence(np.arange(trees.size)),
        uses=texts.per_sentence(uses.verbs["word"].to_numpy()),
    )
    comments = origins.comments(block, trees.sentences, texts.sentences["text"])
    return Contents(_observed(analysis, texts), as_index(index), comments)


def observe(analysis: Analysis, with_sentences: bool = True) -> pl.DataFrame:
    """One observation for each use of a verb, in the order of `uses.verbs`."""
    texts = examples.Texts(analysis.block, analysis.trees) if with_sentences else None
    return _observed(analysis, texts)


def _observed(
    analysis: Analysis, texts: examples.Texts | None, to_add_up: bool = False
) -> pl.DataFrame:
    verbs, slots = analysis.uses.verbs, analysis.uses.slots
    if not to_add_up:
        slots = with_noun_phrases(analysis.trees, slots)
    if texts:
        is_vague = pl.col("kind").is_in(["pronoun", "implied"])
        slots = texts.with_spans(slots).with_columns(vague=is_vague)
    joined = observations.join_slots(slots, *(("starts", "ends", "vague") if texts else ()))
    rows = verbs.join(joined, on="row", how="left", maintain_order="left").with_columns(
        pl.col("schema").fill_null(NO_SLOTS), count=1.0
    )
    if texts:
        sentence = texts.of(verbs["word"])
        words = Words(analysis.trees, verbs["word"].to_numpy())
        # A participle or an infinitive has to borrow its subject, often from far away.
        is_finite = words.are("finite") | words.have("auxiliary")
        vagueness = (
            rows["vague"].list.sum().fill_null(0)
            + (rows["voice"] == "passive")
            + pl.Series(_NOT_FINITE * ~is_finite)
        )
        rows = rows.with_columns(
            *sentence.select("text", "sentence_id", *observations.ORIGIN),
            starts=pl.concat_list(sentence["start"], pl.col("starts").fill_null([])),
            ends=pl.concat_list(sentence["end"], pl.col("ends").fill_null([])),
            rank=examples.rank(sentence["text"], vagueness, sentence["start"]),
        )
    return observations.complete(rows)
