"""Decide which lemmas are verbs, and give each entry its aspect and partners.

A tagger makes lemmas up: it takes the noun `kupiec` for an infinitive, and `całem` for a form of
`cać`. Such a lemma is *doubtful*. It keeps its uses, but gets no entry until somebody admits it.

The stage comes first, so that any other can use the partners.

>>> from types import SimpleNamespace
>>> knowledge = SimpleNamespace(verb_list=pl.DataFrame({"verb": ["pić"], "aspect": "imp"}))
>>> seen = {"verb": ["pić", "cać"], "count": [9.0, 1.0], "imp": 0, "perf": 0, "is_given": False}
>>> tallied = Tally(pl.DataFrame(seen), pl.DataFrame())
>>> judged(tallied, unlisted_verb_pattern(tallied, knowledge), knowledge)["verb", "doubtful"].rows()
[('cać', True), ('pić', False)]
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

# An unlisted verb gets an aspect if over this share of its uses with a tagged aspect have that one.
_CLEAR_MAJORITY = 2 / 3
# Where no list of verbs covers the corpus, the lemmas with this many uses show how a verb ends.
_ESTABLISHED_USES = 5
# They are trusted only if there are this many of them,
_ESTABLISHED_VERBS = 100
# and if this many of their commonest last letters
_FEW_LETTERS = 3
# cover this share of them.
_NEARLY_ALL = 0.95

_count = pl.col("count")
# Whether an observation was read from a corpus, and not from a counts table. Only a corpus says
# where in its sentence a verb stands, or leaves just the sentence's hash.
_IS_READ = pl.col("starts").is_not_null() | (
    pl.col("sentence").is_not_null() & pl.col("text").is_null()
)


class Tally(NamedTuple):
    """The counts of each lemma's uses.

    verbs     verb, count, imp and perf (the uses tagged with each aspect), and is_given (whether a
              counts table names the lemma)
    schemata  verb, schema, count
    """

    verbs: pl.DataFrame
    schemata: pl.DataFrame


def tally(observed: Observations) -> Tally:
    """Count each lemma's uses: in all, by the tagger's aspect, and by schema."""
    by_source = observed.group_by("verb", "source").agg(
        total(),
        *(total(_count * (pl.col("aspect") == each)).alias(each) for each in ("imp", "perf")),
        is_given=~_IS_READ.any(),
    )
    return Tally(
        by_source.group_by("verb").agg(*map(total, ("count", "imp", "perf")), pl.any("is_given")),
        observed.group_by("verb", "schema").agg(total()),
    )


def unlisted_verb_pattern(tallied: Tally, knowledge: Knowledge) -> Spelling:
    """Return the regular expression that an unlisted lemma must match to be taken for a verb.

    If the language's list of verbs covers at least half of the uses, no lemma matches. Otherwise,
    if the frequent verbs end alike, a lemma must end in the same letter as one of them. Failing
    that, any lemma matches. The expression is the only cell of the table.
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
    """Return each lemma with its `aspect`, its `count`, and whether it is `doubtful`.

    A lemma is doubtful if it is not in the language's list and does not match `usual`, which
    `unlisted_verb_pattern` gives. A lemma that a counts table names is never doubtful, since the
    user has vouched for it. The aspect comes from the list, or else from a clear majority of the
    tags.
    """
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
    """Replace each use's tagged aspect by its verb's, where the list gives the verb only one."""
    single = listed.filter(pl.col("aspect") != "both").select("verb", own="aspect")
    uses = counted.uses.join(single, on="verb", how="left", maintain_order="left")
    return counted._replace(uses=uses.with_columns(aspect=pl.coalesce("own", "aspect")).drop("own"))


def with_aspect_and_partners(
    entries: list[Entry], headwords: Headwords, knowledge: Knowledge
) -> list[Entry]:
    """Return the entries with their aspect and partners filled in.

    Merging lemmas can make an entry for a verb that the corpus never had. Its aspect comes from the
    list of verbs.
    """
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
