"""Comparing two verbs, two sources, or the documents with two values of a field."""

import unicodedata
from collections.abc import Iterator, Sequence

import polars as pl

from valgraph.analytics import placing
from valgraph.analytics.differences import differences, differences_by_document
from valgraph.cypher.store import Store
from valgraph.jobs.ask import look_up
from valgraph.jobs.stored.documents import documents_of, sentence_fields_of
from valgraph.jobs.stored.language_parts import PART_ROWS, uses_of
from valgraph.model.comparison import Difference, as_compared
from valgraph.model.decisions import stored_under
from valgraph.model.documents import CITATION, usual_name
from valgraph.model.entry import Verb
from valgraph.model.errors import InputError, NotFoundError
from valgraph.support.limits import MIN_DOCUMENTS

_NAMED = 12
_PART = ["source", "document", "sentence_fields"]  # the last is null for a whole document


def compare_verbs(store: Store, first: str, second: str, lang: str | None) -> list[Difference]:
    """Every schema of either verb, the one with the greatest shares first."""
    one, other = entries = [
        as_compared(look_up.entry(store, verb, lang), verb) for verb in (first, second)
    ]
    ours, theirs = ({schema.key: schema.count for schema in each.all_schemata} for each in entries)
    pair = {f"{one.lemma} / {other.lemma}": (ours, theirs)}
    return _by_share(differences(pair, (one.count, other.count)))


def compare_sources(
    store: Store, first: str, second: str, verb: str | None, min_uses: float
) -> list[Difference]:
    """Each verb's surest difference, the greatest first; or every schema of one verb."""
    stored = {source.name: source for source in store.sources()}
    names = [unicodedata.normalize("NFC", name) for name in (first, second)]
    if missing := [name for name in names if name not in stored]:
        raise NotFoundError(f"there is no source {missing[0]!r}; `valgraph sources` lists them")
    if len(langs := {stored[name].lang for name in names}) > 1:
        raise InputError("the two sources are in different languages")
    lang = langs.pop()
    entry = look_up.entry(store, verb, lang) if verb else None
    counts = store.source_counts(lang, names[0], names[1], entry, 0 if verb else min_uses)
    found = differences(counts)
    return _by_share(found) if verb else _surest_of_each(found)


def fields(store: Store, lang: str) -> dict[str, dict[str, int]]:
    """Each field of the documents, with how many documents have each of its values."""
    found: dict[str, dict[str, int]] = {}
    counts = (
        _described(store, lang).drop("sentence_fields").unique().group_by("field", "value").len()
    )
    for field, value, count in counts.sort("field", "value").iter_rows():
        found.setdefault(field, {})[value] = count
    return found


def compare_documents(
    store: Store, lang: str, field: str, values: Sequence[str], verb: str | None, min_uses: float
) -> list[Difference]:
    """As for sources, between the documents that have one value of a field and another."""
    sides = _sides(_described(store, lang), field, values)
    enough = (
        min(sides.unique(["source", "document", "side"])["side"].value_counts()["count"])
        >= MIN_DOCUMENTS
    )
    if verb:
        entry = look_up.entry(store, verb, lang)
        counts = _counts(store, lang, [entry.lemma], sides)
        counts = counts.filter(pl.col("schema").is_in([each.key for each in entry.all_schemata]))
        return _by_share(differences_by_document(counts, 0, enough))
    verbs = [each for each in store.verbs(lang) if each.count >= 2 * min_uses]
    counts = pl.concat(_counts(store, lang, lemmas, sides) for lemmas in _batches(verbs))
    return _surest_of_each(differences_by_document(counts, min_uses, enough))


def _described(store: Store, lang: str) -> pl.DataFrame:
    """The fields of documents, and of those of their sentences that have `sentence_fields`.

    What has no `author`, `title` or `year` gets the one that its citation shows.
    """
    pair = pl.col("sentence_fields").str.split("\t")
    of_sentences = (
        sentence_fields_of(store, lang)
        .with_columns(pair=pair)
        .explode("pair")
        .with_columns(pl.col("pair").str.splitn("=", 2).struct.rename_fields(["field", "value"]))
        .unnest("pair")
    )
    known = pl.concat([documents_of(store, lang), of_sentences], how="diagonal")
    names = known["field"].unique().sort()
    derived = [
        known.filter(field=name).with_columns(
            value=pl.col("value").str.extract(r"(\d{4})" if part == "date" else "(.+)"),
            field=pl.lit("year" if part == "date" else part),
        )
        for part, usual in CITATION.items()
        for each in usual
        for name in names
        if usual_name(name) == each
    ]
    return pl.concat([known, *derived]).drop_nulls("value").unique([*_PART, "field"], keep="first")


def _sides(documents: pl.DataFrame, field: str, values: Sequence[str]) -> pl.DataFrame:
    """The documents, or parts of them, that have either value, each with its `side`."""

    def having(table: pl.DataFrame, column: str, typed: str, what: str) -> pl.DataFrame:
        wanted = unicodedata.normalize("NFC", typed).strip()
        alike = table.filter(pl.col(column).str.to_lowercase() == wanted.lower())
        if alike.is_empty():
            known = table[column].unique().sort()
            listed = "; ".join(known[:_NAMED]) + "; …" * (len(known) > _NAMED)
            hint = f"there are: {listed}" if listed else "`valgraph load` reads --metadata"
            raise NotFoundError(f"no document has the {what} {typed[:60]!r}; {hint}")
        exact = alike.filter(pl.col(column) == wanted)
        return exact if len(exact) else alike

    own = having(documents, "field", field, "field")
    sides = pl.concat(
        having(own, "value", value, field).select(*_PART, side=side)
        for side, value in enumerate(values)
    )
    if sides.select(_PART).is_duplicated().any():
        raise InputError(f"name two different values of {field}")
    return sides


def _batches(verbs: Sequence[Verb]) -> Iterator[list[str]]:
    """Lemmas whose uses fit in memory together. Neighbours in the alphabet share their chunks."""
    batch, uses = [], 0.0
    for verb in verbs:
        batch.append(verb.lemma)
        uses += verb.count
        if uses >= PART_ROWS:
            yield batch
            batch, uses = [], 0
    yield batch


def _counts(store: Store, lang: str, lemmas: list[str], sides: pl.DataFrame) -> pl.DataFrame:
    """How often each document of either side has each schema that these verbs' entries list."""
    stored = uses_of(store, lang, stored_under(lemmas, store.decisions(lang)))
    uses = placing.listed(store.schema_placings(lang, lemmas), stored)
    sides = sides.with_columns(number=pl.struct("source", "document", "side").rank("dense"))
    by_sentence = uses.join(sides, on=_PART)
    whole = sides.filter(pl.col("sentence_fields").is_null()).drop("sentence_fields")
    by_document = uses.join(sides, on=_PART, how="anti").join(whole, on=["source", "document"])
    return (
        pl.concat([by_sentence, by_document])
        .group_by("verb", "schema", "side", document="number")
        .agg(pl.col("count").sum())
    )


def _surest_of_each(found: list[Difference]) -> list[Difference]:
    surest: dict[str, Difference] = {}
    for each in found:
        surest.setdefault(each.verb, each)
    return list(surest.values())


def _by_share(found: list[Difference]) -> list[Difference]:
    return sorted(
        found,
        key=lambda each: -each.first_count / each.first_uses - each.second_count / each.second_uses,
    )
