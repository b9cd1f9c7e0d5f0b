"""The difference between the graph that is stored and the one that some verbs should have."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from valgraph.cypher.connection import Reader, Step
from valgraph.cypher.graph import KINDS, OWNED, PARTS, Node

_PROPERTIES = {label: kind.properties for label, kind in KINDS.items()}
_Row = Sequence[Any]


class _Match(NamedTuple):
    """A wanted node that is stored, what it is known to be there, if anything, and its verb."""

    wanted: Node
    known: Node | None
    verb: str


# By label and stored id.
_Matches = defaultdict[str, dict[str, _Match]]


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
        self._differing: set[str] = set()

    def compare(self, read: Reader, known: Mapping[str, Node]) -> set[str]:
        """Leave out what is stored already, and give the uids of the verbs that differ.

        `known` has the projections of stored entries, by uid. They are trusted to tell what the
        graph holds, which is far quicker than reading it. Of any other verb all is read.

        Neo4j promises an element id only within a transaction, so the `steps` must be run in the
        one that `read` belongs to.
        """
        self._new_nodes, self._new_links = [], []
        missing = {verb.address: verb for verb in self._verbs}
        owners: _Matches = defaultdict(dict)
        to_read: _Matches = defaultdict(dict)
        for uid, id, digest in read("find_verbs", uids=list(missing)):
            was = known.get(uid)
            match = _Match(missing.pop(uid), was if was and _is_of(was, digest) else None, uid)
            owners["Verb"][id] = to_read["Verb"][id] = match
        for uid, verb in missing.items():
            self._differing.add(uid)
            self._new_links.append((verb, verb.links))
            self._new_nodes += [(verb, part) for part in verb.parts.values()]
        for label in OWNED:
            ids = list(owners[label])
            for id, *found in read(f"find_parts_{label}", ids=ids) if ids else ():
                self._match_parts(owners[label][id], found, owners, to_read)
        for label, matches in to_read.items():
            ids = list(matches)
            if label == "Schema":  # no other node that is read has long lists of numbers
                ids.sort(key=lambda id: _longest(matches[id].wanted.properties))
            for id, properties, links in read(f"read_{label}", ids=ids):
                self._update(id, matches[id], properties)
                if self._relink(matches[id].wanted, links):
                    self._differing.add(matches[id].verb)
        return self._differing

    def _match_parts(self, match: _Match, found: _Row, owners: _Matches, to_read: _Matches) -> None:
        """Match a node's parts to the stored keys and ids, of which each label has a list."""
        owner, verb = match.wanted, match.verb
        known = match.known.parts if match.known else {}
        for label, rows in zip(OWNED[owner.label], found, strict=True):
            for key, id in rows:
                part = owner.part(label, key)
                if part is None or part.address in self._ids:
                    self._old_nodes.append(id)
                    self._differing.add(verb)
                    continue
                self._ids[part.address] = id
                was = known.get(part.address)
                if was is None or was.links != part.links:
                    to_read[label][id] = _Match(part, was, verb)
                elif was.properties != part.properties:
                    self._update(id, _Match(part, was, verb), was.properties)
                if label in OWNED and (was is None or was.contents != part.contents):
                    owners[label][id] = _Match(part, was, verb)
        if new := [(owner, part) for at, part in owner.parts.items() if at not in self._ids]:
            self._new_nodes += new
            self._differing.add(verb)

    def _update(self, id: str, match: _Match, stored: Mapping[str, Any]) -> None:
        label, wanted = match.wanted.label, match.wanted.properties
        names = () if wanted == stored else _PROPERTIES[label]
        if changed := {n: wanted.get(n) for n in names if wanted.get(n) != stored.get(n)}:
            self._differing.add(match.verb)
            if label in PARTS:  # verbs are found by their uids, and always set
                self._changed_nodes.append([id, changed])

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
                self._changed_links.append([rivals.pop()[0], values])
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
        creations = self._creations()
        linked = {uid for _, uid in creations["nodes"].get("uids", ())}
        lasting = defaultdict(list)
        for uid in sorted(linked.union(verb.address for verb in self._verbs)):
            kind, *names = uid.split(":", 2)
            lasting[kind].append([uid, *names])
        steps: list[Step] = [
            ("create_verbs", {"verbs": lasting["verb"]}),
            ("create_words", {"words": lasting["word"]}),
            ("create_sources", {"sources": lasting["source"]}),
            ("set_verbs", {"verbs": verbs}),
            ("delete_links", {"ids": self._old_links}),
            ("delete_parts", {"ids": self._old_nodes}),
            ("set_parts", {"rows": sorted(self._changed_nodes, key=lambda row: _longest(row[1]))}),
            ("set_links", {"rows": self._changed_links}),
            ("create_parts", creations),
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
            nodes[node.label].append([place, *map(node.properties.get, _PROPERTIES[node.label])])
        place_of = places.setdefault
        for place, (owner, node) in enumerate(made):
            owning = links[owner.label][PARTS[node.label].owned_by]
            owning.append([place_of(owner.address, len(places)), place])
        for node, own in (*self._new_links, *((node, node.links) for _, node in made)):
            if own:
                first, rows = place_of(node.address, len(places)), links[node.label]
                for link in own:
                    rows[link[0]].append(row := link.copy())
                    row[0], row[1] = first, place_of(link[1], len(places))
        for place, address in list(enumerate(places))[len(made) :]:
            id = self._ids.get(address)
            nodes["ids" if id else "uids"].append([place, id or address])
        return {"nodes": nodes, "links": links}


def _longest(properties: Mapping[str, Any]) -> int:
    """Neo4j reads each list of numbers as slowly as the longest value that came before it."""
    return max(
        (len(each) for each in properties.values() if type(each) in (list, bytes)), default=0
    )


def _is_of(verb: Node, digest: str | None) -> bool:
    return digest is not None and verb.properties.get("digest") == digest


def _with_their_parts(pairs: Iterable[tuple[Node, Node]]) -> Iterator[tuple[Node, Node]]:
    for owner, node in pairs:
        yield owner, node
        if node.label in OWNED:
            yield from _with_their_parts((node, part) for part in node.parts.values())
