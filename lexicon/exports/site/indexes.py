"""The site's lists of verbs, of idioms and of patterns. search.js narrows each as one types."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from html import escape

from msgspec.structs import replace

from valgraph.analytics.patterns import plain_words
from valgraph.model.counts import Count, figure
from valgraph.model.entries.entry import Entry
from valgraph.model.grammar.alphabets import alphabetical
from valgraph.views import markup
from valgraph.views.articles.article import Headword, Sense
from valgraph.views.articles.article_markup import place_of
from valgraph.views.articles.patterns import Pattern
from valgraph.views.plurals import counted

# This stands for the verb in the index of patterns, as in `~ na kogoś/coś`.
_ANY_VERB = "~"
_UNREVIEWED = '<abbr title="not reviewed">°</abbr>'


class Indexes:
    """Collects the site's three indexes entry by entry, so that no entry has to stay in memory.

    If `with_lang` is true, each item also names its language.
    """

    def __init__(self, with_lang: bool) -> None:
        self._with_lang = with_lang
        # Each verb and idiom is a pair of its sort key and its HTML.
        self._verbs: list[tuple[str, str]] = []
        self._idioms: list[tuple[str, str]] = []
        # For each pattern, the count and the link of each verb that has it, by the verb's address.
        self._patterns: defaultdict[str, dict[str, tuple[Count, str]]] = defaultdict(dict)

    def add(self, entry: Entry, words: Sequence[Headword], address: str) -> None:
        """Add an entry to the indexes. `words` are its headwords, and `address` is its page's."""
        lang, mark = f"{entry.lang}, " * self._with_lang, _UNREVIEWED * (not entry.reviewed)

        def link(text: str, part: Headword | Sense | None) -> str:
            place = f"#{place_of(part)}" if part and place_of(part) else ""
            return markup.anchor(text, address + place) + mark

        def item(
            text: str, part: Headword | Sense | None, uses: Count, *also: str
        ) -> tuple[str, str]:
            others = "".join(
                f"<span hidden>{escape(each)}</span>" for each in also if each not in text
            )
            return alphabetical(entry.citing.alphabet)(
                text
            ), f"{link(text, part)} {markup.quiet(lang + figure(uses))}{others}"

        if not words:
            self._verbs.append(item(entry.lemma, None, entry.count))
        for word in words:
            self._verbs.append(item(word.text, None if word is words[0] else word, word.uses))
            for sense in (
                one for each in (*word.senses, *word.idioms) for one in (each, *each.senses)
            ):
                if any(sense is each for each in word.idioms) or (
                    sense.meaning and sense.meaning.idiom
                ):
                    names = (
                        name
                        for p in sense.patterns
                        for name in (p.text, *(i.label for i in p.idioms))
                    )
                    self._idioms.append(item(sense.title, sense, sense.uses, *dict.fromkeys(names)))
                for pattern in (each for each in sense.patterns if "=" not in each.notation):
                    verbs = self._patterns[lang + _of_any_verb(entry, pattern)]
                    before, first = verbs.get(address, (0, link(word.text, sense)))
                    verbs[address] = before + pattern.uses, first

    def verbs(self) -> str:
        """Return the HTML index of headwords, with idioms hidden until a search finds them."""
        items = [f"<li>{text}</li>" for _, text in sorted(self._verbs)]
        items += (f'<li class="extra" hidden>{text}</li>' for _, text in sorted(self._idioms))
        return _searched("verbs", "a verb or an idiom", len(self._verbs), items)

    def idioms(self) -> str:
        """Return the HTML index of idioms."""
        items = [f"<li>{text}</li>" for _, text in sorted(self._idioms)]
        return _searched("idioms", "an idiom", len(items), items)

    def patterns(self) -> str:
        """Return the HTML index of patterns, each with the verbs that have it.

        The patterns of the most verbs come first, and under each the verbs with the most uses.
        """
        ordered = sorted(self._patterns.items(), key=lambda each: (-len(each[1]), each[0]))
        items = [
            f"<li><details><summary><b>{escape(text)}</b> {markup.quiet(counted(len(own), 'verb'))}"
            f"</summary><p>{_by_uses(own.values())}</p></details></li>"
            for text, own in ordered
        ]
        return _searched("patterns", f"a pattern; {_ANY_VERB} is the verb", len(items), items)


def _of_any_verb(entry: Entry, pattern: Pattern) -> str:
    """Word a pattern with `~` in place of its verb, so that different verbs can share it."""
    citing = replace(entry.citing, third="", third_reflexive="")
    return plain_words.pattern(citing, _ANY_VERB, pattern.positions)


def _by_uses(verbs: Iterable[tuple[Count, str]]) -> str:
    ordered = sorted(verbs, key=lambda each: -each[0])
    return ", ".join(f"{link} <small>{figure(uses)}</small>" for uses, link in ordered)


def _searched(name: str, what: str, size: int, items: Iterable[str]) -> str:
    """Return an HTML list with the id `name`, under a search field that says “Find `what`”."""
    lines = "\n".join(items)
    return f"""
<form role="search" hidden><input type="search" aria-label="Find {what}" placeholder="Find {what}"
 autocomplete="off" autocapitalize="none" spellcheck="false"></form>
<p class="vg-quiet">Listed: <span role="status">{figure(size)}</span>. A figure is a number of uses,
and ° marks what nobody has reviewed.</p>
<ul id="{name}" class="index">
{lines}</ul>
<script src="search.js"></script>"""
