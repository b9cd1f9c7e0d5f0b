"""The idioms of an entry, each with its schemata and its usual complement."""

from collections import defaultdict

import polars as pl
from msgspec.structs import replace

from valgraph.analytics.drafts import Wording
from valgraph.analytics.idioms.citation import labels
from valgraph.analytics.idioms.fixed_words import IDIOM
from valgraph.analytics.plain_words import pattern
from valgraph.model.contents.counts import tidy
from valgraph.model.contents.schemata import Schema
from valgraph.model.entry import Entry, Idiom
from valgraph.model.reasons import IdiomReason
from valgraph.model.slots import SUBJECT_SLOTS, is_marker, schema_key
from valgraph.model.tables.fit import Fit, Knowledge
from valgraph.model.tables.stages import Counted, Idioms

_USUAL_SHARE = 0.2  # of an idiom's uses have a complement that is cited


def with_idioms(
    entries: list[Entry], counted: Counted, fit: Fit, knowledge: Knowledge, words: Wording
) -> list[Entry]:
    """The entries with their idioms and candidates. An idiom's schemata leave the verb's own."""
    found: defaultdict[str, list[Idiom]] = defaultdict(list)
    fitted = fit.habits.idioms.join(fit.idiom_partners, on=IDIOM, how="left")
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
    return [_with(each, found[each.lemma]) if each.lemma in found else each for each in entries]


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


def _with(entry: Entry, idioms: list[Idiom]) -> Entry:
    entry = replace(entry, idioms=tuple(idioms)).with_schemata(entry.schemata)
    return replace(
        entry,
        idioms=tuple(replace(each, citation=cited(each, entry)) for each in entry.idioms),
        idiom_candidates=tuple(each for each in idioms if each.status == "candidate"),
    )


def cited(idiom: Idiom, entry: Entry) -> str:
    """Its label, and the usual complements of the schema that has them most often."""

    def usual(schema: Schema) -> dict[str, float]:
        return {
            slot: count
            for slot, count in schema.slot_counts.items()
            if count >= _USUAL_SHARE * idiom.count
            and not (slot in schema.fixed or slot in SUBJECT_SLOTS or is_marker(slot))
        }

    schema = max(idiom.schemata, key=lambda each: max(usual(each).values(), default=0))
    left_out = {*schema.slots} - {*usual(schema), *schema.fixed, *SUBJECT_SLOTS}
    key = schema_key(each for each in schema.key.split(" ") if each not in left_out)
    # The verb stays as the label has it, whatever its subject.
    citing = replace(entry.citing, third="", third_reflexive="")
    return pattern(citing, entry.lemma, key, (), schema.categories(), idiom.label)
