"""Print the fewest moves, or the least cost, from one state to another, or -1 if there is no route. With only one of
--from and --to, save the distances from or to there as a heat map or a .npy array."""

import argparse
import re
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastgrid._base.safe_write import check_target, new_file
from fastgrid._cli import console, showing
from fastgrid._cli.arguments import Parser
from fastgrid._cli.piece_names import PIECE_NAMES, cell_size, piece
from fastgrid._draw.heat_map import heat_map
from fastgrid._draw.no_route import NoRoute
from fastgrid._grids.grid import Grid
from fastgrid._reading.maps.costs import read_costs, read_costs_of_map
from fastgrid._reading.maps.map_file import read_map

_NO_ROUTE = -1


def declare(parser: Parser) -> None:
    formats = "a Moving AI .map, a ROS .yaml, an image, a raster, .npy or text"
    parser.add_argument("map", metavar="MAP", nargs="?", help=f"the walls: {formats}; with --costs it may be left out")
    for flag, name in (("--from", "start"), ("--to", "goal")):
        parser.add_argument(
            flag,
            dest=f"{name}s",
            metavar="R,C[,POSE]",
            type=_state,
            action="append",
            help=f"the {name}, counted from 0,0 at the top left; repeat it for any of several",
        )
    parser.add_argument("--closest", action="store_true", help="if no goal can be reached, go as near to one as can be")
    parser.add_argument("--piece", metavar="NAME", default="point", help=f"{PIECE_NAMES} (default: point)")
    parser.add_argument("--cell", metavar="HxW", type=cell_size, help="a cell's size, for --piece raster (default: 1)")
    parser.add_argument("--costs", metavar="FILE", help="what each cell costs: a table, raster or .npy array")
    parser.add_argument(
        "--charge",
        choices=["end", "mean"],
        default="end",
        help="a move pays for the cell that it enters (the default), or for the mean of both its cells",
    )
    parser.add_argument("--unknown-free", action="store_true", help="take a ROS map's unknown cells as free")
    parser.add_argument(
        "--wall-symbols", metavar="TEXT", help="the characters of a text map that are walls; all others are floor"
    )
    showing.declare(parser, ", or with .npy for an array of the distances")


def _check(arguments: argparse.Namespace) -> None:
    starts, goals = arguments.starts, arguments.goals
    wants_field = not (starts and goals)
    if arguments.map is None and arguments.costs is None:
        raise ValueError("give a MAP of the walls, --costs FILE, or both")
    if arguments.map is None and arguments.wall_symbols is not None:
        raise ValueError("--wall-symbols needs a MAP that is drawn in text")
    if wants_field and (not (starts or goals) or arguments.output is None):
        raise ValueError("give --from and --to for a route, or one of them and -o FILE for the distances")
    if wants_field and (arguments.moves or arguments.show or arguments.json or arguments.closest):
        raise ValueError("--moves, --show, --json and --closest need a route: give both --from and --to")
    for flag, states in (("--from", starts), ("--to", goals)):
        if len({len(state) for state in states or ()}) > 1:
            raise ValueError(f"give every {flag} with a pose, or every one without")
    if not _wants_array(arguments):
        showing.check(arguments)
    elif wants_field:
        check_target(arguments.output, overwrite=arguments.overwrite)
    else:
        raise ValueError("a .npy file holds the distances from or to one end: give only one of --from and --to")


def _wants_array(arguments: argparse.Namespace) -> bool:
    return Path(arguments.output or "").suffix.lower() == ".npy"


def run(arguments: argparse.Namespace) -> int:
    _check(arguments)
    starts, goals, mover = arguments.starts, arguments.goals, piece(arguments.piece, arguments.cell)
    costs: NDArray[Any] | None
    if arguments.map is None:
        costs = read_costs(arguments.costs)
        walls = np.zeros(costs.shape, bool)
    else:
        walls = read_map(arguments.map, unknown_free=arguments.unknown_free, wall_symbols=arguments.wall_symbols).walls
        costs = None if arguments.costs is None else read_costs_of_map(arguments.costs, walls)
    grid = Grid(walls, mover, costs=costs, charge=arguments.charge)
    if not (starts and goals):
        field = grid.field(starts or goals, reverse=not starts)
        if _wants_array(arguments):
            _save_array(field.distances, arguments.output, overwrite=arguments.overwrite)
        else:
            heat_map(field).save(arguments.output, overwrite=arguments.overwrite)
    elif not (arguments.closest or showing.needs_moves(arguments)):
        distance = grid.distance(starts, goals)
        showing.say_answer(_NO_ROUTE if distance is None else distance)
    elif (route := grid.route(starts, goals, closest=arguments.closest)) is None:
        picture = NoRoute(walls, mover, starts, goals, costs)
        showing.show(arguments, picture, _NO_ROUTE, None, {"distance": _NO_ROUTE, "moves": None, "states": None})
    else:
        record: dict[str, object] = {"distance": route.cost, "moves": route.moves, "states": route.states}
        showing.show(arguments, route, route.cost, route.moves, record)
        _tell_if_short(route.states[-1], goals)
    return console.OK


def _tell_if_short(end: tuple[int, ...], goals: list[tuple[int, ...]]) -> None:
    """The cost alone would not show that --closest stopped short of every goal. A goal with no pose takes any."""
    if not any(end[: len(goal)] == goal[: len(end)] for goal in goals):
        console.flush()
        console.tell(f"no goal can be reached, so the route ends at {','.join(map(str, end))}")


def _save_array(array: NDArray[Any], path: str, *, overwrite: bool) -> None:
    with new_file(path, overwrite=overwrite) as stream:
        # `np.save` cannot write to a pipe, and would not name the cause of a failed write.
        np.lib.format.write_array_header_1_0(stream, np.lib.format.header_data_from_array_1_0(array))
        stream.write(array.data)


def _state(text: str) -> tuple[int, ...]:
    if re.fullmatch(r"\s*-?\d{1,18}(\s*,\s*-?\d{1,18}){1,2}\s*", text):
        return tuple(map(int, text.split(",")))
    raise argparse.ArgumentTypeError(f"{text!r} is not a state; write row,col or row,col,pose, as in 4,7")
