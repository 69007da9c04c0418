import io
from itertools import pairwise

import numpy as np
import pytest
from draw import films
from PIL import Image, ImageSequence

import fastgrid
from fastgrid._draw import raster
from fastgrid._draw.changes import changed_areas

PICTURES = {
    "turn": films.turning_log,
    "falling walls": films.falling_maze,
    "shark": films.shark,
    "bitmap": lambda: films.serpentine(300, 3),
    "heat": lambda: fastgrid.heat_map(np.arange(12).reshape(3, 4)),
    "retreat": lambda: films.walk(["....", "...."], (0, 0), "RRLLRRDU"),
}


@pytest.mark.parametrize("name", PICTURES)
def test_a_frame_painted_in_patches_is_the_frame_painted_whole(name):
    frames = list(PICTURES[name]()._artist().frames())
    frames = frames[:20] + frames[20:][-2:]
    stream = io.BytesIO()
    raster.write_gif(frames, stream)
    palette = raster._shared_palette([frame.canvas for frame in frames])
    shown = ImageSequence.Iterator(Image.open(stream))
    time, ends = 0, 0
    for canvas, milliseconds in frames:
        if time >= ends:  # A GIF holds frames that look alike as one.
            image = next(shown)
            ends += image.info["duration"]
        time += milliseconds // 10 * 10
        whole = raster._paint(canvas).quantize(palette=palette, dither=Image.Dither.NONE)
        differing = (np.array(image.convert("RGB")) != np.array(whole.convert("RGB"))).any(axis=2)
        assert differing.sum() <= 10  # Pillow rounds the edge of a cut-off polygon in its own way.


def test_a_large_map_is_not_painted_again_for_each_frame():
    steps = ["R", "D"] * 1023
    canvases = [frame.canvas for frame in films.walk(["." * 1024] * 1024, (0, 0), steps)._artist().frames()]
    areas = [area for pair in pairwise(canvases) for area in changed_areas(*pair)]
    assert len(canvases) > 30
    assert sum((right - left) * (bottom - top) for left, top, right, bottom in areas) < 2 * 1024 * 1024
