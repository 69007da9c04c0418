"""Print a board as judge text; or, with --count or --dir, make many boards with their answers."""

import argparse
import errno
import json
from collections.abc import Iterable, Iterator
from pathlib import Path

from fastgrid._base.arguments import count_workers
from fastgrid._base.safe_write import check_target, new_file
from fastgrid._cli import console
from fastgrid._cli.arguments import Parser, size
from fastgrid._cli.progress import Progress
from fastgrid._generate import generate, generate_solved
from fastgrid._puzzles import PUZZLES
from fastgrid._solving.solve import Solution

_RECIPE = ("seed", "size", "family", "solvable", "min_moves")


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
    parser.add_argument("--count", metavar="N", type=int, help="make N boards, as JSON Lines unless --dir is given")
    parser.add_argument("--dir", metavar="FOLDER", type=Path, help="write numbered .in and .out files here")
    parser.add_argument("--workers", metavar="N", type=int, help="how many processes to use (default: one a core)")
    parser.add_output("write to FILE instead of stdout")


def run(arguments: argparse.Namespace) -> int:
    if arguments.output is not None:
        if arguments.dir is not None:
            raise ValueError("-o and --dir cannot be used together: -o writes one file, and --dir two for each board")
        check_target(arguments.output, overwrite=arguments.overwrite)
    recipe = {name: getattr(arguments, name) for name in _RECIPE}
    workers = count_workers(arguments.workers)
    if arguments.count is None and arguments.dir is None:
        _write([generate(arguments.puzzle, **recipe)], arguments)
        return console.OK

    count = 1 if arguments.count is None else arguments.count
    solutions = generate_solved(arguments.puzzle, count, workers=workers, **recipe)
    with Progress("board", streaming=arguments.output is None and arguments.dir is None) as progress:
        solutions = _reporting(solutions, count, progress)
        if arguments.dir is None:
            _write(map(_json_line, solutions), arguments)
        else:
            _write_pairs(solutions, count, arguments.dir, overwrite=arguments.overwrite)
    return console.OK


def _reporting(solutions: Iterable[Solution], count: int, progress: Progress) -> Iterator[Solution]:
    for done, solution in enumerate(solutions, start=1):
        yield solution
        progress.update(done, count)


def _json_line(solution: Solution) -> str:
    return json.dumps({"board": solution.board, "answer": int(solution.answer), "moves": solution.moves}) + "\n"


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
            is_numbered = len(path.stem) == digits and path.stem.isdecimal() and 1 <= int(path.stem) <= count
            if is_numbered and path.suffix in (".in", ".out"):
                check_target(path, overwrite=overwrite)
    for number, solution in enumerate(solutions, start=1):
        if number == 1:  # Not sooner: an impossible request should leave nothing behind.
            folder.mkdir(parents=True, exist_ok=True)
        with (
            new_file(folder / f"{number:0{digits}}.in", overwrite=overwrite) as board,
            new_file(folder / f"{number:0{digits}}.out", overwrite=overwrite) as answer,
        ):
            board.write(solution.board.encode())
            board.flush()  # A full disk then loses both files, not one.
            answer.write(b"%d\n" % solution.answer)
