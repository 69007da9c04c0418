"""The four compiled answers against the reference."""

import itertools
import json

import numpy as np
import pytest
from core import boards
from core.harness import agreed_answer
from hypothesis import given, settings
from hypothesis import strategies as st

import fastgrid
from fastgrid import _answers, reference
from fastgrid._core.base.call import VECTOR_WIDTHS, Control
from fastgrid._core.puzzles.stacks import UNREAD, solve_stack
from fastgrid._core.search.registry import forcing


def every_board(height, width):
    for cells in itertools.product((0, 1), repeat=height * width):
        yield np.array(cells, np.uint8).reshape(height, width)


def test_published_cases(data_dir):
    cases = [json.loads(line) for line in (data_dir / "cases/published.jsonl").read_text("utf-8").splitlines()]
    cases = [case for case in cases if case["problem"] in ("log", "robot", "maze", "statues", "shark")]
    assert len(cases) > 60
    for case in cases:
        puzzle = "maze" if case["problem"] == "statues" else case["problem"]
        assert agreed_answer(puzzle, case["input"]) == {"WIN": 1, "LOSE": 0}.get(case["expected"], case["expected"])


@pytest.mark.parametrize("shape", [(1, 1), (1, 2), (1, 5), (4, 1), (2, 2), (2, 3), (3, 2), (2, 5), (5, 2), (3, 3)])
def test_every_small_robot_and_maze(shape):
    for walls in every_board(*shape):
        agreed_answer("robot", walls)
        agreed_answer("maze", boards.rows_of(walls, ".#"))


@pytest.mark.parametrize("shape", [(1, 7), (7, 1), (2, 3), (3, 3), (3, 4), (4, 3)])
def test_every_small_log(shape):
    for start, goal in itertools.permutations(boards.log_states(*shape), 2):
        covered = {*boards.log_cells(*start), *boards.log_cells(*goal)}
        if len(covered) == 6:
            for walls in every_board(*shape):
                if not any(walls[cell] for cell in covered):
                    agreed_answer("log", boards.with_logs(walls, start, goal), routes=False)


@pytest.mark.parametrize("shape", [(1, 1), (1, 2), (2, 1), (1, 3), (3, 1)])
def test_every_small_shark(shape):
    cells = shape[0] * shape[1]
    for numbers in itertools.permutations(range(1, cells + 1)):
        for directions in itertools.product(range(1, 9), repeat=cells):
            agreed_answer("shark", np.array([numbers, directions]).T.reshape(*shape, 2), routes=False)


@settings(max_examples=400)
@given(boards.log_boards())
def test_log_agrees_and_survives_symmetries(rows):
    answer = agreed_answer("log", rows)
    if answer is not fastgrid.BoardError:
        mirrored, transposed = [row[::-1] for row in rows], ["".join(column) for column in zip(*rows, strict=True)]
        swapped = [row.translate(str.maketrans("BE", "EB")) for row in rows]
        assert [fastgrid.log_moves(twin) for twin in (mirrored, rows[::-1], transposed, swapped)] == [answer] * 4


@settings(max_examples=200)
@given(boards.wall_arrays())
def test_robot_agrees(walls):
    walls[0, :2] = 0
    answer = agreed_answer("robot", walls)
    assert agreed_answer("robot", walls.tolist(), routes=False) == answer


@settings(max_examples=300)
@given(boards.RNGS, st.integers(1, 14), boards.WIDTHS, st.sampled_from([0.1, 0.25, 0.35, 0.45]))
def test_maze_agrees(rng, height, width, density):
    walls = boards.clutter(rng, height, min(width, 66), density)
    walls[-1, 0] = 0
    agreed_answer("maze", boards.rows_of(walls, ".#"))


@pytest.mark.parametrize("height", [9, 20, 70, 140])
def test_maze_runs_sideways_only_as_far_as_it_can_fall_back(height):
    """A solid top row has one gap. Reaching it takes a second for each column, and the row lands in height - 1."""
    for gap in range(height - 4, height + 2):
        walls = np.zeros((height, height + 3), np.uint8)
        walls[0] = 1
        walls[0, gap] = 0
        escapes = gap <= height - 1
        assert fastgrid.maze_escape(walls) is escapes
        assert fastgrid.check("maze", walls, _answers.route("maze", walls)).optimal
        if height <= 20:
            assert agreed_answer("maze", walls) is escapes


@settings(max_examples=200)
@given(boards.RNGS, st.sampled_from([63, 64, 65, 128, 129, 200]), st.sampled_from([0, 0.2, 0.4]), st.booleans())
def test_a_passage_across_words_agrees_with_the_queue(rng, width, density, broken):
    """Too tall for the reference. The passage goes to the right edge and back, through nearly solid walls."""
    walls = 1 - boards.clutter(rng, 2 * width, width, density)
    for climbed in range(2 * width):
        row, col = 2 * width - 1 - climbed, min(climbed, 2 * width - 1 - climbed)
        walls[row : row + 2, col] = 0
    if broken:
        walls[rng.integers(2 * width - 1), : rng.integers(width + 1)] = 1
    assert fastgrid.maze_escape(walls) == _answers.answer("maze", walls, forcing("bfs"))
    assert broken or fastgrid.maze_escape(walls)


@settings(max_examples=150)
@given(boards.RNGS, st.integers(1, 6), st.integers(1, 6))
def test_shark_agrees(rng, height, width):
    agreed_answer("shark", boards.shoal(rng, height, min(width, 25 // height)).tolist())


@pytest.mark.parametrize("shape", list(itertools.product(range(1, 7), repeat=2)))
def test_stacks_of_sharks_agree_at_every_width(shape):
    """More boards than lanes, facing every way, and with an illegal one among them."""
    rng = np.random.default_rng(shape)
    stack = np.stack([boards.shoal(rng, *shape) for _ in range(150 if np.prod(shape) <= 25 else 40)])
    stack[::3, 0, 1] = rng.integers(1, 9, len(stack[::3]))
    expected = [_answers.answer("shark", board, Control(vector_bits=0)) for board in stack]
    assert [fastgrid.shark_score(board) for board in stack] == expected
    if np.prod(shape) <= 20:
        assert [reference.shark_score(board) for board in stack[:30]] == expected[:30]
    stack[5, -1, -1], expected[5] = 9, UNREAD
    for control in (forcing("bfs"), *(Control(vector_bits=bits) for bits in VECTOR_WIDTHS)):
        answers = np.zeros(len(stack), np.int32)
        solve_stack("shark", stack, answers, control)
        assert answers.tolist() == expected


@pytest.mark.parametrize(
    "form", [list, "\n".join, lambda rows: np.array([list(row.encode()) for row in rows], "u1") % 2]
)
def test_every_cell_of_the_judges_maze_is_read_and_checked(form):
    rows = boards.rows_of(boards.clutter(np.random.default_rng(4), 8, 8, 0.25), ".#")
    outcomes = set()
    for row, col, symbol in itertools.product(range(8), range(8), ".#?"):
        changed = [*rows[:row], rows[row][:col] + symbol + rows[row][col + 1 :], *rows[row + 1 :]]
        outcomes.add(agreed_answer("maze", form(changed), routes=False))
    assert len(outcomes) > 1
    for last in ("", rows[7][1:], rows[7] + ".", "\N{FULL BLOCK}" * 8, None):
        agreed_answer("maze", [*rows[:7], last])


@pytest.mark.parametrize("shape", [(2, 6), (4, 4), (4, 6), (5, 5), (6, 6)])
def test_a_shark_makes_the_same_optimal_jumps_at_every_width(shape):
    rng, longest = np.random.default_rng(shape), 0
    for _ in range(60):
        board = boards.shoal(rng, *shape)
        jumps, *others = (_answers.route("shark", board, Control(vector_bits=bits)) for bits in VECTOR_WIDTHS)
        assert fastgrid.check("shark", board, jumps).optimal
        assert others == [jumps] * len(others)
        longest = max(longest, len(jumps))
    assert shape != (6, 6) or longest > 18, "no game is longer than the search records"


def test_largest_shark_agrees():
    assert agreed_answer("shark", boards.shoal(np.random.default_rng(1), 6, 6)) > 36


@pytest.mark.parametrize("transposed", [False, True])
def test_corridors_agree_whichever_search_finishes(transposed):
    walls = boards.serpentine(67, 131, 3)
    walls = walls.T.copy() if transposed else walls
    height, width = walls.shape
    assert agreed_answer("log", boards.with_logs(walls, (1, 1, 0), (height - 2, width - 2, 1))) > 1000
    assert agreed_answer("robot", walls) > 1000


def test_the_largest_board():
    side = 16_384
    rows = ["0" * side] * side
    assert fastgrid.robot_moves(rows) == 2 * side - 3
    rows[0], rows[-1] = "BBB" + rows[0][3:], rows[-1][3:] + "EEE"
    assert fastgrid.log_moves(rows) == 2 * side - 4
    assert fastgrid.maze_escape(["." * side] * side)
