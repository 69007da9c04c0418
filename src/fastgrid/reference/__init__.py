"""The four answers in plain Python: slow, and short enough to learn the rules from.

They take the same boards and raise the same errors as the compiled functions, and share no search code with them.
"""

from fastgrid.reference._log import log_moves
from fastgrid.reference._maze import maze_escape
from fastgrid.reference._robot import robot_moves
from fastgrid.reference._shark import shark_score

__all__ = ["log_moves", "maze_escape", "robot_moves", "shark_score"]
