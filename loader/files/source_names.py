"""Choosing the names of new sources."""

import hashlib
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from valgraph.loader.files.folders import UnreadFile
from valgraph.loader.files.inputs import Input
from valgraph.loader.input_file import InputFile
from valgraph.model.errors import InputError
from valgraph.model.loading.stored import DEMO_SOURCE, Source

_MAX_NAME_LENGTH = 200


class Planned(NamedTuple):
    """What one source is to be made of: its `files`, and the `unread` ones that are passed over.

    `origin` is a hash of the language and the path that the source is named after, if there is one.
    """

    files: list[InputFile]
    origin: str | None = None
    unread: Sequence[UnreadFile] = ()


def plan(
    given: Sequence[Input], name: str | None, lang: str, stored: Mapping[str, Source]
) -> dict[str, Planned]:
    """Decide which sources the `given` paths make, and return them by name.

    With a `name`, all the paths make one source. Otherwise each makes its own, named after it.
    `stored` are the sources that exist already.

    A path whose name is taken by another path, such as `2026-02/corpus` after `2026-01/corpus`,
    gets its folder's name in front. The same path always gets the same name again.
    An upload has no path, so only its name can show that it is a stored source, changed. For that
    reason it never gets a longer name, and may share its own with nothing else in the load.
    """
    if name is not None:
        return {_chosen(name): _together(given)} if given else {}
    origins = {source.name: source.origin for source in stored.values()} | {DEMO_SOURCE: None}
    planned: dict[str, Planned] = {}
    for each in given:
        if each.is_upload:
            called, origin = _chosen(each.name), None
        else:
            # What came through a pipe has no path to be known by, only its content.
            known_by = str(each.path) if each.path else each.files[0].fingerprint()[0]
            origin = hashlib.sha256(f"{lang} {known_by}".encode(errors="replace")).hexdigest()[:16]
            own = [called for called, other in origins.items() if other == origin]
            free = (one for one in map(_checked, _names(each, origin)) if one not in origins)
            called = own[0] if own else next(free)
        if called in planned and each.is_upload:
            raise InputError(
                f"two of the files would make a source called {called!r}; load them one at a time "
                "under different names, or together as one source, with --source"
            )
        origins[called] = origin
        planned[called] = Planned(each.files, origin, each.unread)
    return planned


def _together(given: Sequence[Input]) -> Planned:
    files = [file for each in given for file in each.files]
    return Planned(files, unread=[file for each in given for file in each.unread])


def _chosen(name: str) -> str:
    if _checked(name) == DEMO_SOURCE:
        raise InputError(f"the name {name!r} is kept for the demo; give another with --source")
    return _checked(name)


def _names(given: Input, origin: str) -> Iterator[str]:
    """Yield the names to try for a path, the shortest first. Raise InputError after the last."""
    yield given.name
    if given.path and given.path.parent.name:
        yield f"{given.path.parent.name}/{given.name}"
    yield f"{given.name}-{origin[:6]}"
    raise InputError(f"the name {given.name!r} is taken; give another with --source")


def _checked(name: str) -> str:
    name = unicodedata.normalize("NFC", name).strip()
    if not name or len(name) > _MAX_NAME_LENGTH or not name.isprintable():
        raise InputError(f"{name[:60]!r} cannot name a source; give a short name with --source")
    return name
