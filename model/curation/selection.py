"""A selection of a verb's uses, as a decision or an article's rule describes it.

A rule is a pattern as `find` takes it, or `schema KEY`, or `idiom KEY`. `&` joins several of these.
`from ID` takes only the uses that the meaning with this id would otherwise have, and `*` takes all
the uses that nothing else claims.

>>> Selection.parse("schema np:acc np:nom & np:acc=possession")
Selection(uses=(), schema='np:acc np:nom', idiom=None, pattern='np:acc=possession', source=None)
>>> Selection(idiom="np:acc=udział", source="m1").rule, Selection().rule
('from m1 & idiom np:acc=udział', '*')
"""

from typing import NamedTuple

from valgraph.model.errors import InputError
from valgraph.model.grammar.slots import is_marker, schema_key

THE_REST = "*"
# The keywords of a rule, each with the field of Selection that it fills.
_WORDS = {"from": "source", "schema": "schema", "idiom": "idiom"}


class Selection(NamedTuple):
    """A description of some uses. A use is selected if it fits every field that is given.

    Attributes:
        uses: Ids, of which the use must have one.
        schema: The key of the schema that it must count for.
        idiom: The key of the idiom that it must be a use of.
        pattern: A search pattern that it must fit, such as `np:acc=food`.
        source: The id of the meaning that it would otherwise have, which a rule writes as `from`.
    """

    uses: tuple[str, ...] = ()
    schema: str | None = None
    idiom: str | None = None
    pattern: str | None = None
    source: str | None = None

    @classmethod
    def parse(cls, rule: str) -> "Selection":
        """Read the text of a rule, or raise InputError."""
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
        """The selection as the text of a rule. A rule cannot name `uses`, so they are left out."""
        parts = [f"{word} {text}" for word, name in _WORDS.items() if (text := getattr(self, name))]
        return " & ".join(filter(None, [*parts, self.pattern])) or THE_REST

    @property
    def idiom_key(self) -> str | None:
        """The key of the idiom that it names, either directly or by one of the idiom's schemata."""
        if "=" not in (self.schema or ""):
            return self.idiom
        return schema_key(s for s in (self.schema or "").split(" ") if "=" in s or is_marker(s))
