"""What a puzzle provides, so that solve, check, play, generate and stress are each written once."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Generic, TypeAlias, TypeVar

from fastgrid._answers import Solved
from fastgrid._base.scene import Scene
from fastgrid._base.types import Board
from fastgrid._core.base.call import Control
from fastgrid._puzzles.families.seeded_random import SeededRandom
from fastgrid._puzzles.oracles import Oracle, fewest_moves
from fastgrid._rules.game import Game

if TYPE_CHECKING:
    from numpy.typing import NDArray

Row = TypeVar("Row")
SolutionType = TypeVar("SolutionType", bound=Solved)
# Draws a well-formed board of a given height and width.
Family: TypeAlias = Callable[[SeededRandom, int, int], list[Row]]


class Puzzle(ABC, Generic[Row]):
    """A puzzle's formats, rules and boards. Its `rows` are a board that has been read."""

    name: str
    judge_number: str | None = None  # The commands take it in place of the name.
    answer_type = "int32"  # The dtype of an array of answers.
    samples: Sequence[str]  # The original problem's own, as judge text.
    sides: range  # The original problem's boards are square, with one of these sides.
    telling_sides: range  # The sides that are just large enough to show every usual mistake.
    promises_route = False  # Whether the original problem rules out boards with no solution.
    has_walls = False
    families: Mapping[str, Family[Row]]
    game: type[Game[Any]]

    @abstractmethod
    def read(self, board: Board) -> list[Row]:
        """Validate a board in any form, and return its rows."""

    @abstractmethod
    def write(self, rows: list[Row]) -> str:
        """Return the judge's text."""

    @abstractmethod
    def route(self, board: Board) -> list[str] | None:
        """Return one optimal move list, or None if there is no way."""

    @abstractmethod
    def nudge(self, rows: list[Row], rng: SeededRandom) -> list[Row]:
        """Return a well-formed copy with one small random change."""

    @abstractmethod
    def shrink(self, rows: list[Row], fails: Callable[[list[Row]], bool]) -> list[Row]:
        """Make one pass of simplifications, keeping each one after which the board still `fails`."""

    def argument(self, rows: list[Row]) -> object:
        """Return the board in the form that a judge would hand to a function."""
        return rows

    def scenes_with_no_way(self, rows: list[Row]) -> Iterator[Scene]:
        """Yield what a picture can show of a board that has no solution: by default, its start."""
        game = self.game(rows)
        yield game.scene(game.start, None)

    def oracle(self, game: Any) -> Oracle:  # noqa: ANN401
        """Search one of this puzzle's games, once for all its states: by default, by playing every move."""
        return fewest_moves(game)

    def canonical(self, text: str) -> str:
        """Turn judge text into text that is the same for all boards that a symmetry of the rules maps onto each other.

        Users store keys that are made from it, so it must never change.
        """
        return text

    def answer(self, board: Board) -> int:
        """Return the judge's answer."""
        return self.answer_given(board, self.route(board))

    def answer_given(self, board: Board, route: list[str] | None) -> int:
        """Return the answer when an optimal route is at hand: by default its length, or -1 if there is no way."""
        return -1 if route is None else len(route)

    def solver(self, kind: type[SolutionType]) -> Callable[[Board], SolutionType]:
        """Return a function that gives a board with its answer and one optimal move list, as an instance of `kind`."""

        def solve(board: Board) -> SolutionType:
            rows = self.read(board)
            moves = self.route(rows)
            return kind(self.name, self.write(rows), self.answer_given(rows, moves), moves)

        return solve

    def replay(self, board: Board, moves: Sequence[object] | None) -> "tuple[int | None, int | None, Board | None]":
        """Return `best`, what the moves achieve, and the board in a form that can be read again.

        A puzzle may vouch for valid moves here, and then need not return the board. Otherwise what they achieve is
        None, and `check` plays them in a `game`.
        """
        rows = self.read(board)
        return self.best(rows), None, rows

    def snapshot(self, board: Board) -> Board:
        """Return a copy of a board that can be pickled."""
        return self.read(board)

    def answer_in_batch(self, board: Board, control: Control | None) -> int:
        """Return the judge's answer. `control` tells a long search when the batch is cancelled."""
        return self.answer(board)

    def answer_stack(self, stack: "NDArray[Any]", answers: "NDArray[Any]", control: Control | None) -> None:
        """Fill in those answers that one pass over a stack of boards can give. `batch` finds the others one by one."""
        return

    def check_request(self, height: int, width: int, solvable: bool | None) -> None:
        """Raise ValueError if there is plainly no such board to generate."""
        return

    def move_count(self, rows: list[Row]) -> int | None:
        """Return the length of `route`, or None if there is no way."""
        route = self.route(rows)
        return None if route is None else len(route)

    def move_count_without_walls(self, rows: list[Row]) -> int | None:
        """Return the `move_count` of the same board with no walls. Only a puzzle that `has_walls` is asked."""
        return self.move_count(rows)

    def move_limit(self, height: int, width: int) -> int:
        """Return a number of moves that no optimal route exceeds: by default, one for each cell in two poses."""
        return 2 * height * width

    def extra_work(self, cells: int) -> int:
        """Estimate what a search costs beyond one pass over the board, in cells. It bounds the generator's tries."""
        return 0

    def best(self, rows: list[Row]) -> int | None:
        """Return what an optimal game has `achieved`, or None if there is no way."""
        return self.move_count(rows)

    def shortfall(self, achieved: int, best: int) -> str:
        """Say how far a finished game is from optimal."""
        return f"{achieved} moves, {achieved - best} more than the fewest, {best}"
