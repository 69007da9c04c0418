"""Bounds on the work done on fixed boards, so that a lost optimisation fails with no clock.

Each bound is about a fifth above the count. Lower it when a change does better.
"""

import numpy as np
import pytest
from core import boards

import fastgrid
from fastgrid import Piece, _answers, pieces
from fastgrid._core.base.call import VECTOR_PATHS, Control

COUNTERS = ("swept", "words", "bfs_words", "waves", "states", "doors")


def assert_within(control, **bounds):
    """A counter with no bound must be zero."""
    counts = {name: control.work[name] for name in COUNTERS}
    assert any(counts.values())
    assert all(count <= bounds.get(name, 0) for name, count in counts.items()), counts


def cluttered(side, density):
    walls = boards.clutter(np.random.default_rng(0), side, side, density)
    walls[:4, :4] = walls[-4:, -4:] = 0
    return walls


def sealed(side):
    walls = cluttered(side, 0.05)
    walls[-4, -4:] = walls[-4:, -4] = 1
    return walls


def corner_to_corner(walls):
    return boards.with_logs(walls, (1, 1, 0), (len(walls) - 2, len(walls) - 2, 1))


def rooms(side):
    walls = np.zeros((side, side), np.uint8)
    walls[::32] = walls[:, ::32] = 1
    walls[::32, 5::32] = walls[21::32, ::32] = 0
    return walls


def mazes(side):
    walls = cluttered(side, 0.15)
    walls[-3:, :3] = 0
    return walls, np.vstack([np.ones((1, side), np.uint8), walls])


CORRIDOR_3, CORRIDOR_2 = boards.serpentine(255, 255, 3), boards.serpentine(101, 101, 2)
CASES = {
    "log in clutter": (corner_to_corner(cluttered(50, 0.1)), {"swept": 58}),
    "log that wastes two turns": (corner_to_corner(cluttered(50, 0.17)), {"swept": 58}),
    "log in large clutter": (corner_to_corner(cluttered(1024, 0.1)), {"swept": 17_000}),
    "log in dense clutter": (corner_to_corner(cluttered(1024, 0.15)), {"swept": 9200, "words": 32_000, "states": 570}),
    "log with a sealed goal": (corner_to_corner(sealed(1024)), {"swept": 19_000, "words": 19_000, "states": 10}),
    "log in a small corridor": (corner_to_corner(boards.serpentine(27, 27, 3)), {"swept": 9, "waves": 205}),
    "log along rows": (corner_to_corner(CORRIDOR_3), {"swept": 20, "words": 800, "bfs_words": 73_000, "states": 15}),
    "log along columns": (
        corner_to_corner(CORRIDOR_3.T),
        {"swept": 300, "words": 820, "bfs_words": 77_000, "states": 30},
    ),
    "robot in clutter": (cluttered(100, 0.1), {"swept": 235}),
    "robot in dense clutter": (cluttered(100, 0.25), {"swept": 16, "words": 190, "states": 15}),
    "robot along columns": (CORRIDOR_2.T, {"swept": 120, "words": 370, "bfs_words": 8300, "states": 25}),
    "shark": (boards.shoal(np.random.default_rng(1), 6, 6), {"states": 56_000}),
}


@pytest.mark.parametrize("name", CASES)
def test_puzzles_stay_within_their_work(name):
    board, bounds = CASES[name]
    control = Control()
    _answers.answer(name.split()[0], board, control)
    assert_within(control, **bounds)


@pytest.mark.parametrize("side", [300, 600, 1000, 1500])
def test_corridors_of_any_size_go_to_the_ripple_search(side):
    walls = boards.serpentine(side - 1, side - 1, 2).T
    control, grid = Control(), fastgrid.Grid(walls, pieces.ROBOT)
    grid._control = Control()
    assert _answers.answer("robot", walls, control) > side
    assert grid.distance((0, 0, 0), (side - 2, side - 3, 0)) > side
    assert max(control.work["words"], grid._control.work["words"]) < min(control.work["bfs_words"], grid._control.work["bfs_words"]) // 20


@pytest.mark.skipif("avx2" not in VECTOR_PATHS, reason="the word search gets more time where waves are slower")
def test_a_middling_board_goes_to_waves_once_words_have_had_their_share():
    walls = cluttered(100, 0.2)
    walls[30, :80] = walls[70, 20:] = 1
    control = Control()
    assert _answers.answer("robot", walls, control) > 300
    assert_within(control, swept=20, words=490, waves=420, states=45)


def test_a_large_maze_is_settled_by_passes_over_its_words():
    control = Control()
    assert [_answers.answer("maze", walls, control) for walls in mazes(256)] == [True, False]
    assert control.work["states"] == 0


def test_a_copy_of_a_built_in_piece_does_the_same_work():
    counts = []
    for piece in (pieces.ROBOT, Piece(pieces.ROBOT.poses, pieces.ROBOT.moves[::-1])):
        grid = fastgrid.Grid(cluttered(100, 0.1), piece)
        grid._control = Control()
        assert grid.distance((0, 0, 0), (99, 98, 0)) >= 197
        counts.append([grid._control.work[name] for name in COUNTERS])
    assert counts[0] == counts[1]


def test_a_short_query_on_a_huge_map_touches_little():
    grid = fastgrid.Grid(np.zeros((4096, 4096), bool))
    grid._control = Control()
    assert grid.distance((2000, 2000), (2010, 2010)) == 20
    assert_within(grid._control, swept=14)
    grid._control = Control()
    assert len(grid.route((2000, 2000), (2010, 2010)).moves) == 20
    assert_within(grid._control, swept=14)


def test_dense_clutter_stays_with_the_word_search():
    """Its words are as empty as a corridor's, but the estimate rules out most of the map."""
    walls = cluttered(512, 0.28)
    walls[250:254, 100:104] = walls[250:254, 400:404] = 0
    grid = fastgrid.Grid(walls)
    grid._control = Control()
    assert grid.distance((252, 102), (252, 402)) > 330
    assert_within(grid._control, swept=5, words=4700, states=70)


def test_a_labyrinth_at_the_start_does_not_slow_the_open_map_beyond():
    walls = np.zeros((2048, 2048), np.uint8)
    walls[:40, :39] = boards.serpentine(39, 40, 1).T
    walls[40, :38] = walls[:41, 39] = 1
    grid = fastgrid.Grid(walls)
    expected = grid.distances((0, 0))[2047, 2047]
    grid._control = Control()
    assert grid.distance((0, 0), (2047, 2047)) == expected > 4094
    assert_within(grid._control, swept=50, words=78_000, states=700)


def test_the_index_is_built_only_once_queries_have_paid_for_it():
    grid, ends = fastgrid.Grid(rooms(512)), ((1, 1), (510, 2))
    first = grid._control = Control()
    distance = grid.distance(*ends)
    assert first.work["doors"] == 0
    assert [grid.distance(*ends) for _ in range(100)] == [distance] * 100
    grid._control = Control()
    assert grid.distance(*ends) == distance
    assert_within(grid._control, doors=800)


@pytest.mark.parametrize("barrier", [0, 62], ids=["beeline", "waves"])
def test_the_quick_searches_also_pay_towards_an_index_which_then_comes_first(barrier):
    walls = np.zeros((128, 64), np.uint8)
    walls[64, :barrier] = 1
    grid = fastgrid.Grid(walls)
    assert {grid.distance((0, 0), (127, 0)) for _ in range(100)} == {127 + 2 * barrier}
    grid._control = Control()
    assert grid.distance((0, 0), (127, 0)) == 127 + 2 * barrier
    assert grid._control.work["swept"] == grid._control.work["waves"] == grid._control.work["words"] == 0


def test_clutter_never_gets_an_index():
    grid = fastgrid.Grid(cluttered(256, 0.2))
    grid._control = Control()
    assert None not in [grid.distance((0, 0), (255, 255)) for _ in range(500)]
    assert grid._control.work["doors"] == 0
