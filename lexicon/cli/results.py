"""A job's report on standard output."""

from collections.abc import Iterable

import msgspec

from valgraph.model.errors import InputError
from valgraph.support.text.characters import legible


def print_result(report: object, lines: Iterable[str], as_json: bool) -> None:
    """A report on standard output, as JSON for programs or as its lines for people."""
    for line in (
        [msgspec.json.encode(report, enc_hook=_encodable).decode()]
        if as_json
        else map(legible, lines)
    ):
        print(line)


def _encodable(value: object) -> object:
    if isinstance(value, InputError):
        return {"file": str(value.file), "line": value.line, "cause": value.cause}
    raise NotImplementedError(type(value))
