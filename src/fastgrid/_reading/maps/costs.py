"""Reads what each cell of a map costs, from a file of any format."""

import io
import os
import re
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastgrid._base.errors import BoardError
from fastgrid._base.limits import check_size
from fastgrid._reading.files import NPY_SIGNATURE, PNG_SIGNATURE, TIFF_SIGNATURES, read_file
from fastgrid._reading.lines import file_text
from fastgrid._reading.maps.ascii_raster import is_ascii_raster, read_ascii_raster
from fastgrid._reading.maps.cost_table import EXACT_UP_TO, read_cost_table, whole_if_exact
from fastgrid._reading.maps.gdal_raster import read_gdal_raster
from fastgrid._reading.maps.images import IMAGE_SUFFIXES, read_png
from fastgrid._reading.maps.sidecars import Sidecars, read_sidecars
from fastgrid._reading.npy import load_npy
from fastgrid._reading.wording import error_at, naming

_LONG_INTEGER = re.compile(r"(?<![\w.-])[0-9]{16,20}+(?![\w.])")


def read_costs(path: str | os.PathLike[str]) -> NDArray[Any]:
    r"""Read an (H, W) array for `Grid(walls, costs=...)` from text, .npy, an ESRI or GRASS raster, TIFF or grey PNG.

    A raster's no-data cells become `inf`, which is impassable. Otherwise whole numbers stay integers. Its `.aux.xml`
    and `.msk` sidecars are obeyed. A malformed file raises `BoardError`, and one that cannot be opened `OSError`. TIFF
    and PNG need the `images` extra. The cost is linear in the cells.

    >>> from pathlib import Path
    >>> _ = Path("mud.asc").write_text("ncols 3\nnrows 1\nNODATA_value 0\n2 0 5\n")
    >>> read_costs("mud.asc").tolist()
    [[2.0, inf, 5.0]]
    """
    with naming(path):
        return _read(Path(path), None)


def read_costs_of_map(path: str | os.PathLike[str], walls: NDArray[np.bool_]) -> NDArray[Any]:
    """Read the costs for a map that is known, so that the errors can say more."""
    with naming(path):
        costs, (height, width) = _read(Path(path), walls), walls.shape
        if costs.shape != walls.shape:
            cause = f"the costs are {len(costs)}x{costs.shape[1]}, but the map is {height}x{width}"
            if {len(costs) - height, costs.shape[1] - width} <= {0, 1}:
                cause += "; remove any row or column of labels"
            raise BoardError(cause)
        return costs


def _read(path: Path, walls: NDArray[np.bool_] | None) -> NDArray[Any]:
    data = read_file(path)
    if data.startswith(NPY_SIGNATURE):
        return _read_npy(data)
    if data.startswith(PNG_SIGNATURE):
        return _without_no_data(*read_png(data, read_sidecars(path)))
    if data.startswith(TIFF_SIGNATURES):
        return _without_no_data(*read_gdal_raster(data, read_sidecars(path)))
    if path.suffix.lower() in IMAGE_SUFFIXES:
        raise BoardError("this is not a TIFF or PNG, and other images are not plain numbers; save the costs as one")
    text = file_text(data)
    if is_ascii_raster(text):
        return _read_ascii_raster(text, read_sidecars(path))
    return read_cost_table(text, walls)


def _read_ascii_raster(text: str, sidecars: Sidecars) -> NDArray[Any]:
    costs = _without_no_data(*read_ascii_raster(text, sidecars))
    if costs.max(where=np.isfinite(costs), initial=0) >= EXACT_UP_TO:
        for number in _LONG_INTEGER.finditer(text):
            if int(number[0]) != float(number[0]):
                raise error_at(text, number.start(), "this whole number would be rounded; scale the costs down")
    return whole_if_exact(costs)


def _read_npy(data: bytes) -> NDArray[Any]:
    costs = load_npy(io.BytesIO(data))
    if costs.ndim != 2 or costs.dtype.kind in "SU":
        raise BoardError(f"costs are rows and columns of numbers, not an array of {costs.dtype} of shape {costs.shape}")
    check_size(*costs.shape)
    return costs.copy()


def _without_no_data(values: NDArray[Any], no_data: NDArray[np.bool_]) -> NDArray[Any]:
    if not no_data.any():
        return values
    if values.dtype.kind != "f":
        if values.max(where=~no_data, initial=0) > EXACT_UP_TO:
            raise BoardError("with no-data cells the costs are floats, which cannot hold whole numbers above 2**53")
        values = values.astype(np.float64)
    values[no_data] = np.inf
    return values
