"""Rasters that rasterio wrote read as rasterio reads them, and GDAL opens nothing else."""

import itertools
import os
import subprocess
import sys

import numpy as np
import pytest

from fastgrid import BoardError, read_costs, read_map

rasterio = pytest.importorskip("rasterio")
pytest.importorskip("PIL")
pytestmark = pytest.mark.filterwarnings("error::UserWarning")

PLACE = rasterio.Affine(30, 0, 500_000, 0, -30, 5_400_000)
COSTS = np.random.default_rng(0).integers(1, 100, (37, 41))
GAPS = np.random.default_rng(1).random(COSTS.shape) < 0.2
TYPES = ["uint8", "int8", "uint16", "int16", "uint32", "int32", "uint64", "int64", "float32", "float64"]
COMPRESSIONS = ["none", "lzw", "deflate", "packbits", "lzma", "zstd", "lerc", "lerc_deflate", "lerc_zstd", "jpeg"]
MASKS = ["none", "value", "sidecar value", "nan", "inner mask", "sidecar mask", "alpha"]
LAYOUTS = [
    {},
    {"tiled": True, "blockxsize": 16, "blockysize": 32, "interleave": "band"},
    {"bigtiff": "yes", "endianness": "big", "blockysize": 8},
]


def band_xml(entries):
    return f'<PAMDataset><PAMRasterBand band="1">{entries}</PAMRasterBand></PAMDataset>'


def write_raster(path, values, gaps=GAPS, mask="none", mark=0, opaque=127, scale=None, driver="GTiff", **options):
    if mask in ("value", "sidecar value", "nan"):
        values = np.where(gaps, np.nan if mask == "nan" else mark, values).astype(values.dtype)
    if mask == "value":
        options["nodata"] = mark
    if mask == "alpha" and driver == "GTiff":
        options["alpha"] = "yes"
    height, width = values.shape
    count = 2 if mask == "alpha" else 1
    with (
        rasterio.Env(GDAL_TIFF_INTERNAL_MASK=mask == "inner mask"),
        rasterio.open(path, "w", driver, width, height, count, None, PLACE, values.dtype, **options) as raster,
    ):
        raster.write(values, 1)
        if mask == "alpha":
            raster.write(np.where(gaps, 0, opaque).astype(values.dtype), 2)
        if mask.endswith("mask"):
            raster.write_mask(~gaps)
        if scale:
            raster.scales, raster.offsets = [scale] * count, [3] * count
    if mask == "sidecar value":
        path.with_name(path.name + ".aux.xml").write_text(band_xml(f"<NoDataValue>{mark}</NoDataValue>"))
    return path


def as_rasterio_reads(path):
    with rasterio.open(path) as raster:
        costs = raster.read(1, masked=True).astype(float) * raster.scales[0] + raster.offsets[0]
    return np.ma.masked_invalid(costs).filled(np.inf)


def is_offered(dtype, compression, mask):
    if compression == "jpeg":
        return dtype == "uint8" and mask not in ("alpha", "nan")
    if compression.startswith("lerc") and dtype.endswith("int64"):
        return False
    return mask != "nan" or dtype.startswith("float")


@pytest.mark.parametrize("compression", COMPRESSIONS)
@pytest.mark.parametrize("dtype", TYPES)
def test_each_compression_type_and_mask_reads_as_in_rasterio(tmp_path, dtype, compression):
    masks = [mask for mask in MASKS if is_offered(dtype, compression, mask)]
    forms = zip(masks, itertools.cycle(LAYOUTS), itertools.cycle([None, 0.25]))
    for mask, layout, scale in forms:
        if compression.startswith("lerc"):  # GDAL itself does not read back big-endian LERC.
            layout = {**layout, "endianness": "little"}
        path = tmp_path / f"{mask}.tif"
        write_raster(path, COSTS.astype(dtype), mask=mask, scale=scale, compress=compression, **layout)
        expected, costs = as_rasterio_reads(path), read_costs(path)
        if mask == "alpha":  # GDAL takes alpha for a mask only in unsigned types of 8 and 16 bits.
            expected[GAPS] = np.inf
        assert np.array_equal(costs, expected), mask
        if compression != "jpeg":
            assert np.array_equal(np.isinf(costs), GAPS & (mask != "none")), mask


@pytest.mark.parametrize("compression", ["ccittrle", "ccittfax3", "ccittfax4"])
def test_a_raster_of_bits_is_read(tmp_path, compression):
    path = write_raster(tmp_path / "bits.tif", GAPS.astype("u1"), nbits=1, compress=compression)
    assert np.array_equal(read_costs(path), GAPS)


@pytest.mark.parametrize("mask", ["none", "value", "sidecar mask", "alpha"])
@pytest.mark.parametrize("dtype", ["uint8", "uint16"])
def test_a_png_reads_as_in_rasterio(tmp_path, dtype, mask):
    path = write_raster(tmp_path / "costs.png", COSTS.astype(dtype), mask=mask, scale=0.5, driver="PNG")
    assert np.array_equal(read_costs(path), as_rasterio_reads(path))
    assert np.array_equal(np.isinf(read_costs(path)), GAPS & (mask != "none"))


@pytest.mark.parametrize("driver", ["COG", "AAIGrid"])
@pytest.mark.parametrize("mask", ["value", "inner mask"])
def test_a_copy_in_another_format_keeps_its_mask_and_scale(tmp_path, driver, mask):
    from rasterio.shutil import copy

    source = write_raster(tmp_path / "source.tif", COSTS.astype("i2"), mask=mask, mark=-9999, scale=0.5)
    copy(source, tmp_path / "copy", driver=driver)
    assert np.array_equal(read_costs(tmp_path / "copy"), as_rasterio_reads(tmp_path / "copy"))


@pytest.mark.parametrize("mask", ["inner mask", "sidecar mask", "alpha"])
def test_a_no_data_value_counts_beside_a_mask(tmp_path, mask):
    path = write_raster(tmp_path / "both.tif", COSTS.astype("u1"), mask=mask, nodata=7)
    assert np.array_equal(np.isinf(read_costs(path)), GAPS | (COSTS == 7))


@pytest.mark.parametrize("compression", COMPRESSIONS)
def test_a_raster_that_is_cut_short_is_refused(tmp_path, monkeypatch, compression):
    monkeypatch.setenv("GTIFF_IGNORE_READ_ERRORS", "YES")
    path = write_raster(tmp_path / "costs.tif", COSTS.astype("u1"), compress=compression)
    data = path.read_bytes()
    for length in (4, 20, len(data) // 2, len(data) - 10):
        path.write_bytes(data[:length])
        with pytest.raises(BoardError, match=r"cannot be read|damaged"):
            read_costs(path)


@pytest.mark.parametrize("mask", ["inner mask", "none"])
def test_a_raster_whose_mask_or_tags_are_cut_off_is_refused(tmp_path, mask):
    path = write_raster(tmp_path / "costs.tif", COSTS.astype("i2"), mask=mask)
    if mask == "none":
        with rasterio.open(path, "r+") as raster:  # The tags move to the end of the file.
            raster.nodata = -9999
    data = path.read_bytes()
    for length in range(len(data) - 1, 8, -13):
        path.write_bytes(data[:length])
        with pytest.raises(BoardError, match=r"cannot be read|damaged"):
            read_costs(path)


def test_a_mask_of_another_size_is_refused(tmp_path):
    path = write_raster(tmp_path / "costs.tif", COSTS.astype("u1"))
    write_raster(tmp_path / "costs.tif.msk", np.ones((2, 3), "u1"))
    with pytest.raises(BoardError, match="this mask is 2x3, but its raster is 37x41"):
        read_costs(path)


@pytest.mark.parametrize("has_no_data", [True, False])
def test_the_no_data_of_an_erdas_sidecar_is_not_dropped(tmp_path, has_no_data):
    path = write_raster(tmp_path / "costs.tif", COSTS.astype("u1"))
    write_raster(tmp_path / "costs.aux", COSTS.astype("u1"), mask="value" if has_no_data else "none", driver="HFA")
    if has_no_data:
        with pytest.raises(BoardError, match=r"the no-data value in 'costs\.aux' is not read"):
            read_costs(path)
    else:
        assert np.array_equal(read_costs(path), COSTS)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs a named pipe")
@pytest.mark.parametrize("where", ["raster", "mask", "overviews", "sidecar", "tag"])
def test_no_file_makes_gdal_open_another(tmp_path, where):
    """The other file is a pipe with no writer, so a reader that opened it would never return."""
    pipe, path = tmp_path / "pipe", write_raster(tmp_path / "costs.tif", COSTS.astype("u1"))
    virtual = f"""<VRTDataset rasterXSize="41" rasterYSize="37">
        <Metadata><MDI key="INTERNAL_MASK_FLAGS_1">2</MDI></Metadata><VRTRasterBand dataType="Byte" band="1">
        <SimpleSource><SourceFilename>{pipe}</SourceFilename></SimpleSource></VRTRasterBand></VRTDataset>"""
    if where == "tag":
        with rasterio.open(path, "r+") as raster:
            raster.update_tags(ns="OVERVIEWS", OVERVIEW_FILE=str(pipe))
    elif where == "sidecar":
        named = f'<Metadata domain="OVERVIEWS"><MDI key="OVERVIEW_FILE">{pipe}</MDI></Metadata>'
        (tmp_path / "costs.tif.aux.xml").write_text(f"<PAMDataset>{named}</PAMDataset>")
    else:
        (tmp_path / ("costs.tif" + {"raster": "", "mask": ".msk", "overviews": ".ovr"}[where])).write_text(virtual)
    os.mkfifo(pipe)
    program = "import sys, fastgrid; fastgrid.read_costs(sys.argv[1])"
    run = subprocess.run([sys.executable, "-c", program, path], capture_output=True, timeout=60)
    assert run.returncode == 0 if where in ("overviews", "sidecar") else b"BoardError" in run.stderr


@pytest.mark.parametrize("name", ["map.tif", "map.png"])
@pytest.mark.parametrize("mask", ["sidecar value", "sidecar mask"])
def test_a_map_obeys_its_sidecars(tmp_path, name, mask):
    walls = COSTS < 20
    levels, driver = np.where(walls, 0, 255).astype("u1"), "PNG" if name.endswith("png") else "GTiff"
    path = write_raster(tmp_path / name, levels, mask=mask, mark=200, driver=driver)
    assert np.array_equal(read_map(path).walls, walls | GAPS)


@pytest.mark.parametrize(("name", "driver"), [("map.tif", "GTiff"), ("map.png", "PNG")])
@pytest.mark.parametrize("mask", ["none", "value", "sidecar value", "sidecar mask"])
@pytest.mark.parametrize(("dtype", "mark"), [("uint8", 255), ("uint8", 2), ("uint16", 65535)])
def test_a_raster_of_zeros_and_ones_is_not_taken_for_a_black_picture(tmp_path, name, driver, mask, dtype, mark):
    path = write_raster(tmp_path / name, (COSTS < 20).astype(dtype), mask=mask, mark=mark, driver=driver)
    with pytest.raises(BoardError, match="run only from 0 to 1"):
        read_map(path)
    assert np.array_equal(read_costs(path) != 0, (COSTS < 20) | (GAPS & (mask != "none")))


@pytest.mark.parametrize(
    ("name", "dtype", "wall", "options"),
    [
        ("map.png", "uint16", 1, {"mask": "alpha", "opaque": 65535}),
        ("map.png", "uint16", 255, {"mask": "alpha", "opaque": 65535}),
        ("map.png", "uint8", 100, {"mask": "value", "mark": 255}),
        ("map.tif", "uint8", 2, {"mask": "alpha", "opaque": 255}),
        ("map.tif", "uint8", 1, {"mask": "value", "mark": 3, "nbits": 2}),
        ("map.tif", "uint8", 1, {"mask": "value", "mark": 15, "nbits": 4}),
    ],
    ids=str,
)
def test_a_raster_is_refused_as_a_map_if_only_its_no_data_would_be_free(tmp_path, name, dtype, wall, options):
    values, driver = ((COSTS < 20) * wall).astype(dtype), "PNG" if name.endswith("png") else "GTiff"
    path = write_raster(tmp_path / name, values, driver=driver, **options)
    with pytest.raises(BoardError, match="so all would be walls"):
        read_map(path)


def test_a_raster_of_zeros_and_ones_with_unmarked_no_data_is_refused_as_a_map(tmp_path):
    path = write_raster(tmp_path / "map.tif", np.where(GAPS, 255, COSTS < 20).astype("u1"))
    with pytest.raises(BoardError, match="the only grey levels are 0, 1 and 255"):
        read_map(path)


def test_black_walls_of_16_bits_on_a_transparent_ground_are_a_map(tmp_path):
    path = write_raster(tmp_path / "map.png", np.zeros(COSTS.shape, "u2"), mask="alpha", opaque=65535, driver="PNG")
    assert np.array_equal(read_map(path).walls, ~GAPS)


@pytest.mark.parametrize("orientation", [1, 3, 6])
def test_a_png_of_costs_is_refused_if_a_tag_turns_it(tmp_path, orientation):
    from PIL import Image

    tags = Image.Exif()
    tags[274] = orientation
    Image.fromarray(COSTS.astype("u1")).save(tmp_path / "costs.png", exif=tags)
    if orientation == 1:
        assert np.array_equal(read_costs(tmp_path / "costs.png"), COSTS)
    else:
        with pytest.raises(BoardError, match="a tag that turns it"):
            read_costs(tmp_path / "costs.png")


def test_a_projection_that_is_named_in_a_code_page_does_not_matter(tmp_path):
    path = write_raster(tmp_path / "costs.tif", COSTS.astype("u1"))
    with rasterio.open(path, "r+") as raster:
        raster.crs = rasterio.CRS.from_wkt('LOCAL_CS["Reseau",UNIT["metre",1]]')
    path.write_bytes(path.read_bytes().replace(b"Reseau", "Réseau".encode("latin-1")))
    assert np.array_equal(read_costs(path), COSTS)


def test_the_scale_of_a_vertical_projection_counts(tmp_path):
    path = tmp_path / "costs.tif"
    with rasterio.open(path, "w", "GTiff", 41, 37, 1, "EPSG:32633+5773", PLACE, "uint8") as raster:
        raster.scales, raster.offsets = [0.5], [3]
        raster.write(COSTS.astype("u1"), 1)
    assert np.array_equal(read_costs(path), COSTS * 0.5 + 3)


@pytest.mark.parametrize("driver", ["GTiff", "AAIGrid"])
def test_a_sidecar_may_have_a_decimal_comma_and_a_mark_for_all_bands(tmp_path, driver):
    path = write_raster(tmp_path / "costs", COSTS.astype("u1"), driver=driver)
    marks = '<PAMDataset><Metadata><MDI key="NODATA_VALUES">7</MDI></Metadata>'
    (tmp_path / "costs.aux.xml").write_text(band_xml("<Scale>0,5</Scale>").replace("<PAMDataset>", marks))
    assert np.array_equal(read_costs(path), np.where(COSTS == 7, np.inf, COSTS * 0.5))
