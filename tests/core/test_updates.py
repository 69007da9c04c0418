"""A grid that is updated answers as a fresh one would, and its earlier results stand."""

import math
import pickle
import threading
import time

import numpy as np
import pytest
from core import boards
from core.cost_problems import PRICES, as_dict, as_lists, problems, same
from hypothesis import given, settings

from fastgrid import BoardError, Grid, pieces
from fastgrid._core.search.registry import forcing
from fastgrid.reference import _grid as plain


@settings(max_examples=300)
@given(problems(), boards.RNGS)
def test_random_updates_agree_with_the_reference(problem, rng):
    piece, walls, options = problem
    grid, walls, options, earlier = Grid(walls, piece, **options), walls.copy(), dict(options), []
    everywhere = np.argwhere(np.ones((*walls.shape, len(piece.poses))))
    for _ in range(5):
        cells = rng.permutation(np.argwhere(np.ones(walls.shape)))[: rng.choice([1, 1, 3, 40])]
        changes = {"walls": rng.random(len(cells)) < 0.4}
        walls[tuple(cells.T)] = changes["walls"]
        if isinstance(costs := options.get("costs"), np.ndarray):
            is_real = costs.dtype.kind == "f"
            kinds = ["free ground", "infinite", "every scale"] if is_real else ["digits", "bools", "hundreds"]
            options["costs"] = costs = costs.astype(float if is_real else int)
            costs[tuple(cells.T)] = changes["costs"] = PRICES[rng.choice(kinds)](rng, len(cells))
        grid.update(cells, **changes)
        fresh = Grid(walls, piece, **options)
        fits = grid.fits(everywhere)
        assert np.array_equal(fits, fresh.fits(everywhere))
        if fits.any():
            start, goal = map(tuple, rng.choice(everywhere[fits], 2).tolist())
            expected = plain.distances(walls.tolist(), piece, [start], **as_lists(options))
            assert grid.distance(start, goal) == same(expected.get(goal))
            assert as_dict(grid.distances(start)) == pytest.approx(expected, rel=1e-12, abs=0)
            earlier.append((grid.field(start), fresh.field(start)))
    for field, expected in earlier:
        assert np.array_equal(field.directions, expected.directions)


@pytest.mark.parametrize("piece", [pieces.POINT, pieces.OCTILE, pieces.KING, pieces.ROBOT, pieces.rectangle(2, 2)])
def test_doors_shut_and_open_on_a_grid_that_has_its_index(piece):
    rng, walls = np.random.default_rng(3), np.zeros((200, 270), np.uint8)
    walls[::16] = walls[:, ::16] = 1
    doors = [(row, col + 5) for row in range(16, 200, 16) for col in range(0, 260, 16)]
    doors += [(row + 5, col) for row in range(0, 190, 16) for col in range(16, 270, 16)]
    grid, slides = Grid(walls, piece), piece in (pieces.POINT, pieces.rectangle(2, 2))
    for turn in range(150):
        for row, col in rng.choice(doors, 9 if turn > 9 else 99):
            walls[row : row + 2, col : col + 2] = shut = bool(rng.random() < 0.3)
            grid.update([(row, col), (row + 1, col), (row, col + 1), (row + 1, col + 1)], walls=shut)
        start, goal = 16 * rng.integers(0, 12, (2, 2)) + 9
        assert grid.distance(start, goal) == same(Grid(walls, piece).distance(start, goal))
        if slides:
            grid._control = forcing("room_astar")
            assert grid.distance(start, goal) == Grid(walls, piece).distance(start, goal)
            assert grid._ground.map.index_bytes()
            grid._control = None


def test_a_cheaper_cell_lowers_the_estimate():
    grid = Grid(costs=np.full((60, 60), 100))
    assert grid.distance((30, 0), (30, 59)) == 5900
    for col in range(60):
        grid.update((10, col), costs=0)
    assert grid.distance((30, 0), (30, 59)) == 3900


def test_a_route_is_drawn_on_the_map_that_it_was_found_on():
    grid = Grid([[0, 1, 0], [0, 0, 0]], costs=[[1, 1, 1], [1, 5, 1]])
    route, picture = grid.route((0, 0), (0, 2)), grid.route((0, 0), (0, 2))._repr_svg_()
    grid.update([(0, 1), (1, 1)], walls=[False, True], costs=2)
    assert route._repr_svg_() == picture
    assert pickle.loads(pickle.dumps(grid)).distance((0, 0), (0, 2)) == 3


@pytest.mark.parametrize("costs", [None, np.ones((151, 151))], ids=["moves", "costs"])
def test_a_query_on_another_thread_sees_all_of_an_update_or_none(costs):
    walls = boards.serpentine(151, 151, 1)
    doors, ends, states = [(1, 40), (147, 90)], ((0, 0), (150, 75)), ([True, False], [False, True])
    grid, stop, seen, allowed = Grid(walls, costs=costs), threading.Event(), [], set()
    for shut in states:
        grid.update(doors, walls=shut)
        allowed.add(grid.distance(*ends))

    def ask():
        while not stop.is_set():
            route = grid.field(ends[0]).route(ends[1])
            seen.extend([grid.distance(*ends), len(route.moves), *grid.distance_many([ends[0]], [ends[1]]).tolist()])

    askers = [threading.Thread(target=ask) for _ in range(2)]
    for asker in askers:
        asker.start()
    turn = 0
    while len(seen) < 300 and all(asker.is_alive() for asker in askers):
        grid.update(doors, walls=states[(turn := turn + 1) % 2])
    stop.set()
    for asker in askers:
        asker.join()
    assert len(seen) >= 300
    assert set(seen) <= allowed


def test_no_update_is_lost_while_another_thread_makes_the_map_afresh():
    grid, stop = Grid(np.zeros((600, 600))), threading.Event()

    def rebuild():
        while not stop.is_set():
            with grid._ground.map:  # As if a query were running.
                grid.update(np.s_[599, :], walls=False)

    rebuilder = threading.Thread(target=rebuild)
    rebuilder.start()
    cells = [(row, col) for row in range(3) for col in range(100)]
    for cell in cells:
        grid.update(cell, walls=True)
        time.sleep(0)
    stop.set()
    rebuilder.join()
    assert not grid.fits(cells).any()


@pytest.mark.parametrize(
    ("cells", "changes", "cause"),
    [
        ((0, 0), {}, "needs walls=, costs= or both"),
        ([(0, 1), (2, 0)], {"walls": True}, r"cell \(2, 0\)"),
        ([(0, 1), (-1, 0)], {"walls": True}, r"cell \(-1, 0\)"),
        ((0, 1, 0), {"walls": True}, "cell"),
        ([(0, 1), (1, 1)], {"walls": [True] * 3}, "walls"),
        ((0, 1), {"walls": "no"}, "walls must be a number"),
        ((0, 1), {"walls": math.nan}, "masked or NaN"),
        ([(0, 1), (1, 1)], {"walls": [True, False], "costs": [2, -1]}, "costs has -1"),
        (np.s_[:, 1:], {"costs": [[2, 2], [2, -3]]}, r"costs has -3 at \(1, 2\)"),
        (np.s_[:, 1:], {"costs": [1, 2, 3]}, r"shape \(2, 2\), not shape \(3,\)"),
        (np.s_[:, 1:, :], {"walls": True}, "3 parts, but the map has 2 axes"),
        (np.s_[0.5:2, :], {"walls": True}, "rows of cells must be a slice or a whole number"),
        (np.s_[:, ::0], {"walls": True}, "columns has a step of 0"),
        (np.s_[[0, 1], :], {"walls": True}, "rows of cells must be a slice"),
        (np.s_[2, :], {"walls": True}, "row 2 is off the map"),
        (np.ones((3, 2), bool), {"walls": True}, r"mask of cells has shape \(3, 2\), but the map has \(2, 3\)"),
        (np.ones((2, 3)), {"walls": True}, "must hold bools"),
        (np.ma.array(np.ones((2, 3), bool), mask=np.eye(2, 3)), {"walls": True}, "masked values"),
        (np.eye(2, 3, dtype=bool), {"costs": np.ones((2, 3))}, "one for each of 2 cells"),
        ({(0, 1), (1, 1)}, {"walls": [True, False]}, "a set has no order"),
        ((0, 1), {"costs": {"U": 2}}, "without a dict"),
        ((0, 1), {"costs": math.nan}, "costs has nan"),
        ((0, 1), {"costs": 1.5}, "whole numbers"),
        ((0, 1), {"costs": math.inf}, "walls=True"),
        ([(0, 1), (1, 1)], {"costs": [2, 2**61]}, "could overflow"),
    ],
)
def test_a_refused_update_changes_nothing(cells, changes, cause):
    grid = Grid(costs=[[1, 2, 3], [4, 5, 6]])
    with pytest.raises(BoardError, match=cause):
        grid.update(cells, **changes)
    assert grid.distances((0, 0)).tolist() == [[0, 2, 5], [4, 7, 11]]


@pytest.mark.parametrize(
    ("costs", "new", "cause"),
    [
        (None, 2, "only a grid that was made with costs"),
        ({"U": [[1, 1]]}, 2, "give a dict"),
        ({"U": [[1, 1]]}, {"up": 2}, "names the move 'up'"),
        ({"U": [[1, 1]], "R": [[1, 1]]}, {"R": 5, "U": -1}, r"costs\['U'\] has -1"),
    ],
)
def test_new_costs_take_the_form_of_the_old(costs, new, cause):
    grid = Grid([[0, 0]], costs=costs)
    with pytest.raises(BoardError, match=cause):
        grid.update((0, 1), costs=new)
    assert grid.distance((0, 0), (0, 1)) == 1


def test_a_new_cost_under_a_wall_may_be_anything():
    grid = Grid(costs=np.ones((2, 3)))
    grid.update(np.s_[0, 1:], walls=[True, False], costs=[math.nan, 2])
    assert grid.distance((0, 0), (0, 2)) == 5


def test_a_wall_over_a_bad_cost_is_lifted_only_with_a_new_cost():
    grid = Grid([[0, 1, 0]], costs=[[1, math.nan, 1]])
    with pytest.raises(BoardError, match="nan"):
        grid.update((0, 1), walls=False)
    grid.update((0, 1), walls=False, costs=2)
    assert grid.distance((0, 0), (0, 2)) == 3
