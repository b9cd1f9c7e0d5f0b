"""Give each entry its `Meaning` objects, by adding up the uses that are in each meaning."""

from collections import defaultdict
from collections.abc import Iterable

import polars as pl
from msgspec.structs import replace

from valgraph.analytics.aggregate.protodictionary import without_rare_frames
from valgraph.analytics.meanings import lexical_sets
from valgraph.analytics.meanings.labelling import labelled
from valgraph.analytics.uses import fillers as lexical
from valgraph.model.counts import tidy
from valgraph.model.entries.entry import Entry
from valgraph.model.entries.meanings import Meaning, Share
from valgraph.model.search.lines import ASSIGNING
from valgraph.model.tables.fit import Fit, Knowledge
from valgraph.model.tables.observations import total
from valgraph.model.tables.stages import Counted, Cues, WordTotals
from valgraph.model.tables.tallies import Nested, commonest, counts_by, nested, tallied

_FILLERS_PER_SLOT = 10  # how many typical words a meaning keeps for each slot of a shared schema
_OF_MEANING = ["verb", "meaning"]
_OF_SHARE = [*_OF_MEANING, "schema"]

count = pl.col("count")


def with_meanings(
    entries: list[Entry], counted: Counted, cues: Cues, fit: Fit, known: Knowledge
) -> list[Entry]:
    """Return the entries with their cues and meanings, which still lack compound frames.

    The uses in `counted` must have their `meaning` already. A draft's meanings are also ordered and
    labelled here. A saved article has its own order and labels.
    """
    uses = counted.uses.select(*_OF_SHARE, "idiom", "placed_by", "count").drop_nulls("meaning")
    shares = _shares(counted, fit.surroundings.word_totals, known)
    sets = lexical_sets.of_meanings(counted, fit.likeness.nouns, known)
    table = uses.group_by(_OF_MEANING).agg(
        total(),
        assigned=total(count * pl.col("placed_by").is_in(ASSIGNING)),
        followed=total(count * (pl.col("placed_by") == "spread")),
        loose=total(count * pl.col("schema").is_null()),
        is_idiom=pl.col("idiom").is_not_null().all(),
    )
    of_idioms = uses.join(table.filter("is_idiom"), on=_OF_MEANING, how="semi")
    leaders = commonest(of_idioms, _OF_MEANING, "idiom")
    table = table.drop("is_idiom").join(leaders, on=_OF_MEANING, how="left")
    meanings: defaultdict[str, list[Meaning]] = defaultdict(list)
    for verb, name, *sizes, idiom in table.sort("meaning").iter_rows():
        size, assigned, followed, loose = map(tidy, sizes)
        meanings[verb].append(
            Meaning(
                id=name,
                label=verb,
                count=size,
                shares=shares.get((verb, name), {}),
                idiom=idiom,
                sets=sets.get((verb, name), ()),
                assigned=assigned,
                followed=followed,
                loose=loose,
            )
        )
    listed: defaultdict[str, list[tuple[str, str]]] = defaultdict(list)
    for verb, cue, name in cues.sort("rank").select("verb", "cue", "meaning").iter_rows():
        listed[verb].append((cue, name))

    def completed(entry: Entry) -> Entry:
        entry, own = replace(entry, cues=tuple(listed[entry.lemma])), meanings[entry.lemma]
        is_saved = entry.lemma in known.corrections.articles
        return replace(entry, meanings=tuple(own) if is_saved else labelled(entry, in_order(own)))

    return list(map(completed, entries))


def in_order(meanings: Iterable[Meaning]) -> list[Meaning]:
    """Sort meanings: the commonest first and idioms last, with those of each headword together."""
    ranked = sorted(meanings, key=lambda each: (bool(each.idiom), -each.count))
    first = bool(ranked and ranked[0].reflexive)
    return sorted(ranked, key=lambda each: (bool(each.idiom), bool(each.reflexive) != first))


def _shares(counted: Counted, words: WordTotals, knowledge: Knowledge) -> Nested:
    """Return each meaning's `Share` of each schema, which is its part of that schema's uses.

    Frames, slots and fillers are counted only for a schema that several meanings share.
    """
    uses = without_rare_frames(counted, knowledge.settings).join(
        counted.uses["row", "meaning"], on="row"
    )
    is_divided = pl.col("meaning").n_unique().over("verb", "schema") > 1
    divided = uses.filter(is_divided).drop_nulls("meaning")
    arguments = counted.arguments.join(divided.select("row", "meaning"), on="row")
    details = (
        counts_by(divided.drop_nulls("frame"), _OF_SHARE, "frame"),
        counts_by(arguments, _OF_SHARE, "slot"),
        _typical(arguments, words, knowledge),
    )
    return nested(
        (*key, Share(tidy(size), *(each.get(tuple(key), {}) for each in details)))
        for *key, size in tallied(uses.drop_nulls("meaning"), _OF_MEANING, "schema").iter_rows()
    )


def _typical(arguments: pl.DataFrame, words: WordTotals, knowledge: Knowledge) -> Nested:
    """Return the typical words of each meaning's slots, ranked as if it were a verb of its own."""
    alone = arguments.with_columns(verb=pl.concat_str(_OF_MEANING, separator="\t"))
    typical = lexical.fillers(alone, words, knowledge.word_list).filter("typical")
    first = pl.col("head").head(_FILLERS_PER_SLOT)
    heads = typical.group_by(lexical.SLOT, maintain_order=True).agg(first)
    return nested((*both.split("\t"), *key, tuple(own)) for both, *key, own in heads.iter_rows())
