"""A board with its answer and one optimal move list."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from fastgrid._answers import Solved
from fastgrid._base.scene import Scene
from fastgrid._base.types import Board
from fastgrid._draw.drawable import Drawable
from fastgrid._puzzles import PUZZLES, find_puzzle

_KEY_BYTES = 12  # Among a billion boards, the chance that any two share a key by accident is below 1e-11.


@dataclass(frozen=True, init=False)
class Solution(Solved, Drawable):
    """What `solve` returns. It draws itself in a notebook, and `save` writes a picture.

    Attributes:
        puzzle: The puzzle's name.
        board: The board as judge text.
        answer: What the puzzle's own function returns, such as `log_moves`.
        moves: The names of the moves, or None if there is no way.
    """

    __slots__ = ()

    # Without `field`, the dataclass would take the attributes of the compiled base for default values.
    puzzle: str = field()
    board: str = field(repr=False)
    answer: int = field()
    moves: list[str] | None = field()

    @property
    def solved(self) -> bool:
        """Whether there is a way. For the shark there always is."""
        return self.moves is not None

    @property
    def key(self) -> str:
        """Short text that is the same for boards that a symmetry of the rules maps onto each other.

        Only the log has such symmetries: its eight turns and mirror images. A board has the same key on every machine
        and in later releases, so a split of a data set by key holds across seeds.

        >>> solve("log", ["BBB", "EEE"]).key == solve("log", ["EB", "EB", "EB"]).key
        True
        """
        from hashlib import blake2b  # It loads OpenSSL, which a command that only solves should not wait for.

        text = find_puzzle(self.puzzle).canonical(self.board)
        return blake2b(f"{self.puzzle}\n{text}".encode(), digest_size=_KEY_BYTES).hexdigest()

    def __reduce__(self) -> tuple[Any, ...]:
        return Solution, (self.puzzle, self.board, self.answer, self.moves)

    def _scenes(self) -> Iterator[Scene]:
        return (scene._replace(numbered=True) for scene in self._replay())

    def _replay(self) -> Iterator[Scene]:
        puzzle = find_puzzle(self.puzzle)
        rows = puzzle.read(self.board)
        if self.moves is None:
            yield from puzzle.scenes_with_no_way(rows)
            return
        game = puzzle.game(rows)
        state = game.start
        yield game.scene(state, None)
        for move in self.moves:
            state = game.after(state, move)
            yield game.scene(state, move)


# Looking a puzzle up and asking it on each call would add a quarter to the time of an 8x8 maze.
_SOLVERS = {name: puzzle.solver(Solution) for name, puzzle in PUZZLES.items()}


def solve(puzzle: str, board: Board) -> Solution:
    """Return the answer for a board of "log", "robot", "maze" or "shark", with one optimal move list.

    For the maze that is the earliest arrival. Which of several optimal lists comes back is not promised.
    A malformed board raises BoardError.

    >>> solution = solve("log", ["BBB", "000", "EEE"])
    >>> solution.answer, solution.moves
    (2, ['D', 'D'])
    >>> solve("log", ["BBB", "010", "EEE"])
    Solution(puzzle='log', answer=0, moves=None)
    """
    solver = _SOLVERS.get(puzzle) if isinstance(puzzle, str) else None
    if solver is None:
        solver = find_puzzle(puzzle).solver(Solution)
    return solver(board)
