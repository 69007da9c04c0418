import base64
import io
import math
import pickle
import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pytest
from draw import films

from fastgrid._base.scene import Scene
from fastgrid._draw.body import Body
from fastgrid._draw.canvas import palette
from fastgrid._draw.canvas.page import MARGIN, TOP
from fastgrid._draw.replay.motion import Turn, find_turn

Image = pytest.importorskip("PIL.Image")

SVG = "{http://www.w3.org/2000/svg}"
FORMATS = ["svg", "png", "gif"]


def texts(film):
    return [element.text for element in ElementTree.fromstring(film._repr_svg_()).iter(f"{SVG}text")]


def is_near(pixel, colour):
    return max(abs(a - b) for a, b in zip(pixel, colour, strict=True)) <= 10


def saved(film, path):
    film.save(path)
    return Image.open(io.BytesIO(path.read_bytes()))


@pytest.mark.parametrize("film", [films.turning_log(), films.falling_maze(), films.shark()])
def test_each_format_is_a_file_of_that_format(film, tmp_path):
    film.save(tmp_path / "a.svg")
    assert (tmp_path / "a.svg").read_text("utf-8") == film._repr_svg_()
    assert saved(film, tmp_path / "a.PNG").format == "PNG"
    animation = saved(film, tmp_path / "a.gif")
    assert animation.format == "GIF"
    assert animation.n_frames > len(film.scenes)


def test_a_drawable_dataclass_keeps_its_slots_and_pickles():
    film = films.turning_log()
    assert not hasattr(film, "__dict__")
    assert pickle.loads(pickle.dumps(film)) == film


def test_walls_start_and_goal_lie_on_their_cells(tmp_path):
    image = saved(films.turning_log(), tmp_path / "a.png").convert("RGB")
    expected = {(0, 4): palette.WALL, (1, 0): palette.BODY, (2, 2): palette.GOAL, (2, 0): palette.FLOOR}
    for (row, col), colour in expected.items():
        assert is_near(image.getpixel((MARGIN + 48 * col + 24, TOP + 48 * row + 24)), colour)


def test_an_animation_takes_the_body_from_the_start_to_the_goal(tmp_path):
    animation = saved(films.walk(["...."], (0, 0), "RRR"), tmp_path / "a.gif")
    assert is_near(animation.convert("RGB").getpixel((MARGIN + 24, TOP + 14)), palette.BODY)
    animation.seek(animation.n_frames - 1)
    assert is_near(animation.convert("RGB").getpixel((MARGIN + 24, TOP + 14)), palette.FLOOR)
    assert is_near(animation.convert("RGB").getpixel((MARGIN + 3 * 48 + 24, TOP + 14)), palette.BODY)


def test_falling_walls_and_fish_get_a_board_for_each_step():
    assert texts(films.falling_maze()) == ["3 moves", "W UR UR", "start", "1: W", "2: UR", "3: UR"]
    assert [text for text in texts(films.shark()) if not text.isdigit()] == [
        "Score 4 in 1 jump",
        "jumps: 1",
        "start, score 1",
        "the fish move",
        "1: jump 1, score 4",
    ]


def test_changing_walls_get_a_board_for_each_step():
    scenes = [Scene([".#", ".."], ((0, 0),), ((0, 1),)), Scene(["..", ".#"], ((0, 1),), ((0, 1),), "R")]
    assert texts(films.Film(scenes))[2:] == ["start", "1: R"]


@pytest.mark.parametrize(("goal", "title"), [((0, 2), "No route"), ((0, 0), "0 moves")])
def test_a_single_scene_says_whether_it_has_arrived(goal, title, tmp_path):
    film = films.Film([Scene([".#."], ((0, 0),), (goal,))])
    assert texts(film)[0] == title
    assert saved(film, tmp_path / "a.gif").n_frames == 1


@pytest.mark.parametrize(
    ("before", "after", "turn"),
    [
        ([(1, 0), (1, 1), (1, 2)], [(0, 1), (1, 1), (2, 1)], Turn((1, 1), math.pi / 2)),
        ([(0, 0), (0, 1)], [(0, 0), (1, 0)], Turn((0, 0), math.pi / 2)),
        ([(0, 0), (0, 1)], [(0, 1), (1, 1)], Turn((0, 1), -math.pi / 2)),
        ([(0, 0), (0, 1)], [(1, 0), (1, 1)], None),
        ([(0, 0)], [(0, 1), (0, 2)], None),
    ],
)
def test_a_turn_is_drawn_about_its_pivot(before, after, turn):
    assert find_turn(Body.of(before), Body.of(after)) == turn


@pytest.mark.parametrize(
    ("name", "shown"),
    [("<b>&'\"]]>", "<b>&'\"]]>"), ("\x00\x1b\ud800\uffff", r"\x00\x1b\ud800\uffff"), ("회전→", "회전→")],
)
def test_the_name_of_a_move_stays_text(name, shown, tmp_path):
    film = films.turning_log(name)
    assert texts(film) == ["2 moves", f"R {shown}"]
    assert saved(film, tmp_path / "a.png").format == "PNG"


@pytest.fixture(scope="module")
def long_route():
    return films.serpentine(1024, 50)


@pytest.mark.parametrize("suffix", FORMATS)
def test_fifty_thousand_moves_make_a_small_file(long_route, suffix, tmp_path):
    path = tmp_path / f"a.{suffix}"
    long_route.save(path)
    assert len(long_route.scenes) > 50_000
    assert path.stat().st_size < 200_000


def test_a_route_that_bends_at_every_step_makes_a_small_file():
    stairs = ("RURD" * 255 + "DD" + "LULD" * 255 + "DD") * 40
    assert len(films.walk(["." * 1024] * 1024, (1, 0), stairs)._repr_svg_()) < 200_000


def test_the_bitmap_in_an_svg_holds_the_walls():
    walls = np.random.default_rng(0).random((600, 601)) < 0.3
    rows = ["".join(row) for row in np.where(walls, "#", ".")]
    svg = films.Film([Scene(rows, ((0, 0),), ((599, 600),))])._repr_svg_()
    link = ElementTree.fromstring(svg).find(f"{SVG}image").get("{http://www.w3.org/1999/xlink}href")
    assert np.array_equal(Image.open(io.BytesIO(base64.b64decode(link.split(",")[1]))), walls)


def test_a_short_route_on_a_huge_map_is_shown_close_up():
    film = films.walk(["." * 4096] * 4096, (2000, 4090), "RRDD")
    assert texts(film)[1] == "4096x4096 board; rows 1992 to 2010, columns 4077 to 4095"


@pytest.mark.parametrize("shape", [(1, 70_000), (70_000, 1), (1, 1), (3, 2049)])
def test_a_board_of_any_shape_fits_on_a_screen(shape, tmp_path):
    height, width = shape
    film = films.Film([Scene(["." * width] * height, ((0, 0),), ((height - 1, width - 1),))])
    assert max(saved(film, tmp_path / "a.png").size) < 1200


def test_a_picture_replaces_a_file_only_when_asked(tmp_path):
    path = tmp_path / "a.svg"
    path.write_text("mine")
    with pytest.raises(FileExistsError):
        films.shark().save(path)
    assert path.read_text() == "mine"
    films.shark().save(path, overwrite=True)
    assert path.read_text().startswith("<svg")


def test_an_unknown_format_names_the_known_ones(tmp_path):
    with pytest.raises(ValueError, match=r"\.svg, \.png or \.gif"):
        films.shark().save(tmp_path / "a.jpg")
    assert not list(tmp_path.iterdir())


def test_without_pillow_svg_works_and_png_gives_the_install_command(tmp_path):
    code = (
        "import sys, fastgrid; sys.modules['PIL'] = None; "
        "picture = fastgrid.heat_map([[0, 1]]); picture.save('a.svg'); picture.save('a.png')"
    )
    run = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True, check=False)
    assert "pip install Pillow" in run.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["a.svg"]
