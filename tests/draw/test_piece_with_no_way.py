"""A log or a robot with no way shows where it can get to, and a small board has its numbers."""

from xml.etree import ElementTree

import pytest

from fastgrid import generate_solved, play, solve
from fastgrid._base.scene import REACHED_LYING, REACHED_UPRIGHT
from fastgrid._draw.canvas import palette
from fastgrid._draw.canvas.shapes import Bitmap
from fastgrid._draw.screen import Screen
from fastgrid._draw.terminal import scene_texts, why_no_way

FENCED = ["BBB00", "00010", "00000", "11111", "EEE00"]


def texts(svg):
    return [element.text for element in ElementTree.fromstring(svg).findall(".//{*}text")]


def test_the_frame_marks_each_cell_by_how_the_log_can_cover_it():
    scenes = list(solve("log", FENCED)._scenes())
    assert list(scene_texts(scenes, Screen())) == [why_no_way(scenes)]
    assert why_no_way(scenes).splitlines() == [
        "start, and where it can get to: - lying, | upright, + both",
        "  0 1 2 3 4",
        "0 @ @ @ - -",
        "1 + + + # .",
        "2 + + + - -",
        "3 # # # # #",
        "4 * * * . .",
    ]


@pytest.mark.parametrize("puzzle", ["log", "robot"])
def test_the_marks_are_the_cells_that_play_can_cover(puzzle):
    for solution in generate_solved(puzzle, 20, seed=1, size=(6, 7), solvable=False, workers=1):
        (scene,) = solution._scenes()
        expected = scene.reach * 0
        seen, waiting = set(), [play(puzzle, solution.board)]
        for position in waiting:
            if (body := position._scene().body) not in seen:
                seen.add(body)
                waiting += map(position.after, position.moves)
                for cell in body:
                    expected[cell] |= REACHED_LYING if body[0][0] == body[1][0] else REACHED_UPRIGHT
        assert scene.reach.tolist() == expected.tolist()


def test_the_picture_says_what_the_marks_are():
    assert texts(solve("log", FENCED)._repr_svg_())[:2] == ["No route", "Where it can get to, lying or upright"]


def test_a_large_picture_tints_the_cells():
    rows = ["BBB" + "0" * 197, *["0" * 200] * 49, "1" * 200, *["0" * 200] * 148, "EEE" + "0" * 197]
    (bitmap,) = [shape for shape in solve("log", rows)._artist().still().shapes if isinstance(shape, Bitmap)]
    assert (bitmap.pixels == bitmap.colours.index(palette.REACH)).sum() == 50 * 200


def test_columns_past_nine_have_their_tens_above():
    assert str(play("log", ["BBB000000EEE"])).splitlines()[1:] == [
        "                      1 1",
        "  0 1 2 3 4 5 6 7 8 9 0 1",
        "0 @ @ @ . . . . . . * * *",
    ]


@pytest.mark.parametrize(("width", "numbers"), [(30, 31), (31, 0)])
def test_only_a_small_board_has_numbers(width, numbers):
    position = play("log", ["BBBEEE".ljust(width, "0")])
    assert sum(map(str.isdecimal, texts(position._repr_svg_()))) == numbers
    assert any(map(str.isdecimal, str(position))) == bool(numbers)
