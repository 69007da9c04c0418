"""What Grid and MovingGrid share: walls checked and packed for a piece, and states checked against them."""

import functools
from collections.abc import Mapping, Set
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fastgrid._base.arrays import bands, is_masked
from fastgrid._base.errors import BoardError
from fastgrid._base.limits import MAX_BATCH, MAX_SIDE, MAX_STATES
from fastgrid._core.maps.prepared_map import PreparedMap
from fastgrid._core.piece.move_tables import MoveTables
from fastgrid._grids.walls import Walls, merge_walls
from fastgrid.pieces import Piece

States: TypeAlias = NDArray[np.int32]
ANY_POSE = -1


@functools.lru_cache(maxsize=32)
def _move_tables(piece: Piece, still_walls: bool, wait: str | None) -> MoveTables:
    return MoveTables(piece, still_walls=still_walls, wait=wait)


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
        barred = {}
        for pose, walls in (pose_walls or {}).items():
            barred[pose] = merge_walls(frames, walls, np.empty(frames.shape, np.uint8))
        try:
            self.prepared_map = PreparedMap(_move_tables(piece, still_walls, wait), frames, barred, repeats)
        except OverflowError:
            raise BoardError(
                f"a {self.height}x{self.width} map is too large for this piece: with its sweeps, frames and a border"
                f" as wide as its reach, it needs more than {4 * MAX_STATES:,} bits"
            ) from None

    def walls(self, frame: int) -> Walls:
        words = np.frombuffer(self.prepared_map.free_words(frame), np.uint64).astype("<u8", copy=False)
        rows = words.view(np.uint8).reshape(self.height, -1)
        return np.unpackbits(~rows, axis=1, count=self.width, bitorder="little")

    def read_states(self, given: ArrayLike, role: str, frames: range = range(1)) -> States:
        """One state or many as (row, col, pose) rows, each fitting in one of `frames`. The pose may be ANY_POSE."""
        numbers = self._read_numbers(given, role)
        states = np.empty((len(numbers), 3), np.int32)
        for rows in bands(len(numbers), 3):
            band = numbers[rows]
            if band.min() < 0 or band.max() > MAX_SIDE:
                # These could wrap round or pass for ANY_POSE, so they become a number that is off every board.
                band = np.where((band < 0) | (band > MAX_SIDE), np.array([MAX_SIDE]), band)
            states[rows, 2] = ANY_POSE
            states[rows, : band.shape[1]] = band
        index = self.prepared_map.first_misfit(states, frames.start, frames.stop)
        if index >= 0:
            state = tuple(map(int, numbers[index]))
            place = f", at index {index}," if len(numbers) > 1 else ""
            cause = self._why_outside(*state) or self._why_misfit(states[index].tolist(), frames)
            raise BoardError(f"{role} {state}{place} {cause}")
        return states

    def read_exact_states(self, given: ArrayLike, role: str, frames: range = range(1)) -> States:
        """The same, with a row for each pose that fits in place of ANY_POSE."""
        if frames == range(1) and (few := self.prepared_map.few_states(given)):
            return np.frombuffer(few, np.int32).reshape(-1, 3)
        states = self.read_states(given, role, frames)
        if len(states) == 0 or states[0, 2] != ANY_POSE:
            return states
        exact = np.empty((len(states) * len(self.piece.poses), 3), np.int32)
        return exact[: self.prepared_map.spell_out(states, frames.start, frames.stop, exact)]

    def _read_numbers(self, given: ArrayLike, role: str) -> NDArray[Any]:
        def refusal(detail: str) -> BoardError:
            form = "(row, col)" if len(self.piece.poses) == 1 else "(row, col) or (row, col, pose)"
            return BoardError(f"a {role} must be {form} in whole numbers, or a list of such, all of one length{detail}")

        if isinstance(given, list | tuple) and given and isinstance(given[0], list | tuple) and len(given[0]) > 3:
            # Rows may all be one object, and so claim more than NumPy could ever copy.
            raise refusal(f", not {len(given[0]):,} numbers")
        try:
            # A set of states means any of them, but a set of numbers is no state, as it has no order.
            listed: Any = sorted(map(tuple, given)) if isinstance(given, Set) else given
            numbers = np.asarray(listed)
        except (TypeError, ValueError):
            raise refusal("") from None
        if numbers.shape[:1] == (0,):
            return np.empty((0, 2), np.int32)
        if numbers.ndim == 0:
            raise refusal(f", not {given!r:.40}")
        if numbers.ndim > 2 or numbers.shape[-1] not in (2, 3):
            hint = "; np.argwhere(mask) lists the cells of a mask" * (numbers.ndim == 2)
            raise refusal(f", not shape {numbers.shape}{hint}")
        if numbers.ndim == 2 and len(numbers) > MAX_BATCH:
            raise BoardError(f"{len(numbers):,} states are too many: the limit is {MAX_BATCH:,}")
        if is_masked(given):
            raise refusal("; this array has masked values")
        if numbers.dtype.kind not in "iu":
            # NumPy has no integer type for a very long int, nor for a mix of signed and unsigned ones.
            numbers = np.atleast_2d(listed if isinstance(listed, np.ndarray) else np.array(listed, object))
            for state in numbers:
                if not all(type(item) is int or isinstance(item, np.integer) for item in state.tolist()):
                    raise refusal(f", not {tuple(state.tolist())}")
        return numbers if numbers.ndim == 2 else numbers[None]

    def _why_outside(self, row: int, col: int, pose: int = 0) -> str | None:
        if not (0 <= row < self.height and 0 <= col < self.width):
            return (
                f"is off the {self.height}x{self.width} board: a state is (row, col), "
                f"from (0, 0) to ({self.height - 1}, {self.width - 1})"
            )
        poses = len(self.piece.poses)
        if not 0 <= pose < poses:
            return "names no pose: the piece has " + (f"poses 0 to {poses - 1}" if poses > 1 else "only pose 0")
        return None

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
