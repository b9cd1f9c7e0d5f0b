"""The statistical stage as a whole: from observed schemata to those that the uses count for.

`fit_filter` learns a few tables from a language's observations, and `apply_filter` uses them.

    verdicts  verb, schema, score, kept, reason, target: for every kept or observed schema
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import polars as pl

from valgraph.analytics import filters
from valgraph.analytics.arguments import filter as arguments
from valgraph.analytics.arguments.matching import bars_of
from valgraph.analytics.arguments.phrases import IS_MARKER, Clauses, clauses_of
from valgraph.model.boosting import BoostedTrees
from valgraph.model.dictionary import SCHEMATA
from valgraph.model.observations import total
from valgraph.model.parts import Keep
from valgraph.model.settings import Settings
from valgraph.model.slots import slots_of

_NO_SCHEMATA = pl.DataFrame(schema=SCHEMATA)
VOUCHED_FOR = "a lexicographer accepted it"
_BY_MATCHING = ("arguments", "dictionary")

Tables = dict[str, pl.DataFrame]
Split = tuple[pl.DataFrame, pl.DataFrame]  # observations, and their slots in the long form


class Knowledge(NamedTuple):
    """What is known of a language beforehand. `accepted` has the schemata that people vouch for."""

    categories: pl.DataFrame
    taxonomy: pl.DataFrame
    pronouns: Mapping[str, str]
    adverbials: Mapping[str, Sequence[str]]
    priors: pl.DataFrame
    phrase_trees: BoostedTrees
    schema_trees: BoostedTrees
    dictionary: pl.DataFrame | None = None
    accepted: pl.DataFrame = _NO_SCHEMATA


class Filtered(NamedTuple):
    """Observations after the filter.

    rows      with the `observed` schema, and the `schema` that they count for or null
    slots     the arguments of the rows that count, named as in that schema; verb, schema, count
    adjuncts  verb, schema, slot, count: their other phrases
    """

    rows: pl.DataFrame
    slots: pl.DataFrame
    adjuncts: pl.DataFrame


def fit_filter(
    parts: Iterable[Split], knowledge: Knowledge, settings: Settings, keep: Keep
) -> tuple[Tables, Iterable[Filtered]]:
    """Learn the filter that the settings name, and apply it to the same parts."""
    if settings.filter not in _BY_MATCHING:
        counts = pl.concat(rows.group_by("verb", "schema").agg(total()) for rows, _ in parts)
        verdicts = filters.judge(counts, settings, knowledge.dictionary)
        tables = {"verdicts": _vouched_for(verdicts, knowledge.accepted)}
        return tables, keep(apply_filter(*part, knowledge, tables) for part in parts)

    clauses = keep(clauses_of(*part, knowledge.categories, knowledge.adverbials) for part in parts)
    statistics = arguments.statistics_of(clauses, knowledge.priors)
    clauses = keep(
        arguments.with_chances(each, statistics, knowledge.phrase_trees) for each in clauses
    )
    listings: Iterable[tuple[pl.DataFrame, pl.DataFrame | None]]
    if settings.filter == "dictionary" and (dictionary := knowledge.dictionary) is not None:
        listings = ((arguments.from_dictionary(each, dictionary), None) for each in clauses)
    else:
        listings = arguments.choose(clauses, statistics, knowledge.schema_trees, keep)
    learnt: list[Tables] = []

    def matched() -> Iterator[Filtered]:
        for (listed, scores), part, own in zip(listings, parts, clauses, strict=True):
            unlisted = knowledge.accepted.join(listed, on=["verb", "schema"], how="anti")
            accepted = arguments.from_dictionary(own, unlisted)
            listed = pl.concat([listed, accepted.with_columns(reason=pl.lit(VOUCHED_FOR))])
            tables = {
                "listed": listed.with_columns(must_fit=scores is None),
                "bars": bars_of(own.phrases),
            }
            filtered = _matched(*part, own, tables)
            learnt.append(tables | {"verdicts": _verdicts(filtered, own, listed, scores)})
            yield filtered

    filtered = keep(matched())
    return {name: pl.concat(each[name] for each in learnt) for name in learnt[0]} | {
        "slot_statistics": statistics.slots.filter("oblique"),
        "head_statistics": statistics.heads,
    }, filtered


def apply_filter(
    rows: pl.DataFrame, slots: pl.DataFrame, knowledge: Knowledge, tables: Tables
) -> Filtered:
    """What each of these observations counts for."""
    if "listed" in tables:
        clauses = clauses_of(rows, slots, knowledge.categories, knowledge.adverbials)
        statistics = arguments.Statistics(tables["slot_statistics"], tables["head_statistics"])
        clauses = arguments.with_chances(clauses, statistics, knowledge.phrase_trees)
        return _matched(rows, slots, clauses, tables)
    targets = (
        rows.join(tables["verdicts"], on=["verb", "schema"])
        .select("row", schema="target")
        .drop_nulls()
    )
    return _filtered(rows, slots, targets, _as_they_are(targets))


def _vouched_for(verdicts: pl.DataFrame, accepted: pl.DataFrame) -> pl.DataFrame:
    dropped = verdicts.filter(~pl.col("kept")).join(accepted, on=["verb", "schema"], how="semi")
    kept = dropped.with_columns(kept=True, target="schema", reason=pl.lit(VOUCHED_FOR))
    return verdicts.update(kept, on=["verb", "schema"])


def _as_they_are(schemata: pl.DataFrame) -> pl.DataFrame:
    names = schemata.select("row", offer=pl.col("schema").str.split(" ")).explode("offer")
    return names.with_columns(slot="offer")


def _matched(rows: pl.DataFrame, slots: pl.DataFrame, clauses: Clauses, tables: Tables) -> Filtered:
    listed = tables["listed"]
    schemata, names = arguments.place(
        clauses, listed, tables["bars"], must_fit=listed["must_fit"].any()
    )
    names = pl.concat([names, slots.filter(IS_MARKER).select("row", offer="slot", slot="slot")])
    # Whatever its phrases' chances, a use that shows an accepted schema counts for it.
    accepted = listed.filter(reason=VOUCHED_FOR)
    exact = rows.join(accepted, on=["verb", "schema"], how="semi").select("row", "schema")
    if len(exact):
        schemata = pl.concat([schemata.join(exact, on="row", how="anti"), exact])
        names = pl.concat([names.join(exact, on="row", how="anti"), _as_they_are(exact)])
    return _filtered(rows, slots, schemata, names)


def _filtered(
    rows: pl.DataFrame, slots: pl.DataFrame, schemata: pl.DataFrame, names: pl.DataFrame
) -> Filtered:
    rows = rows.rename({"schema": "observed"}).join(
        schemata, on="row", how="left", maintain_order="left"
    )
    slots = (
        slots.rename({"slot": "offer"})
        .join(names, on=["row", "offer"], how="left")
        .join(rows.select("row", "verb", "schema", "count").drop_nulls(), on="row")
    )
    adjuncts = slots.filter(pl.col("slot").is_null()).select(
        "verb", "schema", "count", slot="offer"
    )
    return Filtered(rows, slots.drop_nulls("slot"), adjuncts)


def _verdicts(
    filtered: Filtered, clauses: Clauses, listed: pl.DataFrame, scores: pl.DataFrame | None
) -> pl.DataFrame:
    """The listed schemata that some use counts for, and every other observed one."""
    rows = filtered.rows
    kept = listed.join(rows, on=["verb", "schema"], how="semi").select(
        "verb", "schema", "score", "reason", kept=True, target="schema"
    )
    others = (
        rows.select("row", "verb", "count", schema="observed", target="schema")
        .join(kept, on=["verb", "schema"], how="anti")
        .group_by("verb", "schema", "target")
        .agg(total(), pl.col("row").first())
        .sort("count", "target", descending=[True, False], nulls_last=True)
        .unique(["verb", "schema"], keep="first")
    )
    reasons = others.select("schema", "target").unique()
    reasons = reasons.with_columns(
        reason=pl.Series(
            [_reason(seen, target, scores is None) for seen, target in reasons.iter_rows()],
            dtype=pl.String,
        )
    )
    others = others.join(reasons, on=["schema", "target"], nulls_equal=True).with_columns(
        score=0.0, kept=False
    )
    if scores is not None:
        complements = (
            clauses.phrases.join(others, on="row", how="semi")
            .group_by("row")
            .agg(complements=pl.col("slot").sort().str.join(" "))
        )
        others = (
            others.drop("score")
            .join(clauses.uses.select("row", "lexeme"), on="row")
            .join(complements, on="row", how="left")
            .with_columns(pl.col("complements").fill_null(""))
            .join(scores, on=["lexeme", "complements"], how="left")
            .with_columns(pl.col("score").fill_null(0))
        )
    return pl.concat([kept, others.select(kept.columns)])


def _reason(observed: str, target: str | None, by_dictionary: bool) -> str:
    if target is None:
        return (
            "it fits no schema of the dictionary"
            if by_dictionary
            else "the verb is too seldom seen with these markers"
        )
    seen, listed = set(slots_of(observed)), set(slots_of(target))
    extra, lacking = " ".join(sorted(seen - listed)), " ".join(sorted(listed - seen))
    if extra and any(slot.startswith(("xp:", "advp")) for slot in listed - seen):
        return f"{extra} is an adjunct, or one form of an adverbial"
    return f"{extra} is not an argument here" if extra else f"it only leaves out {lacking}"
