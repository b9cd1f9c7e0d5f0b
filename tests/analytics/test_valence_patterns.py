"""Patterns with positions, lexical sets and idioms' variants, drafted from made-up counts."""

from datetime import datetime

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from made_up_counts import HE, KNOWLEDGE, corpora, learnt
from msgspec.structs import replace
from sentences import conllu

from valgraph import extract
from valgraph.analytics import pipeline
from valgraph.analytics.articles import drafting, revising
from valgraph.analytics.articles.commands import COMMANDS
from valgraph.analytics.entries import corrections
from valgraph.analytics.patterns.drafting import drafter
from valgraph.model.curation.decisions import Decision
from valgraph.model.entries.schemata import Example, Span
from valgraph.model.errors import InputError
from valgraph.model.grammar.valence import Position, parse_positions, write_positions
from valgraph.views.articles import article
from valgraph.views.articles.article import headwords
from valgraph.views.verdicts import worded


def entry_of(*lines):
    fit, counted = learnt(*lines)
    return pipeline.entries(counted.of_verbs(lines[0].split()[:1]), fit, KNOWLEDGE, worded)[0][0]


def patterns_of(entry):
    words = article.headwords(entry)
    return [each for word in words for own in (*word.senses, *word.idioms) for each in own.patterns]


def wordings(*lines):
    return {each.text: each.uses for each in patterns_of(entry_of(*lines))}


def test_phrases_that_exclude_each_other_share_a_position_and_bare_uses_join_it():
    whom, what = "np:acc=matka,brat", "prepnp:o:acc=zdrowie,powód"
    forms = [whom, what, f"{whom} {what}", "sentp:wh", f"{whom} sentp:wh", "or", "", "", whom]
    (pattern,) = patterns_of(entry_of(*(f"pytać 40 {HE} {each}" for each in forms)))
    assert pattern.notation == "np:nom (np:acc) (prepnp:o:acc | sentp:wh | or)"
    assert (pattern.text, pattern.uses) == ("pytać (kogoś) (o coś / co/jak/czy… / „…”)", 360)


def test_phrases_that_never_meet_and_do_other_jobs_are_two_patterns():
    said = f"wierzyć 60 {HE} np:dat=matka,brat", f"wierzyć 40 {HE} infp"
    assert wordings(*said) == {"wierzyć komuś": 60, "wierzyć coś (z)robić": 40}


def test_a_free_adjunct_is_no_position_but_a_usual_place_is():
    meets = f"spotkać 90 {HE} np:acc=matka,brat"
    assert wordings(meets, f"{meets.replace('90', '20')} prepnp:w:loc=ogród,las") == {
        "spotkać kogoś": 110
    }
    places = "prepnp:w:loc=dom,miasto", "prepnp:na:loc=wieś,piętro", "advp=tam,tu"
    assert wordings(*(f"mieszkać 30 {HE} {each}" for each in places)) == {"mieszkać gdzieś": 90}


def test_a_slots_words_are_in_sets_each_with_its_uses():
    limbs, views = "np:acc=kolano,szyja", "np:acc=horyzont,okolica"
    others = f"myć 3000 {limbs}", f"oglądać 3000 {views}"
    entry = entry_of(f"obejmować 20 {HE} {limbs}", f"obejmować 10 {HE} {views}", *others)
    (pattern,) = patterns_of(entry)
    assert [(each.text, each.uses) for each in pattern.complements[-1].sets] == [
        ("kolano, szyja", 20),
        ("horyzont, okolica", 10),
    ]


def with_idioms(verb, *keys):
    return KNOWLEDGE._replace(own_idioms=pl.DataFrame({"verb": verb, "idiom": keys}))


def test_nouns_that_replace_each_other_are_one_idiom_unless_a_person_listed_them():
    listed = with_idioms("przejąć", "np:inst=lęk", "np:inst=strach", "np:inst=chłód")
    own = (
        f"przejąć {n} np:acc=brat np:inst={w}" for n, w in ((9, "lęk"), (5, "strach"), (4, "chłód"))
    )
    others = (
        "czuć 90 np:acc=lęk,strach",
        "ciągnąć 90 np:inst=chłód,wiatr",
        "jeść 9 np:acc=ser,chleb",
    )
    fit, counted = learnt(*own, *others, knowledge=listed)

    def idioms(knowledge):
        (entry,), _ = pipeline.entries(counted.of_verbs(["przejąć"]), fit, knowledge, worded)
        assert [each.label for each in entry.of_idiom("np:inst=strach").meanings] == [
            "przejąć kogoś strach"
        ]
        return {each.title: each.uses for each in article.headwords(entry)[0].idioms}

    # A table of counts has only lemmas to cite them by.
    assert idioms(KNOWLEDGE) == {"przejąć kogoś lęk/strach": 14, "przejąć kogoś chłód": 4}
    assert len(idioms(listed)) == 3


def parsed(write, verb, key, *phrases):
    """The wordings of a verb that has these phrases after it, and perhaps an idiom."""
    sentences = (
        f"Jan{number} PROPN 2 nsubj Nom; {verb} VERB 0 root He; {phrase}"
        for number, phrase in enumerate(phrases)
    )
    rows = extract(write("a.conllu", conllu(*sentences)), "pl").observations
    knowledge = with_idioms(verb, key)
    rows = rows.with_columns(source=pl.lit("a")).with_row_index("row")
    fit, counted = pipeline.count(rows, knowledge)
    (entry,), _ = pipeline.entries(counted, fit, knowledge, worded)
    return [each.text for each in patterns_of(entry)]


def test_a_noun_keeps_its_genitive_and_shows_that_it_needs_an_adjective(write):
    owners = (f"ofiarą/ofiara NOUN 2 obl Ins; {w} NOUN 3 nmod Gen" for w in ["wojna", "zdrada"] * 3)
    assert parsed(write, "paść", "np:inst=ofiara", *owners) == ["paść ofiarą czegoś"]
    adjectives = "ponurym", "jasnym", "błędnym", "czułym"
    looks = (f"{each} ADJ 4 amod Ins; wzrokiem/wzrok NOUN 2 obl Ins" for each in adjectives)
    assert parsed(write, "spojrzeć", "np:inst=wzrok", *looks) == ["spojrzeć jakimś wzrokiem"]


@pytest.mark.parametrize(("others", "dative"), [(0, "sobie"), (4, "sobie/komuś"), (20, "komuś")])
def test_a_dative_that_is_mostly_oneself_says_so(write, others, dative):
    whom = ["sobie/siebie PRON 2 iobj Dat Reflex=Yes"] * 8 + ["matka NOUN 2 iobj Dat"] * others
    phrases = (f"{each}; dom NOUN 2 obj Acc" for each in whom)
    assert parsed(write, "przypomnieć", "np:acc=nic", *phrases) == [f"przypomnieć {dative} coś"]


def test_an_example_must_fit_the_wording_unless_it_is_pinned():
    entry = entry_of(f"spotkać 90 {HE} np:acc=matka", f"spotkać 4 {HE} np:acc=nieszczęście")
    (schema,), (meaning,) = entry.schemata, entry.meanings

    def example(text, frame, *slots, pinned=False):
        spans = tuple(Span(label, 0, 1) for label in ("verb", *slots))
        return Example(text, "s", None, spans, frame, pinned, meaning=meaning.id)

    thing, bare = example("nieszczęście", 1, "np:acc"), example("nic", 0)

    def shown(*examples):
        (pattern,) = patterns_of(replace(entry, schemata=(replace(schema, examples=examples),)))
        assert pattern.text == "spotkać kogoś"
        return [each.text for each in pattern.examples]

    assert shown(thing, bare, example("matkę", 0, "np:acc")) == ["matkę"]
    own = replace(meaning, examples=(replace(thing, pinned=True),))
    (sense,) = headwords(replace(entry, meanings=(own,)))[0].senses
    assert ([each.text for each in sense.examples], sense.patterns[0].main_examples) == (
        ["nieszczęście"],
        [],
    )


def test_what_a_person_adds_is_worded_whole():
    def added(action, **fields):
        decision = Decision(
            number=1, action=action, lang="pl", lemma="uciąć", who="", when=datetime.min, **fields
        )
        draft, articles = entry_of(f"uciąć 9 {HE} np:acc=gałąź"), {}

        def edited():
            return corrections.edited(draft, corrections.gathered([decision], articles))

        if action in COMMANDS:
            articles["uciąć"] = COMMANDS[action](drafting.drafted(draft), decision).noting(
                status="edited"
            )
            articles["uciąć"] = revising.completed(articles["uciąć"], edited(), decision, ())
        return patterns_of(edited())[-1].text

    assert (
        added("add-idiom", value="np:acc=romans np:dat=siebie", meanings=("i",))
        == "uciąć sobie romans"
    )
    assert added("add", schema="np:nom prepnp:na:acc prepnp:z:gen") == (
        "uciąć z kogoś/czegoś na kogoś/coś"
    )


@settings(max_examples=10)
@given(corpora())
def test_a_pattern_counts_the_uses_of_its_schemata_and_none_is_in_two(corpus):
    fit, counted = corpus
    for entry in pipeline.entries(counted, fit, KNOWLEDGE, worded)[0]:
        for meaning in entry.meanings:
            patterns = drafter(entry)(entry.usages(meaning), bool(meaning.idiom))
            keys = [usage.schema.key for each in patterns for usage in each.usages]
            assert len(keys) == len(set(keys)) > 0
            counts = [meaning.shares[key].count for key in keys]
            assert sum(each.uses for each in patterns) == pytest.approx(sum(counts), abs=1e-4)
            for each in patterns:
                assert parse_positions(write_positions(each.positions)) == each.positions


_SLOTS = ["np:acc", "np:dat", "prepnp:o:loc", "sentp:że", "or", "prepadjp:na:acc", "np:inst=lęk"]


@given(
    st.permutations(_SLOTS),
    st.lists(st.tuples(st.integers(1, 2), st.booleans()), min_size=1, max_size=3),
)
def test_the_notation_is_read_back_as_it_was_written(slots, shapes):
    rest = iter(slots)
    positions = tuple(Position(tuple(next(rest) for _ in range(n)), free) for n, free in shapes)
    assert parse_positions(write_positions(positions)) == positions


@pytest.mark.parametrize("text", ["np:nom (np:acc", "np:acc | or", "{}", "np:nom (zzz)", ""])
def test_a_mistyped_pattern_is_refused(text):
    with pytest.raises(InputError):
        parse_positions(text)
