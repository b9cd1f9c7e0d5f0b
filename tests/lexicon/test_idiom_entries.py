"""Idioms in entries, and everywhere that an entry goes."""

import csv
import json

import jsonschema
import pytest
from corpora import exported, rebuilt
from phraseology import HEED, PART, THINGS, heeding, load_taking, taking, taking_part
from sentences import conllu

from valgraph.analytics.patterns.drafting import of_schema
from valgraph.analytics.patterns.wording import cited
from valgraph.model.entries.entry import Entry, Idiom
from valgraph.model.entries.schemata import Schema
from valgraph.model.errors import InputError, NotFoundError

KEY = f"{PART} np:nom prepnp:w:loc"


@pytest.fixture
def taken(lexicon, prepare):
    prepare(load_taking)
    return lexicon


def assert_counts_are_lines(lexicon, verb):
    entry = lexicon.entry(verb)
    lines = list(lexicon.concordance(verb))
    unlisted = sum(line.schema is None for line in lines)
    assert entry.count == sum(each.count for each in (*entry.schemata, *entry.idioms)) + unlisted
    for idiom in entry.idioms:
        assert len(lexicon.concordance(verb, idiom=idiom.key)) == idiom.count
        assert sum(line.idiom == idiom.label for line in lines) == idiom.count
    for schema in entry.all_schemata:
        assert len(lexicon.concordance(verb, schema=schema.key)) == schema.count
    for number, meaning in enumerate(entry.meanings, 1):
        assert len(lexicon.concordance(verb, meaning=number)) == meaning.count


def assert_as_built(lexicon):
    decided = exported(lexicon)
    assert [report.written for report in rebuilt(lexicon)] == [0]
    assert exported(lexicon) == decided
    assert lexicon.check() == []
    assert_counts_are_lines(lexicon, "brać")


def test_an_idiom_has_its_own_uses_and_the_plain_verb_the_rest(taken):
    entry = taken.entry("brać")
    (idiom,) = entry.idioms
    assert (idiom.label, idiom.citation) == ("brać udział", "brać udział w czymś")
    assert (idiom.count, idiom.partner, idiom.reason) == (12, "wziąć udział", "your list has it")
    (schema,) = idiom.schemata
    assert (schema.key, schema.slots) == (KEY, ("np:acc", "np:nom", "prepnp:w:loc"))
    assert schema.fillers["prepnp:w:loc"]["wojna"] == 3
    assert schema.compound_frames
    assert "udział w" in schema.examples[0].text
    assert not [sign for sign in schema.evidence if sign.startswith("without")]
    assert "udział" not in json.dumps([each.fillers for each in entry.schemata], ensure_ascii=False)
    assert [each.label for each in entry.meanings if "udział" in each.label] == [idiom.citation]
    assert taken.entry("wziąć").schemata == ()
    assert_as_built(taken)
    assert_counts_are_lines(taken, "wziąć")


def test_a_language_without_words_for_open_slots_cites_them_in_the_notation():
    schema = Schema(key=KEY, count=3, status="kept", score=1, sources={}, idiom=PART)
    about = {"key": PART, "count": 3, "status": "kept", "score": 1, "reason": ""}
    idiom = Idiom(label="brać udział", citation="", schemata=(schema,), **about)
    entry = Entry("pl", "brać", 3, (), (), idioms=(idiom,))
    assert cited(entry, of_schema(schema)) == "brać udział + prepnp:w:loc"


def test_it_is_looked_up_found_annotated_and_scored(taken, valgraph, write):
    shown = valgraph("show", "brac udzial", "--frames").stdout
    assert KEY in shown
    assert "chleb" not in shown
    assert "brać udział w czymś  12 uses" in valgraph("show", "brać").stdout
    with pytest.raises(NotFoundError, match="did you mean brać udział"):
        taken.entry("brać udziały")
    assert [each.label for each in taken.search_idioms("udzial")] == ["brać udział", "wziąć udział"]
    for pattern in ("udział", "np:acc=udział w", "np:acc prepnp:w:loc"):
        found = [(each.idiom, each.count) for each in taken.find(pattern)]
        assert found == [("brać udział", 12), ("wziąć udział", 5)]
    assert "=" not in "".join(taken.slots().slots)
    rows = taken.query("idioms-with", {"word": "udział"})
    assert [(row["verb"], row["count"]) for row in rows] == [("brać", 12), ("wziąć", 5)]
    assert taken.query("idioms", {"verb": "brać"})[0]["schemata"] == [KEY]
    done = valgraph("concordance", "brać", "--idiom", "brać udział", "--format", "json")
    assert [row["idiom"] for row in json.loads(done.stdout)] == ["brać udział"] * 12
    assert len(taken.concordance("brać udział", meaning=1)) == 12

    new = write("new.conllu", conllu(taking_part(77), taking(78, "chleb")))
    marked = "".join(taken.annotate(new, "pl"))
    first, second = (line for line in marked.splitlines() if "\tVERB\t" in line)
    (meaning,) = taken.entry("brać udział").meanings
    number = [each.id for each in taken.entry("brać").meanings].index(meaning.id) + 1
    marks = f"Meaning={number}|MeaningId={meaning.id}|Idiom=brać_udział"
    assert first.endswith(f"Schema=np:acc+np:nom+prepnp:w:loc|{marks}")
    assert "Idiom=" not in second
    assert "".join(taken.annotate(write("again.conllu", marked), "pl")) == marked

    score, slots = taken.scorer(), {"np:nom": "ojciec", "prepnp:w:loc": "wojna"}
    idiomatic, plain = (score("brać", slots | {"np:acc": noun}) for noun in ("udział", "chleb"))
    assert (idiomatic.schema, plain.schema) == (KEY, "np:acc np:nom")
    assert idiomatic.syntax > plain.syntax


def test_every_export_has_it_and_reads_back_as_gold(taken, valgraph, tmp_path):
    def export(name, **options):
        taken.export(tmp_path / name, **options)
        return (tmp_path / name).read_text("utf-8")

    lines = list(map(json.loads, export("a.jsonl").splitlines()))
    described = json.loads(valgraph("export", "--json-schema").stdout)
    for line in lines:
        jsonschema.validate(line, described)
    (idiom,) = lines[0]["idioms"]
    assert (idiom["label"], idiom["count"]) == ("brać udział", 12)
    assert idiom["schemata"][0]["fixed"] == {"np:acc": "udział"}
    assert idiom["schemata"][0]["examples"]
    bare = json.loads(export("bare.jsonl", without_sentences=["a"]).splitlines()[0])
    assert bare["idioms"][0]["schemata"][0]["examples"] == []
    rows = list(csv.DictReader(export("a.csv").splitlines()))
    assert sum(int(row["count"]) for row in rows if row["idiom"] == "brać udział") == 12
    assert f"brać {KEY}\t12\n" in export("a.txt")
    assert "obj{lex(np(str),_,'udział',atr)} + {prepnp(w,loc)}" in export("a.walenty.txt")
    kinds = [edge["label"] for *_, edge in taken.to_networkx().edges(data=True)]
    meanings = [each for entry in taken.entries() for each in entry.meanings]
    assert kinds.count("HAS_IDIOM") == 2
    assert kinds.count("USES_SCHEMA") == 2 + sum(len(each.shares) for each in meanings)
    taken.export(tmp_path / "site", "html")
    assert "brać udział" in (tmp_path / "site/index.html").read_text("utf-8")
    assert "brać udział w czymś" in next(tmp_path.glob("site/verbs/pl-brac*")).read_text("utf-8")
    for name in ("a.jsonl", "a.csv", "a.walenty.txt"):
        (scored,) = taken.evaluate(tmp_path / name, min_uses=1).comparisons
        assert (scored.verbs, scored.exact.f) == (2, 1), name


def test_a_gold_without_idioms_is_not_compared_with_them(taken, write):
    gold = write("gold.txt", "brać np:acc np:nom\n")
    assert taken.evaluate(gold, min_uses=1).comparisons[0].exact.f == 1


def cupt(*marked):
    """Sentences, each with the marks of its words by their numbers."""
    lines = ["# global.columns = ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC PARSEME:MWE"]
    for sentence, marks in marked:
        for line in conllu(sentence).splitlines():
            number = line.partition("\t")[0]
            lines.append(f"{line}\t{marks.get(int(number), '*')}" if number.isdigit() else line)
    return "\n".join(lines) + "\n"


def test_idioms_are_scored_on_a_cupt_file(taken, valgraph, write):
    gold = cupt(
        (taking_part(1), {2: "1:LVC.full", 3: "1"}),
        (taking_part(2), {}),
        (taking_part(3), {}),
        (heeding(4), {2: "1:VID", 3: "1", 4: "1"}),
        (taking(5, "chleb"), {2: "1:IRV"}),
    )
    (scored,) = taken.evaluate(write("dev.cupt", gold)).idioms
    assert scored.scores == pytest.approx((1 / 3, 1 / 2, 0.4))
    assert "40.0" in valgraph("evaluate", "dev.cupt").stdout
    with pytest.raises(InputError, match=r"bad.cupt.*5.*'VID' is not a mark"):
        taken.evaluate(write("bad.cupt", cupt((heeding(4), {2: "VID"}))))


def test_idiom_decisions_give_what_a_full_build_gives(taken, valgraph, tmp_path):
    before, other = taken.entry("brać"), taken.query("MATCH (v {lemma: 'wziąć'}) RETURN v.revision")
    valgraph("curate", "reject-idiom", "brać", "brać udział")
    entry = taken.entry("brać")
    assert entry.idioms == ()
    assert [(each.key, each.status) for each in entry.idiom_candidates] == [(PART, "rejected")]
    assert "udział" in entry.schemata[0].fillers["np:acc"]
    assert taken.query("MATCH (v {lemma: 'wziąć'}) RETURN v.revision") == other
    assert_as_built(taken)
    taken.decide("undo")
    assert taken.entry("brać") == before

    (line,) = taken.concordance("brać", text="uwagę")
    assert HEED in line.possible_idioms
    with pytest.raises(InputError, match=f"name one of np:acc=rada, {HEED}"):
        taken.decide("add-idiom", "brać", value=line.id)
    assert taken.decide("add-idiom", "brać", value="uwaga").value == HEED
    added = taken.entry("brać pod uwagę").idioms[0]
    assert (added.status, added.count, added.citation) == ("added", 1, "brać coś pod uwagę")
    (line,) = taken.concordance("brać", filler=THINGS[0])
    assert taken.decide("add-idiom", "brać", value=line.id).value == f"np:acc={THINGS[0]}"
    taken.decide(
        "accept-idiom", "brać", value="udział", revision=taken.entry("brać udział").revision
    )
    taken.decide("grade", "brać", schema=KEY, value="potoczny")
    taken.decide("pin", "brać", value=taken.concordance("brać udział")[-1].id)
    taken.decide(
        "name-meaning",
        "brać",
        meaning=taken.entry("brać udział").meanings[0].id,
        value="uczestniczyć",
    )
    entry = taken.entry("brać udział")
    assert (entry.idioms[0].status, entry.meanings[-1].label) == ("accepted", "uczestniczyć")
    assert entry.all_schemata[0].opinion == "potoczny"
    assert entry.all_schemata[0].examples[0].pinned
    assert_as_built(taken)
    assert set(taken.to_dataframe(accepted=True)["idiom"]) == {
        "brać udział",
        "brać pod uwagę",
        "brać chleb",
    }

    taken.decide("add-idiom", "brać", value="np(acc) = Ślub")
    assert taken.entry("brać ślub").idioms[0].count == 0
    assert "np:acc=ślub" in taken.article("brać").idioms
    taken.decide("reject", "brać", schema=KEY)
    assert PART not in [each.key for each in taken.entry("brać").idioms]
    assert_as_built(taken)
    decided = exported(taken)
    taken.backup(tmp_path / "backup.zip")
    taken.restore(tmp_path / "backup.zip", replace=True)
    assert exported(taken) == decided


def test_a_wrong_idiom_is_refused_with_the_cause(taken, write):
    before = exported(taken)
    for action, value, cause in (
        ("add-idiom", None, "the idiom is missing"),
        ("add-idiom", "słoń", "no sentence of brać has the lemma 'słoń'"),
        ("add-idiom", "np:acc=rada np:dat", "is not an idiom's fixed slots"),
        ("add-idiom", "infp=rada", "must fix a noun's lemma"),
        ("add-idiom", "1-2", "has no use 1-2"),
        ("reject-idiom", "chleb", "has no idiom np:acc=chleb"),
    ):
        with pytest.raises(InputError, match=cause):
            taken.decide(action, "brać", value=value)
    with pytest.raises(InputError, match=r"bad.tsv.*3.*'np:acc' is not an idiom's"):
        taken.build(idioms=write("bad.tsv", f"verb\tidiom\nbrać\t{PART}\nbrać\tnp:acc\n"))
    assert exported(taken) == before
    taken.build(idioms=write("more.csv", f"verb;idiom\r\nBrać;{HEED.upper()}\r\n"))
    assert taken.entry("brać pod uwagę").idioms[0].count == 1
    taken.build(idioms="default")
    assert HEED not in [each.key for each in taken.entry("brać").idioms]
