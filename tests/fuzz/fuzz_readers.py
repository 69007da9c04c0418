"""Fuzz one reader with atheris (pip install atheris). Options after the target go to libFuzzer.

    python tests/fuzz/fuzz_readers.py text -max_total_time=600

A reader must raise a BoardError of one printable line, or give a result that reads back the same.
"""

import io
import re
import struct
import sys
import tempfile
import zlib
from pathlib import Path

import atheris
import numpy as np
import rasterio
from PIL import Image

with atheris.instrument_imports(include=["fastgrid", "yaml"]):
    import yaml  # noqa: F401

    from fastgrid import BoardError, read_costs, read_map, read_scenario
    from fastgrid._reading.maps.costs import read_costs_of_map
    from fastgrid._rules import read_log, read_maze, read_robot, read_shark

INPUTS = Path(__file__).parents[1] / "reading" / "inputs"
WALLS = np.array([[0, 1, 0], [0, 0, 1]], np.uint8)
ATOMS = [0, 1, 2, 3, 4, -1, True, 1.0, 0.5, float("nan"), 10**5000, None, ..., 1j, {0}, {0: 1}, b"0", b"\xff", "", " "]
ATOMS += [*"01BE.#MAS", "BBB", "EEE", "2", "0 0", np.int8(1), np.True_, np.float32("inf"), np.ma.masked, np.array(1)]
LITERALS = [
    b"[[[1, 2], [2, 5]]]",
    b'{"board": ["..", ".#"]}',
    b"['0', '1']\n['0', '0']",
    b"x = np.array([[False, 0.], # a\n [1E+00, 0]], dtype='<U1')",
    b'# Test 1\n1,2,,\n| "0" | 0 |\\\n,,,\n',
    b"new int[][]{new int[]{0, 0} /* a */}; // b",
]
TABLES = [
    b"x,y,z\n0,0,1\n0,1,1\n1,0,0\n1,1,0\n",
    b",0,1,2\n0,0,1,0\n1,0,0,1\n# end\n",
    b'"V1" "V2"\n"1" 0 1\n"2" 0 0\n',
    b";;0;1\n;;0;0\n",
]
RASTERS = [
    b"ncols 3\nnrows 2\nxllcorner 0\ncellsize 1\nNODATA_value -1\n1 0 -1\n2,5 3 nan\n",
    b"north: 2\nrows: 2\ncols: 3\nnull: x\nmultiplier: 2\n1 0 *\nx 3 4\n",
]
DTYPES = [bool, "u1", ">i2", "f2", "g", "c8", "U1", ">U1", "U3", "S1", "S3", object, "m8[ns]", "V1"]


def attempt(read, source):
    try:
        return read(source)
    except BoardError as error:
        message = str(error)
    assert message.isprintable(), ascii(message)
    assert len(message) < 2000, ascii(message)
    return None


def try_board(board):
    for read in (read_log, read_robot, read_maze, read_shark):
        rows = attempt(read, board)
        assert rows is None or read(rows) == rows


def try_map(path, **options):
    if found := attempt(lambda path: read_map(path, **options), path):
        assert (found.walls.dtype, found.walls.ndim) == (bool, 2)


def fuzz_text(data, folder):
    try_board(data)


def fuzz_objects(data, folder):
    source = atheris.FuzzedDataProvider(data)

    def build(depth):
        choice = source.ConsumeIntInRange(0, 7)
        if choice == 0:
            return source.ConsumeUnicode(source.ConsumeIntInRange(0, 8))
        if choice < 4 or depth == 4:
            return source.PickValueInList(ATOMS)
        items = [build(depth + 1) for _ in range(source.ConsumeIntInRange(0, 4))]
        if choice < 7:
            return tuple(items) if choice == 6 else items
        try:
            array = np.array(items, source.PickValueInList(DTYPES)).T
            return np.ma.array(array, mask=source.ConsumeBool()) if source.ConsumeBool() else array
        except Exception:  # NumPy makes no such array.
            return items

    try_board(build(0))


def fuzz_map(data, folder):
    data = bytearray(data)
    # Mend the checksums, or no change to a PNG's header would get past Pillow.
    for chunk in re.finditer(rb"(?s)(\0\0\0.)(?=IHDR|PLTE|tRNS|acTL)", bytes(data)):
        end = chunk.end() + 4 + chunk[1][3]
        data[end : end + 4] = struct.pack(">I", zlib.crc32(data[chunk.end() : end]))
    (folder / "map").write_bytes(data)
    try_map(folder / "map")


def fuzz_symbols(data, folder):
    """The first line holds the wall symbols, and the rest is the map."""
    symbols, _, drawing = data.partition(b"\n")
    (folder / "map").write_bytes(drawing)
    try_map(folder / "map", wall_symbols=symbols.decode(errors="replace"))


def fuzz_sidecar(data, folder):
    sidecar = ".msk" if data.startswith(b"II") else ".aux.xml"
    for name, raster in (("a.tif", ONE_TIFF), ("a.asc", RASTERS[0])):
        (folder / name).write_bytes(raster)
        (folder / (name + sidecar)).write_bytes(data)
        costs = attempt(read_costs, folder / name)
        assert costs is None or costs.shape == (2, 3)
        try_map(folder / name)
        (folder / (name + sidecar)).unlink()


def fuzz_ros(data, folder):
    (folder / "map.yaml").write_bytes(data)
    try_map(folder / "map.yaml")


def fuzz_scenario(data, folder):
    (folder / "map.scen").write_bytes(data)
    if found := attempt(read_scenario, folder / "map.scen"):
        assert found.starts.shape == found.goals.shape == (len(found.lengths), 2)


def fuzz_costs(data, folder):
    (folder / "costs").write_bytes(data)
    costs = attempt(lambda path: read_costs_of_map(path, WALLS != 0), folder / "costs")
    assert costs is None or costs.shape == (2, 3)
    costs = attempt(read_costs, folder / "costs")
    assert costs is None or (costs.ndim == 2 and costs.size and costs.dtype.kind in "biuf")


def saved(save, *arguments, **options):
    file = io.BytesIO()
    save(file, *arguments, **options)
    return file.getvalue()


def tiff(dtype, *, has_mask=False, **options):
    with rasterio.MemoryFile() as file:
        with file.open("GTiff", 3, 2, 1, None, rasterio.Affine.scale(2), dtype, **options) as raster:
            raster.write(255 * WALLS.astype(dtype), 1)
            raster.scales = [2 if options else 1]
            if has_mask:
                raster.write_mask(WALLS == 0)
        return file.read()


ONE_TIFF = tiff("uint8")


def seeds(target):
    arrays = [saved(np.save, WALLS.astype(dtype)) for dtype in ("u1", ">f8", "U1")]
    picture = Image.fromarray(255 - 255 * WALLS)
    modes = {"PNG": ["1", "L", "LA", "P", "RGBA", "I;16"], "PPM": ["1", "L", "RGB", "I"], "BMP": ["1", "P", "RGB"]}
    modes |= {"JPEG": ["L", "RGB"], "TIFF": ["1", "L", "RGB"], "GIF": ["P"]}
    options = [{}, {"compress": "lzw", "nodata": 0}, {"compress": "zstd", "has_mask": True}, {"bigtiff": "yes"}]
    options += [{"compress": "lerc"}, {"compress": "deflate", "tiled": True, "blockxsize": 16, "blockysize": 16}]
    tiffs = [tiff(dtype, **more) for dtype in ("uint8", "uint16", "float32") for more in options]
    shared = [*arrays, *TABLES, *RASTERS, *tiffs, saved(picture.save, "PNG")]
    return {
        "text": [path.read_bytes() for path in INPUTS.glob("*-*")] + arrays + LITERALS + TABLES,
        "objects": [],
        "costs": [b"1,5;2;3\n4;inf;6\n", b"123\n456", b'"1,5",2,3\n4,5,6', b"[[1, 2e3, 3], [4, 5, 6]]", *shared],
        "map": [saved(picture.convert(mode).save, kind) for kind in modes for mode in modes[kind]]
        + [
            b"type octile\nheight 2\nwidth 3\nmap\n.@.\n..T\n",
            b".#.\n..#\n",
            b"# #\nS E#\n",
            b"P2\n2 1\n9\n0 9\n",
            b"P1 2 1 01",
        ]
        + shared,
        "symbols": [b"%\n" + text for text in (b"Maze one\n2 3\n%P%\n% .\n", b"; 1\n```\n% a\n%%\n```", *LITERALS)]
        + [b"1\n" + table for table in TABLES],
        "sidecar": [
            ONE_TIFF,
            b'<PAMDataset><Metadata><MDI key="NODATA_VALUES">1</MDI></Metadata><PAMRasterBand band="1">'
            b"<NoDataValue>0</NoDataValue><Scale>2</Scale><Offset>1</Offset></PAMRasterBand></PAMDataset>",
        ],
        "ros": [
            b"image: map.pgm\nmode: trinary\nresolution: 0.05\norigin: [0.0, -1, 0]\nnegate: 0\n"
            b"occupied_thresh: 0.65\nfree_thresh: 0.25\n",
            b'{image: "map.pgm", mode: raw, resolution: &a 1, origin: [*a, 0, 0], occupied_thresh: 1, free_thresh: 0}',
        ],
        "scenario": [b"version 1\n0\ta b.map\t3\t2\t0\t0\t2\t1\t2.41\n\n1 a.map 3 2 1 1 0 0 1e0\n"],
    }[target]


TARGETS = {
    "text": fuzz_text,
    "objects": fuzz_objects,
    "map": fuzz_map,
    "symbols": fuzz_symbols,
    "sidecar": fuzz_sidecar,
    "ros": fuzz_ros,
    "scenario": fuzz_scenario,
    "costs": fuzz_costs,
}


def main(target, *options):
    folder = Path(tempfile.mkdtemp(prefix=f"fuzz-{target}-"))
    (folder / "map.pgm").write_bytes(b"P5 3 1 255\n\x00\xcd\xfe")
    (folder / "corpus").mkdir()
    for number, seed in enumerate(seeds(target)):
        (folder / "corpus" / str(number)).write_bytes(seed)
    arguments = [sys.argv[0], "-timeout=20", f"-artifact_prefix={folder}/", *options, str(folder / "corpus")]
    atheris.Setup(arguments, lambda data: TARGETS[target](data, folder))
    atheris.Fuzz()


if __name__ == "__main__":
    if len(sys.argv) < 2 or sys.argv[1] not in TARGETS:
        sys.exit(f"usage: {sys.argv[0]} {'|'.join(TARGETS)} [LIBFUZZER OPTION...]")
    main(*sys.argv[1:])
