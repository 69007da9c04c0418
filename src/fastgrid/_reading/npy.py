"""NumPy's .npy format."""

import math
import os
from typing import IO, Any

import numpy as np
from numpy.lib import format as npy
from numpy.typing import NDArray

from fastgrid._base.errors import BoardError
from fastgrid._base.limits import MAX_CELLS
from fastgrid._base.wording import printable


def load_npy(file: IO[bytes]) -> NDArray[Any]:
    """Load a saved array, never by pickle. The header must agree with the file's length before anything is read."""
    try:
        version = npy.read_magic(file)
        read_header = npy.read_array_header_1_0 if version == (1, 0) else npy.read_array_header_2_0
        shape, is_fortran, dtype = read_header(file)
    except Exception:  # The header is a Python literal, and a damaged one fails in many ways.
        raise BoardError("the .npy header is damaged") from None
    if dtype.kind not in "biufSU" or not dtype.itemsize:
        raise BoardError(f"the array holds {printable(dtype.name)}; save numbers or strings, which need no pickle")
    if not 1 <= len(shape) <= 3 or min(shape) < 1 or any(isinstance(side, bool) for side in shape):
        raise BoardError(f"an array of shape {shape} is not a board")
    if math.prod(shape) > MAX_CELLS:
        raise BoardError(f"an array of shape {shape} is too large: the limit is {MAX_CELLS:,} cells")
    needed, start = math.prod(shape) * dtype.itemsize, file.tell()
    found = file.seek(0, os.SEEK_END) - start
    if found != needed:
        raise BoardError(f"the .npy header promises {needed:,} bytes for shape {shape}, but {found:,} follow")
    file.seek(start)
    array = np.frombuffer(file.read(needed), dtype).reshape(shape, order="F" if is_fortran else "C")
    if dtype.kind == "U" and np.frombuffer(array.ravel("K"), dtype.str[0] + "u4").max() > 0x10FFFF:
        raise BoardError("the array's strings are damaged")
    return array
