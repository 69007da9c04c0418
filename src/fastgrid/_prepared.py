"""What Grid and MovingGrid share: walls checked and packed for a piece, and states checked against them."""

import functools
from collections.abc import Mapping
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fastgrid._core.plan import Plan
from fastgrid._core.terrain import Terrain
from fastgrid._errors import BoardError
from fastgrid._limits import MAX_BATCH, MAX_STATES
from fastgrid._walls import Walls
from fastgrid.pieces import Piece

States: TypeAlias = NDArray[np.int32]
ANY_POSE = -1


@functools.lru_cache(maxsize=32)
def _plan(piece: Piece, still_walls: bool, wait: str | None) -> Plan:
    return Plan(piece, still_walls=still_walls, wait=wait)


def count_poses(piece: Piece) -> int:
    if not isinstance(piece, Piece):
        raise BoardError(f"the piece must be a Piece, such as pieces.POINT or pieces.log(), not {piece!r}")
    return len(piece.poses)


class Prepared:
    """An immutable (T, H, W) stack of walls, ready for one piece."""

    def __init__(
        self,
        frames: Walls,
        piece: Piece,
        *,
        pose_walls: Mapping[int, Walls] | None = None,
        still_walls: bool = True,
        repeats: bool = False,
        wait: str | None = None,
    ) -> None:
        self.piece = piece
        self.frames, self.height, self.width = frames.shape
        barred = {pose: frames | walls for pose, walls in (pose_walls or {}).items()}
        try:
            self.terrain = Terrain(_plan(piece, still_walls, wait), frames, barred, repeats)
        except OverflowError:
            raise BoardError(
                f"a {self.height}x{self.width} map is too large for this piece: with its sweeps, frames and a border"
                f" as wide as its reach, it needs more than {4 * MAX_STATES:,} bits"
            ) from None

    def walls(self, frame: int = 0) -> Walls:
        words = np.frombuffer(self.terrain.free_words(frame), np.uint64).astype("<u8", copy=False)
        rows = words.view(np.uint8).reshape(self.height, -1)
        return np.unpackbits(~rows, axis=1, count=self.width, bitorder="little")

    def read_states(self, given: ArrayLike, role: str, frames: range = range(1)) -> States:
        """One state or many as (row, col, pose) rows, each fitting in one of `frames`. The pose may be ANY_POSE."""
        numbers = self._read_numbers(given, role)
        limits = (self.height, self.width, len(self.piece.poses))[: numbers.shape[1]]
        outside = ((numbers < 0) | (numbers >= limits)).any(axis=1)
        if outside.any():
            index = int(outside.argmax())
            raise BoardError(f"{_name(role, numbers, index)} {self._why_outside(numbers[index].tolist())}")
        states = np.full((len(numbers), 3), ANY_POSE, np.int32)
        states[:, : numbers.shape[1]] = numbers
        index = self.terrain.first_misfit(states, frames.start, frames.stop)
        if index >= 0:
            raise BoardError(f"{_name(role, numbers, index)} {self._why_misfit(states[index].tolist(), frames)}")
        return states

    def read_exact_states(self, given: ArrayLike, role: str, frames: range = range(1)) -> States:
        """The same, with a row for each pose that fits in place of ANY_POSE."""
        states = self.read_states(given, role, frames)
        if len(states) == 0 or states[0, 2] != ANY_POSE:
            return states
        exact = np.empty((len(states) * len(self.piece.poses), 3), np.int32)
        return exact[: self.terrain.spell_out(states, frames.start, frames.stop, exact)]

    def _read_numbers(self, given: ArrayLike, role: str) -> NDArray[Any]:
        form = "(row, col)" if len(self.piece.poses) == 1 else "(row, col) or (row, col, pose)"
        problem = f"a {role} must be {form} in whole numbers, or a list of such, all of one length"
        if np.ma.is_masked(given):
            raise BoardError(f"{problem}; this array has masked values")
        try:
            numbers = np.asarray(sorted(given) if isinstance(given, set | frozenset) else given)
        except (TypeError, ValueError):
            raise BoardError(problem) from None
        if numbers.shape == (0,):
            return np.empty((0, 2), np.int32)
        if numbers.ndim not in (1, 2) or numbers.shape[-1] not in (2, 3):
            raise BoardError(f"{problem}, not {f'shape {numbers.shape}' if numbers.ndim else repr(given)}")
        numbers = np.atleast_2d(numbers)
        if len(numbers) > MAX_BATCH:
            raise BoardError(f"{len(numbers):,} states are too many: the limit is {MAX_BATCH:,}")
        # Python ints too long for NumPy come as objects, and are then simply off the board.
        if numbers.size and numbers.dtype.kind not in "iu" and not all(type(item) is int for item in numbers.flat):
            raise BoardError(f"{problem}, not {tuple(numbers[0].tolist())}")
        return numbers

    def _why_outside(self, state: list[int]) -> str:
        if 0 <= state[0] < self.height and 0 <= state[1] < self.width:
            poses = len(self.piece.poses)
            return "names no pose: the piece has " + (f"poses 0 to {poses - 1}" if poses > 1 else "only pose 0")
        return (
            f"is off the {self.height}x{self.width} board: a state is (row, col), "
            f"from (0, 0) to ({self.height - 1}, {self.width - 1})"
        )

    def _why_misfit(self, state: list[int], frames: range) -> str:
        row, col, pose = state
        scope = " in any pose" if pose == ANY_POSE and len(self.piece.poses) > 1 else ""
        subject = "in pose 0 the piece" if scope else "the piece"
        if self.frames > 1:
            scope += " at any time" if len(frames) > 1 else ""
            subject = f"in frame {frames.start}, {subject}"
        walls = self.walls(frames.start)
        for cell in ((row + down, col + across) for down, across in self.piece.poses[max(pose, 0)]):
            if not (0 <= cell[0] < self.height and 0 <= cell[1] < self.width):
                return f"does not fit{scope}: {subject} would reach {cell}, off the {self.height}x{self.width} board"
            if walls[cell]:
                return f"does not fit{scope}: {subject} would cover the wall at {cell}"
        return f"does not fit{scope}: {subject} would cover a cell that pose_walls bars to that pose"


def _name(role: str, numbers: NDArray[Any], index: int) -> str:
    return f"{role} {tuple(numbers[index].tolist())}" + (f", at index {index}," if len(numbers) > 1 else "")
