"""Run your program on many boards. If it fails on one, shrink that board, print it and exit with 1."""

import argparse
import inspect

from fastgrid._base.wording import counted
from fastgrid._cli import console
from fastgrid._cli.arguments import Parser
from fastgrid._cli.progress import Progress
from fastgrid._puzzles import find_puzzle
from fastgrid._stress.hunt import fresh_seed, hunt, stress


def declare(parser: Parser) -> None:
    parser.usage = "%(prog)s PUZZLE [--seed N] [--count N] [--timeout SECONDS] -- COMMAND..."
    parser.add_puzzle()
    parser.add_tail("command", "COMMAND", "your program and its arguments; it gets judge text on stdin, and no shell")
    parser.add_argument("--seed", metavar="N", type=int, help="replay an earlier run (default: a fresh seed)")
    parser.add_argument("--count", metavar="N", type=int, help="boards to try after the samples (default: %(default)s)")
    parser.add_argument("--timeout", metavar="SECONDS", type=float, help="limit for one board (default: %(default)s)")
    parameters = inspect.signature(stress).parameters
    parser.set_defaults(count=parameters["count"].default, timeout=parameters["timeout"].default)


def run(arguments: argparse.Namespace) -> int:
    puzzle, count = arguments.puzzle, arguments.count
    if not arguments.command:
        raise ValueError(f"name the program to test, as in: fastgrid stress {puzzle} -- ./a.out")
    seed = fresh_seed() if arguments.seed is None else arguments.seed
    with Progress("board") as progress:
        found = hunt(
            puzzle,
            arguments.command,
            seed,
            count,
            arguments.timeout,
            on_pass=progress.update,
            on_fault=lambda fault: progress.replace_with(f"{fault} with seed {seed}; shrinking the board"),
        )
    if found is not None:
        console.say(str(found))
        return console.FAULT_FOUND
    console.say(f"passed {counted(len(find_puzzle(puzzle).samples) + count, 'board')} (seed {seed})")
    return console.OK
