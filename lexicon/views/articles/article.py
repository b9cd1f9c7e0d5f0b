"""What a reader sees of an entry: headwords, their senses, and each sense's patterns in words."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeVar

from valgraph.analytics.patterns.drafting import drafter, is_vouched, of_schema
from valgraph.analytics.patterns.fitting import patterns_of
from valgraph.model.counts import Count, tidy
from valgraph.model.entries.entry import Entry
from valgraph.model.entries.headwords import of_verb
from valgraph.model.entries.meanings import Meaning, Usage
from valgraph.model.entries.schemata import Example
from valgraph.model.grammar.slots import schema_key
from valgraph.model.grammar.valence import parse_positions
from valgraph.views import summaries
from valgraph.views.articles.patterns import Pattern, shown

_SENSES, _PATTERNS, _IDIOMS = 6, 3, 8  # that are shown at first
_RARE_SENSE = 0.02  # of a headword's uses
_MANY_USES, _MUCH = 10, 0.2  # of a headword's uses
_SURE_IDIOM, _LEAST_USES = 0.6, 3  # from this score and these uses, nearly all idioms are real

T = TypeVar("T")


class Sense(NamedTuple):
    """A meaning, with its `number` in the entry. Schemata that have no meaning have neither.

    Nor has an idiom that `belongs` to other meanings. An idiom may have a `partner`. `uses`
    include those of its `senses`, which come under it.
    """

    title: str
    uses: Count
    patterns: list[Pattern]
    meaning: Meaning | None = None
    number: str | None = None
    belongs: bool = False
    partner: str | None = None
    senses: "Sequence[Sense]" = ()

    @property
    def labels(self) -> tuple[str, ...]:
        """What a lexicographer says of its style or field, such as `formal`."""
        return self.meaning.labels if self.meaning else ()

    @property
    def examples(self) -> tuple[Example, ...]:
        """Those that a lexicographer chose or wrote."""
        return self.meaning.examples if self.meaning else ()

    @property
    def definition(self) -> str | None:
        """What a lexicographer says that it means."""
        return self.meaning.definition if self.meaning else None

    @property
    def is_its_pattern(self) -> bool:
        """Whether its title is all that its one pattern would say."""
        own = [(each.text, each.opinion) for each in self.patterns]
        return own == [(self.title, None)] and not self.senses

    @property
    def is_vouched(self) -> bool:
        """Whether a person has decided about it, or about a part of it."""
        return bool(self.meaning and self.meaning.curated) or any(map(_is_chosen, self.patterns))

    def main_patterns(self) -> tuple[list[Pattern], list[Pattern]]:
        """The patterns to show at first, and the rarer. What somebody vouched for is never rare."""
        is_own = bool(self.meaning and self.meaning.curated)
        is_main = [
            is_own or n < _PATTERNS or _is_chosen(each) for n, each in enumerate(self.patterns)
        ]
        return _divided(self.patterns, is_main)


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

    @property
    def other_uses(self) -> Count:
        """How many of its uses are in none of its senses and idioms."""
        listed = sum(each.uses for each in (*self.senses, *self.idioms) if not each.belongs)
        return max(tidy(self.uses - listed), 0)

    def share(self, sense: Sense) -> str:
        """A sense's part of the uses of the headword. A sole sense has none to tell."""
        is_sole = len(self.senses) == 1 and not self.senses[0].senses
        return "" if is_sole else summaries.percent(sense.uses, max(self.uses, sense.uses))

    def main_senses(self) -> tuple[list[Sense], list[Sense]]:
        """The senses to show at first, and the rarer. A lexicographer's own is never rare."""
        least = max(_LEAST_USES, _RARE_SENSE * sum(each.uses for each in self.senses))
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
        """The idioms to show at first, which are the commonest of the sure ones, and the rest."""
        sure = [place for place, each in enumerate(self.idioms) if self._is_sure(each)]
        is_main = [n in sure[:_IDIOMS] or each.is_vouched for n, each in enumerate(self.idioms)]
        return _divided(self.idioms, is_main)

    def _is_sure(self, idiom: Sense) -> bool:
        """Whether it scores high, or else is so much of the verb that the entry needs it."""
        score = max((each.score for own in idiom.patterns for each in own.idioms), default=0)
        is_needed = self.is_only_idioms or idiom.uses >= max(_MANY_USES, _MUCH * self.uses)
        return is_needed or (idiom.uses >= _LEAST_USES and score >= _SURE_IDIOM)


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


def _is_chosen(pattern: Pattern) -> bool:
    return any(map(is_vouched, pattern.schemata)) or any(
        each.status != "kept" for each in pattern.idioms
    )


def _senses(entry: Entry) -> Iterator[tuple[Sense, bool]]:
    """Each sense, and whether it is listed as an idiom. One that a person has moved up is not."""
    drafted, patterns, numbers = drafter(entry), patterns_of(entry), entry.numbers
    partners: dict[str | None, str | None] = {each.key: each.partner for each in entry.idioms}

    def sense(meaning: Meaning) -> Sense:
        own = [shown(entry, each, meaning) for each in patterns(meaning)[0]]
        under = [sense(each) for each in entry.meanings if each.parent == meaning.id]
        uses = tidy(meaning.count + sum(each.uses for each in under))
        partner = None if entry.reviewed else partners.get(meaning.idiom)
        return Sense(meaning.label, uses, own, meaning, numbers[meaning.id], False, partner, under)

    top = [each for each in entry.meanings if each.parent not in numbers]
    last = {entry.is_reflexive(each): n for n, each in enumerate(top) if not each.idiom}
    for place, each in enumerate(top):
        yield sense(each), place > last.get(entry.is_reflexive(each), -1)
    if entry.reviewed:
        return
    meanings = entry.idiom_meanings
    listed = {each.idiom for each in entry.meanings}
    for idiom in (
        i
        for i in entry.idioms
        if i.key in meanings and not (meanings[i.key].idiom or i.key in listed)
    ):
        own = [shown(entry, d) for d in drafted(list(map(Usage.whole, idiom.schemata)), False)]
        yield Sense(idiom.citation, idiom.count, own, belongs=True, partner=idiom.partner), True
    meant = {key for meaning in entry.meanings for key in meaning.shares}
    # A schema that was added, and has no uses, is in a meaning that has just its slots.
    written = (
        parse_positions(each.slots) for m in entry.meanings if m.curated for each in m.patterns
    )
    meant |= {
        schema_key(position.slots[0] for position in each) for each in written
    } - entry.unsorted_by_schema.keys()
    heading = "Other patterns" if meant else "Patterns"
    groups = [
        (heading, False, [each for each in entry.schemata if each.reflexive == reflexive])
        for reflexive in (False, True)
    ]
    groups += [
        (i.citation, True, list(i.schemata))
        for i in entry.idioms
        if not (i.key in meanings or i.key in listed)
    ]
    for name, is_idiom, schemata in groups:
        if rest := [shown(entry, of_schema(each)) for each in schemata if each.key not in meant]:
            yield Sense(name, tidy(sum(each.uses for each in rest)), rest), is_idiom


def _is_reflexive(sense: Sense, entry: Entry) -> bool:
    if sense.meaning:
        return entry.is_reflexive(sense.meaning)
    return sense.patterns[0].schemata[0].reflexive
