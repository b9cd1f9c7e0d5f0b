"""What a use keeps of its noun phrases, for idioms."""

import polars as pl
import pytest
from sentences import conllu, observed

import valgraph
from valgraph.model.errors import InputError

HAD = "Miał/mieć VERB 0 root He; "
PART = "Brał/brać VERB 0 root He; udział NOUN 1 obj Acc; w ADP 4 case; grze/gra NOUN 2 nmod Loc"


def of_slot(write, lang, sentence, slot):
    row = next(row for row in observed(write, lang, sentence) if slot in row["schema"].split())
    place = row["schema"].split().index(slot)
    columns = row["head_shapes"], row["head_complements"]
    return tuple(column.split("|")[place] if column else "_" for column in columns)


@pytest.mark.parametrize(
    ("sentence", "shape", "complement"),
    [
        (PART, "n udział", "prepnp:w:loc noun gra"),
        (
            HAD + "Złe/zły ADJ 3 amod; sny/sen NOUN 1 obj Acc Plur; brata/brat NOUN 3 nmod Gen",
            "paon +złe sny",
            "np:gen noun brat",
        ),
        (
            HAD + "nadzieję/nadzieja NOUN 1 obj Acc; że SCONJ 4 mark; pada/padać VERB 2 ccomp Does",
            "n nadzieję",
            "sentp:że _ _",
        ),
        (HAD + "zamiar NOUN 1 obj Acc; spać VERB 2 xcomp Inf", "n zamiar", "infp _ _"),
        (
            HAD + "psa/pies NOUN 1 obj Acc; który DET 4 nsubj Nom Rel; spał/spać VERB 2 acl He",
            "cn psa",
            "_",
        ),
        (HAD + "a|b NOUN 1 obj Acc", "n a¦b", "_"),
        (HAD + "go/on PRON 1 obj Acc", "_", "_"),
    ],
)
def test_an_object_keeps_its_shape_and_its_complement(write, sentence, shape, complement):
    assert of_slot(write, "pl", sentence, "np:acc") == (shape, complement)


def test_a_shape_has_the_adposition_and_the_article(write):
    sentence = (
        "In/in ADP 3 case; the DET 3 det PronType=Art; end NOUN 5 obl; he PRON 5 nsubj;"
        "left/leave VERB 0 root Fin"
    )
    assert of_slot(write, "en", sentence, "prepnp:in") == ("tb in the end", "_")


def test_a_parquet_file_keeps_them_and_a_wrong_complement_is_refused(write, tmp_path):
    rows = valgraph.extract(write("a.conllu", conllu(PART)), "pl").observations
    rows.write_parquet(path := tmp_path / "a.parquet")
    kept = ["head_shapes", "head_complements"]
    assert valgraph.extract(path, "pl").observations[kept].equals(rows[kept])
    rows.with_columns(head_complements=pl.lit("w noun gra|_")).write_parquet(path)
    with pytest.raises(InputError, match="'w' is not a slot"):
        valgraph.extract(path, "pl")
