"""Count the candidates for a lexeme's schemata: the sets of slots seen with it, and their subsets.

The right schema may never be seen by itself. "Dał mu list w szkole" (gave him a letter at school)
is evidence for `np:acc np:dat prepnp:w:loc`, but also for `np:acc np:dat`, for `np:acc np:dat
xp:locat`, and for every other subset. A candidate's features say how often it was seen alone and
within larger sets, and how much its weakest slot looks like an argument. Its `complements` are its
slots without the subject and the markers.

>>> [subset[0] for subset in _subsets("np:acc np:dat")]
['', 'np:acc', 'np:dat', 'np:acc np:dat']
"""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import combinations, product
from typing import NamedTuple

import polars as pl

from valgraph.analytics.filter.listing import judged_slots
from valgraph.analytics.filter.phrases import Clauses, ScoredClauses, relatives_of
from valgraph.model.grammar.slots import numbered
from valgraph.model.tables.fit import Usual, UsualCandidates
from valgraph.model.tables.observations import row_hash, total
from valgraph.model.tables.stages import Partners, RelativesCandidates
from valgraph.support.lists import joined_by
from valgraph.support.parts import Parts

# The most slots that a candidate has, beside its subject and markers.
MAX_COMPLEMENTS = 4
# The *shape* of a use is its phrases, joined by spaces. Each is written as its slot, then `(` and
# its alias if it has one, then `)` if it is a likely argument.
_ALIAS, _LIKELY = "(", ")"
_SUBSETS = {
    "shape": pl.String,  # all the phrases of a use
    "complements": pl.String,
    "whole": pl.Boolean,  # whether the subset is all of them
    "enough": pl.Boolean,  # whether it has all the likely arguments
    "likely": pl.Boolean,  # whether it has just those, under their own names
    "aliased": pl.String,  # its slots, with xp slots wherever they could be
}
# A candidate is scored only if it is within at least this share of its lexeme's uses.
_IS_COMMON = pl.col("within") >= 0.002 * pl.col("uses")
# The features that a candidate takes from its weakest slot.
_OF_SLOTS = (
    *("argument", "rate", "lift", "z", "choosiness", "lead", "elsewhere", "relatives_lift"),
    *("family_rate", "time_share", "place_share", "human_share", "pronoun_share"),
    *("abstract_share", "top_head_share", "top_form_share", "alias_share", "alias_lift"),
    *("adverbial_kind", "prior", "slot_prior", "slot_time_share", "slot_human_share"),
    *("echoes_verb", "is_solo", "is_name", "head_range", "head_spread", "best_argument"),
    *("heads", "variety"),
)
# The features that are gathered over all of a candidate's slots.
_OF_ANY_SLOT = ("rate", "lift", "z", "heads", "plausible")
# The types of slot. A candidate's features say how many slots of each type it has.
_KINDS = (
    *("is_prepositional", "is_object", "is_dative", "is_clause", "is_correlate", "is_infinitive"),
    *("is_speech", "is_adverbial", "is_adverb", "oblique"),
)

count = pl.col("count")


def _subsets(written: str) -> Iterator[tuple[str, bool, bool, bool, str]]:
    """Yield each subset of the phrases in a use's shape, as a row of _SUBSETS without `shape`.

    A phrase with an alias gives one subset under its own name, and one under the alias.

    >>> [row[0] for row in _subsets("np:acc) prepnp:w:loc(xp:locat")][-2:]
    ['np:acc prepnp:w:loc', 'np:acc xp:locat']
    """
    phrases = written.split()
    likely = {place for place, phrase in enumerate(phrases) if phrase.endswith(_LIKELY)}
    options = [phrase.removesuffix(_LIKELY).lstrip(_ALIAS).split(_ALIAS) for phrase in phrases]
    # So many phrases in one clause are a parser's mistake, and their subsets would be thousands.
    largest = MAX_COMPLEMENTS if len(phrases) <= 6 else 2
    for size in range(min(len(phrases), largest) + 1):
        for places in combinations(range(len(phrases)), size):
            is_whole, is_enough = size == len(phrases), likely.issubset(places)
            aliased = _key(tuple(options[place][-1] for place in places))
            for number, names in enumerate(product(*(options[place] for place in places))):
                yield (
                    _key(names),
                    is_whole,
                    is_enough,
                    is_enough and size == len(likely) and not number,
                    aliased,
                )


@cache
def _key(names: tuple[str, ...]) -> str:
    """Join the names of slots into a sorted key, in which repeats are numbered."""
    return " ".join(sorted(numbered(names)))


class Subsets(NamedTuple):
    """One part's clauses, with the counts of their candidates and the statistics of their slots."""

    weighed: ScoredClauses
    counts: pl.DataFrame  # a row for each `lexeme` and set of `complements`
    lexemes: pl.DataFrame  # each lexeme's `uses`, and their share of its verb's
    slots: pl.DataFrame  # the result of `judged_slots`


def subsets_of(weighed: ScoredClauses) -> Subsets:
    """Find and count the candidates in one part's clauses."""
    shaped = _by_shape(weighed.clauses)
    subsets = shaped.join(_subset_table(shaped["shape"].unique()), on="shape")
    return Subsets(weighed, *_counted(subsets, weighed.clauses.uses), judged_slots(weighed))


def fit(parts: Parts[Subsets], partners: Partners) -> UsualCandidates:
    """Learn how common each candidate is in a whole language, and among each lexeme's relatives."""
    lexemes, with_any, with_each = parts.tally(_tally)
    everything = lexemes.select(total("uses")).item()
    shares = with_any.group_by("complements").agg(usual_share=total() / everything)
    return UsualCandidates(
        shares, parts.tally(_of_relatives, relatives_of(lexemes, partners), with_each)
    )


def _tally(subsets: Subsets) -> tuple[pl.DataFrame, pl.DataFrame, pl.DataFrame]:
    """Return one part's lexemes, each candidate's count with any lexeme, and its count with each.

    The last table is keyed by a hash of the lexeme and the candidate.
    """
    return (
        subsets.lexemes,
        subsets.counts.group_by("complements").agg(count=total("within")),
        subsets.counts.select(key=row_hash(["lexeme", "complements"]), count="within"),
    )


def _of_relatives(
    subsets: Subsets, relatives: pl.DataFrame, with_each: pl.DataFrame
) -> RelativesCandidates:
    """Count the uses of a lexeme's relatives that contain each of its candidates."""
    pairs = (
        subsets.counts.filter(_IS_COMMON)
        .select("lexeme", "complements")
        .join(relatives, on="lexeme")
    )
    found = pairs.with_columns(key=row_hash(["relative", "complements"])).join(with_each, on="key")
    return found.group_by("verb", "lexeme", "complements").agg(relatives_within=total())


def apply(subsets: Subsets, usual: Usual) -> pl.DataFrame:
    """Return the features of each candidate, a `lexeme` and its `complements`, unless very rare."""
    size, verbs = usual.slots.size.item(), subsets.lexemes["verb"].implode()
    relatives = usual.candidates.relatives.filter(pl.col("verb").is_in(verbs)).drop("verb")
    table = (
        subsets.counts.filter(_IS_COMMON)
        .join(usual.candidates.shares, on="complements", how="left")
        .join(usual.slots.relatives_uses.drop("verb"), on="lexeme", how="left")
        .join(relatives, on=["lexeme", "complements"], how="left")
        .with_columns(
            pl.col("usual_share").fill_null(pl.col("within") / size),
            corpus=pl.lit(size).log10().round(0),
        )
    )
    return _with_neighbours(_with_shares(table), subsets.slots)


def _by_shape(clauses: Clauses) -> pl.DataFrame:
    """Count the uses of each `lexeme` by their `shape`, and by whether they have a subject."""
    _, uses, phrases = clauses
    written = pl.concat_str(
        # An adverb of place is written only as its alias, so that it makes no `advp` candidate.
        pl.when((pl.col("name") != "advp") | pl.col("alias").is_null()).then("name"),
        _ALIAS + pl.col("alias"),
        pl.when(pl.col("argument") > 0.5).then(pl.lit(_LIKELY)),
        ignore_nulls=True,
    )
    shapes = joined_by(phrases.select("row", shape=written), "row", "shape")
    return (
        uses.join(shapes, on="row", how="left")
        .group_by(
            "lexeme", pl.col("shape").fill_null(""), has_subject=pl.col("subject").is_not_null()
        )
        .agg(total())
    )


def _subset_table(shapes: Iterable[str]) -> pl.DataFrame:
    """Return the distinct subsets of each shape, with the columns of _SUBSETS."""
    rows = [(shape, *subset) for shape in shapes for subset in _subsets(shape)]
    return (
        pl.DataFrame(list(zip(*rows, strict=True)), _SUBSETS, orient="col")
        .group_by("shape", "complements")
        .agg(pl.col("whole", "enough", "likely").any(), pl.col("aliased").max())
    )


def _counted(subsets: pl.DataFrame, uses: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Return the counts of each lexeme's candidates, and a table of the lexemes.

    within        the uses that have all the candidate's slots
    alone         the uses that have those and no other phrase
    sufficient    the uses that have those and no other likely argument
    exact         the uses whose likely arguments are just those slots
    with_subject  the uses that have those slots and a subject
    """
    lexemes = uses.group_by("lexeme").agg(pl.col("verb", "markers").first(), uses=total())
    lexemes = lexemes.with_columns(lexeme_share=pl.col("uses") / total("uses").over("verb"))
    table = (
        subsets.group_by("lexeme", "complements")
        .agg(
            within=total(),
            alone=total(count * pl.col("whole")),
            sufficient=total(count * pl.col("enough")),
            exact=total(count * pl.col("likely")),
            with_subject=total(count * pl.col("has_subject")),
            aliased=pl.col("aliased").max(),
        )
        .join(lexemes, on="lexeme")
    )
    return table, lexemes


def _with_shares(table: pl.DataFrame) -> pl.DataFrame:
    """Add each candidate's counts as shares of its lexeme's uses, and of the relatives' uses.

    The `family` is the lexeme and its relatives together.
    """
    family_within = pl.sum_horizontal("within", "relatives_within")
    return table.with_columns(
        within_share=pl.col("within") / pl.col("uses"),
        alone_share=pl.col("alone") / pl.col("uses"),
        sufficient_share=pl.col("sufficient") / pl.col("uses"),
        sufficiency=pl.col("sufficient") / pl.col("within"),
        is_marked=pl.col("markers").is_not_null(),
        relatives_share=(
            pl.col("relatives_within").fill_null(0) / pl.col("relatives_uses")
        ).fill_null(-1),
        family_within=family_within,
        family_share=family_within / pl.sum_horizontal("uses", "relatives_uses"),
    ).drop("relatives_within", "relatives_uses")


def _with_neighbours(table: pl.DataFrame, slots: pl.DataFrame) -> pl.DataFrame:
    """Add features from each candidate's slots, and from the candidates one slot smaller or larger.

    The `weakest` slot is the one least likely to be an argument. `given_rest` is the share of the
    uses with the other slots that have this one too, and `given_slot` is the reverse. A `pull` is
    high if the candidate's uses often have one more slot, which suggests that the candidate is
    incomplete.
    """
    members = pl.DataFrame(
        [
            (
                key,
                slot.partition("#")[0],
                _key(tuple(other.partition("#")[0] for other in key.split() if other != slot)),
            )
            for key in table["complements"].unique()
            for slot in key.split()
        ],
        dict.fromkeys(("complements", "name", "rest"), pl.String),
        orient="row",
    )
    key = ["lexeme", "complements"]
    # A prefix often calls for its own preposition: `dojść do`, `odejść od`.
    preposition = pl.col("name").str.extract("^prepnp:([^:]+)")
    slots = slots.with_columns(
        echoes_verb=pl.col("lexeme").str.starts_with(preposition).fill_null(False)
    )
    # Tables are joined and grouped by the numbers of their rows. The weakest slot comes first.
    slots = slots.sort("argument", "rate", "name")
    numbered_slots = slots.select("lexeme", "name", "argument", "seen", *_OF_ANY_SLOT, *_KINDS)
    rests = table.select("lexeme", rest="complements", rest_within="within")
    lines = (
        table.select(*key, "within")
        .with_row_index("own")
        .join(members, on="complements")
        .join(rests.with_row_index("smaller"), on=["lexeme", "rest"])
        .drop("complements", "rest")
        .join(numbered_slots.with_row_index("weakest"), on=["lexeme", "name"])
        .with_columns(
            given_rest=pl.col("within") / pl.col("rest_within"),
            given_slot=pl.col("within") / pl.col("seen"),
        )
    )
    own = lines.group_by("own").agg(
        pl.col(_KINDS).sum().name.prefix("number_"),
        pl.col("given_rest", "given_slot", "rate", "lift", "z", "heads")
        .min()
        .name.prefix("least_"),
        pl.col("given_rest", "given_slot", "argument", "lift").max().name.prefix("most_"),
        pl.min("weakest"),
        pl.all("plausible"),
        size=pl.len(),
        repeats=pl.len() - pl.n_unique("weakest"),
    )
    weakest = slots.select(
        pl.col(*_OF_SLOTS, *_KINDS).name.prefix("weakest_"), "transitivity", "goal_rate"
    )
    pull = pl.col("given_rest") * pl.col("argument")
    larger = lines.group_by("smaller").agg(
        pull=pull.max(),
        object_pull=(pull * pl.col("is_object")).max(),
        dative_pull=(pl.col("given_rest") * pl.col("is_dative")).max(),
        bare_pull=(
            pl.col("given_rest")
            * (
                pl.col("oblique")
                & ~pl.any_horizontal(
                    "is_prepositional", "is_object", "is_dative", "is_adverbial", "is_adverb"
                )
            )
        ).max(),
        preposition_pull=(pull * pl.col("is_prepositional")).max(),
        adverbial_pull=(pl.col("given_rest") * pl.col("is_adverbial")).max(),
        speech_pull=(pl.col("given_rest") * pl.col("is_speech")).max(),
        larger_lift=(pl.col("lift") * (pl.col("within") > 1)).max(),
        larger_within=(pl.col("within") * pl.col("argument")).max(),
    )
    numbers = table.select(own=pl.int_range(pl.len(), dtype=pl.UInt32))
    features = numbers.join(own, on="own", how="left", maintain_order="left").join(
        larger, left_on="own", right_on="smaller", how="left", maintain_order="left"
    )
    features = features.drop("own", "weakest").hstack(
        weakest.select(pl.all().gather(features["weakest"]))
    )
    return table.with_columns(
        *features.select(pl.exclude("plausible").cast(pl.Float32).fill_null(0)),
        features["plausible"].fill_null(True),
        place_by_count=pl.col("sufficient").rank("min", descending=True).over("lexeme"),
    )
