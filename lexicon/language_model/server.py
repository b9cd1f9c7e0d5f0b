"""The client of a server that speaks OpenAI's protocol. It contacts only the user's `--url`."""

import os
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Event, Thread
from urllib.parse import urlsplit

import msgspec
import openai

from valgraph.language_model.batch_files import Response
from valgraph.language_model.requests import Request
from valgraph.model.curation.suggestions import Asking
from valgraph.model.errors import InputError

KEY_VARIABLE = "VALGRAPH_MODEL_KEY"
# How often a failed request is tried again. The client waits longer each time, or as long as a rate
# limit asks.
_RETRIES = 4
# After this many failed requests in a row, the remaining ones are not sent.
_MOST_FAILURES = 5
# A key with fewer characters is taken for a placeholder, and is not hidden in responses.
_SHORTEST_KEY = 8
# Responses are waited for in steps of this length. Once polars handles signals, Ctrl-C no longer
# interrupts a wait that has no time limit.
_POLL_SECONDS = 0.2
# The HTTP statuses that end the whole run at once, each with its advice for the user.
_FATAL_STATUSES = {
    **dict.fromkeys((401, 403), f"check {KEY_VARIABLE}: "),
    404: "check --model, and that --url ends as the server wants, often in /v1: ",
}
_OWN_MACHINE = ("localhost", "127.0.0.1", "::1")


def safe_url(url: str) -> str:
    """Return a URL without any password or query, so that it is safe to show.

    Anything that is not the HTTP address of a server raises `InputError`.
    """
    with suppress(ValueError):
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"
    raise InputError("--url must be a server's address, such as http://localhost:8080/v1")


class Server:
    """Sends requests to the server that `asking` names, several at a time.

    After `stop`, no more are sent, but those that are under way are still completed.
    """

    def __init__(self, asking: Asking) -> None:
        url, self._key = asking.url or "", os.environ.get(KEY_VARIABLE, "").strip()
        if not (self._key.isascii() and self._key.isprintable()):
            raise InputError(f"{KEY_VARIABLE} has a character that no key can have")
        self._parallel, self._stopped, self._failures = asking.parallel, Event(), 0
        self._threads: list[Thread] = []
        # A redirection is not followed, and a proxy gets nothing that is meant for this machine.
        is_remote = urlsplit(url).hostname not in _OWN_MACHINE
        self._client = openai.OpenAI(
            base_url=url,
            api_key=self._key or "none",
            timeout=asking.timeout,
            max_retries=_RETRIES,
            http_client=openai.DefaultHttpxClient(follow_redirects=False, trust_env=is_remote),
        )
        # The client adds headers from its own variables, which are meant for OpenAI alone.
        usual = ("accept", "content-type", "user-agent")
        others = (name for name in self._client.default_headers if name.lower() not in usual)
        self._headers = dict.fromkeys(others, openai.omit) | {
            "Authorization": f"Bearer {self._key}" if self._key else openai.omit
        }

    def responses(
        self, requests: Sequence[Request], keep: Callable[[Response], None]
    ) -> Iterator[Response]:
        """Send the requests, and yield a response to each in the order in which they come.

        `keep` is called with each response as soon as it comes, in a worker thread, even after
        `stop`. A request that failed or was not sent gives a response with an `error`.
        """
        waiting, done = SimpleQueue[Request](), SimpleQueue[Response]()
        for request in requests:
            waiting.put(request)

        def work() -> None:
            with suppress(Empty):
                while request := waiting.get_nowait():
                    response = Response(
                        request.id, error="it was not sent, as the run was given up"
                    )
                    try:
                        response = response if self._stopped.is_set() else self._response(request)
                        keep(response)
                    finally:
                        done.put(response)

        # The threads are daemons, so that a second Ctrl-C need not wait for the server.
        self._threads = [Thread(target=work, daemon=True) for _ in requests[: self._parallel]]
        for thread in self._threads:
            thread.start()
        left = len(requests)
        while left:
            with suppress(Empty):
                yield done.get(timeout=_POLL_SECONDS)
                left -= 1

    @property
    def is_busy(self) -> bool:
        """Whether any request is under way."""
        return any(each.is_alive() for each in self._threads)

    def stop(self) -> None:
        """Send no more requests, and wait for those under way, since their answers are paid for."""
        self._stopped.set()
        while self.is_busy:
            time.sleep(_POLL_SECONDS / 10)
        self._client.close()

    def _response(self, request: Request) -> Response:
        """Send one request. A failure gives a response with an `error`, and may stop the run."""
        try:
            raw = self._client.chat.completions.with_raw_response.create(
                **request.body, extra_headers=self._headers
            )
            completion = msgspec.json.decode(self._without_key(raw.text))
        except (openai.OpenAIError, msgspec.DecodeError) as error:
            self._failures += 1
            if (
                self._failures >= _MOST_FAILURES
                or getattr(error, "status_code", 0) in _FATAL_STATUSES
            ):
                self._stopped.set()
            cause = "the response is no JSON" if isinstance(error, msgspec.DecodeError) else error
            if isinstance(error, openai.APIStatusError):
                hint = _FATAL_STATUSES.get(error.status_code, "")
                cause = f"{hint}HTTP {error.status_code} {error.response.text}"
            elif isinstance(error, openai.APITimeoutError):
                cause = "it timed out; a longer --timeout may help"
            elif isinstance(error, openai.APIConnectionError):
                cause = f"no server answers at --url ({error.__cause__})"
            return Response(request.id, error=self._without_key(str(cause)))
        self._failures = 0
        return Response.of(request.id, completion)

    def _without_key(self, text: str) -> str:
        """Hide the API key in a server's text, which may quote it.

        A key of only a few letters is left alone. It is a placeholder, and may be an ordinary word.
        """
        return text.replace(self._key, "[key]") if len(self._key) >= _SHORTEST_KEY else text
