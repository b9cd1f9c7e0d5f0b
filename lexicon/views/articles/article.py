"""What a reader sees of an entry: headwords, their senses, and each sense's patterns in words."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple, TypeVar

from valgraph.analytics import plain_words
from valgraph.model.categories import UNKNOWN
from valgraph.model.contents.counts import Count, tidy
from valgraph.model.contents.meanings import Meaning, Usage
from valgraph.model.contents.schemata import Example, Schema
from valgraph.model.entry import Entry
from valgraph.model.headwords import of_verb
from valgraph.model.slots import SUBJECT_SLOTS, is_marker, schema_key
from valgraph.views import summaries

_SENSES, _PATTERNS, _IDIOMS = 6, 3, 8  # that are shown at first
_RARE_SENSE, _RARE_PATTERN = 0.02, 0.04  # shares of a headword's uses, and of a sense's
_CATEGORIES, _LEAST_CATEGORY_SHARE, _FILLERS = 3, 0.08, 6
_EXAMPLES = 5  # of a pattern, unless more are pinned
# A slot is in brackets if this share of the uses lack it. Ellipsis and a parser lose fewer.
_LACKING_SHARE = 1 / 3
_LEAST_USES, _MANY_USES = 4, 20
_NO_KIND = (UNKNOWN, "Tops")
_OPINIONS = {
    "wątpliwy": "doubtful",
    "zły": "incorrect",
    "archaiczny": "archaic",
    "potoczny": "colloquial",
    "wulgarny": "vulgar",
}

T = TypeVar("T")


class Complement(NamedTuple):
    """An open slot of a pattern: its `words` there, and what fills it."""

    slot: str
    words: str
    role: str | None
    categories: list[str]
    concepts: list[str]
    fillers: list[str]


class Pattern(NamedTuple):
    """A sense's uses in one schema.

    `key` is the schema's, without any slot that none of these uses has. `opinion` is a
    lexicographer's warning, such as `archaic`.
    """

    text: str
    key: str
    schema: Schema
    uses: Count
    opinion: str | None
    complements: list[Complement]
    examples: list[Example]

    @property
    def main_examples(self) -> list[Example]:
        """The pinned ones, or else the best."""
        return [each for each in self.examples if each.pinned] or self.examples[:1]


class Sense(NamedTuple):
    """A meaning, with its `number` in the entry. Schemata that have no meaning have neither.

    Nor has an idiom that `belongs` to other meanings. An idiom may have a `partner`.
    """

    title: str
    uses: Count
    patterns: list[Pattern]
    meaning: Meaning | None = None
    number: int | None = None
    belongs: bool = False
    partner: str | None = None

    @property
    def definition(self) -> str | None:
        """What a lexicographer says that it means."""
        return self.meaning.definition if self.meaning else None

    @property
    def is_its_pattern(self) -> bool:
        """Whether its title is all that its one pattern would say."""
        return [(each.text, each.opinion) for each in self.patterns] == [(self.title, None)]

    def main_patterns(self) -> tuple[list[Pattern], list[Pattern]]:
        """The patterns to show at first, and the rarer. What somebody vouched for is never rare."""
        return _divided(
            self.patterns,
            [
                place == 0
                or (place < _PATTERNS and each.uses >= max(2, _RARE_PATTERN * self.uses))
                or _is_chosen(each.schema, each.examples)
                for place, each in enumerate(self.patterns)
            ],
        )


class Headword(NamedTuple):
    """The verb without its reflexive marker, or with it. `uses` are all that it has."""

    text: str
    reflexive: bool
    uses: Count
    senses: list[Sense]
    idioms: list[Sense]

    @property
    def is_only_idioms(self) -> bool:
        """Whether a few idioms are all that it has, so that they are shown whole."""
        return not self.senses and len(self.idioms) <= _PATTERNS

    def share(self, sense: Sense) -> str:
        """A sense's part of the uses of the headword."""
        return summaries.percent(sense.uses, max(self.uses, sense.uses))

    def main_senses(self) -> tuple[list[Sense], list[Sense]]:
        """The senses to show at first, and the rarer. A lexicographer's own is never rare."""
        least = _RARE_SENSE * sum(each.uses for each in self.senses)
        return _divided(
            self.senses,
            [
                place == 0
                or (place < _SENSES and each.uses >= least)
                or each.meaning is None
                or each.meaning.curated
                for place, each in enumerate(self.senses)
            ],
        )

    def main_idioms(self) -> tuple[list[Sense], list[Sense]]:
        """The idioms to show at first, and the rarer."""
        return self.idioms[:_IDIOMS], self.idioms[_IDIOMS:]


def _divided(items: Sequence[T], is_main: Sequence[bool]) -> tuple[list[T], list[T]]:
    pairs = list(zip(items, is_main, strict=True))
    return [item for item, main in pairs if main], [item for item, main in pairs if not main]


def headwords(entry: Entry) -> list[Headword]:
    """The entry's headwords, in the order of their first senses."""
    found: dict[bool, Headword] = {}
    for sense, is_idiom in _senses(entry):
        reflexive = _is_reflexive(sense, entry)
        if reflexive not in found:
            word = of_verb(entry, reflexive)
            found[reflexive] = Headword(word.name, reflexive, word.uses, [], [])
        (found[reflexive].idioms if is_idiom else found[reflexive].senses).append(sense)
    return list(found.values())


def title(entry: Entry, words: Sequence[Headword]) -> str:
    """What heads an entry: its one headword, or else its lemma."""
    return words[0].text if len(words) == 1 else entry.lemma


def needs_heading(word: Headword, entry: Entry, words: Sequence[Headword]) -> bool:
    """The title serves for the first headword, if it has the same words."""
    return word is not words[0] or word.text != title(entry, words)


def patterns(entry: Entry, meaning: Meaning) -> list[Pattern]:
    """A meaning's patterns, the commonest first. The analysis has those that may be accidents."""
    return [_pattern(entry, usage, meaning) for usage in _believed(entry, meaning)]


def pattern_texts(entry: Entry, meaning: Meaning) -> list[str]:
    """Only the texts of those patterns, each once."""
    return list(dict.fromkeys(_worded(entry, usage)[0] for usage in _believed(entry, meaning)))


def _believed(entry: Entry, meaning: Meaning) -> list[Usage]:
    usages = entry.usages(meaning)
    return usages[:1] + [each for each in usages[1:] if not _is_accident(each, entry)]


def _is_accident(usage: Usage, entry: Entry) -> bool:
    """Whether it has a few of a verb's many uses, as a parser's mistakes do, and nobody's word."""
    is_rare = usage.count < _LEAST_USES and entry.count >= _MANY_USES
    return is_rare and not _is_chosen(usage.schema, usage.examples)


def _is_chosen(schema: Schema, examples: Iterable[Example]) -> bool:
    return bool(schema.status != "kept" or schema.opinion or any(each.pinned for each in examples))


def _senses(entry: Entry) -> Iterator[tuple[Sense, bool]]:
    """Each sense, and whether it is listed as an idiom. One that a person has moved up is not."""
    last = sum(1 for _ in takewhile(lambda each: each.idiom, reversed(entry.meanings)))
    partners: dict[str | None, str | None] = {each.key: each.partner for each in entry.idioms}
    for number, meaning in enumerate(entry.meanings, 1):
        sense = Sense(meaning.label, meaning.count, patterns(entry, meaning), meaning, number)
        is_idiom = number > len(entry.meanings) - last
        yield sense._replace(partner=partners.pop(meaning.idiom, None)), is_idiom
    in_meanings = entry.idiom_meanings.keys() & partners.keys()
    for idiom in (each for each in entry.idioms if each.key in in_meanings):
        shown = [_pattern(entry, _whole(each)) for each in idiom.schemata]
        yield Sense(idiom.citation, idiom.count, shown, belongs=True, partner=idiom.partner), True
    meant = {key for meaning in entry.meanings for key in meaning.shares}
    groups = [
        ("Other patterns" if meant else "Patterns", False, own)
        for reflexive in (False, True)
        for own in [[each for each in entry.schemata if each.reflexive == reflexive]]
    ]
    groups += [
        (i.citation, True, list(i.schemata)) for i in entry.idioms if i.key not in in_meanings
    ]
    for name, is_idiom, schemata in groups:
        if rest := [_pattern(entry, _whole(each)) for each in schemata if each.key not in meant]:
            yield Sense(name, tidy(sum(each.uses for each in rest)), rest), is_idiom


def _is_reflexive(sense: Sense, entry: Entry) -> bool:
    return (
        entry.is_reflexive(sense.meaning) if sense.meaning else sense.patterns[0].schema.reflexive
    )


def _whole(schema: Schema) -> Usage:
    fillers = {slot: schema.typical_fillers(slot) for slot in schema.typical}
    return Usage(
        schema, schema.count, schema.slot_counts, schema.categories(), fillers, schema.examples
    )


def _worded(entry: Entry, usage: Usage) -> tuple[str, str, set[str]]:
    """A pattern's text, its key and its open slots."""
    schema, counts = usage.schema, usage.slot_counts
    fixed = schema.fixed
    open_slots = [slot for slot in schema.slots if slot not in fixed and not is_marker(slot)]
    # One meaning may have just those uses of a schema that leave a slot out.
    unused = {s for s in open_slots if usage.count and not counts[s] and s not in SUBJECT_SLOTS}
    key = schema_key(slot for slot in schema.key.split(" ") if slot not in unused)
    most = tidy((1 - _LACKING_SHARE) * usage.count)
    optional = [slot for slot in open_slots if counts[slot] <= most < usage.count]
    idiom = next((each.label for each in entry.idioms if each.key == schema.idiom), None)
    text = plain_words.pattern(entry.citing, entry.lemma, key, optional, usage.categories, idiom)
    return text, key, set(open_slots) - unused


def _pattern(entry: Entry, usage: Usage, meaning: Meaning | None = None) -> Pattern:
    schema, (text, key, open_slots) = usage.schema, _worded(entry, usage)
    examples = sorted(usage.examples, key=lambda each: not each.pinned)
    roles = meaning.roles if meaning else {}
    complements = (
        _complement(entry, usage, slot, roles.get(slot))
        for slot in plain_words.in_order(open_slots)
    )
    return Pattern(
        text,
        key,
        schema,
        usage.count,
        _OPINIONS.get(schema.opinion or ""),
        list(filter(_says_something, complements)),
        [each for n, each in enumerate(examples) if n < _EXAMPLES or each.pinned],
    )


def _complement(entry: Entry, usage: Usage, slot: str, role: str | None) -> Complement:
    counts = usage.categories.get(slot, {})
    least = max(2, _LEAST_CATEGORY_SHARE * (sum(counts.values()) - counts.get(UNKNOWN, 0)))
    categories = [name for name, n in counts.items() if n >= least and name not in _NO_KIND]
    words = plain_words.in_words(entry.citing, slot, counts).lstrip("+,: ")
    return Complement(
        slot,
        f"subject: {words}" if slot in SUBJECT_SLOTS else words,
        role,
        categories[:_CATEGORIES],
        # Concepts cover all the uses of a schema.
        summaries.concepts(usage.schema, slot) if usage.count == usage.schema.count else [],
        usage.fillers.get(slot, [])[:_FILLERS],
    )


def _says_something(complement: Complement) -> bool:
    """That people do things is no news, nor that "somebody" is a person."""
    only_people = set(complement.categories) <= {"person", "group"}
    has_words = complement.fillers and complement.slot not in SUBJECT_SLOTS
    return bool(complement.role or has_words or not only_people)
