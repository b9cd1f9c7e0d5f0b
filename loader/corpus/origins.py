"""Where each sentence of a block is from, and the comments that say more of that."""

import polars as pl

from valgraph.loader.corpus.conllu import Block
from valgraph.loader.corpus.sentences import Sentences
from valgraph.model.tables.observations import FILE_DIGITS
from valgraph.model.tables.source_tables import COMMENTS

MAX_ID_LENGTH = 300
_NEW_DOCUMENT = r"^#[ \t]*newdoc(?:[ _]id)?[ \t]*(?:=[ \t]*([^\t\r\n]*)|\r?$)"
_FIELD = r"^#\s*(?<prefix>meta::|newdoc\s+)?(?<field>[^=]{1,100}?)\s*=\s*(?<value>.*\S)"
_OPENS_SENTENCE = r"^#\s*((source_)?sent_id|text)\s*="
# What tells of a paragraph, a sentence or the format, and may be the sentence in other words.
_NOT_A_FIELD = (
    r"^(id$|newdoc|newpar|global\.|sent(ence)?(_|$)|translit|gloss)|(^|_)text($|_...?$|_orig|\[)"
)

text = pl.col("text")


def origins(block: Block, sentences: Sentences) -> pl.DataFrame:
    """`file`, `file_name` and `line` of each sentence, in order. Its `document` is its file."""
    firsts = sentences.words.filter(pl.col("number") == 1)["at"]
    return _located(block, sentences, firsts).with_columns(document="file_name")


def comments(block: Block, sentences: Sentences, texts: pl.Series) -> pl.DataFrame:
    """The block's COMMENTS. `texts` has the text of each sentence, in order."""
    firsts = sentences.words.filter(pl.col("number") == 1)
    worded = firsts.select(
        "sentence", own=texts, first_word=sentences.lines.places(firsts["at"])["line"]
    )
    every = sentences.comments.with_columns(is_id=text.str.contains(_OPENS_SENTENCE))
    last_id = pl.when("is_id").then("sentence").forward_fill()
    found = (
        every.with_columns(is_late=last_id.eq_missing(pl.col("sentence")))
        .filter(~pl.col("is_id"))
        .with_columns(text.str.normalize("NFC"), is_new=text.str.contains(_NEW_DOCUMENT))
        .with_columns(text.str.extract_groups(_FIELD).struct.unnest())
        .join(worded, on="sentence", how="left", maintain_order="left")
    )
    found = found.hstack(_located(block, sentences, found["at"]))
    field, document_id = pl.col("field").str.to_lowercase(), text.str.extract(_NEW_DOCUMENT)
    is_field = ~field.str.contains(_NOT_A_FIELD) & pl.col("value").ne_missing(pl.col("own"))
    opens = (pl.col("is_new") | (pl.col("line") == 1)).any().over("sentence")
    return (
        found.with_columns(is_opening=opens, is_declared=pl.col("prefix").is_not_null())
        .filter(pl.col("is_new") | is_field)
        .with_columns(
            field=pl.when("is_new").then(pl.lit("newdoc")).otherwise(field),
            value=pl.when("is_new")
            .then(document_id.str.strip_chars().str.head(MAX_ID_LENGTH).replace("", None))
            .otherwise("value"),
        )
        .select(COMMENTS.names())
        .cast(COMMENTS)
    )


def _located(block: Block, sentences: Sentences, rows: pl.Series) -> pl.DataFrame:
    """`file`, `file_name` and `line` of these rows of the block's lines."""
    files = pl.DataFrame(
        [(piece.file.digest, piece.file.document) for piece in block],
        dict.fromkeys(("file", "file_name"), pl.String),
        orient="row",
    ).with_columns(pl.col("file").str.head(FILE_DIGITS), pl.col("file_name").str.normalize("NFC"))
    places = sentences.lines.places(rows)
    return files[places["piece"]].with_columns(places["line"].cast(pl.UInt32))
