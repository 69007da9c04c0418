import re
from itertools import permutations

import numpy as np
import pytest
from reading.forms import READERS, SAMPLES, plain, saved

import fastgrid
from fastgrid import BoardError
from fastgrid._reading import Format, Symbols, read_board
from fastgrid._rules import read_log, read_maze, read_robot, read_shark

LOG, ROBOT, MAZE, SHARK = ("\n".join(plain(rows)) + "\n" for rows in SAMPLES.values())
SHARK_LINE = SHARK.replace("\n", " ")


def refuses(read, board, cause):
    with pytest.raises(BoardError, match=re.escape(cause)):
        read(board)


@pytest.mark.parametrize("puzzle", READERS)
@pytest.mark.parametrize(
    "title",
    ["# Test 1", "### Test 1", "Input", "Sample", "Maze", "Case #1:", "Example (1)", "[Input]", "// board", "sep=;"],
)
def test_title_is_passed_over(puzzle, title):
    assert READERS[puzzle]("\n".join([title, *plain(SAMPLES[puzzle])])) == SAMPLES[puzzle]


@pytest.mark.parametrize(
    ("read", "text"),
    [
        (read_maze, "...x....\n" + MAZE),
        (read_maze, "...xy...\n" + MAZE),
        (read_maze, "xxxxxxxx\n" + MAZE),
        (read_maze, "SSxS.SxA\n" + MAZE),
        (read_log, "BOOOO\n" + LOG),
        (read_robot, "OOlOl\n" + ROBOT),
        (read_robot, "-----\n" + ROBOT),
        (read_robot, "nan nan 0\n0 0 0"),
        (read_robot, "#DIV/0!,0,0\n0,0,0"),
        (read_robot, "#VALUE!,#VALUE!,0\n0,0,0"),
        (read_robot, "unknown 0 0\n0 0 0"),
        (read_robot, "00011 // the first row\n" + ROBOT),
        (read_robot, "0 0 0 <- the robot starts here\n0 0 0"),
        (read_log, "Sample input: B0011\n" + LOG[6:]),
        (read_robot, "a,b,c\n0,0,0"),
    ],
)
def test_mistyped_first_row_is_not_a_title(read, text):
    refuses(read, text, "line 1, ")


@pytest.mark.parametrize(
    ("read", "text", "rows"),
    [
        (read_robot, "10\n" + "0000000000\n" * 10, ["0000000000"] * 10),
        (read_robot, "1 2\n00", ["00"]),
        (read_robot, "2,2,,\n0,0,,\n0,0,,\n,,,", ["00", "00"]),
        (read_robot, "2\n[[0, 0], [0, 1]]", ["00", "01"]),
        (read_robot, "2\n```\n00\n01\n```", ["00", "01"]),
        (read_robot, "```\n0 0\n```", ["00"]),
        (read_maze, "1\n.", ["."]),
        (read_maze, "1\n0", ["#", "."]),
        (read_maze, "1 1\n0 0", ["##", ".."]),
        (read_maze, "10\n" + "00\n" * 10, ["#."] + [".."] * 10),
        (read_shark, "1 1", [[1, 1]]),
        (read_shark, "2 1\n1 5", [[2, 1], [1, 5]]),
        (read_shark, "4\n" + SHARK_LINE, SAMPLES["shark"]),
    ],
)
def test_first_line_is_a_size_unless_it_is_also_a_row(read, text, rows):
    assert read(text) == rows


@pytest.mark.parametrize(
    ("read", "text", "cause"),
    [
        (read_log, "4\n" + LOG, "says 4 rows, but 5 follow"),
        (read_log, "5 6\n" + LOG, "says 6 columns, but the rows have 5"),
        (read_robot, "2\n000\n000", "says 2x2, but the board is 2x3; write '2 3'"),
        (read_robot, "1100\n" + ROBOT, "if this line is a row, it needs 5 cells"),
        (read_robot, "3\n[[0, 0], [0, 0]]", "says 3 rows, but 2 follow"),
        (read_robot, "5", "no rows follow"),
        (read_shark, "1 16\n" + SHARK_LINE, "says 1 row, but 4 follow"),
    ],
)
def test_size_line_that_disagrees_is_an_error(read, text, cause):
    refuses(read, text, cause)


@pytest.mark.parametrize("puzzle", READERS)
@pytest.mark.parametrize("between", ["\n", "\nTest 2\n", "5\n", "```\n```\n"])
def test_two_boards_are_an_error(puzzle, between):
    text = "\n".join(plain(SAMPLES[puzzle])) + "\n"
    with pytest.raises(BoardError, match=r"second board|one (shark )?board"):
        READERS[puzzle](text + between + text)


def test_two_literals_are_an_error():
    refuses(read_robot, "[[0, 0]]\n[[0, 0]]", "line 2, column 1: a second board")
    refuses(read_robot, '["000", "000"]\n["000", "000"]', "line 2, column 1: a second board")
    refuses(read_robot, "[[[0, 0]], [[0, 0]]]", "one board at a time")


def test_stray_blank_line_is_passed_over_where_it_cannot_part_two_boards():
    assert read_robot("000\n\n000\n000") == ["000"] * 3
    assert read_robot("3 2\n00\n\n00\n00") == ["00"] * 3
    assert read_log("BBB0\n\n0000\nEEE0") == ["BBB0", "0000", "EEE0"]
    refuses(read_robot, "00\n\n00\n00", "put the size line '3 2' first")


@pytest.mark.parametrize("puzzle", READERS)
@pytest.mark.parametrize("after", ["9", "0", "1", "Output: 9", "```\n00000"])
def test_text_after_the_board_is_an_error(puzzle, after):
    lines = [*plain(SAMPLES[puzzle]), *after.splitlines()]
    refuses(READERS[puzzle], "\n".join(lines), f"line {len(lines)}, ")


@pytest.mark.parametrize(
    "text",
    [
        "[0, 0]\n[0, 1]",
        "[0.0, 0.0],\n[0.0, 1.0],",
        "['0', '0']\n['0', '1']",
        "[['00'], ['01']]",
        "Input: [0, 0]\n[0, 1]",
        "int[,] board = new int[2, 2] {{0, 0}, {0, 1}};",
        "Input: grid = [[0,0],[0,1]]",
        "import numpy as np\nboard = np.array([[0, 0], [0, 1]], np.int8)",
        "int[][] board =\n{\n  {0, 0}, // top\n  {0, 1}\n};",
        'board = """\n00\n01\n"""',
        "00\n01\n\x1a",
    ],
)
def test_source_code_around_the_rows_is_passed_over(text):
    assert read_robot(text) == ["00", "01"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("0,0,0\n0,,0", "line 2, column 3: this cell is empty"),
        ("0\t\t0\t0\n0\t\t0\t0", "line 1, column 3: this cell is empty"),
        (",0,0\n0,0,0\n1,0,0", "line 1, column 1: this cell is empty"),
        (",1,0\n0,0,0\n1,0,0", "line 1, column 1: this cell is empty"),
        (",0,1,2\n0,0,0,0\n1,0,7,0", "line 3, column 5: '7' is not a robot cell"),
        ("0 1\n0 0 0\n1 0 0", "the size line says 0 rows"),
        ("0 0 0\n# 0 0", "line 2, column 1: '#' is not a robot cell"),
        ("0 0 0\n# the end\n0 0 0", "line 3, column 1: there is text after the board"),
        ("0000\n0000\n\n0000\n0000", "line 4, column 1: a second board may start here"),
        ("0,0\n,\n0,0", "line 2, column 1: the cells of this row are empty"),
        ("[[0, 0], [0, , 0]]", "this cell is empty"),
        ("0,0;1,0\n0,0;0,0", "line 1, column 1: '0,0' is not a robot cell"),
        ("0 0 10\n0 0 0 0", "line 1, column 5: '10' is not a robot cell"),
        ("[[0], [10]]", "line 1, column 8: '10' is not a robot cell"),
        ("0 0.5", "line 1, column 3: '0.5' is not a robot cell"),
        ("000 000 000", "put each row on its own line"),
        ("Title\r\n\r\n  0, 0\r\n  0, 7", "line 4, column 6: '7'"),
        ("00\n0\uff11", "(fullwidth digit one)"),
        ("00\n0\x1b[31m", r"'\x1b' is not a robot cell"),
        ("[[0, 0], [0, 0]", "line 1, column 1: this '[' is never closed"),
        ("[[0, 0), [0, 0]]", "line 1, column 7: ']' should stand here"),
        ("[[0, 0]] * 3", "text after the board: '* 3'"),
        ("np.array([[0, 0, 0]]).T", "text after the board"),
        ("[[0, 0], __import__('os')]", "a row in brackets or quotes should start here"),
        ("[0, 0, 0, 0]", "one flat list"),
        ("[]", "the board is empty"),
        ("0\n0", "one cell wide"),
        (str(np.zeros((50, 50), int)), "left out in printing"),
        (str(np.zeros((1000, 2), int)), "left out in printing"),
        (str(np.zeros((2, 1000), int)), "left out in printing"),
        (b"PK\x03\x04rest", "zip archive"),
        (saved(np.save, np.array([[0, None]])), "need no pickle"),
        (saved(np.save, np.zeros((2, 2)))[:-1], "promises 32 bytes"),
    ],
    ids=lambda value: ascii(value[:30]),
)
def test_error_names_the_cause_and_the_place(text, cause):
    refuses(read_robot, text, cause)


@pytest.mark.parametrize(
    ("read", "text", "cause"),
    [
        (read_log, "BBBB\nEEE0", "line 1, column 4: this is a fourth B"),
        (read_log, "BB0\nEEE", "only 2 B"),
        (read_log, "00BB\nB000\nEEE0", "straight, unbroken line"),
        (read_maze, "M..\n...", "line 1, column 1: 'M' may only mark the start"),
        (read_maze, "..A\n..A", "line 2, column 3: 'A' may only mark the goal"),
        (read_maze, "...\n..0\n...", "line 2, column 3: '0' mixes two ways"),
        (read_maze, ".\\#\\#x\n....", "line 1, column 6: 'x'"),
        (read_shark, "1 1 2", "each cell takes 2"),
        (read_shark, "1 1.5", "line 1, column 3: '1.5' is not a whole number"),
        (read_shark, "[[[1, 1], [2, 9]]]", "line 1, column 15: fish 2 has direction 9"),
        (read_shark, "[[[1, 1, 2], [2]]]", "this cell has 3 numbers"),
        (read_shark, SHARK_LINE.replace("16 1", "16 9"), "line 1, column 57: fish 16 has direction 9"),
    ],
)
def test_board_must_keep_its_puzzles_rules(read, text, cause):
    refuses(read, text, cause)


@pytest.mark.parametrize(
    ("encoding", "title"),
    [("cp949", "\uc608\uc81c"), ("shift_jis", "\u5165\u529b\u4f8b"), ("gbk", "\u8f93\u5165"), ("cp1252", "Entr\xe9e")],
)
def test_title_may_be_in_a_code_page(encoding, title):
    assert read_log(f"{title} 1\n{LOG}".encode(encoding)) == SAMPLES["log"]


@pytest.mark.parametrize("encoding", ["utf-16", "utf-32"])
@pytest.mark.parametrize("title", ["예제 입력 1", "入力例1", "例子", "Пример", "Entrée"])
def test_title_may_be_in_a_wide_encoding(encoding, title):
    assert read_robot(f"{title}\n000\n010".encode(encoding)) == ["000", "010"]


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
@pytest.mark.parametrize("title", ["第一关", "上层", "不可达", "れい"])
def test_half_a_letter_is_no_line_feed_or_cell_after_a_byte_order_mark(encoding, title):
    assert read_robot(f"\ufeff{title}\n000\n010".encode(encoding)) == ["000", "010"]


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("title", ["예제", "가나다", "入力例1", "Пример"])
def test_unmarked_utf16_that_starts_with_another_script_is_named(encoding, title):
    refuses(read_robot, f"{title}\n00\u3000\n01\u3000\n".encode(encoding), "UTF-16 with no byte-order mark")


@pytest.mark.parametrize("read", [read_robot, fastgrid.robot_moves])
@pytest.mark.parametrize("place", [0, 2, 3, 4, 6, 7, 8])
def test_a_stray_zero_byte_is_never_dropped(read, place):
    board = b"000\n000\n"
    refuses(read, board[:place] + b"\0" + board[place:], "save the file as UTF-8")


def test_a_wide_file_that_is_cut_off_is_named():
    refuses(read_robot, "00\n00".encode("utf-16")[:-1], "not valid UTF-8 or UTF-16")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32"])
def test_ideographic_space_is_no_cell(encoding):
    assert read_robot("\u3000\u300000\u3000\n\u3000\u300001\u3000\n".encode(encoding)) == ["00", "01"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_size_line_may_have_a_times_sign(encoding):
    assert read_robot("1\xd72\n00".encode(encoding)) == ["00"]


@pytest.mark.parametrize("encoding", ["utf-16", "cp949"])
@pytest.mark.parametrize("width", [2, 3, 8])
def test_first_row_with_a_garbled_cell_is_no_title(encoding, width):
    refuses(read_robot, ("0" * (width - 1) + "\uff11" + f"\n{'0' * width}" * 2).encode(encoding), "line 1, ")


@pytest.mark.parametrize(
    "board",
    [b"000\n0\xe90", b"\xa0000\n\xa0000", b"0\xa00\xa00\n0 0 0", b"\xa1\xa1\xa1\xa100\n00", [b"000", b"0\xe90"]],
    ids=ascii,
)
def test_a_code_page_among_the_cells_is_named(board):
    refuses(read_robot, board, "as in a code page, so save the file as UTF-8")


@pytest.mark.parametrize("text", ["지도 = [[0,0,0]]", '{"지도": [[0,0,0]]}', "[[0,0,0]] # 지도", "0 0 0\n# 지도"])
def test_a_code_page_in_a_name_or_a_comment_is_harmless(text):
    assert read_robot(text.encode("cp949")) == ["000"]


@pytest.mark.parametrize("puzzle", READERS)
@pytest.mark.parametrize("name", ["board.txt", "1.in", "tests/input", r"C:\boards\one.csv"])
def test_file_name_as_a_str_gets_a_hint(puzzle, name):
    refuses(READERS[puzzle], name, "pathlib.Path")


@pytest.mark.parametrize(
    ("puzzle", "other"),
    [pair for pair in permutations(READERS, 2) if pair != ("maze", "robot")],
)
def test_board_of_another_puzzle_gets_a_hint(puzzle, other):
    for board in (SAMPLES[other], "\n".join(plain(SAMPLES[other]))):
        refuses(READERS[puzzle], board, f"this looks like a {other} board")


def test_robot_on_a_wall_is_not_taken_for_a_maze():
    with pytest.raises(BoardError, match=r"is a wall$"):
        read_robot("01\n00")


def test_fifth_puzzle_needs_only_a_format():
    def finish(table):
        if "@" not in table.rows[0]:
            raise table.error(0, 0, "the keeper must start in the top row")
        return table.rows

    form = Format(Symbols("sokoban", "@$-#", advice="@, $, - or #"), finish)
    assert read_board("Level 1\n2\n@;$\n-;#", form) == ["@$", "-#"]
    refuses(lambda text: read_board(text, form), "\n --\n @$", "line 2, column 2: the keeper")


def test_a_line_of_generated_json_is_named_as_such():
    with pytest.raises(BoardError, match=r'JSON object.*its "board"'):
        fastgrid.log_moves('{"board": "3\\nBBB\\n000\\nEEE\\n", "answer": 2}')
