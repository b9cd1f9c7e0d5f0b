"""JSON Lines: one verb a line, as entry.schema.json describes it."""

from typing import IO, Any

import msgspec

from valgraph.analytics.patterns.drafting import Drafted
from valgraph.analytics.patterns.fitting import patterns_of
from valgraph.analytics.patterns.wording import worded
from valgraph.exports.selection import Export
from valgraph.model.curation.article import ArticlePattern
from valgraph.model.entries.entry import Entry
from valgraph.model.entries.meanings import Meaning
from valgraph.model.entries.schemata import Example, Schema
from valgraph.model.grammar.valence import write_positions

_OF_IDIOM = "key", "label", "citation", "count", "status", "score", "reason", "partner"
# This supplies empty labels, roles and selects for a pattern that no author has written.
_UNWRITTEN = ArticlePattern("")
# JSON allows these in a string, but some readers end a line at them.
_LINE_ENDS = {char.encode(): f"\\u{ord(char):04x}".encode() for char in "\x85\u2028\u2029"}


def write_jsonl(export: Export, file: IO[bytes]) -> None:
    """Write each entry as one line of JSON."""
    for entry in export.entries():
        line = msgspec.json.encode(_entry(entry))
        for char, escaped in _LINE_ENDS.items():
            line = line.replace(char, escaped)
        file.write(line + b"\n")


def _entry(entry: Entry) -> dict[str, Any]:
    patterns = patterns_of(entry)
    return {
        "lang": entry.lang,
        "lemma": entry.lemma,
        "count": entry.count,
        "schemata": [_schema(schema) for schema in entry.schemata],
        "idioms": [
            {name: getattr(each, name) for name in _OF_IDIOM}
            | {"schemata": list(map(_schema, each.schemata))}
            for each in entry.idioms
        ],
        "meanings": [_meaning(entry, each, patterns(each)[0]) for each in entry.meanings],
        "alternations": entry.alternations,
        "similar": entry.similar,
        "aspect": entry.aspect,
        "partners": entry.partners,
        "comments": entry.comments,
        "documents": entry.documents,
        "reviewed": entry.reviewed,
        "status": entry.status,
        "signed_by": entry.signed and entry.signed[0],
    }


def _meaning(entry: Entry, meaning: Meaning, patterns: list[Drafted]) -> dict[str, Any]:
    wordings = [worded(entry, each) for each in patterns]
    return {
        "label": meaning.label,
        "count": meaning.count,
        "members": [{"schema": key, "compound_frame": at} for key, at in meaning.members],
        "idiom": meaning.idiom,
        "id": meaning.id,
        "name": meaning.name,
        "definition": meaning.definition,
        "patterns": wordings,
        "valence": [
            {
                "wording": wording,
                "slots": write_positions(each.positions),
                "positions": [position._asdict() for position in each.positions],
                "count": each.uses,
                "schemata": {usage.schema.key: usage.count for usage in each.usages},
                **{
                    name: getattr(each.written or _UNWRITTEN, name)
                    for name in ("labels", "roles", "selects")
                },
            }
            for wording, each in zip(wordings, patterns, strict=True)
        ],
        "sets": meaning.sets,
        "schemata": {key: share.count for key, share in meaning.shares.items()},
        "roles": meaning.roles,
        "links": meaning.links,
        "labels": meaning.labels,
        "parent": meaning.parent,
        "examples": list(map(_example, meaning.examples)),
    }


def _schema(schema: Schema) -> dict[str, Any]:
    return {
        "key": schema.key,
        "slots": schema.slots,
        "fixed": schema.fixed,
        "count": schema.count,
        "slot_counts": schema.slot_counts,
        "optional_slots": schema.optional_slots,
        "status": schema.status,
        "opinion": schema.opinion,
        "score": schema.score,
        "reason": schema.reason,
        "in_dictionary": schema.in_dictionary,
        "sources": schema.sources,
        "documents": schema.documents,
        "evidence": schema.evidence,
        "fillers": schema.fillers,
        "log_dice": {
            slot: dict(zip(schema.fillers[slot], scores, strict=True))
            for slot, scores in schema.log_dice.items()
        },
        "profiles": schema.profiles,
        "frames": schema.frames,
        "compound_frames": [
            {
                "categories": {slot: sorted(names) for slot, names in each.categories.items()},
                "count": each.count,
                "category_counts": each.categories,
                "frames": each.frames,
            }
            for each in schema.compound_frames
        ],
        "examples": list(map(_example, schema.examples)),
    }


def _example(example: Example) -> dict[str, Any]:
    return msgspec.structs.asdict(example) | {"spans": [span._asdict() for span in example.spans]}
