"""The page that sets two verbs, two sources or two sets of documents side by side."""

from collections.abc import Sequence
from functools import partial

import streamlit as st
from msgspec.structs import asdict

from valgraph.dashboard.widgets import address_fields, common
from valgraph.model.entries import headwords
from valgraph.model.entries.comparison import Difference
from valgraph.support.limits import MIN_USES
from valgraph.views import markup, summaries
from valgraph.views.plurals import counted

_SHOWN = 100  # rows of the table, until “Show all” is turned on
_PLOTTED = 20  # differences in the chart
_CARDS = 5  # schemata that are shown in full for each of two verbs


def page() -> None:
    """Draw the Compare page, which shows how the shares of schemata differ between two sides."""
    with st.container(horizontal=True):
        if not (lang := common.pick_language()):
            return
        kinds = {"Verbs": _verbs, "Sources": _sources, "Documents": _documents}
        kind = st.segmented_control(
            "Compare", kinds, default="Verbs", required=True, key="of", bind="query-params"
        )
    kinds[kind](lang)


def _verbs(lang: str) -> None:
    columns = dict(zip("ab", st.columns(2), strict=True))
    typed = {}
    for side, column in columns.items():
        with column:
            typed[side] = common.type_verb(f"Verb {side.upper()}", side)
    typed = {side: verb for side, verb in typed.items() if verb}

    def address_of(side: str, verb: str) -> str:
        return common.address("compare", **(typed | {side: verb}))

    chosen = []
    for side, verb in typed.items():
        with columns[side]:
            chosen.append(common.best_match(verb, lang, partial(address_of, side)))
    if len(chosen) < 2:
        st.caption("Type two verbs.")
        return
    first, second = chosen
    _show(common.lexicon().compare_verbs(first, second, lang), first, second, None)
    for column, verb in zip(st.columns(2), chosen, strict=True):
        entry, word = common.lexicon().entry(verb, lang), common.lexicon().headword(verb, lang)
        corpus, schemata = common.corpus(entry, verb), headwords.part_of(entry, word).all_schemata
        cards = "".join(markup.card(entry, schema, corpus) for schema in schemata[:_CARDS])
        uses = corpus.link(counted(word.uses, "use"))
        column.html(markup.heading(2, common.verb_link(lang, word.name), uses) + cards)


def _sources(lang: str) -> None:
    names = [source.name for source in common.lexicon().sources() if source.lang == lang]
    if len(names) < 2:
        common.say("This language has one source. Load another to compare them.")
        return
    with st.container(horizontal=True):
        first, second = address_fields.two_of("Source", ("first", "second"), names)
        verb, least = _which_verbs()
    found = common.lexicon().compare_sources(first, second, verb=verb, min_uses=least)
    _show_verbs(found, first, second, lang, verb)


def _documents(lang: str) -> None:
    fields = {name: own for name, own in common.lexicon().fields(lang).items() if len(own) > 1}
    if not fields:
        common.say("No field of this language's documents, such as author or date, has two values.")
        return
    with st.container(horizontal=True):
        field = address_fields.one_of("Field", "field", fields)
        first, second = address_fields.two_of("Value", ("one", "other"), fields[field])
        verb, least = _which_verbs()
    found = common.lexicon().compare_documents(
        field, first, second, lang, verb=verb, min_uses=least
    )
    sizes = (counted(fields[field][value], "document") for value in (first, second))
    st.html(markup.quiet(f"{' against '.join(sizes)}. {summaries.unit(found)}"))
    _show_verbs(found, first, second, lang, verb)


def _which_verbs() -> tuple[str | None, int]:
    """Draw two fields, and return the one verb to compare, if any, and the least uses of a verb."""
    verb = common.type_verb("Only this verb") or None
    return verb, st.number_input(
        "Least uses in both", 1, value=MIN_USES, key="least", bind="query-params"
    )


def _show_verbs(
    found: Sequence[Difference], first: str, second: str, lang: str, verb: str | None
) -> None:
    if found and not verb:
        sure = sum(each.surely > 0 for each in found)
        common.say(f"Differing beyond chance: {sure:,} of {counted(len(found), 'verb')}.")
    _show(found, first, second, lang)


def _show(found: Sequence[Difference], first: str, second: str, lang: str | None) -> None:
    """Draw the chart and the table of the differences between the sides `first` and `second`.

    With a `lang`, the table has a column of verbs, which link to their entries in that language.
    """
    if not found:
        common.say("Nothing has enough uses on both sides.")
        return
    _plot(found[:_PLOTTED])
    st.caption(
        "A schema's share in A less its share in B, in percentage points. "
        "The intervals hold all together with 95% confidence."
    )
    with st.container(horizontal=True, vertical_alignment="center"):
        limit = _SHOWN
        if len(found) > _SHOWN and st.toggle("Show all", key="all", bind="query-params"):
            limit = len(found)
        first_ones = f"; these are the first {limit:,}" * (len(found) > limit)
        st.html(markup.quiet(f"Rows: {len(found):,}{first_ones}"), width="content")
        common.downloads([asdict(each) for each in found], "comparison")
    rows: list[dict[str, object]] = []
    for each in found[:limit]:
        row = {**summaries.difference(each, first, second), "schema": markup.key(each.schema)}
        if lang:
            row["verb"] = common.verb_link(lang, each.verb)
        else:
            del row["verb"]
        rows.append({**row})
    st.html(markup.table(rows))


def _plot(found: Sequence[Difference]) -> None:
    one_verb = len({each.verb for each in found}) == 1
    values = [
        {
            "what": each.schema if one_verb else f"{each.verb}: {each.schema}",
            "A − B": round(100 * each.difference, 1),
            "low": round(100 * each.low, 1),
            "high": round(100 * each.high, 1),
            "sure": each.surely > 0,
        }
        for each in found
    ]
    colour = {"condition": {"test": "datum.sure", "value": "#4a90d9"}, "value": "#8a8f98"}
    row = common.names_axis("what")
    across = {"type": "quantitative", "title": "A − B"}
    interval = {"y": row, "x": {"field": "low", **across}, "x2": {"field": "high"}, "color": colour}
    point = {"y": row, "x": {"field": "A − B", **across}, "color": colour}
    layers = [
        {"mark": {"type": "rule", "strokeWidth": 2}, "encoding": interval},
        {"mark": {"type": "circle", "size": 80, "opacity": 1, "tooltip": True}, "encoding": point},
        {"mark": {"type": "rule", "color": "#8a8f98"}, "encoding": {"x": {"datum": 0}}},
    ]
    st.vega_lite_chart(values, {"layer": layers}, height=22 * len(values) + 70)
