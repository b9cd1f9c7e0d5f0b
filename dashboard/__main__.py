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
    """Decide whether Streamlit's settings alone allow a connection from a page of this origin.

    `origin` and `host` are the request's headers of those names. Before Streamlit refuses any other
    origin, it asks an outside service for this machine's address, and no setting turns that off. So
    such connections are refused here, before they reach Streamlit.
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
