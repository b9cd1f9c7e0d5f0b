"""The concordance of a verb's stored uses."""

import unicodedata
from collections.abc import Mapping

import msgspec
import polars as pl

from valgraph.analytics.concordance import placing
from valgraph.analytics.concordance.choosing import (
    Concordance,
    chosen,
    described,
    phrases_of,
)
from valgraph.analytics.curate.selections import spelt
from valgraph.analytics.uses.fillers import filler_lines
from valgraph.analytics.uses.signs import signs
from valgraph.cypher.store import Store
from valgraph.jobs.ask import look_up
from valgraph.jobs.stored.documents import documents_of
from valgraph.jobs.stored.language_parts import uses_of
from valgraph.model.curation.decisions import stored_under
from valgraph.model.curation.selection import Selection
from valgraph.model.entries import headwords
from valgraph.model.entries.entry import Entry
from valgraph.model.entries.evidence import is_sign
from valgraph.model.entries.meanings import Meaning
from valgraph.model.entries.schemata import Schema
from valgraph.model.errors import InputError, NotFoundError
from valgraph.model.grammar.categories import parse_category
from valgraph.model.grammar.slots import (
    REFLEXIVE_SLOTS,
    parse_fixed,
    parse_slots,
    schema_key,
)
from valgraph.model.search.lines import Choice, Metadata, any_of, any_schema, schemata_in, values_in
from valgraph.model.search.suggestions import close_to, did_you_mean, no_source
from valgraph.model.tables.stages import Counted

# Examples of the values of `evidence`, for the message about a wrong one.
_SIGNS = "negated", "passive", "objectless", "aspect perf", "np:acc as gen", "without np:dat"


def concordance(
    store: Store, verb: str, lang: str | None, wanted: Mapping[str, object]
) -> Concordance:
    """Return the concordance of a verb's stored uses, narrowed by `wanted`.

    `verb` is a headword as somebody typed it. `wanted` has fields of a Choice, also as typed.
    """
    entry, word = look_up.headword(store, verb, lang)
    shown = look_up.as_typed(entry, word, verb)
    choice = _choice(entry, wanted, bool(word.marked) and shown is not entry)
    if choice.meaning:  # `bać się` and an idiom number only the meanings that they show
        names = (
            [choice.meaning] if shown.meaning_named(choice.meaning) else values_in(choice.meaning)
        )
        if not (meanings := list(map(shown.meaning_named, names))) or not all(meanings):
            hint = did_you_mean(choice.meaning, (each.label for each in shown.meanings))
            raise NotFoundError(f"{entry.lemma} has no meaning {choice.meaning[:60]!r}{hint}")
        choice = msgspec.structs.replace(
            choice, meaning=any_of(each.id for each in meanings if each)
        )
    if shown is entry and choice.names_part_of_entry:
        word = headwords.whole(entry)
    if choice.source and choice.source not in (names := [each.name for each in store.sources()]):
        raise no_source(choice.source, names)
    counted, documents = counted_uses(store, entry), documents_of(store, entry.lang)
    found = Concordance(entry, word, chosen(entry, counted, choice, word), documents)
    found.choice = choice
    if not found.uses:
        found.why_empty = _unknown_value(entry, counted, choice, documents)
    return found


def _unknown_value(
    entry: Entry, counted: Counted, choice: Choice, documents: pl.DataFrame
) -> str | None:
    """Explain an empty concordance: name a chosen value that no use has, with a suggestion.

    Return None if each value occurs in some use.
    """
    phrases = phrases_of(counted, with_adjuncts=True)
    known = {
        "slot": pl.concat([phrases["slot"], phrases["observed_as"]]),
        "filler": pl.concat([phrases["head"], filler_lines(phrases).collect()["head"]]),
        "evidence": signs(counted)["label"],
        "frame": counted.uses["frame"],
        "document": counted.uses["document"],
    }
    for name, column in known.items():
        given, values = getattr(choice, name), column.drop_nulls().unique().to_list()
        wanted = values_in(given) if name in ("slot", "filler") else [given] * bool(given)
        if wanted and set(wanted).isdisjoint(values):
            typed = wanted[0]
            hint = did_you_mean(typed, values)
            if name == "document" and not hint:  # an author or a title, in place of an id
                own = documents.filter(pl.col("document").is_in(values))
                about = own.filter(pl.col("value").is_in(close_to(typed, own["value"])))
                ids = about["document"].unique().sort().head(3)
                hint = f"; did you mean {', '.join(ids)}?" * bool(len(ids))
            return f"No use of {entry.lemma} has the {name} {typed[:60]!r}{hint or '.'}"
    return None


def metadata(store: Store, lang: str) -> Metadata:
    """Return the metadata of all the documents of a language."""
    return described(documents_of(store, lang))


def cited(store: Store, entry: Entry) -> Metadata:
    """Return the metadata of the documents that an entry's examples come from."""
    owners: list[Schema | Meaning] = [*entry.all_schemata, *entry.meanings]
    ids = [each.document for owner in owners for each in owner.examples if each.document]
    return described(documents_of(store, entry.lang).filter(pl.col("document").is_in(ids)))


def counted_uses(store: Store, entry: Entry) -> Counted:
    """A verb's uses, with what its stored entry counts them for."""
    lemmas = stored_under([entry.lemma], store.decisions(entry.lang))
    stored = uses_of(store, entry.lang, lemmas)
    return placing.unpacked(store.placing(entry.lang, entry.lemma), entry.lemma, stored)


def _choice(entry: Entry, wanted: Mapping[str, object], reflexive: bool) -> Choice:
    """Check and normalise the typed fields of a Choice.

    `reflexive` says that the verb was typed with its marker, which a schema may then leave out.
    """
    given = {
        name: unicodedata.normalize("NFC", value).strip() if isinstance(value, str) else value
        for name, value in wanted.items()
        if value is not None
    }
    if "meaning" in given:
        given["meaning"] = str(given["meaning"])
    slot, equals, word = str(given.get("filler", "")).partition("=")
    if equals and word:
        given |= {"slot": slot, "filler": word}
    try:
        choice = msgspec.convert(given, Choice, strict=False)  # an address has numbers as text
    except msgspec.ValidationError as error:
        raise InputError(f"bad choice of lines: {error}".replace("`", "")) from None
    if choice.evidence and not is_sign(choice.evidence):
        shown = (sign for schema in entry.all_schemata for sign in schema.evidence)
        hint = (
            did_you_mean(choice.evidence, [*shown, *_SIGNS])
            or f"; they look like {', '.join(_SIGNS)}"
        )
        raise InputError(f"{choice.evidence[:60]!r} is no sign{hint}")
    keys = (_key(entry, parse_fixed(each), reflexive) for each in schemata_in(choice.schema))
    return msgspec.structs.replace(
        choice,
        schema=any_schema(keys) or None,
        slot=any_of(slot for each in values_in(choice.slot) for slot in _slots(entry, each))
        or None,
        pattern=spelt(Selection(pattern=choice.pattern), entry).pattern,
        category=choice.category and parse_category(choice.category),
    )


def _slots(entry: Entry, typed: str) -> list[str]:
    """Parse one slot as somebody typed it, and return the slots that it stands for.

    A preposition without a case stands for each case that the verb has with it.
    """
    known = sorted({slot for each in (*entry.all_schemata, *entry.dropped) for slot in each.slots})
    try:
        slots = parse_slots(typed)
    except InputError:
        if hint := did_you_mean(typed, known):
            raise InputError(f"{typed[:60]!r} is not a slot{hint}") from None
        raise
    if len(slots) != 1:
        raise InputError(f"{typed[:60]!r} is not one slot")
    (slot,) = slots
    with_cases = [each for each in known if each.startswith(f"{slot}:") and "#" not in each]
    if slot.startswith("prepnp") and slot not in known and with_cases:
        return with_cases
    return [slot + "".join(typed.partition("#")[1:])]


def _key(entry: Entry, slots: tuple[str, ...], reflexive: bool) -> str:
    """Return the key of the entry's schema with these slots, whatever it calls its marker.

    With `reflexive`, prefer the schema that has the reflexive marker, even if `slots` lack it.
    """
    plain = [slot for slot in slots if slot not in REFLEXIVE_SLOTS]
    marked = [schema_key([*plain, marker]) for marker in REFLEXIVE_SLOTS]
    keys = {schema.key for schema in (*entry.all_schemata, *entry.dropped)}
    fitting = (key for key in marked if key in keys and (reflexive or len(plain) < len(slots)))
    return next(fitting, schema_key(slots))
