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
# The way to a value in an article, such as ("meanings", 0, "patterns", 1, "slots").
Place = tuple[str | int, ...]


class ArticleError(InputError):
    """A mistake at some `place` in an article."""

    def __init__(self, cause: str, place: Place) -> None:
        super().__init__(cause)
        self.place = place


class ArticlePattern(Struct, frozen=True, omit_defaults=True):
    """A pattern: its `slots` and its `wording` for readers.

    `model/grammar/valence.py` describes the notation of `slots`.
    `roles` and `selects` are by slot. A slot selects categories or words.
    """

    slots: str
    wording: str | None = None
    labels: tuple[str, ...] = ()
    roles: dict[str, str] = {}
    selects: dict[str, tuple[str, ...]] = {}


class ArticleExample(Struct, frozen=True, omit_defaults=True):
    """The id of a `use`, or else the author's own `text`.

    `keep` shortens the use's sentence to the words from one number to another, counted from 1.
    """

    use: str | None = None
    keep: tuple[int, int] | None = None
    text: str | None = None


class ArticleMeaning(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A meaning or an idiom. A new one has no `id` until it is saved.

    Its title is its `name`, else its `wording`, else that of its first pattern. `idiom` and its
    `variants` are keys such as `np:acc=udział`. `headword` is needed only where no pattern shows
    the reflexive marker. `roles` hold in all its patterns. It has the `uses` that are labelled with
    it, its examples, and the uses that fit its `rules`. Its own `meanings` are one level deep.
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
        """What heads it, if it has anything for that."""
        wording = self.patterns[0].wording if self.patterns else None
        return self.name or self.wording or wording or self.headword or self.idiom or ""

    @property
    def idioms(self) -> tuple[str, ...]:
        """The keys of the idiom that it is, and of its variants."""
        return (self.idiom, *self.variants) if self.idiom else ()

    @property
    def labelled(self) -> tuple[str, ...]:
        """The ids of the uses that its author has put in it one by one."""
        return (*(each.use for each in self.examples if each.use), *self.uses)

    def is_marked(self, verb: str) -> bool:
        """Whether it comes under the verb with its reflexive marker."""
        if self.headword:
            return self.headword != verb
        slots = self.idiom or "".join(each.slots for each in self.patterns[:1])
        return not set(slots.split(" ")).isdisjoint(REFLEXIVE_SLOTS)


class Rule(NamedTuple):
    """A rule of some meaning. One that the draft supplied works by the draft's `cue`."""

    meaning: str
    text: str
    cue: str | None = None


class Notes(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What valgraph keeps beside a saved article. Saving never takes it from the author's value.

    `who` has reviewed or suggested the article, on the day `when`. At a review it had so many
    `unsorted` and `unfitted` uses, and the meanings in `attested` had any.

    `rules` are those of all meanings, the strongest first. The meanings in `automatic` still have
    the patterns that were drafted for them, so a command that moves their uses drafts those again.
    `use_keys` find a use again when a new parse has changed its id. A language model has
    `passed_over` some uses without giving them a meaning, and is not asked about those again. In a
    person's article it has `guessed` the meanings of some, which no other use may follow.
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
    """A verb's meanings, in the order in which they are printed.

    `revision` is that of the article on which this one is based. With `spread`, uses follow the
    labelled ones that they are clearly like. `unsorted` are the uses labelled "none of these".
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
        """`draft` until it is saved. Only a review makes it `reviewed`, until its next change."""
        return self.notes.status

    @property
    def is_persons(self) -> bool:
        """Whether a person has written or reviewed it, so that no language model may rewrite it."""
        return self.status in ("edited", "reviewed")

    @property
    def text(self) -> "Article":
        """Only what its author writes."""
        return replace(self, lang=None, revision=None, notes=Notes())

    @property
    def fingerprint(self) -> str:
        """Its own revision. All drafts of a verb have the same, since nobody's work is in them."""
        text = self.verb if self.status == "draft" else self.text
        return hashlib.sha256(msgspec.json.encode(text)).hexdigest()[:8]

    def walk(self) -> Iterator[tuple[ArticleMeaning, ArticleMeaning | None]]:
        """Every meaning in the printed order, each with the one that it comes under, if any."""
        for meaning in self.meanings:
            yield meaning, None
            yield from ((each, meaning) for each in meaning.meanings)

    @property
    def by_id(self) -> dict[str, ArticleMeaning]:
        """Every meaning, in the printed order."""
        return {each.id or "": each for each, _ in self.walk()}

    @property
    def idioms(self) -> set[str]:
        """The keys of the idioms that it lists, or that its rules name. The verb has no others."""
        ruled = (Selection.parse(each.text).idiom_key for each in self.notes.rules if not each.cue)
        return {*filter(None, ruled), *(key for each, _ in self.walk() for key in each.idioms)}

    @property
    def labelled(self) -> list[str]:
        """The ids of all the uses that it names."""
        return [*(use for each, _ in self.walk() for use in each.labelled), *self.unsorted]

    @property
    def meaning_of_use(self) -> dict[str, str]:
        """For each use that is labelled with a meaning, or is an example of one, that one's id."""
        return {use: id for id, each in self.by_id.items() for use in each.labelled}

    def with_each(self, change: Callable[[ArticleMeaning], ArticleMeaning | None]) -> "Article":
        """The article with every meaning changed. For None, its sub-meanings take its place."""

        def changed(meanings: tuple[ArticleMeaning, ...]) -> Iterator[ArticleMeaning]:
            for each in meanings:
                new, own = change(each), tuple(changed(each.meanings))
                yield from [replace(new, meanings=own)] if new else own

        return replace(self, meanings=tuple(changed(self.meanings)))

    def with_meaning(self, id: str, **fields: Any) -> "Article":
        """The article with some fields of one meaning replaced."""
        return self.with_each(lambda each: replace(each, **fields) if each.id == id else each)

    def noting(self, **fields: Any) -> "Article":
        """The article with some of its notes replaced."""
        return replace(self, notes=replace(self.notes, **fields))

    def is_own(self, meaning: ArticleMeaning) -> bool:
        """Whether an author has done more with a meaning than leave it as it was drafted."""
        cues = [each.cue for each in self.notes.rules if each.meaning == meaning.id]
        said = meaning.name, meaning.definition, meaning.labels, meaning.links, meaning.roles
        is_drafted = meaning.id in self.notes.automatic and all(cues)
        return not is_drafted or any((*said, meaning.examples, meaning.uses, meaning.meanings))
