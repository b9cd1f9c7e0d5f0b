"""An entry as it is printed: no label stands empty, and its rows add up."""

from corpora import counts

from valgraph.views import markup

GOING = counts(
    ("iść", "np:nom xp:adl", "ojciec|dom", 1),
    ("biec", "np:nom xp:adl", "ojciec|dom", 9),
    ("biec", "np:nom xp:adl", "_|_", 4),
    columns="verb schema heads count",
)


def test_fillers_are_announced_only_if_there_are_some_to_show(lexicon, write, valgraph):
    lexicon.load(write("a.tsv", GOING), "pl", filter="none")
    once, often = (valgraph("show", verb, "--frames").stdout for verb in ("iść", "biec"))
    assert "e.g." not in once + markup.analysis(lexicon.entry("iść"))
    assert "xp:adl:" not in once
    assert "xp:adl</abbr></span>:" not in markup.analysis(lexicon.entry("iść"))
    assert "e.g.  ojciec" in often
    assert "xp:adl: dom" in often
    assert "Uses in no row: 4 with no nouns given" in often
