"""Entries as the nested rows that write_entries.cypher takes and read_entries.cypher gives.

A property cannot hold a map, so a map is stored as lists that run in parallel.
"""

import zlib
from collections import defaultdict
from collections.abc import Iterable, Mapping
from operator import itemgetter
from typing import Any

import msgspec

from valgraph.model.categories import CATEGORIES
from valgraph.model.entry import (
    Alternation,
    CompoundFrame,
    Count,
    Entry,
    Example,
    Frame,
    FrameLink,
    Meaning,
    Schema,
    SlotProfile,
    Span,
    commonest_first,
    tidy,
)
from valgraph.model.slots import without_accents

Row = dict[str, Any]
# write_entries.cypher sorts the categories by name, and rows give their places in that list.
_PLACES = {name: place for place, name in enumerate(sorted(CATEGORIES))}
_CONCEPTS = "; "
_LEAST_FOR_A_NODE = 5
_NO_HEADS = (None, None, None)


def verb_uid(lang: str, lemma: str) -> str:
    """The lasting key of a verb's node."""
    return f"verb:{lang}:{lemma}"


def entry_row(entry: Entry) -> Row:
    """A row for write_entries."""
    meaning_of = {
        member: place for place, meaning in enumerate(entry.meanings) for member in meaning.members
    }
    position_of = {schema.key: position for position, schema in enumerate(entry.schemata)}
    rare = tuple(filter(_is_rare, entry.dropped))
    profiles = [each for schema in entry.schemata for each in schema.profiles.values()]
    return {
        "uid": verb_uid(entry.lang, entry.lemma),
        "properties": {
            "lang": entry.lang,
            "lemma": entry.lemma,
            "count": entry.count,
            "listed": tidy(sum(schema.count for schema in entry.schemata)),
            "known": tidy(sum(each.known for each in profiles)),
            "guessed": tidy(sum(each.guessed for each in profiles)),
            "plain": without_accents(entry.lemma),
            "verb_class": entry.verb_class,
            "comments": entry.comments or None,
            "digest": entry.digest(),
        },
        "packed": [_packed(rare, entry.draft)] if rare or entry.draft else [],
        "dropped": [_properties(schema) for schema in entry.dropped if not _is_rare(schema)],
        "meanings": [
            {"position": position, "label": meaning.label, "count": meaning.count}
            for position, meaning in enumerate(entry.meanings)
        ],
        "schemata": [
            _schema_row(schema, position, meaning_of)
            for position, schema in enumerate(entry.schemata)
        ],
        "alternations": [
            {
                "ends": (position_of[each.first], position_of[each.second]),
                "properties": {
                    name: getattr(each, name) for name in Alternation.__struct_fields__[2:]
                }
                | {"position": position},
            }
            for position, each in enumerate(entry.alternations)
        ],
    }


class _Packed(msgspec.Struct):
    """What of an entry is not worth nodes of its own."""

    rare: tuple[Schema, ...] = ()
    draft: Entry | None = None


def _is_rare(dropped: Schema) -> bool:
    """Most observed schemata are a kept one with some adjuncts, seen once or twice."""
    return dropped.count < _LEAST_FOR_A_NODE and dropped.target is not None


def _packed(rare: tuple[Schema, ...], draft: Entry | None) -> bytes:
    return zlib.compress(msgspec.json.encode(_Packed(rare, draft)), 1)


def _schema_row(schema: Schema, position: int, meaning_of: Mapping[tuple[str, int], int]) -> Row:
    compound_of = {
        frame: place for place, each in enumerate(schema.compound_frames) for frame in each.frames
    }
    slots, lemmas, counts = _columns(schema.fillers)
    profiles = schema.profiles.values()
    category_slots, categories, category_counts = _columns(schema.categories())
    return {
        "properties": _properties(schema)
        | {
            "position": position,
            "slots": schema.slots,
            "typed_slots": schema.typed_slots,
            "evidence": list(schema.evidence),
            "evidence_counts": _alike(schema.evidence.values()),
            "filler_slots": slots,
            "fillers": lemmas,
            "filler_counts": counts,
            "filler_scores": [score for scores in schema.log_dice.values() for score in scores],
            "category_slots": category_slots,
            "categories": categories,
            "category_counts": category_counts,
            "profile_slots": list(schema.profiles),
            "known": _alike(each.known for each in profiles),
            "guessed": _alike(each.guessed for each in profiles),
            "strengths": [each.strength for each in profiles],
            "concepts": [_CONCEPTS.join(each.concepts) for each in profiles],
        },
        "compounds": [
            {
                "position": place,
                "count": compound.count,
                "meaning": [meaning_of[schema.key, place]]
                if (schema.key, place) in meaning_of
                else [],
                "selects": [
                    (slot, _PLACES[name], count)
                    for slot, counts in compound.categories.items()
                    for name, count in counts.items()
                ],
            }
            for place, compound in enumerate(schema.compound_frames)
        ],
        "frames": [
            {
                "position": place,
                "count": frame.count,
                "codes": [_PLACES[name] for name in frame.categories.values()],
                "compound": compound_of[place],
                "heads": _columns(frame.heads) if frame.heads else _NO_HEADS,
            }
            for place, frame in enumerate(schema.frames)
        ],
        "tree": [list(link) for link in schema.tree],
        "examples": [
            {
                "properties": _example_properties(example, place),
                "compound": [] if example.frame is None else [compound_of[example.frame]],
            }
            for place, example in enumerate(schema.examples)
        ],
    }


def _properties(schema: Schema) -> Row:
    return {
        "key": schema.key,
        "count": schema.count,
        "status": schema.status,
        "score": schema.score,
        "reason": schema.reason,
        "target": schema.target,
        "opinion": schema.opinion,
        "in_dictionary": schema.in_dictionary,
        "sources": list(schema.sources),
        "source_counts": _alike(schema.sources.values()),
    }


def _example_properties(example: Example, position: int) -> Row:
    return {
        "text": example.text,
        "source": example.source,
        "sentence_id": example.sentence_id,
        "position": position,
        "frame": example.frame,
        "pinned": example.pinned or None,
        "spans": [span.label for span in example.spans],
        "starts": [span.start for span in example.spans],
        "ends": [span.end for span in example.spans],
    }


def _columns(nested: Mapping[str, Mapping[str, Count]]) -> tuple[list[str], list[str], list[Count]]:
    slots: list[str] = []
    names: list[str] = []
    counts: list[Count] = []
    for slot, own in nested.items():
        slots += [slot] * len(own)
        names += own
        counts += own.values()
    return slots, names, _alike(counts)


def _nested(flat: Iterable[Iterable[Any]]) -> dict[str, dict[str, Count]]:
    nested: defaultdict[str, dict[str, Count]] = defaultdict(dict)
    for slot, name, count in flat:
        nested[slot][name] = tidy(count)
    return {slot: commonest_first(nested[slot]) for slot in sorted(nested)}


def _alike(counts: Iterable[Count]) -> list[Count]:
    """A stored list holds one type, so whole numbers become floats beside a fraction."""
    listed = list(counts)
    return listed if type(sum(listed)) is int else list(map(float, listed))


def entry_of(row: Mapping[str, Any]) -> Entry:
    """The entry in a row of read_entries."""
    schemata = sorted(row["schemata"], key=lambda schema: schema["properties"]["position"])
    members: defaultdict[int, list[tuple[str, int]]] = defaultdict(list)
    alternations = []
    for schema in schemata:
        key = schema["properties"]["key"]
        for compound in _in_order(schema["compounds"]):
            members[compound["meaning"]].append((key, compound["position"]))
        alternations += [each | {"first": key} for each in schema["alternations"]]
    packed = _Packed()
    for content in row["packed"]:
        packed = msgspec.json.decode(zlib.decompress(content), type=_Packed)
    dropped = (*map(_schema, row["dropped"]), *packed.rare)
    return Entry(
        row["lang"],
        row["lemma"],
        row["count"],
        tuple(map(_kept_schema, schemata)),
        tuple(sorted(dropped, key=lambda schema: (-schema.count, schema.key))),
        tuple(
            Meaning(each["label"], each["count"], tuple(members[each["position"]]))
            for each in _in_order(row["meanings"])
        ),
        msgspec.convert(_in_order(alternations), tuple[Alternation, ...]),
        commonest_first(dict(row["similar"])),
        row["verb_class"],
        tuple(row["comments"] or ()),
        packed.draft,
    )


def _in_order(rows: Iterable[Row]) -> list[Row]:
    return sorted(rows, key=itemgetter("position"))


def _counts(names: Iterable[str], counts: Iterable[Count]) -> dict[str, Count]:
    return dict(zip(names, map(tidy, counts), strict=True))


def _schema(properties: Row, **parts: Any) -> Schema:
    return Schema(
        key=properties["key"],
        count=properties["count"],
        status=properties["status"],
        score=properties["score"],
        reason=properties["reason"],
        target=properties.get("target"),
        opinion=properties.get("opinion"),
        in_dictionary=properties.get("in_dictionary"),
        sources=_counts(properties["sources"], properties["source_counts"]),
        **parts,
    )


def _kept_schema(row: Row) -> Schema:
    properties, frames = row["properties"], _in_order(row["frames"])
    members: defaultdict[int, list[int]] = defaultdict(list)
    for frame in frames:
        members[frame["compound"]].append(frame["position"])

    def lines(*names: str) -> Iterable[tuple[Any, ...]]:
        return zip(*(properties[name] for name in names), strict=True)

    fillers: dict[str, dict[str, Count]] = {}
    scores: dict[str, list[float]] = {}
    for slot, lemma, count, score in lines(
        "filler_slots", "fillers", "filler_counts", "filler_scores"
    ):
        fillers.setdefault(slot, {})[lemma] = tidy(count)
        scores.setdefault(slot, []).append(score)
    return _schema(
        properties,
        evidence=_counts(properties["evidence"], properties["evidence_counts"]),
        fillers=fillers,
        log_dice={slot: tuple(each) for slot, each in scores.items()},
        profiles={
            slot: SlotProfile(
                tidy(known), tidy(guessed), strength, tuple(filter(None, concepts.split(_CONCEPTS)))
            )
            for slot, known, guessed, strength, concepts in lines(
                "profile_slots", "known", "guessed", "strengths", "concepts"
            )
        },
        frames=tuple(
            Frame(
                dict(zip(properties["typed_slots"], frame["categories"], strict=True)),
                frame["count"],
                _nested(zip(frame["head_slots"], frame["heads"], frame["head_counts"], strict=True))
                if frame["heads"]
                else {},
            )
            for frame in frames
        ),
        tree=tuple(
            FrameLink(frame["position"], *frame["link"]) for frame in frames if frame["link"]
        ),
        compound_frames=tuple(
            CompoundFrame(_nested(each["selects"]), each["count"], tuple(members[each["position"]]))
            for each in _in_order(row["compounds"])
        ),
        examples=tuple(
            Example(
                each["text"],
                each["source"],
                each.get("sentence_id"),
                tuple(map(Span, each["spans"], each["starts"], each["ends"])),
                each.get("frame"),
                each.get("pinned", False),
            )
            for each in _in_order(row["examples"])
        ),
    )
