"""The manual's recipes, on larger maps than it shows and with the types that users have."""

import math
import re
from pathlib import Path

import numpy as np
import pytest

import fastgrid
from fastgrid import Grid, pieces

RECIPES = {"np": np, **{name: getattr(fastgrid, name) for name in ("Grid", "Move", "MovingGrid", "Piece", "pieces")}}
for page in ("costs.md", "pieces.md", "jobs.md"):
    text = (Path(__file__).parents[2] / "docs" / page).read_text("utf-8")
    exec("\n".join(code for code in re.findall(r"```python\n(.*?)```", text, re.S) if "def " in code), RECIPES)


@pytest.mark.parametrize("dtype", [np.uint8, np.uint16, np.int8, np.float32])
def test_the_hiker_goes_downhill_whatever_the_type_and_keeps_off_unknown_heights(dtype):
    heights = np.array([[0, 3, 4], [1, 2, 2]], dtype)
    walker = RECIPES["hiker"](heights, 2, steepest=0.5, neighbours=4)
    assert walker.route((0, 0), (0, 1)).moves == ["D", "R", "U"]
    assert walker.route((0, 2), (0, 1)).moves == ["L"]
    assert not RECIPES["hiker"](np.ma.masked_equal(heights, 3), 2).fits((0, 1)).any()


@pytest.mark.parametrize("neighbours", [8, 16])
def test_a_step_up_an_even_slope_costs_the_same_at_its_edge(neighbours):
    walker = RECIPES["hiker"](np.indices((9, 9))[1] * 3, 30, neighbours=neighbours)
    for move in walker.piece.moves:
        corner = np.where(np.less(move.shift, 0), 8, 0)
        at_the_edge = walker.distance(corner, corner + move.shift)
        assert at_the_edge == pytest.approx(walker.distance((4, 4), np.add((4, 4), move.shift)))
    assert walker.distance((0, 0), (0, 1)) == pytest.approx(18 * math.exp(3.5 * 0.15))


def test_a_teleporter_works_from_its_entrance_alone_and_in_one_direction():
    walls = np.zeros((30, 90))
    walls[:, 40] = 1
    grid = RECIPES["with_teleporters"](walls, {(3, 4): (20, 80), (25, 5): (0, 0)})
    assert grid.distance((29, 0), (21, 80)) == 9 + 1 + 7 + 1 + 1
    assert grid.distance((20, 80), (3, 4)) is None


def test_hexagons_have_their_own_distance():
    rows, cols = np.indices((21, 21)) - 10
    found = Grid(np.zeros((21, 21)), RECIPES["hexagon"]).distances((10, 10))
    assert np.array_equal(found, (abs(rows) + abs(cols) + abs(rows + cols)) // 2)


@pytest.mark.parametrize(("radius", "passes"), [(0.5, True), (2.5, True), (2.6, False)])
def test_a_round_robot_passes_a_door_that_is_as_wide_as_it(radius, passes):
    walls = np.zeros((21, 21))
    walls[10, :8] = walls[10, 13:] = 1
    assert (Grid(walls, RECIPES["round_robot"](radius)).distance((4, 4), (16, 4)) is not None) == passes


def test_each_cell_goes_to_its_cheapest_zone():
    grid, zones = Grid(costs=np.random.default_rng(0).random((40, 50)) + 0.5), np.zeros((40, 50), np.uint8)
    zones[2:6, 3:9], zones[30:33, 10:12], zones[15:25, 44] = 3, 2, 1
    by_zone = [grid.distances(np.argwhere(zones == label)) for label in (1, 2, 3)]
    assert np.array_equal(RECIPES["allocate"](grid, zones), np.argmin(by_zone, axis=0) + 1)


def test_a_hundred_robots_arrive_and_never_collide():
    rng, horizon = np.random.default_rng(0), 200
    walls = np.zeros((40, 60), bool)
    walls[3:37:4, 5:55] = np.arange(50) % 10 < 8
    cells = list(map(tuple, rng.permutation(np.argwhere(~walls))[:200].tolist()))
    routes = list(RECIPES["plan_fleet"](walls, cells[:100], cells[100:], horizon))
    assert [route.states[-1] for route in routes] == cells[100:]
    places = np.array([np.asarray(route)[np.arange(horizon).clip(max=route.cost)] @ (60, 1) for route in routes])
    assert not walls.flat[places].any()
    for time in range(horizon - 1):
        steps = set(zip(places[:, time], places[:, time + 1], strict=True))
        assert len(set(places[:, time])) == 100
        assert not any((new, old) in steps for old, new in steps if old != new)


def test_the_corridor_holds_every_cheapest_route_with_floats():
    found = RECIPES["corridor"](Grid(np.zeros((20, 50)), pieces.OCTILE), (0, 0), (19, 49))
    rows, cols = np.indices(found.shape)
    assert np.array_equal(found, (rows <= cols) & (cols <= rows + 30))


@pytest.mark.parametrize("piece", [pieces.POINT, pieces.OCTILE])
def test_the_corridor_is_empty_with_no_route(piece):
    assert not RECIPES["corridor"](Grid([[0, 0, 1, 0]], piece), (0, 0), (0, 3)).any()
