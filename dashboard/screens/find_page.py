"""The page that finds the verbs that fit a search pattern."""

import streamlit as st
from msgspec.structs import asdict

from valgraph.dashboard.widgets import common, pattern_pickers
from valgraph.model.counts import figure
from valgraph.model.search.inventory import Inventory, Parts
from valgraph.model.search.patterns import (
    Finding,
    Match,
    Samples,
    Term,
    parse_pattern,
    write_pattern,
)
from valgraph.views import markup, summaries
from valgraph.views.glossary import explained


def page() -> None:
    """Draw the Find page, which lists the verbs and schemata that fit a pattern."""
    lexicon = common.lexicon()
    with st.container(horizontal=True):
        if not (lang := common.pick_language()):
            return
        pattern = st.text_input(
            "Pattern",
            key="pattern",
            bind="query-params",
            placeholder="Type a preposition, a word or a pattern, or pick below",
        )
        limit = st.selectbox("Rows", (100, 500, 5000), key="limit", bind="query-params", width=110)
    known, terms, picks = lexicon.slots(lang), [], st.container()
    with common.errors_shown():
        if pattern.strip():
            found = lexicon.finding(pattern, lang, limit)
            terms = parse_pattern(found.pattern)
            _show(found, pattern, lang)
        elif samples := lexicon.samples(lang):
            rows = [
                {"for example": _link(write_pattern(example)), "asks for": what}
                for what, example in _examples(samples, known).items()
            ]
            st.html(markup.table(rows))
    with picks:
        pattern_pickers.draw(terms, known)


def _link(pattern: str) -> markup.Html:
    return markup.anchor(pattern, common.address("find", pattern=pattern))


def _examples(samples: Samples, known: Inventory) -> dict[str, list[Term]]:
    """Return sample patterns that find something in this language, each under its description."""
    examples = {}
    if phrase := next((slot for slot in known.slots if slot.startswith("prepnp:")), None):
        examples["a preposition"] = [Term(Parts.of(phrase).word)]
        examples[explained(phrase)] = [Term(phrase)]
    if samples.category:
        examples["a category in a slot"] = [Term(samples.slot, samples.category)]
        examples["a category in any slot"] = [Term(None, samples.category)]
    if samples.word:
        examples["a word in a slot"] = [Term(samples.slot, word=samples.word)]
    if samples.slot:
        examples["the slots of one schema"] = parse_pattern(samples.schema)
    return examples


def _show(found: Finding, typed: str, lang: str) -> None:
    common.say(" ".join(found.remarks(typed)))
    if found.suggestions:
        st.html(f"Did you mean {' or '.join(map(_link, found.suggestions))}?")
    if not found.matches:
        return
    lexicon = common.lexicon()
    common.downloads(
        lambda: [asdict(each) for each in lexicon.find(found.pattern, lang, None)], "find"
    )
    st.html(markup.table([_row(each) for each in found.matches]))


def _row(match: Match) -> dict[str, object]:
    count = match.count
    return {
        "verb": common.verb_link(match.lang, match.headword),
        "schema": markup.Html(f"{markup.key(match.schema)} {markup.quiet(match.via)}"),
        "uses that fit": f"at most {figure(count)}" if match.at_most else count,
        "share": f"{summaries.percent(match.count, match.uses)} of {figure(match.uses)}",
        "": markup.bar(match.share, 1),
    }
