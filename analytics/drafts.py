"""The tables of a build, gathered into entries that still lack their compound frames."""

from collections import defaultdict
from collections.abc import Callable

import msgspec
import polars as pl

from valgraph.analytics import fillers as lexical
from valgraph.analytics.aggregate.protodictionary import believed, protodictionary
from valgraph.analytics.alternations import Marking, alternations
from valgraph.analytics.curate.selections import followed
from valgraph.analytics.evaluate.schema_scores import agreement_with
from valgraph.analytics.evidence.replacing import among
from valgraph.analytics.evidence.shown import signs
from valgraph.analytics.illustrations import examples_of
from valgraph.model.contents.counts import Count, tidy
from valgraph.model.contents.schemata import Frame, Schema, SlotProfile
from valgraph.model.entry import Alternation, Entry
from valgraph.model.reasons import IdiomReason, Reason
from valgraph.model.settings import Settings
from valgraph.model.slots import slots_of, typed
from valgraph.model.tables.fit import Knowledge, Surroundings
from valgraph.model.tables.observations import SEPARATOR, total
from valgraph.model.tables.stages import (
    Arguments,
    Counted,
    CountedUses,
    Protodictionary,
    Schemata,
    Verdicts,
)

_HEADS_PER_FRAME = 3
_ADJUNCTS_PER_SCHEMA = 4
_KEY = ["verb", "schema"]

Key = tuple[str, str]
# Puts a verdict into words, given the settings, its reason, its schema and its target.
Wording = Callable[[Settings, Reason | IdiomReason, str, str | None], str]


def gather(
    counted: Counted, around: Surroundings, knowledge: Knowledge, words: Wording
) -> list[Entry]:
    """An entry for each verb of these uses, by lemma."""
    rows, arguments, _, verdicts = counted
    counting = rows.drop_nulls("schema")
    frames = protodictionary(believed(counted, knowledge.settings))
    simple_frames, profiles = _frames(frames, counting, arguments), _profiles(arguments, around)
    heads = lexical.fillers(arguments, around.word_totals, knowledge.word_list)
    (fillers, log_dice), typical = _fillers(heads), _typical_counts(heads)
    evidence = _evidence(counted)
    pinned = [use for pin in followed(knowledge.corrections.pins, rows) for use in pin.uses]
    examples = examples_of(counting, arguments, frames, heads, pinned)
    is_plain = pl.col("idiom").is_null()
    idioms = counting.filter(~is_plain).group_by(_KEY).agg(pl.min("idiom"))
    idiom_of = {(verb, key): idiom for verb, key, idiom in idioms.iter_rows()}
    # A kept schema has the uses that count for it, and a dropped one those that it was seen in.
    uses = pl.concat(
        [
            counting.select(*_KEY, "source", "document", "count"),
            rows.filter(is_plain)
            .select("verb", pl.col("observed").alias("schema"), "source", "document", "count")
            .join(counting, on=_KEY, how="anti"),
        ]
    )
    sources, documents = (
        _counts_by(uses, "source"),
        _documents(uses, *_KEY) | _documents(rows, "verb"),
    )

    schemata: defaultdict[tuple[str, bool], list[Schema]] = defaultdict(list)
    for verb, key, count, score, kept, reason, target, in_dictionary in _verdicts(
        uses, verdicts, knowledge.dictionary
    ).iter_rows():
        which = verb, key
        schemata[verb, kept].append(
            Schema(
                key=key,
                count=tidy(count),
                status="kept" if kept else "dropped",
                score=score,
                reason=words(knowledge.settings, Reason(reason), key, target),
                target=target,
                in_dictionary=in_dictionary,
                sources=sources.get(which, {}),
                documents=documents.get(which, 0),
                idiom=idiom_of.get(which),
                evidence=evidence.get(which, {}),
                fillers=fillers.get(which, {}),
                log_dice=log_dice.get(which, {}),
                typical=typical.get(which, {}),
                profiles=profiles.get(which, {}),
                frames=tuple(simple_frames.get(which, ())),
                examples=tuple(examples.get(which, ())),
            )
        )
    marking = Marking(knowledge.recipient_phrases, knowledge.means)
    plain = counting.select("row", *_KEY, "count", "idiom").filter(is_plain)
    of_plain = arguments.filter(among(plain))
    alternating = _alternations(alternations(plain, of_plain, marking, around.background))
    similar: defaultdict[str, dict[str, float]] = defaultdict(dict)
    nearest = around.nearest.join(rows, on="verb", how="semi")
    nearest = nearest.filter(~pl.col("other").is_in(list(knowledge.corrections.lemmas)))
    for verb, other, value in nearest.sort(-pl.col("similarity"), "other").iter_rows():
        similar[verb][other] = value
    return [
        Entry(
            knowledge.lang,
            verb,
            tidy(count),
            tuple(schemata[verb, True]),
            tuple(schemata[verb, False]),
            alternations=tuple(alternating.get(verb, ())),
            similar=similar[verb],
            documents=documents.get((verb,), 0),
        )
        for verb, count in rows.group_by("verb").agg(total()).sort("verb").iter_rows()
    ]


def _alternations(found: pl.DataFrame) -> dict[str, list[Alternation]]:
    result: defaultdict[str, list[Alternation]] = defaultdict(list)
    for row in found.iter_rows(named=True):
        result[row["verb"]].append(msgspec.convert(row, Alternation))
    return result


def _verdicts(uses: pl.DataFrame, verdicts: Verdicts, dictionary: Schemata | None) -> pl.DataFrame:
    """The schemata that have uses or are in the user's dictionary, commonest first."""
    # The matrix filter composes schemata that no use shows whole.
    composed = verdicts.filter("kept", reason=Reason.COMPOSED.value).join(
        uses, on="verb", how="semi"
    )
    table = (
        pl.concat([uses, composed.select(*_KEY, count=0.0)], how="diagonal")
        .group_by(_KEY)
        .agg(total())
        .join(verdicts, on=_KEY)
        .select(
            *_KEY,
            "count",
            pl.col("score").round_sig_figs(2),
            "kept",
            "reason",
            pl.when(~pl.col("kept")).then("target"),
        )
    )
    agreement = pl.lit(None, pl.String)
    if dictionary is not None:
        unseen = dictionary.join(table, on=_KEY, how="anti").join(table, on="verb", how="semi")
        unseen = unseen.with_columns(
            count=0.0, score=0.0, kept=False, reason=pl.lit(Reason.UNUSED.value)
        )
        table = pl.concat([table, unseen], how="diagonal")
        agreement = pl.lit(agreement_with(table, dictionary))
    return table.with_columns(in_dictionary=agreement).sort(
        "count", "schema", descending=[True, False]
    )


def _counted(table: pl.DataFrame, *names: str) -> pl.DataFrame:
    """Counts for each schema and names, the commonest first."""
    counts = table.group_by(*_KEY, *names).agg(total())
    return counts.sort("count", *names, descending=[True, *[False] * len(names)])


def _counts_by(table: pl.DataFrame, name: str) -> dict[Key, dict[str, Count]]:
    counts: defaultdict[Key, dict[str, Count]] = defaultdict(dict)
    for verb, schema, value, count in _counted(table, name).iter_rows():
        counts[verb, schema][value] = tidy(count)
    return counts


def _evidence(counted: Counted) -> dict[Key, dict[str, Count]]:
    """How many uses show each sign. Of the adjuncts only the commonest are kept."""
    counts = _counted(signs(counted), "label", "kind")
    is_shown = pl.int_range(pl.len()).over(*_KEY, "kind") < _ADJUNCTS_PER_SCHEMA
    return _counts_by(counts.filter((pl.col("kind") != "adjunct") | is_shown), "label")


def _documents(uses: pl.DataFrame, *key: str) -> dict[tuple[str, ...], int]:
    distinct = uses.drop_nulls("document").select(*key, "source", "document").unique()
    return {row[:-1]: row[-1] for row in distinct.group_by(key).len().iter_rows()}


def _frames(
    frames: Protodictionary, rows: CountedUses, arguments: Arguments
) -> dict[Key, list[Frame]]:
    nouns = (
        arguments.filter(pl.col("kind") == "noun")
        .drop_nulls("head")
        .join(rows.select("row", "frame"), on="row")
    )
    commonest = (
        _counted(nouns, "frame", "slot", "head")
        .filter(pl.col("count") > 1)
        .group_by(*_KEY, "frame", "slot")
        .head(_HEADS_PER_FRAME)
    )
    heads: defaultdict[tuple[str, ...], dict[str, dict[str, Count]]] = defaultdict(dict)
    for verb, schema, frame, slot, head, count in commonest.sort(
        "slot", maintain_order=True
    ).iter_rows():
        heads[verb, schema, frame].setdefault(slot, {})[head] = tidy(count)

    names = {key: typed(slots_of(key)) for key in frames["schema"].unique()}
    result: defaultdict[Key, list[Frame]] = defaultdict(list)
    for verb, schema, frame, count in frames.select(*_KEY, "frame", "count").iter_rows():
        categories = dict(zip(names[schema], frame.split(SEPARATOR), strict=True))
        result[verb, schema].append(
            Frame(categories, tidy(count), heads.get((verb, schema, frame), {}))
        )
    return result


def _fillers(
    heads: pl.DataFrame,
) -> tuple[dict[Key, dict[str, dict[str, Count]]], dict[Key, dict[str, tuple[float, ...]]]]:
    counts: defaultdict[Key, dict[str, dict[str, Count]]] = defaultdict(dict)
    scores: defaultdict[Key, dict[str, tuple[float, ...]]] = defaultdict(dict)
    by_slot = heads.group_by(*_KEY, "slot").agg("head", "count", "log_dice").sort("slot")
    for verb, schema, slot, lemmas, times, log_dice in by_slot.iter_rows():
        counts[verb, schema][slot] = dict(zip(lemmas, map(tidy, times), strict=True))
        scores[verb, schema][slot] = tuple(log_dice)
    return counts, scores


def _typical_counts(heads: pl.DataFrame) -> dict[Key, dict[str, int]]:
    counts: defaultdict[Key, dict[str, int]] = defaultdict(dict)
    by_slot = heads.filter("typical").group_by(*_KEY, "slot").len().sort("slot")
    for verb, schema, slot, number in by_slot.iter_rows():
        counts[verb, schema][slot] = number
    return counts


def _profiles(arguments: Arguments, around: Surroundings) -> dict[Key, dict[str, SlotProfile]]:
    key = [*_KEY, "slot"]
    certainty = pl.col("certainty")
    table = (
        arguments.drop_nulls("certainty")
        .group_by(key)
        .agg(
            total(pl.col("count") * (certainty == name)).alias(name)
            for name in ("known", "guessed")
        )
        .join(lexical.selectional_strength(arguments, around.category_shares), on=key, how="left")
        .join(around.concepts, on=key, how="left")
        .sort("slot")
    )
    result: defaultdict[Key, dict[str, SlotProfile]] = defaultdict(dict)
    for verb, schema, slot, known, guessed, strength, concepts in table.iter_rows():
        result[verb, schema][slot] = SlotProfile(
            tidy(known), tidy(guessed), strength or 0.0, tuple(concepts or ())
        )
    return result
