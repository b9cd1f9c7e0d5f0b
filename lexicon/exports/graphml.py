"""GraphML: the nodes and edges of docs/graph.md, with the properties that Neo4j has.

GraphML has no lists, so those are JSON. `labels` is a node's kind and `label` an edge's, as APOC
has them; a node's `label` is what Gephi and yEd show.
"""

from collections.abc import Iterator, Mapping
from html import escape
from typing import TYPE_CHECKING, Any

import msgspec

from valgraph.cypher.records import Row, entry_row
from valgraph.destinations import output
from valgraph.exports.selection import Export, VerbKey
from valgraph.model.categories import CATEGORIES
from valgraph.model.characters import legible
from valgraph.model.entry import Entry, Schema
from valgraph.model.paths import PathLike

if TYPE_CHECKING:
    import networkx as nx

_PROPERTIES = {
    "node": {
        "string": "labels label name lang lemma verb_class comments key slots typed_slots status "
        "opinion reason target in_dictionary sources source_counts evidence evidence_counts "
        "fillers filler_slots filler_counts filler_scores categories category_slots "
        "category_counts profile_slots strengths concepts text source sentence_id spans "
        "starts ends",
        "double": "count score verb_uses",
        "long": "position sentences words",
        "boolean": "pinned",
    },
    "edge": {
        "string": "label lang slot first_slot second_slot kind fillers",
        "double": "count distance similarity score",
        "long": "position",
    },
}
_TYPES = {
    owner: {name: kind for kind, names in kinds.items() for name in names.split()}
    for owner, kinds in _PROPERTIES.items()
}


def write_graphml(export: Export, path: PathLike | None) -> None:
    """Write the graph, a verb at a time."""
    with output(path) as file:
        for part in _parts(export):
            file.write(legible(part).encode())


def as_networkx(export: Export) -> "nx.MultiDiGraph[str]":
    """The graph in memory."""
    import networkx as nx

    return nx.MultiDiGraph(nx.parse_graphml(legible("".join(_parts(export)))))


def _parts(export: Export) -> Iterator[str]:
    yield '<?xml version="1.0" encoding="UTF-8"?>\n'
    yield '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
    for owner, types in _TYPES.items():
        for name, kind in types.items():
            attributes = f'for="{owner}" attr.name="{name}" attr.type="{kind}"'
            yield f'<key id="{owner[0]}.{name}" {attributes}/>\n'
    yield '<graph id="valgraph" edgedefault="directed">\n'
    yield from _shared(export)
    nodes: dict[VerbKey, str] = {}
    links: list[tuple[str, VerbKey, float]] = []
    for number, entry in enumerate(export.entries()):
        verb = nodes[entry.lang, entry.lemma] = f"v{number}"
        links += ((verb, (entry.lang, lemma), value) for lemma, value in entry.similar.items())
        yield "".join(_entry(verb, entry))
    for verb, other, similarity in links:
        if other in nodes:
            yield _edge(verb, "SIMILAR_TO", nodes[other], similarity=similarity)
    yield "</graph>\n</graphml>\n"


def _shared(export: Export) -> Iterator[str]:
    langs = export.langs
    for name in CATEGORIES:
        yield _node(name, "Category", name, {"name": name})
    for lang in langs:
        for first, second, distance in export.category_graphs.get(lang, ()):
            yield _edge(first, "SIMILAR_TO", second, lang=lang, distance=distance)
    for number, source in enumerate(each for each in export.sources if each.lang in langs):
        yield _node(f"source{number}", "Source", source.name, msgspec.structs.asdict(source))


def _entry(verb: str, entry: Entry) -> Iterator[str]:
    row = entry_row(entry)
    yield _node(verb, "Verb", entry.lemma, row["properties"])
    for place, meaning in enumerate(row["meanings"]):
        yield _node(f"{verb}.m{place}", "Meaning", meaning["label"], meaning)
        yield _edge(verb, "HAS_MEANING", f"{verb}.m{place}")
    for place, dropped in enumerate(row["dropped"]):
        yield _node(f"{verb}.d{place}", "DroppedSchema", dropped["key"], dropped)
        yield _edge(verb, "HAS_DROPPED", f"{verb}.d{place}")
    for place, schema in enumerate(entry.schemata):
        yield from _schema(verb, f"{verb}.s{place}", schema, row["schemata"][place])
    for each in row["alternations"]:
        first, second = (f"{verb}.s{place}" for place in each["ends"])
        yield _edge(first, "ALTERNATES_WITH", second, **each["properties"])


def _schema(verb: str, node: str, schema: Schema, row: Row) -> Iterator[str]:
    yield _node(node, "Schema", schema.key, row["properties"])
    yield _edge(verb, "HAS_SCHEMA", node)
    for place, compound in enumerate(schema.compound_frames):
        own = f"{node}.c{place}"
        label = "|".join(map(",".join, compound.categories.values()))
        yield _node(own, "CompoundFrame", label, {"position": place, "count": compound.count})
        yield _edge(node, "HAS_COMPOUND", own)
        for slot, counts in compound.categories.items():
            for name, count in counts.items():
                yield _edge(own, "SELECTS", name, slot=slot, count=count)
        for meaning in row["compounds"][place]["meaning"]:
            yield _edge(own, "EXPRESSES", f"{verb}.m{meaning}")
    for place, frame in enumerate(schema.frames):
        own, names = f"{node}.f{place}", list(frame.categories.values())
        properties = {"position": place, "count": frame.count, "categories": names}
        yield _node(own, "Frame", frame.key, properties)
        yield _edge(node, "HAS_FRAME", own)
        yield _edge(own, "PART_OF", f"{node}.c{row['frames'][place]['compound']}")
        for slot, name in frame.categories.items():
            yield _edge(own, "SELECTS", name, slot=slot)
    for first, second, distance in schema.tree:
        yield _edge(f"{node}.f{first}", "SIMILAR_TO", f"{node}.f{second}", distance=distance)
    for place, example in enumerate(row["examples"]):
        own = f"{node}.e{place}"
        yield _node(own, "Example", example["properties"]["text"], example["properties"])
        yield _edge(node, "HAS_EXAMPLE", own)
        for illustrated in example["compound"]:
            yield _edge(own, "ILLUSTRATES", f"{node}.c{illustrated}")


def _node(node: str, kind: str, label: str, properties: Mapping[str, Any]) -> str:
    data = _data("node", {"labels": f":{kind}", "label": label, **properties})
    return f'<node id="{node}">{data}</node>\n'


def _edge(source: str, kind: str, target: str, /, **properties: Any) -> str:
    data = f'<data key="e.label">{kind}</data>{_data("edge", properties) if properties else ""}'
    return f'<edge source="{source}" target="{target}">{data}</edge>\n'


def _data(owner: str, properties: Mapping[str, Any]) -> str:
    declared, parts = _TYPES[owner], []
    for name, value in properties.items():
        if value is not None and name in declared:
            text = value if isinstance(value, str) else msgspec.json.encode(value).decode()
            parts.append(f'<data key="{owner[0]}.{name}">{escape(text, quote=False)}</data>')
    return "".join(parts)
