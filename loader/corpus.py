"""From CoNLL-U files to observations, a block at a time."""

import os
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import NamedTuple, TypeVar

import polars as pl

from valgraph.loader import examples
from valgraph.loader.conllu import BLOCK_BYTES, Block, blocks, read_lines
from valgraph.loader.files import InputFile
from valgraph.loader.profile import Profile
from valgraph.loader.rules.uses import Uses, find_uses
from valgraph.loader.sentences import sort_out
from valgraph.loader.tallies import FileTally, tally
from valgraph.loader.trees import Trees
from valgraph.model import observations
from valgraph.model.progress import Advance
from valgraph.model.report import FAULTS_KEPT, Reading
from valgraph.model.slots import NO_SLOTS

Result = TypeVar("Result")
_THREADS = min(os.cpu_count() or 1, 4)


class Analysis(NamedTuple):
    """A block with its trees and the uses of verbs in them."""

    block: Block
    trees: Trees
    uses: Uses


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
    ) -> Iterator[Result]:
        """What `work` makes of each block, in order. A file is judged once it has been read."""

        def analyse(block: Block) -> tuple[Result, list[tuple[str, FileTally]], Uses, int]:
            trees = Trees(sort_out(read_lines(block)), self._profile)
            tallies = list(tally(block, trees))
            uses = find_uses(trees)
            size = sum(len(piece.content) for piece in block)
            return work(Analysis(block, trees, uses)), tallies, uses, size

        open_files: defaultdict[str, FileTally] = defaultdict(FileTally)
        for result, tallies, uses, size in _in_threads(analyse, blocks(files, self._block_bytes)):
            for name, figures in tallies:
                if self._strict and figures.faults:
                    raise figures.faults[0]
                open_files[name].add(figures)
            while len(open_files) > 1:
                self._close(next(iter(open_files)), open_files)
            self._reading.not_verbs += _counted(uses.not_verbs)
            self._reading.not_slots += _counted(uses.not_slots)
            advance(size)
            yield result
        for name in list(open_files):
            self._close(name, open_files)

    def _close(self, name: str, open_files: dict[str, FileTally]) -> None:
        figures, reading = open_files.pop(name), self._reading
        figures.check(name)
        reading.sentences += figures.sentences
        reading.words += figures.words
        reading.skipped += figures.skipped
        reading.faults = (reading.faults + figures.faults)[:FAULTS_KEPT]


def _counted(values: pl.Series) -> Counter[str]:
    return Counter(
        dict(values.str.head(40).sort().rle().struct.unnest()["value", "len"].iter_rows())
    )


def _in_threads(work: Callable[[Block], Result], items: Iterable[Block]) -> Iterator[Result]:
    """Like Executor.map, which would read all of its input at once."""
    pending: deque[Future[Result]] = deque()
    with ThreadPoolExecutor(_THREADS) as pool:
        for item in items:
            pending.append(pool.submit(work, item))
            if len(pending) > _THREADS:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()


def observe(analysis: Analysis, with_sentences: bool = True) -> pl.DataFrame:
    """One observation for each use of a verb, in the order of `uses.verbs`."""
    verbs, slots = analysis.uses.verbs, analysis.uses.slots
    texts = examples.Texts(analysis.trees) if with_sentences else None
    if texts:
        is_vague = pl.col("kind").is_in(["pronoun", "implied"])
        slots = texts.with_spans(slots).with_columns(vague=is_vague)
    joined = observations.join_slots(slots, *(("starts", "ends", "vague") if texts else ()))
    rows = verbs.join(joined, on="row", how="left", maintain_order="left").with_columns(
        pl.col("schema").fill_null(NO_SLOTS), count=1.0
    )
    if texts:
        sentence = texts.of(verbs["word"])
        vagueness = rows["vague"].list.sum().fill_null(0) + (rows["voice"] == "passive")
        rows = rows.with_columns(
            sentence["text"],
            sentence["sentence_id"],
            starts=pl.concat_list(sentence["start"], pl.col("starts").fill_null([])),
            ends=pl.concat_list(sentence["end"], pl.col("ends").fill_null([])),
            rank=examples.rank(sentence["text"], vagueness, sentence["start"]),
        )
    return observations.complete(rows)
