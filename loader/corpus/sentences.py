r"""Sorting a block's lines into words and comments, and leaving out the broken sentences.

The rules assume that every sentence is a tree. One with a malformed line, a head that is not there
or a cycle would mislead them, so it is left out and its first fault is reported:

>>> from valgraph.loader.corpus.conllu import InputFile, Piece, read_lines
>>> columns = ("id", "lemma", "upos", "head", "deprel")
>>> text = b"1\train\tVERB\t0\troot\n\n1\tsnow\tVERB\t7\troot\n"
>>> found = parse_sentences(read_lines([Piece(InputFile.at("a.conllu"), columns, 1, text)]))
>>> len(found.words), found.broken.select("line", "cause").rows()
(1, [(3, 'HEAD is not a word of the sentence')])
"""

from typing import NamedTuple

import numpy as np
import polars as pl

from valgraph.loader.corpus.conllu import Lines

# A sentence is left out if it has more words than this, or a form or lemma of over MAX_FIELD_BYTES.
MAX_SENTENCE_WORDS = 2_000
MAX_FIELD_BYTES = 100_000
NO_SYNTAX = "there is no syntax: HEAD is empty"


class Sentences(NamedTuple):
    """A block's lines, divided by kind. In each table, `at` is a row number in `lines`.

    words     at, sentence, number, head (a row of `words`; a root is its own head)
    comments  at, sentence, text
    ranges    at, sentence, first, last: the multiword tokens
    broken    piece, line, cause: the first fault of each sentence that was left out
    """

    lines: Lines
    words: pl.DataFrame
    comments: pl.DataFrame
    ranges: pl.DataFrame
    broken: pl.DataFrame


def parse_sentences(lines: Lines) -> Sentences:
    """Divide the lines into words, comments and multiword tokens, and drop broken sentences."""
    read = lines.table.with_row_index("at").with_columns(
        number=pl.col("id").cast(pl.UInt32, strict=False)
    )
    others = _other_lines(read)
    blank = np.zeros(len(read), np.uint32)
    blank[others.filter("blank")["at"].to_numpy()] = 1
    sentence = pl.Series("sentence", blank.cumsum(dtype=np.uint32))
    words = _word_lines(read.with_columns(sentence))
    if len(starts := _unmarked_starts(words)):
        blank[starts.to_numpy()] = 1
        sentence = pl.Series("sentence", blank.cumsum(dtype=np.uint32))
        words = _word_lines(read.with_columns(sentence))
    others = others.with_columns(sentence.gather(others["at"]))
    ranges = others.filter(pl.col("first").is_not_null()).select("at", "sentence", "first", "last")

    faults = pl.concat([_word_faults(words), _line_faults(others), _range_faults(ranges, words)])
    words = _linked(words, faults)
    if len(cycles := _cycles(words)):
        faults = pl.concat([faults, cycles])
        words = _linked(words, cycles)
    first_faults = faults.sort("at").unique("sentence", keep="first", maintain_order=True)
    if len(first_faults) > 1:
        first_faults = _without_fragments(first_faults, read, others, sentence)
    return Sentences(
        lines,
        words.select("at", "sentence", "number", "head"),
        others.filter("comment").select("at", "sentence", "text"),
        ranges,
        lines.places(first_faults["at"]).with_columns(first_faults["cause"]),
    )


def _other_lines(read: pl.DataFrame) -> pl.DataFrame:
    """Return the lines that are not words, marked as `blank`, `comment` or a range of words."""
    # Files that were joined end to end have byte-order marks within.
    text = pl.col("id").fill_null("").str.strip_prefix("\ufeff").str.strip_chars_start()
    span = pl.col("id").str.split_exact("-", 1)
    return (
        read.select("at", "id", "number", "deprel")
        .filter(pl.col("number").is_null())
        .with_columns(
            blank=(text == "") & (pl.col("deprel").fill_null("_") == "_"),
            comment=text.str.starts_with("#"),
            text=text,
            first=span.struct[0].cast(pl.UInt32, strict=False),
            last=span.struct[1].cast(pl.UInt32, strict=False),
        )
    )


def _word_lines(read: pl.DataFrame) -> pl.DataFrame:
    """Return the lines that are words, with the columns that the checks need.

    `governor` is HEAD as a number, `size` the sentence's length, and `place` the number that the
    word ought to have.
    """
    fields = pl.col("form", "lemma", "upos", "feats", "head", "deprel")
    words = read.select(
        "at",
        "sentence",
        "number",
        "ragged",
        governor=pl.col("head").cast(pl.UInt32, strict=False),
        unparsed=pl.col("head") == "_",
        empty=pl.any_horizontal(fields.is_null()),
        huge=pl.any_horizontal(pl.col("form", "lemma").str.len_bytes() > MAX_FIELD_BYTES),
    ).filter(pl.col("number").is_not_null())
    sentence = words["sentence"].to_numpy()
    sizes = np.bincount(sentence)
    return words.with_columns(
        size=sizes[sentence],
        place=np.arange(1, len(words) + 1) - (sizes.cumsum() - sizes)[sentence],
    )


def _unmarked_starts(words: pl.DataFrame) -> pl.Series:
    """Find the rows where a sentence starts with no blank line before it, as in joined files.

    The numbering starts again there. To rule out a typo, word 2 must follow or word 1 be a root.
    """
    restarts = (pl.col("number") == 1) & (pl.col("place") > 1)
    goes_on = (pl.col("number").shift(-1) == 2) | (pl.col("governor") == 0)
    return words.select((pl.col("at").shift(1) + 1).filter(restarts & goes_on)).to_series()


def _without_fragments(
    faults: pl.DataFrame, read: pl.DataFrame, others: pl.DataFrame, sentence: pl.Series
) -> pl.DataFrame:
    """Keep only one fault for a sentence that blank lines cut into fragments.

    That happens when a token is itself a line break. A later fragment is recognised because it
    follows a broken one and does not start with word 1.
    """
    parts = (
        read.select("at", "id", "number", sentence)
        .join(others.filter("blank"), on="at", how="anti", maintain_order="left")
        .unique("sentence", keep="first", maintain_order=True)
    )
    fragments = parts.filter(
        pl.col("id").is_null() | (pl.col("number") > 1),
        pl.col("sentence").shift(1).is_in(faults["sentence"].implode()),
    )
    return faults.join(fragments, on="sentence", how="anti", maintain_order="left")


def _faults(rows: pl.DataFrame, causes: dict[str, pl.Expr]) -> pl.DataFrame:
    """Return `at`, `sentence` and the first `cause` that applies, for each row that has one."""
    cause = pl.coalesce(pl.when(test).then(pl.lit(cause)) for cause, test in causes.items())
    return rows.filter(pl.any_horizontal(causes.values())).select("at", "sentence", cause=cause)


def _word_faults(words: pl.DataFrame) -> pl.DataFrame:
    return _faults(
        words,
        {
            "the line has the wrong number of tab-separated columns": pl.col("ragged"),
            "a column is empty, where CoNLL-U has _": pl.col("empty"),
            f"the word is longer than {MAX_FIELD_BYTES:,} bytes": pl.col("huge"),
            "the words are not numbered 1, 2, 3…": pl.col("number") != pl.col("place"),
            f"the sentence has over {MAX_SENTENCE_WORDS:,} words": (
                pl.col("size") > MAX_SENTENCE_WORDS
            ),
            NO_SYNTAX: pl.col("unparsed"),
            "HEAD is not a word of the sentence": (
                (pl.col("governor") > pl.col("size")).fill_null(True)
            ),
        },
    )


def _line_faults(others: pl.DataFrame) -> pl.DataFrame:
    rest = others.filter(~pl.col("blank"), ~pl.col("comment"))
    skipped = pl.col("id").str.contains(r"^[0-9]+[-.][0-9]+$").fill_null(False)
    spaced = pl.col("text").str.contains(r"^[0-9][-.0-9]*( +\S+){7}")
    causes = {
        "the columns are separated by spaces, where CoNLL-U has tabs": spaced,
        "the line is neither a CoNLL-U word nor a comment": ~skipped,
    }
    return _faults(rest, causes)


def _range_faults(ranges: pl.DataFrame, words: pl.DataFrame) -> pl.DataFrame:
    following = ranges.join_asof(
        words.select("at", "number", "size", home="sentence"), on="at", strategy="forward"
    )
    fits = (
        (pl.col("home") == pl.col("sentence"))
        & (pl.col("first") == pl.col("number"))
        & pl.col("last").is_between("first", "size")
    )
    cause = "the multiword token does not cover the words that follow it"
    return _faults(following, {cause: ~fits.fill_null(False)})


def _linked(words: pl.DataFrame, faults: pl.DataFrame) -> pl.DataFrame:
    """Drop the sentences that have `faults`, and give each word the row number of its `head`."""
    if len(faults):
        words = words.filter(~pl.col("sentence").is_in(faults["sentence"].implode()))
    row = pl.int_range(pl.len(), dtype=pl.UInt32)
    head = (
        pl.when(pl.col("governor") == 0)
        .then(row)
        .otherwise(row + pl.col("governor") - pl.col("number"))
    )
    return words.with_columns(head=head)


def _cycles(words: pl.DataFrame) -> pl.DataFrame:
    """Return a fault for each word whose chain of heads never reaches a root.

    Each round of the loop doubles the distance climbed.
    """
    ancestor = words["head"].to_numpy().astype(np.intp)
    is_root = (words["governor"] == 0).to_numpy()
    for _ in range(MAX_SENTENCE_WORDS.bit_length()):
        ancestor = ancestor[ancestor]
        if (rooted := is_root[ancestor]).all():
            break
    return _faults(words.with_columns(rooted=rooted), {"the heads form a cycle": ~pl.col("rooted")})
