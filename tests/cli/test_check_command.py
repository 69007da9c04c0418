from pathlib import Path

import pytest
from cli.running import fastgrid, refusal


@pytest.fixture(autouse=True)
def _open_board(tmp_path):
    (tmp_path / "open.txt").write_text("BBB\n000\nEEE\n")


@pytest.mark.parametrize("moves", [["D", "D"], ["D D"], ["d,d"]])
def test_optimal_moves_pass_however_they_are_split(moves):
    assert fastgrid("check", "log", "open.txt", *moves) == (0, "optimal: 2 moves\n", "")


@pytest.mark.parametrize(
    ("moves", "reason"),
    [("D T T D", "not optimal"), ("U", "move 1"), ("D", "not finished"), ("", "there is a way"), ("\x1b", r"\x1b")],
)
def test_a_fault_is_named_and_exits_with_1(moves, reason):
    status, out, err = fastgrid("check", "log", "open.txt", *moves.split())
    assert (status, err) == (1, "")
    assert reason in out


def test_no_moves_are_right_where_there_is_no_way_or_no_need():
    assert fastgrid("check", "log", "blocked.txt").status == 0
    assert fastgrid("check", "shark", "-", stdin="1 1 2 1").status == 0


def test_stdin_holds_the_board_or_the_moves():
    assert fastgrid("check", "log", "-", "D", "D", stdin=Path("open.txt").read_text()).status == 0
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        assert fastgrid("check", "log", "open.txt", "-", stdin="D\r\nD\r\n".encode(encoding)).status == 0
    assert "not both" in refusal("check", "log", "-", "-")


def test_a_bad_board_is_bad_input_and_not_a_fault():
    assert "missing.txt" in refusal("check", "log", "missing.txt", "D")
    assert "log.txt" in refusal("check", "maze", "log.txt", "U")


@pytest.mark.parametrize("moves", ["['D', 'D']", '["D","D"]', "[D, D]", "('D', 'D')", '{"D", "D"}'])
def test_moves_may_be_a_list_as_a_program_prints_it(moves):
    assert fastgrid("check", "log", "-", moves, stdin="BBB\n000\nEEE\n") == (0, "optimal: 2 moves\n", "")


def test_moves_may_run_together():
    assert fastgrid("check", "log", "-", "DD", stdin="BBB\n000\nEEE\n").out == "optimal: 2 moves\n"
