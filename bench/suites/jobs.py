"""Whole jobs, each against the library that people use for it, from their arrays to the result that they read."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from bench.costs import KINDS
from bench.peers.graphs import regular_graph, slides
from bench.race import Entrant, race
from bench.skipping import UnavailableError, require
from bench.suites import Options
from bench.table import Lead, Seconds, Table
from bench.walls import Rng
from fastgrid import Grid, field_many, pieces

SIDE, UNITS, SITES, SMALL_MAPS = 1024, 100, 16, 2000
REACH = 12  # A unit's points for one turn.
CORNERS = (0, 0), (11, 11)


@dataclass(frozen=True)
class Job:
    ours: Callable[[], Any]
    theirs: Callable[[], Any]
    read: Callable[[Any], Any] = np.asarray
    read_theirs: Callable[[Any], Any] | None = None


def jobs(options: Options) -> Table:
    """a game turn, terrain and stacks of small maps, against one library each"""
    return race_jobs(JOBS, options)


def race_jobs(listed: dict[str, tuple[str, Callable[[Rng], Job]]], options: Options) -> Table:
    table = Table("", ["job", "fastgrid", "library", "its time / fastgrid's"])
    for title, (library, prepare) in listed.items():
        try:
            job = prepare(np.random.default_rng(options.seed))
        except UnavailableError as reason:
            table.notes.append(f"Skipped {library}: {reason}.")
            continue
        entrants = [Entrant("fastgrid", job.ours, job.read), Entrant(library, job.theirs, job.read_theirs or job.read)]
        ours, theirs = race(entrants, tolerance=1e-4).values()
        table.rows.append([title, Seconds(ours), library, Lead(theirs / ours)])
    return table


def _cells(rng: Rng, count: int, margin: int = 0) -> list[tuple[int, int]]:
    inner = SIDE - 2 * margin
    return [(margin + place // inner, margin + place % inner) for place in rng.choice(inner**2, count, False).tolist()]


def _door(rng: Rng) -> Job:
    maps, finders = require("w9_pathfinding.envs"), require("w9_pathfinding.pf")
    ground, doors = rng.integers(1, 4, (SIDE, SIDE)), _cells(rng, UNITS, REACH)
    grid, world = Grid(costs=ground), maps.Grid(ground.tolist())
    finder = finders.AStar(world)

    def ours(row: int, col: int) -> np.ndarray:
        grid.update((row, col), walls=True)
        cells = np.asarray(grid.route((row, col - 5), (row, col + 5)))
        grid.update((row, col), walls=False)
        return cells

    def theirs(row: int, col: int) -> list:
        weight = world.get_weight((col, row))
        world.update_weight((col, row), -1)
        cells = finder.find_path((col - 5, row), (col + 5, row))
        world.update_weight((col, row), weight)
        return cells

    return Job(
        lambda: [ours(*door) for door in doors],
        lambda: [theirs(*door) for door in doors],
        lambda routes: [ground[tuple(cells[1:].T)].sum() for cells in routes],
        lambda routes: [sum(ground[row, col] for col, row in cells[1:]) for cells in routes],
    )


def _range(rng: Rng) -> Job:
    library = require("dijkstra3d")
    ground, units = rng.integers(1, 4, (SIDE, SIDE)).astype(np.float32), _cells(rng, UNITS, REACH)
    grid = Grid(costs=ground)

    def theirs(row: int, col: int) -> np.ndarray:
        around = ground[row - REACH : row + REACH + 1, col - REACH : col + REACH + 1]
        field = library.distance_field(around, (REACH, REACH), connectivity=4)
        return np.argwhere(field <= REACH) + np.array([row - REACH, col - REACH])

    return Job(
        lambda: [grid.field(unit, limit=REACH).reached for unit in units],
        lambda: [theirs(*unit) for unit in units],
        lambda ranges: [(len(cells), *(cells - unit).sum(axis=0)) for cells, unit in zip(ranges, units, strict=True)],
    )


def _flow(rng: Rng) -> Job:
    library = require("dijkstra3d")
    ground, (goal, *crowd) = KINDS["digits"](rng, SIDE), _cells(rng, 10)
    cells = np.arange(ground.size).reshape(ground.shape)
    shifts = np.array([move.shift for move in pieces.POINT.moves]) @ (SIDE, 1)

    def paid_by_crowd(following: np.ndarray) -> list[list[int]]:
        totals = []
        for start in crowd:
            way = [cells[start]]
            while way[-1] != cells[goal] and len(way) <= ground.size:
                way.append(following.flat[way[-1]])
            totals.append(ground.flat[way[1:]].sum())
        return [totals]

    return Job(
        lambda: Grid(costs=ground).field(goal, reverse=True).directions,
        lambda: library.parental_field(ground.T, goal[::-1], connectivity=4).T,
        lambda moves: paid_by_crowd(cells + shifts[moves]),
        lambda parents: paid_by_crowd(parents - 1),
    )


def _cost_distance(rng: Rng) -> Job:
    finder_type = require("skimage.graph").MCP_Geometric
    ground, sources = KINDS["hills"](rng, SIDE), _cells(rng, 1)
    return Job(
        lambda: [Grid(piece=pieces.raster(), costs=ground, charge="mean").distances(sources)],
        lambda: [finder_type(ground).find_costs(sources)[0]],
    )


def _allocation(rng: Rng) -> Job:
    dijkstra = require("scipy.sparse.csgraph").dijkstra
    ground = KINDS["hills"](rng, SIDE)
    sites = np.unique(np.array(_cells(rng, SITES)) // 3 * 3, axis=0)  # A cell beside two sites would be a tie.
    numbers = sites @ (SIDE, 1)

    def theirs() -> np.ndarray:
        graph = regular_graph(slides(np.ones(ground.shape, bool)))
        graph.data = ground.take(graph.indices)
        return dijkstra(graph, indices=numbers, min_only=True, return_predecessors=True)[2]

    return Job(
        lambda: Grid(costs=ground).field(sites).nearest,
        theirs,
        lambda nearest: [numbers[nearest].ravel()],
        lambda sources: [sources],
    )


def _matrix(rng: Rng) -> Job:
    library = require("dijkstra3d")
    ground, sites = KINDS["hills"](rng, SIDE).astype(np.float32), _cells(rng, SITES)
    rows, cols = np.transpose(sites)
    return Job(
        lambda: Grid(costs=ground).distance_many(np.repeat(sites, SITES, 0), sites * SITES, workers=1),
        lambda: [library.distance_field(ground.T, site[::-1], connectivity=4)[cols, rows] for site in sites],
        lambda costs: [np.ravel(costs)],
    )


def _small_routes(rng: Rng, stacked: bool) -> Job:
    find = partial(require("pyastar2d").astar_path, start=CORNERS[0], goal=CORNERS[1], allow_diagonal=True)
    maps = rng.integers(1, 10, (SMALL_MAPS, 12, 12)).astype(np.float32)

    def as_masks(routes: list[np.ndarray]) -> np.ndarray:
        masks = np.zeros(maps.shape, bool)
        for mask, cells in zip(masks, routes, strict=True):
            mask[cells[:, 0], cells[:, 1]] = True
        return masks

    def paid(masks: np.ndarray) -> np.ndarray:
        return maps.sum(axis=(1, 2), where=masks)

    if stacked:
        return Job(
            lambda: field_many(CORNERS[0], costs=maps, piece=pieces.KING, workers=1).route_mask(CORNERS[1]),
            lambda: as_masks([find(ground) for ground in maps]),
            paid,
        )
    return Job(
        lambda: [np.asarray(Grid(piece=pieces.KING, costs=ground).route(*CORNERS)) for ground in maps],
        lambda: [find(ground) for ground in maps],
        lambda routes: paid(as_masks(routes)),
    )


def _stacked_fields(rng: Rng) -> Job:
    library = require("dijkstra3d")
    walls, middle = rng.random((SMALL_MAPS, 32, 32)) < 0.2, (16, 16)
    walls[:, 16, 16] = False

    def theirs() -> np.ndarray:
        maps = np.where(walls, np.float32("inf"), np.float32(1))
        return np.array([library.distance_field(ground.T, middle, connectivity=4).T for ground in maps])

    return Job(
        lambda: field_many(middle, walls=walls, workers=1).distances,
        theirs,
        read_theirs=lambda fields: np.nan_to_num(fields, posinf=-1),
    )


JOBS: dict[str, tuple[str, Callable[[Rng], Job]]] = {
    "Shut a door, route round it, open it": ("w9-pathfinding", _door),
    "A unit's range": ("dijkstra3d", _range),
    "Every cell's next move to a goal": ("dijkstra3d", _flow),
    "Cost distance over hills": ("scikit-image", _cost_distance),
    "Every cell's nearest site": ("SciPy", _allocation),
    "The costs between all sites": ("dijkstra3d", _matrix),
    "A route on a 12x12 map": ("pyastar2d", partial(_small_routes, stacked=False)),
    "Its mask, in a stack of such maps": ("pyastar2d", partial(_small_routes, stacked=True)),
    "A field, in a stack of 32x32 maps": ("dijkstra3d", _stacked_fields),
}
