"""Stepping through a game, with the best result from every position."""

from collections.abc import Hashable
from typing import TYPE_CHECKING, Any, Self

from fastgrid._base.scene import Scene
from fastgrid._base.types import Board
from fastgrid._base.wording import counted
from fastgrid._puzzles import find_puzzle
from fastgrid._rules.game import IllegalMove
from fastgrid._solving.game_tree import GameTree
from fastgrid._solving.spelling import illegal_move, move_name

if TYPE_CHECKING:
    from numpy.typing import DTypeLike, NDArray


class Position:
    """A game after some moves. It comes from `play`, never changes, and can be hashed and pickled.

    `str` gives it as `--show` does, and it draws itself in a notebook. `np.asarray` gives (H, W, 3) planes of uint8:
    walls, piece and goal, or for the shark each fish's number, each direction, and the shark. Positions are equal if
    they have the same board, with everything in the same place after as many moves.
    """

    __slots__ = ("_last_move", "_move_count", "_state", "_tree")

    def __init__(self, tree: GameTree, state: Hashable, move_count: int, last_move: str | None) -> None:
        self._tree = tree
        self._state = state
        self._move_count = move_count
        self._last_move = last_move

    @property
    def moves(self) -> list[str]:
        """The legal moves, which are those that `check` would take next. A piece may move on from its goal."""
        return list(self._tree.game.steps(self._state))

    def after(self, move: str | int) -> "Position":
        """Return the position after a move. An illegal one raises ValueError, in the words of `check`."""
        game, name, number = self._tree.game, move_name(move), self._move_count + 1
        try:
            return Position(self._tree, game.after(self._state, name), number, name)
        except IllegalMove as rule:
            raise ValueError(illegal_move(number, move, rule, game.move_names)) from None

    @property
    def finished(self) -> bool:
        """Whether `check` would call the moves so far valid."""
        return self._tree.game.unfinished(self._state) is None

    @property
    def achieved(self) -> int:
        """The number of moves made so far, or the shark's score so far."""
        return self._tree.game.achieved(self._state, self._move_count)

    @property
    def best(self) -> int | None:
        """What `achieved` can be at best when the game is finished, or None if there is no way from here."""
        return self._tree.best(self._state, self._move_count)

    @property
    def best_moves(self) -> list[str]:
        """The moves that keep `best`. There are none once the game is finished, or with no way."""
        return list(self._tree.best_steps(self._state))

    @property
    def count(self) -> int:
        """How many optimal move lists finish from here, exactly: 1 once the game is finished, and 0 with no way."""
        return self._tree.count(self._state)

    def __array__(self, dtype: "DTypeLike | None" = None, copy: bool | None = None) -> "NDArray[Any]":
        from fastgrid._draw.planes import planes_of

        if copy is False:
            raise ValueError("a Position keeps no planes, so it cannot give an array without a copy")
        planes = planes_of(self._scene())
        return planes if dtype is None else planes.astype(dtype)

    def __str__(self) -> str:
        from fastgrid._draw.screen import Screen
        from fastgrid._draw.terminal import scene_texts

        return next(scene_texts([self._scene()], Screen(), first_step=self._move_count))

    def __repr__(self) -> str:
        return f"<Position of the {self._tree.puzzle} after {counted(self._move_count, 'move')}>"

    def _repr_svg_(self) -> str:
        from fastgrid._draw.canvas.svg import as_svg
        from fastgrid._draw.drawable import artist_for

        title = "Start" if self._move_count == 0 else f"After {counted(self._move_count, 'move')}"
        return as_svg(artist_for(iter([self._scene()]), title).still())

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Position):
            return NotImplemented
        if (self._state, self._move_count) != (other._state, other._move_count):
            return False
        return (self._tree.puzzle, self._tree.rows) == (other._tree.puzzle, other._tree.rows)

    def __hash__(self) -> int:
        return hash((self._state, self._move_count))

    def __reduce__(self) -> tuple[Any, ...]:
        return Position, (self._tree, self._state, self._move_count, self._last_move)

    def __deepcopy__(self, memo: object) -> Self:
        """A real copy would have to search the board again."""
        return self

    def _scene(self) -> Scene:
        return self._tree.game.scene(self._state, self._last_move)._replace(numbered=True)


def play(puzzle: str, board: Board) -> Position:
    """Return the first position of a game of "log", "robot", "maze" or "shark". A malformed board raises BoardError.

    The board is searched once, when `best`, `best_moves` or `count` is first read from any of its positions. After
    that, a step takes the same time on a board of any size. The first `count` visits every state on an optimal list.

    >>> position = play("log", ["BBB0", "0000", "0EEE"])
    >>> position.moves, position.best, position.count
    (['D', 'R'], 3, 3)
    >>> position = position.after("D").after("T")
    >>> position.achieved, position.best, position.best_moves
    (2, 5, ['R', 'T'])
    """
    rules = find_puzzle(puzzle)
    tree = GameTree(rules.name, rules.read(board))
    return Position(tree, tree.game.start, 0, None)
