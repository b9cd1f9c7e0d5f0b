"""A pattern as a reader sees it: its wording, what fills its positions, and fitting examples."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from valgraph.analytics import plain_words
from valgraph.analytics.patterns.drafting import Drafted
from valgraph.analytics.patterns.wording import idioms_of, worded
from valgraph.model.categories import BEINGS, UNKNOWN
from valgraph.model.contents.counts import Count, tidy
from valgraph.model.contents.meanings import Meaning
from valgraph.model.contents.schemata import Example, Schema
from valgraph.model.entry import Entry, Idiom
from valgraph.model.slots import SUBJECT_SLOTS, is_marker, typed
from valgraph.model.valence import Positions, write_positions
from valgraph.views import summaries

_CATEGORIES, _LEAST_CATEGORY_SHARE, _FILLERS = 3, 0.08, 6
_LEAST_OF_SET = 3  # uses in one pattern
_EXAMPLES = 5  # of a pattern, unless more are pinned
_NO_KIND = (UNKNOWN, "Tops")
_OPINIONS = {
    "wątpliwy": "doubtful",
    "zły": "incorrect",
    "archaiczny": "archaic",
    "potoczny": "colloquial",
    "wulgarny": "vulgar",
}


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
    none of its `sets` has.
    """

    slot: str
    forms: list[str]
    words: str
    role: str | None
    categories: list[str]
    concepts: list[str]
    sets: list[WordSet]
    fillers: list[str]


class Pattern(NamedTuple):
    """A sense's uses in some `schemata`, which are those of `idioms` if it has any.

    `opinion` is a lexicographer's warning, such as `archaic`.
    """

    text: str
    positions: Positions
    schemata: list[Schema]
    idioms: list[Idiom]
    uses: Count
    opinion: str | None
    complements: list[Complement]
    examples: list[Example]

    @property
    def notation(self) -> str:
        """Its positions, as in `np:nom (np:acc) {prepnp:o:acc | sentp:wh}`."""
        return write_positions(self.positions)

    @property
    def main_examples(self) -> list[Example]:
        """The pinned ones, or else the best."""
        return [each for each in self.examples if each.pinned] or self.examples[:1]


def shown(entry: Entry, drafted: Drafted, meaning: Meaning | None = None) -> Pattern:
    """A drafted pattern, which is of this meaning if it has any."""
    schemata = [each.schema for each in drafted.usages]
    examples = _examples(drafted)
    return Pattern(
        worded(entry, drafted),
        drafted.positions,
        schemata,
        idioms_of(entry, drafted),
        drafted.uses,
        _OPINIONS.get(schemata[0].opinion or ""),
        list(filter(_says_something, _complements(entry, drafted, meaning))),
        [each for place, each in enumerate(examples) if place < _EXAMPLES or each.pinned],
    )


def _complements(entry: Entry, drafted: Drafted, meaning: Meaning | None) -> Iterator[Complement]:
    categories, fillers, first = drafted.categories(), drafted.fillers(), drafted.usages[0]
    roles = meaning.roles if meaning else {}
    for slot in (slot for each in drafted.positions for slot in each.slots):
        if "=" in slot or is_marker(slot):
            continue
        counts, forms = categories.get(slot, {}), drafted.printed_as(slot)
        least = max(2, _LEAST_CATEGORY_SHARE * (sum(counts.values()) - counts.get(UNKNOWN, 0)))
        usual = [name for name, n in counts.items() if n >= least and name not in _NO_KIND]
        words = plain_words.in_words(entry.citing, slot, counts).lstrip("+,: ")
        has_sets = slot not in SUBJECT_SLOTS or not plain_words.kinds(slot, counts)[0]
        sets = _sets(drafted, meaning, forms) if meaning and has_sets else []
        others = [w for w in fillers.get(slot, ()) if not any(w in each.words for each in sets)]
        yield Complement(
            slot,
            forms,
            f"subject: {words}" if slot in SUBJECT_SLOTS else words,
            next(filter(None, map(roles.get, (slot, *forms))), None),
            usual[:_CATEGORIES],
            # Concepts cover all the uses of a schema.
            summaries.concepts(first.schema, slot) if first.count == first.schema.count else [],
            sets,
            others[: max(_FILLERS - 2 * len(sets), 0)],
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
    return bool(complement.role or has_words or not only_people)


def _examples(drafted: Drafted) -> list[Example]:
    """The pinned ones, and then those that fit the wording, the surest and fullest first."""
    categories, names = drafted.categories(), drafted.names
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
            if example.pinned or (is_whole and False not in fits):
                order = not example.pinned, place // 3, None in fits, -min(len(filled), 2)
                ranked.append((order, example))
    return [example for _, example in sorted(ranked, key=lambda each: each[0])]


def _fits(slot: str, category: str, usual: plain_words.Categories) -> bool | None:
    """Whether it is a being where the wording has "somebody", or else a thing; None if unknown."""
    living, lifeless = plain_words.kinds(slot, usual)
    return None if category in _NO_KIND else living if category in BEINGS else lifeless
