"""What a load does to each source: which files to read, and how they join what is stored.

A scheduled load is given the same folder again and again. It must not read or count a file twice,
nor change a source unless it was told to. So the files' digests are compared with the stored ones
before anything is read. Here, with `--append`, only the new file is left to read:

>>> figures = {"sentences": 1, "words": 3, "verb_uses": 1, "loaded": datetime.now(UTC)}
>>> old = Source(name="news", lang="pl", files=("may",), rules_version="", table="", **figures)
>>> from types import SimpleNamespace
>>> files = {digest: SimpleNamespace(name=f"{digest}.conllu") for digest in ("may", "june")}
>>> append = LoadOptions("pl", False, True, None, "", False)
>>> update = plan_update("news", Batch(files, {}, []), old, [], append)
>>> list(update.batch.files), update.batch.repeated
(['june'], ['may.conllu'])
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import UTC, datetime
from types import MappingProxyType
from typing import NamedTuple

import polars as pl

from valgraph.cypher.store import Store
from valgraph.jobs.stored.documents import metadata_of, with_metadata
from valgraph.jobs.stored.migrations import format_1
from valgraph.jobs.stored.source_data import SourceData, repeats_between_files
from valgraph.loader import documents
from valgraph.loader.files.inputs import Batch
from valgraph.loader.reading import in_runs
from valgraph.model.errors import InputError
from valgraph.model.loading.stored import Source
from valgraph.model.tables.observations import FILE_DIGITS, FORMAT_1_FILE, complete
from valgraph.model.tables.source_tables import Contents, as_index, as_ranges, outside


class LoadOptions(NamedTuple):
    """The options of a load that decide how its files join the sources of a language.

    Attributes:
        lang: The language's code.
        replace: Whether the files replace a stored source of the same name.
        append: Whether they may add to such a source.
        keeps_sentences: Whether to store sentences. With None, a stored source stays as it is,
            and a new one stores them.
        rules_version: The version of the rules with which the files are read.
        has_parser: Whether the user named a parser for raw text.
    """

    lang: str
    replace: bool
    append: bool
    keeps_sentences: bool | None
    rules_version: str
    has_parser: bool


class SourceUpdate(NamedTuple):
    """What a load is to do to one source.

    Attributes:
        batch: The files that must be read.
        keeps_sentences: Whether their sentences are stored.
        earlier: The stored source that they add to, or None if they make or replace one.
        old_prefixes: The files of format 1 that each of them starts with.
        is_upgrade: Whether they include all that the source has in format 1, and so replace that.
    """

    batch: Batch
    keeps_sentences: bool
    earlier: Source | None = None
    old_prefixes: format_1.OldPrefixes = MappingProxyType({})
    is_upgrade: bool = False


def with_old_names(
    batches: Mapping[str, Batch], stored: Mapping[str, Source], lang: str
) -> dict[str, Batch]:
    """Return the batches by source name, with a format 1 source's files under its name again.

    If batches that would make new sources together have exactly the files of a source of format 1,
    they are joined under that source's name, wherever the files lie now.
    """
    result = dict(batches)
    for source in stored.values():
        if source.lang != lang or not source.old_files or source.name in result:
            continue
        old = set(source.old_files)
        names = [name for name in result if name not in stored and result[name].files.keys() <= old]
        if {digest for name in names for digest in result[name].files} == old:
            result[source.name] = Batch.joined([result.pop(name) for name in names])
    return result


def plan_update(
    name: str, batch: Batch, old: Source | None, others: Sequence[Source], options: LoadOptions
) -> SourceUpdate:
    """Decide which files of `batch` must be read for the source `name`, and how they join it.

    `old` is the stored source of that name, if any, and `others` are the language's other sources
    that stay. Raise InputError if the options do not allow the change.
    """
    if old and old.lang != options.lang:
        raise InputError(
            f"the source {name!r} exists in {old.lang}; give another name with --source"
        )
    keeps = options.keeps_sentences
    if keeps is None:
        keeps = old.keeps_sentences if old else True
    if old and options.replace:
        was = set(old.files), old.rules_version, old.keeps_sentences, old.old_files
        # An unchanged source need not be read again. But it must be if a parser is named, as the
        # one that made it is not stored, or if it lacks `comments`, as in format 2.
        is_same = was == (set(batch.files), options.rules_version, keeps, ())
        if is_same and "comments" in old.tables and not options.has_parser:
            return SourceUpdate(batch.without(old.files), keeps, old)
        return SourceUpdate(batch, keeps, None, _old_prefixes(batch, others))

    own = old.files if old else ()
    if old and not options.append and batch.files.keys() - set(own):
        raise InputError(
            f"the source {name!r} exists, with other content; give --append to add to it, "
            "--replace to replace it, or another name with --source"
        )
    if old and keeps and not old.keeps_sentences:
        raise InputError(
            f"the source {name!r} has no sentences; "
            "to store them, load all its files with --replace --sentences"
        )
    old_prefixes = _old_prefixes(batch, [*others, old] if old else others)
    found = {digest for each in old_prefixes.values() for digest in each}
    is_upgrade = bool(old and old.old_files and found.issuperset(old.old_files))
    if not is_upgrade:
        batch = batch.without(own)
    if old and old.keeps_sentences and not keeps and not (is_upgrade and own == old.old_files):
        raise InputError(
            f"the source {name!r} keeps its sentences; "
            "to store it without them, load all its files with --replace"
        )
    return SourceUpdate(batch, keeps, old, old_prefixes, is_upgrade)


def _old_prefixes(batch: Batch, sources: Iterable[Source]) -> format_1.OldPrefixes:
    return format_1.old_prefixes(
        batch.files, {each for source in sources for each in source.old_files}
    )


def without_reread_files(data: SourceData, update: SourceUpdate) -> SourceData:
    """Return a stored source's data without what an upgrade reads again.

    That is its rows of format 1, and the files of the update. Any other update leaves it whole.
    """
    if not update.is_upgrade:
        return data
    again = [FORMAT_1_FILE, *(digest[:FILE_DIGITS] for digest in update.batch.files)]
    stays = ~pl.col("file").is_in(again)
    return data._replace(
        lines=data.lines.filter(stays),
        uses=lambda: (part.filter(stays) for part in data.uses()),
        old_files=(),
    )


def joined_source(
    store: Store,
    update: SourceUpdate,
    data: Sequence[SourceData],
    comments: pl.DataFrame,
    options: LoadOptions,
) -> Source | None:
    """Store the tables of a source that is made of `data`, and return the source.

    `data` has what stays of the stored source, if anything, and then the new files. Text that one
    file repeats from another is stored once. `comments` is the metadata in the new files' comments.

    Return None if the new files add nothing. The source's figures are left at 0, for
    `holdings.with_repeats_resolved` to fill in.
    """
    copies, earlier = repeats_between_files(data), update.earlier
    if len(data) > 1 and not (
        update.is_upgrade or data[-1].lines["uses"].filter(~copies[-1]).sum()
    ):
        return None
    *before, new = (each.lines.filter(~copy) for each, copy in zip(data, copies, strict=True))
    # An earlier version of a new document gives up its id to it.
    replaced = data[0].lines["document"].filter(copies[0]).implode()
    taken = pl.concat([each["document"] for each in (*before, new.clear())])
    new, comments = documents.with_unique_ids(
        documents.Documents(data[-1].lines, comments),
        taken.filter(~taken.is_in(replaced)),
        copies[-1],
    )
    new = new.filter(~copies[-1])
    index = pl.concat([*before, as_index(new)])
    repeats = [as_ranges(each.lines, copy) for each, copy in zip(data, copies, strict=True)]

    def kept() -> Iterator[Contents]:
        for each, ranges in zip(data, repeats, strict=True):
            for part in each.uses():
                uses = complete(outside(part, ranges))
                yield Contents(documents.in_documents(uses, new) if each is data[-1] else uses)

    comments = comments.join(new, on=["file", "document"], how="semi").drop("file")
    is_kept = pl.col("document").is_in(index["document"].unique().implode())
    tables = {"index": index, "comments": comments}
    if len(own := new.select("document", "sentence_fields").drop_nulls().unique()):
        tables["sentence_fields"] = own
    for role in ("comments", "sentence_fields"):
        if earlier and role in earlier.tables:
            stored = store.table(earlier.tables[role]).filter(is_kept)
            tables[role] = pl.concat([stored, tables.get(role, stored.clear())])
    if earlier and "comments" not in earlier.tables:
        del tables["comments"]  # the comments of its earlier files are not known

    stays = earlier if len(data) > 1 and len(data[0].lines) else None
    versions = {options.rules_version, *(stays.rules_version.split() if stays else ())}
    source = Source(
        name=data[-1].name,
        lang=options.lang,
        loaded=datetime.now(UTC),
        files=tuple(dict.fromkeys((*(stays.files if stays else ()), *update.batch.files))),
        rules_version=" ".join(sorted(versions)),
        sentences=0,
        words=0,
        verb_uses=0,
        has_rivals=bool(stays and stays.has_rivals)
        or any(part["group"].count() for part in data[-1].uses()),
        table=store.put_runs((run.uses for run in in_runs(kept())), keep_in_memory=True),
        tables=store.put_tables(tables),
        keeps_sentences=update.keeps_sentences,
        old_files=data[0].old_files,
        unfitted_files=(*(stays.unfitted_files if stays else ()), *new["file"].unique().sort()),
    )
    older = [metadata_of(store, earlier).filter(is_kept)] if earlier else []
    return with_metadata(store, source, comments, *older)
