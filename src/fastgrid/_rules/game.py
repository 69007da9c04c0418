"""A board in play, which `check` and the pictures step through."""

from abc import ABC, abstractmethod

from fastgrid._base.scene import Scene


class IllegalMove(Exception):
    """A move breaks a rule. The message says which, and where."""


class Game(ABC):
    """One board in play, a move at a time. It shares no code with the search, so it can vouch for a route."""

    @abstractmethod
    def play(self, move: str) -> None:
        """Make the move, or raise IllegalMove."""

    @abstractmethod
    def unfinished(self) -> str | None:
        """Say what is left to do, or None if the game may end here."""

    @abstractmethod
    def scene(self, move: str | None) -> Scene:
        """The board as it stands, just after `move`."""

    def achieved(self, move_count: int) -> int:
        """What a finished game is judged by."""
        return move_count
