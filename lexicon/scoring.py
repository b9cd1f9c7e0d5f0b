"""Scoring uses of verbs against the lexicon."""

import unicodedata
from collections.abc import Mapping
from functools import lru_cache

from valgraph import building
from valgraph.analytics.curation import blank
from valgraph.analytics.plausibility import Fit, Nouns, fit_of
from valgraph.cypher.store import Store
from valgraph.model.entry import Entry
from valgraph.model.errors import InputError
from valgraph.model.slots import NO_SLOTS, parse_headword, parse_slots, reflexive_slot

_ENTRIES_KEPT = 2_000


class Scorer:
    """Tells how well uses fit one language's entries. It keeps what it reads, to be quick."""

    def __init__(self, store: Store, lang: str) -> None:
        language, model = building.last_build(store, lang, "nouns")
        self._nouns = Nouns(model["nouns"], building.knowledge_of(store, language).categories)

        @lru_cache(_ENTRIES_KEPT)
        def entry(lemma: str) -> Entry:
            return next(store.entries([(lang, lemma)]), blank(lang, lemma))

        self._entry = entry

    def __call__(self, verb: str, slots: Mapping[str, str | None]) -> Fit:
        """The fit of a verb with these slots, each with its head's lemma or None."""
        names = parse_slots(" ".join(slots) or NO_SLOTS)
        heads = (head and unicodedata.normalize("NFC", head).lower() for head in slots.values())
        if len(names) != len(slots):
            raise InputError("each key must be one slot, such as np:acc")
        lemma, reflexive = parse_headword(verb)
        given, entry = dict(zip(names, heads, strict=True)), self._entry(lemma)
        if reflexive:
            given.setdefault(reflexive_slot(entry.lang), None)
        return fit_of(entry, given, self._nouns)
