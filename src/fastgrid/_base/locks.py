"""A lock that a fork cannot leave held."""

from threading import RLock


class LockForEachProcess(dict[int, RLock]):
    """Maps a process's id to its own lock. A forked child then never waits for a thread that only its parent has."""

    def __missing__(self, process: int) -> RLock:
        return self.setdefault(process, RLock())
