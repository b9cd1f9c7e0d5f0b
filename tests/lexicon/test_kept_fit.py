"""A small load keeps the fit, and rebuilds only its own verbs."""

import pytest
from corpora import counts, exported, random_counts
from phraseology import OWN_LIST, TAKING, taking_part
from sentences import conllu, transitive
from stories import story

from valgraph.analytics import pipeline
from valgraph.jobs import build

NEWS = conllu(
    taking_part(99),
    transitive("Ola", "kupiła/kupić", "ananas"),
    transitive("Ola", "obrała/obrać", "ananas"),
    transitive("Ola", "zgugla/zguglać", "ananas"),
)


@pytest.fixture
def fitted(lexicon, write):
    paths = [write("a.tsv", random_counts(1)), write("b.conllu", TAKING + story(0, 30))]
    lexicon.load(paths, "pl", idioms=write("idioms.tsv", OWN_LIST))
    return lexicon


def by_lemma(lexicon):
    return {entry.lemma: entry for entry in exported(lexicon)}


@pytest.mark.parametrize("settings", [{}, {"filter": "backoff"}])
def test_only_the_verbs_of_a_small_load_change_and_a_restore_gives_the_same(
    settings, fitted, write, wipe, tmp_path
):
    fitted.build(**settings)
    fitted.decide("category", "dom", value="group")
    fitted.decide("merge-lemma", "wziąć", value="brać")
    before = by_lemma(fitted)
    report = fitted.load(write("news.conllu", NEWS), "pl").build
    after = by_lemma(fitted)
    assert {verb for verb in after if after[verb] != before.get(verb)} == {"brać", "kupić", "obrać"}
    assert (report.written, report.unfitted_uses, report.doubtful) == (3, 4, 1)
    assert after["brać"].idioms[0].count == before["brać"].idioms[0].count + 1
    assert after["obrać"].count == 1

    assert (
        fitted.load(write("b.conllu", TAKING + story(0, 32)), "pl", append=True).build.written == 1
    )
    fitted.decide("category", "ananas", value="artifact")
    entries = exported(fitted)
    assert fitted.check() == []
    fitted.backup(tmp_path / "backup.zip")
    wipe()
    (restored,) = fitted.restore(tmp_path / "backup.zip")
    assert (exported(fitted), restored.unfitted_uses) == (entries, 6)


def test_a_new_verb_and_a_new_noun_get_their_schema_and_frame(fitted, write):
    fitted.load(write("news.conllu", NEWS), "pl")
    (schema,) = fitted.entry("obrać").schemata
    assert (schema.key, schema.frames[0].categories["np:acc"]) == ("np:acc np:nom", "food")
    assert "Schema=np:acc+np:nom" in "".join(fitted.annotate(NEWS.split("\n\n")[2] + "\n\n", "pl"))


def test_build_fits_again_and_the_report_and_the_sources_say_when_it_would(fitted, write, valgraph):
    notice = "has not seen 4 new uses; `valgraph build` would fit again"
    assert notice in valgraph("load", write("news.conllu", NEWS), "--lang", "pl").stderr
    assert notice in valgraph("sources").stderr
    assert [each.unfitted_uses for each in fitted.build()] == [0]
    assert "fit again" not in valgraph("sources").stderr


def test_a_tenth_more_uses_or_rival_analyses_or_a_replacement_make_a_new_fit(fitted, write):
    def unfitted(name, text, **way):
        return fitted.load(write(name, text), "pl", **way).build.unfitted_uses

    tenth = sum(each.verb_uses for each in fitted.sources()) / 10
    assert unfitted("c.tsv", counts(("pić", "np:nom", "_", int(tenth) - 1))) == int(tenth) - 1
    assert unfitted("d.tsv", counts(("dać", "np:nom", "_", 2))) == 0
    rivals = [("pić", schema, "r", 1) for schema in ("np:nom", "np:acc np:nom")]
    assert unfitted("e.tsv", counts(*rivals, columns="verb schema rivals count")) == 0
    assert unfitted("d.tsv", counts(("dać", "np:acc", "_", 2)), replace=True) == 0


def test_a_small_load_that_died_is_finished_with_the_kept_fit(fitted, write, monkeypatch):
    def dying(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(build, "build", dying)
        with pytest.raises(KeyboardInterrupt):
            fitted.load(write("news.conllu", NEWS), "pl")
    report = fitted.load(write("more.conllu", story(50, 51)), "pl").build
    assert (report.written, report.unfitted_uses, fitted.check()) == (3, 5, [])


def test_another_grouping_runs_no_earlier_stage(fitted, write, monkeypatch):
    monkeypatch.delattr(pipeline, "learn")
    for changes in ({"rho": 4}, {"method": "mst"}, {"percentile": 9}, {"distances": "learned"}):
        assert fitted.build(**changes)[0].written > 0
    monkeypatch.undo()
    assert fitted.build(force=True)[0].nodes_created == 0
