"""Which candidates go into the dictionary."""

from math import log

import polars as pl
from scipy.special import expit

from valgraph.analytics.filter.boosting import BoostedTrees
from valgraph.analytics.filter.phrases import IS_MARKER, Clauses, Weighed
from valgraph.model.entries.reasons import Reason
from valgraph.model.grammar.slots import NO_SLOTS
from valgraph.model.tables.fit import Knowledge
from valgraph.model.tables.observations import total
from valgraph.model.tables.stages import ListedSchemata, Schemata
from valgraph.model.tables.tallies import commonest
from valgraph.support.lists import is_subset

# With calibrated chances, F is highest when all that is likelier than about F/2 is listed.
THRESHOLD = 0.24
_LEAST_CHANCE = 0.1
# Treebanks seldom mark a place as an argument, so a verb must have one this often to keep it.
_ADVERBIAL_RATES = {"xp:locat": 0.4, "xp:adl": 0.25, "xp:abl": 0.2, "xp:perl": 0.1, "xp:dur": 0.15}
# Nor is it a place if one preposition says it nearly always (`patrzeć na`), or if its phrases look
# governed (`zwrócić się do`).
_ONE_FORM, _GOVERNED_CHANCE = 0.7, 0.5
_VARIED = 0.55
# Whatever treebanks call it, a phrase that is many times commoner with a verb belongs to it.
_OWN_RATE, _OWN_LIFT, _OWN_COUNT = 0.1, log(4), 10
# A few phrases prove a slot only if they are likely arguments in themselves.
_FEW_PHRASES, _LEAST_CHANCE_OF_FEW = 4, 0.5
# The dictionary that the trees learnt from omits some of what a corpus plainly shows.
_SURE_CHANCE, _SURE_RATE, _SURE_COUNT = 0.7, 0.03, 5
_PLAIN_SHARE, _PLAIN_COUNT, _FEW_USES = 0.1, 3, 10
# A rare reflexive lexeme needs some evidence: a stray `się` is a common mistake of parsers.
_LEXEME_SHARE, _LEXEME_USES = 0.1, 8

_AVERAGED = ("argument", "is_solo", "is_name", "head_range", "head_spread")
_KEY = ["lexeme", "complements"]
_SLOTS = pl.col("complements").str.extract_all(r"\S+")


def judged_slots(weighed: Weighed) -> pl.DataFrame:
    """The statistics of slots, with what their phrases are like, and if they are `plausible`."""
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
    """The candidates that may be listed or were seen whole, with a `score` and usual `subject`."""
    candidates = candidates.filter(pl.col("plausible") | (pl.col("alone") > 0))
    usual = commonest(clauses.uses.drop_nulls("subject"), ["lexeme"], "subject")
    score = pl.Series("score", expit(BoostedTrees(knowledge.schema_trees).log_odds(candidates)))
    return candidates.with_columns(score).join(usual, "lexeme", "left", maintain_order="left")


def from_dictionary(clauses: Clauses, dictionary: Schemata, reason: Reason) -> ListedSchemata:
    """Somebody's schemata as the listed ones. A schema's support is the uses of its slots."""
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
    listed = _because(listed.join(support, on=["verb", "schema"], how="left"), reason)
    return listed.select(
        "verb", "lexeme", "score", "reason", pl.col("support").fill_null(0), "schema"
    )


def _is_plausible() -> pl.Expr:
    """Whether a lexeme's slot may be in a schema at all."""
    name, seen, chance = pl.col("name"), pl.col("seen"), pl.col("argument")
    least_rate = name.replace_strict(_ADVERBIAL_RATES, default=None)
    top_form = pl.col("top_form_share")  # 0 if a table names the xp slot itself
    is_free = (top_form == 0) | ((top_form <= _ONE_FORM) & (chance < _GOVERNED_CHANCE))
    is_typical = (pl.col("rate") >= least_rate) & (seen >= 2) & (is_free | (name == "xp:dur"))
    least_chance = pl.when(seen > _FEW_PHRASES).then(_LEAST_CHANCE).otherwise(_LEAST_CHANCE_OF_FEW)
    return pl.coalesce(
        pl.when(least_rate.is_not_null()).then(is_typical),
        (chance >= least_chance) | _is_own() | (name == "advp"),
    )


def _is_own() -> pl.Expr:
    return (
        (pl.col("rate") >= _OWN_RATE)
        & (pl.col("lift") >= _OWN_LIFT)
        & (pl.col("seen") >= _OWN_COUNT)
        & (pl.col("time_share") < 0.5)
    )


def listed_schemata(candidates: pl.DataFrame, slots: pl.DataFrame) -> ListedSchemata:
    """The schemata to list, given the scored candidates and the judged slots."""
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
    chosen = _because(likely, Reason.LIKE_DICTIONARIES)

    is_sure = (
        (pl.col("argument") >= _SURE_CHANCE)
        & (pl.col("rate") >= _SURE_RATE)
        & (pl.col("seen") >= _SURE_COUNT)
    )
    sure = slots.filter(
        pl.col("is_prepositional") | pl.col("is_adverbial"), is_sure | _is_own(), "plausible"
    )
    missing = sure.select("lexeme", "name").join(
        _by_slot(chosen), on=["lexeme", "name"], how="anti"
    )
    holders = _by_slot(candidates).join(
        missing, on=["lexeme", "name"], how="semi", maintain_order="left"
    )
    holders = holders.unique(["lexeme", "name"], keep="first").drop("name").unique(_KEY)
    chosen = pl.concat([chosen, _because(_uncovered(holders, chosen), Reason.ONLY_HOLDER)])

    is_plain = (exact >= _PLAIN_SHARE * uses) & (
        (exact >= _PLAIN_COUNT) | (pl.col("is_real") & (uses <= _FEW_USES))
    )
    plain = _uncovered(candidates.filter(is_plain), chosen)
    chosen = pl.concat([chosen, _because(plain, Reason.COMMON_AND_UNCOVERED)])

    bare = (
        candidates.filter("is_real")
        .unique("lexeme", keep="first")
        .join(chosen, on="lexeme", how="anti")
    )
    chosen = pl.concat([chosen, _because(bare, Reason.LIKELIEST)])
    chosen = _without_twins(chosen, slots)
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
    """The key of a candidate's complements and markers, with a subject or null."""
    slots = pl.concat_str(
        pl.col("complements").replace("", None),
        "markers",
        subject,
        separator=" ",
        ignore_nulls=True,
    )
    return slots.str.split(" ").list.sort().list.join(" ").replace("", NO_SLOTS).fill_null(NO_SLOTS)


def _because(candidates: pl.DataFrame, reason: Reason) -> pl.DataFrame:
    return candidates.with_columns(reason=pl.lit(reason.value))


def _by_slot(candidates: pl.DataFrame) -> pl.DataFrame:
    return candidates.with_columns(name=_SLOTS).explode("name")


def _without_twins(chosen: pl.DataFrame, slots: pl.DataFrame) -> pl.DataFrame:
    """Either `xp:adl` or its forms, such as `prepnp:do:gen`, but never the same schema with both.

    The xp slot stays if no one form has much of it. Otherwise the likelier of the two does.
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
    twins = (
        pairs.join(others, on="lexeme")
        .with_columns(
            fits=as_itself | as_alias, differs=as_alias, is_varied=as_alias & pl.col("is_varied")
        )
        .group_by(*_KEY, "general", "score", "its_score")
        .agg(pl.col("fits").all(), pl.col("differs", "is_varied").any())
        .filter("fits", "differs")
    )
    beaten = twins.filter(pl.col("score") > pl.col("its_score"), ~pl.col("is_varied"))
    forms = twins.join(beaten, on=["lexeme", "general"], how="anti").select(_KEY)
    losers = pl.concat([forms, beaten.select("lexeme", complements="general")])
    return chosen.join(losers, on=_KEY, how="anti")


def _uncovered(wanted: pl.DataFrame, chosen: pl.DataFrame) -> pl.DataFrame:
    """The wanted candidates whose slots no chosen one has, as they are or as xp slots."""
    pairs = wanted.select(
        *_KEY, own=_SLOTS, aliased=pl.col("aliased").str.extract_all(r"\S+")
    ).join(chosen.select("lexeme", theirs=_SLOTS), on="lexeme")
    fits = (is_subset(pl.col(each), pl.col("theirs")) for each in ("own", "aliased"))
    return wanted.join(pairs.filter(pl.any_horizontal(fits)), on=_KEY, how="anti")
