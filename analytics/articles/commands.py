"""What the `valgraph curate` commands for meanings, idioms and pins do to an article.

Each is a function from article to article, and COMMANDS has the one for each action. The decisions
that they take have been checked, and name meanings by their ids. A command keeps the article
consistent. For example, a use that gets a new label loses its old one:

>>> meanings = ArticleMeaning(id="drink", uses=("7-4",)), ArticleMeaning(id="booze")
>>> labelled(Article("pić", meanings=meanings), "booze", ["7-4"]).meaning_of_use
{'7-4': 'booze'}
"""

from collections.abc import Callable, Collection, Mapping, Sequence

from msgspec.structs import replace

from valgraph.analytics.articles.drafting import rules_of, with_rules
from valgraph.analytics.meanings.drafting import bare_cue, id_of_cue
from valgraph.model.curation.article import (
    Article,
    ArticleExample,
    ArticleMeaning,
    IdiomStatus,
    Rule,
)
from valgraph.model.curation.decisions import Decision
from valgraph.model.curation.selection import Selection


def _add(article: Article, decision: Decision) -> Article:
    """Add the meaning that a decision makes. Its `target` is the headword, if that is reflexive."""
    new = ArticleMeaning(id=decision.meaning, name=decision.value, headword=decision.target)
    return added(article, new)


def added(article: Article, new: ArticleMeaning) -> Article:
    """Return the article with a new meaning, placed after the other meanings of its headword."""
    plain = [n for n, each in enumerate(article.meanings, 1) if not each.idiom]
    own = [
        n for n in plain if article.meanings[n - 1].is_marked(article.verb) == bool(new.headword)
    ]
    return _inserted(article, new, max(own or plain, default=0))


def _inserted(article: Article, new: ArticleMeaning, place: int) -> Article:
    """Insert a meaning at index `place`, and note that its patterns are to be drafted."""
    meanings = (*article.meanings[:place], new, *article.meanings[place:])
    return replace(article, meanings=meanings).noting(automatic=(*article.notes.automatic, new.id))


def _describe(article: Article, decision: Decision) -> Article:
    """Set a meaning's name, its definition or a slot's role, or add or remove one of its links."""
    id, value, slot = decision.meaning or "", decision.value, decision.slot
    meaning = article.by_id[id]
    roles = {
        name: role for name, role in sorted((meaning.roles | {slot or "": value}).items()) if role
    }
    patterns = (
        replace(p, roles={k: v for k, v in p.roles.items() if k != slot}) for p in meaning.patterns
    )
    fields: dict[str, dict[str, object]] = {
        "name-meaning": {"name": value},
        "define-meaning": {"definition": value},
        "role": {"roles": roles, "patterns": tuple(patterns)},
        "link-meaning": {"links": tuple(dict.fromkeys([*meaning.links, value]))},
        "unlink-meaning": {"links": tuple(each for each in meaning.links if each != value)},
    }
    return article.with_meaning(id, **fields[decision.action])


def _assign(article: Article, decision: Decision) -> Article:
    """Label the uses that a decision names by id, or else add its selection as a rule.

    If it names uses but no meaning, they are labelled "none of these".
    """
    if not decision.uses:
        return ruled(article, decision.meaning or "", decision.selection)
    return labelled(article, decision.meaning, decision.uses)


def labelled(article: Article, id: str | None, uses: Sequence[str]) -> Article:
    """Label these uses with the meaning `id`, or as "none of these" if `id` is None.

    They lose any other label. A use that was an example of another meaning becomes an example of
    this one.
    """
    others = [each for other, each in article.by_id.items() if other != id]
    quoted = [one for each in others for one in each.examples if one.use in uses]
    article = unlabelled(article, set(uses), id)
    if not id:
        return replace(article, unsorted=tuple(dict.fromkeys([*article.unsorted, *uses])))
    meaning = article.by_id[id]
    examples = (*meaning.examples, *quoted)
    own = dict.fromkeys([*meaning.uses, *uses])
    for each in examples:
        own.pop(each.use or "", None)
    return article.with_meaning(id, examples=examples, uses=tuple(own))


def ruled(article: Article, id: str, chosen: Selection) -> Article:
    """Give the meaning `id` a rule for the `chosen` uses, which is stronger than all other rules.

    Other meanings of the same headword lose that rule if they have it. If it names a schema or an
    idiom, the meanings of the other headword lose it too.
    """
    marked = {other: each.is_marked(article.verb) for other, each in article.by_id.items()}
    is_exact = chosen.schema or chosen.idiom
    others = (
        each
        for each in article.notes.rules
        if each.text != chosen.rule or not (is_exact or marked[each.meaning] == marked[id])
    )
    return with_rules(article, [Rule(id, chosen.rule), *others])


def unlabelled(article: Article, uses: Collection[str], but_in: str | None = "") -> Article:
    """Take these uses out of the article's labels and examples.

    They stay in the meaning whose id is `but_in`. If `but_in` is None, they stay among the uses
    labelled "none of these".
    """

    def without(meaning: ArticleMeaning) -> ArticleMeaning:
        examples = tuple(each for each in meaning.examples if each.use not in uses)
        others = tuple(use for use in meaning.uses if use not in uses)
        return meaning if meaning.id == but_in else replace(meaning, examples=examples, uses=others)

    unsorted = tuple(use for use in article.unsorted if use not in uses or but_in is None)
    return replace(article.with_each(without), unsorted=unsorted)


def pinned(article: Article, id: str, use: str) -> Article:
    """The article with a use as the first example of a meaning."""
    own = (each for each in article.by_id[id].examples if each.use == use)
    example = next(own, ArticleExample(use))
    article = unlabelled(article, {use})
    return article.with_meaning(id, examples=(example, *article.by_id[id].examples))


def _split(article: Article, decision: Decision) -> Article:
    """Add a meaning, and give it the selected uses of an old one, by label or by a `from` rule."""
    source, new = decision.meanings
    article = _add(article, decision)
    if decision.uses:
        return _assign(article, decision)
    return ruled(article, new, decision.selection._replace(source=source))


def merged(article: Article, ids: Sequence[str]) -> Article:
    """Merge the meanings with these ids into the first of them.

    The first keeps its own name, definition and roles, and takes from the others any that it lacks.
    Their labels, links, examples, uses and rules are pooled, and so are their patterns, unless all
    are drafted. Their idioms become variants if the first is an idiom, and rules if it is not.
    """
    id, *others = ids
    meanings, notes = article.by_id, article.notes
    into, every = meanings[id], [meanings[each] for each in ids]
    lists = {
        name: tuple(value for each in every for value in getattr(each, name))
        for name in ("labels", "links", "examples", "uses", "patterns")
    }
    is_drafted = set(ids) <= set(notes.automatic)
    idioms = [key for each in every[1:] for key in each.idioms]
    article = article.with_meaning(
        id,
        name=next(filter(None, (each.name for each in every)), None),
        definition=next(filter(None, (each.definition for each in every)), None),
        roles=dict(
            sorted({k: v for each in reversed(every) for k, v in each.roles.items()}.items())
        ),
        variants=(*into.variants, *idioms) if into.idiom else (),
        **lists | ({"patterns": into.patterns} if is_drafted else {}),
    )
    rules = [Rule(id, Selection(idiom=key).rule) for key in idioms if not into.idiom]
    for rule in notes.rules:
        chosen = Selection.parse(rule.text)
        owner, source = (id if each in others else each for each in (rule.meaning, chosen.source))
        if owner != source:
            rules.append(Rule(owner or id, chosen._replace(source=source).rule, rule.cue))
    article = article.with_each(lambda each: None if each.id in others else each)
    return with_rules(article, rules)


def _order(article: Article, decision: Decision) -> Article:
    """Put the meanings that a decision names first, and the idioms that it does not name last.

    The meanings of each headword stay together.
    """
    places = {id: place for place, id in enumerate(decision.meanings)}

    def in_order(meanings: Sequence[ArticleMeaning]) -> tuple[ArticleMeaning, ...]:
        ranked = sorted(meanings, key=lambda each: places.get(each.id or "", len(places)))
        if not ranked or ranked[0].id not in places:
            return tuple(meanings)
        first = ranked[0].is_marked(article.verb)
        return tuple(
            sorted(
                ranked,
                key=lambda each: (
                    bool(each.idiom) and each.id not in places,
                    each.is_marked(article.verb) != first,
                ),
            )
        )

    meanings = (replace(each, meanings=in_order(each.meanings)) for each in article.meanings)
    return replace(article, meanings=in_order(list(meanings)))


def deleted(article: Article, id: str | None) -> Article:
    """Delete the meaning `id`. A rule that took uses `from` it stays, without that condition."""

    def freed(rule: Rule) -> Rule:
        chosen = Selection.parse(rule.text)
        return (
            rule._replace(text=chosen._replace(source=None).rule) if chosen.source == id else rule
        )

    article = article.with_each(lambda each: None if each.id == id else each)
    return with_rules(article, map(freed, article.notes.rules))


def _judge_idiom(article: Article, decision: Decision) -> Article:
    """Accept, add or reject the idiom whose key is the decision's `value`.

    If the article lacks the idiom, the decision's `meaning` is the id for its new meaning.
    """
    key = decision.value or ""
    statuses: dict[str, IdiomStatus] = {"accept-idiom": "accepted", "add-idiom": "added"}
    status = statuses.get(decision.action, "rejected")
    article = article.noting(idioms=article.notes.idioms | {key: status})
    if status != "rejected":
        new = ArticleMeaning(id=decision.meaning, idiom=key)
        return article if key in article.idioms else _inserted(article, new, len(article.meanings))

    def without(meaning: ArticleMeaning) -> ArticleMeaning | None:
        if key not in meaning.idioms:
            return meaning
        if left := [each for each in meaning.idioms if each != key]:
            return replace(meaning, idiom=left[0], variants=tuple(left[1:]))
        # What an author wrote of it stays, as a meaning that is no idiom.
        is_written = meaning.name or meaning.definition or meaning.labelled or meaning.meanings
        return replace(meaning, idiom=None) if is_written else None

    rules = [each for each in article.notes.rules if Selection.parse(each.text).idiom_key != key]
    article, cue = article.with_each(without), bare_cue(key)
    marked = ArticleMeaning(idiom=key).is_marked(article.verb)
    ruled_ids = {each.meaning for each in rules}
    plain = (m for m, _ in article.walk() if not m.idiom and (m.id in ruled_ids or m.uses))
    id = id_of_cue(article.verb, cue)
    # The idiom may have been all that its headword had, and its uses then need a meaning.
    if id not in article.by_id and all(m.is_marked(article.verb) != marked for m in plain):
        article, rules = _inserted(article, ArticleMeaning(id=id), 0), rules + rules_of([(cue, id)])
    return with_rules(article, rules)


def with_ids(article: Article, new: Mapping[str, str]) -> Article:
    """Replace the ids of the article's uses after a new parse. `new` maps old ids to new ones."""

    def now(uses: Sequence[str]) -> tuple[str, ...]:
        return tuple(new.get(use, use) for use in uses)

    def renamed(meaning: ArticleMeaning) -> ArticleMeaning:
        examples = (
            replace(each, use=new.get(each.use or "", each.use)) for each in meaning.examples
        )
        return replace(meaning, uses=now(meaning.uses), examples=tuple(examples))

    return replace(article.with_each(renamed), unsorted=now(article.unsorted))


COMMANDS: dict[str, Callable[[Article, Decision], Article]] = {
    "add-meaning": _add,
    **dict.fromkeys(
        ("name-meaning", "define-meaning", "role", "link-meaning", "unlink-meaning"), _describe
    ),
    "merge-meanings": lambda article, decision: merged(article, decision.meanings),
    "split-meaning": _split,
    "order-meanings": _order,
    "delete-meaning": lambda article, decision: deleted(article, decision.meaning),
    "assign": _assign,
    "unassign": lambda article, decision: unlabelled(article, set(decision.uses)),
    "spread": lambda article, _: replace(article, spread=True),
    **dict.fromkeys(("accept-idiom", "reject-idiom", "add-idiom"), _judge_idiom),
    "pin": lambda article, decision: pinned(article, decision.meaning or "", decision.value or ""),
    "review": lambda article, _: article,
}
