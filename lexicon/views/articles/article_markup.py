"""An article as HTML. What is rare is folded away, and everything from a user is escaped."""

import re
from collections.abc import Iterable, Sequence
from html import escape

from valgraph.model.counts import figure
from valgraph.model.entries.entry import Entry
from valgraph.model.entries.headwords import of_lemma
from valgraph.model.search.lines import any_of, any_schema
from valgraph.views import markup, summaries
from valgraph.views.articles import article
from valgraph.views.articles.article import Headword, Sense
from valgraph.views.articles.patterns import Complement, Pattern
from valgraph.views.markup import NO_CORPUS, Corpus, Html, Link, heading, more, quiet
from valgraph.views.plurals import counted

STYLE = """
.vg-article { max-width: 58rem; overflow-wrap: anywhere }
.vg-article section + section { margin-top: 1.5rem; padding-top: .6rem;
  border-top: 2px solid #8884 }
.vg-draft { background: #e2a33626 }
.vg-sense { margin: 1rem 0 }
.vg-sense .vg-sense { margin-left: 1.2rem }
.vg-sense > h3.vg-heading { font-size: 1.1rem }
.vg-definition { margin: .1rem 0; white-space: pre-line }
.vg-pattern { margin: .5rem 0 .5rem .4rem; padding-left: .8rem; border-left: 3px solid #4a90d955 }
.vg-pattern > b { font-weight: 600 }
.vg-slots { display: grid; grid-template-columns: fit-content(40%) 1fr; gap: 0 .8rem;
  margin: .1rem 0; font-size: .925rem }
.vg-slots dt { opacity: .75; font-weight: normal } .vg-slots dd { margin: 0 }
.vg-slots .vg-category { margin: 0 .2rem 0 0; font-size: .8rem }
.vg-slots .vg-category a { color: inherit }
.vg-sense > .vg-more, .vg-own { margin-left: .4rem }
.vg-idiom > summary { cursor: pointer; padding: .1rem 0 }
.vg-idiom > div { margin-left: 1rem; scroll-margin-top: 3rem }
@media print {
  :is(.vg-idiom, .vg-article section > .vg-more, .vg-sense > .vg-more)::details-content {
    content-visibility: visible }
  .vg-pattern .vg-more { display: none }
}
"""


def title(
    entry: Entry,
    words: Sequence[Headword],
    link: Link = lambda lemma: None,
    corpus: Corpus = NO_CORPUS,
) -> str:
    """Return the HTML heading of an entry, with its aspect, partners, counts and status.

    Args:
        entry: The entry.
        words: Its headwords, from `article.headwords`.
        link: What gives the address of a partner's entry.
        corpus: What links the counts to their lines.
    """
    name = article.title(entry, words)
    totals = summaries.totals(entry, name != entry.lemma)
    uses = ", ".join(_total(text, word.name, entry, corpus) for text, word in totals)
    facts = [escape(entry.lang), summaries.ASPECTS.get(entry.aspect or "", "")]
    facts += (
        f"{kind} {', '.join(markup.anchor(each, link(each)) for each in lemmas)}"
        for kind, lemmas in summaries.partners(entry).items()
    )
    facts.append(uses + escape(summaries.all_in_documents(entry)))
    kind = "vg-badge" if entry.reviewed else "vg-badge vg-draft"
    mark = f' <span class="{kind}">{escape(summaries.status(entry))}</span>'
    return heading(1, name, Html(" · ".join(filter(None, facts)) + mark))


def _total(text: str, headword: str, entry: Entry, corpus: Corpus) -> Html:
    """Return `text`, which is a headword's count, as a link to that headword's lines.

    The stray uses of `bać` without `się` get no link, because the name `bać` stands for `bać się`.
    """
    is_stray = headword == entry.lemma and of_lemma(entry).marked
    return Html(escape(text)) if is_stray else corpus.link(text, verb=headword)


def body(entry: Entry, words: Sequence[Headword], corpus: Corpus = NO_CORPUS) -> str:
    """Return the HTML of an entry's headwords, `words`, with their senses and idioms."""
    parts = [
        _headword(each, article.needs_heading(each, entry, words), corpus, entry) for each in words
    ]
    if not words:
        parts.append(f"<p>{quiet('No pattern is listed for this verb.')}</p>")
    return f'<div class="vg-article">{"".join(parts)}</div>'


def place_of(part: Headword | Sense) -> str:
    """Return the id of the HTML element of a headword or a sense, for use after `#` in a link.

    It is "" for a sense that is neither a meaning nor an idiom.
    """
    if isinstance(part, Headword):
        return "reflexive" if part.reflexive else "plain"
    idioms = (each.key for pattern in part.patterns for each in pattern.idioms)
    return part.meaning.id if part.meaning else re.sub(r"\W", "-", next(idioms, ""))


def _identified(part: Headword | Sense) -> str:
    """Return the `id` attribute for the element of a headword or a sense, or "" if it has no id."""
    return f' id="{escape(place_of(part))}"' if place_of(part) else ""


def _headword(word: Headword, is_headed: bool, corpus: Corpus, entry: Entry) -> str:
    lang = entry.lang

    def senses(some: Iterable[Sense]) -> str:
        return "".join(_sense(each, word.share(each), corpus, lang) for each in some)

    def idioms(some: Iterable[Sense]) -> str:
        return "".join(_idiom(each, word.is_only_idioms, corpus, lang) for each in some)

    uses = _total(counted(word.uses, "use"), word.text, entry, corpus) if word.uses else ""
    main, rarer = word.main_senses()
    parts = [heading(2, word.text, uses) * is_headed, senses(main)]
    parts.append(_folded("Rarer meanings", rarer, senses(rarer)))
    if word.idioms:
        main, rarer = word.main_idioms()
        parts += [heading(3, "Idioms"), idioms(main), _folded("More idioms", rarer, idioms(rarer))]
    if word.other_uses:
        parts.append(f'<p class="vg-others">{quiet(f"Other uses: {figure(word.other_uses)}")}</p>')
    return f"<section{_identified(word)}>{''.join(parts)}</section>"


def _folded(name: str, items: Sequence[object], content: str) -> str:
    return more(f"{name} ({len(items)})", content) if items else ""


def _uses(sense: Sense, corpus: Corpus) -> Html:
    text = counted(sense.uses, "use")
    ids = [each.meaning.id for each in (sense, *sense.senses) if each.meaning]
    return corpus.link(text, meaning=any_of(ids)) if ids and sense.uses else Html(text)


def _sense(sense: Sense, share: str, corpus: Corpus, lang: str) -> str:
    name = f"{sense.number}. {sense.title}" if sense.number else sense.title
    head = heading(3, name, Html(", ".join(filter(None, [escape(share), _uses(sense, corpus)]))))
    return f'<div class="vg-sense"{_identified(sense)}>{head}{content(sense, corpus, lang)}</div>'


def _idiom(sense: Sense, is_open: bool, corpus: Corpus, lang: str) -> str:
    name = f'<b lang="{escape(lang)}">{escape(sense.title)}</b> {quiet(_uses(sense, corpus))}'
    # The id is on the inner element, so that a link to it makes the browser unfold the idiom.
    return (
        f'<details class="vg-idiom"{" open" * is_open}><summary>{name}</summary>'
        f"<div{_identified(sense)}>{content(sense, corpus, lang)}</div></details>"
    )


def content(sense: Sense, corpus: Corpus, lang: str) -> str:
    """Return the HTML under a sense's heading: definition, patterns, examples and sub-senses."""

    def patterns(some: Iterable[Pattern]) -> str:
        return "".join(_pattern(each, not sense.is_its_pattern, corpus, lang) for each in some)

    labels = "".join(f'<span class="vg-badge">{escape(each)}</span> ' for each in sense.labels)
    said = labels + escape(sense.definition or "")
    parts = [f'<p class="vg-definition">{said}</p>'] if said else []
    under = [_sense(each, "", corpus, lang) for each in sense.senses]
    if sense.partner:
        parts.append(f"<div>{quiet('Aspect partner: ' + sense.partner)}</div>")
    if sense.meaning:
        corpus = corpus.of(meaning=sense.meaning.id)
        if sense.meaning.links:
            parts.append(f"<div>{quiet('See ' + ', '.join(sense.meaning.links))}</div>")
    main, rarer = sense.main_patterns()
    parts += [patterns(main), _folded("Rarer patterns", rarer, patterns(rarer))]
    own = markup.sentences(sense.examples, corpus, with_pins=False)
    return "".join(
        [*parts, f'<div class="vg-own" lang="{escape(lang)}">{own}</div>' * bool(own), *under]
    )


def _pattern(pattern: Pattern, is_headed: bool, corpus: Corpus, lang: str) -> str:
    own, language = (
        corpus.of(schema=any_schema(each.key for each in pattern.schemata)),
        f'lang="{escape(lang)}"',
    )
    opinion = f'<span class="vg-badge">{escape(pattern.opinion)}</span> ' if pattern.opinion else ""
    head = (
        f'<b {language} title="{escape(pattern.notation)}">{escape(pattern.text)}</b> '
        + opinion
        + quiet(own.link(figure(pattern.uses)) if pattern.uses else "0")
    )
    slots = "".join(_complement(each, own) for each in pattern.complements)
    main = pattern.main_examples
    others = pattern.examples[len(main) :]
    parts = [
        head * is_headed,
        f'<dl class="vg-slots">{slots}</dl>' * bool(slots),
        f"<div {language}>{markup.sentences(main, corpus)}</div>",
        _folded(
            "More examples", others, f"<div {language}>{markup.sentences(others, corpus)}</div>"
        ),
    ]
    return f'<div class="vg-pattern">{"".join(parts)}</div>'


def _complement(complement: Complement, corpus: Corpus) -> str:
    role = f' <span class="vg-badge">{escape(complement.role)}</span>' if complement.role else ""
    own = NO_CORPUS if complement.is_written else corpus.of(slot=any_of(complement.forms))
    categories = "".join(
        markup.category(name, own.link(name, category=name)) for name in complement.categories
    )
    concepts = quiet(f"({', '.join(complement.concepts)}) ") if complement.concepts else ""
    sets = "".join(
        f'<div class="vg-set"><i>{escape(each.text)}</i> '
        f"{quiet(corpus.link(figure(each.uses), slot=each.slot, filler=any_of(each.words)))}</div>"
        for each in complement.sets
    )
    fillers = ", ".join(own.link(word, filler=word) for word in complement.fillers)
    said = f"{categories}{concepts}{sets}<i>{fillers}</i>"
    return f"<dt>{escape(complement.words)}{role}</dt><dd>{said}</dd>"


def in_notebook(entry: Entry) -> str:
    """Return an entry as HTML that brings its own style: comments, article and folded analysis."""
    comments = "".join(map(markup.note, entry.comments))
    analysis = more("Analysis: schemata, compound frames and evidence", markup.analysis(entry))
    words, style = article.headwords(entry), f"<style>{markup.STYLE}{STYLE}</style>"
    return style + title(entry, words) + comments + body(entry, words) + analysis


def show_entries_in_notebooks() -> None:
    """Give `Entry` the method by which Jupyter displays it.

    The method is added from here because the package `model` knows nothing of display.
    """
    Entry._repr_html_ = in_notebook  # type: ignore[attr-defined]
