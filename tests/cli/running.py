"""Ways to run the command: in this process, in a child, and on a pseudo-terminal."""

import io
import os
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout, suppress
from typing import NamedTuple
from unittest import mock

import pytest

from fastgrid._cli import main

COMMAND = [sys.executable, "-m", "fastgrid"]
LOG = "5\nB0011\nB0000\nB0000\n11000\nEEE00\n"
BLOCKED_LOG = "3\nBBB\n010\nEEE\n"
SHARK = "7 6 2 3 15 6 9 8\n3 1 1 8 14 7 10 1\n6 1 13 6 4 3 11 4\n16 1 8 7 5 2 12 2\n"

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals, pipes or terminals")


class Run(NamedTuple):
    status: int
    out: str
    err: str


def fastgrid(*words, stdin=""):
    out, err = io.StringIO(), io.StringIO()
    source = io.TextIOWrapper(io.BytesIO(stdin.encode() if isinstance(stdin, str) else stdin))
    with mock.patch.object(sys, "stdin", source), redirect_stdout(out), redirect_stderr(err):
        status = main([str(word) for word in words])
    return Run(status, out.getvalue(), err.getvalue())


def refusal(*words, stdin=""):
    """Run a command that must be refused with one line and nothing else, and return that line."""
    status, out, err = fastgrid(*words, stdin=stdin)
    assert (status, out) == (2, "")
    assert err.startswith("fastgrid: ")
    assert err.removesuffix("\n").isprintable()
    return err


def on_terminal(stream, *words, **environment):
    """Return what a child writes to a terminal on its "stdout" or its "stderr"."""
    import pty
    import termios

    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL, stream: theirs}
    environment = {**os.environ, "TERM": "xterm", "NO_COLOR": "", **environment}
    with open(ours, "rb", buffering=0) as terminal, subprocess.Popen([*COMMAND, *words], env=environment, **streams):
        os.close(theirs)
        shown = b""
        with suppress(OSError):  # Linux ends the stream with EIO.
            while chunk := terminal.read(4096):
                shown += chunk
    return shown.decode()
