"""The shape of the graph, and an entry's *projection*: the nodes and links that stand for it.

Writing, deleting, `check` and the exports of the graph must agree on that shape, so they all follow
from this file. To add a property, a link or a kind of node, declare it in `KINDS` and give it a
value in `projection`.

The *parts* of a node are the nodes that it owns, and that are deleted with it:

>>> OWNED["Schema"]
['CompoundFrame', 'Frame', 'Example']

A property cannot hold a map, so a map is stored as lists that run in parallel:

>>> _columns({"np:acc": {"kawa": 3, "woda": 1}, "np:nom": {"ojciec": 2}})
(['np:acc', 'np:acc', 'np:nom'], ['kawa', 'woda', 'ojciec'], [3, 1, 2])
"""

import hashlib
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any, NamedTuple

import msgspec

from valgraph.model.counts import Count, tidy
from valgraph.model.entries import headwords
from valgraph.model.entries.entry import Entry, Idiom
from valgraph.model.entries.meanings import Meaning
from valgraph.model.entries.schemata import CompoundFrame, Example, Frame, FrameLink, Schema
from valgraph.model.grammar.slots import fixed_words, without_accents

# Raise it with any change to `projection`, so that the next build rewrites every verb's graph.
_VERSION = 2
# The uses that a dropped schema needs to get a node, if they count for another schema.
_LEAST_USES_OF_DROPPED = 5
# The uses that a word needs in a slot to get a `FILLED_BY` link.
_LEAST_FOR_A_LINK = 2
# Examples are the slowest nodes to write, so only a schema's best and its pinned ones get a node.
_COMMON_SCHEMA = 20  # the uses from which a schema is common
_EXAMPLES_OF_COMMON = 3  # how many of a common schema's best examples get one; otherwise it is 1


class Link(NamedTuple):
    """A type of relationship: the label that it leads to, and its properties with their types."""

    target: str
    properties: Mapping[str, type] = {}


class Kind(NamedTuple):
    """A label's properties and the relationships that start at it.

    Attributes:
        exported: The properties that the exports have, with their types.
        unexported: The properties that are documented for Cypher, but not exported.
        bookkeeping: The properties that are not documented for users.
        owner: For a part of an entry, the label of the one node that owns it.
        owned_by: The type of the relationship from that owner.
        links: The other relationships that start at the node, by their type.
    """

    exported: Mapping[str, type]
    unexported: tuple[str, ...] = ()
    bookkeeping: tuple[str, ...] = ()
    owner: str = ""
    owned_by: str = ""
    links: Mapping[str, Link] = {}

    @property
    def properties(self) -> tuple[str, ...]:
        """The names of all its properties. The key `part` tells a node from its siblings."""
        own = (*self.exported, *self.unexported, *self.bookkeeping)
        return (*own, "part") if self.owner else own


def _typed(kind: type, names: str) -> dict[str, type]:
    return dict.fromkeys(names.split(), kind)


_COUNTED = {"position": int, "count": float}
_VERDICT = (
    _typed(str, "key status reason target opinion in_dictionary")
    | _typed(float, "count score")
    | _typed(list, "sources source_counts")
)
_PHRASES = "phrase_forms", "phrase_words", "phrase_counts"
_ALTERNATION = _typed(str, "first_slot second_slot kind") | {"score": float, "fillers": list}

# An owner comes before its parts.
KINDS = {
    "Category": Kind(
        {"name": str}, links={"SIMILAR_TO": Link("Category", {"lang": str, "distance": float})}
    ),
    "Source": Kind(
        _typed(str, "name lang") | _typed(int, "sentences words") | {"verb_uses": float}
    ),
    "Word": Kind(_typed(str, "lang lemma")),
    "Verb": Kind(
        _typed(str, "lang lemma aspect status")
        | {"count": float, "comments": list, "reviewed": bool},
        unexported=("plain", "listed", "known", "guessed", "headwords", "headword_counts"),
        # After `digest` come the numbers of the entry's parts, which would be slow to count.
        bookkeeping=("digest", "schemata", "meanings", "frames", "compound_frames"),
        links={
            "SIMILAR_TO": Link("Verb", {"similarity": float}),
            "PARTNER_OF": Link("Verb", {"kind": str}),
        },
    ),
    "Packed": Kind({}, bookkeeping=("entry", "placing"), owner="Verb", owned_by="HAS_PACKED"),
    "Meaning": Kind(
        _COUNTED
        | _typed(str, "id label name definition parent")
        | _typed(list, "role_slots roles links usage_labels patterns pattern_slots")
        | {"curated": bool},
        owner="Verb",
        owned_by="HAS_MEANING",
        links={"USES_SCHEMA": Link("Schema", {"count": float})},
    ),
    "Idiom": Kind(
        _COUNTED
        | _typed(str, "key label citation status reason partner")
        | {"score": float}
        | _typed(list, "fixed_slots fixed_words"),
        unexported=("plain",),
        owner="Verb",
        owned_by="HAS_IDIOM",
        links={"USES_SCHEMA": Link("Schema", {"count": float}), "EXPRESSES": Link("Meaning")},
    ),
    "DroppedSchema": Kind(
        _VERDICT, unexported=("headwords",), owner="Verb", owned_by="HAS_DROPPED"
    ),
    "Schema": Kind(
        _VERDICT
        | _typed(int, "position documents")
        | {"idiom": str}
        | _typed(list, "slots typed_slots evidence evidence_counts")
        | _typed(list, "filler_slots fillers filler_counts filler_scores")
        | _typed(list, "category_slots categories category_counts")
        | _typed(list, "profile_slots strengths concepts"),
        unexported=("known", "guessed", "headwords", *_PHRASES),
        owner="Verb",
        owned_by="HAS_SCHEMA",
        links={
            "ALTERNATES_WITH": Link("Schema", _ALTERNATION | {"position": int}),
            "FILLED_BY": Link("Word", {"slot": str, "count": float}),
            "SEEN_IN": Link("Source", {"count": float}),
        },
    ),
    "CompoundFrame": Kind(
        _COUNTED,
        owner="Schema",
        owned_by="HAS_COMPOUND",
        links={
            "SELECTS": Link("Category", {"slot": str, "count": float}),
            "EXPRESSES": Link("Meaning"),
        },
    ),
    "Frame": Kind(
        _COUNTED | {"categories": list},
        unexported=("head_slots", "heads", "head_counts"),
        owner="Schema",
        owned_by="HAS_FRAME",
        links={
            "PART_OF": Link("CompoundFrame"),
            "SELECTS": Link("Category", {"slot": str}),
            "SIMILAR_TO": Link("Frame", {"distance": float}),
        },
    ),
    "Example": Kind(
        _typed(str, "text source sentence_id id document")
        | {"position": int, "pinned": bool}
        | _typed(list, "spans starts ends"),
        owner="Schema",
        owned_by="HAS_EXAMPLE",
        links={"ILLUSTRATES": Link("CompoundFrame")},
    ),
}
# The kinds of node that are parts of an entry.
OWNED_KINDS = {label: kind for label, kind in KINDS.items() if kind.owner}
# For each label that owns parts, the labels of those parts.
OWNED = {
    kind.owner: [label for label, part in OWNED_KINDS.items() if part.owner == kind.owner]
    for kind in OWNED_KINDS.values()
}


class Contents(NamedTuple):
    """Everything from which a schema's parts are made.

    `tree` has the links between its frames. `meanings` has, for each compound frame, the address of
    the meaning that it expresses, or None.
    """

    frames: tuple[Frame, ...]
    tree: tuple[FrameLink, ...]
    compound_frames: tuple[CompoundFrame, ...]
    examples: dict[int, Example]  # by position
    meanings: list[str | None]


class Node(msgspec.Struct, gc=False):
    """A node that an entry should have. `caption` is what a drawing calls it.

    Its `address` lasts from build to build: it is a uid, or its owner's address with its own label
    and key. Each of its `links` has a type, the target's address, and the values of the type's
    declared properties. They are lists, which the driver sends several times faster than tuples.
    Only a schema's node has `contents`.
    """

    label: str
    address: str
    caption: str
    properties: dict[str, Any]
    links: list[list[Any]] = []
    contents: Contents | None = None
    _parts: dict[str, "Node"] = {}

    @property
    def parts(self) -> dict[str, "Node"]:
        """The nodes that it owns, by address.

        A schema's parts are made from its `contents` on first use, as most are never asked for.
        """
        if self.contents and not self._parts:
            _add_parts(self, self.contents)
        return self._parts

    def add(self, label: str, key: str, caption: str, properties: dict[str, Any]) -> "Node":
        """Give the node a part, and return that. A `key` that a sibling has gets `'` added."""
        while (address := f"{self.address}\n{label} {key}") in self._parts:
            key += "'"
        properties["part"] = key
        part = self._parts[address] = Node(label, address, caption, properties)
        return part

    def part(self, label: str, key: str | None) -> "Node | None":
        """Return the part with this label and key, or None."""
        return self.parts.get(f"{self.address}\n{label} {key}")


def verb_uid(lang: str, lemma: str) -> str:
    """Return the uid of a verb's node, its key from build to build: `verb:pl:kupić`."""
    return f"verb:{lang}:{lemma}"


@cache
def category_uid(name: str) -> str:
    """Return the uid of a category's node, such as `category:food`."""
    return f"category:{name}"


def word_uid(lang: str, lemma: str) -> str:
    """Return the uid of a filler's node, such as `word:pl:kawa`."""
    return f"word:{lang}:{lemma}"


def source_uid(name: str) -> str:
    """Return the uid of a source's node, such as `source:demo`."""
    return f"source:{name}"


def digest(*contents: bytes) -> str:
    """Return a hash of these bytes together with the version of `projection`."""
    return hashlib.sha256(msgspec.msgpack.encode((_VERSION, contents))).hexdigest()[:24]


def projection(entry: Entry) -> Node:
    """Return the verb's node with all its parts and links. A blank entry gives a bare verb."""
    own: dict[str, Any] = {"lang": entry.lang, "lemma": entry.lemma, "count": entry.count}
    verb = Node("Verb", verb_uid(entry.lang, entry.lemma), entry.lemma, own)
    if entry.is_blank:
        return verb
    profiles = [each for schema in entry.all_schemata for each in schema.profiles.values()]
    words = headwords.by_name(entry)

    names: dict[tuple[str | None, bool], list[str]] = {}

    def headwords_of(schema: Schema) -> dict[str, list[str]]:
        if (kind := (schema.idiom, schema.reflexive)) not in names:
            names[kind] = [name for name, word in words.items() if word.has(schema)]
        return {"headwords": names[kind]}

    verb.properties |= {
        "headwords": list(words),
        "headword_counts": _of_one_type(word.uses for word in words.values()),
        "listed": tidy(sum(schema.count for schema in entry.all_schemata)),
        "known": tidy(sum(each.known for each in profiles)),
        "guessed": tidy(sum(each.guessed for each in profiles)),
        "schemata": len(entry.all_schemata),
        "meanings": len(entry.meanings),
        "frames": sum(len(schema.frames) for schema in entry.all_schemata),
        "compound_frames": sum(len(schema.compound_frames) for schema in entry.all_schemata),
        "plain": without_accents(entry.lemma),
        "comments": list(entry.comments) or None,
        "aspect": entry.aspect,
        "reviewed": entry.reviewed or None,
        "status": entry.status,
    }
    for lemma, kind in entry.partners.items():
        verb.links.append(["PARTNER_OF", verb_uid(entry.lang, lemma), kind])
    for lemma, similarity in entry.similar.items():
        verb.links.append(["SIMILAR_TO", verb_uid(entry.lang, lemma), similarity])
    meanings: dict[tuple[str, int], str] = {}
    by_id = {}
    for place, meaning in enumerate(entry.meanings):
        own = _meaning(meaning) | {"position": place}
        node = by_id[meaning.id] = verb.add("Meaning", meaning.id, meaning.label, own)
        meanings |= dict.fromkeys(meaning.members, node.address)
    for schema in entry.dropped:
        # Most observed schemata are a kept one with some adjuncts, seen once or twice.
        if schema.count >= _LEAST_USES_OF_DROPPED or schema.target is None:
            verb.add(
                "DroppedSchema", schema.key, schema.key, _verdict(schema) | headwords_of(schema)
            )
    schemata, labels = {}, entry.idiom_labels
    for place, schema in enumerate(entry.all_schemata):
        own = _verdict(schema) | _summary(schema) | headwords_of(schema)
        own |= {"position": place, "idiom": labels.get(schema.key)}
        node = schemata[schema.key] = verb.add("Schema", schema.key, schema.key, own)
        node.links = _source_and_word_links(schema, entry.lang)
        expressed = [meanings.get((schema.key, at)) for at in range(len(schema.compound_frames))]
        node.contents = Contents(
            schema.frames, schema.tree, schema.compound_frames, _best_examples(schema), expressed
        )
    for meaning in entry.meanings:
        for key, share in meaning.shares.items():
            by_id[meaning.id].links.append(["USES_SCHEMA", schemata[key].address, share.count])
    of_idioms = entry.idiom_meanings
    for place, idiom in enumerate(entry.idioms):
        node = verb.add("Idiom", idiom.key, idiom.label, _idiom(idiom) | {"position": place})
        for schema in idiom.schemata:
            node.links.append(["USES_SCHEMA", schemata[schema.key].address, schema.count])
        if idiom.key in of_idioms:
            node.links.append(["EXPRESSES", by_id[of_idioms[idiom.key].id].address])
    for place, each in enumerate(entry.alternations):
        values = each.first_slot, each.second_slot, each.kind, each.score, list(each.fillers), place
        schemata[each.first].links.append(
            ["ALTERNATES_WITH", schemata[each.second].address, *values]
        )
    return verb


def _best_examples(schema: Schema) -> dict[int, Example]:
    """Return the schema's examples that get a node, by their position."""
    number = _EXAMPLES_OF_COMMON if schema.count >= _COMMON_SCHEMA else 1
    return {at: each for at, each in enumerate(schema.examples) if at < number or each.pinned}


def _source_and_word_links(schema: Schema, lang: str) -> list[list[Any]]:
    """A schema's links to its sources and its words."""
    links = [["SEEN_IN", source_uid(name), count] for name, count in schema.sources.items()]
    return links + [
        ["FILLED_BY", word_uid(lang, word), slot, count]
        for slot, words in schema.fillers.items()
        for word, count in words.items()
        if count >= _LEAST_FOR_A_LINK
    ]


def _add_parts(owner: Node, schema: Contents) -> None:
    """Give a schema's node its compound frames, frames and examples."""
    own: dict[str, Any]
    keys = [frame.key for frame in schema.frames]
    compounds: dict[int, str] = {}
    for place, compound in enumerate(schema.compound_frames):
        # Its key is that of its alphabetically first frame, which does not depend on counts.
        key = min(map(keys.__getitem__, compound.frames), default="")
        caption = "|".join(map(",".join, compound.categories.values()))
        node = owner.add(
            "CompoundFrame", key, caption, {"position": place, "count": compound.count}
        )
        compounds |= dict.fromkeys(compound.frames, node.address)
        for slot, counts in compound.categories.items():
            for name, count in counts.items():
                node.links.append(["SELECTS", category_uid(name), slot, count])
        if meaning := schema.meanings[place]:
            node.links.append(["EXPRESSES", meaning])
    frames = []
    for place, (key, frame) in enumerate(zip(keys, schema.frames, strict=True)):
        own = {"position": place, "count": frame.count, "categories": [*frame.categories.values()]}
        if frame.heads:
            own["head_slots"], own["heads"], own["head_counts"] = _columns(frame.heads)
        frames.append(node := owner.add("Frame", key, key, own))
        node.links.append(["PART_OF", compounds[place]])
        for slot, name in frame.categories.items():
            node.links.append(["SELECTS", category_uid(name), slot])
    for first, second, distance in schema.tree:
        frames[first].links.append(["SIMILAR_TO", frames[second].address, distance])
    for place, example in schema.examples.items():
        spans, starts, ends = zip(*example.spans, strict=True) if example.spans else ((), (), ())
        own = {
            "text": example.text,
            "source": example.source,
            "sentence_id": example.sentence_id,
            "id": example.id,
            "document": example.document,
            "position": place,
            "pinned": example.pinned or None,
            "spans": list(spans),
            "starts": list(starts),
            "ends": list(ends),
        }
        key = example.id or digest(msgspec.json.encode((example.text, example.spans)))[:12]
        node = owner.add("Example", key, example.text, own)
        if example.frame is not None:
            node.links.append(["ILLUSTRATES", compounds[example.frame]])


def _idiom(idiom: Idiom) -> dict[str, Any]:
    names = "key", "label", "citation", "count", "status", "score", "reason", "partner"
    fixed = fixed_words(idiom.key)
    return {name: getattr(idiom, name) for name in names} | {
        "fixed_slots": list(fixed),
        "fixed_words": list(fixed.values()),
        "plain": without_accents(f"{idiom.label}\n{idiom.citation}"),
    }


def _meaning(meaning: Meaning) -> dict[str, Any]:
    return {
        "id": meaning.id,
        "label": meaning.label,
        "count": meaning.count,
        "name": meaning.name,
        "definition": meaning.definition,
        "role_slots": list(meaning.roles) or None,
        "roles": list(meaning.roles.values()) or None,
        "links": list(meaning.links) or None,
        "curated": meaning.curated or None,
        "parent": meaning.parent,
        "usage_labels": list(meaning.labels) or None,
        "patterns": [each.wording for each in meaning.patterns],
        "pattern_slots": [each.slots for each in meaning.patterns],
    }


def _verdict(schema: Schema) -> dict[str, Any]:
    """Return the properties that kept and dropped schemata share, such as status and reason."""
    return {
        "key": schema.key,
        "count": schema.count,
        "status": schema.status,
        "score": schema.score,
        "reason": schema.reason,
        "target": schema.target,
        "opinion": schema.opinion,
        "in_dictionary": schema.in_dictionary,
        "sources": list(schema.sources),
        "source_counts": _of_one_type(schema.sources.values()),
    }


def _summary(schema: Schema) -> dict[str, Any]:
    """Return the properties that only a kept schema has, such as its fillers and categories."""
    slots, lemmas, counts = _columns(schema.fillers)
    category_slots, categories, category_counts = _columns(schema.categories())
    profiles = schema.profiles.values()
    phrases = zip(_PHRASES, _columns(schema.phrases), strict=True) if schema.phrases else ()
    return dict(phrases) | {
        "documents": schema.documents,
        "slots": list(schema.slots),
        "typed_slots": list(schema.typed_slots),
        "evidence": list(schema.evidence),
        "evidence_counts": _of_one_type(schema.evidence.values()),
        "filler_slots": slots,
        "fillers": lemmas,
        "filler_counts": counts,
        "filler_scores": [score for scores in schema.log_dice.values() for score in scores],
        "category_slots": category_slots,
        "categories": categories,
        "category_counts": category_counts,
        "profile_slots": list(schema.profiles),
        "known": _of_one_type(each.known for each in profiles),
        "guessed": _of_one_type(each.guessed for each in profiles),
        "strengths": [each.strength for each in profiles],
        "concepts": ["; ".join(each.concepts) for each in profiles],
    }


def _columns(nested: Mapping[str, Mapping[str, Count]]) -> tuple[list[str], list[str], list[Count]]:
    """Flatten counts by slot and name into three parallel lists: slots, names and counts."""
    slots: list[str] = []
    names: list[str] = []
    counts: list[Count] = []
    for slot, own in nested.items():
        slots += [slot] * len(own)
        names += own
        counts += own.values()
    return slots, names, _of_one_type(counts)


def _of_one_type(counts: Iterable[Count]) -> list[Count]:
    """Return the counts, all as floats if any is one, since a stored list holds one type."""
    listed = list(counts)
    return listed if type(sum(listed)) is int else list(map(float, listed))
