"""One query among moving walls, and the stages by which it is answered."""

from struct import pack
from typing import Final, NamedTuple

from numpy.typing import ArrayLike

from fastgrid._core.base.call import Control
from fastgrid._core.maps import moving as core
from fastgrid._core.maps.states import StateList, parse
from fastgrid._grids.film import Film
from fastgrid._grids.ground import Ground
from fastgrid._grids.states import read_states

_INT32: Final = "i"
_MANY_FRAMES = 32  # With a cycle so long, a search among still walls is a few percent of one through the frames.
_CROSSINGS = 2  # A route that is longer than so many crossings of the map, down and across, winds through corridors.


class Found(NamedTuple):
    """A route. Where only the time was asked for, the other two may mean nothing."""

    start: tuple[int, int, int]
    steps: bytes
    time: int


class Trip:
    """The starts, the goals and the starting frame of a query, checked against a film."""

    def __init__(
        self, film: Film, start: ArrayLike, goal: ArrayLike, frame: int, stay: bool, control: Control | None
    ) -> None:
        self._film = film
        self._frame = frame
        self._control = control
        ends = core.fitting_ends(film.planes, start, goal, frame)
        if ends is None:
            starts = read_states(film, start, "start", range(frame, frame + 1)).listed
            goals = read_states(film, goal, "goal", range(film.frames)).listed
            ends = core.fitting_ends(film.planes, starts, goals, frame)
            assert ends is not None
        self._starts, self._goals = ends
        self._goal_frames: bytes | None = None  # The first frame in which each goal counts.
        if stay:
            self._goals, self._goal_frames = core.lasting_goals(film.planes, self._goals)

    def soonest(self, routed: bool) -> Found | None:
        """Return a route that arrives soonest, or None."""
        film = self._film
        if film.last_frame is not None and self._frame == film.frames - 1:
            return self._in_last_frame(film.last_frame, self._starts, routed)

        # Most often, a best route among the walls that never go can dodge the others and lose no time.
        limit = self._longest_worth_trying()
        shortest = self._among_still_walls(film.lasting_walls, self._starts, self._goals, limit, routed=True)
        if shortest is None:
            still = film.lasting_walls.map
            if limit is None or core.goals_are_shut_in(still, self._starts, self._goals, self._control):
                return None
        elif self._counts_every_goal_after(shortest.time):
            steps = core.dodge_walls(film.map, shortest.start, shortest.steps, self._frame, self._control)
            if steps is not None:
                return Found(shortest.start, steps, shortest.time)

        if film.last_frame is not None:
            return self._through_the_frames_and_on(film.last_frame, routed)
        return self.through_the_frames(routed)

    def through_the_frames(self, routed: bool) -> Found | None:
        """Return a route that arrives soonest, found by a search of states and frames alone."""
        return self._search_frames(self._goals, self._goal_frames, routed)

    def _longest_worth_trying(self) -> int | None:
        """Return how long that route may be. In a long corridor, finding it costs as much as a search of few frames."""
        film = self._film
        if film.repeats and film.frames >= _MANY_FRAMES:
            return None
        return _CROSSINGS * (film.height + film.width)

    def _counts_every_goal_after(self, time: int) -> bool:
        return self._goal_frames is None or max(memoryview(self._goal_frames).cast(_INT32)) <= self._frame + time

    def _among_still_walls(
        self, ground: Ground, starts: StateList, goals: StateList, limit: int | None, routed: bool
    ) -> Found | None:
        found = ground.map.between(starts, goals, limit, routed, self._control)
        if found is None:
            return None
        if not routed:
            return Found((0, 0, 0), b"", found)
        start, steps, time, _ = found
        return Found(start, core.renumber_steps(steps, self._film.step_numbers), time)

    def _in_last_frame(self, last_frame: Ground, starts: StateList, routed: bool) -> Found | None:
        goals = core.fitting_in_last_frame(self._film.planes, self._goals)
        return self._among_still_walls(last_frame, starts, goals, None, routed)

    def _search_frames(self, goals: StateList, goal_frames: bytes | None, routed: bool) -> Found | None:
        found = core.soonest(self._film.map, self._starts, goals, goal_frames, self._frame, routed, self._control)
        return None if found is None else Found(*found)

    def _through_the_frames_and_on(self, last_frame: Ground, routed: bool) -> Found | None:
        """Search frame by frame until the last, and from wherever the piece can then be, among still walls."""
        film = self._film
        outcome = core.until_last_frame(
            film.map, self._starts, self._goals, self._goal_frames, self._frame, routed, self._control
        )
        if outcome is None:
            return self.through_the_frames(routed)
        if not isinstance(outcome, StateList):
            return Found(*outcome)

        rest = self._in_last_frame(last_frame, outcome, routed)
        if rest is None:
            return None
        last = film.frames - 1
        if not routed:
            return Found(rest.start, rest.steps, last - self._frame + rest.time)
        halfway = parse(rest.start)
        assert halfway is not None
        first = self._search_frames(halfway, pack(_INT32, last), routed)
        assert first is not None
        return Found(first.start, first.steps + rest.steps, first.time + rest.time)
