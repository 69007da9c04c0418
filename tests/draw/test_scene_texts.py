import re

from draw import films

from fastgrid._draw.screen import Screen, can_show_arrows
from fastgrid._draw.terminal import scene_texts


def texts(film, **screen):
    return list(scene_texts(film.scenes, Screen(**screen)))


def test_a_text_shows_body_goal_and_walls():
    assert texts(films.turning_log())[1:] == [
        "1: R\n. . * . #\n. @ @ @ .\n. . * . .",
        "2: T\n. . @ . #\n. . @ . .\n. . @ . .",
    ]


def test_walls_fall_and_vanish():
    assert [text.count("#") for text in texts(films.falling_maze())] == [
        1,
        1,
        1,
        0,
    ]
    assert texts(films.falling_maze())[1] == "1: W\n. . *\n. # .\n@ . ."


def test_a_wall_on_the_goal_shows_both():
    assert texts(films.walk([".#"], (0, 0), "R", falling=True))[0] == "start\n@ %"


def test_fish_show_their_directions_in_any_encoding():
    assert texts(films.shark())[0] == "start, score 1\n  @↘   2↓\n  3→   4↑"
    assert texts(films.shark(), arrows=False)[0] == "start, score 1\n  @DR  2D\n  3R   4U"
    assert [can_show_arrows(name) for name in ("utf-8", "utf-16", "ascii", "cp1252")] == [True, True, False, False]


def test_colour_adds_nothing_but_escape_codes():
    for film in (films.turning_log(), films.shark()):
        for coloured, plain in zip(texts(film, colour=True), texts(film), strict=True):
            assert "\x1b[" in coloured
            assert re.sub(r"\x1b\[[\d;]*m", "", coloured).split() == plain.split()


def test_a_large_board_is_seen_through_a_viewport_on_the_body():
    label, *rows = texts(films.walk(["." * 500] * 500, (250, 0), "R"))[0].splitlines()
    assert label == "start (rows 240 to 260, columns 0 to 38)"
    assert rows[10].startswith("@ * .")


def test_a_text_is_no_wider_than_the_terminal():
    text = texts(films.walk(["." * 100], (0, 98), "R"), columns=80)[0]
    assert text == "start (rows 0 to 0, columns 60 to 99)\n" + ". " * 38 + "@ *"


def test_control_characters_in_a_name_are_spelled_out():
    assert texts(films.turning_log("\x1b[2J"))[2].startswith("2: \\x1b[2J\n")
