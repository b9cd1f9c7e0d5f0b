"""The metadata of the documents in a language's sources, such as their authors and years."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

import polars as pl
from msgspec.structs import replace

from valgraph.cypher.store import Store
from valgraph.loader.files import folders, inputs
from valgraph.loader.files.inputs import Batch
from valgraph.loader.tables import metadata as reader
from valgraph.loader.tables.metadata import MetadataTable
from valgraph.loader.tables.table import LINE
from valgraph.model.errors import InputError
from valgraph.model.loading.documents import CITATION, usual_name
from valgraph.model.loading.stored import Source
from valgraph.model.tables.source_tables import METADATA
from valgraph.support.paths import PathLike
from valgraph.views.plurals import counted

_ROWS_SHOWN = 5  # how many unused rows of a table a note names
# The columns that say what a field describes: a whole document if `sentence_fields` is null, or
# else those of its sentences that have these fields of their own, such as one speaker's.
METADATA_KEY = ["source", "document", "sentence_fields"]
# Tables of metadata, under the name of their source or of the path that they were given as.
Tables = Mapping[str, Sequence[MetadataTable]]


def documents_of(store: Store, lang: str) -> pl.DataFrame:
    """Return the metadata of a language's documents: `source`, `document`, `field` and `value`.

    Fields are named in lower case.
    """
    tables = {each.name: metadata_of(store, each) for each in store.sources() if each.lang == lang}
    return pl.concat(
        table.with_columns(source=pl.lit(name)).select("source", *METADATA)
        for name, table in (tables or {"": pl.DataFrame(schema=METADATA)}).items()
    )


def metadata_of(store: Store, source: Source, role: str = "metadata") -> pl.DataFrame:
    """Return the metadata of one source's documents: `document`, `field` and `value`.

    With the `role` "comments", return only what the comments in its corpus files say.
    """
    key = source.tables.get(role)
    return store.table(key) if key else pl.DataFrame(schema=METADATA)


def sentence_fields_of(store: Store, lang: str) -> pl.DataFrame:
    """Return a row of `document`, `sentence_fields` and `source` for each set of such fields.

    `sentence_fields` is a sentence's own metadata, as `field=value` pairs joined by tabs.
    """
    columns = dict.fromkeys(("document", "sentence_fields", "source"), pl.String)
    tables = (
        store.table(key).with_columns(source=pl.lit(each.name))
        for each in store.sources()
        if each.lang == lang and (key := each.tables.get("sentence_fields"))
    )
    return pl.concat([pl.DataFrame(schema=columns), *tables])


def fields_of(store: Store, lang: str) -> pl.DataFrame:
    """Return all metadata of documents and sentences, as METADATA_KEY, `field` and `value`.

    Where `author`, `title` or `year` is missing, it is taken from the field that a citation would
    show in its place.
    """
    pair = pl.col("sentence_fields").str.split("\t")
    of_sentences = (
        sentence_fields_of(store, lang)
        .with_columns(pair=pair)
        .explode("pair")
        .with_columns(pl.col("pair").str.splitn("=", 2).struct.rename_fields(["field", "value"]))
        .unnest("pair")
    )
    known = pl.concat([documents_of(store, lang), of_sentences], how="diagonal")
    names = known["field"].unique().sort()
    derived = [
        known.filter(field=name).with_columns(
            value=pl.col("value").str.extract(r"(\d{4})" if part == "date" else "(.+)"),
            field=pl.lit("year" if part == "date" else part),
        )
        for part, usual in CITATION.items()
        for each in usual
        for name in names
        if usual_name(name) == each
    ]
    return (
        pl.concat([known, *derived])
        .drop_nulls("value")
        .unique([*METADATA_KEY, "field"], keep="first")
    )


def with_metadata(store: Store, source: Source, *tables: pl.DataFrame) -> Source:
    """Store these tables as a source's metadata, and return the updated source.

    If several give a value for the same field of a document, the last one wins.
    """
    key = ["document", "field"]
    metadata = pl.concat(tables).unique(key, keep="last").sort(key)
    if metadata.equals(metadata_of(store, source)):
        return source
    return replace(source, tables=source.tables | {"metadata": store.put_table(metadata)})


def given_tables(paths: Sequence[PathLike]) -> Tables:
    """Read the tables of metadata in these files or folders, and return them by path."""
    with inputs.opened(paths, folders.metadata) as given:
        return {
            str(path): list(map(reader.read_metadata, each.files))
            for path, each in zip(paths, given, strict=True)
        }


def tables_beside(batches: Mapping[str, Batch]) -> tuple[Tables, list[str]]:
    """Read the ParlaMint metadata that lies among or beside each source's files.

    Return the tables by source, and a note for each that cannot be read. That is not an error,
    since the user did not ask for these tables.
    """
    found: dict[str, list[MetadataTable]] = {name: [] for name in batches}
    notes = []
    for name, batch in batches.items():
        within = (each.file for each in batch.unread if reader.is_parlamint(each.file))
        for file in (*within, *filter(None, map(reader.beside, batch.files.values()))):
            try:
                found[name].append(reader.read_metadata(file))
            except InputError as error:
                notes.append(f"Passed over, as metadata that cannot be read: {error}")
    return found, notes


def with_tables(
    store: Store, sources: Sequence[Source], beside: Tables, given: Tables
) -> tuple[dict[str, Source], list[str]]:
    """Add the metadata in some tables to the sources whose documents they describe.

    `beside` has the tables that were found with each source's files. `given` has those that the
    user named, which apply to every source. Return the sources that had tables to apply, by name,
    and notes on the given rows that name no document. Refuse a path that describes no document at
    all.
    """
    result, tables = {}, [table for own in given.values() for table in own]
    used: defaultdict[str, set[int]] = defaultdict(set)
    for source in sources:
        if every := [*beside.get(source.name, ()), *tables]:
            names = reader.names_in(store.table(source.tables["index"]))
            told = [metadata_of(store, source)]
            for table in every:
                metadata, lines = table.about(names)
                told.append(metadata)
                used[table.file].update(lines)
            result[source.name] = with_metadata(store, source, *told)
    for path, own in given.items():
        if not any(used[table.file] for table in own):
            cause = "it describes no document of the sources"
            raise InputError(f"{cause}; a row must give a `# newdoc id` or a file's name", path)
    return result, [
        note for table in tables for note in _note_on_unused_rows(table, used[table.file])
    ]


def _note_on_unused_rows(table: MetadataTable, used: set[int]) -> Iterator[str]:
    others = table.rows.filter(~pl.col(LINE).is_in(list(used))).select(LINE, table.keys[0])
    if len(others):
        shown = [f"{name!r} (line {line})" for line, name in others.head(_ROWS_SHOWN).iter_rows()]
        more = ", …" * (len(others) > _ROWS_SHOWN)
        rows = counted(len(others), "row")
        yield f"No document is named by {rows} of {table.file}: {', '.join(shown)}{more}"


def by_comments_alone(store: Store, source: Source) -> Source:
    """Return the source with only the metadata from its files' comments, and none from tables."""
    return with_metadata(store, source, metadata_of(store, source, "comments"))


def notes_on_lost_metadata(
    store: Store, before: Mapping[str, Source], after: Mapping[str, Source]
) -> Iterator[str]:
    """Yield a note for each replaced source that has lost metadata which tables had given it."""
    for name in sorted(before.keys() & after.keys()):
        if (old := before[name]) != after[name]:
            given = metadata_of(store, old)
            given = given.join(metadata_of(store, old, "comments"), on=given.columns, how="anti")
            gone = given.join(metadata_of(store, after[name]), on=["document", "field"], how="anti")
            if len(gone):
                fields = ", ".join(gone["field"].unique().sort())
                yield (
                    f"Replacing {name!r} cleared its metadata ({fields}); "
                    "a table given with --metadata brings it back."
                )
