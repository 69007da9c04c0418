"""The fewest moves to the goal of a maze, from every cell and second that the player can come to."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastgrid._base.errors import BoardError
from fastgrid._base.limits import MAX_STATES
from fastgrid._base.scene import wall_array
from fastgrid._rules.maze import MazeState


class MazeField:
    """A table of distances for each second, worked out from the last second back to the first.

    A player who is above the highest wall walks straight to the goal, and needs no table. So a table holds only the
    cells that are not above it, and that are near enough to the start to be reached by that second.
    """

    def __init__(self, rows: list[str]) -> None:
        self._height, self._width = len(rows), len(rows[0])
        seconds = range(self._height)
        if sum((self._height - self._top(drop)) * self._columns(drop) for drop in seconds) > MAX_STATES:
            raise BoardError(
                f"a {self._height}x{self._width} maze is too large to find the best from every position: "
                f"it has more than {MAX_STATES:,} of them; solve and check still take it"
            )
        self._no_way = 2 * self._height + self._width  # No optimal move list is this long.
        self._dtype = np.min_scalar_type(self._no_way + 1)

        # A cell is unsafe to step onto if it holds a wall, or lies under one.
        walls = wall_array(rows)
        self._unsafe = walls.copy()
        self._unsafe[1:] |= walls[:-1]

        self._tables: dict[int, NDArray[Any]] = {}
        for drop in reversed(seconds):
            self._tables[drop] = self._table(drop)

    def moves_left(self, state: MazeState) -> int | None:
        row, col, drop = state
        straight = max(row, self._width - 1 - col)
        if row < drop or straight == 0:
            return straight
        distance: int = self._tables[drop].item(row - self._top(drop), col)
        return None if distance == self._no_way else distance

    def _top(self, drop: int) -> int:
        """Return the first row of a second's table."""
        return max(drop, self._height - 1 - drop)

    def _columns(self, drop: int) -> int:
        """Return the width of a second's table."""
        return min(drop + 1, self._width)

    def _table(self, drop: int) -> NDArray[Any]:
        """Give each cell one move more than the best of the nine cells that the player can step onto."""
        landings = self._landings(drop)
        by_rows = np.minimum(np.minimum(landings[:-2], landings[1:-1]), landings[2:])
        nearest = np.minimum(np.minimum(by_rows[:, :-2], by_rows[:, 1:-1]), by_rows[:, 2:])
        table: NDArray[Any] = nearest + (nearest != self._no_way)
        return table

    def _landings(self, drop: int) -> NDArray[Any]:
        """Return the moves left after a step onto each cell of a second's table, or of the border round it."""
        first_row = self._top(drop) - 1
        landings = np.full((self._height - first_row + 1, self._columns(drop) + 2), self._no_way, self._dtype)
        columns = self._columns(drop + 1)
        on_board = landings[:-1, 1 : columns + 1]

        to_last_column = self._width - 1 - np.arange(columns)
        for row in range(max(first_row, 0), drop + 1):
            on_board[row - first_row] = np.maximum(row, to_last_column)
        if drop + 1 < self._height:
            on_board[self._top(drop + 1) - first_row :] = self._tables[drop + 1]

        highest = max(first_row, drop)
        unsafe = self._unsafe[highest - drop : self._height - drop, :columns]
        among_walls = on_board[highest - first_row :]
        np.maximum(among_walls, unsafe * self._dtype.type(self._no_way), out=among_walls)
        return landings
