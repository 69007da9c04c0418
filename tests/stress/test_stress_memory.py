"""Memory: what is measured, when it is a fault, and how a pass stands beside the judge's limits."""

import signal
import subprocess
import sys

import pytest
from stress.processes import posix_only

from fastgrid import log_moves, stress
from fastgrid._parallel.peak_memory import MeteredProcess
from fastgrid._stress import judge_limits as limits_module
from fastgrid._stress.judge_limits import MEGABYTE, Limits, judge_limits
from fastgrid._stress.success import Success


@pytest.fixture
def low_limit(monkeypatch):
    """Python then gets 34 MB for the log, so that a fault starts past 68 MB."""
    monkeypatch.setitem(limits_module._PROBLEMS, "log", Limits(2, 1))


def peak_of(code):
    # On Windows, a virtual environment's Python is only a launcher.
    process = MeteredProcess(subprocess.Popen([sys._base_executable, "-S", "-c", code]))
    assert process.wait(60) == 0
    return process.peak / MEGABYTE


@pytest.mark.parametrize("ballast", [0, 300])
def test_the_peak_is_the_childs_own_however_large_this_process_is(ballast):
    held = b"x" * (ballast * MEGABYTE)
    assert 100 < peak_of("import time; len(b'x' * (100 << 20)); time.sleep(0.2)") < 150
    assert peak_of("pass") < 50
    del held


def test_memory_that_is_never_touched_does_not_count():
    assert peak_of("import mmap, time; reserved = mmap.mmap(-1, 1 << 30); time.sleep(0.05)") < 50


@posix_only
def test_a_program_is_run_even_where_its_end_leaves_no_record():
    before = signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    try:
        assert stress("log", ["echo", "9"], count=0) is None
    finally:
        signal.signal(signal.SIGCHLD, before)


def test_a_source_file_is_held_to_twice_the_limit_of_its_language(tmp_path):
    (path := tmp_path / "mine.py").write_text("held = b'x' * (400 << 20); print(9)")
    assert stress("log", path, count=0, timeout=60) is None
    path.write_text("held = b'x' * (640 << 20); print(9)")
    found = stress("log", path, count=0, timeout=60)
    assert (found.fault, found.got) == ("too much memory", 9)
    assert str(found).partition("\n")[0].endswith(" MB, and the judge allows 288 MB for Python")
    assert "set-up" not in found.detail


@pytest.mark.parametrize("workers", [1, 2])
def test_a_board_that_takes_too_much_memory_is_reported_as_it_is(workers, low_limit):
    def greedy_when_large(rows):
        return log_moves(rows) + 0 * len(b"x" * (100 * MEGABYTE * (len(rows) == 50)))

    found = stress("log", greedy_when_large, seed=0, count=20, workers=workers)
    assert (found.fault, found.board.split()[0], found.got) == ("too much memory", "50", found.expected)
    assert "boards were right, up to " in found.detail
    assert "moves:" not in str(found)


@pytest.mark.parametrize("workers", [1, 2])
def test_what_earlier_boards_left_in_a_functions_process_is_no_fault(workers, low_limit):
    kept = []

    def hoards(rows):
        kept.append(b"x" * (20 * MEGABYTE))
        return log_moves(rows)

    assert stress("log", hoards, seed=0, count=12, workers=workers) is None


def test_a_wrong_answer_matters_more_than_its_memory(low_limit):
    assert stress("log", lambda rows: len(b"x" * (100 * MEGABYTE))).fault == "wrong answer"


def test_memory_is_no_fault_where_no_limit_is_known(low_limit):
    assert stress("log", [sys.executable, "-c", "held = b'x' * (100 << 20); print(9)"], count=0) is None
    assert judge_limits("robot", "C++") is None


@pytest.mark.parametrize(
    ("puzzle", "language", "seconds", "megabytes"),
    [
        ("log", "C", 2, 128),
        ("log", "Python", 8, 288),
        ("log", "Java", 5, 272),
        ("log", "JavaScript", 8, 256),
        ("maze", "C++", 2, 512),
        ("shark", "Java", 1, 1040),
    ],
)
def test_a_language_gets_the_judges_bonus(puzzle, language, seconds, megabytes):
    assert judge_limits(puzzle, language) == (seconds, megabytes, language)


@pytest.mark.parametrize(
    ("seconds", "megabytes", "limits", "ending"),
    [
        (0.5, 128, Limits(2, 128, "C"), "slowest 0.500 s, peak memory 128 MB; the judge allows 2 s and 128 MB for C"),
        (0.5, 129, Limits(2, 128, "C"), "for C, so it may reject this for its memory"),
        (2.5, 129, Limits(2, 128, "C"), "for C, so it may reject this for its time and memory"),
        (0.5, 3, Limits(2, 128), "2 s and 128 MB for C++, and more for some languages"),
        (0.5, 0, None, "peak memory unknown; the judge's limits are not known"),
    ],
)
def test_the_line_for_a_pass_sets_time_and_memory_beside_the_limits(seconds, megabytes, limits, ending):
    line = str(Success(501, 7, seconds, megabytes * MEGABYTE, limits))
    assert line.startswith("passed 501 boards (seed 7): slowest ")
    assert line.endswith(ending)
