"""A small lexicon with meanings, idioms, pins and a source without sentences.

scripts/make_database_fixture.py makes it with a release, and the tests open what that stored.
"""

from phraseology import HEED, OWN_LIST, TAKING
from senses import PUBLISHED, SPENT, dared, laughed, wydal
from sentences import conllu

KEY = "np:acc np:nom"
SECRET = conllu(
    "Chory/chory ADJ 2 amod Nom; radny NOUN 3 nsubj Nom; kupił/kupić VERB 0 root He Perf;"
    "ukrytą/ukryty ADJ 5 amod Acc; działkę/działka NOUN 3 obj Acc; od ADP 8 case;"
    "hojnego/hojny ADJ 8 amod Gen; wójta/wójt NOUN 3 obl Gen; . PUNCT 3 punct"
)
SECRET_WORDS = ("chory", "kupił", "ukrytą", "działkę", "hojnego", "wójta")
GIVING = wydal((*SPENT, *PUBLISHED, "rozkaz", "okrzyk"))


def load_corpora(lexicon, folder):
    def file(name, text):
        (folder / name).write_text(text, "utf-8")
        return folder / name

    lexicon.load(
        [file("giving.conllu", GIVING), file("others.conllu", TAKING + dared(3) + laughed(4))],
        "pl",
        idioms=file("idioms.tsv", OWN_LIST),
        metadata=file("authors.csv", "file,author\ngiving,Prus\n"),
        filter="none",
    )
    lexicon.load(file("secret.conllu", SECRET), "pl", with_sentences=False)


def decide_everything(lexicon):
    def ids(verb, **choice):
        return [line.id for line in lexicon.concordance(verb, order="document", **choice)]

    def decide(action, verb="wydać", who="Ola", **more):
        return lexicon.decide(action, verb, who=who, **more)

    decide("add-meaning", value="spend")
    decide("assign", meaning="spend", pattern="np:acc=possession")
    decide("define-meaning", meaning="spend", value="to pay out")
    decide("role", meaning="spend", slot="np:acc", value="Theme")
    decide("link-meaning", meaning="spend", value="spend.v.01")
    decide("link-meaning", meaning="spend", value="slip")
    decide("unlink-meaning", meaning="spend", value="slip")
    decide("add-meaning", value="publish", who="Jan")
    decide("assign", meaning="publish", uses=ids("wydać", filler="książka"), who="Jan")
    decide("unassign", uses=ids("wydać", filler="książka")[:1], who="Jan")
    decide("add-meaning", value="print")
    decide("assign", meaning="print", pattern="np:acc=gazeta")
    decide("merge-meanings", meaning=["publish", "print"])
    rest = next(each.id for each in lexicon.entry("wydać").meanings if not each.curated)
    decide("name-meaning", meaning=rest, value="give out")
    decide("split-meaning", meaning=rest, value="order", pattern="np:acc=rozkaz")
    decide("add-meaning", value="a slip")
    decide("delete-meaning", meaning="a slip")
    decide("order-meanings", meaning=["publish", "spend"])
    decide("misparse", uses=ids("wydać", filler="okrzyk")[:1])
    decide("pin", value=ids("wydać", filler="grosz")[1])
    decide("comment", value="See to it.")
    decide("review", who="Ewa")

    decide("add-idiom", "brać", value=HEED)
    decide("reject-idiom", "wziąć", value="udział")
    decide("accept-idiom", "brać", value="udział")
    decide("define-meaning", "brać", meaning="brać udział w czymś", value="to take part")
    decide("add-meaning", "brać", value="seize")
    decide("assign", "brać", meaning="seize", uses=ids("brać", filler="miecz"))
    decide("spread", "brać")
    decide("pin", "brać", value=ids("brać", idiom="brać udział")[2])

    decide("add", "śmieć", schema="infp np:nom")
    decide("move", "śmiać", schema="infp np:nom", value="śmieć")
    decide("name-meaning", "śmiać", meaning=1, value="laugh")
    decide("define-meaning", "śmiać", meaning=1, value="a slip")
    decide("undo", None)


def what_is_shown(lexicon):
    """All that was decided, as entries and lines show it, in the types of JSON."""
    described = ("id", "name", "definition", "roles", "count")
    return {
        entry.lemma: {
            "meanings": [
                [*(getattr(each, name) for name in described), list(each.links)]
                for each in entry.meanings
            ],
            "idioms": [[each.key, each.status, each.count] for each in entry.idioms],
            "lines": [
                [line.id, line.schema, line.meaning, line.pinned, line.metadata]
                for line in lexicon.concordance(entry.lemma, order="document")
            ],
            "comments": list(entry.comments),
        }
        for entry in lexicon.entries("pl")
    }
