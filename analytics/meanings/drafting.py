"""The stage that drafts each verb's meanings, as a decision list of cues.

One meaning for each verb would mix counting days with counting on help, and one for each schema
would part *pić* from *pić herbatę*. So each idiom is a meaning, together with its variants, and a
lexeme's other uses stay together unless something sets them apart:

    a rival complement                  liczyć dni, but liczyć na pomoc
    things as subjects, with no object  prowadzić gościa, but drzwi prowadzą
    a class of subjects or objects      głos dochodzi z pokoju, but dochodzić do bramy

The result is a list of cues for each verb (see `cues.py`), and a use gets the meaning of the first
cue that it shows. While a meaning is being drafted, the column `draft` names it by its verb and its
leading cue. Its id is a hash of that name, so it is the same in every build:

>>> id_of_cue("liczyć", "|prepnp:na:acc")
'm8c713118'
"""

import hashlib
from collections.abc import Mapping
from enum import IntEnum, auto

import polars as pl

from valgraph.analytics.meanings import complements, cues, noun_classes, variants
from valgraph.analytics.meanings.complements import OBJECT, OF_LEXEME, PREDICATE
from valgraph.analytics.meanings.cues import LEXEME
from valgraph.analytics.meanings.noun_classes import ALIKE, CLASS
from valgraph.analytics.meanings.thresholds import THRESHOLDS, Thresholds
from valgraph.model.grammar.categories import BEINGS
from valgraph.model.grammar.slots import OBJECT_SLOTS, SUBJECT_SLOTS, is_marker
from valgraph.model.tables.fit import Fit, Knowledge, Likeness
from valgraph.model.tables.observations import total
from valgraph.model.tables.stages import CUES, Counted, Cues

_THINGS = "(things)"  # the name of the class of all subjects that are not beings
# A verb is mostly transitive if this share of a meaning's uses have an object.
_MOSTLY_TRANSITIVE = 0.4
# Things are then believed as its subjects only if this share of them come with another argument.
_WITH_ARGUMENT = 0.4

count, draft, slot = pl.col("count"), pl.col("draft"), pl.col("slot")


class _Step(IntEnum):
    """The kinds of cue, in the order in which a verb's list has them."""

    IDIOM = auto()
    RIVAL = auto()  # a complement that leads a meaning other than the usual one, the rarest first
    OBJECT = auto()  # an object or a predicate
    SUBJECT_CLASS = auto()  # a subject's noun
    THINGS = auto()  # a subject's category
    USUAL = auto()  # another complement of the usual meaning, which the bare uses have
    COMPANION = auto()  # a complement that has joined a rival's meaning
    REST = auto()  # any use of the lexeme


def drafted(
    counted: Counted, fit: Fit, knowledge: Knowledge, thresholds: Thresholds = THRESHOLDS
) -> Cues:
    """Return for each verb a list of cues that gives a meaning to every use of a schema."""
    uses = cues.uses_of(counted)
    idioms = variants.with_leaders(counted, fit.likeness.nouns, knowledge, thresholds.same_variants)
    plain = cues.plain(uses)
    phrases = cues.phrases_of(counted, plain)
    listed, rest = _by_complements(plain, phrases, fit.likeness, knowledge.places, thresholds)
    least = pl.max_horizontal(thresholds.least_uses, thresholds.least_share * pl.col("uses"))
    divisible = rest.with_columns(least=least).filter(pl.col("uses") >= 2 * pl.col("least"))
    members = _members(plain, phrases, listed, divisible)
    lines = [
        _cue_rows(
            idioms, cues.of_idiom("idiom"), _Step.IDIOM, _draft_name(cues.of_idiom("leader"))
        ),
        listed.drop("markers", "slot", "is_copular"),
        *_by_nouns(members, phrases, listed.filter("is_copular"), fit, thresholds),
        _cue_rows(rest, cues.BARE, _Step.REST, draft),
    ]
    return _in_order(pl.concat(lines, how="diagonal_relaxed"))


def _draft_name(cue: pl.Expr) -> pl.Expr:
    """Name a meaning by its verb and the `cue` that leads it."""
    return pl.concat_str("verb", cue, separator="\t")


def _cue_rows(table: pl.DataFrame, cue: pl.Expr, step: int | pl.Expr, to: pl.Expr) -> pl.DataFrame:
    """Make rows of a cue list from a table: each `cue`, at this `step`, leads `to` a draft.

    If the table has a column `place`, it orders the cues within a step.
    """
    size = pl.col("^place$")
    return table.select("verb", size, cue=cue, step=step + pl.lit(0, pl.Int32), draft=to).unique()


def _by_complements(
    uses: pl.DataFrame,
    phrases: pl.DataFrame,
    likeness: Likeness,
    places: Mapping[str, str],
    thresholds: Thresholds,
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Divide each lexeme's uses by their complements, and return two tables.

    The first has a cue for each slot that decides a meaning. The second has each lexeme with its
    number of `uses`, and the `draft` of the uses that have none of those slots.
    """
    slots = complements.of_slots(phrases)
    rivals = complements.rivals(uses, phrases, slots, likeness, places, thresholds)
    leader, complement = pl.col("leader"), pl.col("complement")

    def leader_of(name: str) -> pl.Expr:
        return pl.when(complement == name).then(leader).max().over(LEXEME)

    usual = pl.coalesce(leader_of(""), leader.first().over(LEXEME))
    # The object's meaning has the lexeme's own id, so that no id moves when a rival outgrows it.
    first = pl.when(usual != "").then(pl.coalesce(leader_of(OBJECT), usual))
    leading = pl.concat_str(cues.BARE, pl.when(leader.ne_missing(first)).then(leader).fill_null(""))
    rivals = rivals.with_columns(draft=_draft_name(leading), is_usual=leader == usual)
    rest = (
        uses.group_by(LEXEME)
        .agg(uses=total())
        .join(rivals.filter("is_usual").select(*LEXEME, "draft").unique(), on=LEXEME, how="left")
        .with_columns(draft.fill_null(_draft_name(cues.BARE)))
    )
    is_object = complement.is_in([OBJECT, PREDICATE])
    step = (
        pl.when(~pl.col("is_usual") & (leader == complement))
        .then(_Step.RIVAL.value)
        .when(is_object)
        .then(_Step.OBJECT.value)
        .when("is_usual")
        .then(_Step.USUAL.value)
        .otherwise(_Step.COMPANION.value)
    )
    slots = slots.drop("count").join(rivals, on=OF_LEXEME, how="left")
    slots = slots.filter(leader.is_not_null() | is_object).join(rest, on=LEXEME)
    to = pl.coalesce(draft, "draft_right")
    return slots.select(
        *LEXEME,
        "slot",
        is_copular=leader.eq_missing(PREDICATE),
        cue=cues.OF_SLOT,
        step=step,
        place=count.fill_null(0),
        draft=to,
    ), rest


def _members(
    uses: pl.DataFrame, phrases: pl.DataFrame, listed: pl.DataFrame, lexemes: pl.DataFrame
) -> pl.DataFrame:
    """Return the uses of these `lexemes`, each with the `draft` that its complements give it.

    A use that shows the cue of a rival or of an object also gets that cue's `step` and `place`.
    """
    lines = listed.filter(pl.col("step") <= _Step.OBJECT).sort("step", "place", "cue")
    met = phrases.join(lines.with_row_index("order"), on=[*LEXEME, "slot"])
    first = met.group_by("row").agg(pl.min("order"))
    taken = lines.select("step", "place", taken=draft)[first["order"]].with_columns(first["row"])
    members = uses.join(lexemes, on=LEXEME).join(taken, on="row", how="left")
    return members.select(
        "row", "count", "least", "step", "place", draft=pl.coalesce("taken", draft)
    )


def _by_nouns(
    members: pl.DataFrame,
    phrases: pl.DataFrame,
    copular: pl.DataFrame,
    fit: Fit,
    thresholds: Thresholds,
) -> list[pl.DataFrame]:
    """Return the cues that divide drafts further, by the nouns of their subjects and objects.

    `members` is what `_members` returns. `copular` has the drafts that a predicate leads.
    """
    likeness, phrases = fit.likeness, phrases.join(members.drop("count"), on="row")
    objects = phrases.filter(slot.is_in(OBJECT_SLOTS))
    is_subject = slot.is_in(SUBJECT_SLOTS)
    things = phrases.filter(is_subject, pl.col("step").is_null(), ~pl.col("category").is_in(BEINGS))
    # A copular verb is not divided by its subjects. The predicate chooses those, and anything can
    # seem or begin.
    things = things.join(copular, on="draft", how="anti")
    slots = phrases.select("row", "slot").filter(~is_subject)

    def of_subjects(classed: pl.DataFrame) -> pl.DataFrame:
        """Keep the classes of subjects that take other slots, and are unlike the objects.

        *The glass breaks* is no other meaning than *break the glass*.
        """
        found = noun_classes.contrasting(classed, members, slots, thresholds)
        classed = classed.join(found, on=CLASS, how="semi")
        own = noun_classes.mean_vectors(classed, [*LEXEME, *CLASS], likeness.nouns)
        pairs = own.join(noun_classes.mean_vectors(objects, LEXEME, likeness.nouns), on=LEXEME)
        alternating = noun_classes.with_cosine(pairs).filter(pl.col("cosine") > ALIKE)
        return classed.join(alternating, on=CLASS, how="anti")

    def classes(fillers: pl.DataFrame) -> pl.DataFrame:
        return noun_classes.classes(fillers, likeness.nouns, thresholds.class_width)

    separate = of_subjects(things.with_columns(pl.lit(_THINGS).alias("class")))
    separate = _without_misread_objects(separate, members, phrases)
    of_class = _draft_name(pl.format("{}{}={}", cues.BARE, slot, "class"))
    moved = separate.select("row", draft=_draft_name(pl.concat_str(cues.BARE, pl.lit(_THINGS))))
    members, things = (table.update(moved, on="row") for table in (members, things))
    subject_classes = of_subjects(classes(things))

    # Objects are compared with other objects, and not with the lack of one.
    having = members.join(objects, on="row", how="semi")
    others = slots.filter(~slot.is_in(OBJECT_SLOTS))
    classed = classes(objects)
    contrasting = noun_classes.contrasting(classed, having, others, thresholds).select(CLASS)
    loyal = noun_classes.loyal(classed, objects, fit.surroundings.word_totals, thresholds.loyalty)
    classed = classed.join(pl.concat([contrasting, loyal]), on=CLASS, how="semi")
    # A noun's cue stands just before that of its slot. It could take uses from the meaning of a
    # later cue, so only the objects of a lexeme's last such cue are divided.
    of_slot = pl.struct("step", "place")
    last = objects.group_by(LEXEME).agg(last=of_slot.sort_by("step", "place").last())
    classed = classed.join(last, on=LEXEME).filter(of_slot == pl.col("last"))
    return [
        _cue_rows(classed, cues.OF_HEAD, pl.col("step"), of_class).with_columns(is_noun=True),
        _cue_rows(subject_classes, cues.OF_HEAD, _Step.SUBJECT_CLASS, of_class),
        _cue_rows(separate.update(moved, on="row"), cues.OF_CATEGORY, _Step.THINGS, draft),
    ]


def _without_misread_objects(
    things: pl.DataFrame, members: pl.DataFrame, phrases: pl.DataFrame
) -> pl.DataFrame:
    """Drop the `things` that are probably objects which the parser took for subjects.

    That is so if the verb is mostly transitive, and the things seldom come with another argument.
    """
    arguments = phrases.filter("is_argument", ~slot.is_in(SUBJECT_SLOTS))

    def having(uses: pl.DataFrame, some: pl.DataFrame, least: float) -> pl.DataFrame:
        has = pl.col("row").is_in(some["row"].implode())
        return uses.group_by(draft).agg(is_so=total(count * has) >= least * total()).filter("is_so")

    transitive = having(
        members, arguments.filter(slot.is_in([*OBJECT_SLOTS, "np:gen"])), _MOSTLY_TRANSITIVE
    )
    misread = transitive.join(having(things, arguments, _WITH_ARGUMENT), on="draft", how="anti")
    return things.join(misread, on="draft", how="anti")


def _in_order(lines: pl.DataFrame) -> Cues:
    """Sort each verb's cues, give each its meaning's id, and drop those that change nothing.

    A cue changes nothing if it and all its lexeme's later cues lead to the same meaning.
    """
    lexeme = ["verb", pl.col("cue").str.split_exact("|", 1).struct[0]]
    lines = lines.sort("verb", "step", "place", "is_noun", "cue", "draft", nulls_last=True)
    run = draft.rle_id()
    is_needed = (run != run.max()).over(lexeme) | pl.col("step").is_in([_Step.IDIOM, _Step.REST])
    lines = lines.filter(is_needed)
    ids = {name: _id_of(name) for name in lines["draft"].unique()}
    meaning = draft.replace_strict(ids, return_dtype=pl.String)
    rank = pl.int_range(pl.len()).over("verb")
    return lines.select("verb", "cue", meaning=meaning, rank=rank).cast(CUES)


def bare_cue(key: str) -> str:
    """Return the cue that any use shows if it has the markers of this schema or idiom.

    >>> bare_cue("np:gen np:nom sie")
    'sie|'
    """
    return " ".join(filter(is_marker, key.split(" "))) + "|"


def id_of_cue(verb: str, cue: str) -> str:
    """Return the id that a draft gives to the verb's meaning which this cue leads."""
    return _id_of(f"{verb}\t{cue}")


def id_of_idiom(verb: str, key: str) -> str:
    """Return the id that a draft gives to the meaning of the verb's idiom with this `key`."""
    return id_of_cue(verb, f"{bare_cue(key)}{{{key}}}")


def _id_of(name: str) -> str:
    """Hash a meaning's name into its id. Articles store these ids, so this must never change."""
    return "m" + hashlib.blake2b(name.encode(), digest_size=4).hexdigest()
