"""The files that GIS tools put beside a raster, and that change what its numbers mean."""

import os
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from fastgrid._base.errors import BoardError
from fastgrid._reading.files import decode, read_file
from fastgrid._reading.wording import naming, show

_BAND = "PAMRasterBand[@band='1']"
_BAND_NUMBERS = ("NoDataValue", "Scale", "Offset")
_NO_DATA_IN_AUX = b"Eimg_NonInitializedValue\0"  # The name of the entry that holds it, in ERDAS's format.


class Sidecars(NamedTuple):
    """What a raster's `.aux.xml` says of its values, and where its `.msk` is."""

    no_data: float | None = None
    scale: float = 1
    offset: float = 0
    for_gdal: str = ""  # The XML that describes its bands. The rest could name a file or an address for GDAL to open.
    mask: Path | None = None


def read_sidecars(raster: Path) -> Sidecars:
    mask = _beside(raster, ".msk")
    if notes := _beside(raster, ".aux.xml"):
        with naming(notes.name):
            return _read_xml(decode(read_file(notes)))._replace(mask=mask)
    aux = _beside(raster, ".aux") or _beside(raster.parent / raster.stem, ".aux")
    if aux and _NO_DATA_IN_AUX in read_file(aux):
        cause = f"the no-data value in {show(aux.name)} is not read"
        raise BoardError(f"{cause}; save the raster again with that value inside it, as gdal_translate does")
    return Sidecars(mask=mask)


def _beside(raster: Path, suffix: str) -> Path | None:
    """Only a regular file counts, since opening a pipe could wait for ever."""
    paths = (Path(f"{raster}{spelling}") for spelling in (suffix, suffix.upper()))
    return next(filter(os.path.isfile, paths), None)


def _read_xml(text: str) -> Sidecars:
    """GDAL passes over a damaged sidecar in silence, and text rasters are read without it."""
    try:
        root = ElementTree.fromstring(text.strip())
        for number in (*root.iterfind(f"{_BAND}/Scale"), *root.iterfind(f"{_BAND}/Offset")):
            number.text = (number.text or "").replace(",", ".")  # GDAL would stop at a decimal comma.
        kept = [*root.findall("PAMRasterBand"), *(part for part in root.findall("Metadata") if not part.attrib)]
        for_gdal = "".join(ElementTree.tostring(part, "unicode") for part in kept)
    except (ElementTree.ParseError, RecursionError) as error:
        raise BoardError(f"this sidecar is damaged ({error}); mend it or remove it") from None
    no_data, scale, offset = (_number(root.findtext(f"{_BAND}/{name}"), name) for name in _BAND_NUMBERS)
    band_marks = set(root.findtext("Metadata/MDI[@key='NODATA_VALUES']", "").split())
    if no_data is None and len(band_marks) == 1:
        no_data = _number(band_marks.pop(), "NODATA_VALUES")
    return Sidecars(no_data, 1 if scale is None else scale, offset or 0, for_gdal)


def _number(text: str | None, name: str) -> float | None:
    try:
        return None if text is None else float(text.replace(",", "."))
    except ValueError:
        raise BoardError(f"{name} must be a number, not {show(text or '')}") from None
