"""Distance fields of a point that steps four ways. As for routes, set-up is timed."""

from collections.abc import Callable

import numpy as np

from bench.maps import Terrain
from bench.peers import Peer
from bench.peers.graphs import state_graph
from bench.race import Entrant
from bench.skipping import require
from bench.walls import Cell


def ours(terrain: Terrain, sources: list[Cell]) -> Entrant:
    def run() -> list:
        grid = terrain.grid()
        return [grid.distances(source) for source in sources]

    return Entrant("fastgrid", run, _stacking(terrain))


def dijkstra3d(name: str, terrain: Terrain, sources: list[Cell]) -> list[Entrant]:
    library = require("dijkstra3d")

    def run() -> list:
        costs = terrain.costs_with_walls(np.inf, np.float32).T
        return [library.distance_field(costs, source[::-1], connectivity=4).T for source in sources]

    return [Entrant(name, run, _stacking(terrain))]


def tcod(name: str, terrain: Terrain, sources: list[Cell]) -> list[Entrant]:
    if terrain.has_floats or terrain.least_cost < 1:
        return []
    library = require("tcod.path")

    def run() -> list:
        costs = terrain.costs_with_walls(0, np.uint8)
        fields = [library.maxarray(costs.shape, np.int32) for _ in sources]
        for field, source in zip(fields, sources, strict=True):
            field[source] = 0
            library.dijkstra2d(field, costs, cardinal=1, diagonal=None, out=field)
        return fields

    return [Entrant(name, run, _stacking(terrain, no_route=np.iinfo(np.int32).max))]


def scikit_image(name: str, terrain: Terrain, sources: list[Cell]) -> list[Entrant]:
    finder_type = require("skimage.graph").MCP

    def run() -> list:
        costs = terrain.costs_with_walls(np.inf, np.float64)
        finder = finder_type(costs, fully_connected=False)
        # It charges the source too, and reuses its array for the next field.
        return [finder.find_costs([source])[0] - costs[source] for source in sources]

    return [Entrant(name, run, _stacking(terrain))]


def scipy(name: str, terrain: Terrain, sources: list[Cell]) -> list[Entrant]:
    csgraph = require("scipy.sparse.csgraph")

    def run() -> np.ndarray:
        indices = [row * terrain.walls.shape[1] + col for row, col in sources]
        return csgraph.dijkstra(state_graph(terrain), indices=indices)

    return [Entrant(name, run, _stacking(terrain))]


PEERS: dict[str, Peer] = {"dijkstra3d": dijkstra3d, "tcod": tcod, "scikit-image": scikit_image, "SciPy": scipy}


def _stacking(terrain: Terrain, no_route: float = np.inf) -> Callable[[list], np.ndarray]:
    """One array of all the fields, with -1 for no route."""

    def read(fields: list) -> np.ndarray:
        stack = np.reshape(fields, (-1, *terrain.walls.shape))
        return np.where(stack < no_route, stack, -1)

    return read
