"""Telling a text that is given twice from a sentence that really recurs.

*Nie wiem.* is in many novels, and *Zamykam dyskusję.* in every sitting of a parliament. Each time
it is a new use. So a sentence is a repeat only where the two *texts* that have it, which are
documents or whole files, share too much for chance. docs/jobs.md states the rule.

An *owner* is a file or a source. Within one owner everything counts, and between two the copy of
the one with the lower number does.
"""

import polars as pl

from valgraph.model.tables.observations import row_hash
from valgraph.model.tables.source_tables import HAS_NO_ID

# So many shared letters are more than a turn of formulae has.
MORE_THAN_FORMULAE = 300
# No two of fifty novels share more than one sentence of this length. PDB and LFG share 143.
LONG_LETTERS, MANY_LONG = 40, 50
# A sentence in more documents than this is a formula, and proves nothing.
MOST_DOCUMENTS = 20

key, owner = pl.col("key"), pl.col("owner")


def repeated_sentences(lines: pl.DataFrame) -> pl.Series:
    """The `at` of each sentence of an index that an earlier `owner` has in a copy of its text."""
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
    return pl.concat([repeats, _split_otherwise(sentences, earlier["at"], repeats)])


def _keyed(lines: pl.DataFrame) -> pl.DataFrame:
    """The sentences in order, each with the `key` that it is compared by and its document's `id`.

    Format 2 did not keep the letters of every sentence. The same text elsewhere supplies them.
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
    """Each sentence in its document, and once more in its file if that has several documents."""
    is_whole = pl.col("text").min().over("file") == pl.col("text").max().over("file")
    in_documents = sentences.with_columns(is_document=True, is_file=is_whole)
    in_files = in_documents.filter(~pl.col("is_file")).with_columns(
        text="file", is_document=False, is_file=True
    )
    return pl.concat([in_documents, in_files])


def _recurs(sentences: pl.DataFrame, keys: pl.Series) -> pl.Series:
    """Which keys several owners have. Sorting takes far less memory than grouping by key."""
    ordered = sentences.select("key", "owner").sort("key")
    shared = ordered.filter(key == key.shift(), owner != owner.shift())["key"]
    return keys.is_in(shared.implode())


def _copies(members: pl.DataFrame, texts: pl.DataFrame) -> pl.DataFrame:
    """Each `text` and later `text_2` that are copies, with their owners and each shared `key`."""
    held = members.unique(["text", "key"]).with_columns(
        is_rare=pl.col("is_document").sum().over("key") <= MOST_DOCUMENTS
    )
    pairs = _candidates(held).join(texts, on="text")
    pairs = pairs.join(texts, left_on="text_2", right_on="text", suffix="_2")
    is_shorter = pl.col("size") <= pl.col("size_2")
    shared = (
        pairs.filter(owner < pl.col("owner_2"))
        .with_columns(
            shorter=pl.when(is_shorter).then("text").otherwise("text_2"),
            longer=pl.when(is_shorter).then("text_2").otherwise("text"),
        )
        .join(held.select("key", "length", "is_rare", shorter="text"), on="shorter")
        .join(held.select("key", longer="text"), on=["longer", "key"], how="semi")
    )

    def number(sentences: pl.Expr) -> pl.Expr:
        return sentences.sum().over("text", "text_2")

    common, size = number(key.is_not_null()), pl.min_horizontal("size", "size_2")
    is_rare, has_one_id = pl.col("is_rare"), pl.col("id") == pl.col("id_2")
    long = number(is_rare & (pl.col("length") >= LONG_LETTERS))
    is_telling = (number(is_rare * pl.col("length")) >= MORE_THAN_FORMULAE) | (
        has_one_id & (long > 0)
    )
    is_whole_file = (common == size) & pl.col("is_file") & pl.col("is_file_2")
    return shared.filter(
        ((2 * common > size) & is_telling)
        | (is_whole_file & has_one_id.fill_null(True))
        | ((long >= MANY_LONG) & pl.col("is_document") & pl.col("is_document_2"))
    )


def _candidates(held: pl.DataFrame) -> pl.DataFrame:
    """The pairs worth comparing: each text with the first that has one of its sentences.

    That is the first document, the first file and the first text of its id. To pair all the texts
    that share a sentence would take quadratic time.
    """
    held = held.sort("owner", "at")
    groups = (
        held.filter("is_document").select("text", "key", "id").with_columns(id=0),
        held.filter("is_file").select("text", "key", "id").with_columns(id=0),
        held.drop_nulls("id"),
    )
    pairs = (each.select(pl.first("text").over("key", "id"), text_2="text") for each in groups)
    return pl.concat(pairs).unique()


def _split_otherwise(sentences: pl.DataFrame, earlier: pl.Series, repeats: pl.Series) -> pl.Series:
    """The passages that another parser cut into other sentences.

    Such a passage lies between the same two shared sentences in both copies, and is equally long.
    If its sentences are equally long too, they have been edited, and both versions count.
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
