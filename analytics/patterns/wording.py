"""Put a drafted pattern into plain words, with those of its idiom and of that idiom's variants."""

from collections.abc import Sequence

from msgspec.structs import replace

from valgraph.analytics.patterns import plain_words
from valgraph.analytics.patterns.drafting import Drafted
from valgraph.model.counts import Count
from valgraph.model.curation.article import ArticlePattern
from valgraph.model.entries.entry import Entry, Idiom
from valgraph.model.entries.evidence import OWN_DATIVE
from valgraph.model.grammar.categories import CATEGORIES
from valgraph.model.grammar.slots import Citing
from valgraph.model.grammar.valence import Position, write_positions

_VARIANTS = 4  # the most variants that a wording names, including the first
_LEAST_USES = 3  # a variant with fewer uses is not named, since it may be in a wrong form
_OFTEN_ONESELF = 0.5  # the share of reflexive datives from which *sobie* is cited
_ONLY_ONESELF = 0.85  # the share from which it is cited without *komuś*
_AS_MANY_USES = 10  # a category that an author has named counts as this many uses
_USUAL = 0.2  # an idiom is cited with an optional complement if this share of its uses have it


def worded(entry: Entry, pattern: Drafted, as_lemma: bool = False) -> str:
    """Return the whole pattern in plain words: *pytać (kogoś) (o coś / czy…)*.

    A wording that the article has is returned as it is. `as_lemma` keeps the verb in its citation
    form, whatever its subject. That is also done for an idiom without uses, of which only the fixed
    words are known.
    """
    if pattern.written and pattern.written.wording:
        return pattern.written.wording
    idioms, citing = idioms_of(entry, pattern), _with_own_dative(entry.citing, pattern)
    if as_lemma or (idioms and not pattern.uses):
        citing = replace(citing, third="", third_reflexive="")
    spelt, of_noun = (_with_variants(idioms), idioms[0].of_noun) if idioms else (None, ())
    categories = categories_of(pattern)
    return plain_words.pattern(citing, entry.lemma, pattern.positions, categories, spelt, of_noun)


def written(entry: Entry, patterns: Sequence[Drafted]) -> tuple[ArticlePattern, ...]:
    """Convert drafted patterns to an article's form: their notation and their wording."""
    return tuple(ArticlePattern(write_positions(p.positions), worded(entry, p)) for p in patterns)


def categories_of(pattern: Drafted) -> dict[str, dict[str, Count]]:
    """Return the categories of each of a pattern's slots, with their counts.

    They are the corpus's, except where the article says that a slot selects categories and no
    words.
    """
    selects = pattern.written.selects if pattern.written else {}
    kinds = {slot: names for slot, names in selects.items() if set(names) <= set(CATEGORIES)}
    said: dict[str, dict[str, Count]] = {
        slot: dict.fromkeys(names, _AS_MANY_USES) for slot, names in kinds.items() if names
    }
    return pattern.categories() | said


def _with_own_dative(citing: Citing, pattern: Drafted) -> Citing:
    """Return the entry's words, changed for a dative that is mostly oneself.

    The results are *wyobrazić sobie* and *mówić sobie/komuś*.
    """
    slot, schemata = "np:dat", [each.schema for each in pattern.usages]
    own = sum(each.evidence.get(OWN_DATIVE.key, 0) for each in schemata)
    if not (own and (oneself := citing.slots.get("oneself dat"))):
        return citing
    share = own / sum(each.slot_counts.get(slot, 0) for each in schemata)
    others = plain_words.in_words(citing, slot, pattern.categories().get(slot, {}))
    words = [oneself[0]] * (share >= _OFTEN_ONESELF) + [others] * (share < _ONLY_ONESELF)
    return replace(citing, slots={**citing.slots, slot: ("/".join(words),)})


def cited(entry: Entry, pattern: Drafted) -> str:
    """Return the wording that names a meaning with this pattern.

    An idiom is cited with only its usual complements, and without brackets: *brać udział w czymś*.
    """
    if not pattern.usages[0].schema.idiom:
        return worded(entry, pattern)
    usual = tuple(
        Position(each.slots[:1])
        for each in pattern.positions
        if not each.optional or pattern.filling(each) >= _USUAL * pattern.uses
    )
    return worded(entry, pattern._replace(positions=usual), as_lemma=True)


def idioms_of(entry: Entry, pattern: Drafted) -> list[Idiom]:
    """Return the entry's idioms whose fixed words a pattern has: an idiom and its variants."""
    slots = {slot for each in pattern.positions for slot in each.slots}
    if not pattern.usages:
        return [each for each in entry.idioms if slots.issuperset(each.key.split(" "))]
    keys = {each.schema.idiom for each in pattern.usages if any("=" in slot for slot in slots)}
    return [each for each in entry.idioms if each.key in keys]


def _with_variants(idioms: Sequence[Idiom]) -> str:
    """Return the first idiom's words, with the others' nouns: *przejąć lękiem/grozą*."""
    first = idioms[0].label.split(" ")
    words = (idioms[0].modified or idioms[0].label).split(" ")
    others = [each.label.split(" ") for each in idioms[1:_VARIANTS] if each.count >= _LEAST_USES]
    own = [word for word in first if any(word not in other for other in others)]
    nouns = [new[-1] for other in others if (new := [word for word in other if word not in first])]
    if own and nouns:
        more = ["…"] * (len(idioms) > 1 + len(nouns))
        words[words.index(own[-1])] = "/".join([own[-1], *nouns, *more])
    return " ".join(words)
