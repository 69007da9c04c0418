"""Plans for corridors: where their junctions lie, and which are joined."""

from itertools import pairwise
from typing import NamedTuple

from fastgrid._base.types import Cell
from fastgrid._puzzles.families.seeded_random import SeededRandom
from fastgrid._puzzles.families.sketch import Sketch


class CorridorTree(NamedTuple):
    """A tree of straight corridors."""

    start: Cell
    farthest: Cell
    corridors: list[tuple[Cell, Cell]]  # Each runs away from the start, and comes after the one that leads to it.

    def dig(self, sketch: Sketch) -> None:
        for one_end, other_end in self.corridors:
            sketch.clear(*min(one_end, other_end), *max(one_end, other_end))


def spaced_lines(rng: SeededRandom, first: int, last: int, gap: int) -> list[int]:
    """As many rows or columns as fit from `first` to `last`, at least `gap` apart, with the slack spread at random."""
    gaps, slack = divmod(last - first, gap)
    offsets = sorted(rng.below(slack + 1) for _ in range(gaps + 1))
    return [first + index * gap + offset for index, offset in enumerate(offsets)]


def labyrinth(rng: SeededRandom, rows: list[int], cols: list[int], start: Cell) -> CorridorTree:
    """Join all crossings of the lines by a random depth-first walk, which winds in every direction.

    `start` counts lines, not cells.
    """
    height, width = len(rows), len(cols)
    trail, seen, corridors = [start], {start}, []
    farthest, depth = start, 1
    while trail and len(seen) < height * width:
        row, col = trail[-1]
        unseen = [
            near
            for near in ((row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1))
            if near not in seen and 0 <= near[0] < height and 0 <= near[1] < width
        ]
        if not unseen:
            trail.pop()
            continue
        onward = rng.pick(unseen)
        seen.add(onward)
        trail.append(onward)
        corridors.append(((rows[row], cols[col]), (rows[onward[0]], cols[onward[1]])))
        if len(trail) > depth:
            farthest, depth = onward, len(trail)
    return CorridorTree((rows[start[0]], cols[start[1]]), (rows[farthest[0]], cols[farthest[1]]), corridors)


def serpentine(rng: SeededRandom, rows: list[int], cols: list[int]) -> CorridorTree:
    """One corridor from the first crossing, to and fro along every row or along every column."""
    along_rows = rng.below(2)
    lanes, across = (rows, cols) if along_rows else (cols, rows)
    bends = []
    near, far = across[0], across[-1]
    for lane in lanes:
        bends += [(lane, near), (lane, far)] if along_rows else [(near, lane), (far, lane)]
        near, far = far, near
    return CorridorTree(bends[0], bends[-1], list(pairwise(bends)))
