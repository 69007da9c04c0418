"""Scenes written out by hand, so that the drawing code is tested apart from any search."""

from dataclasses import dataclass

from fastgrid._base.scene import Scene
from fastgrid._draw.drawable import Drawable

STEPS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1), "UR": (-1, 1), "W": (0, 0)}


@dataclass(frozen=True, slots=True)
class Film(Drawable):
    scenes: list

    def _scenes(self):
        return iter(self.scenes)


def walk(walls, start, moves, *, falling=False):
    """One cell takes the moves, and ends on the goal."""
    cells = [start]
    for move in moves:
        cells.append((cells[-1][0] + STEPS[move][0], cells[-1][1] + STEPS[move][1]))
    names = [None, *moves]
    return Film([Scene(walls, (cell,), (cells[-1],), names[i], drop=i * falling) for i, cell in enumerate(cells)])


def turning_log(name="T"):
    walls = ["....#", ".....", "....."]
    goal = ((0, 2), (1, 2), (2, 2))
    return Film(
        [
            Scene(walls, ((1, 0), (1, 1), (1, 2)), goal),
            Scene(walls, ((1, 1), (1, 2), (1, 3)), goal, "R"),
            Scene(walls, goal, goal, name),
        ]
    )


def falling_maze():
    return walk([".#.", "...", "..."], (2, 0), ["W", "UR", "UR"], falling=True)


def shark():
    sea = ["..", ".."]
    return Film(
        [
            Scene(sea, ((0, 0),), fish={(0, 1): (2, 5), (1, 0): (3, 7), (1, 1): (4, 1)}, heading=6, score=1),
            Scene(sea, ((1, 1),), move="1", fish={(0, 1): (4, 1), (1, 0): (2, 5)}, heading=7, score=4),
        ]
    )


def serpentine(side, rows):
    """A route back and forth through the first `rows` corridors of a square board."""
    lines = ["." * side, "#" * (side - 1) + ".", "." * side, "." + "#" * (side - 1)]
    moves = [move for row in range(rows) for move in ["RL"[row % 2]] * (side - 1) + ["D", "D"]]
    return walk([lines[row % 4] for row in range(side)], (0, 0), moves[:-2])
