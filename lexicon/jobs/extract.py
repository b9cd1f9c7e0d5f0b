"""Reading corpora into a table of observations, with no database."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import polars as pl

from valgraph.analytics.repair.rivals import select
from valgraph.loader import documents
from valgraph.loader.files import inputs
from valgraph.loader.files.inputs import Batch
from valgraph.loader.input_file import InputFile
from valgraph.loader.on_dask import read_on_cluster
from valgraph.loader.profile import Profile, load_profile
from valgraph.loader.reading import ReadOptions, in_runs, merged, read_observations
from valgraph.model.counts import tidy
from valgraph.model.loading.languages import usual_code
from valgraph.model.loading.report import Reading
from valgraph.model.tables import observations
from valgraph.model.tables.source_tables import Contents, joined
from valgraph.support.cluster import Cluster, connected
from valgraph.support.paths import PathLike
from valgraph.support.progress import Progress, silent


class Extraction(NamedTuple):
    """Observations, and the report of reading them."""

    observations: pl.DataFrame
    reading: Reading


def extract(
    paths: PathLike | Iterable[PathLike],
    lang: str,
    *,
    rules: PathLike | None = None,
    remembered: str | None = None,
    parser: str | None = None,
    strict: bool = False,
    with_sentences: bool = True,
    scheduler: str | None = None,
    progress: Progress = silent,
) -> Extraction:
    """Read files or folders, and return what each verb was seen with, and a report.

    Args:
        paths: The files or folders.
        lang: The language's code, such as `pl`.
        rules: A profile to lay over the language's own.
        remembered: The text of such a profile, as a lexicon stores it, in place of `rules`.
        parser: The spaCy model that parses raw text.
        strict: Whether a broken sentence is an error, instead of being skipped.
        with_sentences: Whether each use has its sentence and document. If not, like uses are
            added up.
        scheduler: The address of a Dask cluster on which to read.
        progress: What is told of the progress.
    """
    profile = profile_with(usual_code(lang), rules, remembered)[0]
    with inputs.opened(paths) as given, connected(scheduler) as cluster:
        with progress("Checking files"):
            files = [file for each in given for file in each.files]
            batch = inputs.distinct(files, [file for each in given for file in each.unread])
        options, reading = ReadOptions(profile, strict, parser, with_sentences), Reading()
        runs = read(batch, options, reading, progress, cluster)
        table = _in_documents(joined(runs)) if with_sentences else merged(runs)
    return Extraction(observations.in_order(table), reading)


def _in_documents(found: Contents) -> pl.DataFrame:
    """Return the uses, each with the id of its document, made unique among the files."""
    named = documents.split_into_documents(found.listed, found.comments)
    no_repeats = pl.repeat(False, len(named.lines), eager=True)
    lines = documents.with_unique_ids(named, pl.Series(dtype=pl.String), no_repeats).lines
    return observations.merge([documents.in_documents(found.uses, lines)])


def read(
    batch: Batch,
    options: ReadOptions,
    reading: Reading,
    progress: Progress,
    cluster: Cluster | None,
) -> Iterator[Contents]:
    """Yield the observations of some files, in batches that fit in memory.

    The report `reading` is filled in, and is complete once the last batch has been taken.
    """
    reading.repeated_files = batch.repeated
    reading.passed_over = [each.reported() for each in batch.unread]
    totals = []
    with progress("Reading", batch.size) as advance:
        if cluster and batch.files:
            tables = read_on_cluster(cluster, batch, options, reading, advance)
        else:
            tables = read_observations(batch.files, options, reading, advance)
        for run in in_runs(tables):
            totals.append(_totals(run.uses))
            yield run
            del run  # or it would stay while the next is read
    if totals:
        # Of rival analyses only one counts.
        counted = select(pl.concat(totals).with_row_index("row"))
        reading.verbs = counted["verb"].n_unique()
        reading.verb_uses = tidy(counted.select(observations.total()).item())


def _totals(table: pl.DataFrame) -> pl.DataFrame:
    """Add up the observations by verb and schema, but keep each rival analysis as its own row."""
    key, is_rival = ["verb", "schema", "group"], pl.col("group").is_not_null()
    certain = table.select(*key, "count").filter(~is_rival).group_by(key).agg(observations.total())
    return pl.concat([certain, table.filter(is_rival).select(*key, "count")])


def profile_with(
    lang: str, rules: PathLike | None, remembered: str | None = None
) -> tuple[Profile, str | None]:
    """Return a language's profile, and the text of the user's rules that are laid over it.

    Those come from the file `rules`, or without one from `remembered`, which is the stored text. If
    `rules` is `default`, there are none, and the text is None.
    """
    if rules is None:
        return load_profile(lang, remembered), remembered
    text = None if rules == "default" else "".join(InputFile.at(rules).lines())
    return load_profile(lang, text, str(rules)), text
