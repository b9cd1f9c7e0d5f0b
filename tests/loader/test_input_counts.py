"""Tables of counts in every format, and what `extract` writes."""

import csv
import gzip
import io
import json
import unicodedata

import polars as pl
import pytest
import xlsxwriter
from sentences import conllu, transitive

from valgraph import extract
from valgraph.exports.counts_file import write_observations
from valgraph.model.errors import InputError
from valgraph.model.grammar.slots import parse_slots

HEADER = ("verb", "schema", "heads", "categories", "count")
ROWS = [
    ("kupić", "np:nom np:acc", "żona|książka", "person|artifact", 1234),
    ("bać się", "np:gen np:nom", "pies|_", None, 2.5),
    ("gniewać", "np(nom),sie,ZE", None, "person|_|_", 3),
    ("padać", "_", None, None, 7),
]
EXPECTED = [
    ("bać", "np:gen np:nom sie", "pies|_|_", None, 2.5),
    ("gniewać", "np:nom sentp:że sie", None, "person|_|_", 3),
    ("kupić", "np:acc np:nom", "książka|żona", "artifact|person", 1234),
    ("padać", "_", None, None, 7),
]


def delimited(rows, separator="\t", **options):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, **{"lineterminator": "\n"} | options).writerows(rows)
    return text.getvalue()


def workbook(*sheets, at=(0, 0)):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        for rows in sheets:
            sheet = book.add_worksheet()
            for number, row in enumerate(rows):
                sheet.write_row(at[0] + number, at[1], row)
    return file.getvalue()


def parquet(table):
    file = io.BytesIO()
    pl.DataFrame(table).write_parquet(file)
    return file.getvalue()


def json_lines(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


TSV = delimited([HEADER, *ROWS])
FRAME = pl.DataFrame(ROWS, HEADER, orient="row")
LISTS = FRAME.with_columns(pl.col("heads", "categories").str.split("|"))


@pytest.fixture
def read(write):
    def rows(content, name="a.tsv", columns=HEADER, lang="pl"):
        return extract(write(name, content), lang).observations.select(columns).rows()

    return rows


SAME = {
    "a.tsv": TSV,
    "a.csv": delimited([HEADER, *ROWS], ","),
    "a.xlsx": workbook([HEADER, *ROWS]),
    "a.jsonl": json_lines(*FRAME.to_dicts()),
    "a.parquet": parquet(FRAME),
    "a.tsv.gz": gzip.compress(TSV.encode()),
    "table.txt": TSV,
    "json-without-ending": json_lines(*FRAME.to_dicts()),
    "lists.jsonl": json_lines(*LISTS.to_dicts()).replace('"np:nom np:acc"', '["np:nom", "np:acc"]'),
    "lists.parquet": parquet(LISTS),
    "coded.parquet": parquet(FRAME.cast({"verb": pl.Categorical}).rename(str.upper)),
    "sheets.xlsx": workbook([["Notes"]], [], [["Counts"], [], HEADER, *ROWS], at=(2, 1)),
    "side-note.xlsx": workbook([HEADER, (*ROWS[0], None, "check this"), *ROWS[1:]]),
    "semicolons.csv": "\ufeffsep=;\r\n"
    + delimited([HEADER, *ROWS], ";", lineterminator="\r\n").replace("2.5", "2,5"),
    "quoted.csv": delimited([HEADER, *ROWS], ",", quoting=csv.QUOTE_ALL),
    "title.tsv": '"Lalka" and others\n\n' + TSV.replace("\n", "\n\t\t\n\n"),
    "capitals.tsv": TSV.replace("verb\tschema", "# Verb \t SCHEMA").replace("kupić", " Kupić "),
    "decomposed.tsv": unicodedata.normalize("NFD", TSV),
    "singular.tsv": TSV.replace("heads", "head").replace("categories", "category"),
    "more-columns.tsv": delimited(
        [("", "written", "rank", "lemma", *HEADER), *((1, 2, 3, 4, *row) for row in ROWS)]
    ),
    "joined.tsv": "".join("\ufeff" + delimited([HEADER, row]) for row in ROWS),
    "nouns-only.tsv": TSV.replace("person|_|_", "noun.Person").replace("ć\t_\t", "ć\t_\t_"),
    "split-and-zero.tsv": delimited(
        [HEADER, *ROWS[:3], *(("padać", "_", "", "", n) for n in (3, 4)), ("a", "_", "", "", 0)]
    ),
}


@pytest.mark.parametrize("name", SAME)
def test_the_way_a_table_is_saved_changes_nothing(name, read):
    assert read(SAME[name], name) == EXPECTED


def test_values_follow_their_slots_when_these_are_sorted(read):
    rows = [
        HEADER,
        ("kosztować", "np:nom np:acc#2 np:acc", "dom|milion|ojciec", "", 2),
        ("mówić", "sie prepnp:o:loc infp np:dat", "dom|ojciec", "place|person", 1),
    ]
    assert read(delimited(rows)) == [
        ("kosztować", "np:acc np:acc#2 np:nom", "ojciec|milion|dom", None, 2),
        ("mówić", "infp np:dat prepnp:o:loc sie", "_|ojciec|dom|_", "_|person|location|_", 1),
    ]


@pytest.mark.parametrize(
    ("lang", "verb", "schema", "expected"),
    [
        ("pl", "bać się", "np:nom sie", ("bać", "np:nom sie")),
        ("pl", "Bać  sie", "_", ("bać", "sie")),
        ("de", "sich freuen", "np:nom", ("freuen", "np:nom refl")),
        ("en", "give up", "np:subj", ("give up", "np:subj")),
    ],
)
def test_a_reflexive_marker_in_the_verb_becomes_a_slot(lang, verb, schema, expected, read):
    text = f"verb,schema,count\n{verb},{schema},1\n"
    assert read(text, columns=["verb", "schema"], lang=lang) == [expected]


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (["1 234", "1e3", "0.125"], [1234, 1000, 0.125]),
        (["1.234", "2,5"], [1234, 2.5]),
        (["1,234", "2,5"], [1.234, 2.5]),
        (["1,234", "2.5"], [1234, 2.5]),
        (["1.234", "2.5"], [1.234, 2.5]),
        (["1,234", "1,234,567"], [1234, 1234567]),
    ],
)
def test_a_column_tells_what_its_marks_mean(written, expected, read):
    rows = [("verb", "schema", "count"), *zip("abc", "___", written, strict=False)]
    assert read(delimited(rows), columns=["count"]) == [(count,) for count in expected]


def test_a_true_number_is_never_ambiguous(read):
    row = {"verb": "spać", "schema": "_", "count": 1.234}
    assert read(workbook([row, row.values()]), "a.xlsx", ["count"]) == [(1.234,)]
    assert read(json_lines(row), "a.jsonl", ["count"]) == [(1.234,)]


def test_a_table_may_bring_examples(read):
    text = "verb,schema,count,text,sentence_id\nspać,np:nom,4,Kot śpi.,k1\n"
    assert read(text, columns=["count", "text", "sentence_id"]) == [(4, "Kot śpi.", "k1")]


SLIDES = """Results: examples

’gadać’ => {
’np(nom)’ => 58,
’np(nom),PZ’ => 5
}
'złościć' => { 'na+np(acc),np(nom),sie' => 2.5, "np(nom),sie,ZE" => 3, },  # rare
"""


def test_the_dictionary_of_the_slides(read):
    assert read(SLIDES, "a.txt", ["verb", "schema", "count"]) == [
        ("gadać", "np:nom", 58),
        ("gadać", "np:nom sentp:wh", 5),
        ("złościć", "np:nom prepnp:na:acc sie", 2.5),
        ("złościć", "np:nom sentp:że sie", 3),
    ]


@pytest.mark.parametrize(
    ("text", "slots"),
    [
        ("inf, np(nom), się", "infp np:nom sie"),
        ("NP(Ins) nad + np(inst)", "np:inst prepnp:nad:inst"),
        ("prepnp(o, loc),sentp(pz),ZEBY", "prepnp:o:loc sentp:wh sentp:żeby"),
        ("inf+np(nom)+ze+np(inst)", "infp np:nom prepnp:ze:inst"),
        ("np:acc+np:acc#2+prepnp:on", "np:acc np:acc#2 prepnp:on"),
    ],
)
def test_notations_of_a_schema(text, slots):
    assert parse_slots(text) == tuple(slots.split())


START = "verb,schema,count,heads,categories,negated\nspać,np:nom,1\n"
ONE = {"verb": ["spać"], "schema": ["_"], "count": [1]}
REFUSED = {
    "no-count.csv": ("verb,schema\nspać,np:nom\n", 1, "no header names the columns"),
    "misnamed.txt": ("verb,frame,count\nspać,np:nom,1\n", 1, "no header names the columns"),
    "twice.csv": ("Title\nverb,schema,count,Count\n", 2, "two columns are called 'count'"),
    "wide.csv": ("verb,schema,count," + ",".join(map(str, range(1000))), 1, "1,000 columns"),
    "no-schema.csv": (START + "Total,,5\n", 3, "no value in the column schema"),
    "slot.csv": (START + "jeść,np:foo,1\n", 3, "'np:foo' is not a slot"),
    "slots.csv": (START + f"jeść,{'np:acc ' * 13},1\n", 3, "may have 12 slots"),
    "long-schema.csv": (START + f"jeść,{'(' * 100_000},1\n", 3, "longer than 4,000"),
    "long-verb.csv": (START + f"{'a' * 101},_,1\n", 3, "too long for a verb"),
    "comment.csv": (START + "# jeść,_,1\n", 3, "commented out"),
    "control.csv": (START + "je\x1bść,_,1\n", 3, "control character"),
    "word.csv": (START + "jeść,_,many\n", 3, "'many' is not a number"),
    "negative.csv": (START + "jeść,_,-1\n", 3, "is not a count from 0"),
    "nan.csv": (START + "jeść,_,NaN\n", 3, "is not a count from 0"),
    "thousands.csv": (START + "jeść,_,1.234\n", 3, "ambiguous; write 1234 or 1.2340"),
    "comma.csv": ("verb,schema,count,\njeść,_,1,5\n", 2, "more cells than the header"),
    "heads.csv": (START + "jeść,np:acc np:nom,1,zupa\n", 3, "one of the heads for each slot"),
    "slotless.csv": (START + "jeść,_,1,zupa\n", 3, "one of the heads for each slot"),
    "category.csv": (START + "jeść,np:acc,1,,soup\n", 3, "'soup' is not a category"),
    "negated.csv": (START + "jeść,np:acc,1,,,maybe\n", 3, "not a value of negated"),
    "open-quote.csv": (START + 'jeść,np:acc,1,"a\n', 3, "quotation marks"),
    "quotes.csv": ('verb,schema,count,text\na,_,1,"A\nb,_,1,B"\n', 2, "only on line 3"),
    "cp1250.csv": (START.encode("cp1250"), 2, "not UTF-8"),
    "row.xlsx": (workbook([HEADER, ROWS[0], ("a", "b", "", "", 1)], at=(3, 2)), 6, "not a slot"),
    "two.xlsx": (workbook([HEADER], [HEADER]), None, "several sheets"),
    "cut.xlsx": (SAME["a.xlsx"][:-100], None, "not a workbook"),
    "a.xls": (b"\xd0\xcf", None, "save it as .xlsx"),
    "cut.jsonl": (SAME["a.jsonl"][:-5], 4, "one whole JSON object"),
    "array.json": (json.dumps(FRAME.to_dicts(), indent=1), 1, "one whole JSON object"),
    "surrogate.jsonl": (json_lines({"verb": "\ud800"}), 1, "one whole JSON object"),
    "deep.jsonl": ("[" * 100_000, 1, "one whole JSON object"),
    "cut.parquet": (SAME["a.parquet"][:-9], None, "not a Parquet file"),
    "twice.parquet": (parquet(ONE | {"Verb": ["a"]}), None, "two columns"),
    "bytes.parquet": (parquet(ONE | {"verb": [b"\xff"]}), None, "neither text nor numbers"),
    "open.txt": (SLIDES.replace("}\n'", "\n'"), 7, "expected 'verb' =>"),
    "unclosed.txt": ("'a' => {\n'np(nom)' => 1\n", 2, "no closing }"),
    "slot.txt": (SLIDES.replace("PZ", "XY"), 5, "'xy' is not a slot"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_bad_table_is_refused_with_line_and_cause(name, read):
    content, line, cause = REFUSED[name]
    with pytest.raises(InputError) as caught:
        read(content, name)
    assert caught.value.file.endswith(name)
    assert cause in caught.value.cause
    assert caught.value.line == line


AWKWARD = ["=1+1", "+48", "-x", "@kot", "'=x", '"', 'a,"b', "a|b", "null", "007"]
CORPUS = conllu(
    *(transitive("Jan", "kupił/kupić", f"to/{lemma}") for lemma in AWKWARD),
    *[transitive("Jan", "zjadł/zjeść", "chleb") + "; masło NOUN 3 conj Acc"] * 5,
    "Nie/nie PART 2 advmod:neg Neg; boję/bać VERB 0 root Fin 1 Sing; się PRON 2 expl:pv Reflex",
    "Zaczęto/zacząć VERB 0 root Fin 0; padać VERB 1 xcomp Inf",
)


@pytest.mark.parametrize("name", ["out.tsv", "out.CSV", "out.parquet"])
def test_what_extract_writes_reads_back_the_same(name, write, tmp_path):
    corpus, output = write("a.conllu", CORPUS), tmp_path / name
    write_observations(extract(corpus, "pl").observations, output)
    expected = extract(corpus, "pl", with_sentences=name.endswith("parquet")).observations
    assert extract(output, "pl").observations.drop("file").rows() == expected.drop("file").rows()


@pytest.mark.parametrize("count", ["1.1250", "1000000000", "0.000001"])
def test_written_counts_are_exact_and_unambiguous(count, write, tmp_path):
    table = extract(write("a.csv", f"verb,schema,count\n=a,_,{count}\n"), "pl").observations
    write_observations(table, tmp_path / "out.tsv")
    again = extract(tmp_path / "out.tsv", "pl").observations
    assert again.select("verb", "count").rows() == [("=a", float(count))]


def test_no_written_cell_is_a_formula(write, tmp_path, read):
    table = extract(write("a.conllu", CORPUS), "pl", with_sentences=False).observations
    write_observations(table, tmp_path / "out.csv")
    rows = list(csv.reader((tmp_path / "out.csv").read_text("utf-8").splitlines()))
    assert "'=1+1|Jan" in [row[3] for row in rows]
    assert not [cell for row in rows for cell in row if cell.startswith(("=", "+", "-", "@"))]
    assert read(workbook(rows), "saved.xlsx", table.columns) == table.rows()


def test_extract_refuses_a_format_that_it_does_not_write(write):
    corpus = write("a.conllu", CORPUS)
    with pytest.raises(InputError, match="counts are written as"):
        write_observations(extract(corpus, "pl").observations, corpus)
    assert corpus.read_text("utf-8") == CORPUS
