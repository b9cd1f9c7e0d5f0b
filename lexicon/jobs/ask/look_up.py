"""Finding verbs by what somebody typed."""

from collections.abc import Iterable
from itertools import chain

from valgraph.cypher.store import Store
from valgraph.model.curation.decisions import merged_lemmas
from valgraph.model.entries import headwords
from valgraph.model.entries.entry import Entry
from valgraph.model.entries.headwords import Headword
from valgraph.model.errors import InputError, NotFoundError
from valgraph.model.grammar.alphabets import alphabetical
from valgraph.model.grammar.slots import parse_headword, without_accents
from valgraph.model.search.suggestions import did_you_mean
from valgraph.views.plurals import counted

_IDIOMS_TRIED = 20  # how many idioms that contain a typed text are checked for being its headword


def entry(store: Store, verb: str, lang: str | None) -> Entry:
    """The entry of a verb, narrowed to the idiom or the reflexive marker that was typed."""
    return as_typed(*headword(store, verb, lang), verb)


def as_typed(whole: Entry, word: Headword, verb: str) -> Entry:
    """Return the part of an entry that belongs to `word`, the headword that was typed as `verb`.

    If only the bare lemma was typed, return the whole entry, with and without the marker.
    """
    return whole if is_lemma(verb, whole) else headwords.part_of(whole, word)


def is_lemma(verb: str, entry: Entry) -> bool:
    """Whether nothing was typed but the entry's lemma."""
    return without_accents(" ".join(verb.split())) == without_accents(entry.lemma)


def headword(store: Store, verb: str, lang: str | None) -> tuple[Entry, Headword]:
    """Return the whole entry that a typed headword is in, and that headword.

    `verb` may be a lemma, a verb with its reflexive marker, or an idiom. Raise NotFoundError if
    there is none.
    """
    lemma, marked = parse_headword(verb)
    if not (found := _of_lemma(store, lemma, lang)):
        longer = _of_longer_name(store, verb, lang) if " " in lemma else None
        if not longer:
            raise NotFoundError(not_found(store, lemma, lang))
        return longer
    if marked and not headwords.is_ever_marked(found):
        raise NotFoundError(f"{found.lemma!r} was never seen with its reflexive marker")
    return found, headwords.of_verb(found, True) if marked else headwords.of_lemma(found)


def _of_lemma(store: Store, lemma: str, lang: str | None) -> Entry | None:
    """The entry of that lemma, or of the only one that differs from it just in its accents."""
    langs = [lang] if lang else list(store.languages())
    found = list(store.entries([(each, lemma) for each in langs]))
    if not found and not _merged_into(store, lemma, lang):
        alike = [
            (each.lang, each.lemma)
            for each in store.search(lemma, lang)
            if without_accents(each.lemma) == without_accents(lemma)
        ]
        found = list(store.entries(alike if len(alike) == 1 else []))
    if len(found) > 1:
        choices = " or ".join(f"--lang {each.lang}" for each in found)
        raise InputError(f"{lemma!r} is a verb of several languages; choose with {choices}")
    return found[0] if found else None


def _of_longer_name(store: Store, text: str, lang: str | None) -> tuple[Entry, Headword] | None:
    """Look up a headword of several words, and return its entry and itself, or None.

    It may be an idiom, `uczyć (się)`, or a verb with a marker that only its own profile knows.
    """
    idioms = store.search_idioms(text, lang, _IDIOMS_TRIED)
    having = store.entries(list(dict.fromkeys((match.lang, match.verb) for match in idioms)))
    shorter = parse_headword(text.rsplit(maxsplit=1)[0])[0]
    for each in chain(having, (_of_lemma(store, lemma, lang) for lemma in [shorter])):
        if each and (word := headwords.named(each, text)):
            return each, word
    return None


def alphabetically(store: Store, verbs: Iterable[tuple[str, str]]) -> list[tuple[str, str]]:
    """Sort (language, lemma) pairs by language, and then by that language's alphabet."""
    given = list(verbs)
    samples = store.outlines(list(dict(given).items()))  # every entry carries its alphabet
    orders = {each.lang: alphabetical(each.citing.alphabet) for each in samples}
    return sorted(given, key=lambda verb: (verb[0], orders.get(verb[0], str)(verb[1])))


def partners(store: Store, entry: Entry) -> list[Entry]:
    """Return the entries of a verb's aspect partners and spelling variants."""
    return list(store.entries([(entry.lang, lemma) for lemma in entry.partners]))


def _merged_into(store: Store, lemma: str, lang: str | None) -> str | None:
    return merged_lemmas(store.decisions(lang)).get(lemma)


def not_found(store: Store, lemma: str, lang: str | None) -> str:
    """Word the message that says why a lemma has no entry, and what may have been meant."""
    if right := _merged_into(store, lemma, lang):
        return f"there is no verb {lemma!r}: it was merged into {right}"
    from valgraph.jobs.ask import doubt  # slow to import, and a look-up seldom fails

    for each in store.languages():
        if lang in (None, each) and (uses := doubt.counts(store, each, [lemma]).get(lemma)):
            return (
                f"{lemma!r} has {counted(uses, 'use')} but no entry, as it may be no verb; "
                "if it is one, `valgraph curate admit` gives it one"
            )
    lemmas = sorted({verb.lemma for verb in store.verbs(lang)})
    if not lemmas and lang and (others := store.languages()):
        return f"the lexicon has nothing for {lang}; it has {', '.join(others)}"
    if not lemmas:
        what = f"has nothing for {lang}" if lang else "is empty"
        return f"the lexicon {what}; run `valgraph demo`, or add a corpus with `valgraph load`"
    if " " in lemma:
        lemmas += (each.label for each in store.search_idioms(lemma.split()[0], lang, 200))
    return f"there is no verb {lemma[:100]!r}{did_you_mean(lemma, lemmas)}"
