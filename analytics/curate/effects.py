"""Which of a verb's decisions are in force, which are idle, and what has changed since."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from valgraph.analytics.curate.edits import edited, idiom_statuses, statuses
from valgraph.model.decisions import (
    IDIOM_ACTIONS,
    Change,
    Decision,
    Revisit,
    in_force,
    merged_lemmas,
)
from valgraph.model.entry import Entry


def by_verb(decisions: Sequence[Decision]) -> dict[str, list[Decision]]:
    """The decisions in force about each verb that has not been merged into another."""
    merged = merged_lemmas(decisions)
    result: defaultdict[str, list[Decision]] = defaultdict(list)
    for decision in in_force(decisions):
        if decision.action not in ("category", "merge-lemma") and decision.lemma not in merged:
            result[decision.lemma].append(decision)
    return dict(result)


def vouched_for(decisions: Iterable[Decision]) -> set[str]:
    """The schemata that one verb's decisions accept or add."""
    return {key for key, status in statuses(decisions).items() if status != "rejected"}


def blank(lang: str, lemma: str) -> Entry:
    """What the corpus says of a verb that it lacks."""
    return Entry(lang, lemma, 0, (), ())


def attested(draft: Entry, decisions: Iterable[Decision]) -> tuple[str, ...]:
    """The schemata of a verb's entry for which the corpus has uses."""
    vouched = vouched_for(decisions)
    dropped = (schema for schema in draft.dropped if schema.key in vouched)
    return tuple(sorted(schema.key for schema in (*draft.all_schemata, *dropped) if schema.count))


def witnessed(decision: Decision, draft: Entry, earlier: Sequence[Decision]) -> Decision:
    """The decision, with what the corpus says of its verb now."""
    standing = by_verb([*earlier, decision]).get(draft.lemma, [])
    return replace(
        decision,
        seen_uses=draft.count,
        seen_schemata=attested(draft, standing),
        seen_idle=tuple(each.number for each in idle(draft, standing)),
    )


def idle(draft: Entry, decisions: Sequence[Decision]) -> dict[Decision, Change]:
    """Those of a verb's decisions in force that have no effect on its entry, and why not."""
    entry = edited(draft, decisions)
    schemata = {schema.key: schema for schema in (*entry.all_schemata, *entry.dropped)}
    frames = {(schema.key, frame.key) for schema in draft.all_schemata for frame in schema.frames}
    labels = {
        (key, schemata[key].frames[frame].key): meaning.label
        for meaning in entry.meanings
        for key, place in meaning.members
        for frame in schemata[key].compound_frames[place].frames
    }

    def cause(decision: Decision) -> Change | None:
        named = [(decision.schema or "", frame) for frame in decision.frames]
        schema = schemata.get(decision.schema or "")
        if entry.is_blank:
            return Change.VERB_GONE
        if decision.action in IDIOM_ACTIONS:
            is_wanted = idiom_statuses(decisions).get(decision.value or "") != "rejected"
            has_uses = any(each.key == decision.value for each in draft.idioms)
            return Change.IDIOM_GONE if is_wanted and not has_uses else None
        if decision.action == "pin":
            return (
                None
                if schema and any(each.id == decision.value for each in schema.examples)
                else Change.SENTENCE_GONE
            )
        if named and frames.isdisjoint(named):
            return Change.FRAMES_GONE
        if decision.schema and not schema:
            return Change.SCHEMA_GONE
        shown = {labels[frame] for frame in named if frame in labels}
        if decision.action == "name-meaning" and shown and decision.value not in shown:
            return Change.NAME_HIDDEN
        return None

    return {each: found for each in decisions if (found := cause(each))}


def resting(draft: Entry, decisions: Sequence[Decision]) -> list[Decision]:
    """Those of a verb's decisions in force that name something which the corpus lacks."""
    return [each for each, why in idle(draft, decisions).items() if why is not Change.NAME_HIDDEN]


def revisits(draft: Entry, decisions: Sequence[Decision]) -> Iterator[Revisit]:
    """How a verb's evidence has changed since the last of these decisions about it."""
    last = decisions[-1]
    line = partial(Revisit, draft.lang, draft.lemma, who=last.who, when=last.when)
    if last.seen_uses and not draft.count:
        yield line(Change.VERB_GONE)
        return
    now, then = set(attested(draft, decisions)), set(last.seen_schemata)
    judged = statuses(decisions)
    for key in sorted(now - then - judged.keys()):
        yield line(Change.NEW_SCHEMA, schema=key)
    for key in sorted(then - now):
        if judged.get(key) != "rejected":
            yield line(Change.SCHEMA_GONE if key in judged else Change.NOT_KEPT, schema=key)
    if last.seen_idle is None and draft.count == last.seen_uses:
        return  # what was idle then was not noted, and nothing points to a change
    for each, why in idle(draft, decisions).items():
        # A lost schema has its line above.
        if each.number not in (last.seen_idle or ()) and why is not Change.SCHEMA_GONE:
            yield line(why, decision=each)
