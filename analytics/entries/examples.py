"""Choose the sentences that a schema shows as its examples.

A good example shows the schema at a glance, and a random sentence seldom does. So every use has a
*cost*, the sum of all that would puzzle a reader: a missing slot, a passive, an object in another
case, a long or broken sentence, rare fillers, or other words between the verb and its slots. The
last two also betray a parser's mistakes. Here the words before *kawę* make the second use dearer:

>>> texts = ["Pije kawę.", "Pije, jak co rano, kawę."]
>>> uses = pl.DataFrame({"row": [0, 1], "text": texts, "cost": 0})
>>> uses = uses.with_columns(starts=pl.Series([[0, 5], [0, 19]]), ends=pl.Series([[4, 9], [4, 23]]))
>>> objects = pl.DataFrame({"row": [0, 1], "slot": "np:acc", "position": 0})
>>> _with_cost_of_text(uses, objects).sort("row")["cost"].to_list()
[0.125, 3.875]

The cheapest use comes first, and then two from other documents. After them come two for each
meaning and one for each frame.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import islice
from types import MappingProxyType

import polars as pl
from msgspec.structs import replace

from valgraph.analytics.uses.use_ids import renewed_ids
from valgraph.model.curation.article import Article
from valgraph.model.entries.schemata import Example, Span
from valgraph.model.grammar.slots import NO_SLOTS
from valgraph.model.loading.documents import sentence_fields
from valgraph.model.tables.observations import USE_ID, row_hash
from valgraph.model.tables.stages import Arguments, CountedUses, Protodictionary

_BEST_EXAMPLES = 3  # how many examples a schema gets first
_EXAMPLES_OF_MEANING = 2  # how many each meaning gets in each of its schemata
_KEY = ["verb", "schema"]
# Reading the text is the slow part, so it is done only for this many of the cheapest uses of each
# schema, of each meaning in it, and of each frame.
_SHORTLIST_OF_SCHEMA = 12
_SHORTLIST_OF_MEANING = 6
_SHORTLIST_OF_FRAME = 1

# The costs. Their unit is that of the loader's `rank`, in which a sentence costs 1 for every 20
# characters by which it is too long.
_MISSING_SLOT = 40  # for each slot of the schema that the use lacks
_OTHER_VOICE = 10  # for a passive or an impersonal
_OTHER_CASE = 6  # for each argument in another case than its slot's
_NO_WORD = 6  # for each filler that is not a real word
_ADJUNCT = 2  # for each phrase that is not in the schema
_NEGATION = 1
_RARE_FILLER = 1  # for each filler that is a name, a numeral, or a word not typical of its slot
_PUNCTUATION = 2  # for each slot, other than a clause, that punctuation parts from the verb
_UNSURE = 20  # times 1 minus the confidence, for a use whose meaning was spread to it
_TOO_LONG = 30  # for a sentence that was too long for the loader to give it a rank
_CHARACTERS_BETWEEN = 8  # so many characters between the verb and a slot cost 1
_FLAW = 2**48  # `rank` is the sentence's cost times this, plus a hash that breaks ties

# The columns that put uses of equal cost and rank in a fixed order.
_ORIGIN = ["text", "source", "document", "sentence_id", "observed", "frame", "verb_start"]
# A hash for each group of uses: those of one schema, and those of them with one frame, one meaning,
# one document or one text.
_GROUPS = {
    "of_schema": row_hash(_KEY),
    "of_frame": row_hash([*_KEY, "frame"]),
    "of_meaning": row_hash([*_KEY, "meaning"]),
    "of_document": row_hash([*_KEY, "source", "document"]),
    "of_text": row_hash([*_KEY, "text"]),
}

Key = tuple[str, str]
# For each verb, and each use id that its article quotes: the use's schema and its sentence.
Quotations = Mapping[str, dict[str, tuple[str, Example]]]
cost = pl.col("cost")


def examples_of(
    uses: CountedUses,
    arguments: Arguments,
    frames: Protodictionary,
    fillers: pl.DataFrame,
    quotations: Quotations = MappingProxyType({}),
) -> dict[Key, list[Example]]:
    """Return the examples of each verb and schema: those that articles quote, then the best.

    Args:
        uses: The uses, with their sentences and meanings. Only those with a schema are shown.
        arguments: The arguments of those uses.
        frames: The schemata's frames, to whose positions the examples refer.
        fillers: What `fillers.fillers` returns, which says which words are typical.
        quotations: What `quoted` returns.
    """
    # If a person has labelled a line of a meaning, a use that was only spread to that meaning is
    # not shown as its example.
    is_labelled = (pl.col("placed_by") == "line") & pl.col("text").is_not_null()
    is_labelled &= pl.col("schema").is_not_null()
    if (uses["placed_by"] == "spread").any():
        is_guess = (pl.col("placed_by") == "spread") & is_labelled.any().over("verb", "meaning")
        uses = uses.with_columns(pl.when(~is_guess.fill_null(False)).then("meaning"))
    shortlist = _shortlist(uses, arguments, fillers)
    positions = frames.drop("count")
    ranked = (
        _with_cost_of_text(shortlist, arguments)
        .join(positions, on=[*_KEY, "frame"], how="left")
        .sort(cost, "rank", *_ORIGIN)
        .select("row", cost, "position", **_GROUPS)
        .filter((pl.col("of_frame") ^ pl.col("of_text") * 3).is_first_distinct())
    )
    chosen = _varied(ranked).select("row", "position")
    chosen = chosen.join(shortlist, on="row", maintain_order="left").with_columns(USE_ID)
    result: defaultdict[Key, list[Example]] = defaultdict(list)
    for verb, schema, example in _examples(chosen, arguments):
        result[verb, schema].append(example)
    for verb, own in quotations.items():
        for schema, example in reversed(own.values()):
            others = (each for each in result[verb, schema] if each.text != example.text)
            result[verb, schema] = [example, *others]
    return result


def quoted(
    uses: CountedUses,
    arguments: Arguments,
    frames: Protodictionary,
    articles: Mapping[str, Article],
) -> Quotations:
    """Find the stored sentences that the `articles` of these verbs give as their examples.

    A use is found even if a new parse has changed its id. A use that is no longer stored is left
    out.
    """
    found = {}
    for verb in sorted(articles.keys() & set(uses["verb"].unique())):
        article, own = articles[verb], uses.filter(verb=verb).drop_nulls(["text", "meaning"])
        wanted = article.quoted
        new = renewed_ids({use: article.notes.use_keys.get(use, "") for use in wanted}, own)
        rows = own.with_columns(USE_ID).filter(pl.col("id").is_in([*wanted, *new.values()]))
        rows = rows.join(frames.drop("count"), on=[*_KEY, "frame"], how="left")
        by_id = {
            each.id: (schema, replace(each, pinned=True))
            for _, schema, each in _examples(
                rows.sort("source", "file", "line").reverse(), arguments
            )
        }
        found[verb] = {use: by_id[id] for use in wanted if (id := new.get(use, use)) in by_id}
    return found


def _examples(chosen: pl.DataFrame, arguments: Arguments) -> Iterator[tuple[str, str, Example]]:
    """Yield the verb, the schema and an `Example` for each of the chosen uses."""
    spans = spans_by_row(chosen, arguments)
    cited = "row", "text", "source", "sentence_id", "position", "id", "document", "meaning"
    rows = chosen.select(*_KEY, *cited, "sentence_fields").iter_rows()
    for verb, schema, row, text, source, sentence_id, frame, use, document, meaning, own in rows:
        marked, fields = spans.get(row, ()), sentence_fields(own)
        yield (
            verb,
            schema,
            Example(
                text, source, sentence_id, marked, frame, False, use, document, meaning, fields
            ),
        )


def _shortlist(uses: CountedUses, arguments: Arguments, fillers: pl.DataFrame) -> pl.DataFrame:
    """Return the cheapest uses of each schema, meaning and frame, with their `cost` so far.

    This cost covers everything that can be known without reading the text.
    """
    filler = [*_KEY, "slot", "head"]
    fillers = fillers.select(
        filler=row_hash(filler),
        cost=pl.when("typical").then(0).when("is_word").then(_RARE_FILLER).otherwise(_NO_WORD),
    )
    of_slots = (
        arguments.select("row", "kind", "case", filler=row_hash(filler))
        .join(fillers, on="filler", how="left")
        .group_by("row")
        .agg(
            shown=pl.len().cast(pl.Int64),
            cost=(
                cost.fill_null(0)
                + _OTHER_CASE * pl.col("case").is_not_null()
                + _RARE_FILLER * pl.col("kind").is_in(["name", "numeral"]).fill_null(False)
            ).sum(),
        )
    )
    shown = pl.col("shown").fill_null(0)
    scored = (
        uses.lazy()
        .drop_nulls("schema")
        .filter(pl.col("rank").is_not_null() | pl.col("text").str.contains(r"\p{L}"))
        .select(
            "row", *_KEY, "observed", "frame", "voice", "negated", "rank", "meaning", "confidence"
        )
        .join(of_slots.lazy(), on="row", how="left")
        .select(
            "row",
            of_schema=_GROUPS["of_schema"],
            of_frame=_GROUPS["of_frame"],
            of_meaning=_GROUPS["of_meaning"],
            hashed=pl.col("rank").fill_null(0) % _FLAW / _FLAW,
            cost=cost.fill_null(0)
            + _MISSING_SLOT * (_size("schema") - shown)
            + _ADJUNCT * (_size("observed") - shown)
            + _OTHER_VOICE * (pl.col("voice") != "active").fill_null(False)
            + (_UNSURE * (1 - pl.col("confidence").fill_null(1))).round()
            + _NEGATION * pl.col("negated").fill_null(False)
            + (pl.col("rank") // _FLAW).fill_null(_TOO_LONG),
        )
        .collect()
    )
    # Uses that tie are all kept, so the order of the rows decides nothing.
    place = (cost + pl.col("hashed")).rank("dense")
    best = scored.filter(
        (place.over("of_schema") <= _SHORTLIST_OF_SCHEMA)
        | (place.over("of_meaning") <= _SHORTLIST_OF_MEANING)
        | (place.over("of_frame") <= _SHORTLIST_OF_FRAME)
    )
    return uses.join(best.select("row", "cost"), on="row")


def _size(schema: str) -> pl.Expr:
    """Count the slots in the column that is named by `schema`."""
    key = pl.col(schema)
    return key.str.count_matches(" ", literal=True).cast(pl.Int64) + (key != NO_SLOTS)


def _with_cost_of_text(uses: pl.DataFrame, arguments: Arguments) -> pl.DataFrame:
    """Add to each use's `cost` that of the text between the verb and its slots."""
    starts, ends, text = pl.col("starts"), pl.col("ends"), pl.col("text")
    uses = uses.with_columns(verb_start=starts.list.first(), verb_end=ends.list.first())
    place = pl.col("position").cast(pl.Int64) + 1
    start, end = (each.list.get(place, null_on_oob=True).cast(pl.Int64) for each in (starts, ends))
    gap_start, gap_end = pl.min_horizontal(end, "verb_end"), pl.max_horizontal(start, "verb_start")
    between = text.str.slice(gap_start, (gap_end - gap_start).clip(0))
    # A clause is set off by punctuation, and no other phrase is.
    is_cut_off = between.str.contains(r"[,;:()–—!?…]") & ~pl.col("slot").str.contains("^(sentp|or)")
    of_gaps = (
        uses.select("row", "text", "starts", "ends", "verb_start", "verb_end")
        .join(arguments.select("row", "slot", "position"), on="row")
        .filter(start.is_not_null())
        .select(
            "row", gaps=between.str.len_chars() / _CHARACTERS_BETWEEN + _PUNCTUATION * is_cut_off
        )
        .group_by("row")
        .agg(pl.col("gaps").round(3).sum())
    )
    return uses.join(of_gaps, on="row", how="left").with_columns(cost + pl.col("gaps").fill_null(0))


def _varied(ranked: pl.DataFrame) -> pl.DataFrame:
    """Choose the best few uses of each schema and meaning, then one for each other frame.

    `ranked` has the cheapest first. A use from a new document or with a new frame is preferred.
    """

    def earlier(group: str) -> pl.Expr:
        return pl.int_range(pl.len()).over(group)

    # Variety is never worth a missing slot.
    is_worse = cost - cost.min().over("of_schema") >= _MISSING_SLOT / 2
    again = [~pl.col(group).is_first_distinct() for group in ("of_document", "of_frame")]
    ranked = ranked.with_columns(is_repeat=~pl.col("of_text").is_first_distinct()).sort(
        "is_repeat", is_worse, *again, maintain_order=True
    )
    is_best = (earlier("of_schema") < _BEST_EXAMPLES) & ~pl.col("is_repeat")
    # The best come first, so a frame that one of them shows gets no other.
    shows_frame = pl.col("position").is_not_null() & pl.col("of_frame").is_first_distinct()
    is_best |= (earlier("of_meaning") < _EXAMPLES_OF_MEANING) & ~pl.col("is_repeat")
    return (
        ranked.with_columns(is_best=is_best)
        .filter(pl.col("is_best") | shows_frame)
        .sort(pl.when(~pl.col("is_best")).then("position"), maintain_order=True)
    )


def spans_by_row(uses: pl.DataFrame, arguments: pl.DataFrame) -> dict[int, tuple[Span, ...]]:
    """Return where each use's sentence has its verb and arguments, from left to right."""
    place = pl.col("position").cast(pl.Int64) + 1
    labels = pl.concat(
        [
            uses.select("row", label=pl.lit("verb"), place=pl.lit(0, pl.Int64)),
            arguments.select("row", label="slot", place=place),
        ]
    )
    start, end = (pl.col(each).list.get("place", null_on_oob=True) for each in ("starts", "ends"))
    rows, *fields = (
        labels.join(uses.select("row", "starts", "ends"), on="row")
        .select("row", "label", start=start, end=end)
        .drop_nulls()
        .sort("row", "start", "end", "label")
    )
    spans = map(Span._make, zip(*(each.to_list() for each in fields), strict=True))
    return {row: tuple(islice(spans, size)) for size, row in rows.rle().struct.unnest().iter_rows()}
