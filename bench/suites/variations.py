"""Jobs that are one step away from the plain ones: traffic, shut rooms, changing windows, and costs by move."""

from collections.abc import Callable
from functools import partial

import numpy as np

from bench import walls
from bench.costs import KINDS
from bench.maps import Terrain
from bench.peers.graphs import state_graph
from bench.skipping import require
from bench.suites import Options
from bench.suites.jobs import Job, race_jobs
from bench.table import Table
from bench.walls import Cell, Rng
from fastgrid import Grid, Move, MovingGrid, Piece, pieces

SIDE, FLOOR_SIDE, WINDOW, ROBOTS, TRIPS = 1024, 255, 180, 100, 20
ROOM_HALVES = (2, 4, 8, 16, 32)
HEXAGON_SHIFTS = [(0, 1), (0, -1), (1, 0), (-1, 0), (1, -1), (-1, 1)]


def variations(options: Options) -> Table:
    """traffic, shut rooms, a changing window and costs by move, against one library each"""
    return race_jobs(JOBS, options)


def _some(cells: np.ndarray, count: int, rng: Rng) -> list[Cell]:
    return [(row, col) for row, col in cells[rng.choice(len(cells), count, replace=False)].tolist()]


def _traffic(rng: Rng) -> Job:
    envs, mapf = require("w9_pathfinding.envs"), require("w9_pathfinding.mapf")
    floor = walls.scattered(rng, FLOOR_SIDE, 0.15).astype(bool)
    floor[:2, :] = False
    grid = Grid(floor)
    cells = _some(grid.field((0, 0)).reached, 2 * (ROBOTS + TRIPS), rng)
    trips = list(zip(cells[::2], cells[1::2], strict=True))
    world = envs.Grid(np.where(floor, -1, 1).tolist(), edge_collision=False)
    frames = np.repeat(floor[None], 3 * FLOOR_SIDE, axis=0)
    reserved = mapf.ReservationTable(world)
    for trip in trips[:ROBOTS]:
        taken = np.asarray(grid.route(*trip))
        frames[np.arange(len(taken)), *taken.T] = True
        reserved.add_path([(col, row) for row, col in taken.tolist()])
    moving = MovingGrid(frames, repeat=False)
    find = partial(
        mapf.SpaceTimeAStar(world).find_path_with_length_limit,
        max_length=len(frames),
        stay_at_goal=False,
        reservation_table=reserved,
    )
    return Job(
        lambda: [len(np.asarray(moving.route(*trip))) for trip in trips[ROBOTS:]],
        lambda: [len(find(start[::-1], goal[::-1])) for start, goal in trips[ROBOTS:]],
    )


def _shut_rooms(rng: Rng) -> Job:
    envs, finders = require("w9_pathfinding.envs"), require("w9_pathfinding.pf")
    ground = rng.integers(1, 4, (SIDE, SIDE))
    shut = np.zeros(ground.shape, bool)
    row = SIDE // 2
    trips = []
    for index, half in enumerate(ROOM_HALVES, 1):
        col = index * SIDE // (len(ROOM_HALVES) + 1)
        shut[row - half : row + half + 1, col - half : col + half + 1] = True
        shut[row - half + 1 : row + half, col - half + 1 : col + half] = False
        trips.append(((row - half - 2, col), (row, col)))
    grid = Grid(shut, costs=ground)
    finder = finders.BiAStar(envs.Grid(np.where(shut, -1, ground).tolist()))
    return Job(
        lambda: [grid.route(*trip) is None for trip in trips],
        lambda: [not finder.find_path(start[::-1], goal[::-1]) for start, goal in trips],
    )


def _walk_up(rng: Rng) -> Job:
    """The library has no such query, so it searches once for each side of the enemy."""
    envs, finders = require("w9_pathfinding.envs"), require("w9_pathfinding.pf")
    ground = rng.integers(1, 4, (SIDE, SIDE))
    places = np.argwhere(np.ones((SIDE // 16 - 1,) * 2)) * 16 + 12
    enemies = _some(places, min(TRIPS, len(places)), rng)
    taken = np.zeros(ground.shape, bool)
    taken[*np.transpose(enemies)] = True
    grid = Grid(taken, costs=ground)
    finder = finders.AStar(envs.Grid(np.where(taken, -1, ground).tolist()))

    def theirs(row: int, col: int) -> int:
        sides = [(col - 1, row), (col + 1, row), (col, row - 1), (col, row + 1)]
        routes = [finder.find_path((col - 10, row - 10), side) for side in sides]
        return min(sum(ground[y, x] for x, y in cells[1:]) for cells in routes)

    return Job(
        lambda: [grid.route((row - 10, col - 10), (row, col), closest=True).cost for row, col in enemies],
        lambda: [theirs(*enemy) for enemy in enemies],
    )


def _window(rng: Rng) -> Job:
    """The library keeps no map, so it only has its array rewritten."""
    find = require("pyastar2d").astar_path
    ground = rng.integers(1, 10, (SIDE, SIDE)).astype(np.float32)
    grid = Grid(costs=ground)
    corners = rng.integers(0, SIDE - WINDOW, (TRIPS, 2)).tolist()
    scans = rng.integers(1, 10, (TRIPS, WINDOW, WINDOW)).astype(np.float32)
    original = ground.copy()

    def drive(rewrite: Callable, cost_between: Callable) -> list[float]:
        costs = []
        for (top, left), scan in zip(corners, scans, strict=True):
            window = np.s_[top : top + WINDOW, left : left + WINDOW]
            rewrite(window, scan)
            costs.append(cost_between((top, left), (top + WINDOW // 4, left + WINDOW // 4)))
            rewrite(window, original[window])
        return costs

    return Job(
        lambda: drive(lambda window, scan: grid.update(window, costs=scan), lambda *ends: grid.route(*ends).cost),
        lambda: drive(ground.__setitem__, lambda *ends: ground[*find(ground, *ends)[1:].T].sum()),
    )


def _field(rng: Rng, piece: Piece, has_slopes: bool) -> Job:
    """A field over hills. With slopes, each move has an array of its own, in which climbing costs more."""
    dijkstra = require("scipy.sparse.csgraph").dijkstra
    hills = KINDS["hills"](rng, SIDE)
    source = SIDE // 2, SIDE // 3
    by_move = {move.name: hills for move in piece.moves}
    if has_slopes:
        by_move = {move.name: np.exp(hills - np.roll(hills, move.shift, (0, 1))) for move in piece.moves}

    def theirs() -> np.ndarray:
        graph = state_graph(Terrain("", np.zeros(hills.shape, bool), 0, piece))
        weights = graph.data.reshape(hills.size, -1)
        landings = graph.indices.reshape(weights.shape)
        for column, move in enumerate(piece.moves):
            weights[:, column] *= by_move[move.name].take(landings[:, column])
        return dijkstra(graph, indices=source[0] * SIDE + source[1])

    costs = by_move if has_slopes else hills
    return Job(lambda: Grid(piece=piece, costs=costs).distances(source), theirs, lambda field: [field.ravel()])


HEXAGON = Piece([[(0, 0)]], [Move(str(shift), shift=shift) for shift in HEXAGON_SHIFTS])
LEAPS = [(down, right) for down in (-2, -1, 1, 2) for right in (-2, -1, 1, 2) if abs(down) != abs(right)]
SIXTEEN_WAYS = Piece(
    [[(0, 0)]], [*pieces.raster().moves, *(Move(str(leap), shift=leap, cost=5**0.5) for leap in LEAPS)]
)
JOBS: dict[str, tuple[str, Callable[[Rng], Job]]] = {
    "A route among 100 robots": ("w9-pathfinding", _traffic),
    "A goal in a shut room": ("w9-pathfinding", _shut_rooms),
    "Walk up to an enemy": ("w9-pathfinding", _walk_up),
    "Rewrite a window, route, restore it": ("pyastar2d", _window),
    "A field over slopes": ("SciPy", partial(_field, piece=pieces.raster(), has_slopes=True)),
    "The same with 16 neighbours": ("SciPy", partial(_field, piece=SIXTEEN_WAYS, has_slopes=True)),
    "A field on hexagons": ("SciPy", partial(_field, piece=HEXAGON, has_slopes=False)),
}
