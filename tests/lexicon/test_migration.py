"""Real databases of earlier formats, which scripts/make_database_fixture.py dumped, open whole."""

import base64
import json
import lzma
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from pathlib import Path

import pytest
from corpora import exported, rebuilt, stored_text
from curated import GIVING, SECRET_WORDS, what_is_shown
from processes import obstacle, started, until
from sentences import parsed_again
from snapshots import put_back

from valgraph import Lexicon
from valgraph.cypher.connection import Connection
from valgraph.cypher.store import FORMAT_VERSION
from valgraph.model.tables.observations import use_id

time_of = datetime.fromisoformat


def untagged(value):
    if isinstance(value.get("bytes"), str):
        return base64.b64decode(value["bytes"])
    return time_of(value["time"]) if set(value) == {"time"} else value


FIXTURES = Path(__file__).parents[1] / "fixtures"
DUMP, DUMP_2 = (
    json.loads(
        lzma.decompress((FIXTURES / f"format-{number}-database.json.xz").read_bytes()),
        object_hook=untagged,
    )
    for number in (1, 2)
)


def dumped(label):
    return [properties for labels, properties in DUMP["nodes"] if label in labels]


def recreated(dump, cypher):
    for statement in dump["indexes"]:
        cypher(statement.replace(" FOR ", " IF NOT EXISTS FOR ", 1))
    put_back(dump, cypher)


@pytest.fixture
def recreate(cypher, wipe):
    """Makes the database that of format 1, with a note of the user's own in it."""
    wipe()
    recreated(DUMP, cypher)
    cypher(
        "MATCH (v:Verb {lemma: 'kupić'}), (c:Category {name: 'food'})"
        " CREATE (v)<-[:ABOUT]-(:Note)-[:ABOUT]->(c) SET v.mine = 1"
    )


def value_of(decision):
    """The pin of *Chłopiec kupił mleko.* now holds the id of that use."""
    return use_id(decision["value"], 9) if decision["action"] == "pin" else decision.get("value")


def assert_whole(lexicon, cypher):
    assert {(s.name, s.lang, s.files, s.verb_uses, s.loaded) for s in lexicon.sources()} == {
        (s["name"], s["lang"], tuple(s["files"]), s["verb_uses"], s["loaded"])
        for s in dumped("Source")
    }
    assert [
        (d.number, d.action, d.lemma, d.value, d.who, d.when)
        for d in lexicon.decisions(history=True)
    ] == sorted(
        (d["number"], d["action"], d["lemma"], value_of(d), d["who"], time_of(d["when"]))
        for d in dumped("Decision")
    )
    for language in dumped("Language"):
        for name, value in json.loads(language["settings"]).items():
            assert getattr(lexicon.settings()[language["lang"]], name) == value
    assert {(verb.lang, verb.lemma, verb.count) for verb in lexicon.verbs()} == {
        (v["lang"], v["lemma"], v["count"]) for v in dumped("Verb") if "digest" in v
    }
    assert cypher(
        "MATCH (:Note)-[:ABOUT]->(x) RETURN coalesce(x.lemma, x.name) AS to, x.mine AS mine"
        " ORDER BY to"
    ) == [{"to": "food", "mine": None}, {"to": "kupić", "mine": 1}]
    assert stored_format(cypher) == (FORMAT_VERSION, None)
    assert (lexicon.stale(), lexicon.check()) == ([], [])


def stored_format(cypher):
    return tuple(cypher("MATCH (l:Lexicon) RETURN l.format, l.migrating_from")[0].values())


def test_every_source_setting_and_decision_is_kept(recreate, address, cypher):
    assert stored_format(cypher) == (1, None)
    assert len({d["action"] for d in dumped("Decision")}) == 14  # every kind that it had
    with Lexicon(address) as lexicon:
        assert_whole(lexicon, cypher)
        bought = lexicon.entry("kupić")
        (schema,) = (each for each in bought.schemata if each.key == "np:acc np:nom")
        assert (schema.status, schema.in_dictionary) == ("accepted", "listed")
        assert (schema.examples[0].pinned, "mleko" in schema.examples[0].text) == (True, True)
        assert "plant" in schema.categories()["np:acc"]
        assert bought.comments == ("Ola: See to it.",)
        # A later decision moved its only noun to another category.
        assert [each.name for each in lexicon.entry("przeczytać").meanings] == ["read"]
        statuses = {each.lemma: each.status for each in lexicon.entries() if each.status != "draft"}
        assert statuses == {"drink": "reviewed", "kupić": "edited", "przeczytać": "edited"}
        assert lexicon.entry("bać").schemata[0].key == "np:gen np:nom refl"
        assert lexicon.entry("śnić").schemata[0].status == "added"
        assert {row["distance"] for row in lexicon.query("category-graph", {"lang": "pl"})} == {1}
        assert [report.written for report in rebuilt(lexicon)] == [0, 0]
    assert cypher("MATCH (l:Language {lang: 'pl'}) RETURN l.rules AS rules") == [
        {"rules": 'reflexive_slot = "refl"'}
    ]


def test_a_migration_stopped_at_any_stage_is_finished_by_the_next_opening(
    recreate, address, cypher, monkeypatch
):
    write = Connection.write

    def stopping(connection, steps):
        done = write(connection, steps)
        if ("set_verbs" if callable(steps) else steps[-1][0]) == last:
            raise KeyboardInterrupt
        return done

    with monkeypatch.context() as patch:
        patch.setattr(Connection, "write", stopping)
        for last in ("set_format", "write_chunks", "add_decisions", "set_verbs", "finish_build"):
            with Lexicon(address) as dying, pytest.raises(KeyboardInterrupt):
                dying.sources()
            assert stored_format(cypher) == (FORMAT_VERSION, 1), (
                last
            )  # which the release of format 1 refuses
    with Lexicon(address) as lexicon:
        assert_whole(lexicon, cypher)


def test_a_killed_migration_is_finished_once_by_those_who_open_it_next(
    recreate, address, environment, cypher
):
    def entries(_):
        with Lexicon(address) as reader:
            return exported(reader)

    with obstacle(address, "kupić"), started("sources", env=environment):
        until(lambda: cypher("SHOW TRANSACTIONS WHERE status STARTS WITH 'Blocked'"))
    assert stored_format(cypher) == (FORMAT_VERSION, 1)
    with ThreadPoolExecutor() as pool:
        first, second = pool.map(entries, range(2))
    with Lexicon(address) as lexicon:
        assert first == second == exported(lexicon)
        assert_whole(lexicon, cypher)


@pytest.mark.parametrize("stored_as", ["database", "backup"])
def test_format_2_opens_whole_and_without_the_wording_that_was_refused(
    stored_as, address, cypher, wipe, write, tmp_path
):
    wipe()
    if stored_as == "database":
        recreated(DUMP_2, cypher)
    with Lexicon(address) as lexicon:
        if stored_as == "backup":
            lexicon.restore(FIXTURES / "format-2.zip")
        assert what_is_shown(lexicon) == DUMP_2["shown"]
        assert [
            (d.number, d.action, d.who, d.when) for d in lexicon.decisions(history=True)
        ] == sorted(
            (d["number"], d["action"], d["who"], time_of(d["when"]))
            for labels, d in DUMP_2["nodes"]
            if "Decision" in labels
        )
        assert (stored_format(cypher), lexicon.check()) == ((FORMAT_VERSION, None), [])
        assert {e.lemma: e.signed[0] for e in lexicon.entries() if e.reviewed} == {"wydać": "Ewa"}
        assert [report.written for report in rebuilt(lexicon)] == [0]
        assert "as “to pay out”" in lexicon.decisions("wydać")[2].summary
        lexicon.decide("undo", who="Ewa")
        assert lexicon.entry("wydać").status == "edited"
        assert lexicon.entry("kupić").schemata[0].fillers["np:acc"] == {"działka": 1}
        text = stored_text(lexicon, cypher, tmp_path / "new.zip")
        assert [word for word in SECRET_WORDS if word in text] == []

        # Its text is known in another parser's version, and its decisions follow their uses there.
        before = [line[1:4] for line in DUMP_2["shown"]["wydać"]["lines"]]
        lexicon.load(write("again.conllu", parsed_again(GIVING)), "pl")
        assert lexicon.entry("wydać").count == len(before)
        lexicon.remove("giving")
        assert [line[1:4] for line in what_is_shown(lexicon)["wydać"]["lines"]] == before
