"""Joining a saved article to the corpus: the entry that they give, and what needs another look."""

import re
from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from valgraph.analytics.curate.schemata import UNATTESTED, unattested
from valgraph.analytics.patterns.fitting import patterns_of
from valgraph.analytics.patterns.plain_words import by_lemmas
from valgraph.model.counts import Count, tidy
from valgraph.model.curation.article import Article, ArticleExample, ArticleMeaning
from valgraph.model.curation.decisions import Change, Decision, Revisit
from valgraph.model.entries.entry import Entry, Idiom
from valgraph.model.entries.meanings import Meaning
from valgraph.model.entries.schemata import Example, Span

_CUT = "…"


def with_text(entry: Entry, article: Article) -> Entry:
    """Return the entry with the article's meanings, text and status in place of its own.

    The uses must have been sorted by this article already, since each meaning takes its counts from
    the entry's meaning with the same id.
    """
    counted, notes = {each.id: each for each in entry.meanings}, article.notes

    def meaning(own: ArticleMeaning, parent: ArticleMeaning | None) -> Meaning:
        id = own.id or ""
        return replace(
            counted.get(id) or Meaning(id=id, label="", count=0),
            label=own.title or entry.lemma,
            curated=article.is_own(own),
            roles={slot: role for p in own.patterns for slot, role in p.roles.items()} | own.roles,
            parent=parent and parent.id,
            marked=own.is_marked(article.verb),
            examples=tuple(filter(None, (_example(each, entry, id) for each in own.examples))),
            **{
                name: getattr(own, name)
                for name in ("name", "idiom", "definition", "links", "labels", "patterns")
            },
        )

    signed = (notes.who, notes.when) if notes.who and notes.when else None
    meanings = tuple(meaning(*each) for each in article.walk())
    return replace(entry, meanings=meanings, status=notes.status, signed=signed, quoted={})


def _example(example: ArticleExample, entry: Entry, meaning: str) -> Example | None:
    """Return an article's example as an entry shows it, or None if its sentence is gone."""
    if example.text:
        return Example(example.text, "", None, (), None, meaning=meaning)
    found = entry.quoted.get(example.use or "")
    return shortened(found, *example.keep) if found and example.keep else found


def words_of(text: str) -> list[tuple[int, int]]:
    """Return the start and end of each word of a sentence, with any punctuation attached to it."""
    return [found.span() for found in re.finditer(r"\S*\w\S*", text)]


def shortened(example: Example, first: int, last: int) -> Example:
    """Cut an example down to its words from `first` to `last`, counted from 1. `…` marks a cut.

    >>> whole = Example("Rano, jak zawsze, pił kawę.", "", None, (Span("verb", 18, 21),), None)
    >>> short = shortened(whole, 4, 5)
    >>> short.text, short.spans
    ('…pił kawę.', (Span(label='verb', start=1, end=4),))
    """
    words, text = words_of(example.text), example.text
    first, last = min(first, len(words)), min(last, len(words))  # a new parse may have fewer
    start = words[first - 1][0] if first > 1 else 0
    kept = text[start : words[last - 1][1]].rstrip(",;:") if last < len(words) else text[start:]
    shift, end = len(_CUT) * bool(start) - start, start + len(kept)
    spans = tuple(
        Span(label, max(left, start) + shift, min(right, end) + shift)
        for label, left, right in example.spans
        if left < end and right > start
    )
    return replace(example, text=_CUT * bool(start) + kept + _CUT * (end < len(text)), spans=spans)


def with_idioms_judged(draft: Entry, article: Article) -> Entry:
    """Give a draft's idioms the statuses that the article notes: accepted, added or rejected.

    No count changes, because the draft's uses already count for just the article's idioms. An idiom
    that was asked for and has no uses is listed too, with its fixed slots as its only schema.
    """
    known = {each.key: each for each in (*draft.idioms, *draft.idiom_candidates)}
    for key, status in article.notes.idioms.items():
        # Without a sentence to show their inflection, its words are cited by their lemmas.
        label = " ".join([draft.lemma, *by_lemmas(draft.citing, key).values()])
        unseen = Idiom(
            key=key,
            label=label,
            citation=label,
            count=0,
            status=status,
            score=0.0,
            reason=UNATTESTED,
        )
        idiom = replace(known.get(key, unseen), status=status)
        if status != "rejected" and not idiom.schemata:
            idiom = replace(idiom, schemata=(replace(unattested(key, status), idiom=key),))
        known[key] = idiom
    return replace(
        draft,
        idioms=tuple(each for each in known.values() if each.schemata),
        idiom_candidates=tuple(each for each in known.values() if not each.schemata),
    )


def unfitted(entry: Entry) -> Count:
    """How many uses have a meaning, but fit none of its patterns."""
    patterns = patterns_of(entry)
    return tidy(sum(each.count for meaning in entry.meanings for each in patterns(meaning)[1]))


def revisits(entry: Entry, article: Article, last: Decision) -> Iterator[Revisit]:
    """Yield the worklist's lines for a verb. `last` is the latest revision of its article.

    They report examples whose sentences are gone. After a review, they also report meanings that
    have lost all their uses, and any rise in the uses that have no meaning or fit no pattern.
    """
    line = partial(Revisit, entry.lang, entry.lemma, who=last.who, when=last.when)
    notes, written = article.notes, article.by_id
    if entry.reviewed:
        if (more := tidy(entry.unsorted - notes.unsorted)) > 0:
            yield line(Change.UNSORTED, uses=more)
        if (more := tidy(unfitted(entry) - notes.unfitted)) > 0:
            yield line(Change.UNFITTED, uses=more)
    for meaning in (each for each in entry.meanings if each.id in written):
        if meaning.id in notes.attested and not meaning.count:
            yield line(Change.MEANING_EMPTY, meaning=meaning.label)
        if len(meaning.examples) < len(written[meaning.id].examples):
            yield line(Change.SENTENCE_GONE, meaning=meaning.label)
