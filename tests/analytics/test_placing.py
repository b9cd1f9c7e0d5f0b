"""What an article does to the meanings of a verb's uses, whatever else it says."""

import random
from datetime import UTC, datetime

import polars as pl
import pytest

from valgraph import extract
from valgraph.analytics import pipeline
from valgraph.analytics.articles.commands import COMMANDS
from valgraph.analytics.articles.drafting import drafted
from valgraph.loader.knowledge import knowledge_from
from valgraph.loader.shipped import DEMO
from valgraph.model.curation.decisions import Decision
from valgraph.model.tables.fit import Corrections
from valgraph.model.tables.observations import USE_ID
from valgraph.model.tables.stages import CUES
from valgraph.views.verdicts import worded

POLISH, VERB = knowledge_from("pl"), "wydać"
IS_MARKED = pl.col("schema").str.contains("sie")


@pytest.fixture(scope="module")
def demo():
    rows = extract(DEMO, "pl").observations.with_columns(source=pl.lit("demo"))
    fit, counted = pipeline.count(rows.with_row_index("row"), POLISH)
    return fit, counted, *pipeline.entries(counted, fit, POLISH, worded)


@pytest.fixture(scope="module")
def placed(demo):
    """The uses of one of the demo's verbs, once some commands have changed its draft."""
    fit, counted, entries, _ = demo
    counted, draft = counted.of_verbs([VERB]), next(e for e in entries if e.lemma == VERB)

    def placed(*given, reverse=False):
        signed = {"number": 1, "lang": "pl", "lemma": VERB, "who": "Ala", "when": datetime.now(UTC)}
        article = drafted(draft)
        for each in given:
            article = COMMANDS[each["action"]](article, Decision(**signed, **each))
        knowledge = POLISH._replace(corrections=Corrections(articles={VERB: article}))
        own = counted._make(table.reverse() for table in counted) if reverse else counted
        uses = pipeline.with_meanings(own, pl.DataFrame(schema=CUES), fit, knowledge).uses
        return uses.select("row", USE_ID, "schema", "idiom", "meaning", "placed_by").sort("row")

    return placed


MADE = [{"action": "add-meaning", "meanings": (name,), "value": name} for name in "abc"]
SPREAD = {"action": "spread"}


def assign(meaning, **chosen):
    return {"action": "assign", "meanings": (meaning,) * bool(meaning), **chosen}


def test_saving_a_draft_moves_no_use_and_changes_no_idiom(demo):
    fit, counted, entries, as_drafted = demo
    articles = {each.lemma: drafted(each) for each in entries}
    knowledge = POLISH._replace(corrections=Corrections(articles=articles))
    saved = pipeline.with_meanings(counted, pl.DataFrame(schema=CUES), fit, knowledge)
    columns = "row", "meaning", "placed_by"
    assert (
        saved.uses.select(columns).sort("row").equals(as_drafted.uses.select(columns).sort("row"))
    )
    assert all(articles[e.lemma].idioms == {each.key for each in e.idioms} for e in entries)
    assert any(len(each.notes.rules) > 2 for each in articles.values())


@pytest.mark.parametrize("seed", range(6))
def test_a_line_stays_where_a_person_last_put_it(placed, seed):
    draw = random.Random(seed)
    ids = placed()["id"].drop_nulls().sort().to_list()
    patterns = "np:acc", "np:dat", "sie", "np:acc=communication", "*=person"
    steps = [assign(draw.choice([*"abc", None]), uses=(draw.choice(ids),)) for _ in range(8)]
    steps += [assign(draw.choice("abc"), pattern=draw.choice(patterns)) for _ in range(2)]
    draw.shuffle(steps := [*steps, SPREAD])
    uses = placed(*MADE, *steps)
    wanted = {e["uses"][0]: next(iter(e["meanings"]), None) for e in steps if "uses" in e}
    assert dict(uses.filter(placed_by="line").select("id", "meaning").rows()) == wanted
    others = uses.drop_nulls("schema").filter(pl.col("placed_by").ne_missing("line"))
    assert others["meaning"].null_count() == 0
    assert uses.equals(placed(*MADE, *steps, reverse=True))


def test_spreading_takes_no_idiom_and_crosses_no_marker(placed):
    before = placed().drop_nulls("schema")
    lines = before.drop_nulls("id").filter(pl.col("idiom").is_null()).sort("id")
    first, second, *more = lines.filter(~IS_MARKED)["id"]
    stray = lines.filter(IS_MARKED)["id"][0]
    labels = assign("a", uses=(first, stray, *more[:2])), assign("b", uses=(second,))
    after = placed(*MADE, *labels, SPREAD).drop_nulls("schema")
    assert "spread" in after["placed_by"]
    is_spared = (IS_MARKED | pl.col("idiom").is_not_null()) & pl.col("id").ne_missing(stray)
    assert after.filter(is_spared).equals(before.filter(is_spared))
