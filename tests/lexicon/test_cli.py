import json
import socket
import subprocess
import sys

import pytest
from corpora import ENGLISH, READING, SHOPPING, counts, exported
from sentences import conllu

from valgraph.model.errors import NotFoundError
from valgraph.model.loading.stored import DEMO_VERBS


def test_load_show_and_export(valgraph, write):
    loaded = valgraph("load", write("a.conllu", SHOPPING), "--lang", "pl").stdout
    assert "4 sentences, 16 words, 4 uses of 2 verbs, 0 sentences skipped" in loaded
    shown = valgraph("show", "sprzedać").stdout
    assert all(part in shown for part in ("sprzedać coś", "Ojciec sprzedał samochód."))
    assert "np:" not in shown
    shown = valgraph("show", "sprzedać", "--frames").stdout
    assert all(part in shown for part in ("np:acc np:nom", "artifact", "Ojciec sprzedał samochód."))
    bought, sold = map(json.loads, valgraph("export", "--format", "jsonl").stdout.splitlines())
    assert (bought["lang"], bought["lemma"], bought["count"]) == ("pl", "kupić", 3)
    (schema,) = sold["schemata"]
    assert schema["slots"] == ["np:acc", "np:nom"]
    assert schema["frames"] == [
        {"categories": {"np:acc": "artifact", "np:nom": "person"}, "count": 1, "heads": {}}
    ]
    assert schema["compound_frames"][0]["categories"] == {
        "np:acc": ["artifact"],
        "np:nom": ["person"],
    }


def test_bad_input_gets_one_message_and_changes_nothing(valgraph, lexicon, write):
    lexicon.load(write("a.conllu", SHOPPING), "pl")
    before = exported(lexicon), lexicon.sources()
    unparsed = write("tagged.conllu", "1\tJan\tJan\tPROPN\t_\t_\t_\t_\t_\t_\n\n")
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        nowhere = f"bolt://127.0.0.1:{closed.getsockname()[1]}"
        for arguments, env, expected in [
            (("load", "missing.conllu", "--lang", "pl"), {}, "missing.conllu"),
            (("load", write("b.conllu", "Ala ma kota.\n"), "--lang", "pl"), {}, "b.conllu, line 1"),
            (("load", unparsed, "--lang", "pl"), {}, "no syntax"),
            (("load", write("a.conllu", READING), "--lang", "pl"), {}, "exists"),
            (("load", unparsed, "--lang", "Polish"), {}, "language code"),
            (("show", "kupoć"), {}, "did you mean kupić"),
            (("show", "kupić"), {"NEO4J_URI": nowhere}, "cannot reach"),
            (("show", "kupić"), {"NEO4J_URI": "localhost"}, "not an address"),
            (("show", "kupić"), {"NEO4J_PASSWORD": "not-the-password"}, "refused the login"),
            (("query", "MATCH (n RETURN n"), {}, "bad Cypher"),
            (("query", "schemata"), {}, "verb"),
            (("export", "-o", "no/such/folder.jsonl"), {}, "cannot be written"),
        ]:
            done = valgraph(*arguments, env=env, fails=True)
            assert (done.stdout, done.stderr.count("Error:")) == ("", 1)
            assert expected in done.stderr
            assert "not-the-password" not in done.stderr
    assert (exported(lexicon), lexicon.sources()) == before


def test_users_text_cannot_style_or_steer_the_terminal(valgraph, lexicon, write):
    row = ("pić", "np:acc", "[bold]x\x1b[2J", 1)
    lexicon.load(write("a.tsv", counts(row, columns="verb schema heads count")), "pl")
    lexicon.decide("name-meaning", "pić", meaning=1, value=row[2])
    for options in ((), ("--frames",)):
        assert "[bold]x\ufffd[2J" in valgraph("show", "pić", *options).stdout


def test_the_demo_loads_once_and_gives_way_to_a_real_corpus(valgraph, lexicon, write):
    for _ in range(2):
        done = valgraph("demo", "--no-dashboard")
        assert "prowadzić rozmowę" in " ".join(done.stdout.split())
        assert "»" in done.stdout
        assert "a small sample" in done.stderr
        assert "valgraph load" in done.stderr
        assert "suggested by Claude" in done.stdout
    assert lexicon.load_demo().build is None
    entries = [lexicon.entry(verb) for verb in DEMO_VERBS]
    assert all(each.meanings[0].definition and each.meanings[0].examples for each in entries)
    assert len(lexicon.decisions()) == len(DEMO_VERBS)
    assert (
        "demo was withdrawn" in valgraph("load", write("a.conllu", SHOPPING), "--lang", "pl").stderr
    )
    said = valgraph("demo", "--no-dashboard").stderr
    assert "was not added" in said
    assert "a small sample" not in said
    assert [verb.lemma for verb in lexicon.verbs()] == ["kupić", "sprzedać"]
    assert lexicon.decisions() == []


@pytest.fixture
def corpus(lexicon, write):
    path = write("a.conllu", SHOPPING + READING)
    lexicon.load(path, "pl")
    return path


def test_annotate_changes_nothing_but_misc_and_can_be_repeated(valgraph, corpus):
    marked = valgraph("annotate", corpus, "--lang", "pl").stdout
    rows = [line.split("\t") for line in marked.splitlines()]
    assert [row[:9] for row in rows] == [
        line.split("\t")[:9] for line in (SHOPPING + READING).splitlines()
    ]
    subject, verb, thing, stop = (row[9] for row in rows[2:6])
    assert (subject, thing, stop) == (
        "Slot=np:nom|Category=person",
        "SpaceAfter=No|Slot=np:acc|Category=food",
        "_",
    )
    assert verb.startswith("Schema=np:acc+np:nom")
    assert valgraph("annotate", "-", "--lang", "pl", stdin=marked).stdout == marked


def test_annotate_leaves_unknown_verbs_and_broken_sentences_as_they_are(lexicon, corpus, write):
    text = conllu(
        "Kot/kot NOUN 2 nsubj Nom; śpi/spać VERB 0 root Fin",
        "kupił/kupić VERB 7 root",
        "Oj INTJ 0 root",
    )
    assert "".join(lexicon.annotate(write("b.conllu", text), "pl")) == text


def test_concordance_by_verb_schema_and_filler(valgraph, lexicon, corpus):
    def texts(verb=None, **wanted):
        return [hit.text for hit in lexicon.concordance(verb, corpus, **wanted)]

    assert len(texts("kupić")) == 4
    assert texts("kupić", filler="Chleb") == ["Chłopiec kupił chleb.", "Uczeń kupił chleb."]
    assert texts(schema="np(nom), sie, np(gen)") == texts("bać się") == ["Uczeń się bał psa"]
    assert texts("kupić się") == []
    (line,) = valgraph("concordance", "sprzedać", corpus).stdout.splitlines()
    assert line.split("\t") == [
        f"{corpus}:25",
        "sprzedać",
        "np:acc np:nom",
        "Ojciec sprzedał samochód.",
    ]


def test_an_empty_lexicon_does_not_replace_an_export(valgraph, write):
    old = write("old.jsonl", "the last good one")
    assert "is empty" in valgraph("export", "-o", old, fails=True).stderr
    assert old.read_text() == "the last good one"


def test_a_withdrawn_language_needs_no_option_and_bad_bytes_are_a_message(
    valgraph, lexicon, preload, write
):
    preload("a.conllu", SHOPPING)
    lexicon.load(write("b.conllu", ENGLISH), "en")
    lexicon.remove("b")
    assert "person" in valgraph("distances").stdout
    assert "not UTF-8" in valgraph("show", "kupi\udce6", fails=True, own_process=True).stderr


def test_an_emptied_language_is_passed_over_and_keeps_what_was_stored(lexicon, preload, write):
    preload("a.conllu", SHOPPING)
    lexicon.load(mistyped := write("b.conllu", ENGLISH), "ne", filter="none")
    added = lexicon.decide("add", "sleep", schema="np:subj", lang="ne")
    lexicon.remove("b")
    assert lexicon.languages() == ["pl", "ne"]
    lexicon.decide("undo", value=added.number)
    assert lexicon.languages() == [each.lang for each in lexicon.build()] == ["pl"]
    lexicon.remove("a")
    with pytest.raises(NotFoundError, match="nothing is loaded"):
        lexicon.distances()
    lexicon.load(mistyped, "ne")
    assert (lexicon.settings()["ne"].filter, len(lexicon.decisions(history=True))) == ("none", 2)


def test_commands_that_read_tell_of_an_unfinished_load(lexicon, valgraph, cypher, write):
    lexicon.load(corpus := write("a.conllu", SHOPPING), "pl")
    cypher("MATCH (language:Language) SET language.stale = true")

    def notices(*arguments):
        done = valgraph(*arguments)
        assert "not finished" not in done.stdout, arguments
        return done.stderr.count("A load or a build of pl has not finished")

    for arguments in (
        ("sources", "--json"),
        ("show", "kupić"),
        ("find", "np:acc"),
        ("compare", "kupić", "sprzedać"),
        ("evaluate", write("gold.txt", "kupić np:acc np:nom\n"), "--min-uses", 1),
        ("concordance", "kupić"),
        ("annotate", corpus, "--lang", "pl"),
        ("distances",),
        ("query", "coverage"),
        ("curate", "worklist"),
        ("curate", "doubtful"),
    ):
        assert notices(*arguments) == 1, arguments
    assert (notices("build"), notices("sources")) == (0, 0)


def test_extract_is_quiet_when_its_reader_stops_early(write):
    rows = "".join(f"v{number}ać\tnp:nom\t1\n" for number in range(20_000))
    path = write("many.tsv", "verb\tschema\tcount\n" + rows)
    command = [sys.executable, "-m", "valgraph", "extract", path, "--lang", "pl"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline().startswith(b"verb\t")
        process.stdout.close()
        assert b"Error" not in process.stderr.read()
