"""The adposition of a phrase, simple or complex, and the case that it governs."""

import polars as pl

from valgraph.loader.profile import ANY, Profile
from valgraph.loader.rules.tables import role
from valgraph.loader.trees import Trees
from valgraph.model.slots import WORD_PATTERN


def with_prepositions(trees: Trees, phrases: pl.DataFrame) -> pl.DataFrame:
    """The phrases that have an adposition in `marker`, with `preposition` and `filler`.

    Treebanks differ over "w ciągu roku": some hang `w ciągu` on `roku`, and some make `ciągu` the
    head. A listed complex preposition is therefore found by its words, and the filler after it.
    """
    profile = trees.profile
    word, marker = trees.word("word"), trees.word("marker")
    second, third = trees.word("second"), trees.word("third")
    phrases = phrases.with_columns(
        preposition=marker["lemma"].replace(profile.variants), filler="word"
    )
    if not profile.complex_prepositions:
        return phrases.with_columns(preposition=_as_annotated(trees))

    # Most prepositions are simple, and their neighbours need not be looked at.
    seconds = {name.split()[1] for name in profile.complex_prepositions}
    firsts = {name.split()[0] for name in profile.complex_prepositions}
    phrases = phrases.with_columns(second=marker.shifted(1).index, before=marker.shifted(-1).index)
    before = trees.word("before")
    phrases = phrases.with_columns(
        starts=second.form.replace(profile.variants).is_in(seconds).fill_null(False),
        ends=before.lemma_in(firsts),
    )
    may_be_complex = pl.col("starts") | pl.col("ends") | marker.has("rel=fixed")
    doubtful = phrases.filter(may_be_complex).with_columns(third=marker.shifted(2).index)

    def listed(*forms: pl.Expr) -> pl.Expr:
        name = pl.concat_str(*forms[:-1], forms[-1].replace(profile.variants), separator=" ")
        return pl.when(name.is_in(profile.complex_prepositions)).then(name)

    doubtful = doubtful.with_columns(
        three=listed(marker.form, second.form, third.form),
        two=listed(marker.form, second.form),
        ending=listed(before.form, marker.form),
    )
    name = pl.coalesce("three", "two", "ending")
    inside = pl.coalesce("three", "two").is_not_null() & (pl.col("word") == pl.col("second"))
    object_of_noun = word.child("rel=nmod,obl")
    is_complex = name.is_not_null() & (~inside | object_of_noun.exists)
    # "od czasu wojny", annotated as fixed but not listed, is `od` with the noun `czas`.
    fixed_noun = marker.child("rel=fixed upos=NOUN").when(pl.lit(bool(profile.prepositions)))
    doubtful = doubtful.with_columns(
        preposition=pl.when(is_complex)
        .then(name.str.replace_all(" ", "_"))
        .otherwise("preposition" if profile.prepositions else _as_annotated(trees)),
        filler=pl.when(is_complex)
        .then(object_of_noun.when(inside).otherwise(word).index)
        .otherwise(fixed_noun.otherwise(word).index),
    )
    simple = phrases.filter(~may_be_complex).drop("second", "before", "starts", "ends")
    return pl.concat([simple, doubtful.select(simple.columns)])


def marker_of(trees: Trees) -> pl.Expr:
    """The adposition of each `word`, unless it only marks a subject or an object."""
    marker = trees.word("word").child("adposition")
    is_core = (role == "subject") | (role == "object")
    return marker.when(~(is_core & marker.is_a("core_marker"))).index


def _as_annotated(trees: Trees) -> pl.Expr:
    marker = trees.word("marker")
    fixed = marker.child("rel=fixed")
    further = fixed.shifted(1)
    further = further.when(further.is_a("rel=fixed"))
    words = pl.concat_str(marker.form, fixed.form, further.form, separator="_", ignore_nulls=True)
    return pl.when(fixed.exists).then(words).otherwise("preposition").str.replace_all(" ", "_")


def governed_case(profile: Profile, preposition: str, tagged: str | None) -> str | None:
    """The case of a phrase with this preposition: as tagged, repaired, or None if impossible."""
    if not profile.prepositions:
        return tagged
    *start, last = preposition.split("_")
    allowed = profile.prepositions.get(last) or (("gen",) if start else None)
    allowed = allowed or profile.prepositions.get(ANY, ())
    if tagged is None or len(allowed) == 1:
        return allowed[0] if allowed else None
    likely = (tagged, *profile.mistaken_cases.get(tagged, allowed))
    return next((case for case in likely if case in allowed), None)


def prepositional_slots(profile: Profile, phrases: pl.DataFrame) -> pl.DataFrame:
    """The phrases with `slot`, or with `noise` where preposition and `case` cannot go together."""
    pairs = phrases.select("preposition", "case").unique()
    slots: list[str | None] = []
    for preposition, tagged in pairs.iter_rows():
        case = governed_case(profile, preposition, tagged) if profile.marks_case else None
        possible = case is not None or not (profile.marks_case and profile.prepositions)
        slots.append(":".join(filter(None, ("prepnp", preposition, case))) if possible else None)
    as_tagged = pl.concat_str(
        pl.lit("prepnp"),
        "preposition",
        pl.col("case").cast(pl.String),
        separator=":",
        ignore_nulls=True,
    )
    pairs = pairs.with_columns(slot=pl.Series(slots, dtype=pl.String)).with_columns(
        slot=pl.when(pl.col("preposition").str.contains(f"^{WORD_PATTERN}$")).then("slot")
    )
    pairs = pairs.with_columns(noise=pl.when(pl.col("slot").is_null()).then(as_tagged))
    return phrases.join(pairs, on=["preposition", "case"], nulls_equal=True)
