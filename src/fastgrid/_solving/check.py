"""Judging a move list by replaying it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from fastgrid._base.types import Board
from fastgrid._base.wording import counted
from fastgrid._puzzles import find_puzzle
from fastgrid._puzzles.protocol import Puzzle
from fastgrid._rules.game import IllegalMove
from fastgrid._solving.spelling import illegal_move, move_name, split_moves


@dataclass(frozen=True)
class Verdict:
    """What `check` returns. As a condition, it is true only if the moves are optimal.

    Attributes:
        valid: Every move is legal, and the game is finished after the last.
        optimal: The moves are valid, and no list is better.
        reason: One line that says why.
        achieved: The number of moves, or the shark's score. None unless the moves are valid.
        best: The same for an optimal list, or None if there is no way.
        played: How many moves were legal, counted from the first up to any that was not.
    """

    valid: bool
    optimal: bool
    reason: str
    achieved: int | None = field(default=None, repr=False, compare=False)
    best: int | None = field(default=None, repr=False, compare=False)
    played: int = field(default=0, repr=False, compare=False)

    def __bool__(self) -> bool:
        return self.optimal


def check(puzzle: str, board: Board, moves: str | Iterable[str | int] | None) -> Verdict:
    """Replay a move list, and name its first illegal move or say how far from optimal it is.

    `moves` holds names in either letter case, or arrows. It may also be one string, such as a printed list, "R; D; T."
    or "RDT". None claims that there is no way, as in a Solution. A malformed board raises BoardError.

    >>> check("log", ["BBB", "000", "EEE"], ["D", "D"]).optimal
    True
    >>> check("log", ["BBB", "000", "EEE"], "D T T D").reason
    'valid, but not optimal: 4 moves, 2 more than the fewest, 2'
    >>> check("log", ["BBB", "010", "EEE"], "D D").reason
    "move 1 ('D') is illegal: the log would cover the tree at (1, 1)"
    """
    rules = find_puzzle(puzzle)
    if isinstance(moves, str):
        moves = split_moves(moves, rules.game.move_names)
    # The core replays a list. An iterator may be endless, and a fault needs its words, so Python plays those.
    listed = moves if isinstance(moves, (list, tuple)) else None
    best, achieved, copy = rules.replay(board, listed)
    if listed is not None and achieved is not None:
        return _finished(rules, len(listed), achieved, best)
    if moves is None:
        return _no_way(best)
    if isinstance(moves, bytes | bytearray) or not isinstance(moves, Iterable):
        raise TypeError(f"moves must be a list of move names or one string of them, not {type(moves).__name__}")
    assert copy is not None
    return _played(rules, rules.read(copy), moves, best)


def _played(rules: Puzzle[Any], rows: list[Any], moves: Iterable[str | int], best: int | None) -> Verdict:
    game = rules.game(rows)
    state, played = game.start, 0
    for move in moves:
        try:
            state = game.after(state, move_name(move))
        except IllegalMove as rule:
            return Verdict(False, False, illegal_move(played + 1, move, rule, game.move_names), None, best, played)
        played += 1
    if remaining := game.unfinished(state):
        hopeless = "; this board has no solution" if best is None else ""
        reason = f"not finished after {counted(played, 'move')}: {remaining}{hopeless}"
        return Verdict(False, False, reason, None, best, played)
    return _finished(rules, played, game.achieved(state, played), best)


def _no_way(best: int | None) -> Verdict:
    if best is None:
        return Verdict(True, True, "right: there is no way")
    return Verdict(False, False, "no moves were given, but there is a way", None, best)


def _finished(rules: Puzzle[Any], played: int, achieved: int, best: int | None) -> Verdict:
    if best is not None and achieved != best:
        reason = f"valid, but not optimal: {rules.shortfall(achieved, best)}"
        return Verdict(True, False, reason, achieved, best, played)
    return Verdict(True, True, f"optimal: {counted(played, 'move')}", achieved, best, played)
