"""Peers for a point that steps four ways. Each run starts from the bool array of walls, so set-up is timed."""

from collections.abc import Callable
from functools import partial

import numpy as np

import fastgrid
from bench.peers import Peer
from bench.peers.graphs import regular_graph, slides
from bench.race import Entrant
from bench.skipping import require
from bench.walls import Cell

Pairs = list[tuple[Cell, Cell]]


def our_routes(walls: np.ndarray, pairs: Pairs) -> Entrant:
    def run() -> list:
        grid = fastgrid.Grid(walls)
        return [grid.route(start, goal).moves for start, goal in pairs]

    return Entrant("fastgrid", run, _lengths)


def our_states(walls: np.ndarray, pairs: Pairs) -> Entrant:
    def run() -> list:
        grid = fastgrid.Grid(walls)
        return [grid.route(start, goal).states for start, goal in pairs]

    return Entrant("states", run, _steps)


def our_distances(walls: np.ndarray, pairs: Pairs) -> Entrant:
    def run() -> list:
        grid = fastgrid.Grid(walls)
        return [grid.distance(start, goal) for start, goal in pairs]

    return Entrant("distance", run)


def pyastar2d_routes(name: str, walls: np.ndarray, pairs: Pairs) -> list[Entrant]:
    library = require("pyastar2d")

    def run() -> list:
        costs = _costs(walls)
        return [library.astar_path(costs, start, goal) for start, goal in pairs]

    return [Entrant(name, run, _steps)]


def tcod_routes(name: str, walls: np.ndarray, pairs: Pairs) -> list[Entrant]:
    library = require("tcod.path")

    def run() -> list:
        finder = library.AStar((~walls).view(np.int8), diagonal=0)
        return [finder.get_path(*start, *goal) for start, goal in pairs]

    return [Entrant(name, run, _lengths)]  # Its paths leave out the start.


def dijkstra3d_routes(name: str, walls: np.ndarray, pairs: Pairs) -> list[Entrant]:
    library = require("dijkstra3d")

    def run(**options: object) -> list:
        costs = _costs(walls).T
        return [library.dijkstra(costs, start[::-1], goal[::-1], connectivity=4, **options) for start, goal in pairs]

    return [Entrant(name, partial(run, compass=True, compass_norm=1), _steps), Entrant(name, run, _steps)]


ROUTE_PEERS: dict[str, Peer] = {"pyastar2d": pyastar2d_routes, "tcod": tcod_routes, "dijkstra3d": dijkstra3d_routes}


def our_fields(walls: np.ndarray, sources: list[Cell]) -> Entrant:
    def run() -> list:
        grid = fastgrid.Grid(walls)
        return [grid.distances(source) for source in sources]

    return Entrant("fastgrid", run)


def dijkstra3d_fields(name: str, walls: np.ndarray, sources: list[Cell]) -> list[Entrant]:
    library = require("dijkstra3d")

    def run() -> list:
        costs = _costs(walls).T
        return [library.distance_field(costs, source[::-1], connectivity=4).T for source in sources]

    return [Entrant(name, run, _as_our_fields(walls))]


def tcod_fields(name: str, walls: np.ndarray, sources: list[Cell]) -> list[Entrant]:
    library = require("tcod.path")

    def run() -> list:
        costs = (~walls).view(np.int8)
        fields = [library.maxarray(walls.shape, np.int32) for _ in sources]
        for field, source in zip(fields, sources, strict=True):
            field[source] = 0
            library.dijkstra2d(field, costs, cardinal=1, diagonal=None, out=field)
        return fields

    return [Entrant(name, run, _as_our_fields(walls))]


def scikit_image_fields(name: str, walls: np.ndarray, sources: list[Cell]) -> list[Entrant]:
    finder_type = require("skimage.graph").MCP

    def run() -> list:
        finder = finder_type(_costs(walls), fully_connected=False)
        # It counts the source as a step, and reuses its array for the next field.
        return [finder.find_costs([source])[0] - 1 for source in sources]

    return [Entrant(name, run, _as_our_fields(walls))]


def scipy_fields(name: str, walls: np.ndarray, sources: list[Cell]) -> list[Entrant]:
    csgraph = require("scipy.sparse.csgraph")

    def run() -> np.ndarray:
        indices = [row * walls.shape[1] + col for row, col in sources]
        return csgraph.dijkstra(regular_graph(slides(~walls)), indices=indices)

    return [Entrant(name, run, _as_our_fields(walls))]


FIELD_PEERS: dict[str, Peer] = {
    "dijkstra3d": dijkstra3d_fields,
    "tcod": tcod_fields,
    "scikit-image": scikit_image_fields,
    "SciPy": scipy_fields,
}


def _costs(walls: np.ndarray) -> np.ndarray:
    return np.where(walls, np.float32("inf"), np.float32(1))


def _lengths(paths: list) -> list[int]:
    return [len(path) for path in paths]


def _steps(paths: list) -> list[int]:
    return [len(path) - 1 for path in paths]


def _as_our_fields(walls: np.ndarray) -> Callable[[list], np.ndarray]:
    """Peers mark "no route" with infinity or a huge number, and fastgrid with -1."""

    def read(fields: list) -> np.ndarray:
        stack = np.reshape(fields, (-1, *walls.shape))
        return np.where(stack < walls.size, stack, -1)

    return read
