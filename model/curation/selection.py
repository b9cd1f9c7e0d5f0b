"""Some of a verb's uses, as a decision or an article's rule picks them out.

A rule is a pattern as `find` takes it, a schema or an idiom. `&` joins several, and `from` takes
only the uses that another meaning would have. `*` is all the rest.

>>> Selection.parse("schema np:acc np:nom & np:acc=possession")
Selection(uses=(), schema='np:acc np:nom', idiom=None, pattern='np:acc=possession', source=None)
>>> Selection(idiom="np:acc=udział", source="m1").rule, Selection().rule
('from m1 & idiom np:acc=udział', '*')
"""

from typing import NamedTuple

from valgraph.model.errors import InputError
from valgraph.model.grammar.slots import is_marker, schema_key

THE_REST = "*"
_WORDS = {"from": "source", "schema": "schema", "idiom": "idiom"}


class Selection(NamedTuple):
    """The uses that have one of the ids in `uses`, if any, and fit all else that is given."""

    uses: tuple[str, ...] = ()
    schema: str | None = None
    idiom: str | None = None
    pattern: str | None = None
    source: str | None = None

    @classmethod
    def parse(cls, rule: str) -> "Selection":
        """What a rule picks."""
        found: dict[str, str] = {}
        for part in (" ".join(each.split()) for each in rule.split("&")):
            word, _, rest = part.partition(" ")
            field = _WORDS.get(word.lower(), "pattern") if rest else "pattern"
            if field in found or not part:
                raise InputError(
                    f"cannot read the rule {rule[:60]!r}; "
                    "one looks like np:acc=food np:dat, or schema np:acc np:nom & np:acc=food"
                )
            found[field] = part if field == "pattern" else rest
        return cls((), **{field: text for field, text in found.items() if text != THE_REST})

    @property
    def rule(self) -> str:
        """The text that is parsed into this, its `uses` aside."""
        parts = [f"{word} {text}" for word, name in _WORDS.items() if (text := getattr(self, name))]
        return " & ".join(filter(None, [*parts, self.pattern])) or THE_REST

    @property
    def idiom_key(self) -> str | None:
        """The idiom that it names, by itself or by one of its schemata."""
        if "=" not in (self.schema or ""):
            return self.idiom
        return schema_key(s for s in (self.schema or "").split(" ") if "=" in s or is_marker(s))
