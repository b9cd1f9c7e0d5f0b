"""Score the categories that slots prefer on the novels against Walenty's selectional preferences.

Usage: uv run benchmarks/preferences.py DATA

A slot is scored if Walenty describes it by predefined classes alone, other than ALL, and the novels
give it enough fillers of a known category. The mapping of those classes to our categories is
model-written, and was not changed after the scores were seen.
"""

import lzma
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import polars as pl

import valgraph
from valgraph.analytics import pipeline
from valgraph.analytics.uses.fillers import HAS_CATEGORY
from valgraph.loader.dictionaries.phrase_types import slots_for
from valgraph.loader.knowledge import knowledge_from
from valgraph.model.errors import InputError
from valgraph.model.grammar.categories import KNOWN_CATEGORIES
from valgraph.model.grammar.slots import parse_headword, typed
from valgraph.model.tables.observations import total

LEAST_FILLERS = 5
KEY = ["verb", "reflexive", "slot"]
# What a class's own synsets come to. The classes that it includes are read from Walenty's table.
CATEGORIES = {
    "LUDZIE": "person group",
    "ISTOTY": "person animal group",
    "PODMIOTY": "group",
    "JADŁO": "food",
    "WYTWÓR": "artifact",
    "DOBRA": "possession artifact",
    "KOMUNIKAT": "communication",
    "KONCEPCJA": "cognition communication",
    "MIEJSCE": "location artifact object",
    "OTOCZENIE": "artifact object location",
    "POŁOŻENIE": "location object",
    "CZAS": "time",
    "OBIEKTY": "person animal plant artifact object body food substance group",
    "CECHA": "attribute",
    "CZYNNOŚĆ": "act",
    "SYTUACJA": "act event state process phenomenon",
    "KIEDY": "",
    "CZEMU": "",
    "ILOŚĆ": "quantity",
}


def predefined_classes(path: Path) -> dict[str, set[str]]:
    rows = (line.split("\t") for line in path.read_text(encoding="utf-8").splitlines())
    members = {name: rest for name, *rest in rows if name in CATEGORIES}

    def categories(name: str) -> set[str]:
        included = (categories(each) for each in members[name] if each in members)
        return set(CATEGORIES[name].split()).union(*included)

    return {name: categories(name) for name in members}


def listed_preferences(path: Path) -> Iterator[tuple[tuple[str, bool, str], list[str]]]:
    with lzma.open(path, "rt", encoding="utf-8") as lines:
        for line in lines:
            _, headword, function, _, preferences, phrase = line.rstrip("\n").split("\t")
            if phrase.startswith(("np(", "prepnp(")):
                try:
                    slots = slots_for(phrase.replace("(sem,", "("), function == "subj")
                except InputError:
                    continue
                for slot in typed(slots):
                    yield (*parse_headword(headword), slot), preferences.split()


def walenty(folder: Path) -> pl.DataFrame:
    """The categories that a slot allows in any of the verb's meanings."""
    classes = predefined_classes(folder / "walenty_predef_prefs.tab")
    names: defaultdict[tuple[str, bool, str], set[str]] = defaultdict(set)
    for key, preferences in listed_preferences(folder / "walenty_sem_roles.tab.xz"):
        names[key].update(preferences)
    rows = [
        (*key, sorted(set().union(*(classes[name] for name in listed))))
        for key, listed in names.items()
        if listed and listed <= classes.keys()
    ]
    return pl.DataFrame(rows, schema=[*KEY, "allowed"], orient="row")


def commonest(fillers: pl.DataFrame, key: list[str], name: str) -> pl.DataFrame:
    counts = fillers.group_by(*key, "category").agg(total())
    ranked = counts.sort("count", "category", descending=[True, False])
    return ranked.group_by(key).agg(
        pl.col("category").first().alias(name), total().alias(f"{name}_n")
    )


def report(slots: pl.DataFrame, gold: pl.DataFrame) -> None:
    fillers = slots.filter(HAS_CATEGORY).with_columns(
        reflexive=pl.col("schema").str.split(" ").list.contains("sie")
    )
    scored = (
        gold.join(commonest(fillers, KEY, "own"), on=KEY)
        .filter(pl.col("own_n") >= LEAST_FILLERS)
        .join(commonest(fillers, ["slot"], "general"), on="slot")
    )
    allowed = pl.col("allowed")
    print(f"{'How often the top category is allowed':40} slots  verb's  slot's  random")
    for name, which in {
        "all slots": pl.lit(True),
        "subjects": pl.col("slot") == "np:nom",
        "other slots": pl.col("slot") != "np:nom",
        "slots that allow no person": ~allowed.list.contains("person"),
    }.items():
        part = scored.filter(which)
        scores = part.select(
            own=allowed.list.contains(pl.col("own")).mean(),
            general=allowed.list.contains(pl.col("general")).mean(),
            random=allowed.list.len().mean() / len(KNOWN_CATEGORIES),
        )
        print(f"{name:40} {len(part):5}", *(f"{score:7.2f}" for score in scores.row(0)))


def main(folder: Path) -> None:
    novels = valgraph.extract(folder / "pl/novels", "pl", with_sentences=False).observations
    _, counted = pipeline.count(novels.with_row_index("row"), knowledge_from("pl"))
    report(counted.arguments, walenty(folder / "pl/valence"))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
