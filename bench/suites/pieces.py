"""Pieces that a user defines: against the same pieces built in, and against other libraries."""

import runpy
from functools import partial
from pathlib import Path

import numpy as np

from bench import maps, walls
from bench.boards import JUDGE_SIDES, Boards, family
from bench.peers.puzzles import ours
from bench.race import Entrant, race
from bench.suites import Options
from bench.suites.points import race_routes
from bench.suites.puzzles import JUDGE_COUNTS, LARGE_COUNT, LARGE_SIDE
from bench.table import Ratio, Seconds, Table
from fastgrid import Grid, Move, Piece
from fastgrid import pieces as built_in

# Each piece, and the puzzle whose boards it crosses.
PIECES = {
    "log": (built_in.log(), "log"),
    "robot": (built_in.ROBOT, "robot"),
    "point": (built_in.POINT, "robot"),
    "king": (built_in.KING, "robot"),
}
JUMPS = [(down, right) for down in (-2, -1, 1, 2) for right in (-2, -1, 1, 2) if abs(down) != abs(right)]
# Each piece, and the share of walls on its cluttered map.
OTHER_PIECES = {
    "king": (built_in.KING, 0.25),
    "knight": (Piece([[(0, 0)]], [Move(str(jump), shift=jump) for jump in JUMPS]), 0.25),
    "rolling block": (runpy.run_path(str(Path(__file__).parents[2] / "examples/bloxorz.py"))["BLOCK"], 0.1),
    "cart": (built_in.cart(5, 3), 0.005),
}
OTHER_ROUTES = 5


def other_pieces(options: Options) -> Table:
    """routes of a king, a knight, a rolling block and a cart against the libraries"""
    rng, names, terrains = np.random.default_rng(options.seed), [], []
    for name, (piece, density) in OTHER_PIECES.items():
        patterns = {
            "cluttered": walls.scattered(rng, maps.SIDE, density),
            "corridors": walls.labyrinth(rng, maps.SIDE, 7),
        }
        for kind, pattern in patterns.items():
            names.append(name)
            terrains.append(maps.Terrain(kind, pattern.astype(bool), options.seed, piece))
    table = race_routes(terrains, OTHER_ROUTES, without=("scikit-image",))
    rows = [[name, *row] for name, row in zip(names, table.rows, strict=True)]
    return Table(table.caption, ["piece", *table.header], rows, table.notes)


def pieces(options: Options) -> Table:
    """a user's copy of a built-in piece against the built-in"""
    caption = "One new `Grid` and one `distance`: the built-in's time, and how many times as long a copy takes."
    header = ["piece", "size", "family", "built-in", "copy", "reordered copy", "reordered copy / puzzle's function"]
    table = Table(caption, header)
    for name, (piece, puzzle) in PIECES.items():
        variants = {
            "built-in": piece,
            "copy": Piece(piece.poses, piece.moves),
            "reordered": Piece(piece.poses, piece.moves[::-1]),
        }
        for side, count in ((JUDGE_SIDES[puzzle], JUDGE_COUNTS[puzzle]), (LARGE_SIDE, LARGE_COUNT)):
            for kind in ("cluttered", "corridors"):
                boards = family(puzzle, kind, side, count, options.seed)
                cross = partial(_cross, list(boards.cells), *_ends(name, boards))
                entrants = [Entrant(label, partial(cross, variant)) for label, variant in variants.items()]
                original, copy, reordered, *function = race(entrants + [ours(boards)] * (name == puzzle)).values()
                ratios = [Ratio(copy / original), Ratio(reordered / original)]
                ratios.append(Ratio(reordered / function[0]) if function else "-")
                table.rows.append([name, f"{side}x{side}", kind, Seconds(original), *ratios])
    return table


def _ends(name: str, boards: Boards) -> tuple:
    last = boards.cells.shape[1] - 1
    robot_ends = (0, 0, 0), [(last, last - 1, 0), (last - 1, last, 1)]
    return {"log": boards.ends, "robot": robot_ends}.get(name, ((0, 0), (last, last)))


def _cross(boards: list[np.ndarray], start: tuple, goal: tuple | list, piece: Piece) -> list:
    return [Grid(walls, piece).distance(start, goal) for walls in boards]
