"""Find idioms whose nouns replace each other: *przejąć kogoś lękiem*, *radością*, *zdumieniem*.

An entry would otherwise list each as a meaning of its own. Each keeps its key and its schemata, but
they are drafted as one meaning, and so are printed as one idiom with variants.
"""

import polars as pl

from valgraph.analytics.idioms.fixed_words import HEAD, IDIOM
from valgraph.analytics.meanings import cues
from valgraph.analytics.meanings.noun_classes import clustered
from valgraph.model.grammar.slots import SUBJECT_SLOTS
from valgraph.model.tables.fit import Knowledge
from valgraph.model.tables.observations import total
from valgraph.model.tables.stages import Counted, NounVectors
from valgraph.model.tables.tallies import commonest

_ALIKE = ["verb", "shape"]
# An idiom is no variant of one that is over this many times commoner. *Brać udział* has a hundred
# times the uses of *brać procent*, so the two are no free choice.
_MOST_TIMES_COMMONER = 15
# A verb with this many idioms is a light verb, such as *mieć*. It takes any abstract noun, so only
# near synonyms are variants with it.
_IDIOMS_OF_LIGHT_VERB = 40
_USUAL_SLOT = 0.3  # a complement is usual if this share of an idiom's uses have it

count, idiom = pl.col("count"), pl.col("idiom")


def with_leaders(
    counted: Counted, nouns: NounVectors, knowledge: Knowledge, width: float
) -> pl.DataFrame:
    """Return each idiom of these uses with its `leader`, the commonest of its variants.

    The columns are verb, markers, idiom and leader. An idiom without variants is its own leader,
    and so is one on the user's own list. `width` is the mean cosine distance up to which the
    vectors of the `nouns` make variants.
    """
    uses = cues.uses_of(counted).drop_nulls("idiom").with_columns(head=HEAD)
    idioms = uses.group_by(*cues.LEXEME, "idiom", "head").agg(total())
    words = counted.arguments.select("row", cues.HEAD, "category").join(uses, on=["row", "head"])
    # Variants have the same key but for its first fixed word, and the same usual complements.
    slots = counted.arguments.select("row", "slot").join(uses, on="row")
    slots = slots.filter(~pl.col("slot").is_in(SUBJECT_SLOTS))
    usual = slots.group_by(*IDIOM, "slot").agg(having=total()).join(idioms, on=IDIOM)
    usual = usual.filter(pl.col("having") >= _USUAL_SLOT * count).group_by(IDIOM).agg("slot")
    shape = idiom.str.replace("=[^ ]+", "="), pl.col("slot").list.sort().list.join(" ")
    known = (
        idioms.join(knowledge.own_idioms, on=IDIOM, how="anti")
        .join(commonest(words, IDIOM, "category"), on=IDIOM)
        .join(nouns, on="head")
        .join(usual, on=IDIOM, how="left")
        .with_columns(shape=pl.concat_str(shape, separator=" ", ignore_nulls=True))
        .sort(*_ALIKE, -count, "idiom")
    )
    is_light = pl.len().over("verb") >= _IDIOMS_OF_LIGHT_VERB
    classes = pl.concat(
        clustered(known.filter(which), _ALIKE, own, by_category=True)
        for which, own in ((~is_light, width), (is_light, width / 2))
    )
    is_stray = count * _MOST_TIMES_COMMONER < count.first().over(*_ALIKE, "class")
    leaders = classes.with_columns(is_stray=is_stray).select(
        *IDIOM, leader=idiom.first().over(*_ALIKE, "class", "is_stray")
    )
    led = idioms.join(leaders, on=IDIOM, how="left")
    return led.select(*cues.LEXEME, "idiom", leader=pl.coalesce("leader", "idiom"))
