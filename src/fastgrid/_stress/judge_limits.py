"""The time and the memory that each puzzle's judge allows. docs/testing-stress.md gives the sources."""

from typing import NamedTuple

MEGABYTE = 1 << 20
MEMORY_MARGIN = 2  # A runtime here may take more than the judge's, so only so many times its limit is a fault.


class Limits(NamedTuple):
    """What one board may take. With no language, these are the limits before any language's bonus."""

    seconds: int
    megabytes: int
    language: str | None = None

    def is_far_exceeded_by(self, peak_bytes: int) -> bool:
        """An unknown language may have any bonus, so it never exceeds the limit."""
        return self.language is not None and peak_bytes > MEMORY_MARGIN * self.megabytes * MEGABYTE


class _Bonus(NamedTuple):
    factor: int = 1
    extra: int = 0

    def added_to(self, limit: int) -> int:
        return limit * self.factor + self.extra


# These three are Baekjoon's. No limits are known for the robot's judge.
_PROBLEMS = {"log": Limits(2, 128), "maze": Limits(2, 512), "shark": Limits(1, 512)}
_NO_TIME_BONUS = {"shark"}
_TIME_BONUS = {"Python": _Bonus(3, 2), "Java": _Bonus(2, 1), "JavaScript": _Bonus(3, 2)}
_MEMORY_BONUS = {"Python": _Bonus(2, 32), "Java": _Bonus(2, 16), "JavaScript": _Bonus(2)}


def judge_limits(puzzle: str, language: str | None) -> Limits | None:
    """Return None for a puzzle whose limits are not known."""
    limits = _PROBLEMS.get(puzzle)
    if limits is None or language is None:
        return limits
    time_bonus = _Bonus() if puzzle in _NO_TIME_BONUS else _TIME_BONUS.get(language, _Bonus())
    memory_bonus = _MEMORY_BONUS.get(language, _Bonus())
    return Limits(time_bonus.added_to(limits.seconds), memory_bonus.added_to(limits.megabytes), language)


def in_megabytes(size: int) -> str:
    return f"{-(-size // MEGABYTE)} MB"
