"""Complements that no noun heads: clauses, infinitives, direct speech, adjectives and adverbs."""

import polars as pl

from valgraph.loader.profile import ANY
from valgraph.loader.rules.tables import any_slot, as_slots, role
from valgraph.loader.trees import Trees, Word
from valgraph.model.slots import WORD_PATTERN

_COMPLEMENT = "rel=ccomp,csubj,xcomp,acl"
# Where a question word is looked for: "wie, [w którym domu] [chce mieszkać]".
_QUESTION_DEPTH = 3


def is_predicate_noun(word: Word) -> pl.Expr:
    """Whether an `xcomp` is a noun phrase or a prepositional one: "został królem"."""
    nominal = word.is_a("upos=NOUN,PROPN,PRON,NUM") | (
        word.has("adposition") & ~word.is_a("upos=VERB,AUX")
    )
    return nominal & ~word.has("auxiliary")


def _is_infinitive(word: Word) -> pl.Expr:
    """Also "chce być lekarzem", where the infinitive is the copula."""
    auxiliary = word.child("auxiliary")
    return (
        pl.when(auxiliary.exists)
        .then(auxiliary.is_a("infinitive") | (word.is_a("infinitive") & word.is_a("rel=xcomp")))
        .otherwise(word.is_a("infinitive"))
    )


def _kind(trees: Trees, clause: Word) -> pl.Expr:
    """The complementiser's class, `wh` for a question, or null for a clause with neither."""
    known = trees.profile.complementisers
    mark = clause.child("complementiser")["lemma"].str.replace_all(" ", "_")
    kind = (
        mark.replace_strict(known, default=pl.lit(known[ANY]) if ANY in known else mark)
        if known
        else mark
    )
    kind = pl.when(kind.str.contains(f"^{WORD_PATTERN}$")).then(kind)
    return pl.coalesce(
        kind, pl.when(pl.lit(_questions(trees)).gather(clause.index)).then(pl.lit("wh"))
    )


def _questions(trees: Trees) -> pl.Series:
    """For every word, whether the clause that it heads opens with a question word."""
    holder = trees.word("holder")
    asks = pl.repeat(False, trees.size, eager=True)
    rising = pl.DataFrame({"holder": trees.members("question_word")}).cast(pl.UInt32)
    for _ in range(_QUESTION_DEPTH + 1):
        asks.scatter(rising["holder"], True)
        in_same_clause = ~holder.is_a("rel=acl,advcl,ccomp,csubj,conj,parataxis,root")
        rising = rising.filter(in_same_clause).select(holder=holder.head.index)
    return asks


def clause_slots(trees: Trees, phrases: pl.DataFrame) -> pl.DataFrame:
    """The slots of `ccomp`, `csubj` and `xcomp`."""
    word = trees.word("word")
    phrases = phrases.with_columns(kind=_kind(trees, word), infinitive=_is_infinitive(word))
    kind, is_open = pl.col("kind"), role == "open"
    precedes = (pl.col("word") < pl.col("verb")) & ~word.is_a("rel=csubj")
    set_off = word.has("quotation_mark") | (precedes & trees.word("verb").has("quotation_mark"))
    unmarked = kind.is_null() | ((kind == "wh") & ~word.has("complementiser"))
    quoted = word.is_a("direct_speech") | (
        ~is_open & ((unmarked & set_off) | (kind.is_null() & precedes))
    )
    # A complementiser makes a clause of an infinitive only if the profile lists it: Polish `żeby`
    # does, and Spanish `de` does not.
    listed = word.child("complementiser").lemma_in(trees.profile.complementisers)
    predicate = is_open & ~word.has("auxiliary")
    agreeing = pl.lit("adjp")
    if trees.profile.marks_case:
        agreeing = pl.concat_str(
            agreeing, word["case"].cast(pl.String), separator=":", ignore_nulls=True
        )
    slot = (
        pl.when(quoted)
        .then(pl.lit("or"))
        .when(pl.col("infinitive") & ~listed & (is_open | kind.ne_missing("wh")))
        .then(pl.lit("infp"))
        .when(predicate & word.is_a("upos=ADV"))
        .then(pl.lit("advp"))
        .when(is_open & (word.is_a("gerund") | word.child("auxiliary").is_a("gerund")))
        .then(pl.lit("gerp"))
        .when(predicate & (word.is_a("upos=ADJ,DET") | word.is_a("participle")))
        .then(agreeing)
        .when(is_open & ~listed)
        .then(pl.lit("infp"))
        .otherwise(pl.coalesce("sentp:" + kind, pl.lit(trees.profile.unmarked_clause)))
    )
    return as_slots(
        phrases.with_columns(slot=slot),
        filler=word.when(pl.col("slot").str.contains("^ad[jv]p")).index,
        role=pl.when(word.is_a("rel=csubj")).then(pl.lit("subject")).otherwise(role),
    )


def with_correlates(trees: Trees, slots: pl.DataFrame) -> pl.DataFrame:
    """Read "mówił o tym, że…" as one clause, `sentp:o:loc:że`, and not as a noun phrase."""
    filler, clause = trees.word("filler"), trees.word("clause")
    slots = slots.with_columns(
        clause=filler.when(filler.is_a("correlate")).child(_COMPLEMENT).index
    )
    found = slots.filter(clause.exists, pl.col("slot").is_not_null())
    # "to, co powiedział" is a noun phrase with a relative clause.
    is_relative = (
        clause.is_a("rel=acl")
        & ~clause.has("complementiser")
        & (clause.is_a("deprel=acl:relcl") | clause.has("relative_pronoun"))
    )
    found = found.with_columns(kind=pl.when(~is_relative).then(_kind(trees, clause))).drop_nulls(
        "kind"
    )
    named = "sentp:" + pl.col("slot").str.replace(r"^\w+:", "") + ":" + pl.col("kind")
    rest = slots.filter(~pl.col("word").is_in(found["word"].implode())).drop("clause")
    return pl.concat([rest, as_slots(found, slot=named, filler=pl.lit(None), surface=pl.lit(None))])


def word_slots(trees: Trees, verbs: pl.DataFrame, phrases: pl.DataFrame) -> pl.DataFrame:
    """The slots of adverbs, particles and the reflexive marker."""
    word, verb = trees.word("word"), trees.word("verb")
    particle = pl.when(word["lemma"].str.contains(f"^{WORD_PATTERN}$")).then("prt:" + word["lemma"])
    return pl.concat(
        [
            as_slots(phrases.filter(role == "adverb"), slot=pl.lit("advp"), filler=word.index),
            as_slots(phrases.filter(role == "particle"), slot=particle),
            as_slots(
                verbs.filter("reflexive"),
                slot=pl.lit(trees.profile.reflexive_slot),
                role=pl.lit("reflexive"),
                word=verb.child("reflexive").index,
            ),
        ]
    )


def inverted_quotations(trees: Trees, verbs: pl.DataFrame, slots: pl.DataFrame) -> pl.DataFrame:
    """Direct speech that the tree makes the head: "Idę" with "powiedział" as its parataxis."""
    verb = trees.word("verb")
    said = any_slot(
        verbs,
        slots,
        (role == "clause") | (role == "open") | pl.col("slot").is_in(["np:acc", "np:obj"]),
    )
    inserted = verbs.filter(verb.is_a("rel=parataxis"), ~verb.is_a("direct_speech"), ~said).filter(
        pl.col("key").is_in(trees.profile.verbs.speech),
        ~verb.has("complementiser") & ~verb.has("question_word") & ~pl.col("passive"),
    )
    return as_slots(inserted, slot=pl.lit("or"), role=pl.lit("clause"))
