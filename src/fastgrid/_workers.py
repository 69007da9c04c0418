"""How many threads or processes a call uses."""

import operator
import os


def count_workers(workers: int | None) -> int:
    """Check a `workers` argument. None means one for each core that this process may run on."""
    if workers is None:
        return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    if isinstance(workers, bool) or not hasattr(workers, "__index__") or workers < 1:
        raise ValueError(f"workers must be a whole number from 1 up, or None for all cores, not {workers!r}")
    return operator.index(workers)
