"""A headword has one total everywhere, the table of uses adds up to it, and typos get advice."""

import csv
import io
import random
import re

import polars as pl
import pytest
from command_line import in_this_process
from corpora import counts
from sentences import conllu

from valgraph import Lexicon
from valgraph.model.entries import headwords
from valgraph.model.errors import InputError

NOUNS = ("chleb", "ćma", "dom", "córka", "łąka", "list", "wino", "koń", "zamek")
WITH_HEADS = "verb schema heads count"
MARKED = {"uczyć": 0.5, "brać": 0.2, "bać": 0.97, "pić": 0}


def sentence(draw, name):
    verb = draw.choice(list(MARKED))
    words = [f"{verb} VERB 0 root Fin Imp"]
    is_marked = draw.random() < MARKED[verb]
    words += ["się PRON 1 expl:pv"] * is_marked
    if verb == "brać" and not is_marked and draw.random() < 0.5:
        words.append("udział NOUN 1 obj Acc")
    elif draw.random() < 0.7:
        words.append(f"{draw.choice(NOUNS)} NOUN 1 obj {'Gen' if is_marked else 'Acc'}")
    words += [f"{draw.choice(NOUNS)} NOUN 1 nsubj Nom"] * (draw.random() < 0.5)
    if draw.random() < 0.04:
        words += [f"na ADP {len(words) + 2} case", f"{draw.choice(NOUNS)} NOUN 1 obl Acc"]
    return "; ".join([*words, f"{name} X 1 dep"])


@pytest.fixture(scope="module", params=[1, 2])
def loaded(request, address, wipe, tmp_path_factory):
    """Two random corpora and a table of counts, with an idiom and a rejected schema."""
    wipe()
    folder, draw = tmp_path_factory.mktemp("corpora"), random.Random(request.param)
    for name, author in (("a", "Łada"), ("b", "Prus")):
        text = conllu(*(sentence(draw, f"{name}{number}") for number in range(300)))
        head = f"# newdoc id = {name}1\n# author = {author}\n# voice = ={name}\n"
        (folder / f"{name}.conllu").write_text(head + text, "utf-8")
    (folder / "c.tsv").write_text(
        counts(("uczyć się", "infp np:nom", "_|syn", 12.5), columns=WITH_HEADS), "utf-8"
    )
    with Lexicon(address) as lexicon:
        lexicon.load(sorted(folder.iterdir()), "pl")
        lexicon.decide("add-idiom", "brać", value="np:acc=udział")
        lexicon.decide("reject", "uczyć się", schema="infp np:nom")
        yield lexicon


@pytest.fixture
def run(command, database, loaded):
    return lambda *words, **options: command(*words, database=database, **options)


def number(text):
    return float(text.replace(",", ""))


def test_a_headword_has_the_same_total_in_every_command(loaded, run):
    table, found = loaded.uses(), loaded.find("np:nom", limit=None)
    named = {k: v for entry in loaded.entries() for k, v in headwords.by_name(entry).items()}
    assert {"uczyć", "uczyć się", "uczyć (się)", "brać udział", "bać", "pić"} <= named.keys()
    for name, word in named.items():
        totals = {
            "Python": {loaded.headword(name).uses},
            "concordance": {loaded.concordance(name).uses},
            "compare": {each.first_uses for each in loaded.compare_verbs(name, "pić")},
            "query": {row["uses"] for row in loaded.query("schemata", {"verb": name})},
        }
        if word.idiom or word.marked is not None:
            own = table.filter(**{"idiom" if word.idiom else "headword": word.name})
            shown = re.search(
                rf"^ ?{word.name}\b.*? ([\d,.]+) uses", run("show", name).stdout, re.MULTILINE
            )
            totals |= {
                "table": {own["count"].sum()},
                "find": {each.uses for each in found if each.headword == word.name},
                "show": {number(shown[1])},
            }
        assert totals == {command: {word.uses} for command in totals}, name
    assert named["uczyć"].uses + named["uczyć się"].uses == named["uczyć (się)"].uses
    assert named["bać"] == named["bać się"]


def test_headwords_are_compared_without_what_only_one_of_them_must_have(loaded):
    (row,) = (
        each for each in loaded.compare_verbs("brać udział", "pić") if each.schema == "np:nom"
    )
    assert (row.verb, row.first_count) == ("brać udział / pić", row.first_uses)
    assert not any("sie" in each.schema for each in loaded.compare_verbs("uczyć", "uczyć się"))
    assert all("sie" in each.schema for each in loaded.compare_verbs("bać", "uczyć się"))
    for rows in (
        loaded.compare_sources("a", "b"),
        loaded.compare_documents("author", "Łada", "Prus"),
    ):
        assert {"uczyć", "uczyć się", "bać się"} <= {each.verb for each in rows}
        assert all(("sie" in each.schema) == ("się" in each.verb) for each in rows)


def test_the_sums_of_the_table_are_the_counts_of_the_entries(loaded):
    table, entries = loaded.uses(), list(loaded.entries())

    def sums(*columns):
        rows = table.drop_nulls(columns).group_by(columns).agg(pl.sum("count")).rows()
        return {row[:-1]: row[-1] for row in rows}

    assert sums("verb") == {(each.lemma,): each.count for each in entries}
    assert sums("verb", "schema") == {
        (each.lemma, schema.key): schema.count for each in entries for schema in each.all_schemata
    }
    assert sums("verb", "meaning_id", "meaning") == {
        (each.lemma, own.id, own.label): own.count for each in entries for own in each.meanings
    }
    assert table.filter(source="c").select("observed", "schema", "heads").rows() == [
        ("infp np:nom sie", None, "_|syn|_")
    ]


def test_a_row_has_what_its_line_has(loaded):
    rows = {row["id"]: row for row in loaded.uses(verbs="pić").iter_rows(named=True)}
    lines = loaded.concordance("pić")
    assert len(rows) == len(lines)
    for line in lines:
        row = rows[line.id]
        assert (row["text"], row["observed"], row["schema"]) == (
            line.text,
            line.observed,
            line.schema,
        )
        heads = zip(row["observed"].split(), row["heads"].split("|"), strict=True)
        assert {slot: head for slot, head in heads if head != "_"} == line.heads
        assert (row["author"], row["voice"]) == (line.metadata["author"], "active")
    wine = next(
        row
        for row in rows.values()
        if row["heads"].startswith("wino|") and "np:acc" in row["observed"]
    )
    assert wine["categories"].startswith("food|")


def test_the_table_is_written_for_other_programs(loaded, run, tmp_path):
    run("export", "--uses", "-o", "uses.parquet")
    assert pl.read_parquet(tmp_path / "uses.parquet").equals(loaded.uses())
    options = "--verb", "brać udział", "--verb", "uczyć się", "--without-sentences", "a"
    rows = list(
        csv.DictReader(io.StringIO(run("export", "--uses", "--format", "csv", *options).stdout))
    )
    assert {row["idiom"] or row["headword"] for row in rows} == {"brać udział", "uczyć się"}
    assert {row["source"] for row in rows if row["text"]} == {"b"}
    assert {row["document_voice"] for row in rows} == {"'=a", "'=b", ""}
    assert "written as" in run("export", "--uses", "-o", "uses.jsonl", fails=True).stderr
    assert "--accepted" in run("export", "--uses", "--accepted", fails=True).stderr


def test_omission_is_measured_alike_however_the_schemata_are_cut(loaded):
    plain = loaded.uses().filter(pl.col("verb") == pl.col("headword"), pl.col("idiom").is_null())
    rows = loaded.query("omission")
    assert {row["verb"] for row in rows} == {"uczyć", "brać", "pić"}
    for row in rows:
        observed = plain.filter(verb=row["verb"]).drop_nulls("schema")["observed"]
        lacking = (~observed.str.contains("^np:acc")).sum()
        assert (row["active"], row["objectless"]) == (len(observed), lacking)
        assert len(loaded.concordance(row["verb"], evidence="objectless")) == lacking > 0


def test_a_phrase_is_found_by_its_slot_whether_or_not_it_is_an_argument(loaded):
    table = loaded.uses().filter(pl.col("observed").str.contains("prepnp:na:acc"))
    assert not table["schema"].str.contains("prepnp:na:acc").all()
    for headword, count in (
        table["headword"].value_counts().filter(pl.col("headword") != "bać").rows()
    ):
        assert len(loaded.concordance(headword, slot="prepnp:na:acc")) == count


def test_lines_are_paged_and_words_are_in_the_order_of_the_alphabet(loaded):
    lines = loaded.concordance("pić", slot="np:acc", order="filler")
    objects = list(dict.fromkeys(line.heads["np:acc"] for line in lines))
    assert objects == ["chleb", "córka", "ćma", "dom", "koń", "list", "łąka", "wino", "zamek"]
    page = loaded.concordance("pić", slot="np:acc", order="filler", limit=3, offset=2)
    assert (list(page), page.total) == (lines[2:5], len(lines))
    assert list(loaded.fields()["author"]) == ["Łada", "Prus"]


@pytest.mark.parametrize(
    ("words", "advice"),
    [
        (("find", "konia"), "koń"),
        (("find", "np:acc=konia"), "np:acc=koń"),
        (("query", "takes-word", "--param", "word=Wino"), "wino"),
        (("query", "takes", "--param", "slot=acc"), "np:acc"),
        (("query", "selects", "--param", "slot=np:acc", "--param", "category=fod"), "food"),
        (("query", "schemta"), "schemata"),
        (("concordance", "pić", "--filler", "corka"), "córka"),
        (("concordance", "pić", "--document", "prus"), "b1"),
        (("concordance", "pić", "--evidence", "objectles"), "objectless"),
        (("concordance", "pić", "--evidence", "aspect im"), "aspect imp"),
        (("concordance", "pić", "--source", "A"), "a"),
        (("concordance", "brać", "--idiom", "brać udzial w"), "brać udział"),
        (("compare", "lada", "Prus", "--by", "author"), "Łada"),
    ],
)
def test_a_value_that_matches_nothing_gets_a_suggestion(loaded, database, tmp_path, words, advice):
    done = in_this_process(list(words), tmp_path, database)
    assert re.search(rf"[Dd]id you mean (\*=)?{advice}\b", done.stderr), done.stderr


def test_a_preposition_and_the_word_after_it_are_one_phrase(lexicon, preload):
    rows = [
        ("położyć", "np:nom prepnp:na:acc", "ojciec|stół", 9),
        ("czekać", "np:nom prepnp:na:acc prepnp:przy:loc", "ojciec|list|stół", 9),
        ("zdjąć", "np:nom prepnp:z:gen", "ojciec|stół", 9),
        ("mówić", "np:nom sentp:że", "ojciec|_", 9),
    ]
    preload("a.tsv", counts(*rows, columns=WITH_HEADS), filter="none")
    assert [each.verb for each in lexicon.find("na stół")] == ["położyć"]
    assert [each.verb for each in lexicon.find("na *=stół")] == ["czekać", "położyć"]
    assert [each.verb for each in lexicon.find("ze stół")] == ["zdjąć"]
    assert not lexicon.find("na person")
    assert lexicon.finding("ze").suggestions == ("prepnp:z",)


def test_help_has_a_short_option(command):
    assert command("curate", "accept", "-h").stdout == command("curate", "accept", "--help").stdout


def test_a_named_query_refuses_what_it_does_not_take(loaded, command, database):
    with pytest.raises(InputError, match="no parameter 'vreb'; it takes lang"):
        loaded.query("omission", {"vreb": "pić"})
    told = command("query", "omission", "--param", "verb=pić", database=database).stderr
    assert "takes no verb" in told
    with pytest.raises(InputError, match="needs a slot"):
        loaded.query("takes")


def test_every_row_of_the_table_of_uses_has_a_value_for_each_phrase(loaded):
    sizes = loaded.uses().select(
        pl.col("observed").str.count_matches(" "),
        pl.col("heads", "categories").str.count_matches("|", literal=True),
    )
    assert all(len(set(row)) == 1 for row in sizes.rows())


def test_a_slot_a_source_or_a_language_that_is_not_there_gets_advice(run, loaded):
    assert "did you mean np:acc" in run("concordance", "pić", "--slot", "np:ac", fails=True).stderr
    assert "the lexicon has a, b, c" in run("remove", "x", fails=True).stderr
    assert "it has pl" in run("show", "pić", "--lang", "pk", fails=True).stderr
    short, whole = (loaded.concordance("pić", slot=each) for each in ("prepnp:na", "prepnp:na:acc"))
    assert short.uses == whole.uses > 0
