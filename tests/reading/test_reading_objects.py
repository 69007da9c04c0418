import re
import subprocess
import sys
import threading

import numpy as np
import pytest
from reading.forms import SAMPLES

import fastgrid
from fastgrid import BoardError, reference
from fastgrid._base.arrays import as_plain_array
from fastgrid._rules import read_robot, read_shark

SHARK = np.array(SAMPLES["shark"])
both = pytest.mark.parametrize("module", [fastgrid, reference], ids=["core", "reference"])


@both
@pytest.mark.parametrize(
    ("board", "cause"),
    [
        (None, "None is not a board"),
        (5, "5 is not a board"),
        ({"00", "01"}, "type set is not a board"),
        ({0: "00"}, "type dict is not a board"),
        ([], "the board is empty"),
        ([[]], "row 0, column 0: this row is empty"),
        ([0, 0, 0, 0], "0 is not a row"),
        ([[0, 0], None], "row 1, column 0: None is not a row"),
        ([[0, 0], {0, 1}], "type set is not a row"),
        ([[0, 0], [0]], "row 1, column 1: this row has 1 cell, but the first row has 2"),
        ([[0, 0], [0, 2]], "row 1, column 1: 2 is not a robot cell"),
        ([[0, 0], [0, 256]], "256 is not a robot cell"),
        ([[0, 0], [0, 48]], "48 is not a robot cell"),
        ([[0, 0], [0, 0.5]], "0.5 is not a robot cell"),
        ([[0, 0], [0, 10**5000]], "a huge number is not a robot cell"),
        ([[0, 0], [0, ""]], "this cell is empty"),
        ([[0, 0], [0, ...]], "left out"),
        ([[[0, 0], [0, 0]]], "a list stands where a cell should be"),
        (["00", "", "00"], "row 1, column 0: this row is empty"),
        (["abc", "000"], "row 0, column 0: 'a' is not a robot cell"),
        (["3", "00", "00"], "row 0: the size line says 3 rows, but 2 follow"),
        (["0 0\n0 0"], "this row holds several lines"),
        (np.array([[0, 0], [0, np.nan]]), "row 1, column 1: nan is not a robot cell"),
        (np.array([[0, 0], [0, 256]], np.int16), "row 1, column 1: 256"),
        (np.array([["0", "0"], ["0", ""]]), "row 1, column 1: this cell is empty"),
        (np.array([["0", ",", "0"]]), "row 0, column 1: ','"),
        (np.array([[0, 0], [None, 0]]), "row 1, column 0: None"),
        (np.ma.array([[0, 0], [0, 0]], mask=[[0, 0], [1, 0]]), "row 1, column 0: this cell is masked"),
        (list(np.ma.array([[0, 0], [0, 0]], mask=[[0, 0], [1, 0]])), "row 1, column 0: "),
        (np.zeros((2, 2), complex), "an array of complex128"),
        (np.zeros((2, 2), "m8[ns]"), "an array of timedelta64"),
        (np.zeros(4), "shape (4,)"),
        (np.zeros((2, 2, 2)), "shape (2, 2, 2)"),
        (np.array(0), "shape ()"),
        (np.zeros((0, 3)), "the board is empty"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_object_gets_a_clear_error(module, board, cause):
    with pytest.raises(BoardError, match=re.escape(cause)):
        module.robot_moves(board)


@both
@pytest.mark.parametrize(
    "board",
    [SHARK.reshape(4, 4, 2), SHARK.reshape(4, 4, 2).tolist(), SHARK.ravel(), SHARK.ravel().tolist(), SHARK * 1.0],
)
def test_shark_takes_pairs_and_32_numbers_in_a_row(module, board):
    assert module.shark_score(board) == module.shark_score(str(board)) == 33


@pytest.mark.parametrize("board", [SHARK.reshape(1, 16, 2), SHARK.reshape(16, 2), SHARK.reshape(2, 16)])
def test_shark_is_never_refolded_from_another_shape(board):
    for form in (board, board.tolist(), str(board)):
        with pytest.raises(BoardError, match="6 cells a side"):
            read_shark(form)


def test_shark_errors_count_columns_in_cells():
    with pytest.raises(BoardError, match="row 0, column 1: fish 2 has direction 9"):
        read_shark([[(1, 1), (2, 9)]])


def test_list_that_changes_while_it_is_read_gives_rows_or_an_error():
    board = [[0] * 50 for _ in range(50)]
    done = threading.Event()

    def meddle():
        while not done.is_set():
            board[25][:] = [0, "x"]
            board.append(board.pop())
            board[25][:] = [0] * 50

    thread = threading.Thread(target=meddle)
    thread.start()
    try:
        for _ in range(100):
            try:
                rows = read_robot(board)
            except BoardError:
                continue
            assert set(rows) == {"0" * 50}
    finally:
        done.set()
        thread.join()


def test_text_and_lists_are_read_without_numpy():
    code = "import sys, fastgrid.reference as r; r.robot_moves('[[0,0]]'); r.robot_moves([[0,0]]); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "fastgrid._reading" in modules
    assert "numpy" not in modules


@pytest.mark.parametrize(
    "rows",
    [
        [[0, 255]],
        [[0, 256]],
        [[-1, 0]],
        [[True, False]],
        [[True, 2]],
        [[1, 0.5]],
        [[[1, 2]], [[3, 4]]],
        [[1], [2]],
        [[]],
    ],
    ids=str,
)
def test_nested_lists_of_numbers_become_the_array_that_numpy_makes(rows):
    array = as_plain_array(rows)
    assert (array.tolist(), array.dtype.kind) == (rows, np.array(rows).dtype.kind)


@pytest.mark.parametrize("hidden", [np.ma.masked, np.ma.array(1, mask=True), np.ma.array(True, mask=True)])
def test_a_masked_cell_among_plain_numbers_keeps_its_mask(hidden):
    assert as_plain_array([[1, 2], [hidden, 3]]).tolist() == [[1, 2], [None, 3]]


@pytest.mark.parametrize("dtype", ["Int64", "Float64"])
@pytest.mark.parametrize("column", ["Series", "array"])
def test_na_in_a_row_of_pandas_is_masked(column, dtype):
    make = getattr(pytest.importorskip("pandas"), column)
    assert as_plain_array([make([1, None], dtype=dtype), [2, 3]]).tolist() == [[1, None], [2, 3]]
