"""No query spends more than three whole fields, whatever its piece, map and ends. Work is counted, with no clock."""

import linecache
import signal
from statistics import quantiles

import numpy as np
import pytest
from core import boards
from core.cost_problems import PRICES

from fastgrid import Grid, Move, Piece, pieces
from fastgrid._core.base.call import Control

PIECES = [*boards.BUILT_INS, pieces.OCTILE, boards.KNIGHT, boards.RIGHT_OR_DOWN, pieces.cart(2, 1), pieces.raster()]


def random_piece(rng):
    if rng.random() < 0.7:
        return PIECES[rng.integers(len(PIECES))]
    shifts = {tuple(shift) for shift in rng.integers(-2, 3, (rng.integers(3, 9), 2)).tolist()} | {(0, 1), (1, 0)}
    return Piece([[(0, 0)]], [Move(str(shift), shift=shift) for shift in sorted(shifts - {(0, 0)})])


def random_map(rng):
    height, width = rng.integers(200, 500, 2)
    walls = boards.clutter(rng, height, width, rng.choice([0, 0.01, 0.05, 0.12]))
    match rng.integers(4):
        case 0:
            walls = boards.serpentine(height, width, rng.choice([3, 5, 40]))
        case 1:
            walls[rng.choice([0, 6]) :, width // 2 : width // 2 + 2] = 1
        case 2:
            walls[::24] = walls[:, ::24] = 1
            walls[np.arange(height) % 24 > 18] = walls[:, np.arange(width) % 24 > 18] = 0
    return walls if rng.random() < 0.5 else walls.T


def random_ends(rng, cells):
    """One cell or many, from anywhere or from one part of the map."""
    if rng.random() < 0.5:
        cells = cells[np.abs(cells - rng.choice(cells)).max(axis=1) < rng.choice([5, 100])]
    return rng.choice(cells, rng.choice([1, 1, 4, 30, 2000]))


def spent(grid, query, *arguments, **options):
    """Less what it takes to write the routes out, which together may be longer than the map has cells."""
    grid._control = Control()
    found = getattr(grid, query)(*arguments, **options)
    moves = sum(len(route.moves) for route in found if route) if query == "routes" else 0
    return grid._control.spent - 4 * len(grid.piece.moves) * moves


@pytest.mark.parametrize("seed", range(8))
def test_no_query_spends_more_than_three_fields(seed):
    rng, ratios = np.random.default_rng(seed), []
    for _ in range(40):
        walls, piece = random_map(rng), random_piece(rng)
        costs = PRICES[rng.choice(list(PRICES))](rng, walls.shape) if rng.random() < 0.3 else None
        grid = Grid(walls, piece, costs=costs)
        cells = np.argwhere(walls == 0)
        cells = cells[grid.fits(cells)]
        # Sources all over the map make the field whole, even for a piece that goes one way.
        field = max(spent(grid, "distances", sources) for sources in (cells[::2000], cells[::7]))
        # A route that winds over free ground takes a second search, and the field is unusually cheap.
        most = 3 if costs is None or costs.min() > 1e-10 else 7
        for _ in range(3):
            starts, goals = random_ends(rng, cells), random_ends(rng, cells)
            ratios += [spent(grid, query, starts, goals) / field for query in ("distance", "route")]
            # These share a search back from the goals, which for a piece that goes one way can be the dearer field.
            field_back = spent(grid, "distances", goals, reverse=True)
            ratios.append(spent(grid, "routes", starts[:30], goals) / max(field, field_back))
            assert ratios[-3] <= 3
            assert max(ratios[-2:]) <= most
    assert quantiles(ratios, n=10)[-1] <= 1.5


def test_pairs_that_share_an_end_share_a_search():
    rng = np.random.default_rng(0)
    grid, sites = Grid(costs=rng.uniform(1, 9, (300, 300))), rng.integers(0, 300, (16, 2))
    fields = sum(spent(grid, "distances", site) for site in sites)
    assert spent(grid, "distance_many", sites.repeat(16, 0), np.tile(sites, (16, 1)), workers=1) <= 1.1 * fields


@pytest.mark.parametrize("piece", [pieces.KING, pieces.OCTILE])
def test_many_starts_behind_a_wall_cost_less_than_a_field(piece):
    walls = np.zeros((600, 600), bool)
    walls[:-1, 300] = True
    grid, goal = Grid(walls, piece), (5, 550)
    starts = np.argwhere(np.random.default_rng(0).random((600, 300)) < 0.02)
    route = grid.route(starts, goal)
    cells = np.asarray(route)[:, :2]
    assert cells[0].tolist() in starts.tolist()
    assert tuple(cells[-1]) == goal
    assert not walls[tuple(cells.T)].any()
    assert grid.distance(cells[0], goal) == pytest.approx(grid.distances(starts)[goal])
    assert grid.distance(starts, goal) == pytest.approx(grid.distance(cells[0], goal))
    assert spent(grid, "route", starts, goal) < spent(grid, "distances", goal)


@pytest.mark.parametrize("free", [0.1, 0.3, 0.8, 1])
@pytest.mark.parametrize("piece", [pieces.POINT, pieces.KING])
def test_a_route_over_free_ground_costs_less_than_two_fields(piece, free):
    rng = np.random.default_rng(0)
    costs = rng.integers(1, 9, (300, 300)) * (rng.random((300, 300)) >= free)
    grid, ends = Grid(piece=piece, costs=costs), ((3, 3), (290, 280))
    cells = np.asarray(grid.route(*ends))[:, :2]
    assert costs[tuple(cells[1:].T)].sum() == grid.distance(*ends)
    assert len(np.unique(cells, axis=0)) == len(cells) < 1500
    assert spent(grid, "route", *ends) < 2 * spent(grid, "distances", ends[0])


@pytest.mark.parametrize(
    ("piece", "cheapest"), [(pieces.KING, None), (pieces.OCTILE, None), (pieces.POINT, 0), (pieces.POINT, 1)]
)
def test_many_routes_do_not_each_pass_over_all_the_goals(piece, cheapest):
    rng = np.random.default_rng(0)
    costs = None if cheapest is None else rng.integers(cheapest, 9, (500, 500))
    grid, goals = Grid(np.zeros((500, 500), bool), piece, costs=costs), rng.integers(0, 500, (100_000, 2))
    starts = goals[:5000]
    assert [(route.cost, route.states) for route in grid.routes(starts, goals)] == [
        (0, [tuple(start)]) for start in starts.tolist()
    ]
    assert spent(grid, "routes", starts, goals) < 3 * spent(grid, "distances", goals)


def test_routes_over_free_ground_leave_no_goal_behind_for_the_next_query():
    rng = np.random.default_rng(0)
    costs = rng.integers(1, 9, (60, 60)) * (rng.random((60, 60)) >= 0.3)
    grid, (starts, goals) = Grid(costs=costs), rng.integers(0, 60, (2, 40, 2))
    for count in (3, 40):  # The greater count crosses so many plateaus that the links of all states are found.
        nearest = Grid(costs=costs).distances(goals, reverse=True)[tuple(starts[:count].T)]
        assert [route.cost for route in grid.routes(starts[:count], goals)] == nearest.tolist()
        assert grid.distance((0, 0), (59, 59)) == Grid(costs=costs).distance((0, 0), (59, 59))


@pytest.mark.parametrize("priced", [False, True])
def test_pairs_with_long_routes_to_one_goal_cost_little_more_than_a_field(priced):
    rng, walls = np.random.default_rng(0), boards.serpentine(300, 300, 5)
    grid = Grid(walls, pieces.OCTILE, costs=rng.uniform(1, 9, walls.shape) if priced else None)
    starts = rng.choice(np.argwhere(walls == 0), 3000)
    goals = np.zeros_like(starts)
    assert grid.distance_many(starts, goals) == pytest.approx(grid.distances((0, 0), reverse=True)[tuple(starts.T)])
    assert spent(grid, "distance_many", starts, goals, workers=1) < 3 * spent(grid, "distances", (0, 0))


def test_the_last_digits_of_pairs_do_not_depend_on_the_workers():
    rng = np.random.default_rng(0)
    walls = boards.clutter(rng, 300, 300, 0.03)
    sites = rng.choice(np.argwhere(walls == 0), 60)
    pairs = sites.repeat(60, 0), np.tile(sites, (60, 1))
    grid = Grid(walls, pieces.OCTILE)
    first = grid.distance_many(*pairs, workers=1)
    assert (first == grid.distance_many(*pairs, workers=1)).all()
    assert (first == Grid(walls, pieces.OCTILE).distance_many(*pairs, workers=3)).all()


@pytest.mark.parametrize("density", [0.02, 0.07, 0.1])
def test_ends_scattered_along_opposite_edges_cost_less_than_three_fields(density):
    rng, side = np.random.default_rng(0), 1500
    walls = boards.clutter(rng, side, side, density)
    walls[:, 0] = walls[:, -1] = 0
    starts, goals = ([(row, col) for row in rng.integers(side, size=20).tolist()] for col in (0, side - 1))
    grid = Grid(walls, pieces.OCTILE)
    assert grid.distance(starts, goals) == pytest.approx(min(grid.distances(starts)[tuple(np.transpose(goals))]))
    assert spent(grid, "distance", starts, goals) < 3 * spent(grid, "distances", starts[0])


@pytest.mark.parametrize("depots", [1, 3])
def test_round_trips_share_a_search_out_and_a_search_back(depots):
    rng = np.random.default_rng(0)
    grid = Grid(costs=rng.integers(1, 10, (300, 300)))
    homes, stops = rng.integers(0, 300, (depots, 2)).repeat(1000, 0), rng.integers(0, 300, (1000 * depots, 2))
    order = rng.permutation(2 * len(stops))
    starts, goals = np.concatenate([homes, stops])[order], np.concatenate([stops, homes])[order]
    in_two_calls = np.concatenate([grid.distance_many(homes, stops), grid.distance_many(stops, homes)])
    assert (grid.distance_many(starts, goals) == in_two_calls[order]).all()
    field = spent(grid, "distances", homes[0])
    assert spent(grid, "distance_many", starts, goals, workers=1) < 3 * depots * field


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="this platform has no timer that sends a signal")
def test_a_signal_is_handled_while_many_routes_are_handed_over():
    """The meter's reading is handed on once the search has ended, and the core's call returns after the copying."""
    grid = Grid(np.zeros((200, 200), bool))
    starts = np.random.default_rng(0).integers(0, 200, (200_000, 2))
    grid._control, copying = Control(), []

    def note_place(number, frame):
        line = linecache.getline(frame.f_code.co_filename, frame.f_lineno)
        copying.append(grid._control.spent > 0 and "sharing.routes(" in line)

    before = signal.signal(signal.SIGVTALRM, note_place)
    signal.setitimer(signal.ITIMER_VIRTUAL, 0.001, 0.001)
    try:
        routes = grid.routes(starts, (0, 0))
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)
    assert [route.cost for route in routes] == starts.sum(axis=1).tolist()
    assert sum(copying) > 1  # Signals that wait until the call returns are handled as one.
