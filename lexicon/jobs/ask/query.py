"""Named queries, which take their parameters as people type them."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from valgraph.cypher import texts
from valgraph.cypher.store import Store
from valgraph.jobs.ask import look_up
from valgraph.model.categories import parse_category
from valgraph.model.errors import InputError, NotFoundError
from valgraph.model.slots import parse_fixed, parse_headword, schema_key


def prepared(
    store: Store, cypher: str, parameters: Mapping[str, Any]
) -> tuple[str, dict[str, Any]]:
    """The text and the parameters to send. Those of a user's own query stay as they are."""
    if not (named := texts.named_query(cypher)):
        if cypher.strip().replace("-", "_").isidentifier():
            raise NotFoundError(
                f"there is no named query {cypher!r}; `valgraph query --list` shows them"
            )
        return cypher, dict(parameters)
    given: dict[str, Any] = {"lang": None, **parameters}
    readers: dict[str, Callable[[str], str]] = {
        "verb": lambda verb: _headword(store, verb, given["lang"]),
        "slot": _key,
        "schema": _key,
        "category": parse_category,
    }
    for name, read in readers.items():
        if name in named.example and isinstance(given.get(name), str):
            # What the lexicon does not have is no error: it has no rows.
            with suppress(InputError, NotFoundError):
                given[name] = read(given[name])
    return named.text, given


def why_no_rows(store: Store, cypher: str, parameters: Mapping[str, Any]) -> str | None:
    """What is wrong with a named query's verb, if anything is."""
    named, given = texts.named_query(cypher), prepared(store, cypher, parameters)[1]
    if named and "verb" in named.example and isinstance(given.get("verb"), str):
        try:
            look_up.entry(store, given["verb"], given["lang"])
        except NotFoundError as error:
            return str(error)
        except InputError:
            pass  # a named query takes a verb of several languages
    return None


def _key(text: str) -> str:
    return schema_key(parse_fixed(text))


def _headword(store: Store, verb: str, lang: str | None) -> str:
    """The stored lemma. The queries take `się` after it for any language's reflexive marker."""
    lemma, reflexive = parse_headword(verb)
    if not store.has_entry(lemma, lang):
        lemma = look_up.entry(store, lemma, lang).lemma
    return lemma + " się" * reflexive
