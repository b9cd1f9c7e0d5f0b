"""Words that are a preposition and a pronoun in one, such as Polish *nań* for "na niego".

A treebank splits them in two, but most parsers do not, and then take *nań* in "czekał nań" for a
bare object. The profile's `[fused]` table gives each its slot and its pronoun.
"""

import numpy as np

from valgraph.loader.corpus.coding import Indices
from valgraph.loader.corpus.trees import Trees, Words

FUSED = "deprel=obl:fused"


def mark_fused(trees: Trees) -> None:
    """Make each such word a pronoun, and an oblique of its verb, whatever the parser made of it."""
    if not (fused := trees.profile.fused):
        return
    words = trees.spelt(fused)
    # Spanish `consigo` is also a verb. What heads or links a clause is left alone.
    words = words[~words.are("rel=root,conj,ccomp,advcl,acl,parataxis,mark,cc,fixed")]
    # Taken for a preposition or an adjective, it hangs on a noun beside it.
    on_noun = words[words.are("rel=case,amod") & words.head.head.are("verb")]
    trees.reattach(on_noun, on_noun.head.head)
    words = Words(trees, words.at)
    forms = words.forms()
    for form in forms.unique():
        trees.rewrite(words[(forms == form).to_numpy()], fused[form][1], "pron")
    trees.relabel(words, "obl:fused")


def fused_slots(words: Words) -> Indices:
    """The slot of each marked word."""
    names, fused = words.trees.names, words.trees.profile.fused
    return np.array([names[fused[form][0]] for form in words.forms()], np.intp)
