"""Users' wordnets, and the hypernyms of those that ship."""

import lzma

import pytest

from valgraph.loader.input_file import InputFile
from valgraph.loader.wordnets.category_tables import category_table, read_categories, taxonomy
from valgraph.model.errors import InputError
from valgraph.support.packing import packed, unpacked

OMW = "# Test\tces\n07886849-n\tces:lemma\tpivo\n"
OMW += "07886849-n\tces:def\t0\tnápoj\n00001740-v\tlemma\tdýchat\n"
PLWORDNET = """<?xml version="1.0" encoding="UTF-8"?>
<array-list>
<lexical-unit id="1" name="piwo" pos="rzeczownik" domain="jedz"/>
<lexical-unit id="2" name="napój" pos="rzeczownik" domain="bhp"/>
<lexical-unit id="3" name="beer" pos="rzeczownik pwn" domain="jedz"/>
<lexical-unit id="4" name="pić" pos="czasownik" domain="cjedz"/>
<synset id="1"><unit-id>1</unit-id></synset>
<synset id="2"><unit-id>2</unit-id></synset>
<synsetrelations parent="2" child="1" relation="11" valid="true"/>
</array-list>
"""


def lmf(*synsets):
    """A wordnet of (lemma, attributes, hypernym)."""
    entries = "".join(
        f'<LexicalEntry id="e{lemma}"><Lemma writtenForm="{lemma}" partOfSpeech="n"/>'
        f'<Sense id="s{lemma}" synset="{lemma}"/></LexicalEntry>\n'
        for lemma, _, _ in synsets
    )
    sets = "".join(
        f'<Synset id="{lemma}" partOfSpeech="n" {attributes}>'
        + (f'<SynsetRelation relType="hypernym" target="{above}"/>' if above else "")
        + "</Synset>\n"
        for lemma, attributes, above in synsets
    )
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n<!DOCTYPE LexicalResource SYSTEM '
        '"http://globalwordnet.github.io/schemas/WN-LMF-1.1.dtd">\n<LexicalResource>\n'
        '<Lexicon id="t" label="t" language="cs" email="e" license="l" version="1">\n'
        f"{entries}{sets}</Lexicon></LexicalResource>\n"
    )


@pytest.fixture
def read(tmp_path):
    def from_text(text):
        (path := tmp_path / "nouns.xz").write_bytes(lzma.compress(text.encode()))
        return unpacked(packed(read_categories(InputFile.at(path))))

    return from_text


def categories(own):
    return dict(category_table("xx", own).select("lemma", "category").rows())


def concepts(lemma, lang="xx", own=None):
    return dict(taxonomy(lang, own).filter(lemma=lemma).select("concept", "weight").rows())


def test_shipped_nouns_lie_under_their_hypernyms():
    assert concepts("piwo", "pl")["beverage"] == 1
    bank = concepts("bank", "en")
    assert 0 < bank["financial institution"] < bank["entity"] == 1


def test_an_omw_file_has_princeton_categories_and_hypernyms(read):
    own = read(OMW)
    assert categories(own) == {"pivo": "food"}
    assert concepts("pivo", own=own)["beverage"] == 1


def test_plwordnet_gives_its_polish_nouns_and_replaces_the_shipped_ones(read):
    own = read(PLWORDNET)
    assert categories(own) == {"piwo": "food", "napój": "food"}
    assert concepts("piwo", "pl", own) == {"piwo": 1, "napój": 1}


def test_lmf_reaches_categories_through_the_ili(read):
    own = read(lmf(("osoba", 'ili="i35562"', None), ("nic", 'ili=""', None)))
    assert categories(own) == {"osoba": "person"}
    assert "organism" in concepts("osoba", own=own)


def test_lmf_may_have_its_own_files_and_hypernyms_even_in_a_cycle(read):
    own = read(lmf(("pes", 'ili="" lexfile="noun.animal"', "pudl"), ("pudl", 'ili=""', "pes")))
    assert categories(own) == {"pes": "animal", "pudl": "animal"}
    assert concepts("pudl", own=own) == {"pudl": 1, "pes": 1}


def test_capitals_make_no_names_where_all_nouns_have_them(read):
    assert not read("07886849-n\tlemma\tBier\n")["name"].all()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (OMW + "pivo\n", "line 5: expected a synset"),
        (OMW + "00000001-n\tlemma\tnic\n", "line 5: the offset is not that of a noun"),
        ("00001740-v\tlemma\tdýchat\n", "has no noun"),
        (PLWORDNET.replace(' name="piwo"', ""), "line 3: .* lacks the attribute 'name'"),
        (PLWORDNET.replace("</synset>", "", 1), "line 10: the XML is broken"),
        ("<array-list/>", "has no noun"),
        (lmf(("pes", 'ili="" <', None)), "line 6: the XML is broken"),
        (lmf(("pes", 'ili=""', None)), "has no noun"),
        (lmf(("pes", "", None)), "not valid WN-LMF"),
        ("<LexicalResource/>", "not valid WN-LMF"),
        ("<html/>", "neither WN-LMF nor plWordNet's"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_bad_wordnet_is_refused(text, message, read):
    with pytest.raises(InputError, match=message):
        read(text)
