"""Choose the candidates that go into the dictionary as a lexeme's schemata.

Boosted trees score each candidate by the probability that a dictionary lists it. Taking only the
high scores would leave some verbs without a schema, and would omit slots that the corpus plainly
shows. So a few rules add to them. Others keep a slot out whatever its score. Here both verbs have
varied phrases of place, but only the first has them often enough:

>>> slots = pl.DataFrame({"lexeme": ["mieszkać", "czytać"], "name": "xp:locat", "rate": [0.7, 0.1]})
>>> slots = slots.with_columns(seen=50, argument=0.2, top_form_share=0.5, lift=0, time_share=0)
>>> slots.filter(_is_plausible())["lexeme"].to_list()
['mieszkać']
"""

from math import log

import polars as pl
from scipy.special import expit

from valgraph.analytics.filter.boosting import BoostedTrees
from valgraph.analytics.filter.phrases import IS_MARKER, Clauses, ScoredClauses
from valgraph.model.entries.reasons import Reason
from valgraph.model.grammar.slots import NO_SLOTS
from valgraph.model.tables.fit import Knowledge
from valgraph.model.tables.observations import total
from valgraph.model.tables.stages import ListedSchemata, Schemata
from valgraph.model.tables.tallies import commonest
from valgraph.support.lists import is_subset

# A candidate is listed if its score is above this. With calibrated probabilities, the F-measure is
# highest when all that is likelier than about F/2 is listed.
THRESHOLD = 0.24

# A slot is plausible if its phrases are arguments with at least this mean probability.
_LEAST_CHANCE = 0.1
# So few phrases prove a slot only if they are likely arguments in themselves,
_FEW_PHRASES = 4
# so their mean probability must reach this instead.
_LEAST_CHANCE_OF_FEW = 0.5

# Treebanks seldom mark a place as an argument, so an xp slot is judged by its rate instead. It is
# plausible if the lexeme has it in at least this share of its uses.
_ADVERBIAL_RATES = {"xp:locat": 0.4, "xp:adl": 0.25, "xp:abl": 0.2, "xp:perl": 0.1, "xp:dur": 0.15}
# But it is no place if one preposition has more than this share of it (`patrzeć na`),
_ONE_FORM = 0.7
# or if its phrases look governed, with at least this mean probability (`zwrócić się do`).
_GOVERNED_CHANCE = 0.5
# An xp slot is preferred to its single forms if none of them has more than this share of it.
_VARIED = 0.55

# Whatever treebanks call it, a phrase that is many times commoner with a verb belongs to it. Such a
# slot is in at least this share of the lexeme's uses,
_CHARACTERISTIC_RATE = 0.1
# is at least four times as common there as with other lexemes,
_CHARACTERISTIC_LIFT = log(4)
# and was seen at least this many times.
_CHARACTERISTIC_COUNT = 10

# The dictionary that the trees learnt from omits some of what a corpus plainly shows. So a schema
# must have a prepositional or xp slot whose phrases are arguments with this mean probability,
_SURE_CHANCE = 0.7
# if it is in at least this share of the lexeme's uses,
_SURE_RATE = 0.03
# and was seen at least this many times.
_SURE_COUNT = 5
# Likewise, some schema must cover a candidate that is exactly the arguments of this share of uses,
_PLAIN_SHARE = 0.1
# if those are at least this many,
_PLAIN_COUNT = 3
# or if the lexeme has no more uses than this.
_FEW_USES = 10

# A stray `się` is a common mistake of parsers. So a lexeme needs this share of its verb's uses,
# unless it is the verb's commonest, or its only marker is a particle.
_LEXEME_SHARE = 0.1
# Failing that, its high-scoring candidates are still listed if it has this many uses.
_LEXEME_USES = 8

_AVERAGED = ("argument", "is_solo", "is_name", "head_range", "head_spread")
_KEY = ["lexeme", "complements"]
_SLOTS = pl.col("complements").str.extract_all(r"\S+")


def judged_slots(weighed: ScoredClauses) -> pl.DataFrame:
    """Return the statistics of each lexeme's slots, with averages over their phrases added.

    `argument` is the mean probability of being an argument, and `is_solo` the share of phrases that
    are alone in their use. `plausible` tells whether the slot may be in a schema at all.
    """
    phrases = (
        weighed.clauses.phrases.with_columns(is_solo=pl.len().over("row") == 1)
        .join(weighed.heads, on=["name", "head"], how="left")
        .with_columns(head_range=pl.col("head_lexemes").fill_null(1).log())
        .select("lexeme", "name", "alias", "count", "head", *_AVERAGED)
    )
    lines = pl.concat([phrases, phrases.drop_nulls("alias").with_columns(name="alias")])
    chances = lines.group_by("lexeme", "name").agg(
        *((total(pl.col("count") * pl.col(name)) / total()).alias(name) for name in _AVERAGED),
        best_argument=pl.col("argument").max(),
        heads=pl.col("head").n_unique(),
        variety=pl.col("head").n_unique() / total(),
    )
    judged = weighed.slots.drop("verb").join(chances, on=["lexeme", "name"])
    aliases = phrases.group_by("lexeme", "name").agg(
        pl.col("alias").filter(pl.col("alias") != "xp:dur").min()
    )
    return judged.join(aliases, on=["lexeme", "name"], how="left").with_columns(
        plausible=_is_plausible()
    )


def scored(candidates: pl.DataFrame, clauses: Clauses, knowledge: Knowledge) -> pl.DataFrame:
    """Give candidates a `score`, the probability that a dictionary lists them.

    Each also gets its lexeme's commonest `subject`. A candidate with an implausible slot is kept
    only if some use has exactly its slots, so that the verdict on that use's schema can give a
    score.
    """
    candidates = candidates.filter(pl.col("plausible") | (pl.col("alone") > 0))
    usual = commonest(clauses.uses.drop_nulls("subject"), ["lexeme"], "subject")
    score = pl.Series("score", expit(BoostedTrees(knowledge.schema_trees).log_odds(candidates)))
    return candidates.with_columns(score).join(usual, "lexeme", "left", maintain_order="left")


def from_dictionary(clauses: Clauses, dictionary: Schemata, reason: Reason) -> ListedSchemata:
    """Return the schemata that `dictionary` has for the verbs of `clauses`, as listed schemata.

    Each gets the score 1 and the given `reason`. Its `support` is the number of the lexeme's
    phrases in its slots.
    """
    dictionary = dictionary.join(clauses.uses, on="verb", how="semi")
    slots = dictionary.with_columns(slot=pl.col("schema").str.split(" ")).explode("slot")
    markers = (
        slots.filter(IS_MARKER).group_by("verb", "schema").agg(markers=pl.col("slot").str.join(" "))
    )
    listed = dictionary.join(markers, on=["verb", "schema"], how="left").with_columns(
        lexeme=pl.concat_str("verb", "markers", separator=" ", ignore_nulls=True), score=1.0
    )
    seen = clauses.phrases.group_by("lexeme", "slot").agg(total())
    support = (
        slots.join(listed, on=["verb", "schema"])
        .join(seen, on=["lexeme", "slot"])
        .group_by("verb", "schema")
        .agg(support=total())
    )
    listed = _with_reason(listed.join(support, on=["verb", "schema"], how="left"), reason)
    return listed.select(
        "verb", "lexeme", "score", "reason", pl.col("support").fill_null(0), "schema"
    )


def _is_plausible() -> pl.Expr:
    """Decide whether a lexeme's slot may be in a schema at all."""
    name, seen, chance = pl.col("name"), pl.col("seen"), pl.col("argument")
    least_rate = name.replace_strict(_ADVERBIAL_RATES, default=None)
    top_form = pl.col("top_form_share")  # 0 if a table names the xp slot itself
    is_free = (top_form == 0) | ((top_form <= _ONE_FORM) & (chance < _GOVERNED_CHANCE))
    is_typical = (pl.col("rate") >= least_rate) & (seen >= 2) & (is_free | (name == "xp:dur"))
    least_chance = pl.when(seen > _FEW_PHRASES).then(_LEAST_CHANCE).otherwise(_LEAST_CHANCE_OF_FEW)
    return pl.coalesce(
        pl.when(least_rate.is_not_null()).then(is_typical),
        (chance >= least_chance) | _is_characteristic() | (name == "advp"),
    )


def _is_characteristic() -> pl.Expr:
    """Decide whether a slot is far commoner with its lexeme than elsewhere, and mostly no time."""
    return (
        (pl.col("rate") >= _CHARACTERISTIC_RATE)
        & (pl.col("lift") >= _CHARACTERISTIC_LIFT)
        & (pl.col("seen") >= _CHARACTERISTIC_COUNT)
        & (pl.col("time_share") < 0.5)
    )


def listed_schemata(candidates: pl.DataFrame, slots: pl.DataFrame) -> ListedSchemata:
    """Choose the schemata to list, from the results of `scored` and `judged_slots`.

    Only candidates whose slots are all plausible are considered. They are chosen in four steps:

    - those whose score is above THRESHOLD;
    - the best one with each sure or characteristic prepositional or xp slot that no chosen one has;
    - those that are just the likely arguments of many uses, unless a chosen one covers them;
    - the best one of each lexeme that still has none, unless the lexeme may be a parser's mistake.

    A schema has a subject if at least half of the uses that contain it do.
    """
    share, uses, exact = pl.col("lexeme_share"), pl.col("uses"), pl.col("exact")
    candidates = (
        candidates.filter("plausible")
        .select(
            *_KEY,
            "verb",
            "markers",
            "aliased",
            "score",
            "uses",
            "within",
            "sufficient",
            "exact",
            "subject",
            "with_subject",
            is_real=(share >= _LEXEME_SHARE)
            | (share == share.max().over("verb"))
            | pl.col("markers").str.contains("^prt:[^ ]+$").fill_null(False),
        )
        .sort("score", "complements", descending=[True, False])
    )
    likely = candidates.filter(
        pl.col("score") > THRESHOLD, pl.col("is_real") | (uses >= _LEXEME_USES)
    )
    chosen = _with_reason(likely, Reason.LIKE_DICTIONARIES)

    is_sure = (
        (pl.col("argument") >= _SURE_CHANCE)
        & (pl.col("rate") >= _SURE_RATE)
        & (pl.col("seen") >= _SURE_COUNT)
    )
    sure = slots.filter(
        pl.col("is_prepositional") | pl.col("is_adverbial"),
        is_sure | _is_characteristic(),
        "plausible",
    )
    missing = sure.select("lexeme", "name").join(
        _by_slot(chosen), on=["lexeme", "name"], how="anti"
    )
    with_missing = _by_slot(candidates).join(
        missing, on=["lexeme", "name"], how="semi", maintain_order="left"
    )
    with_missing = with_missing.unique(["lexeme", "name"], keep="first").drop("name").unique(_KEY)
    chosen = pl.concat([chosen, _with_reason(_uncovered(with_missing, chosen), Reason.ONLY_HOLDER)])

    is_plain = (exact >= _PLAIN_SHARE * uses) & (
        (exact >= _PLAIN_COUNT) | (pl.col("is_real") & (uses <= _FEW_USES))
    )
    plain = _uncovered(candidates.filter(is_plain), chosen)
    chosen = pl.concat([chosen, _with_reason(plain, Reason.COMMON_AND_UNCOVERED)])

    bare = (
        candidates.filter("is_real")
        .unique("lexeme", keep="first")
        .join(chosen, on="lexeme", how="anti")
    )
    chosen = pl.concat([chosen, _with_reason(bare, Reason.LIKELIEST)])
    chosen = _without_alias_duplicates(chosen, slots)
    has_subject = 2 * pl.col("with_subject") >= pl.col("within")
    return chosen.select(
        "verb",
        "lexeme",
        "score",
        "reason",
        support="sufficient",
        schema=schema_of(pl.when(has_subject).then("subject")),
    )


def schema_of(subject: pl.Expr) -> pl.Expr:
    """Return the schema made of the columns `complements` and `markers`, and of `subject`.

    `subject` is null for a schema without one.
    """
    slots = pl.concat_str(
        pl.col("complements").replace("", None),
        "markers",
        subject,
        separator=" ",
        ignore_nulls=True,
    )
    return slots.str.split(" ").list.sort().list.join(" ").replace("", NO_SLOTS).fill_null(NO_SLOTS)


def _with_reason(candidates: pl.DataFrame, reason: Reason) -> pl.DataFrame:
    return candidates.with_columns(reason=pl.lit(reason.value))


def _by_slot(candidates: pl.DataFrame) -> pl.DataFrame:
    """Return a row for each slot of each candidate, with the slot as `name`."""
    return candidates.with_columns(name=_SLOTS).explode("name")


def _without_alias_duplicates(chosen: pl.DataFrame, slots: pl.DataFrame) -> pl.DataFrame:
    """Drop candidates so that no schema is listed both with an xp slot and with a form of it.

    An example is `xp:adl` beside `prepnp:do:gen`. The xp slot stays if its forms are varied.
    Otherwise the candidate with the higher score stays.
    """
    lines = _by_slot(chosen.select(*_KEY, "score"))
    lines = lines.with_columns(pl.col("name").str.replace("#.*", ""))
    others = chosen.select("lexeme", general="complements", theirs=_SLOTS, its_score="score")
    spreads = slots.select("lexeme", alias="name", is_varied=pl.col("top_form_share") <= _VARIED)
    aliases = slots.select("lexeme", "name", "alias").join(
        spreads, on=["lexeme", "alias"], how="left"
    )
    pairs = lines.join(aliases, on=["lexeme", "name"])
    as_itself, as_alias = (pl.col("theirs").list.contains(pl.col(c)) for c in ("name", "alias"))
    as_alias = ~as_itself & as_alias.fill_null(False)
    duplicates = (
        pairs.join(others, on="lexeme")
        .with_columns(
            fits=as_itself | as_alias, differs=as_alias, is_varied=as_alias & pl.col("is_varied")
        )
        .group_by(*_KEY, "general", "score", "its_score")
        .agg(pl.col("fits").all(), pl.col("differs", "is_varied").any())
        .filter("fits", "differs")
    )
    beaten = duplicates.filter(pl.col("score") > pl.col("its_score"), ~pl.col("is_varied"))
    forms = duplicates.join(beaten, on=["lexeme", "general"], how="anti").select(_KEY)
    losers = pl.concat([forms, beaten.select("lexeme", complements="general")])
    return chosen.join(losers, on=_KEY, how="anti")


def _uncovered(wanted: pl.DataFrame, chosen: pl.DataFrame) -> pl.DataFrame:
    """Return the `wanted` candidates that no `chosen` one contains, as they are or as xp slots."""
    pairs = wanted.select(
        *_KEY, own=_SLOTS, aliased=pl.col("aliased").str.extract_all(r"\S+")
    ).join(chosen.select("lexeme", theirs=_SLOTS), on="lexeme")
    fits = (is_subset(pl.col(each), pl.col("theirs")) for each in ("own", "aliased"))
    return wanted.join(pairs.filter(pl.any_horizontal(fits)), on=_KEY, how="anti")
