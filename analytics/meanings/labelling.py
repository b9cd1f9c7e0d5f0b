"""A meaning's label: its pattern in plain words or, where they tell more, its commonest nouns.

For example `liczyć na kogoś/coś`, `grać w (karta, ruleta)`, `(drzwi, droga) prowadzić`. No noun is
in two labels of one lexeme and slot, nor is it one that an idiom of the verb has.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, count
from typing import NamedTuple

import polars as pl

from valgraph.analytics import plain_words
from valgraph.analytics.fillers import HAS_CATEGORY
from valgraph.analytics.filter.phrases import IS_MARKER
from valgraph.analytics.meanings import cues
from valgraph.analytics.meanings.complements import complement_of
from valgraph.model.categories import BEINGS, UNKNOWN
from valgraph.model.entry import Entry
from valgraph.model.slots import OBJECT_SLOTS, SUBJECT_SLOTS, Citing, schema_key
from valgraph.model.tables.fit import Knowledge
from valgraph.model.tables.observations import IS_TYPED, total
from valgraph.model.tables.stages import Counted

_MEANING = ["verb", "meaning"]
_SLOT = [*_MEANING, "slot"]
_NOUNS_SHOWN, _LEAST_TIMES = 2, 2
_TELLING_NOUNS = 0.2  # of a slot's uses have them
_USUAL_SLOT, _RAREST_SLOT = 0.5, 0.3  # of a meaning's uses have it: always cited, or failing those
_THINGS = 0.7  # of the subjects, if they are to name the meaning
_NOTATION = " + "

size, slot = pl.col("count"), pl.col("slot")


class _Slot(NamedTuple):
    name: str
    share: float  # of the meaning's uses
    beings: float
    things: float
    nouns: list[str] | None
    covered: float  # the share of its uses that have these nouns

    @property
    def categories(self) -> dict[str, float]:
        """As much of them as a pattern depends on."""
        return {BEINGS[0]: self.beings, "object": self.things, UNKNOWN: 0}


def labelled(
    counted: Counted, placed: pl.DataFrame, knowledge: Knowledge
) -> dict[tuple[str, str], str]:
    """The label of each (verb, meaning) of `placed` (row, meaning). A verb's are all different."""
    uses = cues.uses_of(counted).join(placed.select("row", "meaning"), on="row")
    lexemes = uses.group_by(*_MEANING, "markers").agg(total())
    lexemes = lexemes.sort(-size, "markers", "meaning").filter(
        pl.struct(_MEANING).is_first_distinct()
    )
    slots: defaultdict[tuple[str, str], list[_Slot]] = defaultdict(list)
    for verb, meaning, *own in _slots(counted, uses, lexemes, knowledge).iter_rows():
        slots[verb, meaning].append(_Slot(*own))
    blank = [Entry(knowledge.lang, verb, 0, (), ()) for verb in lexemes["verb"].unique()]
    citing = {each.lemma: each.citing for each in plain_words.with_words(blank, knowledge)}
    siblings: defaultdict[tuple[str, str], list[str | None]] = defaultdict(list)
    for verb, meaning, markers, _ in lexemes.iter_rows():
        telling = _telling(slots[verb, meaning])
        siblings[verb, markers].append(telling and telling.name)

    labels, taken = {}, set[tuple[str, str]]()
    for verb, meaning, markers, _ in lexemes.iter_rows():
        choices = _choices(
            citing[verb], verb, markers.split(), slots[verb, meaning], siblings[verb, markers]
        )
        labels[verb, meaning] = next(each for each in choices if (verb, each) not in taken)
        taken.add((verb, labels[verb, meaning]))
    return labels


def _slots(
    counted: Counted, uses: pl.DataFrame, lexemes: pl.DataFrame, knowledge: Knowledge
) -> pl.DataFrame:
    """The common slots of each meaning's commonest lexeme, in order, with the fields of `_Slot`."""
    own = uses.join(lexemes, on=[*_MEANING, "markers"], how="semi").select("row", "meaning")
    phrases = (
        counted.arguments.lazy()
        .select("row", "verb", "slot", "count", cues.HEAD, "category")
        .join(own.lazy(), on="row")
        .group_by(
            *_SLOT, "head", is_being=pl.when(HAS_CATEGORY).then(pl.col("category").is_in(BEINGS))
        )
        .agg(total())
        .collect()
    )
    is_being = pl.col("is_being")
    slots = (
        phrases.filter(~IS_MARKER)
        .group_by(_SLOT)
        .agg(total(), beings=total(size * is_being), things=total(size * ~is_being))
        .join(lexemes.rename({"count": "uses"}), on=_MEANING)
        .with_columns(share=size / pl.col("uses"))
        .filter(pl.col("share") >= _RAREST_SLOT)
    )
    nouns = _nouns(phrases.join(slots.select(*_SLOT, "markers"), on=_SLOT), counted, knowledge)
    covered = pl.col("covered").fill_null(0) / size
    slots = slots.join(nouns, on=_SLOT, how="left").sort(-size, "slot")
    return slots.select(*_SLOT, "share", "beings", "things", "nouns", covered)


def _nouns(phrases: pl.DataFrame, counted: Counted, knowledge: Knowledge) -> pl.DataFrame:
    """Each slot's commonest real nouns. A noun belongs to the meaning that has it most often."""
    idioms = counted.uses.select("verb", "idiom").drop_nulls().unique()
    fixed = idioms.select("verb", head=pl.col("idiom").str.extract_all("=[^ ]+")).explode("head")
    fixed = fixed.with_columns(pl.col("head").str.slice(1))
    # A pronoun that the parser took for a noun has no category.
    is_known = pl.col("is_being").is_not_null() | knowledge.categories.is_empty()
    words = knowledge.word_list.filter("is_noun")["word"]
    is_word = (
        pl.col("head").is_in(words.implode())
        if len(words)
        else pl.col("head").str.contains(r"\p{L}")
    )
    return (
        phrases.filter(IS_TYPED, is_known)
        .group_by(*_SLOT, "markers", "head")
        .agg(total())
        .filter(size >= _LEAST_TIMES, is_word)
        .join(fixed, on=["verb", "head"], how="anti")
        .sort(-size, "head", "meaning")
        .filter(pl.struct("verb", "markers", "slot", "head").is_first_distinct())
        .group_by(_SLOT)
        .agg(nouns=pl.col("head").head(_NOUNS_SHOWN), covered=size.head(_NOUNS_SHOWN).sum())
    )


def _telling(slots: list[_Slot]) -> _Slot | None:
    """The subject if it is a thing and acts on nothing, or else the commonest complement."""
    if not any(each.name in OBJECT_SLOTS and each.share >= _USUAL_SLOT for each in slots):
        for each in slots:
            are_things = each.things > _THINGS * (each.things + each.beings)
            if each.name in SUBJECT_SLOTS and are_things and each.nouns:
                return each
    return next((each for each in slots if complement_of(each.name)), None)


def _choices(
    citing: Citing, verb: str, markers: list[str], slots: list[_Slot], siblings: list[str | None]
) -> Iterator[str]:
    """Labels for a meaning, the best first. `siblings` are the telling slots of its lexeme."""
    lexeme = " ".join([verb, *(plain_words.marker(citing, each) for each in markers)])
    telling = _telling(slots)
    if telling and telling.nouns:
        is_needed = siblings.count(telling.name) > 1 or (
            telling.name in SUBJECT_SLOTS and len(siblings) > 1
        )
        if is_needed or telling.covered >= _TELLING_NOUNS:
            yield _with_nouns(lexeme, telling)

    def pattern(cited: list[_Slot]) -> str:
        key = schema_key([*markers, *(each.name for each in cited)])
        categories = {each.name: each.categories for each in cited}
        return plain_words.pattern(citing, verb, key, categories=categories)

    subjects = [each for each in slots if each.name in SUBJECT_SLOTS]
    usual = [each for each in slots if each.share >= _USUAL_SLOT or each in (telling, *subjects)]
    short = pattern(usual)
    if _NOTATION in short:  # the language's profile has no words for a slot
        short = _with_nouns(lexeme, telling) if telling else lexeme
    yield short
    yield from (_with_nouns(lexeme, each) for each in slots if each.nouns)
    yield from chain([pattern(slots)], (f"{short} {number}" for number in count(2)))


def _with_nouns(lexeme: str, own: _Slot) -> str:
    nouns = f"({', '.join(own.nouns)})" if own.nouns else ""
    if own.name in SUBJECT_SLOTS:
        return f"{nouns} {lexeme}".strip()
    kind, *words = own.name.partition("#")[0].split(":")
    preposition = words[0].replace("_", " ") if kind == "prepnp" else ""
    return " ".join(filter(None, [lexeme, preposition, nouns]))
