"""Cues are facts about a use. A verb's list of cues places each of its uses in a meaning.

A draft cannot be stored as a list of uses, because new text must be placed too. So it is stored as
a decision list: a use has the meaning of the first cue that it shows.

A cue is the use's markers, then `|`, and then one thing about the use. Articles store cues, so
their form must never change.

    sie|                       the lexeme: any use with these markers
    |prepnp:na:acc             a slot, whether the filter takes it for an argument or not
    |+np:inst                  a bare noun phrase that is an adjunct, and so mostly a time
    |np:acc=pieniądz           a slot with its head word
    |np:acc(possession)        a slot with its category
    |[np:acc np:nom]           the schema
    |{np:acc=udział}           an idiom, whose uses show no other cue

>>> phrase = pl.DataFrame({"markers": ["sie"], "slot": "np:gen", "head": "pies"})
>>> phrase.select(lexeme=BARE, slot=OF_SLOT, head=OF_HEAD).row(0)
('sie|', 'sie|np:gen', 'sie|np:gen=pies')
"""

import polars as pl

from valgraph.analytics.filter.phrases import IS_MARKER
from valgraph.analytics.idioms.fixed_words import markers_in
from valgraph.analytics.uses.fillers import IS_COMMON_WORD
from valgraph.model.grammar.categories import UNKNOWN
from valgraph.model.tables.stages import Counted, Cues

LEXEME = ["verb", "markers"]

_markers, _slot = pl.col("markers"), pl.col("slot")
HEAD = pl.when(IS_COMMON_WORD).then(pl.col("head").str.to_lowercase())

BARE = pl.format("{}|", _markers)
OF_SLOT = pl.format("{}|{}", _markers, _slot)
OF_HEAD = pl.format("{}|{}={}", _markers, _slot, "head")
OF_CATEGORY = pl.format("{}|{}({})", _markers, _slot, "category")
OF_SCHEMA = pl.format("{}|[{}]", _markers, "schema")


def of_idiom(column: str) -> pl.Expr:
    """Return the cue of the idiom whose key is in this `column`."""
    return pl.concat_str(_markers, pl.lit("|{"), column, pl.lit("}"))


def is_of_head(cue: str) -> bool:
    """Tell whether a cue names a slot with its head word, as `|np:acc=pieniądz` does."""
    return "=" in cue and "|{" not in cue and "|[" not in cue


def uses_of(counted: Counted) -> pl.DataFrame:
    """Return the uses that count for a schema, with the `markers` of that schema.

    The other columns are row, verb, schema, idiom and count.
    """
    uses = counted.uses.select("row", "verb", "schema", "idiom", "count").drop_nulls("schema")
    return uses.with_columns(markers_in(uses["schema"]))


def plain(uses: pl.DataFrame) -> pl.DataFrame:
    """Keep the uses that belong to no idiom."""
    return uses.filter(pl.col("idiom").is_null())


def phrases_of(counted: Counted, uses: pl.DataFrame) -> pl.DataFrame:
    """Return the arguments and adjuncts of these `uses`, without their markers.

    The columns are row, verb, markers, count, slot, head, category and is_argument. An adverbial is
    there twice: as `xp:adl`, and as the phrase that it was. Only a common word is a `head`. An
    adjunct that is a bare noun phrase has `+` before its slot.
    """
    filled = HEAD, pl.col("category").replace(UNKNOWN, None)
    arguments = counted.arguments.lazy()
    adverbials = arguments.filter(_slot.str.starts_with("xp:"), _slot != pl.col("observed_as"))
    phrases = pl.concat(
        [
            arguments.select("row", "slot", *filled, is_argument=True),
            adverbials.select(
                "row", pl.col("observed_as").alias("slot"), *filled, is_argument=False
            ),
            counted.adjuncts.lazy().select("row", "slot", *filled, is_argument=False),
        ]
    )
    own = uses.lazy().select("row", *LEXEME, "count")
    is_loose = ~pl.col("is_argument") & _slot.str.starts_with("np:")
    name = pl.when(is_loose).then("+" + _slot).otherwise(_slot)
    return phrases.filter(~IS_MARKER).join(own, on="row").with_columns(slot=name).collect()


def shown(counted: Counted) -> pl.DataFrame:
    """Return a `row` and a `cue` for every cue of every use that counts for a schema."""
    return _shown(counted).select("row", "cue").unique().collect()


def placed(counted: Counted, cues: Cues) -> pl.DataFrame:
    """Return each use's `row` and `meaning`, which is that of the first of the `cues` it shows.

    A use that shows none of its verb's cues is left out.
    """
    listed = cues.sort("rank", "cue", "meaning").with_row_index("order")
    met = _shown(counted).join(listed.lazy().select("verb", "cue", "order"), on=["verb", "cue"])
    first = met.group_by("row").agg(pl.min("order")).sort("row").collect()
    return first.select("row", meaning=listed["meaning"].gather(first["order"]))


def _shown(counted: Counted) -> pl.LazyFrame:
    uses = uses_of(counted)
    phrases = phrases_of(counted, others := plain(uses))
    tables_and_cues = [
        (uses.drop_nulls("idiom"), of_idiom("idiom")),
        (others, BARE),
        (others, OF_SCHEMA),
        (phrases, OF_SLOT),
        (phrases.drop_nulls("head"), OF_HEAD),
        (phrases.drop_nulls("category"), OF_CATEGORY),
    ]
    return pl.concat(table.lazy().select("row", "verb", cue=cue) for table, cue in tables_and_cues)
