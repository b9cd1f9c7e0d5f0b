"""Group the typical words of a meaning's slot into *lexical sets* of similar nouns.

One embraces (*obejmować*) *kolana* and *szyję*, but also *rządy* and *panowanie*. A single list
that mixes them hides that these are two ways to use the verb.
"""

from collections import defaultdict

import polars as pl

from valgraph.analytics.meanings.noun_classes import clustered
from valgraph.analytics.uses import fillers
from valgraph.model.entries.meanings import LexicalSet
from valgraph.model.grammar.categories import BEINGS
from valgraph.model.grammar.slots import SUBJECT_SLOTS
from valgraph.model.tables.fit import Knowledge
from valgraph.model.tables.observations import IS_TYPED, total
from valgraph.model.tables.stages import Counted, NounVectors
from valgraph.model.tables.tallies import commonest, counts_by

_SLOT = ["verb", "meaning", "slot"]
_SET = [*_SLOT, "class"]
_WIDTH = 0.65  # the mean cosine distance up to which words are one set
_MOST_WORDS = 80  # how many of a slot's commonest words are grouped
_LEAST_OF_SLOT = 20  # the uses that a slot needs to have sets
_LEAST_OF_SET = 4  # the uses that a set needs
_LEAST_OF_WORD = 2  # the uses that at least one word of a set needs
_MOST_SETS = 5  # how many sets a slot keeps

count = pl.col("count")


def of_meanings(
    counted: Counted, nouns: NounVectors, knowledge: Knowledge
) -> dict[tuple[str, str], tuple[LexicalSet, ...]]:
    """Return the lexical sets for each verb and meaning, by slot and the commonest first.

    `nouns` has the vectors by which words are compared. Uses of idioms are left out, and so are
    beings as subjects.
    """
    meant = counted.uses.select(
        "row", pl.when(pl.col("idiom").is_null()).then("meaning")
    ).drop_nulls()
    is_doer = pl.col("slot").is_in(SUBJECT_SLOTS) & pl.col("category").is_in(BEINGS)
    arguments = counted.arguments.select(fillers.COLUMNS)
    arguments = arguments.filter(IS_TYPED, ~is_doer.fill_null(False)).join(meant, on="row")
    lines = fillers.filler_lines(arguments).collect().join(meant, on="row")
    words = lines.group_by(*_SLOT, "head").agg(total())
    words = words.filter(total().over(_SLOT) >= _LEAST_OF_SLOT)
    if len(listed := knowledge.word_list.filter("is_noun")["word"]):
        listed = listed.filter(listed.is_in(words["head"].implode()))  # the shorter side is hashed
        words = words.filter(pl.col("head").is_in(listed.implode()))
    own = arguments.join(words, on=[*_SLOT, "head"], how="semi")
    words = (
        words.join(commonest(own, [*_SLOT, "head"], "category"), on=[*_SLOT, "head"], how="left")
        .join(nouns, on="head")
        .sort(*_SLOT, -count, "head")
        .filter(pl.int_range(pl.len()).over(_SLOT) < _MOST_WORDS)
    )
    members = clustered(words, _SLOT, _WIDTH, by_category=True).drop("vector")
    sets = (
        members.group_by(_SET, maintain_order=True)
        .agg("head", total(), typical=total(count * (count >= _LEAST_OF_WORD)))
        .filter(
            pl.col("head").list.len() > 1,
            count >= _LEAST_OF_SET,
            pl.col("typical") > 0,
        )
        .sort(*_SLOT, -pl.col("typical"), -count, "class")
        .filter(pl.int_range(pl.len()).over(_SLOT) < _MOST_SETS)
    )
    # A use with two of a set's words counts once, as it is one line of the concordance.
    having = lines.join(members.drop("count"), on=[*_SLOT, "head"]).unique(["row", "slot", "class"])
    uses = counts_by(having, _SET, "schema")
    found: defaultdict[tuple[str, str], tuple[LexicalSet, ...]] = defaultdict(tuple)
    for verb, meaning, slot, first, heads, *_ in sets.iter_rows():
        found[verb, meaning] += (LexicalSet(slot, tuple(heads), uses[verb, meaning, slot, first]),)
    return found
