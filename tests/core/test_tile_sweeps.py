"""Tile sweeps give the buckets' fields bit for bit, on every vector path, and give way where they would be slow."""

import numpy as np
import pytest
from core import boards
from core.cost_problems import PRICES

from fastgrid import Grid, pieces
from fastgrid._core.base.call import VECTOR_WIDTHS, Control
from fastgrid._core.search.registry import forcing

MAPS = {
    "open": lambda rng, shape: np.zeros(shape, np.uint8),
    "clutter": lambda rng, shape: boards.clutter(rng, *shape, 0.3),
    "spiral": lambda rng, shape: boards.spiral(*shape),
    "labyrinth": lambda rng, shape: boards.labyrinth(rng, *shape),
}
WALKERS = {
    "point": (pieces.POINT, "end"),
    "king": (pieces.KING, "end"),
    "octile": (pieces.OCTILE, "end"),
    "raster": (pieces.raster((3, 2)), "mean"),
}


@pytest.mark.parametrize("walker", WALKERS)
@pytest.mark.parametrize("terrain", MAPS)
@pytest.mark.parametrize("shape", [(1, 47), (15, 2), (16, 17), (30, 31), (101, 75)])
def test_sweeps_equal_buckets(shape, terrain, walker):
    rng, (piece, charge) = np.random.default_rng(shape), WALKERS[walker]
    walls = MAPS[terrain](rng, shape)
    for prices in PRICES.values():
        costs = prices(rng, shape)
        grid, query = Grid(walls, piece, costs=costs, charge=charge), {"reverse": rng.random() < 0.5}
        start, goal = rng.choice(np.argwhere(np.isfinite(costs) & (walls == 0)), 2)
        results = []
        for grid._control in [
            forcing("bucket_search"),
            *(forcing("tile_sweeps", vector_bits=p) for p in VECTOR_WIDTHS),
        ]:
            field = grid.field(start, **query)
            results.append((field.distances.tobytes(), field.directions.tobytes(), grid.distance(start, goal)))
        assert results == results[:1] * len(results)


def test_whole_labels_that_outgrow_their_lanes_are_still_exact():
    walls = boards.serpentine(201, 201, 1)
    field = Grid(walls, costs=np.full(walls.shape, 10**6)).distances((0, 0))
    assert np.array_equal(field, np.where(walls, -1, Grid(walls).distances((0, 0)).astype(np.int64) * 10**6))


@pytest.mark.parametrize("walker", WALKERS)
@pytest.mark.parametrize("terrain", MAPS)
def test_sweeps_never_spend_twice_what_buckets_would(terrain, walker):
    rng, (piece, charge) = np.random.default_rng(1), WALKERS[walker]
    walls = MAPS[terrain](rng, (301, 283))
    for kind in ("bools", "digits", "every scale"):
        grid, spent = Grid(walls, piece, costs=PRICES[kind](rng, walls.shape), charge=charge), []
        for grid._control in Control(), forcing("bucket_search"):
            grid.distances(np.argwhere(walls == 0)[::9001])
            spent.append(grid._control.spent)
        assert spent[0] < 2 * spent[1]


@pytest.mark.parametrize("walker", ["point", "king", "octile"])
@pytest.mark.parametrize("shape", [(17, 45), (45, 17), (31, 32)])
def test_the_estimate_allows_for_last_windows_that_are_moved_back(shape, walker):
    """On these sides, the last window lies almost wholly before its tile."""
    rng = np.random.default_rng(shape)
    for _ in range(10):
        walls = boards.clutter(rng, *shape, 0.3)
        grid = Grid(walls, WALKERS[walker][0], costs=rng.integers(2, 4, shape))
        start = rng.choice(np.argwhere(walls == 0))
        grid._control = forcing("bucket_search")
        field = grid.distances(start)
        grid._control = forcing("tile_sweeps")
        for goal in np.argwhere(np.isfinite(field) & (field >= 0))[::3]:
            best = field[tuple(goal)]
            assert grid.distance(start, goal) == grid.distance(start, goal, limit=best) == best
