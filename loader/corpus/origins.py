"""Where each sentence of a block is from: its file, line and document, with metadata."""

import polars as pl

from valgraph.loader.corpus.conllu import NEW_DOCUMENT, Block
from valgraph.loader.corpus.sentences import Sentences
from valgraph.model.tables.observations import FILE_DIGITS

MAX_ID_LENGTH = 300
_FIELD = r"^#\s*(?<prefix>meta::|newdoc\s+)?(?<field>[^=]{1,100}?)\s*=\s*(?<value>.*\S)"
_OPENS_SENTENCE = r"^#\s*((source_)?sent_id|text)\s*="
# What tells of a paragraph, a sentence or the format, and may be the sentence in other words.
_NOT_A_FIELD = (
    r"^(id$|newdoc|newpar|global\.|sent(ence)?(_|$)|translit|gloss)|(^|_)text($|_...?$|_orig|\[)"
)


def origins(block: Block, sentences: Sentences) -> pl.DataFrame:
    """`document`, `file` and `line` of each sentence, in order."""
    firsts = sentences.words.filter(pl.col("number") == 1)["at"]
    return _located(block, sentences, firsts)


def metadata(block: Block, sentences: Sentences, texts: pl.DataFrame) -> pl.DataFrame:
    """The `key = value` comments at each document's start, before those of its first sentence.

    `texts` has a row for each sentence, in order, with its `document` and `text`.
    """
    comments, firsts = sentences.comments, sentences.words.filter(pl.col("number") == 1)
    piece = sentences.lines.places(firsts["at"])["piece"]
    opens_file = pl.Series([each.first_line == 1 for each in block]).gather(piece)
    opened = comments.filter(pl.col("text").str.contains(f"^{NEW_DOCUMENT}"))["sentence"]
    starts = texts.select("document", own="text", sentence=firsts["sentence"]).filter(
        pl.col("sentence").is_in(opened.implode()) | (opens_file & piece.is_first_distinct())
    )
    is_late = pl.col("text").str.contains(_OPENS_SENTENCE).cum_sum().over("sentence") > 0
    return (
        comments.join(starts, on="sentence", maintain_order="left")
        .with_columns(pl.col("text").str.normalize("NFC").str.extract_groups(_FIELD), late=is_late)
        .unnest("text")
        .with_columns(pl.col("field").str.to_lowercase())
        .filter(
            ~pl.col("late") | pl.col("prefix").is_not_null(),
            ~pl.col("field").str.contains(_NOT_A_FIELD),
            pl.col("value") != pl.col("own"),
        )
        .select("document", "field", "value")
    )


def _located(block: Block, sentences: Sentences, rows: pl.Series) -> pl.DataFrame:
    """`document`, `file` and `line` of these rows of the block's lines, which are in order."""
    pieces = pl.DataFrame(
        [(piece.document, piece.file.document, piece.file.digest) for piece in block],
        dict.fromkeys(("id", "name", "file"), pl.String),
        orient="row",
    ).with_columns(at=pl.Series(sentences.lines.starts, dtype=pl.UInt32))
    opened = sentences.comments.filter(pl.col("text").str.contains(f"^{NEW_DOCUMENT}")).select(
        "at", id=pl.col("text").str.extract(NEW_DOCUMENT)
    )
    given = pl.col("id").str.strip_chars().str.head(MAX_ID_LENGTH).replace("", None)
    starts = (
        pl.concat([pieces, opened], how="diagonal")
        .sort("at", maintain_order=True)
        .select(
            "at",
            document=pl.coalesce(given, pl.col("name").forward_fill()).str.normalize("NFC"),
            file=pl.col("file").forward_fill().str.head(FILE_DIGITS),
        )
    )
    found = starts.drop("at")[starts["at"].search_sorted(rows, side="right") - 1]
    return found.with_columns(sentences.lines.places(rows)["line"].cast(pl.UInt32))
