"""What single words say of an alternation, where whole slots are too mixed to tell.

People `podnoszą się` too, so the subject of `podnieść się` is little like the object of `podnieść`.
But `kurtyna` and `mgła` stand in both, and never do the raising. Such a word is a *witness* of the
move from object to subject:

>>> moves = pl.DataFrame({"move": [0], "first_slot": ["obj"], "second_slot": ["subj"]})
>>> seen = [("first", "obj", "kurtyna"), ("second", "subj", "kurtyna"), ("second", "subj", "mgła")]
>>> words = pl.DataFrame(seen, ["side", "slot", "head"], orient="row")
>>> witnesses(moves, words.with_columns(move=0, count=1.0)).select("fillers", "cover").row(0)
(['kurtyna'], 0.5)

Persons can witness nothing, since they stand anywhere. Verbs of feeling are known by another sign:
a thing acts on a person (`list cieszy Annę`), and that person is the reflexive verb's subject.
"""

import polars as pl

from valgraph.analytics.filter.phrases import SORTS
from valgraph.analytics.uses.fillers import HAS_CATEGORY, IS_COMMON_WORD
from valgraph.model.grammar.slots import MAX_SLOTS, OBJECT_SLOTS, REFLEXIVE_SLOTS, SUBJECT_SLOTS
from valgraph.model.tables.observations import total
from valgraph.model.tables.stages import Arguments

FILLERS_SHOWN = 5
_LEAST_EACH = 3  # persons or things, in a slot that is said to hold them
_MOSTLY, _OFTEN = 0.6, 0.25
_LEAST_FEELING = 4  # how much likelier a person is as its object than as its subject
_LEAST_COVER, _LEAST_COVER_OF_TWO, _LEAST_COVER_UNRIVALLED = 0.1, 0.3, 0.4
_LEAST_STIMULI = 0.15  # of a reflexive verb's uses

count, slot = pl.col("count"), pl.col("slot")


def with_shapes(arguments: Arguments) -> pl.DataFrame:
    """The arguments with their use's `shape`: the slots of its schema that it really has."""
    # Naming each use's shape is slow, so uses are first grouped by a sum that stands for it.
    own = arguments.select("row", "verb", "schema", "slot", "head", "kind", "category", "count")
    own = own.with_columns(key=(slot.hash() // MAX_SLOTS).sum().over("row"))
    shapes = own.group_by("key").agg(shape=slot.unique().sort())
    return own.join(shapes.with_columns(pl.col("shape").list.join(" ")), on="key")


def witnessed(moves: pl.DataFrame, arguments: pl.DataFrame, means: list[str]) -> pl.DataFrame:
    """The moves that are believed, with their `score` and `fillers`.

    `moves` has a `verb` and the fields of a `Reading`, and the arguments have shapes.
    """
    moves = moves.with_row_index("move")
    words = _words_of_sides(moves, arguments)
    weighed = (
        moves.join(witnesses(moves, words), on="move", how="left")
        .join(_sorts(moves, words), on="move")
        .with_columns(
            pl.col("lemmas", "cover", "pro", "contra").fill_null(0),
            pl.col("fillers").fill_null([]),
        )
    )
    pro, contra = pl.col("pro"), pl.col("contra")
    score = pl.when(_is_of_feeling()).then(pl.col("feeling")).otherwise((pro + 1) / (contra + 1))
    return weighed.filter(_is_believed(means)).with_columns(score=score.log(2).round(2))


def _words_of_sides(moves: pl.DataFrame, arguments: pl.DataFrame) -> pl.DataFrame:
    """move, side, slot, head, animate, count: the fillers of all the uses before and after a move.

    Only a thing has a `head`.
    """
    animate = pl.when(HAS_CATEGORY).then(pl.col("category").is_in(SORTS["human"]))
    # A pronoun of the third person stands for anything.
    animate = pl.when(animate | IS_COMMON_WORD).then(animate)
    lines = arguments.join(moves, on="verb", how="semi").group_by(
        "verb",
        "shape",
        "slot",
        animate=animate,
        head=pl.when(IS_COMMON_WORD & ~animate.fill_null(False)).then("head"),
    )
    words = lines.agg(total())
    slots = pl.col("slots")
    is_marked = slots.list.eval(pl.element().is_in(REFLEXIVE_SLOTS)).list.any()
    has_lost = slots.list.contains(pl.col("lost"))
    has_gained = pl.col("gained").is_null() | slots.list.contains(pl.col("gained"))
    side = (
        pl.when(has_lost, ~is_marked)
        .then(pl.lit("first"))
        .when(~has_lost, has_gained, is_marked == pl.col("marked"))
        .then(pl.lit("second"))
        .when(is_marked)
        .then(pl.lit("reflexive"))
    )
    shapes = words.select("verb", "shape").unique()
    sides = shapes.with_columns(slots=pl.col("shape").str.split(" ")).join(moves, on="verb")
    sides = sides.select("move", "verb", "shape", side=side).drop_nulls("side")
    return (
        sides.join(words, on=["verb", "shape"])
        .group_by("move", "side", "slot", "head", "animate")
        .agg(total())
    )


def witnesses(moves: pl.DataFrame, words: pl.DataFrame) -> pl.DataFrame:
    """For each move, the things that its target has more often from its source than of its own.

    `lemmas` counts them and `fillers` names some. `pro` is their uses in the target, `cover` their
    share of its things, and `contra` the uses of the things that were in that slot already.
    """

    def at(side: str, which: str, name: str) -> pl.DataFrame:
        own = words.filter(side=side).join(
            moves.select("move", slot=which), on=["move", "slot"], how="semi"
        )
        return own.drop_nulls("head").group_by("move", "head").agg(total().alias(name))

    source, rival = pl.col("source").fill_null(0), pl.col("rival").fill_null(0)
    moved, stayed = source > rival, (rival > 0) & (source <= rival)
    return (
        at("second", "second_slot", "count")
        .join(at("first", "first_slot", "source"), on=["move", "head"], how="left")
        .join(at("first", "second_slot", "rival"), on=["move", "head"], how="left")
        .sort(-pl.min_horizontal(source, count), "head")
        .group_by("move")
        .agg(
            lemmas=moved.sum(),
            fillers=pl.col("head").filter(moved).head(FILLERS_SHOWN),
            pro=total(count * moved),
            contra=total(count * stayed),
            cover=total(count * moved) / total(),
        )
    )


def _sorts(moves: pl.DataFrame, words: pl.DataFrame) -> pl.DataFrame:
    """For each move, how many persons and things its subjects, its object and its target have."""
    side, animate = pl.col("side"), pl.col("animate")
    is_subject = slot.is_in(SUBJECT_SLOTS)
    places = {
        "subject": (side == "first") & is_subject,
        "object": (side == "first") & slot.is_in(OBJECT_SLOTS),
        "later": (side != "first") & is_subject,
        "target": (side == "second") & (slot == pl.col("second_slot")),
    }
    sums = words.join(moves.select("move", "second_slot"), on="move").group_by("move")
    counts = sums.agg(
        total(count * (place & sort)).alias(f"{name}_{label}")
        for name, place in places.items()
        for label, sort in {"persons": animate, "things": ~animate, "all": pl.lit(True)}.items()
    )
    return counts.with_columns(feeling=_odds_of_person("object") / _odds_of_person("subject"))


def _odds_of_person(place: str) -> pl.Expr:
    return (pl.col(f"{place}_persons") + 1) / (pl.col(f"{place}_things") + 1)


def _holds(place: str, sort: str, share: float) -> pl.Expr:
    own, known = pl.col(f"{place}_{sort}"), pl.col(f"{place}_persons") + pl.col(f"{place}_things")
    return (own >= _LEAST_EACH) & (own >= share * known)


def _is_of_feeling() -> pl.Expr:
    return (
        pl.col("marked")
        & (pl.col("feeling") >= _LEAST_FEELING)
        & _holds("subject", "things", _OFTEN)
        & _holds("object", "persons", _MOSTLY)
        & _holds("later", "persons", _MOSTLY)
    )


def _is_believed(means: list[str]) -> pl.Expr:
    lemmas, cover, target = pl.col("lemmas"), pl.col("cover"), pl.col("second_slot")
    is_witnessed = (pl.col("pro") >= 1.5 * pl.col("contra")) & (
        ((lemmas >= 3) & (cover >= _LEAST_COVER)) | ((lemmas == 2) & (cover >= _LEAST_COVER_OF_TWO))
    )
    is_usual = pl.col("target_all") >= _LEAST_STIMULI * pl.col("later_all")
    is_stimulus = target.is_in(means) | (lemmas >= 2) | (is_usual & (target != "np:dat"))
    return (
        pl.when(target.is_in(SUBJECT_SLOTS))
        .then(is_witnessed | _is_of_feeling())
        .when(pl.col("first_slot").is_in(SUBJECT_SLOTS))
        .then(_is_of_feeling() & is_stimulus & ~target.str.starts_with("xp:"))
        # "rzucać kamienie", "rzucać kamieniami". Other obliques share words by chance.
        .otherwise(
            target.is_in(means)
            & ~pl.col("marked")
            & (lemmas >= 2)
            & (cover >= _LEAST_COVER_UNRIVALLED)
        )
    )
