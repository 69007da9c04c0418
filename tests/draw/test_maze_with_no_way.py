import pytest

from fastgrid import generate_solved, solve
from fastgrid._draw.screen import Screen
from fastgrid._draw.terminal import scene_texts

TRAPPED = ["...", "###", "...", "..."]


def test_the_frames_show_where_the_player_can_be_until_there_is_nowhere():
    assert list(scene_texts(solve("maze", TRAPPED)._scenes(), Screen())) == [
        "start\n  0 1 2\n0 . . *\n1 # # #\n2 . . .\n3 @ . .",
        "1: 2 cells\n  0 1 2\n0 . . *\n1 . . .\n2 # # #\n3 @ @ .",
        "2: no cell\n  0 1 2\n0 . . *\n1 . . .\n2 . . .\n3 # # #",
    ]


@pytest.mark.parametrize("size", [8, (20, 70)])
def test_the_cells_are_those_that_the_rules_allow(size):
    for solution in generate_solved("maze", 40, seed=0, size=size, solvable=False):
        rows = solution.board.split()
        cells = {(row, col) for row in range(len(rows)) for col in range(len(rows[0]))}
        walls = {(row, col) for row, col in cells if rows[row][col] == "#"}
        alive = {(len(rows) - 1, 0)}
        for scene in solution._scenes():
            assert set(scene.body) == alive
            steps = {(row + down, col + right) for row, col in alive for down in (-1, 0, 1) for right in (-1, 0, 1)}
            fallen = {(row + 1, col) for row, col in walls}
            alive, walls = steps & cells - walls - fallen, fallen
        assert not scene.body


@pytest.mark.parametrize("rows", [TRAPPED, ["#" * 300, *["." * 300] * 150], [*["." * 300] * 298, "#" * 300, "." * 300]])
def test_a_picture_ends_with_the_last_second(rows, tmp_path):
    solution = solve("maze", rows)
    picture = solution._repr_svg_()
    assert "No route" in picture
    assert ": no cell" in picture
    pytest.importorskip("PIL")
    solution.save(tmp_path / "maze.gif")
    assert (tmp_path / "maze.gif").read_bytes().startswith(b"GIF")
