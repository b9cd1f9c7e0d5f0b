"""Uses that a person has moved to another schema or verb, or has marked as misparsed.

A use that goes to another verb keeps its schema, unless it is given one. A misparse still counts
for its verb, but for no schema.

It is not enough to change a use's schema, or its nouns would be left in slots that the new schema
lacks. So `slots_for` gives each of its phrases a slot there. Here a genitive that was misread
becomes the accusative object:

>>> from types import SimpleNamespace
>>> seen = ["np:gen", "np:nom"]
>>> slots_for(seen, seen, ["np:acc", "np:nom"], SimpleNamespace(adverbials={}))
['np:acc', 'np:nom']
"""

from collections.abc import Callable, Sequence

import polars as pl

from valgraph.analytics.curate.proposals import Fields, VerbState, lemma_of, slots_in
from valgraph.analytics.curate.selections import chosen_by, condition_for, with_current_ids
from valgraph.analytics.idioms.recounting import with_phrases
from valgraph.model.curation.decisions import Action, Decision, Proposal
from valgraph.model.curation.selection import Selection
from valgraph.model.entries.reasons import Reason
from valgraph.model.errors import InputError, NoChangeError
from valgraph.model.grammar.slots import fixed_words, parse_headword, schema_key, slots_of
from valgraph.model.search.inventory import Parts
from valgraph.model.tables.fit import Knowledge, Nouns
from valgraph.model.tables.observations import WITHOUT_FIXED_WORDS
from valgraph.model.tables.stages import Counted, CountedUses, ObservedSlots, Verdicts

_KEY = ["verb", "schema"]
_CERTAIN = 1.0  # the score of a schema that is kept because a person moved uses to it


def check(action: Action, proposal: Proposal, state: VerbState) -> Fields:
    """Check a proposal whose `action` is `move` or `misparse`, and return its decision's fields.

    It is refused if it would change nothing, or if the verb or schema to move to cannot take uses.
    """
    chosen, counted = chosen_by(proposal, state), state.counted()
    found = {name: value for name, value in chosen._asdict().items() if value}
    if action == "misparse":
        placers = counted.uses.filter(condition_for(chosen, counted))["placed_by"]
        if chosen.uses and placers.eq_missing("misparse").all():
            raise NoChangeError("these uses are marked as misparsed already")
        return found
    entry = state.entry
    verb = lemma_of(proposal.value) if proposal.value else entry.lemma
    if verb == entry.lemma and not proposal.target:
        raise InputError("say where the uses go: to another verb, to another schema, or both")
    receiver = entry if verb == entry.lemma else state.receiver(verb)
    if proposal.target:
        headword = proposal.value or proposal.lemma
        found["target"] = key = schema_key(slots_in(proposal.target, headword, receiver))
        if fixed_words(key) and key not in receiver.idiom_labels:
            raise InputError(f"no idiom of {verb} has the schema {key}")
        if any(each.key == key and each.status == "rejected" for each in receiver.dropped):
            raise InputError(f"{key} is rejected for {verb}; accept it before moving uses to it")
        if receiver is entry and key == found.get("schema"):
            raise NoChangeError("these uses have that schema already")
    elif parse_headword(proposal.value or "")[1]:
        raise InputError(f"to move uses to {proposal.value}, give their new schema too")
    return found | {"value": None if receiver is entry else verb}


def apply(counted: Counted, slots: ObservedSlots, nouns: Nouns, knowledge: Knowledge) -> Counted:
    """Carry out each `move` and `misparse` in `knowledge.corrections`, in order.

    `slots` has all the slots that were observed in the uses. `nouns` gives categories to the
    phrases that become arguments.
    """
    for move in knowledge.corrections.moves:
        own = counted.uses.filter(verb=move.lemma)
        if len(own) and len(
            before := own.filter(condition_for(with_current_ids(move, own), counted))
        ):
            moved = _moved(before, move, knowledge)
            phrases = _phrases(counted, slots, moved, knowledge)
            counted = with_phrases(counted, moved, phrases, nouns, knowledge)
            counted = counted._replace(verdicts=_verdicts(counted, before, moved))
    return counted


def _moved(uses: CountedUses, move: Decision, knowledge: Knowledge) -> pl.DataFrame:
    """Return `row`, `count`, `verb`, `schema`, `idiom` and `placed_by` of uses after their move."""
    none, verb = pl.lit(None, pl.String), move.value or move.lemma
    if move.action == "misparse":
        schema, idiom, by = none, none, pl.lit("misparse")
    elif move.target:
        schema, idiom, by = (
            pl.lit(move.target),
            pl.lit(Selection(schema=move.target).idiom_key, pl.String),
            none,
        )
    else:
        schema, idiom, by = WITHOUT_FIXED_WORDS, none, none
    verb = knowledge.corrections.lemmas.get(verb, verb)
    return uses.select("row", "count", verb=pl.lit(verb), schema=schema, idiom=idiom, placed_by=by)


def _phrases(
    counted: Counted, slots: ObservedSlots, moved: pl.DataFrame, knowledge: Knowledge
) -> pl.DataFrame:
    """All the phrases of the moved uses, each with its `slot` in the new schema or null."""
    known = pl.concat(
        [counted.arguments, counted.adjuncts.rename({"slot": "observed_as"})],
        how="diagonal_relaxed",
    ).join(moved, on="row", how="semi")
    # A use that counted for no schema has had neither arguments nor adjuncts.
    others = slots.rename({"slot": "observed_as"}).join(known, on="row", how="anti")
    phrases = (
        pl.concat([known, others.join(moved, on="row", how="semi")], how="diagonal_relaxed")
        .drop("verb", "schema", "count")
        .join(moved.select("row", *_KEY, "count").drop_nulls(), on="row")
        .with_columns(pl.col("is_given").fill_null(pl.col("category").is_not_null()))
        .sort("row", "position")
    )
    by_use = phrases.group_by("row", "schema", maintain_order=True).agg("observed_as", "slot")
    names = [
        name
        for _, schema, observed, before in by_use.iter_rows()
        for name in slots_for(observed, before, slots_of(schema), knowledge)
    ]
    return phrases.with_columns(slot=pl.Series(names, dtype=pl.String))


def slots_for(
    observed: Sequence[str],
    before: Sequence[str | None],
    slots: Sequence[str],
    knowledge: Knowledge,
) -> list[str | None]:
    """Return the slot of a new schema that each phrase of a moved use fills, or None for none.

    `observed` has the slot that each phrase was seen as, and `before` the slot that it filled in
    the old schema, if any. `slots` are the new schema's.

    A phrase takes its old slot, or else the one that it was seen as, or else an adverbial that it
    can express. Last, a former argument takes any free slot of its kind, since the use was moved
    because its case or its preposition was read wrongly.
    """
    tests: tuple[Callable[[str, str | None, str], bool], ...] = (
        lambda observed_as, old, slot: slot == old,
        lambda observed_as, old, slot: slot == observed_as,
        lambda observed_as, old, slot: (
            observed_as in knowledge.adverbials.get(slot.removeprefix("xp:"), ())
        ),
        lambda observed_as, old, slot: Parts.of(old or "").kind == Parts.of(slot).kind,
    )
    names: list[str | None] = [None] * len(observed)
    for fits in tests:
        for place, (observed_as, old) in enumerate(zip(observed, before, strict=True)):
            free = (slot for slot in slots if slot not in names and fits(observed_as, old, slot))
            names[place] = names[place] or next(free, None)
    return names


def _verdicts(counted: Counted, before: CountedUses, moved: pl.DataFrame) -> Verdicts:
    """Update the verdicts after a move: keep a schema that got uses, and drop one that lost all."""
    verdicts = counted.verdicts
    filled = moved.select(_KEY).drop_nulls().unique()
    filled = filled.join(verdicts.filter("kept"), on=_KEY, how="anti").with_columns(
        target="schema", reason=pl.lit(Reason.MOVED_HERE.value), score=_CERTAIN, kept=True
    )
    emptied = before.select(_KEY).unique().join(counted.uses, on=_KEY, how="anti")
    dropped = verdicts.join(emptied, on=_KEY, how="semi").with_columns(
        kept=False, target=pl.lit(None, pl.String), reason=pl.lit(Reason.MOVED_AWAY.value)
    )
    changed = pl.concat([filled.select(verdicts.columns), dropped])
    others = verdicts.join(changed, on=_KEY, how="anti")
    is_lost = pl.struct("verb", pl.col("target").alias("schema")).is_in(
        emptied.to_struct().implode()
    )
    return pl.concat([others.with_columns(pl.when(~is_lost).then("target")), changed])
