"""Raw text, through a real spaCy pipeline that has learnt two sentences by heart."""

import sys
import unicodedata

import pytest
import spacy
from spacy.training import Example

from valgraph import extract
from valgraph.model.errors import InputError

TEXT = "Żona kupiła książkę. Znalazłem klucz. Zawiodłem ojca.\n"
NOM, ACC, FINITE = "Case=Nom", "Case=Acc", "Number=Sing|Tense=Past|VerbForm=Fin"
# The verbs' lemmas are as wrong as those that spaCy's Polish model gives.
WORDS = [
    ("Żona", "żona", "NOUN", NOM, 1, "nsubj"),
    ("kupiła", "kupić", "VERB", FINITE, 1, "ROOT"),
    ("książkę", "książka", "NOUN", ACC, 1, "obj"),
    (".", ".", "PUNCT", "", 1, "punct"),
    ("Znalazłem", "znalazłem", "VERB", FINITE, 4, "ROOT"),
    ("klucz", "klucz", "NOUN", ACC, 4, "obj"),
    (".", ".", "PUNCT", "", 4, "punct"),
    ("Zawiodłem", "zawieść być", "VERB", FINITE, 7, "ROOT"),
    ("ojca", "ojciec", "NOUN", ACC, 7, "obj"),
    (".", ".", "PUNCT", "", 7, "punct"),
]


@pytest.fixture(scope="module")
def parser(tmp_path_factory):
    spacy.util.fix_random_seed(0)
    pipeline = spacy.blank("pl")
    pipeline.add_pipe("parser", config={"min_action_freq": 1})
    words, _, _, _, heads, deps = map(list, zip(*WORDS, strict=True))
    example = Example.from_dict(
        pipeline.make_doc(TEXT.strip()), {"words": words, "heads": heads, "deps": deps}
    )
    optimizer = pipeline.initialize(lambda: [example])
    for _ in range(40):
        pipeline.update([example], sgd=optimizer)
    ruler = pipeline.add_pipe("attribute_ruler")
    for form, lemma, upos, features, _, _ in WORDS:
        ruler.add([[{"ORTH": form}]], {"LEMMA": lemma, "POS": upos, "MORPH": features})
    pipeline.to_disk(folder := tmp_path_factory.mktemp("parser"))
    return str(folder)


@pytest.mark.parametrize(
    "text",
    [TEXT, "\ufeff\t\t" + unicodedata.normalize("NFD", TEXT).replace(" k", " \r\nk")],
    ids=["plain", "wrapped"],
)
def test_text_is_parsed_and_its_verbs_get_their_true_lemmas(text, parser, write):
    table, reading = extract(write("texts/a.txt", text).parent, "pl", parser=parser)
    assert table.select("verb", "schema", "heads", "text").rows() == [
        ("kupić", "np:acc np:nom", "książka|żona", "Żona kupiła książkę."),
        ("zawieść", "np:acc np:nom", "ojciec|_", "Zawiodłem ojca."),
        ("znaleźć", "np:acc np:nom", "klucz|_", "Znalazłem klucz."),
    ]
    assert (reading.sentences, reading.skipped) == (3, 0)


def test_one_command_reads_text_from_standard_input(parser, command):
    done = command("load", "-", "--lang", "pl", "--parser", parser, "--dry-run", stdin=TEXT)
    assert "stdin: 3 sentences, 10 words, 3 uses of 3 verbs" in done.stdout


def test_a_parser_with_other_labels_is_refused_by_name(write, tmp_path):
    pipeline = spacy.blank("de")
    component = pipeline.add_pipe("parser")
    for label in ("sb", "oa", "nk", "punct"):
        component.add_label(label)
    pipeline.initialize()
    pipeline.to_disk(tmp_path / "tiger")
    with pytest.raises(InputError, match=r"tiger is not for Universal Dependencies.* nk, oa, sb"):
        extract(write("a.txt", TEXT), "de", parser=str(tmp_path / "tiger"))


def test_what_is_missing_is_named(write, tmp_path, monkeypatch):
    text = write("a.txt", TEXT)
    spacy.blank("xx").to_disk(tmp_path / "blank")
    for model, message in (
        (None, "name a spaCy model with --parser"),
        ("xx_absent", "install the spaCy model xx_absent"),
        (str(tmp_path), "cannot be loaded"),
        (str(tmp_path / "blank"), "has no parser"),
    ):
        with pytest.raises(InputError, match=message):
            extract(text, "fi", parser=model)
    monkeypatch.setitem(sys.modules, "spacy", None)
    with pytest.raises(InputError, match="`text` extra and the spaCy model pl_core_news_md"):
        extract(text, "pl")


def test_replacing_with_a_named_parser_parses_the_text_again(parser, write, lexicon):
    text = write("a.txt", TEXT)
    lexicon.load(text, "pl", parser=parser)
    assert lexicon.load(text, "pl", parser=parser, replace=True).sources["a"].sentences == 3
