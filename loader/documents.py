"""Which document each sentence is in, and what the comments of its corpus say of it.

A citation is only right if a document ends where the corpus says. Parsers call every file's
document `doc1`, or give it no id at all, and a transcript names a speaker above each sentence.
So documents are told apart by where they start, and are given ids that differ afterwards.
"""

from typing import NamedTuple

import polars as pl

from valgraph.model.loading.documents import SENTENCE_FIELDS, usual_name

# These are about one sentence, unless they come straight after `# newdoc`.
_OF_SENTENCES = ("speaker", "source")
_START = ["file", "start"]

field, document = pl.col("field"), pl.col("document")


class Documents(NamedTuple):
    """An index with each line's `document` and `sentence_fields`, and the documents' metadata.

    The `metadata` has `file`, `document`, `field` and `value`, as two files may use one id.
    """

    lines: pl.DataFrame
    metadata: pl.DataFrame


def divided(index: pl.DataFrame, comments: pl.DataFrame) -> Documents:
    """Divide whole files into their documents, by their COMMENTS."""
    starts = comments.filter(field="newdoc").select("file", start="line", id="value")
    lines = _with_starts(index, starts)
    said = comments.filter(field != "newdoc").with_columns(line=pl.coalesce("first_word", "line"))
    said = _with_starts(said, starts).with_columns(is_kept=field.is_in(kept_fields(said["field"])))
    is_plain = (pl.col("start") > 0) & ~pl.col("is_late")
    may_describe = pl.col("is_kept") | ~pl.col("is_late")
    is_of_document = pl.when(field.is_in(_OF_SENTENCES)).then(is_plain).otherwise(may_describe)
    is_only_there = (pl.col("is_opening") & is_of_document).all().over(*_START, "field")
    said = said.with_columns(is_general=pl.col("is_declared") | is_only_there)
    general = said.filter("is_general").select(*_START, "field", "value")
    named = _named(lines, general)
    lines = lines.join(named, on=[*_START, "document"], how="left", maintain_order="left")
    own = _sentence_fields(said.filter(~pl.col("is_general")))
    return Documents(
        lines.join(own, on=["file", "line"], how="left", maintain_order="left")
        .with_columns(document="name")
        .select(*index.columns, "sentence_fields"),
        general.join(named, on=_START, maintain_order="left").select(
            "file", pl.col("name").alias("document"), "field", "value"
        ),
    )


def _with_starts(rows: pl.DataFrame, starts: pl.DataFrame) -> pl.DataFrame:
    """With the `id` and the line of the last `# newdoc` before each row. `start` 0 is none."""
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
    """The `name` of each document: its id or its file's name, and `#2` for the file's second such.

    An id that is repeated with the same comments only continues its document.
    """
    described = general.group_by(_START).agg(said=pl.concat_list("field", "value").list.join("="))
    opened = (
        lines.select(*_START, "id", "document")
        .unique()
        .join(described.with_columns(pl.col("said").list.join("\t")), on=_START, how="left")
        .with_columns(name=pl.coalesce("id", "document"))
        .with_columns(
            first=pl.when(pl.col("id").is_null())
            .then("start")
            .otherwise(pl.col("start").min().over("file", "id", "said"))
        )
    )
    number = pl.col("first").rank("dense").over("file", "name")
    name = pl.when(number > 1).then(pl.format("{}#{}", "name", number)).otherwise("name")
    return opened.select(*_START, "document", name=name)


def kept_fields(fields: pl.Series) -> list[str]:
    """Those of these fields that are known to say where a text is from, and not to quote it."""
    return [name for name in fields.unique() if usual_name(name) in SENTENCE_FIELDS]


def _sentence_fields(said: pl.DataFrame) -> pl.DataFrame:
    pairs = pl.concat_str("field", "value", separator="=")
    by_sentence = said.filter("is_kept").group_by("file", line="first_word")
    return by_sentence.agg(sentence_fields=pairs.str.join("\t"))


def told_apart(found: Documents, taken: pl.Series, is_repeat: pl.Series) -> Documents:
    """Add its file's name to each id that is `taken`, or that several files use: `doc1 (a.conllu)`.

    A document with a line that `is_repeat` is another version of its namesake, and keeps the id.
    """
    each = (
        found.lines.with_columns(is_repeat=is_repeat)
        .drop_nulls("document")
        .group_by("file", "document")
        .agg(pl.col("file_name").first(), pl.col("is_repeat").any())
        .filter(~pl.col("is_repeat"))
    )
    by_name = pl.format("{} ({})", document, "file_name")
    is_telling = ~(by_name.is_duplicated() | by_name.is_in(taken.implode()))
    renamed = each.with_columns(
        name=pl.when(is_telling, document != pl.col("file_name"))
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
    """The uses, with the `document` and the `sentence_fields` that their lines have."""
    told = lines.select("file", "line", "document", "sentence_fields")
    return uses.update(told.unique(["file", "line"]), on=["file", "line"])
