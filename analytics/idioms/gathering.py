"""Add the idioms to entries, each with its schemata, its label and its usual complements."""

from collections import defaultdict

import polars as pl
from msgspec.structs import replace

from valgraph.analytics.idioms.citation import any_adjectives, labels, with_adjective
from valgraph.analytics.idioms.fixed_words import IDIOM
from valgraph.analytics.patterns.drafting import drafter
from valgraph.analytics.patterns.wording import cited
from valgraph.model.counts import tidy
from valgraph.model.entries.entry import Entry, Idiom
from valgraph.model.entries.meanings import Usage
from valgraph.model.entries.reasons import IdiomReason, Wording
from valgraph.model.grammar.slots import MAX_SLOTS
from valgraph.model.tables.fit import Fit, Knowledge
from valgraph.model.tables.observations import total
from valgraph.model.tables.stages import Counted, Idioms

# A slot is cited after the idiom's noun if the parser hung it there in this share of its uses.
_ON_NOUN = 0.5
# A genitive needs a smaller share, since a parser gives many of a noun's genitives to the verb.
_GENITIVES_ON_NOUN = 0.2


def with_idioms(
    entries: list[Entry], counted: Counted, fit: Fit, knowledge: Knowledge, words: Wording
) -> list[Entry]:
    """Return the entries with their idioms, and with the near misses as candidates.

    An idiom's schemata leave the verb's own list. `words` puts the reason for each idiom into
    words.
    """
    found: defaultdict[str, list[Idiom]] = defaultdict(list)
    fitted = fit.habits.idioms.join(fit.idiom_partners, on=IDIOM, how="left")
    phrases = counted.arguments.join(counted.uses["row", "idiom"].drop_nulls(), on="row")
    of_nouns, adjectives = _of_nouns(phrases), any_adjectives(phrases, knowledge)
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
                of_noun=of_nouns.get((verb, row["idiom"]), ()),
                modified=with_adjective(label, adjectives.get((verb, row["idiom"]), {})),
            )
        )
    return [
        _with_own_idioms(each, found[each.lemma]) if each.lemma in found else each
        for each in entries
    ]


def _described(counted: Counted, fitted: Idioms, knowledge: Knowledge) -> pl.DataFrame:
    """Return a row for each idiom or candidate of these verbs, the best score first.

    An idiom that is not among the `fitted` ones was asked for by a person. It gets the score 1, and
    a label from its uses. `has_uses` is true where some use counts for the idiom.
    """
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


def _of_nouns(phrases: pl.DataFrame) -> dict[tuple[str, str], tuple[str, ...]]:
    """Return the slots that hang on each idiom's noun, as in *stanąć w obronie kogoś*."""
    hung = total(pl.col("count") * (pl.col("position") >= MAX_SLOTS))
    slots = phrases.group_by(*IDIOM, "slot").agg(share=hung / total())
    least = pl.when(slot="np:gen").then(_GENITIVES_ON_NOUN).otherwise(_ON_NOUN)
    own = slots.filter(pl.col("share") >= least).group_by(IDIOM).agg(pl.col("slot").sort())
    return {(verb, idiom): tuple(slots) for verb, idiom, slots in own.iter_rows()}


def _with_own_idioms(entry: Entry, idioms: list[Idiom]) -> Entry:
    """Put the idioms into one entry, each cited with the complements of its first pattern."""
    entry = replace(entry, idioms=tuple(idioms)).with_schemata(entry.schemata)
    patterns = drafter(entry)

    def with_citation(idiom: Idiom) -> Idiom:
        first, *_ = patterns([Usage.whole(each) for each in idiom.schemata], False)
        return replace(idiom, citation=cited(entry, first))

    return replace(
        entry,
        idioms=tuple(map(with_citation, entry.idioms)),
        idiom_candidates=tuple(each for each in idioms if each.status == "candidate"),
    )
