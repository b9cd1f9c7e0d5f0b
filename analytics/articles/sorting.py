"""Sorting each use into a meaning, by its verb's saved article or else by the draft's cues.

Several meanings of an article may have a claim to one use, but its counts must add up. So the
first of these claims wins, and the use's `placed_by` records which that was:

    line    the author has labelled this very use, or made it an example
    rule    it fits one of the author's rules
    spread  it is clearly like the labelled uses of one meaning
    draft   it is one of the article's idioms, or fits a rule that the draft supplied
    rule    the author has given `*` to a meaning of its headword

Any other use is *unsorted*. Last, a rule with `from` takes uses out of the meaning that it names.

Here the second use is labelled, and the rule `*` takes the other:

>>> from valgraph.model.curation.article import ArticleMeaning, Notes, Rule
>>> none = pl.lit(None, pl.String)
>>> alike = {"verb": "pić", "schema": "np:nom", "place": 4, "count": 1.0}
>>> uses = pl.DataFrame({"row": [0, 1], "sentence": [7, 8], **alike})
>>> uses = uses.with_columns(idiom=none, placed_by=none)
>>> filler = dict.fromkeys(["slot", "observed_as", "head", "kind", "category"], none)
>>> no_phrases = uses.select("row", "verb", **filler).clear()
>>> meanings = ArticleMeaning(id="drink"), ArticleMeaning(id="booze", uses=("8-4",))
>>> article = Article("pić", meanings=meanings, notes=Notes(rules=(Rule("drink", "*"),)))
>>> counted = Counted(uses, no_phrases, no_phrases, no_phrases)
>>> result = apply(counted, pl.DataFrame(schema=CUES), {"pić": article}, spread=None)
>>> result.uses.sort("row").select("meaning", "placed_by").rows()
[('drink', 'rule'), ('booze', 'line')]
"""

from collections.abc import Callable, Mapping

import polars as pl

from valgraph.analytics.curate.selections import condition_for
from valgraph.analytics.idioms.fixed_words import markers_in
from valgraph.analytics.meanings import cues as by_cues
from valgraph.analytics.uses.use_ids import renewed_ids
from valgraph.model.curation.article import Article
from valgraph.model.curation.selection import THE_REST, Selection
from valgraph.model.grammar.slots import REFLEXIVE_SLOTS, is_marker
from valgraph.model.tables.observations import USE_ID, has_marker
from valgraph.model.tables.stages import CUES, Counted, Cues

# A function that spreads labels. It takes a verb's uses, and the `row` and `meaning` of those to
# learn from. It returns `row`, `meaning` and `confidence` for the uses that follow them.
Spreader = Callable[[Counted, pl.DataFrame], pl.DataFrame]

_NONE_OF_THESE = ""  # stands for a meaning's id while uses are sorted, and then becomes null
# If a named meaning has fewer assigned uses than this, spreading also learns from its drafted uses.
_ENOUGH_LABELLED = 3
_STAND_INS = 30  # the most drafted uses that are taken for such a meaning

meaning, placed_by, _none = pl.col("meaning"), pl.col("placed_by"), pl.lit(None, pl.String)
# A use that counts for a schema, and that no stronger claim has taken.
_IS_UNPLACED = placed_by.is_null() & pl.col("schema").is_not_null()


def apply(
    counted: Counted, cues: Cues, articles: Mapping[str, Article], spread: Spreader
) -> Counted:
    """Sort uses into meanings, and return them with `meaning`, `placed_by` and `confidence`.

    A verb that has a saved article in `articles` is sorted by that, and any other by its drafted
    `cues`. `spread` is called for the articles that have spreading on, and only the uses that it
    places get a `confidence`.
    """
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
    """Return the parts of an article that decide where uses go, for comparing two versions.

    While the result stays the same, the verb's uses need not be sorted again.
    """
    meanings = {
        (each.id, each.idioms, each.labelled, each.is_marked(article.verb), is_spread_to)
        for each, _ in article.walk()
        for is_spread_to in [article.spread and bool(each.name or each.definition)]
    }
    notes = article.notes
    return meanings, article.quoted, notes.rules, notes.guessed, article.unsorted, article.spread


def _placed(counted: Counted, article: Article, spread: Spreader) -> pl.DataFrame:
    """Sort a verb's uses by its article. Return `row`, `meaning`, `placed_by`, `confidence`."""
    uses = counted.uses.with_columns(USE_ID, markers_in(counted.uses["schema"]))
    labels = article.meaning_of_use | dict.fromkeys(article.unsorted, _NONE_OF_THESE)
    moved = renewed_ids({use: article.notes.use_keys.get(use, "") for use in labels}, uses)
    labels = {new: labels[old] for old, new in sorted(moved.items())} | labels
    label = pl.col("id").replace_strict(labels, default=None, return_dtype=pl.String)
    uses = _put(uses, label.is_not_null() & placed_by.is_null(), label, "line")

    meanings = article.by_id
    own = [(rule, Selection.parse(rule.text)) for rule in article.notes.rules if not rule.cue]

    def fits(id: str, chosen: Selection) -> pl.Expr:
        if chosen.schema or chosen.idiom or chosen.source:
            return condition_for(chosen, counted)
        return condition_for(chosen, counted) & _within_headword(
            chosen, meanings[id].is_marked(article.verb)
        )

    for rule, chosen in own:
        if rule.text != THE_REST and not chosen.source:
            uses = _put(
                uses, _IS_UNPLACED & fits(rule.meaning, chosen), pl.lit(rule.meaning), "rule"
            )
    placed = _as_drafted(uses, counted, article)
    for rule, chosen in own:
        if rule.text == THE_REST:
            placed = _put(
                placed, _IS_UNPLACED & fits(rule.meaning, chosen), pl.lit(rule.meaning), "rule"
            )
    if article.spread and len(seeds := _seeds(uses, placed, article)):
        followers = spread(counted, seeds).join(uses.filter(_IS_UNPLACED), on="row", how="semi")
        followers = followers.filter(meaning != _NONE_OF_THESE)
        placed = placed.update(followers.with_columns(placed_by=pl.lit("spread")), on="row")
    for rule, chosen in reversed(own):
        if chosen.source:
            is_taken = (
                (meaning == chosen.source) & (placed_by != "line") & condition_for(chosen, counted)
            )
            placed = _put(placed, is_taken, pl.lit(rule.meaning), "rule")
    return placed.select("row", meaning.replace(_NONE_OF_THESE, None), placed_by, "confidence")


def _within_headword(chosen: Selection, is_marked: bool) -> pl.Expr:
    """Return the condition that limits a rule which is only a pattern, or is `*`.

    Such a rule takes no use of an idiom. A use must have exactly the markers that the rule names,
    and also the reflexive marker if the rule's meaning `is_marked`.
    """
    named = [term for term in (chosen.pattern or "").split(" ") if is_marker(term)]
    reflexives = REFLEXIVE_SLOTS if is_marked and set(named).isdisjoint(REFLEXIVE_SLOTS) else ("",)
    keys = [" ".join(sorted([*named, marker])).strip() for marker in reflexives]
    return pl.col("markers").is_in(keys) & pl.col("idiom").is_null()


def _as_drafted(uses: pl.DataFrame, counted: Counted, article: Article) -> pl.DataFrame:
    """Place the uses that are still unplaced by the article's idioms, or else by drafted rules."""
    idioms = {key: id for id, each in article.by_id.items() for key in each.idioms}
    listed = pl.col("idiom").replace_strict(idioms, default=None, return_dtype=pl.String)
    rules = [rule for rule in article.notes.rules if rule.cue]
    rows = [(article.verb, each.cue, each.meaning, rank) for rank, each in enumerate(rules)]
    by_cue = by_cues.placed(counted, pl.DataFrame(rows, CUES, orient="row"))
    uses = uses.join(by_cue.rename({"meaning": "by_cue"}), on="row", how="left")
    drafted = pl.coalesce(listed, "by_cue")
    return _put(uses, _IS_UNPLACED & drafted.is_not_null(), drafted, "draft")


def _put(uses: pl.DataFrame, which: pl.Expr, where: pl.Expr, by: str) -> pl.DataFrame:
    """Give the meaning `where` to the uses for `which` a condition holds, as placed `by` this."""
    return uses.with_columns(
        meaning=pl.when(which).then(where).otherwise(meaning),
        placed_by=pl.when(which).then(pl.lit(by)).otherwise(placed_by),
        confidence=pl.when(~which.fill_null(False)).then("confidence"),
    )


def _seeds(assigned: pl.DataFrame, placed: pl.DataFrame, article: Article) -> pl.DataFrame:
    """Return the `row` and `meaning` of the uses from which spreading learns.

    They are the uses that labels and the author's rules have `assigned`, except for a model's
    labels in a person's article. A named meaning with too few of them is also represented by some
    of the uses that the draft has `placed` in it. A use that is in no stored source is left out.
    """
    marked = [id for id, each in article.by_id.items() if each.is_marked(article.verb)]
    own = [id for id, m in article.by_id.items() if (m.name or m.definition) and not m.idiom]
    # A use that was put in a meaning of the other headword is an exception, which must not spread.
    is_usual = (has_marker(pl.col("schema")) == meaning.is_in(marked)) | (meaning == _NONE_OF_THESE)
    stored = placed.drop_nulls(["schema", "source", "meaning"]).filter(is_usual)
    # A person who makes an example of a line that a model labelled has confirmed that label.
    confirmed = set(article.quoted)
    guessed = {use: id for use, id in article.notes.guessed.items() if use not in confirmed}
    guess = pl.col("id").replace_strict(guessed, default=None, return_dtype=pl.String)
    stored = stored.filter(guess.ne_missing(meaning) | (placed_by != "line"))
    is_assigned = pl.col("row").is_in(assigned.drop_nulls("meaning")["row"].implode())
    stand_ins = (
        stored.filter(is_assigned.sum().over("meaning") < _ENOUGH_LABELLED)
        .filter(placed_by == "draft", meaning.is_in(own))
        .sort("id", "source", "file", "line", nulls_last=True)
        .filter(pl.int_range(pl.len()).over("meaning") < _STAND_INS)
    )
    return pl.concat([stored.filter(is_assigned), stand_ins]).select("row", "meaning")
