"""The concordance of a verb's stored uses."""

import unicodedata
from collections.abc import Mapping

import msgspec
import polars as pl

from valgraph.analytics import placing
from valgraph.analytics.concordance import Concordance, chosen, described
from valgraph.cypher.store import Store
from valgraph.jobs.ask import look_up
from valgraph.jobs.stored.documents import documents_of
from valgraph.jobs.stored.language_parts import uses_of
from valgraph.model.categories import parse_category
from valgraph.model.decisions import stored_under
from valgraph.model.entry import Entry
from valgraph.model.errors import InputError, NotFoundError
from valgraph.model.evidence import is_sign
from valgraph.model.search.lines import Choice, Metadata
from valgraph.model.slots import (
    REFLEXIVE_SLOTS,
    parse_fixed,
    parse_headword,
    parse_slots,
    schema_key,
)
from valgraph.model.tables.stages import Counted


def concordance(
    store: Store, verb: str, lang: str | None, wanted: Mapping[str, object]
) -> Concordance:
    """The lines of a verb as somebody typed it. `wanted` has fields of a Choice, as typed too."""
    entry, idiom = look_up.entry_and_idiom(store, verb, lang)
    reflexive = parse_headword(verb)[1] and not idiom
    if idiom:
        wanted = {**wanted, "idiom": idiom.key}
        # The idiom's own entry numbers only its meanings.
        if meaning := entry.of_idiom(idiom.key).meaning_named(str(wanted.get("meaning"))):
            wanted["meaning"] = meaning.id
    choice = _choice(entry, wanted, reflexive)
    if choice.source and choice.source not in {source.name for source in store.sources()}:
        raise NotFoundError(f"there is no source {choice.source!r}; `valgraph sources` lists them")
    found = chosen(entry, counted_uses(store, entry), choice, reflexive)
    return Concordance(entry, found, documents_of(store, entry.lang))


def metadata(store: Store, lang: str) -> Metadata:
    """What is known of all the documents of a language."""
    return described(documents_of(store, lang))


def cited(store: Store, entry: Entry) -> Metadata:
    """What is known of the documents of an entry's examples."""
    ids = [
        each.document for schema in entry.all_schemata for each in schema.examples if each.document
    ]
    return described(documents_of(store, entry.lang).filter(pl.col("document").is_in(ids)))


def counted_uses(store: Store, entry: Entry) -> Counted:
    """A verb's uses, with what its stored entry counts them for."""
    lemmas = stored_under([entry.lemma], store.decisions(entry.lang))
    stored = uses_of(store, entry.lang, lemmas)
    return placing.unpacked(store.placing(entry.lang, entry.lemma), entry.lemma, stored)


def _choice(entry: Entry, wanted: Mapping[str, object], reflexive: bool) -> Choice:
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
        raise InputError(
            f"{choice.evidence[:60]!r} is no sign; they look like negated, passive, "
            "aspect perf, np:acc as gen and without np:dat"
        )
    if choice.slot and len(parse_slots(choice.slot)) != 1:
        raise InputError(f"{choice.slot[:60]!r} is not one slot")
    return msgspec.structs.replace(
        choice,
        schema=choice.schema and _key(entry, parse_fixed(choice.schema), reflexive),
        slot=choice.slot and parse_slots(choice.slot)[0] + "".join(choice.slot.partition("#")[1:]),
        category=choice.category and parse_category(choice.category),
    )


def _key(entry: Entry, slots: tuple[str, ...], reflexive: bool) -> str:
    """The entry's key for these slots, whichever way it names the reflexive marker."""
    plain = [slot for slot in slots if slot not in REFLEXIVE_SLOTS]
    marked = [schema_key([*plain, marker]) for marker in REFLEXIVE_SLOTS]
    keys = {schema.key for schema in (*entry.all_schemata, *entry.dropped)}
    fitting = (key for key in marked if key in keys and (reflexive or len(plain) < len(slots)))
    return next(fitting, schema_key(slots))
