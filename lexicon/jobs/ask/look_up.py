"""Finding verbs by what somebody typed."""

import difflib

from valgraph.cypher.store import Store
from valgraph.model.decisions import merged_lemmas
from valgraph.model.entry import Entry, Idiom
from valgraph.model.errors import InputError, NotFoundError
from valgraph.model.slots import parse_headword, without_accents
from valgraph.views.plurals import counted

_IDIOMS_TRIED = 20


def entry(store: Store, verb: str, lang: str | None) -> Entry:
    """The entry of a verb, narrowed to the idiom or the reflexive marker that was typed."""
    whole, idiom = entry_and_idiom(store, verb, lang)
    if idiom:
        return whole.of_idiom(idiom.key)
    if not parse_headword(verb)[1]:
        return whole
    narrowed = whole.narrowed(lambda schema: schema.reflexive)
    if not narrowed.all_schemata and not narrowed.dropped:
        raise NotFoundError(f"{whole.lemma!r} was never seen with its reflexive marker")
    return narrowed


def entry_and_idiom(store: Store, verb: str, lang: str | None) -> tuple[Entry, Idiom | None]:
    """The whole entry of that lemma, or of the only one that differs from it just in its accents.

    Failing those, the text may be an idiom, which is given with its verb's entry.
    """
    lemma = parse_headword(verb)[0]
    langs = [lang] if lang else list(store.languages())
    found = list(store.entries([(each, lemma) for each in langs]))
    if not found and not _merged_into(store, lemma, lang):
        alike = [
            (each.lang, each.lemma)
            for each in store.search(lemma, lang)
            if without_accents(each.lemma) == without_accents(lemma)
        ]
        found = list(store.entries(alike if len(alike) == 1 else []))
    if not found and " " in lemma and (having := _with_idiom(store, verb, lang)):
        return having
    if not found:
        raise NotFoundError(not_found(store, lemma, lang))
    if len(found) > 1:
        choices = " or ".join(f"--lang {each.lang}" for each in found)
        raise InputError(f"{lemma!r} is a verb of several languages; choose with {choices}")
    return found[0], None


def _with_idiom(store: Store, text: str, lang: str | None) -> tuple[Entry, Idiom] | None:
    found = store.search_idioms(text, lang, _IDIOMS_TRIED)
    for each in store.entries(list(dict.fromkeys((match.lang, match.verb) for match in found))):
        if idiom := each.idiom_named(text):
            return each, idiom
    return None


def partners(store: Store, entry: Entry) -> list[Entry]:
    """The entries of a verb's partners."""
    return list(store.entries([(entry.lang, lemma) for lemma in entry.partners]))


def _merged_into(store: Store, lemma: str, lang: str | None) -> str | None:
    return merged_lemmas(store.decisions(lang)).get(lemma)


def not_found(store: Store, lemma: str, lang: str | None) -> str:
    """Why there is no such entry, and what may have been meant."""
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
    if not lemmas:
        what = f"has nothing for {lang}" if lang else "is empty"
        return f"the lexicon {what}; run `valgraph demo`, or add a corpus with `valgraph load`"
    if " " in lemma:
        lemmas += (each.label for each in store.search_idioms(lemma.split()[0], lang, 200))
    close = difflib.get_close_matches(lemma[:100], lemmas, cutoff=0.7)
    return f"there is no verb {lemma[:100]!r}" + (
        f"; did you mean {', '.join(close)}?" if close else ""
    )
