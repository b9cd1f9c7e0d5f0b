"""Choosing the lines of a verb that a language model is shown.

A random sample shows the common meanings in their true proportions, but can miss a rare idiom. So
the last lines of the sample are replaced by one for each pattern, lexical set and idiom that it
lacks.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from valgraph.analytics.patterns.fitting import patterns_of
from valgraph.model.curation.article import Article
from valgraph.model.entries.entry import Entry
from valgraph.model.grammar.slots import typed
from valgraph.model.search.lines import Line

_MOST_FILLED = 0.4  # the greatest share of the sample that may be replaced in this way


def sample(entry: Entry, article: Article, every: Sequence[Line], size: int) -> list[Line]:
    """Choose up to `size` lines to send to a model, and return them sorted by schema.

    `every` has all the lines that may be sent, in a random order. A line that has a label, or that
    a model has seen before, is not sent. If a person wrote the article, only unsorted lines are.
    """
    done = {*article.labelled, *article.notes.passed_over}
    lines = {
        each.id: each
        for each in every
        if each.id not in done and each.placed_by != "misparse"
        if not article.is_by_person or (each.schema and not each.meaning)
    }
    # Unsorted lines come first, since those gain most by a label. A draft has none.
    ordered = sorted(lines.values(), key=lambda each: not (each.schema and not each.meaning))
    added: dict[str, Line] = {}
    shown = {each.id for each in ordered[: round(size * (1 - _MOST_FILLED))]}
    for group in _groups(entry, ordered):
        if group and shown.isdisjoint(each.id for each in group) and len(shown) < size:
            added[group[0].id] = group[0]
            shown.add(group[0].id)
    rest = [each for each in ordered if each.id not in added][: size - len(added)]
    return sorted([*rest, *added.values()], key=lambda each: each.schema or each.observed)


def phrases(lines: Iterable[Line]) -> Counter[tuple[str, str]]:
    """Count how many of these lines have each pair of a slot and a noun."""
    return Counter(
        (slot, line.heads[slot].lower())
        for line in lines
        for slot in typed(line.heads)
        if "#" not in slot and line.heads[slot].isalpha()
    )


def _groups(entry: Entry, lines: Sequence[Line]) -> Iterator[list[Line]]:
    """The lines of each pattern, lexical set and idiom. Idioms come last, as there may be many."""
    patterns = patterns_of(entry)
    by_meaning: dict[str | None, list[Line]] = {}
    by_idiom: dict[str | None, list[Line]] = {}
    for line in lines:
        by_meaning.setdefault(line.meaning, []).append(line)
        by_idiom.setdefault(line.idiom, []).append(line)
    for meaning in (each for each in entry.meanings if not each.idiom):
        own = by_meaning.get(meaning.id, [])
        for pattern in patterns(meaning)[0]:
            keys = {each.schema.key for each in pattern.usages}
            yield [each for each in own if each.schema in keys]
        for words in meaning.sets:
            yield [each for each in own if each.heads.get(words.slot, "").lower() in words.words]
    yield from (by_idiom.get(each.label, []) for each in entry.idioms)
