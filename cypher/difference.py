"""The difference between the graph that is stored and the one that some verbs should have."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from valgraph.cypher.connection import Connection, Step
from valgraph.cypher.graph import KINDS, PARTS, Node

_PROPERTIES = {label: kind.properties for label, kind in KINDS.items()}
_Row = Sequence[Any]


class Difference:
    """What has to be created, changed and deleted. Until `compare` is called, that is everything.

    Stored nodes are matched to wanted ones by their keys, from each verb downwards.
    """

    def __init__(self, verbs: Sequence[Node]) -> None:
        self._verbs = verbs
        self._ids: dict[str, str] = {}  # of the stored parts that stay, by address
        self._new_nodes = [(verb, part) for verb in verbs for part in verb.parts.values()]
        self._new_links = [(verb, verb.links) for verb in verbs]
        self._changed_nodes: list[_Row] = []
        self._changed_links: list[_Row] = []
        self._old_nodes: list[str] = []
        self._old_links: list[str] = []

    def compare(self, connection: Connection, thorough: bool) -> set[str]:
        """Leave out what is stored already, and give the uids of the verbs that differ.

        Unless it is `thorough`, a node's digest is trusted to tell whether its parts have changed.
        """
        differing: set[str] = set()
        self._new_nodes, self._new_links = [], []
        verbs = {verb.address: verb for verb in self._verbs}
        # By label and stored id: the nodes whose parts are to be compared, each with its verb.
        owners: defaultdict[str, dict[str, tuple[Node, str]]] = defaultdict(dict)
        staying: list[tuple[Node, str, _Row]] = []

        def keep(node: Node, verb: str, id: str, stored: dict[str, Any], links: _Row) -> None:
            staying.append((node, verb, links))
            wanted = node.properties
            names = _PROPERTIES[node.label]
            if changed := {n: wanted.get(n) for n in names if wanted.get(n) != stored.get(n)}:
                differing.add(verb)
            if node.label in PARTS:  # verbs are found by their uids, and always set
                self._ids[node.address] = id
                if changed:
                    self._changed_nodes.append((id, changed))
            if thorough or node.label == "Verb" or "digest" in changed or "digest" not in wanted:
                owners[node.label][id] = node, verb

        for uid, *stored in connection.read("read_Verb", keys=list(verbs)):
            keep(verbs.pop(uid), uid, *stored)
        for label, kind in PARTS.items():
            above = owners[kind.owner]
            rows = connection.read(f"read_{label}", keys=list(above)) if above else []
            for owner_id, id, properties, links in rows:
                owner, verb = above[owner_id]
                part = owner.part(label, properties.get("part"))
                if part and part.address not in self._ids:
                    keep(part, verb, id, properties, links)
                else:
                    self._old_nodes.append(id)
                    differing.add(verb)
        missing = [(verb, uid) for uid, verb in verbs.items()]
        self._new_links += [(verb, verb.links) for verb in verbs.values()]
        for owner, verb in (*missing, *(each for own in owners.values() for each in own.values())):
            if new := [(owner, each) for at, each in owner.parts.items() if at not in self._ids]:
                self._new_nodes += new
                differing.add(verb)
        differing.update([verb for node, verb, links in staying if self._relink(node, links)])
        return differing

    def _relink(self, node: Node, stored: _Row) -> bool:
        """Match a node's links to the stored ones, and tell whether any differ."""
        declared = KINDS[node.label].links
        spare: defaultdict[tuple[str, str], list[_Row]] = defaultdict(list)
        for name, rows in zip(declared, stored, strict=True):
            for id, target, *values in rows:
                spare[name, target].append((id, values))
        unequal = []
        for link in node.links:
            name, target, *values = link
            rivals = spare[name, self._ids.get(target, target)]
            if same := [each for each in rivals if each[1] == values]:
                rivals.remove(same[0])
            else:
                unequal.append((link, rivals))
        for link, rivals in unequal:
            if rivals:
                values = dict(zip(declared[link[0]].properties, link[2:], strict=True))
                self._changed_links.append((rivals.pop()[0], values))
            else:
                self._new_links.append((node, [link]))
        old = [id for rivals in spare.values() for id, _ in rivals]
        self._old_links += old
        return bool(unequal or old)

    def steps(self) -> list[Step]:
        """The statements that make the difference, for one transaction."""
        verbs = [
            (verb.address, {name: verb.properties.get(name) for name in _PROPERTIES["Verb"]})
            for verb in self._verbs
        ]
        linked = {
            link[1]
            for verb in self._verbs
            for link in verb.links
            if KINDS["Verb"].links[link[0]].target == "Verb"
        }
        uids = sorted(linked.union(verb.address for verb in self._verbs))
        steps: list[Step] = [
            ("create_verbs", {"verbs": [(uid, *uid.split(":", 2)[1:]) for uid in uids]}),
            ("set_verbs", {"verbs": verbs}),
            ("delete_links", {"ids": self._old_links}),
            ("delete_parts", {"ids": self._old_nodes}),
            ("set_parts", {"rows": self._changed_nodes}),
            ("set_links", {"rows": self._changed_links}),
            ("create_parts", self._creations()),
        ]
        return [step for step in steps if any(step[1].values())]

    def _creations(self) -> dict[str, Any]:
        places: dict[str, int] = {}
        nodes: defaultdict[str, list[_Row]] = defaultdict(list)
        links: defaultdict[str, defaultdict[str, list[_Row]]]
        links = defaultdict(lambda: defaultdict(list))
        made = list(_with_their_parts(self._new_nodes))
        for place, (_, node) in enumerate(made):
            places[node.address] = place
            nodes[node.label].append((place, *map(node.properties.get, _PROPERTIES[node.label])))
        place_of = places.setdefault
        for place, (owner, node) in enumerate(made):
            owning = links[owner.label][PARTS[node.label].owned_by]
            owning.append((place_of(owner.address, len(places)), place))
        for node, own in (*self._new_links, *((node, node.links) for _, node in made)):
            if own:
                first, rows = place_of(node.address, len(places)), links[node.label]
                for link in own:
                    rows[link[0]].append((first, place_of(link[1], len(places)), *link[2:]))
        for place, address in list(enumerate(places))[len(made) :]:
            id = self._ids.get(address)
            nodes["ids" if id else "uids"].append((place, id or address))
        return {"nodes": nodes, "links": links}


def _with_their_parts(pairs: Iterable[tuple[Node, Node]]) -> Iterator[tuple[Node, Node]]:
    for owner, node in pairs:
        yield owner, node
        if node.parts:
            yield from _with_their_parts((node, part) for part in node.parts.values())
