"""The sentence of each use of a verb: its text, where the slots are, and its worth as an example.

Most sentences of a corpus make poor examples: they are fragments, or are long, or have only
pronouns in their slots. So each use gets a rank, and a lower rank is better:

>>> texts = pl.Series(["Ojciec pije poranną kawę w kuchni.", "i pije"])
>>> whole, fragment = rank(texts, vagueness=pl.Series([0, 0]), place=pl.Series([7, 2]))
>>> whole < fragment
True
"""

import zlib

import numpy as np
import polars as pl

from valgraph.loader.corpus.coding import ABSENT, Indices, picked
from valgraph.loader.corpus.conllu import Block
from valgraph.loader.corpus.origins import origins
from valgraph.loader.corpus.sentences import MAX_SENTENCE_WORDS
from valgraph.loader.corpus.trees import Trees
from valgraph.model.tables.observations import sentence_hashes
from valgraph.model.tables.source_tables import by_letters
from valgraph.support.text.composing import composed

# A sentence of more characters than this gets no rank. Sentence ids are cut to this length.
MAX_EXAMPLE_LENGTH = 300
# The least and the most characters that an example may have without being ranked lower.
_BEST_LENGTHS = (25, 80)
_SPACES = " \u00a0\t"


class Texts:
    """The text of a block's sentences, and the characters that each word and phrase covers.

    Words are matched to the `# text` comment by counting the characters that are not spaces. A
    sentence with no such comment, or with one that does not fit, is put together from its words.
    """

    def __init__(self, block: Block, trees: Trees) -> None:
        self._trees = trees
        words = _with_surface(trees)
        sentences = _sentences(trees, words)
        self._sentence: Indices = words["sentence"].rle_id().to_numpy().astype(np.intp)
        self._identifying = _identifying_texts(trees, sentences)
        self.sentences = sentences.select("text", "sentence_id").with_columns(
            sentence_hashes(self._identifying), *origins(block, trees.sentences)
        )

        characters = np.frombuffer(
            "".join(sentences["text"].to_list()).encode("utf-32-le"), np.uint32
        )
        is_letter = np.logical_and.reduce([characters != ord(space) for space in _SPACES])
        letters = np.append(np.flatnonzero(is_letter), len(characters))
        lengths = sentences["text"].str.len_chars().to_numpy().astype(np.intp)
        origin = (lengths.cumsum() - lengths)[self._sentence]
        # The words of a multiword token all stand where the token does.
        token = np.maximum.accumulate(
            np.where(words["inside"].to_numpy(), 0, np.arange(len(words)))
        )
        sizes = words["size"].to_numpy().astype(np.intp)
        after = sizes.cumsum()
        self._starts = (letters[(after - sizes)[token]] - origin).astype(np.uint32)
        self._ends = (letters[np.maximum(after - 1, 0)] + 1 - origin).clip(0).astype(np.uint32)

    def of(self, words: pl.Series) -> pl.DataFrame:
        """Return the sentence of each of these words, with the word's `start`, `end` and `place`.

        `words` are numbers within the block. `start` and `end` are character offsets in the
        sentence. `place` is `start`, raised where needed so that no two words of a sentence share
        it.
        """
        at: Indices = words.to_numpy()
        # Verbs in one multiword token have the same start, so each later one is moved on by 1.
        order = np.argsort(at, kind="stable")
        steps = np.arange(len(at)) - (self._sentence[at[order]].astype(np.int64) << 32)
        place = np.empty(len(at), np.uint32)
        place[order] = np.maximum.accumulate(self._starts[at[order]] - steps) + steps
        return self.sentences[self._sentence[at]].with_columns(
            start=self._starts[at], end=self._ends[at], place=place
        )

    def listed(self) -> pl.DataFrame:
        """Return the sentences, with the `letters` and `length` by which copies are recognised."""
        return self.sentences.hstack(by_letters(self._identifying))

    def per_sentence(self, words: Indices) -> Indices:
        """Count how many of these words each sentence of the block has."""
        return np.bincount(self._sentence[words], minlength=len(self.sentences))

    def with_spans(self, slots: pl.DataFrame) -> pl.DataFrame:
        """Add `starts` and `ends`, the character offsets of each slot's phrase in its sentence.

        If the phrase contains the verb itself, they are the offsets of its head word alone.
        """
        word, verb = slots["word"].to_numpy(), slots["verb_word"].to_numpy()
        first, last = (edge.take(word) for edge in _extents(self._trees))
        is_head = (word == ABSENT) | ((first <= verb) & (verb <= last))
        return slots.with_columns(
            starts=picked(pl.Series(self._starts), np.where(is_head, word, first)),
            ends=picked(pl.Series(self._ends), np.where(is_head, word, last)),
        )


def rank(text: pl.Series, vagueness: pl.Series, place: pl.Series) -> pl.Series:
    """Return a rank for each use as an example. Lower is better.

    Whole, short sentences come first. `vagueness` is a further penalty for each use, such as for
    pronouns in its slots. Ties are broken by the CRC-32 of the text, which is the same on every
    machine, and then by `place`, the verb's offset in the text.

    The rank is null for a sentence that is too long to keep, or has no letters, as where a licence
    had the forms replaced by `_`.
    """
    runs = text.rle_id()
    distinct = text.filter(runs.is_first_distinct())
    hashes = pl.Series(
        [zlib.crc32(each) for each in distinct.cast(pl.Binary).to_list()], dtype=pl.Int64
    )
    length = distinct.str.len_chars().cast(pl.Int64)
    shortest, longest = _BEST_LENGTHS
    flaws = (
        4 * (~distinct.str.contains(r"^[\p{P}\s]*[\p{Lu}\p{Lo}\d]")).cast(pl.Int64)
        + 4 * (~distinct.str.contains(r"[.!?…。！？][\p{P}\s]*$")).cast(pl.Int64)
        + 2 * (length < shortest).cast(pl.Int64)
        + ((length - longest).clip(0) + 19) // 20
    )
    order = (flaws.gather(runs) + vagueness) * 2**48 + hashes.gather(runs) * 2**16 + place % 2**16
    is_usable = (length <= MAX_EXAMPLE_LENGTH) & distinct.str.contains(r"\p{L}")
    return pl.select(pl.when(is_usable.gather(runs)).then(order)).to_series()


def _identifying_texts(trees: Trees, sentences: pl.DataFrame) -> pl.Series:
    """Return each sentence's text or, where a licence had that blanked with `_`, its lemmas."""
    is_blank = pl.col("text").str.contains(r"^[^\p{L}\p{N}_]*_[^\p{L}\p{N}]*$")
    if (blank := sentences.filter(is_blank)).is_empty():
        return sentences["text"]
    lemmas = (
        trees.sentences.words.join(blank, on="sentence", how="semi", maintain_order="left")
        .with_columns(lemma=pl.lit(trees.sentences.lines.table["lemma"]).gather("at"))
        .group_by("sentence")
        .agg(pl.col("lemma").str.join(" "))
    )
    both = sentences.join(lemmas, on="sentence", how="left", maintain_order="left")
    return both.select(pl.coalesce("lemma", "text")).to_series()


def _letters(text: pl.Expr) -> pl.Expr:
    """Count the characters that are not spaces."""
    return text.str.len_chars() - text.str.count_matches(f"[{_SPACES}]")


def _with_surface(trees: Trees) -> pl.DataFrame:
    """Return the words with the `form` that the text shows, its line `at`, and its `size`.

    The words of a multiword token all get the token's line and form. All but the first are marked
    as `inside` it, and have a size of 0.
    """
    lines, words, _, ranges, _ = trees.sentences
    words = words.select("at", "sentence", "number").with_columns(inside=False)
    if len(ranges):
        tokens = ranges.select("first", "last", token="at", home="sentence")
        words = words.join_asof(tokens, left_on="at", right_on="token")
        covered = (pl.col("home") == pl.col("sentence")) & (pl.col("number") <= pl.col("last"))
        words = words.with_columns(
            at=pl.when(covered).then("token").otherwise("at"),
            inside=(covered & (pl.col("number") > pl.col("first"))).fill_null(False),
        )
    words = words.with_columns(lines.table["form"].gather(words["at"]))
    return words.with_columns(composed(pl.col("form")).fill_null("")).with_columns(
        size=pl.when("inside").then(0).otherwise(_letters(pl.col("form")))
    )


def _sentences(trees: Trees, words: pl.DataFrame) -> pl.DataFrame:
    """Return each sentence's `sentence_id` and `text`, rebuilt from its words if need be."""
    comments = trees.sentences.comments

    def comment(key: str, name: str) -> pl.DataFrame:
        value = pl.col("text").str.splitn("=", 2).struct[1].str.strip_chars()
        said = comments.filter(pl.col("text").str.contains(rf"^\s*#\s*({key})\s*="))
        said = said.unique("sentence", keep="last").select("sentence", value.alias(name))
        return said.with_columns(composed(pl.col(name)))

    sentences = (
        words.group_by("sentence", maintain_order=True)
        .agg(pl.col("size").sum())
        .join(comment("text", "text"), on="sentence", how="left", maintain_order="left")
        .join(
            comment("(source_)?sent_id", "sentence_id"),
            on="sentence",
            how="left",
            maintain_order="left",
        )
        .with_columns(
            pl.col("sentence_id").str.head(MAX_EXAMPLE_LENGTH),
            text=pl.when(_letters(pl.col("text")) == pl.col("size")).then("text"),
        )
    )
    unknown = sentences.filter(pl.col("text").is_null())["sentence"]
    joined = pl.lit(trees.sentences.lines.table["misc"]).gather("at").str.contains("SpaceAfter=No")
    rebuilt = (
        words.filter(pl.col("sentence").is_in(unknown.implode()), ~pl.col("inside"))
        .with_columns(pl.col("form") + pl.when(joined).then(pl.lit("")).otherwise(pl.lit(" ")))
        .group_by("sentence")
        .agg(rebuilt=pl.col("form").str.join("").str.strip_chars_end(" "))
    )
    sentences = sentences.join(rebuilt, on="sentence", how="left", maintain_order="left")
    return sentences.with_columns(text=pl.coalesce("text", "rebuilt"))


def _extents(trees: Trees) -> tuple[Indices, Indices]:
    """Return the first and last word of each word's phrase, without the punctuation around it."""
    own = np.arange(trees.size)
    first, last = own.copy(), own.copy()
    ancestor = trees.heads[:-1].copy()
    punctuation = trees.words("rel=punct").at
    ancestor[punctuation] = punctuation
    for _ in range(MAX_SENTENCE_WORDS.bit_length()):
        np.minimum.at(first, ancestor, first.copy())
        np.maximum.at(last, ancestor, last.copy())
        if np.array_equal(higher := ancestor[ancestor], ancestor):
            break
        ancestor = higher
    return first, last
