"""The draft of each verb's meanings, as a decision list of cues.

Each idiom is a meaning, together with its variants. A lexeme's other uses stay together unless
something sets them apart:

    a rival complement                  liczyć dni, but liczyć na pomoc
    things as subjects, with no object  prowadzić gościa, but drzwi prowadzą
    a class of subjects or objects      głos dochodzi z pokoju, but dochodzić do bramy

A meaning that is being drafted is a `draft`: its verb and its leading cue, which make its id.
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

_THINGS = "(things)"
_MOSTLY_TRANSITIVE, _WITH_ARGUMENT = 0.4, 0.4  # of the uses

count, draft, slot = pl.col("count"), pl.col("draft"), pl.col("slot")


class _Step(IntEnum):
    """The order of a list."""

    IDIOM = auto()
    RIVAL = auto()  # the rarest first
    OBJECT = auto()
    SUBJECT_CLASS = auto()
    THINGS = auto()
    USUAL = auto()
    COMPANION = auto()
    REST = auto()


def drafted(
    counted: Counted, fit: Fit, knowledge: Knowledge, thresholds: Thresholds = THRESHOLDS
) -> Cues:
    """A list for each verb that gives a meaning to every use of a schema."""
    uses = cues.uses_of(counted)
    idioms = variants.led(counted, fit.likeness.nouns, knowledge, thresholds.same_variants)
    plain = cues.plain(uses)
    phrases = cues.phrases_of(counted, plain)
    listed, rest = _by_complements(plain, phrases, fit.likeness, knowledge.places, thresholds)
    least = pl.max_horizontal(thresholds.least_uses, thresholds.least_share * pl.col("uses"))
    divisible = rest.with_columns(least=least).filter(pl.col("uses") >= 2 * pl.col("least"))
    members = _members(plain, phrases, listed, divisible)
    lines = [
        _lines(idioms, cues.of_idiom("idiom"), _Step.IDIOM, _led_by(cues.of_idiom("leader"))),
        listed.drop("markers", "slot", "is_copular"),
        *_by_nouns(members, phrases, listed.filter("is_copular"), fit, thresholds),
        _lines(rest, cues.BARE, _Step.REST, draft),
    ]
    return _in_order(pl.concat(lines, how="diagonal_relaxed"))


def _led_by(cue: pl.Expr) -> pl.Expr:
    return pl.concat_str("verb", cue, separator="\t")


def _lines(table: pl.DataFrame, cue: pl.Expr, step: int | pl.Expr, to: pl.Expr) -> pl.DataFrame:
    size = pl.col("^place$")
    return table.select("verb", size, cue=cue, step=step + pl.lit(0, pl.Int32), draft=to).unique()


def _by_complements(
    uses: pl.DataFrame,
    phrases: pl.DataFrame,
    likeness: Likeness,
    places: Mapping[str, str],
    thresholds: Thresholds,
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The lines of the slots, and the lexemes with the `draft` of the uses that have none."""
    slots = complements.of_slots(phrases)
    rivals = complements.rivals(uses, phrases, slots, likeness, places, thresholds)
    leader, complement = pl.col("leader"), pl.col("complement")

    def leader_of(name: str) -> pl.Expr:
        return pl.when(complement == name).then(leader).max().over(LEXEME)

    usual = pl.coalesce(leader_of(""), leader.first().over(LEXEME))
    # The object's meaning has the lexeme's own id, so that no id moves when a rival outgrows it.
    first = pl.when(usual != "").then(pl.coalesce(leader_of(OBJECT), usual))
    leading = pl.concat_str(cues.BARE, pl.when(leader.ne_missing(first)).then(leader).fill_null(""))
    rivals = rivals.with_columns(draft=_led_by(leading), is_usual=leader == usual)
    rest = (
        uses.group_by(LEXEME)
        .agg(uses=total())
        .join(rivals.filter("is_usual").select(*LEXEME, "draft").unique(), on=LEXEME, how="left")
        .with_columns(draft.fill_null(_led_by(cues.BARE)))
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
    """The uses of these lexemes, with the `draft`, `step` and `place` of the line they take."""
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
    """The lines that divide drafts by their subjects and objects."""
    likeness, phrases = fit.likeness, phrases.join(members.drop("count"), on="row")
    objects = phrases.filter(slot.is_in(OBJECT_SLOTS))
    is_subject = slot.is_in(SUBJECT_SLOTS)
    things = phrases.filter(is_subject, pl.col("step").is_null(), ~pl.col("category").is_in(BEINGS))
    # It is the predicate that chooses a subject, and anything can seem or begin.
    things = things.join(copular, on="draft", how="anti")
    slots = phrases.select("row", "slot").filter(~is_subject)

    def of_subjects(parts: pl.DataFrame) -> pl.DataFrame:
        """*The glass breaks* is no other meaning than *break the glass*."""
        found = noun_classes.contrasting(parts, members, slots, thresholds)
        parts = parts.join(found, on=CLASS, how="semi")
        own = noun_classes.summed(parts, [*LEXEME, *CLASS], likeness.nouns)
        pairs = own.join(noun_classes.summed(objects, LEXEME, likeness.nouns), on=LEXEME)
        alternating = noun_classes.with_cosine(pairs).filter(pl.col("cosine") > ALIKE)
        return parts.join(alternating, on=CLASS, how="anti")

    def classes(fillers: pl.DataFrame) -> pl.DataFrame:
        return noun_classes.classes(fillers, likeness.nouns, thresholds.class_width)

    apart = of_subjects(things.with_columns(pl.lit(_THINGS).alias("class")))
    apart = _without_misread_objects(apart, members, phrases)
    of_class = _led_by(pl.format("{}{}={}", cues.BARE, slot, "class"))
    moved = apart.select("row", draft=_led_by(pl.concat_str(cues.BARE, pl.lit(_THINGS))))
    members, things = (table.update(moved, on="row") for table in (members, things))
    kinds = of_subjects(classes(things))

    # Objects are compared with other objects, and not with the lack of one.
    having = members.join(objects, on="row", how="semi")
    others = slots.filter(~slot.is_in(OBJECT_SLOTS))
    parts = classes(objects)
    contrasting = noun_classes.contrasting(parts, having, others, thresholds).select(CLASS)
    loyal = noun_classes.loyal(parts, objects, fit.surroundings.word_totals, thresholds.loyalty)
    parts = parts.join(pl.concat([contrasting, loyal]), on=CLASS, how="semi")
    # A noun's line stands just before that of its slot, so it takes no use from another draft.
    of_slot = pl.struct("step", "place")
    last = objects.group_by(LEXEME).agg(last=of_slot.sort_by("step", "place").last())
    parts = parts.join(last, on=LEXEME).filter(of_slot == pl.col("last"))
    return [
        _lines(parts, cues.OF_HEAD, pl.col("step"), of_class).with_columns(is_noun=True),
        _lines(kinds, cues.OF_HEAD, _Step.SUBJECT_CLASS, of_class),
        _lines(apart.update(moved, on="row"), cues.OF_CATEGORY, _Step.THINGS, draft),
    ]


def _without_misread_objects(
    things: pl.DataFrame, members: pl.DataFrame, phrases: pl.DataFrame
) -> pl.DataFrame:
    """Beside a mostly transitive verb, a thing with no other argument is a misread object."""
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
    """The lines as lists, without those that change nothing."""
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
    """The cue of any use with the markers that a schema or an idiom has."""
    return " ".join(filter(is_marker, key.split(" "))) + "|"


def id_of_cue(verb: str, cue: str) -> str:
    """The id that a draft gives to the meaning which this cue leads."""
    return _id_of(f"{verb}\t{cue}")


def id_of_idiom(verb: str, key: str) -> str:
    """The same for the meaning of an idiom."""
    return id_of_cue(verb, f"{bare_cue(key)}{{{key}}}")


def _id_of(name: str) -> str:
    """Articles store a meaning's id, so this must never change."""
    return "m" + hashlib.blake2b(name.encode(), digest_size=4).hexdigest()
