"""Runs the dashboard as a Streamlit process of its own."""

import ipaddress
import json
import os
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import msgspec

from valgraph.model.curation.suggestions import ASKING_VARIABLE, Asking
from valgraph.model.errors import InputError, ValgraphError

LOOPBACK = "127.0.0.1"
_USUAL_PORT = 8501  # Streamlit's default
_SECONDS_TO_START = 60


@contextmanager
def dashboard(
    host: str = LOOPBACK,
    port: int | None = None,
    changes: bool | None = None,
    meanwhile: Callable[[], object] = lambda: None,
    asking: Asking | None = None,
) -> Iterator[tuple[str, "subprocess.Popen[bytes]"]]:
    """Start the dashboard, yield its address and process once it answers, and end it afterwards.

    Args:
        host: The address to listen on.
        port: The port. By default it is the usual one or, if that is taken, any free one.
        changes: Whether visitors may change the lexicon. By default they may only on loopback.
        meanwhile: A function that is called while the dashboard starts.
        asking: The language model that the editor may ask for suggestions.
    """
    port = _free_port(host, port)
    command, reached_at = command_line(host, port, changes), _reached_at(host)
    # An address may hold a password, which the arguments of a process would show to everybody.
    variables = os.environ | {ASKING_VARIABLE: msgspec.json.encode(asking).decode()}
    with _started(command, variables) as process:
        previous = signal.signal(signal.SIGTERM, signal.default_int_handler)
        try:
            meanwhile()
            _wait_for(process, reached_at, port)
            yield f"http://{reached_at}:{port}/", process
        finally:
            process.terminate()
            signal.signal(signal.SIGTERM, previous)


def _started(command: list[str], variables: dict[str, str]) -> "subprocess.Popen[bytes]":
    """Start a process that ignores Ctrl-C, which would give a traceback while it imports."""
    usual = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        return subprocess.Popen(
            command, env=variables, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL
        )
    finally:
        signal.signal(signal.SIGINT, usual)


def command_line(host: str, port: int, changes: bool | None) -> list[str]:
    """Return the command that starts the dashboard.

    `changes` says whether visitors may change the lexicon. There is no login, so if it is None they
    may only when `host` is a loopback address.
    """
    is_local = ipaddress.ip_address(socket.gethostbyname(host)).is_loopback
    options = {
        "server.address": host,
        "server.port": port,
        "server.headless": True,
        "server.fileWatcherType": "none",
        "runner.postScriptGC": False,  # a full collection after each click delays the next
        "browser.serverAddress": _reached_at(host),
        "browser.gatherUsageStats": False,
        "client.toolbarMode": "viewer",
        "client.showErrorDetails": "none",
        "logger.hideWelcomeMessage": True,
        "logger.level": "warning",
        "theme.light.primaryColor": "#2f6fb3",
        "theme.dark.primaryColor": "#4a90d9",
    }
    if is_local:
        # Otherwise a web page could reach it by pointing a name of its own at this machine.
        options["server.allowedHosts"] = [host, LOOPBACK, "localhost"]
    # -P keeps the user's working folder off the import path.
    command = [sys.executable, "-P", "-m", "valgraph.dashboard", json.dumps(options)]
    if is_local if changes is None else changes:
        command.append("--changes")
    return command


def _reached_at(host: str) -> str:
    return LOOPBACK if host == "0.0.0.0" else host


def _free_port(host: str, wanted: int | None) -> int:
    for port in (_USUAL_PORT, 0) if wanted is None else (wanted,):
        try:
            with socket.create_server((host, port)) as probe:
                return int(probe.getsockname()[1])
        except OSError as error:
            cause = error.strerror
    raise InputError(
        f"cannot listen on {host}: {cause}; --host must be an IPv4 address of this machine, "
        "and --port a free port"
    )


def _wait_for(process: "subprocess.Popen[bytes]", host: str, port: int) -> None:
    deadline = time.monotonic() + _SECONDS_TO_START
    while process.poll() is None and time.monotonic() < deadline:
        with socket.socket() as probe:
            if probe.connect_ex((host, port)) == 0:
                return
        time.sleep(0.1)
    raise ValgraphError("the dashboard did not start")
