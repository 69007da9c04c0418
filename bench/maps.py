"""Maps for a point to travel on: generated ones, and those in a folder."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

import fastgrid
from bench import walls
from bench.walls import Cell

MAP_SUFFIXES = (".map", ".yaml", ".yml", ".png", ".pgm", ".npy", ".txt")


@dataclass(frozen=True)
class Terrain:
    name: str
    walls: np.ndarray  # bool
    seed: int

    @property
    def size(self) -> str:
        return "{}x{}".format(*self.walls.shape)

    def pairs(self, count: int) -> list[tuple[Cell, Cell]]:
        """Random starts and goals in one region: the largest that any of a few random cells lies in."""
        if self.walls.all():
            raise fastgrid.BoardError(f"the map {self.name} has no free cell to start from")
        rng = np.random.default_rng(self.seed)
        grid = fastgrid.Grid(self.walls)
        probes = rng.choice(np.argwhere(~self.walls), 5).tolist()
        region = max((grid.distances(tuple(probe)) >= 0 for probe in probes), key=np.count_nonzero)
        return [(tuple(start), tuple(goal)) for start, goal in rng.choice(np.argwhere(region), (count, 2)).tolist()]


def terrains(seed: int, folder: Path | None) -> Iterator[Terrain]:
    rng = np.random.default_rng(seed)
    generated = {
        "open": walls.scattered(rng, 512, 0),
        "cluttered": walls.scattered(rng, 512, 0.25),
        "rooms": walls.rooms(rng, 512, 15),
        "wide corridors": walls.labyrinth(rng, 512, 7),
        "narrow corridors": walls.labyrinth(rng, 255, 1),
    }
    for name, pattern in generated.items():
        yield Terrain(f"{name} (generated)", pattern.astype(bool), seed)
    for path in map_files(folder) if folder else ():
        yield Terrain(path.stem, np.array(fastgrid.read_map(path).walls), seed)


def map_files(folder: Path) -> list[Path]:
    """One file for each map: a ROS map is its YAML file, not the image of the same name."""
    found: dict[str, Path] = {}
    for suffix in MAP_SUFFIXES:
        for path in folder.glob(f"*{suffix}"):
            found.setdefault(path.stem, path)
    return [found[stem] for stem in sorted(found, key=str.lower)]
