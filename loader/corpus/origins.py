"""The file and line of each sentence of a block, and the comments that hold metadata."""

import polars as pl

from valgraph.loader.corpus.conllu import Block
from valgraph.loader.corpus.sentences import Sentences
from valgraph.model.tables.observations import FILE_DIGITS
from valgraph.model.tables.source_tables import COMMENTS

# A document's id is cut to this many characters.
MAX_ID_LENGTH = 300
_NEW_DOCUMENT = r"^#[ \t]*newdoc(?:[ _]id)?[ \t]*(?:=[ \t]*([^\t\r\n]*)|\r?$)"
_FIELD = r"^#\s*(?<prefix>meta::|newdoc\s+)?(?<field>[^=]{1,100}?)\s*=\s*(?<value>.*\S)"
_OPENS_SENTENCE = r"^#\s*((source_)?sent_id|text)\s*="
# The names of comments that are not metadata. They are about a paragraph, a sentence or the file's
# format, and some repeat the sentence in other words, as a translation or a gloss does.
_NOT_A_FIELD = (
    r"^(id$|newdoc|newpar|global\.|sent(ence)?(_|$)|translit|gloss)|(^|_)text($|_...?$|_orig|\[)"
)

text = pl.col("text")


def origins(block: Block, sentences: Sentences) -> pl.DataFrame:
    """Return the `file` (its digest), `file_name`, `line` and `document` of each sentence.

    The rows are in the order of the block. At this point each file is taken to be one document.
    """
    firsts = sentences.words.filter(pl.col("number") == 1)["at"]
    return _located(block, sentences, firsts).with_columns(document="file_name")


def comments(block: Block, sentences: Sentences, texts: pl.Series) -> pl.DataFrame:
    """Return the block's `# newdoc` lines and metadata comments, as a table of COMMENTS.

    `texts` has the text of each sentence, in order. A comment that only repeats it is left out.
    """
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
    """Return the `file`, `file_name` and `line` of these rows of the block's table of lines."""
    files = pl.DataFrame(
        [(piece.file.digest, piece.file.document) for piece in block],
        dict.fromkeys(("file", "file_name"), pl.String),
        orient="row",
    ).with_columns(pl.col("file").str.head(FILE_DIGITS), pl.col("file_name").str.normalize("NFC"))
    places = sentences.lines.places(rows)
    return files[places["piece"]].with_columns(places["line"].cast(pl.UInt32))
