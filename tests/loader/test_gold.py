import gzip
import json

import pytest

from valgraph.loader.dictionaries.gold import read_dictionary
from valgraph.loader.input_file import InputFile
from valgraph.model.errors import InputError


@pytest.fixture
def read(write):
    return lambda text, name="gold.txt": read_dictionary(InputFile.at(write(name, text)))


def keys(dictionary):
    return set(dictionary.schemata["schema"])


LEKAC = [("lękać", "np:gen np:nom sie"), ("lękać", "np:nom sentp:o:acc:wh sie")]
EXPORT = {
    "lemma": "lękać",
    "schemata": [{"slots": schema.split()} for _, schema in LEKAC],
}


@pytest.mark.parametrize(
    "text",
    [
        "% a note\nlękać się\tV\tnp(dop)\n\nlękać się\tV\tsentp('o',bier,'czy') % why not\n",
        "slowczas(lękać,[[[sie],subj([np(mian)]),[np(dop),sentp(o,bier,pz)]]]).\n",
        "\ufeff%\nlękać się: pewny: _: : imperf: subj{np(str)} + {np(gen);prepncp(o,acc,int)}",
        json.dumps(EXPORT),
        "lękać np:gen np:nom sie\r\nlękać się np:nom sentp:o:acc:wh\r\nlękać sie np:nom np:gen\r\n",
        "# a note\nLękać się\tnp:gen np:nom\nlękać\tnp:nom sentp:o:acc:wh sie\n",
        "Schema;Verb\nnp:nom np:gen;lękać się\nsie np:nom sentp:o:acc:wh;lękać\n",
        "\n".join(json.dumps({"verb": verb, "schema": schema}) for verb, schema in LEKAC),
    ],
)
def test_every_format_is_told_by_its_content(read, text):
    for dictionary in (read(text), read(gzip.compress(text.encode()), "gold.gz")):
        assert dictionary.schemata.rows() == LEKAC
        assert dictionary.inexpressible == 0
        assert dictionary.frames.is_empty()


@pytest.mark.parametrize(
    ("line", "schema"),
    [
        ("Q\tnp(cel)+infp(_)", "infp np:dat"),
        ("Q\t", "_"),
        ("V", "np:nom"),
        ("V\tnp(mian)", "np:nom np:nom#2"),
        ("V\trefl+prepnp('na temat',dop)", "np:nom prepnp:na_temat:gen sie"),
        ("V\tsentp(narz,'że')+advp", "advp np:nom sentp:inst:że"),
        ("V\tadjp(narz)+or", "adjp:inst np:nom or"),
    ],
)
def test_swidzinskis_phrases(read, line, schema):
    assert keys(read(f"burczeć\t{line}\n")) == {schema}


@pytest.mark.parametrize(
    ("written", "schemata"),
    [
        ("subj{np(str);cp(że)} + obj{np(str)}", {"np:acc np:nom", "np:acc sentp:że"}),
        ("subj,controller{np(str)} + controllee{infp(_)} + {refl}", {"infp np:nom sie"}),
        ("subj{E} + {np(part)}", {"np:acc", "np:gen"}),
        ("{xp(locat[prepnp(na,loc);advp(locat)])} + {xp(mod)}", {"advp xp:locat"}),
        (
            "{comprepnp(w kwestii);comprepnp(zgodnie z)}",
            {"prepnp:w_kwestii:gen", "prepnp:zgodnie_z:inst"},
        ),
        (
            "{lex(prepnp(w,acc),pl,XOR('oko','ucho'),atr({lex(adjp(agr),agr,'a+b',natr)}))}",
            {"prepnp:w:acc"},
        ),
        ("{fixed(np(inst),'raz, a dobrze')} + {cp(int[czy])}", {"np:inst sentp:wh"}),
        ("", {"_"}),
    ],
)
def test_walentys_phrases(read, written, schemata):
    assert keys(read(f"burczeć: potoczny: _: : imperf: {written}\n")) == schemata


def test_swigra_may_say_how_an_xp_is_realised(read):
    line = "slowczas('burczeć',[[[xp(adl):prepnp(na,acc)]],[subj([sentp(żeby2)])]])."
    assert keys(read(line)) == {"xp:adl", "sentp:żeby"}


def test_wrong_schemata_are_left_out_and_lost_phrases_are_counted(read):
    dictionary = read(
        "burczeć: zły: _: : imperf: subj{np(str)} + {np(inst)}\n"
        "burczeć: pewny: _: : imperf: subj{np(str)} + {compar(jak)}\n"
        "burczeć: pewny: _: : imperf: {np(dat);distrp}\n"
    )
    assert keys(dictionary) == {"np:nom", "np:dat"}
    assert dictionary.inexpressible == 2


def test_a_table_of_compound_frames(read):
    dictionary = read(
        "verb\tschema\tcategories\n"
        "minąć\tnp:nom np:acc\tperson, group|place,time\n"
        "minąć\tnp:acc sie np:nom\tact|_|person\n"
        "minąć\tnp:acc np:nom\ttime|group\n"
        "minąć\tnp:nom\t\n"
    )
    assert len(dictionary.schemata) == 3
    assert sorted(map(sorted, dictionary.frames.group_by("compound").agg("frame")["frame"])) == [
        ["act|person"],
        ["location|group", "location|person", "time|person"],
        ["time|group"],
    ]


def test_an_export_gives_the_frames_that_it_names_or_else_all_its_categories_allow(read):
    frames = [("act", "person"), ("event", "group")]
    compound = {"categories": {"np:acc": ["act", "event"], "np:nom": ["group", "person"]}}
    schema = {
        "slots": ["np:acc", "np:nom"],
        "frames": [{"categories": {"np:acc": acc, "np:nom": nom}} for acc, nom in frames],
    }
    for named, size in (({}, 4), ({"frames": [0, 1]}, 2)):
        entry = {"lemma": "a", "schemata": [schema | {"compound_frames": [compound | named]}]}
        assert len(read(json.dumps(entry)).frames) == size


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a\tV\tadvp\nb\tX\tadvp", "V or Q"),
        ("a\tV\tadvp\nb\tV\tnp(bieer)", "is not a phrase"),
        ("a\tV\tadvp\nb\tV\tnp(bier)+", "is not a phrase"),
        ("a\tV\tadvp\nb\tV\tpp(na,bier)", "is not a phrase"),
        ("a\tV\tadvp\nb\tV\tnp(bier", "is missing"),
        ("slowczas(a,[[[or]]]).\nslowczas(b,[[or]]).", "square brackets"),
        ("slowczas(a,[[[or]]]).\nslowczas(b,[[[or]]", "looks like"),
        ("a: pewny: : : : {or}\nb: pewny: : : : or", "not a position"),
        (
            "a: pewny: : : : {or}\nb: pewny: : : : " + "+".join(["{or;advp;infp}"] * 12),
            "combinations",
        ),
        ("a np:nom\nb np:nominative", "is not a slot"),
        ("a np:nom\nb", "is empty"),
        ("verb,schema\nb,np:x", "is not a slot"),
        ("verb\tschema\tcategories\nb\tnp:nom\tpeople", "not a category"),
        ("verb\tschema\tcategories\nb\tnp:nom\tact|act", "for each slot"),
        (json.dumps(EXPORT) + '\n{"lemma": "b"}', "not an entry"),
    ],
)
def test_a_bad_line_is_named(read, text, cause):
    with pytest.raises(InputError, match=rf"gold\.txt, line 2: .*{cause}"):
        read(text)


def test_an_empty_dictionary_is_refused(read):
    with pytest.raises(InputError, match="lists no schema"):
        read("% nothing\n")
