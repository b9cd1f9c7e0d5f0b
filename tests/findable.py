"""Counts for the tests of finding and comparing."""

from corpora import counts

_GOALS = counts(
    ("iść", "np:nom prepnp:do:gen", "ojciec|dom", 35),
    ("iść", "np:nom prepnp:na:acc", "matka|targ", 21),
    ("iść", "np:nom prepnp:w:acc", "ojciec|las", 14),
    ("czekać", "np:nom prepnp:na:acc", "matka|list", 25),
    ("czekać", "np:nom prepnp:na:acc", "ojciec|syn", 15),
    ("pić", "np:acc np:nom", "wino|ojciec", 30),
    ("dać", "np:acc np:dat np:nom", "chleb|syn|matka", 30),
    columns="verb schema heads count",
)
BECOMING = counts(
    ("złożyć", "np:acc np:nom", "act|person", 73),
    ("złożyć", "np:acc np:dat np:nom", "act|person|person", 18),
    ("złożyć", "np:nom", "person", 9),
    ("stać", "np:nom", "person", 55),
    ("stać się", "np:nom", "event", 12),
    ("stać się", "np:inst np:nom", "person|person", 13),
)
_LISTED = """\
iść np:nom xp:adl
czekać np:nom prepnp:na:acc
pić np:acc np:nom
dać np:acc np:dat np:nom
"""


def load_goals(lexicon, write):
    """The goals of iść become one `xp:adl`, and czekać keeps its own preposition."""
    listed = write("listed.txt", _LISTED)
    lexicon.load(write("goals.tsv", _GOALS), "pl", filter="dictionary", dictionary=listed)
