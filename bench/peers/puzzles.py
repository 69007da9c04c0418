"""Peers for the four puzzles. All but the reference start from ready arrays, and so skip reading and checking."""

from collections.abc import Callable
from functools import partial

import numpy as np

import fastgrid
from bench.boards import JUDGE_SIDES, Boards, answer_function
from bench.peers import Peer, cpp
from bench.peers.graphs import regular_graph, slides
from bench.race import Entrant
from bench.skipping import require

SLOW_SHARE = 20  # The reference and the depth-first search get one board in this many.

# Bits of dijkstra3d's voxel graph, whose axes are column, row and pose here.
SLIDE_BITS, RISE_BIT, LIE_BIT = 0b1111, 4, 5


def ours(boards: Boards) -> Entrant:
    return Entrant("fastgrid", _each(answer_function(boards.puzzle), boards.inputs))


def reference(name: str, boards: Boards) -> list[Entrant]:
    if boards.cells.shape[1] > max(JUDGE_SIDES.values()):
        return []
    return [Entrant(name, _each(answer_function(boards.puzzle, fastgrid.reference), _few(boards).inputs))]


def baseline(name: str, boards: Boards) -> list[Entrant]:
    cpp.library()
    return [Entrant(name, partial(cpp.solve, boards))]


def depth_first(name: str, boards: Boards) -> list[Entrant]:
    if boards.puzzle != "log" or boards.cells.shape[1] > JUDGE_SIDES["log"]:
        return []
    cpp.library()
    return [Entrant(name, partial(cpp.solve, _few(boards), depth_first=True))]


def numba(name: str, boards: Boards) -> list[Entrant]:
    search = require("bench.peers.numba_search")
    _, height, width = boards.cells.shape
    extras = search.shark_scratch(height, width // 2) if boards.puzzle == "shark" else search.scratch(height, width)
    if boards.puzzle == "log":
        extras += tuple((pose * (height + 2) + row + 1) * (width + 2) + col + 1 for row, col, pose in boards.ends)
    solve, arrays = getattr(search, boards.puzzle), list(boards.cells)
    solve(arrays[0], *extras)  # Compiles it.
    return [Entrant(name, _each(solve, arrays, *([extra] * len(arrays) for extra in extras)))]


def dijkstra3d(name: str, boards: Boards) -> list[Entrant]:
    if boards.puzzle != "log":
        return []
    library = require("dijkstra3d")
    ends = [(col, row, pose) for row, col, pose in boards.ends]

    def search(walls: np.ndarray, *, guided: bool) -> int:
        fits, turns = _log_places(walls)
        exits = fits * np.uint32(SLIDE_BITS)
        exits[0] |= turns * np.uint32(1 << RISE_BIT)
        exits[1] |= turns * np.uint32(1 << LIE_BIT)
        # Transposing gives the Fortran order that the library would otherwise copy into.
        if guided:  # A state that does not fit has no exits, so no route passes through it.
            costs = np.ones(fits.shape, np.uint8).T
            path = library.dijkstra(costs, *ends, connectivity=6, voxel_graph=exits.T, compass=True, compass_norm=1)
        else:
            path = library.binary_dijkstra(fits.T, *ends, connectivity=6, voxel_graph=exits.T)
        return max(len(path) - 1, 0)

    return [Entrant(name, _each(partial(search, guided=guided), boards.cells)) for guided in (True, False)]


def scipy(name: str, boards: Boards) -> list[Entrant]:
    if boards.puzzle != "log":
        return []
    csgraph = require("scipy.sparse.csgraph")
    _, height, width = boards.cells.shape
    start, goal = ((pose * height + row) * width + col for row, col, pose in boards.ends)

    def search(walls: np.ndarray) -> int:
        fits, turns = _log_places(walls)
        to_other_pose = np.reshape([turns.size, -turns.size], (2, 1, 1))
        graph = regular_graph([*slides(fits), (np.stack([turns, turns]), to_other_pose)])
        parents = memoryview(csgraph.breadth_first_order(graph, start)[1])
        state, moves = goal, 0
        while parents[state] >= 0:
            state, moves = parents[state], moves + 1
        return moves

    return [Entrant(name, _each(search, boards.cells))]


PEERS: dict[str, Peer] = {
    "C++": baseline,
    "Numba": numba,
    "dijkstra3d": dijkstra3d,
    "SciPy": scipy,
    "reference": reference,
    "C++ depth-first": depth_first,
}


def _each(solve: Callable, *arguments: object) -> Callable[[], list]:
    return lambda: list(map(solve, *arguments))


def _few(boards: Boards) -> Boards:
    return boards.first(max(len(boards) // SLOW_SHARE, 1))


def _log_places(walls: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Where the log's centre can be, as (pose, row, col), and where it can turn."""
    free = walls == 0
    fits, turns = np.zeros((2, *free.shape), bool), np.zeros_like(free)
    fits[0, :, 1:-1] = free[:, :-2] & free[:, 1:-1] & free[:, 2:]
    fits[1, 1:-1] = free[:-2] & free[1:-1] & free[2:]
    turns[1:-1] = fits[0, :-2] & fits[0, 1:-1] & fits[0, 2:]
    return fits, turns
