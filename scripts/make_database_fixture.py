"""Make a small lexicon that uses all that can be stored, and dump its database for the tests.

Usage: PYTHON scripts/make_database_fixture.py 2

PYTHON must have the release of valgraph that writes the format of that number. The dump goes to
tests/fixtures, and from format 2 on a backup does too.
"""

import base64
import json
import lzma
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import neo4j

from valgraph import Lexicon
from valgraph.model.grammar.categories import KNOWN_CATEGORIES
from valgraph.server.local import LocalServer

TESTS = Path(__file__).parent.parent / "tests"
sys.path.append(str(TESTS))
from corpora import ENGLISH, READING, SHOPPING, counts, random_counts  # noqa: E402
from curated import decide_everything, load_corpora, what_is_shown  # noqa: E402

KEY = "np:acc np:nom"
DECISIONS = (
    ("accept", "kupić", {"schema": KEY}),
    ("reject", "minąć", {"schema": "np:nom"}),
    ("add", "śnić", {"schema": "np:nom prepnp:o:loc"}),
    ("grade", "sprzedać", {"schema": KEY, "value": "potoczny"}),
    ("reject-frame", "minąć", {"schema": KEY, "frames": ["time|person"]}),
    ("merge", "minąć", {"schema": KEY, "frames": ["animal|person", "location|person"]}),
    ("split", "minąć", {"schema": KEY, "frames": ["animal|person"]}),
    ("name-meaning", "przeczytać", {"frames": [1], "value": "read"}),
    ("merge-lemma", "miniać", {"value": "minąć"}),
    ("category", "list", {"value": "artifact"}),
    ("pin", "kupić", {"schema": KEY, "value": "mleko"}),
    ("comment", "kupić", {"value": "See to it."}),
    ("review", "drink", {}),
    ("comment", "bać", {"value": "A slip."}),
    ("undo", None, {}),
)


def fill_format_1(lexicon: Lexicon, folder: Path) -> None:
    def file(name: str, text: str) -> Path:
        (folder / name).write_text(text, "utf-8")
        return folder / name

    passing = [("minąć", KEY, f"{thing}|person", 6) for thing in ("animal", "location", "time")]
    passing += [("minąć", "np:nom", "time", 4), ("miniać", "np:nom", "time", 2)]
    star = [("Tops", name, 1) for name in KNOWN_CATEGORIES[1:]]
    lexicon.load(
        [
            file("shopping.conllu", SHOPPING),
            file("reading.conllu", READING),
            file("passing.tsv", counts(*passing)),
            file("random.tsv", random_counts(1, 8)),
        ],
        "pl",
        rules=file("rules.toml", 'reflexive_slot = "refl"'),
        categories=file("nouns.tsv", counts(("chleb", "plant"), columns="lemma category")),
        category_graph=file("graph.tsv", counts(*star, columns="from to distance")),
        dictionary=file("own.tsv", counts(("kupić", KEY), columns="verb schema")),
        filter="none",
        rho=1,
    )
    lexicon.load(file("english.conllu", ENGLISH), "en", method="average")
    for action, lemma, more in DECISIONS:
        lang = "en" if lemma == "drink" else "pl"
        lexicon.decide(action, lemma, lang=lang, who="Ola", **more)


def tagged(value: object) -> dict[str, str]:
    if isinstance(value, bytes):
        return {"bytes": base64.b64encode(value).decode()}
    return {"time": value.iso_format()}


def dump(lexicon: Lexicon) -> dict[str, list]:
    address = lexicon.address
    with neo4j.GraphDatabase.driver(address.uri, auth=(address.username, address.password)) as db:

        def rows(query: str) -> list[list]:
            return [list(row) for row in db.execute_query(query).records]

        nodes = rows("MATCH (n) RETURN elementId(n), labels(n), properties(n)")
        places = {node[0]: place for place, node in enumerate(nodes)}
        links = rows("MATCH (a)-[r]->(b) RETURN elementId(a), type(r), elementId(b), properties(r)")
        indexes = rows("SHOW INDEXES YIELD * WHERE type <> 'LOOKUP' RETURN createStatement")
    return {
        "indexes": [statement for (statement,) in indexes],
        "nodes": [node[1:] for node in nodes],
        "links": [(places[a], name, places[b], own) for a, name, b, own in links],
    }


if __name__ == "__main__":
    name = TESTS / "fixtures" / f"format-{sys.argv[1]}"
    with TemporaryDirectory() as home, Lexicon(home=home) as made:
        try:
            if sys.argv[1] == "1":
                fill_format_1(made, Path(home))
                shown = {}
            else:
                load_corpora(made, Path(home))
                decide_everything(made)
                made.backup(f"{name}.zip")
                shown = {"shown": what_is_shown(made)}
            text = json.dumps(dump(made) | shown, default=tagged, ensure_ascii=False)
        finally:
            LocalServer(home).stop()
    Path(f"{name}-database.json.xz").write_bytes(lzma.compress(text.encode()))
