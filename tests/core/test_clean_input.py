"""The core takes clean input without the Python reader, and declines everything else to it."""

import sys

import numpy as np
import pytest
from core import boards
from core.harness import FUNCTIONS, agreed_answer
from hypothesis import given, settings
from hypothesis import strategies as st

import fastgrid

LOG = ["B0011", "B0000", "B0000", "11000", "EEE00"]
ROBOT = np.array([[0, 0, 0, 1, 1], [0, 0, 0, 1, 0], [0, 1, 0, 1, 1], [1, 1, 0, 0, 1], [0, 0, 0, 0, 0]])
MAZE = ["........"] * 5 + [".#######", "#.......", "........"]
SHARK = np.array(
    [[7, 6, 2, 3, 15, 6, 9, 8], [3, 1, 1, 8, 14, 7, 10, 1], [6, 1, 13, 6, 4, 3, 11, 4], [16, 1, 8, 7, 5, 2, 12, 2]]
)


def spaced(rows):
    return "".join(" ".join(map(str, row)) + "\n" for row in rows)


def unaligned(array):
    return np.frombuffer(b"\0" + array.tobytes(), array.dtype, offset=1).reshape(array.shape)


LOG_FORMS = [LOG, tuple(LOG), "\n".join(LOG), "5\n" + "\n".join(LOG) + "\n", spaced(LOG), np.array(LOG)]
LOG_FORMS += [np.array(LOG, "S"), np.array([list(row) for row in LOG])]
ROBOT_FORMS = [ROBOT.astype(kind) for kind in ("?", "i1", "u2", "i4", "u8", "f4", "f8")]
ROBOT_FORMS += [ROBOT.tolist(), ROBOT.astype(bool).tolist(), "5\n" + spaced(ROBOT), np.asfortranarray(ROBOT)]
ROBOT_FORMS += [ROBOT[::-1, ::-1].copy()[::-1, ::-1], ROBOT.repeat(2, axis=1)[:, ::2], unaligned(ROBOT)]
MAZE_FORMS = [MAZE, "\n".join(MAZE), [[int(cell == "#") for cell in row] for row in MAZE]]
SHARK_FORMS = [SHARK, SHARK.tolist(), spaced(SHARK), SHARK.astype("u1").reshape(4, 4, 2), np.asfortranarray(SHARK)]
CLEAN = [("log", 9, LOG_FORMS), ("robot", 7, ROBOT_FORMS), ("maze", True, MAZE_FORMS), ("shark", 33, SHARK_FORMS)]


@pytest.mark.parametrize(
    ("puzzle", "answer", "board"), [(puzzle, answer, board) for puzzle, answer, forms in CLEAN for board in forms]
)
def test_common_forms_run_no_python(puzzle, answer, board):
    function, calls = getattr(fastgrid, FUNCTIONS[puzzle]), []
    sys.setprofile(lambda frame, event, _: calls.append(frame.f_code.co_filename) if event == "call" else None)
    try:
        function(board)
    finally:
        sys.setprofile(None)
    assert [name for name in calls if "fastgrid" in name and name.endswith(".py")] == []
    assert agreed_answer(puzzle, board) == answer


@pytest.mark.parametrize("width", [3, 8, 9, 16, 17, 32, 33, 63, 64, 65, 130])
def test_a_strange_cell_is_found_in_every_column(width):
    for col in range(width):
        for stranger in (2, 128, 129, 256):
            walls = np.zeros((3, width), np.int64 if stranger == 256 else np.uint8)
            walls[2, col] = stranger
            assert agreed_answer("robot", walls) is fastgrid.BoardError
        assert agreed_answer("robot", walls.tolist()) is fastgrid.BoardError


@pytest.mark.parametrize(
    "board",
    [
        ROBOT.astype(">i4"),
        ROBOT.astype(">f8"),
        ROBOT.astype("f2"),
        ROBOT.astype(object),
        ROBOT.astype("m8[s]"),
        ROBOT * -1.0,
        np.ma.masked_equal(ROBOT, 1),
        [[0, False, 0], [True, 0, 0.0]],
        [[0, 0], "00"],
        ["00", [0, 0]],
        [[0, 0], [0]],
        [[]],
        [],
        [""],
        "",
        "\n",
        None,
        np.zeros((0, 3)),
        np.zeros(4),
        np.zeros(()),
        np.zeros((2, 2, 2)),
    ],
)
def test_other_input_is_read_as_the_reference_reads_it(board):
    for puzzle in FUNCTIONS:
        agreed_answer(puzzle, board)


@settings(max_examples=1500)
@given(st.sampled_from(CLEAN), st.data())
def test_nearly_clean_text_is_read_as_the_reference_reads_it(case, data):
    puzzle, _, forms = case
    text = data.draw(st.sampled_from([form for form in forms if isinstance(form, str)]))
    for _ in range(data.draw(st.integers(1, 2))):
        start = data.draw(st.integers(0, len(text)))
        text = (
            text[:start] + data.draw(st.text("0125BE.# \n", max_size=2)) + text[start + data.draw(st.integers(0, 2)) :]
        )
    agreed_answer(puzzle, text, routes=False)


@pytest.mark.parametrize("side", [1, 2, 10, 11, 100, 101])
def test_a_size_line_of_cell_symbols_is_still_a_size_line(side):
    rows = boards.rows_of(np.zeros((side, side), np.uint8))
    for text in (f"{side}\n" + "\n".join(rows), f"{side}\n" + spaced(rows)):
        assert agreed_answer("robot", text, routes=False) == (fastgrid.BoardError if side == 1 else 2 * side - 3)
