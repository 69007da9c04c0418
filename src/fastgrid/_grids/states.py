"""Checks the states that a query is given, and words what is wrong with them."""

from collections.abc import Set
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fastgrid._base.arrays import as_plain_array, is_masked
from fastgrid._base.errors import BoardError
from fastgrid._base.limits import MAX_BATCH
from fastgrid._core.maps import states as core
from fastgrid._grids.prepared import Prepared


class States(NamedTuple):
    listed: core.StateList
    pose_counts: NDArray[np.int32]  # How many of the poses that each stands for fit.


def list_states(prepared: Prepared, given: ArrayLike, role: str) -> core.StateList:
    """Read one state or many, in any form. They need not be on the board."""
    listed = core.parse(given)
    if listed is None:
        numbers = _read_numbers(prepared, given, role)
        as_ints = [list(map(int, state)) for state in numbers] if numbers.dtype.hasobject else numbers.astype(np.int64)
        listed = core.parse(as_ints)
        assert listed is not None
    return listed


def read_on_board(prepared: Prepared, given: ArrayLike, role: str) -> core.StateList:
    """Read states that must be on the board, but need not fit."""
    listed = list_states(prepared, given, role)
    outside = (listed.as_array() >= (prepared.height, prepared.width, len(prepared.piece.poses))).any(axis=1)
    if outside.any():
        index = int(outside.argmax())
        state = tuple(map(int, _read_numbers(prepared, given, role)[index]))
        place = f", at index {index}," if len(listed) > 1 else ""
        raise BoardError(f"{role} {state}{place} {_why_outside(prepared, *state)}")
    return listed


def try_states(prepared: Prepared, given: ArrayLike, role: str, frames: range = range(1)) -> States:
    """Read states, and count the poses of each that fit, which may be none."""
    listed = list_states(prepared, given, role)
    pose_counts = np.empty(len(listed), np.int32)
    core.count_fitting(prepared.planes, listed, frames.start, frames.stop, pose_counts)
    return States(listed, pose_counts)


def read_states(prepared: Prepared, given: ArrayLike, role: str, frames: range = range(1)) -> States:
    """Read states that must each fit in one of `frames`."""
    states = try_states(prepared, given, role, frames)
    if states.pose_counts.all():
        return states
    index, numbers = int(states.pose_counts.argmin()), _read_numbers(prepared, given, role)
    state = tuple(map(int, numbers[index]))
    place = f", at index {index}," if len(numbers) > 1 else ""
    cause = _why_outside(prepared, *state) or _why_misfit(prepared, frames, *state)
    advice = "; grid.fits(states) tells which states fit" if len(numbers) > 1 and prepared.frames == 1 else ""
    raise BoardError(f"{role} {state}{place} {cause}{advice}")


def require_order(given: object, reason: str) -> None:
    if isinstance(given, set | frozenset):
        raise BoardError(f"{reason}, so give lists or arrays: a set has no order")


def _read_numbers(prepared: Prepared, given: ArrayLike, role: str) -> NDArray[Any]:
    def refusal(detail: str) -> BoardError:
        form = "(row, col)" if len(prepared.piece.poses) == 1 else "(row, col) or (row, col, pose)"
        return BoardError(f"a {role} must be {form} in whole numbers, or a list of such, all of one length{detail}")

    if isinstance(given, list | tuple) and given and isinstance(given[0], list | tuple) and len(given[0]) > 3:
        # Rows may all be one object, and so claim more than NumPy could ever copy.
        raise refusal(f", not {len(given[0]):,} numbers")
    if isinstance(given, tuple) and len(given) in (2, 3) and all(getattr(part, "ndim", 0) == 1 for part in given):
        raise refusal(
            ", not a tuple of arrays, as from np.where, which could hold the rows and the columns or a state each; "
            "np.argwhere(mask) lists the cells of a mask"
        )
    try:
        # A set of states means any of them, but a set of numbers is no state, as it has no order.
        listed: Any = list(map(tuple, given)) if isinstance(given, Set) else given
        numbers = as_plain_array(listed)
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
    if is_masked(numbers):
        raise refusal("; this array has masked values")
    if numbers.dtype.kind not in "iu":
        # NumPy has no type for a very long int.
        numbers = np.atleast_2d(np.array(listed, object) if isinstance(listed, list | tuple) else numbers)
        for state in numbers:
            if not all(type(item) is int or isinstance(item, np.integer) for item in state.tolist()):
                raise refusal(f", not {tuple(state.tolist())}")
    return numbers if numbers.ndim == 2 else numbers[None]


def _why_outside(prepared: Prepared, row: int, col: int, pose: int = 0) -> str | None:
    if not (0 <= row < prepared.height and 0 <= col < prepared.width):
        return (
            f"is off the {prepared.height}x{prepared.width} board: a state is (row, col), "
            f"from (0, 0) to ({prepared.height - 1}, {prepared.width - 1})"
        )
    poses = len(prepared.piece.poses)
    if not 0 <= pose < poses:
        return "names no pose: the piece has " + (f"poses 0 to {poses - 1}" if poses > 1 else "only pose 0")
    return None


def _why_misfit(prepared: Prepared, frames: range, row: int, col: int, pose: int | None = None) -> str:
    scope = " in any pose" if pose is None and len(prepared.piece.poses) > 1 else ""
    subject = "in pose 0 the piece" if scope else "the piece"
    if prepared.frames > 1:
        scope += " at any time" if len(frames) > 1 else ""
        subject = f"in frame {frames.start}, {subject}"
    walls = prepared.walls(frames.start)
    for cell in ((row + down, col + across) for down, across in prepared.piece.poses[pose or 0]):
        if not (0 <= cell[0] < prepared.height and 0 <= cell[1] < prepared.width):
            return (
                f"does not fit{scope}: {subject} would reach {cell}, off the {prepared.height}x{prepared.width} board"
            )
        if walls[cell]:
            return f"does not fit{scope}: {subject} would cover the wall at {cell}"
    return f"does not fit{scope}: {subject} would cover a cell that pose_walls bars to that pose"
