"""Run your program on many boards. If it fails on one, shrink that board, print it and exit with 1."""

import argparse
import inspect
import sys

from fastgrid._base.safe_write import check_target, write_file
from fastgrid._cli import console
from fastgrid._cli.arguments import Parser, board_from
from fastgrid._cli.progress import progress_bar
from fastgrid._puzzles import find_puzzle
from fastgrid._stress.building.source_file import CompileError
from fastgrid._stress.counterexample import Counterexample
from fastgrid._stress.own_boards import read_own_board
from fastgrid._stress.search import count_boards, fresh_seed, stress, try_solution


def declare(parser: Parser) -> None:
    parser.usage = "%(prog)s PUZZLE FILE [options]\n       %(prog)s PUZZLE [options] -- COMMAND..."
    parser.add_puzzle()
    parser.add_tail(
        "command",
        "FILE | COMMAND",
        "a Python, C, C++, Java or JavaScript file, as you would submit it; "
        "or a program and its arguments, which gets judge text on stdin, and no shell",
    )
    parser.add_argument(
        "--board", metavar="FILE", action="append", default=[], help="try this board first; it may be repeated"
    )
    parser.add_argument("--seed", metavar="N", type=int, help="replay an earlier run (default: a fresh seed)")
    parser.add_argument("--count", metavar="N", type=int, help="boards to try after the samples (default: %(default)s)")
    parser.add_argument("--timeout", metavar="SECONDS", type=float, help="limit for one board (default: %(default)s)")
    parser.add_argument("--workers", metavar="N", type=int, help="boards to run at once (default: one for each core)")
    parser.add_output("save the failing board in FILE")
    parameters = inspect.signature(stress).parameters
    parser.set_defaults(count=parameters["count"].default, timeout=parameters["timeout"].default)


def run(arguments: argparse.Namespace) -> int:
    puzzle, count = arguments.puzzle, arguments.count
    if not arguments.command:
        raise ValueError(f"name the program to test, as in: fastgrid stress {puzzle} solution.py")
    if arguments.output is not None:
        check_target(arguments.output, overwrite=arguments.overwrite)
    seed = fresh_seed() if arguments.seed is None else arguments.seed
    rules = find_puzzle(puzzle)
    own = [read_own_board(rules, board_from(name), "stdin") for name in arguments.board]

    def on_shrinking(fault: str) -> None:
        if console.is_terminal(sys.stderr):
            bar.clear()
            console.tell(f"{fault} with seed {seed}; shrinking the board")

    try:
        with progress_bar(count_boards(rules, own, count)) as bar:
            result = try_solution(
                rules,
                arguments.command,
                own,
                seed,
                count,
                arguments.timeout,
                arguments.workers,
                on_pass=lambda *_: bar.update(),
                on_shrinking=on_shrinking,
            )
    except CompileError as error:
        for line in str(error).expandtabs().splitlines():
            console.tell(line)
        return console.BAD_INPUT
    if isinstance(result, Counterexample):
        _report(result, arguments)
        return console.FAULT_FOUND
    console.say(str(result))
    return console.OK


def _report(found: Counterexample, arguments: argparse.Namespace) -> None:
    saved = arguments.output is not None
    hint = f"it is in {arguments.output}" if saved else f"add --seed {found.seed} -o FILE to save it"
    try:
        if saved:
            write_file(arguments.output, found.board, overwrite=arguments.overwrite)
    finally:
        console.say(found._report(hint if console.is_terminal(sys.stdout) else None))
