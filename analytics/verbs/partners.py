"""Find the verbs that are one word to a learner: spelling variants, and aspect partners.

The list of verbs names the variants. Aspect partners are proposed by the profile's morphology, in
two ways. A perfective changes its ending (`kupić`, `kupować`), which nearly always keeps its sense.
Or an imperfective takes a prefix (`pisać`, `napisać`), which mostly changes it (`podpisać`), so
pairing by prefix alone would mostly be wrong. But a prefix that changes the sense makes a verb that
needs an imperfective of its own (`podpisywać`). So only perfectives without one are proposed, and
of those the one whose valence is most alike.

>>> rules = AspectRules(endings={"ać": ("ywać",)})
>>> list(_secondary_imperfectives("podpisać", rules))
['podpisywać']
"""

from collections.abc import Iterator

import polars as pl

from valgraph.model.grammar.aspect import AspectRules
from valgraph.model.grammar.slots import REFLEXIVE_SLOTS
from valgraph.model.tables.fit import Knowledge
from valgraph.model.tables.observations import total
from valgraph.model.tables.stages import JudgedVerbs, Partners

_PAIRS = {"verb": pl.String, "partner": pl.String}
_VOWELS = "aeiouyąęóáéíúýůěаеёиоуыэюя"
# Valence says little of a verb with fewer uses.
_LEAST_USES = 10
# A pair that differs in its ending is refused if the likeness of its slots is below this.
_UNLIKE = 0.35
# A pair that differs by a prefix, or a pair of variants, is refused if its likeness is below this.
_ALIKE = 0.6
# A perfective needs this share of its imperfective's uses, and a prefixed one twice as much. An
# imperfective needs it to count as a perfective's own. A far rarer verb that looks like a partner
# is mostly another word: `pisać`, `pisnąć`.
_LEAST_SHARE = 0.05

_count, _partner_count, _likeness = pl.col("count"), pl.col("partner_count"), pl.col("likeness")


def partners_among(verbs: JudgedVerbs, knowledge: Knowledge, schemata: pl.DataFrame) -> Partners:
    """Return the pairs of partners among the verbs that are not doubtful, each in both directions.

    A pair's `kind` is `aspect` or `variant`. `schemata` has `verb`, `schema` and `count`, and shows
    whose valence is alike.
    """
    verbs = verbs.filter(~pl.col("doubtful"))
    perfective, imperfective = (
        verbs.filter(pl.col("aspect").is_in([each, "both"]))["verb"] for each in ("perf", "imp")
    )
    rules, attested = knowledge.aspect_rules, set(imperfective)
    slots = _slot_rates(schemata)

    def proposed(pairs: set[tuple[str, str]]) -> pl.DataFrame:
        """Tabulate pairs of a perfective `verb` and an imperfective `partner`, with `likeness`."""
        table = pl.DataFrame(sorted(pairs), _PAIRS, orient="row")
        return _with_likeness(table.filter(pl.col("verb") != pl.col("partner")), verbs, slots)

    by_ending = proposed(
        {
            (verb, each)
            for verb in perfective
            for each in _secondary_imperfectives(verb, rules)
            if each in attested
        }
    )
    own = by_ending.filter(_partner_count >= _LEAST_SHARE * _count)
    by_ending = by_ending.filter(
        _likeness.fill_null(1) >= _UNLIKE, _count >= _LEAST_SHARE * _partner_count
    )
    by_ending = _best(_best(by_ending, "verb", _partner_count), "partner", _count)
    by_prefix = proposed(
        {
            (verb, plain)
            for verb in set(verbs.filter(aspect="perf")["verb"]) - set(own["verb"])
            for prefix in rules.prefixes
            if verb.startswith(prefix) and (plain := verb.removeprefix(prefix)) in attested
        }
    )
    # An imperfective that is made from a perfective already has its partner. With a prefix it means
    # "one after another".
    by_prefix = by_prefix.join(by_ending, on="partner", how="anti").filter(
        _likeness >= _ALIKE, _count >= 2 * _LEAST_SHARE * _partner_count
    )
    by_prefix = _best(by_prefix, "partner", _likeness * _count.sqrt())
    aspect = pl.concat([by_ending, by_prefix]).select(*_PAIRS, kind=pl.lit("aspect"))
    both_ways = [aspect, aspect.select(verb="partner", partner="verb", kind="kind")]
    # Two verbs may share their present tense by chance: `przystać`, `przystanąć`.
    variants = _with_likeness(_variants(knowledge), verbs, slots).filter(
        _likeness.fill_null(1) >= _ALIKE
    )
    found = pl.concat([variants.select(*_PAIRS, kind=pl.lit("variant")), *both_ways])
    return found.unique(list(_PAIRS), keep="first", maintain_order=True).sort(*_PAIRS)


def _variants(knowledge: Knowledge) -> pl.DataFrame:
    listed = knowledge.verb_list.filter(pl.col("variants") != "")
    return listed.select("verb", partner=pl.col("variants").str.split(" ")).explode("partner")


def _secondary_imperfectives(perfective: str, rules: AspectRules) -> Iterator[str]:
    """Yield the imperfectives that could be made from a perfective by changing its ending.

    Only the longest of the endings that `rules` lists for it is tried.
    """
    for cut in range(len(perfective)):
        stem = perfective[:cut]
        if endings := rules.endings.get(perfective[cut:]):
            stems = {stem}
            # The last vowel may change (`wrócić`, `wracać`) or go (`odebrać`, `odbierać`).
            head = stem.rstrip("".join(set(stem) - set(_VOWELS)))
            for vowel in rules.vowels.get(head[-1:], ()):
                stems.add(head[:-1] + vowel + stem[len(head) :])
            yield from (each + ending for each in stems for ending in endings)
            return


def _slot_rates(schemata: pl.DataFrame) -> pl.DataFrame:
    """Return the weighted share (`rate`) of each `verb`'s uses that have each `slot`.

    Verbs with fewer than _LEAST_USES uses are left out.
    """
    uses = schemata.with_columns(uses=total().over("verb")).filter(pl.col("uses") >= _LEAST_USES)
    slots = uses.with_columns(slot=pl.col("schema").str.split(" ")).explode("slot")
    rate = total() / pl.col("uses").first()
    # A subject weighs little, since nearly every verb has one. A reflexive marker weighs more than
    # any other slot.
    weight = pl.col("slot").replace_strict(
        {"np:nom": 0.25, "np:subj": 0.25} | dict.fromkeys(REFLEXIVE_SLOTS, 1.5), default=1.0
    )
    return slots.group_by("verb", "slot").agg(rate=rate).with_columns(pl.col("rate") * weight)


def _with_likeness(pairs: pl.DataFrame, verbs: pl.DataFrame, slots: pl.DataFrame) -> pl.DataFrame:
    """Add to each pair its `count`, its `partner_count` and the `likeness` of the two verbs' slots.

    The likeness is Dice's coefficient of their rates in `slots`, from 0 to 1. It is null if either
    verb is too rare to have rates.
    """
    pairs = pairs.join(verbs.select("verb", "count"), on="verb").join(
        verbs.select(partner="verb", partner_count="count"), on="partner"
    )
    sizes = slots.group_by("verb").agg(size=total("rate"))
    shared = (
        pairs.join(slots, on="verb")
        .join(slots, left_on=["partner", "slot"], right_on=["verb", "slot"])
        .group_by(*_PAIRS)
        .agg(shared=total(pl.min_horizontal("rate", "rate_right")))
    )
    return (
        pairs.join(shared, on=list(_PAIRS), how="left")
        .join(sizes, on="verb", how="left")
        .join(sizes, left_on="partner", right_on="verb", how="left")
        .select(
            *pairs.columns,
            likeness=2 * pl.col("shared").fill_null(0) / (pl.col("size") + pl.col("size_right")),
        )
    )


def _best(pairs: pl.DataFrame, for_each: str, merit: pl.Expr) -> pl.DataFrame:
    """Keep, for each value in the column `for_each`, the pair with the greatest `merit`."""
    return pairs.sort(-merit, *_PAIRS).unique(for_each, keep="first")
