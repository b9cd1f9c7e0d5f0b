"""Label each drafted meaning with its first pattern in plain words, as in *liczyć na kogoś/coś*.

Two meanings may have the same pattern, if only their nouns set them apart. The label then names the
commonest nouns: *nosić coś – suknia, peruka*.
"""

from collections.abc import Iterator, Sequence
from itertools import count

from msgspec.structs import replace

from valgraph.analytics.meanings.cues import is_of_head
from valgraph.analytics.patterns import plain_words
from valgraph.analytics.patterns.drafting import Drafted, drafter
from valgraph.analytics.patterns.wording import cited, written
from valgraph.model.entries.entry import Entry
from valgraph.model.entries.meanings import Meaning
from valgraph.model.grammar.slots import SUBJECT_SLOTS, is_marker, typed

_NOUNS_SHOWN = 2  # how many nouns a label names
_NOTATION = " + "  # stands in a wording before a slot for which the language has no words


def labelled(entry: Entry, meanings: Sequence[Meaning]) -> tuple[Meaning, ...]:
    """Return a draft's meanings, each with its patterns and a label that no other has."""
    patterns = drafter(entry)
    drafts = {each.id: patterns(entry.usages(each), bool(each.idiom)) for each in meanings}
    meanings = [replace(each, patterns=written(entry, drafts[each.id])) for each in meanings]
    firsts = {id: found[0] for id, found in drafts.items() if found}
    wordings = {m.id: _wording(entry, firsts[m.id], m) for m in meanings if m.id in firsts}
    by_nouns = {id for cue, id in entry.cues if is_of_head(cue)}
    labels: dict[str, str] = {}
    for each in sorted(meanings, key=lambda each: (-each.count, each.id)):
        wording = wordings.get(each.id, entry.lemma)
        # The commonest of several is the general one, which no two nouns would sum up.
        is_general = each.id not in by_nouns and wording not in labels.values()
        choices = _choices(wording, None if is_general else firsts.get(each.id), each)
        labels[each.id] = next(label for label in choices if label not in labels.values())
    return tuple(replace(each, label=labels[each.id]) for each in meanings)


def with_patterns(entry: Entry) -> Entry:
    """Draft the patterns and labels of an entry again, after decisions about its schemata."""
    return replace(entry, meanings=labelled(entry, entry.meanings))


def _wording(entry: Entry, pattern: Drafted, meaning: Meaning) -> str:
    """Return the words of a meaning's first pattern, from which its label starts.

    Where the language's profile has no words for its slots, this is only the verb and its markers.
    """
    if pattern.usages[0].schema.idiom:
        return cited(entry, pattern)
    if _NOTATION not in (text := meaning.patterns[0].wording or ""):
        return text
    markers = filter(is_marker, pattern.usages[0].schema.slots)
    return " ".join([entry.lemma, *(plain_words.marker(entry.citing, each) for each in markers)])


def _choices(wording: str, pattern: Drafted | None, meaning: Meaning) -> Iterator[str]:
    """Yield possible labels, the best first: with nouns, then without, then with a number.

    Nouns are named only if a `pattern` is given. Those of the largest lexical set tell most.
    """
    if pattern:
        largest = sorted(meaning.sets, key=lambda each: -sum(each.uses.values()))
        fillers = pattern.fillers()
        slots = sorted(plain_words.in_order(typed(fillers)), key=SUBJECT_SLOTS.__contains__)
        for nouns in (*(each.words for each in largest), *(fillers[slot] for slot in slots)):
            if nouns:
                yield f"{wording} – {', '.join(nouns[:_NOUNS_SHOWN])}"
    yield wording
    yield from (f"{wording} {number}" for number in count(2))
