"""An article and its lines as the plain values from which the dashboard's editor is drawn."""

from collections import Counter
from typing import Any

import msgspec

from valgraph.analytics.articles.evidence import words_of
from valgraph.analytics.patterns import plain_words
from valgraph.analytics.patterns.drafting import Drafted, of_schema
from valgraph.analytics.patterns.fitting import patterns_of
from valgraph.analytics.patterns.wording import worded
from valgraph.model.counts import tidy
from valgraph.model.curation.article import Article, ArticleMeaning, ArticlePattern
from valgraph.model.entries import headwords
from valgraph.model.entries.entry import Entry
from valgraph.model.entries.meanings import Meaning
from valgraph.model.grammar.categories import CATEGORIES
from valgraph.model.grammar.slots import is_marker
from valgraph.model.grammar.valence import parse_positions, write_positions
from valgraph.model.search.lines import Line, Metadata, any_of, any_schema
from valgraph.views import citations, markup, summaries
from valgraph.views.articles import article_markup
from valgraph.views.articles.article import Sense
from valgraph.views.articles.patterns import shown

_SLOTS_OFFERED, _UNFITTED_OFFERED = 40, 6

Values = dict[str, Any]


def of_article(article: Article, entry: Entry, documents: Metadata) -> Values:
    """Each meaning as a review would publish it, with its fields and its evidence."""
    form = _Form(entry, documents)
    counted, numbers = {each.id: each for each in entry.meanings}, entry.numbers
    assigned, followed, every = (
        sum(getattr(each, name) for each in entry.meanings)
        for name in ("assigned", "followed", "count")
    )
    return {
        "uses": entry.count,
        "status": entry.status,
        "signed": summaries.status(entry),
        "spread": article.spread,
        "progress": {
            "by labels and rules": tidy(assigned),
            "spread": tidy(followed),
            "drafted": tidy(every - assigned - followed),
            "unsorted": entry.unsorted,
        },
        "headwords": [headwords.of_verb(entry, marked).name for marked in (False, True)],
        "meanings": [
            form.meaning(own, counted[own.id], own.id in article.notes.automatic)
            | {"number": numbers[own.id], "parent": parent and parent.id}
            for own, parent in article.walk()
            if own.id in counted
        ],
        "slots": _slots(entry),
        "idioms": {each.key: each.label for each in (*entry.idioms, *entry.idiom_candidates)},
        "categories": CATEGORIES,
    }


class _Form:
    def __init__(self, entry: Entry, documents: Metadata) -> None:
        self._entry = msgspec.structs.replace(entry, status="reviewed")
        self._patterns, self._corpus = patterns_of(self._entry), markup.Corpus(documents=documents)
        self._quoted = (entry.draft or entry).quoted

    def meaning(self, own: ArticleMeaning, meaning: Meaning, is_drafted: bool) -> Values:
        entry = self._entry
        found, unfitted = self._patterns(meaning)
        printed = Sense(meaning.label, 0, [shown(entry, each, meaning) for each in found], meaning)
        blank = msgspec.structs.replace(own, uses=(), meanings=())
        return {
            "id": meaning.id,
            "title": meaning.label,
            "count": meaning.count,
            "isOwn": meaning.curated,
            "isMarked": entry.is_reflexive(meaning),
            "printed": article_markup.content(printed, self._corpus, entry.lang),
            "fields": msgspec.to_builtins(blank)
            | {"patterns": [self._pattern(each, is_drafted) for each in found]},
            "evidence": [self._evidence(each, meaning) for each in found],
            "unfitted": [
                {"slots": write_positions(of_schema(each.schema).positions), "count": each.count}
                for each in unfitted[:_UNFITTED_OFFERED]
            ],
            "sentences": {
                each.id: [each.text[start:end] for start, end in words_of(each.text)]
                for example in own.examples
                if (each := self._quoted.get(example.use or ""))
            },
        }

    def _pattern(self, found: Drafted, is_drafted: bool) -> Values:
        """A wording that `isMade` from the slots is made anew when the author changes those."""
        own = found.written
        assert own
        unworded = found._replace(written=msgspec.structs.replace(own, wording=None))
        is_made = is_drafted or own.wording == worded(self._entry, unworded)
        values: Values = msgspec.to_builtins(own)
        return values | {"isMade": is_made, "positions": list(map(list, found.positions))}

    def _evidence(self, found: Drafted, meaning: Meaning) -> Values:
        """A pattern's count and lexical sets, each with the choice that gives its lines."""
        own = {"meaning": meaning.id}
        seen = found._replace(written=None)  # an author's preferences would hide the sets
        complements = [] if meaning.idiom else shown(self._entry, seen, meaning, True).complements
        return {
            "count": found.uses,
            "choice": own | {"schema": any_schema(each.schema.key for each in found.usages)},
            "sets": [
                {
                    "text": each.text,
                    "count": each.uses,
                    "choice": own | {"slot": each.slot, "filler": any_of(each.words)},
                }
                for complement in complements
                for each in complement.sets
            ],
        }


def _slots(entry: Entry) -> dict[str, str]:
    """The commonest slots that the verb was seen with, each in plain words."""
    counts: Counter[str] = Counter()
    for schema in (*entry.all_schemata, *entry.dropped):
        counts.update(schema.slot_counts)
    return {
        slot: plain_words.marker(entry.citing, slot)
        if is_marker(slot)
        else plain_words.in_words(entry.citing, slot, {}).lstrip("+,: ")
        for slot, _ in counts.most_common(_SLOTS_OFFERED)
    }


def of_typed_pattern(entry: Entry, id: str, pattern: ArticlePattern) -> Values:
    """The wording and the positions that a pattern would have in a meaning, if it were saved."""
    positions = parse_positions(pattern.slots)
    pattern = msgspec.structs.replace(pattern, wording=None)
    meaning = entry.meaning_named(id) or Meaning(id=id, label="", count=0)
    entry = msgspec.structs.replace(entry, status="reviewed")
    (found,), _ = patterns_of(entry)(msgspec.structs.replace(meaning, patterns=(pattern,)))
    return {"wording": worded(entry, found), "positions": list(map(list, positions))}


def of_line(line: Line) -> Values:
    """A line with its verb and its slots marked, and where it is placed."""
    return {
        "id": line.id,
        "marked": markup.marked(citations.pieces(line)),
        "citation": citations.of_line(line),
        "schema": line.schema or line.observed,
        "meaning": line.meaning,
        "placedBy": line.placed_by,
        "confidence": line.confidence,
        "idioms": line.possible_idioms,
    }
