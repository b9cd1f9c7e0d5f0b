"""Make an idiom's label: its verb and fixed words as they are usually written.

An idiom's key has only lemmas, which would give *dać do zrozumienie*. So the words are taken from
the sentences, where they are inflected:

>>> seen = pl.DataFrame({"head_shape": ["n do zrozumienia"], "head": "zrozumienie", "count": 1.0})
>>> seen = seen.with_columns(verb=pl.lit("dać"), name=pl.lit("prepnp:do:gen"), idiom=pl.lit(""))
>>> seen = seen.with_columns(observed_as="name", head_form="head", case=None, negated=False)
>>> _wordings(seen.with_columns(is_plain=True), {})["wording"].item()
'do zrozumienia'
"""

import re
from collections import defaultdict
from collections.abc import Mapping

import polars as pl

from valgraph.analytics.idioms.fixed_words import HEAD, IDIOM, NAME, WORD, matched
from valgraph.analytics.patterns.plain_words import by_lemmas
from valgraph.model.grammar.shapes import MODIFIER, Mark
from valgraph.model.grammar.slots import SUBJECT_SLOTS
from valgraph.model.tables.fit import Knowledge
from valgraph.model.tables.observations import MARKS, WORDING, total
from valgraph.model.tables.stages import Counted, CountedUses
from valgraph.model.tables.tallies import commonest

_NEARLY_ALWAYS = 0.85  # an idiom is cited with a negation if this share of its uses have one
_USUALLY = 0.6  # a modifier is cited if this share of the uses have the same wording with it
_LEAST_USES = 3  # the uses that are needed to cite a negation, a modifier or "some adjective"
# What a use weighs in choosing the wording, if its noun has a modifier that is not cited. English
# "an +early start" has not the article of the noun alone, so such a use says less.
_WITH_MODIFIER = 0.2
# An idiom is cited with a word for any adjective (*spojrzeć jakimś wzrokiem*) if:
_MODIFIED = 0.75  # this share of its nouns have one of the marks in _DESCRIBED, and
_WITH_ADJECTIVE = 0.4  # this share have an adjective, while a smaller share have an owner
_DESCRIBED = Mark.ADJECTIVE + Mark.DETERMINER + Mark.CLAUSE + Mark.OWNER

count, wording = pl.col("count"), pl.col("wording")


def labels(counted: Counted, knowledge: Knowledge) -> pl.DataFrame:
    """Return the `verb`, `idiom` and `label` of each idiom that these uses count for.

    The fit need not know the idiom, so this also serves for one that a person has added.
    """
    idioms = counted.uses.select(IDIOM).drop_nulls().unique()
    idioms = idioms.sort(pl.col("idiom").str.count_matches("="), "idiom", descending=[True, False])
    return cited(matched(counted, idioms), counted.uses, knowledge)


def cited(phrases: pl.DataFrame, uses: CountedUses, knowledge: Knowledge) -> pl.DataFrame:
    """Return the `verb`, `idiom` and `label` of each idiom, such as *zdawać sobie sprawę*.

    `phrases` is what `fixed_words.matched` returns. A word that no use shows written is cited by
    its lemma.
    """
    uses = uses.drop("idiom").join(phrases.select("row", "idiom").unique(), on="row")
    negated = pl.col("negated").fill_null(False)
    is_negative = (total(count * negated) >= _NEARLY_ALWAYS * total()) & (total() >= _LEAST_USES)
    # A noun that is seen only in the genitive of negation cannot be cited without the negation.
    is_negative |= (
        negated.any() & pl.col("row").is_in(_rows_in_another_case(phrases).implode()).all()
    )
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
        slots = by_lemmas(knowledge.citing, idiom)
        parts = {slot: words.get((verb, idiom, slot)) or lemma for slot, lemma in slots.items()}
        subject = [parts.pop(slot) for slot in slots if slot.startswith(SUBJECT_SLOTS)]
        head = [knowledge.citing.negation] * is_negative + [forms.get((verb, idiom), verb)]
        rest = list(parts.values())
        return " ".join(subject + (rest + head if knowledge.citing.verb_last else head + rest))

    made = pl.Series([label(*row) for row in negative.iter_rows()], dtype=pl.String)
    return negative.select(*IDIOM, label=made)


def any_adjectives(
    phrases: pl.DataFrame, knowledge: Knowledge
) -> dict[tuple[str, str], dict[str, str]]:
    """Find the idioms whose noun is nearly always described, by one adjective or another.

    Return for each verb and idiom the word that stands for any adjective. That word agrees with the
    noun, so it is given for each form of the noun: `{"wzrokiem": "jakimś"}`. `phrases` are the
    arguments of the idioms' uses.
    """
    nouns = phrases.filter(pl.col("head").str.to_lowercase() == HEAD).drop_nulls("head_shape")
    is_modified = MARKS.str.contains(Mark.ADJECTIVE)
    uses, same = total().over(IDIOM), total().over(*IDIOM, WORDING) * is_modified
    is_owned = MARKS.str.contains(Mark.OWNER)
    seen = nouns.filter(
        is_modified,
        total(count * is_owned).over(IDIOM) < _WITH_ADJECTIVE * uses,
        uses >= _LEAST_USES,
        total(count * is_modified).over(IDIOM) >= _WITH_ADJECTIVE * uses,
        total(count * MARKS.str.contains(f"[{_DESCRIBED}]")).over(IDIOM) >= _MODIFIED * uses,
        same.max().over(IDIOM) < _USUALLY * uses,  # or else the label has that adjective
    )
    seen = seen.select(
        *IDIOM,
        "count",
        adjective=WORDING.str.extract(rf"\{MODIFIER}([^ ]+)"),
        noun=WORDING.str.replace(rf" ?\{MODIFIER}[^ ]*", "").str.extract("([^ ]+)$"),
    ).drop_nulls()
    endings = sorted(knowledge.any_adjective.items(), key=lambda each: -len(each[0]))
    words = (pl.when(pl.col("adjective").str.ends_with(end)).then(pl.lit(w)) for end, w in endings)
    seen = seen.with_columns(word=pl.coalesce(*words, pl.lit(None, pl.String))).drop_nulls()
    found: defaultdict[tuple[str, str], dict[str, str]] = defaultdict(dict)
    for verb, idiom, noun, word in commonest(seen, [*IDIOM, "noun"], "word").iter_rows():
        found[verb, idiom][noun] = word
    return found


def with_adjective(label: str, adjectives: Mapping[str, str]) -> str | None:
    """Put the word for any adjective before a label's noun. Return None if the noun has none.

    >>> with_adjective("spojrzeć wzrokiem", {"wzrokiem": "jakimś"})
    'spojrzeć jakimś wzrokiem'
    """
    *before, noun = label.split(" ")
    return " ".join([*before, adjectives[noun], noun]) if noun in adjectives else None


def _rows_in_another_case(phrases: pl.DataFrame) -> pl.Series:
    """Return the uses in which a fixed word is written in another case than its slot's."""
    differs = pl.col("case").is_not_null() | (pl.col("name") != NAME)
    is_written = pl.coalesce(WORDING, "head_form").is_not_null()
    return phrases.filter("is_fixed", differs, is_written)["row"]


def _wordings(fixed: pl.DataFrame, before_vowel: Mapping[str, str]) -> pl.DataFrame:
    """Return the commonest `wording` of each fixed `word`.

    Where possible it is taken from uses in which the verb alone has chosen the word's case, and not
    a passive or a numeral. `before_vowel` has the forms that words take before a vowel: `{"a":
    "an"}`.
    """
    key = [*IDIOM, "word"]
    is_plain = pl.col("is_plain") & (pl.col("case").is_null() | pl.col("negated"))
    is_plain &= pl.col("name") == NAME
    # A counts table has at most the forms of subjects and objects. The form may be that of a
    # `który` which stands for the noun, so it is used only if it starts as the lemma does.
    is_own = pl.col("head_form").str.head(2) == pl.col("head").str.head(2)
    seen = fixed.select(
        *(*IDIOM, "count", "name"),
        WORD,
        MARKS.fill_null(""),
        wording=pl.coalesce(WORDING, pl.when(is_own).then("head_form")),
        is_plain=is_plain.fill_null(False),
    ).drop_nulls("wording")
    seen = seen.filter(pl.col("is_plain") == pl.col("is_plain").max().over(key))
    # The wording has only the part of a complex preposition that hangs on the noun, so the whole
    # preposition is taken from the slot's name.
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
    """Return the verb's commonest `form` in each idiom with a fixed subject: *strach bierze*."""
    has_subject = pl.col("idiom").str.contains_any([f"{slot}=" for slot in SUBJECT_SLOTS])
    forms = uses.filter(has_subject, "is_plain").rename({"verb_form": "form"})
    return commonest(forms.drop_nulls("form"), IDIOM, "form")
