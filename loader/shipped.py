"""Where the data that ships with valgraph is."""

from pathlib import Path

DATA = Path(__file__).with_name("data")
DEMO, DEMO_ARTICLES = DATA / "demo", DATA / "demo-articles"
CATEGORY_GRAPH = DATA / "category-graph.tsv"


def for_language(folder: str, lang: str, suffix: str) -> Path | None:
    """A language's file, if one ships. A variant such as `pl-old` has its language's."""
    path = DATA / folder / (lang.partition("-")[0] + suffix)
    return path if path.exists() else None
