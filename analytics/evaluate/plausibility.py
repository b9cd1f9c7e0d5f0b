"""How well a verb with some slots and nouns fits its entry, for checking or reranking parses.

A parser that has to choose between *ojciec pije kawę* and *kawa pije ojca* finds the same slots in
both, and only the nouns tell. So the score has two parts, both in bits:

    syntax  log₂ P(these slots | verb). Each schema of the entry is a way to get them: by leaving
            out some of its slots, as often as the corpus does, and adding adjuncts. An
            idiom's schema is a way only if its fixed words are there.
    nouns   for each slot, log₂ P(noun | verb, slot) / P(noun). Where the slot was seldom seen, a
            noun gets what its category does.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from typing import NamedTuple

import polars as pl

from valgraph.model.entries.entry import Entry
from valgraph.model.entries.evidence import Sign
from valgraph.model.entries.schemata import Schema
from valgraph.model.grammar.categories import UNKNOWN
from valgraph.model.tables.observations import total

_UNSEEN_SLOT = 0.002  # the chance of a slot that the schema was never seen with
_DOUBT = 0.5  # in uses: nothing is left out always or never
_CATEGORY_DOUBT = 10  # in fillers, which have the corpus's categories
_WORD_DOUBT = 30  # in fillers, which have the slot's categories


class Plausibility(NamedTuple):
    """The likeliest schema of the entry, and the parts of the score. Higher is better."""

    schema: str | None
    syntax: float
    nouns: dict[str, float]

    @property
    def score(self) -> float:
        """The sum of the parts."""
        return self.syntax + sum(self.nouns.values())


class Nouns:
    """How common each noun and each category is as an argument of any verb."""

    def __init__(self, seen: pl.DataFrame, candidates: pl.DataFrame) -> None:
        """`seen` has `lemma`, `chosen` and `count`; `candidates` is a category table."""
        counted = seen.drop_nulls("chosen").group_by("lemma", "chosen").agg(total())
        listed = candidates.filter(~pl.col("name")).join(counted, on="lemma", how="anti")
        self._weights: defaultdict[str, dict[str, float]] = defaultdict(dict)
        for lemma, category, weight in (
            *counted.iter_rows(),
            *listed.select("lemma", "category", "weight").iter_rows(),
        ):
            self._weights[lemma][category] = weight
        self._counts = dict(seen.group_by("lemma").agg(total()).iter_rows())
        self._categories = dict(counted.group_by("chosen").agg(total()).iter_rows())
        self._total = sum(self._counts.values()) + 1

    def association(
        self, noun: str, words: Mapping[str, float], categories: Mapping[str, float]
    ) -> float:
        """How well a noun fits a slot that had these words and categories, in bits; 0 if new."""
        weights, lift = self._weights.get(noun, {}), 0.0
        for name, weight in weights.items():
            usual = (self._categories.get(name, 0) + 1) / self._total
            here = (categories.get(name, 0) + _CATEGORY_DOUBT * usual) / (
                sum(categories.values()) + _CATEGORY_DOUBT
            )
            lift += weight / sum(weights.values()) * here / usual
        if not weights:
            if noun not in self._counts:
                return 0.0
            lift = 1.0
        chance = (self._counts.get(noun, 0) + 1) / self._total
        doubt = _WORD_DOUBT + len(words)  # a slot that had many words will have new ones
        return math.log2(
            (words.get(noun, 0) / chance + doubt * lift) / (sum(words.values()) + doubt)
        )


def plausibility(entry: Entry, slots: Mapping[str, str | None], nouns: Nouns) -> Plausibility:
    """The fit of slots as `extract` names them, each with its head's lemma or None."""
    uses = sum(schema.count + _DOUBT for schema in entry.all_schemata)
    possible = [
        schema
        for schema in entry.all_schemata
        if all(slots.get(slot) == word.lower() for slot, word in schema.fixed.items())
    ]
    chances = {
        schema.key: (schema.count + _DOUBT) / uses * _chance(schema, slots) for schema in possible
    }
    # Its fixed words are far better evidence of an idiom than any slot is of a plain schema.
    best = max(possible, key=lambda each: (len(each.fixed), chances[each.key]), default=None)
    alike = [each for each in entry.all_schemata if best and each.reflexive == best.reflexive]
    associations = {}
    for slot, noun in slots.items():
        words: defaultdict[str, float] = defaultdict(float)
        categories: Counter[str] = Counter()
        for schema in alike if noun else ():
            name = _names(schema, slots).get(slot, slot)
            for word, count in schema.fillers.get(name, {}).items():
                words[word.lower()] += count
            categories.update(schema.categories().get(name, {}))
        del categories[UNKNOWN]
        if noun:
            associations[slot] = round(nouns.association(noun, words, categories), 3)
    syntax = math.log2(sum(chances.values()) or _UNSEEN_SLOT ** max(len(slots), 1))
    return Plausibility(best.key if best else None, round(syntax, 3), associations)


def _names(schema: Schema, slots: Collection[str]) -> dict[str, str]:
    """The schema's slot that each of these fills, if any: `prepnp:w:loc` may be `xp:locat`."""
    names = {slot: slot for slot in slots if slot in schema.slots}
    for own in schema.slots:
        forms = (s for s in slots if s not in names and Sign("form", own, s).key in schema.evidence)
        if own not in names and (form := next(forms, None)):
            names[form] = own
    return names


def _chance(schema: Schema, slots: Collection[str]) -> float:
    def rate(sign: Sign) -> float:
        return (schema.evidence.get(sign.key, 0) + _DOUBT) / (schema.count + 2 * _DOUBT)

    names = _names(schema, slots)
    lacking = (rate(Sign("without", own)) for own in schema.slots if own not in names.values())
    shown = (
        1 - rate(Sign("without", own)) if slot == own else rate(Sign("form", own, slot))
        for slot, own in names.items()
    )
    adjuncts = (Sign("adjunct", slot) for slot in slots if slot not in names)
    added = (rate(sign) if sign.key in schema.evidence else _UNSEEN_SLOT for sign in adjuncts)
    return math.prod((*lacking, *shown, *added))
