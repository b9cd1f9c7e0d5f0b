"""Dictionary-based and corpus-based evaluation, as in Przepiórkowski (2011).

A dictionary here is a table of `verb` and `schema`. Dictionaries disagree on much that a corpus
cannot settle, so both sides are first made `comparable`:

>>> project("advp np:dat np:nom sentp:o:loc:że")
'np:dat sentp:że'
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
import polars as pl

from valgraph.model.grammar.slots import REFLEXIVE_SLOTS, SUBJECT_SLOTS, schema_key, slots_of
from valgraph.model.tables.dictionary import SCHEMATA
from valgraph.model.tables.observations import total
from valgraph.support.arrays import Floats, ratio

RESAMPLES = 1_000  # how many times the bootstrap draws the verbs
_KEY = list(SCHEMATA)
_TALLIES = ("right", "found", "recalled", "listed")


class Scores(NamedTuple):
    """Type precision, type recall and their harmonic mean."""

    precision: float
    recall: float
    f: float


class TokenRecall(NamedTuple):
    """How much of a corpus a dictionary covers.

    `tokens` counts the uses of the verbs that it lists, and `unlisted_tokens` the other uses.
    `exact` is the share of `tokens` whose schema it lists, and `contained` the share whose schema
    is a listed one or a part of one.
    """

    tokens: float
    unlisted_tokens: float
    exact: float
    contained: float


class Agreement(NamedTuple):
    """How many schemata both dictionaries have, and the share that agree on the subject."""

    schemata: int
    share: float


def project(schema: str, adverbials: bool = False) -> str:
    """Reduce a schema's key to the slots on which dictionaries are compared.

    Noun phrases, infinitives, clauses and the reflexive marker stay, but the subject and a clause's
    correlate go. If `adverbials` is true, adverbs and xp slots stay too, as one `advp`.

    >>> project("advp np:nom sie xp:locat", adverbials=True)
    'advp sie'
    """
    slots = set()
    for slot in slots_of(schema):
        kind, *rest = slot.partition("#")[0].split(":")
        if slot in SUBJECT_SLOTS:
            continue
        if kind == "sentp":
            slots.add(f"sentp:{rest[-1]}")
        elif kind in ("np", "prepnp", "infp", *REFLEXIVE_SLOTS):
            slots.add(slot)
        elif adverbials and kind in ("advp", "xp"):
            slots.add("advp")
    return schema_key(slots)


def projected(table: pl.DataFrame, adverbials: bool = False) -> pl.DataFrame:
    """Return the table with `project` applied to its column `schema`."""
    keys = {key: project(key, adverbials) for key in table["schema"].unique()}
    return table.with_columns(pl.col("schema").replace(keys))


def comparable(table: pl.DataFrame, adverbials: bool = False) -> pl.DataFrame:
    """Project a table's schemata, and return each distinct `verb` and `schema` once.

    A column `count` is added up, and any other column is dropped.
    """
    counts = [total()] if "count" in table.columns else []
    return projected(table, adverbials).group_by(_KEY).agg(counts).sort(_KEY)


def is_part(schema: str, whole: str) -> bool:
    """Tell whether `schema` is `whole`, or is `whole` with some slots left unsaid.

    The reflexive marker can never be left unsaid.

    >>> is_part("np:acc", "np:acc np:dat"), is_part("np:dat", "np:dat sie")
    (True, False)
    """
    some, every = set(slots_of(schema)), set(slots_of(whole))
    return some <= every and (every - some).isdisjoint(REFLEXIVE_SLOTS)


def contained_in(table: pl.DataFrame, dictionary: pl.DataFrame) -> pl.Series:
    """For each row, whether the dictionary gives its verb that schema or a fuller one."""
    listed: defaultdict[str, list[str]] = defaultdict(list)
    for verb, schema in dictionary.select(_KEY).iter_rows():
        listed[verb].append(schema)
    found = [
        any(is_part(schema, whole) for whole in listed.get(verb, ()))
        for verb, schema in table.select(_KEY).iter_rows()
    ]
    return pl.Series(found, dtype=pl.Boolean)


def agreement_with(table: pl.DataFrame, dictionary: pl.DataFrame) -> pl.Series:
    """Tell for each row whether the dictionary has its schema `listed`, as a `part`, or `absent`.

    The value is null for a verb that the dictionary lacks. All xp slots are compared as `advp`, and
    subjects are ignored.
    """

    def alike(rows: pl.DataFrame) -> pl.DataFrame:
        keys = {
            key: schema_key(
                "advp" if slot.startswith("xp:") else slot
                for slot in slots_of(key)
                if slot not in SUBJECT_SLOTS
            )
            for key in rows["schema"].unique()
        }
        return rows.select("verb", pl.col("schema").replace(keys))

    table, dictionary = alike(table), alike(dictionary)
    listed = table.join(
        dictionary.unique().with_columns(listed=True), on=_KEY, how="left", maintain_order="left"
    )
    agreement = (
        pl.when("listed")
        .then(pl.lit("listed"))
        .when(contained_in(table, dictionary))
        .then(pl.lit("part"))
        .when(pl.col("verb").is_in(dictionary["verb"].implode()))
        .then(pl.lit("absent"))
    )
    return listed.with_columns(agreement=agreement)["agreement"]


def tally(
    found: pl.DataFrame, gold: pl.DataFrame, verbs: Iterable[str], maximal: bool = False
) -> pl.DataFrame:
    """Count, for each of these verbs, the schemata from which precision and recall are worked out.

    The column `found` counts the schemata in the table `found`, and `right` those of them that are
    correct. `listed` counts the gold's schemata, and `recalled` those of them that were found.

    If the gold lists only `maximal` schemata, then a part of one is right too. A part recalls
    nothing, for otherwise the bare verb would recall every schema.
    """
    table = pl.DataFrame({"verb": sorted(set(verbs))}, {"verb": pl.String})
    found, gold = (
        each.select(_KEY).unique().join(table, on="verb", how="semi") for each in (found, gold)
    )
    both = found.join(gold, on=_KEY, how="semi")
    right = found.filter(contained_in(found, gold)) if maximal else both
    for name, rows in zip(_TALLIES, (right, found, both, gold), strict=True):
        table = table.join(
            rows.group_by("verb").len(name), on="verb", how="left", maintain_order="left"
        )
    return table.fill_null(0)


def score(
    found: pl.DataFrame, gold: pl.DataFrame, verbs: Iterable[str], maximal: bool = False
) -> Scores:
    """Return micro-averaged precision, recall and F of `found` against `gold`, over these verbs.

    Make both tables `comparable` first. `maximal` is as in `tally`.
    """
    return micro(tally(found, gold, verbs, maximal))


def micro(tallies: pl.DataFrame) -> Scores:
    """Return precision, recall and F of all the schemata together, given the result of `tally`."""
    return Scores(*map(float, _precision_recall_f(_as_array(tallies).sum(axis=0))))


def bootstrap(
    tallies: pl.DataFrame, seed: int = 0, resamples: int = RESAMPLES
) -> tuple[Scores, Scores]:
    """Return the low and the high ends of the scores' 95% intervals, given the result of `tally`.

    They are percentiles over `resamples` draws of the verbs, with replacement.
    """
    counts, draw = _as_array(tallies), np.random.default_rng(seed)
    sums = [
        counts[draw.integers(len(counts), size=len(counts))].sum(axis=0) for _ in range(resamples)
    ]
    low, high = np.percentile(_precision_recall_f(np.array(sums).T), [2.5, 97.5], axis=1).tolist()
    return Scores(*low), Scores(*high)


def _as_array(tallies: pl.DataFrame) -> Floats:
    return tallies.select(_TALLIES).to_numpy().astype(np.float64)


def _precision_recall_f(sums: Floats) -> Floats:
    right, found, recalled, listed = sums
    precision, recall = ratio(right, found), ratio(recalled, listed)
    return np.array([precision, recall, ratio(2 * precision * recall, precision + recall)])


def majority_vote(dictionaries: Sequence[pl.DataFrame]) -> pl.DataFrame:
    """For the verbs that all the dictionaries have, the schemata that more than half list."""
    votes = pl.concat(
        each.select(_KEY).unique().with_columns(voter=number)
        for number, each in enumerate(dictionaries)
    )
    return (
        votes.filter(pl.col("voter").n_unique().over("verb") == len(dictionaries))
        .filter(2 * pl.len().over(_KEY) > len(dictionaries))
        .select(_KEY)
        .unique()
        .sort(_KEY)
    )


def two_frame_baseline(verbs: Iterable[str], cased: bool = True) -> pl.DataFrame:
    """Make the baseline dictionary, in which every verb is both intransitive and transitive.

    `cased` tells whether the language names its slots by case (`np:acc`) or by role (`np:obj`).
    """
    schemata = ("np:nom", "np:acc np:nom") if cased else ("np:subj", "np:obj np:subj")
    rows = [(verb, schema) for verb in verbs for schema in schemata]
    return pl.DataFrame(rows, SCHEMATA, orient="row")


def token_recall(tokens: pl.DataFrame, dictionary: pl.DataFrame) -> TokenRecall:
    """Measure how many of a corpus's uses a dictionary covers.

    `tokens` has the corpus's `verb`, `schema` and `count`.
    """
    listed = tokens.join(dictionary, on="verb", how="semi")
    exact = listed.join(dictionary, on=_KEY, how="semi")
    contained = listed.filter(contained_in(listed, dictionary))
    every, known, *hits = (
        float(each.select(total()).item()) for each in (tokens, listed, exact, contained)
    )
    return TokenRecall(known, every - known, *(float(ratio(each, known)) for each in hits))


def subject_agreement(
    found: pl.DataFrame, gold: pl.DataFrame, verbs: Iterable[str], adverbials: bool = False
) -> Agreement:
    """Measure how often `found` and `gold` agree on whether a schema has a subject.

    Only the schemata that both have, if subjects are ignored, are counted. Where the gold has one
    both with a subject and without, either agrees. Give both tables as they are, not `comparable`.
    """
    has_subject = pl.any_horizontal(
        pl.col("schema").str.split(" ").list.contains(slot) for slot in SUBJECT_SLOTS
    )
    found, gold = (
        projected(each.select(*_KEY, subject=has_subject), adverbials).unique()
        for each in (found.filter(pl.col("verb").is_in(list(verbs))), gold)
    )
    shared = found.join(gold, on=_KEY, how="semi")
    agreeing = shared.join(gold, on=[*_KEY, "subject"], how="semi")
    return Agreement(len(shared), float(ratio(len(agreeing), len(shared))))
