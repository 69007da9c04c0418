import json
import signal
import subprocess
from pathlib import Path

import pytest
from cli.running import COMMAND, fastgrid, posix_only, refusal
from stress.processes import eventually, record_processes

from fastgrid import generate, generate_solved, stress
from fastgrid._parallel import processes


def contents(folder):
    return {path.name: path.read_text() for path in Path(folder).iterdir()}


@pytest.mark.parametrize(
    ("words", "options"),
    [
        ("", {}),
        ("--size 9x14 --family corridors", {"size": (9, 14), "family": "corridors"}),
        ("--size 12 --min-moves 20", {"size": 12, "min_moves": 20}),
        ("--size 12 --max-moves 3", {"size": 12, "max_moves": 3}),
        ("--solvable", {"solvable": True}),
        ("--unsolvable", {"solvable": False}),
    ],
)
def test_a_board_is_the_functions_board(words, options):
    assert fastgrid("generate", "log", "--seed", 7, *words.split()) == (0, generate("log", seed=7, **options), "")


@pytest.mark.parametrize("puzzle", ["log", "robot", "maze", "shark"])
def test_count_prints_json_lines(puzzle):
    out = fastgrid("generate", puzzle, "--seed", 1, "--count", 5).out
    records = [json.loads(line) for line in out.splitlines()]
    expected = generate_solved(puzzle, 5, seed=1)
    assert records == [
        {"board": one.board, "answer": one.answer, "moves": one.moves, "key": one.key} for one in expected
    ]
    assert {type(record["answer"]) for record in records} == {int}
    assert fastgrid("generate", puzzle, "--seed", 1, "--count", 5, "-o", "a.jsonl") == (0, "", "")
    assert Path("a.jsonl").read_text() == out


def test_each_out_file_is_what_solve_prints_for_its_in_file():
    assert fastgrid("generate", "maze", "--seed", 1, "--count", 10, "--dir", "new/cases") == (0, "", "")
    files = contents("new/cases")
    assert sorted(files) == [f"{number:02}.{suffix}" for number in range(1, 11) for suffix in ("in", "out")]
    for number in range(1, 11):
        assert fastgrid("solve", "maze", stdin=files[f"{number:02}.in"]).out == files[f"{number:02}.out"]


def test_one_clash_stops_the_run_before_any_file_is_written():
    Path("cases").mkdir()
    Path("cases/3.out").write_text("mine")
    words = ("generate", "maze", "--seed", 1, "--count", 3, "--dir", "cases")
    assert "3.out: this file exists; pass --overwrite" in refusal(*words)
    assert contents("cases") == {"3.out": "mine"}
    assert fastgrid(*words, "--overwrite").status == 0
    assert contents("cases")["3.out"] in ("0\n", "1\n")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("", "--seed"),
        ("--seed 1 --size big", "not a size"),
        ("--seed 1 --size 0", "at least 1"),
        ("--seed 1 --count -1", "at least 0"),
        ("--seed 1 --family none", "corridors"),
        ("--seed 1 --solvable --unsolvable", "not allowed"),
        ("--seed 1 --size 4 --min-moves 500 --dir cases", "500 moves"),
        ("--seed 1 --size 4 --min-moves 500 --count 2 -o a.jsonl", "500 moves"),
        ("--seed 1 --size 1x6 --count 3 --unique -o a.jsonl", "only 1 different board"),
        ("--seed 1 --suite --unsolvable --dir cases", "only --seed and --count"),
        ("--seed 1 --suite --count -1 --dir cases", "at least 0"),
        ("--seed 1 -o log.txt", "--overwrite"),
        ("--seed 1 -o cases/", "folder"),
        ("--seed 1 --dir log.txt", "not a folder"),
        ("--seed 1 --dir cases -o a.jsonl", "together"),
    ],
)
def test_a_bad_request_is_refused_and_leaves_nothing(words, cause):
    before = contents(".")
    assert cause in refusal("generate", "log", *words.split())
    assert contents(".") == before


def test_a_bad_number_of_workers_is_refused_for_one_board_too():
    assert "workers" in refusal("generate", "log", "--seed", 1, "--workers", 0)


@pytest.mark.parametrize(("first", "second", "clash"), [(10, 3, "01.in"), (3, 10, "1.in")])
def test_a_folder_never_holds_one_number_in_two_spellings(first, second, clash):
    words = ("generate", "maze", "--seed", 1, "--dir", "cases", "--overwrite", "--count")
    fastgrid(*words, first)
    before = contents("cases")
    assert f"{clash} has the same number" in refusal(*words, second)
    assert contents("cases") == before


@pytest.mark.parametrize("count", [0, 3])
def test_a_smaller_set_never_leaves_old_pairs_among_the_new(count):
    words = ("generate", "maze", "--dir", "cases", "--overwrite", "--seed")
    fastgrid(*words, 1, "--count", 5)
    before = contents("cases")
    assert f"{count + 1}.in would be left among the new boards" in refusal(*words, 2, "--count", count)
    assert contents("cases") == before


def test_the_suite_is_what_stress_tries():
    def recording(rows):
        from fastgrid import log_moves

        with open("tried", "a") as tried:
            print(len(rows), *rows, sep="\n", file=tried)
        return log_moves(rows)

    assert stress("log", recording, seed=4, count=20, workers=1) is None
    assert fastgrid("generate", "log", "--suite", "--seed", 4, "--count", 20, "--dir", "suite") == (0, "", "")
    files = contents("suite")
    assert "".join(files[f"{number:02}.in"] for number in range(1, 22)) == Path("tried").read_text()
    assert (len(files), files["01.out"]) == (42, "9\n")


def test_a_killed_worker_is_one_line_and_leaves_no_file(monkeypatch):
    workers, submit = record_processes(monkeypatch), processes._submit

    def after_a_kill(*arguments):
        workers[0].kill()
        return submit(*arguments)

    monkeypatch.setattr(processes, "_submit", after_a_kill)
    before = contents(".")
    line = refusal("generate", "log", "--seed", 1, "--count", 10**9, "--workers", 2, "-o", "a.jsonl")
    assert "a worker process ended early" in line
    assert contents(".") == before


@posix_only
@pytest.mark.parametrize(("action", "status"), [("SIG_DFL", 129), ("SIG_IGN", 143)])
def test_a_hang_up_leaves_no_file_and_is_ignored_under_nohup(action, status):
    def set_action():
        signal.signal(signal.SIGHUP, getattr(signal, action))

    Path("out").mkdir()
    command = [*COMMAND, "generate", "maze", "--seed", "1", "--count", str(10**9), "--workers", "1", "-o", "out/a"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, preexec_fn=set_action) as child:
        try:
            assert eventually(lambda: any(path.stat().st_size for path in Path("out").iterdir()))
            child.send_signal(signal.SIGHUP)
            if action == "SIG_IGN":
                child.terminate()
            assert (child.communicate(timeout=60)[1], child.returncode) == (b"", status)
        finally:
            child.kill()
    assert not list(Path("out").iterdir())
