import errno
import json
import os
from pathlib import Path

import numpy as np
import pytest
from cli.running import fastgrid, refusal

from fastgrid import Grid, heat_map, pieces, read_map


@pytest.fixture(autouse=True)
def _maps(tmp_path):
    (tmp_path / "room.txt").write_text(".......\n" * 6)
    (tmp_path / "split.txt").write_text(".#.\n")


def route(words):
    return fastgrid("route", *words.split())


@pytest.mark.parametrize(
    ("words", "distance"),
    [
        ("--from 0,0 --to 5,6", 11),
        ("--from 0,0 --to 0,0", 0),
        ("--from 0,0 --from 5,0 --to 5,6 --to 4,2", 3),
        ("--from 0,0 --to 5,6 --piece KING", 6),
        ("--from 0,0,0 --to 0,0,1 --piece robot", 1),
        ("--from 0,1,0 --to 1,0,1 --piece log", 3),
        ("--from 0,1,0 --to 1,1 --piece log", 1),
        ("--from 0,2,0 --to 2,0,1 --piece log:5", 5),
        ("--from 0,0 --to 4,4 --piece rectangle:2x3", 8),
        ("--from 0,0 --to 5,6 --piece octile", 8.07106781187),
        ("--from 0,0 --to 0,6 --piece octile", 6),
        ("--from 0,0 --to 1,2 --piece raster", 2.41421356237),
        ("--from 0,0 --to 1,2 --piece raster:4", 3),
        ("--from 0,0 --to 1,2 --piece raster:16", 2.2360679775),
        ("--from 0,0 --to 1,2 --piece raster --cell 30x40", 90),
        ("--from 0,0 --to 0,2 --cell 2.5 --piece raster", 5),
        ("--from 2,2,0 --to 2,4,2 --piece cart:2x1.5", 4),
        ("--from 2,2,0 --to 2,4,1 --piece cart:2x1:4", 3),
    ],
)
def test_every_built_in_piece_has_a_name(words, distance):
    assert route(f"room.txt {words}") == (0, f"{distance}\n", "")


def test_moves_json_and_frames():
    words = "room.txt --from 0,0 --to 0,2"
    assert route(f"{words} --moves").out == "2\nR R\n"
    assert json.loads(route(f"{words} --json").out) == {
        "distance": 2,
        "moves": ["R", "R"],
        "states": [[0, 0], [0, 1], [0, 2]],
    }
    assert "\n1: R\n. @ * . . . .\n" in route(f"{words} --show").out


def test_no_route_is_an_answer_and_still_has_a_picture():
    words = "split.txt --from 0,0 --to 0,2"
    assert route(words) == (0, "-1\n", "")
    assert json.loads(route(f"{words} --json").out) == {"distance": -1, "moves": None, "states": None}
    assert route(f"{words} --show -o a.svg") == (0, "-1\n\nstart\n@ # *\n", "")
    assert "No route" in Path("a.svg").read_text()


def test_a_goal_under_the_start_is_not_drawn_as_an_arrival():
    Path("corner.txt").write_text("..\n#.\n")
    assert route("corner.txt --from 0,0,0 --to 0,1 --piece robot -o a.svg").out == "-1\n"
    assert "No route" in Path("a.svg").read_text()


def test_the_picture_is_the_routes_own():
    assert route("room.txt --from 0,1,0 --to 1,0,1 --piece log -o a.svg").out == "3\n"
    assert (
        Path("a.svg").read_text() == Grid(read_map("room.txt"), pieces.log()).route((0, 1, 0), (1, 0, 1))._repr_svg_()
    )


@pytest.mark.parametrize("flag", ["--from", "--to"])
def test_one_end_alone_draws_the_distances(flag):
    assert route(f"room.txt {flag} 2,3 -o a.svg") == (0, "", "")
    assert Path("a.svg").read_text() == heat_map(Grid(read_map("room.txt")).distances((2, 3)))._repr_svg_()


@pytest.mark.parametrize(
    ("costs", "printed", "exact"), [("1 2 3", "5", 5), ("1;0,1;0,2", "0.3", 0.1 + 0.2), ("1 inf 1", "-1", -1)]
)
def test_costs_are_printed_briefly_and_exactly_in_json(costs, printed, exact):
    Path("lane.txt").write_text("...\n")
    Path("costs.csv").write_text(costs)
    words = "lane.txt --from 0,0 --to 0,2 --costs costs.csv"
    assert route(words).out == route(f"{words} -o a.svg").out == f"{printed}\n"
    assert repr(json.loads(route(f"{words} --json").out)["distance"]) == repr(exact)


def test_a_heat_map_of_whole_costs_does_not_count_moves():
    np.save("costs.npy", np.full((6, 7), 3))
    assert route("room.txt --from 0,0 --costs costs.npy -o a.svg").status == 0
    assert "up to a cost of 33" in Path("a.svg").read_text()


@pytest.mark.parametrize(("charge", "cost"), [("", 12), ("--charge end", 12), ("--charge mean", 8)])
def test_costs_alone_are_a_map_and_are_charged_as_asked(charge, cost):
    Path("costs.asc").write_text("ncols 5\nnrows 1\nNODATA_value 0\n1 3 9 0 1\n")
    assert route(f"--costs costs.asc --from 0,0 --to 0,2 {charge}") == (0, f"{cost}\n", "")
    assert route(f"--costs costs.asc --from 0,0 --to 0,4 {charge} --show").out == "-1\n\nstart\n@ . . # *\n"


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("split.txt --from 0,0", np.int32([[0, -1, -1]])),
        ("split.txt --from 0,0 --piece raster", np.float64([[0, np.inf, np.inf]])),
        ("--costs costs.txt --from 0,0", np.int64([[0, 3, 12]])),
        ("--costs costs.txt --to 0,0", np.int64([[0, 1, 4]])),
        ("--costs costs.txt --to 0,0 --piece raster --cell 1x10 --charge mean", np.float64([[0, 20, 80]])),
        ("--costs costs.txt --from 0,0,0 --piece robot", np.int64([[[0, -1], [3, -1], [-1, -1]]])),
    ],
)
def test_a_field_is_saved_as_an_array(words, expected):
    Path("costs.txt").write_text("1 3 9")
    assert route(f"{words} -o a.NPY") == (0, "", "")
    saved = np.load("a.NPY")
    assert (saved.dtype, saved.tolist()) == (expected.dtype, expected.tolist())


def test_an_array_replaces_a_file_only_when_asked_and_whole(monkeypatch):
    def fill_the_disk(stream, header):
        stream.write(b"half")
        raise OSError(errno.ENOSPC, "No space left on device")

    Path("a.npy").write_text("old")
    before, words = sorted(os.listdir()), ["route", "room.txt", "--from", "0,0", "-o", "a.npy"]
    assert "--overwrite" in refusal(*words)
    with monkeypatch.context() as patch:
        patch.setattr(np.lib.format, "write_array_header_1_0", fill_the_disk)
        assert "a.npy: no space left" in refusal(*words, "--overwrite")
    assert (sorted(os.listdir()), Path("a.npy").read_text()) == (before, "old")
    assert fastgrid(*words, "--overwrite").status == 0
    assert np.load("a.npy")[5, 6] == 11


@pytest.mark.parametrize("goal", ["0,3", "0,4"], ids=["a wall", "cut off"])
def test_closest_goes_as_near_as_it_can_and_says_where(goal):
    Path("gate.txt").write_text("...#.\n")
    note = "fastgrid: no goal can be reached, so the route ends at 0,2\n"
    assert route(f"gate.txt --from 0,0 --to {goal} --closest") == (0, "2\n", note)
    assert route(f"gate.txt --from 0,0 --to {goal} --closest --moves") == (0, "2\nR R\n", note)


@pytest.mark.parametrize("words", ["--to 2,3", "--to 2,3 --piece log", "--to 2,3,1 --piece log"])
def test_closest_changes_nothing_where_a_goal_can_be_reached(words):
    assert route(f"room.txt --from 1,1 {words} --closest") == route(f"room.txt --from 1,1 {words}")


def test_unknown_cells_of_a_ros_map_are_walls_unless_asked():
    pytest.importorskip("yaml")
    pytest.importorskip("PIL.Image").fromarray(np.array([[254, 205, 254]], np.uint8)).save("ros.pgm")
    Path("ros.yaml").write_text(
        "image: ros.pgm\nresolution: 0.05\norigin: [0, 0, 0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n"
    )
    assert route("ros.yaml --from 0,0 --to 0,2").out == "-1\n"
    assert route("ros.yaml --from 0,0 --to 0,2 --unknown-free").out == "2\n"


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("missing.map --from 0,0 --to 0,1", "missing.map: no such file"),
        (". --from 0,0 --to 0,1", "folder"),
        ("log.txt --from 0,0 --to 0,1", "log.txt"),
        ("room.txt --from -1,0 --to 0,1", "(-1, 0)"),
        ("room.txt --from 0,0 --to 6,0", "(6, 0)"),
        ("split.txt --from 0,0 --to 0,1", "wall"),
        ("room.txt --from 0 --to 0,1", "not a state"),
        ("room.txt --from 0,1,2 --to 1,1 --piece log", "pose"),
        ("room.txt --from 0,0 --to 0,1 --piece queen", "rectangle:HxW"),
        ("room.txt --from 0,0 --to 0,1 --piece log:4", "odd"),
        ("room.txt --from 0,0 --to 0,1 --piece cart:2", "cart:LxW"),
        ("room.txt --from 0,0 --to 0,1 --piece cart:2x1:5", "4, 8 or 16"),
        ("room.txt --from 0,0 --to 0,1 --costs missing.csv", "missing.csv: no such file"),
        ("room.txt --from 0,0 --to 0,1 --costs split.txt", "split.txt, line 1, column 1"),
        ("room.txt --from 0,0 --to 0,1 --piece rectangle:wide", "not a size"),
        ("room.txt --from 0,0 --to 0,1 --piece raster:6", "4, 8 or 16"),
        ("room.txt --from 0,0 --to 0,1 --piece raster --cell 2,5", "not a cell's size"),
        ("room.txt --from 0,0 --to 0,1 --piece raster --cell 30x0", "above 0"),
        ("room.txt --from 0,0 --to 0,1 --piece raster --cell nan", "above 0"),
        ("room.txt --from 0,0 --to 0,1 --cell 30", "--cell needs --piece raster"),
        ("room.txt --from 0,0 --to 0,1 --charge start", "mean"),
        ("room.txt --from 0,0 --to 0,1 -o a.npy", "only one of --from and --to"),
        ("room.txt --from 0,0 -o nowhere/a.npy", "no such folder"),
        ("--from 0,0 --to 0,1", "give a MAP"),
        ("room.txt --from 0,0", "-o FILE"),
        ("room.txt -o a.svg", "--from"),
        ("room.txt --from 0,0 -o a.svg --moves", "need a route"),
        ("room.txt --from 0,0 -o a.svg --closest", "need a route"),
        ("room.txt --from 0,0 --to 6,0 --closest", "(6, 0)"),
        ("--costs room.txt --from 0,0 --to 0,1 --wall-symbols #", "needs a MAP"),
    ],
)
def test_bad_input_is_refused_with_its_cause(words, cause):
    assert cause in refusal("route", *words.split())


def test_goals_with_and_without_a_pose_are_refused_in_the_words_of_the_command():
    assert "every --to with a pose" in refusal("route", "any.txt", "--from", "0,1", "--to", "0,1", "--to", "0,2,0")
