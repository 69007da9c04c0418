"""Seeded maps of costs, named for their look. None is under 1 but for the zeros, as the peers' A* assumes that."""

from collections.abc import Callable

import numpy as np

from bench.walls import Rng


def hills(rng: Rng, side: int) -> np.ndarray:
    """Smooth ground from 0 to 1: a sum of waves that are 30 to 300 cells long."""
    line = np.arange(side)
    ground = np.zeros((side, side))
    for length, angle, phase in rng.uniform((30, 0, 0), (300, np.pi, 2 * np.pi), (12, 3)):
        ground += length * np.sin(2 * np.pi / length * np.add.outer(line * np.sin(angle), line * np.cos(angle)) + phase)
    return (ground - ground.min()) / np.ptp(ground)


KINDS: dict[str, Callable[[Rng, int], np.ndarray]] = {
    "digits": lambda rng, side: rng.integers(1, 10, (side, side), np.uint8),
    "floats": lambda rng, side: rng.uniform(1, 10, (side, side)),
    "hills": lambda rng, side: 1 + 19 * hills(rng, side),
    "a few swamps": lambda rng, side: np.where(hills(rng, side) > 0.8, np.uint8(5), np.uint8(1)),
    "nearly uniform": lambda rng, side: rng.uniform(1, 1.01, (side, side)),
    "six decades": lambda rng, side: 10 ** rng.uniform(0, 6, (side, side)),
    "zeros and ones": lambda rng, side: rng.integers(0, 2, (side, side), np.uint8),
}
