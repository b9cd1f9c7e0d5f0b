"""An article's file gives back whatever text was printed into it."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from valgraph import Article, ArticleExample, ArticleMeaning, ArticlePattern
from valgraph.loader.article_file import read_articles
from valgraph.model.errors import InputError
from valgraph.views.articles.as_yaml import as_yaml

TRAPS = ("no", "on", "null", "~", "1.10", "007", "*", "a: b", "a #b", "{x}", "- y", "'", "a, b\nc")
TEXT = st.sampled_from(TRAPS) | st.text(st.characters(codec="utf-8")).map(str.strip).filter(bool)
TEXTS = st.lists(TEXT, max_size=5).map(tuple)
USES = st.from_regex("[0-9]{1,20}-[0-9]{1,3}", fullmatch=True)
SLOTS = st.sampled_from(("np:acc", "np:acc#2", "sentp:że"))
PATTERNS = st.builds(
    ArticlePattern,
    TEXT,
    st.none() | TEXT,
    TEXTS,
    st.dictionaries(SLOTS, TEXT),
    st.dictionaries(SLOTS, TEXTS),
)
EXAMPLES = st.builds(ArticleExample, text=TEXT) | st.builds(ArticleExample, USES, st.just((2, 11)))


def meanings(under):
    return st.lists(
        st.builds(
            ArticleMeaning,
            id=st.just("m1"),
            name=st.none() | TEXT,
            definition=st.none() | TEXT,
            labels=TEXTS,
            rules=TEXTS,
            patterns=st.lists(PATTERNS, max_size=2).map(tuple),
            examples=st.lists(EXAMPLES, max_size=2).map(tuple),
            uses=st.lists(USES, max_size=2).map(tuple),
            meanings=under,
        ),
        max_size=2,
    ).map(tuple)


@given(
    st.builds(
        Article,
        TEXT,
        st.just("no"),
        st.just("01234567"),
        st.booleans(),
        meanings(meanings(st.just(()))),
    )
)
def test_printing_and_reading_is_the_identity(tmp_path_factory, article):
    path = tmp_path_factory.mktemp("article") / "a.yaml"
    path.write_bytes(as_yaml(article, None).encode())
    assert [each.article for each in read_articles(path)] == [article]


def test_a_file_is_read_as_people_type_it(write):
    clean = "verb: pić\nmeanings:\n  - labels: [rare, old]\n    patterns:\n      - slots: np:nom\n"
    typed = "\ufeff---\r\nVerb:  pić \r\n\r\nMEANINGS:\r\n"
    typed += "- labels: rare, old\r\n  name:\r\n  patterns: np:nom"
    (first,), (second,) = (read_articles(write("a.yaml", text)) for text in (clean, typed))
    assert first.article == second.article


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("# only a comment\n", "the file is empty"),
        ("verb: pić\n", "`meanings` is missing"),
        ("verb: &a pić\nlang: *a\n", "cannot be read"),
        ("verb: " + "[" * 100_000, "cannot be read|nesting depth"),
        ("verb: pić\nlang: \x07\n", "line 2: the line has a control character"),
        ("verb: pić\nmeanings: []\n" + "#\n" * 2_600_000, "at most|blank"),
    ],
    ids=range(6),
)
def test_what_is_no_article_is_refused(write, text, cause):
    with pytest.raises(InputError, match=cause):
        list(read_articles(write("a.yaml", text)))
