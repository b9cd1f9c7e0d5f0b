"""Gather the tables of a build into an `Entry` for each verb.

The stages work on long tables of many verbs. Here these are added up by verb and schema, and become
the objects that are stored and shown.
"""

from collections import defaultdict

import msgspec
import polars as pl

from valgraph.analytics.aggregate.protodictionary import protodictionary, without_rare_frames
from valgraph.analytics.entries.examples import examples_of, quoted
from valgraph.analytics.evaluate.schema_scores import agreement_with
from valgraph.analytics.relations.alternations import Marking, alternations
from valgraph.analytics.repair.replacing import in_rows_of
from valgraph.analytics.uses import fillers as lexical
from valgraph.analytics.uses.signs import signs
from valgraph.model.counts import tidy
from valgraph.model.entries.entry import Alternation, Entry
from valgraph.model.entries.reasons import Reason, Wording
from valgraph.model.entries.schemata import Frame, Schema, SlotProfile
from valgraph.model.grammar.slots import slots_of, typed
from valgraph.model.tables.fit import Knowledge, Surroundings
from valgraph.model.tables.observations import SEPARATOR, total
from valgraph.model.tables.stages import (
    IS_MARKED,
    Arguments,
    Counted,
    CountedUses,
    Protodictionary,
    Schemata,
    Verdicts,
)
from valgraph.model.tables.tallies import Nested, counts_by, nested, tallied, tidied

_HEADS_PER_FRAME = 3  # how many of its commonest nouns a frame lists for each slot
_ADJUNCTS_PER_SCHEMA = 4  # how many of its commonest adjuncts a schema's evidence lists
_KEY = ["verb", "schema"]


def gather(
    counted: Counted, around: Surroundings, knowledge: Knowledge, words: Wording
) -> list[Entry]:
    """Return an entry for each verb of these uses, in the order of their lemmas.

    An entry has its schemata with their frames, fillers and examples, its alternations and its
    nearest verbs. Later steps add idioms, meanings and compound frames. `around` is what the fit
    knows of the other verbs, and `words` puts the reason for each verdict into words.
    """
    rows, arguments, _, verdicts = counted
    # Tables are narrowed before they are filtered, since a filter copies every column.
    origins = rows.select("row", *_KEY, "observed", "idiom", "source", "document", "count")
    counting = origins.drop_nulls("schema")
    frames = protodictionary(without_rare_frames(counted, knowledge.settings))
    simple_frames, profiles = _frames(frames, rows, arguments), _profiles(arguments, around)
    heads = lexical.fillers(arguments, around.word_totals, knowledge.word_list)
    fillers, log_dice, typical = _fillers(heads)
    evidence, phrases = _evidence(counted), _phrases(arguments)
    quotations = quoted(rows, arguments, frames, knowledge.corrections.articles)
    examples = examples_of(rows, arguments, frames, heads, quotations)
    is_plain = pl.col("idiom").is_null()
    idioms = counting.filter(~is_plain).group_by(_KEY).agg(pl.min("idiom"))
    idiom_of = {(verb, key): idiom for verb, key, idiom in idioms.iter_rows()}
    # A kept schema has the uses that count for it, and a dropped one those that it was seen in.
    uses = pl.concat(
        [
            counting.select(*_KEY, "source", "document", "count"),
            origins.filter(is_plain)
            .select("verb", pl.col("observed").alias("schema"), "source", "document", "count")
            .join(counting, on=_KEY, how="anti"),
        ]
    )
    sources = counts_by(uses, _KEY, "source")
    documents = _documents(uses, *_KEY) | _documents(origins, "verb")

    schemata: defaultdict[tuple[str, bool], list[Schema]] = defaultdict(list)
    for verb, key, count, score, kept, reason, target, in_dictionary in _verdicts(
        uses, verdicts, knowledge.dictionary
    ).iter_rows():
        which = verb, key
        schemata[verb, kept].append(
            Schema(
                key=key,
                count=tidy(count),
                status="kept" if kept else "dropped",
                score=score,
                reason=words(knowledge.settings, Reason(reason), key, target),
                target=target,
                in_dictionary=in_dictionary,
                sources=sources.get(which, {}),
                documents=documents.get(which, 0),
                idiom=idiom_of.get(which),
                evidence=evidence.get(which, {}),
                fillers=fillers.get(which, {}),
                phrases=phrases.get(which, {}),
                log_dice=log_dice.get(which, {}),
                typical=typical.get(which, {}),
                profiles=profiles.get(which, {}),
                frames=tuple(simple_frames.get(which, ())),
                examples=tuple(examples.get(which, ())),
            )
        )
    marking = Marking(knowledge.recipient_phrases, knowledge.means)
    plain = counting.select("row", *_KEY, "count", "idiom").filter(is_plain)
    of_plain = arguments.select(lexical.COLUMNS).filter(in_rows_of(plain))
    alternating: defaultdict[str, list[Alternation]] = defaultdict(list)
    for row in alternations(plain, of_plain, marking, around.background).iter_rows(named=True):
        alternating[row["verb"]].append(msgspec.convert(row, Alternation))
    nearest = around.nearest.join(rows, on="verb", how="semi")
    nearest = nearest.filter(~pl.col("other").is_in(list(knowledge.corrections.lemmas)))
    similar = nested(nearest.sort(-pl.col("similarity"), "other").iter_rows())
    totals = rows.group_by("verb").agg(total(), marked=total(pl.col("count") * IS_MARKED))
    return [
        Entry(
            knowledge.lang,
            verb,
            tidy(count),
            tuple(schemata[verb, True]),
            tuple(schemata[verb, False]),
            alternations=tuple(alternating.get(verb, ())),
            similar=similar.get((verb,), {}),
            documents=documents.get((verb,), 0),
            marked_count=tidy(marked),
            quoted={use: each for use, (_, each) in quotations.get(verb, {}).items()},
        )
        for verb, count, marked in totals.sort("verb").iter_rows()
    ]


def _verdicts(uses: pl.DataFrame, verdicts: Verdicts, dictionary: Schemata | None) -> pl.DataFrame:
    """Return the count and the verdict of each schema that an entry lists, commonest first.

    These are the schemata that have uses, that the matrix filter composed, or that are in the
    user's `dictionary`.
    """
    # The matrix filter composes schemata that no use shows whole.
    composed = verdicts.filter("kept", reason=Reason.COMPOSED.value).join(
        uses, on="verb", how="semi"
    )
    table = (
        pl.concat([uses, composed.select(*_KEY, count=0.0)], how="diagonal")
        .group_by(_KEY)
        .agg(total())
        .join(verdicts, on=_KEY)
        .select(
            *_KEY,
            "count",
            pl.col("score").round_sig_figs(2),
            "kept",
            "reason",
            pl.when(~pl.col("kept")).then("target"),
        )
    )
    agreement = pl.lit(None, pl.String)
    if dictionary is not None:
        unseen = dictionary.join(table, on=_KEY, how="anti").join(table, on="verb", how="semi")
        unseen = unseen.with_columns(
            count=0.0, score=0.0, kept=False, reason=pl.lit(Reason.UNUSED.value)
        )
        table = pl.concat([table, unseen], how="diagonal")
        agreement = pl.lit(agreement_with(table, dictionary))
    return table.with_columns(in_dictionary=agreement).sort(
        "count", "schema", descending=[True, False]
    )


def _evidence(counted: Counted) -> Nested:
    """Count the uses of each schema that show each sign. Only the commonest adjuncts are kept."""
    counts = tallied(signs(counted, *_KEY), _KEY, "label", "kind")
    is_shown = pl.int_range(pl.len()).over(*_KEY, "kind") < _ADJUNCTS_PER_SCHEMA
    return counts_by(counts.filter((pl.col("kind") != "adjunct") | is_shown), _KEY, "label")


def _phrases(arguments: Arguments) -> Nested:
    """Count each adverbial's words by the phrase they were in, as `xp:adl as prepnp:na:acc`."""
    slot, observed_as = pl.col("slot"), pl.col("observed_as")
    own = arguments.filter(
        slot.str.contains("^(xp:|advp)"), observed_as.str.contains("^(prep)?np:")
    )
    counts = lexical.filler_counts(own.with_columns(slot=slot + " as " + observed_as))
    by_form = counts_by(counts, lexical.SLOT, "head")
    return nested((*key, words) for key, words in sorted(by_form.items()))


def _documents(uses: pl.DataFrame, *key: str) -> dict[tuple[str, ...], int]:
    """Count the different documents for each value of the `key` columns."""
    distinct = uses.drop_nulls("document").select(*key, "source", "document").unique()
    return {row[:-1]: row[-1] for row in distinct.group_by(key).len().iter_rows()}


def _frames(
    frames: Protodictionary, rows: CountedUses, arguments: Arguments
) -> dict[tuple[str, str], list[Frame]]:
    """Return each schema's frames, with the commonest nouns that were seen more than once."""
    nouns = arguments.select("row", *lexical.SLOT, "head", "count", "kind").filter(kind="noun")
    nouns = nouns.join(rows["row", "frame"], on="row").drop_nulls(["head", "frame"])
    counts = tallied(nouns, _KEY, "frame", "slot", "head").filter(pl.col("count") > 1)
    commonest = counts.group_by(*_KEY, "frame", "slot").head(_HEADS_PER_FRAME)
    by_slot = counts_by(commonest, [*_KEY, "frame", "slot"], "head")
    heads = nested((*key, own) for key, own in sorted(by_slot.items()))

    names = {key: typed(slots_of(key)) for key in frames["schema"].unique()}
    result: defaultdict[tuple[str, str], list[Frame]] = defaultdict(list)
    for verb, schema, frame, count in frames.select(*_KEY, "frame", "count").iter_rows():
        categories = dict(zip(names[schema], frame.split(SEPARATOR), strict=True))
        own = heads.get((verb, schema, frame), {})
        result[verb, schema].append(Frame(categories, tidy(count), own))
    return result


def _fillers(heads: pl.DataFrame) -> tuple[Nested, Nested, Nested]:
    """Return three tables by slot: its words' counts, their logDice, and how many are typical.

    `heads` must be sorted by slot, as `fillers.fillers` gives them.
    """
    slots = heads.select(pl.struct(lexical.SLOT).rle()).to_series().struct.unnest()
    words, counts = heads["head"].to_list(), tidied(heads["count"])
    scores, is_typical = heads["log_dice"].to_list(), heads["typical"].to_list()
    fillers: Nested = defaultdict(dict)
    log_dice: Nested = defaultdict(dict)
    typical: Nested = defaultdict(dict)
    end = 0
    for size, verb, schema, slot in slots.unnest("value").iter_rows():
        own, key = slice(end, end := end + size), (verb, schema)
        fillers[key][slot] = dict(zip(words[own], counts[own], strict=True))
        log_dice[key][slot] = tuple(scores[own])
        if number := sum(is_typical[own]):
            typical[key][slot] = number
    return fillers, log_dice, typical


def _profiles(arguments: Arguments, around: Surroundings) -> Nested:
    """Return the `SlotProfile` of each slot that has categories, by verb and schema."""
    count, certainty, key = pl.col("count"), pl.col("certainty"), lexical.SLOT
    table = (
        arguments.select(*key, "count", "certainty")
        .drop_nulls("certainty")
        .group_by(key)
        .agg(total(count * (certainty == name)).alias(name) for name in ("known", "guessed"))
        .join(lexical.selectional_strength(arguments, around.category_shares), on=key, how="left")
        .join(around.concepts, on=key, how="left")
    )
    return nested(
        (*slot, SlotProfile(tidy(known), tidy(guessed), strength or 0.0, tuple(concepts or ())))
        for *slot, known, guessed, strength, concepts in table.sort("slot").iter_rows()
    )
