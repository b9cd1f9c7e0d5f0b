"""Users' category tables and category graphs."""

from itertools import pairwise

import polars as pl
import pytest

from valgraph.loader.input_file import InputFile
from valgraph.loader.wordnets.category_tables import (
    category_table,
    read_categories,
    read_category_graph,
)
from valgraph.model.errors import InputError
from valgraph.model.grammar.categories import KNOWN_CATEGORIES


@pytest.fixture
def file(write):
    return lambda content, name="a.csv": InputFile.at(write(name, content))


@pytest.mark.parametrize(
    "text",
    [
        "lemma,category\nzamek,artifact\nzamek,location\npiłka nożna,act\n",
        "My nouns\n\nCategory;Lemma\nnoun.Artifact, place,;Zamek\nACT;piłka\u00a0nożna\n;\n",
        "lemma\tcategory\tweight\nzamek\tartifact|location\npiłka nożna\tact\t1\nkot\tfood\t0\n",
        '{"lemma": "zamek", "category": ["artifact", "location"]}\n'
        '{"lemma": "piłka nożna", "category": "act"}\n',
    ],
    ids=["plain", "typed", "weights", "json"],
)
def test_a_category_table_serves_for_nouns_and_names(text, file):
    pairs = [("piłka nożna", "act"), ("zamek", "artifact"), ("zamek", "location")]
    assert read_categories(file(text)).rows() == sorted(
        (lemma, name, category, 1) for lemma, category in pairs for name in (False, True)
    )


def test_own_categories_replace_the_shipped_ones_only_for_their_lemmas(file):
    own = read_categories(file("lemma;category;weight\nkot;artifact;0,5\n"))
    table = category_table("pl", own).filter(~pl.col("name"))
    assert table.filter(lemma="kot").select("category", "weight").rows() == [("artifact", 0.5)]
    assert "animal" in table.filter(lemma="pies")["category"]
    assert category_table("xx", own).equals(own)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("kot,animal\n", "line 1: no header names the columns lemma, category"),
        ("lemma,category\n", "gives no noun a category"),
        ("lemma,category\nkot,animal\npies,dog\n", "line 3: 'dog' is not a category"),
        ("lemma,category\nkot,\n", "line 2: the row has no value in the column category"),
        ("lemma,category\nkot,animal,food\n", "line 2: the row has more cells"),
        ("lemma,category,weight\nkot,animal,-1\n", "line 2: '-1' is not a weight"),
        ('lemma,category\n",act\nkot,animal\n",act\n', "line 2: .* closed only on line 4"),
    ],
)
def test_a_bad_category_table_is_refused(text, message, file):
    with pytest.raises(InputError, match=message):
        read_categories(file(text))


CHAIN = "from,to,distance\n" + "".join(f"{a},{b},1.5\n" for a, b in pairwise(KNOWN_CATEGORIES))


def test_a_graph_has_no_direction_and_no_repeated_edges(file):
    links = read_category_graph(file(CHAIN))
    assert links == [(*ends, 1.5) for ends in pairwise(KNOWN_CATEGORIES)]
    typed = (CHAIN + "noun.animal,act,1.5\n").replace(",", ";").replace("1.5", "1,5").upper()
    assert read_category_graph(file(typed)) == links


def test_the_shipped_graph_joins_every_category():
    assert {end for link in read_category_graph() for end in link[:2]} == set(KNOWN_CATEGORIES)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CHAIN + "act,time,0\n", "line 27: a distance must be greater than 0"),
        (CHAIN + "act,time,far\n", "line 27: 'far' is not a number"),
        (CHAIN + "act,act,1\n", "line 27: an edge must join two different"),
        (CHAIN + "act,unknown,1\n", "line 27: unknown has no place"),
        (CHAIN + "act,dog,1\n", "line 27: 'dog' is not a category"),
        (CHAIN + "animal,act,2\n", "line 27: this edge has another distance"),
        (CHAIN.replace("substance,time,1.5\n", ""), "no path leads from act to time$"),
        ("from,to,distance\n", "no edges"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_bad_graph_is_refused(text, message, file):
    with pytest.raises(InputError, match=message):
        read_category_graph(file(text))
