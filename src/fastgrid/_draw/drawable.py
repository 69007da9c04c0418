"""What makes a result a picture. The drawing code itself loads on first use."""

from collections.abc import Iterator
from itertools import chain
from os import PathLike
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from fastgrid._base.scene import Scene
    from fastgrid._draw.canvas.shapes import Artist


class Drawable:
    """A result that shows itself in a notebook and saves as a picture. A subclass supplies the scenes."""

    __slots__ = ()

    def save(self, path: str | PathLike[str], *, overwrite: bool = False) -> None:
        """Write a picture: a still one to a `.svg` or `.png` file, an animation to a `.gif` file.

        PNG and GIF need the `images` extra. An existing file raises FileExistsError unless `overwrite` is true.
        """
        from fastgrid._draw.saving import save

        save(self._artist, path, overwrite=overwrite)

    def _repr_svg_(self) -> str:
        from fastgrid._draw.canvas.svg import as_svg

        return as_svg(self._artist().still())

    def _scenes(self) -> "Iterator[Scene]":
        """Yield the start, then the scene after each move."""
        raise NotImplementedError

    def _artist(self) -> "Artist":
        return artist_for(self._scenes())


def artist_for(scenes: "Iterator[Scene]", title: str | None = None) -> "Artist":
    """Return the artist that suits the scenes. By default, the title says how they end."""
    from fastgrid._draw.replay.artist import ReplayArtist
    from fastgrid._draw.shark import has_shark
    from fastgrid._draw.shark.artist import SharkArtist

    first = next(scenes)
    artist = SharkArtist if has_shark(first) else ReplayArtist
    return artist(chain([first], scenes), title)
