"""Estimate how likely each phrase of a use is to be an argument of its verb.

"W domu" (at home) looks the same after `mieszkać` (live) and after `czytać` (read), and only the
first verb needs it. The corpus tells them apart, mainly by how much more often a verb has the slot
than other verbs do. This module gathers such statistics, and boosted trees turn them into a
probability.

- A *lexeme* is a verb with its reflexive marker and particles: `dać się` and `give up` take other
  things than `dać` and `give`.
- A *phrase* is any slot of a use but its subject and markers. Its `name` is the slot without `#2`.
- A phrase's `alias` is the xp slot that it could fill, such as `xp:locat` for `prepnp:w:loc`.
- A *sort* is one of four broad classes of noun: time, place, human and abstract.
- A lexeme's *relatives* are those of similar verbs, whose uses are evidence for it too:

>>> verbs = ["pisać", "napisać", "spać"]
>>> no_partners = pl.DataFrame(schema={"verb": pl.String, "partner": pl.String})
>>> pairs = relatives_of(pl.DataFrame({"lexeme": verbs, "verb": verbs}), no_partners)
>>> sorted(pairs["lexeme", "relative"].rows())
[('napisać', 'pisać'), ('pisać', 'napisać')]
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import polars as pl
from scipy.special import expit

from valgraph.analytics.filter.boosting import BoostedTrees
from valgraph.model.grammar.slots import OBJECT_SLOTS, REFLEXIVE_SLOTS, SUBJECT_SLOTS
from valgraph.model.tables.fit import Knowledge, UsualSlots
from valgraph.model.tables.observations import NOUN_PHRASES, total
from valgraph.model.tables.stages import (
    CategoryTable,
    Evidence,
    HeadStatistics,
    LexemeUses,
    Partners,
    Phrases,
    Priors,
    SlotStatistics,
)
from valgraph.support.lists import joined_by

# The noun categories that make up each sort.
SORTS = {
    "time": ("time",),
    "place": ("location", "artifact", "object", "body"),
    "human": ("person", "group", "animal"),
    "abstract": ("act", "attribute", "cognition", "communication", "event", "feeling", "state"),
}
_SHARES = (*SORTS, "pronoun")
# The value that the trees get for a sort, a share or any other feature that is unknown.
UNKNOWN_FEATURE = -1.0
# A slot's rate with other lexemes is smoothed by this many imaginary uses,
_PRIOR_USES = 200
# of which this share have the slot.
_PRIOR_RATE = 0.01
# A verb is related to its prefixed forms only if it has more letters than this. A stem that two
# verbs share may be as short as one letter less than this.
_RELATIVE_STEM = 4
# The most letters that are cut from the end of a verb to find a shared stem.
_RELATIVE_ENDING = 5
# The most letters that a prefix may have.
_RELATIVE_PREFIX = 4

count, slot, name, seen, expected = map(pl.col, ("count", "slot", "name", "seen", "expected"))
IS_MARKER = slot.is_in(REFLEXIVE_SLOTS) | slot.str.starts_with("prt:")
# Whether a phrase may be an adjunct. In a language with case, any bare noun phrase may be one.
IS_OBLIQUE = name.str.contains("^(prep)?np:|^advp$") & ~name.is_in(["np:obj", "np:iobj", "np:pred"])


class Clauses(NamedTuple):
    """The evidence, with each use split into its lexeme and subject (`uses`) and its `phrases`."""

    evidence: Evidence
    uses: LexemeUses
    phrases: Phrases


def clauses_of(evidence: Evidence, knowledge: Knowledge) -> Clauses:
    """Split each use into its lexeme, subject and phrases. A phrase's `argument` is still null."""
    rows, slots = evidence
    markers = joined_by(slots.filter(IS_MARKER).rename({"slot": "markers"}), "row", "markers")
    uses = (
        rows.select("row", "verb", "count")
        .join(markers, on="row", how="left")
        .join(
            slots.select("row", subject=slot)
            .filter(pl.col("subject").is_in(SUBJECT_SLOTS))
            .unique("row", keep="first"),
            on="row",
            how="left",
        )
        .with_columns(lexeme=pl.concat_str("verb", "markers", separator=" ", ignore_nulls=True))
    )
    others = (
        slots.drop("case", "conjuncts", *NOUN_PHRASES.values())
        .filter(~IS_MARKER, ~slot.is_in(SUBJECT_SLOTS))
        .join(uses.select("row", "lexeme", "verb", "count"), on="row")
    )
    names = others.select(slot.unique()).with_columns(name=slot.str.replace("#.*", ""))
    phrases = _with_sorts(others.join(names, on="slot"), knowledge.categories)
    unknown = pl.lit(None, pl.Float64)
    phrases = phrases.with_columns(alias=_alias(knowledge.adverbials), argument=unknown)
    return Clauses(evidence, uses, phrases)


def _with_sorts(phrases: pl.DataFrame, candidates: CategoryTable) -> pl.DataFrame:
    """Add a column for each sort, with the probability that the phrase's head is of that sort.

    It comes from a given category, the tags or the category table, `candidates`, and never from the
    context. It is null if none of them tells. The flags `pronoun` and `is_name` are added too.
    """
    weight, category = pl.col("weight"), pl.col("category")
    is_noun = pl.col("kind").is_in(["noun", "name"])
    phrases = phrases.with_columns(
        head=pl.col("head").str.to_lowercase(), is_name=pl.col("kind") == "name"
    )
    candidates = candidates.filter(pl.col("lemma").is_in(phrases["head"].unique().implode()))
    known = candidates.group_by("lemma", is_name="name").agg(
        ((weight * category.is_in(names)).sum() / weight.sum()).round(4).alias(sort)
        for sort, names in SORTS.items()
    )
    is_human = pl.col("trait").is_in(["speaker", "human"]) & (pl.col("kind") != "noun")
    return (
        phrases.with_columns(lemma=pl.when(is_noun).then("head"))
        .join(known, on=["lemma", "is_name"], how="left")
        .with_columns(
            pl.coalesce(
                category.is_in(names).cast(pl.Float64),
                pl.when(is_human).then(float(sort == "human")),
                sort,
            ).alias(sort)
            for sort, names in SORTS.items()
        )
        .with_columns(
            pronoun=pl.col("kind").eq_missing("pronoun"), is_name=pl.col("is_name").fill_null(False)
        )
        .drop("lemma", "kind", "trait", "category")
    )


def _alias(adverbials: Mapping[str, Sequence[str]]) -> pl.Expr:
    """Return the xp slot that each phrase could fill by the profile's `adverbials`, or null.

    A phrase whose head is a time can only be a duration. Any other can be a place, a source, a goal
    or a path. An adverb is looked up by its lemma.
    """
    written = pl.when(name == "advp").then("head").otherwise(name)
    is_time = pl.col("time").fill_null(0) >= 0.5
    return pl.coalesce(
        *(
            pl.when(written.is_in(fillers), (name == "advp") | (is_time == (kind == "dur"))).then(
                pl.lit(f"xp:{kind}")
            )
            for kind, fillers in adverbials.items()
        ),
        pl.lit(None, pl.String),
    )


class Tallies(NamedTuple):
    """What one part adds to the statistics of a language."""

    lexemes: pl.DataFrame  # each `lexeme` with its `verb` and its number of `uses`
    pairs: pl.DataFrame  # counts and shares for each lexeme and slot `name`, xp slots included
    sorts: pl.DataFrame  # for each `name` and sort, its total and the phrases in which it is known
    heads: pl.DataFrame  # for each `name` and `head`, its count and how many lexemes it goes with


def tally(clauses: Clauses) -> Tallies:
    """Count all that `fit` and `slot_statistics` need of one part's clauses."""
    _, uses, phrases = clauses
    aliased = phrases.drop_nulls("alias").with_columns(name="alias", form=name)
    lines = pl.concat([phrases.with_columns(form=name), aliased])

    sums = {sort: total(count * pl.col(sort)) for sort in _SHARES}
    known = {sort: total(count * pl.col(sort).is_not_null()) for sort in _SHARES}
    shares = [(sums[s] / known[s]).fill_nan(UNKNOWN_FEATURE).alias(f"{s}_share") for s in _SHARES]
    pairs = lines.group_by("lexeme", "name").agg(
        *shares,
        seen=total(count * (slot == pl.col("form"))).clip(1e-6),
        phrases=total(),
        oblique=IS_OBLIQUE.first() | name.first().str.starts_with("xp:"),
    )
    for column, part in (("top_head_share", "head"), ("top_form_share", "form")):
        tops = (
            lines.drop_nulls(part)
            # A counts table may give an xp slot, which stands for any number of forms.
            .filter(~pl.col("form").str.starts_with("xp:"))
            .group_by("lexeme", "name", part)
            .agg(total())
            .group_by("lexeme", "name")
            .agg(top=count.max())
        )
        pairs = (
            pairs.join(tops, on=["lexeme", "name"], how="left")
            .with_columns((pl.col("top").fill_null(0) / pl.col("phrases")).alias(column))
            .drop("top")
        )
    usual = (
        phrases.drop_nulls("alias")
        .group_by("lexeme", "name")
        .agg(pl.col("alias").min(), as_alias=total())
    )
    heads = phrases.filter(IS_OBLIQUE).drop_nulls("head").group_by("name", "head")
    return Tallies(
        uses.group_by("lexeme").agg(pl.col("verb").first(), uses=total()),
        pairs.join(usual, on=["lexeme", "name"], how="left"),
        lines.group_by("name").agg(**sums, **{f"{s}_known": known[s] for s in _SHARES}),
        heads.agg(total(), head_lexemes=pl.col("lexeme").n_unique()),
    )


def fit(tallies: Tallies, partners: Partners) -> UsualSlots:
    """Learn what is usual in a whole language, from the tallies of all its parts.

    That is how common each slot is and what sorts fill it, how many lexemes each head goes with,
    and how often each lexeme's relatives have its slots.
    """
    lexemes, pairs, sorts, heads = tallies
    size = lexemes.select(uses=total("uses"))
    pairs = _with_uses(pairs.select("lexeme", "name", "seen"), lexemes)
    pairs = _with_expected(pairs.with_columns(anywhere=total("seen").over("name")), size.item())
    # A slot's `choosiness` is the share of its uses beyond what its lexemes' frequencies explain.
    # It is high for a slot that only certain verbs take.
    surplus = (seen - expected - expected.sqrt()).clip(0)
    slots = pairs.group_by("name").agg(
        pl.first("anywhere"), choosiness=total(surplus) / total("seen")
    )
    shares = sorts.group_by("name").agg(
        (total(sort) / total(f"{sort}_known")).fill_nan(UNKNOWN_FEATURE).alias(f"slot_{sort}_share")
        for sort in _SHARES
    )
    relatives = relatives_of(lexemes, partners)
    relatives_slots = (
        relatives.join(pairs.select("name", relative="lexeme", count="seen"), on="relative")
        .join(pairs, on=["lexeme", "name"], how="semi")
        .group_by("verb", "lexeme", "name")
        .agg(relatives_seen=total())
    )
    relatives = relatives.join(lexemes.select(relative="lexeme", count="uses"), on="relative")
    # A head that goes with many lexemes, as in "na przykład" (for example), is no argument.
    spread = pl.col("head_lexemes").sum()
    return UsualSlots(
        size,
        slots.join(shares, on="name"),
        heads.group_by("name", "head").agg(spread, head_spread=spread / total()),
        relatives.group_by("verb", "lexeme").agg(relatives_uses=total()),
        relatives_slots,
    )


class ScoredClauses(NamedTuple):
    """Clauses whose phrases have their probability, `argument`, and the statistics that gave it."""

    clauses: Clauses
    slots: SlotStatistics
    heads: HeadStatistics


def apply(
    clauses: Clauses, slots: SlotStatistics, heads: HeadStatistics, knowledge: Knowledge
) -> ScoredClauses:
    """Give each phrase its probability of being an argument, in the column `argument`.

    It is 1 for a phrase that cannot be an adjunct, and 0 for an oblique one whose slot was never
    seen with the lexeme. `slots` is the result of `slot_statistics`, and `heads` comes from `fit`.
    """
    # Only what these phrases can need, so that joins do not grow with the corpus.
    slots, heads = (
        table.filter(pl.col(key).is_in(clauses.phrases[key].unique().implode()))
        for table, key in ((slots, "verb"), (heads, "head"))
    )
    features = phrase_features(clauses.phrases, slots, heads)
    chance = expit(BoostedTrees(knowledge.phrase_trees).log_odds(features))
    chances = features.select("row", "position", argument=chance)
    phrases = clauses.phrases.drop("argument").join(chances, on=["row", "position"], how="left")
    phrases = phrases.with_columns(pl.col("argument").fill_null((~IS_OBLIQUE).cast(pl.Float64)))
    return ScoredClauses(clauses._replace(phrases=phrases), slots, heads)


def _with_uses(pairs: pl.DataFrame, lexemes: pl.DataFrame) -> pl.DataFrame:
    """Add each lexeme's `verb` and `uses` to its slots, and cap `seen` at the number of uses."""
    return _left_joined(pairs, lexemes, "lexeme").with_columns(seen=pl.min_horizontal(seen, "uses"))


def _with_expected(pairs: pl.DataFrame, size: float) -> pl.DataFrame:
    """Add a slot's rate with other lexemes, `elsewhere`, and the count `expected` at that rate.

    `size` is the number of uses that the whole language had when it was fitted. A lexeme may have
    more than that now, so the differences are kept from going below 0.
    """
    others = (pl.col("anywhere").fill_null(0) - seen).clip(0) + _PRIOR_USES * _PRIOR_RATE
    elsewhere = others / ((size - pl.col("uses")).clip(0) + _PRIOR_USES)
    return pairs.with_columns(
        elsewhere=elsewhere, expected=pl.col("uses") * elsewhere.clip(upper_bound=0.99)
    )


def slot_statistics(tallies: Tallies, usual: UsualSlots, priors: Priors) -> SlotStatistics:
    """Return the features of each lexeme and slot `name`, xp slots included.

    `priors` says how often another corpus labels the slot an argument. The shipped trees know the
    features by name. These are the main ones, and the functions that this one calls add more:

        seen, rate      how many of the lexeme's uses have the slot, and what share of them
        lift            the log of the ratio of `seen` to what the rate of other lexemes would give
        z               the difference between those two, in standard deviations
        lead            `seen`, relative to that of the lexeme's commonest oblique slot
        transitivity    the lexeme's rate of direct objects
        goal_rate       its rate of `xp:adl`
        repeat_share    the share of the slot's phrases that are a second or later one in their use
        top_head_share  the share of its phrases that have the commonest head
        top_form_share  for an xp slot, the share that have its commonest preposition or other form
        time_share, …   the share of its heads of each sort; `slot_time_share` is with any verb
        corpus          the number of uses in the language, as a rounded power of ten
    """
    size = usual.size.item()
    table = _left_joined(_with_uses(tallies.pairs, tallies.lexemes), usual.slots, "name")
    table = _with_expected(table, size).with_columns(
        pl.col("^slot_.*_share$").fill_null(UNKNOWN_FEATURE),
        pl.col("choosiness").fill_null(0),
        rate=seen / pl.col("uses"),
    )
    table = table.with_columns(
        lift=((seen + 0.5) / (expected + 0.5)).log(),
        z=(seen - expected) / (expected + 0.5).sqrt(),
        lead=seen / pl.when("oblique").then(seen).max().over("lexeme").fill_null(seen),
        transitivity=pl.when(name.is_in(OBJECT_SLOTS))
        .then("rate")
        .max()
        .over("lexeme")
        .fill_null(0),
        goal_rate=pl.when(name == "xp:adl").then("rate").max().over("lexeme").fill_null(0),
        repeat_share=1 - seen / pl.col("phrases"),
        corpus=pl.lit(size).log10().round(0),
        is_prepositional=name.str.starts_with("prepnp:"),
        is_object=name.is_in(OBJECT_SLOTS),
        is_dative=name.is_in(["np:dat", "np:iobj"]),
        is_clause=name.str.starts_with("sentp:"),
        is_correlate=name.str.contains("^sentp:.*:"),
        is_infinitive=name.is_in(["infp", "gerp"]),
        is_speech=name == "or",
        is_adverbial=name.str.starts_with("xp:"),
        is_adverb=name == "advp",
    )
    return _with_priors(_with_relatives(_with_alias_statistics(table), usual), priors)


def _left_joined(table: pl.DataFrame, other: pl.DataFrame, *key: str) -> pl.DataFrame:
    """Left-join on a key that is unique in `other`, without copying the many columns of `table`."""
    found = table.select(key).join(other, on=key, how="left", maintain_order="left")
    return table.hstack(found.drop(key))


def _with_priors(table: pl.DataFrame, priors: Priors) -> pl.DataFrame:
    """Add how often another corpus labels the slot an argument.

    `slot_prior` is the share with any verb. `prior` is the share with this lexeme, smoothed towards
    the first.
    """
    labelled, marked = pl.col("labelled"), pl.col("arguments")
    general = priors.group_by("name").agg(slot_prior=marked.sum() / labelled.sum())
    prior = (marked.fill_null(0) + 2 * pl.col("slot_prior")) / (labelled.fill_null(0) + 2)
    return (
        _left_joined(_left_joined(table, general, "name"), priors, "lexeme", "name")
        .with_columns(
            pl.col("slot_prior").fill_null(UNKNOWN_FEATURE), prior=prior.fill_null(UNKNOWN_FEATURE)
        )
        .drop("labelled", "arguments")
    )


def _with_alias_statistics(table: pl.DataFrame) -> pl.DataFrame:
    """Add the features of the xp slot that each slot could fill, as `prepnp:do:gen` can `xp:adl`.

    `alias_share` is the share of the lexeme's phrases in that xp slot that have this form.
    `alias_lift` is the xp slot's `lift`, and `adverbial_kind` is a number for the xp slot, or 0 if
    there is none.
    """
    whole = table.select("lexeme", alias=name, alias_phrases="phrases", alias_lift="lift")
    return (
        _left_joined(table, whole, "lexeme", "alias")
        .with_columns(
            pl.col("alias_lift").fill_null(-9),
            alias_share=(pl.col("as_alias") / pl.col("alias_phrases")).fill_null(UNKNOWN_FEATURE),
            adverbial_kind=pl.coalesce("alias", name).replace_strict(
                {"xp:dur": 1, "xp:locat": 2, "xp:abl": 3, "xp:adl": 4, "xp:perl": 5}, default=0
            ),
        )
        .drop("alias", "as_alias", "alias_phrases")
    )


def relatives_of(lexemes: pl.DataFrame, partners: Partners) -> pl.DataFrame:
    """Return the pairs of `lexeme` and `relative` that share evidence, with the first's `verb`.

    Relatives have the same markers. Their verbs are partners (`brać`, `wziąć`), or differ only in
    their ending or by a prefix.
    """
    verb, size = pl.col("verb"), pl.col("verb").str.len_chars().cast(pl.Int64)
    marked = lexemes.select("lexeme", "verb", rest=pl.col("lexeme").str.slice(size))
    stems = marked.with_columns(cut=pl.int_ranges(1, _RELATIVE_ENDING + 1)).explode("cut")
    stems = stems.filter(
        size - pl.col("cut") >= pl.max_horizontal(_RELATIVE_STEM - 1, (size + 1) // 2)
    )
    stems = stems.select("lexeme", "rest", stem=verb.str.head(size - pl.col("cut")))
    tails = marked.with_columns(cut=pl.int_ranges(1, _RELATIVE_PREFIX + 1)).explode("cut")
    tails = tails.select("rest", relative="lexeme", verb=verb.str.slice("cut")).filter(
        size > _RELATIVE_STEM
    )
    prefixed = marked.join(tails, on=["verb", "rest"]).select("lexeme", "relative")
    # A stem that a crowd of verbs share is a prefix, and says nothing.
    stems = stems.filter(pl.len().over("stem", "rest") <= 6)
    alike = stems.join(stems.rename({"lexeme": "relative"}), on=["stem", "rest"]).select(
        "lexeme", "relative"
    )
    paired = marked.join(partners, on="verb").join(
        marked.select("rest", relative="lexeme", partner="verb"), on=["partner", "rest"]
    )
    pairs = pl.concat(
        [
            paired.select("lexeme", "relative"),
            alike,
            prefixed,
            prefixed.select(lexeme="relative", relative="lexeme"),
        ]
    )
    return (
        pairs.filter(pl.col("lexeme") != pl.col("relative"))
        .unique()
        .join(marked["lexeme", "verb"], on="lexeme")
    )


def _with_relatives(table: pl.DataFrame, usual: UsualSlots) -> pl.DataFrame:
    """Add the slot's lift with the lexeme's relatives, and its rate with the lexeme and them."""
    relatives_seen, relatives_uses = (
        pl.col("relatives_seen").fill_null(0),
        pl.col("relatives_uses").fill_null(0),
    )
    return (
        _left_joined(
            _left_joined(table, usual.relatives_uses, "verb", "lexeme"),
            usual.relatives_slots,
            "verb",
            "lexeme",
            "name",
        )
        .with_columns(
            relatives_lift=(
                (relatives_seen + 0.5) / (relatives_uses * pl.col("elsewhere") + 0.5)
            ).log(),
            family_rate=(relatives_seen + pl.col("seen")) / (relatives_uses + pl.col("uses")),
        )
        .drop("relatives_seen", "relatives_uses", "phrases", "expected", "anywhere")
    )


def phrase_features(phrases: Phrases, slots: SlotStatistics, heads: HeadStatistics) -> pl.DataFrame:
    """Return the oblique phrases, each with all the features that the trees judge it by.

    A phrase is left out if `slots` has no row for its lexeme and name. `beside` is how many other
    phrases its use has.
    """
    return (
        phrases.with_columns(
            beside=pl.len().over("row") - 1,
            beside_object=slot.is_in(OBJECT_SLOTS).any().over("row") & ~slot.is_in(OBJECT_SLOTS),
        )
        .filter(IS_OBLIQUE)
        .drop("verb", "argument")
        .join(slots, on=["lexeme", "name"])
        .join(heads, on=["name", "head"], how="left")
        .with_columns(
            pl.col(*SORTS, "head_lexemes", "head_spread").fill_null(UNKNOWN_FEATURE),
            repeated=slot != name,
        )
    )
