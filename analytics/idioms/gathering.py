"""The idioms of an entry, each with its schemata and its usual complement."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

import polars as pl
from msgspec.structs import replace

from valgraph.analytics.drafts import Wording
from valgraph.analytics.idioms.citation import labels
from valgraph.analytics.idioms.fixed_words import IDIOM
from valgraph.model.entry import Entry, Idiom, Schema, tidy
from valgraph.model.reasons import IdiomReason
from valgraph.model.search.inventory import Parts
from valgraph.model.slots import SUBJECT_SLOTS, is_marker
from valgraph.model.tables.fit import Knowledge
from valgraph.model.tables.stages import Counted, Idioms

_USUAL_SHARE = 0.2  # of an idiom's uses have a complement that is cited
_BEINGS = ("person", "group", "animal")

OpenSlots = Mapping[str, Sequence[str]]


def with_idioms(
    entries: list[Entry], counted: Counted, fitted: Idioms, knowledge: Knowledge, words: Wording
) -> list[Entry]:
    """The entries with their idioms and candidates. An idiom's schemata leave the verb's own."""
    found: defaultdict[str, list[Idiom]] = defaultdict(list)
    for row in _described(counted, fitted, knowledge).iter_rows(named=True):
        verb, label, partner = row["verb"], row["label"], row["partner"]
        # A fixed subject is cited with an inflected verb, whose partner's form is not known.
        if partner and verb in label.split(" "):
            partner = " ".join(partner if word == verb else word for word in label.split(" "))
        found[verb].append(
            Idiom(
                key=row["idiom"],
                label=label,
                citation=label,
                count=tidy(row["count"]),
                status="kept" if row["has_uses"] else "candidate",
                score=round(row["score"], 2),
                reason=words(knowledge.settings, IdiomReason(row["reason"]), row["idiom"], None),
                partner=partner,
            )
        )
    return [
        _with(each, found[each.lemma], knowledge.open_slots) if each.lemma in found else each
        for each in entries
    ]


def _described(counted: Counted, fitted: Idioms, knowledge: Knowledge) -> pl.DataFrame:
    """What the fit says of these verbs' idioms, and the same of those that it lacks."""
    verb, merged = pl.col("verb"), dict(knowledge.corrections.lemmas)
    is_merged = verb.is_in(list(merged))
    own = (
        fitted.sort(is_merged, -pl.col("score"), "verb")
        .with_columns(verb.replace(merged), label=pl.when(~is_merged).then("label"))
        .unique(IDIOM, keep="first")
        .join(counted.uses, on="verb", how="semi")
    )
    used = counted.uses.select(*IDIOM, has_uses=True).drop_nulls().unique()
    table = own.join(used, on=IDIOM, how="full", coalesce=True)
    if len(unnamed := table.filter("has_uses", pl.col("label").is_null())):
        verbs = verb.is_in(unnamed["verb"].implode())
        made = labels(Counted(*(each.filter(verbs) for each in counted)), knowledge)
        table = table.update(made.join(unnamed, on=IDIOM, how="semi"), on=IDIOM)
    return (
        table.with_columns(
            pl.col("label").fill_null(pl.when("has_uses").then(verb + " " + pl.col("idiom"))),
            pl.col("score").fill_null(1.0),
            pl.col("count").fill_null(0.0),
            pl.col("reason").fill_null(IdiomReason.ASKED_FOR.value),
        )
        .drop_nulls("label")
        .sort(-pl.col("score"), "idiom")
    )


def _with(entry: Entry, idioms: list[Idiom], open_slots: OpenSlots) -> Entry:
    entry = replace(entry, idioms=tuple(idioms)).with_schemata(entry.schemata)
    return replace(
        entry,
        idioms=tuple(replace(each, citation=cited(each, open_slots)) for each in entry.idioms),
        idiom_candidates=tuple(each for each in idioms if each.status == "candidate"),
    )


def cited(idiom: Idiom, open_slots: OpenSlots) -> str:
    """Its label, and the usual complements of the schema that has them most often."""

    def usual(schema: Schema) -> dict[str, float]:
        return {
            slot: count
            for slot, count in schema.slot_counts.items()
            if count >= _USUAL_SHARE * idiom.count
            and not (slot in schema.fixed or slot in SUBJECT_SLOTS or is_marker(slot))
        }

    schema = max(idiom.schemata, key=lambda each: max(usual(each).values(), default=0))
    categories = schema.categories()
    slots = sorted(usual(schema), key=lambda slot: not slot.startswith("np:"))
    parts = (in_words(slot, next(iter(categories.get(slot, ())), ""), open_slots) for slot in slots)
    return " ".join([idiom.label, *parts]).replace(" ,", ",")


def in_words(slot: str, category: str, open_slots: OpenSlots) -> str:
    """An open slot as a dictionary cites it, or in the notation if there are no words for it.

    >>> words = {"loc": ["kimś", "czymś"]}
    >>> in_words("prepnp:w:loc", "event", words), in_words("infp", "", words)
    ('w czymś', '+ infp')
    """
    parts = Parts.of(slot)
    names = parts.slot, *((parts.case, parts.kind) if parts.is_typed else ())
    if not (found := next(filter(None, (open_slots.get(name or "") for name in names)), None)):
        return f"+ {parts.slot}"
    preposition = (parts.word or "").replace("_", " ") if parts.kind == "prepnp" else ""
    return f"{preposition} {found[0 if category in _BEINGS else -1]}".strip()
