"""Other beginnings for an article than its draft: another verb's article, or a dictionary's lines.

Either keeps the verb's own idioms. Nothing is saved until the author saves it.
"""

import re
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from valgraph.model.curation.article import Article, ArticleMeaning, ArticlePattern
from valgraph.model.curation.selection import THE_REST, Selection
from valgraph.model.entries.entry import Entry


def like(own: Article, other: Article, entry: Entry) -> Article:
    """The other's meanings, without what holds only of that verb: uses, examples and links."""
    keys, listed = (
        {each.key for each in entry.schemata},
        {each.idiom: each for each in own.meanings},
    )

    def renamed(text: str | None) -> str | None:
        """A wording that has an inflected verb is made anew."""
        new, found = re.subn(
            rf"(?<!\w){re.escape(other.verb)}(?!\w)", lambda _: own.verb, text or ""
        )
        return new if found else None

    def holds(rule: Selection) -> bool:
        return rule.schema in (None, *keys) and rule.idiom in (None, *own.idioms)

    def copied(meaning: ArticleMeaning) -> ArticleMeaning | None:
        return (
            None
            if meaning.idiom
            else replace(
                meaning,
                headword=renamed(meaning.headword),
                wording=renamed(meaning.wording),
                patterns=tuple(
                    replace(each, wording=renamed(each.wording)) for each in meaning.patterns
                ),
                rules=tuple(text for text in meaning.rules if holds(Selection.parse(text))),
                links=(),
                examples=(),
                uses=(),
            )
        )

    for each, _ in other.walk():
        if each.idiom in listed and each.idiom:
            said = {name: getattr(each, name) for name in ("name", "definition", "labels", "roles")}
            listed[each.idiom] = replace(listed[each.idiom], **said)
    idioms = (each for key, each in listed.items() if key)
    return replace(
        own, spread=False, unsorted=(), meanings=(*other.with_each(copied).meanings, *idioms)
    )


def with_patterns(own: Article, by_headword: Iterable[Sequence[ArticlePattern]]) -> Article:
    """One meaning for each headword, which has these patterns and all the uses."""
    meanings = (ArticleMeaning(patterns=tuple(each), rules=(THE_REST,)) for each in by_headword)
    idioms = (each for each in own.meanings if each.idiom)
    return replace(own, spread=False, unsorted=(), meanings=(*meanings, *idioms))
