"""Reads boards in any form as clean rows, and map files as walls. The core reads the plainest boards itself.

A puzzle configures it with a `Format`, which pairs the kind of its cells (`Symbols` or `Numbers`) with a function
that checks its own rules on a `Table`. `read_board` does the rest. NumPy is imported only for an array.
"""

from fastgrid._reading.boards.board import Format, read_board
from fastgrid._reading.boards.numbers import Numbers
from fastgrid._reading.cells import Symbols
from fastgrid._reading.table import Table

__all__ = ["Format", "Numbers", "Symbols", "Table", "read_board"]
