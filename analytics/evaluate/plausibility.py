"""How well a verb with some slots and nouns fits its entry, for checking or reranking parses.

A parser that has to choose between *ojciec pije kawę* and *kawa pije ojca* finds the same slots in
both, and only the nouns tell them apart. So the score has two parts, both in bits:

    syntax  log₂ P(these slots | verb). Any schema of the entry can give these slots, by leaving
            out some of its own, as often as the corpus does, and adding adjuncts. An idiom's
            schema can give them only if its fixed words are there.
    nouns   For each slot, log₂ P(noun | verb, slot) / P(noun). Where the slot was seldom seen, a
            noun is judged by its category.

In a slot that has had only coffee, coffee scores above 0 and a father below:

>>> seen = pl.DataFrame({"lemma": ["kawa", "ojciec"], "chosen": ["food", "person"], "count": 50.0})
>>> nouns = Nouns(seen, seen.select("lemma", category="chosen", weight="count", name=False))
>>> [nouns.association(each, {"kawa": 20}, {"food": 20}) > 0 for each in ("kawa", "ojciec")]
[True, False]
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
# Uses that are added to each count, so that no slot is taken to be always or never left out.
_PRIOR_USES = 0.5
# A slot's categories are smoothed with this many fillers that have the whole corpus's categories.
_CATEGORY_PRIOR = 10
# A slot's words are smoothed with this many fillers that have the slot's own categories.
_WORD_PRIOR = 30


class Plausibility(NamedTuple):
    """How well a use fits an entry, in bits. Higher is better.

    `schema` is the entry's likeliest schema for it. `syntax` scores its set of slots, and `nouns`
    scores the noun in each slot.
    """

    schema: str | None
    syntax: float
    nouns: dict[str, float]

    @property
    def score(self) -> float:
        """The whole score: `syntax` plus the scores of all the nouns."""
        return self.syntax + sum(self.nouns.values())


class Nouns:
    """How common each noun and each category is as an argument of any verb."""

    def __init__(self, seen: pl.DataFrame, candidates: pl.DataFrame) -> None:
        """Count the nouns `seen`, a table of `lemma`, its `chosen` category and `count`.

        `candidates` is a category table, which gives the categories of any other noun.
        """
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
        """Return log₂ P(noun | slot) / P(noun), or 0 for a noun of which nothing is known.

        `words` and `categories` count what has filled the slot in the corpus.
        """
        weights, lift = self._weights.get(noun, {}), 0.0
        for name, weight in weights.items():
            usual = (self._categories.get(name, 0) + 1) / self._total
            here = (categories.get(name, 0) + _CATEGORY_PRIOR * usual) / (
                sum(categories.values()) + _CATEGORY_PRIOR
            )
            lift += weight / sum(weights.values()) * here / usual
        if not weights:
            if noun not in self._counts:
                return 0.0
            lift = 1.0
        chance = (self._counts.get(noun, 0) + 1) / self._total
        prior = _WORD_PRIOR + len(words)  # a slot that had many words will have new ones
        return math.log2(
            (words.get(noun, 0) / chance + prior * lift) / (sum(words.values()) + prior)
        )


def plausibility(entry: Entry, slots: Mapping[str, str | None], nouns: Nouns) -> Plausibility:
    """Score how well a use fits an entry.

    `slots` maps each of the use's slots, as `extract` names them, to its head's lemma or to None.
    """
    uses = sum(schema.count + _PRIOR_USES for schema in entry.all_schemata)
    possible = [
        schema
        for schema in entry.all_schemata
        if all(slots.get(slot) == word.lower() for slot, word in schema.fixed.items())
    ]
    chances = {
        schema.key: (schema.count + _PRIOR_USES) / uses * _chance(schema, slots)
        for schema in possible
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
    """Map each observed slot to the schema's slot that it fills: `prepnp:w:loc` to `xp:locat`."""
    names = {slot: slot for slot in slots if slot in schema.slots}
    for own in schema.slots:
        forms = (s for s in slots if s not in names and Sign("form", own, s).key in schema.evidence)
        if own not in names and (form := next(forms, None)):
            names[form] = own
    return names


def _chance(schema: Schema, slots: Collection[str]) -> float:
    """Return the chance that a use of this schema shows exactly these slots."""

    def rate(sign: Sign) -> float:
        return (schema.evidence.get(sign.key, 0) + _PRIOR_USES) / (schema.count + 2 * _PRIOR_USES)

    names = _names(schema, slots)
    lacking = (rate(Sign("without", own)) for own in schema.slots if own not in names.values())
    shown = (
        1 - rate(Sign("without", own)) if slot == own else rate(Sign("form", own, slot))
        for slot, own in names.items()
    )
    adjuncts = (Sign("adjunct", slot) for slot in slots if slot not in names)
    added = (rate(sign) if sign.key in schema.evidence else _UNSEEN_SLOT for sign in adjuncts)
    return math.prod((*lacking, *shown, *added))
