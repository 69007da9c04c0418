"""Routes on one map, each as its cells. A run starts from the arrays of walls and costs, so set-up is timed.

A peer sits out a race whose rules it cannot follow exactly.
"""

import math
from collections.abc import Callable
from functools import partial

import numpy as np

from bench.maps import Pairs, Terrain
from bench.peers import Peer
from bench.peers.graphs import legal_moves, state_graph
from bench.race import Entrant
from bench.skipping import require
from fastgrid.pieces import KING, OCTILE, POINT

# tcod's newer search takes whole costs alone. The ratio of these is the square root of 2 to seven places.
STRAIGHT, DIAGONAL = 2378, 3363
# The bits of dijkstra3d's voxel graph, by (row, col) shift, when its x is our column.
VOXEL_BITS = {(0, 1): 0, (0, -1): 1, (1, 0): 2, (-1, 0): 3, (1, 1): 6, (1, -1): 7, (-1, 1): 8, (-1, -1): 9}


def ours(terrain: Terrain, pairs: Pairs) -> Entrant:
    def run() -> list:
        grid = terrain.grid()
        return [np.asarray(grid.route(start, goal)) for start, goal in pairs]

    return Entrant("fastgrid", run, _replaying(terrain, pairs))


def pyastar2d(name: str, terrain: Terrain, pairs: Pairs) -> list[Entrant]:
    if terrain.piece not in (POINT, KING) or terrain.least_cost < 1:
        return []
    library, diagonal = require("pyastar2d"), terrain.piece == KING

    def run() -> list:
        costs = terrain.costs_with_walls(np.inf, np.float32)
        return [library.astar_path(costs, start, goal, diagonal) for start, goal in pairs]

    return [Entrant(name, run, _replaying(terrain, pairs))]


def tcod(name: str, terrain: Terrain, pairs: Pairs) -> list[Entrant]:
    if len(terrain.piece.poses) > 1 or terrain.least_cost < 1:
        return []
    library = require("tcod.path")

    def classic() -> list:
        finder = library.AStar(terrain.costs_with_walls(0, np.float32 if terrain.has_floats else np.uint8), diagonal=0)
        return [[start, *finder.get_path(*start, *goal)] for start, goal in pairs]

    def by_edges() -> list:
        costs, graph = terrain.costs_with_walls(0, np.uint8), library.CustomGraph(terrain.walls.shape)
        for move, _, legal in legal_moves(terrain)[0]:
            condition = legal.view(np.uint8) if move.sweep else None
            graph.add_edge(move.shift, round(move.cost * STRAIGHT), cost=costs, condition=condition)
        if terrain.piece in (KING, OCTILE):
            graph.set_heuristic(cardinal=STRAIGHT, diagonal=DIAGONAL if terrain.piece == OCTILE else STRAIGHT)
        finder, paths = library.Pathfinder(graph), []
        for start, goal in pairs:
            finder.clear()
            finder.add_root(start)
            paths.append(finder.path_to(goal))
        return paths

    return [Entrant(name, classic if terrain.piece == POINT else by_edges, _replaying(terrain, pairs))]


def dijkstra3d(name: str, terrain: Terrain, pairs: Pairs) -> list[Entrant]:
    if terrain.piece not in (POINT, KING, OCTILE):
        return []
    library, neighbours = require("dijkstra3d"), len(terrain.piece.moves)

    # Transposing gives the Fortran order that the library would otherwise copy into.
    def each(search: Callable, cells: np.ndarray, **options: object) -> list:
        return [search(cells.T, start[::-1], goal[::-1], connectivity=neighbours, **options) for start, goal in pairs]

    def weighted(**options: object) -> list:
        return each(library.dijkstra, terrain.costs_with_walls(np.inf, np.float32), **options)

    def octile() -> list:
        exits = sum(legal * np.uint32(1 << VOXEL_BITS[move.shift]) for move, _, legal in legal_moves(terrain)[0])
        return each(library.binary_dijkstra, ~terrain.walls, euclidean_metric=True, voxel_graph=exits.T)

    guided = partial(weighted, compass=True, compass_norm=terrain.least_cost)
    runs = [octile] if terrain.piece == OCTILE else [guided, weighted]
    return [Entrant(name, run, _replaying(terrain, pairs, np.fliplr)) for run in runs]


def w9_pathfinding(name: str, terrain: Terrain, pairs: Pairs) -> list[Entrant]:
    rule = {POINT: "never", KING: "always", OCTILE: "only_when_no_obstacle"}.get(terrain.piece)
    if rule is None:
        return []
    maps, finders = require("w9_pathfinding.envs"), require("w9_pathfinding.pf")

    def run(finder_type: type) -> list:
        grid = maps.Grid(
            terrain.costs_with_walls(-1, np.float64).tolist(),
            diagonal_movement=maps.DiagonalMovement[rule],
            diagonal_movement_cost_multiplier=math.sqrt(2) if terrain.piece == OCTILE else 1,
        )
        finder = finder_type(grid)
        return [finder.find_path(start[::-1], goal[::-1]) for start, goal in pairs]

    read = _replaying(terrain, pairs, np.fliplr)
    return [Entrant(name, partial(run, finder_type), read) for finder_type in (finders.AStar, finders.BiAStar)]


def scikit_image(name: str, terrain: Terrain, pairs: Pairs) -> list[Entrant]:
    if terrain.piece != POINT:
        return []
    finder_type = require("skimage.graph").MCP

    def run() -> list:
        finder, paths = finder_type(terrain.costs_with_walls(np.inf, np.float64), fully_connected=False), []
        for start, goal in pairs:
            finder.find_costs([start], [goal])
            paths.append(finder.traceback(goal))
        return paths

    return [Entrant(name, run, _replaying(terrain, pairs))]


def scipy(name: str, terrain: Terrain, pairs: Pairs) -> list[Entrant]:
    csgraph = require("scipy.sparse.csgraph")
    shape = len(terrain.piece.poses), *terrain.walls.shape
    ends = [[np.ravel_multi_index((*(state[2:] or (0,)), *state[:2]), shape) for state in pair] for pair in pairs]
    is_unit = terrain.costs is None and all(move.cost == 1 for move in terrain.piece.moves)

    def run() -> list:
        graph, paths = state_graph(terrain), []
        for start, goal in ends:
            if is_unit:
                parents = memoryview(csgraph.breadth_first_order(graph, start)[1])
            else:
                parents = memoryview(csgraph.dijkstra(graph, indices=start, return_predecessors=True)[1])
            path = [goal]
            while parents[path[-1]] >= 0:
                path.append(parents[path[-1]])
            poses, rows, cols = np.unravel_index(path[::-1], shape)
            paths.append(np.column_stack([rows, cols, poses][: len(pairs[0][0])]))
        return paths

    return [Entrant(name, run, _replaying(terrain, pairs))]


PEERS: dict[str, Peer] = {
    "pyastar2d": pyastar2d,
    "tcod": tcod,
    "dijkstra3d": dijkstra3d,
    "w9-pathfinding": w9_pathfinding,
    "scikit-image": scikit_image,
    "SciPy": scipy,
}


def _replaying(terrain: Terrain, pairs: Pairs, as_states: Callable = np.asarray) -> Callable[[list], list[float]]:
    return lambda paths: [terrain.cost_of(as_states(path), *pair) for path, pair in zip(paths, pairs, strict=True)]
