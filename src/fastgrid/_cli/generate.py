"""Print a board as judge text; or, with --count, --dir or --suite, make many boards with their answers."""

import argparse
import errno
import json
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from fastgrid._base.arguments import count_workers, whole_number
from fastgrid._base.safe_write import check_target, new_file, write_pair
from fastgrid._cli import console
from fastgrid._cli.arguments import Parser, size
from fastgrid._cli.progress import progress_bar
from fastgrid._generate import generate, generate_solved
from fastgrid._parallel.processes import WorkerLost
from fastgrid._puzzles import PUZZLES
from fastgrid._solving.solve import Solution, solve
from fastgrid._stress.boards import DEFAULT_COUNT, trial_boards

_RECIPE = ("seed", "size", "family", "solvable", "min_moves", "max_moves", "min_detour")


def declare(parser: Parser) -> None:
    families = "; ".join(f"{name}: {', '.join(puzzle.families)}" for name, puzzle in PUZZLES.items())
    parser.add_puzzle()
    parser.add_argument("--seed", metavar="N", type=int, required=True, help="the same seed gives the same boards")
    parser.add_argument("--size", metavar="N|HxW", type=size, help="default: any that the original problem allows")
    parser.add_argument("--family", metavar="NAME", help=f"the kind of board ({families})")
    outcome = parser.add_mutually_exclusive_group()
    outcome.add_argument("--solvable", action="store_const", const=True, help="there must be a way")
    outcome.add_argument("--unsolvable", action="store_const", const=False, dest="solvable", help="there must be none")
    parser.add_argument("--min-moves", metavar="N", type=int, help="the optimal move list must be at least this long")
    parser.add_argument("--max-moves", metavar="N", type=int, help="the optimal move list must be at most this long")
    parser.add_argument(
        "--min-detour", metavar="N", type=int, help="the walls must make that list at least this much longer"
    )
    parser.add_argument("--unique", action="store_true", help="skip boards that came before, even turned or mirrored")
    parser.add_argument(
        "--suite", action="store_true", help="make the boards that stress tries with this seed and count"
    )
    parser.add_argument("--count", metavar="N", type=int, help="make N boards, as JSON Lines unless --dir is given")
    parser.add_argument("--dir", metavar="FOLDER", type=Path, help="write numbered .in and .out files here")
    parser.add_argument("--workers", metavar="N", type=int, help="processes to use (default: one for each core)")
    parser.add_output("write to FILE instead of stdout")


def run(arguments: argparse.Namespace) -> int:
    if arguments.output is not None:
        if arguments.dir is not None:
            raise ValueError("-o and --dir cannot be used together: -o writes one file, and --dir two for each board")
        check_target(arguments.output, overwrite=arguments.overwrite)
    recipe = {name: getattr(arguments, name) for name in _RECIPE}
    workers = count_workers(arguments.workers)
    if arguments.suite:
        solutions, count = _suite(arguments)
    elif arguments.count is None and arguments.dir is None:
        _write([generate(arguments.puzzle, **recipe)], arguments)
        return console.OK
    else:
        count = 1 if arguments.count is None else arguments.count
        solutions = generate_solved(arguments.puzzle, count, unique=arguments.unique, workers=workers, **recipe)

    try:
        with progress_bar(count, streaming=arguments.output is None and arguments.dir is None) as bar:
            solutions = _reporting(solutions, bar.update)
            if arguments.dir is None:
                _write(map(_json_line, solutions), arguments)
            else:
                _write_pairs(solutions, count, arguments.dir, overwrite=arguments.overwrite)
    except WorkerLost as error:
        console.complain(error)
        return console.BAD_INPUT
    return console.OK


def _suite(arguments: argparse.Namespace) -> tuple[Iterator[Solution], int]:
    """The boards that stress tries, and how many they are with the samples."""
    if arguments.unique or any(getattr(arguments, name) is not None for name in _RECIPE if name != "seed"):
        raise ValueError("--suite makes the boards that stress tries, so only --seed and --count choose them")
    rules = PUZZLES[arguments.puzzle]
    count = DEFAULT_COUNT if arguments.count is None else whole_number("count", arguments.count, least=0)
    return (solve(rules.name, rows) for rows in trial_boards(rules, arguments.seed, count)), len(rules.samples) + count


def _reporting(solutions: Iterable[Solution], on_done: Callable[[], object]) -> Iterator[Solution]:
    for solution in solutions:
        yield solution
        on_done()


def _json_line(solution: Solution) -> str:
    record = {"board": solution.board, "answer": int(solution.answer), "moves": solution.moves, "key": solution.key}
    return json.dumps(record) + "\n"


def _write(texts: Iterable[str], arguments: argparse.Namespace) -> None:
    if arguments.output is None:
        for text in texts:
            console.say(text, end="")
        return
    with new_file(arguments.output, overwrite=arguments.overwrite) as stream:
        stream.writelines(text.encode() for text in texts)


def _write_pairs(solutions: Iterable[Solution], count: int, folder: Path, *, overwrite: bool) -> None:
    digits = len(str(count))
    if folder.exists():
        if not folder.is_dir():
            raise NotADirectoryError(errno.ENOTDIR, "This is a file, not a folder", str(folder))
        for path in sorted(folder.iterdir()):  # Any clash must stop the run before its first file.
            number = int(path.stem) if path.suffix in (".in", ".out") and path.stem.isdecimal() else 0
            if number > count and overwrite:
                raise ValueError(
                    f"{path} would be left among the new boards; remove the old set, or use another folder"
                )
            if 1 <= number <= count:
                if len(path.stem) != digits:
                    name = f"{number:0{digits}}{path.suffix}"
                    raise ValueError(f"{path} has the same number as the new {name}; use another folder")
                check_target(path, overwrite=overwrite)
    for number, solution in enumerate(solutions, start=1):
        if number == 1:  # Not sooner: an impossible request should leave nothing behind.
            folder.mkdir(parents=True, exist_ok=True)
        name = f"{number:0{digits}}"
        board, answer = solution.board.encode(), b"%d\n" % solution.answer
        write_pair(folder / f"{name}.in", board, folder / f"{name}.out", answer, overwrite=overwrite)
