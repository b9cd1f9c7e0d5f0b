"""Which lemmas are verbs, and what aspect and partners each has.

A tagger makes lemmas up: it takes the noun `kupiec` for an infinitive, and `całem` for a form of
`cać`. Such a lemma is *doubtful*. It keeps its uses, but gets no entry until somebody admits it.

The stage comes first, so that any other can use the partners.
"""

from collections import defaultdict
from typing import NamedTuple

import polars as pl
from msgspec.structs import replace

from valgraph.model.entries.entry import Entry
from valgraph.model.grammar.aspect import PartnerKind
from valgraph.model.tables.fit import Headwords, Knowledge
from valgraph.model.tables.observations import total
from valgraph.model.tables.stages import Counted, JudgedVerbs, Observations, Spelling, VerbList

# Of the uses that the tagger gave an aspect.
_CLEAR_MAJORITY = 2 / 3
# Where there is no list, the lemmas with so many uses show how a verb ends, if they are so many,
# and if nearly all of them end in one of a few letters.
_ESTABLISHED_USES, _ESTABLISHED_VERBS = 5, 100
_FEW_LETTERS, _NEARLY_ALL = 3, 0.95

_count = pl.col("count")
# Only a corpus says where in its sentence a verb stands, or leaves just the sentence's hash.
_IS_READ = pl.col("starts").is_not_null() | (
    pl.col("sentence").is_not_null() & pl.col("text").is_null()
)


class Tally(NamedTuple):
    """verb, count, imp, perf, is_given; and verb, schema, count."""

    verbs: pl.DataFrame
    schemata: pl.DataFrame


def tally(observed: Observations) -> Tally:
    """Each lemma's uses, in all, by the tagger's aspect and by schema."""
    by_source = observed.group_by("verb", "source").agg(
        total(),
        *(total(_count * (pl.col("aspect") == each)).alias(each) for each in ("imp", "perf")),
        is_given=~_IS_READ.any(),
    )
    return Tally(
        by_source.group_by("verb").agg(*map(total, ("count", "imp", "perf")), pl.any("is_given")),
        observed.group_by("verb", "schema").agg(total()),
    )


def spelling(tallied: Tally, knowledge: Knowledge) -> Spelling:
    """What a lemma that is not in the language's list must look like, to be taken for a verb.

    If the list has most of the corpus, no such lemma is. Otherwise it must end as some established
    verb does, provided that the language's verbs end alike.
    """
    is_listed = pl.col("verb").is_in(knowledge.verb_list["verb"].implode())
    last = pl.col("verb").str.tail(1)
    letters = tallied.verbs.filter(_count >= _ESTABLISHED_USES).group_by(last).len()
    established, usual = sum(letters["len"]), sum(letters["len"].top_k(_FEW_LETTERS))
    pattern = ""
    if tallied.verbs.select(2 * total(_count * is_listed) >= total()).item():
        pattern = "^$"
    elif established >= _ESTABLISHED_VERBS and usual >= _NEARLY_ALL * established:
        pattern = f"({'|'.join(letters['verb'].sort().str.escape_regex())})$"
    return pl.DataFrame({"pattern": [pattern]})


def judged(tallied: Tally, usual: Spelling, knowledge: Knowledge) -> JudgedVerbs:
    """Judge every lemma. One that a counts table names is the user's word, and never doubtful."""
    listed = knowledge.verb_list.select("verb", "aspect", is_listed=True)
    votes = _CLEAR_MAJORITY * (pl.col("imp") + pl.col("perf"))
    voted = (pl.when(pl.col(each) > votes).then(pl.lit(each)) for each in ("imp", "perf"))
    is_odd = pl.col("is_listed").is_null() & ~pl.col("verb").str.contains(usual.item())
    return (
        tallied.verbs.join(listed, on="verb", how="left")
        .sort("verb")
        .select(
            "verb",
            pl.when("is_listed").then("aspect").otherwise(pl.coalesce(voted)),
            "count",
            doubtful=is_odd & ~pl.col("is_given"),
        )
    )


def with_own_aspect(counted: Counted, listed: VerbList) -> Counted:
    """The uses with the aspect of their lemma, where the list gives it just one."""
    single = listed.filter(pl.col("aspect") != "both").select("verb", own="aspect")
    uses = counted.uses.join(single, on="verb", how="left", maintain_order="left")
    return counted._replace(uses=uses.with_columns(aspect=pl.coalesce("own", "aspect")).drop("own"))


def described(entries: list[Entry], headwords: Headwords, knowledge: Knowledge) -> list[Entry]:
    """The entries with their aspect and partners. A merge may make one that is only listed."""
    is_wanted = pl.col("verb").is_in([entry.lemma for entry in entries])
    aspects = {
        verb: aspect
        for table in (knowledge.verb_list, headwords.verbs)
        for verb, aspect in table.filter(is_wanted).select("verb", "aspect").iter_rows()
    }
    linked: defaultdict[str, dict[str, PartnerKind]] = defaultdict(dict)
    right = pl.col("verb", "partner").replace(dict(knowledge.corrections.lemmas))
    pairs = headwords.partners.with_columns(right).filter(
        is_wanted, pl.col("verb") != pl.col("partner")
    )
    for verb, partner, kind in pairs.sort("partner", "kind").iter_rows():
        linked[verb][partner] = kind
    return [
        replace(entry, aspect=aspects.get(entry.lemma), partners=linked[entry.lemma])
        for entry in entries
    ]
