"""Explanations for users, in plain language, of the slot notation and of an entry's terms."""

from valgraph.model.grammar.slots import CASES, NO_SLOTS
from valgraph.model.search.inventory import CASE_NAMES

# What each kind of adverbial means. `locat` is the kind of the slot `xp:locat`.
ADVERBIALS = {
    "locat": "place: where?",
    "abl": "source: from where?",
    "adl": "goal: where to?",
    "perl": "path: which way?",
    "dur": "duration: how long?",
}
# The slots that have an explanation of their own. Others are explained from their parts.
_WHOLE = {
    NO_SLOTS: "no slot at all",
    "np:subj": "subject",
    "np:obj": "direct object",
    "np:iobj": "indirect object",
    "np:obl": "noun phrase without a preposition that is not an object",
    "np:pred": "predicative noun phrase",
    "sentp:wh": "indirect question",
    "infp": "infinitive",
    "gerp": "gerund",
    "or": "direct speech",
    "advp": "adverb",
    **{f"xp:{kind}": f"any phrase of {what}" for kind, what in ADVERBIALS.items()},
    "sie": "the reflexive marker się",
    "refl": "the reflexive marker",
}
_KINDS = {
    "np": "noun phrase",
    "prepnp": "prepositional phrase",
    "sentp": "clause",
    "adjp": "predicative adjective",
    "prt": "particle",
    "xp": "place, source, goal, path or duration",
}
# The slots that the dashboard explains under every page.
SAMPLES = (
    *("np:nom", "np:acc", "np:acc#2", "np:subj", "np:obj", "prepnp:na:acc", "sentp:że"),
    *("sentp:wh", "sentp:o:loc:że", "infp", "or", "adjp:inst", "advp", "xp:locat", "xp:abl"),
    *("xp:adl", "xp:perl", "xp:dur", "sie", "prt:up"),
)
# The terms that the published site explains.
FOR_READERS = {
    "meaning": "A set of the verb's uses. A program's draft is named by what sets it apart.",
    "pattern": "The verb with its complements. One in brackets is often left out.",
    "subject": "It is named only where it is not simply a person.",
    "category": "A kind of noun, such as person or food: one of WordNet's 26, or unknown.",
    "typical words": "After a complement's categories, the words that are most its own.",
    "figures": "Each is a number of uses in the sources. A share is of the headword's uses.",
    "not reviewed": "Nobody has vouched for the entry as it stands. It may have mistakes.",
    "other uses": "Those that are in no meaning: unsorted ones, and a parser's mistakes.",
}
# The dashboard explains the terms of the analysis too.
TERMS = FOR_READERS | {
    "schema": "The slots that a verb takes together. A sentence may leave some of them out.",
    "frame": "A schema with one category in each of its noun slots.",
    "compound frame": "Similar frames together, so that a slot has several categories.",
    "idiom": "The verb with fixed words, written as np:acc=word. It has schemata of its own.",
    "alternation": "Two schemata between whose slots the same nouns move.",
    "strength": "How choosy a slot is, in bits; near 0 it takes whatever other verbs take.",
    "np:acc as gen": "How often the slot was seen in another form, as under negation.",
}


def explained(slot: str) -> str:
    """Return a description of a slot in plain English.

    >>> explained("prepnp:na:acc"), explained("np:acc#2")
    ('prepositional phrase with “na”, in the accusative', 'another noun phrase in the accusative')
    >>> explained("sentp:o:loc:że")
    'clause with “że”, after a pronoun with “o”, in the locative'
    """
    slot, _, word = slot.partition("=")
    if word:
        return f"{explained(slot)}, always “{word}”"
    name, repeated, _ = slot.partition("#")
    if repeated:
        return f"another {explained(name)}"
    if name in _WHOLE:
        return _WHOLE[name]
    kind, *parts = name.split(":")
    if kind == "prt" and parts:
        return f"the {_KINDS[kind]} “{parts[0]}”"
    if kind == "sentp" and len(parts) > 1:
        return f"{explained(f'sentp:{parts[-1]}')}, after a pronoun {_marked(parts[:-1])}"
    return f"{_KINDS.get(kind, kind)} {_marked(parts)}".strip()


def _marked(parts: list[str]) -> str:
    """Describe a slot's preposition or conjunction and its case: `with “na”, in the accusative`."""
    return ", ".join(
        f"in the {CASE_NAMES.get(part, f'case {part}')}"
        if part in CASES
        else f"with “{part.replace('_', ' ')}”"
        for part in parts
        if part != "*"
    )
