"""A MovingGrid that is updated answers as a new one would, and its earlier routes stand."""

import pickle
import threading

import numpy as np
import pytest

from fastgrid import BoardError, MovingGrid, pieces
from fastgrid._core.base.call import Control
from fastgrid._grids import film


def some_cells(rng, shape):
    luck = rng.random()
    if luck < 0.3:
        mask = rng.random(shape) < rng.choice([0.01, 0.4])
        return mask, mask
    if luck < 0.6:
        listed = rng.integers(0, shape, (rng.choice([1, 4, 60]), 3))
        return listed, tuple(listed.T)
    cells = tuple(slice(*sorted(rng.integers(side + 1, size=2)), rng.choice([1, 1, 2])) for side in shape)
    if luck < 0.7:
        cells = (slice(None), *cells[1:])
    return cells, cells


def distance_or_error(grid, *ends, **options):
    try:
        return grid.distance(*ends, **options)
    except BoardError as error:
        return str(error)


@pytest.mark.parametrize("shape", [(1, 6, 7), (5, 7, 9), (4, 60, 200)])
@pytest.mark.parametrize("collision", ["after", "both"])
@pytest.mark.parametrize("repeat", [False, True])
@pytest.mark.parametrize("piece", [pieces.POINT, pieces.ROBOT])
def test_random_updates_agree_with_a_new_grid(piece, repeat, collision, shape):
    rng, options = np.random.default_rng(4), {"repeat": repeat, "collision": collision}
    frames = np.repeat(rng.random((1, *shape[1:])) < 0.2, shape[0], axis=0)
    grid, found = MovingGrid(frames, piece, **options), 0
    for _ in range(30):
        cells, index = some_cells(rng, shape)
        frames[index] = walls = rng.random(frames[index].shape if rng.random() < 0.6 else ()) < 0.2
        grid.update(cells, walls=walls)
        fresh = MovingGrid(frames, piece, **options)
        for _ in range(8):
            ends, asked = (
                rng.integers(0, shape[1:], (2, 2)),
                {"start_time": rng.integers(6), "stay": rng.random() < 0.3},
            )
            distance = distance_or_error(grid, *ends, **asked)
            assert distance == distance_or_error(fresh, *ends, **asked)
            found += isinstance(distance, int)
    assert found > 20


def test_an_earlier_route_keeps_its_frames():
    grid = MovingGrid([[[0, 1, 0]], [[0, 1, 0]], [[0, 0, 0]]])
    route = grid.route((0, 0), (0, 2))
    picture = route._repr_svg_()
    grid.update(np.s_[:, 0, 1], walls=False)
    assert route._repr_svg_() == pickle.loads(pickle.dumps(route))._repr_svg_() == picture
    assert pickle.loads(pickle.dumps(grid)).distance((0, 0), (0, 2)) == 2


def test_a_query_on_another_thread_sees_all_of_an_update_or_none():
    frames = np.zeros((3, 3, 400), bool)
    frames[:, 1, 1:-1] = True
    grid, stop, seen = MovingGrid(frames, repeat=False), threading.Event(), []
    grid.update(np.s_[:, ::2, 200], walls=[True, False])

    def ask():
        while not stop.is_set():
            seen.append(grid.distance((0, 0), (0, 399)))

    asker = threading.Thread(target=ask)
    asker.start()
    turn = 0
    while (turn < 300 or len(seen) < 300) and asker.is_alive():
        turn += 1
        grid.update(np.s_[:, ::2, 200], walls=[turn % 2, 1 - turn % 2])
    stop.set()
    asker.join()
    assert len(seen) >= 300
    assert set(seen) <= {399, 403}


@pytest.mark.parametrize(
    ("cells", "walls", "cause"),
    [
        ((0, 1), True, r"\(frame, row, col\)"),
        ([(0, 0, 1), (2, 0, 1)], True, "index 1 is off the map: its frame must be from 0 to 1"),
        ([(0, 0, 1), (0, -1, 1)], True, "its row must be"),
        (np.where([[[1, 1, 1]], [[0, 0, 0]]]), True, "as from np.where"),
        (np.ones((1, 3), bool), True, r"but the map has \(2, 1, 3\)"),
        (np.s_[:, :, 1], [1, 1, 1], "one for each of the cells"),
        (np.s_[:, :, 1], None, "walls must be a number"),
    ],
)
def test_a_refused_update_changes_nothing(cells, walls, cause):
    grid = MovingGrid(np.zeros((2, 1, 3)))
    with pytest.raises(BoardError, match=cause):
        grid.update(cells, walls=walls)
    assert grid.distance((0, 0), (0, 2)) == 2


@pytest.mark.parametrize("shape", [(1, 3, 65), (3, 4, 130), (40, 30, 200)])
@pytest.mark.parametrize("density", [0.1, 0.9])
def test_the_lasting_walls_are_exactly_those_of_every_frame(shape, density):
    rng = np.random.default_rng(8)
    frames = (rng.random(shape) < density) | (rng.random(shape[1:]) < 0.3)
    grid = MovingGrid(frames)
    for _ in range(60):
        cells, index = some_cells(rng, shape)
        frames[index] = walls = rng.random(frames[index].shape if rng.random() < 0.5 else ()) < density
        grid.update(cells, walls=walls)
        assert np.array_equal(grid._film.lasting_walls.walls(0), frames.all(axis=0))


def test_a_goal_that_an_update_has_shut_in_costs_no_search_of_the_frames():
    grid = MovingGrid(np.zeros((200, 300, 300), bool))
    grid.update(np.s_[:, 200:205, 200:205], walls=True)
    grid.update(np.s_[:, 202, 202], walls=False)
    grid._control = Control()
    assert grid.route((0, 0), (202, 202)) is None
    assert grid._control.spent < 20_000


def test_an_update_that_is_interrupted_once_it_has_been_made_still_counts(monkeypatch):
    def interrupt(*arguments):
        raise KeyboardInterrupt

    grid = MovingGrid([[[0, 1, 0]]] * 40)
    monkeypatch.setattr(film, "mend_ever_free", interrupt)
    with pytest.raises(KeyboardInterrupt):
        grid.update((1, 0, 1), walls=False)
    assert grid.distance((0, 0), (0, 2)) == 2
