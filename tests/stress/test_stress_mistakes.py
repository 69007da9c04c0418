"""Every usual mistake is caught and shrunk, and right solutions pass."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from stress.solutions import MISTAKES, RIGHT, WRONG

import fastgrid
from fastgrid import reference
from fastgrid._puzzles import PUZZLES
from fastgrid._stress.boards import trial_boards

SEEDS = range(20)
DEFAULT_COUNT = fastgrid.stress.__kwdefaults__["count"]
# Shrinking is the slow part, so it runs on one seed unless FASTGRID_STRESS_SEEDS asks for more.
SHRUNK_SEEDS = range(int(os.environ.get("FASTGRID_STRESS_SEEDS", "1")))

REFERENCE = {
    "log": reference.log_moves,
    "robot": reference.robot_moves,
    "maze": reference.maze_escape,
    "shark": reference.shark_score,
}
ORIGINAL_SIDES = {"log": (4, 50), "robot": (5, 100), "maze": (8, 8), "shark": (4, 4)}


def is_legal(puzzle, rows):
    smallest, largest = ORIGINAL_SIDES[puzzle]
    width = len(rows[0]) // (2 if puzzle == "shark" else 1)
    return smallest <= len(rows) == width <= largest and PUZZLES[puzzle].answer(rows) != -1


def with_one_wall_less(puzzle, rows):
    free, wall = ".#" if puzzle == "maze" else "01"
    for r, row in enumerate(rows):
        for c, cell in enumerate(row):
            if cell == wall:
                yield [*rows[:r], row[:c] + free + row[c + 1 :], *rows[r + 1 :]]


@pytest.mark.parametrize("puzzle", MISTAKES)
def test_the_default_boards_expose_every_mistake_on_every_seed(puzzle):
    rules = PUZZLES[puzzle]
    for seed in SEEDS:
        hidden = MISTAKES[puzzle]
        for rows in trial_boards(rules, seed, DEFAULT_COUNT):
            board, answer = rules.argument(rows), rules.answer(rows)
            hidden = [mistake for mistake in hidden if WRONG[puzzle, mistake](board) == answer]
            if not hidden:
                break
        assert hidden == [], f"seed {seed}"


@pytest.mark.parametrize("seed", SHRUNK_SEEDS)
@pytest.mark.parametrize(("puzzle", "mistake"), WRONG)
def test_a_mistake_is_reported_on_a_legal_and_locally_minimal_board(puzzle, mistake, seed):
    rules, wrong = PUZZLES[puzzle], WRONG[puzzle, mistake]
    found = fastgrid.stress(puzzle, wrong, seed=seed)

    rows = rules.read(found.board)
    assert (found.fault, found.seed, found.detail) == ("wrong answer", seed, "")
    assert is_legal(puzzle, rows)
    assert found.expected == REFERENCE[puzzle](found.board) != found.got == wrong(rules.argument(rows))
    assert fastgrid.check(puzzle, found.board, found.moves).optimal
    if puzzle != "shark":
        for simpler in with_one_wall_less(puzzle, rows):
            assert wrong(rules.argument(simpler)) == rules.answer(simpler)


def test_the_rarest_maze_mistake_is_the_one_on_record():
    rows = ["###.....", "....#...", "........", ".###...#", "#...#...", "#..#....", "..#...#.", "...#.##."]
    assert (RIGHT["maze"](rows), WRONG["maze", "one visited table, but waits"](rows)) == (1, 0)


@pytest.mark.parametrize("puzzle", PUZZLES)
def test_trial_boards_are_legal_and_run_from_the_samples_to_the_largest(puzzle):
    rules = PUZZLES[puzzle]
    boards = list(trial_boards(rules, 0, DEFAULT_COUNT))
    assert len(boards) == len(rules.samples) + DEFAULT_COUNT
    assert all(is_legal(puzzle, rows) for rows in boards)
    assert rules.write(boards[0]) == rules.samples[0]
    assert len(boards[-1]) == ORIGINAL_SIDES[puzzle][1]


@pytest.mark.parametrize("puzzle", RIGHT)
def test_a_right_python_solution_passes(puzzle):
    assert fastgrid.stress(puzzle, RIGHT[puzzle], seed=0) is None


@pytest.mark.parametrize("puzzle", RIGHT)
def test_a_right_cpp_solution_passes(puzzle, tmp_path):
    compiler = shutil.which("g++") or shutil.which("clang++")
    if compiler is None:
        pytest.skip("there is no g++ or clang++ on the path")
    here = Path(__file__).parent
    sources = [here / "cpp" / f"{puzzle}.cpp"]
    if puzzle == "robot":
        sources.append(here.parents[1] / "examples" / "robot_adapter.cpp")
    program = tmp_path / "solution.exe"
    subprocess.run([compiler, "-std=c++17", *sources, "-o", program], check=True)
    assert fastgrid.stress(puzzle, [program], seed=0) is None
