"""What a reader sees of an entry: headwords, their senses, and each sense's patterns in words."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple, TypeVar

from valgraph.analytics.patterns.drafting import drafter, is_vouched, of_schema
from valgraph.model.contents.counts import Count, tidy
from valgraph.model.contents.meanings import Meaning, Usage
from valgraph.model.entry import Entry
from valgraph.model.headwords import of_verb
from valgraph.views import summaries
from valgraph.views.articles.patterns import Pattern, shown

_SENSES, _PATTERNS, _IDIOMS = 6, 3, 8  # that are shown at first
_RARE_SENSE = 0.02  # of a headword's uses
_MANY_USES, _MUCH = 10, 0.2  # of a headword's uses
_SURE_IDIOM, _LEAST_USES = 0.6, 3  # from this score and these uses, nearly all idioms are real

T = TypeVar("T")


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

    @property
    def is_vouched(self) -> bool:
        """Whether a person has decided about it, or about a part of it."""
        return bool(self.meaning and self.meaning.curated) or any(map(_is_chosen, self.patterns))

    def main_patterns(self) -> tuple[list[Pattern], list[Pattern]]:
        """The patterns to show at first, and the rarer. What somebody vouched for is never rare."""
        is_main = [n < _PATTERNS or _is_chosen(each) for n, each in enumerate(self.patterns)]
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

    def share(self, sense: Sense) -> str:
        """A sense's part of the uses of the headword. A sole sense has none to tell."""
        is_sole = len(self.senses) == 1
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
    return (
        any(map(is_vouched, pattern.schemata))
        or any(each.status != "kept" for each in pattern.idioms)
        or any(each.pinned for each in pattern.examples)
    )


def _senses(entry: Entry) -> Iterator[tuple[Sense, bool]]:
    """Each sense, and whether it is listed as an idiom. One that a person has moved up is not."""
    drafted = drafter(entry)

    last = sum(1 for _ in takewhile(lambda each: each.idiom, reversed(entry.meanings)))
    partners: dict[str | None, str | None] = {each.key: each.partner for each in entry.idioms}
    for number, meaning in enumerate(entry.meanings, 1):
        own = [
            shown(entry, d, meaning) for d in drafted(entry.usages(meaning), bool(meaning.idiom))
        ]
        sense = Sense(meaning.label, meaning.count, own, meaning, number)
        is_idiom = number > len(entry.meanings) - last
        yield sense._replace(partner=partners.get(meaning.idiom)), is_idiom
    meanings = entry.idiom_meanings
    for idiom in (i for i in entry.idioms if i.key in meanings and not meanings[i.key].idiom):
        own = [shown(entry, d) for d in drafted(list(map(Usage.whole, idiom.schemata)), False)]
        yield Sense(idiom.citation, idiom.count, own, belongs=True, partner=idiom.partner), True
    meant = {key for meaning in entry.meanings for key in meaning.shares}
    heading = "Other patterns" if meant else "Patterns"
    groups = [
        (heading, False, [each for each in entry.schemata if each.reflexive == reflexive])
        for reflexive in (False, True)
    ]
    groups += [(i.citation, True, list(i.schemata)) for i in entry.idioms if i.key not in meanings]
    for name, is_idiom, schemata in groups:
        if rest := [shown(entry, of_schema(each)) for each in schemata if each.key not in meant]:
            yield Sense(name, tidy(sum(each.uses for each in rest)), rest), is_idiom


def _is_reflexive(sense: Sense, entry: Entry) -> bool:
    if sense.meaning:
        return entry.is_reflexive(sense.meaning)
    return sense.patterns[0].schemata[0].reflexive
