"""The one error that bad input raises."""


class BoardError(ValueError):
    """A board, map, piece or state is malformed. The message names the cause, and the place where there is one."""

    __module__ = "fastgrid"
