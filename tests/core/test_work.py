"""Bounds on the work done on fixed boards, so that a lost optimisation fails with no clock.

Each bound is about a fifth above the count. Lower it when a change does better.
"""

import itertools

import numpy as np
import pytest
from core import boards

import fastgrid
from fastgrid import Piece, _answers, pieces
from fastgrid._core.base.call import VECTOR_WIDTHS, Cancelled, Control
from fastgrid._core.search.registry import forcing

COUNTERS = ("scanned", "words", "hops", "waves", "states", "doors")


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
    "log in clutter": (corner_to_corner(cluttered(50, 0.1)), {"scanned": 58}),
    "log that wastes two turns": (corner_to_corner(cluttered(50, 0.17)), {"scanned": 58}),
    "log in large clutter": (corner_to_corner(cluttered(1024, 0.1)), {"scanned": 17_000}),
    "log in dense clutter": (
        corner_to_corner(cluttered(1024, 0.15)),
        {"scanned": 9200, "words": 32_000, "states": 570},
    ),
    "log with a sealed goal": (corner_to_corner(sealed(1024)), {"scanned": 19_000, "words": 19_000, "states": 10}),
    "log in a small corridor": (corner_to_corner(boards.serpentine(27, 27, 3)), {"scanned": 9, "waves": 205}),
    "log along rows": (corner_to_corner(CORRIDOR_3), {"scanned": 20, "words": 730, "hops": 6000, "states": 60}),
    "log along columns": (
        corner_to_corner(CORRIDOR_3.T),
        {"scanned": 300, "words": 820, "hops": 7200, "states": 60},
    ),
    "robot in clutter": (cluttered(100, 0.1), {"scanned": 235}),
    "robot in dense clutter": (cluttered(100, 0.25), {"scanned": 31, "words": 190, "states": 37}),
    "robot along columns": (CORRIDOR_2.T, {"scanned": 240, "words": 370, "hops": 1300, "states": 35}),
    "shark": (boards.shoal(np.random.default_rng(1), 6, 6), {"states": 56_000}),
}


@pytest.mark.parametrize("name", CASES)
def test_puzzles_stay_within_their_work(name):
    board, bounds = CASES[name]
    for ask in (_answers.answer, _answers.route) if name != "shark" else (_answers.answer,):
        control = Control()
        ask(name.split()[0], board, control)
        assert_within(control, **bounds)


@pytest.mark.parametrize("side", [300, 600, 1000, 1500])
def test_corridors_of_any_size_go_to_hops(side):
    walls = boards.serpentine(side - 1, side - 1, 2).T
    control, grid = Control(), fastgrid.Grid(walls, pieces.ROBOT)
    grid._control = Control()
    assert _answers.answer("robot", walls, control) > side
    assert grid.distance((0, 0, 0), (side - 2, side - 3, 0)) > side
    assert (
        max(control.work["words"], grid._control.work["words"])
        < min(control.work["hops"], grid._control.work["hops"]) // 10
    )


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
    assert_within(grid._control, scanned=14)
    grid._control = Control()
    assert len(grid.route((2000, 2000), (2010, 2010)).moves) == 20
    assert_within(grid._control, scanned=14)


def test_dense_clutter_stays_with_the_word_astar():
    """Its words are as empty as a corridor's, but the estimate rules out most of the map."""
    walls = cluttered(512, 0.28)
    walls[250:254, 100:104] = walls[250:254, 400:404] = 0
    grid = fastgrid.Grid(walls)
    grid._control = Control()
    assert grid.distance((252, 102), (252, 402)) > 330
    assert_within(grid._control, scanned=5, words=4700, states=70)


def test_a_labyrinth_at_the_start_does_not_slow_the_open_map_beyond():
    walls = np.zeros((2048, 2048), np.uint8)
    walls[:40, :39] = boards.serpentine(39, 40, 1).T
    walls[40, :38] = walls[:41, 39] = 1
    grid = fastgrid.Grid(walls)
    expected = grid.distances((0, 0))[2047, 2047]
    grid._control = Control()
    assert grid.distance((0, 0), (2047, 2047)) == expected > 4094
    assert_within(grid._control, scanned=100, words=78_000, states=700)


def test_the_index_is_built_only_once_queries_have_paid_for_it():
    grid, ends = fastgrid.Grid(rooms(512)), ((1, 1), (510, 2))
    first = grid._control = Control()
    distance = grid.distance(*ends)
    assert first.work["doors"] == 0
    assert [grid.distance(*ends) for _ in range(100)] == [distance] * 100
    grid._control = Control()
    assert grid.distance(*ends) == distance
    assert_within(grid._control, doors=800)


@pytest.mark.parametrize("barrier", [0, 62], ids=["monotone", "dense_bfs"])
def test_the_quick_searches_also_pay_towards_an_index_which_then_comes_first(barrier):
    walls = np.zeros((128, 64), np.uint8)
    walls[64, :barrier] = 1
    grid = fastgrid.Grid(walls)
    assert {grid.distance((0, 0), (127, 0)) for _ in range(100)} == {127 + 2 * barrier}
    grid._control = Control()
    assert grid.distance((0, 0), (127, 0)) == 127 + 2 * barrier
    assert grid._control.work["scanned"] == grid._control.work["waves"] == grid._control.work["words"] == 0


def test_clutter_never_gets_an_index():
    grid = fastgrid.Grid(cluttered(256, 0.2))
    grid._control = Control()
    assert None not in [grid.distance((0, 0), (255, 255)) for _ in range(500)]
    assert grid._control.work["doors"] == 0


def work_of(grid, start, goal, expected, **options):
    """The control that counted a distance and a route."""
    control = grid._control = Control()
    route = grid.route(start, goal, **options)
    assert grid.distance(start, goal, **options) == (route and len(route.moves)) == expected
    return control


def with_index(walls):
    grid = fastgrid.Grid(walls)
    grid._control = forcing("room_astar")
    grid.distance(*[tuple(np.argwhere(walls[:9] == 0)[0])] * 2)
    return grid


def block(row, col, side):
    return np.argwhere(np.ones((side, side))) + np.array([row, col])


def by_bfs(grid, start, goal):
    grid._control = forcing("bfs")
    return grid.distance(start, goal)


@pytest.mark.parametrize(
    ("piece", "start", "goal", "moves"),
    [
        (pieces.POINT, (5, 5), (3995, 3995), 7980),
        (pieces.POINT, (5, 5), [(3995, 3995), (3994, 3995)], 7979),
        (pieces.POINT, block(5, 5, 10), block(3990, 3990, 3), 7952),
        (pieces.POINT, (3995, 5), [(5, 3995), (5, 3000)], 6985),
        (pieces.ROBOT, (5, 5), (3995, 3995), 7980),
        (pieces.log(), (5, 5), (3995, 3995, 1), 7980),
    ],
)
def test_open_ground_costs_the_length_of_the_route_and_not_its_box(piece, start, goal, moves):
    grid = fastgrid.Grid(np.zeros((4000, 4000), bool), piece)
    assert_within(work_of(grid, start, goal, moves), scanned=24_000)


# Bounds for a point, a log and the robot in clutter, and for an index of rooms. A BFS would take over a million words.
START, GOAL = [(100, 100)], [(900, 900)]
SEVERAL_ENDS = {
    "one start and one goal": (START, GOAL, (20_000, 107_000, 40_000, 16_000)),
    "two adjacent goals": (START, [(900, 900), (899, 900)], (20_000, 107_000, 40_000, 16_000)),
    "nine adjacent goals": (START, block(899, 899, 3), (20_000, 86_000, 40_000, 16_000)),
    "a large block of goals": (START, block(900, 900, 100), (20_000, 65_000, 40_000, 17_000)),
    "goals far apart": (START, [(900, 900), (1000, 850), (800, 1000), (1020, 1020)], (31_000, 128_000, 69_000, 16_000)),
    "goals on both sides": ([(900, 100)], [(100, 100), (900, 900), (500, 510)], (220_000, 167_000, 330_000, 4200)),
    "a wall of goals": (START, [(row, 1000) for row in range(1024)], (300_000, 240_000, 440_000, 170)),
    "many adjacent starts": (block(80, 80, 21), GOAL, (20_000, 103_000, 40_000, 4200)),
    "starts far apart": ([(100, 100), (0, 300), (300, 0)], GOAL, (73_000, 61_000, 40_000, 16_000)),
    "adjacent starts and goals": (block(98, 98, 3), block(900, 900, 3), (20_000, 56_000, 40_000, 16_600)),
}
TERRAINS = {
    "point": lambda: fastgrid.Grid(with_clearings(cluttered(1024, 0.3))),
    "log": lambda: fastgrid.Grid(with_clearings(cluttered(1024, 0.14)), pieces.log()),
    "robot": lambda: fastgrid.Grid(with_clearings(cluttered(1024, 0.25)), pieces.ROBOT),
    "index": lambda: with_index(with_clearings(rooms(1024))),
}


def with_clearings(walls):
    walls[97:104, 97:104] = walls[897:904, 897:904] = walls[897:904, 97:104] = 0
    return walls


@pytest.mark.parametrize("name", SEVERAL_ENDS)
@pytest.mark.parametrize("terrain", TERRAINS)
def test_several_ends_keep_the_searches_that_aim(name, terrain):
    grid = TERRAINS[terrain]()
    *ends, bounds = SEVERAL_ENDS[name]
    start, goal = (np.asarray(states)[grid.fits(states)] for states in ends)
    control, bound = work_of(grid, start, goal, by_bfs(grid, start, goal)), bounds[list(TERRAINS).index(terrain)]
    if terrain == "index":
        assert_within(control, doors=bound)
    else:
        assert_within(control, words=bound, scanned=30_000, states=bound // 16, hops=135_000 * (bound > 200_000))


@pytest.mark.parametrize(
    ("goals", "words"), [([(60, 60), (60, 61)], 75), ([(60, 60), (20, 25)], 125), ([(60, 60), (900, 30)], 2200)]
)
def test_walled_in_goals_do_not_cost_the_map(goals, words):
    walls = np.zeros((2048, 2048), np.uint8)
    for row, col in goals:
        walls[row - 1 : row + 2, col - 1 : col + 2] = 1
    walls[tuple(zip(*goals, strict=True))] = 0
    control = work_of(fastgrid.Grid(walls), (30, 30), goals, None)
    assert_within(control, scanned=75, words=words, states=5)


def test_a_near_goal_behind_a_long_wall_does_not_hold_up_a_further_one():
    walls = np.zeros((2048, 2048), np.uint8)
    walls[1000] = 1
    walls[900, 990:1010] = 1
    control = work_of(fastgrid.Grid(walls), (990, 1000), [(1010, 1000), (850, 1000)], 160)
    assert_within(control, scanned=14, words=28_000, states=800, doors=30)


@pytest.mark.parametrize(
    ("search", "goal"),
    [
        *itertools.product([None, "word_astar", "hops", "room_astar"], [(1002, 1000), (1500, 1500)]),
        (None, [(1002, 1000), (10, 10), (2000, 70)]),
    ],
)
def test_nothing_past_the_limit_is_searched(search, goal):
    walls = rooms(2048)
    walls[1001] = 1
    grid = with_index(walls) if search == "room_astar" else fastgrid.Grid(walls)
    grid._control = forcing(search) if search else Control()
    assert grid.distance((1000, 1000), goal, limit=6) is None
    assert sum(grid._control.work[name] for name in COUNTERS) <= 100


@pytest.mark.skipif(256 not in VECTOR_WIDTHS, reason="the word A* comes first where waves are slower")
def test_waves_stop_at_the_limit():
    grid = fastgrid.Grid(boards.serpentine(31, 49, 3), pieces.log())  # Few enough rows for a build with one lane.
    assert_within(work_of(grid, (1, 1, 0), (5, 1, 0), None, limit=6), scanned=12, waves=12)


def test_an_index_leaves_out_the_dead_ends_of_a_labyrinth():
    walls = np.zeros((201, 201), np.uint8)
    walls[1:, 1::2] = 1  # A comb, whose teeth are crooked, so that each is many rooms.
    walls[3::4, 1::4] = 0
    walls[:, 2::4] = 1
    walls[0] = 0
    grid = fastgrid.Grid(walls)
    assert {grid.distance((200, 0), (200, 196)) for _ in range(100)} == {596}
    control = work_of(grid, (200, 0), (200, 196), 596)
    assert_within(control, doors=850)


@pytest.mark.parametrize("piece", [pieces.log(), pieces.ROBOT], ids=["log", "robot"])
def test_rearranging_a_large_map_polls(piece):
    grid = fastgrid.Grid(np.zeros((6000, 6000), bool), piece)
    grid._control = forcing("hops")
    grid._control.cancel()
    with pytest.raises(Cancelled):
        grid.distance((5, 5, 0), (5, 6, 0))
    assert grid._control.work["hops"] == 0


@pytest.mark.parametrize(("search", "length"), [("monotone", 4_000_000), ("hops", 600_000)])
def test_tracing_polls_where_the_search_was_too_short_to(search, length):
    grid = fastgrid.Grid(np.zeros((1, length), bool))
    grid._control = forcing(search)
    grid._control.cancel()
    assert grid.distance((0, 0), (0, length - 1)) == length - 1
    with pytest.raises(Cancelled):
        grid.route((0, 0), (0, length - 1))
