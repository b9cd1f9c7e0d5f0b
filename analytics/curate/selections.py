"""Which of a verb's uses a decision picks out: by their ids, a schema, an idiom or a pattern."""

import polars as pl
from msgspec.structs import replace

from valgraph.analytics.curate.proposals import VerbState, listed, marker_of, slots_in
from valgraph.analytics.uses.use_ids import ids_of, keys_of, renewed_ids
from valgraph.model.curation.decisions import Decision, Proposal
from valgraph.model.curation.selection import Selection
from valgraph.model.entries.entry import Entry
from valgraph.model.errors import InputError
from valgraph.model.grammar.slots import parse_headword, schema_key, without_accents
from valgraph.model.search.inventory import Inventory
from valgraph.model.search.patterns import Term, parse_pattern, write_pattern
from valgraph.model.tables.observations import USE_ID
from valgraph.model.tables.stages import Counted

MAX_USES = 100_000  # the most ids of uses in one decision or article


def chosen_by(proposal: Proposal, state: VerbState) -> Selection:
    """Check which uses a proposal asks for, and return that selection in the entry's spelling.

    InputError is raised if it selects nothing, or has an id that is not one of the verb's uses.
    """
    uses = tuple(dict.fromkeys(each.strip() for each in proposal.uses))
    given = Selection(
        uses, proposal.schema or None, proposal.idiom or None, proposal.pattern or None
    )
    if not any(given):
        raise InputError("say which uses: by their ids, a schema, an idiom or a pattern")
    if len(uses) > MAX_USES:
        raise InputError(f"a decision names at most {MAX_USES:,} uses; choose them by a pattern")
    if uses and (unknown := set(uses).difference(ids_of(state.counted().uses))):
        raise InputError(no_use(state.entry, min(unknown)))
    return spelt(given, state.entry, proposal.lemma)


def no_use(entry: Entry, use: str) -> str:
    """Word the error for an id that names none of the verb's uses."""
    return f"{entry.lemma} has no use {use[:60]!r}; `valgraph concordance` has the ids"


def spelt(given: Selection, entry: Entry, headword: str | None = None) -> Selection:
    """Respell a typed selection with the entry's own keys, slots and words.

    If the typed `headword` is reflexive, as `bać się` is, the schema and the pattern get the
    marker. InputError is raised for a schema or an idiom that the entry lacks.
    """
    if given.schema:
        given = given._replace(schema=_counting_schema(given.schema, headword, entry))
    if given.idiom:
        if not (idiom := entry.idiom_named(given.idiom)):
            known = listed(each.label for each in entry.idioms)
            raise InputError(f"{entry.lemma} has no idiom {given.idiom[:60]!r}; it has {known}")
        given = given._replace(idiom=idiom.key)
    return given._replace(pattern=given.pattern and _pattern(given.pattern, headword, entry))


def _counting_schema(text: str, headword: str | None, entry: Entry) -> str:
    """Return the key of a typed schema, but refuse one that the filter dropped or never saw."""
    key = schema_key(slots_in(text, headword, entry))
    dropped = next((each for each in entry.dropped if each.key == key), None)
    if dropped and dropped.status == "dropped":
        raise InputError(f"the uses seen with {key} count for {dropped.target or 'no schema'}")
    if not dropped and all(each.key != key for each in entry.all_schemata):
        own = listed(each.key for each in entry.schemata)
        raise InputError(f"{entry.lemma} has no schema {key}; it has {own}")
    return key


def _pattern(text: str, headword: str | None, entry: Entry) -> str:
    """Respell a typed search pattern with the slots and the accented words that this verb has."""
    schemata = (*entry.all_schemata, *entry.dropped)
    known = Inventory(tuple(dict.fromkeys(slot for each in schemata for slot in each.slots)), {})
    words = {word.lower() for each in schemata for own in each.fillers.values() for word in own}
    accented = {without_accents(word): word for word in sorted(words)}
    terms = [known.meant(term)[0] for term in parse_pattern(text)]
    terms = [
        term if term.word in words else term._replace(word=accented.get(term.word or "", term.word))
        for term in terms
    ]
    if parse_headword(headword or "")[1]:
        terms.append(Term(marker_of(entry)))
    return write_pattern(dict.fromkeys(terms))


def with_use_keys(decision: Decision, uses: pl.DataFrame) -> Decision:
    """Fill in a decision's `use_keys` and `identical`, given the verb's `uses`.

    The keys let it find its uses again after a new parse has changed their ids.
    """
    ids = ids_of(uses.filter(USE_ID.is_in(decision.named_uses)))
    keys = keys_of(list(decision.named_uses), uses)
    own = tuple(keys.get(use, "") for use in decision.named_uses)
    return replace(decision, use_keys=own, identical=len(ids) - ids.n_unique())


def with_current_ids(decision: Decision, uses: pl.DataFrame) -> Selection:
    """Return a decision's selection with the ids that its uses now have in the table `uses`."""
    named = decision.named_uses
    new = renewed_ids(dict(zip(named, decision.use_keys, strict=False)), uses)
    return decision.selection._replace(uses=tuple(new.get(use, use) for use in named))


def condition_for(selection: Selection, counted: Counted) -> pl.Expr:
    """Return a condition that is true of the uses in `counted` that fit a selection.

    The selection's `source` is ignored, since that depends on how the uses are sorted.
    """
    conditions = [pl.lit(True)]
    if selection.uses:
        conditions.append(USE_ID.is_in(selection.uses))
    if selection.schema:
        conditions.append(pl.col("schema") == selection.schema)
    if selection.idiom:
        keys = counted.uses["schema"].unique().drop_nulls()
        fixed = keys.filter(keys.str.contains("=", literal=True))
        own = [key for key in fixed if Selection(schema=key).idiom_key == selection.idiom]
        conditions.append(pl.col("schema").is_in(own))
    if selection.pattern:
        phrases = _phrases(counted)
        for term in parse_pattern(selection.pattern):
            conditions.append(pl.col("row").is_in(_fitting(term, phrases).implode()))
    return pl.all_horizontal(conditions).fill_null(False)


def _phrases(counted: Counted) -> pl.DataFrame:
    """Return `row`, `head`, `category` and `slot` for every argument and adjunct.

    An argument has two rows: one with the slot that it fills, and one with the slot it was seen as.
    """
    kept = "row", pl.col("head").str.to_lowercase(), pl.col("category").cast(pl.String)
    return pl.concat(
        [
            counted.arguments.select(*kept, "slot"),
            counted.arguments.select(*kept, slot="observed_as"),
            counted.adjuncts.select(*kept, "slot"),
        ]
    )


def _fitting(term: Term, phrases: pl.DataFrame) -> pl.Series:
    """Return the `row` of each phrase that fits one term of a pattern."""
    if term.slot:
        slots = Inventory(tuple(phrases["slot"].unique()), {}).covered(term.slot)
        phrases = phrases.filter(pl.col("slot").is_in(slots))
    if term.category:
        phrases = phrases.filter(category=term.category)
    if term.word:
        phrases = phrases.filter(head=term.word)
    return phrases["row"]
