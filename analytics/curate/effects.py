"""How decisions change a build.

Most decisions only edit a finished entry, as `editing` does, and so show at once. Three kinds
change what is counted: a merged lemma, a corrected category, and a schema that the filter did not
keep, for which uses must be found. They take a build.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

import polars as pl
from msgspec.structs import replace

from valgraph.analytics.curate.edits import edited, pinned_example, statuses
from valgraph.model.decisions import Change, Decision, Revisit, in_force, merged_lemmas
from valgraph.model.entry import Entry
from valgraph.model.tables.dictionary import SCHEMATA
from valgraph.model.tables.fit import Knowledge


def with_lemmas_merged(rows: pl.DataFrame, decisions: Sequence[Decision]) -> pl.DataFrame:
    """The observations, with wrong lemmas changed into the right ones."""
    right = merged_lemmas(decisions)
    return rows.with_columns(pl.col("verb").replace(right)) if right else rows


def corrected_categories(decisions: Sequence[Decision]) -> dict[str, str | None]:
    """Each noun's latest category."""
    return {each.lemma: each.value for each in in_force(decisions) if each.action == "category"}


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


def with_decisions(knowledge: Knowledge, decisions: Sequence[Decision]) -> Knowledge:
    """The knowledge, with corrected categories and accepted schemata."""
    accepted = [(verb, key) for verb, own in by_verb(decisions).items() for key in vouched_for(own)]
    corrected = corrected_categories(decisions)
    rows = [(noun, name, given, 1.0) for noun, given in corrected.items() for name in (False, True)]
    table = knowledge.categories
    return knowledge._replace(
        accepted=pl.DataFrame(sorted(accepted), SCHEMATA, orient="row"),
        categories=pl.concat(
            [
                table.filter(~pl.col("lemma").is_in(list(corrected))),
                pl.DataFrame(rows, table.schema, orient="row"),
            ]
        ),
    )


def changes_counts(before: Sequence[Decision], after: Sequence[Decision], draft: Entry) -> bool:
    """Whether going from one set of a language's decisions to the other takes a build."""
    kept = {schema.key for schema in draft.schemata} - vouched_for(in_force(before))

    def counted(decisions: Sequence[Decision]) -> tuple[object, ...]:
        vouched = vouched_for(by_verb(decisions).get(draft.lemma, ())) - kept
        return merged_lemmas(decisions), corrected_categories(decisions), vouched

    return counted(before) != counted(after)


def blank(lang: str, lemma: str) -> Entry:
    """What the corpus says of a verb that it lacks."""
    return Entry(lang, lemma, 0, (), ())


def attested(draft: Entry, decisions: Iterable[Decision]) -> tuple[str, ...]:
    """The schemata of a verb's entry for which the corpus has uses."""
    vouched = vouched_for(decisions)
    dropped = (schema for schema in draft.dropped if schema.key in vouched)
    return tuple(sorted(schema.key for schema in (*draft.schemata, *dropped) if schema.count))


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
    schemata = {schema.key: schema for schema in (*entry.schemata, *entry.dropped)}
    frames = {(schema.key, frame.key) for schema in draft.schemata for frame in schema.frames}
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
        if decision.action == "pin":
            return None if schema and pinned_example(schema, decision) else Change.SENTENCE_GONE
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
