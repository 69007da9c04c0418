"""Saving a picture in the format that its file name asks for."""

from collections.abc import Callable
from importlib import import_module
from os import PathLike, fspath
from pathlib import Path

from fastgrid._base.safe_write import check_target, new_file, write_file
from fastgrid._draw.canvas.shapes import Artist
from fastgrid._draw.canvas.svg import as_svg


def check_picture_target(path: str | PathLike[str], *, overwrite: bool) -> None:
    """Raise the error that saving to `path` would, so that a caller learns it before any long work."""
    suffix = Path(path).suffix.lower()
    if suffix not in (".svg", ".png", ".gif"):
        raise ValueError(f"cannot tell the picture format of {fspath(path)!r}: end the name with .svg, .png or .gif")
    if suffix != ".svg":
        try:
            import_module("PIL.Image")
        except ImportError as error:
            raise ImportError(f"a {suffix} picture needs Pillow; run: pip install Pillow, or save as .svg") from error
    check_target(path, overwrite=overwrite)


def save(make_artist: Callable[[], Artist], path: str | PathLike[str], *, overwrite: bool) -> None:
    check_picture_target(path, overwrite=overwrite)
    suffix = Path(path).suffix.lower()
    artist = make_artist()
    if suffix == ".svg":
        write_file(path, as_svg(artist.still()), overwrite=overwrite)
        return
    from fastgrid._draw.canvas import raster

    with new_file(path, overwrite=overwrite) as stream:
        if suffix == ".png":
            raster.write_png(artist.still(), stream)
        else:
            raster.write_gif(artist.frames(), stream)
