"""Which of a verb's decisions are in force, which are idle, and what has changed since."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from valgraph.analytics.curate.edits import edited, idiom_statuses, pinned_by, statuses
from valgraph.analytics.curate.meaning_plan import named_by_frames, names_frames, plan_of
from valgraph.model.contents.counts import tidy
from valgraph.model.decisions import (
    IDIOM_ACTIONS,
    MOVING_ACTIONS,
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
        seen_unfitted=unfitted(edited(draft, standing)),
    )


def unfitted(entry: Entry) -> float:
    """Once some meanings are curated: how many plain uses are in none, or only unsurely."""
    curated = [each for each in entry.meanings if each.curated and not each.idiom]
    plain = {each.key: each.count for each in entry.schemata}
    fitted = (share.count for each in curated for key, share in each.shares.items() if key in plain)
    unsure = sum(each.unsure for each in curated)
    return tidy(sum(plain.values()) - sum(fitted) + unsure) if curated else 0


def idle(draft: Entry, decisions: Sequence[Decision]) -> dict[Decision, Change]:
    """Those of a verb's decisions in force that have no effect on its entry, and why not."""
    entry = edited(draft, decisions)
    schemata = {schema.key: schema for schema in (*entry.all_schemata, *entry.dropped)}
    frames = {(schema.key, frame.key) for schema in draft.all_schemata for frame in schema.frames}
    plan = plan_of(decisions, dict(draft.cues).values())
    meanings = {each.id: each for each in entry.meanings}
    applying = {each.number for each in plan.decisions}

    def cause(decision: Decision) -> Change | None:
        named = [(decision.schema or "", frame) for frame in decision.frames]
        schema = schemata.get(decision.schema or "")
        if entry.is_blank:
            return Change.VERB_GONE
        if decision.action in IDIOM_ACTIONS:
            is_wanted = idiom_statuses(decisions).get(decision.value or "") != "rejected"
            has_uses = any(each.key == decision.value for each in draft.idioms)
            return Change.IDIOM_GONE if is_wanted and not has_uses else None
        if decision.meaning:
            own = meanings.get(plan.merged.get(decision.meaning, decision.meaning))
            if plan.is_gone(decision.meaning):
                return None
            if not own or decision.number not in applying:
                return Change.MEANING_GONE
            is_filling = decision.action in ("assign", "split-meaning") or decision.seen_cues
            return Change.MEANING_EMPTY if is_filling and not own.count else None
        if decision.action in MOVING_ACTIONS:  # it may well have emptied the schema that it names
            return None
        if decision.action == "pin":
            return None if pinned_by(decision, entry) else Change.SENTENCE_GONE
        if named and frames.isdisjoint(named):
            return Change.FRAMES_GONE
        if decision.schema and not schema:
            return Change.SCHEMA_GONE
        if names_frames(decision):
            holder = named_by_frames(entry, decision.schema, decision.frames)
            if holder and not holder.curated and holder.name != decision.value:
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
    entry = edited(draft, decisions)
    if (more := tidy(unfitted(entry) - last.seen_unfitted)) > 0:
        yield line(Change.UNFITTED, uses=more)
    if last.seen_idle is None and draft.count == last.seen_uses:
        return  # what was idle then was not noted, and nothing points to a change
    emptied = set()
    for each, why in idle(draft, decisions).items():
        # A lost schema has its line above.
        if each.number in (last.seen_idle or ()) or why is Change.SCHEMA_GONE:
            continue
        if why is not Change.MEANING_EMPTY:
            yield line(why, decision=each)
        elif (meaning := entry.meaning_named(each.meaning or "")) and meaning.id not in emptied:
            emptied.add(meaning.id)
            yield line(why, meaning=meaning.label)
