import json

import pytest
from corpora import SHOPPING, exported
from findable import BECOMING

from valgraph.model.errors import QueryError
from valgraph.support.text.rows import as_csv


@pytest.fixture
def shopping(lexicon, preload):
    preload("shopping.conllu", SHOPPING)
    return lexicon


def test_whatever_does_more_than_read_the_graph_is_refused(shopping):
    before = exported(shopping)
    for query in (
        "CREATE (:Note)",
        "MATCH (n) DETACH DELETE n",
        "MATCH (v:Verb) CALL (v) { SET v.count = 0 } RETURN v",
        "DROP CONSTRAINT valgraph_uid",
        "LOAD CSV FROM 'file:///table.csv' AS row RETURN row",
        "RETURN COUNT { LOAD CSV FROM 'file:///table.csv' AS row RETURN row }",
        "SHOW USERS",
        "SHOW TRANSACTIONS",
        "SHOW SETTINGS",
        "TERMINATE TRANSACTIONS 'neo4j-transaction-0'",
        "CALL dbms.killConnections(['none'])",
        "CALL dbms.listConfig()",
    ):
        with pytest.raises(QueryError, match="only queries that read"):
            shopping.query(query)
    with pytest.raises(QueryError):
        shopping.query("PROFILE CREATE (:Note)")
    assert exported(shopping) == before


def test_reading_works_whatever_words_it_holds(shopping):
    assert shopping.query("RETURN 'CREATE; LOAD CSV' AS text // DELETE") == [
        {"text": "CREATE; LOAD CSV"}
    ]
    assert {"label": "Verb"} in shopping.query("CALL db.labels()")
    (row,) = shopping.query("MATCH (v:Verb {lemma: $lemma}) RETURN v", {"lemma": "kupić"})
    assert row["v"]["count"] == 3


def test_the_named_queries_would_pass_the_check_that_they_are_spared(shopping):
    for query in shopping.named_queries().values():
        given = query.example | {"lang": None}
        assert shopping.query(f"{query.text}// mine", given) == shopping.query(query.text, given)


def test_a_query_has_limits_of_rows_and_time(lexicon):
    with pytest.raises(QueryError, match="over 10 rows"):
        lexicon.query("UNWIND range(1, 1000000000) AS n RETURN n", max_rows=10)
    with pytest.raises(QueryError, match="--timeout"):
        lexicon.query(
            "UNWIND range(1, 1000000) AS a UNWIND range(1, 1000000) AS b RETURN max(a + b)",
            timeout=0.2,
        )


def test_an_error_names_the_line_as_the_user_wrote_it(lexicon):
    with pytest.raises(QueryError, match=r"line 2, column 8"):
        lexicon.query("MATCH (n)\nRETURN m")


def test_formats_and_parameters_on_the_command_line(shopping, valgraph):
    rows = valgraph("query", "schemata", "--param", "verb=kupić", "--format", "json").stdout
    assert json.loads(rows) == [{"schema": "np:acc np:nom", "count": 3, "share": 1.0, "uses": 3}]
    table = valgraph(
        "query", "RETURN $n + 1 AS n, '=1+1' AS text", "--param", "n=-3", "--format", "csv"
    )
    assert table.stdout == "n,text\n-2,'=1+1\n"


def test_write_is_the_way_to_write_and_a_write_over_a_limit_is_undone(lexicon, valgraph, cypher):
    create = "UNWIND range(1, 3) AS n CREATE (:Note {n: n}) RETURN n"
    assert "--write" in valgraph("query", create, fails=True).stderr
    with pytest.raises(QueryError, match="over 2 rows"):
        lexicon.query(create, max_rows=2, write=True)
    with pytest.raises(QueryError, match="by zero"):
        lexicon.query(f"{create}, 1 / (3 - n)", write=True)
    assert cypher("MATCH (note:Note) RETURN count(note) AS n") == [{"n": 0}]
    assert valgraph("query", create, "--write", "--format", "csv").stdout == "n\n1\n2\n3\n"
    assert cypher("MATCH (note:Note) RETURN count(note) AS n") == [{"n": 3}]


def test_a_carriage_return_starts_no_new_row_in_a_spreadsheet():
    assert as_csv([{"text": "x\r=1+1\x1b"}]) == "text\nx\ufffd=1+1\ufffd\n"


@pytest.mark.parametrize("write", [False, True])
def test_the_caret_is_under_the_fault(lexicon, write):
    for query, place, excerpt in [
        ("RETURN m", "line 1, column 8", "RETURN m\n       ^"),
        (
            "\nWITH 1 AS n\r\n\tRETURN '😀', m\n",
            "line 3, column 14",
            " RETURN '😀', m\n" + " " * 14 + "^",
        ),
        ("RETURN 1 +\n\n", "line 1, column 11", "RETURN 1 +\n          ^"),
        (f"RETURN {'1+' * 99}m", "line 1, column 206", f"…+{'1+' * 17}m\n{' ' * 36}^"),
    ]:
        with pytest.raises(QueryError) as raised:
            lexicon.query(query, write=write)
        assert str(raised.value).endswith(f"({place})\n{excerpt}")
    with pytest.raises(QueryError, match=r"but got: 2$"):
        lexicon.query("RETURN 1; RETURN 2", write=write)


def test_every_named_query_takes_a_verb_as_the_search_does(shopping, valgraph):
    for name, query in shopping.named_queries().items():
        if "verb" in query.example:
            expected = shopping.query(name, {"verb": "kupić", "slot": "np:acc"})
            for cypher, verb in ((name, "kupic"), (query.text, " Kupić")):
                assert shopping.query(cypher, {"verb": verb, "slot": "NP(acc)"}) == expected, name
    assert shopping.query("schemata", {"verb": "KUPIC", "lang": "pl"})[0]["count"] == 3
    assert shopping.query("with-schema", {"schema": "np:nom np:acc"})[0]["verb"] == "kupić"
    assert shopping.query("RETURN $verb AS verb", {"verb": "Kupic"}) == [{"verb": "Kupic"}]
    assert "did you mean kupić" in valgraph("query", "frames", "--param", "verb=kupiś").stderr


def test_a_reflexive_headword_has_only_its_own_schemata(lexicon, preload):
    preload("a.tsv", BECOMING, filter="none")
    entry = lexicon.entry("stać się")
    keys = {schema.key for schema in entry.schemata}
    assert len(keys) == 2 < len(lexicon.query("schemata", {"verb": "stać (się)"}))
    assert [row["schema"] for row in lexicon.query("schemata", {"verb": "stać"})] == ["np:nom"]
    given = {"verb": "Stac sie"}
    for name in ("schemata", "frames", "compounds", "by-source"):
        assert {row["schema"] for row in lexicon.query(name, given)} == keys, name
    assert [(row["meaning"], row["count"]) for row in lexicon.query("meanings", given)] == [
        (meaning.label, meaning.count) for meaning in entry.meanings
    ]
    ends = [row["path"][-1] for row in lexicon.query("graph", given)]
    assert {end["key"] for end in ends if "key" in end} == keys
    assert {end["label"] for end in ends if "label" in end} == {m.label for m in entry.meanings}
