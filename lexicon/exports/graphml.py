"""GraphML: the nodes and edges of docs/graph.md, with the properties that they have in Neo4j.

GraphML has no lists, so a list is written as JSON. A node has its kind in `labels` and its caption
in `label`. An edge has its type in `label`.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from html import escape
from itertools import islice
from typing import IO, TYPE_CHECKING, Any, NamedTuple

import msgspec

from valgraph.cypher.graph import KINDS, Node, category_uid, projection, source_uid
from valgraph.exports.selection import Export
from valgraph.model.grammar.categories import CATEGORIES
from valgraph.support.text.characters import legible

if TYPE_CHECKING:
    import networkx as nx

_TYPE_NAMES = {str: "string", list: "string", float: "double", int: "long", bool: "boolean"}
_LINKS = [link for kind in KINDS.values() for link in kind.links.values()]
# The Python type of each property that a node or an edge can have.
_TYPES: dict[str, dict[str, type]] = {
    "node": {"labels": str, "label": str}
    | {name: each for kind in KINDS.values() for name, each in kind.exported.items()},
    "edge": {"label": str}
    | {name: each for link in _LINKS for name, each in link.properties.items()},
}
# The id of each property's `<key>` element. APOC looks for a node's `labels` and an edge's `label`
# under exactly those ids. Every other id begins with `n.` or `e.`, so that it is unique.
_KEYS = {
    owner: {name: f"{owner[0]}.{name}" for name in types} | {kind: kind}
    for (owner, types), kind in zip(_TYPES.items(), ("labels", "label"), strict=True)
}
# How many nodes and edges are written to the file at a time.
_ELEMENTS_A_WRITE = 1000


class _Element(NamedTuple):
    """A node with its id, or an edge with the ids of its two ends. `owner` is "node" or "edge"."""

    owner: str
    ids: tuple[str, ...]
    properties: Mapping[str, Any]

    def declared(self) -> Iterator[tuple[str, Any]]:
        """Yield the name and the value of each property that is not None."""
        return (each for each in self.properties.items() if each[1] is not None)


def write_graphml(export: Export, file: IO[bytes]) -> None:
    """Write the graph as GraphML while the entries are read, without holding it all in memory."""
    file.write("".join(_header()).encode())
    lines = map(_xml, _elements(export))
    while part := "".join(islice(lines, _ELEMENTS_A_WRITE)):
        file.write(legible(part).encode())
    file.write(b"</graph>\n</graphml>\n")


def as_networkx(export: Export) -> "nx.MultiDiGraph[str]":
    """Build the graph in memory, as networkx would read it from the GraphML file."""
    import networkx as nx

    graph: nx.MultiDiGraph[str] = nx.MultiDiGraph(node_default={}, edge_default={})
    for element in _elements(export):
        types = _TYPES[element.owner]
        data = {
            name: legible(_text(value)) if types[name] in (str, list) else types[name](value)
            for name, value in element.declared()
        }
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
            attributes = f'for="{owner}" attr.name="{name}" attr.type="{_TYPE_NAMES[kind]}"'
            yield f'<key id="{_KEYS[owner][name]}" {attributes}/>\n'
    yield '<graph id="valgraph" edgedefault="directed">\n'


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
    """Yield the nodes and the edges. An edge follows its ends, and needs both to be exported."""
    langs = export.langs
    # The GraphML ids of the nodes that any verb may link to: categories, sources, words and verbs.
    shared_ids = {category_uid(name): name for name in CATEGORIES}
    for name in CATEGORIES:
        yield _node(name, "Category", name, {"name": name})
    for lang in langs:
        for first, second, distance in export.category_graphs.get(lang, ()):
            yield _edge("Category", first, second, ("SIMILAR_TO", second, lang, distance))
    for number, source in enumerate(each for each in export.sources if each.lang in langs):
        shared_ids[source_uid(source.name)] = f"source{number}"
        yield _node(f"source{number}", "Source", source.name, msgspec.structs.asdict(source))
    to_later_verbs = []
    for number, entry in enumerate(export.entries()):
        verb = projection(entry)
        shared_ids[verb.address] = f"v{number}"
        nodes = list(_numbered(verb, f"v{number}"))
        ids = {node.address: id for id, node in nodes}
        for id, node in nodes:
            yield _node(id, node.label, node.caption, node.properties)
        for id, node in nodes:
            for part in node.parts.values():
                owned_by = KINDS[part.label].owned_by
                yield _Element("edge", (id, ids[part.address]), {"label": owned_by})
            for link in node.links:
                if link[0] == "FILLED_BY" and link[1] not in shared_ids:
                    shared_ids[link[1]] = f"w{len(shared_ids)}"
                    _, lang, lemma = link[1].split(":", 2)
                    yield _node(shared_ids[link[1]], "Word", lemma, {"lang": lang, "lemma": lemma})
                if target := ids.get(link[1]) or shared_ids.get(link[1]):
                    yield _edge(node.label, id, target, link)
                else:
                    to_later_verbs.append((node.label, id, link))
    for label, id, link in to_later_verbs:
        if link[1] in shared_ids:
            yield _edge(label, id, shared_ids[link[1]], link)


def _numbered(node: Node, id: str) -> Iterator[tuple[str, Node]]:
    """Yield a node and all its parts, each with an id.

    For example, `v0.s1.f2` is the third frame of the second schema of the first verb.
    """
    yield id, node
    seen: Counter[str] = Counter()
    for part in node.parts.values():
        letter = part.label[0].lower()
        yield from _numbered(part, f"{id}.{letter}{seen[letter]}")
        seen[letter] += 1


def _node(id: str, label: str, caption: str, properties: Mapping[str, Any]) -> _Element:
    exported = {name: properties.get(name) for name in KINDS[label].exported}
    return _Element("node", (id,), {"labels": f":{label}", "label": caption} | exported)


def _edge(label: str, source: str, target: str, link: Sequence[Any]) -> _Element:
    """Make an edge from a node of the kind `label`. `link` is its type, target and properties."""
    properties = dict(zip(KINDS[label].links[link[0]].properties, link[2:], strict=True))
    return _Element("edge", (source, target), {"label": link[0]} | properties)
