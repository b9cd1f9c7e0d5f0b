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

# The most that are shown of each.
_CATEGORIES = 3  # of a slot
_FILLERS = 6  # typical words of a slot, or words of a lexical set
_EXAMPLES = 5  # of a pattern
# A category is shown if it has this share of those uses of its slot whose category is known.
_LEAST_CATEGORY_SHARE = 0.08
# A lexical set is shown under a pattern if it has this many uses in that pattern.
_LEAST_OF_SET = 3
# These categories do not say what kind of thing a noun names.
_NO_KIND = (UNKNOWN, "Tops")


class WordSet(NamedTuple):
    """A lexical set: similar `words` of one `slot`, and how many of a pattern's `uses` have one."""

    slot: str
    words: tuple[str, ...]
    uses: Count

    @property
    def text(self) -> str:
        """The set's commonest words, joined by commas, with `…` if it has more."""
        return ", ".join(self.words[:_FILLERS]) + ", …" * (len(self.words) > _FILLERS)


class Complement(NamedTuple):
    """A slot of a pattern that is no fixed word or marker, with what typically fills it.

    Attributes:
        slot: The slot as the pattern names it.
        forms: The slots of the pattern's schemata that are printed as this one.
        words: The slot in plain words, such as *o czymś*.
        role: The semantic role that the author gave it.
        categories: Its usual categories.
        concepts: The wordnet concepts that cover its fillers.
        sets: Its lexical sets.
        fillers: Its typical words that are in none of the `sets`.
        is_written: Whether `categories` and `fillers` come from the author and not from the corpus.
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
    """A pattern of a sense, ready to be printed.

    Attributes:
        text: Its wording, such as *liczyć na kogoś/coś*.
        schemata: The schemata that it covers, the commonest first.
        idioms: If it is the pattern of an idiom, that idiom and its variants.
        uses: How many of the sense's uses it covers.
        opinion: A lexicographer's warning, such as `archaic`.
        complements: Those of its slots about which there is something to say.
        examples: Sentences that the program chose, the best first.
        has_own: Whether the meaning has examples that its author chose or wrote.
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
        """The pattern in slot notation, such as `np:nom (np:acc) {prepnp:o:acc | sentp:wh}`."""
        return write_positions(self.positions)

    @property
    def main_examples(self) -> list[Example]:
        """The examples to show at first: the best one, or none if the author has given some."""
        return [] if self.has_own else self.examples[:1]


def shown(
    entry: Entry, drafted: Drafted, meaning: Meaning | None = None, is_for_author: bool = False
) -> Pattern:
    """Prepare the pattern `drafted` for printing. `meaning` is the meaning that has it, if any.

    In a reviewed entry the result has only what the author wrote, and the count. With
    `is_for_author`, it has the corpus's typical words and examples even then.
    """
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
    """Yield each slot of a pattern that is no fixed word or marker, with what fills it.

    `worded_by` has the categories that decide whether a slot reads "somebody" or "something".
    """
    categories, fillers, own = drafted.categories(), drafted.fillers(), drafted.written
    # A role that only another of the meaning's patterns gives does not hold in this one.
    others = {pair for each in (meaning.patterns if meaning else ()) for pair in each.roles.items()}
    roles = dict((meaning.roles.items() if meaning else set()) - others) | (
        own.roles if own else {}
    )
    # A schema's concepts describe all its uses, so they are shown only if the pattern has them all.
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
        has_sets = (
            slot not in SUBJECT_SLOTS or not plain_words.somebody_or_something(slot, counts)[0]
        )
        sets = _sets(drafted, meaning, forms) if meaning and has_sets else []
        rest = [w for w in fillers.get(slot, ()) if not any(w in each.words for each in sets)]
        concepts = [name for schema in whole for name in summaries.concepts(schema, slot)]
        yield Complement(
            *named, usual[:_CATEGORIES], concepts, sets, rest[: max(_FILLERS - 2 * len(sets), 0)]
        )


def _sets(drafted: Drafted, meaning: Meaning, slots: Sequence[str]) -> list[WordSet]:
    """Return a meaning's lexical sets that have enough uses in a pattern, the commonest first.

    They are all of one slot: whichever of `slots` has the commonest set.
    """
    keys = [each.schema.key for each in drafted.usages]
    found = [
        WordSet(each.slot, each.words, tidy(sum(each.uses.get(key, 0) for key in keys)))
        for each in meaning.sets
        if each.slot in slots
    ]
    found = sorted((each for each in found if each.uses >= _LEAST_OF_SET), key=lambda s: -s.uses)
    return [each for each in found if each.slot == found[0].slot]


def _says_something(complement: Complement) -> bool:
    """Decide whether a complement tells the reader anything that the pattern's wording does not.

    It is no news that a subject is a person, or that "somebody" is one.
    """
    only_people = set(complement.categories) <= {"person", "group"}
    has_words = (complement.fillers or complement.sets) and complement.slot not in SUBJECT_SLOTS
    return bool(complement.role or complement.is_written or has_words or not only_people)


def _examples(drafted: Drafted) -> list[Example]:
    """Return the corpus sentences that fit a pattern's wording, the best first.

    A sentence must fill the required positions, and have a being where the wording has "somebody".
    Among sentences of similar rank, those whose categories are all known come first, and then those
    that fill more positions. The author's own examples are left out, as they are shown separately.
    """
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
    """Decide whether a noun of this category suits a slot whose `usual` categories are given.

    A being suits a slot that is worded as "somebody", and any other noun suits "something". The
    result is None if the category does not tell which the noun is.
    """
    living, lifeless = plain_words.somebody_or_something(slot, usual)
    return None if category in _NO_KIND else living if category in BEINGS else lifeless
