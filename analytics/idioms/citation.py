"""An idiom's citation form: its fixed words as they are usually written."""

import re
from collections.abc import Mapping

import polars as pl

from valgraph.analytics.idioms.fixed_words import IDIOM, NAME, WORD, matched
from valgraph.model.shapes import MODIFIER, Mark
from valgraph.model.slots import REFLEXIVE_SLOTS, SUBJECT_SLOTS
from valgraph.model.tables.fit import Knowledge
from valgraph.model.tables.observations import MARKS, WORDING, total
from valgraph.model.tables.stages import Counted, CountedUses
from valgraph.model.tables.tallies import commonest

_NEARLY_ALWAYS = 0.85  # of the uses are negated, if the idiom is cited so
_USUALLY, _LEAST_USES = 0.6, 3  # a modifier is there, if it is cited
# English "an +early start" has not the article of the noun alone, so such a use says less.
_WITH_MODIFIER = 0.2

count, wording = pl.col("count"), pl.col("wording")


def labels(counted: Counted, knowledge: Knowledge) -> pl.DataFrame:
    """`verb`, `idiom` and `label` for the idioms of these uses, which may be of no fit."""
    idioms = counted.uses.select(IDIOM).drop_nulls().unique()
    idioms = idioms.sort(pl.col("idiom").str.count_matches("="), "idiom", descending=[True, False])
    return cited(matched(counted, idioms), counted.uses, knowledge)


def cited(phrases: pl.DataFrame, uses: CountedUses, knowledge: Knowledge) -> pl.DataFrame:
    """The same, given what `fixed_words.matched` finds."""
    uses = uses.drop("idiom").join(phrases.select("row", "idiom").unique(), on="row")
    negated = pl.col("negated").fill_null(False)
    is_negative = (total(count * negated) >= _NEARLY_ALWAYS * total()) & (total() >= _LEAST_USES)
    # A noun that is seen only in the genitive of negation cannot be cited without the negation.
    is_negative |= negated.any() & pl.col("row").is_in(_recased(phrases).implode()).all()
    negative = uses.group_by(IDIOM).agg(is_negative=is_negative & bool(knowledge.citing.negation))
    is_plain = (negated == pl.col("is_negative")) & pl.col("voice").ne_missing("passive")
    uses = uses.join(negative, on=IDIOM).with_columns(is_plain=is_plain)
    fixed = phrases.filter("is_fixed").join(uses.select("row", "is_plain", "negated"), on="row")
    words = {
        (verb, idiom, word): text
        for verb, idiom, word, text in _wordings(fixed, knowledge.before_vowel).iter_rows()
    }
    forms = {(verb, idiom): form for verb, idiom, form in _verb_forms(uses).iter_rows()}

    def label(verb: str, idiom: str, is_negative: bool) -> str:
        slots = sorted(idiom.split(" "), key=lambda slot: "=" in slot and _place(slot))
        parts = {slot: words.get((verb, idiom, slot)) or _unseen(slot, knowledge) for slot in slots}
        subject = [parts.pop(slot) for slot in slots if slot.startswith(SUBJECT_SLOTS)]
        head = [knowledge.citing.negation] * is_negative + [forms.get((verb, idiom), verb)]
        rest = list(parts.values())
        return " ".join(subject + (rest + head if knowledge.citing.verb_last else head + rest))

    made = pl.Series([label(*row) for row in negative.iter_rows()], dtype=pl.String)
    return negative.select(*IDIOM, label=made)


def _recased(phrases: pl.DataFrame) -> pl.Series:
    """The rows in which a fixed word is written in another case than its slot's."""
    differs = pl.col("case").is_not_null() | (pl.col("name") != NAME)
    is_written = pl.coalesce(WORDING, "head_form").is_not_null()
    return phrases.filter("is_fixed", differs, is_written)["row"]


def _place(slot: str) -> int:
    """A dative comes first, and a prepositional phrase last."""
    return 1 if slot.startswith(("np:dat", "np:iobj")) else 2 if slot.startswith("np:") else 3


def _unseen(slot: str, knowledge: Knowledge) -> str:
    """A marker, or a slot whose words are known only by their lemmas."""
    if slot in REFLEXIVE_SLOTS:
        return knowledge.citing.reflexive or slot
    return " ".join(re.findall(r"(?:^prt:|^prepnp:|=)([^:=]+)", slot)).replace("_", " ")


def _wordings(fixed: pl.DataFrame, before_vowel: Mapping[str, str]) -> pl.DataFrame:
    """The commonest `wording` of each fixed `word`, where the verb alone has chosen its case."""
    key = [*IDIOM, "word"]
    is_plain = pl.col("is_plain") & (pl.col("case").is_null() | pl.col("negated"))
    is_plain &= pl.col("name") == NAME
    # A table of counts has at most the forms of subjects and objects, or of their `który`.
    is_own = pl.col("head_form").str.head(2) == pl.col("head").str.head(2)
    seen = fixed.select(
        *(*IDIOM, "count", "name"),
        WORD,
        MARKS.fill_null(""),
        wording=pl.coalesce(WORDING, pl.when(is_own).then("head_form")),
        is_plain=is_plain.fill_null(False),
    ).drop_nulls("wording")
    seen = seen.filter(pl.col("is_plain") == pl.col("is_plain").max().over(key))
    # Only a part of a complex preposition hangs on the noun.
    complex_one = pl.col("name").str.extract("^prepnp:([^:]+_[^:]+)").str.replace_all("_", " ")
    after_it = pl.concat_str(complex_one, wording.str.extract("([^ ]+)$"), separator=" ")
    times = total().over(*key, "wording")
    is_usual = (times >= _USUALLY * total().over(key)) & (times >= _LEAST_USES)
    alone = wording.str.replace(rf"\{MODIFIER}[^ ]* ?", "").str.strip_chars()
    is_whole, bare = ~wording.str.contains(MODIFIER, literal=True), alone
    for plain, other in before_vowel.items():  # it was the modifier that chose the article's form
        bare = bare.str.replace(rf"\b{re.escape(other)} ", f"{plain} ")
        bare = bare.str.replace(rf"\b{re.escape(plain)} ([aeiou])", f"{other} $1")
    alone = pl.when(is_whole).then(alone).otherwise(bare)
    is_modified = pl.col("marks").str.contains(f"[{Mark.ADJECTIVE}{Mark.DETERMINER}]")
    written = (
        pl.when(is_usual).then(wording.str.replace(MODIFIER, "", literal=True)).otherwise(alone)
    )
    weighed = seen.with_columns(
        wording=pl.coalesce(after_it, written),
        count=count * pl.when(is_modified & ~is_usual).then(_WITH_MODIFIER).otherwise(1),
    )
    return commonest(weighed, key, "wording")


def _verb_forms(uses: pl.DataFrame) -> pl.DataFrame:
    """A fixed subject is cited with the verb's commonest `form`: "strach bierze"."""
    has_subject = pl.col("idiom").str.contains_any([f"{slot}=" for slot in SUBJECT_SLOTS])
    forms = uses.filter(has_subject, "is_plain").rename({"verb_form": "form"})
    return commonest(forms.drop_nulls("form"), IDIOM, "form")
