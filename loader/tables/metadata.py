"""Tables that describe documents: a row for each, with its id and any other columns."""

import polars as pl

from valgraph.loader.input_file import InputFile, refuse_unsupported, source_name
from valgraph.loader.tables.table import LINE, Table, possible_headers
from valgraph.model.errors import InputError
from valgraph.model.tables.source_tables import METADATA

# The first of these that a table has names the document. ParlaMint's has `id` and `text_id`.
ID_COLUMNS = ("document", "newdoc id", "newdoc_id", "doc_id", "id", "text_id", "file", "filename")
PARLAMINT_ENDING = "-meta.tsv"
_NO_VALUE = ("-", "NA", "<NA>", "#N/A")


def read_metadata(file: InputFile) -> pl.DataFrame:
    """The table as METADATA. Fields are named in lower case."""
    refuse_unsupported(file)
    named = (name for header in possible_headers(file) for name in ID_COLUMNS if name in header)
    if (key := next(named, None)) is None:
        raise InputError(f"no column names the documents: {', '.join(ID_COLUMNS)}", file.name, 1)
    table = Table(file, [key])
    for name, kind in table.rows.schema.items():
        if kind.is_nested() or kind == pl.Binary:
            raise InputError(f"the column {name} holds neither text nor numbers", file.name)
    table.rows = table.rows.with_columns(pl.exclude(LINE).cast(pl.String))
    is_another = pl.struct(pl.exclude(LINE)).is_first_distinct() & ~pl.col(key).is_first_distinct()
    table.refuse(is_another, "has an earlier row with other values", key)
    fields = (
        table.rows.select(document=key, field=pl.lit(name), value=pl.col(name))
        for name in table.rows.columns
        if name not in (key, LINE)
    )
    rows = pl.concat([pl.DataFrame(schema=METADATA), *fields])
    return rows.filter(~pl.col("value").is_in(_NO_VALUE))


def is_parlamint(file: InputFile) -> bool:
    """Whether it is named like the table that ParlaMint puts beside each corpus file."""
    return file.name.lower().endswith(PARLAMINT_ENDING)


def beside(corpus: InputFile) -> InputFile | None:
    """The ParlaMint table of a file that was named by itself, if it has one."""
    path = corpus.path.with_name(source_name(corpus.path) + PARLAMINT_ENDING)
    return InputFile.at(path) if not corpus.folder and path.is_file() else None


def about(metadata: pl.DataFrame, documents: pl.Series) -> pl.DataFrame:
    """The rows about these documents. One that is a file may be named without folder or endings."""
    ids = documents.drop_nulls().unique().to_frame("id")
    names = pl.col("id").str.replace("^.*/", "")
    endings = r"(?i)\.(conllup?|conll|cupt|txt)(\.(gz|bz2|xz))?$"
    files = ids.filter(pl.col("id").str.contains(endings))
    called = pl.concat(
        [
            files.with_columns(document=names.str.replace(endings, "")),
            files.with_columns(document=names),
            ids.with_columns(document="id"),
        ]
    )
    found = called.join(metadata, on="document", maintain_order="left_right")
    return found.select("field", "value", document="id").select(METADATA.names())
