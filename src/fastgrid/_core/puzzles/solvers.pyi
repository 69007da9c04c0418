from fastgrid._core.puzzles.stacks import UNREAD as UNREAD
from fastgrid._core.puzzles.stacks import solve_stack as solve_stack

PUZZLE_NAMES: frozenset[str]
