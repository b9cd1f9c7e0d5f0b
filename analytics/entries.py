"""The tables of a build, gathered into entries that still lack their compound frames."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

import msgspec
import polars as pl

from valgraph.analytics import fillers as lexical
from valgraph.analytics.alternations import alternations
from valgraph.analytics.cooccurrence import COMPOSED
from valgraph.analytics.filtering import Filtered, Knowledge
from valgraph.analytics.protodictionary import protodictionary, without_noise
from valgraph.analytics.scoring import agreement_with
from valgraph.analytics.surroundings import Surroundings, surroundings_of
from valgraph.model.entry import (
    Alternation,
    Count,
    Entry,
    Example,
    Frame,
    Schema,
    SlotProfile,
    Span,
    tidy,
)
from valgraph.model.observations import SEPARATOR, best_examples, total
from valgraph.model.slots import NO_SLOTS, slots_of, typed

_HEADS_PER_FRAME = 3
_ADJUNCTS_PER_SCHEMA = 4
_BEST_EXAMPLES, _EXAMPLES_PER_SCHEMA = 3, 8
_KEY = ["verb", "schema"]

Key = tuple[str, str]


def gather_entries(
    lang: str,
    parts: Iterable[Filtered],
    verdicts: pl.DataFrame,
    knowledge: Knowledge,
    prune: bool = True,
) -> Iterator[list[Entry]]:
    """For each part, an entry for each of its verbs, by lemma."""
    around = surroundings_of(parts, knowledge.taxonomy)
    for part in parts:
        yield _entries(lang, part, verdicts, knowledge.dictionary, around, prune)


def _entries(
    lang: str,
    filtered: Filtered,
    verdicts: pl.DataFrame,
    dictionary: pl.DataFrame | None,
    around: Surroundings,
    prune: bool,
) -> list[Entry]:
    rows, slots, _ = filtered
    counting = rows.drop_nulls("schema")
    frames = protodictionary(without_noise(counting, slots) if prune else counting)
    simple_frames, profiles = _frames(frames, counting, slots), _profiles(slots, around)
    fillers, log_dice = _fillers(lexical.fillers(slots, around.word_totals))
    evidence = _counts_by(_evidence(filtered), "label")
    examples = _examples(counting, slots, frames)
    # A kept schema has the uses that count for it, and a dropped one those that it was seen in.
    uses = pl.concat(
        [
            counting.select(*_KEY, "source", "count"),
            rows.select("verb", pl.col("observed").alias("schema"), "source", "count").join(
                counting, on=_KEY, how="anti"
            ),
        ]
    )
    sources = _counts_by(uses, "source")

    schemata: defaultdict[tuple[str, bool], list[Schema]] = defaultdict(list)
    for verb, key, count, score, kept, reason, target, in_dictionary in _verdicts(
        uses, verdicts, dictionary
    ).iter_rows():
        which = verb, key
        schemata[verb, kept].append(
            Schema(
                key=key,
                count=tidy(count),
                status="kept" if kept else "dropped",
                score=score,
                reason=reason,
                target=target,
                in_dictionary=in_dictionary,
                sources=sources.get(which, {}),
                evidence=evidence.get(which, {}),
                fillers=fillers.get(which, {}),
                log_dice=log_dice.get(which, {}),
                profiles=profiles.get(which, {}),
                frames=tuple(simple_frames.get(which, ())),
                examples=tuple(examples.get(which, ())),
            )
        )
    alternating = _alternations(alternations(counting, slots, around.background))
    return [
        Entry(
            lang,
            verb,
            tidy(count),
            tuple(schemata[verb, True]),
            tuple(schemata[verb, False]),
            alternations=tuple(alternating.get(verb, ())),
            similar=around.similar.get(verb, {}),
            verb_class=around.classes.get(verb),
        )
        for verb, count in rows.group_by("verb").agg(total()).sort("verb").iter_rows()
    ]


def _alternations(found: pl.DataFrame) -> dict[str, list[Alternation]]:
    result: defaultdict[str, list[Alternation]] = defaultdict(list)
    for row in found.iter_rows(named=True):
        result[row["verb"]].append(msgspec.convert(row, Alternation))
    return result


def _verdicts(
    uses: pl.DataFrame, verdicts: pl.DataFrame, dictionary: pl.DataFrame | None
) -> pl.DataFrame:
    """The schemata that have uses or are in the user's dictionary, commonest first."""
    # The matrix filter composes schemata that no use shows whole.
    composed = verdicts.filter("kept", reason=COMPOSED).join(uses, on="verb", how="semi")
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
            count=0.0, score=0.0, kept=False, reason=pl.lit("no use counts for it")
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


def _evidence(filtered: Filtered) -> pl.DataFrame:
    rows, slots, adjuncts = filtered
    rows, slot = rows.drop_nulls("schema"), pl.col("slot")
    observed = pl.when(pl.col("offer") != slot).then("offer").otherwise("case")
    labels = (
        (rows, "aspect " + pl.col("aspect")),
        (rows, pl.when(pl.col("voice") != "active").then("voice")),
        (rows, pl.when("negated").then(pl.lit("negated"))),
        (slots.filter(observed.is_not_null()), slot + " as " + observed),
        (_left_out(rows, slots), "without " + slot),
        (_counted(adjuncts, "slot").group_by(_KEY).head(_ADJUNCTS_PER_SCHEMA), "adjunct " + slot),
    )
    return pl.concat(
        table.select(*_KEY, "count", label=label).drop_nulls() for table, label in labels
    )


def _left_out(rows: pl.DataFrame, slots: pl.DataFrame) -> pl.DataFrame:
    every = (
        rows.group_by(_KEY)
        .agg(uses=total())
        .with_columns(slot=pl.col("schema").replace(NO_SLOTS, None).str.split(" "))
    )
    filled = every.explode("slot").join(
        slots.group_by(*_KEY, "slot").agg(total()), on=[*_KEY, "slot"], how="left"
    )
    return filled.with_columns(count=pl.col("uses") - pl.col("count").fill_null(0)).filter(
        pl.col("count") > 0
    )


def _frames(
    frames: pl.DataFrame, rows: pl.DataFrame, slots: pl.DataFrame
) -> dict[Key, list[Frame]]:
    nouns = (
        slots.filter(pl.col("kind") == "noun")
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


def _profiles(slots: pl.DataFrame, around: Surroundings) -> dict[Key, dict[str, SlotProfile]]:
    key = [*_KEY, "slot"]
    certainty = pl.col("certainty")
    table = (
        slots.drop_nulls("certainty")
        .group_by(key)
        .agg(
            total(pl.col("count") * (certainty == name)).alias(name)
            for name in ("known", "guessed")
        )
        .join(lexical.selectional_strength(slots, around.category_shares), on=key, how="left")
        .join(around.concepts, on=key, how="left")
        .sort("slot")
    )
    result: defaultdict[Key, dict[str, SlotProfile]] = defaultdict(dict)
    for verb, schema, slot, known, guessed, strength, concepts in table.iter_rows():
        result[verb, schema][slot] = SlotProfile(
            tidy(known), tidy(guessed), strength or 0.0, tuple(concepts or ())
        )
    return result


def _examples(
    rows: pl.DataFrame, slots: pl.DataFrame, frames: pl.DataFrame
) -> dict[Key, list[Example]]:
    # As if all the sources had been one, whose examples were chosen by observed schema.
    best = rows.filter(best_examples(rows.with_columns(schema="observed")))
    labels = slots.join(best, on="row", how="semi").group_by("row").agg("slot", places="position")
    shown = pl.col("slot").list.len().fill_null(0).cast(pl.Int64)
    adjuncts = pl.col("observed").str.count_matches(" ") + 1 - shown
    best = (
        best.join(labels, on="row", how="left")
        # Those that show the most slots, with the fewest adjuncts; then one for each frame.
        .sort(-shown, adjuncts, "rank", "observed", "source")
        .unique([*_KEY, "text"], keep="first", maintain_order=True)
        .with_columns(again=pl.int_range(pl.len()).over(*_KEY, "frame"))
        .sort("again", maintain_order=True)
        .join(frames.drop("count"), on=[*_KEY, "frame"], how="left", maintain_order="left")
        # Beyond the best few, an example is kept only to show another frame, the commonest first.
        .with_columns(is_extra=pl.int_range(pl.len()).over(_KEY) >= _BEST_EXAMPLES)
        .filter(~pl.col("is_extra") | ((pl.col("again") == 0) & pl.col("position").is_not_null()))
        .sort(pl.when("is_extra").then("position"), maintain_order=True)
        .group_by(_KEY)
        .head(_EXAMPLES_PER_SCHEMA)
        .select(
            *_KEY, "text", "source", "sentence_id", "position", "starts", "ends", "slot", "places"
        )
    )
    result: defaultdict[Key, list[Example]] = defaultdict(list)
    for verb, schema, text, source, sentence_id, frame, *offsets in best.iter_rows():
        spans = tuple(sorted(spans_of(*offsets), key=lambda span: span[::-1]))
        result[verb, schema].append(Example(text, source, sentence_id, spans, frame))
    return result


def spans_of(starts: Any, ends: Any, slots: Any, positions: Any) -> Iterator[Span]:
    """An observation's offsets, under the names that its slots have in the dictionary."""
    places = [0, *(position + 1 for position in positions or ())]
    for label, place in zip(["verb", *(slots or ())], places, strict=True):
        if (
            starts
            and ends
            and place < min(len(starts), len(ends))
            and None not in (starts[place], ends[place])
        ):
            yield Span(label, starts[place], ends[place])
