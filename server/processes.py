"""Finding the servers that run, and ending them."""

import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

MAIN_CLASS = "org.neo4j.server.CommunityEntryPoint"
HOME_OPTION = "--home-dir="
ID_OPTION = "-Dvalgraph.id="
# How long a server has to shut down before it is killed.
_SECONDS_TO_STOP = 120

# Windows has no SIGTERM, and psutil's terminate() kills there. Java shuts down in order on Ctrl-C,
# which only a process that has joined the server's console can send.
_PRESS_CTRL_C = """
import ctypes, sys
kernel = ctypes.windll.kernel32
kernel.FreeConsole()
joined = kernel.AttachConsole(int(sys.argv[1])) and kernel.SetConsoleCtrlHandler(None, True)
sys.exit(not (joined and kernel.GenerateConsoleCtrlEvent(0, 0)))
"""


class Running(NamedTuple):
    """A server, the folder that it was started in, and the id that this folder had."""

    process: psutil.Process
    folder: Path
    id: str


def running() -> Iterator[Running]:
    """Yield this user's running Neo4j servers.

    They are found by their command lines: a file with a process id would outlive a reboot, and be
    missing if the command that started the server was killed at the wrong moment.
    """
    user = psutil.Process().username()
    for process in psutil.process_iter():
        with suppress(psutil.Error):
            words = process.cmdline()
            if MAIN_CLASS in words and process.username() == user:
                yield Running(process, Path(_value(words, HOME_OPTION)), _value(words, ID_OPTION))


def _value(words: list[str], option: str) -> str:
    return next((word.removeprefix(option) for word in words if word.startswith(option)), "")


def end(process: psutil.Process, kill: bool) -> None:
    """Ask a server to shut down, and wait until it has gone.

    It is killed if it takes too long, or straight away with `kill`.
    """
    with suppress(psutil.NoSuchProcess):
        is_closing = not kill and _ask_to_stop(process)
        deadline = time.monotonic() + _SECONDS_TO_STOP
        while alive(process):
            if not is_closing or time.monotonic() > deadline:
                process.kill()  # Neo4j recovers from its transaction log
            time.sleep(0.05)


def _ask_to_stop(process: psutil.Process) -> bool:
    if sys.platform == "win32":
        command = [sys.executable, "-I", "-c", _PRESS_CTRL_C, str(process.pid)]
        return subprocess.call(command, creationflags=subprocess.CREATE_NO_WINDOW) == 0
    process.terminate()
    return True


def alive(process: psutil.Process) -> bool:
    """Decide whether a process is still running.

    A killed Java process shows as a zombie while its last threads still hold the store's lock, so a
    zombie with several threads counts as alive.
    """
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE or process.num_threads() > 1
    return False
