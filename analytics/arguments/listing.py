"""Which candidates go into the dictionary."""

import polars as pl

from valgraph.model.slots import NO_SLOTS

# With calibrated chances, F is highest when all that is likelier than about F/2 is listed.
THRESHOLD = 0.24
_LEAST_CHANCE = 0.2
# Treebanks seldom mark a place as an argument, so a verb must have one this often to keep it.
_ADVERBIAL_RATES = {"xp:locat": 0.4, "xp:adl": 0.25, "xp:abl": 0.2, "xp:dur": 0.15}
# Nor is it a place if one preposition says it nearly always: `patrzeć na`.
_ONE_FORM = 0.7
# The dictionary that the trees learnt from omits some of what a corpus plainly shows.
_SURE_CHANCE, _SURE_RATE, _SURE_COUNT = 0.7, 0.03, 5
_GOVERNED_CHANCE = 0.3
_PLAIN_SHARE, _PLAIN_COUNT, _FEW_USES = 0.1, 3, 10
# A rare reflexive lexeme needs some evidence: a stray `się` is a common mistake of parsers.
_LEXEME_SHARE, _LEXEME_USES = 0.1, 8

_KEY = ["lexeme", "complements"]
_SLOTS = pl.col("complements").str.extract_all(r"\S+")


def is_plausible() -> pl.Expr:
    """Whether a lexeme's slot may be in a schema at all."""
    least_rate = pl.col("name").replace_strict(_ADVERBIAL_RATES, default=None)
    is_typical = (
        (pl.col("rate") >= least_rate)
        & (pl.col("seen") >= 2)
        & ((pl.col("top_form_share") <= _ONE_FORM) | (pl.col("name") == "xp:dur"))
    )
    return pl.coalesce(
        pl.when(least_rate.is_not_null()).then(is_typical),
        (pl.col("argument") >= _LEAST_CHANCE) | (pl.col("name") == "advp"),
    )


def listed_schemata(candidates: pl.DataFrame, slots: pl.DataFrame) -> pl.DataFrame:
    """`verb`, `lexeme`, `schema`, `score`, `support` and `reason` of the kept candidates."""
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
            "weakest_argument",
            is_real=(share >= _LEXEME_SHARE)
            | (share == share.max().over("verb"))
            | pl.col("markers").str.contains("^prt:[^ ]+$").fill_null(False),
        )
        .sort("score", "complements", descending=[True, False])
    )
    likely = candidates.filter(
        pl.col("score") > THRESHOLD, pl.col("is_real") | (uses >= _LEXEME_USES)
    )
    chosen = _because(
        _without_forms_of_adverbials(likely), "it looks like the schemata of dictionaries"
    )

    sure = slots.filter(
        pl.col("is_prepositional"),
        pl.col("argument") >= _SURE_CHANCE,
        pl.col("rate") >= _SURE_RATE,
        pl.col("seen") >= _SURE_COUNT,
    )
    missing = sure.select("lexeme", "name").join(
        _by_slot(chosen), on=["lexeme", "name"], how="anti"
    )
    holders = _by_slot(candidates.sort("exact", descending=True, maintain_order=True)).join(
        missing, on=["lexeme", "name"], how="semi", maintain_order="left"
    )
    holders = holders.unique(["lexeme", "name"], keep="first").drop("name").unique(_KEY)
    chosen = pl.concat(
        [chosen, _because(_uncovered(holders, chosen), "no other schema has this likely argument")]
    )

    is_plain = (exact >= _PLAIN_SHARE * uses) & (
        (exact >= _PLAIN_COUNT) | (pl.col("is_real") & (uses <= _FEW_USES))
    )
    plain = _uncovered(candidates.filter(is_plain), chosen)
    chosen = pl.concat(
        [chosen, _because(plain, "it is common, and no other schema has its arguments")]
    )

    bare = (
        candidates.filter("is_real")
        .unique("lexeme", keep="first")
        .join(chosen, on="lexeme", how="anti")
    )
    chosen = pl.concat([chosen, _because(bare, "it is the likeliest schema of this verb")])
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


def _because(candidates: pl.DataFrame, reason: str) -> pl.DataFrame:
    return candidates.with_columns(reason=pl.lit(reason))


def _by_slot(candidates: pl.DataFrame) -> pl.DataFrame:
    return candidates.with_columns(name=_SLOTS).explode("name")


def _without_forms_of_adverbials(likely: pl.DataFrame) -> pl.DataFrame:
    """Beside `xp:locat`, `prepnp:w:loc` is only one way to say it, unless the verb governs it."""
    general = likely.select("lexeme", aliased="complements")
    forms = likely.filter(
        pl.col("aliased") != pl.col("complements"), pl.col("weakest_argument") < _GOVERNED_CHANCE
    )
    return likely.join(forms.join(general, on=["lexeme", "aliased"]), on=_KEY, how="anti")


def _uncovered(wanted: pl.DataFrame, chosen: pl.DataFrame) -> pl.DataFrame:
    """The wanted candidates whose slots no chosen one has, as they are or as xp slots."""
    pairs = wanted.select(
        *_KEY, own=_SLOTS, aliased=pl.col("aliased").str.extract_all(r"\S+")
    ).join(chosen.select("lexeme", theirs=_SLOTS), on="lexeme")
    fits = (
        pl.col(each).list.set_difference("theirs").list.len() == 0 for each in ("own", "aliased")
    )
    return wanted.join(pairs.filter(pl.any_horizontal(fits)), on=_KEY, how="anti")
