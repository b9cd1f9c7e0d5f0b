"""Corpora into a table of observations, with no database."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import polars as pl

from valgraph.cluster import read_on_cluster
from valgraph.destinations import output
from valgraph.loader import inputs
from valgraph.loader.counts import REQUIRED
from valgraph.loader.files import CORPUS_SUFFIXES, InputFile
from valgraph.loader.inputs import Batch
from valgraph.loader.profile import Profile, load_profile
from valgraph.loader.reading import ReadOptions, in_runs, merged, read_observations
from valgraph.model import observations
from valgraph.model.entry import tidy
from valgraph.model.errors import InputError
from valgraph.model.paths import PathLike
from valgraph.model.progress import Progress, silent
from valgraph.model.report import Reading
from valgraph.model.settings import parse_language
from valgraph.model.spreadsheet import guarded


class Extraction(NamedTuple):
    """Observations, and the report of reading them."""

    observations: pl.DataFrame
    reading: Reading


def extract(
    paths: PathLike | Iterable[PathLike],
    lang: str,
    *,
    rules: PathLike | None = None,
    parser: str | None = None,
    strict: bool = False,
    with_sentences: bool = True,
    scheduler: str | None = None,
    progress: Progress = silent,
) -> Extraction:
    """What each verb was seen with in some files or folders."""
    profile = profile_with(parse_language(lang), rules)[0]
    with inputs.opened(paths) as given:
        with progress("Checking files"):
            batch = inputs.distinct([file for each in given for file in each.files], set())
        options, reading = ReadOptions(profile, strict, parser, with_sentences), Reading()
        table = merged(read(batch, options, reading, progress, scheduler))
    return Extraction(observations.in_order(table), reading)


def write_observations(table: pl.DataFrame, path: PathLike | None) -> None:
    """As Parquet if the path ends so, and otherwise without sentences, as CSV or TSV."""
    with output(path) as file:
        if keeps_sentences(path):
            table.write_parquet(file)
        else:
            separator = "," if str(path).lower().endswith(".csv") else "\t"
            # With all six decimals, 1.125 cannot be taken for a thousand and more.
            _as_text(table).write_csv(
                file, separator=separator, float_scientific=False, float_precision=6
            )


def _as_text(table: pl.DataFrame) -> pl.DataFrame:
    if table["text"].count():
        table = observations.in_order(observations.complete(observations.without_sentences(table)))
    if (whole := table["count"].cast(pl.Int64, strict=False)).eq_missing(table["count"]).all():
        table = table.with_columns(whole)
    rest = [name for name in observations.IDENTITY if name not in REQUIRED]
    return table.select(*REQUIRED, *rest).with_columns(
        guarded(pl.col("verb", "heads", "conjuncts", "aspect", "group"))
    )


def keeps_sentences(path: PathLike | None) -> bool:
    """Whether observations written there will have their example sentences."""
    suffix = Path(path or "").suffix.lower()
    if suffix in (
        ".gz",
        ".bz2",
        ".xz",
        ".zip",
        ".xlsx",
        ".xls",
        ".json",
        ".jsonl",
        *CORPUS_SUFFIXES,
    ):
        raise InputError("counts are written as .tsv, .csv or .parquet", path)
    return suffix == ".parquet"


def read(
    batch: Batch, options: ReadOptions, reading: Reading, progress: Progress, scheduler: str | None
) -> Iterator[pl.DataFrame]:
    """The observations of some files, a run at a time. At the end `reading` has their figures."""
    reading.repeated_files = batch.repeated
    verbs: set[str] = set()
    with progress("Reading", batch.size) as advance:
        if scheduler and batch.files:
            tables = read_on_cluster(scheduler, batch, options, reading, advance)
        else:
            tables = read_observations(batch.files, options, reading, advance)
        for table in in_runs(tables):
            verbs.update(table["verb"].unique())
            reading.verbs = len(verbs)
            reading.verb_uses = tidy(reading.verb_uses + table.select(observations.total()).item())
            yield table


def profile_with(
    lang: str, rules: PathLike | None, remembered: str | None = None
) -> tuple[Profile, str | None]:
    """A language's profile and the text of the user's part: the file given, or as remembered."""
    if rules is None:
        return load_profile(lang, remembered), remembered
    text = None if rules == "default" else "".join(InputFile.at(rules).lines())
    return load_profile(lang, text, str(rules)), text
