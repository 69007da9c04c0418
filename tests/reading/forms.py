"""Good boards, and every supported way to write one down."""

import io
import json

import numpy as np
from hypothesis import strategies as st

from fastgrid._rules import read_log, read_maze, read_robot, read_shark

READERS = {"log": read_log, "robot": read_robot, "maze": read_maze, "shark": read_shark}
ANSWERS = {"log": "log_moves", "robot": "robot_moves", "maze": "maze_escape", "shark": "shark_score"}
SAMPLES = {
    "log": ["B0011", "B0000", "B0000", "11000", "EEE00"],
    "robot": ["00011", "00010", "01011", "11001", "00000"],
    "maze": ["........"] * 5 + [".#######", "#.......", "........"],
    "shark": [
        [7, 6, 2, 3, 15, 6, 9, 8],
        [3, 1, 1, 8, 14, 7, 10, 1],
        [6, 1, 13, 6, 4, 3, 11, 4],
        [16, 1, 8, 7, 5, 2, 12, 2],
    ],
}


@st.composite
def boards(draw, puzzle):
    """A board as its reader returns it. Sides of 10 and 11 make size lines that look like rows."""
    if puzzle == "shark":
        height, width = draw(st.integers(1, 4)), draw(st.integers(1, 4))
        fish = iter(draw(st.permutations(range(1, height * width + 1))))
        return [[n for _ in range(width) for n in (next(fish), draw(st.integers(1, 8)))] for _ in range(height)]
    least = {"log": 3, "robot": 2, "maze": 1}[puzzle]
    height, width = (draw(st.sampled_from([least, 3, 4, 5, 10, 11])) for _ in range(2))
    symbols = ".#" if puzzle == "maze" else "01"
    noise = np.frombuffer(draw(st.binary(min_size=height * width, max_size=height * width)), np.uint8)
    cells = np.where(noise > 180, symbols[1], symbols[0]).reshape(height, width)
    if puzzle == "log":
        for symbol, row in zip("BE", draw(st.permutations(range(height))), strict=False):
            col = draw(st.integers(0, width - 3))
            cells[row, col : col + 3] = symbol
        cells = cells.T if draw(st.booleans()) else cells
    elif puzzle == "robot":
        cells[0, :2] = "0"
    else:
        cells[-1, 0] = "."
    return ["".join(row) for row in cells]


def values(rows):
    """Nested lists, with digits as numbers."""
    return [[int(cell) if str(cell).isdigit() else cell for cell in row] for row in rows]


def joined(rows, gap):
    return [gap.join(map(str, row)) for row in rows]


def plain(rows):
    return joined(rows, "" if isinstance(rows[0], str) else " ")


def braces(rows):
    return str(values(rows)).replace("[", "{").replace("]", "}")


def saved(save, array, **options):
    file = io.BytesIO()
    save(file, array, **options)
    return file.getvalue()


def array(rows):
    return np.array([list(row) for row in rows])


# Each gives lines, which may then take a title, a fence, any line ending and any encoding.
LINE_FORMS = {
    "plain": plain,
    "lower case": lambda rows: [line.lower() for line in plain(rows)],
    "spaces": lambda rows: joined(rows, " "),
    "wide spaces": lambda rows: joined(rows, "   "),
    "no-break spaces": lambda rows: joined(rows, "\xa0"),
    "tabs": lambda rows: joined(rows, "\t"),
    "commas": lambda rows: joined(rows, ","),
    "commas and spaces": lambda rows: joined(rows, ", "),
    "trailing commas": lambda rows: [f"{line}," for line in joined(rows, ",")],
    "semicolons": lambda rows: joined(rows, ";"),
    "bars": lambda rows: [f"| {line} |" for line in joined(rows, " | ")],
    "quoted cells": lambda rows: ['"' + line + '"' for line in joined(rows, '","')],
    "quoted rows": lambda rows: [f'"{line}",' for line in plain(rows)],
    "indented": lambda rows: [f"\t \xa0{line} \u200b" for line in plain(rows)],
    "double spaced": lambda rows: [text for line in plain(rows) for text in (line, " ")],
    "markdown": lambda rows: [line.replace("#", "\\#") + "  " for line in plain(rows)],
    "markdown breaks": lambda rows: [line + "\\" for line in plain(rows)],
    "json": lambda rows: [json.dumps(values(rows))],
    "json indented": lambda rows: json.dumps(values(rows), indent=2).splitlines(),
    "json strings": lambda rows: json.dumps(plain(rows), indent=2).splitlines(),
    "json object": lambda rows: json.dumps({"board": values(rows)}, indent=1).splitlines(),
    "python": lambda rows: ["board: list[list[int]] = [  # mine", *(f"  {row},  # [x]" for row in values(rows)), "]"],
    "python tuples": lambda rows: [str(tuple(map(tuple, values(rows))))],
    "c++": lambda rows: [f"vector<vector<int>> board{braces(rows)}; /* end */"],
    "c": lambda rows: [f"int board[20][20] = {braces(rows)}; // end"],
    "java": lambda rows: [f"int[][] board = new int[][]{{{braces(rows)[1:-1].replace('{', 'new int[] {')}}};"],
    "java strings": lambda rows: [f"String[] board = {{{json.dumps(plain(rows))[1:-1]}}};"],
    "numpy str": lambda rows: np.array2string(array(rows), max_line_width=30).splitlines(),
    "numpy repr": lambda rows: repr(array(rows)).splitlines(),
}

OBJECT_FORMS = {
    "rows": lambda rows: rows,
    "row strings": plain,
    "lines of a file": lambda rows: ["\n", *(f"{line}\r\n" for line in plain(rows)), "\n", ""],
    "row bytes": lambda rows: [line.encode() for line in plain(rows)],
    "lists": values,
    "tuples": lambda rows: tuple(map(tuple, rows)),
    "csv cells": lambda rows: [[str(cell) for cell in row] for row in rows],
    "generators": lambda rows: (iter(row) for row in rows),
    "array": array,
    "array of rows": lambda rows: np.array(plain(rows)),
    "array of bytes": lambda rows: array(rows).astype("S"),
    "big-endian array": lambda rows: array(rows).astype(array(rows).dtype.newbyteorder(">")),
    "fortran array": lambda rows: np.asfortranarray(array(rows)),
    "strided array": lambda rows: array(rows)[::-1].repeat(2, axis=1)[::-1, ::2],
    "object array": lambda rows: np.array(values(rows), object),
    "masked array": lambda rows: np.ma.array(array(rows), mask=False),
    "matrix": lambda rows: array(rows).view(np.matrix),
    "list of arrays": lambda rows: list(array(rows)),
    "numpy scalars": lambda rows: [list(row) for row in array(rows)],
    "npy": lambda rows: saved(np.save, array(rows)),
    "text file": lambda rows: io.StringIO("\n".join(plain(rows))),
    "binary file": lambda rows: io.BytesIO("\n".join(plain(rows)).encode()),
    "bytearray": lambda rows: bytearray("\n".join(plain(rows)), "ascii"),
}

# These take an array of 0 and 1.
NUMBER_FORMS = {
    **{f"as {dtype}": lambda bits, dtype=dtype: bits.astype(dtype) for dtype in ("?", "u1", ">i4", "f2", "f8", "g")},
    "bools": lambda bits: bits.astype(bool).tolist(),
    "numpy bools": lambda bits: [list(row) for row in bits.astype(bool)],
    "floats": lambda bits: bits.astype(float).tolist(),
    "memoryview": memoryview,
    "packed digits": lambda bits: "\n".join(joined(bits, "")),
    "json bools": lambda bits: json.dumps(bits.astype(bool).tolist()),
    "printed ints": str,
    "printed bools": lambda bits: str(bits.astype(bool)),
    "printed floats": lambda bits: repr(bits.astype(np.float32)),
    "savetxt": lambda bits: saved(np.savetxt, bits),
    "savetxt with a header": lambda bits: saved(np.savetxt, bits, delimiter=",", header="my walls"),
    "spreadsheet exponents": lambda bits: saved(np.savetxt, bits, fmt="%.0E", delimiter=";"),
    "spreadsheet bools": lambda bits: "\n".join(joined(bits.astype(bool).tolist(), ",")).upper(),
}
