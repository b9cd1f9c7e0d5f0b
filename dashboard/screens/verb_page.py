"""The page of a verb's entry."""

from functools import partial

import streamlit as st

from valgraph.dashboard.screens import curation_page
from valgraph.dashboard.widgets import common, decision_buttons, decision_requests, graphs
from valgraph.model.counts import figure
from valgraph.model.entries.entry import Entry
from valgraph.model.entries.schemata import Schema
from valgraph.views import markup, summaries
from valgraph.views.articles import article, article_markup
from valgraph.views.partner_table import side_by_side
from valgraph.views.plurals import counted

_DROPPED_SHOWN = 200
_CANDIDATES_SHOWN = 30
_IDIOMS_SHOWN = 15  # each has buttons, and hundreds of those are slow to draw


def page() -> None:
    """Draw the Verb page, on which an entry is read and its analysis is corrected."""
    decision_requests.handle_request()
    if not (entry := common.pick_entry("")):
        return
    st.html(f"<style>{article_markup.STYLE}</style>")
    with st.container(horizontal=True, vertical_alignment="center"):
        lines = markup.Corpus(common.lines_of(entry.lang, entry.lemma))
        words = article.headwords(entry)
        st.html(article_markup.title(entry, words, partial(_address, entry), lines))
        decision_requests.signature()
        decision_buttons.entry_buttons(entry, entry.revision)
    decision_requests.verb_is_drawn()
    curation_page.changes(entry)
    views = {
        "Entry": _entry,
        "Analysis": _analysis,
        "Graph": _graph,
        "Dropped": _dropped,
        "Decisions": _decisions,
    }
    tabs = st.tabs(list(views), key="view", bind="query-params")
    for tab, view in zip(tabs, views.values(), strict=True):
        if tab.open:
            with tab:
                view(entry)


def _address(entry: Entry, verb: str) -> str:
    return common.address("", lang=entry.lang, verb=verb)


def _entry(entry: Entry) -> None:
    corpus = common.corpus(entry, common.headword(entry))
    comments = "".join(map(markup.note, entry.comments))
    words = article.headwords(entry)
    st.html(comments + article_markup.body(entry, words, corpus))


def _analysis(entry: Entry) -> None:
    revision, corpus = entry.revision, common.corpus(entry, common.headword(entry))
    comments = "".join(map(markup.note, entry.comments))
    st.html(comments + markup.overview(entry, partial(_address, entry), corpus))
    if entry.partners:
        with st.expander("Side by side with its partners"):
            st.html(markup.table(side_by_side([entry, *common.lexicon().partners(entry)])))
    if not entry.all_schemata:
        common.say("No schema of this verb is kept. “Dropped” tells why.")
    for heading, schemata in markup.sections(entry, corpus):
        st.html(heading)
        for schema in schemata:
            _card(entry, revision, schema, corpus)
    for idiom in entry.idioms[:_IDIOMS_SHOWN]:
        with st.container(horizontal=True, vertical_alignment="center", key=f"idiom {idiom.key}"):
            st.html(markup.idiom_head(entry, idiom, corpus))
            decision_buttons.idiom_buttons(entry, revision, idiom)
        for schema in idiom.schemata:
            _card(entry, revision, schema, corpus)
    if rarer := entry.idioms[_IDIOMS_SHOWN:]:
        analysis = partial(common.address, "", lang=entry.lang, view="Analysis")
        links = (markup.anchor(each.label, analysis(verb=each.label)) for each in rarer)
        st.html(f"{markup.heading(2, 'Rarer idioms')}<p>{', '.join(links)}</p>")
    _candidates(entry, revision)


def _card(entry: Entry, revision: str, schema: Schema, corpus: markup.Corpus) -> None:
    with st.container(border=True, gap="xxsmall", key=f"card {schema.key}"):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.html(markup.schema_head(entry, schema, corpus))
            decision_buttons.schema_buttons(entry, revision, schema)
        st.html(markup.schema_body(entry, schema, corpus))


def _candidates(entry: Entry, revision: str) -> None:
    if entry.idiom_candidates:
        st.html(markup.heading(2, "Candidates for idioms", "their uses count for the plain verb"))
    # What a person rejected comes first, since it is what they may want back.
    ordered = sorted(entry.idiom_candidates, key=lambda idiom: idiom.status != "rejected")
    for idiom in ordered[:_CANDIDATES_SHOWN]:
        with st.container(horizontal=True, vertical_alignment="center", key=f"idiom {idiom.key}"):
            about = f"{counted(idiom.count, 'use')}; {summaries.about_idiom(idiom)}"
            st.html(markup.heading(3, idiom.label, about))
            decision_buttons.idiom_buttons(entry, revision, idiom)


def _graph(entry: Entry) -> None:
    st.caption(
        "The commonest schemata, their main compound frames, and the meanings that those express. "
        "A dashed line is an alternation."
    )
    st.graphviz_chart(graphs.entry_graph(entry))


def _dropped(entry: Entry) -> None:
    st.html(markup.quiet(summaries.dropped(entry)))
    decision_buttons.keep_dropped(entry, entry.revision)
    # What a person rejected comes first, since it is what they may want back.
    dropped = sorted(entry.dropped, key=lambda schema: schema.status != "rejected")
    st.html(markup.table([_verdict(entry, schema) for schema in dropped[:_DROPPED_SHOWN]]))
    if len(dropped) > _DROPPED_SHOWN:
        st.caption(f"These are the commonest {_DROPPED_SHOWN}. The download has all.")
    common.downloads(
        [summaries.verdict(each) for each in (*entry.all_schemata, *dropped)], "verdicts"
    )


def _verdict(entry: Entry, schema: Schema) -> dict[str, object]:
    lines = common.lines_of(entry.lang, entry.lemma)(schema=schema.key)
    count = markup.Figure(markup.anchor(figure(schema.count), lines))
    return summaries.verdict(schema) | {"schema": markup.key(schema.key), "count": count}


def _decisions(entry: Entry) -> None:
    curation_page.history(entry.lang, entry.lemma)
