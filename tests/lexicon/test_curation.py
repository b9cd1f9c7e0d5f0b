"""Decisions: what each does to an entry, and that they outlive loads and builds."""

import json
import random

import pytest
from corpora import READING, SHOPPING, counts, exported, random_counts, rebuilt
from msgspec.structs import replace

from valgraph.model.curation.decisions import Change
from valgraph.model.errors import ConflictError, InputError, NoChangeError, NotFoundError

KEY = "np:acc np:nom"
PASSING = counts(
    ("minąć", KEY, "animal|person", 9),
    ("minąć", KEY, "location|person", 7),
    ("minąć", KEY, "artifact|person", 5),
    ("minąć", KEY, "time|person", 3),
    ("minąć", "np:nom", "time", 20),
    ("minąć", "np:dat np:nom", "person|feeling", 1),
    ("miniać", "np:nom", "time", 4),
)


@pytest.fixture
def passing(lexicon, preload):
    preload("a.tsv", PASSING, filter="cutoff", min_count=2, method="aggl", rho=0)
    return lexicon


def schema(lexicon, key=KEY, verb="minąć"):
    entry = lexicon.entry(verb)
    return next(each for each in (*entry.schemata, *entry.dropped) if each.key == key)


def groups(lexicon):
    return [list(each.categories["np:acc"]) for each in schema(lexicon).compound_frames]


def test_schemata_are_accepted_rejected_added_and_graded(passing):
    passing.decide("reject", "minąć", schema="np(nom)")
    passing.decide("accept", "minąć", schema="np:nom np:dat")
    passing.decide("add", "minąć się", schema="np:nom prepnp:z:inst")
    passing.decide("grade", "Minąć", schema=KEY, value="Watpliwy")
    entry = passing.entry("minąć")
    assert [(each.key, each.status, each.count, each.opinion) for each in entry.schemata] == [
        (KEY, "kept", 24, "wątpliwy"),
        ("np:dat np:nom", "accepted", 1, None),
        ("np:nom prepnp:z:inst sie", "added", 0, None),
    ]
    assert [(each.key, each.status) for each in entry.dropped] == [("np:nom", "rejected")]
    assert schema(passing, "np:dat np:nom").frames[0].key == "person|feeling"
    assert passing.check() == []


def test_the_default_filter_finds_the_uses_of_an_accepted_schema(lexicon, write):
    key = "np:acc np:nom prepnp:w:loc"
    rows = [(verb, KEY, "_|_", 50) for verb in ("czytać", "pić", "jeść")]
    rows += [(verb, key, "_|_|time", 2) for verb in ("czytać", "pić", "jeść")]
    lexicon.load(write("a.tsv", counts(*rows)), "pl")
    assert schema(lexicon, key, "czytać").status == "dropped"
    lexicon.decide("accept", "czytać", schema=key)
    assert (schema(lexicon, key, "czytać").status, lexicon.stale()) == ("accepted", [])
    assert [each.count for each in lexicon.entry("czytać").schemata] == [50, 2]


def test_frames_are_merged_split_and_rejected(passing):
    passing.decide("merge", "minąć", schema=KEY, frames=[2, "artifact|person", 4])
    assert groups(passing) == [["location", "artifact", "time"], ["animal"]]
    passing.decide("split", "minąć", schema="np:nom np:acc", frames=["person|time"])
    assert groups(passing) == [["location", "artifact"], ["animal"], ["time"]]
    passing.decide("reject-frame", "minąć", schema=KEY, frames=["animal|person"])
    assert (groups(passing), schema(passing).count) == ([["location", "artifact"], ["time"]], 24)
    assert (passing.stale(), passing.check()) == ([], [])


def test_lemmas_are_merged_and_categories_corrected(passing, write):
    passing.load(write("b.conllu", SHOPPING), "pl")
    passing.decide("merge-lemma", "miniać", value="minąć")
    passing.decide("category", "Mleko", value="plant")
    assert [verb.lemma for verb in passing.verbs()] == ["kupić", "minąć", "sprzedać"]
    assert schema(passing, "np:nom").count == 24
    assert [match.verb for match in passing.find("np:acc=plant")] == ["kupić"]
    with pytest.raises(InputError, match="was merged into minąć"):
        passing.decide("review", "miniać")


def test_a_pinned_example_stays_first_while_a_source_has_it(lexicon, write):
    lexicon.load([write("a.conllu", SHOPPING), write("b.conllu", READING)], "pl")
    lexicon.decide("pin", "kupić", schema=KEY, value="mleko")
    lexicon.build(force=True)
    first = schema(lexicon, verb="kupić").examples[0]
    assert (first.text, first.pinned) == ("Chłopiec kupił mleko.", True)
    assert [each.action for each in lexicon.remove("a").resting] == ["pin"]
    assert [each.source for each in schema(lexicon, verb="kupić").examples] == ["b"]
    assert "mleko" not in repr(lexicon.decisions(history=True))
    assert ([each.action for each in lexicon.resting()], lexicon.check()) == (["pin"], [])
    lexicon.load(write("c.conllu", SHOPPING), "pl")
    assert schema(lexicon, verb="kupić").examples[0] == replace(
        first, source="c", document="c.conllu"
    )
    assert lexicon.resting() == []


def test_a_meaning_is_numbered_as_its_headword_shows_it(lexicon, write):
    rows = [("uczyć", KEY, "person|person", 30), ("uczyć się", "np:nom", "person", 10)]
    lexicon.load(write("a.tsv", counts(*rows)), "pl", filter="none")
    lexicon.decide("name-meaning", "uczyć się", frames=[1], value="learn")
    assert [each.label for each in lexicon.entry("uczyć się").meanings] == ["learn"]


def test_a_concordance_has_the_uses_of_a_merged_lemma(lexicon, write):
    lexicon.load(corpus := write("a.conllu", SHOPPING), "pl")
    lexicon.decide("merge-lemma", "sprzedać", value="kupić")
    assert len(list(lexicon.concordance("kupić", corpus))) == 4


def test_undo_brings_back_the_very_entry_and_can_be_undone(passing):
    before = exported(passing)
    passing.decide("name-meaning", "minąć", frames=[1], value="pass", who="Ala")
    passing.decide("comment", "minąć", value="Look again", who="Ola")
    passing.decide("add", "nowić", schema="np:nom", who="Ola")
    decided = exported(passing)
    assert (decided[0].meanings[0].label, decided[0].comments) == ("pass", ("Ola: Look again",))
    undoings = [passing.decide("undo", who=who) for who in ("Ola", "Ala", "Ola")]
    assert (exported(passing), passing.decisions()) == (before, [])
    for each in undoings:
        passing.decide("undo", value=each.number)
    assert exported(passing) == decided
    assert [each.who for each in passing.decisions()] == ["Ala", "Ola", "Ola"]


def test_the_worklist_has_what_later_loads_changed(passing, write):
    passing.decide("accept", "minąć", schema=KEY)
    passing.decide_all({"action": "review", "lemma": verb} for verb in ("minąć", "miniać"))
    assert passing.worklist() == []
    later = ("minąć", "infp np:nom", "_|person", 5), ("minąć się", "np:nom", "person", 4)
    passing.load(write("b.tsv", counts(*later)), "pl")
    passing.decide("comment", "minąć", value="Later.")
    assert [each.change for each in passing.worklist()] == [
        "new uses that are unsorted: 4",
        "new uses that fit no pattern: 5",
    ]
    passing.decide("review", "minąć")
    assert passing.worklist() == []
    passing.remove("a")
    assert ("miniać", Change.MEANING_EMPTY) in [(e.lemma, e.kind) for e in passing.worklist()]
    assert (schema(passing).status, schema(passing).count) == ("accepted", 0)


@pytest.mark.parametrize("seed", range(3))
def test_random_decisions_show_at_once_what_a_build_would_make(lexicon, write, seed):
    lexicon.load(write("a.tsv", random_counts(seed)), "pl", rho=1)
    draw = random.Random(seed)
    for _ in range(14):
        entry = lexicon.entry(draw.choice(("kupić", "dać")))
        chosen = draw.choice(entry.schemata or entry.dropped)
        frames = [each.key for each in draw.sample(chosen.frames, min(2, len(chosen.frames)))]
        action = draw.choice(("merge", "split", "reject-frame", "name-meaning", "accept", "reject"))
        try:
            lexicon.decide(action, entry.lemma, schema=chosen.key, frames=frames, value="x")
        except InputError:
            continue
    assert len(lexicon.decisions()) > 5
    decided = exported(lexicon)
    assert rebuilt(lexicon)[0].written == 0
    lexicon.load(write("b.tsv", random_counts(seed + 9)), "pl", rho=3)
    lexicon.remove("b")
    lexicon.build(rho=1)
    assert (exported(lexicon), lexicon.check()) == (decided, [])


@pytest.mark.parametrize(
    ("action", "particulars", "cause"),
    [
        ("approve", {}, "not one of accept"),
        ("accept", {}, "the schema is missing"),
        ("accept", {"schema": "infp"}, "has no schema infp"),
        ("grade", {"schema": KEY, "value": "good"}, "not one of the opinions"),
        ("merge", {"schema": KEY, "frames": [1]}, "at least two"),
        ("split", {"schema": KEY, "frames": ["food|person"]}, "has no frame"),
        ("split", {"schema": KEY, "frames": [9]}, "no compound frame 9"),
        ("merge-lemma", {"value": "minąć"}, "into itself"),
        ("merge-lemma", {"value": "miniac"}, "no verb 'miniac'; did you mean miniać"),
        ("review", {"revision": "7"}, "not the revision"),
        ("comment", {"value": "x" * 20_000}, "longer than"),
        ("undo", {"value": 7}, "no decision 7"),
    ],
)
def test_a_wrong_decision_is_refused_with_its_cause(passing, action, particulars, cause):
    with pytest.raises((InputError, NotFoundError), match=cause):
        passing.decide(action, "minąć", **particulars)
    assert passing.decisions(history=True) == []


def test_a_table_is_applied_whole_or_not_at_all(passing, valgraph, write, wipe):
    good = f"My decisions\nAction;Lemma;Schema;Frames;Value\nMerge;minąć;{KEY};1, 2;\n\n"
    good += "comment;minąć;;;=1+1\n"
    failed = valgraph(
        "curate", "apply", write("bad.csv", good + "reject;mijać;np:nom;;"), fails=True
    )
    assert "bad.csv, line 6: there is no verb 'mijać'" in failed.stderr
    assert passing.decisions() == []
    valgraph("curate", "apply", write("good.csv", good), "--who", "Ala")
    valgraph("curate", "accept", "minąć", KEY)
    decided, listed = exported(passing), valgraph("curate", "list", "--format", "csv").stdout
    assert groups(passing)[0] == ["animal", "location"]
    wipe()
    passing.load(write("a.tsv", PASSING), "pl", filter="cutoff", min_count=2, method="aggl", rho=0)
    passing.decide_from(write("again.csv", listed))
    assert exported(passing) == decided
    assert valgraph("curate", "list", "--format", "csv").stdout == listed


def test_accepted_schemata_export_as_a_gold_dictionary(passing, valgraph, tmp_path):
    passing.decide("accept", "minąć", schema=KEY)
    valgraph("export", "--accepted", "-o", "gold.jsonl")
    (line,) = (tmp_path / "gold.jsonl").read_text("utf-8").splitlines()
    assert [each["slots"] for each in json.loads(line)["schemata"]] == [KEY.split()]
    assert passing.evaluate(tmp_path / "gold.jsonl").comparisons[0].exact[:2] == (0.5, 1)


def test_a_decision_is_refused_if_the_entry_is_no_longer_what_its_maker_saw(passing, write):
    seen = passing.entry("minąć").revision
    passing.decide("merge", "minąć", schema=KEY, frames=[1, 2], who="Ola", revision=seen)
    with pytest.raises(ConflictError, match=f"Decision 1: merge minąć {KEY}, by Ola"):
        passing.decide("merge", "minąć", schema=KEY, frames=[2, 3], revision=seen)
    seen = passing.entry("minąć").revision
    passing.load(write("b.tsv", counts(("minąć", "infp np:nom", "_|person", 5))), "pl")
    with pytest.raises(ConflictError, match="its uses went from 45 to 50"):
        passing.decide("review", "minąć", revision=seen)
    assert (len(passing.decisions()), passing.entry("minąć").status) == (1, "draft")
    passing.decide("review", "minąć", revision=passing.entry("minąć").revision)
    assert passing.entry("minąć").status == "reviewed"


def test_either_reflexive_marker_names_the_schema_that_the_entry_has(lexicon, write):
    rows = [("bać się", "np:gen np:nom", "animal|person", 30), ("bać", "np:nom", "person", 3)]
    lexicon.load(write("a.tsv", counts(*rows)), "pl", filter="none")
    seen = lexicon.entry("bać się").revision
    made = [
        lexicon.decide("accept", "bać", schema="np:gen np:nom refl", revision=seen),
        lexicon.decide("add", "bać się", schema="refl np:gen np:nom"),
        lexicon.decide("reject-frame", "bać", schema="refl np:nom np:gen", frames="person|animal"),
        lexicon.decide("add", "bać", schema="infp refl"),
    ]
    assert [each.schema for each in made] == [*["np:gen np:nom sie"] * 3, "infp sie"]


def test_a_decision_that_was_undone_can_be_made_again(passing):
    for action, lemma, given in (
        ("reject", "minąć", {"schema": KEY}),
        ("accept", "minąć", {"schema": "np:dat np:nom"}),
        ("add", "minąć", {"schema": "infp np:nom"}),
        ("grade", "minąć", {"schema": KEY, "value": "pewny"}),
    ):
        passing.decide(action, lemma, **given)
        decided = passing.entry("minąć")
        passing.decide("undo")
        assert passing.entry("minąć") != decided
        passing.decide(action, lemma, **given)
        assert passing.entry("minąć") == decided
        passing.decide("undo")


def test_undo_keeps_to_the_verb_that_it_names_and_happens_once(passing, write):
    first = passing.decide("reject", "minąć", schema=KEY)
    with pytest.raises(NoChangeError, match="rejected already"):
        passing.decide("reject", "minąć", schema=KEY)
    other = passing.decide("review", "miniać")
    with pytest.raises(NotFoundError, match="no decision 2 about minąć"):
        passing.decide("undo", "minąć", value=2)
    with pytest.raises(InputError, match="no decision about szukać"):
        passing.decide_from(write("u.csv", "action,lemma,value\nundo,szukać,\n"))
    (undoing,) = passing.decide_from(write("u.csv", "action,lemma,value\nundo,minąć,\n"))
    assert passing.decisions(with_articles=True) == [other]
    passing.decide("undo", value=undoing.number)
    with pytest.raises(InputError, match="undone already"):
        passing.decide("undo", value=undoing.number)
    assert passing.decisions(with_articles=True) == [first, other]


def test_a_table_applied_again_makes_only_what_is_new_or_was_overruled(passing, valgraph, write):
    table = "action,lemma,schema,frames,value\ncomment,minąć,,,Odd\n"
    table += f"merge,minąć,{KEY},1 2,\naccept,minąć,np:nom,,\nreject,minąć,{KEY},,\nundo,minąć,,,\n"
    assert len(passing.decide_from(path := write("t.csv", table))) == 5
    decided = exported(passing)
    assert "Nothing new" in valgraph("curate", "apply", path, "--who", "Ola").stdout
    listed = valgraph("curate", "list", "--format", "csv").stdout
    assert (passing.decide_from(write("listed.csv", listed)), exported(passing)) == ([], decided)
    passing.decide("reject", "minąć", schema="np:nom")
    made = passing.decide_from(write("t.csv", table + "comment,minąć,,,Odder\n"))
    assert [each.action for each in made] == ["accept", "comment"]


def test_one_table_accepts_a_schema_and_names_its_frames(passing, write):
    table = "action,lemma,schema,frames,value\naccept,minąć,np:dat np:nom,,\n"
    table += "name-meaning,minąć,np:nom np:dat,feeling|person,wear off\n"
    passing.decide_from(write("t.csv", table))
    assert "wear off" in [each.label for each in passing.entry("minąć").meanings]


def test_the_uses_of_a_rejected_schema_count_for_none(lexicon, write):
    verbs, longer = ("czytać", "pić", "jeść"), f"{KEY} prepnp:w:loc"
    rows = [(verb, *row) for verb in verbs for row in ((KEY, "_|_", 50), (longer, "_|_|time", 2))]
    lexicon.load(write("a.tsv", counts(*rows)), "pl")
    assert schema(lexicon, longer, "pić").target == KEY
    lexicon.decide("reject", "pić", schema=KEY)
    assert (schema(lexicon, longer, "pić").target, lexicon.check()) == (None, [])


def test_an_unseen_noun_is_refused_and_a_merge_shows_on_both_verbs(passing, write):
    passing.load(write("b.conllu", SHOPPING), "pl")
    with pytest.raises(NotFoundError, match="noun 'samochod'; did you mean samochód"):
        passing.decide("category", "samochod", value="food")
    merge = passing.decide("merge-lemma", "miniać", value="minąć")
    with pytest.raises(NotFoundError, match="merged into minąć"):
        passing.entry("miniać")
    with pytest.raises(InputError, match="miniać was merged into minąć"):
        passing.decide("merge-lemma", "minąć", value="miniać")
    both = [merge, passing.decide("undo")]
    assert [passing.decisions(verb, history=True) for verb in ("miniać", "minąć")] == [both, both]


def test_a_pin_rests_when_its_file_is_replaced_by_one_without_the_sentence(lexicon, write):
    lexicon.load(write("a.conllu", SHOPPING), "pl")
    lexicon.decide("pin", "kupić", schema=KEY, value="mleko")
    report = lexicon.load(write("a.conllu", READING), "pl", replace=True)
    assert [each.number for each in report.build.resting] == [1]
    assert [each.text for each in schema(lexicon, verb="kupić").examples] == ["Uczeń kupił chleb."]
    assert "mleko" not in repr(lexicon.decisions(history=True))
    assert [each.kind for each in lexicon.worklist()] == [Change.SENTENCE_GONE]
    lexicon.load(write("a.conllu", SHOPPING + READING), "pl", replace=True)
    first = schema(lexicon, verb="kupić").examples[0]
    assert (first.text, first.pinned) == ("Chłopiec kupił mleko.", True)


def test_a_load_does_not_fuse_two_named_meanings(lexicon, write):
    usual = ("grać", KEY, "communication|person")
    rows = counts((*usual, 100), ("grać", "np:nom prepnp:w:acc", "person|act", 40))
    lexicon.load(write("a.tsv", rows), "pl", filter="none")
    for number, name in ((1, "act"), (1, "perform"), (2, "compete")):
        lexicon.decide("name-meaning", "grać", frames=[number], value=name)
    assert lexicon.worklist() == []
    lexicon.load(write("b.tsv", counts((*usual, 5000))), "pl")
    named = [(each.label, each.count) for each in lexicon.entry("grać").meanings]
    assert named == [("perform", 5100), ("compete", 40)]
    assert lexicon.worklist() == []


def test_two_names_of_format_1_that_now_share_a_meaning_are_both_kept(lexicon, write, cypher):
    usual = ("grać", KEY, "communication|person", 100)
    lexicon.load(write("a.tsv", counts(usual, ("grać", KEY, "act|person", 3))), "pl", filter="none")
    for name, frame in (("perform", "communication|person"), ("compete", "act|person")):
        made = lexicon.decide("comment", "grać", schema=KEY, value=name)
        old = "SET d.action = 'name-meaning', d.frames = [$frame]"
        cypher(f"MATCH (d:Decision {{number: $n}}) {old}", n=made.number, frame=frame)
    rebuilt(lexicon)
    named = [(each.label, each.count) for each in lexicon.entry("grać").meanings]
    assert named == [("perform", 100), ("compete", 3)]


def test_a_lexicon_tells_whether_a_job_is_running(passing):
    with passing._store.writing("test", passing._progress):
        assert passing.is_busy()
    assert not passing.is_busy()


def test_a_load_names_the_decisions_that_now_rest(lexicon, valgraph, write):
    lexicon.load(write("a.conllu", SHOPPING), "pl")
    lexicon.decide("grade", "kupić", schema=KEY, value="pewny")
    lexicon.decide("comment", "sprzedać", value="Odd")
    told = valgraph("load", write("a.conllu", READING), "--lang", "pl", "--replace").stdout
    assert "what they name: 2 (comment sprzedać)\n" in told
