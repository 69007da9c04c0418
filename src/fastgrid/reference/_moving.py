"""Any piece among walls that change at every step."""

from collections import deque
from collections.abc import Collection, Iterable, Sequence
from typing import TYPE_CHECKING

from fastgrid.reference._grid import State, Walls, allows, attempts, fits

if TYPE_CHECKING:
    from fastgrid.pieces import Piece


def distance(
    frames: Sequence[Walls],
    piece: "Piece",
    starts: Iterable[State],
    goals: Collection[State],
    *,
    start_time: int = 0,
    repeat: bool = True,
    wait: bool = True,
    collision: str = "after",
    stay: bool = False,
) -> int | None:
    """The fewest steps, waits included, from any start to any goal, or None if there is no route."""

    def frame_at(time: int) -> int:
        return time % len(frames) if repeat else min(time, len(frames) - 1)

    def is_arrival(state: State, now: int) -> bool:
        coming = frames if repeat else frames[now:]
        return state in goals and (not stay or all(fits(walls, piece, state) for walls in coming))

    first = frame_at(start_time)
    steps = {(start, first): 0 for start in starts if fits(frames[first], piece, start)}
    queue = deque(steps)
    while queue:
        state, now = queue.popleft()
        if is_arrival(state, now):
            return steps[state, now]
        then = frame_at(now + 1)
        must_be_clear = [frames[then]] if collision == "after" else [frames[now], frames[then]]
        choices = [*attempts(piece, state), ("W", state, ())] if wait else attempts(piece, state)
        for _, moved, sweep in choices:
            if (moved, then) not in steps and all(allows(walls, piece, state, moved, sweep) for walls in must_be_clear):
                steps[moved, then] = steps[state, now] + 1
                queue.append((moved, then))
    return None
