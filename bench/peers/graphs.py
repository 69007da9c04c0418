"""Grids as sparse graphs, for SciPy."""

from typing import Any

import numpy as np

from bench.skipping import require


def regular_graph(edges: list[tuple[np.ndarray, Any]]) -> Any:  # noqa: ANN401 (SciPy may be missing)
    """A CSR graph from (who has this edge, how far it goes) pairs over flat states.

    A missing edge is stored as a loop. Every row then has the same length, and building needs no sort.
    """
    states = np.arange(edges[0][0].size, dtype=np.int32)
    targets = np.empty((len(states), len(edges)), np.int32)
    for column, (present, offset) in enumerate(edges):
        targets[:, column] = states + present.ravel() * np.asarray(offset, np.int32)
    starts = np.arange(0, targets.size + 1, len(edges), dtype=np.int32)
    return require("scipy.sparse").csr_array((np.ones(targets.size), targets.ravel(), starts), (len(states),) * 2)


def slides(fits: np.ndarray) -> list[tuple[np.ndarray, int]]:
    """The edges between neighbours, along the last two axes, that both fit."""
    right, left, down, up = np.zeros((4, *fits.shape), bool)
    right[..., :-1] = left[..., 1:] = fits[..., :-1] & fits[..., 1:]
    down[..., :-1, :] = up[..., 1:, :] = fits[..., :-1, :] & fits[..., 1:, :]
    return [(right, 1), (left, -1), (down, fits.shape[-1]), (up, -fits.shape[-1])]
