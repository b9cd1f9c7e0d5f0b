"""The page on which an entry is written, with the verb's lines beside it.

The browser draws the editor and keeps what was typed, so that no key waits for the server. This
module gives it the article and a page of lines. The address says which lines are shown, as on the
Concordance page. Edits come back through `editor/inbox.py`.
"""

from typing import Any

import streamlit as st

from valgraph.dashboard.editor import components, suggesting
from valgraph.dashboard.screens import curation_page
from valgraph.dashboard.widgets import address_fields, common
from valgraph.model.entries import headwords
from valgraph.model.entries.entry import Entry
from valgraph.model.errors import InputError, NotFoundError
from valgraph.model.search.lines import Choice, Line, any_of, values_in
from valgraph.views.articles import article_markup, for_editor

PAGE_LINES = 50
_FILTERS = [name for name in Choice.__struct_fields__ if name not in ("order", "seed")]
# Keys of the session's state.
_KEY = "editor"  # the editor's component
_ORDER = "order of lines"  # the current filters, the ids of their lines, and any note on them


def page() -> None:
    """Draw the Editor page, on which a verb's article is written and its lines are labelled."""
    st.html(f"<style>{article_markup.STYLE}</style>")
    if not common.MAY_CHANGE:
        common.say("Curating is off here. “valgraph dashboard --changes” turns it on.")
        return
    entry = common.pick_entry("editor", _choose_all, before_search=curation_page.worklist)
    if entry:
        st.session_state.pop(_ORDER, None)
        _editor(entry.lang, entry.lemma, common.headword(entry), _next_verb(entry))


def _next_verb(entry: Entry) -> dict[str, str] | None:
    """Return the next verb on the worklist and its address, or None if there is no other verb.

    The first verb of the list follows the last.
    """
    others = sorted({each.lemma for each in common.lexicon().worklist(entry.lang)} - {entry.lemma})
    if not others:
        return None
    verb = next((each for each in others if each > entry.lemma), others[0])
    return {"verb": verb, "address": common.address("editor", verb=verb)}


@st.fragment
def _editor(lang: str, lemma: str, typed: str, next_verb: dict[str, str] | None) -> None:
    """Read a verb's article and lines, and give them to the editor in the browser as its `view`."""
    lexicon = common.lexicon()
    with common.errors_shown():
        # The decisions are read first, so that one made between the two reads counts as unseen.
        decisions = lexicon.decisions(lemma, lang, history=True)
        entry = lexicon.entry(lemma, lang)
        word = (typed != lemma and headwords.named(entry, typed)) or headwords.whole(entry)
        view = for_editor.of_article(lexicon.article(lemma, lang), entry, lexicon.cited(entry))
        view |= {
            "lang": lang,
            "verb": lemma,
            "typed": st.session_state["verb"].strip(),
            "headword": word.name,
            "isMarked": bool(word.marked or headwords.of_lemma(entry).marked),
            "seen": max((each.number for each in decisions), default=0),
            "news": [each.change for each in lexicon.worklist(lang, lemma)],
            "comments": entry.comments,
            "next": next_verb,
            "model": suggesting.ASKING and suggesting.ASKING.model,
            "addresses": {
                "entry": common.address("", verb=lemma),
                "history": common.address("", verb=lemma, view="Decisions"),
                "export": common.address("export", reviewed="true"),
            },
            **_lines(entry, word.name),
        }
        components.editor(
            key=_KEY, data=view, on_choose_change=_choose, on_refresh_change=lambda: None
        )


def _lines(entry: Entry, headword: str) -> dict[str, Any]:
    """Return the values for one page of the lines that the address selects.

    Their order is remembered in the session, so that they do not move while they are labelled.
    """
    if not all(map(entry.meaning_named, values_in(st.query_params.get("meaning")))):
        address_fields.drop(["meaning", "page"])  # it has been deleted, merged or emptied
    choice = {name: value for name in _FILTERS if (value := st.query_params.get(name))}
    wanted, found = (entry.lang, headword, choice), None

    def lines(**given: Any) -> Any:
        return common.lexicon().concordance(headword, None, entry.lang, **given)

    if st.session_state.get(_ORDER, [None])[0] != wanted:
        try:
            found = lines(order="unsure", **choice)
            st.session_state[_ORDER] = wanted, found.ids, found.why_empty
        except (InputError, NotFoundError) as error:
            st.session_state[_ORDER] = wanted, [], str(error)
    _, ids, note = st.session_state[_ORDER]
    number, pages = address_fields.page_of(len(ids), PAGE_LINES)
    shown = ids[(number - 1) * PAGE_LINES : number * PAGE_LINES]
    by_id: dict[str, Line] = {}
    if shown:
        own = found.with_ids(shown) if found else lines(use=any_of(shown))
        by_id = {line.id: line for line in own}
    return {
        "choice": choice,
        "lines": [for_editor.of_line(by_id[id]) for id in shown if id in by_id],
        "total": len(ids),
        "page": number,
        "pages": pages,
        "note": note,
    }


def _choose() -> None:
    """Put into the address what the browser asks for: other lines, or another page of them."""
    wanted = st.session_state[_KEY]["choose"]
    if "page" in wanted:
        address_fields.choose("page", wanted["page"])
        return
    _choose_all()
    st.session_state.pop(_ORDER, None)
    st.query_params.update({name: wanted[name] for name in _FILTERS if wanted.get(name)})


def _choose_all() -> None:
    """Remove all the filters from the address."""
    address_fields.drop([*_FILTERS, "page"])
