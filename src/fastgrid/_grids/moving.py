"""Any rigid piece among walls that change with time."""

from collections.abc import Mapping
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from fastgrid import pieces
from fastgrid._base.arguments import whole_number
from fastgrid._base.errors import BoardError
from fastgrid._base.wording import counted
from fastgrid._core.maps.prepared_map import PreparedMap
from fastgrid._grids.prepared import Prepared, count_poses, move_tables
from fastgrid._grids.route import Route
from fastgrid._grids.states import read_states
from fastgrid._grids.walls import Walls, merge_walls, pack_walls, read_walls, unpack_walls


class Film(Prepared):
    """Walls that move. `wait` names a move that stays put."""

    def __init__(self, frames: Walls, piece: pieces.Piece, repeats: bool, wait: str | None) -> None:
        self.piece, self.repeats, self._wait = piece, repeats, wait
        self.frames, self.height, self.width = frames.shape
        self.tables = move_tables(piece, False, wait, ())
        self._pack(frames, [], {}, [], False)

    def __getstate__(self) -> Mapping[str, Any]:
        frames = pack_walls(np.stack([self.walls(frame) for frame in range(self.frames)]))
        return {"frames": frames, "piece": self.piece, "repeats": self.repeats, "wait": self._wait}

    def __setstate__(self, state: Mapping[str, Any]) -> None:
        Film.__init__(self, unpack_walls(state["frames"]), state["piece"], state["repeats"], state["wait"])


class MovingGrid:
    """A (T, H, W) stack of walls, one frame for each time step. It is immutable and picklable.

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
        if move := next((move for move in piece.moves if move.cost != 1), None):
            raise BoardError(f"a MovingGrid counts time, so each move must cost 1, but {move.name!r} costs {move.cost}")
        self._piece, self._repeat, self._wait, self._collision = piece, bool(repeat), bool(wait), collision
        self._prepared = self._prepare(walls)
        searched = self._prepare(_with_previous(walls, self._repeat)) if collision == "both" else self._prepared
        self._map = PreparedMap(self._prepared.planes, None, None, searched.planes)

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
        if found is None:
            return None
        first, steps, cost, version = found
        return Route(self._prepared, first, steps, cost, version, time)

    def __repr__(self) -> str:
        film = self._prepared
        return f"<MovingGrid of {counted(film.frames, 'frame')} of {film.height}x{film.width} cells>"

    def __getstate__(self) -> dict[str, Any]:
        frames = self._prepared.__getstate__()["frames"]
        options = {"repeat": self._repeat, "wait": self._wait, "collision": self._collision}
        return {"frames": frames, "piece": self._piece, "options": options}

    def __setstate__(self, state: dict[str, Any]) -> None:
        MovingGrid.__init__(self, unpack_walls(state["frames"]), state["piece"], **state["options"])

    def _prepare(self, walls: Walls) -> Film:
        wait = "W"
        while any(move.name == wait for move in self._piece.moves):
            wait += "'"
        return Film(walls, self._piece, self._repeat, wait if self._wait else None)

    def _search(self, start: ArrayLike, goal: ArrayLike, time: int, *, routed: bool) -> Any:  # noqa: ANN401
        frame = self._prepared.frame_at(time)
        found = self._map.between(start, goal, None, routed, None, frame)
        if found is NotImplemented:
            starts = read_states(self._prepared, start, "start", range(frame, frame + 1))
            goals = read_states(self._prepared, goal, "goal", range(self._prepared.frames))
            found = self._map.between(starts.listed, goals.listed, None, routed, None, frame)
        return found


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
    return whole_number("start_time", start_time, least=0, bools=True, error=BoardError)
