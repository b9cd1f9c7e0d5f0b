"""Small corpora and counts tables for the tests that need a lexicon."""

import random
import zipfile

import polars as pl
from sentences import conllu, transitive

SHOPPING = conllu(
    *(
        transitive("Chłopiec/chłopiec", "kupił/kupić", thing)
        for thing in ("chleb", "mleko", "samochód")
    ),
    transitive("Ojciec/ojciec", "sprzedał/sprzedać", "samochód"),
)
READING = conllu(
    transitive("Uczeń/uczeń", "przeczytał/przeczytać", "list"),
    transitive("Uczeń/uczeń", "kupił/kupić", "chleb"),
    "Uczeń/uczeń NOUN 3 nsubj Nom; się PRON 3 expl:pv;"
    "bał/bać VERB 0 root Fin; psa/pies NOUN 3 obj Gen",
)
ENGLISH = conllu("Children/child NOUN 2 nsubj; drink VERB 0 root Fin; milk NOUN 2 obj")

_VERBS = ("kupić", "widzieć", "minąć", "dać", "pić", "brać")
_SCHEMATA = (
    "np:nom",
    "np:acc np:nom",
    "np:acc np:dat np:nom",
    "np:acc np:nom prepnp:w:loc",
    "infp np:nom",
)
_NOUNS = ("pies", "zamek", "głowa", "król", "dom", "czas", "pole", "ręka", "on", "ja", "xyzzy", "_")


def counts(*rows, columns="verb schema categories count"):
    """A counts table of these rows."""
    return "\n".join("\t".join(map(str, row)) for row in (columns.split(), *rows)) + "\n"


def random_rows(seed, size=150):
    """Rows of verb, schema, heads and count, with ambiguous nouns and fractions."""
    draw = random.Random(seed)
    rows = []
    for schema in draw.choices(_SCHEMATA, k=size):
        heads = ("_" if slot == "infp" else draw.choice(_NOUNS) for slot in schema.split())
        rows.append(
            (draw.choice(_VERBS), schema, "|".join(heads), draw.choice((1, 1, 2, 7, 0.1, 0.7)))
        )
    return rows


def random_counts(seed, size=150):
    return counts(*random_rows(seed, size), columns="verb schema heads count")


def exported(lexicon):
    """All that the lexicon says."""
    return list(lexicon.entries())


def rebuilt(lexicon):
    """The reports of a whole build, which `build` would leave out if nothing has changed."""
    lexicon.query("MATCH (language:Language) SET language.built_by = 'another'", write=True)
    return lexicon.build()


def stored_text(lexicon, cypher, path):
    """All that the database and a backup hold."""
    lexicon.backup(path)
    with zipfile.ZipFile(path) as backup:
        files = [backup.read(name) for name in backup.namelist()]
    files += [row["bytes"] for row in cypher("MATCH (chunk:Chunk) RETURN chunk.bytes AS bytes")]
    nodes = cypher("MATCH (node:!Chunk) RETURN node")
    return str([nodes, files[0], *(pl.read_parquet(file).rows() for file in files[1:])])
