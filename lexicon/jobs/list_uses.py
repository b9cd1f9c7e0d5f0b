"""The table of all uses, a batch of verbs at a time, with the metadata of their documents."""

from collections.abc import Collection, Iterable, Iterator
from functools import partial

import polars as pl

from valgraph.analytics.concordance import use_table
from valgraph.cypher.store import Store
from valgraph.exports import selection
from valgraph.jobs.ask import look_up
from valgraph.jobs.export import bring_up_to_date
from valgraph.jobs.stored.documents import PART, fields_of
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
    """Tables with the same columns, by language and verb. Every name is checked at once."""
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
    """The verbs of these headwords, and which of their uses are wanted. A lemma has both."""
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
    """A column for each field. One that has the name of another column gets `document_` first."""

    def __init__(self, fields: pl.DataFrame) -> None:
        name = pl.col("field")
        is_taken = name.is_in([*use_table.COLUMNS, *PART])
        fields = fields.with_columns(
            field=pl.when(is_taken).then("document_" + name).otherwise(name)
        )
        self._names = fields["field"].unique().sort()
        self._wide = fields.pivot(
            "field", self._names, index=PART, values="value", aggregate_function="first"
        )

    def added_to(self, uses: pl.DataFrame) -> pl.DataFrame:
        """The uses with their documents' fields, over which a sentence's own hold."""
        of_documents = self._wide.filter(pl.col("sentence_fields").is_null())
        uses = uses.join(
            of_documents.drop("sentence_fields"), on=PART[:2], how="left", maintain_order="left"
        )
        return uses.update(self._wide, on=PART).drop("sentence_fields")
