"""Any rigid piece on a map whose walls stand still."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fastgrid import pieces
from fastgrid._base.arguments import count_workers
from fastgrid._base.errors import BoardError
from fastgrid._core.base.call import Control
from fastgrid._grids.prepared import Prepared, States, count_poses
from fastgrid._grids.route import Route
from fastgrid._grids.walls import Walls, pack_walls, read_walls, unpack_walls
from fastgrid._parallel.chunks import map_chunks, slicer


class Grid:
    """A map prepared for one piece. It never changes, may be shared between threads, and can be pickled.

    `walls` is any (H, W) array of numbers, in which nonzero is a wall. `pose_walls` maps a pose to a further (H, W)
    mask of cells that the piece may not cover in that pose. Both are copied, in time linear in the cells.

    A state is (row, col), or (row, col, pose) for a piece with several poses; without a pose it means every pose that
    fits there. A state that is off the board or does not fit raises `BoardError`.

    >>> from fastgrid import pieces
    >>> grid = Grid([[0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 1]], pieces.log(3))
    >>> grid.route((0, 1, 0), (1, 0, 1)).moves
    ['D', 'T', 'L']
    """

    _control: Control | None = None  # Tests set one, to force a search or to count its work.

    def __init__(
        self, walls: ArrayLike, piece: pieces.Piece = pieces.POINT, *, pose_walls: Mapping[int, ArrayLike] | None = None
    ) -> None:
        poses = count_poses(piece)
        frames = read_walls(walls, "walls", axes=2, poses=poses)
        barred = {} if pose_walls is None else _read_pose_walls(pose_walls, frames.shape, poses)
        self._piece = piece
        self._pose_walls = {pose: pack_walls(mask[0]) for pose, mask in barred.items()}
        self._prepared = Prepared(frames, piece, pose_walls=barred)
        self._between = self._prepared.prepared_map.between

    def distance(self, start: ArrayLike, goal: ArrayLike) -> int | None:
        """The fewest moves from `start` to `goal`, or None if there is no route.

        Either may be a list of states, meaning any of them. The cost grows with the area searched, not with the map.

        >>> grid = Grid([[0, 1, 0], [0, 0, 0]])
        >>> grid.distance((0, 0), (0, 2)), grid.distance((0, 0), [(0, 2), (1, 1)])
        (4, 2)
        """
        distance: int | None = self._between(start, goal, False, self._control)
        if distance is NotImplemented:
            distance = self._search(start, goal, routed=False)
        return distance

    def route(self, start: ArrayLike, goal: ArrayLike) -> Route | None:
        """One shortest route, or None. It takes what `distance` takes, and has no moves if the start is a goal.

        >>> Grid([[0, 1, 0]]).route((0, 0), (0, 2)) is None
        True
        """
        found = self._between(start, goal, True, self._control)
        if found is NotImplemented:
            found = self._search(start, goal, routed=True)
        return None if found is None else Route(self, *found)

    def distances(self, sources: ArrayLike, *, reverse: bool = False) -> NDArray[np.int32]:
        """The fewest moves from the nearest source to every state, or with `reverse` from every state to one.

        The result is int32, of shape (H, W), or (H, W, poses) for a piece with several; -1 is no route. The cost is
        linear in the states.

        >>> Grid([[0, 1, 0], [0, 0, 0]]).distances((0, 0)).tolist()
        [[0, -1, 4], [1, 2, 3]]
        """
        prepared = self._prepared
        states = prepared.read_exact_states(sources, "source")
        field = np.empty((prepared.height, prepared.width, len(self._piece.poses)), np.int32)
        prepared.prepared_map.fill_field(states, reverse, field, self._control)
        return field.reshape(field.shape[:2]) if len(self._piece.poses) == 1 else field

    def distance_many(self, starts: ArrayLike, goals: ArrayLike, *, workers: int | None = None) -> NDArray[np.int32]:
        """The distance from each start to the goal of the same index, as int32 with -1 for no route.

        The pairs are shared among `workers` threads, by default one for each core.

        >>> Grid([[0, 0, 1, 0]]).distance_many([(0, 0), (0, 0)], [(0, 1), (0, 3)]).tolist()
        [1, -1]
        """
        workers = count_workers(workers)
        if isinstance(starts, set | frozenset) or isinstance(goals, set | frozenset):
            raise BoardError("starts and goals are paired by index, so give lists or arrays: a set has no order")
        start_states = self._prepared.read_states(starts, "start")
        goal_states = self._prepared.read_states(goals, "goal")
        if len(start_states) != len(goal_states):
            raise BoardError(f"each start needs one goal, but there are {len(start_states)} and {len(goal_states)}")

        def measure(chunk: States, first: int, control: Control | None) -> NDArray[np.int32]:
            distances = np.empty(len(chunk), np.int32)
            self._prepared.prepared_map.pairwise(chunk, goal_states[first : first + len(chunk)], distances, control)
            return distances

        return map_chunks(measure, slicer(start_states), workers)

    def __repr__(self) -> str:
        return f"<Grid of {self._prepared.height}x{self._prepared.width} cells>"

    def __getstate__(self) -> dict[str, Any]:
        return {"walls": pack_walls(self._walls(0)), "piece": self._piece, "pose_walls": self._pose_walls}

    def __setstate__(self, state: dict[str, Any]) -> None:
        pose_walls = {pose: unpack_walls(mask) for pose, mask in state["pose_walls"].items()}
        Grid.__init__(self, unpack_walls(state["walls"]), state["piece"], pose_walls=pose_walls)

    def _search(self, start: ArrayLike, goal: ArrayLike, *, routed: bool) -> Any:  # noqa: ANN401
        # A second try, so that plain tuples never pay for the conversion and other single states skip NumPy.
        found = self._between(_as_tuple(start), _as_tuple(goal), routed, self._control)
        if found is not NotImplemented:
            return found
        starts = self._prepared.read_exact_states(start, "start")
        goals = self._prepared.read_exact_states(goal, "goal")
        return self._prepared.prepared_map.search(starts, goals, 0, routed, self._control)

    def _frame_at(self, time: int) -> int:
        return 0

    def _walls(self, frame: int) -> Walls:
        return self._prepared.walls(frame)

    def _index_bytes(self) -> int:
        return self._prepared.prepared_map.index_bytes()


def _as_tuple(state: object) -> object:
    """One state as the tuple of ints that the core reads, which is far quicker than going through an array."""
    if type(state) is np.ndarray:
        return tuple(state.tolist()) if state.shape in ((2,), (3,)) and state.dtype.kind in "iu" else state
    if isinstance(state, tuple | list) and len(state) <= 3:
        return tuple([item.item() if isinstance(item, np.integer) else item for item in state])
    return state


def _read_pose_walls(pose_walls: Mapping[int, ArrayLike], shape: tuple[int, ...], poses: int) -> dict[int, Walls]:
    if not isinstance(pose_walls, Mapping):
        raise BoardError(f"pose_walls must be a dict from pose to mask, not a {type(pose_walls).__name__}")
    masks = {}
    for pose, given in pose_walls.items():
        if pose not in range(poses):
            raise BoardError(f"pose_walls names pose {pose!r}, but the piece's poses are 0 to {poses - 1}")
        masks[int(pose)] = mask = read_walls(given, f"pose_walls[{pose}]", axes=2, poses=poses)
        if mask.shape != shape:
            raise BoardError(f"pose_walls[{pose}] has shape {mask.shape[1:]}, but the walls have {shape[1:]}")
    return masks
