"""The dependency trees of a block, in the form that rules are written against.

A rule never loops over words. It starts from a column of word numbers and walks the trees for
all of them at once:

    verb = trees.word("verb")
    table.with_columns(negated=verb.has("negation") | verb.head.has("negation"))

A class such as "negation" is a list of patterns in the language's profile. Lemmas, relations and
morphology repeat a great deal, so each distinct value is stored and tested once.
"""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import reduce

import numpy as np
import polars as pl

from valgraph.loader.profile import ANY, Condition, Profile, parse_pattern
from valgraph.loader.sentences import Indices, Sentences
from valgraph.model.slots import CASES

RELATIONS = pl.Enum(
    [
        "acl",
        "advcl",
        "advmod",
        "amod",
        "appos",
        "aux",
        "case",
        "cc",
        "ccomp",
        "clf",
        "compound",
        "conj",
        "cop",
        "csubj",
        "dep",
        "det",
        "discourse",
        "dislocated",
        "expl",
        "fixed",
        "flat",
        "goeswith",
        "iobj",
        "list",
        "mark",
        "nmod",
        "nsubj",
        "nummod",
        "obj",
        "obl",
        "orphan",
        "parataxis",
        "punct",
        "reparandum",
        "root",
        "vocative",
        "xcomp",
    ]
)
CASE = pl.Enum(sorted(CASES))

_VERSION_1_RELATIONS = {
    "dobj": "obj",
    "nsubjpass": "nsubj:pass",
    "csubjpass": "csubj:pass",
    "auxpass": "aux:pass",
    "neg": "advmod:neg",
    "mwe": "fixed",
    "name": "flat",
    "foreign": "flat",
    "remnant": "orphan",
    "nmod:agent": "obl:agent",
}
_VERSION_1_FEATURES = {"negative=": "polarity=", "verbform=trans": "verbform=conv"}


@dataclass
class Coded:
    """A column as its distinct `values`, and for each word the row of its value."""

    values: pl.DataFrame
    codes: Indices

    @classmethod
    def of(cls, columns: pl.DataFrame, rows: pl.Series) -> "Coded":
        """Code the given rows of some columns together."""
        hashes = (pl.col(name).hash(seed) for seed, name in enumerate(columns.columns))
        keyed = columns.select(key=reduce(pl.Expr.xor, hashes))[rows].with_row_index()
        first = keyed.select(pl.col("index").first().over("key")).to_series().to_numpy()
        is_first = first == np.arange(len(first))
        return cls(columns[rows.filter(is_first)].rechunk(), (is_first.cumsum() - 1)[first])

    def with_columns(self, *columns: pl.Expr, **named: pl.Expr) -> "Coded":
        """The same words, with more said about each value."""
        return Coded(self.values.with_columns(*columns, **named), self.codes)


def modern_relation(deprel: pl.Expr) -> pl.Expr:
    """A relation as version 2 of Universal Dependencies writes it."""
    return deprel.str.strip_chars().str.to_lowercase().replace(_VERSION_1_RELATIONS)


def base_relation(deprel: pl.Expr) -> pl.Expr:
    """A relation without its subtype; null if Universal Dependencies has no such relation."""
    return deprel.str.extract("^([^:]*)").cast(RELATIONS, strict=False)


def _feature(name: str) -> pl.Expr:
    return pl.col("feats").str.extract(rf"(?:^|\|){name}=([^|]*)")


class Trees:
    """The words of a block, numbered from 0 across its sentences."""

    def __init__(self, sentences: Sentences, profile: Profile) -> None:
        self.sentences = sentences
        self.profile = profile
        self.size = len(sentences.words)
        self.heads: Indices = sentences.words["head"].to_numpy().astype(np.intp)
        lines, at = sentences.lines, sentences.words["at"]
        written = pl.col("lemma").str.strip_chars().str.normalize("NFC")
        self.lemmas = Coded.of(lines.select("lemma"), at).with_columns(
            written=written, lemma=written.str.to_lowercase()
        )
        self.relations = (
            Coded.of(lines.select("deprel"), at)
            .with_columns(modern_relation(pl.col("deprel")))
            .with_columns(rel=base_relation(pl.col("deprel")))
        )
        self.morphology = (
            Coded.of(lines.select("upos", "feats"), at)
            .with_columns(
                pl.col("upos").str.strip_chars().str.to_lowercase(),
                pl.col("feats").str.to_lowercase().str.replace_many(_VERSION_1_FEATURES),
            )
            .with_columns(
                *(_feature(name).alias(name) for name in ("aspect", "gender", "number", "person")),
                case=_feature("case").replace("ins", "inst").cast(CASE, strict=False),
            )
        )
        self._columns: dict[str, pl.Series] = {}
        self._members: dict[str, Indices] = {}

    def word(self, column: str | pl.Expr) -> "Word":
        """The words whose numbers are in a column; a null there is no word."""
        return Word(self, pl.col(column) if isinstance(column, str) else column)

    def members(self, kind: str) -> Indices:
        """The words of a class of the profile, or those that match a pattern, in order."""
        if kind not in self._members:
            patterns = [kind] if "=" in kind else self.profile.words[kind]
            found = [self._matching(parse_pattern(pattern)) for pattern in patterns]
            self._members[kind] = (
                found[0] if len(found) == 1 else np.flatnonzero(self._mask(*found))
            )
        return self._members[kind]

    def reattach(self, words: Indices, heads: Indices, like: Indices | None = None) -> None:
        """Give words other heads and, if asked, the relations that the words `like` have now."""
        self.heads[words] = heads
        if like is not None:
            self.relations.codes[words] = self.relations.codes[like]
        self._forget()

    def relabel(self, words: Indices, relation: str) -> None:
        """Give words another relation."""
        values = self.relations.values
        self.relations.codes[words] = len(values)
        added = pl.DataFrame({"deprel": [relation], "rel": [relation]}, values.schema)
        self.relations.values = pl.concat([values, added])
        self._forget()

    def is_member(self, kind: str) -> pl.Series:
        """For every word, whether it is of that class."""
        return self._column(f"is {kind}", lambda: pl.Series(self._mask(self.members(kind))))

    def first_child(self, kind: str) -> pl.Series:
        """For every word, its first dependent of that class."""

        def find() -> pl.Series:
            children = self.members(kind)[::-1]
            children = children[self.heads[children] != children]
            child = np.full(self.size, self.size, np.uint32)
            np.minimum.at(child, self.heads[children], children.astype(np.uint32))
            return pl.select(
                pl.when(pl.Series(child != self.size)).then(pl.Series(child))
            ).to_series()

        return self._column(f"child {kind}", find)

    def has_child(self, kind: str) -> pl.Series:
        """For every word, whether it has a dependent of that class."""

        def find() -> pl.Series:
            children = self.members(kind)
            heads = self.heads[children]
            return pl.Series(self._mask(heads[heads != children]))

        return self._column(f"has {kind}", find)

    def head_column(self) -> pl.Series:
        """For every word, its head."""
        return self._column("head", lambda: pl.Series(self.heads.astype(np.uint32)))

    def attribute(self, name: str) -> tuple[pl.Series, pl.Series]:
        """An attribute's distinct values, and for every word the place of its value."""
        coded = self._holder(name)
        codes = self._column(f"codes {id(coded)}", lambda: pl.Series(coded.codes.astype(np.uint32)))
        return coded.values[name], codes

    def _holder(self, attribute: str) -> Coded:
        for coded in (self.lemmas, self.relations):
            if attribute in coded.values.columns:
                return coded
        return self.morphology

    def _matching(self, conditions: list[Condition]) -> Indices:
        words: Indices | None = None
        for coded in (self.lemmas, self.relations, self.morphology):
            tests = [_test(each) for each in conditions if self._holder(each.attribute) is coded]
            if tests:
                passes = coded.values.select(pl.all_horizontal(tests)).to_series().to_numpy()
                if words is None:
                    words = np.flatnonzero(passes.take(coded.codes))
                else:
                    words = words[passes.take(coded.codes.take(words))]
        assert words is not None, "a pattern has at least one condition"
        return words

    def _mask(self, *groups: Indices) -> np.ndarray[tuple[int], np.dtype[np.bool]]:
        mask = np.zeros(self.size, np.bool)
        for words in groups:
            mask[words] = True
        return mask

    def _column(self, name: str, make: Callable[[], pl.Series]) -> pl.Series:
        if name not in self._columns:
            self._columns[name] = make()
        return self._columns[name]

    def _forget(self) -> None:
        self._columns.clear()
        self._members.clear()


def _test(condition: Condition) -> pl.Expr:
    attribute, values, negated = condition
    if attribute in ("lemma", "upos", "rel", "deprel"):
        test = pl.col(attribute).cast(pl.String).is_in(values)
    else:
        value = "[^|]+" if values == (ANY,) else "|".join(map(re.escape, values))
        among = rf"(^|\|){re.escape(attribute)}=([^|]*,)?({value})([,|]|$)"
        test = pl.col("feats").str.contains(among)
    return test.fill_null(False) != negated


@dataclass(frozen=True)
class Word:
    """A column of words. Its tests are false, and its attributes null, where there is no word."""

    trees: Trees
    index: pl.Expr

    @property
    def exists(self) -> pl.Expr:
        """Whether there is a word."""
        return self.index.is_not_null()

    @property
    def head(self) -> "Word":
        """The word that it depends on; for a root, itself."""
        return Word(self.trees, self._pick(self.trees.head_column()))

    @property
    def form(self) -> pl.Expr:
        """As it stands in the text, in lower case."""
        at = self._pick(self.trees.sentences.words["at"])
        form = pl.lit(self.trees.sentences.lines["form"]).gather(at)
        return form.str.normalize("NFC").str.to_lowercase()

    def __getitem__(self, attribute: str) -> pl.Expr:
        """lemma (in lower case), written, rel, deprel, upos, case, aspect, gender, number, person."""
        values, codes = self.trees.attribute(attribute)
        return pl.lit(values).gather(self._pick(codes))

    def is_a(self, kind: str) -> pl.Expr:
        """Whether it is of a class of the profile, or matches a pattern."""
        return self._pick(self.trees.is_member(kind)).fill_null(False)

    def lemma_in(self, lemmas: Iterable[str]) -> pl.Expr:
        """Whether its lemma is one of these."""
        listed = ",".join(lemma for lemma in lemmas if " " not in lemma)
        return self.is_a(f"lemma={listed}") if listed else pl.lit(False)

    def has(self, kind: str) -> pl.Expr:
        """Whether it has such a dependent."""
        return self._pick(self.trees.has_child(kind)).fill_null(False)

    def child(self, kind: str) -> "Word":
        """Its first such dependent."""
        return Word(self.trees, self._pick(self.trees.first_child(kind)))

    def shifted(self, places: int) -> "Word":
        """The word so many places further on in the same sentence."""
        target = (self.index.cast(pl.Int64) + places).clip(0, self.trees.size - 1)
        other = Word(self.trees, target.cast(pl.UInt32))
        numbers = self.trees.sentences.words["number"]
        return other.when(other._pick(numbers).cast(pl.Int64) - self._pick(numbers) == places)

    def when(self, condition: pl.Expr) -> "Word":
        """This word where the condition holds, and none elsewhere."""
        return Word(self.trees, pl.when(condition).then(self.index))

    def otherwise(self, other: "Word") -> "Word":
        """This word, or the other where there is none."""
        return Word(self.trees, pl.coalesce(self.index, other.index))

    def _pick(self, column: pl.Series) -> pl.Expr:
        return pl.lit(column).gather(self.index)
