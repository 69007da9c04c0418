"""What all the positions of one board share."""

from collections.abc import Hashable
from typing import Any

from fastgrid._puzzles import find_puzzle
from fastgrid._puzzles.oracles import Oracle


class GameTree:
    """A board's game, and what optimal play gives from each of its states.

    The board is searched once, when that is first asked. Two threads may both search it, and get the same.
    """

    def __init__(self, puzzle: str, rows: list[Any]) -> None:
        self.puzzle, self.rows = puzzle, rows
        self.game = find_puzzle(puzzle).game(rows)
        self._oracle: Oracle | None = None
        self._counts: dict[Hashable, int] = {}

    def best(self, state: Hashable, move_count: int) -> int | None:
        """Return what the game has achieved when it is played on from a state at best, or None with no way."""
        if self._oracle is None:
            self._oracle = find_puzzle(self.puzzle).oracle(self.game)
        left = self._oracle(state)
        return None if left is None else self.game.achieved(state, move_count) + left

    def best_steps(self, state: Hashable) -> dict[str, Hashable]:
        """Return the moves that keep the best result, with the states that they lead to."""
        best = self.best(state, 0)
        if best is None:
            return {}
        return {move: onward for move, onward in self.game.steps(state).items() if self.best(onward, 1) == best}

    def count(self, state: Hashable) -> int:
        """Count the optimal move lists that finish from a state."""
        if self.best(state, 0) is None:
            return 0
        counts = self._counts
        # This is a depth-first search with a stack of its own, as a list may be longer than Python can recurse.
        stack = [state]
        opened: dict[Hashable, list[Hashable]] = {}
        while stack:
            top = stack[-1]
            if top in counts:
                stack.pop()
            elif top not in opened:
                opened[top] = list(self.best_steps(top).values())
                stack += opened[top]
            elif onward := opened.pop(top):
                counts[top] = sum(map(counts.__getitem__, onward))
            else:
                counts[top] = 1  # The game is finished, and the one list is the empty one.
        return counts[state]

    def __reduce__(self) -> tuple[Any, ...]:
        return GameTree, (self.puzzle, self.rows)
