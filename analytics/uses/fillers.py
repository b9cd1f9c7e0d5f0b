"""Describe what fills a slot more finely than the 26 categories do.

Counts alone say little. `pić` takes `woda` more often than `herbata`, but so do many other verbs.
Rychlý's logDice allows for that, and puts `herbata` first:

>>> drinks = pl.DataFrame({"head": ["woda", "herbata"], "count": [60, 40], "anywhere": [900, 60]})
>>> drinks.select("head", log_dice(count, count.sum(), pl.col("anywhere")).round(1)).rows()
[('woda', 10.9), ('herbata', 13.0)]

Resnik's `selectional_strength` says that this object is far choosier than that of `widzieć`. And
`covering_concepts` finds that the wordnet's *beverage* covers most of it.
"""

import polars as pl
from scipy.sparse import csr_array

from valgraph.model.grammar.categories import UNKNOWN
from valgraph.model.tables.observations import CONJUNCT_SEPARATOR, total
from valgraph.model.tables.stages import Arguments, CategoryShares, Taxonomy, WordList, WordTotals
from valgraph.support.matrices import cells, numbering, row_products, sparse

SLOT = ("verb", "schema", "slot")
# The columns of the arguments that say what fills each use's slots.
COLUMNS = ("row", *SLOT, "head", "kind", "category", "conjuncts", "count")

# A slot's categories are smoothed as if it had this many more fillers, divided as the same slot's
# are with all verbs.
_PRIOR_FILLERS = 20
_LEAST_TYPICAL = 2  # the uses that a word needs in a slot to be typical of it
# Without a word list, a word whose category was guessed needs this many uses to count as real.
_LEAST_IF_GUESSED = 5

_CONCEPTS_PER_SLOT = 3
_LEAST_FILLERS = 10  # the uses of nouns in the wordnet that a slot needs to be given concepts
_LEAST_LEMMAS = 5  # how many different nouns those must be
_LEAST_COVERED = 3  # how many of the slot's different nouns a concept must cover
_LEAST_SHARE = 0.1  # the share of the slot's fillers that a concept must cover
_LEAST_LIFT = 2.0  # how many times more it must cover of this slot than of the average slot
# A concept is passed over if it shares this much with a better one, as a share of the smaller.
_MOST_OVERLAP = 0.5
# What a concept's merit gains for each hypernym above it. *Beverage* tells more than *substance*,
# although that covers more.
_DEPTH_BONUS = 0.05

# A *common word* is a common noun, an adjective or an adverb. The last two have no `kind`.
IS_COMMON_WORD = pl.col("kind").fill_null("noun") == "noun"
HAS_CATEGORY = pl.col("category").fill_null(UNKNOWN) != UNKNOWN

count = pl.col("count")


def log_dice(together: pl.Expr, first: pl.Expr, second: pl.Expr) -> pl.Expr:
    """Return Rychlý's logDice, given how often two things occur `together` and each in all.

    It is 14 for two things that only occur together, and 1 less for each halving of that.
    """
    return 14 + (2 * together / (first + second)).log(2)


def pointwise_divergence(share: pl.Expr, prior: pl.Expr) -> pl.Expr:
    """Return one class's term of the Kullback-Leibler divergence, in bits.

    `share` is the class's probability in a slot, and `prior` its probability in general.
    """
    return share * (share / prior).log(2)


def filler_lines(arguments: Arguments) -> pl.LazyFrame:
    """Return a row for each common word that fills a slot of a use, with later conjuncts.

    The columns are verb, schema, slot, count and head, and `row` if the arguments have it. *Pić
    kawę i herbatę* gives two rows. A word that a use repeats in a slot gives one.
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
    """Count each slot's common words. The columns are verb, schema, slot, head and count."""
    return _counted(filler_lines(arguments), "head")


def _counted(lines: pl.LazyFrame, name: str) -> pl.DataFrame:
    """Add up the counts for each slot and each value of the column `name`."""
    return lines.group_by(*SLOT, name).agg(total()).filter(count > 0).collect()


def pooled(arguments: Arguments) -> pl.DataFrame:
    """Add up the arguments of many verbs as if they were of one verb and one schema.

    The result shows what usually fills each slot. Its `verb` and `schema` are empty.
    """
    kept = "slot", pl.when(IS_COMMON_WORD).then("head"), "kind", "category", "conjuncts"
    return arguments.group_by(kept).agg(total()).with_columns(verb=pl.lit(""), schema=pl.lit(""))


def word_totals(corpus: pl.DataFrame) -> WordTotals:
    """Count how often each word fills any slot in `corpus`, a table of arguments."""
    return filler_lines(corpus).group_by("head").agg(anywhere=total()).collect()


def category_shares(corpus: pl.DataFrame) -> CategoryShares:
    """Return each category's share of each slot with all verbs, as its `prior`.

    `corpus` is a table of arguments.
    """
    counts = corpus.filter(HAS_CATEGORY).group_by("slot", "category").agg(total())
    return counts.select("slot", "category", prior=count / total().over("slot"))


def fillers(
    arguments: Arguments, totals: WordTotals | None = None, words: WordList | None = None
) -> pl.DataFrame:
    """Return each slot's words with their logDice, the most typical first.

    The columns are verb, schema, slot, head, count, is_word, log_dice and typical. A word is
    `typical` if it has two uses in the slot and is a real word. logDice alone would favour a
    parser's wrong lemmas, since the corpus has them nowhere else.

    `totals` says how common each word is in the language, and is by default counted in these
    arguments. `words` lists the language's real words.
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
    """Add `is_word`, which tells a real word from a lemma that the parser made up.

    The language's word list decides. Without one, a word must have a letter, and must not be both
    rare and of a guessed category.
    """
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
    """Return Resnik's selectional preference `strength` of each slot, in bits.

    It is the divergence of a slot's categories from those of the same slot with all verbs. The
    latter are the `shares`, which are by default counted in these arguments. The slot's own
    categories are smoothed towards them, so a few nouns move the strength little.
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
    """Return up to three wordnet concepts that cover each slot's fillers, the best first.

    `fillers` is what `filler_counts` returns. The result has verb, schema, slot, concept and share.

    The best concept has the greatest selectional association (Resnik), which weighs how much it
    covers against how rare it is elsewhere, with a bonus for being specific. The next is the best
    of those that cover other fillers. `share` is how much it covers of the fillers that the
    taxonomy knows, each of which is divided among its senses.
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
    """Keep the fillers that the taxonomy knows, in the slots that have enough of them.

    They gain the column `lemma`, which is their head in lower case.
    """
    nouns = fillers.filter(~pl.col("slot").str.contains("^ad[jv]p")).with_columns(
        lemma=pl.col("head").str.to_lowercase()
    )
    listed = taxonomy["lemma"].filter(taxonomy["lemma"].is_in(nouns["lemma"].unique().implode()))
    known = nouns.filter(pl.col("lemma").is_in(listed.implode()))
    return known.filter(total().over(SLOT) >= _LEAST_FILLERS, pl.len().over(SLOT) >= _LEAST_LEMMAS)


def _candidate_concepts(votes: csr_array, under: csr_array) -> pl.DataFrame:
    """Find the concepts that cover far more of a slot than of the average slot.

    `votes` is a matrix of slots by words, and `under` one of words by concepts. The result has each
    slot's `line`, the concept's `column`, the share that is its `cover`, and its `association`.
    """
    cover = votes @ under
    prior = pl.lit(pl.Series(cover.mean(axis=0))).gather("column")
    large = cells(cover, "cover").filter(pl.col("cover") >= _LEAST_SHARE)
    preferred = large.filter(pl.col("cover") >= _LEAST_LIFT * prior).with_columns(
        association=pointwise_divergence(pl.col("cover"), prior).round(6)
    )
    lemmas = _values_at(votes.sign() @ under.sign(), preferred)
    return preferred.filter(lemmas >= _LEAST_COVERED)


def _not_nested(candidates: pl.DataFrame, votes: csr_array, under: csr_array) -> pl.DataFrame:
    """Choose each slot's best concepts, skipping any that shares its fillers with a better one.

    The `candidates` come best first. A hypernym has all of a concept's fillers and a hyponym has no
    others, so both are passed over. `place` numbers the chosen ones.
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
    """Return the matrix's value at each `line` and `column` of a table."""
    if places.is_empty():
        return pl.Series(dtype=pl.Float64)
    return pl.Series(matrix[places["line"].to_numpy(), places["column"].to_numpy()])
