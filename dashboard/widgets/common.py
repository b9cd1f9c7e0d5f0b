"""What several pages have: the lexicon, pickers, links, messages and downloads.

Streamlit reads most labels as Markdown, so users' text goes only into `st.html`, escaped, and into
options and code, which it shows as they are.
"""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from urllib.parse import urlencode

import streamlit as st

from valgraph.dashboard.widgets import control_names
from valgraph.lexicon import Lexicon
from valgraph.model.entries import headwords
from valgraph.model.entries.entry import Entry, blank
from valgraph.model.errors import DatabaseError, NotFoundError, ValgraphError
from valgraph.model.grammar.slots import parse_headword, without_accents
from valgraph.model.loading.stored import DEMO_SOURCE, DEMO_VERBS
from valgraph.support.text import rows
from valgraph.views import demo_note, markup

MAY_CHANGE = "--changes" in sys.argv
_EMPTY = (
    "The lexicon is empty. Add a corpus on the Sources page, "
    "or run “valgraph demo” in a terminal to try it out."
)


@st.cache_resource
def lexicon() -> Lexicon:
    """One connection for every visitor. No page is cached, so a load shows at once."""
    return Lexicon()


def stored_entry(lang: str, lemma: str) -> Entry:
    """The entry of just this lemma as it now stands, which is blank if there is none."""
    with suppress(NotFoundError):
        if (entry := lexicon().entry(lemma, lang)).lemma == lemma:
            return entry
    return blank(lang, lemma)


def say(text: str) -> None:
    """A message."""
    st.html(markup.note(text))


def show_error(error: ValgraphError) -> None:
    """What went wrong, with controls where the library names options."""
    st.html(markup.note(control_names.named(str(error)), is_error=True))


@contextmanager
def errors_shown() -> Iterator[None]:
    """End the block with a message if it raises an error of ours."""
    try:
        yield
    except ValgraphError as error:
        show_error(error)
        if isinstance(error, DatabaseError):
            st.button("Connect again", on_click=st.session_state.update, args=[{"lost": True}])
            st.stop()


def reconnect() -> None:
    """After “Connect again”, wait for the database in place of the page that has the error."""
    if st.session_state.pop("lost", False):
        with st.empty(), st.spinner("Connecting to Neo4j"), suppress(DatabaseError):
            lexicon().close()
            lexicon().sources()
        st.rerun()


def address(page: str, **parameters: object) -> str:
    """A link to a view, by default in the language of this one."""
    parameters = {"lang": st.query_params.get("lang")} | parameters
    return f"./{page}?{urlencode({k: v for k, v in parameters.items() if v is not None})}"


def verb_link(lang: str, lemma: str) -> markup.Html:
    """A lemma that leads to its entry."""
    return markup.anchor(lemma, address("", lang=lang, verb=lemma))


def lines_of(lang: str, verb: str) -> Callable[..., str]:
    """What gives the address of some of a verb's lines."""
    return partial(address, "concordance", lang=lang, verb=verb)


def corpus(entry: Entry, verb: str) -> markup.Corpus:
    """What makes the counts of an entry open their lines, and its examples cite their documents."""
    return markup.Corpus(lines_of(entry.lang, verb), lexicon().cited(entry))


def headword(entry: Entry) -> str:
    """What was asked for of the picked entry: its lemma, or the name of one of its headwords."""
    return _spelt(entry, st.session_state["verb"])


def _spelt(entry: Entry, typed: str) -> str:
    lemma, marked = parse_headword(typed)
    if without_accents(lemma) != without_accents(entry.lemma):
        return typed.strip()
    return headwords.of_verb(entry, True).name if marked else entry.lemma


def showing(key: str, value: str | None) -> str:
    """Give a widget's key this value. Setting it anew would wipe what is being typed."""
    if st.session_state.get(key, ...) != value:
        st.session_state[key] = value
    return key


def arrive(page: str) -> None:
    """Carry the language to the next page, whose address Streamlit starts afresh."""
    st.session_state["has just arrived"] = st.session_state.get("last page", page) != page
    st.session_state["last page"] = page
    if lang := st.query_params.get("lang", st.session_state.get("last language")):
        set_language(lang)


def set_language(lang: str) -> None:
    """Make it the language of this page and the following ones."""
    st.session_state["last language"] = lang
    if st.query_params.get("lang") != lang:
        st.query_params["lang"] = lang


def pick_language() -> str | None:
    """The language in the address, or a picked one. An empty lexicon says so instead."""
    if not (langs := lexicon().languages()):
        say(_EMPTY)
        return None
    lang = st.query_params["lang"] if st.query_params.get("lang") in langs else langs[0]
    set_language(lang)
    if len(langs) > 1:
        st.session_state["language"] = lang
        st.selectbox(
            "Language",
            langs,
            key="language",
            on_change=lambda: set_language(st.session_state["language"]),
            width=110,
        )
    return lang


def type_verb(
    label: str = "Verb", key: str = "verb", on_change: Callable[[], None] | None = None
) -> str:
    """What is typed in a search field that the address keeps."""
    return st.text_input(
        label,
        key=key,
        bind="query-params",
        on_change=on_change,
        placeholder="Type a verb, with or without accents",
    ).strip()


def best_match(typed: str, lang: str, address_of: Callable[[str], str]) -> str:
    """The headword that was typed, perhaps without its accents.

    Other verbs are only offered, as links. `address_of` gives the address of the present page with
    one of them in place of what was typed.
    """

    def link(verb: str) -> markup.Html:
        return markup.anchor(verb, address_of(verb))

    try:
        entry = lexicon().entry(typed, lang)
    except NotFoundError:
        entry = None
    lemma, named = (entry.lemma, entry.idiom_named(typed)) if entry else (None, None)
    if named:
        st.html(f"<small>An idiom of {link(lemma or '')}</small>")
    found = () if named else (verb.lemma for verb in lexicon().search(typed, lang))
    if others := [link(each) for each in found if each != lemma]:
        st.html(
            f"<small>{'Also' if lemma else 'Verbs with this text'}: {', '.join(others)}</small>"
        )
    # A verb's own idioms are in its entry, and those that merely hold its letters are no help.
    idioms = () if entry and not named else lexicon().search_idioms(typed, lang)
    if links := [link(each.label) for each in idioms if each.verb != lemma]:
        st.html(f"<small>Idioms with this text: {', '.join(links)}</small>")
    return _spelt(entry, typed) if entry and not named else typed


def pick_entry(
    page: str,
    on_change: Callable[[], None] | None = None,
    keeps: Iterable[str] = (),
    before_search: Callable[[str], None] = lambda lang: None,
) -> Entry | None:
    """The entry of the verb that is searched for; before a search, links to the commonest.

    The verb stays chosen from page to page. Links to other verbs stay on `page`, and carry over
    the parameters that `keeps` names. `before_search` draws more for the language, above the links.
    """
    with st.container(horizontal=True):
        if not (lang := pick_language()):
            return None
        last_lang, last_verb = st.session_state.get("last verb", (lang, ""))
        is_left_out = st.session_state["has just arrived"] and "verb" not in st.query_params
        if is_left_out and last_verb and last_lang == lang:
            st.session_state["verb"] = last_verb
        typed = type_verb(on_change=on_change)
        st.session_state["last verb"] = lang, typed
    if not page and any(
        (each.name, each.lang) == (DEMO_SOURCE, lang) for each in lexicon().sources()
    ):
        verbs = ", ".join(verb_link(lang, verb) for verb in DEMO_VERBS)
        about = f"{demo_note.SAMPLE} {demo_note.WITH_SENTENCES} {verbs}. {demo_note.REAL_CORPUS}"
        st.html(f'<div class="vg-note">{about}</div>')
    kept = {name: st.query_params.get(name) for name in keeps}

    def address_of(verb: str) -> str:
        return address(page, lang=lang, verb=verb, **kept)

    if typed:
        with st.container(gap="xxsmall"):  # always there, so that what follows keeps its place
            return lexicon().entry(best_match(typed, lang, address_of), lang)
    before_search(lang)
    links = (
        markup.anchor(verb.lemma, address_of(verb.lemma))
        for verb in lexicon().search("", lang, limit=100)
    )
    st.html(f"{markup.heading(3, 'The commonest verbs')}<p>{', '.join(links)}</p>")
    return None


def downloads(table: rows.Rows | Callable[[], rows.Rows], name: str) -> None:
    """Buttons that give rows as the command line would. A function is called at the click."""

    def text(as_text: Callable[[rows.Rows], str]) -> str:
        return as_text(table() if callable(table) else table)

    with st.container(horizontal=True):
        for kind, as_text in (("csv", rows.as_csv), ("json", rows.as_json)):
            st.download_button(
                f"Download {kind.upper()}",
                partial(text, as_text),
                f"{name}.{kind}",
                on_click="ignore",
            )


def names_axis(field: str, **axis: object) -> dict[str, object]:
    """A chart's axis of names in the order given, none of them hidden or shifted."""
    labels = {"labelLimit": 320, "labelOverlap": False, "labelFlush": False}
    return {"field": field, "type": "nominal", "sort": None, "title": None, "axis": labels | axis}
