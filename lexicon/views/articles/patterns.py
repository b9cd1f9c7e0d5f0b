"""A pattern as a reader sees it: its wording, what fills its positions, and fitting examples."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from valgraph.analytics.patterns import plain_words
from valgraph.analytics.patterns.drafting import Drafted
from valgraph.analytics.patterns.wording import categories_of, idioms_of, worded
from valgraph.model.counts import Count, tidy
from valgraph.model.curation.decisions import LABELS
from valgraph.model.entries.entry import Entry, Idiom
from valgraph.model.entries.meanings import Meaning
from valgraph.model.entries.schemata import Example, Schema
from valgraph.model.grammar.categories import BEINGS, CATEGORIES, UNKNOWN
from valgraph.model.grammar.slots import SUBJECT_SLOTS, is_marker, typed
from valgraph.model.grammar.valence import Positions, write_positions
from valgraph.views import summaries

_CATEGORIES, _LEAST_CATEGORY_SHARE, _FILLERS = 3, 0.08, 6
_LEAST_OF_SET = 3  # uses in one pattern
_EXAMPLES = 5  # of a pattern
_NO_KIND = (UNKNOWN, "Tops")


class WordSet(NamedTuple):
    """A lexical set: similar `words` of one `slot`, and how many of a pattern's `uses` have one."""

    slot: str
    words: tuple[str, ...]
    uses: Count

    @property
    def text(self) -> str:
        """Its commonest words."""
        return ", ".join(self.words[:_FILLERS]) + ", …" * (len(self.words) > _FILLERS)


class Complement(NamedTuple):
    """An open slot of a pattern: its `words` there, and what fills it.

    `forms` are the slots of the schemata that it stands for. `fillers` are the typical words that
    none of its `sets` has. If it `is_written`, its categories and fillers are the author's.
    """

    slot: str
    forms: list[str]
    words: str
    role: str | None
    categories: list[str]
    concepts: list[str]
    sets: list[WordSet]
    fillers: list[str]
    is_written: bool = False


class Pattern(NamedTuple):
    """A sense's uses in some `schemata`, which are those of `idioms` if it has any.

    `opinion` is a lexicographer's warning, such as `archaic`. `examples` are chosen by the program,
    and the first is shown unless the meaning `has_own` ones.
    """

    text: str
    positions: Positions
    schemata: list[Schema]
    idioms: list[Idiom]
    uses: Count
    opinion: str | None
    complements: list[Complement]
    examples: list[Example]
    has_own: bool = False

    @property
    def notation(self) -> str:
        """Its positions, as in `np:nom (np:acc) {prepnp:o:acc | sentp:wh}`."""
        return write_positions(self.positions)

    @property
    def main_examples(self) -> list[Example]:
        """Those to show at first."""
        return [] if self.has_own else self.examples[:1]


def shown(
    entry: Entry, drafted: Drafted, meaning: Meaning | None = None, is_for_author: bool = False
) -> Pattern:
    """A pattern of this meaning, if any. Once reviewed, it has only what its author wrote."""
    schemata, own = [each.schema for each in drafted.usages], drafted.written
    is_open = is_for_author or not entry.reviewed
    grades = (LABELS.get(each.opinion or "") for each in schemata[:1] if is_open)
    evidence = drafted if is_open else drafted._replace(usages=[])
    complements = _complements(entry, evidence, meaning, categories_of(drafted))
    return Pattern(
        worded(entry, drafted),
        drafted.positions,
        schemata,
        idioms_of(entry, drafted),
        drafted.uses,
        ", ".join(own.labels if own else ()) or next(grades, None),
        [each for each in complements if _says_something(each)],
        _examples(evidence)[:_EXAMPLES],
        bool(meaning and meaning.examples),
    )


def _complements(
    entry: Entry,
    drafted: Drafted,
    meaning: Meaning | None,
    worded_by: Mapping[str, plain_words.Categories],
) -> Iterator[Complement]:
    categories, fillers, own = drafted.categories(), drafted.fillers(), drafted.written
    # A role that only another of the meaning's patterns gives does not hold in this one.
    others = {pair for each in (meaning.patterns if meaning else ()) for pair in each.roles.items()}
    roles = dict((meaning.roles.items() if meaning else set()) - others) | (
        own.roles if own else {}
    )
    # Concepts cover all the uses of a schema.
    whole = [each.schema for each in drafted.usages[:1] if each.count == each.schema.count]
    for slot in (slot for each in drafted.positions for slot in each.slots):
        if "=" in slot or is_marker(slot):
            continue
        counts, forms = categories.get(slot, {}), drafted.printed_as(slot) or [slot]
        words = plain_words.in_words(entry.citing, slot, worded_by.get(slot, {})).lstrip("+,: ")
        role = next(filter(None, map(roles.get, (slot, *forms))), None)
        named = slot, forms, f"subject: {words}" if slot in SUBJECT_SLOTS else words, role
        if said := own and own.selects.get(slot):
            kinds = [each for each in said if each in CATEGORIES]
            yield Complement(
                *named, kinds, [], [], [each for each in said if each not in kinds], True
            )
            continue
        least = max(2, _LEAST_CATEGORY_SHARE * (sum(counts.values()) - counts.get(UNKNOWN, 0)))
        usual = [name for name, n in counts.items() if n >= least and name not in _NO_KIND]
        has_sets = slot not in SUBJECT_SLOTS or not plain_words.kinds(slot, counts)[0]
        sets = _sets(drafted, meaning, forms) if meaning and has_sets else []
        rest = [w for w in fillers.get(slot, ()) if not any(w in each.words for each in sets)]
        concepts = [name for schema in whole for name in summaries.concepts(schema, slot)]
        yield Complement(
            *named, usual[:_CATEGORIES], concepts, sets, rest[: max(_FILLERS - 2 * len(sets), 0)]
        )


def _sets(drafted: Drafted, meaning: Meaning, slots: Sequence[str]) -> list[WordSet]:
    """The sets of the commonest of these slots that has any."""
    keys = [each.schema.key for each in drafted.usages]
    found = [
        WordSet(each.slot, each.words, tidy(sum(each.uses.get(key, 0) for key in keys)))
        for each in meaning.sets
        if each.slot in slots
    ]
    found = sorted((each for each in found if each.uses >= _LEAST_OF_SET), key=lambda s: -s.uses)
    return [each for each in found if each.slot == found[0].slot]


def _says_something(complement: Complement) -> bool:
    """That people do things is no news, nor that "somebody" is a person."""
    only_people = set(complement.categories) <= {"person", "group"}
    has_words = (complement.fillers or complement.sets) and complement.slot not in SUBJECT_SLOTS
    return bool(complement.role or complement.is_written or has_words or not only_people)


def _examples(drafted: Drafted) -> list[Example]:
    """Those that fit the wording, the surest and fullest first. The author's own stand apart."""
    categories, names = categories_of(drafted), drafted.names
    complements = [
        p for p in drafted.positions if not (p.slots[0] in SUBJECT_SLOTS or is_marker(p.slots[0]))
    ]
    ranked = []
    for usage in drafted.usages:
        frames = usage.schema.frames
        for place, example in enumerate(usage.examples):
            labels = {span.label for span in example.spans}
            slots = {names.get(label, label) for label in labels}
            filled = [p for p in complements if any(s.partition("=")[0] in slots for s in p.slots)]
            # A counts table may give a sentence without saying where its slots are.
            is_whole = not labels or all(p.optional or p in filled for p in complements)
            frame = {} if example.frame is None else frames[example.frame].categories
            fits = {
                _fits(name, frame.get(slot, UNKNOWN), categories[name])
                for slot in typed(labels)
                if (name := names.get(slot, slot)) in categories and not name.startswith("xp:")
            }
            if is_whole and False not in fits and not example.pinned:
                order = place // 3, None in fits, -min(len(filled), 2)
                ranked.append((order, example))
    return [example for _, example in sorted(ranked, key=lambda each: each[0])]


def _fits(slot: str, category: str, usual: plain_words.Categories) -> bool | None:
    """Whether it is a being where the wording has "somebody", or else a thing; None if unknown."""
    living, lifeless = plain_words.kinds(slot, usual)
    return None if category in _NO_KIND else living if category in BEINGS else lifeless
