"""Graphs in Graphviz's DOT language, which the browser lays out. Users' text is quoted here."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import Any

from valgraph.model.counts import figure
from valgraph.model.entries.entry import Entry
from valgraph.model.entries.schemata import Schema
from valgraph.model.grammar.categories import CATEGORIES
from valgraph.support.text.rows import Edge, Vertex
from valgraph.views import markup, summaries

# The most that a drawing has of each thing.
MOST_NODES = 150  # nodes of a query's result
MOST_FRAMES = 60  # frames of a spanning tree
_MOST_SCHEMATA = 10  # schemata of an entry
_LONGEST_LINE = 60  # characters in a line of a node's label
_GREY = "#8a8f98"
# A node of a query's result is captioned with the first of these properties that it has.
_TITLES = ("lemma", "key", "name", "label", "text", "categories", "count")


def _quoted(value: object) -> str:
    # Graphviz reads entities in labels, and a backslash begins an escape such as \N.
    text = str(value).replace("&", "&amp;").replace("\\", "\\\\").replace('"', '\\"')
    return '"' + "".join(c if c.isprintable() else "\\n" if c == "\n" else " " for c in text) + '"'


def _line(*ends: object, **attributes: object) -> str:
    """Return the DOT statement for a node, given one end, or for an edge, given two."""
    listed = " ".join(f"{name}={_quoted(value)}" for name, value in attributes.items())
    return f"{' -> '.join(map(_quoted, ends))} [{listed}]"


def _node(name: object, lines: Iterable[str], colour: int) -> str:
    label = "\n".join(
        line if len(line) <= _LONGEST_LINE else line[:_LONGEST_LINE] + "…" for line in lines
    )
    return _line(name, label=label, fillcolor=f"{markup.hue(colour) / 360:.3f} 0.25 0.97")


def _graph(lines: Iterable[str], options: str) -> str:
    return "\n".join(
        [
            f"digraph {{ bgcolor=transparent {options}",
            'node [shape=box style="rounded,filled" penwidth=0 fontname=Helvetica fontsize=11]',
            f'edge [color="{_GREY}" fontcolor="{_GREY}" fontname=Helvetica fontsize=10]',
            *lines,
            "}",
        ]
    )


def entry_graph(entry: Entry) -> str:
    """Return the DOT of a verb, its main schemata, their main compound frames and meanings."""
    lines = [_node("verb", [entry.lemma, figure(entry.count)], 0)]
    schemata = sorted(entry.all_schemata, key=lambda each: -each.count)[:_MOST_SCHEMATA]
    meaning_of = {m: n for n, meaning in enumerate(entry.meanings) for m in meaning.members}
    for schema in schemata:
        lines += [
            _node(schema.key, [schema.key, figure(schema.count)], 4),
            _line("verb", schema.key),
        ]
        for place, compound in enumerate(summaries.main_compounds(schema)):
            name, number = f"{schema.key} {place}", meaning_of.get((schema.key, place), -1)
            slots = (f"{s}: {summaries.categories(c)}" for s, c in compound.categories.items())
            lines += [
                _node(name, slots, number + 1),
                _line(schema.key, name, label=figure(compound.count)),
            ]
            if number >= 0:
                meaning = entry.meanings[number]
                label = f"{entry.numbers[meaning.id]}. {meaning.label}"
                lines += [_node(number, [label], number + 1), _line(name, number)]
    keys = {schema.key for schema in schemata}
    lines += (
        _line(each.first, each.second, style="dashed", dir="both", constraint="false")
        for each in entry.alternations
        if {each.first, each.second} <= keys
    )
    return _graph(lines, "rankdir=LR nodesep=.12 ranksep=.6")


def spanning_tree(schema: Schema) -> str:
    """Return the DOT of a schema's spanning tree: its commonest frames, and those that link them.

    Frames have the colour of their compound frame. An edge between two compound frames is dashed.
    """
    links = {link.source: link for link in schema.tree}
    shown: set[int] = set()
    for place in range(len(schema.frames)):
        while len(shown) < MOST_FRAMES and place not in shown:
            shown.add(place)
            place = links[place].target if place in links else place
    group = {f: n for n, compound in enumerate(schema.compound_frames) for f in compound.frames}
    lines = [
        _node(place, [" | ".join(frame.categories.values()), figure(frame.count)], group[place])
        for place, frame in enumerate(schema.frames)
        if place in shown
    ]
    for source, target, distance in schema.tree:
        if source in shown and target in shown:
            joined = group[source] == group[target]
            style = {"penwidth": 2.5} if joined else {"style": "dashed"}
            lines.append(_line(target, source, label=f"{distance:.1f}", dir="none", **style))
    return _graph(lines, "rankdir=LR nodesep=.08 ranksep=.3")


def category_graph(edges: Sequence[Mapping[str, Any]]) -> str:
    """Return the DOT of the category graph, in which a greater distance gives a longer edge.

    `edges` are the rows of the query `category-graph`, with `from`, `to` and `distance`.
    """
    names = sorted({edge[end] for edge in edges for end in ("from", "to")})
    longest = max((edge["distance"] for edge in edges), default=1)
    lines = [_node(name, [name], CATEGORIES.index(name)) for name in names]
    lines += (
        _line(
            edge["from"],
            edge["to"],
            label=figure(edge["distance"]),
            len=0.7 + 2 * edge["distance"] / longest,
            dir="none",
        )
        for edge in edges
    )
    return _graph(lines, "layout=neato overlap=scale outputorder=edgesfirst")


def result_graph(elements: Iterable[Vertex | Edge]) -> str:
    """Return the DOT of the first nodes of a query's result, and the relationships between them."""
    distinct = {(type(each), each.id): each for each in elements}.values()
    nodes = {n.id: n for n in islice((n for n in distinct if isinstance(n, Vertex)), MOST_NODES)}
    kinds = {id: ", ".join(sorted(set(node.labels) - {"Valgraph"})) for id, node in nodes.items()}
    colours = sorted(set(kinds.values()))
    lines = [
        _node(
            id,
            [next((str(node[name]) for name in _TITLES if name in node), ""), kinds[id]],
            colours.index(kinds[id]),
        )
        for id, node in nodes.items()
    ]
    edges = (each for each in distinct if isinstance(each, Edge) and set(each.ends) <= nodes.keys())
    lines += (_line(*edge.ends, label=edge.type) for edge in islice(edges, 3 * MOST_NODES))
    return _graph(lines, "rankdir=LR nodesep=.12")
