"""A verb's entry as a lexicographer's decisions leave it.

Decisions are applied to the *draft*, which is what the verb's uses give. One that names something
that the draft no longer has is passed over, and applies again if that comes back.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

import polars as pl
from msgspec.structs import replace

from valgraph.analytics.aggregate.summing import compound_frames
from valgraph.analytics.curate.meaning_plan import planned
from valgraph.analytics.plain_words import by_lemmas
from valgraph.model.contents.schemata import FrameLink, Schema
from valgraph.model.decisions import IDIOM_ACTIONS, Decision
from valgraph.model.entry import Entry, Idiom
from valgraph.model.slots import fixed_words
from valgraph.model.tables.observations import use_keys

Status = Literal["accepted", "added", "rejected"]
_STATUSES: dict[str, Status] = {"accept": "accepted", "add": "added", "reject": "rejected"}
_UNATTESTED = "the corpus does not show it"


def statuses(decisions: Iterable[Decision]) -> dict[str, Status]:
    """The last word on each schema that was accepted, added or rejected."""
    return {
        each.schema: _STATUSES[each.action]
        for each in decisions
        if each.schema and each.action in _STATUSES
    }


def idiom_statuses(decisions: Iterable[Decision]) -> dict[str, Status]:
    """The same for each idiom, by its key."""
    return {
        each.value: _STATUSES[each.action.removesuffix("-idiom")]
        for each in decisions
        if each.value and each.action in IDIOM_ACTIONS
    }


def edited(draft: Entry, decisions: Sequence[Decision]) -> Entry:
    """The entry after one verb's decisions, which are all in force."""
    if not decisions:
        return draft
    judged = _with_idioms_judged(draft, idiom_statuses(decisions))
    known = {schema.key: schema for schema in (*judged.all_schemata, *draft.dropped)}
    for key, status in statuses(decisions).items():
        if key in known:
            known[key] = replace(known[key], status=status, target=None)
        elif status != "rejected" and not fixed_words(key):
            known[key] = _unattested(key, status)
    for key, schema in known.items():
        if schema.target in known and known[schema.target].status == "rejected":
            known[key] = replace(schema, target=None)
    for pin in (each for each in decisions if each.action == "pin"):  # first, to outlast frames
        uses = pinned_by(pin, draft)
        known = {key: _with_pin(schema, uses) for key, schema in known.items()}
    for each in decisions:
        if each.schema in known:
            known[each.schema] = _with_decision(known[each.schema], each)
    ordered = sorted(known.values(), key=lambda schema: (-schema.count, schema.key))
    kept = {each.key: each for each in ordered if each.status not in ("dropped", "rejected")}
    entry = replace(
        judged.with_schemata(kept.values()),
        dropped=tuple(each.bare() for each in ordered if each.key not in kept),
        alternations=tuple(
            each for each in draft.alternations if each.first in kept and each.second in kept
        ),
        comments=tuple(_comment(each) for each in decisions if each.action == "comment"),
        reviewed=any(each.action != "comment" for each in decisions),
    )
    entry = planned(entry.with_meanings(draft.meanings), decisions)
    return draft if entry == draft else replace(entry, draft=draft)


def _unattested(key: str, status: Status) -> Schema:
    return Schema(key=key, count=0, status=status, score=0.0, reason=_UNATTESTED, sources={})


def _unseen_idiom(draft: Entry, key: str) -> Idiom:
    """Without a sentence to show their inflection, its words are cited by their lemmas."""
    label = " ".join([draft.lemma, *by_lemmas(draft.citing, key).values()])
    return Idiom(
        key=key, label=label, citation=label, count=0, status="added", score=0.0, reason=_UNATTESTED
    )


def _with_idioms_judged(draft: Entry, judged: Mapping[str, Status]) -> Entry:
    """The draft's uses already count as was decided, so this only says so.

    A wanted idiom that has no uses stays, with its fixed slots as its one schema.
    """
    known = {each.key: each for each in (*draft.idioms, *draft.idiom_candidates)}
    for key, status in judged.items():
        idiom = replace(known.get(key) or _unseen_idiom(draft, key), status=status)
        if status != "rejected" and not idiom.schemata:
            idiom = replace(idiom, schemata=(replace(_unattested(key, status), idiom=key),))
        known[key] = idiom
    return replace(
        draft,
        idioms=tuple(each for each in known.values() if each.schemata),
        idiom_candidates=tuple(each for each in known.values() if not each.schemata),
    )


def _comment(decision: Decision) -> str:
    about = f" on {decision.schema}" if decision.schema else ""
    return f"{decision.who}{about}: {decision.value}"


def _with_decision(schema: Schema, decision: Decision) -> Schema:
    named = {place for place, frame in enumerate(schema.frames) if frame.key in decision.frames}
    groups = [set(compound.frames) for compound in schema.compound_frames]
    match decision.action:
        case "grade":
            return replace(schema, opinion=decision.value)
        case "reject-frame" if named:
            return _regrouped(schema, [group - named for group in groups])
        case "split" if named:
            return _regrouped(schema, [*(group - named for group in groups), named])
        case "merge" if named:
            joined = {place for group in groups if group & named for place in group}
            return _regrouped(schema, [*(group - joined for group in groups), joined])
    return schema


def pinned_by(pin: Decision, draft: Entry) -> set[str | None]:
    """The ids of the examples that a pin names, under whichever schema they are now.

    A draft has the pinned uses among its examples, as long as they count for a schema.
    """
    examples = [each for schema in draft.all_schemata for each in schema.examples if each.id]
    if any(each.id == pin.value for each in examples):
        return {pin.value}
    places = [int((each.id or "").partition("-")[2]) for each in examples]
    texts = pl.Series([each.text for each in examples], dtype=pl.String)
    keys = use_keys(pl.DataFrame({"text": texts, "place": pl.Series(places, dtype=pl.UInt32)}))
    return {each.id for each, key in zip(examples, keys, strict=True) if key in pin.use_keys}


def _with_pin(schema: Schema, uses: set[str | None]) -> Schema:
    pinned = [replace(each, pinned=True) for each in schema.examples if each.id in uses][:1]
    others = (each for each in schema.examples if not pinned or each.text != pinned[0].text)
    return replace(schema, examples=(*pinned, *others))


def _regrouped(schema: Schema, groups: Sequence[set[int]]) -> Schema:
    """The schema with these compound frames. A frame that is in none goes; its uses still count."""
    labels = {place: label for label, group in enumerate(groups) for place in group}
    moved = {old: new for new, old in enumerate(sorted(labels))}
    frames = tuple(schema.frames[old] for old in moved)
    return replace(
        schema,
        frames=frames,
        compound_frames=compound_frames(frames, [labels[old] for old in moved]),
        tree=tuple(
            FrameLink(moved[source], moved[target], distance)
            for source, target, distance in schema.tree
            if source in moved and target in moved
        ),
        examples=tuple(
            replace(each, frame=moved.get(each.frame)) if each.frame is not None else each
            for each in schema.examples
            if each.frame is None or each.frame in moved or each.pinned
        ),
    )
