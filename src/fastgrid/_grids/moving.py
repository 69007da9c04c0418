"""Any rigid piece among walls that change with time."""

import operator
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from fastgrid import pieces
from fastgrid._base.errors import BoardError
from fastgrid._grids.prepared import Prepared, count_poses
from fastgrid._grids.route import Route
from fastgrid._grids.walls import Walls, merge_walls, pack_walls, read_walls, unpack_walls


class MovingGrid:
    """A (T, H, W) stack of walls, one frame for each time step. Like a `Grid`, it is immutable and picklable.

    After the last frame, the first follows if `repeat` is true, and otherwise the last one stays. `wait` adds a move
    that stays put, named "W" (or "W'" if the piece has a "W"). With `collision="after"`, the cells that a move
    ends on or sweeps must be free in the next frame; with "both", in the present frame too.

    A start must fit at the start time, and a goal at some time. Time and memory are linear in states times frames.

    >>> gate = MovingGrid([[[0, 1, 0]], [[0, 1, 0]], [[0, 0, 0]]])
    >>> gate.route((0, 0), (0, 2)).moves
    ['W', 'R', 'R']
    """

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
            raise ValueError(f'collision must be "after" or "both", not {collision!r}')
        walls = read_walls(frames, "frames", axes=3, poses=count_poses(piece))
        self._piece, self._repeat, self._wait, self._collision = piece, bool(repeat), bool(wait), collision
        self._shown = self._searched = self._prepare(walls)
        if collision == "both":
            self._searched = self._prepare(_with_previous(walls, self._repeat))

    def distance(self, start: ArrayLike, goal: ArrayLike, *, start_time: int = 0) -> int | None:
        """The fewest time steps from `start` to `goal`, or None. States are given as for `Grid.distance`.

        >>> MovingGrid([[[0, 1, 0]], [[0, 1, 0]], [[0, 0, 0]]]).distance((0, 0), (0, 2), start_time=1)
        2
        """
        distance: int | None = self._search(start, goal, _read_time(start_time), routed=False)
        return distance

    def route(self, start: ArrayLike, goal: ArrayLike, *, start_time: int = 0) -> Route | None:
        """One route that arrives soonest, or None.

        >>> MovingGrid([[[0, 1, 0]], [[0, 1, 0]], [[0, 0, 0]]], wait=False).route((0, 0), (0, 2)) is None
        True
        """
        time = _read_time(start_time)
        found = self._search(start, goal, time, routed=True)
        return None if found is None else Route(self, found[0], found[1], time)

    def __repr__(self) -> str:
        return f"<MovingGrid of {self._shown.frames} frames of {self._shown.height}x{self._shown.width} cells>"

    def __getstate__(self) -> dict[str, Any]:
        frames = np.stack([self._walls(frame) for frame in range(self._shown.frames)])
        options = {"repeat": self._repeat, "wait": self._wait, "collision": self._collision}
        return {"frames": pack_walls(frames), "piece": self._piece, "options": options}

    def __setstate__(self, state: dict[str, Any]) -> None:
        MovingGrid.__init__(self, unpack_walls(state["frames"]), state["piece"], **state["options"])

    def _prepare(self, walls: Walls) -> Prepared:
        wait = "W"
        while any(move.name == wait for move in self._piece.moves):
            wait += "'"
        return Prepared(walls, self._piece, still_walls=False, repeats=self._repeat, wait=wait if self._wait else None)

    def _search(self, start: ArrayLike, goal: ArrayLike, time: int, *, routed: bool) -> Any:  # noqa: ANN401
        frame = self._frame_at(time)
        starts = self._shown.read_exact_states(start, "start", range(frame, frame + 1))
        goals = self._shown.read_exact_states(goal, "goal", range(self._shown.frames))
        return self._searched.prepared_map.search(starts, goals, frame, routed, None)

    def _frame_at(self, time: int) -> int:
        return time % self._shown.frames if self._repeat else min(time, self._shown.frames - 1)

    def _walls(self, frame: int) -> Walls:
        return self._shown.walls(frame)


def _with_previous(walls: Walls, repeat: bool) -> Walls:
    """Frames that each hold every wall that a move into them must miss: their own, and those of the frame before."""
    count = len(walls)
    merged = np.zeros((count + (not repeat), *walls.shape[1:]), np.uint8)
    merge_walls(walls[:-1], walls[1:], merged[1:count])
    if repeat:
        merge_walls(walls[-1:], walls[:1], merged[:1])
    else:  # No move leads into the first frame, and the last one comes to follow itself.
        merge_walls(walls[-1:], walls[-1:], merged[count:])
    return merged


def _read_time(start_time: int) -> int:
    try:
        time = operator.index(start_time)
    except TypeError:
        time = -1
    if time < 0:
        raise BoardError(f"start_time must be a whole number from 0 up, not {start_time!r}")
    return time
