"""Choosing and ordering the uses of a verb for a concordance.

A reader who clicks a count in an entry must get exactly that many uses. So uses are chosen by what
they count for, and not by searching their sentences: the lines of `np:acc np:nom` include a use
that leaves its object unsaid.
"""

from collections.abc import Iterator, Sequence
from copy import copy
from typing import Self, overload

import polars as pl

from valgraph.analytics.curate.selections import condition_for
from valgraph.analytics.entries.examples import spans_by_row
from valgraph.analytics.uses.fillers import filler_lines
from valgraph.analytics.uses.signs import signs
from valgraph.model.counts import Count, tidy
from valgraph.model.curation.selection import Selection
from valgraph.model.entries import headwords
from valgraph.model.entries.entry import Entry, Idiom
from valgraph.model.entries.headwords import Headword
from valgraph.model.entries.schemata import Schema
from valgraph.model.errors import InputError, NotFoundError
from valgraph.model.grammar.alphabets import alphabetical
from valgraph.model.grammar.slots import SUBJECT_SLOTS, slots_of
from valgraph.model.loading.documents import sentence_fields
from valgraph.model.search.lines import (
    ASSIGNING,
    BY_A_PERSON,
    Choice,
    Line,
    Metadata,
    schemata_in,
    values_in,
)
from valgraph.model.search.suggestions import did_you_mean
from valgraph.model.tables.observations import USE_ID, total
from valgraph.model.tables.stages import IS_MARKED, Counted

_LINES_AT_ONCE = 1_000  # how many lines are made at a time while a concordance is iterated
_IN_TEXT_ORDER = ("source", "document", "line", "file", "place")
# An adverbial slot is named by the phrase that filled it.
_PHRASE = pl.when(pl.col("slot").str.starts_with("xp:")).then("observed_as").otherwise("slot")
_MEANING_COLUMNS = "meaning", "placed_by", "confidence"
_PLACERS = {"person": list(ASSIGNING)}
_NO_DOCUMENTS = pl.DataFrame(schema=dict.fromkeys(("source", "document", "field", "value"), str))


class Concordance(Sequence[Line]):
    """A sequence of lines: the chosen uses that have a sentence.

    A line is made only when it is asked for, so take a slice to get a page.

    Attributes:
        headword: The headword among whose uses they were chosen.
        other: The same verb with its reflexive marker, if it has uses that were left out.
        choice: What was asked for, in the entry's own spelling.
        uses: The number of all the chosen uses, with those that have no sentence.
        missing: How many of the chosen uses have no sentence, by source. Counts tables and sources
            loaded without sentences have such uses.
        total: The number of lines, before any `page` was taken.
        why_empty: A message, if nothing was chosen because of a value that no use has.
    """

    def __init__(
        self,
        entry: Entry,
        headword: Headword,
        chosen: Counted,
        documents: pl.DataFrame = _NO_DOCUMENTS,
    ) -> None:
        other = headwords.of_verb(entry, True)
        self.headword = headword
        self.choice = Choice()
        self.why_empty: str | None = None
        self.other = other if headword.marked is False and other.uses else None
        self.uses: Count = tidy(chosen.uses.select(total()).item())
        self._entry, self._arguments, self._documents = entry, chosen.arguments, documents
        lacking = chosen.uses.group_by("source").agg(total() - pl.col("text").count())
        self.missing = {name: tidy(count) for name, count in lacking.rows() if tidy(count) > 0}
        self._adjuncts = chosen.adjuncts
        self._rows = chosen.uses.drop_nulls("text")
        self.total = len(self._rows)

    def page(self, start: int, end: int | None) -> Self:
        """Return a copy with only the lines from `start` up to `end`. Its `total` is unchanged."""
        page = copy(self)
        page._rows = self._rows[min(start, self.total) : end and min(end, self.total)]
        return page

    @property
    def ids(self) -> list[str]:
        """The distinct ids of the lines, in their order. Identical sentences share an id."""
        return self._rows.select(USE_ID).to_series().unique(maintain_order=True).to_list()

    def with_ids(self, ids: Sequence[str]) -> list[Line]:
        """The lines that have these ids."""
        return self._lines(self._rows.filter(USE_ID.is_in(ids)))

    def __len__(self) -> int:
        return len(self._rows)

    @overload
    def __getitem__(self, which: int) -> Line: ...
    @overload
    def __getitem__(self, which: slice) -> list[Line]: ...
    def __getitem__(self, which: int | slice) -> Line | list[Line]:
        if isinstance(which, slice):
            return self._lines(self._rows[list(range(len(self))[which])])
        return self._lines(self._rows[[range(len(self))[which]]])[0]

    def __iter__(self) -> Iterator[Line]:
        for rows in self._rows.iter_slices(_LINES_AT_ONCE):
            yield from self._lines(rows)

    def _lines(self, rows: pl.DataFrame) -> list[Line]:
        schemata, idioms = self._entry.all_schemata, self._entry.idiom_labels
        kept = {schema.key for schema in schemata}
        pinned = {each.id for schema in schemata for each in schema.examples if each.pinned}
        pinned |= {
            each.id for meaning in self._entry.meanings for each in meaning.examples if each.id
        }
        metadata = described(self._documents.join(rows, on=["source", "document"], how="semi"))
        own = self._arguments.join(rows, on="row", how="semi")
        spans = spans_by_row(rows, own)
        heads = _heads(own, self._adjuncts.join(rows, on="row", how="semi"))
        rows = rows.with_columns(id=USE_ID)
        return [
            Line(
                id=row["id"],
                verb=row["verb"],
                text=row["text"],
                spans=spans.get(row["row"], ()),
                sentence_id=row["sentence_id"],
                document=row["document"],
                source=row["source"],
                schema=row["schema"] if row["schema"] in kept else None,
                observed=row["observed"],
                meaning=row["meaning"],
                placed_by=row["placed_by"],
                confidence=row["confidence"],
                idiom=idioms.get(row["schema"]),
                heads=heads.get(row["row"], {}),
                pinned=row["id"] in pinned,
                metadata=metadata.get((row["source"], row["document"]), {})
                | sentence_fields(row["sentence_fields"]),
            )
            for row in rows.iter_rows(named=True)
        ]


def described(documents: pl.DataFrame) -> Metadata:
    """Turn a table of `source`, `document`, `field` and `value` into each document's fields."""
    metadata: dict[tuple[str, str | None], dict[str, str]] = {}
    for source, document, field, value in documents.sort("field").iter_rows():
        metadata.setdefault((source, document), {})[field] = value
    return metadata


def _heads(arguments: pl.DataFrame, adjuncts: pl.DataFrame) -> dict[int, dict[str, str]]:
    """Map each use's `row` to the head of each of its phrases, by slot."""
    phrases = pl.concat(
        each.select("row", "head", phrase=_PHRASE) for each in (arguments, adjuncts)
    )
    heads: dict[int, dict[str, str]] = {}
    for row, head, phrase in phrases.drop_nulls().sort("phrase", "head").iter_rows():
        heads.setdefault(row, {})[phrase] = head
    return heads


def chosen(entry: Entry, counted: Counted, choice: Choice, headword: Headword) -> Counted:
    """Return `counted` with only the uses of `headword` that fit `choice`, in the order asked for.

    `choice.meaning` must have ids, and not numbers or names.
    """
    # The uses of a rejected schema have no meaning.
    schema, kept = pl.col("schema"), [each.key for each in entry.all_schemata]
    counts = schema.is_null() | schema.is_in(kept)
    uses = counted.uses.with_columns(pl.when(counts).then(pl.col(_MEANING_COLUMNS)).name.keep())
    uses = uses.filter(is_of(headword, entry), *_conditions(entry, counted, choice))
    return counted._replace(uses=_ordered(uses, counted, choice, entry.citing.alphabet))


def is_of(headword: Headword, entry: Entry) -> pl.Expr:
    """Return a condition that tells whether a counted use of the entry's verb is the headword's."""
    if headword.idiom:
        return pl.col("schema").is_in(
            [each.key for each in filter(headword.has, entry.all_schemata)]
        )
    return pl.lit(True) if headword.marked is None else IS_MARKED.eq(headword.marked)


def _conditions(entry: Entry, counted: Counted, choice: Choice) -> Iterator[pl.Expr]:
    """Yield a condition on the uses for each thing that `choice` asks for."""

    def among(table: pl.DataFrame) -> pl.Expr:
        return pl.col("row").is_in(table["row"].implode())

    if choice.schema:
        schemata = [_schema(entry, key) for key in schemata_in(choice.schema)]
        yield pl.any_horizontal(_of_schema(each, counted, choice) for each in schemata)
    elif choice.compound is not None or choice.frame or choice.category:
        raise InputError("a frame or a category is of one schema; name that too")
    if choice.slot or choice.filler:
        yield among(_filled(counted, choice))
    if choice.evidence:
        yield among(signs(counted, "row").filter(label=choice.evidence))
    if choice.meaning:
        yield pl.col("meaning").is_in(values_in(choice.meaning))
    if choice.placed_by == "nothing":
        yield pl.col("placed_by").is_null()
    elif choice.placed_by == "unsorted":
        yield pl.col("meaning").is_null() & pl.col("schema").is_in(
            [s.key for s in entry.all_schemata]
        )
    elif choice.placed_by:
        yield pl.col("placed_by").is_in(_PLACERS.get(choice.placed_by, [choice.placed_by]))
    if choice.idiom:
        yield is_of(headwords.of_idiom(_idiom(entry, choice.idiom)), entry)
    if choice.text:
        yield pl.col("text").str.to_lowercase().str.contains(choice.text.lower(), literal=True)
    for column, wanted in (("source", choice.source), ("document", choice.document)):
        if wanted:
            yield pl.col(column) == wanted
    if choice.use:
        yield USE_ID.is_in(values_in(choice.use))
    if choice.pattern:
        yield condition_for(Selection(pattern=choice.pattern), counted)


def _of_schema(schema: Schema, counted: Counted, choice: Choice) -> pl.Expr:
    """Return the condition for a schema's uses, narrowed to any frames that `choice` asks for."""
    if (counted.uses["schema"] == schema.key).any():
        is_own = pl.col("schema") == schema.key
    else:  # it was dropped, and its uses count for others
        is_idiom = pl.col("schema").str.contains("=", literal=True).fill_null(False)
        is_own = (pl.col("observed") == schema.key) & ~is_idiom
    if choice.compound is not None or choice.frame or choice.category:
        is_own &= pl.col("frame").is_in(_frames(schema, choice))
    return is_own


def _schema(entry: Entry, key: str) -> Schema:
    for schema in (*entry.all_schemata, *entry.dropped):
        if schema.key == key:
            return schema
    listed = "; ".join(schema.key for schema in entry.schemata[:8]) or "none"
    raise NotFoundError(f"{entry.lemma} was never seen with {key}; it has {listed}")


def _idiom(entry: Entry, name: str) -> Idiom:
    if idiom := entry.idiom_named(name.replace("_", " ")) or entry.idiom_named(name):
        return idiom
    labels = [each.label for each in entry.idioms]
    hint = did_you_mean(name, labels) or f"; it has {'; '.join(labels[:8]) or 'none'}"
    raise NotFoundError(f"{entry.lemma} has no idiom {name[:60]!r}{hint}")


def _frames(schema: Schema, choice: Choice) -> list[str]:
    """Return the keys of a schema's frames that fit the choice's compound, frame and category."""
    frames, slots = schema.frames, values_in(choice.slot) or schema.slots
    if choice.compound is not None:
        if not 0 < choice.compound <= len(schema.compound_frames):
            raise NotFoundError(f"{schema.key} has no compound frame {choice.compound}")
        frames = tuple(frames[at] for at in schema.compound_frames[choice.compound - 1].frames)
    return [
        frame.key
        for frame in frames
        if choice.frame in (None, frame.key)
        and choice.category
        in (None, *(name for slot, name in frame.categories.items() if slot in slots))
    ]


def phrases_of(counted: Counted, with_adjuncts: bool) -> pl.DataFrame:
    """Return a row for each argument of uses read from a placing, and perhaps for each adjunct."""
    return pl.concat([counted.arguments, *[counted.adjuncts] * with_adjuncts])


def _filled(counted: Counted, choice: Choice) -> pl.DataFrame:
    """Return the phrases that are in the chosen slot and have the chosen filler.

    If the slot is one of the chosen schema's, only the arguments in that slot match, so that the
    lines agree with the entry's counts. Otherwise any such phrase matches: an argument, an adjunct,
    or the form of an adverbial.

    The filler is first looked for as the entry lists it, among common words in that exact spelling.
    Failing that, any head matches in any letter case, such as a pronoun or a name. Failing that
    too, adjuncts are searched.
    """
    if choice.category and not choice.filler:
        return counted.uses  # the frames decide, since `unknown` may stand for an unfilled slot
    slots, fillers = values_in(choice.slot), values_in(choice.filler)
    is_listed = any(slot in slots_of(key) for key in schemata_in(choice.schema) for slot in slots)
    phrases = phrases_of(counted, with_adjuncts=bool(slots) and not is_listed)
    if slots:
        phrases = phrases.filter(
            pl.col("slot").is_in(slots) | (pl.col("observed_as").is_in(slots) & (not is_listed))
        )
    if not fillers:
        return phrases
    listed = filler_lines(phrases).filter(pl.col("head").is_in(fillers)).collect()
    spelt_so = pl.col("head").str.to_lowercase().is_in([each.lower() for each in fillers])
    found = listed if len(listed) else phrases.filter(spelt_so)
    return found if len(found) or slots else counted.adjuncts.filter(spelt_so)


def _ordered(uses: pl.DataFrame, counted: Counted, choice: Choice, alphabet: str) -> pl.DataFrame:
    """Sort the uses in the order that `choice` asks for."""
    if choice.order == "best":
        return uses.sort("rank", *_IN_TEXT_ORDER, nulls_last=True)
    uses = uses.sort(_IN_TEXT_ORDER)
    if choice.order == "unsure":
        # Only spreading gives a confidence. What a person has placed needs no look, so it is last.
        by_person = pl.col("placed_by").is_in(BY_A_PERSON).fill_null(False)
        is_sorted = pl.col("meaning").is_not_null() | pl.col("schema").is_null()
        keys = by_person, is_sorted, "confidence", pl.col("schema").is_null(), "rank"
        return uses.sort(*keys, nulls_last=True, maintain_order=True)
    if choice.order == "random":
        return uses.sample(fraction=1, shuffle=True, seed=choice.seed)
    if choice.order == "filler":
        # By the slot that was asked for, or else by the first that is not the subject.
        slot = pl.col("slot")
        asked = values_in(choice.slot)
        is_asked = slot.is_in(asked) | pl.col("observed_as").is_in(asked)
        heads = (
            phrases_of(counted, bool(choice.slot))
            .drop_nulls("head")
            .sort(~is_asked, slot.is_in(SUBJECT_SLOTS), slot)
            .unique("row", keep="first")
        )
        words = pl.Enum(sorted(heads["head"].unique(), key=alphabetical(alphabet)))
        heads = heads.select("row", by=pl.col("head").cast(words))
        uses = uses.join(heads, on="row", how="left", maintain_order="left")
        return uses.sort("by", nulls_last=True, maintain_order=True)
    return uses
