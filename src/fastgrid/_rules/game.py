"""The rules on one board, which `check`, `play` and the pictures step through."""

from abc import ABC, abstractmethod
from collections.abc import Hashable
from typing import Any, ClassVar, Generic, TypeVar

from fastgrid._base.scene import Scene

State = TypeVar("State", bound=Hashable)


class IllegalMove(Exception):
    """A move breaks a rule. The message says which, and where."""


class Game(ABC, Generic[State]):
    """The rules on one board. It shares no code with the search, so it can vouch for a route.

    A game never changes. All that a move changes is in a state, which is an immutable value such as a tuple.
    """

    move_names: ClassVar[tuple[str, ...]]
    start: State

    @abstractmethod
    def __init__(self, rows: list[Any]) -> None:
        """Take a board that has been read, and set `start`."""

    @abstractmethod
    def after(self, state: State, move: str) -> State:
        """Return the state that a move leads to, or raise IllegalMove."""

    @abstractmethod
    def unfinished(self, state: State) -> str | None:
        """Say what is left to do, or return None if the game may end here."""

    @abstractmethod
    def scene(self, state: State, move: str | None) -> Scene:
        """Return the board as it stands in a state that `move` led to."""

    def achieved(self, state: State, move_count: int) -> int:
        """Return what a game is judged by, so far."""
        return move_count

    def steps(self, state: State) -> dict[str, State]:
        """Return each legal move with the state that it leads to."""
        steps = {}
        for move in self.move_names:
            try:
                steps[move] = self.after(state, move)
            except IllegalMove:
                continue
        return steps
