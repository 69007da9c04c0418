"""Tile sweeps give the buckets' fields bit for bit, at every vector width, and give way where they would be slow."""

from itertools import product

import numpy as np
import pytest
from core import boards
from core.cost_problems import PRICES, as_dict, as_lists, assert_replays_at_its_cost, same

from fastgrid import Grid, Move, Piece, pieces
from fastgrid._core.base.call import VECTOR_WIDTHS, Control
from fastgrid._core.search.registry import forcing
from fastgrid.reference import _grid as plain

pytestmark = pytest.mark.skipif(max(VECTOR_WIDTHS) == 0, reason="the sweeps need vectors")

NEAR_SHIFTS = [shift for shift in product(range(-2, 3), repeat=2) if shift != (0, 0)]


def stepper(shifts, cells=((0, 0),)):
    return Piece([cells], [Move(str(shift), shift=shift) for shift in shifts])


def hexagon(slant):
    return stepper([(0, 1), (0, -1), (1, 0), (-1, 0), (1, slant), (-1, -slant)])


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
    "hexagon": (hexagon(-1), "end"),
    "mirrored hexagon": (hexagon(1), "mean"),
    "sixteen": (pieces.raster((3, 2), 16), "end"),
    "sixteen by the mean": (pieces.raster(neighbours=16), "mean"),
    "knight": (stepper([shift for shift in NEAR_SHIFTS if abs(shift[0] * shift[1]) == 2]), "end"),
}


def assert_sweeps_equal_buckets(grid, start, goal, **query):
    # A whole field of moves is the BFS's, and not the buckets'.
    by_bfs = grid.distances(start).dtype == np.int32
    sweeps = [forcing("tile_sweeps", vector_bits=bits) for bits in VECTOR_WIDTHS if bits]
    results = []
    for grid._control in [forcing("bfs" if by_bfs else "bucket_search"), *sweeps]:
        field = grid.field(start, **query)
        results.append((field.distances.tobytes(), field.directions.tobytes(), grid.distance(start, goal)))
    assert results == results[:1] * len(results)


def random_piece(rng):
    """Return a piece of one pose, some of whose moves need a cell free that they pass."""
    weights = [[1], [1, 2, 7], [0.5, 1, 2**0.5]][rng.integers(3)]
    moves = []
    for number in rng.integers(len(NEAR_SHIFTS), size=rng.integers(3, 20)):
        shift = NEAR_SHIFTS[number]
        swept = [(shift[0] // 2, shift[1])] if rng.random() < 0.2 else []
        moves.append(Move(f"move {len(moves)}", shift=shift, sweep=swept, cost=rng.choice(weights).item()))
    cells = [[(0, 0)], [(0, 0)], [(0, 0), (0, 1)], [(0, 1), (1, 0)]][rng.integers(4)]
    return Piece([cells], moves)


def random_options(rng, piece, shape):
    """Return costs and masks for some of a piece's moves. A masked cost bars its move."""
    names = [move.name for move in piece.moves]
    prices = list(PRICES.values())[rng.integers(len(PRICES))]
    by_move = {name: prices(rng, shape) for name in names if rng.random() < 0.7}
    masked = {name: np.ma.masked_where(rng.random(shape) < 0.1, costs) for name, costs in by_move.items()}
    options = {
        "costs": [prices(rng, shape), by_move, masked][rng.integers(3)],
        "move_walls": {name: rng.random(shape) < 0.2 for name in names if rng.random() < 0.4},
        "pose_walls": {0: rng.random(shape) < 0.03},
    }
    options = {name: value for name, value in options.items() if rng.random() < 0.7}
    if "costs" in options and rng.random() < 0.3:
        options["charge"] = "mean"
    return options


def random_problem(rng, shape):
    piece = pieces.raster((1, 1.5), 16) if rng.random() < 0.2 else random_piece(rng)
    return boards.clutter(rng, *shape, rng.choice([0, 0.05, 0.2])), piece, random_options(rng, piece, shape)


def fitting_cells(grid, shape):
    cells = np.argwhere(np.ones(shape))
    return cells[grid.fits(cells)]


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
        assert_sweeps_equal_buckets(grid, start, goal, **query)


# The last tile of a side of 17 or 29 is moved back so far that its ring reaches past the tile before.
@pytest.mark.parametrize("shape", [(2, 40), (40, 2), (3, 3), (13, 15), (17, 29), (29, 41), (70, 67)])
@pytest.mark.parametrize("seed", range(4))
def test_sweeps_of_any_short_moves_equal_buckets(shape, seed):
    rng, compared = np.random.default_rng([seed, *shape]), 0
    while compared < 12:
        walls, piece, options = random_problem(rng, shape)
        grid = Grid(walls, piece, **options)
        if len(cells := fitting_cells(grid, shape)):
            start, goal = rng.choice(cells, 2)
            limit = 25 if options.get("costs") is not None and rng.random() < 0.3 else None
            assert_sweeps_equal_buckets(grid, start, goal, reverse=rng.random() < 0.5, limit=limit)
            compared += 1


@pytest.mark.parametrize("seed", range(40))
def test_sweeps_of_any_short_moves_equal_the_reference(seed):
    rng, shape = np.random.default_rng(seed), (19, 29)
    walls, piece, options = random_problem(rng, shape)
    grid = Grid(walls, piece, **options)
    grid._control = forcing("tile_sweeps")
    if isinstance(options.get("costs"), dict):
        options["costs"] = {name: np.ma.filled(costs.astype(float), np.inf) for name, costs in options["costs"].items()}
    start = (*rng.choice(fitting_cells(grid, shape)).tolist(), 0)
    expected = plain.distances(walls.tolist(), piece, [start], **as_lists(options))
    assert as_dict(grid.distances(start)) == {state: same(cost) for state, cost in expected.items()}
    route = grid.route(start, max(expected, key=expected.get))
    assert route.cost == same(max(expected.values()))
    assert_replays_at_its_cost(route, walls.tolist(), piece, as_lists(options))


def test_a_step_from_the_ring_of_the_last_tile_is_passed_on():
    grid = Grid(np.zeros((1, 29)), stepper([(0, -2)]))
    grid._control = forcing("tile_sweeps")
    assert grid.distances((0, 27))[0, 1::2].tolist() == list(range(13, -1, -1))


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


@pytest.mark.parametrize("price", [10**4, 10**6])
def test_links_are_right_whether_or_not_the_labels_fit_in_lanes(price):
    walls = boards.serpentine(201, 601, 1)
    priced = Grid(walls, costs=np.full(walls.shape, price)).field((0, 0))
    assert np.array_equal(priced.directions, Grid(walls).field((0, 0)).directions)


def test_in_a_narrow_corridor_little_work_is_lost_before_the_bfs_takes_over():
    walls = np.zeros((301, 301), bool)
    walls[1::2] = True
    walls[1::4, -1] = walls[3::4, 0] = False
    grid = Grid(walls, move_walls={"U": np.eye(301)})
    spent = []
    for grid._control in (forcing("bfs"), Control()):
        assert grid.distances((0, 0)).max() == np.count_nonzero(~walls) - 1
        spent.append(grid._control.spent)
    assert spent[1] < 1.5 * spent[0]
