"""Comparing two verbs, two sources, or the documents with two values of a field."""

import unicodedata
from collections.abc import Sequence

import polars as pl

from valgraph.analytics.concordance import placing
from valgraph.analytics.evaluate.differences import differences, differences_by_document
from valgraph.cypher.store import Store
from valgraph.jobs.ask import look_up
from valgraph.jobs.stored.documents import METADATA_KEY, fields_of
from valgraph.jobs.stored.fits import citing_of
from valgraph.jobs.stored.language_parts import in_batches, uses_of
from valgraph.model.counts import Count, tidy
from valgraph.model.curation.decisions import stored_under
from valgraph.model.entries.comparison import Difference
from valgraph.model.entries.entry import Entry
from valgraph.model.entries.headwords import Headword, verb_name
from valgraph.model.errors import InputError, NotFoundError
from valgraph.model.grammar.alphabets import alphabetical
from valgraph.model.grammar.slots import REFLEXIVE_SLOTS, schema_key
from valgraph.model.search.suggestions import did_you_mean, no_source
from valgraph.model.tables.observations import has_marker
from valgraph.support.limits import MIN_DOCUMENTS

_NAMED = 12  # how many known fields or values an error lists
_SOURCE_COUNTS = pl.Schema({"verb": str, "schema": str, "side": int, "count": float})


def compare_verbs(store: Store, first: str, second: str, lang: str | None) -> list[Difference]:
    """Compare each schema's share of two headwords' uses, those with the greatest shares first.

    What only one headword has by definition is left out of its schemata. Otherwise `uczyć` and
    `uczyć się`, or `brać udział` and `uczestniczyć`, could have no schema in common.
    """
    sides = [look_up.headword(store, verb, lang) for verb in (first, second)]
    (_, one), (_, other) = sides
    unshared = _defining(one) ^ _defining(other)
    ours, theirs = (
        _counts_without(entry, word, unshared & _defining(word)) for entry, word in sides
    )
    return _by_share(
        differences(f"{one.name} / {other.name}", ours, theirs, (one.uses, other.uses))
    )


def _defining(word: Headword) -> set[str]:
    """Return the slots that every use of a headword has. A marker is given under both its names."""
    slots = set(word.idiom.split(" ")) if word.idiom else set()
    return slots | set(REFLEXIVE_SLOTS) if word.marked or slots & set(REFLEXIVE_SLOTS) else slots


def _counts_without(entry: Entry, word: Headword, slots: set[str]) -> dict[str, Count]:
    """Count a headword's uses by schema, with `slots` taken out of each schema's key."""
    counts: dict[str, Count] = {}
    for schema in filter(word.has, entry.all_schemata):
        key = schema_key(slot for slot in schema.key.split(" ") if slot not in slots)
        counts[key] = tidy(counts.get(key, 0) + schema.count)
    return counts


def compare_sources(
    store: Store, first: str, second: str, verb: str | None, min_uses: float
) -> list[Difference]:
    """Compare the shares of verbs' schemata in the sources named `first` and `second`.

    Return the most certain difference of each verb that has `min_uses` in both, the greatest first.
    With `verb`, return a difference for every schema of that headword instead.
    """
    stored = {source.name: source for source in store.sources()}
    names = [unicodedata.normalize("NFC", name) for name in (first, second)]
    if missing := [name for name in names if name not in stored]:
        raise no_source(missing[0], stored)
    if len(langs := {stored[name].lang for name in names}) > 1:
        raise InputError("the two sources are in different languages")
    lang = langs.pop()
    entry, word = look_up.headword(store, verb, lang) if verb else (None, None)
    least = 0 if verb else min_uses
    rows = store.source_counts(lang, names[0], names[1], entry.lemma if entry else None, least)
    counts = pl.DataFrame(rows, _SOURCE_COUNTS, orient="row").with_columns(document="side")
    if entry and word:
        return _by_share(differences_by_document(_of_headword(counts, entry, word), 0, False))
    return _surest_of_each(differences_by_document(_by_headword(store, lang, counts), least, False))


def _of_headword(counts: pl.DataFrame, entry: Entry, word: Headword) -> pl.DataFrame:
    keys = [each.key for each in entry.all_schemata if word.has(each)]
    return counts.filter(pl.col("schema").is_in(keys)).with_columns(verb=pl.lit(word.name))


def _by_headword(store: Store, lang: str, counts: pl.DataFrame) -> pl.DataFrame:
    """Return the counts with the reflexive marker added to `verb` where the schema has it."""
    citing = citing_of(store.one_language(lang))
    marker = pl.when(has_marker(pl.col("schema"))).then(pl.lit(verb_name("", True, citing)))
    return counts.with_columns(verb=pl.concat_str("verb", marker, ignore_nulls=True))


def fields(store: Store, lang: str) -> dict[str, dict[str, int]]:
    """Return each field of the documents, with how many documents have each of its values."""
    found: dict[str, dict[str, int]] = {}
    counts = (
        fields_of(store, lang).drop("sentence_fields").unique().group_by("field", "value").len()
    )
    order = alphabetical(citing_of(store.one_language(lang)).alphabet)
    for field, value, count in sorted(counts.iter_rows(), key=lambda row: (row[0], order(row[1]))):
        found.setdefault(field, {})[value] = count
    return found


def compare_documents(
    store: Store, lang: str, field: str, values: Sequence[str], verb: str | None, min_uses: float
) -> list[Difference]:
    """Compare the shares of verbs' schemata between documents with two `values` of a field.

    Return the most certain difference of each verb that has `min_uses` on both sides, the greatest
    first. With `verb`, return a difference for every schema of that headword instead.
    """
    sides = _sides(fields_of(store, lang), field, values)
    enough = (
        min(sides.unique(["source", "document", "side"])["side"].value_counts()["count"])
        >= MIN_DOCUMENTS
    )
    if verb:
        entry, word = look_up.headword(store, verb, lang)
        counts = _of_headword(_counts(store, lang, [entry.lemma], sides), entry, word)
        return _by_share(differences_by_document(counts, 0, enough))
    verbs = [each for each in store.verbs(lang) if each.count >= 2 * min_uses]
    counts = pl.concat(_counts(store, lang, lemmas, sides) for lemmas in in_batches(verbs))
    return _surest_of_each(
        differences_by_document(_by_headword(store, lang, counts), min_uses, enough)
    )


def _sides(documents: pl.DataFrame, field: str, values: Sequence[str]) -> pl.DataFrame:
    """Return the documents, or groups of sentences, that have either value, with `side` 0 or 1."""

    def having(table: pl.DataFrame, column: str, typed: str, what: str) -> pl.DataFrame:
        wanted = unicodedata.normalize("NFC", typed).strip()
        alike = table.filter(pl.col(column).str.to_lowercase() == wanted.lower())
        if alike.is_empty():
            known = table[column].unique().sort()
            listed = "; ".join(known[:_NAMED]) + "; …" * (len(known) > _NAMED)
            hint = f"there are: {listed}" if listed else "`valgraph load` reads --metadata"
            hint = did_you_mean(typed, known) or f"; {hint}"
            raise NotFoundError(f"no document has the {what} {typed[:60]!r}{hint}")
        exact = alike.filter(pl.col(column) == wanted)
        return exact if len(exact) else alike

    own = having(documents, "field", field, "field")
    sides = pl.concat(
        having(own, "value", value, field).select(*METADATA_KEY, side=side)
        for side, value in enumerate(values)
    )
    if sides.select(METADATA_KEY).is_duplicated().any():
        raise InputError(f"name two different values of {field}")
    return sides


def _counts(store: Store, lang: str, lemmas: list[str], sides: pl.DataFrame) -> pl.DataFrame:
    """Count the uses of these verbs' listed schemata by `verb`, `schema`, `side` and `document`."""
    stored = uses_of(store, lang, stored_under(lemmas, store.decisions(lang)))
    uses = placing.listed(store.schema_placings(lang, lemmas), stored)
    sides = sides.with_columns(number=pl.struct("source", "document", "side").rank("dense"))
    by_sentence = uses.join(sides, on=METADATA_KEY)
    whole = sides.filter(pl.col("sentence_fields").is_null()).drop("sentence_fields")
    by_document = uses.join(sides, on=METADATA_KEY, how="anti").join(
        whole, on=["source", "document"]
    )
    return (
        pl.concat([by_sentence, by_document])
        .group_by("verb", "schema", "side", document="number")
        .agg(pl.col("count").sum())
    )


def _surest_of_each(found: list[Difference]) -> list[Difference]:
    """Keep each verb's first difference in a list that has the most certain first."""
    surest: dict[str, Difference] = {}
    for each in found:
        surest.setdefault(each.verb, each)
    return list(surest.values())


def _by_share(found: list[Difference]) -> list[Difference]:
    return sorted(
        found,
        key=lambda each: -each.first_count / each.first_uses - each.second_count / each.second_uses,
    )
