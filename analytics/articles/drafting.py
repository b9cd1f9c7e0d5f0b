"""Drafting an article from an entry, and drafting again the parts of one that nobody has written.

A drafted entry sorts its uses into meanings by cues, which an author can neither read nor change.
So its article has each cue as a rule, and saving the article unchanged moves no use:

>>> rules_of([("|prepnp:na:acc", "m1")])
[Rule(meaning='m1', text='prepnp:na:acc', cue='|prepnp:na:acc')]
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable

from msgspec.structs import replace

from valgraph.analytics.patterns.drafting import drafter, of_schema
from valgraph.analytics.patterns.fitting import patterns_of
from valgraph.analytics.patterns.wording import cited, worded, written
from valgraph.model.curation.article import Article, ArticleMeaning, ArticlePattern, Notes, Rule
from valgraph.model.curation.selection import Selection
from valgraph.model.entries.entry import Entry
from valgraph.model.grammar.slots import REFLEXIVE_SLOTS
from valgraph.model.search.patterns import Term, write_pattern

# The part of a cue that names a slot, perhaps with a category or a word: `np:acc(food)`.
_SLOT_CUE = re.compile(r"\+?([^=(]+)(?:\((.*)\)|=(.*))?")


def drafted(entry: Entry) -> Article:
    """Make the article of a verb that has no saved one. Its rules place uses as the draft does."""
    idioms: defaultdict[str, list[str]] = defaultdict(list)
    for cue, id in entry.cues:
        idioms[id] += filter(None, [idiom_of(cue)])
    meanings = (
        ArticleMeaning(
            id=each.id,
            idiom=each.idiom,
            variants=tuple(key for key in idioms[each.id] if key != each.idiom),
            wording=None
            if each.patterns[:1] and each.patterns[0].wording == each.label and not each.idiom
            else each.label,
            patterns=each.patterns,
        )
        for each in entry.meanings
    )
    article = Article(entry.lemma, meanings=tuple(meanings))
    return with_rules(
        replace(article, notes=Notes(automatic=tuple(article.by_id))), rules_of(entry.cues)
    )


def idiom_of(cue: str) -> str | None:
    """The key of the idiom that a cue of the draft stands for, if any."""
    return cue.partition("|{")[2][:-1] or None


def rules_of(cues: Iterable[tuple[str, str]]) -> list[Rule]:
    """Turn the draft's pairs of a cue and a meaning's id into rules that an author can read.

    The cues of idioms get no rule, since an article lists its idioms by their keys.

    >>> [rule.text for rule in rules_of([("sie|np:nom(time)", "m1"), ("|", "m2")])]
    ['np:nom=time', '*']
    """

    def text(cue: str) -> str:
        markers, _, shown = cue.partition("|")
        if shown.startswith("["):
            return Selection(schema=shown[1:-1]).rule
        terms = [Term(marker) for marker in markers.split() if marker not in REFLEXIVE_SLOTS]
        terms += [Term(*found.groups())] if (found := _SLOT_CUE.fullmatch(shown)) else []
        return Selection(pattern=write_pattern(terms)).rule

    return [Rule(id, text(cue), cue) for cue, id in cues if not idiom_of(cue)]


def with_rules(article: Article, rules: Iterable[Rule]) -> Article:
    """Replace all the article's rules with these, which are given with the strongest first.

    Both its notes and each meaning's `rules` are set. A rule for a meaning that the article lacks
    is dropped.
    """
    meanings, texts = article.by_id, defaultdict[str | None, dict[str, None]](dict)
    kept = tuple(dict.fromkeys(each for each in rules if each.meaning in meanings))
    for each in kept:
        texts[each.meaning][each.text] = None

    def ruled(meaning: ArticleMeaning) -> ArticleMeaning:
        in_order = dict.fromkeys([*meaning.rules, *texts[meaning.id]])
        return replace(meaning, rules=tuple(text for text in in_order if text in texts[meaning.id]))

    return article.with_each(ruled).noting(rules=kept)


def redrafted(article: Article, entry: Entry, ids: Collection[str]) -> Article:
    """Draft the patterns of the meanings with these `ids` again, unless an author wrote them.

    `entry` supplies the meanings' uses. A meaning that has no uses keeps its patterns.
    """
    patterns, meanings = drafter(entry), {each.id: each for each in entry.meanings}

    def again(meaning: ArticleMeaning) -> ArticleMeaning:
        if meaning.id not in ids or meaning.id not in article.notes.automatic:
            return meaning
        found = patterns(entry.usages(meanings[meaning.id]), bool(meaning.idiom))
        idioms = (each for each in entry.idioms if each.key == meaning.idiom)
        if not (found := found or [of_schema(each.schemata[0]) for each in idioms]):
            return meaning
        own = written(entry, found)
        _, dash, nouns = (meaning.wording or "").partition(" – ")
        wording = f"{own[0].wording}{dash}{nouns}" if nouns else None
        return replace(
            meaning, patterns=own, wording=cited(entry, found[0]) if meaning.idiom else wording
        )

    return article.with_each(again)


def with_wordings(article: Article, entry: Entry) -> Article:
    """Give a wording to each pattern and idiom that has none, so that no load can change it."""
    patterns, meanings = patterns_of(entry), {each.id: each for each in entry.meanings}
    idioms = {each.key: each.citation for each in entry.idioms}

    def complete(meaning: ArticleMeaning) -> ArticleMeaning:
        own: tuple[ArticlePattern, ...] = meaning.patterns
        if not all(each.wording for each in own):
            pairs = zip(own, patterns(meanings[meaning.id or ""])[0], strict=False)
            own = tuple(replace(each, wording=worded(entry, found)) for each, found in pairs)
        cited_as = own[0].wording if own else idioms.get(meaning.idiom or "")
        return replace(
            meaning, patterns=own, wording=meaning.wording or (meaning.idiom and cited_as)
        )

    return article.with_each(complete)


def without_empty_drafts(article: Article, entry: Entry, with_idioms: bool) -> Article:
    """Remove the drafted meanings that have no uses left, unless somebody has worked on them.

    A meaning that a `from` rule names stays. Removing an idiom's meaning would also reject the
    idiom. So it is removed only if the idiom's uses have other meanings, and either a rule names
    the idiom or `with_idioms` is true.
    """
    counts, used = {each.id: each.count for each in entry.meanings}, entry.idiom_meanings
    chosen = [Selection.parse(each.text) for each in article.notes.rules if not each.cue]
    ruled, sources = {each.idiom_key for each in chosen}, {each.source for each in chosen}

    def is_empty(meaning: ArticleMeaning) -> bool:
        if counts[meaning.id or ""] or article.is_own(meaning) or meaning.id in sources:
            return False
        return all(key in used and (with_idioms or key in ruled) for key in meaning.idioms)

    return with_rules(
        article.with_each(lambda each: None if is_empty(each) else each), article.notes.rules
    )
