"""An article as the YAML file that its author edits.

Everything that comes from the corpus, such as counts and sentences, is written as comments.
"""

from collections.abc import Iterator
from typing import Any

import msgspec
import yaml

from valgraph.analytics.patterns.fitting import patterns_of
from valgraph.model.counts import figure
from valgraph.model.curation.article import Article, ArticleMeaning
from valgraph.model.entries.entry import Entry
from valgraph.model.entries.meanings import Meaning
from valgraph.model.entries.schemata import Example
from valgraph.views import summaries
from valgraph.views.articles.patterns import shown
from valgraph.views.plurals import counted

_RULES_A_LINE = 4
# How many sentences are proposed as examples for each pattern. An idiom's pattern gets one.
_PROPOSED_EXAMPLES = 3
# How many of the schemata that fit no pattern are named in a comment.
_UNFITTED = 6
# The fields of a meaning that are written as they are, in this order, before its patterns.
_PLAIN_FIELDS = (
    "name",
    "idiom",
    "variants",
    "headword",
    "wording",
    "definition",
    "labels",
    "links",
    "roles",
)


def as_yaml(article: Article, entry: Entry | None) -> str:
    """Return the text of an article's YAML file.

    If `entry`, the entry that has this article, is given, comments add its counts and sentences.
    """
    lines = [_comment(_header(entry)).lstrip()] if entry else []
    lines += (
        _field(name, getattr(article, name))
        for name in ("verb", "lang", "revision", "spread")
        if getattr(article, name)
    )
    lines += _Meanings(article, entry).lines(article.meanings)
    lines += _ids("unsorted", article.unsorted)
    return "".join(f"{line.rstrip()}\n" for line in lines)


def _header(entry: Entry) -> str:
    uses = f"{counted(entry.count, 'use')}, {figure(entry.unsorted)} of them unsorted"
    return f"{summaries.status(entry)}; {uses}. Comments are not saved."


def _value(value: object) -> str:
    """Return a value as YAML on one line, in quotes wherever any YAML reader would need them."""
    style = '"' if isinstance(value, str) and not value.isprintable() else None
    plain = msgspec.to_builtins(value)
    text = yaml.dump(
        plain,
        Dumper=yaml.CSafeDumper,
        allow_unicode=True,
        width=2**30,
        default_style=style,
        default_flow_style=True,
        sort_keys=False,
    )
    return text.removesuffix("...\n").strip()


def _field(name: str, value: object, note: str = "") -> str:
    return f"{name}: {_value(value)}{_comment(note)}"


def _comment(text: str) -> str:
    return "  # " + "".join(each if each.isprintable() else " " for each in text) if text else ""


def _ids(name: str, uses: tuple[str, ...]) -> list[str]:
    return [f"{name}:", *(f"  - {use}" for use in uses)] if uses else []


def _item(lines: list[str]) -> Iterator[str]:
    """Indent lines so that together they are one item of a YAML list."""
    return (f"{'    ' if number else '  - '}{line}" for number, line in enumerate(lines))


def _fields(record: Any, names: tuple[str, ...]) -> list[str]:
    return [_field(name, value) for name in names if (value := getattr(record, name))]


class _Meanings:
    """Writes the `meanings` of an article as lines of YAML, with comments from its entry."""

    def __init__(self, article: Article, entry: Entry | None) -> None:
        self._article, self._entry = article, entry
        self._counted = {each.id: each for each in entry.meanings} if entry else {}
        self._numbers = entry.numbers if entry else {}
        self._patterns = entry and patterns_of(entry)

    def lines(self, meanings: tuple[ArticleMeaning, ...]) -> Iterator[str]:
        yield "meanings:" if meanings else "meanings: []"
        for number, each in enumerate(meanings):
            yield from [""] * bool(number)
            yield from _item(list(self._meaning(each, self._counted.get(each.id or ""))))

    def _meaning(self, own: ArticleMeaning, meaning: Meaning | None) -> Iterator[str]:
        size = f"{self._numbers[meaning.id]}. {counted(meaning.count, 'use')}" if meaning else ""
        yield from [_field("id", own.id, size)] * bool(own.id)
        yield from _fields(own, _PLAIN_FIELDS)
        found, unfitted = self._patterns(meaning) if meaning and self._patterns else ([], [])
        views = [shown(self._entry, each, meaning, True) for each in found if self._entry]
        yield from ["patterns:"] * bool(own.patterns)
        for number, pattern in enumerate(own.patterns):
            view = views[number] if views else None
            lines = [_field("slots", pattern.slots, counted(view.uses, "use") if view else "")]
            lines += _fields(pattern, ("wording", "labels", "roles", "selects"))
            for each in view.complements if view and not own.idiom else ():
                words = [
                    *(f"{one.text} ({figure(one.uses)})" for one in each.sets),
                    ", ".join(each.fillers),
                ]
                if any(words):
                    lines.append(
                        _comment(f"{each.slot} is {'; '.join(filter(None, words))}").lstrip()
                    )
            yield from _item(lines)
        if unfitted:
            told = "; ".join(
                f"{each.schema.key} ({figure(each.count)})" for each in unfitted[:_UNFITTED]
            )
            yield _comment(f"These fit no pattern: {told}{'; …' * (len(unfitted) > _UNFITTED)}")
        proposed = [
            one for each in views for one in each.examples[: 1 if own.idiom else _PROPOSED_EXAMPLES]
        ]
        yield from self._examples(own, meaning, proposed)
        yield from self._rules(own)
        yield from _ids("uses", own.uses)
        yield from self.lines(own.meanings) if own.meanings else ()

    def _examples(
        self, own: ArticleMeaning, meaning: Meaning | None, proposed: list[Example]
    ) -> Iterator[str]:
        """Yield the lines of the author's examples, and then the `proposed` ones as comments.

        To take a proposed example, the author only has to delete the `# ` before it.
        """
        shown_ones = list(meaning.examples) if meaning else []
        is_whole = len(shown_ones) == len(own.examples)
        texts = {each.id: each.text for each in shown_ones}
        yield from ["examples:"] * bool(own.examples)
        for number, each in enumerate(own.examples):
            sentence = (
                shown_ones[number].text
                if is_whole
                else texts.get(each.use, "in no source" * bool(meaning))
            )
            lines = [_field("use", each.use, sentence)] if each.use else []
            yield from _item(lines + _fields(each, ("keep", "text")))
        if proposed := [each for each in proposed if each.id]:
            yield from ["# examples:"] * (not own.examples)
            yield from (f"#   - {_field('use', each.id, each.text)}" for each in proposed)

    def _rules(self, own: ArticleMeaning) -> Iterator[str]:
        """Yield the lines of a meaning's rules. A comment marks those that came from the draft."""
        drafted = {r.text for r in self._article.notes.rules if r.cue and r.meaning == own.id}
        note = "from the draft" * drafted.issuperset(own.rules)
        if own.rules and (note or not drafted):
            items = [_value([rule])[1:-1] for rule in own.rules]
            rows = [
                ", ".join(items[at : at + _RULES_A_LINE])
                for at in range(0, len(items), _RULES_A_LINE)
            ]
            lines = ("rules: [" + ",\n  ".join(rows) + "]").split("\n")
            yield from (lines[0] + _comment(note), *lines[1:])
        elif own.rules:
            yield "rules:"
            yield from (
                f"  - {_value(r)}{_comment('from the draft' * (r in drafted))}" for r in own.rules
            )
