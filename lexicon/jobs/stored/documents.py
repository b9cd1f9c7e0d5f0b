"""What is known of the documents of a language's sources."""

from collections.abc import Mapping, Sequence

import polars as pl
from msgspec.structs import replace

from valgraph.cypher.store import Store
from valgraph.loader.files import folders, inputs
from valgraph.loader.files.inputs import Batch
from valgraph.loader.tables import metadata as reader
from valgraph.model.errors import InputError
from valgraph.model.stored import Source
from valgraph.model.tables.source_tables import METADATA
from valgraph.support.paths import PathLike

# Tables of METADATA, by the name of the file or folder that each was read from.
Tables = Mapping[str, pl.DataFrame]


def documents_of(store: Store, lang: str) -> pl.DataFrame:
    """`source`, `document`, `field` and `value`. Fields are named in lower case."""
    tables = {each.name: metadata_of(store, each) for each in store.sources() if each.lang == lang}
    return pl.concat(
        table.with_columns(source=pl.lit(name)).select("source", *METADATA)
        for name, table in (tables or {"": pl.DataFrame(schema=METADATA)}).items()
    )


def metadata_of(store: Store, source: Source) -> pl.DataFrame:
    """One source's METADATA."""
    key = source.tables.get("metadata")
    return store.table(key) if key else pl.DataFrame(schema=METADATA)


def described(store: Store, source: Source, *tables: pl.DataFrame) -> Source:
    """The source with these as its metadata. Of two values of a field, the later holds."""
    key = ["document", "field"]
    metadata = pl.concat(tables).unique(key, keep="last").sort(key)
    if metadata.equals(metadata_of(store, source)):
        return source
    return replace(source, tables=source.tables | {"metadata": store.put_table(metadata)})


def given_tables(paths: Sequence[PathLike]) -> Tables:
    """The metadata in these files or folders."""
    with inputs.opened(paths, folders.metadata) as given:
        return {
            str(path): pl.concat(map(reader.read_metadata, each.files))
            for path, each in zip(paths, given, strict=True)
        }


def tables_beside(batches: Mapping[str, Batch]) -> tuple[dict[str, Tables], list[str]]:
    """By source, ParlaMint's tables among its files. Nobody named them, so a fault is a note."""
    found: dict[str, Tables] = {}
    notes = []
    for name, batch in batches.items():
        tables = found[name] = {}
        within = (each.file for each in batch.unread if reader.is_parlamint(each.file))
        for file in (*within, *filter(None, map(reader.beside, batch.files.values()))):
            try:
                tables[file.name] = reader.read_metadata(file)
            except InputError as error:
                notes.append(f"Passed over, as metadata that cannot be read: {error}")
    return found, notes


def with_tables(
    store: Store, sources: Sequence[Source], beside: Mapping[str, Tables], given: Tables
) -> dict[str, Source]:
    """The sources, with what the tables say of their documents. A given one must say something."""
    result, unused = {}, set(given)
    for source in sources:
        if not (near := beside.get(source.name, {})) and not given:
            continue
        ids = store.table(source.tables["index"])["document"]
        told = {name: reader.about(table, ids) for name, table in given.items()}
        unused -= {name for name, table in told.items() if len(table)}
        earlier = metadata_of(store, source)
        own = reader.about(pl.concat([earlier.clear(), *near.values()]), ids)
        result[source.name] = described(store, source, earlier, own, *told.values())
    if unused:
        raise InputError(
            "it describes no document of the sources; "
            "a document's id is its `# newdoc id`, or else its file's name",
            min(unused),
        )
    return result
