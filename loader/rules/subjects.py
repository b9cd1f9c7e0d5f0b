"""Subjects that the tree does not show, and passives turned back into the active.

A verb without a subject of its own understands one from its first conjunct, from the verb that
governs it, or from the noun that it describes. Failing those the subject is implied, unless the
verb is one that has none.
"""

import polars as pl

from valgraph.loader.rules.tables import any_slot, as_slots, core_slot, of_verb, role
from valgraph.loader.rules.verbs import CHAIN_LENGTH
from valgraph.loader.trees import Trees, Word

_SUBJECT = "rel=nsubj"


def without_dummies(
    trees: Trees, verbs: pl.DataFrame, slots: pl.DataFrame
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Drop the subject of "it rains", and mark the verbs that have such a one `dummy`."""
    takes_dummy = pl.col("key").is_in(trees.profile.verbs.dummy_subject)
    is_dummy = trees.word("word").is_a("dummy_pronoun") & of_verb(verbs, takes_dummy)
    dummy = trees.word("verb").has("expletive") | any_slot(verbs, slots, is_dummy)
    return verbs.with_columns(dummy=dummy), slots.filter(~is_dummy)


def understood_subjects(trees: Trees, verbs: pl.DataFrame, slots: pl.DataFrame) -> pl.DataFrame:
    """A subject slot for each verb that lacks one and needs one."""
    lists = trees.profile.verbs
    verb, key = trees.word("verb"), pl.col("key")
    has_clause = any_slot(verbs, slots, (role == "clause") | (pl.col("slot") == "infp"))
    lacking = verbs.filter(~any_slot(verbs, slots, role == "subject"), ~pl.col("dummy"))
    lacking = _with_antecedents(trees, lacking.filter(~key.is_in(lists.subjectless)))
    subjectless = (
        verb.is_a("default_agreement")
        & pl.col("word").is_null()
        & ~pl.col("impersonal")
        & (
            (key.is_in(lists.optional_subject) & ~verb.is_a("infinitive"))
            | (key.is_in(lists.clausal_subject) & has_clause)
            # "zrobiło się ciemno", "chodziło o pieniądze": a dropped neuter subject is rarer.
            | (verb.is_a("neuter_past") & ~pl.col("passive"))
        )
    )
    return as_slots(
        lacking.filter(~subjectless),
        slot=core_slot(trees.profile, "subject"),
        role=pl.lit("subject"),
        filler=pl.coalesce("word", "top"),
    )


def _with_antecedents(trees: Trees, verbs: pl.DataFrame) -> pl.DataFrame:
    """Add `word`, the understood subject, and `top`, the verb whose form tells of an implied one."""
    top, above = trees.word("top"), trees.word("above")
    verbs = verbs.with_columns(top="verb", word=pl.lit(None, pl.UInt32))
    settled = []
    for _ in range(CHAIN_LENGTH + 1):
        verbs = verbs.with_columns(above=top.head.index)
        controlled = top.is_a("rel=xcomp")
        describes = (
            top.is_a("rel=acl,amod")
            & ~top.is_a("finite")
            & ~top.is_a("infinitive")
            & ~top.has("rel=aux,cop,mark")
        )
        climbs = (
            (
                controlled
                | (top.is_a("rel=advcl") & top.is_a("converb"))
                | (top.is_a("rel=conj") & _agrees(top, above))
            )
            & ~top.is_a("impersonal")
            & ~pl.col("impersonal")
        )
        controller = above.child("rel=obj,iobj Case=Dat").otherwise(
            above.child("rel=obj,iobj Reflex!=Yes")
        )
        controller = controller.when(
            controlled & ~above.lemma_in(trees.profile.verbs.subject_control)
        )
        subject = (
            controller.otherwise(above.child(_SUBJECT))
            .when(climbs)
            .otherwise(above.when(describes))
        )
        verbs = verbs.with_columns(word=subject.index, climbs=climbs)
        goes_on = pl.col("climbs") & pl.col("word").is_null()
        settled.append(verbs.filter(~goes_on))
        verbs = verbs.filter(goes_on).with_columns(top="above")
    return pl.concat([*settled, verbs])


def _agrees(first: Word, second: Word) -> pl.Expr:
    same = ((first[feature] == second[feature]).fill_null(True) for feature in ("number", "gender"))
    is_order = first.is_a("Mood=Imp") & ~second.is_a("Mood=Imp")
    other_person = first.is_a("speaker") & second.is_a("finite") & ~second.is_a("speaker")
    return pl.all_horizontal(same) & ~is_order & ~other_person


def in_active_voice(trees: Trees, verbs: pl.DataFrame, slots: pl.DataFrame) -> pl.DataFrame:
    """ "Dom został zbudowany przez Jana" shows the schema of "Jan zbudował dom"."""
    profile = trees.profile
    is_passive = of_verb(verbs, "passive")
    active, slots = slots.filter(~is_passive), slots.filter(is_passive)
    word, verb, slot = trees.word("word"), trees.word("verb"), pl.col("slot")

    by_preposition = slot.str.extract("^prepnp:([^:]+)").is_in(profile.agent_prepositions)
    agents = (
        slots.filter(
            word.is_a("deprel=obl:agent") | (by_preposition & ~word.is_a("time_noun")),
            slot.str.contains("^(prep)?np:"),
        )
        .sort(~word.is_a("deprel=obl:agent"), "word")
        .unique("row", keep="first")
    )
    slots = slots.join(agents, on=["row", "word"], how="anti")

    is_subject = slot == core_slot(profile, "subject")
    is_subject &= role == "subject"
    has_object = any_slot(verbs, slots, role == "object")
    is_stranded = slot.str.starts_with("prepnp:") & pl.col("filler").is_null()
    # Finnish "mennään" has no object to promote, and "was talked about" promotes another phrase.
    intransitive = any_slot(verbs, slots, is_stranded) | (
        word.index.is_null() & ~verb.is_a("participle")
    )
    lemma = pl.col("lemma")
    promoted = (
        pl.when(has_object & (not profile.marks_case))
        .then(core_slot(profile, "indirect"))
        .when(of_verb(verbs, lemma.is_in(profile.verbs.instrumental)))
        .then(pl.lit("np:inst"))
        .when(
            of_verb(verbs, lemma.is_in(profile.verbs.genitive))
            & ~any_slot(verbs, slots, slot == "np:gen")
        )
        .then(pl.lit("np:gen"))
        .otherwise(core_slot(profile, "object"))
    )
    slots = slots.filter(
        ~(is_subject & (intransitive | (has_object & word.index.is_null() & profile.marks_case)))
    )
    slots = slots.with_columns(
        slot=pl.when(is_subject).then(promoted).otherwise(slot),
        surface=pl.when(is_subject & profile.marks_case).then(word["case"]).otherwise("surface"),
        role=pl.when(role == "subject").then(pl.lit("object")).otherwise(role),
    )
    doers = (
        verbs.filter("passive")
        .select("row", "verb")
        .join(agents.select("row", "word", "filler"), on="row", how="left")
    )
    subjects = as_slots(doers, slot=core_slot(profile, "subject"), role=pl.lit("subject"))
    return pl.concat([active, slots, subjects])
