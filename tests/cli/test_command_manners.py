"""What all the commands share: help, usage errors, pipes, signals and progress."""

import os
import signal
import subprocess
import sys
import time
from importlib import metadata
from pathlib import Path

import pytest
from cli.running import COMMAND, fastgrid, on_terminal, posix_only, refusal

NAMES = ["solve", "check", "generate", "stress", "route"]
ENDLESS = [*COMMAND, "generate", "maze", "--seed", "1", "--count", "1000000000", "--workers", "1"]
SLOW_BUT_RIGHT = (
    "import sys, time, fastgrid; board = sys.stdin.read(); time.sleep(0.55 * board.startswith('5\\n'));"
    "print(fastgrid.log_moves(board))"
)


def test_version_is_the_installed_one():
    assert fastgrid("--version") == (0, f"fastgrid {metadata.version('fastgrid')}\n", "")


@pytest.mark.parametrize("name", NAMES)
def test_every_command_has_help(name):
    assert name in fastgrid("--help").out
    status, out, err = fastgrid(name, "--help")
    assert (status, err) == (0, "")
    assert f"fastgrid {name}" in out


@pytest.mark.parametrize(
    ("words", "cause"),
    [("", "COMMAND"), ("slove", "solve"), ("solve", "PUZZLE"), ("solve lag", "shark"), ("solve log --mov", "--mov")],
)
def test_bad_usage_is_one_line_that_points_to_the_help(words, cause):
    line = refusal(*words.split())
    assert cause in line
    assert "--help" in line


def test_a_missing_extra_gives_the_install_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "PIL.Image", None)
    assert "pip install Pillow" in refusal("solve", "log", "log.txt", "-o", "a.png")


@posix_only
@pytest.mark.parametrize("command", [ENDLESS, [*COMMAND, "solve", "log", "log.txt", "missing.txt"]])
def test_a_closed_pipe_ends_the_command_quietly(command):
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "wb") as pipe:
        run = subprocess.run(command, stdout=pipe, stderr=subprocess.PIPE, timeout=60, check=False)
    assert (run.returncode, run.stderr) == (141, b"")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
def test_a_full_disk_is_one_line():
    with open("/dev/full", "wb") as full:
        run = subprocess.run([*COMMAND, "solve", "log", "log.txt"], stdout=full, stderr=subprocess.PIPE, check=False)
    assert run.returncode == 2
    assert run.stderr.splitlines() == [b"fastgrid: cannot write the output: No space left on device"]


@posix_only
@pytest.mark.parametrize(("number", "status"), [(signal.SIGINT, -signal.SIGINT), (signal.SIGTERM, 143)])
def test_a_signal_ends_the_command_quietly_and_leaves_no_file(number, status):
    def allow_ctrl_c():  # A shell starts background jobs with it ignored.
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    Path("out").mkdir()
    with subprocess.Popen([*ENDLESS, "-o", "out/a.jsonl"], stderr=subprocess.PIPE, preexec_fn=allow_ctrl_c) as child:
        try:
            while child.poll() is None and not any(path.stat().st_size for path in Path("out").iterdir()):
                time.sleep(0.01)
            child.send_signal(number)
            assert (child.communicate(timeout=60)[1], child.returncode) == (b"", status)
        finally:
            child.kill()
    assert not list(Path("out").iterdir())


@posix_only
def test_only_a_long_command_on_a_terminal_shows_a_bar():
    words = ("stress", "log", "--count", "1", "--", sys.executable, "-c", SLOW_BUT_RIGHT)
    assert "board/s" in on_terminal("stderr", *words)
    assert fastgrid(*words).err == ""
    assert on_terminal("stderr", "solve", "log", "log.txt") == ""
