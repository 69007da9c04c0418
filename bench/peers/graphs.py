"""Grids as graphs: masks of the legal moves, and sparse matrices for SciPy."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from bench.maps import Terrain
from bench.skipping import require
from bench.walls import Cell
from fastgrid import Move


def regular_graph(edges: list[tuple[np.ndarray, Any]]) -> Any:  # noqa: ANN401 (SciPy may be missing)
    """A CSR graph from (who has this edge, how far it goes) pairs over flat states.

    A missing edge is stored as a loop. Every row then has the same length, and building needs no sort.
    """
    states = np.arange(edges[0][0].size, dtype=np.int32)
    targets = np.empty((len(states), len(edges)), np.int32)
    for column, (present, offset) in enumerate(edges):
        targets[:, column] = states + (present * np.asarray(offset, np.int32)).ravel()
    starts = np.arange(0, targets.size + 1, len(edges), dtype=np.int32)
    return require("scipy.sparse").csr_array((np.ones(targets.size), targets.ravel(), starts), (len(states),) * 2)


def slides(fits: np.ndarray) -> list[tuple[np.ndarray, int]]:
    """The edges between neighbours, along the last two axes, that both fit."""
    right, left, down, up = np.zeros((4, *fits.shape), bool)
    right[..., :-1] = left[..., 1:] = fits[..., :-1] & fits[..., 1:]
    down[..., :-1, :] = up[..., 1:, :] = fits[..., :-1, :] & fits[..., 1:, :]
    return [(right, 1), (left, -1), (down, fits.shape[-1]), (up, -fits.shape[-1])]


def legal_moves(terrain: Terrain) -> list[list[tuple[Move, int, np.ndarray]]]:
    """For each pose, its moves: each with the pose that it ends in, and the cells from which it may be made."""
    free = ~terrain.walls
    fits = [_all_set(free, cells) for cells in terrain.piece.poses]
    return [
        [(move, end, _all_set(fits[end], [move.shift]) & _all_set(free, move.sweep)) for move, end in moves]
        for moves in terrain.moves_by_pose()
    ]


def state_graph(terrain: Terrain) -> Any:  # noqa: ANN401
    """The weighted graph of flat (pose, row, col) states. Every pose must have as many moves as the others."""
    height, width = terrain.walls.shape
    by_pose, edges = legal_moves(terrain), []
    for column in zip(*by_pose, strict=True):
        offsets = [
            ((end - pose) * height + move.shift[0]) * width + move.shift[1]
            for pose, (move, end, _) in enumerate(column)
        ]
        edges.append((np.stack([legal for _, _, legal in column]), np.reshape(offsets, (-1, 1, 1))))
    graph = regular_graph(edges)
    own_costs = np.array([[move.cost for move, _, _ in moves] for moves in by_pose])
    if (own_costs != 1).any():
        graph.data.reshape(len(by_pose), height * width, -1)[:] = own_costs[:, None]
    if terrain.costs is not None:
        graph.data *= terrain.costs.take(graph.indices, mode="wrap")
    return graph


def _all_set(mask: np.ndarray, offsets: Iterable[Cell]) -> np.ndarray:
    """Where the cells at all these offsets are on the board and set."""
    offsets = list(offsets)
    reach = int(np.abs(offsets).max(initial=0))
    framed, result = np.pad(mask, reach), np.ones_like(mask)
    for row, col in offsets:
        result &= framed[reach + row :, reach + col :][: mask.shape[0], : mask.shape[1]]
    return result
