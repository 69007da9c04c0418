"""A board under construction."""

from functools import cache

from fastgrid._puzzles.families.seeded_random import SeededRandom


class Sketch:
    """One byte a cell, row after row. It starts as random walls, which a family then carves or builds on."""

    def __init__(self, rng: SeededRandom, height: int, width: int, wall_percent: int, symbols: bytes = b"01") -> None:
        self.height, self.width = height, width
        self._free = symbols[:1]
        self._cells = bytearray(rng.octets(height * width).translate(_wall_table(wall_percent, symbols)))

    def paint(self, top: int, left: int, bottom: int, right: int, symbol: bytes) -> None:
        """Fill a rectangle, given by two corners that are part of it. What lies off the board is left out."""
        width = self.width
        top, bottom = top if top > 0 else 0, bottom if bottom < self.height else self.height - 1
        left, right = left if left > 0 else 0, right if right < width else width - 1
        if top > bottom or left > right:
            return
        if left == right:
            self._cells[top * width + left : bottom * width + left + 1 : width] = symbol * (bottom - top + 1)
            return
        run = symbol * (right - left + 1)
        for first in range(top * width + left, bottom * width + left + 1, width):
            self._cells[first : first + len(run)] = run

    def clear(self, top: int, left: int, bottom: int, right: int) -> None:
        self.paint(top, left, bottom, right, self._free)

    def rows(self) -> list[str]:
        text, width = self._cells.decode(), self.width
        return [text[first : first + width] for first in range(0, len(text), width)]


def fenced(rng: SeededRandom, height: int, width: int) -> Sketch:
    """A few scattered walls, and parallel lines of wall that each have one gap or none."""
    sketch = Sketch(rng, height, width, rng.between(0, 5))
    along_rows = rng.below(2)
    across, along = (height, width) if along_rows else (width, height)
    line = rng.between(1, 5)
    while line < across - 1:
        gap_first = rng.below(along)
        for first, last in ((0, gap_first - 1), (gap_first + rng.pick((0, 1, 1, 2, 3, 3, 4)), along - 1)):
            sketch.paint(*((line, first, line, last) if along_rows else (first, line, last, line)), b"1")
        line += rng.between(4, 5 + across // 4)
    return sketch


@cache
def _wall_table(wall_percent: int, symbols: bytes) -> bytes:
    """A table that turns random bytes into cells."""
    return (symbols[1:] * (256 * wall_percent // 100)).ljust(256, symbols[:1])
