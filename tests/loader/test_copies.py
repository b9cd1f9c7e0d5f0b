"""Which sentences are copies, and which really recur. A dry run needs no database."""

import pytest
from corpora import counts, random_counts
from sentences import conllu, parsed_again, transitive
from stories import document, story, told

from valgraph import Lexicon, extract
from valgraph.exports.counts_file import write_observations


def repeated(*paths):
    with Lexicon() as lexicon:
        report = lexicon.load(paths, "pl", dry_run=True)
    return sum(reading.repeated_uses for reading in report.sources.values())


def blanked(*things):
    return conllu(*(transitive("_/Jan", "_/kupić", f"_/{thing}") for thing in things))


def long(*numbers):
    return conllu(*(transitive("Jan", "kupił/kupić", f"{'prze' * 9}dom{n}/dom") for n in numbers))


def sitting(number, formulae, by_turns):
    """Six sentences of its own, and the chair's formulae."""
    own = range(100 + 10 * number, 106 + 10 * number)
    if by_turns:
        return [document(f"s{number}.u1", *own), document(f"s{number}.u2", *range(formulae))]
    return [document(f"s{number}", *own[:3], *range(formulae), *own[3:])]


def joined_up(*numbers):
    """Sentences that a parser has taken for one."""
    links = ["0 root", *["2 conj"] * len(numbers)]
    clauses = (
        f"Jan NOUN {3 * at + 2} nsubj Nom; kupił/kupić VERB {links[at]} He;"
        f"dom{number}/dom NOUN {3 * at + 2} obj Acc"
        for at, number in enumerate(numbers)
    )
    return conllu(";".join(clauses))


SHORT = "".join(document(f"d{number}", number) for number in range(3))
SPOKEN = conllu(
    *(
        f"– PUNCT 3 punct; Jan NOUN 3 nsubj Nom; kupił/kupić VERB 0 root He; „ PUNCT 5 punct;"
        f"dom{number}/dom NOUN 3 obj Acc; ” PUNCT 5 punct; . PUNCT 3 punct"
        for number in range(3)
    )
)
POSTS = "".join(f"# newdoc id = d{number}\n{long(number)}" for number in range(12))
ARTICLES = [f"# newdoc\n{long(*range(start, start + 9))}" for start in range(0, 45, 9)]
CASES = {
    "CRLF": ([story(0, 3), story(0, 3).replace("\n", "\r\n")], 3),
    "another parser": ([f"# newdoc id = a\n{SPOKEN}", parsed_again(SPOKEN)], 3),
    "other ids": ([POSTS, POSTS.replace("id = d", "id = post")], 12),
    "other sentence ends": ([story(0, 50), story(0, 3) + joined_up(3, 4) + story(5, 50)], 50),
    "one sentence, a whole file": ([told(1), told(1, 2)], 1),
    "grown by a sentence that it had": ([told(1, 2), told(1, 2, 1)], 2),
    "grown twice": ([told(1, 2), told(1, 2, 1), told(1, 2, 1, 1)], 5),
    "edited": ([long(*range(10, 22)), long(10, 11, 99, *range(13, 22), 8)], 11),
    "articles without ids": (["".join(ARTICLES[:3]), "".join(ARTICLES[2:])], 9),
    "two formulae and a sentence": ([told(1, 2, 3), told(1, 2, 4)], 0),
    "a window that has moved": ([long(*range(150)), long(*range(100, 250))], 50),
    "samples of one corpus": (
        [told(1) + long(*range(0, 600, 2)), long(*range(0, 600, 5)) + told(1)],
        61,
    ),
    "too few long sentences": ([long(*range(150)), long(*range(101, 250))], 0),
    "many short sentences": ([story(0, 150), story(90, 240)], 0),
    "half is not enough": ([told(1, 2, 3, 4, 5, 6), told(1, 7, 3, 8, 5, 9)], 0),
    "two of three": ([document("a", 1, 2, 3), document("b", 1, 2, 4)], 0),
    "two of three under one id": ([f"# newdoc id = a\n{long(1, 2, n)}" for n in (3, 4)], 2),
    "formulae under one id": ([document("u1", 1, 2) + document("u2", n) for n in (3, 4)], 0),
    "short documents under their ids": ([SHORT, SHORT + document("d3", 0)], 3),
    "a short speech in another sitting": ([SHORT, document("x", 0) + document("y", 7)], 0),
    "within a file": ([document("a", 1, 2, 3) + document("b", 1, 2, 3), told(9)], 0),
    "a formula": ([document(f"a{n}", 1, 2) + document(f"b{n}", 10 + n) for n in range(25)], 0),
    "a long formula": ([f"# newdoc id = a{n}\n{long(*range(12))}" for n in range(25)], 0),
    "many copies": ([story(0, 3) + "\n" * n for n in range(25)], 72),
    "forms withheld": ([blanked("dom", "kot"), blanked("las", "sad")], 0),
    "a grown table": ([random_counts(1, 3), random_counts(1, 3) + "dać\t_\t_\t4\n"], None),
    "tables that share a row": (
        [counts(("a", "_", "_", 1), (verb, "_", "_", 2)) for verb in "bc"],
        0,
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_only_copies_are_repeats(name, write):
    texts, expected = CASES[name]
    paths = [write(f"{number}.txt", text) for number, text in enumerate(texts)]
    assert repeated(*paths) == (
        extract(paths[0], "pl").reading.verb_uses if expected is None else expected
    )


@pytest.mark.parametrize("name", ["out.tsv", "out.parquet"])
def test_an_extract_repeats_its_own_corpus_and_no_other(name, write, tmp_path):
    paths = [write("a.conllu", story(0, 3)), write("b.conllu", story(3, 5))]
    write_observations(extract(paths, "pl").observations, tmp_path / name)
    assert repeated(tmp_path / name, *paths) == 5
    assert repeated(tmp_path / name, write("c.conllu", story(10, 20))) == 0


@pytest.mark.parametrize("formulae", [2, 5, 12])
@pytest.mark.parametrize("by_turns", [False, True])
def test_formulae_all_count_however_the_files_are_divided(formulae, by_turns, write, tmp_path):
    sittings = [sitting(number, formulae, by_turns) for number in range(3)]
    turns = [turn for each in sittings for turn in each]
    for way, files in enumerate((turns, map("".join, sittings), ["".join(turns)])):
        paths = [write(f"{way}/{number}.conllu", text) for number, text in enumerate(files)]
        assert (repeated(*paths), repeated(tmp_path / str(way))) == (0, 0)
