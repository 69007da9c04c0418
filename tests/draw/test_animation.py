import io

import numpy as np
import pytest
from draw import films

import fastgrid

Image = pytest.importorskip("PIL.Image")
ImageSequence = pytest.importorskip("PIL.ImageSequence")
raster = pytest.importorskip("fastgrid._draw.canvas.raster")

PICTURES = {
    "turn": films.turning_log,
    "falling walls": films.falling_maze,
    "shark": films.shark,
    "bitmap": lambda: films.serpentine(300, 3),
    "heat": lambda: fastgrid.heat_map(np.arange(12).reshape(3, 4)),
    "retreat": lambda: films.walk(["....", "...."], (0, 0), "RRLLRRDU"),
}


@pytest.mark.parametrize("name", PICTURES)
def test_a_gif_shows_each_frame_at_its_time(name):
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
        assert not differing.any()
