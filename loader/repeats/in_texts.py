"""Telling a text that is given twice from a sentence that really recurs.

*Nie wiem.* is in many novels, and *Zamykam dyskusję.* in every session of a parliament. Each time
it is a new use. So a sentence is a repeat only where the two *texts* that have it, which are
documents or whole files, share too much for chance. docs/jobs.md states the rule.

An *owner* is a file or a source, given as a number. Within one owner everything counts. Between
two, the copy of the one with the lower number counts.

Here two files of three sentences share two. If those are short, they may be formulae and count in
both. If they are long, the second file's are repeats:

>>> files = ["a.conllu"] * 3 + ["b.conllu"] * 3
>>> hashes = pl.Series([1, 2, 3, 1, 2, 4], dtype=pl.UInt64)
>>> lines = pl.DataFrame({"owner": [0, 0, 0, 1, 1, 1], "file": files, "letters": hashes})
>>> lines = lines.with_row_index("at").with_columns(
...     line="at", document="file", file_name="file", sentence="letters"
... )
>>> [sorted(repeated_sentences(lines.with_columns(length=n))) for n in (10, 200)]
[[], [3, 4]]
"""

import polars as pl

from valgraph.model.tables.observations import row_hash
from valgraph.model.tables.source_tables import HAS_NO_ID

# How many letters two texts must share, to have more in common than an exchange of formulae.
_LEAST_SHARED_LETTERS = 300
# A sentence with this many letters is *long*. No two of fifty novels share more than one such.
_LONG_SENTENCE_LETTERS = 40
# Two documents that share this many long sentences are copies, whatever else they have. The
# treebanks PDB and LFG share 143.
_LEAST_LONG_SENTENCES = 50
# A sentence in more documents than this is a formula, and proves nothing.
_MOST_DOCUMENTS = 20

key, owner = pl.col("key"), pl.col("owner")


def repeated_sentences(lines: pl.DataFrame) -> pl.Series:
    """Return the `at` of each sentence that an earlier owner has in a copy of the same text.

    `lines` is an index of sentences, with the further columns `at` (a row number) and `owner`.
    """
    sentences = _keyed(lines)
    members = _members(sentences)
    texts = members.group_by("text").agg(
        pl.first("owner", "file", "id", "is_document", "is_file"), size=key.n_unique()
    )
    members = members.filter(_recurs(sentences, members["key"]))
    copies = _copies(members, texts)

    # A sentence is a repeat only as often as the earlier owner has it.
    between = ["owner", "owner_2", "key"]
    earlier, later = (
        copies.select(*between, text=side)
        .unique()
        .join(members.select("text", "key", "at"), on=["text", "key"])
        .unique([*between, "at"])
        for side in ("text", "text_2")
    )
    later = later.join(earlier.group_by(between).agg(times=pl.len()), on=between).sort("at")
    repeats = later.filter(pl.int_range(pl.len()).over(between) < pl.col("times"))["at"]
    return pl.concat([repeats, _split_differently(sentences, earlier["at"], repeats)])


def _keyed(lines: pl.DataFrame) -> pl.DataFrame:
    """Return the sentences in order, with the `key` that each is compared by.

    `file`, `text` and `id` are hashes of its file, its document and that document's own id. Sources
    of format 2 lack the hash of the letters of some sentences. It is taken from the same sentence
    elsewhere, if there is one.
    """
    if lines["letters"].null_count():
        known = lines.drop_nulls("letters").select("sentence", "letters", "length")
        lines = lines.update(known.unique("sentence"), on="sentence")
    return lines.sort("owner", "file", "line").select(
        *("at", "owner", "length"),
        file=row_hash(["owner", "file"]),
        text=row_hash(["owner", "file", "document"]),
        id=pl.when(~HAS_NO_ID).then(pl.col("document").hash()),
        key=pl.coalesce("letters", "sentence"),
    )


def _members(sentences: pl.DataFrame) -> pl.DataFrame:
    """List each sentence under every `text` that it belongs to.

    That is its document, and also its file if the file has several documents.
    """
    is_whole = pl.col("text").min().over("file") == pl.col("text").max().over("file")
    in_documents = sentences.with_columns(is_document=True, is_file=is_whole)
    in_files = in_documents.filter(~pl.col("is_file")).with_columns(
        text="file", is_document=False, is_file=True
    )
    return pl.concat([in_documents, in_files])


def _recurs(sentences: pl.DataFrame, keys: pl.Series) -> pl.Series:
    """Return whether each of the `keys` occurs in the sentences of several owners.

    Sorting takes far less memory here than grouping by key.
    """
    ordered = sentences.select("key", "owner").sort("key")
    shared = ordered.filter(key == key.shift(), owner != owner.shift())["key"]
    return keys.is_in(shared.implode())


def _copies(members: pl.DataFrame, texts: pl.DataFrame) -> pl.DataFrame:
    """Find the pairs of texts that are copies, and return a row for each sentence that they share.

    A row has the earlier `text` and its `owner`, the later `text_2` and `owner_2`, and the `key`.
    """
    distinct = members.unique(["text", "key"]).with_columns(
        is_rare=pl.col("is_document").sum().over("key") <= _MOST_DOCUMENTS
    )
    pairs = _candidates(distinct).join(texts, on="text")
    pairs = pairs.join(texts, left_on="text_2", right_on="text", suffix="_2")
    is_shorter = pl.col("size") <= pl.col("size_2")
    shared = (
        pairs.filter(owner < pl.col("owner_2"))
        .with_columns(
            shorter=pl.when(is_shorter).then("text").otherwise("text_2"),
            longer=pl.when(is_shorter).then("text_2").otherwise("text"),
        )
        .join(distinct.select("key", "length", "is_rare", shorter="text"), on="shorter")
        .join(distinct.select("key", longer="text"), on=["longer", "key"], how="semi")
    )

    def number(sentences: pl.Expr) -> pl.Expr:
        return sentences.sum().over("text", "text_2")

    common, size = number(key.is_not_null()), pl.min_horizontal("size", "size_2")
    is_rare, has_one_id = pl.col("is_rare"), pl.col("id") == pl.col("id_2")
    long = number(is_rare & (pl.col("length") >= _LONG_SENTENCE_LETTERS))
    is_beyond_formulae = (number(is_rare * pl.col("length")) >= _LEAST_SHARED_LETTERS) | (
        has_one_id & (long > 0)
    )
    is_whole_file = (common == size) & pl.col("is_file") & pl.col("is_file_2")
    return shared.filter(
        ((2 * common > size) & is_beyond_formulae)
        | (is_whole_file & has_one_id.fill_null(True))
        | ((long >= _LEAST_LONG_SENTENCES) & pl.col("is_document") & pl.col("is_document_2"))
    )


def _candidates(distinct: pl.DataFrame) -> pl.DataFrame:
    """Return the pairs of texts worth comparing: each with the first that shares a given sentence.

    That is the first document, the first file and the first text with the same id. To pair all the
    texts that share a sentence would take quadratic time.
    """
    distinct = distinct.sort("owner", "at")
    groups = (
        distinct.filter("is_document").select("text", "key", "id").with_columns(id=0),
        distinct.filter("is_file").select("text", "key", "id").with_columns(id=0),
        distinct.drop_nulls("id"),
    )
    pairs = (each.select(pl.first("text").over("key", "id"), text_2="text") for each in groups)
    return pl.concat(pairs).unique()


def _split_differently(
    sentences: pl.DataFrame, earlier: pl.Series, repeats: pl.Series
) -> pl.Series:
    """Return the `at` of further repeats: passages that another parser cut into other sentences.

    `earlier` and `repeats` have the `at` of the sentences that are known to be shared, in the
    earlier and the later copies. Such a passage lies between the same two shared sentences in both
    copies, and is equally long. If its sentences are equally long too, they have been edited, and
    both versions count.
    """
    is_shared = pl.col("at").is_in(pl.concat([earlier, repeats]).implode())
    copied = sentences.join(
        sentences.filter(is_shared), on="file", how="semi", maintain_order="left"
    )
    bound = pl.when(is_shared & (key ^ pl.col("file")).is_unique()).then(key)
    passages = (
        copied.with_columns(bound=bound)
        .with_columns(
            before=pl.col("bound").forward_fill().over("file"),
            after=pl.col("bound").backward_fill().over("file"),
        )
        .filter(pl.col("bound").is_null(), pl.coalesce("before", "after").is_not_null())
        .group_by("owner", "file", "before", "after")
        .agg("at", pl.sum("length"), lengths="length")
    )
    first_owner, its_lengths = (
        pl.first(name).over("before", "after", "length") for name in ("owner", "lengths")
    )
    later = passages.sort("owner").filter(owner > first_owner, pl.col("lengths") != its_lengths)
    return later["at"].explode().drop_nulls()
