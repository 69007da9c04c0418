"""Bounds on the meter for fixed boards, so that a lost optimisation fails with no clock.

No test here says which search must do the work. Each bound is about half above the reading; lower it when a change
does better.
"""

import itertools

import numpy as np
import pytest
from core import boards

import fastgrid
from fastgrid import Piece, _answers, pieces
from fastgrid._core.base.call import Cancelled, Control
from fastgrid._core.search.registry import forcing

pytestmark = pytest.mark.skipif(fastgrid.VECTOR_BITS == 0, reason="the bounds count on searches that need vectors")


def assert_within(control, bound):
    assert 0 < control.spent <= bound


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
    "log in clutter": (corner_to_corner(cluttered(50, 0.1)), 2100),
    "log that wastes two turns": (corner_to_corner(cluttered(50, 0.17)), 2100),
    "log in large clutter": (corner_to_corner(cluttered(1024, 0.1)), 710_000),
    "log in dense clutter": (corner_to_corner(cluttered(1024, 0.15)), 1_200_000),
    "log with a sealed goal": (corner_to_corner(sealed(1024)), 720_000),
    "log in a small corridor": (corner_to_corner(boards.serpentine(27, 27, 3)), 3400),
    "log along rows": (corner_to_corner(CORRIDOR_3), 270_000),
    "log along columns": (corner_to_corner(CORRIDOR_3.T), 320_000),
    "robot in clutter": (cluttered(100, 0.1), 6600),
    "robot in dense clutter": (cluttered(100, 0.25), 13_000),
    "robot along columns": (CORRIDOR_2.T, 61_000),
    "shark": (boards.shoal(np.random.default_rng(1), 6, 6), 2_500_000),
}


@pytest.mark.parametrize("name", CASES)
def test_puzzles_stay_within_their_work(name):
    board, bound = CASES[name]
    for ask in (_answers.answer, _answers.route) if name != "shark" else (_answers.answer,):
        control = Control()
        ask(name.split()[0], board, control)
        assert_within(control, bound)


@pytest.mark.parametrize("side", [300, 600, 1000, 1500])
def test_little_is_wasted_before_a_corridor_is_flooded(side):
    walls = boards.serpentine(side - 1, side - 1, 2).T
    control, grid = Control(), fastgrid.Grid(walls, pieces.ROBOT)
    assert _answers.answer("robot", walls, control) > side
    assert_within(control, 4 * walls.size)
    grid._control = Control()
    assert grid.distance((0, 0, 0), (side - 2, side - 3, 0)) > side
    assert_within(grid._control, 4 * walls.size)


def test_a_large_maze_costs_less_than_its_cells():
    control = Control()
    assert [_answers.answer("maze", walls, control) for walls in mazes(256)] == [True, False]
    assert control.spent < 256 * 256


def test_a_copy_of_a_built_in_piece_does_the_same_work():
    counts = []
    for piece in (pieces.ROBOT, Piece(pieces.ROBOT.poses, pieces.ROBOT.moves[::-1])):
        grid = fastgrid.Grid(cluttered(100, 0.1), piece)
        grid._control = Control()
        assert grid.distance((0, 0, 0), (99, 98, 0)) >= 197
        counts.append(grid._control.spent)
    assert counts[0] == counts[1]


def test_a_short_query_on_a_huge_map_touches_little():
    grid = fastgrid.Grid(np.zeros((4096, 4096), bool))
    grid._control = Control()
    assert grid.distance((2000, 2000), (2010, 2010)) == 20
    assert_within(grid._control, 100)
    grid._control = Control()
    assert len(grid.route((2000, 2000), (2010, 2010)).moves) == 20
    assert_within(grid._control, 100)


def test_dense_clutter_is_not_flooded():
    """Its words are as empty as a corridor's, but the estimate rules out most of the map."""
    walls = cluttered(512, 0.28)
    walls[250:254, 100:104] = walls[250:254, 400:404] = 0
    grid = fastgrid.Grid(walls)
    grid._control = Control()
    assert grid.distance((252, 102), (252, 402)) > 330
    assert_within(grid._control, 50_000)


def test_a_labyrinth_at_the_start_does_not_slow_the_open_map_beyond():
    walls = np.zeros((2048, 2048), np.uint8)
    walls[:40, :39] = boards.serpentine(39, 40, 1).T
    walls[40, :38] = walls[:41, 39] = 1
    grid = fastgrid.Grid(walls)
    expected = grid.distances((0, 0))[2047, 2047]
    grid._control = Control()
    assert grid.distance((0, 0), (2047, 2047)) == expected > 4094
    assert_within(grid._control, 820_000)


def has_index(grid):
    return grid._ground.map.index_bytes() > 0


def test_the_index_is_built_only_once_queries_have_paid_for_it():
    grid, ends = fastgrid.Grid(rooms(512)), ((1, 1), (510, 2))
    distance = grid.distance(*ends)
    assert not has_index(grid)
    assert [grid.distance(*ends) for _ in range(100)] == [distance] * 100
    assert has_index(grid)
    grid._control = Control()
    assert grid.distance(*ends) == distance
    assert_within(grid._control, 3600)


@pytest.mark.parametrize("barrier", [0, 62])
def test_quick_queries_also_pay_towards_an_index(barrier):
    walls = np.zeros((128, 64), np.uint8)
    walls[64, :barrier] = 1
    grid = fastgrid.Grid(walls)
    assert {grid.distance((0, 0), (127, 0)) for _ in range(100)} == {127 + 2 * barrier}
    grid._control = Control()
    assert grid.distance((0, 0), (127, 0)) == 127 + 2 * barrier
    assert_within(grid._control, 100)


def shelves(side):
    walls = np.zeros((side, side), np.uint8)
    walls[np.ix_(np.arange(side) % 4 > 1, np.arange(side) % 12 > 1)] = 1
    walls[-2:] = walls[:, -2:] = 0
    return walls


def comb(side):
    """A labyrinth whose dead ends are crooked, so that each is many rooms."""
    walls = np.zeros((side, side), np.uint8)
    walls[1:, 1::2] = 1
    walls[3::4, 1::4] = 0
    walls[:, 2::4] = 1
    walls[0] = 0
    return walls


SHAPES = {
    "light clutter": (cluttered(256, 0.02), False),
    "dense clutter": (cluttered(256, 0.25), False),
    "shelves along rows": (shelves(256), False),
    "shelves along columns": (shelves(256).T, False),
    "rooms": (rooms(256), True),
    "furnished rooms": (rooms(256) | cluttered(256, 0.002), True),
    "a labyrinth": (comb(201), True),
}


@pytest.mark.parametrize("search", [None, "word_astar", "linear_astar", "bfs"])
@pytest.mark.parametrize("shape", SHAPES)
def test_the_walls_alone_decide_whether_there_is_an_index(shape, search):
    walls, suits_rooms = SHAPES[shape]
    grid, free = fastgrid.Grid(walls), np.argwhere(walls == 0)
    grid._control = search and forcing(search)
    for start, goal in np.random.default_rng(0).choice(free, (500, 2)).tolist():
        grid.distance(tuple(start), tuple(goal))
    assert has_index(grid) == suits_rooms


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
    assert_within(work_of(grid, start, goal, moves), 110_000)


# The bounds are in thousands, for a point, a log and the robot in clutter, and for an index of rooms.
START, GOAL = [(100, 100)], [(900, 900)]
SEVERAL_ENDS = {
    "one start and one goal": (START, GOAL, (250, 1700, 1100, 83)),
    "two adjacent goals": (START, [(900, 900), (899, 900)], (250, 1800, 1200, 83)),
    "nine adjacent goals": (START, block(899, 899, 3), (250, 1500, 1200, 84)),
    "a large block of goals": (START, block(900, 900, 100), (310, 1400, 1500, 320)),
    "goals far apart": (START, [(900, 900), (1000, 850), (800, 1000), (1020, 1020)], (380, 2200, 2000, 83)),
    "goals on both sides": ([(900, 100)], [(100, 100), (900, 900), (500, 510)], (3600, 2800, 11700, 23)),
    "a wall of goals": (START, [(row, 1000) for row in range(1024)], (3900, 7100, 12700, 16)),
    "many adjacent starts": (block(80, 80, 21), GOAL, (260, 1800, 1200, 32)),
    "starts far apart": ([(100, 100), (0, 300), (300, 0)], GOAL, (820, 1100, 1100, 83)),
    "adjacent starts and goals": (block(98, 98, 3), block(900, 900, 3), (250, 960, 1100, 86)),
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
def test_several_ends_cost_less_than_a_flood(name, terrain):
    grid = TERRAINS[terrain]()
    *ends, bounds = SEVERAL_ENDS[name]
    start, goal = (np.asarray(states)[grid.fits(states)] for states in ends)
    control = work_of(grid, start, goal, by_bfs(grid, start, goal))
    assert_within(control, 1000 * bounds[list(TERRAINS).index(terrain)])


@pytest.mark.parametrize("search", ["word_astar", "linear_astar"])
def test_goals_are_not_looked_at_on_every_level(search):
    walls = np.zeros((200, 200), np.uint8)
    walls[[10, 50], :-1] = walls[[30, 70], 1:] = 1  # The route round these takes about 400 levels.
    grid, goals = fastgrid.Grid(walls), block(100, 0, 100)
    spent = []
    for goal in ((100, 0), goals):
        grid._control = forcing(search)
        assert grid.distance((0, 0), goal) == 100 + 4 * 199
        spent.append(grid._control.spent)
    assert spent[1] < 2 * spent[0] + 10 * len(goals)


@pytest.mark.parametrize("goals", [[(60, 60), (60, 61)], [(60, 60), (20, 25)], [(60, 60), (900, 30)]])
def test_walled_in_goals_do_not_cost_the_map(goals):
    walls = np.zeros((2048, 2048), np.uint8)
    for row, col in goals:
        walls[row - 1 : row + 2, col - 1 : col + 2] = 1
    walls[tuple(zip(*goals, strict=True))] = 0
    control = work_of(fastgrid.Grid(walls), (30, 30), goals, None)
    assert_within(control, 30_000)


@pytest.mark.parametrize("piece", [pieces.POINT, pieces.log(), pieces.ROBOT], ids=["point", "log", "robot"])
@pytest.mark.parametrize("turns", range(4))
def test_a_cup_round_either_end_costs_about_the_same(piece, turns):
    """A search that heads into the cup from outside passes over the whole map on each level."""
    walls, ends = np.zeros((2, 300, 300), np.uint8)
    walls[270, 270:290] = walls[270:290, 270] = 1
    ends[5, 5], ends[275, 275] = 1, 2
    walls, ends = np.rot90(walls, turns), np.rot90(ends, turns)
    outside, inside = (np.argwhere(ends == end) for end in (1, 2))
    grid = fastgrid.Grid(walls, piece)
    spent = []
    for start, goal in (outside, inside), (inside, outside):
        grid._control = forcing("word_astar")
        assert len(grid.route(start, goal).moves) > 540
        spent.append(grid._control.spent)
    assert max(spent) < 1.5 * min(spent)


def test_a_passage_costs_the_same_however_many_rooms_it_has():
    spent = []
    for side in (50, 500):
        rows, cols = np.indices((side, side))
        # A street runs round the edge, and a slanted one crosses the middle. Each row of that is a room.
        free = (abs(rows - cols // 2 - side // 4) < 2) | (cols == 0) | (cols == side - 1)
        free[[0, -1]] = True
        grid = with_index(~free)
        grid._control = Control()
        assert grid.distance((0, 0), (side - 1, side - 1)) == 2 * (side - 1)
        assert grid.distance((0, side // 2), (side - 1, side // 2)) > side
        spent.append(grid._control.spent)
    assert spent[1] < 2 * spent[0]


def test_a_near_goal_behind_a_long_wall_does_not_hold_up_a_further_one():
    walls = np.zeros((2048, 2048), np.uint8)
    walls[1000] = 1
    walls[900, 990:1010] = 1
    control = work_of(fastgrid.Grid(walls), (990, 1000), [(1010, 1000), (850, 1000)], 160)
    assert_within(control, 480_000)


@pytest.mark.parametrize(
    ("search", "goal"),
    [
        *itertools.product([None, "word_astar", "linear_astar", "room_astar", "bfs"], [(1002, 1000), (1500, 1500)]),
        (None, [(1002, 1000), (10, 10), (2000, 70)]),
    ],
)
def test_nothing_past_the_limit_is_searched(search, goal):
    walls = rooms(2048)
    walls[1001] = 1
    grid = with_index(walls) if search == "room_astar" else fastgrid.Grid(walls)
    grid._control = forcing(search) if search else Control()
    assert grid.distance((1000, 1000), goal, limit=6) is None
    assert grid._control.spent <= 1000


def test_a_small_board_is_not_searched_past_the_limit():
    grid = fastgrid.Grid(boards.serpentine(31, 49, 3), pieces.log())
    assert_within(work_of(grid, (1, 1, 0), (5, 1, 0), None, limit=6), 320)


def test_hops_search_nothing_past_the_limit():
    """They copy the map first, which is all that a query with a limit of 0 costs."""
    walls = rooms(2048)
    walls[1001] = 1
    spent = []
    for limit in (0, 6):
        grid = fastgrid.Grid(walls)
        grid._control = forcing("hops")
        assert grid.distance((1000, 1000), (1002, 1000), limit=limit) is None
        spent.append(grid._control.spent)
    assert spent[1] - spent[0] <= 2000


def test_an_index_leaves_out_the_dead_ends_of_a_labyrinth():
    grid = fastgrid.Grid(comb(201))
    assert {grid.distance((200, 0), (200, 196)) for _ in range(100)} == {596}
    assert_within(work_of(grid, (200, 0), (200, 196), 596), 4700)


@pytest.mark.parametrize("piece", [pieces.log(), pieces.ROBOT], ids=["log", "robot"])
def test_rearranging_a_large_map_polls(piece):
    grid = fastgrid.Grid(np.zeros((6000, 6000), bool), piece)
    grid._control = forcing("hops")
    grid._control.cancel()
    with pytest.raises(Cancelled):
        grid.distance((5, 5, 0), (5, 6, 0))


@pytest.mark.parametrize(("search", "length"), [("monotone", 4_000_000), ("hops", 600_000)])
def test_tracing_polls_where_the_search_was_too_short_to(search, length):
    grid = fastgrid.Grid(np.zeros((1, length), bool))
    grid._control = forcing(search)
    grid._control.cancel()
    assert grid.distance((0, 0), (0, length - 1)) == length - 1
    with pytest.raises(Cancelled):
        grid.route((0, 0), (0, length - 1))
