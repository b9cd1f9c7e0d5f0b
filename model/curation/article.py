"""An article: the part of an entry that its author writes.

A build drafts an article for every verb. Once it is saved, no load changes it, and the corpus is
only attached to it as evidence. It holds the ids of uses, and never a sentence of the corpus.

>>> ask = ArticleMeaning(name="ask", patterns=(ArticlePattern("np:nom (np:acc)"),), rules=("*",))
>>> Article("pytać", meanings=(ask,)).status
'draft'
"""

import hashlib
from collections.abc import Callable, Iterator
from typing import Any, Literal, NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from valgraph.model.curation.selection import Selection
from valgraph.model.errors import InputError
from valgraph.model.grammar.slots import REFLEXIVE_SLOTS

Status = Literal["draft", "suggested", "edited", "reviewed"]
IdiomStatus = Literal["accepted", "added", "rejected"]
# The path to a value in an article, such as ("meanings", 0, "patterns", 1, "slots").
Place = tuple[str | int, ...]


class ArticleError(InputError):
    """A mistake at some `place` in an article."""

    def __init__(self, cause: str, place: Place) -> None:
        super().__init__(cause)
        self.place = place


class ArticlePattern(Struct, frozen=True, omit_defaults=True):
    """One pattern of a meaning, as an article states it.

    `slots` has its positions, in the notation of `model/grammar/valence.py`, and `wording` is how a
    reader sees it, such as *pić coś (z czegoś)*. `labels` are notes on style or field. `roles` maps
    a slot to its semantic role, and `selects` maps a slot to the categories or words that it takes.
    """

    slots: str
    wording: str | None = None
    labels: tuple[str, ...] = ()
    roles: dict[str, str] = {}
    selects: dict[str, tuple[str, ...]] = {}


class ArticleExample(Struct, frozen=True, omit_defaults=True):
    """An example in an article: either the id of a corpus `use`, or the author's own `text`.

    `keep` shortens the use's sentence. It has the numbers of the first and the last word to keep,
    counted from 1.
    """

    use: str | None = None
    keep: tuple[int, int] | None = None
    text: str | None = None


class ArticleMeaning(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A meaning or an idiom, as an article states it.

    Attributes:
        id: Its lasting id. A new meaning has none until it is saved.
        name: Its title.
        idiom: The key of the idiom that it is, such as `np:acc=udział`.
        variants: The keys of that idiom's variants.
        headword: The verb with or without its reflexive marker. It is needed only where no pattern
            or idiom shows which.
        wording: Its title if it has no name, such as an idiom's citation form.
        labels: Notes on style or field, such as `colloquial`.
        links: Its ids in other resources, such as `plwn:12345`.
        roles: The semantic role of each slot, which holds in all its patterns.
        rules: Rules in the notation of `selection.py`. The uses that fit them get this meaning.
        uses: The ids of the uses that are labelled with it, besides those in `examples`.
        meanings: Its sub-meanings, which have none of their own.
    """

    id: str | None = None
    name: str | None = None
    idiom: str | None = None
    variants: tuple[str, ...] = ()
    headword: str | None = None
    wording: str | None = None
    definition: str | None = None
    labels: tuple[str, ...] = ()
    links: tuple[str, ...] = ()
    roles: dict[str, str] = {}
    patterns: tuple[ArticlePattern, ...] = ()
    examples: tuple[ArticleExample, ...] = ()
    rules: tuple[str, ...] = ()
    uses: tuple[str, ...] = ()
    meanings: "tuple[ArticleMeaning, ...]" = ()

    @property
    def title(self) -> str:
        """Its name or wording, else its first pattern's wording, its headword, its idiom or ""."""
        wording = self.patterns[0].wording if self.patterns else None
        return self.name or self.wording or wording or self.headword or self.idiom or ""

    @property
    def idioms(self) -> tuple[str, ...]:
        """The keys of its idiom and of that idiom's variants. A plain meaning has none."""
        return (self.idiom, *self.variants) if self.idiom else ()

    @property
    def labelled(self) -> tuple[str, ...]:
        """The ids of the uses that are labelled with this meaning or are its examples."""
        return (*(each.use for each in self.examples if each.use), *self.uses)

    def is_marked(self, verb: str) -> bool:
        """Tell whether it belongs to the reflexive headword of `verb`, such as *uczyć się*.

        Its `headword` decides this, or else its idiom, or else its first pattern.
        """
        if self.headword:
            return self.headword != verb
        slots = self.idiom or "".join(each.slots for each in self.patterns[:1])
        return not set(slots.split(" ")).isdisjoint(REFLEXIVE_SLOTS)


class Rule(NamedTuple):
    """A rule that gives uses to the meaning whose id is `meaning`.

    `text` is the rule as an author reads it, such as `np:acc=food`. A rule that came from the draft
    also has the `cue` that it was made from, and that cue decides which uses it takes.
    """

    meaning: str
    text: str
    cue: str | None = None


class Notes(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What valgraph records beside a saved article. A save ignores any notes that an author gives.

    Attributes:
        who: The person who reviewed the article, or the model that suggested it.
        when: The day of that review or suggestion.
        unsorted: How many uses had no meaning at the review.
        unfitted: How many uses fitted no pattern of their meaning at the review.
        attested: The ids of the meanings that had any uses at the review.
        rules: The rules of all the meanings, the strongest first.
        automatic: The ids of the meanings whose patterns are still the drafted ones. A command that
            moves their uses drafts those patterns again.
        idioms: Whether each idiom that was decided on, by its key, was accepted, added or rejected.
        use_keys: For the id of each labelled use, a key that finds the use again when a new parse
            has changed its id.
        passed_over: The ids of the uses that a language model saw but gave no meaning. It is not
            asked about them again.
        guessed: The id of the meaning for each use that a language model has labelled in a person's
            article. These labels are not spread to other uses.
    """

    status: Status = "draft"
    who: str | None = None
    when: str | None = None
    unsorted: float = 0
    unfitted: float = 0
    attested: tuple[str, ...] = ()
    rules: tuple[Rule, ...] = ()
    automatic: tuple[str, ...] = ()
    idioms: dict[str, IdiomStatus] = {}
    use_keys: dict[str, str] = {}
    passed_over: tuple[str, ...] = ()
    guessed: dict[str, str] = {}


class Article(Struct, frozen=True, omit_defaults=True):
    """A verb's meanings and idioms, in the order in which they are printed.

    `revision` is the fingerprint of the article from which the author started. If `spread` is on, a
    use without a label may get the meaning of the labelled uses that it is clearly like. `unsorted`
    has the ids of the uses that are labelled "none of these".
    """

    verb: str
    lang: str | None = None
    revision: str | None = None
    spread: bool = False
    meanings: tuple[ArticleMeaning, ...] = ()
    unsorted: tuple[str, ...] = ()
    notes: Notes = Notes()

    @property
    def status(self) -> Status:
        """The article's status, which is `draft` until it is first saved.

        Only a review makes it `reviewed`, and the next change ends that.
        """
        return self.notes.status

    @property
    def is_by_person(self) -> bool:
        """Whether a person has written or reviewed it, so that no language model may rewrite it."""
        return self.status in ("edited", "reviewed")

    @property
    def text(self) -> "Article":
        """The article with only what its author writes: no language, revision or notes."""
        return replace(self, lang=None, revision=None, notes=Notes())

    @property
    def fingerprint(self) -> str:
        """A short hash of the article's text, which names its revision.

        All drafts of a verb have the same fingerprint, since nobody's work is in them.
        """
        text = self.verb if self.status == "draft" else self.text
        return hashlib.sha256(msgspec.json.encode(text)).hexdigest()[:8]

    def walk(self) -> Iterator[tuple[ArticleMeaning, ArticleMeaning | None]]:
        """Yield each meaning and sub-meaning in printed order, with its parent meaning or None."""
        for meaning in self.meanings:
            yield meaning, None
            yield from ((each, meaning) for each in meaning.meanings)

    @property
    def by_id(self) -> dict[str, ArticleMeaning]:
        """Every meaning and sub-meaning by its id, in the printed order."""
        return {each.id or "": each for each, _ in self.walk()}

    @property
    def idioms(self) -> set[str]:
        """The keys of the idioms that it lists, or that its rules name. The verb has no others."""
        ruled = (Selection.parse(each.text).idiom_key for each in self.notes.rules if not each.cue)
        return {*filter(None, ruled), *(key for each, _ in self.walk() for key in each.idioms)}

    @property
    def labelled(self) -> list[str]:
        """The ids of all the uses that it labels, with examples and "none of these" included."""
        return [*(use for each, _ in self.walk() for use in each.labelled), *self.unsorted]

    @property
    def meaning_of_use(self) -> dict[str, str]:
        """A map from the id of each labelled use or example to the id of its meaning."""
        return {use: id for id, each in self.by_id.items() for use in each.labelled}

    def with_each(self, change: Callable[[ArticleMeaning], ArticleMeaning | None]) -> "Article":
        """Return the article with `change` applied to every meaning and sub-meaning.

        Where `change` returns None, the meaning is removed and its sub-meanings take its place.
        """

        def changed(meanings: tuple[ArticleMeaning, ...]) -> Iterator[ArticleMeaning]:
            for each in meanings:
                new, own = change(each), tuple(changed(each.meanings))
                yield from [replace(new, meanings=own)] if new else own

        return replace(self, meanings=tuple(changed(self.meanings)))

    @property
    def quoted(self) -> list[str]:
        """The ids of the uses that are its examples, in the order of its meanings."""
        return [one.use for each, _ in self.walk() for one in each.examples if one.use]

    def with_meaning(self, id: str, **fields: Any) -> "Article":
        """The article with some fields of one meaning replaced."""
        return self.with_each(lambda each: replace(each, **fields) if each.id == id else each)

    def noting(self, **fields: Any) -> "Article":
        """The article with some of its notes replaced."""
        return replace(self, notes=replace(self.notes, **fields))

    def is_own(self, meaning: ArticleMeaning) -> bool:
        """Tell whether an author has worked on a meaning, rather than left it as it was drafted."""
        cues = [each.cue for each in self.notes.rules if each.meaning == meaning.id]
        said = meaning.name, meaning.definition, meaning.labels, meaning.links, meaning.roles
        is_drafted = meaning.id in self.notes.automatic and all(cues)
        return not is_drafted or any((*said, meaning.examples, meaning.uses, meaning.meanings))
