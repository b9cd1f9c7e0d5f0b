"""Dividing corpus files into documents, and finding each document's metadata in the comments.

A citation is only right if a document ends where the corpus says. Parsers call every file's
document `doc1`, or give it no id at all, and a transcript names a speaker above each sentence. So
documents are identified by where they start, and are given distinct ids afterwards:

>>> names = ["a.conllu", "b.conllu"]
>>> lines = pl.DataFrame({"file": ["1f", "2e"], "file_name": names, "document": "doc1"})
>>> found = Documents(lines, metadata=lines.clear())
>>> renamed = with_unique_ids(found, pl.Series(dtype=pl.String), pl.Series([False, False]))
>>> renamed.lines["document"].to_list()
['doc1 (a.conllu)', 'doc1 (b.conllu)']
"""

from typing import NamedTuple

import polars as pl

from valgraph.model.loading.documents import SENTENCE_FIELDS, usual_name

# These fields describe one sentence, unless they stand between `# newdoc` and the sentence's id or
# text.
_USUALLY_OF_SENTENCES = ("speaker", "source")
_START = ["file", "start"]

field, document = pl.col("field"), pl.col("document")


class Documents(NamedTuple):
    """The sentences of some files, divided into documents.

    `lines` is the index of the sentences, with the `document` and `sentence_fields` of each.
    `metadata` has the columns `file`, `document`, `field` and `value`. It needs `file` because two
    files may use one document id.
    """

    lines: pl.DataFrame
    metadata: pl.DataFrame


def split_into_documents(index: pl.DataFrame, comments: pl.DataFrame) -> Documents:
    """Divide whole files into documents at their `# newdoc` lines, and gather their metadata.

    `index` has a row for each sentence, and `comments` is the files' table of COMMENTS. A comment
    describes its document if it says so (`# newdoc author =`), or if the document has that field
    only above its first sentence. Otherwise it describes its own sentence.
    """
    starts = comments.filter(field="newdoc").select("file", start="line", id="value")
    lines = _with_starts(index, starts)
    remarks = comments.filter(field != "newdoc").with_columns(
        line=pl.coalesce("first_word", "line")
    )
    remarks = _with_starts(remarks, starts).with_columns(
        is_kept=field.is_in(kept_fields(remarks["field"]))
    )
    is_plain = (pl.col("start") > 0) & ~pl.col("is_late")
    may_describe = pl.col("is_kept") | ~pl.col("is_late")
    is_of_document = (
        pl.when(field.is_in(_USUALLY_OF_SENTENCES)).then(is_plain).otherwise(may_describe)
    )
    is_only_there = (pl.col("is_opening") & is_of_document).all().over(*_START, "field")
    remarks = remarks.with_columns(is_general=pl.col("is_declared") | is_only_there)
    general = remarks.filter("is_general").select(*_START, "field", "value")
    named = _named(lines, general)
    lines = lines.join(named, on=[*_START, "document"], how="left", maintain_order="left")
    own = _sentence_fields(remarks.filter(~pl.col("is_general")))
    return Documents(
        lines.join(own, on=["file", "line"], how="left", maintain_order="left")
        .with_columns(document="name")
        .select(*index.columns, "sentence_fields"),
        general.join(named, on=_START, maintain_order="left").select(
            "file", pl.col("name").alias("document"), "field", "value"
        ),
    )


def _with_starts(rows: pl.DataFrame, starts: pl.DataFrame) -> pl.DataFrame:
    """Add the `id` and the line (`start`) of the last `# newdoc` before each row in its file.

    `start` is 0 where there is none.
    """
    found = (
        rows.with_row_index()
        .sort("line")
        .join_asof(
            starts.sort("start"),
            left_on="line",
            right_on="start",
            by="file",
            check_sortedness=False,
        )
    )
    return found.sort("index").drop("index").with_columns(pl.col("start").fill_null(0))


def _named(lines: pl.DataFrame, general: pl.DataFrame) -> pl.DataFrame:
    """Give each document a `name`: its id, or else its file's name.

    A file's second document of one name gets `#2`, and so on. But an id that is repeated with the
    same metadata (in `general`) only continues its document.
    """
    described = general.group_by(_START).agg(
        metadata=pl.concat_list("field", "value").list.join("=")
    )
    opened = (
        lines.select(*_START, "id", "document")
        .unique()
        .join(described.with_columns(pl.col("metadata").list.join("\t")), on=_START, how="left")
        .with_columns(name=pl.coalesce("id", "document"))
        .with_columns(
            first=pl.when(pl.col("id").is_null())
            .then("start")
            .otherwise(pl.col("start").min().over("file", "id", "metadata"))
        )
    )
    number = pl.col("first").rank("dense").over("file", "name")
    name = pl.when(number > 1).then(pl.format("{}#{}", "name", number)).otherwise("name")
    return opened.select(*_START, "document", name=name)


def kept_fields(fields: pl.Series) -> list[str]:
    """Return the distinct `fields` that are known to say where a text is from, not to quote it."""
    return [name for name in fields.unique() if usual_name(name) in SENTENCE_FIELDS]


def _sentence_fields(remarks: pl.DataFrame) -> pl.DataFrame:
    """Join each sentence's kept fields into one text: `name=value`, with tabs between them."""
    pairs = pl.concat_str("field", "value", separator="=")
    by_sentence = remarks.filter("is_kept").group_by("file", line="first_word")
    return by_sentence.agg(sentence_fields=pairs.str.join("\t"))


def with_unique_ids(found: Documents, taken: pl.Series, is_repeat: pl.Series) -> Documents:
    """Make document ids unique by adding the file's name, as in `doc1 (a.conllu)`.

    An id is changed if several files use it, or if it is among those already `taken`. Where the
    file's name does not help, its digest is added instead. `is_repeat` marks the rows of
    `found.lines` that repeat an earlier text. A document with such a row is another version of the
    one with the same id, and keeps that id.
    """
    each = (
        found.lines.with_columns(is_repeat=is_repeat)
        .drop_nulls("document")
        .group_by("file", "document")
        .agg(pl.col("file_name").first(), pl.col("is_repeat").any())
        .filter(~pl.col("is_repeat"))
    )
    by_name = pl.format("{} ({})", document, "file_name")
    is_unique = ~(by_name.is_duplicated() | by_name.is_in(taken.implode()))
    renamed = each.with_columns(
        name=pl.when(is_unique, document != pl.col("file_name"))
        .then(by_name)
        .otherwise(pl.format("{} ({})", document, "file"))
    ).filter(document.is_duplicated() | document.is_in(taken.implode()))
    names = renamed.select("file", "document", "name")
    return Documents._make(
        table.join(names, on=["file", "document"], how="left", maintain_order="left")
        .with_columns(document=pl.coalesce("name", document))
        .drop("name")
        for table in found
    )


def in_documents(uses: pl.DataFrame, lines: pl.DataFrame) -> pl.DataFrame:
    """Give each use the `document` and `sentence_fields` of its row in the index `lines`."""
    located = lines.select("file", "line", "document", "sentence_fields")
    return uses.update(located.unique(["file", "line"]), on=["file", "line"])
