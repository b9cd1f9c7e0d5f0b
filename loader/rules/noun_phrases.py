"""Record the wording of each slot's noun phrase and what depends on its noun, for finding idioms.

`model/grammar/shapes.py` describes both values, the *shape* and the *complement*.
"""

from itertools import compress, product

import numpy as np
import polars as pl

from valgraph.loader.corpus.coding import ABSENT, Indices, Mask, picked
from valgraph.loader.corpus.trees import Trees, Words
from valgraph.loader.rules.heads import fillers_of
from valgraph.loader.rules.uses import name_slots
from valgraph.loader.rules.verbs_and_slots import Role, Slots, Verbs
from valgraph.model.grammar.shapes import MODIFIER, Mark
from valgraph.model.grammar.slots import MAX_WORD_LENGTH
from valgraph.model.tables.observations import NONE, SEPARATOR
from valgraph.support.text.composing import composed

# Every combination of marks, indexed by the number that has one bit for each Mark.
_ALL_MARKS = pl.Series(
    "".join(compress(Mark, has)) or NONE for has in product((False, True), repeat=len(Mark))
)
_ARTICLE = "rel=det PronType=Art"
# The slots that can be the complement of a noun.
_COMPLEMENT = r"^(prepnp:|sentp:|infp$|gerp$|np:(gen|dat|inst)$)"


def with_noun_phrases(trees: Trees, slots: pl.DataFrame) -> pl.DataFrame:
    """Add the columns `head_shape` and `head_complement` to the table `Uses.slots`.

    They are null unless the head is a common noun or a reflexive pronoun, such as `sobie`.
    """
    heads = Words(trees, slots["head_word"].to_numpy())
    is_noun = slots["kind"].eq_missing("noun").to_numpy() & heads.exist
    (rows,) = np.nonzero(is_noun | heads.are("upos=PRON Reflex=Yes"))
    places = np.full(len(slots), ABSENT)
    places[rows] = np.arange(len(rows))
    nouns, verbs = heads[rows], slots["verb_word"].to_numpy()[rows]
    # In "rada, którą dał" the words around the noun belong to another clause.
    is_own = nouns.at != Words(trees, verbs).head.at
    return slots.with_columns(
        head_shape=picked(_shapes(nouns, verbs), np.where(_at(is_own, places), places, ABSENT)),
        head_complement=picked(_complements(nouns), places),
    )


def _at(flags: Mask, places: Indices) -> Mask:
    """Return the flag at each of `places`, and False where the place is ABSENT."""
    return np.append(flags, False).take(places)


def _shapes(nouns: Words, verbs: Indices) -> pl.Series:
    """Return each noun's shape, such as `an +dobre wrażenie`. `verbs` has the word of its verb."""
    article, adjective = nouns.child(_ARTICLE), nouns.child("rel=amod")
    determiner = nouns.child("rel=det,nummod PronType!=Art Poss!=Yes")
    modifier = adjective.otherwise(determiner)
    parts = np.stack([nouns.child("adposition").at, article.at, modifier.at, nouns.at])
    in_order = np.sort(parts.view(np.uintp), axis=0).view(np.intp)  # ABSENT comes last
    gap = np.where(verbs < nouns.at, in_order[0] - verbs, verbs - parts.max(axis=0))
    other = nouns.child("rel=nmod,compound")
    marks = {
        Mark.PLURAL: nouns.are("Number=Plur"),
        Mark.ADJECTIVE: adjective.exist,
        Mark.ARTICLE: article.exist,
        Mark.DETERMINER: determiner.exist,
        Mark.OWNER: nouns.have("Poss=Yes") | (other.exist & ~other.have("adposition")),
        Mark.CLAUSE: nouns.have("rel=acl"),
        Mark.COORDINATED: nouns.have("rel=conj"),
        Mark.REFLEXIVE: nouns.are("Reflex=Yes"),
        Mark.BEFORE_VERB: nouns.at < verbs,
        Mark.NEXT_TO_VERB: gap == 1,
    }
    code = np.ravel_multi_index([marks[mark] for mark in Mark], [2] * len(Mark))
    signs = pl.Series(["", MODIFIER])
    words = (
        signs.gather((at == modifier.at).astype(np.uint8))
        + Words(nouns.trees, at).column("form").str.head(MAX_WORD_LENGTH)
        for at in in_order
        if (at != ABSENT).any()
    )
    shape = pl.concat_str(_ALL_MARKS.gather(code), *words, separator=" ", ignore_nulls=True)
    tidy = composed(pl.lit(pl.select(shape).to_series())).str.to_lowercase()
    return pl.select(tidy.str.replace_many([SEPARATOR, "\N{SOFT HYPHEN}"], ["¦", ""])).to_series()


def _complements(nouns: Words) -> pl.Series:
    """Return each noun's complement, such as `prepnp:na:loc noun gość`, or null if it has none.

    The complement is a clause if the noun has one, or else its first phrase. Its slot is named as
    if the noun were a verb.
    """
    clause = nouns.child("deprel=acl,ccomp,xcomp,acl:inf,ccomp:obj,xcomp:obj")
    is_marked = clause.have("complementiser") & ~clause.have("relative_pronoun")
    clause = clause.when(is_marked | clause.are("infinitive"))
    first = nouns.child("rel=nmod,obl,iobj deprel!=nmod:poss,nmod:flat")
    second = first.when(~first.have("adposition")).child("rel=nmod")
    # A parser may hang the phrase on the noun's owner: "uwagę gości na obraz".
    words = clause.otherwise(second.when(second.have("adposition"))).otherwise(first)
    (rows,) = np.nonzero(words.exist)
    words, never = words[rows], np.zeros(len(nouns), np.bool)
    as_verbs = Verbs(nouns, {}, np.full(len(nouns), ABSENT), never, never, never, never)
    is_clause = words.at == clause.at[rows]
    is_clause &= ~(words.are("gerund") & words.have("adposition"))
    role = np.where(is_clause, Role.CLAUSE, Role.OBLIQUE)
    slots, _ = name_slots(Slots.of(as_verbs, rows, word=words.at, filler=words.at, role=role))
    fillers = fillers_of(slots)
    slot = pl.lit(nouns.trees.names.texts(slots.name))
    kind, head = (fillers[name].fill_null(NONE) for name in ("kind", "head"))
    written = pl.when(slot.str.contains(_COMPLEMENT)).then(
        pl.concat_str(slot, kind, head, separator=" ")
    )
    places = np.full(len(nouns), ABSENT)
    places[slots.row] = np.arange(len(slots))
    return picked(pl.select(written).to_series(), places)
