"""A result looks back at the map that it was found on, in little memory and a small pickle."""

import os
import pickle
import threading
import time
import tracemalloc

import numpy as np
import pytest

from fastgrid import Grid


def map_of(route):
    with route._ground.as_of(route._version) as ground:
        return ground.walls(0).tolist(), ground.cell_costs().tolist()


def test_each_route_keeps_its_map_whichever_others_are_dropped():
    rng, held = np.random.default_rng(1), []
    walls, costs = np.zeros((200, 70), int), np.ones((200, 70))
    grid = Grid(walls, costs=costs)
    for _ in range(300):
        top = rng.integers(1, 200)
        window = np.s_[top : top + rng.choice([1, 30]), rng.integers(70) :]
        walls[window], costs[window] = rng.integers(2), rng.random()
        grid.update(window, walls=walls[window], costs=costs[window])
        if rng.random() < 0.6:
            held.append((grid.route((0, 0), (0, 1)), (walls.tolist(), costs.tolist())))
        while held and rng.random() < 0.33:
            route, expected = held.pop(rng.choice([0, -1, rng.integers(len(held))]))
            assert map_of(route) == expected
    routes, expected = zip(*held, strict=True)
    assert list(map(map_of, routes)) == list(expected)
    once = pickle.loads(pickle.dumps(routes))
    assert list(map(map_of, pickle.loads(pickle.dumps(once)))) == list(expected)


def test_the_past_takes_one_copy_of_the_map_at_most_and_none_once_it_is_let_go():
    costs = np.ones((256, 256))
    grid = Grid(costs=costs)
    oldest = grid.route((0, 0), (0, 1))
    tracemalloc.start()
    try:
        for turn in range(3000):
            latest = grid.route((0, 0), (0, 1))
            grid.update(np.s_[turn % 256, :], costs=float(turn))
        assert costs.nbytes < tracemalloc.get_traced_memory()[0] < 1.4 * costs.nbytes
        del oldest, latest
        assert tracemalloc.get_traced_memory()[0] < 0.25 * costs.nbytes
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("between", [False, True], ids=["one update after", "an update after each"])
def test_many_routes_share_one_map_in_a_pickle(between):
    costs = np.random.default_rng(0).random((300, 300))
    grid, routes = Grid(costs=costs), []
    for row in range(200):
        routes.append(grid.route((row, 0), (row, 9)))
        if between or row == 199:
            grid.update((row, 200), walls=True, costs=2.0)
    saved = pickle.dumps(routes)
    assert len(saved) < 2 * costs.nbytes
    assert pickle.loads(saved) == routes


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_child_forked_during_an_update_can_update():
    grid, inside, leave = Grid([[0, 0, 0]]), threading.Event(), threading.Event()

    class Slow:
        def __array__(self, dtype=None, copy=None):
            inside.set()
            leave.wait()
            return np.array(True)

    thread = threading.Thread(target=lambda: grid.update((0, 1), walls=Slow()))
    thread.start()
    inside.wait()
    if (child := os.fork()) == 0:
        try:
            grid.update((0, 2), walls=True)
            os._exit(0 if grid.distances((0, 0)).tolist() == [[0, 1, -1]] else 1)
        finally:
            os._exit(2)
    leave.set()
    thread.join()
    for _ in range(2000):
        ended, status = os.waitpid(child, os.WNOHANG)
        if ended:
            break
        time.sleep(0.01)
    else:
        os.kill(child, 9)
        pytest.fail("the child hangs")
    assert status == 0
