"""A language model suggests articles, through a server or through Batch files."""

import json
import os
import signal
from threading import Event

import jsonschema
import polars as pl
import pytest
from corpora import rebuilt, stored_text
from model_server import (
    asked_in,
    completion,
    meaning,
    model_server,
    sorted_by_objects,
    well,
    with_words,
)
from processes import started, until
from senses import PUBLISHED, SPENT, laughed, meanings_by_object, with_object, wydal
from sentences import conllu, transitive

from valgraph.analytics.articles import sorting
from valgraph.model.curation.article import Article, ArticleExample, ArticleMeaning, Notes
from valgraph.model.errors import InputError, NotFoundError
from valgraph.views.formats import SUFFIXES

KEY = "secret-key-123456"


def _load(lexicon, write):
    own = wydal((*SPENT, *PUBLISHED), 5) + wydal(["pies"], 2) + laughed(4)
    lexicon.load([write("a.conllu", own), write("b.conllu", wydal(["tajemnica"], 3, "x"))], "pl")


@pytest.fixture
def drafted(lexicon, prepare, tmp_path, monkeypatch):
    monkeypatch.setenv("VALGRAPH_HOME", str(tmp_path / "home"))
    prepare(_load)
    return lexicon


@pytest.fixture
def server():
    with model_server() as running:
        yield running


def test_a_suggestion_is_a_signed_article_that_one_undo_takes_back(
    drafted, server, valgraph, tmp_path
):
    draft = drafted.entry("wydać")
    asking = "--model", "m<1>", "--url", server.url, "--without-sentences", "b", "--lines", 20
    said = valgraph("suggest", "wydać", *asking, "--dry-run").stderr
    assert (f"To m<1> at {server.url}: 20 lines of 1 verb, in about" in said, server.received) == (
        True,
        [],
    )
    assert "wydać: decision 1; of 20 lines," in valgraph("suggest", "wydać", *asking).stdout
    assert "tajemnica" not in json.dumps(server.received)
    entry, found = drafted.entry("wydać"), meanings_by_object(drafted)
    assert [found[thing] for thing in SPENT + PUBLISHED] == [{"spend"}] * 3 + [{"publish"}] * 3
    assert (entry.status, entry.signed[0], found["pies"]) == ("suggested", "m<1>", {None})
    assert "suggested by m<1>, not reviewed" in valgraph("show", "wydać").stdout
    for kind in SUFFIXES.keys() - {"parquet", "html", "text"}:  # the last has only schemata
        assert "suggested" in valgraph("export", "--format", kind).stdout, kind
    assert set(drafted.uses(verbs=["wydać"])["entry_status"]) == {"suggested"}
    assert [each.written for each in rebuilt(drafted)] == [0]

    # A second run takes the next lines, and a third finds none.
    valgraph("suggest", "wydać", *asking)
    first, second = ({text for _, text, _ in asked_in(each)["lines"]} for each in server.received)
    assert (len(first | second), len(second), drafted.entry("wydać").status) == (
        32,
        12,
        "suggested",
    )
    assert "no line is left" in valgraph("suggest", "wydać", *asking).stdout
    drafted.decide("undo", value=2)
    drafted.decide("undo", value=1)
    assert drafted.entry("wydać") == draft


def test_a_persons_article_only_gets_labels_for_its_unsorted_lines(drafted, server, write):
    text = (
        "verb: wydać\nmeanings:\n- name: spend\n  definition: mine\n  patterns: [np:nom np:acc]\n"
    )
    text += f"  rules: [np:acc=grosz]\n  uses: [{with_object(drafted, 'gazeta')[0]}]\n"
    drafted.save_from(write("a.yaml", text), who="Ala")
    drafted.decide("review", "wydać", who="Ala")
    before = drafted.article("wydać")
    (outcome,) = drafted.suggest("wydać", model="m", url=server.url)
    assert not with_words(asked_in(server.received[0]), ["grosz", "ojciec0 ⟦wydał⟧ gazeta"])
    after = drafted.article("wydać")
    assert (
        after.with_meaning(before.meanings[0].id, uses=before.meanings[0].uses).text == before.text
    )
    assert set(after.meanings[0].uses) == {
        *before.meanings[0].uses,
        *with_object(drafted, "pieniądz"),
        *with_object(drafted, "majątek"),
    }
    assert (after.status, after.notes.who, outcome.decision.who) == ("reviewed", "Ala", "m")
    assert [each.partition(" (")[0] for each in outcome.missing] == ["“publish”: to publish"]
    assert drafted.suggest("wydać", model="m", url=server.url)[0].told.startswith(
        "no unsorted line"
    )


def test_what_the_corpus_does_not_bear_out_is_dropped_and_reported(drafted, server):
    def answer(body):
        about = asked_in(body)
        spent, books, dogs, secrets = (
            with_words(about, each) for each in (SPENT, PUBLISHED, ["pies"], ["tajemnica"])
        )
        roles = [{"slot": "np:dat", "role": "Recipient"}, {"slot": "np:acc", "role": "Victim"}]
        patterns = [
            {
                "slots": "np:nom np:dat {np:acc | infp}",
                "wording": "wydać komuś coś",
                "roles": roles,
            },
            {"slots": "(((", "wording": "", "roles": []},
        ]
        meanings = [
            meaning("<b>spend", [*spent, dogs[0], 999], patterns=patterns, examples=[books[0]]),
            meaning("publish", [*books, dogs[0]], idiom="np:acc=wojna", wording="publish"),
            meaning("betray", secrets, idiom="np:acc=tajemnica", wording="wydać tajemnicę"),
            meaning("seem", []),
        ]
        meanings[0]["definition"] = "to\x00pay " * 9999
        whole = json.dumps({"meanings": meanings, "misparsed": dogs[1:], "unclear": []})
        return 200, completion(f"<think>{{?</think>```json\n{whole}\n```")

    server.answer = answer
    (outcome,) = drafted.suggest("wydać", model="m", url=server.url)
    assert (
        "of 35 lines, 33 labelled, 1 left out, 1 misparsed; 2 of 35 uses unsorted" in outcome.told
    )
    for part in (
        *("1 line numbers that name no line", "1 lines that were given several"),
        *("np:dat, infp in “<b>spend”", "a pattern of “<b>spend”", "an example of “<b>spend”"),
        *("the idiom np:acc=wojna", "the meaning “seem”", "the role Victim of np:acc"),
    ):
        assert sum(part in each for each in outcome.dropped) == 1, part
    spend, publish, betray = drafted.article("wydać").meanings
    assert [(each.slots, each.wording, each.roles) for each in spend.patterns] == [
        ("np:nom np:acc", "wydać coś", {})
    ]
    assert (spend.examples, publish.idiom, betray.idiom) == ((), None, "np:acc=tajemnica")
    assert (spend.definition[:14], len(spend.definition)) == ("to pay to pay ", 1000)
    assert betray.patterns[0].slots == "np:nom np:acc=tajemnica"


def test_the_sample_has_every_pattern_however_rare(lexicon, write, tmp_path, monkeypatch):
    monkeypatch.setenv("VALGRAPH_HOME", str(tmp_path))
    seeming = (
        f"pan{n}/pan NOUN 2 nsubj Nom; wydał/wydać VERB 0 root He; się PRON 2 expl:pv Reflex"
        for n in range(5)
    )
    long = transitive("kot", "wydał/wydać", "głos") + "; x X 2 dep" * 60
    lexicon.load(write("a.conllu", wydal(SPENT, 60) + conllu(*seeming, long)), "pl", filter="none")
    samples = []
    for seed in (0, 0, 1, 2):
        lexicon.suggest("wydać", model="m", requests=tmp_path / "r", force=True, lines=5, seed=seed)
        samples.append(asked_in(json.loads((tmp_path / "r").read_text())["body"])["lines"])
        assert (len(samples[-1]), sum("sie" in each[2].split() for each in samples[-1])) == (5, 1)
    assert samples[0] == samples[1] != samples[2]
    lexicon.suggest("wydać", model="m", requests=tmp_path / "all")
    lines = asked_in(json.loads((tmp_path / "all").read_text())["body"])["lines"]
    assert (len(lines), max(len(each[1].split()) for each in lines)) == (186, 20)


def test_a_bad_answer_changes_nothing_and_the_key_is_nowhere(
    drafted, server, valgraph, cypher, tmp_path, monkeypatch
):
    monkeypatch.setenv("VALGRAPH_MODEL_KEY", KEY)
    for name in ("BASE_URL", "API_KEY", "ORG_ID", "PROJECT_ID", "ADMIN_KEY"):
        monkeypatch.setenv(f"OPENAI_{name}", f"{server.url}/other")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Private: other")
    assert (
        "give either the server's --url"
        in valgraph("suggest", "wydać", "--model", "m", fails=True).stderr
    )
    nothing = {"meanings": [], "misparsed": [], "unclear": []}
    for response, cause in [
        ((200, completion('{"meanings": [', "length")), "cut off"),
        ((200, completion(None, refusal="No.\x1b[2J")), "refused: No.\ufffd[2J"),
        ((200, completion("Sure!")), "invalid"),
        ((200, completion({"meanings": [{"name": 1}]})), "invalid"),
        ((200, completion(nothing)), "gives no line a meaning"),
        ((200, {"choices": []}), "not a chat completion"),
        ((307, {}), "307"),
        ((401, {"error": f"bad key {KEY}"}), "bad key [key]"),
    ]:
        server.answer = lambda body, response=response: response
        done = valgraph("suggest", "wydać", "--model", "m", "--url", server.url, fails=True)
        assert (done.returncode, cause in done.stdout, KEY in done.stdout + done.stderr) == (
            9,
            True,
            False,
        ), done.stdout
    assert (drafted.decisions(), len(server.received)) == ([], 8)
    assert {each["authorization"] for each in server.headers} == {f"Bearer {KEY}"}
    assert "other" not in json.dumps(server.headers)
    server.answer = well
    valgraph("suggest", "wydać", "--model", "m", "--url", server.url)
    kept = "".join(each.read_text() for each in (tmp_path / "home").rglob("*.json*"))
    assert KEY not in kept + stored_text(drafted, cypher, tmp_path / "all.zip")
    with pytest.raises(NotFoundError, match="no source"):
        drafted.suggest("wydać", model="m", url=server.url, without_sentences="c")
    with pytest.raises(InputError, match="--url must be"):
        drafted.suggest("wydać", model="m", url="localhost:80")


def test_a_run_outlasts_a_rate_limit_and_a_time_out_and_pays_for_no_verb_twice(
    drafted, server, monkeypatch
):
    limited, released = [429, 503], Event()

    def answer(body):
        if asked_in(body)["verb"] == "śmiać":
            released.wait(20)
        return (limited.pop(), {}) if limited else well(body)

    server.answer = answer
    monkeypatch.setattr("openai._base_client.MAX_RETRY_DELAY", 0)
    asking = {"top": 2, "model": "m", "url": server.url, "lines": 9, "parallel": 1}
    outcomes = drafted.suggest(**asking, timeout=0.2)
    assert [(each.verb, each.failed) for each in outcomes] == [("wydać", False), ("śmiać", True)]
    assert "timed out" in outcomes[1].told
    released.set()
    until(lambda: not server.busy)
    server.received.clear()
    assert [each.failed for each in drafted.suggest(**asking)] == [False]
    assert server.verbs == ["śmiać"]


@pytest.mark.skipif(os.name != "posix", reason="it needs signals")
def test_after_ctrl_c_the_answer_that_was_under_way_is_not_asked_for_again(
    drafted, server, environment, write
):
    released = Event()
    server.answer = lambda body: released.wait(20) and well(body)
    listed = write("verbs.txt", "# mine\nwydać\n\nśmiać się\n")
    asking = "--verbs", str(listed), "--model", "m", "--url", server.url, "--parallel", "1"
    home = {"VALGRAPH_HOME": os.environ["VALGRAPH_HOME"]}
    with started("suggest", *asking, env=environment | home) as run:
        until(lambda: server.received)
        run.send_signal(signal.SIGINT)
        assert next(line for line in run.stderr if "goes on" in line).startswith("Waiting")
        released.set()
        assert run.wait() == 130
    assert (server.verbs, drafted.decisions()) == (["wydać"], [])
    outcomes = drafted.suggest(["wydać", "śmiać"], model="m", url=server.url)
    assert (server.verbs, [bool(each.decision) for each in outcomes]) == (
        ["wydać", "śmiać"],
        [True] * 2,
    )


def test_batch_files_do_the_same_and_an_answer_for_an_older_revision_is_refused(
    drafted, valgraph, write, tmp_path
):
    own = write("own.txt", "Sort them.")
    asking = "suggest", "--top", 2, "--model", "m", "--requests", "r.jsonl", "--instructions", own
    valgraph(*asking, "--definitions-in", "French")
    assert "--force replaces it" in valgraph(*asking, fails=True).stderr
    requests = [json.loads(line) for line in (tmp_path / "r.jsonl").read_text().splitlines()]
    body = requests[0]["body"]
    assert (requests[0]["method"], requests[0]["url"]) == ("POST", "/v1/chat/completions")
    assert (body["messages"][0]["content"], asked_in(body)["definitions_in"]) == (
        "Sort them.",
        "French",
    )
    schema = body["response_format"]["json_schema"]["schema"]
    jsonschema.validate(sorted_by_objects(asked_in(body)), schema)
    for part in (schema, *schema["$defs"].values()):
        assert (part["additionalProperties"], part["required"]) == (False, list(part["properties"]))
    assert (
        "not the output of a Batch"
        in valgraph("suggest", "--answers", "r.jsonl", fails=True).stderr
    )

    lines = [
        {
            "custom_id": each["custom_id"],
            "response": {"status_code": 200, "body": well(each["body"])[1]},
        }
        for each in requests
    ]
    lines += [
        {"custom_id": "../x", "error": "no"},
        {"custom_id": requests[0]["custom_id"], "error": "late"},
    ]
    drafted.decide("add-meaning", "śmiać", value="mine")
    before = drafted.article("śmiać")
    write("a.jsonl", "\ufeff" + "\r\n".join(map(json.dumps, lines)) + '\r\n\r\n{"custom')
    said = valgraph("suggest", "--answers", "a.jsonl", fails=True).stdout.splitlines()
    causes = (
        "decision 2",
        "older revision",
        "line 3: its request",
        "failed: late",
        "line 6: it is no",
    )
    assert [cause in line for cause, line in zip(causes, said, strict=True)] == [True] * 5
    assert (drafted.entry("wydać").signed[0], drafted.article("śmiać")) == ("m", before)


def test_the_words_that_tell_a_meaning_become_rules_unless_the_lines_are_against_them(
    drafted, server
):
    def answer(body):
        about = asked_in(body)
        assert "tajemnica" in about["words"]["np:acc"]
        words = [f"np:acc={each}" for each in (*SPENT, "smok", *PUBLISHED)]
        meanings = [
            meaning("spend", with_words(about, SPENT), words=words),
            meaning("publish", with_words(about, PUBLISHED), light_verb_nouns=["np:acc=gazeta"]),
        ]
        return 200, completion({"meanings": meanings, "misparsed": [], "unclear": []})

    server.answer = answer
    (outcome,) = drafted.suggest("wydać", model="m", url=server.url)
    spend, publish = drafted.article("wydać").meanings
    assert spend.rules == tuple(f"np:acc={each}" for each in SPENT)
    assert publish.rules == ("idiom np:acc=gazeta",)
    assert outcome.dropped == ("4 telling words that no use has, or that the labels contradict",)
    assert [each.key for each in drafted.entry("wydać").idioms] == ["np:acc=gazeta"]


def test_no_use_follows_a_models_labels_in_a_persons_article(drafted, server, write):
    text = "verb: wydać\nspread: true\nmeanings:\n- name: publish\n- name: spend\n"
    drafted.save_from(write("a.yaml", text + f"  uses: [{with_object(drafted, 'pies')[0]}]\n"))
    before = {each.id: each.meaning for each in drafted.concordance("wydać")}
    drafted.suggest("wydać", model="m", url=server.url, lines=6)
    changed = [each for each in drafted.concordance("wydać") if each.meaning != before[each.id]]
    assert {(each.placed_by, before[each.id]) for each in changed} == {("line", None)}


def test_after_a_bad_answer_the_same_command_asks_about_that_verb_alone(drafted, server):
    nothing = completion({"meanings": [], "misparsed": [], "unclear": []})
    server.answer = lambda body: well(body) if asked_in(body)["verb"] == "wydać" else (200, nothing)
    asking = {"top": 2, "model": "m", "url": server.url, "lines": 9, "parallel": 1}
    drafted.suggest(**asking)
    server.answer = well
    assert [each.failed for each in drafted.suggest(**asking)] == [False]
    assert server.verbs == ["wydać", "śmiać", "śmiać"]


def test_a_models_label_spreads_once_a_person_has_made_an_example_of_its_line():
    def seeds(*examples):
        meaning = ArticleMeaning(id="m", name="spend", uses=("8-4",), examples=examples)
        article = Article("wydać", meanings=(meaning,), notes=Notes(guessed={"8-4": "m"}))
        use = {"row": 0, "id": "8-4", "schema": "np:nom", "meaning": "m", "placed_by": "line"}
        uses = pl.DataFrame(use | {"source": "a", "file": "a", "line": 1})
        return sorting._seeds(uses, uses, article).rows()

    assert (seeds(), seeds(ArticleExample(use="8-4"))) == ([], [(0, "m")])
