"""Scoring uses of verbs against the lexicon."""

import unicodedata
from collections.abc import Mapping
from functools import lru_cache

from valgraph.analytics.evaluate.plausibility import Nouns, Plausibility, plausibility
from valgraph.cypher.store import Store
from valgraph.jobs.stored import fits
from valgraph.model.entries.entry import Entry, blank
from valgraph.model.errors import InputError
from valgraph.model.grammar.slots import NO_SLOTS, parse_headword, parse_slots, reflexive_slot

_ENTRIES_KEPT = 2_000  # how many entries a scorer caches


class Scorer:
    """Tells how plausible uses are by one language's entries, which it caches."""

    def __init__(self, store: Store, lang: str) -> None:
        language, nouns = store.one_language(lang), fits.read_latest(store, lang, "Fit.nouns", ())
        self._nouns = Nouns(nouns.anywhere, fits.knowledge_of(store, language).categories)

        @lru_cache(_ENTRIES_KEPT)
        def entry(lemma: str) -> Entry:
            return next(store.entries([(lang, lemma)]), blank(lang, lemma))

        self._entry = entry

    def __call__(self, verb: str, slots: Mapping[str, str | None]) -> Plausibility:
        """Score a use of `verb`. `slots` maps each of its slots to its head's lemma, or to None."""
        names = parse_slots(" ".join(slots) or NO_SLOTS)
        heads = (head and unicodedata.normalize("NFC", head).lower() for head in slots.values())
        if len(names) != len(slots):
            raise InputError("each key must be one slot, such as np:acc")
        lemma, reflexive = parse_headword(verb)
        given, entry = dict(zip(names, heads, strict=True)), self._entry(lemma)
        if reflexive:
            given.setdefault(reflexive_slot(entry.lang), None)
        return plausibility(entry, given, self._nouns)
