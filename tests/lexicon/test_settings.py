"""A language's code, rules and categories, over several loads."""

import pytest
from corpora import READING, SHOPPING, counts
from sentences import conllu

from valgraph import extract
from valgraph.jobs import load
from valgraph.loader.files import inputs
from valgraph.loader.profile import load_profile
from valgraph.model.errors import InputError
from valgraph.model.loading.report import CategoriesChange
from valgraph.support.progress import silent
from valgraph.views import reports

REFL = 'reflexive_slot = "refl"'


def test_a_load_that_would_store_nothing_is_refused(lexicon, write):
    path = write("a.conllu", conllu("Spí/spát VERB 0 root Does"))
    for dry_run in (True, False):
        with pytest.raises(InputError, match=r"no verb was found in a.*spát"):
            lexicon.load(path, "pl", dry_run=dry_run, rho=3)
    assert lexicon.settings() == {}


def test_other_rules_need_the_sources_to_be_read_again(lexicon, write):
    first, second = write("a.conllu", SHOPPING), write("b.conllu", READING)
    rules = write("own.toml", REFL)
    lexicon.load([first, second], "pl")
    for path in (first, write("c.conllu", READING * 2)):
        with pytest.raises(InputError, match=r"a, b .* --replace"):
            lexicon.load(path, "pl", rules=rules)
    assert lexicon.check() == []

    report = lexicon.load(first, "pl", rules=rules, replace=True)
    assert any("other rules: b." in note for note in report.notes)
    (fault,) = lexicon.check()
    assert fault.startswith("source b: it was read with other rules")
    assert lexicon.load(second, "pl", replace=True).notes == []
    assert lexicon.check() == []
    assert lexicon.entry("bać").schemata[0].key == "np:gen np:nom refl"
    with pytest.raises(InputError, match="--replace"):
        lexicon.load(first, "pl", rules="default")


def test_only_what_changes_the_reading_makes_rules_other():
    version = load_profile("pl", REFL).version
    assert load_profile("pl", f"# A note\n{REFL}\nadverbials.dur = []").made(version)
    assert not load_profile("pl").made(version)
    assert load_profile("pl", 'reflexive_slot = "sie"').made(load_profile("pl").version)


def test_sources_of_rules_version_2_are_checked_too(lexicon, write, cypher):
    stamp = "MATCH (source:Source {name: $name}) SET source.rules_version = $version"
    lexicon.load(write("a.conllu", SHOPPING), "pl")
    cypher(stamp, name="a", version="2-c97465e2")  # the shipped Polish rules
    assert lexicon.load(write("b.conllu", READING), "pl").notes == []
    assert lexicon.check() == []
    cypher(stamp, name="a", version="2-01234567")
    assert [fault[:9] for fault in lexicon.check()] == ["source a:"]


def test_categories_add_up_until_they_are_reset(lexicon, write):
    def table(name, *rows):
        return write(name, counts(*rows, columns="lemma category"))

    def objects():
        frames = lexicon.entry("kupić").schemata[0].frames
        return {frame.categories["np:acc"] for frame in frames}

    lexicon.load(write("a.conllu", SHOPPING), "pl")
    shipped = objects()
    lexicon.build(categories=table("1.tsv", ("chleb", "plant"), ("mleko", "time")))
    (built,) = lexicon.build(categories=table("2.tsv", ("mleko", "shape"), ("samochód", "animal")))
    assert objects() == {"plant", "shape", "animal"}
    assert "2 nouns (of those given before, 1 kept and 1 replaced)" in reports.build_line(built)
    report = lexicon.load([], "pl", categories=table("3.tsv", ("samochód", "body")))
    assert report.build.categories == CategoriesChange(given=1, replaced=1, kept=2)
    assert objects() == {"plant", "shape", "body"}
    lexicon.build(categories="default")
    assert objects() == shipped


@pytest.mark.parametrize("code", ["pl-PL", "pl_PL", "pol"])
def test_other_codes_of_a_language_get_its_rules(write, code):
    path = write("a.conllu", READING)
    assert extract(path, code).observations.equals(extract(path, "pl").observations)


def test_one_language_has_one_dictionary_under_all_its_codes(lexicon, write):
    lexicon.load(write("a.conllu", SHOPPING), "pl-PL")
    lexicon.load(write("b.conllu", READING), "pol")
    assert list(lexicon.settings()) == ["pl"]
    assert lexicon.entry("kupić", "pl_PL").count == 4


def test_a_language_that_is_stored_under_another_code_stays_within_reach(lexicon, write):
    with inputs.opened(write("a.conllu", SHOPPING)) as given:
        load.load(lexicon._store, load.Load("pol", given), silent)
    lexicon.load(write("b.conllu", READING), "pol")
    assert (lexicon.entry("kupić", "pol").lang, lexicon.check()) == ("pol", [])
    lexicon.remove("a")
    lexicon.remove("b")
    assert lexicon.load(write("a.conllu", SHOPPING), "pol").lang == "pl"


def test_a_corpus_is_scored_by_the_rules_that_the_lexicon_was_loaded_with(lexicon, write):
    corpus = write("a.conllu", SHOPPING + READING)
    lexicon.load(corpus, "pl", rules=write("rules.toml", REFL), filter="none")
    assert any("refl" in each.slots for each in lexicon.entry("bać").schemata)
    assert lexicon.evaluate([], corpus=corpus).token_recall["lexicon"].exact == 1
