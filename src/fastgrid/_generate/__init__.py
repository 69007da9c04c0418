"""Boards by seed, one at a time or as a stream made on all cores."""

from collections.abc import Iterator

from fastgrid._base.arguments import count_workers, whole_number
from fastgrid._generate.search import find_board
from fastgrid._generate.spec import BoardSpec
from fastgrid._generate.stream import stream_solved, stream_unique
from fastgrid._puzzles import find_puzzle
from fastgrid._solving.solve import Solution


def generate(
    puzzle: str,
    *,
    seed: int,
    size: int | tuple[int, int] | None = None,
    family: str | None = None,
    solvable: bool | None = None,
    min_moves: int | None = None,
    max_moves: int | None = None,
    min_detour: int | None = None,
) -> str:
    """Return a board as judge text. The same arguments give the same board on every platform, within a release.

    Args:
        puzzle: "log", "robot", "maze" or "shark".
        seed: Any whole number.
        size: One side, or (height, width). By default, any size that the original problem allows.
        family: The kind of board, such as "cluttered" or "corridors". By default, any.
        solvable: Whether there must be a way, or none. By default, as the original problem promises.
        min_moves: The least length of the optimal move list. It implies a solvable board.
        max_moves: Its greatest length, which implies a solvable board too.
        min_detour: How many moves longer that list must be, at least, than on the same board with no walls. It
            implies a solvable board, and the shark has none.

    A request that is impossible, or too rare for a bounded search, raises ValueError.

    >>> from fastgrid import log_moves
    >>> log_moves(generate("log", seed=1, size=12, min_moves=20)) >= 20
    True
    """
    spec = BoardSpec.checked(puzzle, seed, size, family, solvable, min_moves, max_moves, min_detour)
    return find_puzzle(puzzle).write(find_board(spec, 0))


def generate_solved(
    puzzle: str,
    count: int,
    *,
    seed: int,
    size: int | tuple[int, int] | None = None,
    family: str | None = None,
    solvable: bool | None = None,
    min_moves: int | None = None,
    max_moves: int | None = None,
    min_detour: int | None = None,
    unique: bool = False,
    workers: int | None = None,
) -> Iterator[Solution]:
    """Stream `count` boards with their solutions. The options are those of `generate`, whose board comes first.

    `unique` skips a board whose `Solution.key` came before, and raises ValueError if new ones give out.

    A long run uses `workers` processes, by default one for each core. They need no `__main__` guard, and end when the
    stream is finished, closed or dropped. Neither `count` nor `workers` changes the series.

    >>> solutions = generate_solved("robot", 3, seed=1, size=10, min_moves=20)
    >>> [len(solution.moves) >= 20 for solution in solutions]
    [True, True, True]
    """
    spec = BoardSpec.checked(puzzle, seed, size, family, solvable, min_moves, max_moves, min_detour)
    if unique not in (True, False):
        raise TypeError(f"unique must be True or False, not {unique!r:.40}")
    stream = stream_unique if unique else stream_solved
    return stream(spec, whole_number("count", count, least=0), count_workers(workers))
