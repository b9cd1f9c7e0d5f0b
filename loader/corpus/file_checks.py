"""Counting what each corpus file holds, and refusing files that are not usable corpora.

A file without lemmas, or with another scheme's relations, would load without any error and give a
wrong or empty dictionary. So each file is judged by its counts:

>>> FileTally(sentences=2, words=10, lacking=Counter(lemma=9)).check("a.conllu")
Traceback (most recent call last):
valgraph.model.errors.InputError: a.conllu: most words have no lemma, which valgraph needs
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

import polars as pl

from valgraph.loader.corpus.coding import picked
from valgraph.loader.corpus.conllu import Block
from valgraph.loader.corpus.sentences import NO_SYNTAX
from valgraph.loader.corpus.suitability import Signs, unsuitability
from valgraph.loader.corpus.trees import NON_UD_RELATION, Trees, Words
from valgraph.loader.profile import Profile
from valgraph.model.errors import InputError
from valgraph.model.loading.report import FAULTS_KEPT

# The share of a file's words that may have a *foreign* relation: one that is not in Universal
# Dependencies.
_MAX_FOREIGN_SHARE = 0.1
# Slots are made of these words, so a stricter limit holds for them. A file is refused if those with
# a foreign relation are over _MAX_FOREIGN_SLOT_SHARE of all its words, and over _FEW_WORDS.
_SLOT_WORDS = "upos=NOUN,PROPN,PRON,VERB,ADP,SCONJ"
_MAX_FOREIGN_SLOT_SHARE = 0.01
_FEW_WORDS = 20
_FUNCTION_WORDS = "upos=ADP,AUX,CCONJ,CONJ,DET,PART,PRON,SCONJ"
_UPOS = "adj,adp,adv,aux,cconj,conj,det,intj,noun,num,part,pron,propn,punct,sconj,sym,verb,x"


@dataclass
class FileTally:
    """The counts by which one corpus file is judged.

    Attributes:
        sentences: The sentences that are well-formed trees.
        words: The words of those sentences.
        skipped: The broken sentences.
        faults: The errors for the first few broken sentences.
        lacking: How many words have no lemma, no relation or no part of speech, under the name
            that the error message gives to each.
        foreign_labels: How often each relation occurs that is not in Universal Dependencies.
        foreign_slot_words: How many words that could make a slot have such a relation.
        signs: What the words show of their language and features.
        profile: The language's rules, which the file must suit.
    """

    sentences: int = 0
    words: int = 0
    skipped: int = 0
    faults: list[InputError] = field(default_factory=list)
    lacking: Counter[str] = field(default_factory=Counter)
    foreign_labels: Counter[str] = field(default_factory=Counter)
    foreign_slot_words: int = 0
    signs: Signs = field(default_factory=Signs)
    profile: Profile | None = None

    def add(self, other: "FileTally") -> None:
        """Add the counts of a later piece of the same file to these."""
        self.sentences += other.sentences
        self.words += other.words
        self.skipped += other.skipped
        self.faults = (self.faults + other.faults)[:FAULTS_KEPT]
        self.lacking += other.lacking
        self.foreign_labels += other.foreign_labels
        self.foreign_slot_words += other.foreign_slot_words
        self.signs.add(other.signs)
        self.profile = other.profile

    def check(self, file: str) -> None:
        """Raise InputError, naming `file`, if it would give a wrong or empty dictionary."""
        if self.skipped > self.sentences:
            fault = self.faults[0]
            share = f"{self.skipped:,} of {self.skipped + self.sentences:,}"
            verdict = (
                "parse the text first"
                if fault.cause == NO_SYNTAX
                else f"most sentences are broken ({share}), so the file is not usable CoNLL-U"
            )
            raise InputError(f"{fault.cause}; {verdict}", file, fault.line)
        for what, words in self.lacking.items():
            if words > self.words / 2:
                raise InputError(f"most words have no {what}, which valgraph needs", file)
        if self.foreign_labels.total() > self.words * _MAX_FOREIGN_SHARE or (
            self.foreign_slot_words > max(_FEW_WORDS, self.words * _MAX_FOREIGN_SLOT_SHARE)
        ):
            labels = ", ".join(label for label, _ in self.foreign_labels.most_common(5))
            raise InputError(
                f"relations such as {labels} are not Universal Dependencies; convert the trees "
                "or use a parser trained on a UD treebank",
                file,
            )
        if self.profile and (cause := unsuitability(self.signs, self.profile)):
            raise InputError(cause, file)


def tally(block: Block, trees: Trees) -> Iterable[tuple[str, FileTally]]:
    """Count what each piece of a block holds, and return its file's name with those counts."""
    lines, words, _, _, broken = trees.sentences
    tallies = [FileTally(profile=trees.profile) for _ in block]
    piece = lines.places(words["at"])["piece"]

    def counts(pieces: pl.Series) -> Iterable[tuple[FileTally, int]]:
        return (
            (tallies[number], count) for count, number in pieces.rle().struct.unnest().iter_rows()
        )

    def matching(pattern: str) -> Iterable[tuple[FileTally, int]]:
        return counts(piece.gather(trees.words(pattern).at))

    for each, count in counts(piece):
        each.words = count
    for each, count in counts(piece.filter(words["number"] == 1)):
        each.sentences = count
    for each, count in counts(broken["piece"]):
        each.skipped = count
    for number, line, cause in broken.group_by("piece").head(FAULTS_KEPT).iter_rows():
        file = block[number].file
        fault = InputError(cause, file.name, None if file.generated else line)
        tallies[number].faults.append(fault)
    for what, pattern in (
        ("lemma", "lemma=_ upos!=PUNCT"),
        ("syntax (DEPREL is empty)", "deprel=_"),
        ("universal part of speech (UPOS)", f"upos!={_UPOS}"),
    ):
        for each, count in matching(pattern):
            each.lacking[what] = count
    for name, pattern in trees.profile.needs.items():
        for each, count in matching(pattern):
            each.signs.needing[name] = count
        for each, count in matching(f"{pattern} {name}!=*"):
            each.signs.lacking[name] = count
    has_features = trees.morphology.values["feats"].str.contains("=", literal=True).to_numpy()
    for each, count in counts(piece.filter(has_features.take(trees.morphology.codes[:-1]))):
        each.signs.with_features = count
    for number, lemma, count in _lemma_counts(trees.words(_FUNCTION_WORDS), piece):
        tallies[number].signs.function_words[lemma] += count
    for number, lemma, count in _lemma_counts(trees.words("upos=VERB"), piece):
        tallies[number].signs.verbs[lemma] += count
    for each, count in matching(f"{NON_UD_RELATION} {_SLOT_WORDS}"):
        each.foreign_slot_words = count
    foreign = trees.words(NON_UD_RELATION)
    labels = pl.DataFrame([piece.gather(foreign.at), foreign.column("deprel")])
    for number, label, count in labels.group_by("piece", "deprel").len().sort("deprel").iter_rows():
        tallies[number].foreign_labels[label[:30]] += count
    return ((each.file.name, figures) for each, figures in zip(block, tallies, strict=True))


def _lemma_counts(words: Words, piece: pl.Series) -> Iterable[tuple[int, str, int]]:
    """Count the lemmas of `words` in each piece, and return rows of piece, lemma and count.

    `piece` has the number of the piece for every word of the block.
    """
    lemmas = words.trees.lemmas
    codes = pl.DataFrame({"piece": piece.gather(words.at), "code": words.codes(lemmas)})
    counted = codes.group_by("piece", "code").len()
    texts = picked(lemmas.values["lemma"], counted["code"].to_numpy())
    return counted.select("piece", texts, "len").iter_rows()
