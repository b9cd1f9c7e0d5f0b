"""Finding the schemata and meanings of uses in new text, by the stored fit and entries."""

from collections.abc import Sequence
from itertools import accumulate
from threading import Lock
from typing import NamedTuple

import polars as pl

from valgraph.analytics import pipeline
from valgraph.analytics.entries import corrections
from valgraph.cypher.store import Store
from valgraph.jobs.stored import fits
from valgraph.jobs.stored.language_parts import uses_of
from valgraph.loader.corpus_reader import Analysis, observe
from valgraph.loader.profile import load_profile
from valgraph.model.curation.decisions import stored_under
from valgraph.model.entries.meanings import numbers
from valgraph.model.entries.outline import Outline
from valgraph.model.tables.observations import USE_ID
from valgraph.model.tables.stages import CUES, Counted, columns

# The columns of the three tables of `_Listed`.
_LISTED = CUES, columns("verb schema label"), columns("verb meaning number")


class UseCounter:
    """Analyses the uses in a block of new text as a build analysed the stored ones.

    It stores nothing, and several threads may call it.
    """

    def __init__(self, store: Store, lang: str) -> None:
        self._store, self._decisions = store, store.decisions(lang)
        language, self._fit = store.one_language(lang), fits.read_latest(store, lang, "Fit")
        corrected = corrections.gathered(self._decisions, store.articles(lang))
        known = fits.knowledge_of(store, language)._replace(corrections=corrected)
        self._knowledge = known._replace(encoder=fits.encoder_of(store, language))
        self.profile = load_profile(lang, language.rules)
        self._lock = Lock()
        self._entries: dict[str, _Listed] = {}
        self._stored_uses: dict[str, Counted] = {}

    def counted(self, analysis: Analysis) -> Counted:
        """Return the uses in a block of sentences, with the schema and idiom each counts for.

        Sentences, from which uses get their ids, are kept only if a decision could name a use.
        """
        corrected = self._knowledge.corrections
        observed = observe(analysis, with_sentences=bool(corrected.moves or corrected.articles))
        observed = observed.with_columns(source=pl.lit(None, pl.String)).with_row_index("row")
        return pipeline.count(observed, self._knowledge, self._fit)[1]

    def marks(self, counted: Counted) -> pl.DataFrame:
        """Return what `annotate` marks on each use whose schema its verb's entry lists.

        The columns include `row`, `schema`, the `meaning` with its `number`, and an idiom's
        `label`.
        """
        verbs = set(counted.uses["verb"].unique())
        with self._lock:
            self._read(verbs - self._entries.keys())
        cues, schemata, numbered = (
            pl.DataFrame(
                [row for verb in verbs for row in self._entries[verb][at]], of, orient="row"
            )
            for at, of in enumerate(_LISTED)
        )
        of_spread_verbs = [
            self._stored_uses[verb] for verb in sorted(verbs & self._stored_uses.keys())
        ]
        together = _joined([counted, *of_spread_verbs])
        uses = pipeline.with_meanings(together, cues, self._fit, self._knowledge).uses
        uses = uses.select("row", "verb", "schema", "meaning", "source", USE_ID)
        new, stored = uses.filter(pl.col("source").is_null()), uses.drop_nulls("source")
        stored = stored.select("verb", "id", "meaning").unique(["verb", "id"], keep="first")
        return (
            new.update(stored, on=["verb", "id"])
            .join(schemata, on=["verb", "schema"])
            .join(numbered, on=["verb", "meaning"], how="left")
        )

    def _read(self, verbs: set[str]) -> None:
        """Read and cache these verbs' entries.

        If a verb's article is spread, new uses follow the assigned ones, so read its uses too.
        """
        lang = self._knowledge.lang
        self._entries |= dict.fromkeys(verbs, _Listed([], [], []))
        for entry in self._store.outlines([(lang, verb) for verb in verbs]):
            self._entries[entry.lemma] = _Listed.of(entry)
        articles = self._knowledge.corrections.articles
        if spread := [verb for verb in verbs if verb in articles and articles[verb].spread]:
            stored = uses_of(self._store, lang, stored_under(spread, self._decisions))
            counted = pipeline.count(stored, self._knowledge, self._fit)[1]
            self._stored_uses |= {verb: counted.of_verbs([verb]) for verb in spread}


class _Listed(NamedTuple):
    """An entry's cues, schemata and meaning numbers, as rows with the columns of `_LISTED`."""

    cues: list[tuple[str, str, str, int]]
    schemata: list[tuple[str, str, str | None]]
    numbers: list[tuple[str, str, str]]

    @classmethod
    def of(cls, entry: Outline) -> "_Listed":
        verb, plain = entry.lemma, [(each.key, None) for each in entry.schemata]
        of_idioms = [(each.key, idiom.label) for idiom in entry.idioms for each in idiom.schemata]
        return cls(
            [(verb, cue, meaning, rank) for rank, (cue, meaning) in enumerate(entry.cues)],
            [(verb, key, label) for key, label in (*plain, *of_idioms)],
            [(verb, *each) for each in numbers((m.id, m.parent) for m in entry.meanings).items()],
        )


def _joined(parts: Sequence[Counted]) -> Counted:
    """Concatenate counted uses, renumbering the rows of all but the first so that none clash."""
    first_rows = accumulate((each.uses.select(pl.max("row")).item() or 0) + 1 for each in parts)
    row = pl.col("^row$")
    shifted = (
        [table.with_columns(row + first) for table in each]
        for each, first in zip(parts, [0, *first_rows], strict=False)
    )
    return Counted._make(pl.concat(own, how="diagonal") for own in zip(*shifted, strict=True))
