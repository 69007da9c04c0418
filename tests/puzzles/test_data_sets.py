"""Keys that keep twins together, and boards whose walls matter."""

import numpy as np
import pytest
from cli.running import fastgrid as command

from fastgrid import generate, generate_solved, reference, solve
from fastgrid._puzzles import PUZZLES


def images(rows):
    cells = np.array([list(row) for row in rows])
    return {tuple(map("".join, np.rot90(side, turns))) for side in (cells, cells.T) for turns in range(4)}


def rows_of(solution):
    return solution.board.splitlines()[1:]


@pytest.mark.parametrize("size", [4, (3, 5), (1, 7)])
def test_logs_share_a_key_exactly_when_one_is_an_image_of_the_other(size):
    twins_by_key = {}
    for solution in generate_solved("log", 300, seed=1, size=size, workers=1):
        twins = images(rows_of(solution))
        assert {solve("log", twin).key for twin in twins} == {solution.key}
        assert twins_by_key.setdefault(solution.key, twins) == twins


def test_other_puzzles_have_no_symmetry():
    assert solve("robot", ["000", "001", "000"]).key != solve("robot", ["000", "000", "010"]).key
    assert solve("maze", ["00", "00"]).key == solve("maze", "..\n..").key != solve("robot", ["00", "00"]).key


def test_keys_never_change():
    assert {name: solve(name, puzzle.samples[0]).key for name, puzzle in PUZZLES.items()} == {
        "log": "bf15927f174a813101d7347c",
        "robot": "9198dd544abda8d1e9f1993e",
        "maze": "c6aa0a043f7ca1c00bc2e490",
        "shark": "5f845f16d5bd8617e79ce5d3",
    }


def test_unique_leaves_out_mirrored_and_turned_twins():
    solutions = generate_solved("log", 400, seed=1, size=4, unique=True, workers=1)
    assert len({min(images(rows_of(solution))) for solution in solutions}) == 400


def detour(solution):
    if solution.puzzle == "maze":
        return len(solution.moves) - 7
    cleared = [row.replace("1", "0") for row in rows_of(solution)]
    return len(solution.moves) - getattr(reference, f"{solution.puzzle}_moves")(cleared)


@pytest.mark.parametrize(("puzzle", "least"), [("log", 0), ("log", 4), ("log", 15), ("robot", 5), ("maze", 4)])
def test_walls_lengthen_the_route_by_the_detour(puzzle, least):
    solutions = list(generate_solved(puzzle, 40, seed=1, size=8, min_detour=least, workers=1))
    assert least <= min(map(detour, solutions)) <= least + 1
    assert generate(puzzle, seed=1, size=8, min_detour=least) == solutions[0].board
    assert command("generate", puzzle, "--seed", 1, "--size", 8, "--min-detour", least).out == solutions[0].board


def test_a_detour_combines_with_a_range_of_moves():
    for solution in generate_solved("log", 40, seed=1, size=8, min_moves=7, max_moves=8, min_detour=4, workers=1):
        assert (len(solution.moves) in (7, 8), detour(solution) >= 4) == (True, True)


def test_few_moves_are_found_when_only_the_smallest_boards_allow_them():
    assert {len(solution.moves) for solution in generate_solved("robot", 30, seed=1, max_moves=9, workers=1)} <= {
        7,
        8,
        9,
    }


@pytest.mark.parametrize(
    ("puzzle", "options", "cause"),
    [
        ("shark", {"min_detour": 0}, "has no walls"),
        ("log", {"min_detour": -1}, "min_detour must be at least 0"),
        ("log", {"min_detour": 0, "solvable": False}, "not solvable"),
        ("log", {"min_detour": 5, "max_moves": 5}, "a detour of 5 takes more than 5 moves"),
        ("log", {"min_detour": 500, "size": 4}, "no 4x4 log board has a detour of 500"),
        ("log", {"min_detour": 1, "size": (1, 7)}, "with a detour of 1 or more: the nearest took .* a detour of 0"),
    ],
)
def test_an_impossible_detour_names_its_cause(puzzle, options, cause):
    with pytest.raises(ValueError, match=cause):
        generate(puzzle, seed=1, **options)
