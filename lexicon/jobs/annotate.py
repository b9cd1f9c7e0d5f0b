"""Applying the lexicon to files that are not loaded: `annotate`, and their `concordance`."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple, TypeVar

import polars as pl

from valgraph.analytics.entries.examples import spans_by_row
from valgraph.cypher.store import Store
from valgraph.jobs.stored.new_uses import UseCounter
from valgraph.loader.annotation import with_marks
from valgraph.loader.corpus.coding import ABSENT
from valgraph.loader.corpus.given_text import Parsed, as_paths
from valgraph.loader.corpus_reader import Analysis, CorpusReader, observe
from valgraph.loader.files import inputs
from valgraph.loader.input_file import InputFile
from valgraph.loader.profile import load_profile
from valgraph.loader.reading import ReadOptions, corpora_of
from valgraph.model.curation.decisions import merged_lemmas
from valgraph.model.entries.schemata import Hit
from valgraph.model.errors import InputError
from valgraph.model.loading.report import Reading
from valgraph.model.loading.stored import Language
from valgraph.model.tables.observations import CONJUNCT_SEPARATOR, WITHOUT_FIXED_WORDS, split_slots
from valgraph.support.paths import PathLike

Result = TypeVar("Result")


class Wanted(NamedTuple):
    """Which uses a concordance lists. A field that is None or false does not narrow them.

    `reflexive` asks for the reflexive marker. `schema` is the key of the slots as observed, and
    `filler` a lemma in lower case that must fill one of them.
    """

    verb: str | None
    reflexive: bool
    schema: str | None
    filler: str | None


def _over_blocks(
    work: Callable[[Analysis], Iterable[Result]],
    paths: PathLike | Iterable[PathLike] | Parsed,
    options: ReadOptions,
    reading: Reading,
) -> Iterator[Result]:
    """Read the files a block of sentences at a time, and yield what `work` gives for each."""
    with TemporaryDirectory() as scratch, inputs.opened(as_paths(paths, Path(scratch))) as given:
        reading.passed_over = [file.reported() for each in given for file in each.unread]
        files = corpora_of((file for each in given for file in each.files), options, Path(scratch))
        reader = CorpusReader(options.profile, reading, options.strict)
        for results in reader.map(lambda analysis: list(work(analysis)), files):
            yield from results


def idiom_uses(store: Store, lang: str, file: InputFile) -> set[int]:
    """Return the line numbers, in a parsed file, of the verbs whose uses count for an idiom."""
    counter = UseCounter(store, lang)

    def found(analysis: Analysis) -> list[int]:
        lines, words = analysis.trees.sentences[:2]
        places = lines.places(words["at"].gather(analysis.uses.verbs["word"]))
        rows = counter.counted(analysis).uses.drop_nulls("idiom")["row"]
        return places["line"].gather(rows).to_list()

    blocks = CorpusReader(counter.profile, Reading(), False).map(found, [file])
    return {line for block in blocks for line in block}


def annotate(
    store: Store,
    paths: PathLike | Iterable[PathLike] | Parsed,
    lang: str,
    parser: str | None,
    strict: bool,
    reading: Reading,
) -> Iterator[str]:
    """Yield the corpus as CoNLL-U, a piece at a time, with its verbs and their arguments marked.

    `parser` is the spaCy model for raw text, and `strict` stops at a broken sentence. The report
    `reading` is filled in as the files are read.
    """
    counter = UseCounter(store, lang)
    options = ReadOptions(counter.profile, strict, parser)

    def marked(analysis: Analysis) -> Iterator[str]:
        verbs, found = analysis.uses.verbs, analysis.uses.slots
        counted = counter.counted(analysis)
        rows = counter.marks(counted)
        rows = rows.with_columns(verbs["word"].gather(rows["row"]))
        slots = counted.arguments.join(rows, on="row", how="semi")
        # A second `=` would break MISC, and `Idiom=` tells the fixed words.
        schema = "Schema=" + WITHOUT_FIXED_WORDS.str.replace_all(" ", "+")
        idiom = "Idiom=" + pl.col("label").str.replace_all("[ |]", "_")
        meaning = pl.format("Meaning={}|MeaningId={}", "number", "meaning")
        on_verbs = rows.select(
            "word",
            mark=pl.concat_str(schema, meaning, idiom, separator="|", ignore_nulls=True),
        )
        words = found.select(
            pl.col("row").cast(pl.UInt32),
            "word",
            position=pl.int_range(pl.len(), dtype=pl.UInt8).over("row"),
        )
        # A word that serves several verbs is marked for the one it hangs on, or else the first.
        is_shared = (
            analysis.trees.heads.take(found["word"].to_numpy()) != found["verb_word"].to_numpy()
        )
        on_heads = (
            words.with_columns(is_shared=is_shared)
            .filter(pl.col("word") != ABSENT)
            .join(slots.drop("verb"), on=["row", "position"])
            .sort("is_shared", "row", "position")
            .unique("word", keep="first")
            .select(
                "word",
                mark=pl.concat_str(
                    "Slot=" + pl.col("slot"),
                    "Category=" + pl.col("category"),
                    separator="|",
                    ignore_nulls=True,
                ),
            )
        )
        marks = pl.concat([on_verbs, on_heads]).group_by("word").agg(pl.col("mark").str.join("|"))
        return with_marks(analysis, marks)

    return _over_blocks(marked, paths, options, reading)


def concordance(
    store: Store,
    paths: PathLike | Iterable[PathLike],
    lang: str | None,
    parser: str | None,
    wanted: Wanted,
    reading: Reading,
) -> Iterator[Hit]:
    """Yield every wanted use in the files, in their order, with its slots as observed.

    `parser` is the spaCy model for raw text. The report `reading` is filled in as the files are
    read.
    """
    languages = store.languages()
    if lang is None and not languages:
        raise InputError("name the language of the files with --lang")
    lang = lang or store.one_language(None).lang
    merged = merged_lemmas(store.decisions(lang))
    spellings = [wanted.verb, *(wrong for wrong, right in merged.items() if right == wanted.verb)]
    options = ReadOptions(
        load_profile(lang, languages.get(lang, Language(lang)).rules), parser=parser
    )

    def hits(analysis: Analysis) -> Iterator[Hit]:
        verbs, slots = analysis.uses.verbs, analysis.uses.slots
        if wanted.verb:
            verbs = verbs.filter(pl.col("verb").is_in(spellings))
        if wanted.reflexive:
            verbs = verbs.filter("reflexive")
        if wanted.filler:
            lemmas = pl.concat_str(
                "head", "conjuncts", separator=CONJUNCT_SEPARATOR, ignore_nulls=True
            )
            filled = slots.filter(
                lemmas.str.to_lowercase().str.split(CONJUNCT_SEPARATOR).list.contains(wanted.filler)
            )
            verbs = verbs.join(filled, on="row", how="semi", maintain_order="left")
        uses = analysis.uses._replace(
            verbs=verbs, slots=slots.join(verbs, on="row", how="semi", maintain_order="left")
        )
        lines, words = analysis.trees.sentences[:2]
        rows = observe(analysis._replace(uses=uses)).with_columns(
            lines.places(words["at"].gather(verbs["word"]))
        )
        if wanted.schema:
            rows = rows.filter(pl.col("schema") == wanted.schema)
        rows = rows.with_row_index("row")
        spans = spans_by_row(rows, split_slots(rows, "heads"))
        for row in rows.iter_rows(named=True):
            file = analysis.block[row["piece"]].file.name
            yield Hit(
                file,
                row["line"],
                row["sentence_id"],
                row["verb"],
                row["schema"],
                row["text"],
                spans.get(row["row"], ()),
            )

    return _over_blocks(hits, paths, options, reading)
