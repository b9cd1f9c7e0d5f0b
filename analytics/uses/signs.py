"""List the facts about each use that are evidence for its schema, which are called *signs*.

*Nie kupił chleba* has the signs `aspect perf`, `negated` and `np:acc as gen`. An entry counts the
signs of each schema, and a concordance chooses lines by them. Both take them from here.
"""

import polars as pl

from valgraph.model.entries.evidence import MARKED_VOICES, OWN_DATIVE, Sign
from valgraph.model.grammar.shapes import Mark
from valgraph.model.grammar.slots import NO_SLOTS, OBJECT_SLOTS
from valgraph.model.tables.observations import MARKS, WITHOUT_FIXED_WORDS, has_marker, total
from valgraph.model.tables.stages import Counted

# What an argument looked like, if not like its slot: another phrase, or another case. Otherwise
# null.
FORM = pl.when(pl.col("observed_as") != pl.col("slot")).then("observed_as").otherwise("case")
_OBJECT = rf"\b({'|'.join(sorted(OBJECT_SLOTS))})\b"
# Matches a slot that can stand in the place of an object: a genitive, a partitive or a clause.
_IN_ITS_PLACE = r"(^| )(np:gen|np:par|sentp|infp|gerp|or)\b"


def signs(counted: Counted, *key: str) -> pl.DataFrame:
    """Count the uses that show each sign, for each value of the `key` columns.

    Only uses that count for a schema have signs. `key` may have `row`, `verb` and `schema`, and
    the other columns are count, kind and label. For example, the uses that lack their dative give
    a row with the `kind` "without" and the `label` "without np:dat".
    """
    uses, arguments = counted.uses.lazy().drop_nulls("schema"), counted.arguments.lazy()
    listed = uses.select(pl.col("schema").unique()).filter(pl.col("schema") != NO_SLOTS)
    listed = listed.with_columns(slot=WITHOUT_FIXED_WORDS.str.split(" ")).explode("slot")
    expected = uses.select("row", "verb", "schema", "count").join(listed, on="schema")
    # Every passive has its object in the nominative, so that form is not counted as a sign.
    passives = uses.filter(voice="passive").select("row", value=pl.lit("nom"))
    forms = arguments.with_columns(value=FORM).drop_nulls("value")
    is_oneself = MARKS.str.contains(Mark.REFLEXIVE) & (pl.col("kind") == "pronoun")
    oneself = arguments.filter(pl.col("slot") == OWN_DATIVE.slot, is_oneself)
    forms = pl.concat([forms, oneself.with_columns(value=pl.lit(OWN_DATIVE.value))])
    shown = {
        "aspect": uses.with_columns(value="aspect").drop_nulls("value"),
        "voice": uses.filter(pl.col("voice") != "active").with_columns(value="voice"),
        "negated": uses.filter("negated"),
        "form": forms.join(passives, on=["row", "value"], how="anti"),
        "without": expected.join(arguments, on=["row", "slot"], how="anti"),
        "adjunct": counted.adjuncts.lazy(),
        "objectless": _objectless(uses),
    }
    kept = pl.col(*key, "count"), pl.col("^(slot|value)$")
    each = (table.select(*kept, kind=pl.lit(kind)) for kind, table in shown.items())
    lines = pl.concat(each, how="diagonal").group_by(*key, *Sign._fields).agg(total()).collect()
    distinct = lines.select(Sign._fields).unique()
    labels = pl.Series([Sign(*sign).key for sign in distinct.iter_rows()], dtype=pl.String)
    labelled = lines.join(distinct.with_columns(label=labels), on=Sign._fields, nulls_equal=True)
    return labelled.drop("slot", "value")


def _objectless(uses: pl.LazyFrame) -> pl.LazyFrame:
    """Return the active uses of transitive verbs that have no object, and no clause in its place.

    The observed slots decide. So the result is the same whether the filter gave the verb one schema
    with an optional object, as it did *przeczytać*, or two schemata, as it did *czytać*.
    """
    schema, observed = pl.col("schema"), pl.col("observed")
    plain = uses.filter(~has_marker(schema), ~schema.str.contains("=", literal=True))
    transitive = plain.select("verb", "schema").unique().filter(schema.str.contains(_OBJECT))
    return plain.join(transitive, on="verb", how="semi").filter(
        ~pl.col("voice").is_in(MARKED_VOICES).fill_null(False),
        ~observed.str.contains(_OBJECT) & ~observed.str.contains(_IN_ITS_PLACE),
    )
