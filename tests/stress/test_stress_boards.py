"""Which boards are tried: the extreme ones, a user's own, and none twice."""

from types import MappingProxyType

import numpy as np
import pytest

from fastgrid import BoardError, log_moves, reference, robot_moves, stress
from fastgrid._puzzles import PUZZLES
from fastgrid._puzzles.log import Log
from fastgrid._stress.boards import DEFAULT_COUNT, extreme_boards, trial_boards

MINE = ["BBB000", "000010", "010000", "000100", "000000", "001EEE"]


def wrong_on_mine(rows):
    return log_moves(rows) + (rows == MINE)


def trees(rows):
    return "".join(rows).count("1")


@pytest.mark.parametrize("count", [3, 10, DEFAULT_COUNT])
@pytest.mark.parametrize("seed", range(5))
def test_every_seed_tries_the_longest_the_empty_and_the_sealed_log(seed, count):
    largest = [rows for rows in trial_boards(PUZZLES["log"], seed, count) if len(rows) == 50]
    assert max(map(log_moves, largest)) > 1000
    assert any(trees(rows) == 0 for rows in largest)
    assert any(trees(rows) < 10 and log_moves(rows) == 0 for rows in largest)


def test_the_extreme_boards_of_the_other_puzzles_have_extreme_answers():
    longest, empty = extreme_boards(PUZZLES["robot"])
    assert (len(longest), len(empty), trees(empty)) == (100, 100, 0)
    assert reference.robot_moves(longest) > 4000
    assert [PUZZLES["maze"].move_count(rows) for rows in extreme_boards(PUZZLES["maze"])] == [14, None, None]
    assert [reference.shark_score(rows) for rows in extreme_boards(PUZZLES["shark"])] == [sum(range(17)), 1]


@pytest.mark.parametrize("seed", [1, 2])
def test_a_distance_that_is_kept_in_a_byte_is_caught(seed):
    found = stress("log", lambda rows: log_moves(rows) % 256, seed=seed, count=10)
    assert found.expected - found.got in (256, 512, 768, 1024)


@pytest.mark.parametrize("puzzle", ["log", "robot", "maze", "shark"])
@pytest.mark.parametrize("count", [0, 1, 2, 5, 3000])
def test_no_board_is_tried_twice(puzzle, count):
    rules = PUZZLES[puzzle]
    texts = [rules.write(rows) for rows in trial_boards(rules, 0, count)]
    assert len(set(texts)) == len(texts) == len(rules.samples) + count


def test_an_added_puzzle_needs_no_stored_boards_and_may_run_out_of_new_ones():
    def one_board_a_side(rng, height, width):
        return ["BBB".ljust(width, "0"), *["0" * width] * (height - 2), "EEE".ljust(width, "0")]

    class Scarce(Log):
        name = "scarce"
        sides = telling_sides = range(4, 7)
        families = MappingProxyType({"only": one_board_a_side})

    assert [len(rows) for rows in trial_boards(Scarce(), 0, 20)] == [5, 4, 5, 6]


@pytest.mark.parametrize("form", [list, "\n".join, lambda rows: np.array([list(row) for row in rows])])
def test_an_own_board_is_tried_first(form):
    passed = []
    found = stress("log", wrong_on_mine, boards=[form(MINE)], progress=lambda *call: passed.append(call))
    assert (found.board.split()[1:], found.detail, passed) == (MINE, "This board is from boards[0].", [])


def test_an_own_board_is_shrunk_and_named_by_its_file(tmp_path):
    (path := tmp_path / "mine.txt").write_text("\n".join(MINE))
    found = stress("log", lambda rows: log_moves(rows) + (len(rows) == 6), boards=iter([path]), count=0)
    assert ("1" in found.board, found.detail) == (False, f"This board was shrunk from {path}.")


def test_an_own_board_is_not_shrunk_for_a_solution_that_fails_the_sample_too():
    found = stress("log", lambda rows: log_moves(rows) + 1, boards=[MINE])
    assert found.board.split()[1:] == MINE
    assert found.detail.startswith("The solution fails on the problem's first sample too.")


def test_the_first_sample_is_still_named_after_an_own_board_has_passed():
    found = stress("log", lambda rows: log_moves(rows) + (rows != MINE), boards=[MINE])
    assert found.detail.startswith("This is the problem's first sample.")


def test_an_endless_loop_on_an_own_board_is_a_time_out():
    def loops_on_mine(rows):
        while rows == MINE:
            pass
        return log_moves(rows)

    found = stress("log", loops_on_mine, boards=[MINE], timeout=0.3)
    assert (found.fault, found.board.split()[1:]) == ("time-out", MINE)


def test_own_boards_add_to_the_total_but_none_counts_twice():
    calls = []
    boards = [MINE, PUZZLES["log"].samples[0], MINE]
    assert stress("log", log_moves, boards=boards, count=2, progress=lambda *call: calls.append(call)) is None
    assert calls == [(1, 4), (2, 4), (3, 4), (4, 4)]


@pytest.mark.parametrize(
    ("puzzle", "boards", "error", "words"),
    [
        ("log", "\n".join(MINE), TypeError, r"write boards=\[board\]"),
        ("log", None, TypeError, "a list of boards"),
        ("log", MINE, BoardError, r"this is one board; write boards=\[board\]"),
        ("maze", ["." * 8] * 8, BoardError, "this is one board"),
        ("robot", np.zeros((5, 5), int), BoardError, "this is one board"),
        ("log", [MINE, ["BBB?", "EEE0"]], BoardError, r"boards\[1\]: .*'\?'"),
        ("log", [[*MINE, "000000"]], BoardError, "is 7x6, but the judge's log boards are square, from 4x4 to 50x50"),
        ("maze", [["..", ".."]], BoardError, "is 2x2, but the judge's maze boards are 8x8"),
        ("shark", [[[1, 1, 2, 1], [3, 1, 4, 1]]], BoardError, "is 2x2, but the judge's shark boards are 4x4"),
        ("robot", [["00000", "11111", "00000", "00000", "00000"]], BoardError, "has no way"),
    ],
)
def test_a_board_that_the_judge_would_never_give_is_refused(puzzle, boards, error, words):
    with pytest.raises(error, match=words):
        stress(puzzle, len, boards=boards)


def test_a_stack_of_boards_is_a_list_of_boards():
    assert stress("robot", robot_moves, boards=np.zeros((2, 7, 7), int), count=0) is None
