"""What a route hands to the drawing code."""

from collections.abc import Iterator
from contextlib import AbstractContextManager
from typing import Protocol

from fastgrid._base.scene import Scene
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

    def draw(frame: int) -> list[str]:
        return [row.tobytes().translate(_SYMBOLS).decode() for row in prepared.walls(frame)]

    # Only a map of one frame can change, so that is all that must be read while it is held.
    with backdrop.as_of(version) as prepared:
        first = prepared.frame_at(start_time)
        drawn, costs = {first: draw(first)}, prepared.cell_costs()
    poses = Poses(prepared.piece)
    goal, total = poses.body(*states[-1]), None if cost == len(moves) else cost
    for time, (move, state) in enumerate(zip([None, *moves], states, strict=True), start_time):
        frame = prepared.frame_at(time)
        if frame not in drawn:
            drawn[frame] = draw(frame)
        body, facing = poses.body(*state), poses.facing(*state[2:])
        yield Scene(drawn[frame], body, goal, move, facing=facing, costs=costs, total_cost=total)
