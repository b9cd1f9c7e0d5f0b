"""Take the sentences out of a table of uses, and put them back later.

Sentences take half the memory of a part. No stage's fit needs them, so they wait elsewhere.
"""

import polars as pl

from valgraph.model.tables.observations import VERB_FORM
from valgraph.model.tables.stages import SENTENCES, Counted, Observations, Sentences


def of(observed: Observations) -> Sentences:
    """Return only each use's `row`, its sentence, and where the sentence is from."""
    return observed.select(SENTENCES.names())


def without(observed: Observations) -> pl.DataFrame:
    """Return the uses without their sentences, but with the `verb_form` that each one had."""
    form = VERB_FORM.str.to_lowercase()
    return observed.select("row", pl.exclude(SENTENCES.names()), verb_form=form)


def restored(counted: Counted, sentences: Sentences) -> Counted:
    """Return the counted uses with the columns that `of` took from them."""
    uses = counted.uses.join(sentences, on="row", how="left", maintain_order="left")
    return counted._replace(uses=uses)
