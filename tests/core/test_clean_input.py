"""The core takes clean input without the Python reader, and declines everything else to it."""

import io
import json
import sys
from itertools import product

import numpy as np
import pytest
from core import boards
from core.harness import FUNCTIONS, agreed_answer
from hypothesis import given, settings
from hypothesis import strategies as st
from reading import forms as written

import fastgrid
from fastgrid import _answers, reference
from fastgrid._core.base.call import VECTOR_WIDTHS, Control
from fastgrid._puzzles import PUZZLES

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


def line_forms(lines, size):
    """The ways in which a file's lines reach a program."""
    for top in ([], [size]):
        for ending in ("\n", "\r\n", "\r", " \n", "\t \r\n"):
            ended = [line + ending for line in top + lines]
            text = "".join(ended)
            yield from (ended, [*ended, ending, ""], [line.encode() for line in ended], [*ended[:-1], lines[-1]])
            yield from (text, text.rstrip(), text + ending * 2, ending + text, text.encode(), text.encode("utf-8-sig"))
        yield "".join(line + " " * (index % 3) + "\n" for index, line in enumerate(top + lines))


def cell_forms(rows, size):
    yield from line_forms(rows, size)
    for gap in (" ", ",", ", ", "\t"):
        yield from line_forms([gap.join(row) for row in rows], size)
    yield from ([list(row) for row in rows], tuple(map(tuple, rows)), [" ".join(row).split() for row in rows])


def literals(values):
    text = json.dumps(values)
    return [text, text.replace(" ", ""), text.replace("], ", "],\r\n  ") + "\n", f"[\n {text[1:-1]}\n]", text.encode()]


LOG_FORMS += [*cell_forms(LOG, "5"), written.values(LOG), [["B", "0", "0", "1", "1"], *map(list, LOG[1:])]]
ROBOT_FORMS += [*cell_forms(boards.rows_of(ROBOT), "5 5"), *literals(ROBOT.tolist()), str(ROBOT)]
MAZE_FORMS += [*cell_forms(MAZE, "8"), *cell_forms([row.replace(".", "0").replace("#", "1") for row in MAZE], "8")]
SHARK_FORMS += [*line_forms(spaced(SHARK).splitlines(), "4"), *literals(SHARK.tolist()), spaced([SHARK.flat])]
SHARK_FORMS += [SHARK.reshape(4, 4, 2).tolist(), *literals(SHARK.reshape(4, 4, 2).tolist()), SHARK.ravel().tolist()]
SHARK_FORMS += [SHARK.astype(str).tolist()]
CLEAN = [("log", 9, LOG_FORMS), ("robot", 7, ROBOT_FORMS), ("maze", True, MAZE_FORMS), ("shark", 33, SHARK_FORMS)]


def python_run_by(function, *arguments):
    """The result, and the names of the package's Python functions that ran."""
    codes = []
    sys.setprofile(lambda frame, event, _: codes.append(frame.f_code) if event == "call" else None)
    try:
        result = function(*arguments)
    finally:
        sys.setprofile(None)
    return result, {code.co_name for code in codes if "fastgrid" in code.co_filename and code.co_filename[-3:] == ".py"}


def without_the_reader(function, *arguments):
    result, names = python_run_by(function, *arguments)
    assert not names & {"read_board", "play"}, arguments
    return result


@pytest.mark.parametrize(("puzzle", "answer", "forms"), CLEAN, ids=FUNCTIONS)
def test_common_forms_run_no_python(puzzle, answer, forms):
    for board in forms:
        assert python_run_by(getattr(fastgrid, FUNCTIONS[puzzle]), board) == (answer, set()), board
        assert agreed_answer(puzzle, board, routes=False) == answer


@pytest.mark.parametrize(("puzzle", "answer", "forms"), CLEAN, ids=FUNCTIONS)
def test_solve_check_and_batch_take_common_forms_without_the_reader(puzzle, answer, forms):
    expected = fastgrid.solve(puzzle, forms[0])
    for board in forms:
        assert without_the_reader(fastgrid.solve, puzzle, board) == expected
        assert without_the_reader(fastgrid.check, puzzle, board, expected.moves).optimal
    for given_boards in (forms, iter(forms)):
        answers, names = python_run_by(lambda many: fastgrid.batch(puzzle, many, workers=1), given_boards)
        assert answers.tolist() == [answer] * len(forms)
        # A short batch of sharks is tried once as the rows of one board.
        assert "read_board" not in names or (puzzle == "shark" and given_boards is not forms)


@pytest.mark.parametrize(("puzzle", "answer", "forms"), CLEAN, ids=FUNCTIONS)
def test_files_and_wrapped_arrays_do_not_reach_the_reader(puzzle, answer, forms, tmp_path):
    class Wrapper:
        def __array__(self, dtype=None, copy=None):
            return np.array(forms[0])

    function, path = getattr(fastgrid, FUNCTIONS[puzzle]), tmp_path / "board.txt"
    for data in [form for form in forms if isinstance(form, bytes)][::5]:
        path.write_bytes(data)
        for board in (path, io.BytesIO(data), io.StringIO(data.decode("utf-8-sig")), bytearray(data)):
            assert without_the_reader(function, board) == answer
    assert without_the_reader(function, Wrapper()) == without_the_reader(function, np.ma.array(forms[0])) == answer


@pytest.mark.parametrize("gap", [" ", ", "])
@pytest.mark.parametrize("width", [2, 17, 33, 70])
def test_a_strange_gap_is_found_in_every_column(gap, width):
    row = gap.join("0" * width)
    for index, bits in product(range(1, len(row) - 1), {VECTOR_WIDTHS[0], VECTOR_WIDTHS[-1]}):
        with pytest.raises(fastgrid.BoardError):
            _answers.answer("robot", f"{row}\n{row[:index]}x{row[index + 1 :]}", Control(vector_bits=bits))


@pytest.mark.parametrize("width", [3, 8, 9, 16, 17, 32, 33, 63, 64, 65, 130])
def test_a_strange_cell_is_found_in_every_column(width):
    for col in range(width):
        for stranger in (2, 128, 129, 256):
            walls = np.zeros((3, width), np.int64 if stranger == 256 else np.uint8)
            walls[2, col] = stranger
            assert agreed_answer("robot", walls) is fastgrid.BoardError
        assert agreed_answer("robot", walls.tolist()) is fastgrid.BoardError


@pytest.mark.parametrize(("free", "wall"), [(".", "#"), (0, 1), (False, True)])
def test_every_cell_of_the_judges_maze_is_read_from_nested_lists(free, wall):
    for row, col in np.ndindex(8, 8):
        board = [[wall if at == 2 else free] * 8 for at in range(8)]
        board[row][col] = free if row == 2 else wall
        assert agreed_answer("maze", board) == agreed_answer("maze", np.array(board) == wall)
        board[row][col] = "x"
        assert agreed_answer("maze", board) is fastgrid.BoardError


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


def outcome(function, *arguments):
    try:
        return function(*arguments)
    except fastgrid.BoardError as error:
        return str(error)


def assert_read_alike(puzzle, board):
    rules = PUZZLES[puzzle]
    expected = outcome(lambda: rules.write(rules.read(board)))
    assert outcome(lambda: fastgrid.solve(puzzle, board).board) == expected, board


def mistyped(data, text):
    for _ in range(data.draw(st.integers(0, 2))):
        start = data.draw(st.integers(0, len(text)))
        typed = data.draw(st.text("0125BE.# \n\r\t,[]\0", max_size=2))
        text = text[:start] + typed + text[start + data.draw(st.integers(0, 2)) :]
    return text


@settings(max_examples=1000)
@given(st.sampled_from(CLEAN), st.data())
def test_nearly_clean_text_is_read_as_the_reference_reads_it(case, data):
    puzzle, _, forms = case
    text = mistyped(data, data.draw(st.sampled_from([form for form in forms if isinstance(form, str)])))
    name = FUNCTIONS[puzzle]
    assert outcome(getattr(fastgrid, name), text) == outcome(getattr(reference, name), text)


@settings(max_examples=600)
@given(st.sampled_from(list(FUNCTIONS)), st.data())
def test_the_core_and_the_reader_agree_on_any_board_in_any_form(puzzle, data):
    rows = data.draw(written.boards(puzzle))
    lines = written.LINE_FORMS[data.draw(st.sampled_from(["plain", "spaces", "commas and spaces", "json"]))](rows)
    size = data.draw(st.sampled_from([f"{len(rows)}", f"{len(rows)} {len(rows[0]) // (1 + (puzzle == 'shark'))}"]))
    lines = [line + data.draw(st.sampled_from(["\n", "\r\n", " \n"])) for line in [size, *lines]]
    lines = lines[data.draw(st.booleans()) :]
    index = data.draw(st.integers(0, len(lines) - 1))
    lines[index] = mistyped(data, lines[index])
    for board in (
        lines,
        "".join(lines),
        "".join(lines).encode(),
        [line.split() for line in lines],
        written.values(rows),
    ):
        assert_read_alike(puzzle, board)
    assert_read_alike(puzzle, [list(line.strip()) for line in lines])


@pytest.mark.parametrize("side", [1, 2, 10, 11, 100, 101])
def test_a_size_line_of_cell_symbols_is_still_a_size_line(side):
    rows = boards.rows_of(np.zeros((side, side), np.uint8))
    for text in (f"{side}\n" + "\n".join(rows), f"{side}\n" + spaced(rows)):
        assert agreed_answer("robot", text, routes=False) == (fastgrid.BoardError if side == 1 else 2 * side - 3)
