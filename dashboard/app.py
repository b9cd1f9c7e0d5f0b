"""The script that Streamlit runs: pick a verb, and see its entry."""

import streamlit as st

from valgraph.dashboard import markup
from valgraph.lexicon import Lexicon
from valgraph.model import summaries
from valgraph.model.entry import Entry, figure
from valgraph.model.errors import ValgraphError


@st.cache_resource
def shared_lexicon() -> Lexicon:
    """One connection for every visitor."""
    return Lexicon()


def pick_verb(lexicon: Lexicon) -> Entry | None:
    """The entry chosen in the page's fields, which start from its address and keep that current."""
    verbs = sorted(lexicon.verbs(), key=lambda verb: -verb.count)
    if not verbs:
        st.info("The lexicon is empty. Run `valgraph demo`, or add a corpus with `valgraph load`.")
        return None
    asked = st.session_state.setdefault("asked", st.query_params.to_dict())
    langs = list(dict.fromkeys(verb.lang for verb in verbs))
    left, right = st.columns([1, 5])
    lang = left.selectbox(
        "Language", langs, langs.index(asked["lang"]) if asked.get("lang") in langs else 0
    )
    lemmas = [verb.lemma for verb in verbs if verb.lang == lang]
    wanted = asked.get("verb") if asked.get("lang", lang) == lang else None
    if wanted and wanted not in lemmas:
        lemmas.insert(0, wanted)
    lemma = right.selectbox("Verb", lemmas, lemmas.index(wanted) if wanted else 0)
    st.query_params.update(lang=lang, verb=lemma)
    return lexicon.entry(lemma, lang)


def show_entry(entry: Entry) -> None:
    """Each schema with its compound frames and examples."""
    st.html(markup.heading(1, entry.lemma, f"{figure(entry.count)} uses"))
    for schema in entry.schemata:
        with st.container(border=True):
            share = f"{figure(schema.count)} uses, {summaries.percent(schema.count, entry.count)}"
            st.html(
                markup.heading(3, summaries.heading(schema), share)
                + markup.quiet(summaries.evidence(schema))
            )
            main = summaries.main_compounds(schema)
            if main:
                st.html(markup.frames_table(schema, main))
            if rest := schema.compound_frames[len(main) :]:
                st.expander(f"{len(rest)} rarer compound frames").html(
                    markup.frames_table(schema, rest, with_fillers=False)
                )
            if schema.examples:
                st.html("".join(map(markup.sentence, schema.examples)))
    if entry.dropped:
        st.caption(summaries.dropped(entry))


def main() -> None:
    """Draw the page."""
    st.set_page_config(page_title="valgraph", layout="wide")
    st.html(markup.STYLE)
    try:
        if entry := pick_verb(shared_lexicon()):
            show_entry(entry)
    except ValgraphError as error:
        st.container(border=True).text(f"{error}")


if __name__ == "__main__":
    main()
