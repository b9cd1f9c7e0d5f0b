"""Checking a command for an article as somebody typed it, and making a decision's fields of it.

A user names a meaning by its number, its name or its id. Numbers and names change, so the decision
that is stored has only ids and keys.
"""

import re

from valgraph.analytics.articles import idiom_keys
from valgraph.analytics.articles.checking import line_of, new_id
from valgraph.analytics.curate import schemata, selections
from valgraph.analytics.curate.proposals import Fields, VerbState, key_of, listed, slots_in, text_of
from valgraph.analytics.meanings.drafting import id_of_idiom
from valgraph.analytics.uses.use_ids import ids_of
from valgraph.model.curation.article import Article
from valgraph.model.curation.decisions import IDIOM_ACTIONS, Action, Proposal
from valgraph.model.entries import headwords
from valgraph.model.entries.entry import Entry
from valgraph.model.entries.meanings import Meaning
from valgraph.model.errors import InputError
from valgraph.model.grammar.slots import parse_headword, parse_slots, schema_key
from valgraph.model.grammar.valence import parse_positions
from valgraph.model.search.lines import Choice

NONE_OF_THESE = ("none", "none of these")  # what a user may type in place of a meaning
# The reason that a user is given if a command would leave the article as it is.
NO_CHANGE = {
    "assign": "the meaning has these uses by their labels or by this rule already",
    "unassign": "none of these lines has a label",
    "order-meanings": "the meanings are in this order already",
    "spread": "the uses follow the labelled ones already",
    "pin": "it is the first example of its meaning already",
    "review": "the article is reviewed already, and has no new uses to look at",
    **dict.fromkeys(IDIOM_ACTIONS, "this has been decided about the idiom already"),
}
_LINES_SEARCHED = 1_000  # the most concordance lines that are searched for the sentence to pin


def check(action: Action, proposal: Proposal, state: VerbState, article: Article) -> Fields:
    """Check a command that revises `article`, and return the fields of its decision.

    InputError is raised if the command lacks something, or names what the verb does not have.
    """
    entry, taken = (
        state.entry,
        {*article.by_id, *(id for d in state.earlier for id in d.meanings)},
    )
    if action in IDIOM_ACTIONS:
        key = idiom_keys.key_meant(proposal, key_of(proposal, entry), entry, state.lines)
        own = id_of_idiom(entry.lemma, key)
        return {"value": key, "meanings": (new_id(key, taken) if own in article.by_id else own,)}
    if action == "pin":
        return _pin(proposal, state)
    if action == "spread" and not (article.labelled or any(not r.cue for r in article.notes.rules)):
        raise InputError(f"assign a few uses of {entry.lemma} to each meaning first")
    if action in ("spread", "review", "edit"):
        return {}
    given = list(proposal.meanings) or _by_frames(proposal, entry) * (action == "name-meaning")
    is_none = action == "assign" and " ".join(given).lower() in NONE_OF_THESE
    if action == "unassign" or (is_none and not entry.meaning_named(given[0])):
        if not proposal.uses:
            raise InputError("the ids of the uses are missing")
        return _chosen(proposal, state)
    if action in ("merge-meanings", "order-meanings", "split-meaning"):
        # One cell of a table of decisions may name several meanings.
        given = [
            name
            for each in given
            for name in ([each] if entry.meaning_named(each) else re.split("[,;]", each))
        ]
    is_new = action in ("add-meaning", "split-meaning")
    # A table of decisions gives a new meaning's id, so that its later rows still name the meaning.
    id = given.pop().strip() if is_new and len(given) > (action == "split-meaning") else None
    named = list({each.id: each for each in (_meaning(t, proposal, entry) for t in given)}.values())
    _check_number(action, len(named))
    found: Fields = {"meanings": tuple(each.id for each in named)}
    value = proposal.value and proposal.value.strip()
    match action:
        case "add-meaning" | "split-meaning":
            found["value"] = name = line_of(value, "the name")
            found["meanings"] += (id or new_id(f"{entry.lemma} {name}", taken),)
            marked = parse_headword(proposal.lemma or "")[1] or headwords.of_lemma(entry).marked
            if entry.is_reflexive(named[0]) if named else marked:
                found["target"] = headwords.verb_name(entry.lemma, True, entry.citing)
        case "name-meaning":
            found["value"] = line_of(value, "the name")
        case "define-meaning" | "role":  # an empty value clears the old one
            found["value"] = text_of(value, "the text") if value else None
            found["slot"] = _slot(proposal.slot, entry) if action == "role" else None
        case "link-meaning" | "unlink-meaning":
            found["value"] = link = line_of(value, "the id to link")
            if action == "unlink-meaning" and link not in named[0].links:
                raise InputError(f"it has no link {link!r}; it has {listed(named[0].links)}")
        case "delete-meaning" if named[0].idiom:
            raise InputError(
                f"{named[0].label} is an idiom: reject the idiom, or merge it into another meaning"
            )
    return found | (_chosen(proposal, state) if action in ("assign", "split-meaning") else {})


def _chosen(proposal: Proposal, state: VerbState) -> Fields:
    """Return the fields that say which uses a command is about.

    If it gives ids, these are the ids of the uses that also fit its other conditions. Otherwise
    they are the schema, idiom and pattern of a rule.
    """
    chosen = selections.chosen_by(proposal, state)
    if not chosen.uses:
        return {"schema": chosen.schema, "idiom": chosen.idiom, "pattern": chosen.pattern}
    uses = state.counted().uses.filter(selections.condition_for(chosen, state.counted()))
    if proposal.action != "unassign" and len(bad := uses.filter(placed_by="misparse")):
        use = ids_of(bad)[0]
        raise InputError(f"the use {use} is marked as misparsed; undo that before you label it")
    if not (fitting := set(ids_of(uses))):
        raise InputError("none of these uses fits the rest of what was asked")
    return {"uses": tuple(use for use in chosen.uses if use in fitting)}


def _meaning(text: str, proposal: Proposal, entry: Entry) -> Meaning:
    """Find the meaning that `text` names by its id, number or name, or raise InputError.

    If the command names a reflexive headword, such as `bać się`, a number counts only the meanings
    of that headword, as its entry shows them.
    """
    shown = entry.with_marker(True) if parse_headword(proposal.lemma or "")[1] else entry
    found = shown.meaning_named(text) or (None if text.isdigit() else entry.meaning_named(text))
    if not found:
        names = listed(f"{shown.numbers[each.id]}. {each.label}" for each in shown.meanings)
        raise InputError(f"{entry.lemma} has no meaning {text.strip()[:60]!r}; it has {names}")
    return found


def _by_frames(proposal: Proposal, entry: Entry) -> list[str]:
    """Return the meaning that a proposal gives under `frames`, as a list like `meanings`.

    Without a schema, `frames` holds the meaning's number. With one, it holds frames of that schema,
    and the meaning that owns them is taken.
    """
    if not proposal.schema:
        return list(proposal.frames)
    written = slots_in(proposal.schema, proposal.lemma, entry)
    schema = schemata.schema_of(entry, schema_key(written))
    places = sorted(schemata.frames_in(schema, written, proposal.frames))
    meaning = entry.meaning_of_frames(schema.key, [schema.frames[at].key for at in places])
    return [meaning.id] if meaning else []


def _check_number(action: Action, number: int) -> None:
    """Refuse a command that names too few or too many meanings for its action."""
    if action == "merge-meanings" and number < 2:
        raise InputError("a merge needs at least two meanings")
    if action != "add-meaning" and not number:
        raise InputError("the meaning is missing: give its id, its number or its name")
    if action not in ("merge-meanings", "order-meanings") and number > (action != "add-meaning"):
        raise InputError(f"{action} takes one meaning")


def _slot(text: str | None, entry: Entry) -> str:
    """Return the slot that `text` names, which some schema or pattern of the entry must have."""
    own = dict.fromkeys(slot for schema in entry.all_schemata for slot in schema.slots)
    own |= {
        s.partition("=")[0]: None
        for m in entry.meanings
        for p in m.patterns
        for each in parse_positions(p.slots)
        for s in each.slots
    }
    if (written := text_of(text, "the slot")) in own:
        return written
    if len(slots := parse_slots(written)) != 1 or slots[0] not in own:
        raise InputError(f"{entry.lemma} has no slot {written[:60]!r}; it has {listed(own)}")
    return slots[0]


def _pin(proposal: Proposal, state: VerbState) -> Fields:
    """Find the use that a `pin` names, and return the fields of the decision.

    The proposal's `value` is the number of one of the schema's examples, the id of a use, or a text
    that only one sentence contains.
    """
    text, key = text_of(proposal.value, "the sentence"), key_of(proposal, state.entry)
    examples = schemata.schema_of(state.entry, key).examples if key else ()
    shown = [each for each in examples if text in each.text]
    if (number := schemata.position_of(text, len(examples))) is not None:
        shown = [examples[number]]
    found = state.lines(Choice(schema=key, use=shown[0].id if len(shown) == 1 else text))
    found = found or state.lines(Choice(schema=key, text=text))
    fitting = {each.text: each for each in reversed(found[:_LINES_SEARCHED])}
    if text not in fitting and len(fitting) != 1:
        raise InputError(
            f"{len(found):,} sentences of {key or 'the verb'} hold {text[:60]!r}, and one must"
        )
    line = fitting.get(text) or found[0]
    if key not in (None, line.schema) or not (line.schema or line.meaning):
        counts_for = line.schema or "no schema of the entry"
        raise InputError(
            f"that use counts for {counts_for}; accept {line.observed} to pin it there"
        )
    if not line.meaning:
        raise InputError("that use is unsorted; assign it to a meaning, and then pin it")
    return {"schema": line.schema, "value": line.id, "meanings": (line.meaning,)}
