"""Requests and responses as JSON Lines in OpenAI's Batch format, which vLLM and others read too.

A response names its request only by an id. So `RequestRecords` records under that id, in valgraph's
own folder, which verb and which lines the request was about.
"""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import msgspec

from valgraph.language_model.requests import Request
from valgraph.loader.input_file import InputFile
from valgraph.model.curation.suggestions import Asked
from valgraph.model.errors import InputError
from valgraph.support.output.destinations import unwritable

_OK = 200


class _Http(msgspec.Struct):
    status_code: int = _OK
    body: Any = None


class Response(msgspec.Struct):
    """One line of a Batch's output. `custom_id` is the id of the request that it answers."""

    custom_id: str
    response: _Http | None = None
    error: Any = None

    @classmethod
    def of(cls, id: str, completion: object) -> "Response":
        """Make the response to request `id` from the chat completion that a server returned."""
        return cls(id, _Http(body=completion))

    @property
    def completion(self) -> object:
        """The chat completion that the server returned. A failed request raises `InputError`."""
        if self.error or not self.response or self.response.status_code != _OK:
            cause = self.error or (self.response and self.response.body)
            raise InputError(f"the request failed: {str(cause)[:300]}")
        return self.response.body


def write_requests(requests: Sequence[Request], path: Path, force: bool) -> None:
    """Write requests as a Batch's input file. An existing file is replaced only with `force`."""
    lines = (
        {"custom_id": each.id, "method": "POST", "url": "/v1/chat/completions", "body": each.body}
        for each in requests
    )
    try:
        with path.open("wb" if force else "xb") as file:
            file.writelines(msgspec.json.encode(each) + b"\n" for each in lines)
    except FileExistsError:
        raise InputError("the file exists; --force replaces it", path) from None
    except OSError as error:
        raise unwritable(error, path) from None


def read_responses(file: InputFile) -> Iterator[tuple[int, Response | None]]:
    """Yield the number of each non-blank line with its response, or with None if invalid."""
    for number, line in enumerate(file.lines(), 1):
        if line.strip():
            try:
                found = msgspec.json.decode(line, type=Response)
            except (msgspec.DecodeError, UnicodeError):
                found = None
            yield number, found if found and (found.response or found.error) else None


class RequestRecords:
    """A folder that records what each request asked, in a file named after the request's id."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def add(self, request: Request) -> None:
        """Record what a request asks, so that its answer can be understood later."""
        self._folder.mkdir(parents=True, exist_ok=True)
        (self._folder / f"{request.id}.json").write_bytes(msgspec.json.encode(request.asked))

    def asked(self, id: str) -> Asked | None:
        """Return what the request with this id asked, or None if the folder has no record."""
        path = self._folder / f"{id}.json"
        if not (re.fullmatch("valgraph-[0-9a-f]{32}", id) and path.exists()):
            return None
        return msgspec.json.decode(path.read_bytes(), type=Asked)
