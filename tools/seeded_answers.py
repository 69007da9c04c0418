"""Write the installed fastgrid's answers to a fixed set of problems, so that two platforms can be compared.

Routes are left out, as two searches may each pick another of the cheapest ones.
"""

import argparse
import hashlib
import random
import sys
from collections.abc import Iterator
from itertools import product, zip_longest
from pathlib import Path

import numpy as np

import fastgrid
from fastgrid import pieces

# The sizes lie on both sides of those at which a row or a board outgrows a word or a vector.
PUZZLE_SIZES = {
    "log": (5, 16, 31, 50, 64, 65, 130),
    "robot": (5, 16, 33, 63, 100, 129),
    "maze": (8, 17, 70),
    "shark": (3, 4, 5),
}
BOARDS_PER_SIZE = 40
PIECES = {"point": pieces.POINT, "king": pieces.KING, "octile": pieces.OCTILE, "robot": pieces.ROBOT}
SHAPES = [(9, 13), (50, 50), (33, 130), (200, 257)]
WALL_SHARES = (0.05, 0.25)
PAIRS_PER_MAP = 20
PERIODS = (2, 7)
MOVING_WALL_SHARE = 0.4


def puzzle_answers() -> Iterator[str]:
    for puzzle, sizes in PUZZLE_SIZES.items():
        for size in sizes:
            boards = [fastgrid.generate(puzzle, seed=seed, size=size) for seed in range(BOARDS_PER_SIZE)]
            together = fastgrid.batch(puzzle, boards, workers=1)
            for seed, board in enumerate(boards):
                solution = fastgrid.solve(puzzle, board)
                yield f"{puzzle}, size {size}, seed {seed}: {digest(board.encode())} {solution.answer} {together[seed]}"


def map_answers() -> Iterator[str]:
    rng = random.Random(0)
    for (name, piece), shape, share in product(PIECES.items(), SHAPES, WALL_SHARES):
        walls = random_bytes(rng, shape) < 256 * share
        levels = random_bytes(rng, shape)
        for kind, costs in {"no": None, "whole": 1 + levels % 9, "real": 1 + levels / 37}.items():
            grid = fastgrid.Grid(walls, piece, costs=costs)
            for query, answer in grid_answers(grid, rng):
                yield f"{name}, {shape}, {share} walls, {kind} costs, {query}: {answer}"


def grid_answers(grid: fastgrid.Grid, rng: random.Random) -> Iterator[tuple[str, object]]:
    height, width = grid.shape
    cells = [(rng.randrange(height), rng.randrange(width)) for _ in range(2 * PAIRS_PER_MAP)]
    free = [cell for cell in cells if grid.fits(cell)]
    for start, goal in zip(free[::2], free[1::2], strict=False):
        yield f"{start} to {goal}", grid.distance(start, goal)
    yield "field", digest(grid.distances(free[:2]).tobytes())
    towards = grid.field(free[:2], reverse=True)
    yield "reverse field", digest(towards.distances.tobytes())
    yield "directions", digest(towards.directions.tobytes())


def moving_answers() -> Iterator[str]:
    rng = random.Random(0)
    for (height, width), period in product(SHAPES, PERIODS):
        frames = np.stack([random_bytes(rng, (height, width)) < 256 * MOVING_WALL_SHARE for _ in range(period)])
        start, goal = (0, 0), (height - 1, width - 1)
        frames[:, 0, 0] = frames[:, -1, -1] = False
        yield f"{period} frames of {height}x{width}: {fastgrid.MovingGrid(frames).distance(start, goal)}"


def random_bytes(rng: random.Random, shape: tuple[int, int]) -> np.ndarray:
    """NumPy's own random numbers may change with its version."""
    return np.frombuffer(rng.randbytes(shape[0] * shape[1]), np.uint8).reshape(shape)


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:12]


def all_answers() -> list[str]:
    return [*puzzle_answers(), *map_answers(), *moving_answers()]


def require_same(path: Path) -> None:
    """Exit with the first differences, unless a file from another platform holds this one's answers."""
    ours, theirs = all_answers(), path.read_text("utf-8").splitlines()
    differences = [f"here:  {here}\nthere: {there}" for here, there in zip_longest(ours, theirs) if here != there]
    if differences:
        sys.exit("\n".join([*differences[:10], f"{len(differences)} of {len(ours)} seeded answers differ"]))
    print(f"{len(ours)} seeded answers equal those of this machine", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("file", type=Path)
    parser.parse_args().file.write_text("\n".join(all_answers()), "utf-8")


if __name__ == "__main__":
    main()
