"""Tables that follow the habits of R, of scripts and of other dictionaries."""

import pytest

from valgraph import extract
from valgraph.exports.counts_file import write_observations
from valgraph.loader.dictionaries.gold import read_dictionary
from valgraph.loader.input_file import InputFile
from valgraph.loader.profile import load_profile
from valgraph.loader.tables.variants import usual_dictionary
from valgraph.model.errors import InputError
from valgraph.model.grammar.slots import parse_headword


@pytest.fixture
def read(write):
    def rows(text, *columns, name="a.csv", lang="pl"):
        return extract(write(name, text), lang).observations.select(columns).rows()

    return rows


def test_variants_give_the_slots_of_a_corpus(read):
    text = (
        "verb;schema;heads;count\nzejść;ze+np(gen);góra;2\nzejść;prepnp:z:gen;góra;3\n"
        "rzec;sentp:iż;;1\nrzec;ZE;;1\nkazać;sentp:aby;;1\nlękać;sentp:bo;;1\n"
        "spaść;prepnp:ze:gen prepnp:z:gen;stół|hałas;1\ntrwać;prepnp:w_związku_ze:inst;;1\n"
    )
    assert read(text, "schema", "heads", "count") == [
        ("sentp:żeby", None, 1),
        ("sentp:bo", None, 1),
        ("sentp:że", None, 2),
        ("prepnp:z:gen prepnp:z:gen#2", "stół|hałas", 1),
        ("prepnp:w_związku_z:inst", None, 1),
        ("prepnp:z:gen", "góra", 5),
    ]
    assert read("verb,schema,count\njít,prepnp:ze:gen,1\n", "schema", lang="sk") == [
        ("prepnp:ze:gen",)
    ]


def test_a_dictionary_s_categories_follow_its_renamed_slots(write):
    text = (
        "verb,schema,categories\nwyjść,prepnp:za:acc prepnp:ze:gen,person|location\n"
        "rzec,sentp:iż,\nrzec,sentp:że,\n"
    )
    written = read_dictionary(InputFile.at(write("gold.csv", text)))
    schemata, frames, *_ = usual_dictionary(written, load_profile("pl"))
    assert schemata["schema"].to_list() == ["sentp:że", "prepnp:z:gen prepnp:za:acc"]
    assert frames["frame"].to_list() == ["location|person"]


def test_r_s_na_is_no_value_but_words_survive(read, tmp_path):
    text = (
        '"","verb","schema","heads","categories","negated","group","count"\n'
        '"1","a","np:nom",NA,NA,NA,NA,1e+05\n"2","b","np:nom","NA",NA,TRUE,NA,1\n'
        '"3","c","prepnp:na:acc","na",NA,NA,NA,1\n'
        '"4","d","np:acc np:nom","NA|kot","NA|animal",NA,NA,1\n'
    )
    assert read(text, "schema", "heads", "categories", "group", "count") == [
        ("np:nom", None, None, None, 100_000),
        ("np:nom", "NA", None, None, 1),
        ("prepnp:na:acc", "na", None, None, 1),
        ("np:acc np:nom", "_|kot", "_|animal", None, 1),
    ]
    table = extract(tmp_path / "a.csv", "pl").observations
    write_observations(table, tmp_path / "again.tsv")
    assert extract(tmp_path / "again.tsv", "pl").observations.rows() == table.rows()
    line = '{"verb": "a", "schema": "np:nom", "heads": "NA", "count": 1}'
    assert read(line, "heads", name="a.jsonl") == [("NA",)]
    with pytest.raises(InputError, match="line 2: 'NA' stands for no value"):
        read("verb,schema,count\nNA,np:nom,1\n", "verb")


def test_r_s_row_names_have_no_heading(read):
    text = '"verb"\t"schema"\t"count"\n"1"\t"spać"\t"np:nom"\t4\n"7"\t"tyć"\t"np:nom"\t2\n'
    assert read(text, "verb", "count", name="a.tsv") == [("spać", 4), ("tyć", 2)]


def test_a_cell_of_tsv_may_open_with_a_quotation_mark(read):
    texts = ['"Nie" - odparł.', '"Zostań tu', "Cisza.", 'i czekaj"', '"A "b" c"', '"Bez końca']
    text = "verb\tschema\ttext\tcount\n" + "".join(
        f"v{number}\t_\t{each}\t1\n" for number, each in enumerate(texts)
    )
    assert read(text, "text", name="a.tsv") == [(each,) for each in texts]
    with pytest.raises(InputError, match="line 8: 'x' is not a slot"):
        read(text + "v\tx\t\t1\n", "text", name="a.tsv")
    quoted = 'verb\tschema\tcount\ttext\na\t_\t1\t"""Nie""\n- odparł."\n'
    assert read(quoted, "text", name="a.tsv") == [('"Nie"\n- odparł.',)]


@pytest.mark.parametrize(
    ("written", "lemma"),
    [
        ("Se souvenir", "souvenir"),
        ("s’évanouir", "évanouir"),
        ("se rendre compte", "rendre compte"),
    ],
)
def test_french_puts_its_marker_first(written, lemma, read):
    text = f"verb,schema,count\n{written},np:subj,1\n"
    assert read(text, "verb", "schema", lang="fr") == [(lemma, "np:subj refl")]


@pytest.mark.parametrize("verb", ["se", "se ut", "se efter", "se över", "se fremover", "semer"])
def test_scandinavian_se_is_a_verb(verb):
    assert parse_headword(verb) == (verb, False)


def test_a_group_that_may_label_aspect_pairs_is_refused_and_rivals_count_once(write):
    rows = "kupić,np:acc,30,a\nkupować,np:acc,30,a\nkupować,np:nom,30,a\n"

    def uses(column, rows):
        return extract(
            write("a.csv", f"verb,schema,count,{column}\n{rows}"), "pl"
        ).reading.verb_uses

    with pytest.raises(InputError, match=r"line 2: 'a' is a group of several verbs.*to rivals"):
        uses("group", rows)
    assert uses("pair", rows) == 90
    assert uses("rivals", rows) == 30
    assert uses("group", "mieć,np:acc,1,a\nmiąć,np:acc,1,a\nmieć,np:acc,5,\n") == 6
    assert uses("group", "dać,np:acc,2,a\ndać,np:dat,3,a\ndać,np:acc,50,\n") == 52
