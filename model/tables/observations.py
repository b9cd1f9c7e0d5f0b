"""The table of observations, which sources keep and builds start from, and its long form.

A row is an *observation*: one way in which a verb was used, with a count. A corpus gives a row for
each use, and a counts table gives weighted rows. docs/input.md describes every column.

A *per-slot* column holds one value for each slot of `schema`, in its order, joined by `|`, with `_`
for none. It is null where no slot has a value. The *long form* has a row for each slot instead:

>>> rows = pl.DataFrame({"row": [0], "schema": ["np:acc np:nom"], "heads": ["kawa|_"]})
>>> split_slots(rows, "heads").select("position", "slot", "head").rows()
[(0, 'np:acc', 'kawa'), (1, 'np:nom', None)]
"""

import hashlib
from collections.abc import Iterable
from functools import reduce

import polars as pl

from valgraph.model.grammar.slots import MAX_SLOTS, NO_SLOTS, REFLEXIVE_SLOTS, TYPED_PREFIXES

NONE = "_"  # in a per-slot column, a slot that has no value
SEPARATOR = "|"  # between the values of a per-slot column
CONJUNCT_SEPARATOR = ";"  # between the coordinated nouns of one slot

# What the head of a noun slot may be. An `implied` head is understood, but not in the sentence.
KINDS = ("noun", "name", "pronoun", "numeral", "implied")
# What else may be known of a head: it is a first or second person, a human, or a verbal noun.
TRAITS = ("speaker", "human", "verbal")

# Each per-slot column, and what one of its values is called in the long form.
PER_SLOT = {
    "heads": "head",
    "kinds": "kind",
    "traits": "trait",
    "cases": "case",
    "conjuncts": "conjuncts",
    "categories": "category",
    "head_forms": "head_form",
}
# The columns that a table written by `extract` may lack, and still be recognised as one.
OPTIONAL_COLUMNS = frozenset({"head_forms"})
# The columns that say what was observed. Rows without a sentence that agree in these are added up.
# Rows with the same `group` are rival analyses of the same uses.
IDENTITY = pl.Schema(
    dict.fromkeys(("verb", "schema", *PER_SLOT, "aspect", "voice"), pl.String())
    | {"negated": pl.Boolean(), "group": pl.String()}
)
# Per-slot columns that describe each noun phrase, as `model/grammar/shapes.py` explains. Hardly any
# two uses agree in them, so only single uses have them, and they are no part of IDENTITY.
NOUN_PHRASES = {"head_shapes": "head_shape", "head_complements": "head_complement"}
PER_SLOT |= NOUN_PHRASES
# The columns that hold a use's sentence.
SENTENCE = pl.Schema(
    {
        "text": pl.String(),
        "sentence_id": pl.String(),
        # Character offsets: the verb first, then each slot; null where a slot has no words.
        "starts": pl.List(pl.UInt32()),
        "ends": pl.List(pl.UInt32()),
        # How good an example it is, where lower is better. The high bits hold the sentence's flaws,
        # and the low bits a hash of it.
        "rank": pl.Int64(),
    }
)
# Where a use is from. In a source, `file`, `line` and `place` together tell the rows apart.
ORIGIN = pl.Schema(
    {
        "sentence": pl.UInt64(),  # a hash of its text, which stays when the text is not kept
        "place": pl.UInt32(),  # where in the text the verb starts
        "document": pl.String(),
        "file": pl.String(),  # the first FILE_DIGITS characters of the file's digest
        "line": pl.UInt32(),  # the line of the sentence's first word, or of a table's row
    }
)
# The whole table. `sentence_fields` has what the corpus says of that sentence alone.
COLUMNS = pl.Schema(
    {**IDENTITY, "count": pl.Float64(), **SENTENCE, **ORIGIN}
    | dict.fromkeys((*NOUN_PHRASES, "sentence_fields"), pl.String())
)
FILE_DIGITS = 12  # how much of a file's digest the column `file` holds
FORMAT_1_FILE = "format-1"  # the `file` of rows migrated from format 1, which did not record one

USE_ID = pl.concat_str("sentence", "place", separator="-").alias("id")
_VERB_START, _VERB_END = (pl.col(name).list.first() for name in ("starts", "ends"))
VERB_FORM = pl.col("text").str.slice(_VERB_START, _VERB_END - _VERB_START)
WITHOUT_FIXED_WORDS = pl.col("schema").str.replace_all("=[^ ]*", "")

# A per-slot value in which no slot has anything, for 1 slot, 2 slots and so on: `_`, `_|_`, …
_BLANKS = pl.Series([SEPARATOR.join(NONE * size) for size in range(1, MAX_SLOTS + 2)])

# Whether a `slot` is filled by a noun, and so has a category.
IS_TYPED = pl.any_horizontal(pl.col("slot").str.starts_with(start) for start in TYPED_PREFIXES)

# The two halves of a `head_shape`: `an` and `+dobre wrażenie` in `an +dobre wrażenie`.
MARKS, WORDING = (
    pl.col("head_shape").str.splitn(" ", 2).struct[place].alias(name)
    for place, name in enumerate(("marks", "wording"))
)


def has_marker(key: pl.Expr) -> pl.Expr:
    """Return an expression that tells whether a schema's key has the reflexive marker."""
    return key.str.contains(f"(?:^| )(?:{'|'.join(REFLEXIVE_SLOTS)})(?: |$)")


def sentence_hash(text: bytes) -> int:
    """Hash a sentence's UTF-8 text to 64 bits. The hash is stored, so it must never change."""
    return int.from_bytes(hashlib.blake2b(text, digest_size=8).digest())


def sentence_hashes(texts: pl.Series) -> pl.Series:
    """Return the `sentence_hash` of each text, or null where the text is null."""
    encoded = texts.cast(pl.Binary).to_list()
    hashes = [None if text is None else sentence_hash(text) for text in encoded]
    return pl.Series("sentence", hashes, pl.UInt64)


def use_id(text: str, place: int) -> str:
    """Return the id of the use whose verb starts at character `place` of `text`, as USE_ID does.

    >>> use_id("Kot śpi.", 4)
    '10460201162917645138-4'
    """
    return f"{sentence_hash(text.encode())}-{place}"


def letters(text: pl.Expr) -> pl.Expr:
    """Strip a text of spaces and punctuation, which two parsers may give differently."""
    return text.str.replace_all(r"\W+", "")


def use_keys(uses: pl.DataFrame) -> pl.Series:
    """Return a key for each use that stays the same however its sentence is spaced or punctuated.

    `uses` needs the columns `text` and `place`.

    >>> uses = pl.DataFrame({"text": ["– Kot śpi.", "- Kot śpi ."], "place": [6, 6]})
    >>> use_keys(uses).n_unique()
    1
    """
    text = pl.col("text")
    whole, before = uses.select(letters(text), before=letters(text.str.head(pl.col("place"))))
    return sentence_hashes(whole).cast(pl.String) + "-" + before.str.len_chars().cast(pl.String)


def without_wording(uses: pl.DataFrame) -> pl.DataFrame:
    """The observations with no word as it was written: only lemmas, grammar and ids are left."""
    worded = "text", "starts", "ends", "rank", "head_forms"
    return uses.with_columns(
        pl.col("head_shapes").str.replace_all(" [^|]*", ""),
        *(pl.lit(None, COLUMNS[name]).alias(name) for name in worded),
    )


def numbered(rows: pl.DataFrame, file: str) -> pl.DataFrame:
    """Give an origin to observations that lack one, as if they were the lines of one file.

    `file` is that file's digest, and a row's `line` is its number. Its `sentence` is the hash of
    its text, and its `place` is where the verb starts in that.
    """
    return rows.with_columns(
        sentence_hashes(rows["text"]),
        place=pl.col("starts").list.first().fill_null(0),
        file=pl.lit(file[:FILE_DIGITS]),
        line=pl.int_range(1, pl.len() + 1, dtype=pl.UInt32),
    )


def total(count: str | pl.Expr = "count") -> pl.Expr:
    """Sum a column of counts, in whole millionths, so that the order of the rows cannot matter."""
    return ((pl.col(count) if isinstance(count, str) else count) * 1e6).round().sum() / 1e6


def row_hash(columns: Iterable[str]) -> pl.Expr:
    """Hash these columns of each row to 64 bits, which are far quicker to group by.

    Among a hundred million distinct rows, two share a hash once in some thousands of such corpora.
    """
    return reduce(
        pl.Expr.xor, (pl.col(name).hash(seed) * (2 * seed + 1) for seed, name in enumerate(columns))
    )


def complete(table: pl.DataFrame) -> pl.DataFrame:
    """The table with exactly the observation columns; those it lacked are null."""
    return table.select(
        (pl.col(name) if name in table.columns else pl.lit(None)).cast(kind).alias(name)
        for name, kind in COLUMNS.items()
    )


def without_sentences(rows: pl.DataFrame) -> pl.DataFrame:
    """Add up the observations that agree in IDENTITY, and return only those columns and `count`."""
    keyed = rows.select("count", key=row_hash(IDENTITY)).with_row_index()
    distinct = keyed.group_by("key", maintain_order=True).agg(pl.col("index").first(), total())
    return rows.select(pl.col(IDENTITY).gather(distinct["index"])).with_columns(distinct["count"])


def merge(tables: Iterable[pl.DataFrame]) -> pl.DataFrame:
    """Join several tables of observations. Equal rows that have no sentence are added up."""
    rows = pl.concat([pl.DataFrame(schema=COLUMNS), *tables])
    if rows["sentence"].count() == 0:
        return complete(without_sentences(rows))
    is_use = pl.col("sentence").is_not_null()
    return pl.concat([rows.filter(is_use), complete(without_sentences(rows.filter(~is_use)))])


def in_order(rows: pl.DataFrame) -> pl.DataFrame:
    """Sort observations by verb and schema, the commonest first, whatever order they came in."""

    def alphabetical(name: str) -> pl.Expr:
        return pl.col(name).cast(pl.Enum(rows[name].unique().sort())).to_physical()

    keys = [
        alphabetical("verb"),
        alphabetical("schema"),
        -pl.col("count"),
        row_hash([*IDENTITY, "sentence", "place", "sentence_id"]),
    ]
    return rows[rows.select(pl.arg_sort_by(keys)).to_series()]


def split_slots(rows: pl.DataFrame, *only: str) -> pl.DataFrame:
    """Turn observations into the long form, which has a row for each slot of each observation.

    Its columns are the observation's `row`, the slot's `position` in the schema, the `slot`, and
    the values of PER_SLOT. If any per-slot columns are named in `only`, just those are split.
    """
    wanted = {column: PER_SLOT[column] for column in only or PER_SLOT}
    slotted = rows.select("row", "schema", *wanted).filter(pl.col("schema") != NO_SLOTS)
    slotted = slotted.with_columns(slot=pl.col("schema").str.split(" "))
    size = pl.col("slot").list.len()
    blank = pl.lit(_BLANKS).gather(size - 1)
    long = slotted.select(
        "row",
        pl.int_ranges(size, dtype=pl.UInt8).alias("position"),
        "slot",
        *(
            pl.coalesce(column, blank).str.split(SEPARATOR).alias(value)
            for column, value in wanted.items()
        ),
    )
    values = list(wanted.values())
    return long.explode("position", "slot", *values).with_columns(
        pl.when(pl.col(value) != NONE).then(value).alias(value) for value in values
    )


def noun_complements(slots: pl.DataFrame, *kept: str) -> pl.DataFrame:
    """Return a row for each phrase that depends on the noun of one of these slots.

    One is *w rozmowie* in *brać udział w rozmowie*. Its `position` is that of its noun plus
    MAX_SLOTS, so that it clashes with no slot of the verb. The columns named in `kept` are copied.
    """
    slot, kind, head = (
        pl.col("head_complement").str.splitn(" ", 3).struct[place].replace(NONE, None)
        for place in range(3)
    )
    return slots.drop_nulls("head_complement").select(
        "row", *kept, position=pl.col("position") + MAX_SLOTS, slot=slot, kind=kind, head=head
    )


def join_slots(slots: pl.DataFrame, *lists: str) -> pl.DataFrame:
    """Turn the long form back into a row for each use: `row`, `schema` and per-slot columns.

    `slots` must be sorted by row and slot. Columns named in `lists` are gathered into lists.
    """
    present = {column: value for column, value in PER_SLOT.items() if value in slots.columns}
    gathered = (
        slots.with_columns(
            pl.col("row").set_sorted(), pl.col(present.values()).cast(pl.String).fill_null(NONE)
        )
        .group_by("row", maintain_order=True)
        .agg("slot", *present.values(), *lists)
    )
    joined = gathered.select(
        "row",
        pl.col("slot").list.join(" ").alias("schema"),
        *(pl.col(value).list.join(SEPARATOR).alias(column) for column, value in present.items()),
        *lists,
    )
    blank = pl.lit(_BLANKS.gather(gathered["slot"].list.len() - 1))
    return joined.with_columns(
        pl.when(pl.col(column) != blank).then(column).alias(column) for column in present
    )
