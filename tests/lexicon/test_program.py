"""The program ends without a traceback, whatever stops it as it starts."""

import subprocess
import sys

import pytest

# Runs the installed command, and does something at the moment when it imports typer.
PROGRAM = """
import signal, sys
from importlib.metadata import entry_points

signal.signal(signal.SIGINT, signal.default_int_handler)

def disguised():
    try:
        signal.raise_signal(signal.SIGINT)
    except KeyboardInterrupt:
        raise ImportError from None

sys.addaudithook(lambda event, given: event == "import" and given[0] == "typer" and {})
entry_points(group="console_scripts")["valgraph"].load()()
"""


def started(trouble):
    command = [sys.executable, "-c", PROGRAM.format(trouble), "--help"]
    return subprocess.run(command, capture_output=True, text=True)


@pytest.mark.parametrize("trouble", ["signal.raise_signal(signal.SIGINT)", "disguised()"])
def test_ctrl_c_at_the_start_is_quiet(trouble):
    done = started(trouble)
    assert (done.returncode, done.stderr) == (130, "")


def test_a_lack_of_memory_is_one_message():
    done = started("bytes(2**62)")
    assert done.returncode == 1
    assert done.stderr.startswith("Error: out of memory")
    assert done.stderr.count("\n") == 1


def test_a_bug_is_not_hidden():
    assert "ZeroDivisionError" in started("1 / 0").stderr
