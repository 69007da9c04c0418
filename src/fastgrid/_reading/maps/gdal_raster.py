"""Reads the numbers in a TIFF or PNG through rasterio, with the no-data, masks and scale that GDAL finds."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any
from uuid import uuid4

import numpy as np
from numpy.typing import NDArray

from fastgrid._base.arrays import find_no_data, scaled
from fastgrid._base.errors import BoardError
from fastgrid._base.limits import MAX_CELLS, check_size
from fastgrid._base.wording import printable
from fastgrid._reading.files import PNG_SIGNATURE, read_file
from fastgrid._reading.maps.sidecars import Sidecars
from fastgrid._reading.maps.tiff_tags import check_tiff_tags
from fastgrid._reading.wording import missing_extra, naming

if TYPE_CHECKING:
    from rasterio import DatasetReader  # type: ignore[import-untyped]

# Left to the environment, GDAL could pass over damage in silence.
_OPTIONS = {"GTIFF_IGNORE_READ_ERRORS": False, "GDAL_PNG_WHOLE_IMAGE_OPTIM": False, "GDAL_PAM_ENABLED": True}
# rasterio warns of a raster that has no place on earth, and fails on a projection whose name is not in UTF-8.
# No place is used here, so each gets this one.
_ANY_PLACE = '<SRS>LOCAL_CS["any",UNIT["metre",1]]</SRS><GeoTransform>0, 2, 0, 0, 0, -2</GeoTransform>'


def read_gdal_raster(data: bytes, sidecars: Sidecars) -> tuple[NDArray[Any], NDArray[np.bool_]]:
    """The numbers, and where there is no data.

    GDAL obeys only one of a mask, a no-data value and an alpha band. Here a cell that any of them marks has no data.
    """
    with _open(data, sidecars.for_gdal) as raster:
        _check_is_one_band(raster)
        values = raster.read(1)
        no_data = (raster.read_masks(1) == 0) | find_no_data(values, raster.nodata)
        if raster.count == 2:
            no_data |= raster.read(2) == 0
        if sidecars.mask:
            no_data |= read_mask(sidecars.mask, values.shape)
        return scaled(values, raster.scales[0], raster.offsets[0]), no_data


def read_mask(path: Path, shape: tuple[int, ...]) -> NDArray[np.bool_]:
    """Where a `.msk` file says that there is no data."""
    with naming(path.name), _open(read_file(path)) as mask:
        if mask.shape != shape:
            raise BoardError(f"this mask is {mask.height}x{mask.width}, but its raster is {shape[0]}x{shape[1]}")
        return np.asarray(mask.read(1) == 0)


@contextmanager
def _open(data: bytes, band_xml: str = "") -> Iterator["DatasetReader"]:
    """Open the bytes in a folder of their own in memory, with one driver.

    Given a path, GDAL would open the files beside it with any driver, and some drivers fetch what a file names.
    """
    try:
        from rasterio import Env, MemoryFile
    except ImportError as error:
        raise missing_extra("a TIFF or PNG of costs, or a .msk file,", "rasterio") from error
    if not data:  # rasterio would open it for writing.
        raise BoardError("the file is empty")
    driver, folder = "PNG" if data.startswith(PNG_SIGNATURE) else "GTiff", uuid4().hex
    sidecar = f"<PAMDataset>{_ANY_PLACE}{band_xml}</PAMDataset>".encode()
    try:
        with (
            Env(**_OPTIONS),
            MemoryFile(sidecar, dirname=folder, filename="raster.aux.xml"),
            MemoryFile(data, dirname=folder, filename="raster") as file,
            file.open(driver=driver) as raster,
        ):
            _check_is_safe(raster)
            if driver == "PNG":
                _check_png(raster, data)
            else:
                _check_tiff(raster, data)
            yield raster
    except (BoardError, MemoryError, ImportError):
        raise
    except Exception as error:  # A damaged file fails in many ways.
        raise BoardError(f"the raster cannot be read: {_first_cause(error, folder)}") from None


def _first_cause(error: BaseException, folder: str) -> str:
    while error.__cause__:
        error = error.__cause__
    words = str(error).replace(f"/vsimem/{folder}/raster", "raster").removeprefix("raster:").strip()
    return printable(words[:200])


def _check_is_safe(raster: "DatasetReader") -> None:
    # GDAL would open this file, wherever it is, as soon as it looked for a mask.
    if raster.get_tag_item("OVERVIEW_FILE", "OVERVIEWS") is not None:
        raise BoardError("the raster names another file for its overviews; save it again without that name")
    check_size(raster.height, raster.width)
    if math.prod(raster.block_shapes[0]) * raster.count > 2 * MAX_CELLS:
        raise BoardError("the raster is damaged: its strips or tiles are too large")


def _check_png(raster: "DatasetReader", data: bytes) -> None:
    if b"\0\0\0\x08acTL" in data[: data.find(b"IDAT")]:
        raise BoardError("the image is an animation; costs are one raster")
    # An editor may store greys in a palette, and the pixels then hold only their places in it.
    if "palette" in _names(raster.colorinterp):
        raise BoardError("the pixels of a palette are not plain numbers; save a TIFF, or a grey PNG")


def _check_tiff(raster: "DatasetReader", data: bytes) -> None:
    if raster.subdatasets:
        raise BoardError(f"the TIFF has {len(raster.subdatasets)} pages, but costs are one raster")
    check_tiff_tags(data)


def _check_is_one_band(raster: "DatasetReader") -> None:
    if raster.count > 1 and _names(raster.colorinterp[1:]) != ["alpha"]:
        raise BoardError(f"the raster has several bands or colours, {raster.count} in all; save the costs as one band")
    if "complex" in raster.dtypes[0]:
        raise BoardError("the pixels of the raster are not real numbers")


def _names(members: Any) -> list[str]:  # noqa: ANN401
    return [member.name for member in members]
