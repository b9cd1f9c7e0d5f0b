"""Which parts of an entry are shown first, and in what words, in the terminal and the dashboard.

Several functions take `everything`, which is the option `--all` of `valgraph show`. With it they
also give what is too rare to be shown at first.
"""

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

# How many of each thing are shown at first.
_SCHEMATA = 5
_COMPOUNDS = 3  # compound frames of a schema
_CATEGORIES = 4  # categories of a slot in a compound frame
_FILLERS = 4  # typical words of a slot
_MEANINGS = 8
_IDIOMS = 10
_ALTERNATIONS = 3
# How many typical words of a slot are shown with `everything`.
_ALL_FILLERS = 12
# Evidence is not shown at first if less than this share of a schema's uses have it.
_RARE_SHARE = 0.05
# The smallest count that is worth a mention, since counts are shown to two decimal places.
_LEAST_SHOWN = 0.01
ASPECTS: Mapping[str, str] = {"imp": "imperfective", "perf": "perfective", "both": "both aspects"}
# What introduces the aspect partner of a verb that has each aspect.
_OTHER_ASPECT = {"imp": "perfective:", "perf": "imperfective:"}
# These wordnet concepts tell a reader nothing. They are categories, or the wordnet's technical
# terms.
_EMPTY_CONCEPTS = {
    *CATEGORIES,
    *("abstraction", "activity", "adult", "body part", "causal agent", "condition", "content"),
    *("creation", "entity", "external body part", "female", "fundamental quantity", "happening"),
    *("instrumentality", "living thing", "male", "matter", "measure", "natural object", "organism"),
    *("part", "physical entity", "placental", "property", "psychological feature", "quality"),
    *("social group", "thing", "time period", "vascular plant", "vertebrate", "whole"),
}
# The remark for each value of `Schema.in_dictionary`.
_AGREEMENT = {
    None: "",
    "listed": "in the dictionary",
    "part": "part of a dictionary schema",
    "absent": "not in the dictionary",
}


def percent(part: Count, whole: Count) -> str:
    """Return a share as a whole percentage, which is never rounded to 0% or up to 100%.

    >>> percent(1, 3), percent(1, 300), percent(299, 300)
    ('33%', '<1%', '>99%')
    """
    if 0.995 * whole <= part < whole:
        return ">99%"
    return "0%" if not part else "<1%" if part < 0.005 * whole else f"{part / whole:.0%}"


def aspect(entry: Entry) -> str:
    """Return the end of an entry's heading, such as `, perfective`, or "" for an unknown aspect."""
    return f", {ASPECTS[entry.aspect]}" if entry.aspect else ""


def main_schemata(entry: Entry) -> tuple[Schema, ...]:
    """Return the few commonest schemata, which are shown first."""
    return entry.schemata[:_SCHEMATA]


def main_idioms(entry: Entry) -> tuple[Idiom, ...]:
    """Return the few commonest idioms, which are shown first."""
    return entry.idioms[:_IDIOMS]


def about_idiom(idiom: Idiom) -> str:
    """Return a line with any decision about an idiom, its aspect partner, its score and reason."""
    decided = idiom.status if idiom.status not in ("kept", "candidate") else None
    partner = idiom.partner and f"partner: {idiom.partner}"
    return "; ".join(filter(None, (decided, partner, f"score {idiom.score:g}: {idiom.reason}")))


def idiom_verdict(idiom: Idiom) -> dict[str, object]:
    """Return the table row of an idiom or a candidate: its status, count, score, key and reason."""
    names = "status", "count", "score", "key", "reason"
    return {"idiom": idiom.citation} | {name: getattr(idiom, name) for name in names}


def main_compounds(schema: Schema) -> tuple[CompoundFrame, ...]:
    """Return the few commonest compound frames of a schema, which are shown first."""
    return schema.compound_frames[:_COMPOUNDS]


def categories(counts: Mapping[str, Count], everything: bool = False) -> str:
    """List the categories of one slot of a compound frame, and only count the rarer ones.

    `counts` has the uses of each category, the commonest first.

    >>> categories({"act": 9, "event": 5, "state": 2, "time": 2, "food": 1, "body": 1})
    'act, event, state, time +2'
    """
    names = list(counts)
    shown = names if everything or len(names) <= _CATEGORIES + 1 else names[:_CATEGORIES]
    return ", ".join(shown) + (f" +{len(names) - len(shown)}" if shown != names else "")


def compound_cells(compound: CompoundFrame, everything: bool = False) -> list[str]:
    """Return a table cell for each slot of a compound frame, which lists that slot's categories.

    If the category is unknown in some uses, the cell says in how many it is known: `food (in 12)`.
    """
    cells = []
    for slot, counts in compound.with_unknown().items():
        known = compound.categories[slot]
        share = f" (in {figure(sum(known.values()))})" if counts != known else ""
        cells.append(categories(known, everything) + share)
    return cells


def fillers(schema: Schema, slot: str, everything: bool = False) -> str:
    """Return the most typical words of a slot, joined by commas."""
    return ", ".join(shown_fillers(schema, slot, everything))


def shown_fillers(schema: Schema, slot: str, everything: bool = False) -> list[str]:
    """Return the most typical words of a slot as a list."""
    return schema.typical_fillers(slot)[: _ALL_FILLERS if everything else _FILLERS]


def untyped_with_fillers(schema: Schema) -> list[str]:
    """Return the slots that have typical words but no categories, such as an adverb's.

    A table of frames has no column for them, so their words are shown separately.
    """
    untyped = schema.fillers.keys() - set(schema.typed_slots)
    return sorted(slot for slot in untyped if schema.typical_fillers(slot))


def concepts(schema: Schema, slot: str) -> list[str]:
    """Name the wordnet concepts that cover a slot's fillers, leaving out the uninformative ones."""
    names = schema.profiles[slot].concepts if slot in schema.profiles else ()
    words = (re.sub(r"\.[0-9]+$", "", name) for name in names)
    return list(dict.fromkeys(word for word in words if word not in _EMPTY_CONCEPTS))


def profile(schema: Schema, slot: str) -> str:
    """Describe a slot by its wordnet concepts, its strength, and how its categories were found.

    The last part gives the shares of uses whose category is known, guessed and unknown. The result
    is "" for a slot that has no profile.
    """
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
    """Name the two commonest schemata in which a meaning has uses, and count the others."""
    own = meaning.shares
    keys = [schema.key for schema in entry.all_schemata if schema.key in own]
    return "; ".join(keys[:2]) + (f" +{len(keys) - 2}" if len(keys) > 2 else "")


def move(alternation: Alternation) -> str:
    """Describe an alternation by its kind, and by up to three words that move between its slots."""
    return ", ".join([alternation.kind, *alternation.fillers[:3]])


def partners(entry: Entry) -> dict[str, list[str]]:
    """Group the lemmas of a verb's partners under their captions: `{"perfective:": ["kupić"]}`."""
    found: dict[str, list[str]] = {}
    for lemma, kind in entry.partners.items():
        words = _OTHER_ASPECT.get(entry.aspect or "", "partner:") if kind == "aspect" else "also:"
        found.setdefault(words, []).append(lemma)
    return found


def status(entry: Entry) -> str:
    """Describe the status of an entry's article, such as `edited, not reviewed`."""
    who, when = entry.signed or ("", "")
    return {
        "draft": "not reviewed",
        "suggested": f"suggested by {who}, not reviewed",
        "edited": "edited, not reviewed",
        "reviewed": f"reviewed by {who} on {when}",
    }[entry.status]


def totals(entry: Entry, marked: bool) -> Iterator[tuple[str, Headword]]:
    """Yield the wording of each headword's count of uses, together with that headword.

    The headword in the entry's title comes first, and `marked` says whether that is the one with
    the reflexive marker. The other follows if it has uses: `6 uses`, and then `and 4 with się`.
    """
    own, other = headwords.of_verb(entry, marked), headwords.of_verb(entry, not marked)
    yield counted(own.uses, "use"), own
    if other.uses:
        marker = entry.citing.reflexive or "the reflexive marker"
        yield f"and {figure(other.uses)} {'without' if marked else 'with'} {marker}", other


def all_in_documents(entry: Entry) -> str:
    """Return the text that follows `totals`, which says how many documents have the verb.

    The number covers both headwords, so a comma sets it off if both have uses.
    """
    has_both = 0 < entry.marked_count < entry.count
    return "," * bool(has_both and entry.documents) + in_documents(entry)


def share(entry: Entry, part: Schema | Idiom) -> tuple[Count, Count]:
    """Return the count of a schema or an idiom, and the count of the headword that it is under."""
    if isinstance(part, Idiom):
        return part.count, headwords.of_verb(entry, part.schemata[0].reflexive).uses
    return part.count, headwords.of_schema(entry, part).uses


def by_headword(entry: Entry) -> dict[Headword, list[Schema]]:
    """Group the schemata that are in no idiom by headword, such as `uczyć` and `uczyć się`."""
    groups: dict[Headword, list[Schema]] = {}
    for schema in entry.schemata:
        groups.setdefault(headwords.of_schema(entry, schema), []).append(schema)
    return groups


def overview(entry: Entry, everything: bool = False) -> Iterator[str]:
    """Yield the first lines of an entry's analysis in the terminal.

    They give its meanings, alternations, partners, similar verbs and comments.
    """
    meanings = entry.meanings[: None if everything else _MEANINGS]
    for meaning in meanings:
        name = f"{entry.numbers[meaning.id]}. {meaning.label}"
        yield f"{name} ({figure(meaning.count)}): {schemata_of(entry, meaning)}"
    for each in entry.alternations[: None if everything else _ALTERNATIONS]:
        yield f"alternation: {each.first} ⇄ {each.second} ({move(each)})"
    if entry.partners:
        named = (f"{lemma} ({kind})" for lemma, kind in entry.partners.items())
        yield f"partners: {', '.join(named)}"
    if entry.similar:
        yield f"similar: {', '.join(entry.similar)}"
    for comment in entry.comments:
        yield f"comment by {comment}"


def remarks(schema: Schema) -> list[str]:
    """Return the short remarks that stand beside a schema's key.

    They give any decision about it, its grade, how it compares with the user's dictionary, and its
    optional slots.
    """
    decided = None if schema.status in ("kept", "dropped") else schema.status
    agreement = _AGREEMENT[schema.in_dictionary]
    return list(filter(None, (decided, schema.opinion, agreement, *optional(schema))))


def optional(schema: Schema) -> dict[str, str]:
    """Map the remark on each optional slot, such as `np:dat optional: in 12`, to that slot."""
    counts = schema.slot_counts
    return {f"{slot} optional: in {figure(counts[slot])}": slot for slot in schema.optional_slots}


def in_documents(counted_in: Entry | Schema) -> str:
    """Return the text that follows a count, such as ` in 12 documents`, or "" if there are none."""
    return f" in {counted(counted_in.documents, 'document')}" * bool(counted_in.documents)


def heading(schema: Schema) -> str:
    """Return a schema's key, followed by any remarks on it in square brackets."""
    return f"{schema.key} [{', '.join(remarks(schema))}]" if remarks(schema) else schema.key


def evidence(schema: Schema, everything: bool = False) -> str:
    """Return a schema's evidence as one line, such as `without np:dat 40%, negated 12%`."""
    return ", ".join(signs(schema, everything).values())


def signs(schema: Schema, everything: bool = False) -> dict[str, str]:
    """Map each key of a schema's evidence to its wording: `{"negated": "negated 12%"}`.

    The evidence counts omitted slots, which come first, and aspect, voice, negation and surface
    forms. Rare evidence and adjuncts are left out, unless `everything` is wanted.
    """
    counts, least = schema.evidence, _RARE_SHARE * schema.count
    return {
        key: f"{key} {percent(counts[key], schema.count)}"
        for key in sorted(counts, key=lambda key: not is_of(key, "without"))
        if everything or (counts[key] >= least and not is_of(key, "adjunct"))
    }


def unframed(entry: Entry, schema: Schema) -> str:
    """Explain why a schema's compound frames do not add up to its count.

    The result is "" if they do add up, or if the corpus gave the schema no frames at all.
    """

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
    """Return the table row that says whether a schema was kept or dropped, and why."""
    return {
        "status": schema.status,
        "count": schema.count,
        "score": schema.score,
        "schema": heading(schema),
        "reason": schema.reason + (f"; counted for {schema.target}" if schema.target else ""),
    }


def dropped(entry: Entry) -> str:
    """Return a sentence that counts the dropped schemata, and the uses that count for no schema."""
    seen = [schema for schema in entry.dropped if schema.count]
    lost = sum(schema.count for schema in seen if not schema.target)
    verb = "counts" if lost == 1 else "count"
    return (
        f"Dropped: {counted(len(seen), 'observed schema')}; {counted(lost, 'use')} {verb} for none."
    )


def difference(found: Difference, first: str, second: str) -> dict[str, str]:
    """Return the table row for one schema of a comparison, with differences in percentage points.

    `first` and `second` are the names of the two sides.
    """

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
    """Say whether the intervals of a comparison take documents or uses to be independent."""
    if not found:
        return ""
    if found[0].unit == "documents":
        return "The unit is the document: the intervals allow for how documents vary."
    return (
        f"The unit is the use, as a side has under {MIN_DOCUMENTS} documents: "
        "one document's habit can count as a difference."
    )
