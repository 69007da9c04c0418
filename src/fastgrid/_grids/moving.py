"""Any rigid piece among walls that change with time."""

from os import getpid
from typing import Any, Literal

from numpy.typing import ArrayLike

from fastgrid import pieces
from fastgrid._base.arguments import whole_number
from fastgrid._base.errors import BoardError
from fastgrid._base.locks import LockForEachProcess
from fastgrid._base.named_axes import check_named_axes
from fastgrid._base.wording import counted
from fastgrid._core.base.call import Control
from fastgrid._grids.film import Film
from fastgrid._grids.prepared import count_poses
from fastgrid._grids.route import Route
from fastgrid._grids.selections import Cells
from fastgrid._grids.trip import Trip
from fastgrid._grids.walls import read_walls


class MovingGrid:
    """A (T, H, W) stack of walls, one frame for each time step. It changes only by `update`.

    After the last frame, the first follows if `repeat` is true, and otherwise the last one stays. `wait` adds a move
    that stays put, named "W" (or "W'" if the piece has a "W"). With `collision="after"`, the cells that a move
    ends on or sweeps must be free in the next frame; with "both", in the present frame too.

    A start must fit at the start time, and a goal at some time. Time and memory are linear in states times frames.

    >>> gate = MovingGrid([[[0, 1, 0]], [[0, 1, 0]], [[0, 0, 0]]])
    >>> gate.route((0, 0), (0, 2)).moves
    ['W', 'R', 'R']
    """

    _control: Control | None = None  # Tests set one, to force a search or to count its work.

    def __init__(
        self,
        frames: ArrayLike,
        piece: pieces.Piece = pieces.POINT,
        *,
        repeat: bool = True,
        wait: bool = True,
        collision: Literal["after", "both"] = "after",
    ) -> None:
        if collision not in ("after", "both"):
            raise BoardError(f'collision must be "after" or "both", not {collision!r}')
        check_named_axes({"frames": frames})
        walls = read_walls(frames, "frames", axes=3, poses=count_poses(piece))
        if move := next((move for move in piece.moves if move.cost != 1), None):
            raise BoardError(f"a MovingGrid counts time, so each move must cost 1, but {move.name!r} costs {move.cost}")
        self._film = Film(walls, piece, bool(repeat), bool(wait), collision)
        self._updating = LockForEachProcess()

    def update(self, cells: Cells, *, walls: ArrayLike) -> None:
        """Change some cells in place: one (frame, row, col), a list of them, three slices, or a bool mask.

        In all else it is like `Grid.update`.

        >>> import numpy as np
        >>> hall = MovingGrid(np.zeros((4, 1, 3)))
        >>> hall.update(np.s_[:3, 0, 1], walls=True)
        >>> hall.distance((0, 0), (0, 2))
        4
        """
        with self._updating[getpid()]:
            self._film = self._film.updated(cells, walls)

    def distance(self, start: ArrayLike, goal: ArrayLike, *, start_time: int = 0, stay: bool = False) -> int | None:
        """The fewest time steps from `start` to `goal`, or None. States are given as for `Grid.distance`.

        With `stay`, the piece arrives at the first time from which no wall will ever come onto its goal.

        >>> MovingGrid([[[0, 1, 0]], [[0, 1, 0]], [[0, 0, 0]]]).distance((0, 0), (0, 2), start_time=1)
        2
        """
        film = self._film
        frame = film.frame_at(_read_time(start_time))
        with film.map:
            found = Trip(film, start, goal, frame, stay, self._control).soonest(routed=False)
        return None if found is None else found.time

    def route(self, start: ArrayLike, goal: ArrayLike, *, start_time: int = 0, stay: bool = False) -> Route | None:
        """One route that arrives soonest, or None. It takes what `distance` takes.

        >>> MovingGrid([[[0, 1, 0]], [[0, 1, 0]], [[0, 0, 0]]], wait=False).route((0, 0), (0, 2)) is None
        True
        """
        film = self._film
        time = _read_time(start_time)
        with film.map as version:
            found = Trip(film, start, goal, film.frame_at(time), stay, self._control).soonest(routed=True)
        return None if found is None else Route(film, found.start, found.steps, found.time, version, time)

    def __repr__(self) -> str:
        film = self._film
        return f"<MovingGrid of {counted(film.frames, 'frame')} of {film.height}x{film.width} cells>"

    def __getstate__(self) -> dict[str, Any]:
        return dict(self._film.__getstate__())

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._film = Film.__new__(Film)
        self._film.__setstate__(state)
        self._updating = LockForEachProcess()


def _read_time(start_time: int) -> int:
    return whole_number("start_time", start_time, least=0, bools=True, error=BoardError)
