import json
from pathlib import Path

import pytest
from cli.running import fastgrid, refusal

from fastgrid import generate, generate_solved


def contents(folder):
    return {path.name: path.read_text() for path in Path(folder).iterdir()}


@pytest.mark.parametrize(
    ("words", "options"),
    [
        ("", {}),
        ("--size 9x14 --family corridors", {"size": (9, 14), "family": "corridors"}),
        ("--size 12 --min-moves 20", {"size": 12, "min_moves": 20}),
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
    assert records == [{"board": one.board, "answer": one.answer, "moves": one.moves} for one in expected]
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
