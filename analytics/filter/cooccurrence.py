"""Dębowski and Woliński's co-occurrence matrix: take schemata apart, and put them together anew.

Whole schemata are rare, but their slots are not. So first decide for each verb which slots are
possible and which required, by their shares of its uses. Then combine them in every way that the
matrix allows. It says of each two slots, whatever the verb, whether they always go together,
whether one implies the other (`np:acc` → `np:nom`), whether they exclude one another (`np:acc` ×
`sie`), or none of these. A small dictionary teaches both the thresholds and the matrix.

Here the dictionary never has an object beside `sie`, so no schema is made with both:

>>> dictionary = pl.DataFrame({"verb": "myć", "schema": ["np:acc np:nom", "np:nom sie"]})
>>> possible, required = frozenset({"np:acc", "np:nom", "sie"}), frozenset({"np:nom"})
>>> made = combinations(possible, required, cooccurrence_matrix(dictionary), longest=3)
>>> [schema_key(slots) for slots in made]
['np:nom', 'np:acc np:nom', 'np:nom sie']
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Set
from enum import IntEnum
from functools import cache
from itertools import permutations
from typing import NamedTuple

import numpy as np
import polars as pl

from valgraph.analytics.filter.backoff import is_inalienable, slot_counts
from valgraph.model.entries.reasons import Reason
from valgraph.model.errors import InputError
from valgraph.model.grammar.slots import schema_key, slots_of
from valgraph.support.arrays import Floats, Mask

# Thresholds are learnt from the dictionary's verbs with this many uses, or from all if none has.
_MIN_USES = 20

Slots = frozenset[str]


class Relation(IntEnum):
    """How a slot stands to another in a verb's schemata. In a tied vote the first listed wins."""

    INDEPENDENT = 0
    EXCLUDES = 1
    ALWAYS_WITH = 2
    IMPLIES = 3
    IMPLIED_BY = 4


Matrix = Mapping[tuple[str, str], Relation]


class Thresholds(NamedTuple):
    """The shares of a verb's uses above which a slot is possible, and required."""

    possible: float
    required: float


def relation(first: Set[str], second: Set[str]) -> Relation:
    """Return the relation of two slots, given the schemata of one verb that have each of them.

    >>> relation({"np:acc np:nom"}, {"np:acc np:nom", "np:nom"}).name
    'IMPLIES'
    """
    if first.isdisjoint(second):
        return Relation.EXCLUDES
    if first == second:
        return Relation.ALWAYS_WITH
    if first < second:
        return Relation.IMPLIES
    return Relation.IMPLIED_BY if first > second else Relation.INDEPENDENT


def cooccurrence_matrix(dictionary: pl.DataFrame) -> Matrix:
    """Learn the relation of each ordered pair of slots from a dictionary of `verb` and `schema`.

    It is the commonest relation among the verbs that have both slots.
    """
    votes: defaultdict[tuple[str, str], Counter[Relation]] = defaultdict(Counter)
    for (schemata,) in dictionary.group_by("verb").agg("schema").select("schema").iter_rows():
        having = defaultdict(set)
        for schema in schemata:
            for slot in slots_of(schema):
                having[slot].add(schema)
        for first, second in permutations(having, 2):
            votes[first, second][relation(having[first], having[second])] += 1
    return {pair: max(Relation, key=counts.__getitem__) for pair, counts in votes.items()}


def best_threshold(shares: Floats, truth: Mask) -> float:
    """Return the t for which the test `share > t` disagrees with `truth` for the fewest verbs.

    It lies halfway between two shares, or is 1 if it is best that no verb passes.

    >>> best_threshold(np.array([0.0, 0.25, 0.75]), np.array([False, False, True]))
    0.5
    """
    steps = np.unique([0, *shares])
    candidates = np.append((steps[:-1] + steps[1:]) / 2, 1)
    missed = np.searchsorted(np.sort(shares[truth]), candidates, "right")
    refused = np.searchsorted(np.sort(shares[~truth]), candidates, "right")
    return float(candidates[np.argmin(missed - refused)])


def learn_thresholds(shares: pl.DataFrame, dictionary: pl.DataFrame) -> dict[str, Thresholds]:
    """Learn the thresholds of each slot from the verbs that the corpus and the dictionary share.

    `shares` is the result of `slot_shares`. A slot is truly possible if one of the verb's schemata
    in the dictionary has it, and required if all do.
    """
    known = shares.join(dictionary, on="verb", how="semi")
    if known.is_empty():
        raise InputError("the filter matrix cannot learn: no verb of the dictionary was seen")
    if len(attested := known.filter(pl.col("uses") >= _MIN_USES)):
        known = attested
    listed = slot_counts(dictionary.with_columns(count=1.0)).join(
        dictionary.group_by("verb").len(), on="verb"
    )
    labelled = known.join(listed, on=["verb", "slot"], how="left").select(
        "slot",
        "share",
        possible=pl.col("count").is_not_null(),
        required=(pl.col("count") == pl.col("len")).fill_null(False),
    )
    return {
        str(slot): Thresholds(
            *(
                best_threshold(rows["share"].to_numpy(), rows[name].to_numpy())
                for name in Thresholds._fields
            )
        )
        for (slot,), rows in labelled.group_by("slot")
    }


def combinations(possible: Slots, required: Slots, matrix: Matrix, longest: int) -> list[Slots]:
    """Return every set of slots that may be a schema of a verb.

    Args:
        possible: the slots that a set may have.
        required: the slots that every set has, whatever the matrix says.
        matrix: the relations that the other slots must obey. Two slots that it does not relate,
            because no verb of the dictionary has both, exclude one another.
        longest: the number of slots beyond which a set is not extended.
    """
    optional = sorted(possible - required)
    relations = {pair: matrix.get(pair, Relation.EXCLUDES) for pair in permutations(optional, 2)}
    needs = {
        slot: {
            other
            for other in optional
            if relations.get((slot, other)) in (Relation.IMPLIES, Relation.ALWAYS_WITH)
        }
        for slot in optional
    }

    def grown(chosen: Slots, rest: list[str]) -> Iterator[Slots]:
        yield chosen
        if len(chosen) + len(required) < longest:
            for place, slot in enumerate(rest, 1):
                fitting = [
                    each for each in rest[place:] if relations[slot, each] != Relation.EXCLUDES
                ]
                yield from grown(chosen | {slot}, fitting)

    return [
        chosen | required
        for chosen in grown(frozenset(), optional)
        if all(needs[slot] <= chosen for slot in chosen) and _well_numbered(chosen | required)
    ]


def _well_numbered(slots: Slots) -> bool:
    """Decide whether each repeated slot, such as `np:acc#2`, comes with its first, `np:acc`."""
    return all(slot.partition("#")[0] in slots for slot in slots)


def slot_shares(schemata: pl.DataFrame) -> pl.DataFrame:
    """Return the `share` of each `verb`'s `uses` that have each `slot`."""
    counts = slot_counts(schemata).join(schemata.select("verb", "uses").unique(), on="verb")
    return counts.with_columns(share=(pl.col("count") / pl.col("uses")).fill_nan(0)).drop("count")


def recompose(
    schemata: pl.DataFrame, dictionary: pl.DataFrame, thresholds: Mapping[str, Thresholds]
) -> pl.DataFrame:
    """Make each verb's schemata from its slots, and return verdicts as `published.judge` does.

    `schemata` has `verb`, `schema`, `count` and `uses`. The matrix is learnt from `dictionary`. A
    schema's score is the share of the verb's uses that have its rarest slot.
    """
    dictionary, shares = dictionary.select("verb", "schema").unique(), slot_shares(schemata)
    matrix = cooccurrence_matrix(dictionary)
    longest = max((len(slots_of(key)) for key in dictionary["schema"]), default=0)
    combined = cache(lambda possible, required: combinations(possible, required, matrix, longest))
    by_verb: defaultdict[str, dict[str, float]] = defaultdict(dict)
    for verb, slot, share in shares.select("verb", "slot", "share").iter_rows():
        by_verb[verb][slot] = share

    rows = []
    for verb, keys, counts in schemata.group_by("verb").agg("schema", "count").iter_rows():
        seen = by_verb[verb]
        possible = frozenset(
            slot for slot in seen.keys() & thresholds if seen[slot] > thresholds[slot].possible
        )
        required = frozenset(slot for slot in possible if seen[slot] > thresholds[slot].required)
        observed = dict(zip(keys, counts, strict=True))
        made = combined(possible, required)
        rows += [(verb, *row) for row in _verdicts(observed, seen, possible, required, made)]
    columns = {"verb": str, "schema": str, "count": float, "score": float, "target": str}
    verdicts = pl.DataFrame(rows, {**columns, "reason": str}, orient="row")
    return verdicts.with_columns(kept=pl.col("schema").eq_missing(pl.col("target")))


def _verdicts(
    observed: Mapping[str, float],
    shares: Mapping[str, float],
    possible: Slots,
    required: Slots,
    made: list[Slots],
) -> Iterator[tuple[str, float, float, str | None, str]]:
    """Yield the key, count, score, target and reason of a verb's observed and `made` schemata.

    The schemata that were made are kept. A dropped schema counts for the longest kept part of
    itself that has the same subject and markers, and of several for the commonest.
    """
    kept = {schema_key(slots): slots for slots in made}
    in_turn = sorted(kept, key=lambda key: (-len(kept[key]), -observed.get(key, 0), key))
    for key in observed.keys() | kept:
        slots = frozenset(slots_of(key))
        if key in kept:
            reason = Reason.COMPOSED
        elif not slots <= possible:
            reason = Reason.RARE_SLOT
        elif not required <= slots:
            reason = Reason.LACKS_REQUIRED_SLOT
        else:
            reason = Reason.NOT_COMBINED
        fixed = frozenset(filter(is_inalienable, slots))
        target = next((each for each in in_turn if fixed <= kept[each] <= slots), None)
        score = min((shares[slot] for slot in slots), default=1.0)
        yield key, observed.get(key, 0.0), score, target, reason.value
