"""Which meaning each use has. A verb without a saved article has the draft's.

In an article, the strongest claim wins:

    line    the author has labelled this very use, or made it an example
    rule    it fits one of the author's rules
    spread  it is clearly like the labelled uses of one meaning
    draft   it is one of the article's idioms, or fits a rule that the draft supplied
    rule    the author has given `*` to a meaning of its headword

Any other use is *unsorted*. Last, a rule with `from` takes uses out of the meaning that it names.
"""

from collections.abc import Callable, Mapping

import polars as pl

from valgraph.analytics.curate.selections import picked
from valgraph.analytics.idioms.fixed_words import markers_in
from valgraph.analytics.meanings import cues as by_cues
from valgraph.analytics.uses.use_ids import followed
from valgraph.model.curation.article import Article
from valgraph.model.curation.selection import THE_REST, Selection
from valgraph.model.grammar.slots import REFLEXIVE_SLOTS, is_marker
from valgraph.model.tables.observations import USE_ID, has_marker
from valgraph.model.tables.stages import CUES, Counted, Cues

# From a verb's uses and the `row` and `meaning` of some, to those of others, with a `confidence`.
Spreader = Callable[[Counted, pl.DataFrame], pl.DataFrame]

_NONE_OF_THESE = ""
# A named meaning that has fewer labelled uses than this is stood for by some of its drafted ones.
_ENOUGH_LABELLED, _STAND_INS = 3, 30

meaning, placed_by, _none = pl.col("meaning"), pl.col("placed_by"), pl.lit(None, pl.String)
_IS_OPEN = placed_by.is_null() & pl.col("schema").is_not_null()


def apply(
    counted: Counted, cues: Cues, articles: Mapping[str, Article], spread: Spreader
) -> Counted:
    """The uses with their `meaning`, what it was `placed_by`, and the `confidence` of a spread."""
    uses = counted.uses.with_columns(meaning=_none, confidence=pl.lit(None, pl.Float64))
    written = [
        _placed(counted._replace(uses=uses).of_verbs([verb]), articles[verb], spread)
        for verb in sorted(articles.keys() & set(uses["verb"].unique()))
    ]
    if len(cues):
        drafted = by_cues.placed(counted, cues).with_columns(placed_by=pl.lit("draft"))
        uses = uses.update(drafted, on="row")
    if written:
        uses = uses.update(pl.concat(written), on="row", include_nulls=True)
    return counted._replace(uses=uses)


def what_places(article: Article) -> object:
    """All that `apply` reads of an article. While this stays the same, no use moves."""
    meanings = {
        (each.id, each.idioms, each.labelled, each.is_marked(article.verb), is_spread_to)
        for each, _ in article.walk()
        for is_spread_to in [article.spread and bool(each.name or each.definition)]
    }
    quoted = [use for each, _ in article.walk() for one in each.examples if (use := one.use)]
    return meanings, quoted, article.notes.rules, article.unsorted, article.spread


def _placed(counted: Counted, article: Article, spread: Spreader) -> pl.DataFrame:
    uses = counted.uses.with_columns(USE_ID, markers_in(counted.uses["schema"]))
    labels = article.meaning_of_use | dict.fromkeys(article.unsorted, _NONE_OF_THESE)
    moved = followed({use: article.notes.use_keys.get(use, "") for use in labels}, uses)
    labels = {new: labels[old] for old, new in sorted(moved.items())} | labels
    label = pl.col("id").replace_strict(labels, default=None, return_dtype=pl.String)
    uses = _put(uses, label.is_not_null() & placed_by.is_null(), label, "line")

    meanings = article.by_id
    own = [(rule, Selection.parse(rule.text)) for rule in article.notes.rules if not rule.cue]

    def fits(id: str, chosen: Selection) -> pl.Expr:
        if chosen.schema or chosen.idiom or chosen.source:
            return picked(chosen, counted)
        return picked(chosen, counted) & _keeps_to(chosen, meanings[id].is_marked(article.verb))

    for rule, chosen in own:
        if rule.text != THE_REST and not chosen.source:
            uses = _put(uses, _IS_OPEN & fits(rule.meaning, chosen), pl.lit(rule.meaning), "rule")
    weak = _as_drafted(uses, counted, article)
    for rule, chosen in own:
        if rule.text == THE_REST:
            weak = _put(weak, _IS_OPEN & fits(rule.meaning, chosen), pl.lit(rule.meaning), "rule")
    if article.spread and len(seeds := _seeds(uses, weak, article)):
        followers = spread(counted, seeds).join(uses.filter(_IS_OPEN), on="row", how="semi")
        followers = followers.filter(meaning != _NONE_OF_THESE)
        weak = weak.update(followers.with_columns(placed_by=pl.lit("spread")), on="row")
    for rule, chosen in reversed(own):
        if chosen.source:
            is_taken = (meaning == chosen.source) & (placed_by != "line") & picked(chosen, counted)
            weak = _put(weak, is_taken, pl.lit(rule.meaning), "rule")
    return weak.select("row", meaning.replace(_NONE_OF_THESE, None), placed_by, "confidence")


def _keeps_to(chosen: Selection, is_marked: bool) -> pl.Expr:
    """A pattern takes no idiom, and only uses with its meaning's marker and those that it names."""
    named = [term for term in (chosen.pattern or "").split(" ") if is_marker(term)]
    reflexives = REFLEXIVE_SLOTS if is_marked and set(named).isdisjoint(REFLEXIVE_SLOTS) else ("",)
    keys = [" ".join(sorted([*named, marker])).strip() for marker in reflexives]
    return pl.col("markers").is_in(keys) & pl.col("idiom").is_null()


def _as_drafted(uses: pl.DataFrame, counted: Counted, article: Article) -> pl.DataFrame:
    idioms = {key: id for id, each in article.by_id.items() for key in each.idioms}
    listed = pl.col("idiom").replace_strict(idioms, default=None, return_dtype=pl.String)
    rules = [rule for rule in article.notes.rules if rule.cue]
    rows = [(article.verb, each.cue, each.meaning, rank) for rank, each in enumerate(rules)]
    by_cue = by_cues.placed(counted, pl.DataFrame(rows, CUES, orient="row"))
    uses = uses.join(by_cue.rename({"meaning": "by_cue"}), on="row", how="left")
    drafted = pl.coalesce(listed, "by_cue")
    return _put(uses, _IS_OPEN & drafted.is_not_null(), drafted, "draft")


def _put(uses: pl.DataFrame, which: pl.Expr, where: pl.Expr, by: str) -> pl.DataFrame:
    return uses.with_columns(
        meaning=pl.when(which).then(where).otherwise(meaning),
        placed_by=pl.when(which).then(pl.lit(by)).otherwise(placed_by),
        confidence=pl.when(~which.fill_null(False)).then("confidence"),
    )


def _seeds(assigned: pl.DataFrame, placed: pl.DataFrame, article: Article) -> pl.DataFrame:
    """The uses that others may follow. One that is not stored teaches nothing."""
    marked = [id for id, each in article.by_id.items() if each.is_marked(article.verb)]
    own = [id for id, m in article.by_id.items() if (m.name or m.definition) and not m.idiom]
    # A use under the other headword is an exception, and must not draw its like after it.
    is_usual = (has_marker(pl.col("schema")) == meaning.is_in(marked)) | (meaning == _NONE_OF_THESE)
    stored = placed.drop_nulls(["schema", "source", "meaning"]).filter(is_usual)
    guess = pl.col("id").replace_strict(article.notes.guessed, default=None, return_dtype=pl.String)
    stored = stored.filter(guess.ne_missing(meaning) | (placed_by != "line"))
    is_assigned = pl.col("row").is_in(assigned.drop_nulls("meaning")["row"].implode())
    stand_ins = (
        stored.filter(is_assigned.sum().over("meaning") < _ENOUGH_LABELLED)
        .filter(placed_by == "draft", meaning.is_in(own))
        .sort("id", "source", "file", "line", nulls_last=True)
        .filter(pl.int_range(pl.len()).over("meaning") < _STAND_INS)
    )
    return pl.concat([stored.filter(is_assigned), stand_ins]).select("row", "meaning")
