"""Where each sentence of a block is from: its file, its line and its document."""

import polars as pl

from valgraph.loader.corpus.conllu import NEW_DOCUMENT, Block
from valgraph.loader.corpus.sentences import Sentences
from valgraph.model.tables.observations import FILE_DIGITS

MAX_ID_LENGTH = 300


def origins(block: Block, sentences: Sentences) -> pl.DataFrame:
    """`document`, `file` and `line` of each sentence, in order."""
    firsts = sentences.words.filter(pl.col("number") == 1)["at"]
    return located(block, sentences, firsts)


def located(block: Block, sentences: Sentences, rows: pl.Series) -> pl.DataFrame:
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
