"""The draft of each verb's meanings, as a decision list of cues.

Each idiom is a meaning. So is each slot that stands in place of a lexeme's usual complement, and
what is then left of the lexeme.
"""

import hashlib

import polars as pl

from valgraph.analytics.meanings import cues
from valgraph.analytics.meanings.cues import CUES, LEXEME
from valgraph.model.slots import OBJECT_SLOTS
from valgraph.model.tables.fit import Fit, Knowledge
from valgraph.model.tables.observations import total
from valgraph.model.tables.stages import Counted

_LEAST_USES, _LEAST_SHARE, _MOST_WITH_OBJECT = 10, 0.05, 0.2


def drafted(counted: Counted, fit: Fit, knowledge: Knowledge) -> pl.DataFrame:
    """verb, rank, cue, meaning: a list that gives a meaning to every use of a schema."""
    uses = cues.uses_of(counted)
    lexemes = uses.filter(pl.col("idiom").is_null()).group_by(LEXEME).agg(uses=total())
    slot, count = pl.col("slot"), pl.col("count")
    governed = (
        cues.phrases_of(counted, uses)
        .filter("is_argument")
        .with_columns(has_object=slot.is_in(OBJECT_SLOTS).any().over("row"))
        .filter(slot.str.contains("^(prepnp|infp|sentp)"))
        .group_by(*LEXEME, "slot")
        .agg(total(), with_object=total(count * pl.col("has_object")))
        .join(lexemes, on=LEXEME)
        .filter(
            count >= pl.max_horizontal(_LEAST_USES, _LEAST_SHARE * pl.col("uses")),
            pl.col("with_object") <= _MOST_WITH_OBJECT * count,
        )
    )
    listed = pl.concat(
        [
            uses.drop_nulls("idiom").select("verb", cue=cues.OF_IDIOM, step=0, count=0.0).unique(),
            governed.select("verb", cue=cues.OF_SLOT, step=1, count=count),
            lexemes.select("verb", cue=cues.BARE, step=2, count="uses"),
        ]
    ).sort("verb", "step", -count, "cue")
    ids = [meaning_id(*each) for each in listed.select("verb", "cue").iter_rows()]
    rank = pl.int_range(pl.len()).over("verb")
    return listed.select("verb", rank.alias("rank"), "cue", meaning=pl.Series(ids)).cast(CUES)


def meaning_id(verb: str, cue: str) -> str:
    """The id of the meaning that this cue leads. Decisions store it, so it must never change."""
    return "m" + hashlib.blake2b(f"{verb}\t{cue}".encode(), digest_size=3).hexdigest()
