"""A lexicographer's own meanings, and uses that are put where they belong."""

import json
import re

import pytest
import spacy
from corpora import rebuilt
from senses import PUBLISHED, SPENT, dared, laughed, meanings_by_object, with_object, wydal
from sentences import conllu, transitive
from spacy.tokens import Doc

from valgraph.model.errors import InputError, NotFoundError
from valgraph.views.articles import article

PLAIN = "np:acc np:nom"


@pytest.fixture
def drafted(lexicon, preload):
    preload("first.conllu", wydal(SPENT + PUBLISHED))
    return lexicon


def sizes(lexicon, verb="wydać"):
    return {each.label: each.count for each in lexicon.entry(verb).meanings}


def marks(lexicon, text):
    """The MeaningId of each verb."""
    return re.findall(r"Meaning=\d+\|MeaningId=(\w+)", "".join(lexicon.annotate(text, "pl")))


def assert_whole(lexicon):
    """The lines add up to the counts, and a full build would change nothing."""
    for entry in lexicon.entries():
        for each in entry.meanings:
            assert lexicon.concordance(entry.lemma, meaning=each.id).uses == each.count
        for each in entry.all_schemata:
            assert lexicon.concordance(entry.lemma, schema=each.key).uses == each.count
    assert [report.written for report in rebuilt(lexicon)] == [0]
    assert lexicon.check() == []


def test_meanings_by_rule_last_through_a_load_a_backup_and_a_table(
    drafted, write, valgraph, cypher
):
    spend = valgraph("curate", "add-meaning", "wydać", "spend").stdout.strip()
    told = valgraph("curate", "assign", "wydać", spend, "--pattern", "np:acc=possession").stderr
    assert "“spend” has 12 uses" in told
    (stray, *_), (exception, *_) = with_object(drafted, "gazeta"), with_object(drafted, "książka")
    drafted.decide_all(
        {"lemma": "wydać"} | each
        for each in (
            {"action": "assign", "meaning": "spend", "uses": [stray, exception]},
            {"action": "add-meaning", "value": "publish <b>"},
            {"action": "assign", "meaning": "publish <b>", "pattern": "acc=ksiazka"},
            {"action": "unassign", "uses": exception},
            {"action": "define-meaning", "meaning": spend, "value": "to pay out"},
            {"action": "role", "meaning": spend, "slot": "np(acc)", "value": "Money"},
            {"action": "link-meaning", "meaning": spend, "value": "plwn:1"},
            {"action": "link-meaning", "meaning": spend, "value": "plwn:2"},
            {"action": "unlink-meaning", "meaning": spend, "value": "plwn:1"},
            {"action": "order-meanings", "meaning": ["publish <b>", spend]},
        )
    )
    publish, own, rest = drafted.entry("wydać").meanings
    assert [(each.count, each.assigned) for each in (publish, own, rest)] == [
        (4, 4),
        (13, 13),
        (7, 0),
    ]
    assert (own.id, own.definition, own.links) == (spend, "to pay out", ("plwn:2",))
    assert (own.roles, own.curated, rest.curated) == ({"np:acc": "Money"}, True, False)
    (usage,) = drafted.entry("wydać").usages(publish)
    assert usage.fillers["np:acc"] == ["książka"]
    assert usage.examples
    assert all("książka" in each.text for each in usage.examples)
    assert [each.id for each in drafted.concordance("wydać", placed_by="line")] == [stray]
    assert drafted.worklist() == []

    drafted.load(write("more.conllu", wydal(["pieniądz", "książka", "okrzyk"], 3, "x")), "pl")
    assert [each.id for each in drafted.entry("wydać").meanings[:2]] == [publish.id, spend]
    assert (sizes(drafted)["spend"], sizes(drafted)["publish <b>"]) == (16, 7)
    assert drafted.entry("wydać").meaning_named(rest.id).count == 10
    exact = (
        "MATCH (:Meaning {id: $id})-[uses:USES_SCHEMA]->(s) RETURN s.key AS key, uses.count AS n"
    )
    assert cypher(exact, id=spend) == [{"key": PLAIN, "n": 16}]
    assert marks(drafted, wydal(["majątek", "książka"], 1, "new")) == [spend, publish.id]
    assert_whole(drafted)

    entry, table = drafted.entry("wydać"), valgraph("curate", "list", "--format", "csv").stdout
    drafted.backup(backup := write("all.valgraph", b"").with_name("backup.valgraph"))
    listed = write("decisions.csv", table)
    assert drafted.decide_from(listed) == []
    latest_first = reversed(drafted.decisions())
    drafted.decide_all({"action": "undo", "value": each.number} for each in latest_first)
    assert not any(each.curated for each in drafted.entry("wydać").meanings)
    drafted.restore(backup, replace=True)
    assert drafted.entry("wydać") == entry
    cypher("MATCH (decision:Decision) DELETE decision")
    rebuilt(drafted)
    drafted.decide_from(listed)
    assert drafted.entry("wydać") == entry


def test_the_other_uses_follow_the_assigned_ones(drafted, write, valgraph):
    with pytest.raises(InputError, match="assign a few uses"):
        drafted.decide("spread", "wydać")
    ids = {}
    for name, things in (("spend", SPENT), ("publish", PUBLISHED)):
        ids[name] = drafted.decide("add-meaning", "wydać", value=name).meaning
        uses = [with_object(drafted, thing)[0] for thing in things]
        drafted.decide("assign", "wydać", meaning=name, uses=uses)
    odd = with_object(drafted, "grosz")[1]
    drafted.decide("assign", "wydać", meaning="publish", uses=odd)
    printed = valgraph("curate", "spread", "wydać").stdout
    assert "3 assigned" in printed
    assert "The least sure" in printed

    found = meanings_by_object(drafted)
    assert [found[thing] for thing in (*SPENT[:2], *PUBLISHED)] == [{"spend"}] * 2 + [
        {"publish"}
    ] * 3
    rows = json.loads(
        valgraph("concordance", "wydać", "--order", "unsure", "--format", "json").stdout
    )
    assert [row["placed_by"] for row in rows] == ["spread"] * 17 + ["line"] * 7
    sure = [row["confidence"] for row in rows[:17]]
    assert sure == sorted(sure)
    assert rows[0]["heads"]["np:acc"] == "grosz"
    assert next(row["meaning"] for row in rows if row["id"] == odd) == ids["publish"]

    stored = {line.text: line.meaning for line in drafted.concordance("wydać")}
    text = wydal(SPENT + PUBLISHED)
    assert marks(drafted, text) == [stored[each] for each in re.findall("# text = (.*)", text)]
    doc = Doc(
        spacy.blank("xx").vocab,
        words=["Pisarz", "wydał", "powieść", "\n"],
        lemmas=["pisarz", "wydać", "powieść", "\n"],
        pos=["NOUN", "VERB", "NOUN", "SPACE"],
        morphs=["Case=Nom", "VerbForm=Fin", "Case=Acc", ""],
        heads=[1, 1, 1, 2],
        deps=["nsubj", "ROOT", "obj", "dep"],
    )
    assert marks(drafted, doc) == [ids["publish"]]
    with pytest.raises(InputError, match="no dependency parse"):
        marks(drafted, spacy.blank("xx")("Pisarz wydał powieść"))

    drafted.load(write("more.conllu", wydal(["majątek"], 3, "x")), "pl")
    assert meanings_by_object(drafted)["majątek"] == {"spend"}
    assert_whole(drafted)


def test_splitting_merging_and_deleting_are_undone_exactly(drafted):
    steps = [drafted.entry("wydać")]
    (draft,) = steps[0].meanings

    def decide(action, **given):
        made = drafted.decide(action, "wydać", **given)
        steps.append(drafted.entry("wydać"))
        return made

    decide("name-meaning", meaning=1, value="give out")
    part = decide("split-meaning", meaning=draft.id, value="spend", pattern="np:acc=possession")
    decide("split-meaning", meaning="give out", value="print", pattern="np:nom=ojciec")
    assert sizes(drafted) == {"spend": 12, "give out": 9, "print": 3}
    decide("define-meaning", meaning="print", value="on paper")
    decide("merge-meanings", meaning=["spend", "print"])
    merged = steps[-1].meaning_named("spend")
    assert (merged.id, merged.count, merged.definition) == (part.meaning, 15, "on paper")
    decide("delete-meaning", meaning="spend")
    assert sizes(drafted) == {"give out": 24}
    decide("delete-meaning", meaning="give out")
    assert (sizes(drafted), drafted.concordance("wydać", placed_by="nothing").uses) == ({}, 24)
    assert_whole(drafted)
    for before in reversed(steps[:-1]):
        drafted.decide("undo")
        assert drafted.entry("wydać") == before

    for action, given, message in (
        ("assign", {"meaning": 1}, "say which uses"),
        ("assign", {"meaning": 7, "schema": PLAIN}, "has no meaning '7'; it has 1. wydać"),
        ("assign", {"meaning": 1, "uses": "1-2"}, "has no use '1-2'"),
        ("assign", {"meaning": 1, "schema": "infp"}, "has no schema infp"),
        ("assign", {"meaning": 1, "idiom": "wydać resztę"}, "has no idiom"),
        ("assign", {"meaning": 1, "pattern": "np:acc="}, "needs a category or a word"),
        ("merge-meanings", {"meaning": [1, draft.id]}, "at least two"),
        ("role", {"meaning": 1, "slot": "np:dat", "value": "x"}, "has no slot"),
        ("add-meaning", {"value": " "}, "the name is missing"),
        ("add-meaning", {"value": "x" * 201}, "longer than 200"),
        ("move", {"schema": PLAIN}, "say where"),
        ("move", {"schema": PLAIN, "target": PLAIN}, "already"),
    ):
        with pytest.raises(InputError, match=re.escape(message)):
            drafted.decide(action, "wydać", **given)
    assert drafted.entry("wydać") == steps[0]


def test_a_named_draft_keeps_its_id_when_its_uses_go_and_come_back(drafted, write):
    drafted.load(write("other.conllu", wydal(["okrzyk"], 4, "x")), "pl")
    own = drafted.decide("add-meaning", "wydać", value="utter").meaning
    drafted.decide("assign", "wydać", meaning=own, uses=with_object(drafted, "okrzyk"))
    named = drafted.decide("name-meaning", "wydać", meaning=1, value="give out").meaning
    drafted.decide("review", "wydać")
    drafted.remove("other")
    assert [(each.id, each.count) for each in drafted.entry("wydać").meanings] == [
        (named, 24),
        (own, 0),
    ]
    assert [each.change for each in drafted.worklist()] == ["no use is left in the meaning “utter”"]
    drafted.load(write("again.conllu", wydal(["okrzyk"], 4, "x")), "pl")
    assert (sizes(drafted), drafted.worklist()) == ({"give out": 24, "utter": 4}, [])


def test_uses_move_to_another_verb_or_schema_or_are_misparsed(lexicon, write, valgraph):
    genitive = conllu(
        transitive("Kupiec/kupiec", "wydał/wydać", "rubla/rubel").replace("Acc", "Gen")
    )
    lexicon.load(write("a.conllu", dared(6) + laughed(8) + wydal(SPENT) + genitive), "pl")
    before = list(lexicon.entries())
    with pytest.raises(NotFoundError, match="first add a schema"):
        lexicon.decide("move", "śmiać", schema="infp np:nom", value="śmieć")
    lexicon.decide("add", "śmieć", schema="np:nom infp")
    valgraph("curate", "move", "śmiać", "--schema", "infp np:nom", "--to-verb", "śmieć")

    def counts(verb):
        entry = lexicon.entry(verb)
        return entry.count, {each.key: each.count for each in entry.schemata}

    assert counts("śmiać") == (8, {"np:nom sie": 8})
    assert counts("śmieć") == (6, {"infp np:nom": 6})
    lexicon.load(write("b.conllu", dared(2, "x")), "pl")
    (first, second, *_) = lexicon.concordance("śmieć")
    assert (first.verb, first.schema, counts("śmieć")[0]) == ("śmieć", "infp np:nom", 8)
    lexicon.decide("misparse", "śmieć", uses=first.id)
    lexicon.decide("move", "śmieć", uses=second.id, value="śmiać się", target="np:nom")
    assert counts("śmieć") == (7, {"infp np:nom": 6})
    assert counts("śmiać") == (9, {"np:nom sie": 9})
    (marked,) = lexicon.concordance("śmieć", placed_by="misparse")
    assert (marked.id, marked.schema, marked.meaning) == (first.id, None, None)

    one, two, *_ = with_object(lexicon, "grosz")
    lexicon.decide("move", "wydać", uses=[one, two], target="np:dat np:nom")
    dative = next(each for each in lexicon.entry("wydać").schemata if each.key == "np:dat np:nom")
    assert (dative.count, dative.fillers["np:dat"]) == (2, {"grosz": 2})
    assert dative.frames[0].categories == {"np:dat": "possession", "np:nom": "person"}
    assert_whole(lexicon)
    lexicon.remove("b")
    lexicon.decide_all({"action": "undo", "value": each.number} for each in lexicon.decisions())
    assert list(lexicon.entries()) == before


def test_an_edited_entry_keeps_its_headwords_and_idioms(lexicon, write):
    seemed = conllu(
        *(
            f"dom{n}/dom NOUN 2 nsubj Nom; wydał/wydać VERB 0 root He; się PRON 2 expl:pv Reflex"
            + "; grosz NOUN 2 obj Acc" * (n == 0)
            for n in range(8)
        )
    )
    lexicon.load(write("a.conllu", wydal(SPENT + PUBLISHED) + seemed), "pl", filter="none")
    made = lexicon.decide_all(
        {"lemma": "wydać"} | each
        for each in (
            {"action": "add-idiom", "value": "wydać grosz"},
            {"action": "add-meaning", "value": "spend"},
            {"action": "assign", "meaning": "spend", "pattern": "np:acc=possession"},
            {"action": "add-meaning", "value": "publish"},
            {"action": "assign", "meaning": "publish", "pattern": "np:acc=książka"},
            {"action": "spread"},
            {"action": "order-meanings", "meaning": ["publish", "spend"]},
        )
    )
    assert made[0].value == "np:acc=grosz"
    plain, reflexive = article.headwords(lexicon.entry("wydać"))
    senses = [(each.number, each.title) for each in plain.senses]
    assert senses[:2] == [("1", "publish"), ("2", "spend")]
    # Neither a pattern nor spreading takes an idiom, or a use with the other headword's marker.
    assert [(each.uses, each.meaning.curated) for each in reflexive.senses] == [(8, False)]
    assert (plain.uses, plain.other_uses, reflexive.uses) == (24, 0, 8)
    assert [(each.title, each.uses, each.belongs) for each in plain.idioms] == [
        ("wydać grosz", 4, False)
    ]
    lexicon.decide("assign", "wydać", meaning="spend", idiom="wydać grosz")
    idioms = article.headwords(lexicon.entry("wydać"))[0].idioms
    assert [(each.title, each.uses, each.belongs) for each in idioms] == [("wydać grosz", 4, True)]
    with pytest.raises(InputError, match="already"):
        lexicon.decide("add-meaning", "wydać", value="Spend")
