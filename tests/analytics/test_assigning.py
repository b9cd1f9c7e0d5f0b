"""What people's decisions do to the meanings of uses, whatever else is decided."""

import random
from datetime import UTC, datetime

import polars as pl
import pytest

from valgraph import extract
from valgraph.analytics import pipeline
from valgraph.analytics.curate import corrections
from valgraph.analytics.meanings import drafting
from valgraph.loader.knowledge import knowledge_from
from valgraph.loader.shipped import DEMO
from valgraph.model.decisions import Decision
from valgraph.model.tables.observations import USE_ID

POLISH, VERB = knowledge_from("pl"), "wydać"


@pytest.fixture(scope="module")
def placing():
    """The uses of the demo's verb as some decisions place them, and its idioms' scores."""
    rows = extract(DEMO, "pl").observations.with_columns(source=pl.lit("demo"))
    fit, counted = pipeline.count(rows.with_row_index("row"), POLISH)
    counted = counted.of_verbs([VERB])
    cues = drafting.drafted(counted, fit, POLISH)

    def placed(*given, reverse=False):
        signed = {"lang": "pl", "lemma": VERB, "who": "Ala", "when": datetime.now(UTC)}
        made = [Decision(number=n, **signed, **each) for n, each in enumerate(given, 1)]
        knowledge = POLISH._replace(corrections=corrections.of(made))
        own = counted._make(table.reverse() for table in counted) if reverse else counted
        uses = pipeline.with_meanings(own, cues, fit, knowledge).uses
        return uses.select("row", USE_ID, "schema", "idiom", "meaning", "placed_by").sort("row")

    return placed, fit.habits.idioms.filter("listed", verb=VERB)


MADE = [{"action": "add-meaning", "meanings": (name,), "value": name} for name in "abc"]
SPREAD = {"action": "spread"}


def assign(meaning, **chosen):
    return {"action": "assign", "meanings": (meaning,), **chosen}


@pytest.mark.parametrize("seed", range(6))
def test_a_line_stays_where_a_person_last_put_it(placing, seed):
    placed, draw = placing[0], random.Random(seed)
    ids = placed()["id"].drop_nulls().sort().to_list()
    patterns = "np:acc", "np:dat", "sie", "np:acc=communication", "*=person"
    steps = [assign(draw.choice("abc"), uses=(draw.choice(ids),)) for _ in range(8)]
    steps += [assign(draw.choice("abc"), pattern=draw.choice(patterns)) for _ in range(2)]
    draw.shuffle(steps := [*steps, SPREAD])
    uses = placed(*MADE, *steps)
    wanted = {each["uses"][0]: each["meanings"][0] for each in steps if "uses" in each}
    assert dict(uses.filter(placed_by="line").select("id", "meaning").rows()) == wanted
    assert uses.drop_nulls("schema")["meaning"].null_count() == 0
    assert uses.equals(placed(*MADE, *steps, reverse=True))


def test_a_doubtful_idiom_follows_unless_a_person_wants_it(placing):
    placed, idioms = placing
    weakest = idioms.filter(~pl.col("idiom").str.contains("sie")).sort("score", "idiom")["idiom"][0]
    plain = placed().filter(pl.col("idiom").is_null(), ~pl.col("schema").str.contains("sie"))
    first, second = plain["id"].drop_nulls().sort()[:2]
    steps = *MADE, assign("a", uses=(first,)), assign("b", uses=(second,)), SPREAD
    accepted = {"action": "accept-idiom", "value": weakest}
    assert set(placed(*steps).filter(idiom=weakest)["placed_by"]) == {"spread"}
    assert set(placed(*steps, accepted).filter(idiom=weakest)["placed_by"]) == {"draft"}
