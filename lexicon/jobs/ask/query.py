"""Named queries, which take their parameters as people type them."""

from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from typing import Any

from valgraph.cypher import texts
from valgraph.cypher.store import Store
from valgraph.jobs.ask import find, look_up
from valgraph.model.errors import InputError, NotFoundError
from valgraph.model.grammar.categories import CATEGORIES, parse_category
from valgraph.model.grammar.slots import parse_fixed, schema_key
from valgraph.model.search.suggestions import did_you_mean


def prepared(
    store: Store, cypher: str, parameters: Mapping[str, Any]
) -> tuple[str, dict[str, Any]]:
    """Return the text and the parameters to send for `cypher`, a query or the name of one.

    A named query's parameters are checked, and put into the form that the graph has. Those of a
    user's own query stay as they are.
    """
    if not (named := texts.named_query(cypher)):
        if cypher.strip().replace("-", "_").isidentifier():
            hint = (
                did_you_mean(cypher, texts.named_queries())
                or "; `valgraph query --list` shows them"
            )
            raise NotFoundError(f"there is no named query {cypher!r}{hint}")
        return cypher, dict(parameters)
    given: dict[str, Any] = {"lang": None, **parameters}
    taken = ["lang", *named.example]
    # A program may pass the same parameters to several queries, so a parameter is refused only if
    # no named query has it.
    known = {name for each in texts.named_queries().values() for name in each.example}
    for name in sorted(given.keys() - taken - known):
        raise InputError(f"this query has no parameter {name[:60]!r}; it takes {', '.join(taken)}")
    for name in sorted(named.example.keys() - given.keys()):
        raise InputError(f"this query needs a {name}, as in --param {name}={named.example[name]}")
    readers: dict[str, Callable[[str], str]] = {
        "verb": lambda verb: _headword(store, verb, given["lang"]),
        "slot": _key,
        "schema": _key,
        "category": parse_category,
    }
    for name, read in readers.items():
        if name in named.example and isinstance(given.get(name), str):
            # A value that the lexicon lacks is not an error: the query just gives no rows.
            with suppress(InputError, NotFoundError):
                given[name] = read(given[name])
    return named.text, given


def why_no_rows(store: Store, cypher: str, parameters: Mapping[str, Any]) -> str | None:
    """Explain an empty result: name a parameter's value that the lexicon lacks, with a hint.

    Return None if it has them all, or if `cypher` is not a named query.
    """
    named, given = texts.named_query(cypher), prepared(store, cypher, parameters)[1]
    lang = given.get("lang")
    known: dict[str, Callable[[], Collection[str]]] = {
        "slot": lambda: [slot for slot, _ in store.slots(lang)],
        "category": lambda: CATEGORIES,
        "word": lambda: store.words(lang),
    }
    for name in named.example if named else ():
        if not isinstance(typed := given.get(name), str):
            continue
        try:
            if name == "verb":
                with suppress(InputError):  # a named query takes a verb of several languages
                    look_up.headword(store, typed, lang)
            elif name == "schema":
                parse_fixed(typed)
            elif typed not in (values := known[name]()):
                return f"there is no {name} {typed[:60]!r}{_hint(store, name, typed, values, lang)}"
        except (InputError, NotFoundError) as error:
            return str(error)
    return None


def _hint(store: Store, name: str, typed: str, values: Collection[str], lang: str | None) -> str:
    """Suggest values for a mistyped one. A preposition without its case gets its slots."""
    if name == "slot":
        known = find.inventory(store, lang)
        if slots := [each for read in known.readings(typed) for each in known.covered(read)]:
            return f"; did you mean {', '.join(slots[:3])}?"
    return did_you_mean(typed, values)


def _key(text: str) -> str:
    return schema_key(parse_fixed(text))


def _headword(store: Store, verb: str, lang: str | None) -> str:
    """The name under which the graph has a headword."""
    if store.has_entry(verb, lang):
        return verb
    return look_up.headword(store, verb, lang)[1].name
