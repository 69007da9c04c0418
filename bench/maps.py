"""Maps to travel on: generated ones, and those in a folder."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

import fastgrid
from bench import costs, walls

MAP_SUFFIXES = (".map", ".yaml", ".yml", ".png", ".pgm", ".npy", ".txt")
SIDE = 512
FLOAT32_SUMS = 1e-4  # Several peers add in float32, so their answers are right only to about this share.

State = tuple[int, ...]  # (row, col), and the pose if the piece has several.
Pairs = list[tuple[State, State]]


@dataclass(frozen=True)
class Terrain:
    """A map, with the piece that crosses it."""

    name: str
    walls: np.ndarray  # bool
    seed: int
    piece: fastgrid.Piece = fastgrid.pieces.POINT
    costs: np.ndarray | None = None  # uint8 or float64

    @property
    def size(self) -> str:
        return "{}x{}".format(*self.walls.shape)

    @property
    def has_floats(self) -> bool:
        return self.costs is not None and self.costs.dtype.kind == "f"

    @property
    def tolerance(self) -> float:
        return FLOAT32_SUMS if self.has_floats or any(move.cost % 1 for move in self.piece.moves) else 0

    @cached_property
    def least_cost(self) -> float:
        return 1 if self.costs is None else self.costs.min().item()

    def grid(self) -> fastgrid.Grid:
        return fastgrid.Grid(self.walls, self.piece, costs=self.costs)

    def costs_with_walls(self, wall: float, dtype: type) -> np.ndarray:
        """The one array that a peer takes."""
        return np.where(
            self.walls, dtype(wall), dtype(1) if self.costs is None else self.costs.astype(dtype, copy=False)
        )

    def moves_by_pose(self) -> list[list[tuple[fastgrid.Move, int]]]:
        """The moves from each pose, with the poses that they end in."""
        return [
            [
                (move, pose if move.to_pose is None else move.to_pose)
                for move in self.piece.moves
                if move.from_pose in (None, pose)
            ]
            for pose in range(len(self.piece.poses))
        ]

    def pairs(self, count: int) -> Pairs:
        """Random starts and goals in one region: the largest that any of a few random states lies in."""
        rng, grid, poses = (
            np.random.default_rng(self.seed),
            fastgrid.Grid(self.walls, self.piece),
            len(self.piece.poses),
        )
        free = np.argwhere(~self.walls if poses == 1 else np.dstack([~self.walls] * poses))
        fitting = free[grid.fits(free)]
        if not len(fitting):
            raise fastgrid.BoardError(f"the map {self.name} has no free cell to start from")
        region = max((_there_and_back(grid, probe) for probe in rng.choice(fitting, 5)), key=np.count_nonzero)
        return [(tuple(start), tuple(goal)) for start, goal in rng.choice(np.argwhere(region), (count, 2)).tolist()]

    def cost_of(self, states: np.ndarray, start: State, goal: State) -> float:
        """What a route costs, or NaN if it has other ends, stands on a wall or takes a step that is no move."""
        states = states.astype(int)
        rows, cols, poses = states.T if len(start) == 3 else (*states.T, np.zeros(len(states), int))
        if (tuple(states[0]), tuple(states[-1])) != (start, goal) or self.walls[rows, cols].any():
            return math.nan
        steps = np.array([poses[:-1], np.diff(rows), np.diff(cols), poses[1:]]).T
        paid = np.full(len(steps), math.nan)
        for pose, moves in enumerate(self.moves_by_pose()):
            for move, end in moves:
                paid[(steps == (pose, *move.shift, end)).all(axis=1)] = move.cost
        return float(paid.sum() if self.costs is None else paid @ self.costs[rows[1:], cols[1:]])


def _there_and_back(grid: fastgrid.Grid, state: np.ndarray) -> np.ndarray:
    """A cart can drive into places that it cannot leave."""
    fields = np.array([grid.distances(state, reverse=reverse) for reverse in (False, True)])
    return (np.isfinite(fields) & (fields >= 0)).all(axis=0)


def terrains(seed: int, folder: Path | None) -> Iterator[Terrain]:
    rng = np.random.default_rng(seed)
    generated = {
        "open": walls.scattered(rng, SIDE, 0),
        "cluttered": walls.scattered(rng, SIDE, 0.25),
        "rooms": walls.rooms(rng, SIDE, 15),
        "wide corridors": walls.labyrinth(rng, SIDE, 7),
        "narrow corridors": walls.labyrinth(rng, SIDE // 2 - 1, 1),
    }
    for name, pattern in generated.items():
        yield Terrain(f"{name} (generated)", pattern.astype(bool), seed)
    for path in map_files(folder) if folder else ():
        yield Terrain(path.stem, np.array(fastgrid.read_map(path).walls), seed)


def terrains_with_costs(seed: int) -> Iterator[Terrain]:
    rng = np.random.default_rng(seed)
    for name, make in costs.KINDS.items():
        yield Terrain(name, walls.scattered(rng, SIDE, 0.05).astype(bool), seed, costs=make(rng, SIDE))


def map_files(folder: Path) -> list[Path]:
    """One file for each map: a ROS map is its YAML file, not the image of the same name."""
    found: dict[str, Path] = {}
    for suffix in MAP_SUFFIXES:
        for path in folder.glob(f"*{suffix}"):
            found.setdefault(path.stem, path)
    return [found[stem] for stem in sorted(found, key=str.lower)]
