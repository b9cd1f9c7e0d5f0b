r"""Turning CoNLL-U files into observations, a block at a time.

Each block is parsed into trees, the rules find the uses of verbs in them, and each use becomes one
observation. `CorpusReader.map` does the first two steps for files, and `observe` does the last:

>>> from valgraph.loader.profile import load_profile
>>> text = b"1 cat NOUN 2 nsubj\n2 eat VERB 0 root\n3 fish NOUN 2 obj\n".replace(b" ", b"\t")
>>> block = [Piece(InputFile.at("a.conllu"), ("id", "lemma", "upos", "head", "deprel"), 1, text)]
>>> trees = Trees(parse_sentences(read_lines(block)), load_profile("en"))
>>> uses = observe(Analysis(block, trees, find_uses(trees)), with_sentences=False)
>>> uses.select("verb", "schema", "heads").rows()
[('eat', 'np:obj np:subj', 'fish|cat')]
"""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, TypeVar

import numpy as np
import polars as pl

from valgraph.loader.corpus import examples, origins, small_files
from valgraph.loader.corpus.conllu import BLOCK_BYTES, Block, Piece, blocks, read_lines
from valgraph.loader.corpus.file_checks import FileTally, tally
from valgraph.loader.corpus.sentences import parse_sentences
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
# What is added to a use's vagueness as an example if its verb is not finite. For comparison, a
# pronoun in a slot adds 1.
_NON_FINITE_PENALTY = 5
_THREADS = min(os.cpu_count() or 1, 4)


class Analysis(NamedTuple):
    """A block with its trees and the uses of verbs in them."""

    block: Block
    trees: Trees
    uses: Uses


class _FileFigures(NamedTuple):
    """The counts for as much of a file as has been read.

    If a small file would be refused by itself, that error is `deferred` until its whole folder has
    been read.
    """

    file: InputFile
    figures: FileTally
    is_small: bool = False
    deferred: InputError | None = None


class CorpusReader:
    """A reader that runs a language's rules over CoNLL-U files.

    It adds the numbers of sentences, words and faults to `reading` as it goes. With `strict`, the
    first broken sentence is an error, and is not just skipped.
    """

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
        """Analyse the files a block at a time, and yield what `work` returns for each, in order.

        `advance` is told the bytes of each block. An unusable file raises InputError once it has
        been read, and an unusable folder does so at the end. If `folders` is given, the folders'
        counts are only added to it, and the caller must check them.
        """

        def analyse(block: Block) -> tuple[Result, list[_FileFigures], Uses, int]:
            trees, parts = self._trees(block)
            uses = find_uses(trees)
            size = sum(len(piece.content) for piece in block)
            return work(Analysis(block, trees, uses)), parts, uses, size

        judged, every = folders or Folders(), blocks(files, self._block_bytes)
        current: _FileFigures | None = None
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

    def _trees(self, block: Block) -> tuple[Trees, list[_FileFigures]]:
        """Return the block's trees, less those of unusable small files, and each piece's counts."""
        trees = Trees(parse_sentences(read_lines(block)), self._profile)
        parts, kept = [], []
        for piece, (name, figures) in zip(block, tally(block, trees), strict=True):
            is_small = small_files.is_small(piece, figures, self._block_bytes)
            deferred = small_files.refusal(figures, name) if is_small else None
            lost = small_files.left_out(figures, name) if deferred else None
            parts.append(_FileFigures(piece.file, lost or figures, is_small, deferred))
            kept.append(_emptied(piece) if lost else piece)
        if kept != block:
            trees = Trees(parse_sentences(read_lines(kept)), self._profile)
        return trees, parts

    def _close(self, part: _FileFigures | None, folders: Folders) -> None:
        """Check a file that has been read to its end, and add its counts to the totals."""
        if part is None:
            return
        figures, reading = part.figures, self._reading
        if not part.is_small:
            figures.check(part.file.name)
        if part.file.folder:
            folders.take(part.file.folder, figures, part.deferred)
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
    """Return a block's observations, with the index of its sentences and their comments.

    Without `with_sentences` there are only observations, and they lack the sentence and the wording
    of noun phrases, so that equal ones can be added up.
    """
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
    """Return one observation for each use of a verb, in the order of `analysis.uses.verbs`.

    With `with_sentences`, each also has its sentence, its origin and its rank as an example.
    """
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
            + pl.Series(_NON_FINITE_PENALTY * ~is_finite)
        )
        rows = rows.with_columns(
            *sentence.select("text", "sentence_id", *observations.ORIGIN),
            starts=pl.concat_list(sentence["start"], pl.col("starts").fill_null([])),
            ends=pl.concat_list(sentence["end"], pl.col("ends").fill_null([])),
            rank=examples.rank(sentence["text"], vagueness, sentence["start"]),
        )
    return observations.complete(rows)
