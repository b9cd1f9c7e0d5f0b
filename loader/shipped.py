"""Where the data that ships with valgraph is."""

from pathlib import Path

DATA = Path(__file__).with_name("data")
DEMO, DEMO_ARTICLES = DATA / "demo", DATA / "demo-articles"
CATEGORY_GRAPH = DATA / "category-graph.tsv"


def for_language(folder: str, lang: str, suffix: str) -> Path | None:
    """Return the path of the file that ships for a language in a data `folder`, or None.

    A variant such as `pl-old` gets the file of its language, `pl`.
    """
    path = DATA / folder / (lang.partition("-")[0] + suffix)
    return path if path.exists() else None
