"""Grid, against the reference and against the faults that path-finding libraries are known for."""

import copy
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext, suppress

import numpy as np
import pytest
from core import boards
from core.harness import assert_grid_agrees, assert_replays, fitting_states
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import fastgrid
from fastgrid import BoardError, Grid, Move, Piece, pieces
from fastgrid._core.base.call import NotApplicable
from fastgrid._core.search.registry import forcing


def pick(rng, states, count):
    return [states[index] for index in rng.integers(len(states), size=count)]


def random_pairs(walls, count):
    free = np.argwhere(walls == 0)
    return [
        (tuple(a), tuple(b)) for a, b in free[np.random.default_rng(0).integers(len(free), size=(count, 2))].tolist()
    ]


@settings(max_examples=500)
@given(boards.wall_arrays(), boards.PIECES, boards.RNGS, st.sampled_from([1, 1, 1, 2, 9]), st.booleans())
def test_random_pieces_agree_with_the_reference(walls, piece, rng, start_count, barred):
    pose_walls = {len(piece.poses) - 1: boards.clutter(rng, *walls.shape, 0.05).tolist()} if barred else None
    states = fitting_states(walls.tolist(), piece, pose_walls)
    assume(states)
    goal_sets = [pick(rng, states, count) for count in (1, 1, 1, 1, 1, 2, 5)]
    goal_sets += [[state for state in states if state[:2] == goal[:2]] for goal in pick(rng, states, 3)]
    assert_grid_agrees(walls.tolist(), piece, pick(rng, states, start_count), goal_sets, pose_walls)


@pytest.mark.parametrize("piece", [*boards.BUILT_INS, Piece(pieces.ROBOT.poses, pieces.ROBOT.moves[:-1])])
@pytest.mark.parametrize("density", [0.02, 0.12, 0.3])
def test_goals_on_every_side_of_the_start(piece, density):
    rng = np.random.default_rng(7)
    walls = boards.clutter(rng, 30, 140, density)
    walls[12:19, 60:68] = 0
    states = fitting_states(walls.tolist(), piece)
    near = [state for state in states if abs(state[0] - 15) <= 2 and 61 <= state[1] <= 66]
    assert_grid_agrees(walls.tolist(), piece, [(15, 64, 0)], [[goal] for goal in near + pick(rng, states, 40)])


@pytest.mark.parametrize("piece", [pieces.POINT, pieces.ROBOT, pieces.log(), pieces.rectangle(2, 2)])
@pytest.mark.parametrize("density", [0.02, 0.15, 0.33])
def test_large_maps_agree_with_their_distance_field(piece, density):
    """Here a queue outgrows its memory, and is cut short or grown."""
    rng = np.random.default_rng(3)
    walls = boards.clutter(rng, 500, 700, density)
    walls[240:260, 340:360] = 0
    walls[::37, 50:650] = 1
    grid = Grid(walls, piece)
    start = (250, 350) if len(piece.poses) == 1 else (250, 350, 0)
    field = grid.distances(start)
    reached = np.argwhere(field >= 0)
    with_vectors = ["hops"] if fastgrid.VECTOR_BITS else []
    for search in (None, "word_astar", "linear_astar", *with_vectors, "bfs", "bucket_search", "room_astar"):
        grid._control = search and forcing(search)
        # The room search takes only a sliding piece, and gives up where it meets the same doors too often.
        with suppress(NotApplicable) if search == "room_astar" else nullcontext():
            for goal in map(tuple, reached[rng.integers(len(reached), size=8)].tolist()):
                assert grid.distance(start, goal) == len(grid.route(start, goal).moves) == field[goal]
            assert_replays(grid.route(goal, start), walls.tolist(), piece)


def test_coordinates_are_row_then_column():
    grid = Grid(np.zeros((2, 5)))
    assert grid.distance((0, 0), (0, 4)) == 4
    with pytest.raises(BoardError, match=r"goal \(4, 0\) is off the 2x5 board: a state is \(row, col\)"):
        grid.distance((0, 0), (4, 0))


def test_no_route_is_none_and_no_distance_is_zero():
    grid = Grid([[0, 1, 0]])
    assert grid.distance((0, 0), (0, 2)) is None
    assert grid.route((0, 0), (0, 2)) is None
    assert grid.distance((0, 0), (0, 0)) == 0
    route = grid.route((0, 0), (0, 0))
    assert route
    assert (route.moves, route.states) == ([], [(0, 0)])
    assert grid.distance((0, 0), []) is None


@pytest.mark.parametrize(
    ("state", "message"),
    [
        ((-1, 1, 0), r"start \(-1, 1, 0\) is off the 4x5 board"),
        ((1, 2**32 + 1, 0), "is off the 4x5 board"),
        ((1, 10**30, 0), "is off the 4x5 board"),
        ((1, 1, -1), "names no pose"),
        ((1, 1, 2), "names no pose"),
        ((3, 3, 0), r"start \(3, 3, 0\) does not fit: the piece would cover the wall at \(3, 4\)"),
        ((0, 0, 0), r"would reach \(0, -1\), off the 4x5 board"),
        ((0, 0), "does not fit in any pose"),
        ([(1, 1, 0), (3, 3, 0)], "at index 1"),
        ((1.5, 1, 0), "whole numbers"),
        ([(1, 1, 0), (1, 1.5, 0)], r"not \(1, 1.5, 0\)"),
        (np.array([1, -1, 0], np.int8), r"start \(1, -1, 0\) is off"),
        (np.array([1, 2**64 - 1, 0], np.uint64), rf"start \(1, {2**64 - 1}, 0\) is off"),
        (np.ma.masked_equal([1, 1, 0], 0), "masked"),
        (np.where(np.ones((2, 2))), "argwhere"),
        ([[0] * 10**6] * 10**6, "not 1,000,000 numbers"),
        ({1, 2}, "whole numbers"),
        ((True, True), "whole numbers"),
        ("11", "whole numbers"),
        (None, "whole numbers"),
        ((1,), "whole numbers"),
        ([(1, 1), (1, 1, 0)], "all of one length"),
    ],
)
def test_a_bad_state_is_named(state, message):
    walls = np.zeros((4, 5))
    walls[3, 4] = 1
    with pytest.raises(BoardError, match=message):
        Grid(walls, pieces.log()).distance(state, (1, 1, 0))


def test_every_form_of_a_state_gives_the_same_answer():
    grid, mixed = Grid(np.zeros((3, 5))), (np.uint64(1), np.int8(2))
    forms = [
        [1, 2],
        (np.ulonglong(1), 2),
        (np.longlong(1), np.uint64(2)),
        mixed,
        [mixed],
        (1, 2, 0),
        {(1, 2), (0, 0)},
        {(1, 2): "a"}.keys(),
    ]
    forms += [np.array([1, 2], dtype) for dtype in ("u1", ">i4", object)]
    assert [grid.distance(form, (2, 4)) for form in forms] == [3] * len(forms)
    assert [grid.distances(form)[2, 4] for form in forms] == [3] * len(forms)


def test_a_route_does_not_depend_on_the_lists_that_it_gave():
    grid = Grid([[0, 0]])
    route = grid.route((0, 0), (0, 1))
    route.moves.clear()
    route.states.clear()
    assert route == grid.route((0, 0), (0, 1))
    assert repr(route) == "<Route of 1 move from (0, 0) to (0, 1)>"


def test_plain_input_does_not_wait_for_masked_arrays_to_load():
    code = """
import sys, numpy, fastgrid
sys.modules.pop("numpy.ma", None)  # NumPy 1 loads it at once.
fastgrid.Grid([[0, 0]]).distances([(0, 0)])
fastgrid.batch("robot", numpy.zeros((2, 2, 2), object))
print("numpy.ma" in sys.modules)
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"


def test_every_array_of_the_same_walls_gives_the_same_answer():
    walls = boards.serpentine(9, 70, 1)
    frozen = walls.copy()
    frozen.flags.writeable = False
    forms = [walls.astype(bool), walls * 255, walls.astype(np.int16) * 256, walls * 0.25, -walls.astype(np.int8)]
    forms += [walls.T.copy().T, walls.repeat(3, axis=1)[:, ::3], walls[::-1].copy()[::-1], frozen, walls.tolist()]
    forms += [walls.astype(">i4"), walls.astype(">f8"), np.where(walls, np.inf, -0.0), np.ma.array(walls)]
    assert {Grid(form).distance((0, 0), (8, 69)) for form in forms} == {5 * 69 + 8}


@pytest.mark.parametrize(
    ("walls", "message"),
    [
        ([[0, 0], [0, float("nan")]], r"NaN at \(1, 1\)"),
        ([[0, 0], [0]], "same length"),
        ([0, 0], r"shape \(H, W\)"),
        ([[]], "empty"),
        (["..", ".#"], "not text"),
        ("map.txt", "read_map"),
        (None, "needs walls or an array of costs"),
        (5, "nested lists of numbers, not 5"),
        ([[None]], "must hold numbers"),
        (np.ma.masked_equal([[0, 1]], 1), "masked"),
        (np.broadcast_to(np.uint8(0), (10**6, 10**6)), "too large"),
        ([[0] * 10**6] * 10**6, "too large"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_walls_are_refused(walls, message):
    with pytest.raises(BoardError, match=message):
        Grid(walls)


@pytest.mark.parametrize("pose_walls", [{2: [[0]]}, {0: [[0, 0]]}, [[0]]])
def test_bad_pose_walls_are_refused(pose_walls):
    with pytest.raises(BoardError, match="pose_walls"):
        Grid([[0]], pose_walls=pose_walls)


@pytest.mark.parametrize("shape", [(1, 70_000), (70_000, 1)])
def test_distances_do_not_overflow_16_bits(shape):
    grid, end = Grid(np.zeros(shape, bool)), (shape[0] - 1, shape[1] - 1)
    assert grid.distance((0, 0), end) == grid.distances((0, 0))[end] == len(grid.route(end, (0, 0)).moves) == 69_999


def test_depths_beyond_those_that_a_queue_entry_holds():
    side = 11_601
    grid = Grid(boards.serpentine(side, side, 1))
    grid._control = forcing("bfs")
    assert grid.distance((0, 0), (side - 1, side - 1)) == (side + 1) // 2 * (side - 1) + side - 1 > 2**26


def test_results_and_grids_share_nothing_with_the_caller():
    walls, barred = np.zeros((3, 3), np.uint8), np.zeros((3, 3), np.uint8)
    grid = Grid(walls, pose_walls={0: barred})
    first = grid.distances((0, 0))
    walls[:] = barred[:] = 1
    grid.distances((2, 2))
    assert first.dtype == np.int32
    assert first.tolist() == [[0, 1, 2], [1, 2, 3], [2, 3, 4]]
    assert grid.distance((0, 0), (2, 2)) == copy.deepcopy(grid).distance((0, 0), (2, 2)) == 4


@pytest.mark.parametrize(
    "walls", [boards.clutter(np.random.default_rng(5), 90, 150, 0.33), boards.serpentine(90, 150, 4)]
)
def test_many_queries_on_one_grid_match_fresh_grids(walls):
    pairs = random_pairs(walls, 500)
    expected = [Grid(walls).distance(*pair) for pair in pairs]
    grid = Grid(walls)
    assert [grid.distance(*pair) for pair in pairs] == expected
    grid = Grid(walls)
    with ThreadPoolExecutor(8) as threads:
        assert list(threads.map(lambda pair: grid.distance(*pair), pairs)) == expected
    for workers in (1, 3, None):
        many = Grid(walls).distance_many(*zip(*pairs, strict=True), workers=workers)
        assert many.dtype == np.int32
        assert many.tolist() == [-1 if distance is None else distance for distance in expected]


@pytest.mark.parametrize("count", [1, 31, 32, 33, 70])
def test_a_list_of_goals_means_the_same_as_an_array(count):
    grid = fastgrid.Grid(np.zeros((3, 80), bool), pieces.ROBOT)
    goals = [(0, 78 - index) for index in range(count)]
    assert grid.distance((0, 0, 0), goals) == grid.distance((0, 0, 0), np.array(goals)) == 79 - count
    for bad, message in (((3, 0), "off the"), ((0, 5, 0), "all of one length")):
        with pytest.raises(fastgrid.BoardError, match=message):
            grid.distance((0, 0, 0), [*goals, bad])


def test_distance_many_needs_pairs():
    grid = Grid(np.zeros((3, 3)), pieces.log())
    assert grid.distance_many([], []).shape == (0,)
    assert grid.distance_many([(0, 1), (1, 1)], [(1, 0), (1, 0)]).tolist() == [3, 1]
    with pytest.raises(BoardError, match="each start needs one goal"):
        grid.distance_many([(0, 1)], [(1, 0), (1, 0)])
    with pytest.raises(BoardError, match="a set has no order"):
        grid.distance_many({(0, 1), (1, 1)}, [(1, 0), (1, 2)])


def test_a_wall_inside_the_footprint_refuses_the_state():
    walls = np.zeros((3, 7))
    walls[1, 3] = 1
    grid = Grid(walls, pieces.rectangle(3, 3))
    assert grid.distance((0, 0), (0, 4)) is None
    with pytest.raises(BoardError, match=r"wall at \(1, 3\)"):
        grid.distance((0, 2), (0, 4))


@pytest.mark.parametrize("wall", [(0, 0), (1, 1), (4, 3)])
def test_a_wall_only_in_the_sweep_refuses_the_turn(wall):
    walls = np.zeros((5, 5))
    assert Grid(walls, pieces.log(5)).distance((2, 2, 0), (2, 2, 1)) == 1
    walls[wall] = 1
    assert Grid(walls, pieces.log(5)).distance((2, 2, 0), (2, 2, 1)) is None


def test_large_footprints_cross_words():
    walls = np.zeros((210, 410), bool)
    walls[3, 199] = True
    assert Grid(walls, pieces.rectangle(200, 130)).distance((0, 0), (0, 270)) == 278
    assert Grid(walls, pieces.log(201)).distance((0, 100, 0), (100, 0, 1)) == 609


def test_the_most_poses_and_moves():
    moves = [
        Move(f"{pose}+{step}", from_pose=pose, to_pose=(pose + step) % 64)
        for pose in range(64)
        for step in range(1, 13)
    ]
    piece = Piece([[(0, 0)]] * 64, [*moves, *pieces.POINT.moves])
    assert Grid(np.zeros((9, 70)), piece).distance((0, 0, 0), (8, 69, 63)) == 77 + 6
    assert fastgrid.MovingGrid(np.zeros((2, 9, 70)), piece).distance((0, 0, 0), (8, 69, 63)) == 77 + 6


def test_grids_and_routes_pickle():
    walls = boards.serpentine(11, 70, 3)
    barred = np.zeros_like(walls)
    barred[:2, 30] = 1
    grid = Grid(walls, pieces.log(), pose_walls={1: barred})
    twin = pickle.loads(pickle.dumps(grid))
    assert np.array_equal(twin.distances((1, 1)), grid.distances((1, 1)))
    route = grid.route((1, 1), (9, 60))
    assert pickle.loads(pickle.dumps(route)) == route


def test_published_map_lengths(data_dir):
    def lengths(name, count):
        scenario = fastgrid.read_scenario(data_dir / f"maps/{name}.scen")
        grid = Grid(fastgrid.read_map(data_dir / f"maps/{name}.map"))
        return grid.distance_many(scenario.starts[:count], scenario.goals[:count]), scenario.lengths[:count]

    found, published = lengths("maze-128-128-1", 1000)
    assert len(found) == 1000
    assert np.array_equal(found, published)
    found, _ = lengths("random-32-32-10", 50)
    assert (found.sum(), found.max()) == (1113, 53)


@pytest.mark.parametrize(
    ("search", "piece", "options"),
    [("dense_bfs", pieces.POINT, {}), ("hops", pieces.KING, {}), ("jump_points", pieces.POINT, {})]
    + [(search, pieces.POINT, {"costs": np.ones((300, 300))}) for search in ("bfs", "word_astar", "linear_astar")]
    + [("tile_sweeps", pieces.ROBOT, {})],
)
def test_a_forced_search_that_does_not_apply_says_so(search, piece, options):
    grid = Grid(np.zeros((300, 300)), piece, **options)
    grid._control = forcing(search)
    with pytest.raises(NotApplicable):
        grid.distance((0, 0), (5, 5))


def test_a_route_is_an_array_of_its_states():
    for piece, start, columns in ((pieces.POINT, (0, 0), 2), (pieces.ROBOT, (0, 0, 0), 3)):
        route = Grid(np.zeros((3, 3)), piece).route(start, (1, 1))
        states = np.asarray(route)
        assert (states.dtype, states.shape) == (np.int32, (len(route.moves) + 1, columns))
        states[:] = 9
        assert list(map(tuple, np.asarray(route, float).tolist())) == route.states


def test_fits_is_false_wherever_a_query_would_raise():
    grid = Grid([[0, 0, 0], [0, 1, 0]], pieces.ROBOT)
    assert grid.fits([(0, 0), (0, 2), (1, 0), (-1, 0), (0, 10**30)]).tolist() == [True, True, False, False, False]
    assert grid.fits(np.array([(0, 2, 0), (0, 2, 1), (0, 0, 2), (0, 0, -1)])).tolist() == [False, True, False, False]
    assert grid.fits([]).shape == (0,)
    with pytest.raises(BoardError, match=r"at index 1.*grid\.fits"):
        grid.distance_many([(0, 0), (1, 1)], [(0, 0), (0, 0)])


def test_a_piece_may_have_thousands_of_poses_and_a_block_a_thousand_cells_a_side():
    moves = [
        Move(f"+{step}", from_pose=pose, to_pose=(pose + step) % 4096) for pose in range(4096) for step in range(1, 13)
    ]
    grid = Grid(np.zeros((2, 3)), Piece([[(0, 0)]] * 4096, [*moves, *pieces.POINT.moves]))
    assert len(grid.route((0, 0, 0), (1, 2, 4095)).moves) == grid.distances((0, 0, 0))[1, 2, 4095] == 3 + 342
    walls = np.zeros((1030, 2100), bool)
    walls[3, 1050] = True
    assert Grid(walls, pieces.rectangle(1024, 1024)).distance((0, 0), (0, 1076)) == 1076 + 8
