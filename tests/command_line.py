"""Two ways to run the command line. Both give its exit code and what it printed."""

import io
import os
import subprocess
import sys
from contextlib import chdir, redirect_stderr, redirect_stdout

import pytest

from valgraph import cli


def in_this_process(arguments, folder, env, *, merged=False):
    """Call the command, which spares it half a second of imports.

    It runs in `folder`, with the variables `env` added. `merged` sends its messages to standard
    output, as `2>&1` does. An exception that would be a traceback goes on to fail the test.
    """
    output = _stream()
    messages = output if merged else _stream()
    code, switch_interval = 0, sys.getswitchinterval()
    with (
        pytest.MonkeyPatch.context() as patch,
        chdir(folder),
        redirect_stdout(output),
        redirect_stderr(messages),
    ):
        patch.setattr(sys, "argv", ["valgraph", *arguments])
        patch.setattr(sys, "stdin", _stream())
        for name, value in env.items():
            patch.setenv(name, value)
        try:
            cli.main()
        except SystemExit as ending:
            code = ending.code
        finally:
            sys.setswitchinterval(switch_interval)
    return subprocess.CompletedProcess(arguments, code, _text(output), _text(messages))


def in_own_process(arguments, folder, env, stdin=""):
    """Start the command as a shell would, in `folder` and with the variables `env` added."""
    return subprocess.run(
        [sys.executable, "-m", "valgraph", *arguments],
        cwd=folder,
        env=os.environ | env,
        input=stdin,
        capture_output=True,
        encoding="utf-8",
    )


def _stream():
    return io.TextIOWrapper(io.BytesIO(), encoding="utf-8", write_through=True)


def _text(stream):
    stream.seek(0)
    return stream.read()
