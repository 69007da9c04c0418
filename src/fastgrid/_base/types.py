"""Type names that the layers share."""

from collections.abc import Sequence
from os import PathLike
from typing import TYPE_CHECKING, Any, TypeAlias

if TYPE_CHECKING:
    from numpy.typing import NDArray

Cell: TypeAlias = tuple[int, int]
Board: TypeAlias = "str | bytes | PathLike[str] | Sequence[Any] | NDArray[Any]"
