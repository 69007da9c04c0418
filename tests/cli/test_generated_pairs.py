"""However `generate --dir` ends, no .in file stands beside the answer to another board."""

import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest
from cli.running import COMMAND, fastgrid, posix_only, refusal

from fastgrid import shark_score

WORDS = ("generate", "shark", "--count", "2", "--dir", "cases", "--workers", "1", "--seed")
BOTH_PAIRS = ["1.in", "1.out", "2.in", "2.out"]

# Sends the command a signal just before its Nth call that makes, renames or removes a file in the folder.
SIGNALLED = """
import os, signal, sys
from fastgrid._cli import main

name, left, *words = sys.argv[1:]
left = int(left)

def count(event, arguments):
    global left
    if event in ("open", "os.rename", "os.link", "os.remove") and "cases" in str(arguments[0]):
        left -= 1
        if left == 0:
            os.kill(os.getpid(), getattr(signal, name))

signal.signal(signal.SIGINT, signal.default_int_handler)
sys.addaudithook(count)
sys.exit(main(words))
"""


def names():
    return sorted(path.name for path in Path("cases").glob("[0-9]*"))


def assert_every_board_has_its_answer():
    for board in Path("cases").glob("*.in"):
        assert int(board.with_suffix(".out").read_text()) == shark_score(board)


@posix_only
@pytest.mark.parametrize(("name", "overwrite"), [("SIGKILL", True), ("SIGINT", True), ("SIGTERM", False)])
def test_a_signal_at_any_moment_leaves_no_wrong_pair(name, overwrite):
    for moment in range(1, 9):
        fastgrid(*WORDS, 1, "--overwrite")
        if not overwrite:
            for path in Path("cases").iterdir():
                path.unlink()
        command = [sys.executable, "-c", SIGNALLED, name, str(moment), *WORDS, "2", *["--overwrite"] * overwrite]
        assert subprocess.run(command, check=False).returncode != 0
        assert_every_board_has_its_answer()
        if name != "SIGKILL":
            assert names() in ([BOTH_PAIRS] if overwrite else [[], BOTH_PAIRS[:2], BOTH_PAIRS])


@pytest.mark.parametrize("failing", [".in", ".out"])
def test_a_failed_rename_leaves_no_wrong_pair(monkeypatch, failing):
    def replace(draft, target, real=os.replace):
        if target.suffix == failing:
            raise OSError(errno.ENOSPC, "No space left on device")
        real(draft, target)

    fastgrid(*WORDS, 1)
    monkeypatch.setattr(os, "replace", replace)
    assert "space left" in refusal(*WORDS, 2, "--overwrite")
    assert_every_board_has_its_answer()
    assert sorted(os.listdir("cases")) == BOTH_PAIRS[1:]


@posix_only
def test_a_full_disk_keeps_the_old_pairs():
    def leave_room_for_an_answer_only():
        import resource

        resource.setrlimit(resource.RLIMIT_FSIZE, (8, 8))

    fastgrid(*WORDS, 1)
    before = {path: path.read_bytes() for path in Path("cases").iterdir()}
    command = [*COMMAND, *WORDS, "2", "--overwrite"]
    run = subprocess.run(command, preexec_fn=leave_room_for_an_answer_only, capture_output=True, text=True, check=False)
    assert (run.returncode, "1.in" in run.stderr) == (2, True)
    assert {path: path.read_bytes() for path in Path("cases").iterdir()} == before


@posix_only
def test_a_replaced_board_keeps_its_permissions_and_its_link():
    fastgrid(*WORDS, 1)
    Path("cases/1.in").rename("kept.txt")
    Path("cases/1.in").symlink_to("../kept.txt")
    Path("kept.txt").chmod(0o600)
    assert fastgrid(*WORDS, 2, "--overwrite").status == 0
    assert_every_board_has_its_answer()
    assert (Path("cases/1.in").is_symlink(), Path("kept.txt").stat().st_mode & 0o777) == (True, 0o600)


@posix_only
def test_a_pipe_is_not_removed():
    Path("cases").mkdir()
    os.mkfifo("cases/1.in")
    assert "pipe" in refusal(*WORDS, 1, "--overwrite")
    assert Path("cases/1.in").is_fifo()
