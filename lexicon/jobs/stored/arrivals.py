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
from valgraph.loader import documents
from valgraph.loader.files.inputs import Batch
from valgraph.loader.reading import in_runs
from valgraph.model.errors import InputError
from valgraph.model.loading.stored import Source
from valgraph.model.tables.observations import FILE_DIGITS, FORMAT_1_FILE, complete
from valgraph.model.tables.source_tables import Contents, as_index, as_ranges, outside


class Way(NamedTuple):
    """How files are to join the sources of a language."""

    lang: str
    replace: bool
    append: bool
    keeps_sentences: bool | None  # None leaves a source as it is, and a new one keeps them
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
    keeps = way.keeps_sentences
    if keeps is None:
        keeps = old.keeps_sentences if old else True
    if old and way.replace:
        was = set(old.files), old.rules_version, old.keeps_sentences, old.old_files
        # Which parser made a source is not stored, and one without `comments` is of format 2.
        is_same = was == (set(batch.files), way.rules_version, keeps, ())
        if is_same and "comments" in old.tables and not way.has_parser:
            return Arrival(batch.without(old.files), keeps, old)
        return Arrival(batch, keeps, None, _openings(batch, others))

    own = old.files if old else ()
    if old and not way.append and batch.files.keys() - set(own):
        raise InputError(
            f"the source {name!r} exists, with other content; give --append to add to it, "
            "--replace to replace it, or another name with --source"
        )
    if old and keeps and not old.keeps_sentences:
        raise InputError(
            f"the source {name!r} has no sentences; "
            "to store them, load all its files with --replace --sentences"
        )
    openings = _openings(batch, [*others, old] if old else others)
    found = {digest for each in openings.values() for digest in each}
    is_upgrade = bool(old and old.old_files and found.issuperset(old.old_files))
    if not is_upgrade:
        batch = batch.without(own)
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
    if len(held) > 1 and not (
        arrived.is_upgrade or held[-1].lines["uses"].filter(~copies[-1]).sum()
    ):
        return None
    *before, new = (each.lines.filter(~copy) for each, copy in zip(held, copies, strict=True))
    # An earlier version of a new document gives up its id to it.
    replaced = held[0].lines["document"].filter(copies[0]).implode()
    taken = pl.concat([each["document"] for each in (*before, new.clear())])
    new, comments = documents.told_apart(
        documents.Documents(held[-1].lines, comments),
        taken.filter(~taken.is_in(replaced)),
        copies[-1],
    )
    new = new.filter(~copies[-1])
    index = pl.concat([*before, as_index(new)])
    repeats = [as_ranges(each.lines, copy) for each, copy in zip(held, copies, strict=True)]

    def kept() -> Iterator[Contents]:
        for each, ranges in zip(held, repeats, strict=True):
            for part in each.uses():
                uses = complete(outside(part, ranges))
                yield Contents(documents.in_documents(uses, new) if each is held[-1] else uses)

    comments = comments.join(new, on=["file", "document"], how="semi").drop("file")
    is_held = pl.col("document").is_in(index["document"].unique().implode())
    tables = {"index": index, "comments": comments}
    if len(own := new.select("document", "sentence_fields").drop_nulls().unique()):
        tables["sentence_fields"] = own
    for role in ("comments", "sentence_fields"):
        if earlier and role in earlier.tables:
            stored = store.table(earlier.tables[role]).filter(is_held)
            tables[role] = pl.concat([stored, tables.get(role, stored.clear())])
    if earlier and "comments" not in earlier.tables:
        del tables["comments"]  # those of its earlier files are not known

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
        table=store.put_runs((run.uses for run in in_runs(kept())), at_hand=True),
        tables=store.put_tables(tables),
        keeps_sentences=arrived.keeps_sentences,
        old_files=held[0].old_files,
        unfitted_files=(*(stays.unfitted_files if stays else ()), *new["file"].unique().sort()),
    )
    older = [metadata_of(store, earlier).filter(is_held)] if earlier else []
    return described(store, source, comments, *older)
