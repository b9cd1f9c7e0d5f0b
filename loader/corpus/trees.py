r"""The dependency trees of a block, in the form that rules are written against.

A loop over words would be far too slow, so a rule takes an array of them and walks the trees for
all at once. This finds whether each verb is negated, and its subject:

>>> from valgraph.loader.corpus.conllu import InputFile, Piece, read_lines
>>> from valgraph.loader.corpus.sentences import parse_sentences
>>> from valgraph.loader.profile import load_profile
>>> text = b"1 kot NOUN 3 nsubj\n2 nie PART 3 advmod:neg\n3 gra VERB 0 root\n".replace(b" ", b"\t")
>>> piece = Piece(InputFile.at("a.conllu"), ("id", "lemma", "upos", "head", "deprel"), 1, text)
>>> trees = Trees(parse_sentences(read_lines([piece])), load_profile("pl"))
>>> verbs = trees.words("upos=VERB")
>>> verbs.have("negation").tolist(), verbs.child("rel=nsubj").column("lemma").to_list()
([True], ['kot'])

Wherever a method takes a `kind`, that is either the name of a word class, such as "negation", or a
pattern, such as "rel=conj VerbForm=Inf". A class is a list of patterns in the language's profile.
Lemmas, relations and morphology repeat a great deal, so each distinct value is stored and tested
once, and a step through the tree is one look-up in an array.
"""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Final

import numpy as np
import numpy.typing as npt
import polars as pl

from valgraph.loader.corpus.coding import ABSENT, Coded, Indices, Mask, Names, feature, picked
from valgraph.loader.corpus.sentences import Sentences
from valgraph.loader.profile import Profile, parse_pattern
from valgraph.model.grammar.slots import CASES, MAX_WORD_LENGTH
from valgraph.support.text.composing import composed

# The relations of Universal Dependencies, version 2, without subtypes.
RELATIONS = (
    *("acl", "advcl", "advmod", "amod", "appos", "aux", "case", "cc", "ccomp", "clf", "compound"),
    *("conj", "cop", "csubj", "dep", "det", "discourse", "dislocated", "expl", "fixed", "flat"),
    *("goeswith", "iobj", "list", "mark", "nmod", "nsubj", "nummod", "obj", "obl", "orphan"),
    *("parataxis", "punct", "reparandum", "root", "vocative", "xcomp"),
)

# The pattern for a word whose relation is not one of those.
NON_UD_RELATION = f"rel!={','.join(RELATIONS)}"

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
_MAX_FORM_LENGTH = 3 * MAX_WORD_LENGTH  # leaves room for decomposed accents
_NORMAL_FORMS: Final = ("NFC", "NFD")
_VERSION_1_FEATURES = {"negative=": "polarity=", "verbform=trans": "verbform=conv"}


# A compiled pattern: each coded column that it tests, with a mask of the values that it allows.
_Test = list[tuple[Coded, Mask]]
_Narrow = npt.NDArray[np.int32]


def modern_relation(deprel: pl.Expr) -> pl.Expr:
    """Return a relation as version 2 of Universal Dependencies writes it: `obj` for `dobj`.

    Tools that allow no colon in a label write `obl_arg` or `obl-arg`, which both become `obl:arg`.
    """
    label = deprel.str.strip_chars().str.to_lowercase()
    return label.str.replace(r"^([a-z]+)[-_./]([a-z])", "${1}:${2}").replace(_VERSION_1_RELATIONS)


def base_relation(deprel: pl.Expr) -> pl.Expr:
    """Return a relation without its subtype: `obl` for `obl:arg`."""
    return deprel.str.extract("^([^:]*)")


def _tidied(word: pl.Expr, homonym_mark: str) -> pl.Expr:
    """Return a word in NFC, without a tagger's homonym mark or the soft hyphens of e-books."""
    tidy = composed(word.str.strip_chars().str.replace_all("\N{SOFT HYPHEN}", "", literal=True))
    return tidy.str.replace(rf"(\p{{L}})(?:{homonym_mark})$", "${1}") if homonym_mark else tidy


class Trees:
    """The dependency trees of a block, whose words are numbered from 0 across its sentences.

    Attributes:
        size: The number of words.
        heads, lines, numbers: For each word, its head, its row in the table of lines, and its ID
            in the sentence. Each array ends with an extra ABSENT.
        lemmas, relations, morphology: The words' coded columns.
        names: The codes of the slot names and feature values that rules work with.
    """

    def __init__(self, sentences: Sentences, profile: Profile) -> None:
        self.sentences = sentences
        self.profile = profile
        self.names = Names()
        self.size = len(sentences.words)
        self.heads, self.lines, self.numbers = (
            np.append(sentences.words[name].to_numpy().astype(np.intp), ABSENT)
            for name in ("head", "at", "number")
        )
        table, at = sentences.lines.table, self.lines[:-1]
        self.lemmas = Coded(
            table.select("lemma"),
            at,
            [_tidied(pl.col("lemma"), profile.homonym_mark).alias("written")],
            [pl.col("written").str.to_lowercase().alias("lemma")],
        )
        self.relations = Coded(
            table.select("deprel"),
            at,
            [modern_relation(pl.col("deprel"))],
            [base_relation(pl.col("deprel")).alias("rel")],
        )
        # A word that is tagged with several cases (`Case=Acc,Gen`) is given the first.
        case = feature("case").str.extract("^([^,]*)").replace("ins", "inst")
        self.morphology = Coded(
            table.select("upos", "feats"),
            at,
            [
                pl.col("upos").str.strip_chars().str.to_lowercase(),
                pl.col("feats").str.to_lowercase().str.replace_many(_VERSION_1_FEATURES),
            ],
            [pl.when(case.is_in(CASES)).then(case).alias("slot case")],
        )
        self._tests: dict[str, list[_Test]] = {}
        self._members: dict[str, Indices] = {}
        self._children: dict[str, _Narrow] = {}
        self._parents: dict[str, Mask] = {}
        self._features: dict[str, Indices] = {}

    def words(self, kind: str) -> "Words":
        """Return all the words that match `kind`, a class or a pattern, in order."""
        if kind not in self._members:
            found = [self._matching(test) for test in self.tests(kind)]
            if len(found) != 1:
                is_member = np.zeros(self.size, np.bool)
                for words in found:
                    is_member[words] = True
                found = [np.flatnonzero(is_member)]
            self._members[kind] = found[0]
        return Words(self, self._members[kind])

    def reattach(self, words: "Words", heads: "Words", like: "Words | None" = None) -> None:
        """Attach each of `words` to its word in `heads`.

        If `like` is given, each also takes the relation that its word in `like` has now.
        """
        self.heads[words.at] = heads.at
        if like is not None:
            self.relations.codes[words.at] = self.relations.codes[like.at]
        self._forget()

    def relabel(self, words: "Words", relation: str) -> None:
        """Give words another relation."""
        base = relation.partition(":")[0]
        self.relations.codes[words.at] = self.relations.append(deprel=relation, rel=base)
        self._forget()

    def rewrite(self, words: "Words", lemma: str, upos: str) -> None:
        """Give words another lemma and part of speech, with no features."""
        self.lemmas.codes[words.at] = self.lemmas.append(lemma=lemma, written=lemma)
        self.morphology.codes[words.at] = self.morphology.append(upos=upos, feats="_")
        self._features.clear()
        self._forget()

    def spelt(self, forms: Iterable[str]) -> "Words":
        """Return the words that have one of these forms, as given, capitalised or in capitals."""
        written = [
            unicodedata.normalize(kind, each)
            for form in forms
            for each in (form, form.capitalize(), form.upper())
            for kind in _NORMAL_FORMS
        ]
        is_listed = self.sentences.lines.table["form"].is_in(written).fill_null(False)
        return Words(self, np.flatnonzero(is_listed.to_numpy().take(self.lines[:-1])))

    def first_children(self, kind: str) -> _Narrow:
        """Return, for every word, its first dependent that matches `kind`, or ABSENT."""
        if kind not in self._children:
            children = self._dependents(kind)
            # As an unsigned number ABSENT is the greatest, so any dependent comes before it.
            first = np.full(self.size + 1, ABSENT, np.int32)
            np.minimum.at(first.view(np.uint32), children.head.at, children.at.astype(np.uint32))
            self._children[kind] = first
        return self._children[kind]

    def parents(self, kind: str) -> Mask:
        """Return, for every word, whether it has a dependent that matches `kind`."""
        if kind not in self._parents:
            self._parents[kind] = np.zeros(self.size + 1, np.bool)
            self._parents[kind][self._dependents(kind).head.at] = True
        return self._parents[kind]

    def _dependents(self, kind: str) -> "Words":
        words = self.words(kind)
        return words[words.head.at != words.at]

    def feature_names(self, name: str) -> Indices:
        """Return a feature's value in each row of `morphology.values`, as a code in `names`."""
        if name not in self._features:
            value = pl.col("slot case") if name == "case" else feature(name)
            self._features[name] = np.append(
                self.names.of(self.morphology.values.select(value).to_series()), ABSENT
            )
        return self._features[name]

    def tests(self, kind: str) -> list[_Test]:
        """Return the compiled patterns of `kind`. A word matches if it passes any one of them."""
        if kind not in self._tests:
            patterns = [kind] if "=" in kind else self.profile.words[kind]
            self._tests[kind] = list(map(self._compiled, patterns))
        return self._tests[kind]

    def _compiled(self, pattern: str) -> _Test:
        holders = {"lemma": self.lemmas, "rel": self.relations, "deprel": self.relations}
        allowed: dict[Coded, Mask] = {}
        for condition in parse_pattern(pattern):
            coded = holders.get(condition.attribute, self.morphology)
            allowed[coded] = coded.passing(condition) & allowed.get(coded, True)
        return list(allowed.items())

    def _matching(self, test: _Test) -> Indices:
        if not all(passes.any() for _, passes in test):
            return np.empty(0, np.intp)
        (coded, passes), *rest = test
        (words,) = np.nonzero(passes.take(coded.codes))
        for coded, passes in rest:
            words = words[passes.take(coded.codes.take(words))]
        return words

    def _forget(self) -> None:
        """Clear the cached matches, after the trees have been changed."""
        for known in (self._tests, self._members, self._children, self._parents):
            known.clear()


@dataclass(frozen=True)
class Words:
    """An array of words of `trees`, whose numbers are in `at`. Methods answer for each in turn.

    An item may be ABSENT. Tests are false for it, and steps from it give ABSENT again.
    """

    trees: Trees
    at: Indices

    def __len__(self) -> int:
        return len(self.at)

    def __getitem__(self, which: Mask | Indices) -> "Words":
        return Words(self.trees, self.at[which])

    @property
    def exist(self) -> Mask:
        """Whether each item is a word, and not ABSENT."""
        return np.not_equal(self.at, ABSENT)

    @cached_property
    def head(self) -> "Words":
        """The word that each word depends on. A root is its own head."""
        return Words(self.trees, self.trees.heads.take(self.at))

    def child(self, kind: str) -> "Words":
        """Return each word's first dependent that matches `kind`, or ABSENT."""
        return Words(self.trees, self.trees.first_children(kind).take(self.at).astype(np.intp))

    def shifted(self, places: int | Indices) -> "Words":
        """Return the word `places` further on from each, or ABSENT if outside its sentence."""
        numbers = self.trees.numbers
        other = Words(self.trees, (self.at + places).clip(0, self.trees.size - 1))
        is_there = (numbers.take(other.at) - numbers.take(self.at) == places) & (
            other.at - self.at == places
        )
        return other.when(self.exist & is_there)

    def when(self, condition: Mask | bool) -> "Words":
        """Return these words where the condition holds, and ABSENT elsewhere."""
        return Words(self.trees, np.where(condition, self.at, ABSENT))

    def otherwise(self, other: "Words") -> "Words":
        """Return these words, with each ABSENT replaced by the word of `other` at that index."""
        return Words(self.trees, np.where(self.exist, self.at, other.at))

    def are(self, kind: str) -> Mask:
        """Return whether each word matches `kind`, a class or a pattern."""
        found = np.zeros(len(self), np.bool)
        for test in self.trees.tests(kind):
            if all(passes.any() for _, passes in test):
                found |= np.logical_and.reduce(
                    [passes.take(self.codes(coded)) for coded, passes in test]
                )
        return found

    def have(self, kind: str) -> Mask:
        """Return whether each word has a dependent that matches `kind`."""
        return self.trees.parents(kind).take(self.at)

    def lemma_in(self, lemmas: Iterable[str]) -> Mask:
        """Return whether each word has one of these lemmas. Those with a space are ignored."""
        listed = ",".join(lemma for lemma in lemmas if lemma.split() == [lemma])
        return self.are(f"lemma={listed}") if listed else np.zeros(len(self), np.bool)

    def feature(self, name: str) -> Indices:
        """Return each word's value of the feature `name`, as a code in `trees.names`."""
        return self.trees.feature_names(name).take(self.codes(self.trees.morphology))

    def lemma_names(self) -> Indices:
        """Return each word's lemma in lower case, as a code in `trees.names`.

        This is meant for function words, since `names` should hold only a few names.
        """
        distinct, back = np.unique(self.codes(self.trees.lemmas), return_inverse=True)
        return self.trees.names.of(picked(self.trees.lemmas.values["lemma"], distinct)).take(back)

    def enhanced_edges(self) -> tuple["Words", "Words", pl.Series]:
        """Return the edges from these words to heads that only the DEPS column gives them.

        The result is the dependents, their further heads, and the relations without subtypes.
        """
        edge = pl.col("deps").str.splitn(":", 2)
        edges = (
            pl.DataFrame({"word": self.at, "deps": self.column("deps")})
            .filter(pl.col("deps").str.contains("|", literal=True))
            .with_columns(pl.col("deps").str.split("|"))
            .explode("deps")
            .select(
                "word",
                number=edge.struct[0].cast(pl.Int32, strict=False),
                rel=base_relation(modern_relation(edge.struct[1])),
            )
            .filter(pl.col("number") > 0)
        )
        words = Words(self.trees, edges["word"].to_numpy())
        heads = words.shifted(edges["number"].to_numpy() - self.trees.numbers.take(words.at))
        is_new = heads.exist & (heads.at != words.head.at) & (heads.at != words.at)
        return words[is_new], heads[is_new], edges["rel"].filter(is_new)

    def column(self, name: str) -> pl.Series:
        """Return each word's cell in a CoNLL-U column, as it was read from the file."""
        lines = pl.Series(self.trees.lines.take(self.at))
        return self.trees.sentences.lines.table[name].gather(lines.replace(ABSENT, None))

    def forms(self) -> pl.Series:
        """Return each word's form in lower case. One that is too long for a slot's name is cut."""
        forms = self.column("form").str.head(_MAX_FORM_LENGTH)
        return pl.select(composed(pl.lit(forms)).str.to_lowercase()).to_series()

    def codes(self, coded: Coded) -> Indices:
        """Return each word's code in a coded column, which is its row in `coded.values`."""
        if coded not in self._codes:
            self._codes[coded] = coded.codes.take(self.at)
        return self._codes[coded]

    @cached_property
    def _codes(self) -> dict[Coded, Indices]:
        return {}
