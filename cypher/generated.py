"""The statements that are generated from the shape that `graph.py` declares.

Only declared labels, types and property names go into their text. All values are parameters.
"""

from collections.abc import Iterable

from valgraph.cypher.graph import KINDS, OWNED, OWNED_KINDS, Link

# Users may link our verbs too, so our own links from a verb are marked with a property.
_OURS = {"Verb": ["by: 'valgraph'"]}


def _inline(names: Iterable[str], first: int, more: Iterable[str] = ()) -> str:
    """Write a Cypher map that takes these properties from `row`, starting at index `first`.

    >>> _inline(["slot", "count"], 2)
    '{slot: row[2], count: row[3]}'
    """
    pairs = [f"{name}: row[{at}]" for at, name in enumerate(names, first)]
    return "{" + ", ".join([*pairs, *more]) + "}"


def _find_parts(owner: str) -> str:
    """Write the statement that lists the parts of the nodes `$ids`, whose label is `owner`.

    Its result is one list. Each item has a node's element id and then, for each label that the node
    can own, the keys and element ids of those parts.
    """
    parts = ",\n".join(
        f"[(owner)-[:{OWNED_KINDS[label].owned_by}]->(part:Valgraph:{label}) | "
        f"[part.part, elementId(part)]]"
        for label in OWNED[owner]
    )
    return (
        "UNWIND $ids AS id MATCH (owner) WHERE elementId(owner) = id\n"
        f"WITH [id, {parts}] AS row RETURN collect(row)"
    )


def _read(label: str) -> str:
    """Write the statement that reads the nodes `$ids`, which have this label.

    Its result is one list. Each item has a node's element id, its properties, and its links of each
    declared type.
    """
    links = ",\n".join(_links(label, name, link) for name, link in KINDS[label].links.items())
    return (
        "UNWIND $ids AS id MATCH (node) WHERE elementId(node) = id\n"
        f"WITH [id, properties(node), [{links}]] AS row RETURN collect(row)"
    )


def _links(label: str, name: str, link: Link) -> str:
    """Write the expression that lists a node's links of one type: id, target and properties."""
    # A uid tells the kind even of a withdrawn source, which has lost its label.
    test, address = f"other.uid STARTS WITH '{link.target.lower()}:'", "other.uid"
    if link.target in OWNED_KINDS:
        test, address = f"other:{link.target}", "elementId(other)"
    values = "".join(f", link.{each}" for each in link.properties)
    return (
        f"[(node)-[link:{name} {_inline((), 0, _OURS.get(label, ()))}]->(other:Valgraph) "
        f"WHERE {test} | [elementId(link), {address}{values}]]"
    )


def _create() -> str:
    """Write the statement that creates new parts and links, from `$nodes` and `$links`.

    Its rows refer to nodes by their index in one list, which is much faster than looking each up.
    """
    nodes = [
        "UNWIND $nodes.uids AS row OPTIONAL MATCH (node:Valgraph {uid: row[1]})\n"
        "USING INDEX node:Valgraph(uid)",
        "UNWIND $nodes.ids AS row OPTIONAL MATCH (found) WHERE elementId(found) = row[1]\n"
        "WITH row, CASE WHEN found:Valgraph THEN found END AS node",
        *(
            f"UNWIND $nodes.{label} AS row "
            f"CREATE (node:Valgraph:{label} {_inline(kind.properties, 1)})"
            for label, kind in OWNED_KINDS.items()
        ),
    ]
    links = {(kind.owner, kind.owned_by): "" for kind in OWNED_KINDS.values()} | {
        (label, name): _inline(link.properties, 2, _OURS.get(label, ()))
        for label in ("Verb", *OWNED_KINDS)
        for name, link in KINDS[label].links.items()
    }
    return "\n".join(
        [
            # The statement is slow to plan, and no growth of the graph would change its plan.
            "CYPHER replan=skip CALL () {",
            "\nUNION ALL\n".join(f"{each} RETURN row[0] AS place, node" for each in nodes),
            "} WITH node ORDER BY place",
            # A node that somebody has just deleted keeps its place, and fails the transaction.
            "WITH collect(coalesce(node, 'deleted')) AS nodes",
            *(
                f"CALL (nodes) {{ UNWIND $links.{label}.{name} AS row "
                "WITH row, nodes[row[0]] AS first, nodes[row[1]] AS second "
                f"CREATE (first)-[:{name} {properties}]->(second) }}"
                for (label, name), properties in links.items()
            ),
        ]
    )


def _strays(label: str) -> str:
    """Write the clause that matches this label's nodes with no owner, or with several."""
    kind = KINDS[label]
    has_entry = "WHERE owner.digest IS NOT NULL" if kind.owner == "Verb" else ""
    return (
        f"MATCH (node:Valgraph:{label}) WHERE COUNT {{ "
        f"(node)<-[:{kind.owned_by}]-(owner:Valgraph:{kind.owner}) {has_entry} }} <> 1"
    )


_OWNING = "|".join(kind.owned_by for kind in OWNED_KINDS.values())
STATEMENTS = {
    "create_parts": _create(),
    "delete_parts": (
        "UNWIND $ids AS id MATCH (node) WHERE elementId(node) = id\n"
        f"MATCH (node)-[:{_OWNING}*0..]->(part:Valgraph&({'|'.join(OWNED_KINDS)}))\n"
        "WITH DISTINCT part DETACH DELETE part"
    ),
    **{f"find_parts_{label}": _find_parts(label) for label in OWNED},
    **{f"read_{label}": _read(label) for label in ("Verb", *OWNED_KINDS)},
    **{f"count_stray_{label}": f"{_strays(label)} RETURN count(node)" for label in OWNED_KINDS},
    **{f"delete_stray_{label}": f"{_strays(label)} DETACH DELETE node" for label in OWNED_KINDS},
}
