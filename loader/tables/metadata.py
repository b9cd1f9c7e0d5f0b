"""Tables that describe documents: a row for each, with its id and any other columns."""

from typing import NamedTuple

import polars as pl

from valgraph.loader.input_file import InputFile, refuse_unsupported, source_name
from valgraph.loader.tables.table import LINE, Table, possible_headers
from valgraph.model.errors import InputError
from valgraph.model.tables.source_tables import FILE_ENDINGS, METADATA

# The columns that may name a document, the best first. ParlaMint's table has `id` and `text_id`.
ID_COLUMNS = ("document", "newdoc id", "newdoc_id", "doc_id", "id", "text_id", "file", "filename")
PARLAMINT_ENDING = "-meta.tsv"
_NO_VALUE = ("-", "NA", "<NA>", "#N/A")
# A spreadsheet keeps a date as midnight of that day, and pandas may write a year as 1890.0.
_DATE = r"^(\d{4}-\d\d-\d\d)[ T]00:00:00(?:\.0+)?$|^(\d{4})\.0$"


class MetadataTable(NamedTuple):
    """A table that describes documents.

    `file` is its name for messages, and `rows` has its cells as text. `keys` are those of its
    ID_COLUMNS in which no two different rows have the same value.
    """

    file: str
    rows: pl.DataFrame
    keys: list[str]

    def about(self, names: pl.DataFrame) -> tuple[pl.DataFrame, pl.Series]:
        """Return the table's METADATA for some documents, and the lines of the rows that were used.

        `names` is what `names_in` returns for the documents. Rows are matched by just one of the
        `keys`: the first that names any of the documents.
        """
        known = names["name"].implode()
        key = next((k for k in self.keys if self.rows[k].is_in(known).any()), self.keys[0])
        named = names.join(self.rows.select(LINE, name=key), on="name").sort("closeness", LINE)
        rows = named.select(LINE).join(self.rows, on=LINE, maintain_order="left")
        fields = (
            named.select("document", field=pl.lit(name), value=rows[name])
            for name in self.rows.columns
            if name not in (key, LINE)
        )
        metadata = pl.concat([pl.DataFrame(schema=METADATA), *fields])
        value = pl.col("value")
        tidy = metadata.filter(~value.is_in(_NO_VALUE)).with_columns(
            value.str.replace(_DATE, "$1$2")
        )
        return tidy, rows[LINE]


def read_metadata(file: InputFile) -> MetadataTable:
    """Read a table that describes documents. The names of its columns are put in lower case."""
    refuse_unsupported(file)
    named = (name for header in possible_headers(file) for name in ID_COLUMNS if name in header)
    if (first := next(named, None)) is None:
        raise InputError(f"no column names the documents: {', '.join(ID_COLUMNS)}", file.name, 1)
    table = Table(file, [first])
    for name, kind in table.rows.schema.items():
        if kind.is_nested() or kind == pl.Binary:
            raise InputError(f"the column {name} holds neither text nor numbers", file.name)
    table.rows = rows = table.rows.with_columns(pl.exclude(LINE).cast(pl.String))

    def is_another(key: str) -> pl.Expr:
        return pl.struct(pl.exclude(LINE)).is_first_distinct() & ~pl.col(key).is_first_distinct()

    keys = [key for key in ID_COLUMNS if key in rows and rows.filter(is_another(key)).is_empty()]
    if not keys:
        table.refuse(is_another(first), "has an earlier row with other values", first)
    return MetadataTable(file.name, rows, keys)


def is_parlamint(file: InputFile) -> bool:
    """Decide whether a file is named like the table that ParlaMint puts beside a corpus file."""
    return file.name.lower().endswith(PARLAMINT_ENDING)


def beside(corpus: InputFile) -> InputFile | None:
    """Return the ParlaMint table that lies beside a corpus file, or None.

    Only a file that the user named by itself is looked at, and not one found in a folder.
    """
    path = corpus.path.with_name(source_name(corpus.path) + PARLAMINT_ENDING)
    return InputFile.at(path) if not corpus.folder and path.is_file() else None


def names_in(index: pl.DataFrame) -> pl.DataFrame:
    """Return each `name` by which a metadata table may refer to each `document` of an index.

    A table may give the document's file, with or without its folder and endings. Or it may give the
    document's id, with or without the file name that was added to make it unique. The greater a
    name's `closeness`, the more surely it means that document.
    """
    documents = index.select("document", "file_name").drop_nulls("document").unique()
    path, document = pl.col("file_name"), pl.col("document")
    file = path.str.replace("^.*/", "")
    possible_names = (
        *(each.str.replace(f"{FILE_ENDINGS}$", "") for each in (file, path)),
        *(file, path, document.str.strip_suffix(" (" + path + ")"), document),
    )
    return pl.concat(
        documents.select("document", name=name, closeness=closeness).drop_nulls()
        for closeness, name in enumerate(possible_names)
    )
