"""Going through a corpus with the lexicon in hand: `annotate` and `concordance`."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock
from typing import NamedTuple, TypeVar

import polars as pl

from valgraph.analytics import pipeline
from valgraph.analytics.curate import corrections
from valgraph.analytics.illustrations import spans_of
from valgraph.analytics.meanings.signs import meaning_of
from valgraph.cypher.store import Store
from valgraph.jobs.stored import learnt
from valgraph.loader.annotation import with_marks
from valgraph.loader.corpus.coding import ABSENT
from valgraph.loader.corpus_reader import Analysis, CorpusReader, observe
from valgraph.loader.files import inputs
from valgraph.loader.input_file import InputFile
from valgraph.loader.profile import Profile, load_profile
from valgraph.loader.reading import ReadOptions, corpora_of
from valgraph.model.decisions import merged_lemmas
from valgraph.model.entry import Hit
from valgraph.model.errors import InputError
from valgraph.model.report import Reading
from valgraph.model.slots import slots_of
from valgraph.model.stored import Language
from valgraph.model.tables.fit import Fit
from valgraph.model.tables.observations import CONJUNCT_SEPARATOR, WITHOUT_FIXED_WORDS
from valgraph.model.tables.stages import Counted
from valgraph.support.paths import PathLike

Result = TypeVar("Result")


class Wanted(NamedTuple):
    """Which uses a concordance lists. None asks for nothing in particular."""

    verb: str | None
    reflexive: bool
    schema: str | None
    filler: str | None


def _over_blocks(
    work: Callable[[Analysis], Iterable[Result]],
    paths: PathLike | Iterable[PathLike],
    options: ReadOptions,
    reading: Reading,
) -> Iterator[Result]:
    with inputs.opened(paths) as given, TemporaryDirectory() as scratch:
        reading.passed_over = [file.reported() for each in given for file in each.unread]
        files = corpora_of((file for each in given for file in each.files), options, Path(scratch))
        reader = CorpusReader(options.profile, reading, options.strict)
        for results in reader.map(lambda analysis: list(work(analysis)), files):
            yield from results


def _counting(store: Store, lang: str) -> tuple[Profile, Callable[[Analysis], Counted]]:
    """A language's rules, and what counts a block's uses as the stored ones were counted."""
    language, fit = learnt.last(store, lang, Fit)
    knowledge = learnt.knowledge_of(store, language)._replace(
        corrections=corrections.of(store.decisions(lang))
    )

    def count(analysis: Analysis) -> Counted:
        observed = observe(analysis, with_sentences=False).with_row_index("row")
        return pipeline.count(observed, fit, knowledge)

    return load_profile(lang, language.rules), count


def idiom_uses(store: Store, lang: str, file: InputFile) -> set[int]:
    """The lines of the verbs in a parsed file whose uses count for an idiom."""
    profile, count = _counting(store, lang)

    def found(analysis: Analysis) -> list[int]:
        lines, words = analysis.trees.sentences[:2]
        places = lines.places(words["at"].gather(analysis.uses.verbs["word"]))
        return places["line"].gather(count(analysis).uses.drop_nulls("idiom")["row"]).to_list()

    blocks = CorpusReader(profile, Reading(), False).map(found, [file])
    return {line for block in blocks for line in block}


def annotate(
    store: Store,
    paths: PathLike | Iterable[PathLike],
    lang: str,
    parser: str | None,
    strict: bool,
    reading: Reading,
) -> Iterator[str]:
    """The corpus as CoNLL-U, a piece at a time, with its verbs and their arguments marked."""
    profile, count = _counting(store, lang)
    options = ReadOptions(profile, strict, parser)
    meanings = _Meanings(store, lang)

    def marked(analysis: Analysis) -> Iterator[str]:
        verbs, found = analysis.uses.verbs, analysis.uses.slots
        rows, slots, *_ = count(analysis)
        rows = meanings.added_to(rows.with_columns(verbs["word"]))
        slots = slots.join(rows, on="row", how="semi")
        # A second `=` would break MISC, and `Idiom=` tells the fixed words.
        schema = "Schema=" + WITHOUT_FIXED_WORDS.str.replace_all(" ", "+")
        idiom = "Idiom=" + pl.col("label").str.replace_all("[ |]", "_")
        on_verbs = rows.select(
            "word",
            mark=pl.concat_str(
                schema, "Meaning=" + pl.col("meaning"), idiom, separator="|", ignore_nulls=True
            ),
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


class _Meanings:
    """The number of each use's meaning in its verb's entry, which is read once."""

    def __init__(self, store: Store, lang: str) -> None:
        self._store, self._lang = store, lang
        self._lock = Lock()
        # By verb, schema and frame. A schema's own meaning is under the frame None.
        self._numbers: dict[str, dict[str, dict[str | None, int | None]]] = {}
        self._idioms: dict[str, dict[str, str]] = {}  # labels, by verb and schema

    def added_to(self, rows: pl.DataFrame) -> pl.DataFrame:
        """The rows whose schema is in their verb's entry, with `meaning` and an idiom's `label`."""
        key = ["verb", "schema", "frame"]
        kinds = rows.select(key).drop_nulls("schema").unique()
        with self._lock:
            self._read(set(kinds["verb"]) - self._numbers.keys())
        found = []
        for verb, schema, frame in kinds.iter_rows():
            if numbers := self._numbers[verb].get(schema):
                number = numbers.get(frame, numbers[None])
                meaning = None if number is None else str(number + 1)
                found.append((verb, schema, frame, meaning, self._idioms[verb].get(schema)))
        columns = dict.fromkeys([*key, "meaning", "label"], pl.String)
        meanings = pl.DataFrame(found, columns, orient="row")
        return rows.join(meanings, on=key, nulls_equal=True)

    def _read(self, verbs: set[str]) -> None:
        self._numbers |= {verb: {} for verb in verbs}
        for entry in self._store.entries([(self._lang, verb) for verb in verbs]):
            self._idioms[entry.lemma] = entry.idiom_labels
            for schema in entry.all_schemata:
                numbers = self._numbers[entry.lemma][schema.key] = {}
                numbers[None] = meaning_of(entry, schema.key, None)
                for compound in schema.compound_frames:
                    number = meaning_of(entry, schema.key, compound.frames[0])
                    numbers |= {schema.frames[place].key: number for place in compound.frames}


def concordance(
    store: Store,
    paths: PathLike | Iterable[PathLike],
    lang: str | None,
    parser: str | None,
    wanted: Wanted,
    reading: Reading,
) -> Iterator[Hit]:
    """Every use that is wanted, in the order of the files, with its slots as observed."""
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
        for row in rows.iter_rows(named=True):
            names = slots_of(row["schema"])
            spans = sorted(
                spans_of(row["starts"], row["ends"], names, range(len(names))),
                key=lambda span: span.start,
            )
            file = analysis.block[row["piece"]].file.name
            yield Hit(
                file,
                row["line"],
                row["sentence_id"],
                row["verb"],
                row["schema"],
                row["text"],
                tuple(spans),
            )

    return _over_blocks(hits, paths, options, reading)
