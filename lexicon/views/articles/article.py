"""An entry arranged as a dictionary prints it: headwords, their senses, and the senses' patterns.

An `Entry` is kept for a lemma, and has flat lists of meanings, idioms and schemata. A reader
expects *uczyć* and *uczyć się* as two headwords, sub-meanings under their meanings, idioms at the
end, and rare things folded away. That arrangement is made here, once, so that the terminal, the
dashboard, the site and the TEI export all agree.

>>> common, rare = Sense("drink", 97, []), Sense("pinch", 1, [])
>>> word = Headword("pić", reflexive=False, uses=100, senses=[common, rare], idioms=[])
>>> word.share(common), word.other_uses
('97%', 2)
"""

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

# How many of each are shown at first. The others are folded away.
_SENSES = 6  # of a headword
_PATTERNS = 3  # of a sense
_IDIOMS = 8  # of a headword
# A sense is rare if it has less than this share of the uses of all its headword's senses.
_RARE_SENSE = 0.02
# A sense or an idiom with fewer uses than this is rare.
_LEAST_USES = 3
# Nearly all idioms that reach this score, and have `_LEAST_USES`, are real ones.
_SURE_IDIOM = 0.6
# Whatever its score, an idiom is needed if it has this many uses and this share of its headword's.
_MANY_USES = 10
_LARGE_SHARE = 0.2

T = TypeVar("T")


class Sense(NamedTuple):
    """One item under a headword: a meaning, an idiom, or the schemata that are in no meaning.

    Attributes:
        uses: Its number of uses, including those of its `senses`.
        meaning: The meaning that it shows, if it is one.
        number: That meaning's printed number, such as `2a`.
        belongs: Whether it is an idiom that is no meaning itself, because its uses belong to other
            meanings.
        partner: For an idiom, its aspect partner, if it has one.
        senses: Its sub-meanings.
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
        """The author's notes on the style or field of the meaning, such as `formal`."""
        return self.meaning.labels if self.meaning else ()

    @property
    def examples(self) -> tuple[Example, ...]:
        """The examples that the author chose or wrote for the meaning."""
        return self.meaning.examples if self.meaning else ()

    @property
    def definition(self) -> str | None:
        """The author's definition of the meaning, if it has one."""
        return self.meaning.definition if self.meaning else None

    @property
    def is_its_pattern(self) -> bool:
        """Whether its only pattern merely repeats its title, and so needs no heading of its own."""
        own = [(each.text, each.opinion) for each in self.patterns]
        return own == [(self.title, None)] and not self.senses

    @property
    def is_vouched(self) -> bool:
        """Whether a person has worked on the meaning, or decided on a schema or idiom of it."""
        return bool(self.meaning and self.meaning.curated) or any(map(_is_chosen, self.patterns))

    def main_patterns(self) -> tuple[list[Pattern], list[Pattern]]:
        """Return the patterns to show at first, and the rarer ones to fold away.

        A pattern is never folded away if a person has decided on it, or has worked on its meaning.
        """
        is_own = bool(self.meaning and self.meaning.curated)
        is_main = [
            is_own or n < _PATTERNS or _is_chosen(each) for n, each in enumerate(self.patterns)
        ]
        return _divided(self.patterns, is_main)


class Headword(NamedTuple):
    """The verb with or without its reflexive marker, and the senses and idioms printed under it.

    `uses` counts all its uses, even those that are in no sense.
    """

    text: str
    reflexive: bool
    uses: Count
    senses: list[Sense]
    idioms: list[Sense]

    @property
    def is_only_idioms(self) -> bool:
        """Whether it has no senses and at most a few idioms, which are then shown unfolded."""
        return not self.senses and len(self.idioms) <= _PATTERNS

    @property
    def other_uses(self) -> Count:
        """How many of its uses are in none of its senses and idioms."""
        listed = sum(each.uses for each in (*self.senses, *self.idioms) if not each.belongs)
        return max(tidy(self.uses - listed), 0)

    def share(self, sense: Sense) -> str:
        """Return a sense's share of the headword's uses as a percentage, or "" for a sole sense."""
        is_sole = len(self.senses) == 1 and not self.senses[0].senses
        return "" if is_sole else summaries.percent(sense.uses, max(self.uses, sense.uses))

    def main_senses(self) -> tuple[list[Sense], list[Sense]]:
        """Return the senses to show at first, and the rarer ones to fold away.

        A meaning that an author has worked on is never folded away.
        """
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
        """Return the idioms to show at first, and the others to fold away.

        Those shown are the commonest of the sure ones, and any that a person has decided on.
        """
        sure = [place for place, each in enumerate(self.idioms) if self._is_sure(each)]
        is_main = [n in sure[:_IDIOMS] or each.is_vouched for n, each in enumerate(self.idioms)]
        return _divided(self.idioms, is_main)

    def _is_sure(self, idiom: Sense) -> bool:
        """Decide whether an idiom scores high, or is so common that the entry needs it anyway."""
        score = max((each.score for own in idiom.patterns for each in own.idioms), default=0)
        is_needed = self.is_only_idioms or idiom.uses >= max(_MANY_USES, _LARGE_SHARE * self.uses)
        return is_needed or (idiom.uses >= _LEAST_USES and score >= _SURE_IDIOM)


def _divided(items: Sequence[T], is_main: Sequence[bool]) -> tuple[list[T], list[T]]:
    """Split items into those for which `is_main` is true and the others."""
    pairs = list(zip(items, is_main, strict=True))
    return [item for item, main in pairs if main], [item for item, main in pairs if not main]


def headwords(entry: Entry) -> list[Headword]:
    """Arrange an entry as one or two headwords, in the order of their first senses.

    The list is empty if the entry has nothing to print.
    """
    found: dict[bool, Headword] = {}
    for sense, is_idiom in _senses(entry):
        reflexive = _is_reflexive(sense, entry)
        if reflexive not in found:
            word = of_verb(entry, reflexive)
            found[reflexive] = Headword(word.name, reflexive, word.uses, [], [])
        (found[reflexive].idioms if is_idiom else found[reflexive].senses).append(sense)
    return list(found.values())


def title(entry: Entry, words: Sequence[Headword]) -> str:
    """Return an entry's title: its headword if `words` has only one, and otherwise its lemma."""
    return words[0].text if len(words) == 1 else entry.lemma


def needs_heading(word: Headword, entry: Entry, words: Sequence[Headword]) -> bool:
    """Decide whether `word`, one of the entry's headwords `words`, needs a heading of its own.

    The first headword needs none if the entry's title has the same text.
    """
    return word is not words[0] or word.text != title(entry, words)


def _is_chosen(pattern: Pattern) -> bool:
    """Decide whether a person has accepted, added or graded a schema or an idiom of a pattern."""
    return any(map(is_vouched, pattern.schemata)) or any(
        each.status != "kept" for each in pattern.idioms
    )


def _senses(entry: Entry) -> Iterator[tuple[Sense, bool]]:
    """Yield each sense of an entry, and whether it is printed under “Idioms”.

    The meanings come first. An idiom that a person has moved above an ordinary meaning is printed
    as a meaning. Until the entry is reviewed, the idioms that are no meanings themselves follow,
    and then the schemata that are in no meaning.
    """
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
    # A schema that a person added may have no uses. It then counts as part of an author's meaning
    # if that has a pattern with exactly its slots.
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
