"""The table of all uses, a batch of verbs at a time, with the metadata of their documents."""

from collections.abc import Collection, Iterable, Iterator
from functools import partial

import polars as pl

from valgraph.analytics.concordance import use_table
from valgraph.cypher.store import Store
from valgraph.exports import selection
from valgraph.jobs.ask import look_up
from valgraph.jobs.export import bring_up_to_date
from valgraph.jobs.stored.documents import METADATA_KEY, fields_of
from valgraph.jobs.stored.language_parts import in_batches, uses_of
from valgraph.model.curation.decisions import stored_under
from valgraph.model.entries import headwords
from valgraph.model.entries.entry import Verb
from valgraph.model.errors import NotFoundError
from valgraph.support.progress import Progress
from valgraph.support.threads import in_threads

_THREADS = 2


def batches(
    store: Store,
    lang: str | None,
    verbs: Iterable[str] | None,
    without_sentences: Iterable[str],
    progress: Progress,
) -> Iterator[pl.DataFrame]:
    """Return the table of uses in batches, by language and verb, all with the same columns.

    `verbs` narrows it to some headwords, and `without_sentences` names sources whose `text` is left
    out. A wrong name is refused by this call, before any batch is made.
    """
    bring_up_to_date(store, lang, progress)
    withheld = selection.named_sources(without_sentences, store.sources())
    wanted, is_wanted = (
        (store.verbs(lang), pl.lit(True)) if verbs is None else _named(store, lang, verbs)
    )
    if not wanted:
        raise NotFoundError(look_up.not_found(store, "", lang))
    langs = sorted({verb.lang for verb in wanted})
    fields = pl.concat(fields_of(store, each) for each in langs)
    metadata = _Metadata(fields)

    def batch(lang: str, lemmas: list[str]) -> pl.DataFrame:
        uses = metadata.added_to(_uses(store, lang, lemmas).filter(is_wanted))
        text = pl.when(~pl.col("source").is_in(list(withheld))).then("text")
        return uses.select(pl.exclude("text"), text)

    jobs = (
        partial(batch, each, lemmas)
        for each in langs
        for lemmas in in_batches(verb for verb in wanted if verb.lang == each)
    )
    return in_threads(lambda job: job(), jobs, _THREADS)


def _named(store: Store, lang: str | None, names: Iterable[str]) -> tuple[list[Verb], pl.Expr]:
    """Return the verbs of these headwords, and an expression for which of their uses are wanted.

    A bare lemma selects its uses both with and without the reflexive marker.
    """
    verbs, conditions = set(), [pl.lit(False)]
    for name in selection.listed(names):
        entry, word = look_up.headword(store, name, lang)
        word = headwords.whole(entry) if look_up.is_lemma(name, entry) else word
        verbs.add(Verb(entry.lang, entry.lemma, entry.count))
        is_wanted = (pl.col("lang") == entry.lang) & (pl.col("verb") == entry.lemma)
        if word.idiom or word.marked is not None:
            is_wanted &= pl.col("idiom" if word.idiom else "headword") == word.name
        conditions.append(is_wanted)
    return sorted(verbs, key=lambda verb: (verb.lang, verb.lemma)), pl.any_horizontal(conditions)


def _uses(store: Store, lang: str, lemmas: Collection[str]) -> pl.DataFrame:
    entries = list(store.outlines([(lang, lemma) for lemma in lemmas]))
    stored = uses_of(store, lang, stored_under(lemmas, store.decisions(lang)))
    return use_table.table(lang, entries, store.placings(lang, lemmas), stored)


class _Metadata:
    """The documents' metadata, with a column for each field.

    A field that has the name of a column of the uses gets the prefix `document_`.
    """

    def __init__(self, fields: pl.DataFrame) -> None:
        name = pl.col("field")
        is_taken = name.is_in([*use_table.COLUMNS, *METADATA_KEY])
        fields = fields.with_columns(
            field=pl.when(is_taken).then("document_" + name).otherwise(name)
        )
        self._names = fields["field"].unique().sort()
        self._wide = fields.pivot(
            "field", self._names, index=METADATA_KEY, values="value", aggregate_function="first"
        )

    def added_to(self, uses: pl.DataFrame) -> pl.DataFrame:
        """Return the uses with their documents' fields. A sentence's own value overrides those."""
        of_documents = self._wide.filter(pl.col("sentence_fields").is_null())
        uses = uses.join(
            of_documents.drop("sentence_fields"),
            on=METADATA_KEY[:2],
            how="left",
            maintain_order="left",
        )
        return uses.update(self._wide, on=METADATA_KEY).drop("sentence_fields")
