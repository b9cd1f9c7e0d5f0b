"""Find alternations by single words, where whole slots are too mixed to show them.

People `podnoszą się` too, so the subject of `podnieść się` is little like the object of `podnieść`.
But `kurtyna` and `mgła` stand in both, and never do the raising. Such a word has *moved* from
object to subject, and is evidence for the alternation. Here one of two subjects was also seen as an
object:

>>> moves = pl.DataFrame({"move": [0], "first_slot": ["obj"], "second_slot": ["subj"]})
>>> seen = [("first", "obj", "kurtyna"), ("second", "subj", "kurtyna"), ("second", "subj", "mgła")]
>>> words = pl.DataFrame(seen, ["side", "slot", "head"], orient="row")
>>> moved_words(moves, words.with_columns(move=0, count=1.0)).select("fillers", "cover").row(0)
(['kurtyna'], 0.5)

Persons are no evidence, since they stand anywhere. Verbs of feeling are known by another sign: a
thing acts on a person (`list cieszy Annę`), and that person is the reflexive verb's subject.

A move goes from its *source*, `first_slot`, to its *target*, `second_slot`.
"""

import polars as pl

from valgraph.analytics.filter.phrases import SORTS
from valgraph.analytics.uses.fillers import HAS_CATEGORY, IS_COMMON_WORD
from valgraph.model.grammar.slots import MAX_SLOTS, OBJECT_SLOTS, REFLEXIVE_SLOTS, SUBJECT_SLOTS
from valgraph.model.tables.observations import total
from valgraph.model.tables.stages import Arguments

FILLERS_SHOWN = 5  # how many words an alternation lists as its evidence

# What makes a verb of feeling, such as *cieszyć*:
_LEAST_EACH = 3  # the uses with persons, or with things, that a slot needs to be said to hold them
_MOSTLY = 0.6  # the share of persons among its objects, and among the derived verb's subjects
_OFTEN = 0.25  # the share of things among its own subjects
_LEAST_FEELING = 4  # how many times greater the odds of a person are for object than for subject
# A slot names the stimulus (*cieszyć się z listu*) if this share of the reflexive uses have it.
_LEAST_STIMULI = 0.15

# The share of the target's things that must be moved words:
_LEAST_COVER = 0.1  # if the target is the subject, and three words or more have moved
_LEAST_COVER_OF_TWO = 0.3  # if it is the subject, and only two have moved
_LEAST_COVER_UNRIVALLED = 0.4  # if it is a means, which has no earlier fillers to compare with

count, slot = pl.col("count"), pl.col("slot")


def with_filled_slots(arguments: Arguments) -> pl.DataFrame:
    """Add `filled` to the arguments: the slots of its schema that each use really has."""
    # Joining the slots' names for each use is slow, so uses are first grouped by a sum of their
    # hashes.
    own = arguments.select("row", "verb", "schema", "slot", "head", "kind", "category", "count")
    own = own.with_columns(key=(slot.hash() // MAX_SLOTS).sum().over("row"))
    slot_sets = own.group_by("key").agg(filled=slot.unique().sort())
    return own.join(slot_sets.with_columns(pl.col("filled").list.join(" ")), on="key")


def supported_moves(moves: pl.DataFrame, arguments: pl.DataFrame, means: list[str]) -> pl.DataFrame:
    """Keep the moves that single words support, and add their `score` and `fillers`.

    `moves` has a `verb` and the fields of `alternations.Reading`. `arguments` is what
    `with_filled_slots` returns. `means` are the language's slots for a means, such as `np:inst`.
    """
    moves = moves.with_row_index("move")
    words = _words_of_sides(moves, arguments)
    weighed = (
        moves.join(moved_words(moves, words), on="move", how="left")
        .join(_persons_and_things(moves, words), on="move")
        .with_columns(
            pl.col("lemmas", "cover", "pro", "contra").fill_null(0),
            pl.col("fillers").fill_null([]),
        )
    )
    pro, contra = pl.col("pro"), pl.col("contra")
    score = (
        pl.when(_is_verb_of_feeling()).then(pl.col("feeling")).otherwise((pro + 1) / (contra + 1))
    )
    return weighed.filter(_is_believed(means)).with_columns(score=score.log(2).round(2))


def _words_of_sides(moves: pl.DataFrame, arguments: pl.DataFrame) -> pl.DataFrame:
    """Count the fillers of the uses before and after each move.

    The columns are move, side, slot, head, animate and count. `side` is "first" before the move,
    "second" after it, and "reflexive" for the verb's other reflexive uses. A being has no `head`.
    """
    animate = pl.when(HAS_CATEGORY).then(pl.col("category").is_in(SORTS["human"]))
    # A pronoun of the third person stands for anything.
    animate = pl.when(animate | IS_COMMON_WORD).then(animate)
    lines = arguments.join(moves, on="verb", how="semi").group_by(
        "verb",
        "filled",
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
    slot_sets = words.select("verb", "filled").unique()
    sides = slot_sets.with_columns(slots=pl.col("filled").str.split(" ")).join(moves, on="verb")
    sides = sides.select("move", "verb", "filled", side=side).drop_nulls("side")
    return (
        sides.join(words, on=["verb", "filled"])
        .group_by("move", "side", "slot", "head", "animate")
        .agg(total())
    )


def moved_words(moves: pl.DataFrame, words: pl.DataFrame) -> pl.DataFrame:
    """Find the things in each move's target that have come there from its source.

    A word has moved if, before the move, the source had it more often than the target slot did.
    `words` has the fillers on each `side` of each move.

    In the result, `lemmas` counts the moved words and `fillers` names some. `pro` is their uses in
    the target, and `cover` is their share of its things. `contra` is the uses of the other things
    that were in that slot already.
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


def _persons_and_things(moves: pl.DataFrame, words: pl.DataFrame) -> pl.DataFrame:
    """Count the persons and the things in four places of each move.

    The places are the `subject` and the `object` before the move, the `later` subject of the
    derived or reflexive uses, and the `target`. The column `feeling` says how many times greater
    the odds of a person are for the object than for the subject.
    """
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
    """Test whether enough of a place's fillers are of this `sort`: "persons" or "things"."""
    own, known = pl.col(f"{place}_{sort}"), pl.col(f"{place}_persons") + pl.col(f"{place}_things")
    return (own >= _LEAST_EACH) & (own >= share * known)


def _is_verb_of_feeling() -> pl.Expr:
    """Test whether things act on persons, who are then the reflexive verb's subjects."""
    return (
        pl.col("marked")
        & (pl.col("feeling") >= _LEAST_FEELING)
        & _holds("subject", "things", _OFTEN)
        & _holds("object", "persons", _MOSTLY)
        & _holds("later", "persons", _MOSTLY)
    )


def _is_believed(means: list[str]) -> pl.Expr:
    """Test whether a move has enough evidence, which depends on where it goes.

    A move to the subject needs moved words or a verb of feeling. A move from the subject needs a
    verb of feeling, and a target that names the stimulus. Any other move must go to a means, with
    moved words.
    """
    lemmas, cover, target = pl.col("lemmas"), pl.col("cover"), pl.col("second_slot")
    has_moved_words = (pl.col("pro") >= 1.5 * pl.col("contra")) & (
        ((lemmas >= 3) & (cover >= _LEAST_COVER)) | ((lemmas == 2) & (cover >= _LEAST_COVER_OF_TWO))
    )
    is_usual = pl.col("target_all") >= _LEAST_STIMULI * pl.col("later_all")
    is_stimulus = target.is_in(means) | (lemmas >= 2) | (is_usual & (target != "np:dat"))
    return (
        pl.when(target.is_in(SUBJECT_SLOTS))
        .then(has_moved_words | _is_verb_of_feeling())
        .when(pl.col("first_slot").is_in(SUBJECT_SLOTS))
        .then(_is_verb_of_feeling() & is_stimulus & ~target.str.starts_with("xp:"))
        # "rzucać kamienie", "rzucać kamieniami". Other obliques share words by chance.
        .otherwise(
            target.is_in(means)
            & ~pl.col("marked")
            & (lemmas >= 2)
            & (cover >= _LEAST_COVER_UNRIVALLED)
        )
    )
