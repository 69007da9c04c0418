import csv
import math
import pickle
import re
import struct
import sys
import zlib
from decimal import Decimal
from pathlib import Path

import numpy as np
import pytest
from reading.forms import saved

import fastgrid
from fastgrid import BoardError, Map, read_map

Image = pytest.importorskip("PIL.Image")
pytest.importorskip("yaml")

INPUTS = Path(__file__).parent / "map-inputs"
SAVED = dict(list(csv.reader((INPUTS / "expected.tsv").read_text().splitlines(), delimiter="\t"))[1:])
WALLS = np.array([[0, 1, 0], [0, 0, 1]], bool)
GREYS = np.where(WALLS, 0, 255).astype(np.uint8)
MOVING_AI = "type octile\nheight 2\nwidth 3\nmap\n.@G\nS.T\n"
ROS = "image: room.pgm\nresolution: 5e-2\norigin: [-1, 2.5, 0]\noccupied_thresh: 0.65\nfree_thresh: 0.196\n"
SCENARIO = "version 1\n0\troom.map\t3\t2\t0\t1\t2\t0\t2.5\n"


def picture(pixels, kind="PNG", mode=None, **options):
    image = Image.fromarray(pixels)
    return saved((image.convert(mode) if mode else image).save, kind, **options)


def png(width, height, pixel_data, *, interlaced=False):
    def chunk(kind, body):
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    header = chunk(b"IHDR", struct.pack(">IIBBBB?", width, height, 8, 0, 0, 0, interlaced))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(pixel_data)) + chunk(b"IEND", b"")


def orientation(number):
    tags = Image.Exif()
    tags[0x0112] = number
    return tags


GOOD = {
    "plain.map": MOVING_AI,
    "windows.map": "\ufeff" + MOVING_AI.replace("\n", "\r\n").rstrip(),
    "utf16.map": MOVING_AI.encode("utf-16"),
    "water.map": "type octile\nwidth 3\nheight 2\nmap\n.W. \n..O\n\n",
    "misnamed.txt": MOVING_AI,
    "drawn.txt": "Room 1\n.#.\n..#\n",
    "digits.csv": "0,1,0\n0,0,1\n",
    "nested.json": "[[0, 1, 0], [0, 0, 1]]",
    "bool.npy": saved(np.save, WALLS),
    "wide.npy": saved(np.save, (WALLS * 256).astype(">i2")),
    "fortran.npy": saved(np.save, np.asfortranarray(WALLS * -0.5)),
    "rows.npy": saved(np.save, np.array([".#.", "..#"])),
    **{f"{mode}.png": picture(GREYS, mode=mode) for mode in ("1", "L", "LA", "P", "RGB", "RGBA")},
    "deep.png": picture(np.where(WALLS, 300, 60_000).astype(np.uint16)),
    "mid-grey.png": picture(np.where(WALLS, 127, 128).astype(np.uint8)),
    "clear-canvas.png": picture(np.dstack([0 * GREYS] * 3 + [255 - GREYS])),
    "interlaced.png": png(3, 2, b"\0\xff" + b"\0\xff" + b"\0\0" + b"\0\xff\xff\0", interlaced=True),
    "binary.pgm": picture(GREYS, "PPM"),
    "UPPER.PGM": b"P5\n# by hand 999\n3 2\n255\n" + GREYS.tobytes() + b"\n",
    "deep.pgm": b"P5 3 2 1000\n" + np.where(WALLS, 400, 600).astype(">u2").tobytes(),
    "plain.pgm": "P2\n3 2\n1\n1 0 1 # top\n1 1 0\n",
    "plain.pbm": "P1\n3 2\n010\n0 0 1\n",
    "binary.pbm": picture(GREYS, "PPM", "1"),
    "colour.ppm": picture(GREYS, "PPM", "RGB"),
    "paint.bmp": picture(GREYS, "BMP"),
    "photo.jpg": picture(GREYS, "JPEG", quality=95),
    "sideways.jpg": picture(np.rot90(GREYS), "JPEG", quality=95, exif=orientation(6)),
    **{f"{mode}.tif": picture(GREYS, "TIFF", mode, compression="tiff_lzw") for mode in ("1", "L", "RGB", "CMYK")},
    "deep.tiff": picture(np.where(WALLS, 300, 60_000).astype(np.uint16), "TIFF"),
    "still.gif": picture(GREYS, "GIF"),
    **{f"unnamed-{kind}": picture(GREYS, kind) for kind in ("PNG", "PPM", "BMP", "TIFF", "GIF")},
    "title-like-a-bitmap.txt": "BMX track\n.#.\n..#\n",
    "emitter.map": MOVING_AI.replace("G", "E"),
    "tile.map": MOVING_AI.replace("octile", "tile"),
    "cells.npy": saved(np.save, np.array([list(".#."), list("..#")], "S")),
    "spaces.npy": saved(np.save, np.array([" # ", "  #"])),
    "spaces.txt": " # \n  #\n",
    "spaces-trimmed.txt": "# The hall, v1.2\n\n #\n  #\n\n",
    "spaces-stray.txt": " #     \r\n  #\r\n",
    "spaces-pasted.md": "```\n2 3\n\xa0#\xa0\n\xa0\xa0#\n```\n",
    "spaces.json": '[" # ", "  #"]',
    "sideways.png": picture(np.rot90(GREYS), exif=orientation(6)),
    "ends.txt": "Test\nS#E\n..#\n",
    "ends-digits.csv": "S,1,0\nE,0,1\n",
    "ends-spaces.txt": "S#\n E#\n",
    "ends.json": '["S# ", " E#"]',
    "footer.txt": ". # .\n. . #\n# made by hand\n",
    "spaced-dots.txt": ". # .\n. . #\n",
}

BAD = {
    "short.map": (MOVING_AI.replace("height 2", "height 3"), "says 3 rows, but the file has 2"),
    "long.map": (MOVING_AI + "...\n", "line 7, column 1: the header says 2 rows, but more text follows"),
    "narrow.map": (MOVING_AI.replace("S.T", "S."), "line 6, column 3: this row has 2 cells, but the header says 3"),
    "symbol.map": (MOVING_AI.replace("G", "x"), "line 5, column 3: 'x' is not a Moving AI map cell"),
    "huge.map": ("type octile\nheight 1000000\nwidth 1000000\nmap\n.", "too large"),
    "negative.map": (MOVING_AI.replace("2", "-2"), "line 2, column 1: 'height -2' does not belong"),
    "twice.map": ("height 9\n" + MOVING_AI, "'height 2' does not belong"),
    "no-width.map": (MOVING_AI.replace("width 3\n", ""), "gives no width"),
    "corner.map": (MOVING_AI.replace("octile", "octile-corner"), "a map of type 'octile-corner' is not read"),
    "gap.txt": ("# #\n\n# #\n", "line 2, column 1: this empty line could be a row of floor or a gap"),
    "marked.txt": ("#####\n# X #\n#####\n", "line 2, column 3: 'X' is not a map cell"),
    "moving.gif": (picture(GREYS, "GIF", save_all=True, append_images=[Image.fromarray(255 - GREYS)]), "an animation"),
    "pages.tif": (picture(GREYS, "TIFF", save_all=True, append_images=[Image.fromarray(GREYS)]), "several pages"),
    "heights.tif": (picture(GREYS.astype(np.float32), "TIFF"), "no level for white"),
    "huge.gif": (b"GIF89a\xff\xff\xff\xff" + GOOD["still.gif"][10:], "too large"),
    "short.jpg": (GOOD["photo.jpg"][:-12], "the image is damaged"),
    "lost.yaml": (ROS.replace("2.5", "nan"), "each part of origin must be a number"),
    "empty.map": ("", "empty"),
    "pairs.scen": (SCENARIO, "this is a scenario"),
    "mixed.txt": (".#.\n.0.\n...\n", "mixes two ways"),
    "pickle.npy": (saved(np.save, np.array([[None]])), "need no pickle"),
    "nan.npy": (saved(np.save, np.array([[0, np.nan]])), "row 0, column 1: NaN"),
    "stack.npy": (saved(np.save, np.zeros((2, 2, 2))), "shape (2, 2, 2)"),
    "short.npy": (GOOD["bool.npy"][:-1], "promises 6 bytes"),
    "two.npy": (GOOD["bool.npy"] * 2, "promises 6 bytes"),
    "header.npy": (GOOD["bool.npy"][:30], "header is damaged"),
    "text.npy": ("0 0\n", "not a .npy file"),
    "archive.npz": (saved(np.savez, WALLS), "zip archive"),
    "text.png": ("0 0\n", "not a PNG, PGM, BMP, JPEG, TIFF or GIF image"),
    "header.png": (GOOD["L.png"][:20], "the image is damaged"),
    "huge.png": (png(10**6, 10**6, b"\0"), "too large"),
    "lying.png": (png(1000, 1000, bytes(range(256)))[:-40], "the image is damaged"),
    "row-missing.png": (png(3, 2, b"\0\xff\0\xff"), "its pixels end before all its 2 rows"),
    "pass-missing.png": (png(1, 3, b"\0\xff" * 2, interlaced=True), "its pixels end before all its 3 rows"),
    "faint-on-clear.png": (picture(np.dstack([255 + 0 * GREYS, GREYS // 3])), "either could be the walls"),
    "light-on-clear.png": (picture(np.dstack([255 + 0 * GREYS, GREYS])), "either could be the walls"),
    "moving.png": (picture(GREYS, save_all=True, append_images=[Image.fromarray(255 - GREYS)]), "an animation"),
    "unscaled.png": (picture(WALLS.astype(np.uint8)), "run only from 0 to 1 of 255"),
    "huge.pgm": (b"P5 1000000 1000000 255\n\0", "too large"),
    "lying.pgm": (b"P5 16000 16000 255\n\0", "the image is damaged"),
    "surplus.pgm": (b"P5 2 2 255\n" + GREYS.tobytes(), "but the file holds more"),
    "shifted.pgm": (b"P5 2 1 255\r\n\xff\xff", "but the file holds more"),
    "surplus-plain.pgm": ("P2 1 1 9\n0 9\n", "but the file holds more"),
    "short.bmp": (GOOD["paint.bmp"][:-5], "the image is damaged"),
    "no-threshold.yaml": (ROS.replace("free_", "fre_"), "free_thresh is missing"),
    "comma.yaml": (ROS.replace("0.65", "0,65"), "line 4, column 18: occupied_thresh must be a number"),
    "percent.yaml": (ROS.replace("0.65", "65"), "must be from 0 to 1"),
    "crossed.yaml": (ROS.replace("0.65", "0.1"), "is above occupied_thresh"),
    "flat.yaml": (ROS.replace("5e-2", "0"), "resolution must be above 0"),
    "origin.yaml": (ROS.replace(", 0]", "]"), "origin must be [x, y, yaw]"),
    "negate.yaml": (ROS + "negate: 2", "negate must be 0 or 1"),
    "capital.yaml": (ROS + "Negate: 1", "write 'Negate' as 'negate'"),
    "mode.yaml": (ROS + "mode: binary", "mode must be trinary, scale or raw"),
    "twice.yaml": (ROS + "free_thresh: 0.3", "line 6, column 1: 'free_thresh' is given twice"),
    "no-image.yaml": (ROS, "room.pgm: there is no such file"),
    "itself.yaml": (ROS.replace("room.pgm", "itself.yaml"), "not a PNG, PGM, BMP, JPEG, TIFF or GIF image"),
    "code.yaml": (ROS.replace("room.pgm", "!!python/object/apply:os.getcwd []"), "image must be a single value"),
    "list.yaml": ("- 1", "not a ROS map"),
    "syntax.yaml": ("image: [", "not valid YAML"),
    "deep.yaml": ("[" * 50_000, "nests too deeply"),
    "long.yaml": ("#" * 100_000, "too large"),
}


@pytest.mark.parametrize("name", GOOD)
def test_each_format_gives_the_same_walls(write, name):
    found = read_map(write(name, GOOD[name]))
    assert found.walls.dtype == bool
    assert found.walls.flags.writeable
    assert found.walls.tolist() == WALLS.tolist()
    assert (found.resolution, found.origin) == (None, None)


@pytest.mark.parametrize("name", BAD)
def test_bad_map_names_the_file_and_the_cause(write, name):
    content, cause = BAD[name]
    with pytest.raises(BoardError, match=f"{re.escape(name)}.*{re.escape(cause)}"):
        read_map(write(name, content))


def drawn(walls):
    return "/".join("".join(row) for row in np.where(walls, "#", "."))


@pytest.mark.parametrize("name", SAVED)
def test_saved_map_gives_its_walls(name):
    if SAVED[name] == "error":
        with pytest.raises(BoardError, match="is not read"):
            read_map(INPUTS / name)
    else:
        assert drawn(read_map(INPUTS / name).walls) == SAVED[name]


@pytest.mark.parametrize(
    ("text", "walls"),
    [
        ("   \n # \n   \n", ".../.#./..."),
        ("#  \n#  \n \n", "#../#.."),
        ("##\n\n##\n", "##/##"),
        ("S\n ##\n  E\n", ".../.##/..."),
        ("SE\n#.\n", "../#."),
        ("Test\n.#..\n", ".#.."),
        ("### \n#   \n### \n", "###/#../###"),
    ],
)
def test_spaces_around_the_walls_are_floor_where_every_row_has_them(write, text, walls):
    assert drawn(read_map(write("open.txt", text)).walls) == walls


def test_map_serves_as_an_array(write):
    found = read_map(str(write("room.map", MOVING_AI)))
    assert np.asarray(found, np.uint8).tolist() == WALLS.astype(int).tolist()
    assert not np.shares_memory(np.array(found), found.walls)
    assert pickle.loads(pickle.dumps(found)).walls.tolist() == WALLS.tolist()
    assert fastgrid.Grid(found).distance((0, 0), (1, 1)) == 2


def test_image_past_pillows_own_limit_is_read(write, monkeypatch):
    monkeypatch.setattr(Image, "MAX_IMAGE_PIXELS", 1)
    assert read_map(write("room.png", GOOD["RGB.png"])).walls.tolist() == WALLS.tolist()


@pytest.mark.parametrize(
    ("extra", "levels", "kinds"),
    [
        ("", [0, 89, 90, 205, 206, 255], "##??.."),
        ("mode: scale", [0, 89, 90, 205, 255], "##..."),
        ("negate: 1", [0, 49, 50, 165, 166, 255], "..??##"),
        ("negate:\ttrue\nmode: scale", [0, 100, 165, 166], "...#"),
        ("mode: raw", [0, 20, 65, 99, 100, 101, 255], "....#??"),
    ],
)
def test_ros_levels_are_free_occupied_or_unknown(write, extra, levels, kinds):
    write("room.pgm", picture(np.array([levels], np.uint8), "PPM"))
    path = write("room.yaml", ROS + extra)
    assert read_map(path).walls.tolist() == [[kind != "." for kind in kinds]]
    assert read_map(path, unknown_free=True).walls.tolist() == [[kind == "#" for kind in kinds]]


def test_ros_thresholds_are_inclusive(write):
    write("room.pgm", picture(np.array([[204, 203, 103, 102]], np.uint8), "PPM"))
    path = write("room.yaml", ROS.replace("0.196", "0.2").replace("0.65", "0.6"))
    assert read_map(path).walls.tolist() == [[False, True, True, True]]
    assert read_map(path, unknown_free=True).walls.tolist() == [[False, False, False, True]]


@pytest.mark.parametrize("mode", ["L", "RGB", "P"])
def test_the_savers_grey_is_unknown_whatever_the_threshold_and_with_no_yaml(write, mode):
    image = write("room.pgm", picture(np.array([[0, 205, 254]], np.uint8), mode=mode))
    for path in (image, write("room.yaml", ROS.replace("0.196", "0.25"))):
        assert drawn(read_map(path).walls) == "##."
        assert drawn(read_map(path, unknown_free=True).walls) == "#.."


@pytest.mark.parametrize(
    ("levels", "walls"), [([0, 205, 255], "#.."), ([0, 205, 254, 200], "#..."), ([205, 254, 255], "#..")]
)
def test_that_grey_is_floor_in_any_other_picture(write, levels, walls):
    assert drawn(read_map(write("room.png", picture(np.array([levels], np.uint8)))).walls) == walls


def test_ros_transparent_pixel_is_unknown(write):
    write("room.pgm", picture(np.array([[[255, 255], [255, 0], [0, 0]]], np.uint8)))
    path = write("room.yml", ROS)
    assert read_map(path).walls.tolist() == [[False, True, True]]
    assert not read_map(path, unknown_free=True).walls.any()


def test_ros_pixel_with_no_data_is_unknown(write):
    write("room.pgm", picture(np.array([[255, 250, 0]], np.uint8), "TIFF", tiffinfo={42113: "250"}))
    path = write("room.yml", ROS)
    assert (drawn(read_map(path).walls), drawn(read_map(path, unknown_free=True).walls)) == (".##", "..#")


@pytest.mark.parametrize("mode", ["1", "L", "LA", "P", "RGB", "RGBA", "I;16"])
def test_a_png_whose_pixels_end_early_is_not_one_with_black_rows(write, mode):
    def pixels_under_header(rows, header_rows):
        body, header = (saved(Image.new(mode, (3, height)).save, "PNG") for height in (rows, header_rows))
        return write("room.png", header[:33] + body[33:])

    assert read_map(pixels_under_header(4, 4)).walls.shape == (4, 3)
    with pytest.raises(BoardError, match="the image is damaged"):
        read_map(pixels_under_header(3, 4))


def test_ros_keeps_resolution_origin_and_row_order(write):
    write("room.pgm", GOOD["binary.pgm"])
    found = read_map(write("room.yaml", ROS))
    assert (found.walls.tolist(), found.resolution, found.origin) == (WALLS.tolist(), 0.05, (-1.0, 2.5, 0.0))


@pytest.mark.parametrize("folder", ["/home/robot/", "~/", "~nobody-here/", "../maps/", "C:\\maps\\", "package://a/"])
def test_ros_image_with_a_stale_path_is_found_beside_the_yaml(write, folder):
    write("room.pgm", GOOD["binary.pgm"])
    assert read_map(write("room.yaml", ROS.replace("room", folder + "room"))).walls.tolist() == WALLS.tolist()
    with pytest.raises(BoardError, match="no such file"):
        read_map(write("another-floor.yaml", ROS.replace("room", folder + "room")))


@pytest.mark.parametrize("folder", ["maps/", "~/maps/"])
def test_ros_image_at_its_named_path_comes_first(write, tmp_path, monkeypatch, folder):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    (tmp_path / "maps").mkdir()
    write("maps/room.pgm", GOOD["binary.pgm"])
    write("room.pgm", picture(255 - GREYS, "PPM"))
    assert read_map(write("room.yaml", ROS.replace("room", folder + "room"))).walls.tolist() == WALLS.tolist()


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *(("지도", encoding) for encoding in ("utf-8", "utf-16", "utf-16-be")),
        ("一楼", "utf-16"),
    ],
)
@pytest.mark.parametrize("folder", ["", "maps/"])
def test_ros_image_name_need_not_be_ascii(write, tmp_path, folder, name, encoding):
    (tmp_path / "maps").mkdir()
    name = folder + name
    path = write("room.yaml", (f"# {name}\n" + ROS.replace("room", name)).encode(encoding))
    write("건물.pgm", picture(255 - GREYS, "PPM"))
    with pytest.raises(BoardError, match="no such file"):
        read_map(path)
    write(f"{name}.pgm", GOOD["binary.pgm"])
    assert read_map(path).walls.tolist() == WALLS.tolist()


@pytest.mark.parametrize(("name", "encoding"), [("지도", "cp949"), ("café", "cp1252")])
def test_a_code_page_is_harmless_in_a_yaml_comment_and_named_in_an_image_path(write, name, encoding):
    write("room.pgm", GOOD["binary.pgm"])
    assert read_map(write("room.yaml", f"# {name}\n{ROS}".encode(encoding))).walls.tolist() == WALLS.tolist()
    with pytest.raises(BoardError, match="save the file as UTF-8"):
        read_map(write("room.yaml", ROS.replace("room", name).encode(encoding)))
    with pytest.raises(BoardError, match="zero byte"):
        read_map(write("room.yaml", ROS + "\0negate: 1"))


@pytest.mark.parametrize("yaw", ["-nan", "nan", ".NaN", "-nan(ind)"])
def test_ros_yaw_that_is_not_a_number_is_zero(write, yaw):
    write("room.pgm", GOOD["binary.pgm"])
    found = read_map(write("room.yaml", ROS.replace(", 0]", f", {yaw}]")))
    assert found.origin == (-1, 2.5, 0)
    assert found.point(1, 0) == pytest.approx((-0.975, 2.525))


@pytest.mark.parametrize(
    ("yaw", "point"),
    [(0, (12.5, 21.5)), (math.nan, (12.5, 21.5)), (math.pi / 2, (8.5, 22.5)), (math.pi, (7.5, 18.5))],
)
def test_metres_count_from_the_bottom_left_and_turn_with_the_yaw(yaw, point):
    hall = fastgrid.Map(WALLS, 1.0, (10, 20, yaw))
    assert hall.point(0, 2) == pytest.approx(point)
    assert all(hall.cell(*hall.point(*cell)) == cell for cell in np.ndindex(2, 3))


def test_a_point_on_an_edge_lies_in_the_cell_that_starts_there():
    assert fastgrid.Map(np.zeros((9, 9), bool), 0.1, (0, 0, 0)).cell(0.3, 0.7) == (1, 3)


@pytest.mark.parametrize("resolution", ["0.05", "0.1", "0.03", "30"])
@pytest.mark.parametrize("origin", [("500000", "5400000"), ("-20037508.34", "9999999.99"), ("-12.2", "0")], ids=str)
def test_an_edge_is_exact_however_far_the_origin_lies(origin, resolution):
    step, (left, bottom) = Decimal(resolution), map(Decimal, origin)
    hall = fastgrid.Map(np.zeros((200, 200), bool), float(step), (float(left), float(bottom), 0))
    for count in range(200):
        x, y = float(left + count * step), float(bottom + count * step)
        assert hall.cell(x, y) == (199 - count, count)
        assert not count or hall.cell(x - 1e-6, y - 1e-6) == (200 - count, count - 1)


def test_metres_need_a_place_on_a_ros_map():
    hall = fastgrid.Map(WALLS, 1.0, (0, 0, 0))
    for point in [(-0.1, 0), (3, 0), (0, 2), (math.nan, 0), (0, math.inf)]:
        with pytest.raises(BoardError, match="off the map, which is 3 by 2 m"):
            hall.cell(*point)
    with pytest.raises(BoardError, match=r"\(-1, 0\) is off the 2x3 map"):
        hall.point(-1, 0)
    with pytest.raises(BoardError, match="only a ROS map"):
        fastgrid.Map(WALLS).cell(0, 0)


@pytest.mark.parametrize(
    ("module", "name", "content"), [("yaml", "a.yaml", ROS), ("PIL.BmpImagePlugin", "a.pgm", GOOD["plain.pgm"])]
)
def test_missing_extra_gives_the_install_command(write, monkeypatch, module, name, content):
    monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(ImportError, match=r"run: pip install (Pillow|PyYAML|rasterio)$"):
        read_map(write(name, content))


@pytest.mark.parametrize("name", ["depot", "tb3_sandbox"])
def test_the_unseen_cells_of_real_ros_maps_are_walls(data_dir, name):
    path = data_dir / "maps" / f"{name}.yaml"
    with Image.open(path.with_suffix(".pgm")) as image:
        levels = np.asarray(image)
    assert np.array_equal(read_map(path).walls, levels <= 205)
    assert np.array_equal(read_map(path.with_suffix(".pgm")).walls, levels <= 205)
    assert np.array_equal(read_map(path, unknown_free=True).walls, levels == 0)


def test_a_point_at_the_end_of_the_floats_is_off_the_map():
    with pytest.raises(BoardError, match="off the map"):
        Map(np.zeros((4, 6), bool), resolution=0.5, origin=(-1.0, 0.0, 0.0)).cell(1.7e308, 1.7e308)
