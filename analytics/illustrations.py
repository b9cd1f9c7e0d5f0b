"""Which sentences a schema shows as its examples."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import polars as pl

from valgraph.model.entry import Example, Span
from valgraph.model.tables.observations import best_examples
from valgraph.model.tables.stages import Arguments, CountedUses, Protodictionary

_BEST_EXAMPLES, _EXAMPLES_PER_SCHEMA = 3, 8
_KEY = ["verb", "schema"]

Key = tuple[str, str]


def examples_of(
    rows: CountedUses, arguments: Arguments, frames: Protodictionary
) -> dict[Key, list[Example]]:
    """The examples of each verb and schema, the best first."""
    # As if all the sources had been one, whose examples were chosen by observed schema.
    best = rows.filter(best_examples(rows.with_columns(schema="observed")))
    labels = (
        arguments.join(best, on="row", how="semi").group_by("row").agg("slot", places="position")
    )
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
