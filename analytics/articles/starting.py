"""Starting an article from another verb's article or from a dictionary, in place of its draft.

The verb keeps its own idioms in both cases. Nothing is saved until the author saves it.
"""

import re
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from valgraph.model.curation.article import Article, ArticleMeaning, ArticlePattern
from valgraph.model.curation.selection import THE_REST, Selection
from valgraph.model.entries.entry import Entry


def like(own: Article, other: Article, entry: Entry) -> Article:
    """Return the article `own` with a copy of the plain meanings of the article `other`.

    Labelled uses, examples and links are not copied, and nor are rules about schemata or idioms
    that this verb's `entry` and article lack. An idiom that both verbs have gets the other's name,
    definition, labels and roles.
    """
    keys, listed = (
        {each.key for each in entry.schemata},
        {each.idiom: each for each in own.meanings},
    )

    def renamed(text: str | None) -> str | None:
        """Put this verb's lemma for the other's in a text, or return None if the text lacks it.

        A wording in which the verb is inflected is thus dropped, and is generated again on saving.
        """
        new, found = re.subn(
            rf"(?<!\w){re.escape(other.verb)}(?!\w)", lambda _: own.verb, text or ""
        )
        return new if found else None

    def applies_here(rule: Selection) -> bool:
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
                rules=tuple(text for text in meaning.rules if applies_here(Selection.parse(text))),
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
    """Replace the plain meanings of the article `own` with one meaning for each headword.

    `by_headword` has each headword's patterns. Its meaning gets the rule `*`, and so all its uses.
    """
    meanings = (ArticleMeaning(patterns=tuple(each), rules=(THE_REST,)) for each in by_headword)
    idioms = (each for each in own.meanings if each.idiom)
    return replace(own, spread=False, unsorted=(), meanings=(*meanings, *idioms))
