"""What stress reports of a solution that passes."""

from typing import NamedTuple

from fastgrid._base.wording import counted
from fastgrid._stress.judge_limits import MEGABYTE, Limits, in_megabytes


class Success(NamedTuple):
    """It prints as one line, which shows how near the solution came to the judge's limits."""

    boards: int
    seed: int
    slowest_seconds: float
    peak_bytes: int  # It is 0 if the system did not tell.
    limits: Limits | None

    def __str__(self) -> str:
        memory = in_megabytes(self.peak_bytes) if self.peak_bytes else "unknown"
        usage = f"slowest {self.slowest_seconds:.3f} s, peak memory {memory}"
        return f"passed {counted(self.boards, 'board')} (seed {self.seed}): {usage}; {self._against_the_limits()}"

    def _against_the_limits(self) -> str:
        if self.limits is None:
            return "the judge's limits are not known"
        seconds, megabytes, language = self.limits
        allowed = f"the judge allows {seconds} s and {megabytes} MB"
        allowed += f" for {language}" if language else " for C++, and more for some languages"
        excesses = []
        if self.slowest_seconds > seconds:
            excesses.append("time")
        if self.peak_bytes > megabytes * MEGABYTE:
            excesses.append("memory")
        return f"{allowed}, so it may reject this for its {' and '.join(excesses)}" if excesses else allowed
