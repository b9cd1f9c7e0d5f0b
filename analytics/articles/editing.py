"""The editor's edits, each as a function from article to article."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import product

import msgspec
from msgspec.structs import asdict, replace

from valgraph.analytics.articles import commands
from valgraph.model.curation import edits
from valgraph.model.curation.article import Article, ArticleExample, ArticleMeaning, ArticlePattern
from valgraph.model.curation.selection import Selection
from valgraph.model.errors import InputError, NoChangeError
from valgraph.model.grammar.valence import parse_positions
from valgraph.model.search.lines import Choice, schemata_in, values_in
from valgraph.model.search.patterns import Term, write_pattern

# The fields that a Choice may have if it is to be turned into rules.
_OF_RULES = {"meaning", "schema", "idiom", "pattern", "slot", "filler", "category", "seed"}


def meaning_of(article: Article, id: str) -> ArticleMeaning:
    """Return the meaning with this id, or raise InputError if somebody has deleted it meanwhile."""
    if not (meaning := article.by_id.get(id)):
        raise InputError(f"{article.verb} no longer has that meaning")
    return meaning


def written(edit: edits.Write, article: Article) -> Article:
    """The article with one field of a meaning replaced."""
    meaning_of(article, edit.meaning)
    try:
        value = getattr(msgspec.convert({edit.field: edit.value}, ArticleMeaning), edit.field)
    except msgspec.ValidationError as error:
        raise InputError(f"cannot read the {edit.field}: {error}") from None
    if edit.field == "patterns":
        value = tuple(map(without_lost_slots, value))
    return article.with_meaning(edit.meaning, **{edit.field: value})


def without_lost_slots(pattern: ArticlePattern) -> ArticlePattern:
    """Remove a pattern's `roles` and `selects` for the slots that it no longer has."""
    if not (pattern.roles or pattern.selects):
        return pattern
    slots = {s.partition("=")[0] for each in parse_positions(pattern.slots) for s in each.slots}
    return replace(
        pattern,
        roles={slot: role for slot, role in pattern.roles.items() if slot in slots},
        selects={slot: names for slot, names in pattern.selects.items() if slot in slots},
    )


def arranged(edit: edits.Arrange, article: Article) -> Article:
    """Move a meaning up, down, in or out, or raise NoChangeError if it can go no further.

    >>> two = Article("dać", meanings=(ArticleMeaning(id="a"), ArticleMeaning(id="b")))
    >>> nested = arranged(edits.Arrange("b", "in", lang="pl", verb="dać", seen=0), two)
    >>> [(each.id, parent and parent.id) for each, parent in nested.walk()]
    [('a', None), ('b', 'a')]
    """
    meaning = meaning_of(article, edit.meaning)
    parent = next(parent for each, parent in article.walk() if each is meaning)
    row, top = list((parent or article).meanings), list(article.meanings)
    place = row.index(meaning)
    del row[place]
    if edit.how == "up" and place:
        row.insert(place - 1, meaning)
    elif edit.how == "down":
        row.insert(place + 1, meaning)
    elif edit.how == "in" and place and not parent:
        under = *row[place - 1].meanings, replace(meaning, meanings=()), *meaning.meanings
        row[place - 1] = replace(row[place - 1], meanings=under)
    elif edit.how == "out" and parent:
        top.insert(top.index(parent) + 1, meaning)
    else:
        raise NoChangeError("the meaning can go no further that way")
    if parent:
        top[top.index(parent)] = replace(parent, meanings=tuple(row))
    return replace(article, meanings=tuple(top if parent else row))


def merged(edit: edits.Merge, article: Article) -> Article:
    """Merge the meaning `edit.meaning` into the meaning `edit.into`."""
    if meaning_of(article, edit.meaning) is meaning_of(article, edit.into):
        raise InputError("a merge needs two meanings")
    return commands.merged(article, [edit.into, edit.meaning])


def labelled(labels: Mapping[str, str], article: Article) -> Article:
    """Give some uses the new labels of a `Label` edit. NO_LABEL and MISPARSED remove a label."""
    by_label = defaultdict(list)
    for use, label in labels.items():
        by_label[label].append(use)
    for label, uses in by_label.items():
        if label in (edits.NO_LABEL, edits.MISPARSED):
            article = commands.unlabelled(article, set(uses))
        else:
            id = None if label == edits.NONE_OF_THESE else meaning_of(article, label).id
            article = commands.labelled(article, id, uses)
    return article


def quoted(edit: edits.Quote, article: Article) -> Article:
    """Add a use to the end of a meaning's examples, or take it off them.

    Either way, the use is labelled with that meaning.
    """
    article = labelled({edit.use: edit.meaning}, article)
    meaning = article.by_id[edit.meaning]
    others = tuple(each for each in meaning.examples if each.use != edit.use)
    if not edit.is_example:
        return article.with_meaning(edit.meaning, examples=others, uses=(*meaning.uses, edit.use))
    if others != meaning.examples:
        return article
    return article.with_meaning(edit.meaning, examples=(*others, ArticleExample(edit.use)))


def rules_for(choice: Choice) -> list[Selection]:
    """Return rules that select the same lines as a search of the concordance.

    The list is empty if no rule can express the search. Its lines must then be labelled one by one.

    >>> lexical_set = Choice(meaning="m1", slot="np:acc", filler="rządy|tron")
    >>> [each.rule for each in rules_for(lexical_set)]
    ['from m1 & np:acc=rządy', 'from m1 & np:acc=tron']
    >>> rules_for(Choice(placed_by="unsorted"))[0].rule, rules_for(Choice(text="tron"))
    ('*', [])
    """
    given = {name for name, value in asdict(choice).items() if value and name != "order"}
    if given == {"placed_by"} and choice.placed_by == "unsorted":
        return [Selection()]
    if not given <= _OF_RULES:
        return []

    def any_or_none(values: Sequence[str]) -> Sequence[str | None]:
        return values or [None]

    slots, words = (any_or_none(values_in(each)) for each in (choice.slot, choice.filler))
    terms = [
        Term(slot, None if word else choice.category, word and word.lower().replace(" ", "_"))
        for slot, word in product(slots, words)
    ]
    patterns = [
        " ".join(filter(None, [choice.pattern, write_pattern(filter(any, [term]))])) or None
        for term in terms
    ]
    sources, keys = any_or_none(values_in(choice.meaning)), any_or_none(schemata_in(choice.schema))
    return [
        Selection((), key, choice.idiom, pattern, source)
        for source, key, pattern in product(sources, keys, patterns)
    ]


def with_rules(article: Article, id: str, rules: Sequence[Selection]) -> Article:
    """Give the meaning `id` these rules, which are stronger than all the article's older ones."""
    for rule in rules:
        if meaning_of(article, id) is (rule.source and meaning_of(article, rule.source)):
            raise NoChangeError("these lines have that meaning already")
        article = commands.ruled(article, id, rule)
    return article
