"""An article and its lines as plain values, from which the editor's JavaScript draws the page."""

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

# How many of the verb's slots the editor lists, for building a pattern.
_SLOTS_LISTED = 40
# How many of a meaning's schemata that fit no pattern get a button that adds them as one.
_UNFITTED_LISTED = 6

Values = dict[str, Any]


def of_article(article: Article, entry: Entry, documents: Metadata) -> Values:
    """Return what the editor shows of an article: its status, its progress and its meanings.

    Each meaning comes as a review would publish it, and with its editable fields and its evidence.
    `documents` has the metadata from which examples are cited.
    """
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
    """Makes the editor's values for each meaning, treating the entry as if it were reviewed."""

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
                for each in unfitted[:_UNFITTED_LISTED]
            ],
            "sentences": {
                each.id: [each.text[start:end] for start, end in words_of(each.text)]
                for example in own.examples
                if (each := self._quoted.get(example.use or ""))
            },
        }

    def _pattern(self, found: Drafted, is_drafted: bool) -> Values:
        """Return the fields and the positions of a pattern.

        `isMade` says that its wording was generated from its slots. The editor generates such a
        wording again when the author changes the slots.
        """
        own = found.written
        assert own
        unworded = found._replace(written=msgspec.structs.replace(own, wording=None))
        is_made = is_drafted or own.wording == worded(self._entry, unworded)
        values: Values = msgspec.to_builtins(own)
        return values | {"isMade": is_made, "positions": list(map(list, found.positions))}

    def _evidence(self, found: Drafted, meaning: Meaning) -> Values:
        """Return a pattern's count and lexical sets, each with the `choice` of its lines."""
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
    """Map the commonest slots that the verb was seen with to their wording, such as *o czymś*."""
    counts: Counter[str] = Counter()
    for schema in (*entry.all_schemata, *entry.dropped):
        counts.update(schema.slot_counts)
    return {
        slot: plain_words.marker(entry.citing, slot)
        if is_marker(slot)
        else plain_words.in_words(entry.citing, slot, {}).lstrip("+,: ")
        for slot, _ in counts.most_common(_SLOTS_LISTED)
    }


def of_typed_pattern(entry: Entry, id: str, pattern: ArticlePattern) -> Values:
    """Return the wording and positions that a pattern would get if saved in the meaning `id`."""
    positions = parse_positions(pattern.slots)
    pattern = msgspec.structs.replace(pattern, wording=None)
    meaning = entry.meaning_named(id) or Meaning(id=id, label="", count=0)
    entry = msgspec.structs.replace(entry, status="reviewed")
    (found,), _ = patterns_of(entry)(msgspec.structs.replace(meaning, patterns=(pattern,)))
    return {"wording": worded(entry, found), "positions": list(map(list, positions))}


def of_line(line: Line) -> Values:
    """Return what the editor shows of a line: its HTML, citation, and how it got its meaning."""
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
