"""Words that are a preposition and a pronoun in one, such as Polish *nań* for "na niego".

A treebank splits them in two, but most parsers do not, and then take *nań* in "czekał nań" for a
bare object. The profile's `[fused]` table gives each its slot and its pronoun.
"""

import numpy as np

from valgraph.loader.corpus.coding import Indices
from valgraph.loader.corpus.trees import Trees, Words

# The pattern that finds the words which `mark_fused` has relabelled.
FUSED = "deprel=obl:fused"


def mark_fused(trees: Trees) -> None:
    """Make each fused word a pronoun and an oblique of its verb, whatever the parser made of it.

    The trees are changed in place.
    """
    if not (fused := trees.profile.fused):
        return
    words = trees.spelt(fused)
    # Spanish `consigo` is also a verb. What heads or links a clause is left alone.
    words = words[~words.are("rel=root,conj,ccomp,advcl,acl,parataxis,mark,cc,fixed")]
    # If the parser took it for a preposition or an adjective, it hangs on a noun beside it.
    on_noun = words[words.are("rel=case,amod") & words.head.head.are("verb")]
    trees.reattach(on_noun, on_noun.head.head)
    words = Words(trees, words.at)
    forms = words.forms()
    for form in forms.unique():
        trees.rewrite(words[(forms == form).to_numpy()], fused[form][1], "pron")
    trees.relabel(words, "obl:fused")


def fused_slots(words: Words) -> Indices:
    """Return the code of each fused word's slot, such as `prepnp:na:acc` for *nań*."""
    names, fused = words.trees.names, words.trees.profile.fused
    return np.array([names[fused[form][0]] for form in words.forms()], np.intp)
