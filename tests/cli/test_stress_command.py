import re
import sys
from pathlib import Path

import pytest
from cli.running import COMMAND, fastgrid, on_terminal, posix_only, refusal

from fastgrid._puzzles import PUZZLES

PYTHON = [sys.executable, "-S", "-c"]


def test_a_right_program_passes_and_keeps_its_own_options():
    run = fastgrid("stress", "log", "--count", 1, "--seed", 5, "--", *COMMAND, "solve", "log", "--", "-")
    assert (run.status, run.err) == (0, "")
    assert run.out.startswith("passed 2 boards (seed 5): ")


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
        ("mine.rs", "compile it"),
        ("./mine.rs", "compile it"),
        ("sh mine.sh", "each argument separately"),
    ],
)
def test_a_usual_slip_in_naming_the_program_gets_its_remedy(program, advice, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("Mine", "mine.rs"):
        (tmp_path / name).touch()
    assert advice in refusal("stress", "log", "--", program)


@pytest.mark.parametrize("words", ["mine.cpp input.txt", "Mine.py input.txt", "-- mine.cpp --fast"])
def test_an_argument_after_a_source_file_is_named_as_the_slip(words):
    *_, name, extra = words.split()
    Path(name).touch()
    line = refusal("stress", "log", *words.split())
    assert f"'{extra}' follows the source file {name}" in line
    assert "--board FILE" in line
    assert "compile" not in line


@posix_only
def test_a_terminal_learns_the_fault_and_the_seed_before_the_shrinking():
    shown = on_terminal("stderr", "stress", "log", "--seed", "4", "--", *PYTHON, "print(9)")
    assert "wrong answer with seed 4; shrinking the board" in shown


@posix_only
def test_another_language_gets_the_line_to_use():
    Path("my game.kt").touch()
    line = refusal("stress", "maze", "my game.kt")
    assert "`kotlinc 'my game.kt' -include-runtime -d solution.jar`" in line
    assert "`fastgrid stress maze -- java -jar solution.jar`" in line


@pytest.mark.parametrize(("number", "name"), [(1938, "log"), (60063, "robot"), (16954, "maze"), (19236, "shark")])
def test_a_judges_number_names_its_puzzle(number, name):
    Path("board.txt").write_text(PUZZLES[name].samples[0])
    for command, *words in (("solve", "board.txt"), ("check", "board.txt"), ("generate", "--seed", 1)):
        assert fastgrid(command, number, *words) == fastgrid(command, name, *words)
    assert f"this {name} board" in fastgrid("stress", number, "--", *PYTHON, "print(-5)").out


def test_a_file_needs_no_command():
    Path("내 풀이.py").write_text("print(9)")
    status, out, err = fastgrid("stress", "log", "내 풀이.py", "--count", 0, "--seed", 1)
    assert (status, err) == (0, "")
    usage = r"slowest \d+\.\d+ s, peak memory \d+ MB"
    assert re.fullmatch(rf"passed 1 board \(seed 1\): {usage}; the judge allows 8 s and 288 MB for Python\n", out)


def test_own_boards_come_from_files():
    Path("mine.py").write_text("print(9 if input() == '5' else 3)")
    Path("right.txt").write_text("BBB0\n0000\n0000\nEEE0\n")
    Path("wrong.txt").write_text("BBB0\nEEE0\n0000\n0000\n")
    Path("small.txt").write_text("BBB\nEEE\n000\n")
    words = ("stress", "log", "mine.py", "--count", 0, "--board", "right.txt")
    assert fastgrid(*words).out.startswith("passed 2 boards")
    run = fastgrid(*words, "--board", "wrong.txt")
    assert (run.status, run.out.splitlines()[-1]) == (1, "This board is from wrong.txt.")
    assert "small.txt: this board is 3x3" in refusal(*words, "--board", "small.txt")
    assert "missing.txt" in refusal(*words, "--board", "missing.txt")


def test_a_compile_error_is_status_2_with_the_compilers_own_lines():
    Path("mine.py").write_text("print(9\n")
    status, out, err = fastgrid("stress", "log", "mine.py")
    assert (status, out) == (2, "")
    assert err.startswith("fastgrid: mine.py does not compile:\n")
    assert "\nfastgrid: SyntaxError: '(' was never closed\n" in err


@pytest.mark.parametrize(("name", "tool"), [("a.c", "gcc"), ("a.cpp", "g++"), ("a.java", "javac"), ("a.js", "node")])
def test_a_missing_compiler_is_named(name, tool, monkeypatch):
    Path(name).touch()
    monkeypatch.setenv("PATH", "")
    assert f"{name} needs {tool}" in refusal("stress", "log", name)


def test_the_failing_board_is_saved_but_replaces_nothing_unasked():
    words = ("stress", "log", "--seed", 1, "-o", "bad.txt", "--", *PYTHON, "print(9)")
    run = fastgrid(*words)
    assert run.status == 1
    assert f"\n\n{Path('bad.txt').read_text()}\n" in run.out
    assert "--overwrite" in refusal(*words)


@posix_only
def test_a_board_too_large_to_read_is_left_out_on_a_terminal_alone():
    slow = "import time; input() == '5' or time.sleep(60); print(9)"
    words = ("stress", "log", "--seed", "1", "--count", "1", "--timeout", "0.25", "--", *PYTHON, slow)
    shown = on_terminal("stdout", *words)
    assert "(50x50, too large to show; add --seed 1 -o FILE to save it)" in shown
    assert shown.count("\n") < 15 < 50 < fastgrid(*words).out.count("\n")
