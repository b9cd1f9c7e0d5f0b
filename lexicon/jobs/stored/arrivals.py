"""The files that a load brings to each source: which to read, and how they join what it holds."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import UTC, datetime
from types import MappingProxyType
from typing import NamedTuple

import polars as pl

from valgraph.cypher.store import Store
from valgraph.jobs.stored import format_1
from valgraph.jobs.stored.documents import described, metadata_of
from valgraph.jobs.stored.holdings import Holding, between_files
from valgraph.loader.files.inputs import Batch
from valgraph.loader.reading import in_runs
from valgraph.model.errors import InputError
from valgraph.model.stored import Source
from valgraph.model.tables.observations import FILE_DIGITS, FORMAT_1_FILE
from valgraph.model.tables.source_tables import Contents, as_ranges, outside


class Way(NamedTuple):
    """How files are to join the sources of a language."""

    lang: str
    replace: bool
    append: bool
    keeps_sentences: bool
    rules_version: str
    has_parser: bool


class Arrival(NamedTuple):
    """The files to read for a source, and what that was if they add to it.

    An `upgrade` brings all that the source has in format 1.
    """

    batch: Batch
    keeps_sentences: bool
    earlier: Source | None = None
    openings: format_1.Openings = MappingProxyType({})
    is_upgrade: bool = False


def with_old_names(
    batches: Mapping[str, Batch], stored: Mapping[str, Source], lang: str
) -> dict[str, Batch]:
    """The files of a source of format 1 go to it again, wherever they lie now."""
    result = dict(batches)
    for source in stored.values():
        if source.lang != lang or not source.old_files or source.name in result:
            continue
        old = set(source.old_files)
        names = [name for name in result if name not in stored and result[name].files.keys() <= old]
        if {digest for name in names for digest in result[name].files} == old:
            result[source.name] = Batch.joined([result.pop(name) for name in names])
    return result


def arrival(
    name: str, batch: Batch, old: Source | None, others: Sequence[Source], way: Way
) -> Arrival:
    """What to do with a source's files. `others` are the language's other sources that stay."""
    if old and old.lang != way.lang:
        raise InputError(
            f"the source {name!r} exists in {old.lang}; give another name with --source"
        )
    if old and way.replace:
        was = set(old.files), old.rules_version, old.keeps_sentences, old.old_files
        # Which parser made a source is not stored.
        if (
            was == (set(batch.files), way.rules_version, way.keeps_sentences, ())
            and not way.has_parser
        ):
            return Arrival(batch.without(old.files), way.keeps_sentences, old)
        return Arrival(batch, way.keeps_sentences, None, _openings(batch, others))
    keeps = way.keeps_sentences and (old is None or old.keeps_sentences)
    known = {digest for each in others if each.keeps_sentences >= keeps for digest in each.files}
    own = old.files if old else ()
    if old and not way.append and batch.files.keys() - known - set(own):
        raise InputError(
            f"the source {name!r} exists, with other content; give --append to add to it, "
            "--replace to replace it, or another name with --source"
        )
    openings = _openings(batch, [*others, old] if old else others)
    found = {digest for each in openings.values() for digest in each}
    is_upgrade = bool(old and old.old_files and found.issuperset(old.old_files))
    if not is_upgrade:
        batch = batch.without(own)
        if batch.files.keys() <= known and not (old and way.append):
            batch = batch.without(known)
    if old and old.keeps_sentences and not keeps and not (is_upgrade and own == old.old_files):
        raise InputError(
            f"the source {name!r} keeps its sentences; "
            "to store it without them, load all its files with --replace"
        )
    return Arrival(batch, keeps, old, openings, is_upgrade)


def _openings(batch: Batch, sources: Iterable[Source]) -> format_1.Openings:
    return format_1.openings(batch.files, {each for source in sources for each in source.old_files})


def remaining(held: Holding, arrived: Arrival) -> Holding:
    """What a source holds, less what an upgrade brings again."""
    if not arrived.is_upgrade:
        return held
    again = [FORMAT_1_FILE, *(digest[:FILE_DIGITS] for digest in arrived.batch.files)]
    stays = ~pl.col("file").is_in(again)
    return held._replace(
        lines=held.lines.filter(stays),
        uses=lambda: (part.filter(stays) for part in held.uses()),
        old_files=(),
    )


def joined_source(
    store: Store, arrived: Arrival, held: Sequence[Holding], comments: pl.DataFrame, way: Way
) -> Source | None:
    """The source of these holdings, the new one last, without the repeats among them.

    None if the new one adds nothing. Its figures are left for `holdings.settled`.
    """
    copies, earlier = between_files(held), arrived.earlier
    if not (arrived.is_upgrade or held[-1].lines["uses"].filter(~copies[-1]).sum()):
        return None
    index = pl.concat(each.lines.filter(~copy) for each, copy in zip(held, copies, strict=True))
    repeats = [as_ranges(each.lines, copy) for each, copy in zip(held, copies, strict=True)]

    def kept() -> Iterator[Contents]:
        for each, ranges in zip(held, repeats, strict=True):
            yield from (Contents(outside(part, ranges)) for part in each.uses())

    stays = earlier if len(held) > 1 and len(held[0].lines) else None
    versions = {way.rules_version, *(stays.rules_version.split() if stays else ())}
    source = Source(
        name=held[-1].name,
        lang=way.lang,
        loaded=datetime.now(UTC),
        files=tuple(dict.fromkeys((*(stays.files if stays else ()), *arrived.batch.files))),
        rules_version=" ".join(sorted(versions)),
        sentences=0,
        words=0,
        verb_uses=0,
        has_rivals=bool(stays and stays.has_rivals)
        or any(part["group"].count() for part in held[-1].uses()),
        table=store.put_runs(run.uses for run in in_runs(kept())),
        tables={"index": store.put_table(index)},
        keeps_sentences=arrived.keeps_sentences,
        old_files=held[0].old_files,
    )
    metadata = pl.concat([comments, *([metadata_of(store, earlier)] if earlier else ())])
    documents = index["document"].unique().implode()
    return described(store, source, metadata.filter(pl.col("document").is_in(documents)))
