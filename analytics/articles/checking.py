"""Checking an article as somebody wrote it, and putting it into the form in which it is stored.

An author may spell a slot in several ways, leave out a new meaning's id, or give one use to two
meanings. The check makes the spelling standard and fills in the ids. At the first real mistake it
raises ArticleError with the path to the faulty value, from which a file's line can be found:

>>> try:
...     _each("labels", ["colloquial", " "], lambda text: line_of(text, "the label"))
... except ArticleError as error:
...     print(error.place, error)
('labels', 1) the label is missing

What the article had before is never refused, since the corpus may have changed beneath it.
"""

import hashlib
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from itertools import count
from typing import TypeVar

from msgspec.structs import replace

from valgraph.analytics.articles.drafting import with_rules
from valgraph.analytics.articles.evidence import words_of
from valgraph.analytics.curate import selections
from valgraph.analytics.curate.proposals import VerbState, listed, marker_of, text_of
from valgraph.analytics.patterns.fitting import patterns_of
from valgraph.analytics.patterns.wording import worded
from valgraph.analytics.uses.use_ids import ids_of, keys_of
from valgraph.model.curation.article import (
    Article,
    ArticleError,
    ArticleExample,
    ArticleMeaning,
    ArticlePattern,
    Rule,
)
from valgraph.model.curation.selection import THE_REST, Selection
from valgraph.model.entries.headwords import of_lemma, verb_name
from valgraph.model.errors import InputError
from valgraph.model.grammar.categories import CATEGORIES
from valgraph.model.grammar.slots import REFLEXIVE_SLOTS, idiom_key, parse_headword, parse_slots
from valgraph.model.grammar.valence import Position, parse_positions, write_positions
from valgraph.model.tables.observations import USE_ID

MAX_NAME_LENGTH = 200  # the most characters in a name, a label, a link or a role
MAX_MEANINGS = 2_000  # the most meanings in one article
MAX_SUB_MEANINGS = 26  # the most under one meaning, since they are lettered from a to z
MAX_RULES = 2_000  # the most rules in one article
_ID = re.compile("[a-z][a-z0-9_.-]{0,39}")
_CATEGORIES = {name.lower(): name for name in CATEGORIES}

T = TypeVar("T")


def checked(article: Article, before: Article, state: VerbState) -> Article:
    """Check an article and return it as it will be stored, or raise ArticleError.

    The result has standard spellings, ids for its new meanings, and notes that are up to date.
    `before` is the article that it replaces. An idiom that only `before` has is noted as rejected.
    """
    article = _Checker(article, before, state).checked()
    old, new, idioms = before.by_id, article.by_id, dict(article.notes.idioms)
    idioms |= dict.fromkeys(sorted(before.idioms - article.idioms), "rejected")
    for key in sorted(article.idioms - before.idioms):
        idioms[key] = "accepted" if idioms.get(key) == "accepted" else "added"
    automatic = tuple(
        id
        for id in article.notes.automatic
        if id in new and (id not in old or _drafted_part(old[id]) == _drafted_part(new[id]))
    )
    labelled, keys = article.labelled, article.notes.use_keys
    if unseen := list(set(labelled).difference(keys)):
        keys = keys | keys_of(unseen, state.counted().uses)
    keys = {use: keys.get(use, "") for use in labelled}
    return article.noting(idioms=idioms, automatic=automatic, use_keys=keys)


def _drafted_part(meaning: ArticleMeaning) -> object:
    """Return the fields of a meaning that are drafted until an author changes them."""
    return meaning.patterns, meaning.wording


def new_id(seed: str, taken: Collection[str | None]) -> str:
    """Make an id for a meaning. The same `seed` gives the same id, unless that is `taken`."""
    ids = ("c" + hashlib.sha256(f"{seed} {n}".encode()).hexdigest()[:7] for n in count())
    return next(id for id in ids if id not in taken)


def line_of(text: str | None, what: str) -> str:
    """Return a required short text on one line, or raise InputError if it is missing or too long.

    `what` names the text in the message, as in "the label".
    """
    if len(line := " ".join(text_of(text, what).split())) > MAX_NAME_LENGTH:
        raise InputError(f"{what} is longer than {MAX_NAME_LENGTH} characters")
    return line


@contextmanager
def _at(*place: str | int) -> Iterator[None]:
    """Put `place` at the front of the path of any InputError that the block raises.

    These blocks nest as the article's values do, so the error ends up with its whole path.
    """
    try:
        yield
    except InputError as error:
        raise ArticleError(error.cause, (*place, *getattr(error, "place", ()))) from None


def _each(field: str, values: Iterable[T], check: Callable[[T], T]) -> tuple[T, ...]:
    """Run `check` on each value of the list `field`, and return the results without repeats."""
    found: dict[str, T] = {}
    for number, value in enumerate(values):
        with _at(field, number):
            found.setdefault(repr(spelt := check(value)), spelt)
    return tuple(found.values())


def _optional(
    field: str, text: str | None, check: Callable[[str, str], str] = line_of
) -> str | None:
    """Return the text of `field` as `check` returns it, or None if the text is missing or blank."""
    with _at(field):
        return check(text, f"the {field}") if text and text.strip() else None


class _Checker:
    """One check of an article. It tracks which meaning has each id, name, idiom, rule and use."""

    def __init__(self, article: Article, before: Article, state: VerbState) -> None:
        self._article, self._before, self._state = article, before, state
        self._entry, self._old, self._known = state.entry, before.by_id, set(before.labelled)
        self._taken = {each.id for each, _ in article.walk()}
        self._owners: dict[tuple[str, object], ArticleMeaning] = {}

    def checked(self) -> Article:
        article = self._article
        sizes = Counter(meanings=len(list(article.walk())), uses=len(article.labelled))
        sizes["rules"] = sum(len(each.rules) for each, _ in article.walk())
        for name, most in (
            ("meanings", MAX_MEANINGS),
            ("rules", MAX_RULES),
            ("uses", selections.MAX_USES),
        ):
            if sizes[name] > most:
                raise ArticleError(f"an article has at most {most:,} {name}", ("meanings",))
        meanings = self._meanings(article.meanings, None)
        none = ArticleMeaning(name="none of these")
        unsorted = _each("unsorted", article.unsorted, lambda use: self._use(use, none))
        article = replace(article, verb=self._entry.lemma, meanings=meanings, unsorted=unsorted)
        return with_rules(article, _in_order(article))

    def _meanings(
        self, meanings: Iterable[ArticleMeaning], parent: ArticleMeaning | None
    ) -> tuple[ArticleMeaning, ...]:
        """Check the sub-meanings of `parent`, or the top-level meanings if that is None."""
        found = []
        for number, each in enumerate(meanings):
            with _at("meanings", number):
                if parent and (each.meanings or number == MAX_SUB_MEANINGS):
                    raise InputError(
                        f"a meaning has up to {MAX_SUB_MEANINGS} sub-meanings, which have none"
                    )
                meaning = (
                    each if each == self._old.get(each.id or "") else self._normalised(each, parent)
                )
                meaning = self._claimed(meaning)
                found.append(replace(meaning, meanings=self._meanings(each.meanings, meaning)))
        return tuple(found)

    def _normalised(self, meaning: ArticleMeaning, parent: ArticleMeaning | None) -> ArticleMeaning:
        """Check each field of a new or changed meaning, and return it in standard spelling."""
        meaning = replace(
            meaning,
            name=_optional("name", meaning.name),
            wording=_optional("wording", meaning.wording, _wording),
            definition=_optional("definition", meaning.definition, text_of),
            idiom=_optional("idiom", meaning.idiom, lambda text, _: self._idiom(text)),
            variants=_each("variants", meaning.variants, self._idiom),
            headword=_optional("headword", meaning.headword, self._headword),
            labels=_each("labels", meaning.labels, lambda text: line_of(text, "the label")),
            links=_each("links", meaning.links, lambda text: line_of(text, "the link")),
            roles=_by_slot("roles", meaning.roles, None, lambda role: line_of(role, "the role")),
        )
        if meaning.variants and not meaning.idiom:
            raise ArticleError("only an idiom has variants", ("variants",))
        meaning = replace(meaning, id=self._id(meaning))
        old, verb = self._old.get(meaning.id or ""), self._entry.lemma
        if not (meaning.headword or meaning.patterns or meaning.idiom):
            like = old or parent
            if like.is_marked(verb) if like else of_lemma(self._entry).marked:
                meaning = replace(meaning, headword=verb_name(verb, True, self._entry.citing))
        patterns = _each(
            "patterns", meaning.patterns, lambda each: self._pattern(each, meaning, old)
        )
        if not (
            patterns
            or meaning.name
            or meaning.wording
            or meaning.definition
            or meaning.idiom
            or old
            or meaning.id in self._article.notes.automatic
        ):
            raise InputError("a meaning needs a name, a definition, a pattern or an idiom")
        rules = _each("rules", meaning.rules, self._rule)
        examples = _each("examples", meaning.examples, lambda each: self._example(each, old))
        return replace(meaning, patterns=patterns, rules=rules, examples=examples)

    def _claimed(self, meaning: ArticleMeaning) -> ArticleMeaning:
        """Refuse a meaning if an earlier one has its id, name, idiom, rule or labelled use.

        Return it with its `uses` checked, and without those that are also its examples.
        """
        name, marked = meaning.name or "", meaning.is_marked(self._entry.lemma)
        old = self._old.get(meaning.id or "")
        with _at("id"):
            self._claim("id", meaning.id, meaning)
        with _at("name"):
            if name and self._owners.setdefault(("name", name.lower()), meaning) is not meaning:
                raise InputError(f"{self._entry.lemma} has a meaning “{name}” already")
        with _at("idiom"):
            for key in meaning.idioms:
                self._claim("idiom", key, meaning)
        for number, text in enumerate(meaning.rules):
            with _at("rules", number):
                first = self._owners.setdefault(("rule", (text, marked)), meaning)
                was = self._old.get(first.id or "")
                is_old = old and was and text in old.rules and text in was.rules
                if first is not meaning and not is_old:
                    raise InputError(f"“{first.title}” has the rule {text} too; keep it in one")
                if (source := Selection.parse(text).source) and source not in self._taken:
                    raise InputError(f"no meaning has the id {source[:60]!r}")
        quoted = [each.use for each in meaning.examples]
        for number, use in enumerate(quoted):
            with _at("examples", number):
                self._claim("use", use or object(), meaning)
        uses = _each("uses", meaning.uses, lambda use: self._use(use, meaning))
        return replace(meaning, uses=tuple(use for use in uses if use not in quoted))

    def _claim(self, kind: str, value: object, meaning: ArticleMeaning) -> None:
        """Record that a value belongs to this meaning, or refuse it if another meaning has it."""
        if (first := self._owners.setdefault((kind, value), meaning)) is not meaning:
            raise InputError(f"“{first.title}” has the {kind} {value} too; keep it in one")

    def _id(self, meaning: ArticleMeaning) -> str:
        """Return the meaning's own id, or else that of the stored meaning like it, or a new one.

        A file that is saved twice still lacks the ids of its new meanings. They are then recognised
        by their name, or else by their idiom, definition, wording or first pattern.
        """
        if given := (meaning.id or "").strip().lower():
            if not _ID.fullmatch(given):
                raise ArticleError(
                    f"{given[:60]!r} is no id; leave it out of a new meaning", ("id",)
                )
            return given

        def identity(each: ArticleMeaning) -> str:
            slots = "".join(pattern.slots for pattern in each.patterns[:1])
            return each.name or each.idiom or each.definition or each.wording or slots

        free = (
            id
            for id, old in self._old.items()
            if identity(old) == identity(meaning) and id not in self._taken
        )
        id = next(free, None) or new_id(
            f"{self._entry.lemma} {identity(meaning)}", {*self._taken, *self._old}
        )
        self._taken.add(id)
        return id

    def _headword(self, text: str, _: str) -> str:
        entry = self._entry
        names = entry.lemma, verb_name(entry.lemma, True, entry.citing)
        lemma, marked = (entry.lemma, True) if text in names[1:] else parse_headword(text)
        if lemma != entry.lemma:
            raise InputError(f"the headword must be {' or '.join(names)}")
        return names[marked]

    def _idiom(self, text: str) -> str:
        """Return the key of an idiom that is written as its key, its words or its fixed slots."""
        if known := self._entry.idiom_named(text, candidates=True):
            return known.key
        if "=" not in text:
            raise InputError(
                f"give the idiom by its fixed slots, as in np:acc=udział, "
                f"and put {text[:60]!r} under `wording`"
            )
        return text if text in self._before.idioms else idiom_key(text, False, self._entry.lang)

    def _pattern(
        self, pattern: ArticlePattern, meaning: ArticleMeaning, old: ArticleMeaning | None
    ) -> ArticlePattern:
        """Check a pattern of `meaning`, whose stored version is `old`, and complete its slots.

        The pattern gets its headword's marker and its idiom's fixed words, if it lacks them. The
        word of a new variant is added to the position of the idiom's own word, unless some pattern
        of the meaning has it already.
        """
        with _at("slots"):
            positions = parse_positions(text_of(pattern.slots, "the pattern's `slots`"))
            marked = meaning.headword and meaning.is_marked(self._entry.lemma)
            is_fixed = any("=" in slot for each in positions for slot in each.slots)
            needed = (meaning.idiom or "").split() * (not is_fixed) + ["sie"] * bool(marked)
            new = (key for key in meaning.variants if not (is_fixed and old and key in old.idioms))
            written = " ".join(each.slots for each in meaning.patterns)
            variants = [s for key in new for s in key.split() if "=" in s and s not in written]
            slots = write_positions(
                _with_variants(each, variants) for each in self._with_slots(positions, needed)
            )
        names = [slot.partition("=")[0] for each in parse_positions(slots) for slot in each.slots]
        wording = _optional("wording", pattern.wording, _wording)
        # If the slots have changed, a wording that was generated for the old ones is made again.
        if old and wording and all(each.slots != slots for each in old.patterns):
            wording = None if wording in self._generated_wordings(old) else wording
        return ArticlePattern(
            slots,
            wording,
            _each("labels", pattern.labels, lambda text: line_of(text, "the label")),
            _by_slot("roles", pattern.roles, names, lambda role: line_of(role, "the role")),
            _by_slot("selects", pattern.selects, names, _selected),
        )

    def _generated_wordings(self, old: ArticleMeaning) -> set[str | None]:
        """Return the wordings of a stored meaning's patterns that were generated, not written."""
        own = (each for each in self._entry.meanings if each.id == old.id)
        patterns = (each for meaning in own for each in patterns_of(self._entry)(meaning)[0])
        made = {worded(self._entry, each._replace(written=None)) for each in patterns}
        is_drafted = old.id in self._before.notes.automatic
        return {each.wording for each in old.patterns if is_drafted or each.wording in made}

    def _with_slots(self, positions: Iterable[Position], needed: Iterable[str]) -> list[Position]:
        """Return the positions with a required one at the end for each `needed` slot.

        It replaces any position that has only that slot, without a fixed word. The reflexive marker
        is spelt as the entry spells it.
        """
        marker = marker_of(self._entry)

        def spelt(slots: Iterable[str]) -> tuple[str, ...]:
            return tuple(
                dict.fromkeys(marker if each in REFLEXIVE_SLOTS else each for each in slots)
            )

        found = [Position(spelt(slots), optional) for slots, optional in positions]
        for slot in spelt(needed):
            found = [each for each in found if each.slots != (slot.partition("=")[0],)]
            found.append(Position((slot,)))
        return found

    def _rule(self, text: str) -> str:
        if any(
            text == each.text for each in (*self._article.notes.rules, *self._before.notes.rules)
        ):
            return text
        chosen = Selection.parse(text_of(text, "the rule"))
        if not chosen.idiom:
            return selections.spelt(chosen, self._entry).rule
        others = selections.spelt(chosen._replace(idiom=None), self._entry)
        return others._replace(idiom=self._idiom(chosen.idiom)).rule

    @cached_property
    def _ids(self) -> set[str]:
        return set(ids_of(self._state.counted().uses))

    def _use(self, text: str, meaning: ArticleMeaning | None = None) -> str:
        """Check that an id names a use of the verb, and claim it for `meaning` if that is given."""
        if (use := text.strip()) not in self._known and use not in self._ids:
            raise InputError(selections.no_use(self._entry, use))
        if meaning:
            self._claim("use", use, meaning)
        return use

    def _example(self, example: ArticleExample, old: ArticleMeaning | None) -> ArticleExample:
        if old and example in old.examples:
            return example
        text = _optional("text", example.text, _wording)
        if bool(example.use) == bool(text) or (text and example.keep):
            raise InputError("an example is a `use`, which `keep` may shorten, or your own `text`")
        if not example.use:
            return ArticleExample(text=text)
        with _at("use"):
            use = self._use(example.use)
        found = self._state.counted().uses.filter(use == USE_ID)
        for sentence, place, placer in found.select("text", "place", "placed_by").head(1).rows():
            if not sentence or placer == "misparse":
                why = "is marked as misparsed" if sentence else "was stored without its sentence"
                raise ArticleError(f"the use {use} {why}, so it can be no example", ("use",))
            words = words_of(sentence)
            verb = sum(start <= place for start, _ in words)
            if example.keep and not 1 <= example.keep[0] <= verb <= example.keep[1] <= len(words):
                cause = f"the sentence has {len(words)} words, and the verb, word {verb}, must stay"
                raise ArticleError(cause, ("keep",))
        return ArticleExample(use, example.keep)


def _with_variants(position: Position, variants: Iterable[str]) -> Position:
    """Add to a position with a fixed word those `variants` that fix a word in the same slot."""
    fixed = {slot.partition("=")[0] for slot in position.slots if "=" in slot}
    own = (slot for slot in variants if slot.partition("=")[0] in fixed)
    return position._replace(slots=tuple(dict.fromkeys([*position.slots, *own])))


def _wording(text: str, what: str) -> str:
    return " ".join(text_of(text, what).split())


def _selected(fillers: tuple[str, ...]) -> tuple[str, ...]:
    """Tidy the categories and words that a slot selects, and spell the categories as usual."""
    lines = (line_of(each, "a category or a word") for each in fillers)
    return tuple(dict.fromkeys(_CATEGORIES.get(each.lower(), each) for each in lines))


def _by_slot(
    field: str, values: Mapping[str, T], slots: list[str] | None, check: Callable[[T], T]
) -> dict[str, T]:
    """Check a mapping from slots to values. If `slots` are given, each key must be one of them."""
    found = {}
    for text, value in values.items():
        with _at(field, text):
            slot, *more = (text,) if text in (slots or ()) else parse_slots(text) or ("",)
            if more or not slot or slot not in (slots or [slot]):
                raise InputError(f"{text[:60]!r} is not one of the slots {listed(slots or ())}")
            found[slot] = check(value)
    return found


def _in_order(article: Article) -> list[Rule]:
    """Return all the article's rules, the strongest first.

    The rules that it had before keep their order. A new rule goes ahead of them, except that it
    stays behind any of the author's rules that is more specific. A new `*` goes last.
    """

    def narrowness(rule: Rule) -> tuple[int, int]:
        """Rank a rule: an idiom says more than a word, and a word more than a category."""
        chosen = Selection.parse(rule.text)
        terms = (chosen.pattern or "").split()
        fillers = (re.split("[=~]", term)[1] for term in terms if re.search("[=~]", term))
        words = sum(3 if each not in _CATEGORIES else 2 for each in fillers)
        return words + 4 * bool(chosen.idiom_key), len(terms) + len((chosen.schema or "").split())

    written = [Rule(id, text) for id, each in article.by_id.items() for text in each.rules]
    rules = [each for each in article.notes.rules if each._replace(cue=None) in written]
    known = {each._replace(cue=None) for each in rules}
    for new in reversed([each for each in written if each not in known]):
        own = (
            n
            for n, each in enumerate(rules, 1)
            if not each.cue and narrowness(each) > narrowness(new)
        )
        rules.insert(len(rules) if new.text == THE_REST else max(own, default=0), new)
    return rules
