"""What fills a slot, below the 26 categories: its typical words, how choosy it is, its concepts.

`pić` takes `woda` more often than `herbata`, but so do many other verbs: logDice puts `herbata`
first. Resnik's strength says that this object is far choosier than that of `widzieć`, and the
wordnet's *beverage* covers most of it.
"""

import polars as pl
from scipy.sparse import csr_array

from valgraph.model.grammar.categories import UNKNOWN
from valgraph.model.tables.observations import CONJUNCT_SEPARATOR, total
from valgraph.model.tables.stages import Arguments, CategoryShares, Taxonomy, WordList, WordTotals
from valgraph.support.matrices import cells, numbering, row_products, sparse

SLOT = ("verb", "schema", "slot")

_PRIOR_FILLERS = 20  # how many of a slot's own fillers the same slot of all verbs is worth
_LEAST_TYPICAL = 2  # uses of a word in a slot
_LEAST_IF_GUESSED = 5  # uses that make a word typical though no wordnet has it
_CONCEPTS_PER_SLOT = 3
_LEAST_FILLERS, _LEAST_LEMMAS = 10, 5  # of a slot that is given concepts
_LEAST_COVERED, _LEAST_SHARE, _LEAST_LIFT = 3, 0.1, 2.0  # of a concept that it is given
_MOST_OVERLAP = 0.5
_DEPTH_BONUS = 0.05  # for each hypernym: *beverage* tells more than *substance*, which covers more

# Adjectives and adverbs have no kind.
IS_COMMON_WORD = pl.col("kind").fill_null("noun") == "noun"
HAS_CATEGORY = pl.col("category").fill_null(UNKNOWN) != UNKNOWN

count = pl.col("count")


def log_dice(together: pl.Expr, first: pl.Expr, second: pl.Expr) -> pl.Expr:
    """Rychlý's logDice: 14 for two things that only occur together, 1 less for half as often."""
    return 14 + (2 * together / (first + second)).log(2)


def pointwise_divergence(share: pl.Expr, prior: pl.Expr) -> pl.Expr:
    """One class's term of the Kullback-Leibler divergence, in bits."""
    return share * (share / prior).log(2)


def filler_lines(arguments: Arguments) -> pl.LazyFrame:
    """verb, schema, slot, head, count: the common words of each slot, later conjuncts too.

    A use has one line for a word, however often it repeats it. It keeps its `row`, if it has one.
    """
    lines = arguments.lazy()
    kept, head = (*SLOT, "count", pl.col("^row$")), pl.when(IS_COMMON_WORD).then("head")
    firsts = lines.select(*kept, head=head)
    # Not `list.set_difference`, in which polars panics on some inputs that come in parts.
    conjuncts = pl.col("conjuncts").str.split(CONJUNCT_SEPARATOR).list.unique(maintain_order=True)
    later = (
        lines.drop_nulls("conjuncts")
        .select(*kept, head=conjuncts, first=head)
        .explode("head")
        .filter(pl.col("head").ne_missing(pl.col("first")))
        .drop("first")
    )
    return pl.concat([firsts, later]).drop_nulls()


def filler_counts(arguments: Arguments) -> pl.DataFrame:
    """The same with one line for each word of a slot."""
    return _counted(filler_lines(arguments), "head")


def _counted(lines: pl.LazyFrame, name: str) -> pl.DataFrame:
    return lines.group_by(*SLOT, name).agg(total()).filter(count > 0).collect()


def pooled(arguments: Arguments) -> pl.DataFrame:
    """The arguments of many verbs added up as if they were of one verb, to show what is usual."""
    kept = "slot", pl.when(IS_COMMON_WORD).then("head"), "kind", "category", "conjuncts"
    return arguments.group_by(kept).agg(total()).with_columns(verb=pl.lit(""), schema=pl.lit(""))


def word_totals(corpus: pl.DataFrame) -> WordTotals:
    """How often each word fills any of these slots."""
    return filler_lines(corpus).group_by("head").agg(anywhere=total()).collect()


def category_shares(corpus: pl.DataFrame) -> CategoryShares:
    """What fills each slot with all verbs."""
    counts = corpus.filter(HAS_CATEGORY).group_by("slot", "category").agg(total())
    return counts.select("slot", "category", prior=count / total().over("slot"))


def fillers(
    arguments: Arguments, totals: WordTotals | None = None, words: WordList | None = None
) -> pl.DataFrame:
    """verb, schema, slot, head, count, is_word, log_dice, typical: each slot's words, best first.

    A word is `typical` if it has two uses in the slot and is a real word. logDice alone would
    favour a parser's wrong lemmas, since the corpus has them nowhere else.
    """
    typicality = log_dice(count, total().over(SLOT), pl.max_horizontal("anywhere", count))
    counts = filler_counts(arguments).join(
        word_totals(arguments) if totals is None else totals, on="head", how="left"
    )
    scored = _with_word_check(counts, arguments, words).with_columns(
        log_dice=typicality.round(2), typical=pl.col("is_word") & (count >= _LEAST_TYPICAL)
    )
    ranked = scored.sort(
        *SLOT, ~pl.col("typical"), ~pl.col("is_word"), -pl.col("log_dice"), -count, "head"
    )
    return ranked.drop("anywhere")


def _with_word_check(
    counts: pl.DataFrame, arguments: Arguments, words: WordList | None
) -> pl.DataFrame:
    """With `is_word`, by the language's word list or else by the category table and the count."""
    head = pl.col("head")
    if words is not None and len(words):
        is_noun = ~pl.col("slot").str.contains("^ad[jv]p")
        among = words.filter(pl.col("word").is_in(counts["head"].unique().implode()))
        nouns, others = (among.filter(is_noun=each)["word"].implode() for each in (True, False))
        # An adverbial slot holds nouns and adverbs alike.
        may_be_other = ~is_noun | pl.col("slot").str.starts_with("xp:")
        is_listed = (is_noun & head.is_in(nouns)) | (may_be_other & head.is_in(others))
        return counts.with_columns(is_word=is_listed)
    guessed = arguments.filter(IS_COMMON_WORD, certainty="guessed").select(*SLOT, "head").unique()
    marked = counts.join(guessed.with_columns(guessed=True), on=[*SLOT, "head"], how="left")
    is_doubtful = pl.col("guessed").is_not_null() & (count < _LEAST_IF_GUESSED)
    return marked.with_columns(is_word=head.str.contains(r"\p{L}") & ~is_doubtful).drop("guessed")


def selectional_strength(
    arguments: Arguments, shares: CategoryShares | None = None
) -> pl.DataFrame:
    """verb, schema, slot, strength: Resnik's selectional preference strength, in bits.

    It is the divergence of a slot's categories from those of the same slot with all verbs. The
    slot's own are smoothed towards these, so a few nouns move it little.
    """
    prior = pl.col("prior")
    counts = (
        _counted(arguments.lazy().filter(HAS_CATEGORY), "category")
        .join(category_shares(arguments) if shares is None else shares, on=["slot", "category"])
        .with_columns(size=total().over(SLOT) + _PRIOR_FILLERS)
    )
    share = (count + _PRIOR_FILLERS * prior) / pl.col("size")
    # Every category that the slot lacks keeps the same fraction of its prior, so they are one term.
    fraction = _PRIOR_FILLERS / pl.col("size").first()
    unseen = (1 - total(prior)) * fraction * fraction.log(2)
    strength = total(pointwise_divergence(share, prior)) + unseen
    return counts.group_by(SLOT).agg(strength=strength.abs().round(2)).sort(SLOT)


def covering_concepts(fillers: pl.DataFrame, taxonomy: Taxonomy) -> pl.DataFrame:
    """verb, schema, slot, concept, share: the concepts that cover a slot's fillers, the best first.

    The best has the greatest selectional association (Resnik), which weighs how much a concept
    covers against how rare it is elsewhere, with a bonus for being specific. The next is the best
    of those that cover other fillers.
    `share` is of the fillers that the taxonomy knows, each divided among its senses.
    """
    known = well_filled(fillers, taxonomy).sort(*SLOT, "head")
    known = known.with_columns(line=pl.struct(SLOT).rle_id(), word=numbering("lemma"))
    slots = known.select("line", *SLOT).unique("line")
    lemmas = known.select("word", "lemma").unique("word")
    senses = taxonomy.join(lemmas, on="lemma").with_columns(column=numbering("concept"))
    concepts = senses.group_by("column").agg(pl.col("concept").first(), pl.col("depth").max())
    if known.is_empty():
        return fillers.select(*SLOT, concept=pl.lit(""), share=0.0).clear()

    under = sparse(senses, "word", "column", pl.col("weight"))
    # Square roots, lest the odd senses of one frequent word outweigh all the other words.
    votes = sparse(known, "line", "word", count.sqrt() / total(count.sqrt()).over("line"))
    candidates = _candidate_concepts(votes, under).join(concepts, on="column")
    merit = pl.col("association") * (1 + _DEPTH_BONUS * pl.col("depth"))
    candidates = candidates.sort("line", -merit, "column")
    chosen = _not_nested(candidates, votes, under)

    shares = sparse(known, "line", "word", count / total().over("line"))
    covered = row_products(shares, chosen["line"], csr_array(under.T), chosen["column"])
    chosen = chosen.with_columns(share=pl.Series(covered).round(2)).join(slots, on="line")
    chosen = chosen.filter(pl.col("share") >= _LEAST_SHARE)
    return chosen.sort("line", "place").select(*SLOT, "concept", "share")


def well_filled(fillers: pl.DataFrame, taxonomy: Taxonomy) -> pl.DataFrame:
    """The taxonomy's nouns in slots that have enough of them."""
    nouns = fillers.filter(~pl.col("slot").str.contains("^ad[jv]p")).with_columns(
        lemma=pl.col("head").str.to_lowercase()
    )
    listed = taxonomy["lemma"].filter(taxonomy["lemma"].is_in(nouns["lemma"].unique().implode()))
    known = nouns.filter(pl.col("lemma").is_in(listed.implode()))
    return known.filter(total().over(SLOT) >= _LEAST_FILLERS, pl.len().over(SLOT) >= _LEAST_LEMMAS)


def _candidate_concepts(votes: csr_array, under: csr_array) -> pl.DataFrame:
    """line, column, cover, association: the concepts that a slot has more of than others do."""
    cover = votes @ under
    prior = pl.lit(pl.Series(cover.mean(axis=0))).gather("column")
    large = cells(cover, "cover").filter(pl.col("cover") >= _LEAST_SHARE)
    preferred = large.filter(pl.col("cover") >= _LEAST_LIFT * prior).with_columns(
        association=pointwise_divergence(pl.col("cover"), prior).round(6)
    )
    lemmas = _values_at(votes.sign() @ under.sign(), preferred)
    return preferred.filter(lemmas >= _LEAST_COVERED)


def _not_nested(candidates: pl.DataFrame, votes: csr_array, under: csr_array) -> pl.DataFrame:
    """Each line's first candidates, without those that share their fillers with an earlier one.

    A hypernym has all of a concept's fillers and a hyponym has no others, so both are passed over.
    """
    words_under = csr_array(under.T).sign()
    chosen = []
    for place in range(_CONCEPTS_PER_SLOT):
        best = candidates.filter(pl.col("line").is_first_distinct())
        chosen.append(best.with_columns(place=place))
        choice = sparse(best, "line", "column", pl.lit(1.0), (votes.shape[0], under.shape[1]))
        overlap = _values_at(votes.multiply(choice @ words_under) @ under, candidates)
        smaller = pl.min_horizontal("cover", pl.col("cover").first().over("line"))
        candidates = candidates.filter(pl.lit(overlap) < _MOST_OVERLAP * smaller)
    return pl.concat(chosen)


def _values_at(matrix: csr_array, places: pl.DataFrame) -> pl.Series:
    if places.is_empty():
        return pl.Series(dtype=pl.Float64)
    return pl.Series(matrix[places["line"].to_numpy(), places["column"].to_numpy()])
