"""Find diathesis alternations: two schemata that put the same participant in different slots.

    they broke the glass     the glass broke               np:obj → np:subj
    teatr interesuje Annę    Anna interesuje się teatrem   np:nom → np:inst sie

The slots of two schemata allow only a few *readings*, each of one or two moves. But slots alone
prove nothing. `they ate the soup` and `they ate` allow the same reading as `break` does:

>>> [each.kind for each in readings("np:obj np:subj", "np:subj")]
['np:obj → np:subj']

So the fillers must decide. Each slot is made into a model that predicts fillers, by their lemma
where it has seen it and else by their category. A move is believed if its source predicts the
fillers of its target better than both *rivals* do. One rival is the slot with the target's name in
the first schema, and the other is that slot with other verbs. The measure is a log-likelihood
ratio, in bits. What this test of whole slots misses, `alternating_words.py` may still find.
"""

from collections.abc import Collection, Iterator
from typing import NamedTuple

import polars as pl

from valgraph.analytics.filter.phrases import SORTS
from valgraph.analytics.relations.alternating_words import (
    FILLERS_SHOWN,
    supported_moves,
    with_filled_slots,
)
from valgraph.analytics.uses.fillers import (
    HAS_CATEGORY,
    IS_COMMON_WORD,
    SLOT,
    filler_counts,
)
from valgraph.model.grammar.categories import UNKNOWN
from valgraph.model.grammar.slots import (
    OBJECT_SLOTS,
    REFLEXIVE_SLOTS,
    SUBJECT_SLOTS,
    TYPED_PREFIXES,
    slots_of,
)
from valgraph.model.tables.fit import Background
from valgraph.model.tables.observations import total
from valgraph.model.tables.stages import Arguments, CountedUses
from valgraph.support.matrices import numbering, row_products, sparse

COLUMNS = pl.Schema(
    dict.fromkeys(("verb", "first", "second", "first_slot", "second_slot", "kind"), pl.String())
    | {"score": pl.Float64(), "fillers": pl.List(pl.String())}
)
_RECIPIENTS = ("np:iobj", "np:dat")
_NOMINAL = (*TYPED_PREFIXES, "xp:")
_PERSON = "person"

_LEAST_USES = 3  # the uses that each of the two schemata needs
# The first schema's least share of the uses of both. A far rarer one is the second one misparsed.
_LEAST_PART = 0.1
# A slot's model is smoothed as if it had this many more fillers, taken from the background.
_PRIOR_FILLERS = 5
_LEAST_BITS = 8.0  # by how many bits a move must beat its rivals in all
_LEAST_BITS_EACH = 0.5  # by how many it must beat them for each filler of its target
_LEAST_SHARED = 2  # how many lemmas must be seen at both ends of a move, for lemmas to prove it
# The least share of beings among moved recipients. It is low, as `give rise to` shares their slot.
_LEAST_ANIMATE = 0.25
_PAIR = ("verb", "first", "second")

_IS_NOMINAL = pl.any_horizontal(pl.col("slot").str.starts_with(start) for start in _NOMINAL)
_IS_DATIVE = pl.col("first_slot").is_in(_RECIPIENTS)

count = pl.col("count")
_IS_WORD = IS_COMMON_WORD & pl.col("head").is_not_null()
_KNOWN = count * (pl.col("category") != UNKNOWN)


class Reading(NamedTuple):
    """One way in which two schemata may alternate.

    Args:
        first_slot: The slot of the first schema whose filler moves.
        second_slot: The slot of the second schema to which it moves.
        kind: The name of the move, such as `np:acc → np:nom sie`.
        follower: If both schemata have `first_slot`, the slot whose filler moves into it in turn.
        anchor: If a recipient moves, the slot of the thing that is given.
        lost: The slot that only the first schema has.
        gained: The slot that only the second schema has, if there is one besides a marker.
        marked: Whether the second schema adds a reflexive marker.
    """

    first_slot: str
    second_slot: str
    kind: str
    follower: str | None
    anchor: str | None
    lost: str
    gained: str | None
    marked: bool


class Marking(NamedTuple):
    """A language's slots for a recipient that moves (*to her*), and for a means (*with hay*).

    Fillers cannot tell `buy her a book` from `buy a book from her`; only the preposition can.
    """

    recipient_phrases: Collection[str] = ()
    means: Collection[str] = ()


_UNMARKED = Marking()


def readings(first: str, second: str, marking: Marking = _UNMARKED) -> Iterator[Reading]:
    """Yield the alternations that the slots of a plainer and a derived schema allow.

    `first` and `second` are the schemata's keys. Their fillers are not looked at.

    >>> [each.kind for each in readings("np:acc np:nom", "np:inst np:nom sie")]
    ['np:acc → np:inst sie', 'np:nom → np:inst sie']
    """
    before, after = set(slots_of(first)), set(slots_of(second))
    marker = sorted((after - before) & set(REFLEXIVE_SLOTS))
    lost, gained, kept = before - after, after - before - set(marker), before & after
    nominal = all(slot.startswith(_NOMINAL) and "#" not in slot for slot in lost | gained)
    if len(lost) != 1 or len(gained) > 1 or not nominal:
        return
    (old,) = lost
    subject = min(kept & set(SUBJECT_SLOTS), default=None)
    direct = min(kept & OBJECT_SLOTS, default=None)

    def reading(source: str, target: str, follower: str | None = None) -> Reading:
        anchor = direct if source in _RECIPIENTS else None
        kind = " ".join([source, "→", target, *marker])
        new = min(gained, default=None)
        return Reading(source, target, kind, follower, anchor, old, new, bool(marker))

    # Parsers take nominatives for accusatives, so there the causative counts only with its marker.
    if not gained and subject and old in OBJECT_SLOTS and (marker or old != "np:acc"):
        yield reading(old, subject)
    if not gained and subject and direct and not marker and old in marking.means:
        yield reading(old, subject)  # the means as subject: snow covers the field
    for new in gained - {*OBJECT_SLOTS, *SUBJECT_SLOTS}:
        # The conative and the antipassive. A genitive object is the same object.
        if old in OBJECT_SLOTS and (marker or new != "np:gen") and not new.startswith("xp:"):
            yield reading(old, new)
        if old in OBJECT_SLOTS and subject:  # the converse: interesować
            yield reading(subject, new, old)
        if direct and not marker and old in _RECIPIENTS and new in marking.recipient_phrases:
            yield reading(old, new)  # the dative
        if direct and not marker and old in marking.means and new not in marking.means:
            yield reading(direct, new, old)  # the locative: load the cart with hay


def background_of(corpus: pl.DataFrame) -> Background:
    """Work out what fills slots in general, against which each verb's slots are judged.

    `corpus` has the arguments of all verbs. The result has each noun's commonest category, the
    counts of each slot's categories, and each noun's share of its category.
    """
    # A lemma has one category here, or it would not match itself in a slot that chose another.
    categories = (
        corpus.filter(_IS_NOMINAL, _IS_WORD, HAS_CATEGORY)
        .group_by("head", "category")
        .agg(total())
        .sort("count", "category", descending=[True, False])
        .unique("head", keep="first")
        .drop("count")
    )
    counts = _participants(corpus, categories)
    slots = counts.group_by("slot", "category").agg(total())
    nouns = counts.drop_nulls("head").group_by("head", "category").agg(total())
    return Background(
        categories,
        slots.select(
            "slot",
            "category",
            everyones=count,
            in_slot=total(_KNOWN).over("slot"),
            prior=total().over("category") / total(_KNOWN),
        ),
        nouns.select("head", in_category=count / total().over("category")),
    )


def alternations(
    uses: CountedUses,
    arguments: Arguments,
    marking: Marking = _UNMARKED,
    background: Background | None = None,
) -> pl.DataFrame:
    """Return the alternations of each verb, the best first, with the columns of COLUMNS.

    `score` is the evidence, in bits. Without a `background`, these arguments are taken for the
    whole corpus.
    """
    by_slots = _by_whole_slots(uses, arguments, marking, background or background_of(arguments))
    by_words = _by_single_words(arguments, marking).join(by_slots, on=["verb", "kind"], how="anti")
    # Two schemata have one alternation, and the converse says more than the causative.
    by_words = by_words.sort(~pl.col("first_slot").is_in(SUBJECT_SLOTS), -pl.col("score"), "kind")
    found = pl.concat([by_slots, by_words]).unique(_PAIR, keep="first")
    return found.sort("verb", -pl.col("score"), "first", "second")


def _by_single_words(arguments: Arguments, marking: Marking) -> pl.DataFrame:
    """Find the moves that single words support, each between the schemata that show it most.

    Uses are compared by the slots that they really fill. So the two schemata are one and the same
    where the move leaves out an optional slot.
    """
    arguments = with_filled_slots(arguments)
    uses = (
        arguments.filter(pl.col("row").is_first_distinct())
        .group_by("verb", "filled", "schema")
        .agg(total())
    )
    usual_schemata = uses.sort(-count, "schema").unique(["verb", "filled"], keep="first")
    pairs = _candidates(uses.select("verb", "count", schema="filled"), marking, least_part=0)
    moves = pairs.sort(-pl.col("fewer"), "first", "second", "lost").unique(
        ["verb", "kind"], keep="first"
    )
    found = supported_moves(moves, arguments, list(marking.means))
    for side in ("first", "second"):
        usual = usual_schemata.select("verb", pl.col("filled").alias(side), "schema")
        found = found.join(usual, on=["verb", side]).drop(side).rename({"schema": side})
    return found.select(COLUMNS.names()).cast(COLUMNS)


def _by_whole_slots(
    uses: CountedUses, arguments: Arguments, marking: Marking, background: Background
) -> pl.DataFrame:
    """Find the moves whose source predicts their target's fillers better than the rivals do."""
    # A means is a thing and an agent a person, so the models would make any thing a former means.
    is_of_means = pl.col("lost").is_in(list(marking.means)) & pl.col("gained").is_null()
    candidates = _candidates(uses, marking, _LEAST_PART).filter(~is_of_means)
    involved = pl.concat(candidates.select("verb", schema=side) for side in ("first", "second"))
    counts = _participants(arguments.join(involved, on="verb", how="semi"), background.categories)
    models = _Models(counts, involved.unique(), background)
    if candidates.is_empty() or models.lines.is_empty():
        return pl.DataFrame(schema=COLUMNS)
    weighed = _with_shared_fillers(_weighed(candidates, models), models.nouns)
    best = weighed.filter(_is_believed()).sort("bits", "kind", descending=[True, False])
    found = best.unique(_PAIR, keep="first").with_columns(pl.col("score").round(2))
    return found.select(COLUMNS.names()).cast(COLUMNS)


def _candidates(uses: CountedUses, marking: Marking, least_part: float) -> pl.DataFrame:
    """List every reading of every two schemata of a verb. `fewer` is the rarer one's uses.

    The first schema must have at least the share `least_part` of the uses of both.
    """
    used = uses.drop_nulls("schema").group_by("verb", "schema").agg(total())
    used = used.filter(count >= _LEAST_USES)
    pairs = (
        used.rename({"schema": "first"})
        .join(used.rename({"schema": "second", "count": "others"}), on="verb")
        .filter(count >= least_part * (count + pl.col("others")))
        .select(*_PAIR, fewer=pl.min_horizontal("count", "others"))
    )
    allowed = pl.DataFrame(
        [
            (*pair, *reading)
            for pair in pairs.select("first", "second").unique().iter_rows()
            for reading in readings(pair[0], pair[1], marking)
        ],
        schema=dict.fromkeys(("first", "second", *Reading._fields), pl.String)
        | {"marked": pl.Boolean},
        orient="row",
    )
    return pairs.join(allowed, on=["first", "second"])


def _participants(arguments: Arguments, categories: pl.DataFrame) -> pl.DataFrame:
    """Count the fillers of the nominal slots, by verb, schema, slot, category and head.

    `categories` has each noun's one category. `head` is null where the word itself says nothing.
    That is so for persons, since any verb has `man` and `woman` in any slot.
    """
    nominal = arguments.lazy().filter(_IS_NOMINAL)
    words = filler_counts(arguments).lazy().filter(_IS_NOMINAL)
    words = words.join(categories.lazy(), on="head", how="left").with_columns(
        pl.col("category").fill_null(UNKNOWN)
    )
    words = words.with_columns(head=pl.when(pl.col("category") != _PERSON).then("head"))
    # `it` and `this` stand for anything, whatever category the language's rules give them.
    telling = (pl.col("category") == _PERSON) | pl.col("kind").ne_missing("pronoun")
    others = nominal.filter(~_IS_WORD, HAS_CATEGORY, telling).with_columns(
        head=pl.lit(None, pl.String)
    )
    columns = (*SLOT, "category", "head")
    lines = pl.concat(part.select(*columns, "count") for part in (words, others))
    return lines.group_by(columns).agg(total()).filter(count > 0).collect()


# What is known of a target slot: the bits with which the same slot of other verbs predicts it, its
# number of fillers, and the shares of persons and of all beings among them.
_OF_TARGET = ("usual", "size", "persons", "animate")


class _Models:
    """A model for each slot of the `involved` schemata, which predicts another slot's fillers.

    P(noun | slot) = P(category | slot) P(noun | category, slot). The first factor is smoothed
    towards the whole corpus, and the second towards the whole category (Witten and Bell). All
    figures are in bits gained over predicting from the whole corpus.
    """

    def __init__(
        self, counts: pl.DataFrame, involved: pl.DataFrame, background: Background
    ) -> None:
        category = pl.col("category")
        # Other verbs only, or a slot that few verbs have would be its own rival.
        alike = (pl.col("everyones") - total().over("verb", "slot", category)).clip(0)
        others = (pl.col("in_slot") - total(_KNOWN).over("verb", "slot")).clip(0)
        counts = (
            counts.join(background.slots, on=["slot", "category"])
            .join(background.nouns, on="head", how="left")
            .with_columns(
                pl.col("in_category").fill_null(1),  # of a noun that is newer than the fit
                usual=(alike + _PRIOR_FILLERS * pl.col("prior")) / (others + _PRIOR_FILLERS),
            )
        )
        counts = counts.join(involved, on=["verb", "schema"], how="semi").sort(SLOT)
        counts = counts.with_columns(line=pl.struct(SLOT).rle_id())
        self.nouns = counts.drop_nulls("head")
        usual = pl.when(category != UNKNOWN).then(
            count * (pl.col("usual") / pl.col("prior")).log(2)
        )
        self.lines = counts.group_by("line", *SLOT).agg(
            size=total(),
            known=total(_KNOWN),
            usual=total(usual),
            persons=total(count * (category == _PERSON)) / total(),
            animate=total(count * category.is_in(SORTS["human"])) / total(),
        )
        self._features = pl.concat([self._of_categories(counts), *self._of_nouns(self.nouns)])

    @staticmethod
    def _of_categories(counts: pl.DataFrame) -> pl.DataFrame:
        """Return the bits that each slot's model wins for each category it has seen."""
        groups = counts.filter(pl.col("category") != UNKNOWN).group_by("line", "category")
        return groups.agg(total(), pl.col("prior").first()).select(
            "line",
            "count",
            feature="category " + pl.col("category"),
            bits=_seen(count, _PRIOR_FILLERS, pl.col("prior")),
        )

    @staticmethod
    def _of_nouns(nouns: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame]:
        """Return the bits lost on any noun of a seen category, and those won on seen lemmas."""
        group = ("line", "category")
        nouns = nouns.with_columns(novelty=pl.len().over(group) + _PRIOR_FILLERS)
        any_noun = nouns.group_by(group).agg(total(), pl.col("novelty").first())
        return (
            any_noun.select(
                "line",
                "count",
                feature="noun " + pl.col("category"),
                bits=_unseen(count, pl.col("novelty")),
            ),
            nouns.select(
                "line",
                "count",
                feature="lemma " + pl.col("head"),
                bits=_seen(count, pl.col("novelty"), pl.col("in_category")),
            ),
        )

    def predictions(self, wanted: pl.DataFrame) -> pl.DataFrame:
        """Say in `bits` how well each source slot predicts the fillers of a target slot.

        `wanted` has verb, source_schema, source, target_schema and target. The result also has the
        columns of _OF_TARGET.
        """
        sources = self.lines.select(
            "verb", source_schema="schema", source="slot", source_line="line", seen="known"
        )
        targets = self.lines.rename({"schema": "target_schema", "slot": "target"})
        pairs = wanted.join(sources, on=["verb", "source_schema", "source"]).join(
            targets, on=["verb", "target_schema", "target"]
        )
        features = self._features.with_columns(column=numbering("feature"))
        bits, counts = (sparse(features, "line", "column", pl.col(x)) for x in ("bits", "count"))
        matched = pl.Series(row_products(bits, pairs["source_line"], counts, pairs["line"]))
        unmatched = pl.col("known") * _unseen(pl.col("seen"), _PRIOR_FILLERS)
        return pairs.select(*wanted.columns, *_OF_TARGET, bits=unmatched + matched)


def _unseen(size: pl.Expr, prior_weight: pl.Expr | float) -> pl.Expr:
    """Return the bits that a smoothed model of `size` fillers loses on every filler."""
    return (prior_weight / (size + prior_weight)).log(2)


def _seen(times: pl.Expr, prior_weight: pl.Expr | float, prior: pl.Expr) -> pl.Expr:
    """Return the bits that a smoothed model wins back on a filler it has seen so many `times`."""
    return (1 + times / (prior_weight * prior)).log(2)


# The predictions that each reading needs. Each has a name, the slot of the first schema that
# predicts, and the slot of the second schema that is predicted.
_QUESTIONS = (
    ("moved", "first_slot", "second_slot"),
    ("unmoved", "second_slot", "second_slot"),
    ("followed", "follower", "first_slot"),
    ("unfollowed", "first_slot", "first_slot"),
    ("crossed", "follower", "second_slot"),
    ("anchored", "anchor", "anchor"),
)


def _weighed(candidates: pl.DataFrame, models: _Models) -> pl.DataFrame:
    """Add the `bits` by which each candidate beats its rivals, and its `score` per filler."""
    candidates = candidates.with_row_index("candidate")
    wanted = pl.concat(
        candidates.select(
            "candidate",
            "verb",
            question=pl.lit(name),
            source_schema="first",
            source=source,
            target_schema="second",
            target=target,
        )
        for name, source, target in _QUESTIONS
    )
    answers = models.predictions(wanted.drop_nulls())
    for name, _, _ in _QUESTIONS:
        answer = answers.filter(question=name).select(
            "candidate", pl.col("bits").alias(name), pl.col(_OF_TARGET).name.prefix(f"{name}_")
        )
        candidates = candidates.join(answer, on="candidate", how="left")

    moved = pl.col("moved")
    over_rivals = moved - pl.max_horizontal("unmoved", "moved_usual")
    # Two moves stand or fall together, against the reading in which the shared slot stays.
    staying = pl.col("unfollowed") + pl.max_horizontal("crossed", "moved_usual")
    bits = (
        pl.when(pl.col("follower").is_null())
        .then(over_rivals)
        .otherwise(moved + pl.col("followed") - staying)
    )
    # A recipient is a person, which proves nothing: the things given must be alike instead.
    bits = pl.when(_IS_DATIVE).then("anchored").otherwise(bits)
    size = pl.when(_IS_DATIVE).then("anchored_size").otherwise("moved_size")
    return candidates.with_columns(bits=bits.round(6), score=bits / size, over_rivals=over_rivals)


def _with_shared_fillers(candidates: pl.DataFrame, nouns: pl.DataFrame) -> pl.DataFrame:
    """Keep the candidates that beat their rivals, and add the lemmas seen at both ends.

    `shared` counts these lemmas and `fillers` names some. Where a recipient moves, they are the
    things given in both schemata.
    """

    def end(side: str) -> pl.DataFrame:
        return nouns.select(
            "verb",
            "head",
            pl.col("schema").alias(side),
            pl.col("slot").alias(f"{side}_slot"),
            count.alias(f"in_{side}"),
        )

    moves = candidates.filter(pl.col("bits") > 0)
    ends = (pl.coalesce("anchor", name).alias(name) for name in ("first_slot", "second_slot"))
    both = (
        moves.select("candidate", *_PAIR, *ends)
        .join(end("second"), on=["verb", "second", "second_slot"])
        .join(end("first"), on=["verb", "first", "first_slot", "head"])
    )
    ranked = both.sort(-pl.min_horizontal("in_first", "in_second"), "head")
    shared = ranked.group_by("candidate").agg(
        fillers=pl.col("head").head(FILLERS_SHOWN), shared=pl.len()
    )
    return moves.join(shared, on="candidate", how="left").with_columns(
        pl.col("fillers").fill_null([]), pl.col("shared").fill_null(0)
    )


def _is_believed() -> pl.Expr:
    """Test whether a candidate has enough evidence.

    A move needs enough bits, and support from shared lemmas or from categories. The dative needs
    shared things given, and recipients that are often beings.
    """
    bits, score = pl.col("bits"), pl.col("score")
    strong = (bits >= _LEAST_BITS) & (score >= _LEAST_BITS_EACH) & (pl.col("over_rivals") > 0)
    by_lemmas = pl.col("shared") >= _LEAST_SHARED
    # Without shared lemmas, the fillers must mostly be other than persons, and well predicted.
    by_categories = (pl.col("moved_persons") < 0.5) & (
        pl.col("moved") >= _LEAST_BITS_EACH * pl.col("moved_size")
    )
    # Categories suffice only if the target is a subject that the first schema has too. An oblique
    # has no such rival to beat.
    by_categories &= pl.col("second_slot").is_in(SUBJECT_SLOTS) & pl.col("unmoved").is_not_null()
    to_someone = pl.col("moved_animate") >= _LEAST_ANIMATE
    return (
        pl.when(_IS_DATIVE)
        .then(to_someone & by_lemmas)
        .otherwise(strong & (by_lemmas | by_categories))
    )
