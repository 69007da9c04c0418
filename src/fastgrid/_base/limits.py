"""The stated limits. Input past one is refused before anything is allocated for it."""

from fastgrid._base.errors import BoardError

MAX_CELLS = 1 << 28
MAX_SIDE = 1 << 22
MAX_SHARK_SIDE = 6

MAX_STATES = 1 << 30  # cells x poses x frames
MAX_FRAMES = 1 << 20
MAX_POSES = 4096
MAX_MOVES = 131072  # A move that serves every pose counts once for each.
MAX_OFFSET = 1023  # How far a piece's cell, swept cell or shift may lie from its (row, col).
MAX_BATCH = 1 << 31  # Boards in a stacked array, or states in an array of them.

MAX_FILE_BYTES = 1 << 30  # Holds the largest board as JSON, at three bytes a cell. Also the limit on a text's length.
MAX_NESTING = 3  # A board, its rows, and the shark's pairs.
MAX_TITLE_LINES = 100
MAX_TITLE_LENGTH = 1000
MAX_YAML_BYTES = 1 << 16
MAX_YAML_NESTING = 16
MAX_SCENARIO_ROWS = 1 << 22


def check_size(height: int, width: int) -> None:
    """Refuse a board that has no cells or too many."""
    if height < 1 or width < 1:
        raise BoardError(f"the board is empty: it has {height} rows and {width} columns")
    if max(height, width) > MAX_SIDE:
        raise BoardError(f"a {height}x{width} board is too large: the limit is {MAX_SIDE:,} cells a side")
    if height * width > MAX_CELLS:
        raise BoardError(f"a {height}x{width} board is too large: the limit is {MAX_CELLS:,} cells")
