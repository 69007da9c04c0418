"""Print the fewest moves from one state to another, or -1 if there is no route. With only one of --from and --to,
save the distances from or to there as a heat map."""

import argparse
import re
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from fastgrid import pieces
from fastgrid._base.scene import Scene
from fastgrid._base.types import Cell
from fastgrid._cli import console, showing
from fastgrid._cli.arguments import Parser, size
from fastgrid._draw.drawable import Drawable
from fastgrid._draw.heat_map import heat_map
from fastgrid._draw.replay import ReplayArtist
from fastgrid._grids.grid import Grid
from fastgrid._reading.maps.map_file import read_map

_NO_ROUTE = -1
_PIECE_NAMES = "point, king, robot, log, log:LENGTH or rectangle:HxW"


def declare(parser: Parser) -> None:
    parser.add_argument("map", metavar="MAP", help="a Moving AI .map, a ROS .yaml, an image, a .npy array or text")
    for flag, name in (("--from", "start"), ("--to", "goal")):
        parser.add_argument(
            flag,
            dest=f"{name}s",
            metavar="R,C[,POSE]",
            type=_state,
            action="append",
            help=f"the {name}, counted from 0,0 at the top left; repeat it for any of several",
        )
    parser.add_argument(
        "--piece", metavar="NAME", type=_piece, default="point", help=f"{_PIECE_NAMES} (default: point)"
    )
    parser.add_argument("--unknown-free", action="store_true", help="take a ROS map's unknown cells as free")
    showing.declare(parser)


def run(arguments: argparse.Namespace) -> int:
    starts, goals = arguments.starts, arguments.goals
    wants_field = not (starts and goals)
    if wants_field and (not (starts or goals) or arguments.output is None):
        raise ValueError("give --from and --to for a route, or one of them and -o FILE for a heat map of the distances")
    if wants_field and (arguments.moves or arguments.show or arguments.json):
        raise ValueError("--moves, --show and --json need a route: give both --from and --to")
    for flag, states in (("--from", starts), ("--to", goals)):
        if len({len(state) for state in states or ()}) > 1:
            raise ValueError(f"give every {flag} with a pose, or every one without")
    showing.check(arguments)
    walls = read_map(arguments.map, unknown_free=arguments.unknown_free).walls
    grid = Grid(walls, arguments.piece)
    if wants_field:
        field = grid.distances(starts or goals, reverse=not starts)
        heat_map(field).save(arguments.output, overwrite=arguments.overwrite)
    elif showing.needs_moves(arguments):
        route = grid.route(starts, goals)
        moves, states = (None, None) if route is None else (route.moves, route.states)
        distance = _NO_ROUTE if moves is None else len(moves)
        picture = _Stranded(walls, arguments.piece, starts, goals) if route is None else route
        showing.show(arguments, picture, distance, moves, {"distance": distance, "moves": moves, "states": states})
    else:
        fewest = grid.distance(starts, goals)
        console.say(str(_NO_ROUTE if fewest is None else fewest))
    return console.OK


@dataclass(frozen=True)
class _Stranded(Drawable):
    """What there is to see without a route: the map, the starts and the goals."""

    walls: NDArray[np.bool_]
    piece: pieces.Piece
    starts: list[tuple[int, ...]]
    goals: list[tuple[int, ...]]

    def _scenes(self) -> Iterator[Scene]:
        rows = [np.where(row, b"#", b".").tobytes().decode() for row in self.walls]
        yield Scene(rows, self._cells(self.starts), self._cells(self.goals))

    def _artist(self) -> ReplayArtist:
        return ReplayArtist(self._scenes(), "No route")  # The cells alone may look like an arrival.

    def _cells(self, states: list[tuple[int, ...]]) -> tuple[Cell, ...]:
        cells: list[Cell] = []
        for row, col, *pose in states:
            poses = [self.piece.poses[pose[0]]] if pose else self.piece.poses
            offsets = set(poses[0]).intersection(*poses)  # With no pose named, what every pose covers.
            cells += ((row + down, col + across) for down, across in offsets)
        return tuple(cells)


def _state(text: str) -> tuple[int, ...]:
    if re.fullmatch(r"\s*-?\d{1,18}(\s*,\s*-?\d{1,18}){1,2}\s*", text):
        return tuple(map(int, text.split(",")))
    raise argparse.ArgumentTypeError(f"{text!r} is not a state; write row,col or row,col,pose, as in 4,7")


def _piece(text: str) -> pieces.Piece:
    name, _, measure = text.lower().partition(":")
    plain = {"point": pieces.POINT, "king": pieces.KING, "robot": pieces.ROBOT, "log": pieces.log()}
    try:
        if name in plain and not measure:
            return plain[name]
        if name == "log" and measure.isdecimal():
            return pieces.log(int(measure))
        if name == "rectangle" and measure:
            return pieces.rectangle(*size(measure))
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
    raise argparse.ArgumentTypeError(f"{text!r} is not a piece; use {_PIECE_NAMES}")
