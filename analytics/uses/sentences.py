"""The uses' sentences, which are half of a part. No fit needs them, so they wait elsewhere."""

import polars as pl

from valgraph.model.tables.observations import VERB_FORM
from valgraph.model.tables.stages import SENTENCES, Counted, Observations, Sentences


def of(observed: Observations) -> Sentences:
    """Each `row` with its sentence, and where that is from."""
    return observed.select(SENTENCES.names())


def without(observed: Observations) -> pl.DataFrame:
    """The other columns, and the `verb_form` that each sentence has."""
    form = VERB_FORM.str.to_lowercase()
    return observed.select("row", pl.exclude(SENTENCES.names()), verb_form=form)


def restored(counted: Counted, sentences: Sentences) -> Counted:
    """The uses with their sentences again."""
    uses = counted.uses.join(sentences, on="row", how="left", maintain_order="left")
    return counted._replace(uses=uses)
