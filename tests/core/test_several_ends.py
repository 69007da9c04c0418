"""Sets of starts and goals, with and without a limit: every search against the plain BFS."""

from contextlib import suppress

import numpy as np
import pytest
from core import boards
from core.harness import assert_replays, each_search, some_states

from fastgrid import Grid, pieces
from fastgrid._core.base.call import NotApplicable
from fastgrid._core.search.registry import forcing

# How many states, and how far they may lie from one of them.
SETS = [(1, 0), (2, 0), (2, 1), (9, 2), (40, 5), (3, 300), (30, 300)]


def assert_searches_agree(grid, walls, piece, starts, goals):
    grid._control = forcing("bfs")
    distance = grid.distance(starts, goals)
    replayed = set()
    for grid._control in each_search():
        with suppress(NotApplicable):
            assert grid.distance(starts, goals) == grid.distance(starts, goals, limit=distance) == distance
            assert not distance or grid.route(starts, goals, limit=distance - 1) is None
            route = grid.route(starts, goals)
            assert (route is None) == (distance is None)
            if route is not None and tuple(route.states) not in replayed:
                replayed.add(tuple(route.states))
                assert len(route.moves) == distance
                assert list(route.states[0]) in starts.tolist()
                assert list(route.states[-1]) in goals.tolist()
                assert_replays(route, walls.tolist(), piece)


@pytest.mark.parametrize("piece", [pieces.POINT, pieces.rectangle(2, 1), pieces.ROBOT, pieces.log()])
@pytest.mark.parametrize(("shape", "density"), [((20, 50), 0.2), ((60, 200), 0.1), ((60, 200), 0.3)])
def test_every_search_finds_the_nearest_pair(piece, shape, density):
    rng = np.random.default_rng(shape)
    walls = boards.clutter(rng, *shape, density)
    grid = Grid(walls, piece)
    for sizes in rng.choice(SETS, (20, 2)):
        middles = some_states(walls, piece, rng, 2)
        ends = [some_states(walls, piece, rng, n, near, far) for near, (n, far) in zip(middles, sizes, strict=True)]
        assert_searches_agree(grid, walls, piece, *ends)


def test_a_goal_on_a_later_level_may_be_the_nearer():
    """The far goal is reached with no detour, and the near one only with a detour of two."""
    walls = np.zeros((3, 200), np.uint8)
    walls[0, 149] = walls[0, 151] = 1
    assert_searches_agree(Grid(walls), walls, pieces.POINT, np.array([[0, 0]]), np.array([[0, 150], [1, 160]]))
    assert Grid(walls).distance((0, 0), [(0, 150), (1, 160)]) == 152
