"""The phrases that belong to each verb: its own, and those it shares with a conjunct."""

import numpy as np
import polars as pl

from valgraph.loader.rules.tables import ROLE, of_verb, role
from valgraph.loader.trees import RELATIONS, Trees, base_relation, modern_relation

_ROLES = {
    "nsubj": "subject",
    "obj": "object",
    "iobj": "indirect",
    "obl": "oblique",
    "nmod": "oblique",  # version 1 of Universal Dependencies
    "expl": "oblique",  # only with a case: Polish `sobie`
    "ccomp": "clause",
    "csubj": "clause",
    "xcomp": "open",
}
_ROLE_OF_RELATION = pl.Series([_ROLES.get(name) for name in RELATIONS.categories], dtype=ROLE)


def find_dependents(trees: Trees, verbs: pl.DataFrame) -> pl.DataFrame:
    """A table of row, verb, word, role, and `shared` where the word hangs on another verb."""
    row_of = pl.repeat(None, trees.size, dtype=pl.UInt32, eager=True)
    row_of.scatter(verbs["verb"], verbs["row"])
    own = _own(trees, verbs, row_of)
    shared = pl.concat([_enhanced(trees, row_of), _after_last_conjunct(trees, verbs, own)])
    return pl.concat(
        [own.with_columns(shared=False), shared.unique(["row", "word"]).with_columns(shared=True)]
    )


def _role(relation: pl.Expr) -> pl.Expr:
    return pl.lit(_ROLE_OF_RELATION).gather(relation.to_physical())


def _own(trees: Trees, verbs: pl.DataFrame, row_of: pl.Series) -> pl.DataFrame:
    word = trees.word("word")

    def attached(kind: str, its_role: pl.Expr) -> pl.DataFrame:
        words = trees.members(kind)
        return (
            pl.DataFrame({"verb": trees.heads[words], "word": words})
            .cast(pl.UInt32)
            .select(pl.lit(row_of).gather("verb").alias("row"), "verb", "word")
            .filter(pl.col("row").is_not_null(), pl.col("verb") != pl.col("word"))
            .with_columns(role=its_role.cast(ROLE))
        )

    phrases = attached(f"rel={','.join(_ROLES)}", _role(word["rel"])).filter(
        ~word.is_a("ignored"),
        ~word.is_a("reflexive"),
        ~word.is_a("direct_speech"),
        ~word.has("comparative") | role.is_in(["clause", "open"]),
        ~word.is_a("rel=expl") | (word.is_a("Case=Dat") & trees.profile.marks_case),
    )
    takes_manner = of_verb(verbs, pl.col("key").is_in(trees.profile.verbs.manner))
    manner = attached("manner_adverb", pl.lit("adverb")).filter(takes_manner)
    adverbs = pl.concat([attached("adverbial", pl.lit("adverb")), manner]).unique("word")
    particles = attached("particle", pl.lit("particle")).filter(not trees.profile.joins_particle)
    return pl.concat([phrases, attached("direct_speech", pl.lit("clause")), adverbs, particles])


def _enhanced(trees: Trees, row_of: pl.Series) -> pl.DataFrame:
    """The edges that only the DEPS column has.

    A later conjunct's edge repeats the first one's, and is left out so that it counts once.
    """
    words, deps = trees.sentences.words, trees.sentences.lines["deps"]
    several = (deps.str.len_bytes() > 1).fill_null(False).to_numpy()[words["at"].to_numpy()]
    candidates = np.flatnonzero(several).astype(np.uint32)
    word = trees.word("word")
    edge = pl.col("edge").str.splitn(":", 2)
    target = (pl.col("word").cast(pl.Int64) - pl.col("number") + pl.col("target")).cast(
        pl.UInt32, strict=False
    )
    return (
        words[candidates]
        .with_columns(word=candidates, edge=pl.lit(deps).gather("at"))
        .filter(pl.col("edge").str.contains("|", literal=True), ~word.is_a("rel=conj"))
        .with_columns(pl.col("edge").str.split("|"))
        .explode("edge")
        .with_columns(
            target=edge.struct[0].cast(pl.UInt32, strict=False),
            role=_role(base_relation(modern_relation(edge.struct[1]))),
        )
        .with_columns(verb=target)
        .filter(pl.col("target") > 0, pl.col("verb") < trees.size, role.is_not_null())
        .filter(
            pl.lit(words["sentence"]).gather("verb") == pl.col("sentence"),
            pl.col("verb") != word.head.index,
            ~word.is_a("reflexive") & ~word.is_a("rel=expl") & ~word.is_a("ignored"),
            ~word.has("comparative"),
            # A noun is linked to its relative clause only where no pronoun stands for it there.
            (trees.word("verb").head.index != pl.col("word"))
            | ~trees.word("verb").has("relative_pronoun"),
        )
        .select(pl.lit(row_of).gather("verb").alias("row"), "verb", "word", "role")
        .drop_nulls("row")
    )


def _after_last_conjunct(trees: Trees, verbs: pl.DataFrame, own: pl.DataFrame) -> pl.DataFrame:
    """In "kupił i zjadł jabłko", what hangs on the first verb but follows the second is shared."""
    verb = trees.word("verb")
    later = verbs.filter(verb.is_a("rel=conj")).select("row", "verb", first=verb.head.index)
    objects = own.filter(role != "subject").select("word", "role", first="verb")
    return (
        later.join(objects, on="first")
        .filter(pl.col("word") > pl.col("verb"), ~trees.word("word").is_a("direct_speech"))
        .select("row", "verb", "word", "role")
    )
