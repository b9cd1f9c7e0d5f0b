"""Each export format, read back by something other than its writer."""

import csv
import json
import os
import re
import subprocess
import sys
import zipfile
from collections import Counter
from functools import partial
from html.parser import HTMLParser
from xml.etree import ElementTree

import jsonschema
import networkx as nx
import pyarrow.parquet as pq
import pytest
from corpora import ENGLISH, READING, SHOPPING, counts, random_counts
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace
from playwright.sync_api import expect

from valgraph import Lexicon, exports
from valgraph.exports import graphml, parquet
from valgraph.exports.selection import Export, Selection
from valgraph.exports.site.website import page_name
from valgraph.loader.dictionaries.gold import read_dictionary
from valgraph.loader.files import folders, inputs
from valgraph.model.entries.entry import Alternation, Entry
from valgraph.model.entries.meanings import Meaning, Share
from valgraph.model.entries.schemata import CompoundFrame, Example, Frame, Schema, Span
from valgraph.model.errors import InputError, NotFoundError
from valgraph.model.grammar.slots import Citing, schema_key
from valgraph.views.formats import SUFFIXES

NASTY = "=1+1 <script>alert(\"x\")</script> ]]> &amp; 'a',;\t\n\r\x00\x1b\x85\u2028\uffff 🐕"
LEMMAS = ['=<b>"x"</b>', "../../up", "con", "bać", "bac", "łajać", "走る", "a" * 100]
VALIDATOR = jsonschema.Draft202012Validator(json.loads(exports.json_schema()))


def schema(key, count=1, status="kept", **fields):
    return Schema(key=key, count=count, status=status, score=0.5, sources={}, **fields)


def entry(lemma, *schemata, lang="pl", **fields):
    return Entry(lang, lemma, sum(each.count for each in schemata), schemata, (), **fields)


def rich(lemma, text=NASTY):
    """An entry with the text wherever a user's text can be."""
    frames = [
        Frame({"np:acc": name, "np:nom": "person"}, count)
        for name, count in (("food", 3), ("act", 1.5))
    ]
    categories = {"np:acc": {"food": 3, "act": 1.5}, "np:nom": {"person": 4.5}}
    spans = Span("verb", 0, 1), Span("np:acc", 1, 1)
    main = schema(
        "np:acc np:nom",
        6,
        frames=tuple(frames),
        compound_frames=(CompoundFrame(categories, 4.5, (0, 1)),),
        fillers={"np:acc": {text: 2}},
        log_dice={"np:acc": (9.5,)},
        examples=(Example(text, "=corpus", text, spans, 0, meaning="m1"),),
    )
    return entry(
        lemma,
        main,
        schema("infp np:nom", 0, "added"),
        meanings=(
            Meaning(
                id="m1",
                label=text,
                count=6,
                shares={main.key: Share(6)},
                members=((main.key, 0),),
                name=text,
                definition=text,
                roles={"np:acc": text},
                links=(text,),
            ),
        ),
        alternations=(Alternation(main.key, "infp np:nom", "np:acc", "np:nom", "k", 1, (text,)),),
        similar={"bać": 0.5, "absent": 0.4},
        partners={"bać": "aspect", "absent": "variant"},
        comments=(text,),
    )


def written(path, kind, entries, **selection):
    keys = [(each.lang, each.lemma) for each in entries]
    exports.write(Export(keys, iter(entries), Selection(**selection)), path, kind)
    return path


def gold(path):
    with inputs.opened(path, folders.dictionaries) as (given,):
        return read_dictionary(given.files[0])


def pairs(entries):
    return sorted((each.lemma, own.key) for each in entries for own in each.schemata)


def json_lines(path):
    lines = [json.loads(line) for line in path.read_text("utf-8").splitlines()]
    for line in lines:
        VALIDATOR.validate(line)
    return lines


def table(path):
    if path.suffix == ".parquet":
        return pq.read_table(path).to_pylist()
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t" if path.suffix == ".tsv" else ","))


def files(folder):
    found = (each for each in folder.rglob("*") if each.is_file())
    return {each.relative_to(folder).as_posix(): each.read_bytes() for each in found}


def everything(path):
    """All the text of an export."""
    if path.suffix == ".zip":
        with zipfile.ZipFile(path) as archive:
            return "".join(archive.read(name).decode() for name in archive.namelist())
    return str(table(path)) if path.suffix == ".parquet" else path.read_text("utf-8")


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.addresses, self.text = set(), [], ""
        self.feed(path.read_text("utf-8"))

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.addresses += [value for name, value in attrs if name in ("href", "src")]

    def handle_data(self, data):
        self.text += data


def test_json_lines_keep_any_text_and_follow_their_schema(tmp_path):
    VALIDATOR.check_schema(VALIDATOR.schema)
    lines = json_lines(written(tmp_path / "a.jsonl", "jsonl", list(map(rich, LEMMAS))))
    assert [line["lemma"] for line in lines] == LEMMAS
    line, main = lines[0], lines[0]["schemata"][0]
    assert line["comments"] == [main["examples"][0]["text"]] == [NASTY]
    assert line["meanings"][0]["members"] == [{"schema": "np:acc np:nom", "compound_frame": 0}]
    meaning = line["meanings"][0]
    assert [meaning[name] for name in ("id", "name", "definition")] == ["m1", NASTY, NASTY]
    assert (meaning["roles"], meaning["links"]) == ({"np:acc": NASTY}, [NASTY])
    assert meaning["patterns"] == [f"{LEMMAS[0]} + np:acc"]
    assert main["log_dice"] == {"np:acc": {NASTY: 9.5}}
    assert main["compound_frames"][0]["categories"]["np:acc"] == ["act", "food"]
    assert not VALIDATOR.is_valid(line | {"count": "6"})


@pytest.mark.parametrize("kind", ["jsonl", "tsv", "csv", "parquet"])
def test_an_export_is_a_gold_dictionary(tmp_path, kind):
    entries = [*map(rich, LEMMAS), entry("padać", schema("_"))]
    found = gold(written(tmp_path / f"a.{kind}", kind, entries))
    assert found.schemata.rows() == pairs(entries)
    assert len(found.frames) == (2 * len(LEMMAS) if kind == "jsonl" else 0)


@pytest.mark.parametrize("kind", ["jsonl", "walenty"])
def test_a_bad_schema_is_written_but_is_no_gold(tmp_path, kind):
    entries = [entry("iść", schema("np:nom"), schema("np:acc np:nom", opinion="zły"))]
    path = written(tmp_path / "a", kind, entries)
    assert "zły" in path.read_text("utf-8")
    assert gold(path).schemata.rows() == [("iść", "np:nom")]


@pytest.mark.parametrize("kind", ["tsv", "csv"])
def test_a_table_has_each_use_once_and_nothing_that_a_spreadsheet_runs(tmp_path, kind):
    path = written(tmp_path / f"a.{kind}", kind, [rich("@x")])
    rows = table(path)
    assert [(row["schema"], row["frame"], row["object"], row["count"]) for row in rows] == [
        ("np:acc np:nom", "food|person", "food", "3"),
        ("np:acc np:nom", "act|person", "act", "1.5"),
        ("np:acc np:nom", "", "", "1.5"),
        ("infp np:nom", "", "", "0"),
    ]
    assert rows[0]["example"].startswith('\'=1+1 <script>alert("x")')
    assert not [cell for row in rows for cell in row.values() if cell.startswith(tuple("=+-@"))]
    assert len(path.read_text("utf-8").splitlines()) == 5


def test_parquet_keeps_order_across_batches_and_columns_without_rows(tmp_path, monkeypatch):
    monkeypatch.setattr(parquet, "_BATCH_ROWS", 2)
    rows = table(written(tmp_path / "a.parquet", "parquet", list(map(rich, LEMMAS))))
    assert [row["verb"] for row in rows] == [lemma for lemma in LEMMAS for _ in range(4)]
    empty = pq.read_table(written(tmp_path / "b.parquet", "parquet", []))
    assert (empty.num_rows, empty.column_names) == (0, list(rows[0]))


def test_parquet_is_not_written_to_a_terminal(monkeypatch):
    screen, terminal = os.openpty()
    with os.fdopen(screen), os.fdopen(terminal, "w") as stdout, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", stdout)
        with pytest.raises(InputError, match="-o"):
            written(None, "parquet", [rich("iść")])


def test_text_has_the_layout_of_the_paper(tmp_path):
    entries = [entry("go", schema("np:subj", 2), lang="en"), rich("jeść")]
    assert written(tmp_path / "a", "text", entries).read_text("utf-8").splitlines() == [
        "% en",
        "go np:subj\t2",
        "% pl",
        "jeść np:acc np:nom\t6",
        "\tacc: act,food;\tnom: person\t4.5",
        "jeść infp np:nom\t0",
    ]


@pytest.mark.parametrize(
    ("key", "positions"),
    [
        ("np:acc np:dat np:nom", "subj{np(str)} + obj{np(str)} + {np(dat)}"),
        ("np:acc np:acc#2 np:nom", "subj{np(str)} + obj{np(str)} + {np(acc)}"),
        ("np:nom np:nom#2", "subj{np(str)} + {np(nom)}"),
        ("np:acc", "{np(str)}"),
        ("np:acc sentp:nom:że", "subj{ncp(str,że)} + obj{np(str)}"),
        ("prepnp:co_do:gen prepnp:na_temat:gen", "{prepnp(co do,gen)} + {comprepnp(na temat)}"),
        ("sentp:o:loc:wh sentp:żeby", "{prepncp(o,loc,int)} + {cp(żeby)}"),
        (
            "adjp:inst advp infp or xp:adl",
            "{adjp(inst)} + {advp(misc)} + {infp(_)} + {or} + {xp(adl)}",
        ),
        ("_", ""),
    ],
)
def test_walenty_writes_each_phrase_type_and_reads_it_back(tmp_path, key, positions):
    path = written(tmp_path / "a", "walenty", [entry("dać", schema(key))])
    assert path.read_text("utf-8").splitlines()[-1] == f"dać: wątpliwy: _: : _: {positions}".strip()
    assert gold(path).schemata.rows() == [("dać", key)]


def test_walenty_has_opinion_aspect_and_sie_and_says_what_it_cannot_express(tmp_path):
    entries = [
        entry("a: <b>", schema("np:nom", status="added")),
        entry(
            "bać",
            schema("np:nom", 9, evidence={"aspect imp": 1, "aspect perf": 8}),
            schema("np:gen np:nom sie", 0, "added"),
            schema("np:nom sie", 1, "accepted", opinion="potoczny"),
            schema("np:nom prt:up", 0, "added"),
            aspect="imp",
        ),
    ]
    path = written(tmp_path / "a", "walenty", entries, accepted=True)
    assert path.read_text("utf-8").splitlines()[2:] == [
        "% not expressible: a: <b> np:nom",
        "bać się: pewny: _: : imperf: subj{np(str)} + {np(gen)}",
        "bać się: potoczny: _: : imperf: subj{np(str)}",
        "% not expressible: bać np:nom prt:up",
    ]


def test_graphml_is_valid_whatever_the_text_and_has_no_loose_edge(tmp_path):
    graph = nx.read_graphml(written(tmp_path / "a", "graphml", list(map(rich, LEMMAS))))
    nodes = [data for _, data in graph.nodes(data=True)]
    assert all("labels" in node for node in nodes)
    assert [node["lemma"] for node in nodes if node["labels"] == ":Verb"] == LEMMAS
    text = next(node["text"] for node in nodes if node["labels"] == ":Example")
    assert (len(text), text[: NASTY.index("\r")]) == (len(NASTY), NASTY.partition("\r")[0])


def test_graphml_has_the_keys_that_apoc_looks_for(tmp_path):
    root = ElementTree.parse(written(tmp_path / "a", "graphml", [rich("bać")])).getroot()
    keys = [key.get("id") for key in root.findall("{*}key")]
    assert len(keys) == len(set(keys))
    assert {data.get("key") for data in root.findall(".//{*}data")} <= set(keys)
    assert {node[0].get("key") for node in root.findall(".//{*}node")} == {"labels"}
    assert {edge[0].get("key") for edge in root.findall(".//{*}edge")} == {"label"}


def assert_same_graph(graph, path):
    """In their order and their types too."""
    read = nx.MultiDiGraph(nx.read_graphml(path))
    assert graph.graph == read.graph
    assert [*map(repr, graph.nodes(data=True))] == [*map(repr, read.nodes(data=True))]
    assert [*map(repr, graph.edges(keys=True, data=True))] == [
        *map(repr, read.edges(keys=True, data=True))
    ]


@pytest.mark.parametrize("text", [NASTY, "", " "])
def test_the_graph_in_memory_is_that_of_the_file_whatever_the_text(tmp_path, text):
    entries = [rich(lemma, text) for lemma in LEMMAS]
    graph = graphml.as_networkx(Export([("pl", lemma) for lemma in LEMMAS], entries))
    assert_same_graph(graph, written(tmp_path / "a", "graphml", entries))


SLOTS = st.sampled_from(
    [
        "np:nom",
        "np:acc",
        "np:gen",
        "np:dat",
        "prepnp:na:acc",
        "prepnp:o:loc",
        "prepnp:ze_względu_na:acc",
        "prepnp:co_do:gen",
        "sentp:wh",
        "sentp:acc:że",
        "sentp:nom:że",
        "sentp:o:loc:żeby",
        "infp",
        "advp",
        "or",
        "sie",
        "xp:locat",
        "adjp:nom",
    ]
)


@given(text=st.text(min_size=1), schemata=st.sets(st.frozensets(SLOTS, max_size=5), min_size=1))
def test_any_text_and_any_polish_schemata_come_back(tmp_path_factory, text, schemata):
    folder = tmp_path_factory.mktemp("trip")
    entries = [entry("dać", *map(schema, sorted(map(schema_key, schemata)))), rich("jeść", text)]
    paths = {kind: written(folder / f"a{end}", kind, entries) for kind, end in SUFFIXES.items()}
    for kind in ("jsonl", "tsv", "csv", "parquet", "walenty"):
        assert gold(paths[kind]).schemata.rows() == pairs(entries)
    assert json_lines(paths["jsonl"])[1]["comments"] == [text]
    (quote,) = ElementTree.parse(paths["tei"]).iterfind(".//{*}quote")
    quoted = "".join(quote.itertext())
    assert all(char in (was, "\ufffd") for was, char in zip(text, quoted, strict=True))
    assert table(paths["parquet"])[len(schemata)]["example"] == text
    (read,) = nx.get_node_attributes(nx.read_graphml(paths["graphml"]), "text").values()
    assert all(char in (was, "\ufffd") for was, char in zip(text, read, strict=True))


def test_the_site_escapes_text_and_links_only_to_its_own_files(tmp_path):
    site = written(tmp_path / "site", "html", list(map(rich, LEMMAS)))
    pages = list(site.glob("verbs/*"))
    assert len(pages) == len(LEMMAS)
    assert all(re.fullmatch(r"pl-[a-z0-9-]{10,50}\.html", page.name) for page in pages)
    for path in (*pages, *site.glob("*.html")):
        addresses = {each.partition("#")[0] for each in Page(path).addresses} - {"data:,"}
        assert all((path.parent / address).is_file() for address in addresses)
    for lemma in LEMMAS:
        page = Page(site / "verbs" / page_name("pl", lemma))
        assert lemma in page.text
        assert lemma in Page(site / "index.html").text
        assert '<script>alert("x")</script>' in page.text
        assert "script" not in page.tags
        assert page_name("pl", "bać") in page.addresses


def test_the_site_is_searched_from_disk_in_a_browser(tmp_path, browser):
    entries = [*map(rich, LEMMAS), entry("dbać", schema("np:nom sie"), citing=Citing("się"))]
    site = written(tmp_path / "site", "html", entries)
    with browser.new_context() as context:
        page, requests = context.new_page(), []
        page.on("request", lambda request: requests.append(request.url))
        page.goto((site / "index.html").as_uri())
        for typed, found in (
            ("LAJAC", ["łajać"]),
            ("dbac  sie", ["dbać się"]),
            ("<b>", [LEMMAS[0]]),
            ("zzz", []),
            ("Bać", ["bać", "bac", "dbać się"]),
        ):
            page.get_by_role("searchbox").fill(typed)
            expect(page.locator("#verbs a")).to_have_text(found)
            expect(page.get_by_role("status")).to_have_text(str(len(found)))
        page.keyboard.press("Enter")
        page.wait_for_url(f"**/{page_name('pl', 'bać')}")
        expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
        page.emulate_media(color_scheme="dark")
        expect(page.locator("body")).to_have_css("background-color", "rgb(20, 23, 28)")
    assert all(url.startswith(site.as_uri()) for url in requests)


def test_a_new_site_replaces_all_of_the_old_and_nothing_else(tmp_path, write):
    site = written(tmp_path / "site", "html", [rich("bać"), rich("iść")])
    outside = write("outside.txt", "mine")
    with (site / ".valgraph-files").open("a") as manifest:
        manifest.write("../outside.txt\n")
    write("site/.valgraph-partial-killed/verbs/a.html", "a withheld sentence")
    own = {name: write(f"site/{name}", "mine").read_bytes() for name in ("CNAME", "verbs/my.html")}
    written(site, "html", [rich("bać")])
    assert files(site) == files(written(tmp_path / "fresh", "html", [rich("bać")])) | own
    assert outside.exists()

    write(f"site/verbs/{page_name('pl', 'iść')}", "mine")
    write("other/notes.txt", "mine")
    before = files(tmp_path)
    for path, cause in (
        (site, "not write"),
        (tmp_path / "other", "not write"),
        (outside, "not an export"),
    ):
        with pytest.raises(InputError, match=cause):
            written(path, "html", [rich("bać", "new"), rich("iść")])
    assert files(tmp_path) == before


@pytest.mark.parametrize("kind", SUFFIXES)
def test_a_failed_export_leaves_what_was_there(tmp_path, kind):
    def failing():
        yield rich("iść")
        raise KeyboardInterrupt

    written(tmp_path / "old", kind, [rich("bać")])
    before = files(tmp_path), set(tmp_path.iterdir())
    for name in ("old", "new"):
        with pytest.raises(KeyboardInterrupt):
            exports.write(Export([("pl", "iść")], failing()), tmp_path / name, kind)
    assert (files(tmp_path), set(tmp_path.iterdir())) == before


@pytest.mark.parametrize("kind", SUFFIXES)
def test_withheld_sentences_are_nowhere(tmp_path, kind):
    plain = rich("jeść", "free")
    secret = Example("Xsecret", "closed", "secret-id", (), 0, pinned=True, meaning="m1")
    main = replace(plain.schemata[0], examples=(secret, *plain.schemata[0].examples))
    quoting = replace(plain.meanings[0], examples=(secret,))
    draft = replace(plain, schemata=(main, plain.schemata[1]), meanings=(quoting,))
    entries, path = [replace(draft, draft=draft)], tmp_path / f"a{SUFFIXES[kind]}"
    has_sentences = kind not in ("text", "walenty")
    assert ("secret" in everything(written(path, kind, entries))) == has_sentences
    assert "secret" not in everything(written(path, kind, entries, withheld={"closed"}))
    assert ("=corpus" in everything(path)) == has_sentences


def test_a_replaced_file_keeps_its_permissions(write):
    (path := write("private.jsonl", "")).chmod(0o600)
    written(path, "jsonl", [rich("dać")])
    assert (path.stat().st_mode & 0o777, len(json_lines(path))) == (0o600, 1)


def test_importing_exports_is_light():
    program = (
        "import sys, valgraph.exports; print({'polars', 'networkx', 'numpy'} & {*sys.modules})"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "set()\n"


@pytest.fixture(scope="module")
def curated(address, wipe, tmp_path_factory):
    wipe()
    folder = tmp_path_factory.mktemp("sources")
    sources = {
        "shopping.conllu": SHOPPING,
        "reading.conllu": READING,
        "random.tsv": random_counts(1),
        "bare.tsv": counts(("bać", "np:nom", 2), columns="verb schema count"),
        "english.conllu": ENGLISH,
    }
    *polish, english = paths = [folder / name for name in sources]
    for path in paths:
        path.write_text(sources[path.name], "utf-8")
    with Lexicon(address) as lexicon:
        lexicon.load(polish, "pl", filter="none")
        lexicon.load(english, "en", filter="none")
        lexicon.decide("accept", "kupić", schema="np:acc np:nom")
        lexicon.decide("comment", "kupić", value='=<i>"a"</i>')
        lexicon.decide("accept", "sprzedać", schema="np:acc np:nom")
        lexicon.decide("grade", "sprzedać", schema="np:acc np:nom", value="zły")
        lexicon.decide("add", "śnić", schema="np:nom prepnp:o:loc", lang="pl")
        lexicon.decide("reject", "pić", schema="np:nom")
        yield lexicon


@pytest.fixture
def export(curated, command, database):
    return partial(command, "export", database=database)


def test_a_lexicon_comes_back_from_each_format(curated, tmp_path):
    entries = list(curated.entries("pl"))
    paths = {kind: tmp_path / f"a{end}" for kind, end in SUFFIXES.items()}
    for kind, path in paths.items():
        curated.export(path, kind, "pl")
        first = path.read_bytes()
        curated.export(path, kind, "pl")
        assert path.read_bytes() == first
    assert [line["lemma"] for line in json_lines(paths["jsonl"])] == [e.lemma for e in entries]
    expected = {(e.lemma, each.key): each.count for e in entries for each in e.all_schemata}
    for kind in ("tsv", "csv", "parquet"):
        sums = Counter()
        for row in table(paths[kind]):
            sums[row["verb"], row["schema"]] += float(row["count"])
        assert sums == pytest.approx(expected, abs=1e-3)
        assert curated.evaluate(paths[kind], "pl", min_uses=1).comparisons[0].exact.f == 1


def test_graphml_has_the_graph_that_neo4j_has(curated, cypher, tmp_path):
    curated.export(tmp_path / "a", "graphml")
    assert_same_graph(curated.to_networkx(), tmp_path / "a")
    graph = nx.read_graphml(tmp_path / "a", force_multigraph=True)
    kinds = nx.get_node_attributes(graph, "labels")
    edges = Counter((kinds[a], label, kinds[b]) for a, b, label in graph.edges(data="label"))
    stored = cypher(
        """MATCH (a)-[edge]->(b)
        WITH [each IN labels(a) WHERE ':' + each IN $kinds][0] AS a, type(edge) AS type,
             [each IN labels(b) WHERE ':' + each IN $kinds][0] AS b
        WHERE a IS NOT NULL AND b IS NOT NULL
        RETURN ':' + a AS a, type, ':' + b AS b, count(*) AS count""",
        kinds=sorted(set(kinds.values())),
    )
    assert len(set(kinds.values()) | {":Idiom", ":Word"}) == 11
    assert edges == {(row["a"], row["type"], row["b"]): row["count"] for row in stored}


def test_accepted_entries_are_a_gold_dictionary(curated, export, tmp_path):
    expected = [("kupić", "np:acc np:nom"), ("śnić", "np:nom prepnp:o:loc")]
    for kind, end in SUFFIXES.items():
        curated.export(path := tmp_path / f"a{end}", kind, accepted=True)
        assert "śnić" in everything(path)
        assert page_name("pl", "sprzedać") not in everything(path)
        if kind in ("jsonl", "tsv", "csv", "parquet", "walenty"):
            assert gold(path).schemata.rows() == expected
    assert len(export("--accepted").stdout.splitlines()) == 2


def test_verbs_are_chosen_once_each_and_in_order(curated, export, tmp_path):
    def chosen(*verbs):
        curated.export(tmp_path / "a", verbs=verbs)
        return [(line["lemma"], len(line["schemata"])) for line in json_lines(tmp_path / "a")]

    assert chosen("sprzedać", "bać się", "sprzedac") == [("bać", 1), ("sprzedać", 1)]
    assert chosen("bać", "bać się") == chosen("bać się", "bać") == [("bać", 2)]
    lines = export("--format", "walenty", "--verb", "bać się").stdout.splitlines()
    assert lines[2:] == ["bać się: wątpliwy: _: : imperf: subj{np(str)} + {np(gen)}"]


def test_the_command_takes_the_format_from_the_ending_and_withholds_sentences(export, tmp_path):
    assert "Ojciec sprzedał" in export("--verb", "sprzedać").stdout
    export("-o", "a.csv", "--without-sentences", "shopping", "--without-sentences", "english")
    assert {row["example_source"] for row in table(tmp_path / "a.csv")} == {"", "reading"}
    assert json.loads(export("--json-schema").stdout) == VALIDATOR.schema


def test_bad_options_are_refused_before_anything_is_written(curated, export, tmp_path):
    for options, error, cause in (
        ({"verbs": ["kupić", "kupik"]}, NotFoundError, "did you mean kupić"),
        ({"without_sentences": "shoping"}, NotFoundError, "no source 'shoping'"),
        ({"verbs": "sprzedać", "accepted": True}, NotFoundError, "no accepted schema"),
        ({"lang": "de"}, NotFoundError, "nothing for de"),
        ({"format": "walenty"}, InputError, "cannot express en"),
        ({"format": "xml"}, InputError, "there are jsonl, tsv"),
    ):
        with pytest.raises(error, match=cause):
            curated.export(tmp_path / "a", **options)
    assert "name it with -o" in export("--format", "html", fails=True).stderr
    assert not list(tmp_path.iterdir())
