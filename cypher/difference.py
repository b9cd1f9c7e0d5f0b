"""The difference between the graph that is stored and the one that some verbs should have.

A load or a decision usually changes few of an entry's nodes. Deleting and writing them all again
would be slow, so only the difference is written. For a verb that is not stored, that is everything:

>>> verb = Node("Verb", "verb:pl:pić", "pić", {"lang": "pl", "lemma": "pić"})
>>> schema = verb.add("Schema", "np:acc np:nom", "np:acc np:nom", {"count": 3})
>>> [name for name, parameters in Difference([verb]).steps()]
['create_verbs', 'set_verbs', 'create_parts']
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from valgraph.cypher.connection import Reader, Step
from valgraph.cypher.graph import KINDS, OWNED, OWNED_KINDS, Node

_PROPERTIES = {label: kind.properties for label, kind in KINDS.items()}
_Row = Sequence[Any]


class _Match(NamedTuple):
    """A `wanted` node that has a stored counterpart, and the uid of the `verb` that it is in.

    `known` is what the counterpart holds according to the stored entry, or None if that is unknown.
    """

    wanted: Node
    known: Node | None
    verb: str


# Matches by label, and then by the stored node's element id.
_Matches = defaultdict[str, dict[str, _Match]]


class Difference:
    """What must be created, changed and deleted for the graph to have these verbs' nodes.

    Until `compare` is called, everything is to be created. It matches stored nodes to wanted ones
    by their keys, from each verb downwards.
    """

    def __init__(self, verbs: Sequence[Node]) -> None:
        self._verbs = verbs
        self._ids: dict[str, str] = {}  # the element ids of the stored parts that stay, by address
        self._new_nodes = [(verb, part) for verb in verbs for part in verb.parts.values()]
        self._new_links = [(verb, verb.links) for verb in verbs]
        self._changed_nodes: list[_Row] = []
        self._changed_links: list[_Row] = []
        self._old_nodes: list[str] = []
        self._old_links: list[str] = []
        self._differing: set[str] = set()

    def compare(self, read: Reader, known: Mapping[str, Node]) -> set[str]:
        """Leave out what is stored already, and return the uids of the verbs that differ.

        `known` has the projections of stored entries, by uid. They are trusted to tell what the
        graph holds, which is far quicker than reading it. Any other verb's nodes are all read.

        Neo4j promises an element id only within a transaction, so the `steps` must be run in the
        one that `read` belongs to.
        """
        self._new_nodes, self._new_links = [], []
        missing = {verb.address: verb for verb in self._verbs}
        owners: _Matches = defaultdict(dict)
        to_read: _Matches = defaultdict(dict)
        for uid, id, digest in read("find_verbs", uids=list(missing)):
            was = known.get(uid)
            match = _Match(missing.pop(uid), was if was and _has_digest(was, digest) else None, uid)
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
        """Match a node's wanted parts to its stored ones, and note which are new, old or changed.

        `found` has a list of stored keys and ids for each label. Parts whose own parts must be
        compared are added to `owners`, and parts that must be read are added to `to_read`.
        """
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
        """Note the properties in which a stored node differs from the wanted one."""
        label, wanted = match.wanted.label, match.wanted.properties
        names = () if wanted == stored else _PROPERTIES[label]
        if changed := {n: wanted.get(n) for n in names if wanted.get(n) != stored.get(n)}:
            self._differing.add(match.verb)
            if label in OWNED_KINDS:  # verbs are found by their uids, and always set
                self._changed_nodes.append([id, changed])

    def _relink(self, node: Node, stored: _Row) -> bool:
        """Note the links of a node that are new, old or changed, and return whether any are."""
        declared = KINDS[node.label].links
        unmatched: defaultdict[tuple[str, str], list[_Row]] = defaultdict(list)
        for name, rows in zip(declared, stored, strict=True):
            for id, target, *values in rows:
                unmatched[name, target].append((id, values))
        unequal = []
        for link in node.links:
            name, target, *values = link
            candidates = unmatched[name, self._ids.get(target, target)]
            if same := [each for each in candidates if each[1] == values]:
                candidates.remove(same[0])
            else:
                unequal.append((link, candidates))
        for link, candidates in unequal:
            if candidates:
                values = dict(zip(declared[link[0]].properties, link[2:], strict=True))
                self._changed_links.append([candidates.pop()[0], values])
            else:
                self._new_links.append((node, [link]))
        old = [id for candidates in unmatched.values() for id, _ in candidates]
        self._old_links += old
        return bool(unequal or old)

    def steps(self) -> list[Step]:
        """Return the statements that make the changes, to be run in one transaction."""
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
        """Return the parameters of `create_parts`, in which links refer to nodes by index."""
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
            owning = links[owner.label][OWNED_KINDS[node.label].owned_by]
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
    """Return the length of the longest list or byte string among the properties.

    Rows are sorted by this, because Neo4j reads each list of numbers as slowly as the longest value
    that came before it.
    """
    return max(
        (len(each) for each in properties.values() if type(each) in (list, bytes)), default=0
    )


def _has_digest(verb: Node, digest: str | None) -> bool:
    return digest is not None and verb.properties.get("digest") == digest


def _with_their_parts(pairs: Iterable[tuple[Node, Node]]) -> Iterator[tuple[Node, Node]]:
    """Yield each (owner, node) pair, followed by the pairs for all that the node owns."""
    for owner, node in pairs:
        yield owner, node
        if node.label in OWNED:
            yield from _with_their_parts((node, part) for part in node.parts.values())
