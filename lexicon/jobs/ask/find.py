"""Finding the schemata that fit a pattern, however loosely it was typed."""

from collections.abc import Sequence
from os.path import commonprefix

from valgraph.cypher.store import Store
from valgraph.model.counts import tidy
from valgraph.model.entries.evidence import Sign
from valgraph.model.grammar.categories import CATEGORIES
from valgraph.model.grammar.slots import without_accents
from valgraph.model.search.inventory import EVERYDAY_CATEGORIES, Inventory, Parts, unknown_slot
from valgraph.model.search.patterns import (
    Finding,
    Match,
    Samples,
    Term,
    parse_pattern,
    write_pattern,
)
from valgraph.model.search.suggestions import close_to

_SUGGESTIONS = 5  # the most other patterns that a search suggests


def inventory(store: Store, lang: str | None) -> Inventory:
    """Return the slots that schemata have, in one language or in all."""
    rows = store.slots(lang)
    return Inventory(
        tuple(slot for slot, _ in rows),
        {slot: tuple(sorted(adverbials)) for slot, adverbials in rows if adverbials},
    )


def samples(store: Store, lang: str) -> Samples | None:
    """Return a verb, slot and word for example patterns, or None if the language has no schema."""
    rows = store.samples(lang)
    return Samples(*rows[0]) if rows else None


def find(store: Store, pattern: str, lang: str | None, limit: int | None) -> Finding:
    """Return the schemata that match a pattern, those with the most matching uses first.

    The result has up to `limit` of them, with the totals and other patterns that may have been
    meant.
    """
    written = parse_pattern(pattern)
    known = inventory(store, lang)
    # For each term: its likeliest interpretation, and then whatever else may have been meant.
    readings = known.read(written)
    terms = [each[0] for each in readings]
    total, verbs, matches = _search(store, terms, known, lang, limit)

    # Reading every word of the lexicon is slow, so it waits until nothing was found.
    if not total and any(term.word for term in terms):
        words = store.words(lang)
        for own in readings:
            if own[0].word and own[0].word not in words:
                own[:1] = _word_readings(own[0], words)
                if (
                    not own[0].slot
                    and Term(word := own[0].word or "") in written
                    and word not in words
                ):
                    raise unknown_slot(word, [write_pattern([each]) for each in own[1:]])
            elif own[0].word and own[0].slot and len(terms) == 1:
                own.append(own[0]._replace(slot=None))
        if (mended := [each[0] for each in readings]) != terms:
            terms = mended
            total, verbs, matches = _search(store, terms, known, lang, limit)

    suggestions = [
        write_pattern([*terms[:place], other, *terms[place + 1 :]])
        for place, own in enumerate(readings)
        for other in own[1:]
    ]
    left_out = {
        adverbial
        for term in terms
        if term.slot and term.category
        for slot in known.covered(term.slot)
        if slot.startswith("prepnp:")
        for adverbial in known.adverbials.get(slot, ())
    }
    return Finding(
        pattern=write_pattern(terms),
        matches=matches,
        total=total,
        verbs=verbs,
        suggestions=tuple(suggestions[:_SUGGESTIONS]),
        left_out=tuple(sorted(left_out)),
    )


def _word_readings(term: Term, words: Sequence[str]) -> list[Term]:
    """Return what a term may mean when its word is not among `words`, the likeliest first.

    That is the word with other accents; or the category that it is an everyday name for; or else
    the term itself, followed by categories and words that are spelt like it.
    """
    word = (term.word or "")[:100]
    plain = without_accents(word)
    if accented := sorted(each for each in words if without_accents(each) == plain):
        return [term._replace(word=each) for each in accented]
    categories: Sequence[str] = ()
    if term.slot is None or Parts.of(term.slot).is_typed:
        if category := EVERYDAY_CATEGORIES.get(word):
            return [Term(term.slot, category)]
        categories = close_to(word, CATEGORIES)
    return [
        term,
        *(Term(term.slot, each) for each in categories),
        *(term._replace(word=each) for each in close_to(word, words)),
    ]


def _search(
    store: Store, terms: Sequence[Term], known: Inventory, lang: str | None, limit: int | None
) -> tuple[int, int, list[Match]]:
    """Return how many schemata match, how many verbs have them, and the first `limit` matches."""
    wanted, hints = [], [""]
    for term in terms:
        slots = known.covered(term.slot) if term.slot else None
        phrases = () if term.category else slots or ()  # an adverbial's nouns have no category
        forms = [(each, slot) for slot in phrases for each in known.adverbials.get(slot, ())]
        holders = slots and [*slots, *{adverbial for adverbial, _ in forms}]
        hints.append(commonprefix(holders or []))  # noqa: RUF071 (these are no paths)
        wanted.append(
            {
                "slots": slots,
                "holders": holders,
                "forms": [Sign("form", adverbial, slot).key for adverbial, slot in forms],
                "category": term.category,
                "word": term.word,
            }
        )
    rows = store.find(
        hint=max(hints, key=len),
        terms=wanted,
        distinct=len({term.slot for term in terms if term.slot}),
        lang=lang,
        limit=limit,
    )
    matches = [
        Match(
            *(lang, verb, key, tidy(count), round(count / uses, 4) if uses else 0.0),
            *(", ".join(via), at_most, idiom or "", headword, tidy(uses)),
        )
        for lang, verb, key, count, via, at_most, idiom, headword, uses, _, _ in rows
    ]
    return (rows[0]["total"], rows[0]["verbs"], matches) if rows else (0, 0, [])
