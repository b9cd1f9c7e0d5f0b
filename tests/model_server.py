"""A server of OpenAI's protocol on loopback, which sorts *wydać* by its objects or fails."""

import json
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from senses import PUBLISHED, SPENT


def meaning(name, lines, **more):
    fields = {"id": "", "name": name, "definition": f"to {name}", "idiom": "", "wording": ""}
    fields |= {"light_verb_nouns": [], "words": []}
    roles = [{"slot": "np:acc", "role": "Theme"}]
    patterns = [{"slots": "np:nom np:acc", "wording": "wydać coś", "roles": roles}]
    return fields | {"lines": lines, "patterns": patterns, "examples": lines[:1]} | more


def asked_in(body):
    return json.loads(body["messages"][-1]["content"])


def with_words(about, words):
    return [number for number, text, _ in about["lines"] if any(word in text for word in words)]


def sorted_by_objects(about):
    ids = {each["name"]: each["id"] for each in about["meanings"]}
    groups = {"spend": SPENT, "publish": PUBLISHED, "laugh": ["śmiał"]}
    found = ((name, with_words(about, words)) for name, words in groups.items())
    return {
        "meanings": [meaning(name, lines, id=ids.get(name, "")) for name, lines in found if lines],
        "misparsed": [],
        "unclear": with_words(about, ["pies"]),
    }


def completion(answer, finish="stop", refusal=None):
    content = answer if isinstance(answer, str | None) else json.dumps(answer)
    message = {"role": "assistant", "content": content, "refusal": refusal}
    return {"choices": [{"index": 0, "message": message, "finish_reason": finish}]}


def well(body):
    return 200, completion(sorted_by_objects(asked_in(body)))


class ModelServer(ThreadingHTTPServer):
    """`answer` gives the status and the JSON for a request's body. `received` has every request."""

    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.answer, self.received, self.headers, self.busy = well, [], [], 0

    @property
    def verbs(self):
        return [asked_in(each)["verb"] for each in self.received]

    def handle_error(self, request, client_address):
        """A client that has given up is no fault of the server's."""


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server, body = self.server, json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        server.received.append(body)
        server.headers.append({name.lower(): value for name, value in self.headers.items()})
        server.busy += 1
        status, content = server.answer(body)
        server.busy -= 1
        self.send_response(status)
        self.send_header("Retry-After-Ms", "1")
        self.send_header("Location", f"{server.url}/elsewhere")
        self.end_headers()
        self.wfile.write(json.dumps(content).encode())

    def log_message(self, *arguments):
        pass


@contextmanager
def model_server():
    with ModelServer() as server:
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()
