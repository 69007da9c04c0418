"""The search for a board that meets a spec."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from fastgrid._generate.spec import BoardSpec
from fastgrid._puzzles import find_puzzle
from fastgrid._puzzles.families.seeded_random import SeededRandom
from fastgrid._puzzles.protocol import Puzzle

# The search is bounded by counted work, not by a clock, so that a seed gives the same outcome on every machine.
# A unit of work is about what it takes to solve one cell.
_WORK_LIMIT = 240_000_000
_WORK_PER_CLIMB = _WORK_LIMIT // 3
_WORK_PER_CALL = 400
_DRAW_TO_NUDGE_COST = 24
_FEWEST_DRAWS = 60  # Even a huge board gets these, so that bad luck does not end the search.
_FEWEST_DRAWS_FOR_LENGTH = 12

_DRAWS_PER_TURN = 8
_CELLS_FOR_ONE_DRAW_PER_TURN = 10_000
_DRAWS_PER_CLIMB = 48
_NUDGES_PER_CELL = 40  # A hill climb ends after so many nudges in a row that gain nothing.

_NO_WAY = 1 << 62  # By how much a board with no solution misses any number of moves.


def find_board(spec: BoardSpec, position: int) -> list[Any]:
    """Return the rows of the board at a position in the spec's series, or raise ValueError if the search gives up."""
    return _Search(spec, SeededRandom(f"{spec.puzzle} {spec.seed:x} {position}")).run()


class _Candidate(NamedTuple):
    rows: list[Any]
    cells: int
    miss: int


class _Search:
    """Draws boards until one will do. If none has the right route, it improves the best by small changes."""

    def __init__(self, spec: BoardSpec, rng: SeededRandom) -> None:
        self._spec = spec
        self._rng = rng
        self._rules: Puzzle[Any] = find_puzzle(spec.puzzle)
        self._families = [self._rules.families[spec.family]] if spec.family else [*self._rules.families.values()]
        self._work = 0
        self._sides = self._rules.sides
        # These three describe the solvable board that came closest.
        self._nearest_moves = -1
        self._nearest_detour = 0
        self._nearest_miss = _NO_WAY

    def run(self) -> list[Any]:
        spec = self._spec
        climbs = spec.solvable and not spec.family  # Changes would take a board out of the family that was asked for.
        wanted_miss = 0 if spec.solvable else _NO_WAY
        best: _Candidate | None = None
        for draws, (rows, cells) in enumerate(self._draws(), start=1):
            if spec.solvable is None:
                return rows
            miss = self._miss(rows, cells, _DRAW_TO_NUDGE_COST)
            if miss == wanted_miss:
                return rows
            if climbs and miss < (best.miss if best else _NO_WAY):
                best = _Candidate(rows, cells, miss)
            if best and draws % _DRAWS_PER_CLIMB == 0:
                if improved := self._climb(best):
                    return improved
                best = None
            if self._work >= _WORK_LIMIT and draws >= self._fewest_draws():
                break
        raise ValueError(self._failure())

    def _draws(self) -> Iterator[tuple[list[Any], int]]:
        """Yield boards without end, each with its number of cells."""
        while True:
            for family in self._rng.shuffled(self._families):
                # A family gets several tries, or the one that meets the request most often would crowd out the rest.
                for _ in range(_DRAWS_PER_TURN):
                    height, width = self._spec.size or (self._rng.pick(self._sides),) * 2
                    yield family(self._rng, height, width), height * width
                    if height * width > _CELLS_FOR_ONE_DRAW_PER_TURN:
                        break
                self._narrow_sides()

    def _narrow_sides(self) -> None:
        """Drop the largest quarter of the sides if routes come out too long, or the smallest if too short."""
        spec = self._spec
        quarter = len(self._sides) // 4
        too_short = max(self._nearest_moves, 0) < spec.min_moves
        too_direct = self._nearest_detour < spec.min_detour
        if spec.max_moves is not None and self._nearest_moves > spec.max_moves:
            self._sides = self._sides[: len(self._sides) - quarter]
        elif too_short or (too_direct and spec.max_moves is None):
            self._sides = self._sides[quarter:]

    def _fewest_draws(self) -> int:
        only_length_is_missing = self._spec.solvable and self._nearest_moves >= 0
        return _FEWEST_DRAWS_FOR_LENGTH if only_length_is_missing else _FEWEST_DRAWS

    def _climb(self, start: _Candidate) -> list[Any]:
        """Keep every change that misses by no more. Return no rows if that stops gaining before the board will do."""
        rows, cells, miss = start
        idle = 0
        limit = min(self._work + _WORK_PER_CLIMB, _WORK_LIMIT)
        while miss:
            if idle > _NUDGES_PER_CELL * cells or self._work >= limit:
                return []
            changed = self._rules.nudge(rows, self._rng)
            changed_miss = self._miss(changed, cells, 1)
            idle = 0 if changed_miss < miss else idle + 1
            if changed_miss <= miss:
                rows, miss = changed, changed_miss
        return rows

    def _miss(self, rows: list[Any], cells: int, weight: int) -> int:
        """Solve a board, and return by how many moves it misses the request."""
        spec, rules = self._spec, self._rules
        self._work += weight * (cells + _WORK_PER_CALL) + rules.extra_work(cells)
        if (moves := rules.move_count(rows)) is None:
            return _NO_WAY
        miss = spec.miss(moves)
        detour = 0
        if spec.min_detour:
            self._work += cells + _WORK_PER_CALL
            direct = rules.move_count_without_walls(rows)
            assert direct is not None  # Taking walls away closes no route.
            detour = moves - direct
            miss += max(0, spec.min_detour - detour)
        if miss < self._nearest_miss:
            self._nearest_miss = miss
            self._nearest_moves = moves
            self._nearest_detour = detour
        return miss

    def _failure(self) -> str:
        spec = self._spec
        wanted = "found no " + ("solvable " if spec.solvable else "unsolvable ")
        wanted += "{}x{} ".format(*spec.size) if spec.size else ""
        wanted += f"{spec.puzzle} board" + (f" of the family {spec.family}" if spec.family else "")
        if not spec.solvable or self._nearest_moves < 0:
            return f"{wanted}; try another size or family"
        if self._nearest_detour < spec.min_detour:
            in_range = " in the range of moves" if spec.min_moves or spec.max_moves is not None else ""
            nearest = f"the nearest took {self._nearest_moves} moves, with a detour of {self._nearest_detour}"
            advice = "ask for a shorter detour or a larger size"
            return f"{wanted} with a detour of {spec.min_detour} or more{in_range}: {nearest}; {advice}"
        if spec.min_detour:
            wanted += f" with a detour of {spec.min_detour} or more"
        if spec.max_moves is None:
            length = f"{spec.min_moves} moves or more: the longest"
        else:
            length = f"{spec.min_moves} to {spec.max_moves} moves: the nearest"
        advice = "fewer moves or a larger" if self._nearest_moves < spec.min_moves else "more moves or a smaller"
        return f"{wanted} that takes {length} took {self._nearest_moves}; ask for {advice} size"
