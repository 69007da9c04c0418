import io
import itertools
import tracemalloc

import numpy as np
import pytest
from reading.forms import LINE_FORMS, OBJECT_FORMS, READERS
from step_counting import python_steps

from fastgrid import BoardError
from fastgrid._base.limits import MAX_SIDE
from fastgrid._rules import read_log, read_robot

MILLION = 10**6


def nested(kind, depth):
    value = kind()
    for _ in range(depth):
        value = kind([value, 0])
    return value


def npy_header(shape):
    file = io.BytesIO()
    np.lib.format.write_array_header_1_0(file, {"descr": "|u1", "fortran_order": False, "shape": shape})
    return file.getvalue()


OVERSIZED = {
    "broadcast view": (lambda: np.broadcast_to(np.uint8(0), (MILLION, MILLION)), "too large"),
    "broadcast rows": (lambda: np.broadcast_to(np.array("0 " * 10_000), (MILLION,)), "too large"),
    "broadcast row in a list": (lambda: [np.broadcast_to(0, (10**12,))], "too long"),
    "one row many times": (lambda: [[0] * 20_000] * 20_000, "too large"),
    "range": (lambda: [range(10**30)], "too long"),
    "opening brackets": (lambda: "[" * 10**5, "nest too deeply"),
    "nested tuples": (lambda: [[nested(tuple, 10**5), 0]], "a list stands where a cell should be|each cell takes 2"),
    "size line that lies": (lambda: "1000000 1000000\n0 0 0 0\n", "says 1,000,000 rows"),
    "npy header past the limit": (lambda: npy_header((MILLION, MILLION)), "too large"),
    "npy header that lies": (lambda: npy_header((16_000, 16_000)), "but 0 follow"),
    "endless titles": (lambda: "title\n" * 10**5, "no board starts"),
}


@pytest.mark.parametrize("puzzle", READERS)
@pytest.mark.parametrize("kind", OVERSIZED)
def test_input_past_a_limit_is_refused_before_it_is_allocated(puzzle, kind):
    make, cause = OVERSIZED[kind]
    board = make()
    tracemalloc.start()
    try:
        with pytest.raises(BoardError, match=cause):
            READERS[puzzle](board)
        assert tracemalloc.get_traced_memory()[1] < 8 * MILLION
    finally:
        tracemalloc.stop()


def test_endless_iterators_are_refused(monkeypatch):
    monkeypatch.setattr("fastgrid._base.limits.MAX_CELLS", 1000)
    with pytest.raises(BoardError, match="too large"):
        read_robot(itertools.repeat("00"))
    with pytest.raises(BoardError, match="cells a side"):
        read_robot([itertools.repeat(0)])


def test_widest_row_is_read_and_a_wider_one_is_not():
    assert read_robot("0" * MAX_SIDE) == ["0" * MAX_SIDE]
    with pytest.raises(BoardError, match="cells a side"):
        read_robot("0" * (MAX_SIDE + 1))


def test_input_past_the_limit_on_bytes_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr("fastgrid._reading.files.MAX_FILE_BYTES", 8)
    path = tmp_path / "board.txt"
    path.write_bytes(b"00\n00\n00")
    assert read_robot(path) == ["00"] * 3
    path.write_bytes(b"00\n00\n00\n")
    for board in (path, path.read_bytes(), path.read_text(), io.BytesIO(path.read_bytes())):
        with pytest.raises(BoardError, match="the limit is 8 bytes"):
            read_robot(board)


def test_largest_board_is_read():
    rows = ["BBB0EEE".ljust(16384, "0")] + ["0" * 16384] * 16383
    assert read_log(rows) == rows


@pytest.mark.parametrize("form", [*OBJECT_FORMS, *(form for form in LINE_FORMS if not form.startswith("numpy"))])
def test_no_form_takes_a_python_step_for_each_cell(form):
    rows = ["00" + "01" * 10_000] * 2
    board = OBJECT_FORMS[form](rows) if form in OBJECT_FORMS else "\n".join(LINE_FORMS[form](rows))
    read_robot(np.zeros((2, 2)))  # The first array imports a module.
    assert python_steps(lambda: read_robot(board)) < 5_000
