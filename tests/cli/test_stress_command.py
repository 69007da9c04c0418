import re
import sys

import pytest
from cli.running import COMMAND, fastgrid, on_terminal, posix_only, refusal

from fastgrid._puzzles import PUZZLES

PYTHON = [sys.executable, "-S", "-c"]


def test_a_right_program_passes_and_keeps_its_own_options():
    run = fastgrid("stress", "log", "--count", 1, "--seed", 5, "--", *COMMAND, "solve", "log", "--", "-")
    assert run == (0, f"passed {len(PUZZLES['log'].samples) + 1} boards (seed 5)\n", "")


def test_a_wrong_program_is_reported_with_a_seed_that_replays():
    first = fastgrid("stress", "maze", "--", *PYTHON, "print(1)")
    assert (first.status, first.err) == (1, "")
    assert first.out.startswith("wrong answer")
    seed = re.search(r"seed: +(\d+)", first.out)[1]
    assert fastgrid("stress", "maze", "--seed", seed, "--", *PYTHON, "print(1)") == first


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("", "name the program"),
        ("--", "name the program"),
        ("-- ./missing", "missing"),
        ("--timeout 0 -- x", "timeout"),
    ],
)
def test_a_program_that_cannot_run_is_bad_usage_and_not_a_fault(words, cause):
    assert cause in refusal("stress", "log", *words.split())


@posix_only
@pytest.mark.parametrize(
    ("program", "advice"),
    [
        ("Mine", "write ./Mine"),
        ("./Mine", "if it is a script"),
        ("mine.cpp", "compile it"),
        ("./mine.cpp", "compile it"),
        ("Mine.py", "as in python Mine.py"),
        ("sh mine.sh", "each argument separately"),
    ],
)
def test_a_usual_slip_in_naming_the_program_gets_its_remedy(program, advice, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("Mine", "mine.cpp", "Mine.py"):
        (tmp_path / name).touch()
    assert advice in refusal("stress", "log", "--", program)


@posix_only
def test_a_terminal_learns_the_fault_and_the_seed_before_the_shrinking():
    shown = on_terminal("stderr", "stress", "log", "--seed", "4", "--", *PYTHON, "print(0)")
    assert "wrong answer with seed 4; shrinking the board" in shown
