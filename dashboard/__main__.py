"""The dashboard's server. Its first argument is Streamlit's settings, as JSON."""

import json
import sys
from pathlib import Path
from urllib.parse import urlsplit

import streamlit as st
from starlette.datastructures import Headers
from starlette.middleware import Middleware
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from valgraph.support.garbage import collect_less


def is_known_origin(origin: str | None, host: str | None) -> bool:
    """Whether Streamlit accepts a page from this origin by its settings alone.

    Before it refuses any other, it asks an outside service for this machine's address, and it has
    no setting against that. So the others are refused before they reach it.
    """
    if origin is None or not st.get_option("server.enableCORS"):
        return True
    known = ["localhost", "127.0.0.1", st.get_option("browser.serverAddress")]
    known += st.get_option("server.corsAllowedOrigins")
    return urlsplit(origin).netloc == host or _host_name(origin) in map(_host_name, known)


def _host_name(address: str) -> str | None:
    return urlsplit(address if "://" in address else f"//{address}").hostname


def _refusing_other_origins(app: ASGIApp) -> ASGIApp:
    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope) if scope["type"] == "websocket" else Headers()
        is_known = is_known_origin(headers.get("origin"), headers.get("host"))
        await (app if is_known else WebSocketClose())(scope, receive, send)

    return guarded


if __name__ == "__main__":
    collect_less()
    script = Path(__file__).with_name("app.py")
    server = st.App(script, middleware=[Middleware(_refusing_other_origins)])
    server.run(config=json.loads(sys.argv[1]))
