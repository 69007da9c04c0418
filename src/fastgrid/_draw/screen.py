"""What a terminal can show."""

from typing import NamedTuple

ARROWS = "↑↖←↙↓↘→↗"
# A style is a Select Graphic Rendition code. Each sets both colours, to read well on any background.
FLOOR_STYLE = "38;5;248;48;5;255"


class Screen(NamedTuple):
    colour: bool = False
    arrows: bool = True  # Whether its encoding has them.
    columns: int | None = None  # None: as many as are needed.

    def styled(self, text: str, style: str) -> str:
        return f"\x1b[{style}m{text}\x1b[0m" if self.colour else text


def can_show_arrows(encoding: str) -> bool:
    return ARROWS.encode(encoding, "ignore").decode(encoding) == ARROWS
