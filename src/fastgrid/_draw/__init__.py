"""Pictures. Scenes become a story, an artist lays it out as shapes, and a format turns the shapes into a file."""

from fastgrid._draw.heat import heat_map

__all__ = ["heat_map"]
