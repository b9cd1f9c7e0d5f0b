"""What of an entry to show first, and in what words. The terminal and the dashboard share it."""

import re
from collections.abc import Iterator, Mapping, Sequence

from valgraph.model.counts import Count, figure, tidy
from valgraph.model.entries import headwords
from valgraph.model.entries.comparison import Difference
from valgraph.model.entries.entry import Alternation, Entry, Idiom
from valgraph.model.entries.evidence import is_of
from valgraph.model.entries.headwords import Headword
from valgraph.model.entries.meanings import Meaning
from valgraph.model.entries.schemata import CompoundFrame, Schema
from valgraph.model.grammar.categories import CATEGORIES
from valgraph.support.limits import MIN_DOCUMENTS
from valgraph.views.plurals import counted

_SCHEMATA = 5
_COMPOUNDS = 3
_CATEGORIES = 4
_FILLERS, _ALL_FILLERS = 4, 12
_MEANINGS = 8
_IDIOMS = 10
_RELATIONS = 3
_RARE_SHARE = 0.05
_LEAST_SHOWN = 0.01  # counts are shown to two places
ASPECTS: Mapping[str, str] = {"imp": "imperfective", "perf": "perfective", "both": "both aspects"}
_OTHER_ASPECT = {"imp": "perfective:", "perf": "imperfective:"}
# A concept says nothing if it is a category, or one of the wordnet's own terms of art.
_EMPTY_CONCEPTS = {
    *CATEGORIES,
    *("abstraction", "activity", "adult", "body part", "causal agent", "condition", "content"),
    *("creation", "entity", "external body part", "female", "fundamental quantity", "happening"),
    *("instrumentality", "living thing", "male", "matter", "measure", "natural object", "organism"),
    *("part", "physical entity", "placental", "property", "psychological feature", "quality"),
    *("social group", "thing", "time period", "vascular plant", "vertebrate", "whole"),
}
_AGREEMENT = {
    None: "",
    "listed": "in the dictionary",
    "part": "part of a dictionary schema",
    "absent": "not in the dictionary",
}


def percent(part: Count, whole: Count) -> str:
    """A share for people.

    >>> percent(1, 3), percent(1, 300), percent(299, 300)
    ('33%', '<1%', '>99%')
    """
    if 0.995 * whole <= part < whole:
        return ">99%"
    return "0%" if not part else "<1%" if part < 0.005 * whole else f"{part / whole:.0%}"


def aspect(entry: Entry) -> str:
    """What ends an entry's heading, if its aspect is known."""
    return f", {ASPECTS[entry.aspect]}" if entry.aspect else ""


def main_schemata(entry: Entry) -> tuple[Schema, ...]:
    """The commonest schemata."""
    return entry.schemata[:_SCHEMATA]


def main_idioms(entry: Entry) -> tuple[Idiom, ...]:
    """The commonest idioms."""
    return entry.idioms[:_IDIOMS]


def about_idiom(idiom: Idiom) -> str:
    """Any decision about an idiom, its partner, and its score with the reason."""
    decided = idiom.status if idiom.status not in ("kept", "candidate") else None
    partner = idiom.partner and f"partner: {idiom.partner}"
    return "; ".join(filter(None, (decided, partner, f"score {idiom.score:g}: {idiom.reason}")))


def idiom_verdict(idiom: Idiom) -> dict[str, object]:
    """What was made of an idiom or a candidate."""
    names = "status", "count", "score", "key", "reason"
    return {"idiom": idiom.citation} | {name: getattr(idiom, name) for name in names}


def main_compounds(schema: Schema) -> tuple[CompoundFrame, ...]:
    """The commonest compound frames."""
    return schema.compound_frames[:_COMPOUNDS]


def categories(counts: Mapping[str, Count], everything: bool = False) -> str:
    """A slot's categories in a compound frame.

    >>> categories({"act": 9, "event": 5, "state": 2, "time": 2, "food": 1, "body": 1})
    'act, event, state, time +2'
    """
    names = list(counts)
    shown = names if everything or len(names) <= _CATEGORIES + 1 else names[:_CATEGORIES]
    return ", ".join(shown) + (f" +{len(names) - len(shown)}" if shown != names else "")


def compound_cells(compound: CompoundFrame, everything: bool = False) -> list[str]:
    """Each slot's categories, with the uses that have them where the others' are unknown."""
    cells = []
    for slot, counts in compound.with_unknown().items():
        known = compound.categories[slot]
        share = f" (in {figure(sum(known.values()))})" if counts != known else ""
        cells.append(categories(known, everything) + share)
    return cells


def fillers(schema: Schema, slot: str, everything: bool = False) -> str:
    """The most typical words of a slot."""
    return ", ".join(shown_fillers(schema, slot, everything))


def shown_fillers(schema: Schema, slot: str, everything: bool = False) -> list[str]:
    """The same as a list."""
    return schema.typical_fillers(slot)[: _ALL_FILLERS if everything else _FILLERS]


def untyped_with_fillers(schema: Schema) -> list[str]:
    """The slots that have words to show, but no categories and so no column."""
    untyped = schema.fillers.keys() - set(schema.typed_slots)
    return sorted(slot for slot in untyped if schema.typical_fillers(slot))


def concepts(schema: Schema, slot: str) -> list[str]:
    """The words of the wordnet concepts that cover a slot's fillers, where they say something."""
    names = schema.profiles[slot].concepts if slot in schema.profiles else ()
    words = (re.sub(r"\.[0-9]+$", "", name) for name in names)
    return list(dict.fromkeys(word for word in words if word not in _EMPTY_CONCEPTS))


def profile(schema: Schema, slot: str) -> str:
    """A slot's concepts, its strength, and its shares of known, guessed and unknown categories."""
    if (found := schema.profiles.get(slot)) is None:
        return ""
    counts = {
        "known": found.known,
        "guessed": found.guessed,
        "unknown": tidy(schema.count - found.known - found.guessed),
    }
    shares = ", ".join(
        f"{name} {percent(count, schema.count)}" for name, count in counts.items() if count > 0
    )
    covering = ", ".join(concepts(schema, slot))
    return "; ".join(filter(None, (covering, f"strength {found.strength:g}", shares)))


def schemata_of(entry: Entry, meaning: Meaning) -> str:
    """The commonest schemata that a meaning has."""
    own = meaning.shares
    keys = [schema.key for schema in entry.all_schemata if schema.key in own]
    return "; ".join(keys[:2]) + (f" +{len(keys) - 2}" if len(keys) > 2 else "")


def move(alternation: Alternation) -> str:
    """What an alternation does, and to which words."""
    return ", ".join([alternation.kind, *alternation.fillers[:3]])


def partners(entry: Entry) -> dict[str, list[str]]:
    """The verb's partners, under the words that introduce them."""
    found: dict[str, list[str]] = {}
    for lemma, kind in entry.partners.items():
        words = _OTHER_ASPECT.get(entry.aspect or "", "partner:") if kind == "aspect" else "also:"
        found.setdefault(words, []).append(lemma)
    return found


def status(entry: Entry) -> str:
    """How far people have got with an entry's article."""
    who, when = entry.signed or ("", "")
    return {
        "draft": "not reviewed",
        "suggested": f"suggested by {who}, not reviewed",
        "edited": "edited, not reviewed",
        "reviewed": f"reviewed by {who} on {when}",
    }[entry.status]


def totals(entry: Entry, marked: bool) -> Iterator[tuple[str, Headword]]:
    """The uses of the headword that is an entry's title, and then those of the verb's other one."""
    own, other = headwords.of_verb(entry, marked), headwords.of_verb(entry, not marked)
    yield counted(own.uses, "use"), own
    if other.uses:
        marker = entry.citing.reflexive or "the reflexive marker"
        yield f"and {figure(other.uses)} {'without' if marked else 'with'} {marker}", other


def spread_of_all(entry: Entry) -> str:
    """What follows the totals: the documents that have the verb under either headword."""
    has_both = 0 < entry.marked_count < entry.count
    return "," * bool(has_both and entry.documents) + spread(entry)


def share(entry: Entry, part: Schema | Idiom) -> tuple[Count, Count]:
    """The uses of a schema or an idiom, and those of the headword that it comes under."""
    if isinstance(part, Idiom):
        return part.count, headwords.of_verb(entry, part.schemata[0].reflexive).uses
    return part.count, headwords.of_schema(entry, part).uses


def by_headword(entry: Entry) -> dict[Headword, list[Schema]]:
    """The plain verb's schemata under their headwords, such as `bać` and `bać się`."""
    groups: dict[Headword, list[Schema]] = {}
    for schema in entry.schemata:
        groups.setdefault(headwords.of_schema(entry, schema), []).append(schema)
    return groups


def overview(entry: Entry, everything: bool = False) -> Iterator[str]:
    """The lines that open an entry: its meanings, alternations, nearest verbs and comments."""
    meanings = entry.meanings[: None if everything else _MEANINGS]
    for meaning in meanings:
        name = f"{entry.numbers[meaning.id]}. {meaning.label}"
        yield f"{name} ({figure(meaning.count)}): {schemata_of(entry, meaning)}"
    for each in entry.alternations[: None if everything else _RELATIONS]:
        yield f"alternation: {each.first} ⇄ {each.second} ({move(each)})"
    if entry.partners:
        named = (f"{lemma} ({kind})" for lemma, kind in entry.partners.items())
        yield f"partners: {', '.join(named)}"
    if entry.similar:
        yield f"similar: {', '.join(entry.similar)}"
    for comment in entry.comments:
        yield f"comment by {comment}"


def remarks(schema: Schema) -> list[str]:
    """A schema's optional slots, any decision, and how it compares with the user's dictionary."""
    decided = None if schema.status in ("kept", "dropped") else schema.status
    agreement = _AGREEMENT[schema.in_dictionary]
    return list(filter(None, (decided, schema.opinion, agreement, *optional(schema))))


def optional(schema: Schema) -> dict[str, str]:
    """The remark on each optional slot, with that slot."""
    counts = schema.slot_counts
    return {f"{slot} optional: in {figure(counts[slot])}": slot for slot in schema.optional_slots}


def spread(counted_in: Entry | Schema) -> str:
    """The end of a count: in how many documents its uses are, if they have any."""
    return f" in {counted(counted_in.documents, 'document')}" * bool(counted_in.documents)


def heading(schema: Schema) -> str:
    """The key with its remarks."""
    return f"{schema.key} [{', '.join(remarks(schema))}]" if remarks(schema) else schema.key


def evidence(schema: Schema, everything: bool = False) -> str:
    """The shares of omitted slots, aspect, voice, negation and surface forms that are not rare."""
    return ", ".join(signs(schema, everything).values())


def signs(schema: Schema, everything: bool = False) -> dict[str, str]:
    """The same, each under its key in the schema's evidence."""
    counts, least = schema.evidence, _RARE_SHARE * schema.count
    return {
        key: f"{key} {percent(counts[key], schema.count)}"
        for key in sorted(counts, key=lambda key: not is_of(key, "without"))
        if everything or (counts[key] >= least and not is_of(key, "adjunct"))
    }


def unframed(entry: Entry, schema: Schema) -> str:
    """Why a schema's compound frames do not add up to its count, if they do not."""

    def framed(each: Schema) -> float:
        return sum(frame.count for frame in each.frames)

    missing = tidy(schema.count - framed(schema))
    drafted = sum(
        framed(each) for each in (entry.draft or entry).all_schemata if each.key == schema.key
    )
    if missing < _LEAST_SHOWN or not drafted:
        return ""
    causes = {
        "with no nouns given, or in frames too rare to believe": tidy(schema.count - drafted),
        "in rejected frames": tidy(drafted - framed(schema)),
    }
    told = (f"{figure(count)} {why}" for why, count in causes.items() if count >= _LEAST_SHOWN)
    return f"Uses in no row: {'; '.join(told)}."


def verdict(schema: Schema) -> dict[str, object]:
    """What the filter made of a schema."""
    return {
        "status": schema.status,
        "count": schema.count,
        "score": schema.score,
        "schema": heading(schema),
        "reason": schema.reason + (f"; counted for {schema.target}" if schema.target else ""),
    }


def dropped(entry: Entry) -> str:
    """How much the filter left out."""
    seen = [schema for schema in entry.dropped if schema.count]
    lost = sum(schema.count for schema in seen if not schema.target)
    verb = "counts" if lost == 1 else "count"
    return (
        f"Dropped: {counted(len(seen), 'observed schema')}; {counted(lost, 'use')} {verb} for none."
    )


def difference(found: Difference, first: str, second: str) -> dict[str, str]:
    """A line of a comparison, with differences in percentage points."""

    def share(count: Count, uses: Count) -> str:
        return f"{percent(count, uses)} of {figure(uses)}"

    return {
        "verb": found.verb,
        "schema": found.schema,
        f"A: {first}": share(found.first_count, found.first_uses),
        f"B: {second}": share(found.second_count, found.second_uses),
        "A − B": f"{100 * found.difference:+.0f}",
        "interval": f"{100 * found.low:+.0f} to {100 * found.high:+.0f}",
        "beyond chance": "yes" if found.surely else "",
    }


def unit(found: Sequence[Difference]) -> str:
    """What the intervals of a comparison of documents take to be independent."""
    if not found:
        return ""
    if found[0].unit == "documents":
        return "The unit is the document: the intervals allow for how documents vary."
    return (
        f"The unit is the use, as a side has under {MIN_DOCUMENTS} documents: "
        "one document's habit can count as a difference."
    )
