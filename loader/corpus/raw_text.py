"""Parsing raw text into CoNLL-U with spaCy."""

import textwrap
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import polars as pl

from valgraph.loader.corpus.trees import RELATIONS, base_relation, modern_relation
from valgraph.loader.input_file import InputFile
from valgraph.model.errors import InputError

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

# A function that corrects a verb's lemma, given the form and the lemma that spaCy chose.
VerbLemma = Callable[[str, str], str]

# A paragraph of more characters than this is ended at the next line break.
_PARAGRAPH_CHARACTERS = 20_000
# The share of a parser's relation labels that may be outside Universal Dependencies.
_MAX_FOREIGN_SHARE = 0.2
# The tags that Morfeusz gives to forms of verbs.
_VERB_TAGS = frozenset(
    ["fin", "praet", "impt", "imps", "inf", "pcon", "pant", "bedzie", "winien", "pred"]
)


class Parser:
    """A spaCy pipeline whose relations are those of Universal Dependencies.

    `model` is its name or folder. `wanted_for` is the file to be parsed, which error messages name.
    """

    def __init__(self, model: str, wanted_for: InputFile) -> None:
        def refusal(need: str) -> InputError:
            cause = f"this is neither CoNLL-U nor a table of counts. To read it as raw text, {need}"
            return InputError(cause, wanted_for.name, 1)

        if not model:
            raise refusal("name a spaCy model with --parser")
        try:
            import spacy
        except ImportError:
            raise refusal(f"install valgraph's `text` extra and the spaCy model {model}") from None
        try:
            self._pipeline = spacy.load(model, exclude=["ner"])
        except Exception as error:  # loading runs the model's own code, which may raise anything
            if Path(model).exists() or spacy.util.is_package(model):
                cause = str(error).strip().partition("\n")[0]
                raise InputError(f"the spaCy model {model} cannot be loaded: {cause}") from None
            raise refusal(
                f"install the spaCy model {model}, or give another's name or folder with --parser"
            ) from None
        labels = pl.DataFrame(
            {"label": self._pipeline.pipe_labels.get("parser", [])}, {"label": pl.String}
        )
        relation = base_relation(modern_relation(pl.col("label")))
        foreign = labels.filter(~relation.is_in(RELATIONS))["label"]
        if labels.is_empty():
            raise InputError(f"the spaCy model {model} has no parser")
        if len(foreign) > _MAX_FOREIGN_SHARE * len(labels):
            raise InputError(
                f"the spaCy model {model} is not for Universal Dependencies: it has relations such "
                f"as {', '.join(foreign.head(5))}. Name one trained on a UD treebank with --parser"
            )
        try:
            self._verb_lemma = verb_lemmas(self._pipeline.lang)
        except ImportError:
            raise refusal("install valgraph's `text` extra, which brings morfeusz2") from None

    def parse(self, file: InputFile, output: Path) -> InputFile:
        """Parse a text file, write it to `output` as CoNLL-U, and return that new file.

        Messages call the new file by the name of the original.
        """
        sentences = (
            each
            for text in self._pipeline.pipe(_paragraphs(file), batch_size=32)
            for each in text.sents
        )
        with output.open("w", encoding="utf-8") as conllu:
            conllu.writelines(conllu_lines(sentences, self._verb_lemma))
        return InputFile(output, file.name, generated=True)


def conllu_lines(sentences: Iterable["Span"], verb_lemma: VerbLemma | None) -> Iterator[str]:
    """Yield parsed sentences as lines of CoNLL-U, with verbs' lemmas corrected by `verb_lemma`.

    A token of white space is written as `_`.
    """
    for number, sentence in enumerate(sentences, 1):
        yield f"# sent_id = {number}\n# text = {' '.join(sentence.text.split())}\n"
        yield from (_line(token, sentence, verb_lemma) for token in sentence)
        yield "\n"


def _line(token: "Token", sentence: "Span", verb_lemma: VerbLemma | None) -> str:
    lemma = token.lemma_ or "_"
    if verb_lemma and token.pos_ == "VERB":
        lemma = verb_lemma(token.text, lemma)
    head = 0 if token.head == token else token.head.i - sentence.start + 1
    columns = (
        *(token.i - sentence.start + 1, token.text, lemma, token.pos_, token.tag_, token.morph),
        *(head, token.dep_.lower(), "_", "" if token.whitespace_ else "SpaceAfter=No"),
    )
    return "\t".join(" ".join(str(column).split()) or "_" for column in columns) + "\n"


def _paragraphs(file: InputFile) -> Iterator[str]:
    """Yield a file's paragraphs. A blank line ends one, and so does any line once it is long."""
    words: list[str] = []
    size = 0
    for line in file.lines():
        words += unicodedata.normalize("NFC", line).split()
        size += len(line)
        if words and (line.isspace() or size > _PARAGRAPH_CHARACTERS):
            yield from textwrap.wrap(" ".join(words), 5 * _PARAGRAPH_CHARACTERS)
            words, size = [], 0
    if words:
        yield " ".join(words)


def verb_lemmas(lang: str | None) -> VerbLemma | None:
    """Return a function that corrects spaCy's lemmas of verbs, or None if `lang` is not Polish.

    spaCy's Polish lemmatiser leaves forms such as *znalazłem* as they are. Morfeusz knows their
    verb.
    """
    if lang != "pl":
        return None
    import morfeusz2

    analyser = morfeusz2.Morfeusz(generate=False)

    @cache
    def repaired(form: str, lemma: str) -> str:
        readings = (reading for start, _, reading in analyser.analyse(form) if start == 0)
        verbs = sorted(
            {
                str(base).partition(":")[0]
                for _, base, tag, *_ in readings
                if tag.partition(":")[0] in _VERB_TAGS
            }
        )
        # In `zawieść być` the second word is the lemma of the person ending.
        first = lemma.partition(" ")[0].lower()
        return lemma if not verbs else first if first in verbs else verbs[0]

    return repaired
