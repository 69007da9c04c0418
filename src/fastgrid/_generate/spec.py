"""A checked request for boards."""

from dataclasses import dataclass

from fastgrid._base.arguments import whole_number
from fastgrid._base.limits import check_size
from fastgrid._base.wording import counted
from fastgrid._puzzles import find_puzzle


@dataclass(frozen=True)
class BoardSpec:
    """An endless series of boards. Each depends on its position alone, so any process can make any of them."""

    puzzle: str
    seed: int
    size: tuple[int, int] | None
    family: str | None
    solvable: bool | None
    min_moves: int
    max_moves: int | None
    min_detour: int

    @classmethod
    def checked(
        cls,
        puzzle: str,
        seed: object,
        size: object,
        family: str | None,
        solvable: bool | None,
        min_moves: object,
        max_moves: object,
        min_detour: object,
    ) -> "BoardSpec":
        """Refuse what is malformed or plainly impossible, and fill in the original problem's promises."""
        rules = find_puzzle(puzzle)
        if family not in (None, *rules.families):
            raise ValueError(f"{family!r:.40} is not a {puzzle} family; use one of {', '.join(rules.families)}")
        if solvable not in (None, True, False):
            raise TypeError(f"solvable must be True, False or None, not {solvable!r:.40}")
        least = 0 if min_moves is None else whole_number("min_moves", min_moves, least=0)
        most = None if max_moves is None else whole_number("max_moves", max_moves, least=least)
        detour = 0 if min_detour is None else whole_number("min_detour", min_detour, least=0)
        if min_detour is not None and not rules.has_walls:
            raise ValueError(f"a {puzzle} board has no walls, so it has no detour; ask for a number of moves instead")
        if solvable is not None:
            solvable = bool(solvable)
        elif min_moves is not None or most is not None or min_detour is not None or rules.promises_route:
            solvable = True
        if (least or most is not None or min_detour is not None) and not solvable:
            raise ValueError("a board that is not solvable has no moves; ask for moves or a detour, or for no solution")
        if detour and most is not None and detour >= most:
            raise ValueError(f"a detour of {detour} takes more than {counted(most, 'move')}; ask for a shorter one")

        shape = None if size is None else _shape(size)
        height, width = shape or (rules.sides[-1], rules.sides[-1])
        check_size(height, width)
        rules.check_request(height, width, solvable)
        if least > (limit := rules.move_limit(height, width)):
            raise ValueError(
                f"no {height}x{width} {puzzle} board takes {least} moves: none can take more than {limit}; "
                "ask for fewer moves or a larger size"
            )
        if detour > limit:
            raise ValueError(
                f"no {height}x{width} {puzzle} board has a detour of {detour}: none can take more than {limit} moves; "
                "ask for a shorter detour or a larger size"
            )
        return cls(rules.name, whole_number("seed", seed), shape, family, solvable, least, most, detour)

    def miss(self, moves: int) -> int:
        """Return by how many moves a route is too short or too long."""
        if moves < self.min_moves:
            return self.min_moves - moves
        return 0 if self.max_moves is None else max(0, moves - self.max_moves)


def _shape(size: object) -> tuple[int, int]:
    sides = tuple(size) if isinstance(size, tuple | list) else (size, size)
    if len(sides) != 2:
        raise ValueError(f"size must be one side or (height, width), not {size!r:.40}")
    return whole_number("size", sides[0], least=1), whole_number("size", sides[1], least=1)
