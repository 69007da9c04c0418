"""Ending a user's solution even if this process is killed outright, and so cannot tidy up."""

import sys
from collections import deque
from collections.abc import Iterator

from fastgrid._parallel.child import Child
from fastgrid._parallel.tree import kill_group


class Guard:
    """A child that knows which process group is running, and ends it when its parent is gone."""

    def __init__(self) -> None:
        self._child: Child | None = None

    def watch(self, leader: int | None) -> None:
        """Name the group's first process, or None once it has ended."""
        if sys.platform != "win32":  # There, the job ends with its owner.
            self._child = self._child or Child(_outlive_parent)
            self._child.send(leader)

    def close(self) -> None:
        if self._child is not None:
            self._child.close()


def _outlive_parent(leaders: Iterator[int | None]) -> Iterator[None]:
    for last in deque(leaders, maxlen=1):
        if last is not None:
            kill_group(last)
    yield from ()
