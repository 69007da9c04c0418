"""What a route hands to the drawing code."""

from collections.abc import Iterator
from contextlib import AbstractContextManager
from functools import reduce
from typing import Protocol

import numpy as np

from fastgrid._base.scene import PoseWalls, Scene
from fastgrid._core.maps.journal import Version
from fastgrid._core.piece.tables import MoveTables
from fastgrid._grids.prepared import Prepared
from fastgrid.pieces import Piece

_SYMBOLS = bytes.maketrans(b"\0\1", b".#")


class Backdrop(Protocol):
    """What a route needs of the map that it lies on."""

    @property
    def piece(self) -> Piece: ...
    @property
    def tables(self) -> MoveTables: ...
    def as_of(self, version: Version | None) -> AbstractContextManager[Prepared]: ...


def route_scenes(
    backdrop: Backdrop,
    version: Version | None,
    states: list[tuple[int, ...]],
    moves: list[str],
    cost: float,
    start_time: int,
) -> Iterator[Scene]:
    from fastgrid._draw.poses import Poses

    # An update waits while the map is held, so all of it is read before the first scene is yielded.
    with backdrop.as_of(version) as prepared:
        frames = [prepared.frame_at(start_time + time) for time in range(len(states))]
        drawn = {frame: _wall_rows(prepared, frame) for frame in set(frames)}
        costs = prepared.cell_costs()
        pose_walls = _all_pose_walls(prepared)
    poses = Poses(prepared.piece)
    goal = poses.body(*states[-1])
    total = None if cost == len(moves) else cost
    for frame, move, state in zip(frames, [None, *moves], states, strict=True):
        body, facing = poses.body(*state), poses.facing(*state[2:])
        yield Scene(drawn[frame], body, goal, move, facing=facing, costs=costs, total_cost=total, pose_walls=pose_walls)


def _wall_rows(prepared: Prepared, frame: int) -> list[str]:
    return [row.tobytes().translate(_SYMBOLS).decode() for row in prepared.walls(frame)]


def _all_pose_walls(prepared: Prepared) -> PoseWalls | None:
    """Return the cells that are barred to any pose, or None if there are none."""
    masks = {pose: mask for pose, mask in prepared.pose_walls().items() if mask.any()}
    if not masks:
        return None
    return PoseWalls(reduce(np.logical_or, masks.values()), sorted(masks))
