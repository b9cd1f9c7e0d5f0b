"""Compute the *signs* that tell an idiom from a pair that is merely common.

*Brać książkę* may be as common as *brać udział*. But *książka* goes with many verbs, while *udział*
has few uses without *brać*. One sign of that is logDice:

>>> nouns = pl.DataFrame({"head": ["udział", "książka"], "noun_uses": [50, 3000]})
>>> pairs = nouns.with_columns(count=40, uses=1000)
>>> pairs.select("head", _association(size=1e6)["log_dice"].round(1)).rows()
[('udział', 10.3), ('książka', 8.4)]

The signs compare the pair with the same noun under other verbs, and with the other nouns in the
same slot. No sign names a word, so what was learnt of them in one language holds in another. They
are the features of the trees in `scoring.py`, which refer to them by name.
"""

from typing import NamedTuple

import polars as pl

from valgraph.analytics.idioms.fixed_words import WORD, key_of
from valgraph.analytics.idioms.pairs import HUNG, LEAST_USES, SHAPES, SLOT
from valgraph.analytics.uses.fillers import log_dice
from valgraph.model.grammar.slots import OBJECT_SLOTS, SUBJECT_SLOTS
from valgraph.model.tables.fit import Headwords
from valgraph.model.tables.observations import row_hash, total
from valgraph.model.tables.stages import CategoryTable, JudgedVerbs
from valgraph.support.parts import Parts

MISSING = -9.0  # the value of a sign that the sources cannot show
# Broad groups of the noun categories. The first three are the abstract ones.
CATEGORY_GROUPS = {
    "doing": ("act", "event", "process", "phenomenon"),
    "mental": ("cognition", "feeling", "state", "attribute", "motive", "relation"),
    "saying": ("communication",),
    "body": ("body",),
    "being": ("person", "group", "animal"),
    "thing": ("artifact", "object", "substance", "food", "plant", "shape"),
    "place": ("location",),
    "time": ("time", "quantity"),
}
_FORMS = (*SHAPES, *HUNG)
# A pair with one use is judged only if its slot has this many different nouns.
_FILLERS_FOR_SINGLES = 4
_STEM = 5  # a noun looks derived from a verb if they start with this many of the same letters

count, name = pl.col("count"), pl.col("name")
_IN_SLOT = row_hash(["name", "head"])
_ABSTRACT = pl.col("doing") + pl.col("mental") + pl.col("saying")


def _mean(value: str | pl.Expr, weight: pl.Expr) -> pl.Expr:
    """Return the weighted mean of the known values, which is the same in any order of rows."""
    value = pl.col(value) if isinstance(value, str) else value
    return (total(value * weight) / total(value.is_not_null() * weight)).fill_nan(None)


class _Usual(NamedTuple):
    """Totals over all the pairs of a language: for each noun, each noun in a slot, each slot."""

    nouns: pl.DataFrame
    in_slots: pl.DataFrame
    slots: pl.DataFrame


def signs(
    pairs: Parts[pl.DataFrame], headwords: Headwords, categories: CategoryTable
) -> Parts[pl.DataFrame]:
    """Return the `verb`, `idiom`, `count` and signs of each pair that is common enough to judge.

    `pairs` has what `pairs.tally` returned for each part of a language, and is used up. The pairs
    of doubtful lemmas are left out.
    """
    usual = _fit(*pairs.tally(_tally), headwords, categories)
    pairs = pairs.apply(_with_noun_and_slot_totals, usual.nouns)
    sums = pairs.tally(_tally_company).group_by("head").agg(total("others"), total("weight"))
    company = sums.select("head", company=(pl.col("others") / pl.col("weight")).fill_nan(None))
    made = pairs.apply(_signs, usual, company, headwords.verbs.filter("doubtful"))
    partners = _partners(made.tally(lambda each: each["verb", "idiom", "log_dice"]), headwords)
    return made.apply(_with_partner_sign, partners)


def _tally(pairs: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Add up some verbs' pairs by noun, and by noun and slot."""
    nouns = pairs.group_by("head").agg(
        *(total(form).alias(f"noun_{form}") for form in (*_FORMS, "shaped", "verbal")),
        noun_uses=total(),
        noun_subject=total(count * name.is_in(SUBJECT_SLOTS)),
        noun_object=total(count * name.is_in(OBJECT_SLOTS)),
    )
    return nouns, pairs.group_by(in_slot_key=_IN_SLOT).agg(pl.first("name"), total(), pl.len())


def _fit(
    nouns: pl.DataFrame, in_slots: pl.DataFrame, headwords: Headwords, categories: CategoryTable
) -> _Usual:
    """Work out how common each noun, each slot, and each noun in a slot is in the whole language.

    `nouns` and `in_slots` are the counts that `_tally` made in each part.
    """
    return _Usual(
        _nouns(nouns, headwords, categories),
        in_slots.group_by("in_slot_key").agg(in_slot=total(), slot_verbs=pl.sum("len")),
        in_slots.group_by("name").agg(name_uses=total()),
    )


def _with_noun_and_slot_totals(pairs: pl.DataFrame, nouns: pl.DataFrame) -> pl.DataFrame:
    """Add to each pair the totals of its noun, and those of its lexeme's slot."""
    pairs = pairs.join(nouns, on="head")
    return pairs.join(_slots(pairs), on=SLOT)


def _signs(
    pairs: pl.DataFrame, usual: _Usual, company: pl.DataFrame, doubtful: JudgedVerbs
) -> pl.DataFrame:
    """Compute every sign but the partner's, for the pairs that are common enough to judge."""
    found = (
        pairs.filter((count >= LEAST_USES) | _may_be_light())
        .with_columns(WORD, in_slot_key=_IN_SLOT)
        .lazy()
        .join(doubtful.lazy(), on="verb", how="anti")
        .join(company.lazy(), on="head")
        .join(usual.in_slots.lazy(), on="in_slot_key")
        .join(usual.slots.lazy(), on="name")
        .collect()
    )
    return found.select(
        "verb",
        key_of("markers", "word").alias("idiom"),
        "count",
        **_association(usual.slots.select(total("name_uses")).item()),
        **_fixedness(),
        **_meaning(),
        **_grammar(),
    )


def _with_partner_sign(made: pl.DataFrame, partners: pl.DataFrame) -> pl.DataFrame:
    """Add the sign `partner_dice`, round all signs, and write MISSING for unknown ones."""
    made = made.join(partners, on=["verb", "idiom"], how="left")
    numbers = pl.exclude("verb", "idiom").cast(pl.Float64)
    return made.with_columns(numbers.fill_nan(None).round(4).fill_null(MISSING))


def _may_be_light() -> pl.Expr:
    """Test whether a pair with a single use may be a light-verb construction.

    One use says nothing by itself. But an abstract object among other abstract objects may be one
    more of a light verb's nouns.
    """
    is_abstract = _ABSTRACT.fill_null(0.5) >= 0.5
    is_abstract &= _share_of_others("doing", "mental", "saying").fill_null(0.5) >= 0.3
    is_object = name.is_in([*OBJECT_SLOTS, "np:gen"])
    return (count >= 1) & is_abstract & is_object & (pl.col("fillers") >= _FILLERS_FOR_SINGLES)


def _nouns(tallied: pl.DataFrame, headwords: Headwords, categories: CategoryTable) -> pl.DataFrame:
    """Describe each noun: its totals with all verbs, and its share in each group of categories.

    `stem_uses` counts the uses of the verbs from which the noun looks derived.
    """
    weight, head = pl.col("weight"), pl.col("head")
    sorts = (
        categories.filter(~pl.col("name"))
        .group_by(head="lemma")
        .agg(
            _mean(pl.col("category").is_in(names), weight).alias(sort)
            for sort, names in CATEGORY_GROUPS.items()
        )
    )
    stems = headwords.verbs.filter(~pl.col("doubtful")).group_by(
        stem=pl.col("verb").str.head(_STEM)
    )
    return (
        tallied.group_by("head")
        .agg(total(each) for each in tallied.columns if each != "head")
        .with_columns(pl.col("noun_subject", "noun_object") / pl.col("noun_uses"))
        .join(sorts, on="head", how="left")
        .with_columns(stem=head.str.head(_STEM))
        .join(stems.agg(stem_uses=total()), on="stem", how="left")
    )


def _slots(pairs: pl.DataFrame) -> pl.DataFrame:
    """Add up what fills each slot of each lexeme. A noun weighs the square root of its count."""
    weight = count.sqrt()
    weighed = pairs.select(
        *SLOT,
        "count",
        fillers=pl.lit(1.0),
        sorted_weight=weight * pl.col("doing").is_not_null(),
        slot_weight=weight,
        slot_clausal=weight * pl.col("noun_with_clause") / pl.col("noun_uses"),
        slot_derived=weight * pl.col("stem_uses").is_not_null(),
        **{f"slot_{sort}": weight * pl.col(sort) for sort in CATEGORY_GROUPS},
    )
    sums = weighed.group_by(SLOT).agg(total(each) for each in weighed.columns if each not in SLOT)
    return sums.rename({"count": "slot_uses"})


def _tally_company(pairs: pl.DataFrame) -> pl.DataFrame:
    """Add up how abstract the other nouns are in the slots that each noun fills.

    The sum divided by its `weight` becomes the sign `company`.
    """
    others, weight = pl.col("others"), count.sqrt()
    return (
        pairs.select("head", "count", others=_share_of_others("doing", "mental", "saying"))
        .group_by("head")
        .agg(total(others * weight), weight=total(others.is_not_null() * weight))
    )


def _share_of_others(*sorts: str) -> pl.Expr:
    """Return the share of these groups of categories among the slot's other nouns."""
    weight = count.sqrt() * pl.col("doing").is_not_null()
    own = weight * pl.sum_horizontal(sorts)
    rest = pl.col("sorted_weight") - weight
    return pl.when(rest > 0.5).then(
        (pl.sum_horizontal(f"slot_{sort}" for sort in sorts) - own) / rest
    )


def _association(size: float) -> dict[str, pl.Expr]:
    """Return the signs of how strongly the verb and the noun attract each other.

    They include Rychlý's logDice and pointwise mutual information. `size` is the uses of all pairs.
    `spread` compares the pair's number of documents with what chance would give.
    """
    uses, noun_uses, slot_uses, in_slot = map(pl.col, ("uses", "noun_uses", "slot_uses", "in_slot"))
    documents = pl.col("all_documents")
    by_chance = documents * (1 - (1 - 1 / documents) ** count)
    return {
        "times": count,
        "log_dice": log_dice(count, uses, noun_uses),
        "slot_dice": log_dice(count, slot_uses, in_slot),
        "mutual_information": (count * pl.col("name_uses") / (slot_uses * in_slot)).log(2),
        "of_noun": (count - 1) / (noun_uses + 2),
        "of_noun_in_slot": (count - 1) / (in_slot + 2),
        "of_slot": (count - 1) / (slot_uses + 2),
        "noun_in_slot": in_slot / noun_uses,
        "noun_rate": (noun_uses / size).log(10),
        "verb_rate": (uses / size).log(10),
        "slot_rate": (slot_uses / size).log(10),
        "slot_of_verb": slot_uses / uses,
        "slot_variety": pl.col("fillers") / slot_uses,
        "noun_variety": pl.col("slot_verbs") / in_slot,
        "spread": pl.when(documents > 1).then(pl.col("documents").fill_null(1) / by_chance),
    }


def _fixedness() -> dict[str, pl.Expr]:
    """Return the signs of how fixed the noun phrase is in its wording, number and dependents.

    `plural` is the smoothed share of the pair's uses that are plural. `more_plural` is how far that
    exceeds the noun's share elsewhere. The other properties have two such signs each.
    """
    shaped, elsewhere = pl.col("shaped"), pl.col("noun_shaped") - pl.col("shaped")
    made = {"same_words": (pl.col("same_words").fill_null(1) - 1) / pl.col("worded")}
    for form in _FORMS:
        usual = (pl.col(f"noun_{form}") - pl.col(form) + 0.2) / (elsewhere + 1)
        share = pl.when(shaped > 0).then((pl.col(form) + usual) / (shaped + 1))
        made |= {form: share, f"more_{form}": share - usual}
    made["number_shift"] = made["more_plural"].abs()
    made["noun_clausal"] = pl.col("noun_with_clause") / pl.col("noun_shaped")
    made["noun_phrasal"] = pl.col("noun_with_phrase") / pl.col("noun_shaped")
    made["noun_plural"] = pl.col("noun_plural") / pl.col("noun_shaped")
    return made


def _meaning() -> dict[str, pl.Expr]:
    """Return the signs of what kind of noun it is, and how like the slot's other nouns it is."""
    alike = pl.sum_horizontal(pl.col(sort) * _share_of_others(sort) for sort in CATEGORY_GROUPS)
    sameness = pl.sum_horizontal(_share_of_others(sort) ** 2 for sort in CATEGORY_GROUPS)
    others_abstract = _share_of_others("doing", "mental", "saying")
    return {
        **{sort: pl.col(sort) for sort in CATEGORY_GROUPS},
        "abstract": _ABSTRACT,
        "others_abstract": others_abstract,
        "others_doing": _share_of_others("doing"),
        "others_things": _share_of_others("thing"),
        "others_beings": _share_of_others("being"),
        "others_places": _share_of_others("place"),
        "others_saying": _share_of_others("saying"),
        "others_body": _share_of_others("body"),
        "others_mixed": pl.when(others_abstract.is_not_null()).then(1 - sameness),
        "like_others": pl.when((_ABSTRACT + others_abstract).is_not_null()).then(alike),
        "company": pl.col("company"),
        "others_clausal": pl.col("slot_clausal") / pl.col("slot_weight"),
        "others_derived": pl.col("slot_derived") / pl.col("slot_weight"),
        "verbal": pl.col("noun_verbal") / pl.col("noun_uses"),
        "derived": (pl.col("stem_uses").fill_null(0) / pl.col("noun_uses")).log1p(),
        "noun_subject": pl.col("noun_subject"),
        "noun_object": pl.col("noun_object"),
    }


def _grammar() -> dict[str, pl.Expr]:
    """Return the signs of which slot the noun fills, and of the clauses that the pair is in."""
    return {
        "is_subject": name.is_in(SUBJECT_SLOTS),
        "is_object": name.is_in(OBJECT_SLOTS),
        "is_prepositional": name.str.starts_with("prepnp"),
        "has_markers": pl.col("markers") != "",
        "brings": pl.col("brings").fill_null(0),
        **{share: pl.col(share) / count for share in ("argument", "negated", "passive")},
    }


def _partners(made: pl.DataFrame, headwords: Headwords) -> pl.DataFrame:
    """Return as `partner_dice` the best logDice of the verb's partners with the same noun."""
    theirs = made.select("idiom", "log_dice", partner="verb")
    partners = headwords.partners.join(theirs, on="partner")
    return partners.group_by("verb", "idiom").agg(partner_dice=pl.max("log_dice"))
