"""Reading a counts table, made elsewhere or by `extract`, as observations.

A table's rows must add up with those of a corpus, but people write slots in any order, use variants
of prepositions, and put the reflexive marker with the verb. So each row is checked and rewritten as
the rules would have given it:

>>> from valgraph.loader.input_file import InputFile
>>> from valgraph.loader.profile import load_profile
>>> cells = [(1, REQUIRED), (2, ("śmiać się", "prepnp:ze:gen np:nom", "2,5"))]
>>> table = Table(InputFile.at("counts.tsv"), REQUIRED, cells)
>>> read_counts(table, load_profile("pl"), "0" * 64).select(REQUIRED).rows()
[('śmiać', 'np:nom prepnp:z:gen sie', 2.5)]
"""

import hashlib
from collections import Counter
from collections.abc import Callable, Collection, Iterable

import polars as pl

from valgraph.loader.corpus import examples
from valgraph.loader.corpus.suitability import wrong_language_of_counts
from valgraph.loader.profile import Profile
from valgraph.loader.tables.table import LINE, Table
from valgraph.loader.tables.variants import usual_slots
from valgraph.model.entries.evidence import MARKED_VOICES
from valgraph.model.errors import InputError
from valgraph.model.grammar.categories import parse_category
from valgraph.model.grammar.slots import (
    CASES,
    MAX_WORD_LENGTH,
    NO_SLOTS,
    REFLEXIVE_SLOTS,
    parse_headword,
    parse_slots,
)
from valgraph.model.tables import observations
from valgraph.model.tables.observations import IS_TYPED, KINDS, NONE, PER_SLOT, SEPARATOR, TRAITS

REQUIRED = ("verb", "schema", "count")
_OF_SENTENCE = ("text", "sentence_id", "sentence_fields")
_OPTIONAL = (*PER_SLOT, "aspect", "voice", "negated", "group", *_OF_SENTENCE)
_TEXT_COLUMNS = ("verb", "schema", *_OPTIONAL)
# How R, pandas and spreadsheets write that there is no value.
_MISSING = ("NA", "<NA>", "#N/A")
_TRUTH = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
# The most verbs that the rival parses of one use can have.
_MAX_RIVAL_VERBS = 2
# Matches a group's label as it is stored and as `extract` writes it, which starts with the digest
# of its file.
_OWN_GROUP = "^[0-9a-f]{12}:"
_VOICES = ("active", *MARKED_VOICES)
_MARKER = "^(?:prepnp|sentp):([^:#]+)"  # a slot's preposition or complementiser


def read_counts(table: Table, profile: Profile, digest: str) -> pl.DataFrame:
    """Check a counts table, and return its rows as observations. `table.rows` is changed.

    `digest` is that of the table's file. It is recorded as the rows' origin, and is put before the
    labels of groups, so that they cannot clash with those of other files.
    """
    has_rivals = "rivals" in table.rows.columns
    if has_rivals:
        table.rows = table.rows.with_columns(group="rivals")
    table.rows = _known_columns(table)
    is_no_verb = pl.col("verb").is_in(_MISSING) & ~table.spells_words()
    table.refuse(is_no_verb, "stands for no value, and is no verb", "verb")
    table.rows = _without_missing(table, table.rows, _OPTIONAL, "kinds")
    table.refuse(pl.col("verb").str.len_chars() > MAX_WORD_LENGTH, "is too long for a verb", "verb")
    table.refuse(
        pl.col("verb").str.starts_with("#"), "is not a verb; rows cannot be commented out", "verb"
    )
    for name, allowed in (("negated", tuple(_TRUTH)), ("voice", _VOICES)):
        table.refuse(
            ~_lower(name).is_in(allowed), f"is not a value of {name}: {', '.join(allowed)}", name
        )
    written = table.parsed("schema", lambda text: _parsed_slots(text, profile))
    schemata = pl.DataFrame(
        {"schema": list(written), "slot": [list(slots) for slots in written.values()]},
        {"schema": pl.String, "slot": pl.List(pl.String)},
    )
    headwords = pl.DataFrame(
        [(text, *parsed) for text, parsed in table.parsed("verb", parse_headword).items()],
        {"verb": pl.String, "lemma": pl.String, "reflexive": pl.Boolean},
        orient="row",
    )
    table.rows = rows = (
        table.rows.join(schemata, on="schema", maintain_order="left")
        .join(headwords, on="verb", maintain_order="left")
        .with_columns(count=table.numbers("count"))
        # Line numbers cannot identify rows: in the slides' notation several may share a line.
        .with_row_index("row")
    )
    if not has_rivals:
        _refuse_labels(table)
    slots = _checked(table, _slots(table), profile)
    markers = slots["slot"].str.extract(_MARKER).drop_nulls()
    if cause := wrong_language_of_counts(_counted(rows["lemma"]), _counted(markers), profile):
        raise InputError(cause, table.file.name)

    reflexive = rows.filter(
        "reflexive", *(~pl.col("slot").list.contains(slot) for slot in REFLEXIVE_SLOTS)
    )
    added = reflexive.select("row").with_columns(slot=pl.lit(profile.reflexive_slot))
    joined = observations.join_slots(pl.concat([slots, added], how="diagonal").sort("row", "slot"))
    rows = (
        rows.drop(*PER_SLOT)
        .rename({"schema": "written"})
        .join(joined, on="row", how="left", maintain_order="left")
    )
    rows = rows.with_columns(
        pl.col("schema").fill_null(NO_SLOTS),
        verb="lemma",
        aspect=_lower("aspect").str.head(20),
        negated=_lower("negated").replace_strict(_TRUTH, default=None),
        voice=_lower("voice"),
        group=f"{digest[:12]}:" + pl.col("group"),
    )
    rows = _with_sentences(rows.filter(pl.col("count").round(6) > 0))
    return _with_origins(observations.complete(rows).with_columns(rows[LINE]), digest)


def _counted(words: pl.Series) -> Counter[str]:
    return Counter(dict(words.value_counts().iter_rows()))


def _with_origins(rows: pl.DataFrame, digest: str) -> pl.DataFrame:
    """Record where each row is from, which is its line of this table.

    A single use that `extract` wrote keeps its own document and line instead.
    """
    is_use = pl.all_horizontal(pl.col(observations.ORIGIN).is_not_null()) & (
        pl.struct("file", "line", "place").is_unique()
    )
    if not rows["document"].count():
        return _as_lines(rows, digest)
    uses = rows.filter(is_use).drop(LINE)
    # New file digests distinguish these uses from those of the corpus that they were extracted
    # from, which may be in the same source.
    files = {
        file: hashlib.sha256(f"{digest}{file}".encode()).hexdigest()[: observations.FILE_DIGITS]
        for file in uses["file"].unique()
    }
    others = rows.filter(~is_use).with_columns(document=pl.lit(None, pl.String))
    return pl.concat([uses.with_columns(pl.col("file").replace(files)), _as_lines(others, digest)])


def _as_lines(rows: pl.DataFrame, digest: str) -> pl.DataFrame:
    """Give the rows this table's `digest` as their file, and their lines in it as their lines."""
    placed = observations.numbered(rows, digest).with_columns(line=pl.col(LINE).cast(pl.UInt32))
    if rows[LINE].n_unique() < len(rows):  # in the slides' notation
        placed = placed.with_columns(place=pl.int_range(pl.len(), dtype=pl.UInt32).over(LINE))
    return placed.drop(LINE)


def _refuse_labels(table: Table) -> None:
    """Refuse a `group` column that seems to label verbs: only one row of each group is kept.

    A real group is the rival parses of one use. It has two verbs at most, each counted once.
    """
    verbs = pl.col("lemma").n_unique().over("group")
    uses = pl.col("count").sum().over("group", "lemma", "schema")
    table.refuse(
        ~pl.col("group").str.contains(_OWN_GROUP)
        & ((verbs > _MAX_RIVAL_VERBS) | ((verbs > 1) & (uses > 1))),
        "is a group of several verbs, but a group holds rival analyses of one use, of which one "
        "is kept; rename the column, to rivals if you mean that",
        "group",
    )


def _without_missing(
    table: Table, rows: pl.DataFrame, columns: Iterable[str], kinds: str
) -> pl.DataFrame:
    """Replace R's `NA`, and the like, with null in these `columns`.

    A head or conjunct `NA` stays as a word if the file writes it as one, or if the column named by
    `kinds` gives it a kind.
    """
    is_word = table.spells_words() | ~pl.col(kinds).is_in(_MISSING).fill_null(True)
    return rows.with_columns(
        pl.when(
            ~pl.col(name).is_in(_MISSING) | (is_word & (name in ("heads", "head", "conjuncts")))
        ).then(pl.col(name))
        for name in columns
    )


def _parsed_slots(text: str, profile: Profile) -> tuple[str, ...]:
    """Parse a schema, and name its slots as the language's corpora do.

    `sie` and `refl` are the same marker, so either becomes the one that the profile uses.
    """
    slots = usual_slots(parse_slots(text), profile)
    if profile.reflexive_slot in slots:
        return slots
    return tuple(profile.reflexive_slot if slot in REFLEXIVE_SLOTS else slot for slot in slots)


def _known_columns(table: Table) -> pl.DataFrame:
    """Select the columns that are read, with nulls for any text column that the table lacks.

    A singular name such as `head` is accepted for `heads`.
    """
    names = table.rows.columns
    table.rows = table.rows.rename(
        {one: many for many, one in PER_SLOT.items() if one in names and many not in names}
    )
    spans: list[str] = [name for name in ("starts", "ends", "rank") if name in names]
    if observations.ORIGIN.items() <= table.rows.schema.items():
        spans += observations.ORIGIN.names()
    return table.rows.select(
        LINE, "count", *spans, *(_as_text(table, name) for name in _TEXT_COLUMNS)
    )


def _lower(column: str) -> pl.Expr:
    return pl.col(column).str.to_lowercase()


def _as_text(table: Table, name: str) -> pl.Expr:
    kind = table.rows.schema.get(name)
    if kind is None:
        return pl.lit(None, pl.String).alias(name)
    if kind in (pl.List(pl.String), pl.List(pl.Null)):
        values = pl.col(name).cast(pl.List(pl.String)).list.eval(pl.element().fill_null(NONE))
        return values.list.join(SEPARATOR).str.normalize("NFC").replace("", None)
    if kind.is_nested() or kind == pl.Binary:
        raise InputError(f"the column {name} is not text", table.file.name)
    return pl.col(name).cast(pl.String)


def _slots(table: Table) -> pl.DataFrame:
    """Return a row for each slot of each row, with its own value from every per-slot column.

    A cell may give values for every slot, or for just the *typed* ones, `np` and `prepnp`.
    """
    slots = (
        table.rows.select("row", LINE, "slot", place=pl.int_ranges(pl.col("slot").list.len()))
        .explode("slot", "place")
        .drop_nulls("slot")
        .with_columns(typed=IS_TYPED)
    )
    before = pl.col("typed").cum_sum() - pl.col("typed")
    typed_place = before - pl.when(pl.col("place") == 0).then(before).forward_fill()
    slots = slots.with_columns(typed_place.alias("typed place"))
    for column, value in PER_SLOT.items():
        slots = slots.with_columns(_values(table, slots, column).alias(value))
    # R's paste() leaves NA among the values of a cell.
    return _without_missing(table, slots.drop("place", "typed place"), PER_SLOT.values(), "kind")


def _values(table: Table, slots: pl.DataFrame, column: str) -> pl.Series:
    """Split a per-slot column, such as `heads`, and return its value for each row of `slots`."""
    values = pl.col(column).replace(NONE, None).str.split(SEPARATOR)
    size = values.list.len()
    sizes = slots.group_by("row").agg(all=pl.len(), nouns=pl.col("typed").sum())
    given = table.rows.select("row", column, values=values, size=size).drop_nulls()
    if given.is_empty():
        return pl.repeat(None, len(slots), dtype=pl.String, eager=True)
    given = given.join(sizes, on="row", how="left").with_columns(
        for_all=pl.col("size").eq_missing(pl.col("all")),
        for_nouns=pl.col("size").eq_missing(pl.col("nouns")),
    )
    table.refuse(
        pl.col("row").is_in(
            given.filter(~pl.col("for_all"), ~pl.col("for_nouns"))["row"].implode()
        ),
        f"does not give one of the {column} for each slot, joined by {SEPARATOR}, "
        f"with {NONE} for none",
        column,
    )
    place = pl.when("for_all").then("place").when("typed").then("typed place")
    cell = pl.col("values").list.get(place).str.strip_chars().replace([NONE, ""], None)
    return slots.join(given, on="row", how="left", maintain_order="left").select(cell).to_series()


def _one_slot(text: str) -> str:
    if parse_slots(text) != (text,):
        raise InputError(f"a noun's complement starts with one slot, and not with {text[:60]!r}")
    return text


def _checked(table: Table, slots: pl.DataFrame, profile: Profile) -> pl.DataFrame:
    """Check and normalise each slot's values. A head with no kind becomes a noun or a pronoun."""

    def one_of(allowed: Collection[str], what: str) -> Callable[[str], str]:
        def parse(text: str) -> str:
            if text.lower() not in allowed:
                raise InputError(f"{text[:60]!r} is not a {what}: {', '.join(sorted(allowed))}")
            return text.lower()

        return parse

    parsers = {
        "category": parse_category,
        "kind": one_of(KINDS, "kind"),
        "trait": one_of(TRAITS, "trait"),
        "case": one_of(CASES, "case"),
    }
    for name, parse in parsers.items():
        values = table.parsed(name, parse, slots)
        slots = slots.with_columns(pl.col(name).replace(values))
    complements = slots.with_columns(pl.col("head_complement").str.extract("^([^ ]*)"))
    table.parsed("head_complement", _one_slot, complements.drop_nulls("head_complement"))
    is_pronoun = _lower("head").is_in(list(profile.pronoun_categories))
    usual_kind = (
        pl.when(is_pronoun)
        .then(pl.lit("pronoun"))
        .when(pl.col("head").is_not_null())
        .then(pl.lit("noun"))
    )
    return slots.with_columns(
        head=pl.col("head").str.head(MAX_WORD_LENGTH),
        kind=pl.when("typed").then(pl.coalesce("kind", usual_kind)),
        category=pl.when("typed").then("category"),
    )


def _with_sentences(rows: pl.DataFrame) -> pl.DataFrame:
    """Keep the spans and ranks that `extract` wrote, and rank other tables' sentences here."""
    if all(rows.schema.get(name) == kind for name, kind in observations.SENTENCE.items()):
        size = pl.col("slot").list.len() + 1
        fits = pl.all_horizontal(
            pl.col("written") == pl.col("schema"),
            pl.col("text").is_not_null(),
            pl.col("starts", "ends").list.len() == size,
        )
        return rows.with_columns(
            pl.when(fits).then(pl.col("starts", "ends")).name.keep(),
            rank=pl.when(pl.col("text").is_not_null()).then("rank"),
        )
    zeros = pl.zeros(len(rows), pl.Int64, eager=True)
    rank = examples.rank(rows["text"].fill_null(""), zeros, zeros)
    return rows.drop("starts", "ends", strict=False).with_columns(
        rank=pl.when(pl.col("text").is_not_null()).then(rank)
    )
