"""The statements that follow from the graph's shape. Only declared names go into their text."""

from collections.abc import Iterable

from valgraph.cypher.graph import KINDS, PARTS

# Users may link our verbs too, so the links that start at a verb say whose they are.
_OURS = {"Verb": ["by: 'valgraph'"]}


def _inline(names: Iterable[str], first: int, more: Iterable[str] = ()) -> str:
    pairs = [f"{name}: row[{at}]" for at, name in enumerate(names, first)]
    return "{" + ", ".join([*pairs, *more]) + "}"


def _read(label: str) -> str:
    """Each node's owner (or uid), id and properties, and a list of links for each declared type."""
    kind = KINDS[label]
    found = "(node:Valgraph {uid: key})"
    if kind.owner:
        found = (
            "(owner) WHERE elementId(owner) = key\n"
            f"MATCH (owner)-[:{kind.owned_by}]->(node:Valgraph:{label})"
        )
    links = ",\n".join(
        f"[(node)-[link:{name} {_inline((), 0, _OURS.get(label, ()))}]->"
        f"(other:Valgraph:{link.target}) | "
        f"[elementId(link), {'elementId(other)' if link.target in PARTS else 'other.uid'}"
        f"{''.join(f', link.{each}' for each in link.properties)}]]"
        for name, link in kind.links.items()
    )
    columns = f"key, elementId(node), properties(node), [{links}] AS links"
    return f"UNWIND $keys AS key MATCH {found}\nRETURN {columns}"


def _create() -> str:
    """Rows name nodes by their place in one list, which is much faster than looking each one up."""
    nodes = [
        "UNWIND $nodes.uids AS row OPTIONAL MATCH (node:Valgraph {uid: row[1]})\n"
        "USING INDEX node:Valgraph(uid)",
        "UNWIND $nodes.ids AS row OPTIONAL MATCH (found) WHERE elementId(found) = row[1]\n"
        "WITH row, CASE WHEN found:Valgraph THEN found END AS node",
        *(
            f"UNWIND $nodes.{label} AS row "
            f"CREATE (node:Valgraph:{label} {_inline(kind.properties, 1)})"
            for label, kind in PARTS.items()
        ),
    ]
    links = {(kind.owner, kind.owned_by): "" for kind in PARTS.values()} | {
        (label, name): _inline(link.properties, 2, _OURS.get(label, ()))
        for label in ("Verb", *PARTS)
        for name, link in KINDS[label].links.items()
    }
    return "\n".join(
        [
            # It is slow to plan, and no growth of the graph would give it another plan.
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
    kind = KINDS[label]
    has_entry = "WHERE owner.digest IS NOT NULL" if kind.owner == "Verb" else ""
    return (
        f"MATCH (node:Valgraph:{label}) WHERE COUNT {{ "
        f"(node)<-[:{kind.owned_by}]-(owner:Valgraph:{kind.owner}) {has_entry} }} <> 1"
    )


_OWNED = "|".join(kind.owned_by for kind in PARTS.values())
STATEMENTS = {
    "create_parts": _create(),
    "delete_parts": (
        "UNWIND $ids AS id MATCH (node) WHERE elementId(node) = id\n"
        f"MATCH (node)-[:{_OWNED}*0..]->(part:Valgraph&({'|'.join(PARTS)}))\n"
        "WITH DISTINCT part DETACH DELETE part"
    ),
    **{f"read_{label}": _read(label) for label in ("Verb", *PARTS)},
    **{f"count_stray_{label}": f"{_strays(label)} RETURN count(node)" for label in PARTS},
    **{f"delete_stray_{label}": f"{_strays(label)} DETACH DELETE node" for label in PARTS},
}
