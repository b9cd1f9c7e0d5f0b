"""Made-up Polish counts, a line for each schema, taken through the stages without a database."""

import polars as pl
from hypothesis import strategies as st

from valgraph.analytics import pipeline
from valgraph.loader.knowledge import knowledge_from
from valgraph.model.grammar.slots import typed
from valgraph.model.loading.settings import Settings
from valgraph.model.tables.observations import complete

KNOWLEDGE = knowledge_from("pl", Settings(filter="none"))._replace(
    own_idioms=pl.DataFrame({"verb": ["brać"], "idiom": ["np:acc=udział"]})
)
HE = "np:nom=ojciec,brat"


def learnt(*lines, knowledge=KNOWLEDGE):
    """Each line is a verb, a count and slots, whose nouns share it: `pić 40 np:acc=woda,wino`."""
    rows = []
    for line in lines:
        verb, count, *written = line.split()
        slots = dict(sorted(each.partition("=")[::2] for each in written))
        nouns = [each.split(",") for each in slots.values()]
        size = max(map(len, nouns), default=1)
        for place in range(size):
            heads = [each[place % len(each)] or "_" for each in nouns]
            kinds = ["_" if head == "_" else "noun" for head in heads]
            rows.append(
                (verb, " ".join(slots), "|".join(heads), "|".join(kinds), float(count) / size)
            )
    table = pl.DataFrame(rows, ["verb", "schema", "heads", "kinds", "count"], orient="row")
    table = complete(table).with_columns(source=pl.lit("counts")).with_row_index("row")
    fit, counted = pipeline.count(table.with_columns(line="row"), knowledge)
    return fit, counted


_NOUNS = st.lists(
    st.sampled_from(["brat", "matka", "drzwi", "droga", "udział", "rok", "głos", "szept", ""]),
    min_size=1,
    max_size=4,
)
_SLOTS = "np:nom np:acc np:inst prepnp:na:acc prepnp:z:gen adjp:nom infp sentp:że xp:adl sie"


@st.composite
def corpora(draw):
    lines = []
    for _ in range(draw(st.integers(1, 14))):
        slots = draw(st.sets(st.sampled_from(_SLOTS.split()), min_size=1, max_size=3))
        written = (f"{s}={','.join(draw(_NOUNS))}" if typed([s]) else s for s in sorted(slots))
        verb = draw(st.sampled_from(["brać", "wziąć", "liczyć"]))
        lines.append(f"{verb} {draw(st.sampled_from([0.5, 3, 40, 90]))} {' '.join(written)}")
    return learnt(*lines)
