"""Write the demo's articles from a lexicon that has the demo, and suggestions for its verbs.

Usage: uv run scripts/demo_articles.py

First run `valgraph demo --drafts --no-dashboard`, and `valgraph suggest` for the demo's verbs.
"""

from pathlib import Path

from msgspec.structs import replace

from valgraph import Lexicon
from valgraph.loader.shipped import DEMO_ARTICLES
from valgraph.model.grammar.slots import without_accents
from valgraph.model.loading.stored import DEMO_VERBS
from valgraph.views.articles.as_yaml import as_yaml

# The demo has too few sentences to spread from. These verbs mostly have their first meaning.
WITH_THE_REST = ("pić", "proponować", "interesować", "bać")

if __name__ == "__main__":
    folder = Path(__file__).parents[1] / "loader" / "data" / DEMO_ARTICLES.name
    with Lexicon() as lexicon:
        for verb in DEMO_VERBS:
            article = replace(lexicon.article(verb, "pl"), revision=None)
            if verb in WITH_THE_REST:
                first = article.meanings[0]
                article = article.with_meaning(first.id, rules=(*first.rules, "*"))
            (folder / f"{without_accents(verb)}.yaml").write_text(as_yaml(article, None), "utf-8")
