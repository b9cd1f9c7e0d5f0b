"""What a revision has changed in an article, in words for its history."""

from collections.abc import Iterator, Mapping

from valgraph.model.counts import figure
from valgraph.model.curation.article import Article, ArticleMeaning

_MOST_NAMED = 12  # the most changes, or origins of moved uses, that are named one by one
_MOST_RULES = 3  # the most new rules of one meaning that are named one by one
# The fields whose change is reported only by naming the field.
_FIELDS = ("idiom", "variants", "headword", "labels", "links", "examples")


def between(old: Article, new: Article) -> list[str]:
    """List in words what differs between two versions of an article, such as `added “drink”`.

    Only the first few changes are named. A last phrase says how many more there are.
    """
    found = list(_changes(old, new))
    return found[:_MOST_NAMED] + [f"{len(found) - _MOST_NAMED} more changes"] * (
        len(found) > _MOST_NAMED
    )


def _changes(old: Article, new: Article) -> Iterator[str]:
    before, after = old.by_id, new.by_id
    for id, meaning in after.items():
        if id not in before:
            yield f"added “{meaning.title}”"
        yield from _of_meaning(before.get(id), meaning, id in new.notes.automatic)
    yield from (f"removed “{each.title}”" for id, each in before.items() if id not in after)
    orders = (
        [(each.id, parent and parent.id) for each, parent in one.walk() if each.id in other]
        for one, other in ((old, after), (new, before))
    )
    if next(orders) != next(orders):
        yield "rearranged the meanings"
    yield from _labels(old.unsorted, new.unsorted, "“none of these”")
    if old.spread != new.spread:
        yield f"turned spreading {'on' if new.spread else 'off'}"
    for key, status in new.notes.idioms.items():
        if status != old.notes.idioms.get(key):
            yield f"{status} the idiom {key}"


def _of_meaning(old: ArticleMeaning | None, new: ArticleMeaning, is_drafted: bool) -> Iterator[str]:
    """Yield a phrase for each change to one meaning. `old` is None if the meaning is new.

    If the meaning `is_drafted`, changes to its wording and patterns are not an author's, and are
    not mentioned.
    """
    title, was = f"“{new.title}”", old or ArticleMeaning()
    if old and old.name != new.name:
        yield f"renamed “{old.title}” to {title}"
    if was.definition != new.definition:
        yield (
            f"defined {title} as “{new.definition}”"
            if new.definition
            else f"took away the definition of {title}"
        )
    for slot in sorted(was.roles.keys() | new.roles.keys()):
        if was.roles.get(slot) != new.roles.get(slot):
            yield f"gave {slot} in {title} the role {new.roles.get(slot, 'of nothing')}"
    written = _FIELDS if is_drafted else ("wording", "patterns", *_FIELDS)
    if old and (fields := [name for name in written if getattr(old, name) != getattr(new, name)]):
        yield f"changed the {', '.join(fields)} of {title}"
    added = [each for each in new.rules if each not in was.rules]
    if len(added) > _MOST_RULES:
        yield f"gave {title} {len(added)} rules, such as {added[0]}"
    else:
        yield from (f"gave {title} the rule {each}" for each in added)
    yield from (f"took the rule {each} from {title}" for each in was.rules if each not in new.rules)
    yield from _labels(was.labelled, new.labelled, title)


def _labels(old: tuple[str, ...], new: tuple[str, ...], title: str) -> Iterator[str]:
    """Yield phrases for how many lines gained and lost the label `title`, given their ids."""
    if added := len(set(new) - set(old)):
        yield f"labelled {_counted(added, 'line')} {title}"
    if taken := len(set(old) - set(new)):
        yield f"took the label {title} from {_counted(taken, 'line')}"


def moves(
    counts: Mapping[tuple[str | None, str | None], float], titles: Mapping[str, str]
) -> list[str]:
    """List in words how uses have moved, with a phrase for each meaning that gained some.

    `counts` maps a pair of meanings' ids (from, to) to a number of uses, where None stands for the
    unsorted uses. `titles` maps each id to the meaning's title.
    """
    names: dict[str | None, str] = {
        None: "unsorted",
        **{id: f"“{title}”" for id, title in titles.items()},
    }
    sources: dict[str | None, list[tuple[float, str]]] = {}
    for (start, end), count in sorted(counts.items(), key=lambda each: (-each[1], str(each[0]))):
        sources.setdefault(end, []).append((count, names.get(start, "another meaning")))

    def origins(own: list[tuple[float, str]]) -> str:
        named = [f"{figure(count)} from {name}" for count, name in own[:_MOST_NAMED]]
        return (
            f"from {own[0][1]}"
            if len(own) == 1
            else f"({', '.join(named)}{', …' * (len(own) > _MOST_NAMED)})"
        )

    return [
        f"moved {_counted(sum(count for count, _ in own), 'use')} to {names[end]} {origins(own)}"
        for end, own in sources.items()
    ]


def _counted(count: float, noun: str) -> str:
    return f"{figure(count)} {noun}{'s' * (count != 1)}"
