"""What several pages need: the lexicon, the language and verb fields, links, messages, downloads.

Streamlit reads most labels as Markdown. So text from users goes only into `st.html`, escaped, or
into options and code blocks, which Streamlit shows as they are.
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

# Whether visitors may change the lexicon. By default a shared dashboard does not let them.
MAY_CHANGE = "--changes" in sys.argv
_EMPTY = (
    "The lexicon is empty. Add a corpus on the Sources page, "
    "or run “valgraph demo” in a terminal to try it out."
)


@st.cache_resource
def lexicon() -> Lexicon:
    """Return the one `Lexicon` that all visitors share.

    Only this connection is cached, and no page is, so the result of a load shows at once.
    """
    return Lexicon()


def stored_entry(lang: str, lemma: str) -> Entry:
    """Return the current entry of exactly this lemma, or a blank entry if it has none."""
    with suppress(NotFoundError):
        if (entry := lexicon().entry(lemma, lang)).lemma == lemma:
            return entry
    return blank(lang, lemma)


def say(text: str) -> None:
    """Show a message in a box."""
    st.html(markup.note(text))


def show_error(error: ValgraphError) -> None:
    """Show an error's message, with the names of controls in place of command-line options."""
    st.html(markup.note(control_names.named(str(error)), is_error=True))


@contextmanager
def errors_shown() -> Iterator[None]:
    """Catch a `ValgraphError` in the block, and show its message.

    A `DatabaseError` also gets the button “Connect again”, and stops the drawing of the page.
    """
    try:
        yield
    except ValgraphError as error:
        show_error(error)
        if isinstance(error, DatabaseError):
            st.button("Connect again", on_click=st.session_state.update, args=[{"lost": True}])
            st.stop()


def reconnect() -> None:
    """If “Connect again” was clicked, show a spinner while connecting, and then redraw the page."""
    if st.session_state.pop("lost", False):
        with st.empty(), st.spinner("Connecting to Neo4j"), suppress(DatabaseError):
            lexicon().close()
            lexicon().sources()
        st.rerun()


def address(page: str, **parameters: object) -> str:
    """Return the relative address of a page with these parameters, leaving out any that are None.

    The Verb page is "". The language is the current one, unless `lang` is given.
    """
    parameters = {"lang": st.query_params.get("lang")} | parameters
    return f"./{page}?{urlencode({k: v for k, v in parameters.items() if v is not None})}"


def verb_link(lang: str, lemma: str) -> markup.Html:
    """Return a lemma as a link to its entry."""
    return markup.anchor(lemma, address("", lang=lang, verb=lemma))


def lines_of(lang: str, verb: str) -> Callable[..., str]:
    """Return a function from the fields of a `Choice` to the address of those lines of a verb."""
    return partial(address, "concordance", lang=lang, verb=verb)


def corpus(entry: Entry, verb: str) -> markup.Corpus:
    """Return the `Corpus` that links counts to the lines of `verb`, and cites the examples."""
    return markup.Corpus(lines_of(entry.lang, verb), lexicon().cited(entry))


def headword(entry: Entry) -> str:
    """Return the headword or idiom of this entry that is in the Verb field, such as `uczyć się`."""
    return _spelt(entry, st.session_state["verb"])


def _spelt(entry: Entry, typed: str) -> str:
    """Return a typed headword in the entry's spelling. Other text, such as an idiom, is kept."""
    lemma, marked = parse_headword(typed)
    if without_accents(lemma) != without_accents(entry.lemma):
        return typed.strip()
    return headwords.of_verb(entry, True).name if marked else entry.lemma


def showing(key: str, value: str | None) -> str:
    """Make the widget with this key show `value`, and return the key.

    The value is set only if it differs, since setting it again would wipe what is being typed.
    """
    if st.session_state.get(key, ...) != value:
        st.session_state[key] = value
    return key


def enter_page(page: str) -> None:
    """Record whether the visitor has just come to this page, and carry the language over to it.

    Streamlit drops the parameters of the address when the page changes.
    """
    st.session_state["has just arrived"] = st.session_state.get("last page", page) != page
    st.session_state["last page"] = page
    if lang := st.query_params.get("lang", st.session_state.get("last language")):
        set_language(lang)


def set_language(lang: str) -> None:
    """Make `lang` the language of this page and of the pages that are visited next."""
    st.session_state["last language"] = lang
    if st.query_params.get("lang") != lang:
        st.query_params["lang"] = lang


def pick_language() -> str | None:
    """Return the current language, and draw a picker for it if the lexicon has several.

    If the lexicon is empty, show a message that says so, and return None.
    """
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
    """Draw a field for a verb, bound to the address's parameter `key`, and return its text."""
    return st.text_input(
        label,
        key=key,
        bind="query-params",
        on_change=on_change,
        placeholder="Type a verb, with or without accents",
    ).strip()


def best_match(typed: str, lang: str, address_of: Callable[[str], str]) -> str:
    """Return the typed headword with its accents restored, and draw links to other matches.

    Text that names no verb is returned as it is, and is never replaced by a similar verb.
    `address_of` gives the address of the present page with another verb in place of the typed one.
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
    # If a verb was found, no idioms are searched for. Its own are in its entry, and those that
    # merely contain its letters are no help.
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
    """Draw the language and verb fields, and return the entry of the typed verb.

    While no verb is typed, draw links to the commonest verbs and return None. The verb stays chosen
    from page to page. A verb that has no entry raises `NotFoundError`.

    Args:
        page: The path of the present page, on which the links to other verbs stay.
        on_change: What to call when another verb is typed.
        keeps: The parameters of the address that those links carry over.
        before_search: What to call with the language, to draw more above the commonest verbs.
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
    """Draw buttons that download a table as CSV or JSON, written as the command line writes it.

    If `table` is a function, it is called only at the click. `name` is the file's name without its
    ending.
    """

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
    """Return a Vega-Lite axis that shows the names in `field` in the order of the data.

    No name is hidden or shifted. `axis` adds further properties of the axis.
    """
    labels = {"labelLimit": 320, "labelOverlap": False, "labelFlush": False}
    return {"field": field, "type": "nominal", "sort": None, "title": None, "axis": labels | axis}
