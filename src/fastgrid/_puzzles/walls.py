"""Rows of one symbol a cell, as the puzzles with walls write and change them."""


def size_line(rows: list[str]) -> str:
    height, width = len(rows), len(rows[0])
    return f"{height}\n" if height == width else f"{height} {width}\n"


def with_cell(rows: list[str], row: int, col: int, symbol: str) -> list[str]:
    """Return a copy with one cell replaced."""
    copy = rows.copy()
    copy[row] = rows[row][:col] + symbol + rows[row][col + 1 :]
    return copy
