"""Updates by slices, masks and dicts give what NumPy's assignment and a new Grid would."""

import math

import numpy as np
import pytest
from core import boards
from core.cost_problems import as_dict, as_lists, problems
from hypothesis import given, settings

from fastgrid import BoardError, Grid, pieces
from fastgrid._core.search.registry import forcing
from fastgrid.reference import _grid as plain


def some_cells(rng, shape):
    """Return what `update` takes, and the same cells as a NumPy index."""

    def side(length):
        if rng.random() < 0.15:
            return int(rng.integers(length))
        first, last = sorted(rng.integers(-1, length + 2, 2).tolist())
        step = int(rng.choice([1, 1, 1, 1, 2, 70, -1, -3]))
        ends = [None if rng.random() < 0.2 else end for end in (first, last)]
        return slice(*(ends if step > 0 else ends[::-1]), step)

    luck = rng.random()
    if luck < 0.3:
        mask = rng.random(shape) < rng.choice([0.002, 0.1, 0.5, 0.99])
        return mask, mask
    cells = side(shape[0]), side(shape[1])
    if luck < 0.5 or not any(isinstance(part, slice) for part in cells):
        listed = rng.integers(0, shape, (rng.choice([1, 3, 300]), 2))
        return listed, tuple(listed.T)
    return cells, cells


def some_values(rng, shape, choices):
    """Return one value, or an array that can be broadcast to the shape."""
    kept = shape[rng.integers(len(shape) + 1) :] if rng.random() < 0.4 else shape
    values = rng.choice(choices, [1 if rng.random() < 0.1 else side for side in kept])
    return values if values.ndim else values.item()


def change(rng, grid, walls, options):
    """Make one random update to a grid, and to the arrays that would make it afresh."""
    cells, index = some_cells(rng, walls.shape)
    shape, costs, changes = walls[index].shape, options.get("costs"), {}
    choices = [[1, 2, 9], [0, 3, 300]][rng.integers(2)]
    if costs is not None and len(costs) and rng.random() < 0.7:
        arrays = costs.values() if isinstance(costs, dict) else [costs]
        dtype = float if any(array.dtype.kind == "f" for array in arrays) else int
        choices = [*choices, 0.5, math.inf] if dtype is float else choices
        if isinstance(costs, dict):
            names = sorted({move.name for move in grid.piece.moves if rng.random() < 0.4})
            shared = some_values(rng, shape, choices)
            new = {name: shared if rng.random() < 0.5 else some_values(rng, shape, choices) for name in names}
            options["costs"] = {name: array.astype(dtype) for name, array in costs.items()}
            for name, values in new.items():
                options["costs"].setdefault(name, np.ones(walls.shape, dtype))[index] = values
        else:
            options["costs"] = costs.astype(dtype)
            options["costs"][index] = new = some_values(rng, shape, choices)
        changes["costs"] = new
    if not changes or rng.random() < 0.5:
        walls[index] = changes["walls"] = some_values(rng, shape, [False] * 5 + [True])
    grid.update(cells, **changes)


@settings(max_examples=200)
@given(problems(), boards.RNGS)
def test_random_windows_agree_with_the_reference(problem, rng):
    piece, walls, options = problem
    grid, walls, options, earlier = Grid(walls, piece, **options), walls.copy(), dict(options), []
    everywhere = np.argwhere(np.ones((*walls.shape, len(piece.poses))))
    for _ in range(4):
        change(rng, grid, walls, options)
        fresh = Grid(walls, piece, **options)
        fits = grid.fits(everywhere)
        assert np.array_equal(fits, fresh.fits(everywhere))
        if fits.any():
            start = tuple(rng.choice(everywhere[fits]).tolist())
            expected = plain.distances(walls.tolist(), piece, [start], **as_lists(options))
            assert as_dict(grid.distances(start)) == pytest.approx(expected, rel=1e-12, abs=0)
            earlier.append((grid.field(start), fresh.field(start)))
    for field, expected in earlier:
        assert np.array_equal(field.directions, expected.directions)


@pytest.mark.parametrize("costs", [None, "bytes", "floats", "by move"])
@pytest.mark.parametrize("piece", [pieces.POINT, pieces.OCTILE, pieces.log(5), pieces.rectangle(3, 2)])
def test_windows_on_a_large_map_that_is_in_use(piece, costs):
    rng, shape = np.random.default_rng(8), (150, 333)
    walls, digits = rng.random(shape) < 0.01, rng.integers(1, 9, shape)
    by_kind = {None: None, "bytes": digits, "floats": digits / 2, "by move": dict.fromkeys("UDLR", digits)}
    options = {"costs": by_kind[costs], "pose_walls": {0: rng.random(shape) < 0.01}} if costs else {}
    grid, everywhere = Grid(walls, piece, **options), np.argwhere(np.ones((*shape, len(piece.poses))))
    for _ in range(25):
        change(rng, grid, walls, options)
        fresh = Grid(walls, piece, **options)
        fits = grid.fits(everywhere)
        assert np.array_equal(fits, fresh.fits(everywhere))
        if fits.any():
            start, goal = rng.choice(everywhere[fits], 2)
            assert np.allclose(grid.distances(start), fresh.distances(start), 1e-12, 0)
            assert grid.distance(start, goal) == pytest.approx(fresh.distance(start, goal))


def test_jump_points_are_mended_round_a_window():
    rng, walls = np.random.default_rng(2), np.zeros((300, 400), bool)
    grid = Grid(walls, pieces.OCTILE)
    grid._control = forcing("jump_points")
    for _ in range(60):
        top, left = rng.integers(1, 280), rng.integers(1, 380)
        window = np.s_[top : top + rng.choice([2, 19]), left : left + rng.choice([2, 19])]
        walls[window] = rng.random(walls[window].shape) < 0.5
        grid.update(window, walls=walls[window])
        expected = Grid(walls, pieces.OCTILE).distances((0, 0))[299, 399]
        assert grid.distance((0, 0), (299, 399)) == pytest.approx(expected)


def test_a_masked_cost_in_a_window_is_impassable():
    grid = Grid(costs=np.ones((100, 100), np.uint8))
    grid.update(np.s_[:, 50], costs=np.ma.array(np.full(100, 7), mask=np.arange(100) < 99))
    assert grid.distance((0, 0), (0, 99)) == 3 * 99 + 6


def test_no_run_of_updates_makes_the_map_afresh():
    grid = Grid(costs=np.ones((64, 64)))
    ground, held = grid._ground, grid.route((0, 0), (5, 5))
    for turn in range(5000):
        grid.update((turn % 64, turn % 61), costs=1.0 + turn % 3)
    grid.update(np.s_[:, :], costs=2)
    grid.update(np.argwhere(np.ones((64, 64))), costs=3)
    assert grid._ground is ground
    assert (held.cost, grid.distance((0, 0), (5, 5))) == (10, 30)


def test_the_bounds_on_the_costs_narrow_again_once_an_outlier_has_gone():
    grid = Grid(costs=np.full((64, 64), 5.0))
    grid.update([(9, 9), (3, 3)], costs=[0, 1e9])
    for _ in range(2 * 64 + 1):
        grid.update([(9, 9), (3, 3)], costs=5.0)
    assert (grid._ground.costs.cheapest, grid._ground.costs.dearest) == (5, 5)
    grid.update(np.s_[:, :], costs=2)
    assert (grid._ground.costs.cheapest, grid._ground.costs.dearest) == (2, 2)


def test_moves_that_share_an_array_go_on_sharing_it_unless_they_differ():
    costs = np.ones((4, 4))
    grid = Grid(costs=dict.fromkeys("UDLR", costs))
    grid.update(np.s_[:2, :2], costs={name: np.full((2, 2), 3.0) for name in "UDLR"})
    assert len(grid._ground.priced) == 1
    grid.update((0, 1), costs={"R": 0.5})
    assert (grid.distance((0, 0), (0, 1)), grid.distance((0, 2), (0, 1))) == (0.5, 3)


@pytest.mark.parametrize("cells", [..., np.s_[..., 1], np.s_[1, ...], np.s_[::-1, ..., ::-1], np.s_[..., 3::-2]])
def test_an_ellipsis_stands_for_whole_axes(cells):
    costs = np.ones((3, 5), int)
    grid = Grid(costs=costs)
    costs[cells] = values = 2 + np.arange(costs[cells].size).reshape(costs[cells].shape)
    grid.update(cells, costs=values)
    assert np.array_equal(grid.distances((0, 0)), Grid(costs=costs).distances((0, 0)))


@pytest.mark.parametrize(
    ("cells", "cause"),
    [(np.s_[True, :], "not True"), (np.s_[..., ...], "not Ellipsis")],
)
def test_a_part_that_is_no_index_is_refused(cells, cause):
    grid = Grid(np.zeros((2, 2)))
    with pytest.raises(BoardError, match=cause):
        grid.update(cells, walls=True)
    assert grid.distance((0, 0), (1, 1)) == 2
