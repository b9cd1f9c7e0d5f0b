"""The editor's edits as pure functions, and which of two people's edits clash."""

import random
from contextlib import suppress
from datetime import UTC, datetime

import msgspec
import pytest
from msgspec.structs import replace

from valgraph.analytics.articles import commands, conflicts, editing
from valgraph.model.curation import edits
from valgraph.model.curation.article import Article, ArticleMeaning, ArticlePattern
from valgraph.model.curation.decisions import Decision
from valgraph.model.curation.selection import Selection
from valgraph.model.errors import ConflictError, InputError, NoChangeError
from valgraph.model.search.lines import Choice

SEEN = {"lang": "pl", "verb": "dać", "seen": 1}
FIRST = Article("dać", meanings=tuple(ArticleMeaning(id=id, name=id) for id in "abc"))


def history(*articles):
    made = {"lang": "pl", "action": "edit", "lemma": "dać", "when": datetime.now(UTC)}
    return [
        Decision(number=number, who="Ola", article=msgspec.json.encode(each).decode(), **made)
        for number, each in enumerate(articles, 1)
    ]


def outline(article):
    return " ".join(
        f"{parent.id}.{each.id}" if parent else each.id for each, parent in article.walk()
    )


@pytest.mark.parametrize(
    ("moves", "expected"),
    [
        ("c up", "a c b"),
        ("a down", "b a c"),
        ("b in, c in, c up", "a a.c a.b"),
        ("c in, b in", "a a.b a.c"),
        ("b in, c in, b out", "a a.c b"),
    ],
)
def test_meanings_are_moved_and_nested(moves, expected):
    article = FIRST
    for move in moves.split(", "):
        article = editing.arranged(edits.Arrange(*move.split(), **SEEN), article)
    assert outline(article) == expected


@pytest.mark.parametrize("seed", range(5))
def test_no_series_of_moves_and_labels_loses_a_meaning_or_gives_a_line_two(seed):
    draw, article, labels = random.Random(seed), FIRST, {}
    for _ in range(60):
        id, use = draw.choice("abc"), draw.choice("123456")
        with suppress(NoChangeError):
            move = edits.Arrange(id, draw.choice(["up", "down", "in", "out"]), **SEEN)
            article = editing.arranged(move, article)
        labels[use] = label = draw.choice([id, id, edits.NONE_OF_THESE, edits.NO_LABEL])
        article = editing.labelled({use: label}, article)
        if label == id and draw.random() < 0.5:
            article = editing.quoted(edits.Quote(use, id, draw.random() < 0.7, **SEEN), article)
        found = {(use, id) for id, each in article.by_id.items() for use in each.labelled}
        found |= {(use, edits.NONE_OF_THESE) for use in article.unsorted}
        assert found == {pair for pair in labels.items() if pair[1]}
        assert sorted(each.id for each, _ in article.walk()) == ["a", "b", "c"]


def test_a_slot_that_leaves_a_pattern_takes_its_role():
    typed = [{"slots": "np:nom", "roles": {"np:nom": "Agent", "np:acc": "Theme"}, "isMade": True}]
    article = editing.written(edits.Write("a", "patterns", typed, **SEEN), FIRST)
    assert article.meanings[0].patterns == (ArticlePattern("np:nom", roles={"np:nom": "Agent"}),)
    with pytest.raises(InputError, match="cannot read the name"):
        editing.written(edits.Write("a", "name", 7, **SEEN), FIRST)


def test_a_pattern_and_a_category_become_rules():
    pattern = Choice(meaning="a", schema="np:nom; np:acc np:nom")
    assert [each.rule for each in editing.rules_for(pattern)] == [
        "from a & schema np:nom",
        "from a & schema np:acc np:nom",
    ]
    (rule,) = editing.rules_for(Choice(schema="np:acc", slot="np:acc", category="food"))
    assert rule.rule == "schema np:acc & np:acc=food"


OLAS = {
    "definition": FIRST.with_meaning("a", definition="x"),
    "label": editing.labelled({"1": "a"}, FIRST),
    "order": replace(FIRST, meanings=FIRST.meanings[::-1]),
    "deletion": commands.deleted(FIRST, "a"),
    "rule": commands.ruled(FIRST, "c", Selection(pattern="np:dat")),
    "spread": replace(FIRST, spread=True),
    "idiom": FIRST.noting(idioms={"np:acc=znak": "rejected"}),
}


@pytest.mark.parametrize(
    ("edit", "clashing"),
    [
        (edits.Write("a", "definition", "y", **SEEN), "definition deletion"),
        (edits.Write("b", "definition", "y", **SEEN), ""),
        (edits.Add("d", "d", **SEEN), ""),
        (edits.Arrange("b", "up", **SEEN), "order deletion"),
        (edits.Merge("b", "a", **SEEN), "definition label deletion"),
        (edits.Delete("c", **SEEN), "rule"),
        (edits.Label({"1": "b"}, **SEEN), "label"),
        (edits.Label({"1": "a", "2": "b"}, **SEEN), "deletion"),
        (edits.Label({"1": edits.MISPARSED}, **SEEN), "label"),
        (edits.Quote("1", "b", True, **SEEN), "label"),
        (edits.Move(["1"], "dawać", **SEEN), "label"),
        (edits.Gather("dać", {"pattern": "np:dat"}, "d", "new", **SEEN), "rule"),
        (edits.Gather("dać", {"use": "1|2"}, "b", **SEEN), "label rule"),
        (edits.Fix("np:acc=znak", **SEEN), "idiom"),
        (edits.Spread(False, **SEEN), "spread"),
        (edits.Review(9, **SEEN), " ".join(OLAS)),
    ],
)
def test_an_edit_is_refused_only_for_a_change_of_what_it_would_overwrite(edit, clashing):
    refused = []
    for name, article in OLAS.items():
        conflicts.check(edit, history(FIRST, article), own={2})
        conflicts.check(replace(edit, seen=2), history(FIRST, article), own=())
        try:
            conflicts.check(edit, history(FIRST, article), own=())
        except ConflictError as error:
            refused += [name] * str(error).endswith("by Ola")
    assert refused == clashing.split()
