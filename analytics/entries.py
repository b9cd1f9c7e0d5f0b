"""The tables of a build, gathered into entries that still lack their compound frames."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import polars as pl

from valgraph.analytics.assignment import Assignment
from valgraph.analytics.protodictionary import protodictionary
from valgraph.model.entry import Count, Entry, Example, Frame, Schema, Span, tidy
from valgraph.model.observations import CONJUNCT_SEPARATOR, SEPARATOR, best_examples, total
from valgraph.model.slots import slots_of, typed

FILLERS_PER_SLOT = 8
_KEY = ["verb", "schema"]

Key = tuple[str, str]


def gather_entries(lang: str, assignment: Assignment, verdicts: pl.DataFrame) -> list[Entry]:
    """An entry for each verb, by lemma."""
    rows, slots = assignment
    kept_rows = rows.filter("kept")
    frames = protodictionary(kept_rows)
    sources, evidence = _counts_by(rows, "source"), _counts_by(_evidence(kept_rows, slots), "label")
    simple_frames, fillers = _frames(frames), _fillers(slots)
    examples = _examples(kept_rows, slots, frames)

    schemata: defaultdict[tuple[str, bool], list[Schema]] = defaultdict(list)
    ordered = verdicts.sort("count", "schema", descending=[True, False])
    for verb, key, count, score, kept in ordered.select(
        *_KEY, "count", pl.col("score").round_sig_figs(3), "kept"
    ).iter_rows():
        which = verb, key
        schemata[verb, kept].append(
            Schema(
                key=key,
                count=tidy(count),
                status="kept" if kept else "dropped",
                score=score,
                sources=sources.get(which, {}),
                evidence=evidence.get(which, {}),
                fillers=fillers.get(which, {}),
                frames=tuple(simple_frames.get(which, ())),
                examples=tuple(examples.get(which, ())),
            )
        )
    return [
        Entry(lang, verb, tidy(count), tuple(schemata[verb, True]), tuple(schemata[verb, False]))
        for verb, count in rows.group_by("verb").agg(total()).sort("verb").iter_rows()
    ]


def _counted(table: pl.DataFrame, *names: str) -> pl.DataFrame:
    """Counts for each schema and names, the commonest first."""
    counts = table.group_by(*_KEY, *names).agg(total())
    return counts.sort("count", *names, descending=[True, *[False] * len(names)])


def _counts_by(table: pl.DataFrame, name: str) -> dict[Key, dict[str, Count]]:
    counts: defaultdict[Key, dict[str, Count]] = defaultdict(dict)
    for verb, schema, value, count in _counted(table, name).iter_rows():
        counts[verb, schema][value] = tidy(count)
    return counts


def _evidence(rows: pl.DataFrame, slots: pl.DataFrame) -> pl.DataFrame:
    labels = (
        (rows, "aspect " + pl.col("aspect")),
        (rows, pl.when(pl.col("voice") != "active").then("voice")),
        (rows, pl.when("negated").then(pl.lit("negated"))),
        (slots, pl.col("slot") + " as " + pl.col("case")),
    )
    return pl.concat(
        table.select(*_KEY, "count", label=label).drop_nulls() for table, label in labels
    )


def _frames(frames: pl.DataFrame) -> dict[Key, list[Frame]]:
    slots = {key: typed(slots_of(key)) for key in frames["schema"].unique()}
    result: defaultdict[Key, list[Frame]] = defaultdict(list)
    for verb, schema, frame, count in frames.select(*_KEY, "frame", "count").iter_rows():
        categories = dict(zip(slots[schema], frame.split(SEPARATOR), strict=True))
        result[verb, schema].append(Frame(categories, tidy(count)))
    return result


def _fillers(slots: pl.DataFrame) -> dict[Key, dict[str, dict[str, Count]]]:
    """Pronouns and names say little of a verb, so they are left out."""
    firsts = slots.filter(pl.col("kind").fill_null("noun") == "noun").select(
        *_KEY, "slot", "head", "count"
    )
    later = slots.select(
        *_KEY, "slot", pl.col("conjuncts").str.split(CONJUNCT_SEPARATOR).alias("head"), "count"
    )
    heads = pl.concat([firsts, later.drop_nulls().explode("head")]).drop_nulls()
    commonest = (
        _counted(heads, "slot", "head")
        .group_by(*_KEY, "slot", maintain_order=True)
        .head(FILLERS_PER_SLOT)
    )
    result: defaultdict[Key, dict[str, dict[str, Count]]] = defaultdict(dict)
    for verb, schema, slot, head, count in commonest.sort("slot", maintain_order=True).iter_rows():
        result[verb, schema].setdefault(slot, {})[head] = tidy(count)
    return result


def _examples(
    rows: pl.DataFrame, slots: pl.DataFrame, frames: pl.DataFrame
) -> dict[Key, list[Example]]:
    best = rows.filter(best_examples(rows))
    labels = slots.join(best, on="row", how="semi").group_by("row").agg("slot", places="position")
    best = (
        best.join(frames.drop("count"), on=[*_KEY, "frame"], how="left")
        .join(labels, on="row", how="left")
        .sort("rank")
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
