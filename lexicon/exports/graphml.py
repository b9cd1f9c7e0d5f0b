"""GraphML: the nodes and edges of docs/graph.md, with the properties that Neo4j has.

GraphML has no lists, so those are JSON. `labels` is a node's kind and `label` an edge's; a node's
`label` is its caption.
"""

from collections.abc import Callable, Iterator, Mapping
from html import escape
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import msgspec

from valgraph.cypher.records import Row, entry_row
from valgraph.destinations import output
from valgraph.exports.selection import Export, VerbKey
from valgraph.model.categories import CATEGORIES
from valgraph.model.characters import legible
from valgraph.model.entry import Entry, Schema
from valgraph.model.paths import PathLike
from valgraph.overwriting import beginning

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
# APOC finds these two by their ids. Every other id begins with its owner, to be unique.
_KEYS = {
    owner: {name: f"{owner[0]}.{name}" for name in types} | {kind: kind}
    for (owner, types), kind in zip(_TYPES.items(), ("labels", "label"), strict=True)
}
_GRAPH = '<graph id="valgraph" edgedefault="directed">\n'
_ELEMENTS_A_WRITE = 1000


class _Element(NamedTuple):
    """A node with its id, or an edge with the ids of its two ends."""

    owner: str
    ids: tuple[str, ...]
    properties: Mapping[str, Any]

    def declared(self) -> Iterator[tuple[str, Any]]:
        types = _TYPES[self.owner]
        return (
            each for each in self.properties.items() if each[1] is not None and each[0] in types
        )


def write_graphml(export: Export, path: PathLike | None) -> None:
    """Write the graph as it is read, never holding all of it."""
    with output(path) as file:
        file.write("".join(_header()).encode())
        lines = map(_xml, _elements(export))
        while part := "".join(islice(lines, _ELEMENTS_A_WRITE)):
            file.write(legible(part).encode())
        file.write(b"</graph>\n</graphml>\n")


def is_graphml(file: Path) -> bool:
    """Whether its graph has our name, which an editor that saves a layout does not keep."""
    return _GRAPH in beginning(file)


def as_networkx(export: Export) -> "nx.MultiDiGraph[str]":
    """The graph in memory, as networkx would read it from the file."""
    import networkx as nx

    readers: dict[str, Callable[[Any], Any]] = {
        "string": lambda value: legible(_text(value)),
        "double": float,
        "long": int,
        "boolean": bool,
    }
    graph: nx.MultiDiGraph[str] = nx.MultiDiGraph(node_default={}, edge_default={})
    for element in _elements(export):
        types = _TYPES[element.owner]
        data = {name: readers[types[name]](value) for name, value in element.declared()}
        if element.owner == "node":
            graph.add_node(element.ids[0], **data)
        else:
            graph.add_edge(element.ids[0], element.ids[1], **data)
    return graph


def _header() -> Iterator[str]:
    yield '<?xml version="1.0" encoding="UTF-8"?>\n'
    yield '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
    for owner, types in _TYPES.items():
        for name, kind in types.items():
            attributes = f'for="{owner}" attr.name="{name}" attr.type="{kind}"'
            yield f'<key id="{_KEYS[owner][name]}" {attributes}/>\n'
    yield _GRAPH


def _xml(element: _Element) -> str:
    owner, ids, _ = element
    keys = _KEYS[owner]
    place = f'id="{ids[0]}"' if owner == "node" else f'source="{ids[0]}" target="{ids[1]}"'
    data = "".join(
        f'<data key="{keys[name]}">{escape(_text(value), quote=False)}</data>'
        for name, value in element.declared()
    )
    return f"<{owner} {place}>{data}</{owner}>\n"


def _text(value: Any) -> str:
    return value if isinstance(value, str) else msgspec.json.encode(value).decode()


def _elements(export: Export) -> Iterator[_Element]:
    yield from _shared(export)
    nodes: dict[VerbKey, str] = {}
    links: list[tuple[str, VerbKey, float]] = []
    for number, entry in enumerate(export.entries()):
        verb = nodes[entry.lang, entry.lemma] = f"v{number}"
        links += ((verb, (entry.lang, lemma), value) for lemma, value in entry.similar.items())
        yield from _entry(verb, entry)
    for verb, other, similarity in links:
        if other in nodes:
            yield _edge(verb, "SIMILAR_TO", nodes[other], similarity=similarity)


def _shared(export: Export) -> Iterator[_Element]:
    langs = export.langs
    for name in CATEGORIES:
        yield _node(name, "Category", name, {"name": name})
    for lang in langs:
        for first, second, distance in export.category_graphs.get(lang, ()):
            yield _edge(first, "SIMILAR_TO", second, lang=lang, distance=distance)
    for number, source in enumerate(each for each in export.sources if each.lang in langs):
        yield _node(f"source{number}", "Source", source.name, msgspec.structs.asdict(source))


def _entry(verb: str, entry: Entry) -> Iterator[_Element]:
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


def _schema(verb: str, node: str, schema: Schema, row: Row) -> Iterator[_Element]:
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


def _node(node: str, kind: str, label: str, properties: Mapping[str, Any]) -> _Element:
    return _Element("node", (node,), {"labels": f":{kind}", "label": label, **properties})


def _edge(source: str, kind: str, target: str, /, **properties: Any) -> _Element:
    return _Element("edge", (source, target), {"label": kind, **properties})
