"""Replay a move list. Exit with 0 if it is optimal; otherwise name its first fault, and exit with 1."""

import argparse

from fastgrid._base.wording import printable
from fastgrid._cli import console
from fastgrid._cli.arguments import Parser, board_from
from fastgrid._puzzles import find_puzzle
from fastgrid._reading.lines import file_text
from fastgrid._solving.check import check


def declare(parser: Parser) -> None:
    parser.add_puzzle()
    parser.add_argument("file", metavar="FILE", help="the board; - reads stdin")
    parser.add_tail("moves", "MOVE", "the moves; - reads them from stdin, and none at all claims that there is no way")


def run(arguments: argparse.Namespace) -> int:
    if arguments.moves == [arguments.file] == ["-"]:
        raise ValueError("stdin can hold the board or the moves, not both")
    board = find_puzzle(arguments.puzzle).read(board_from(arguments.file))  # Once, as the file may be a pipe.
    moves = file_text(console.standard_input("the moves")) if arguments.moves == ["-"] else " ".join(arguments.moves)
    verdict = check(arguments.puzzle, board, moves)
    if not verdict.valid and not moves.strip():
        verdict = check(arguments.puzzle, board, None)
    console.say(printable(verdict.reason))
    return console.OK if verdict.optimal else console.FAULT_FOUND
