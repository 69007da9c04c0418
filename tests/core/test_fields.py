"""Every member of a Field, and of a stack of them, against the reference."""

import math
import pickle

import numpy as np
import pytest
from core import boards
from core.cost_problems import PRICES, WALKERS, as_dict, assert_replays_at_its_cost, problems, same, set_up
from core.harness import as_given, with_pose
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from fastgrid import BoardError, Grid, Move, Piece, field_many, pieces
from fastgrid._core.base.call import VECTOR_WIDTHS, Control
from fastgrid._core.maps.stacks import fill_stack
from fastgrid._core.maps.states import parse
from fastgrid.reference import _grid as plain

HEADS = st.sampled_from([None, None, [0, 7, 3], [0.25, 0, 900.5], [5, 5, 10**13]])
ARRAYS = ("distances", "nearest", "directions")


@settings(max_examples=500)
@given(problems(), boards.RNGS, st.booleans(), HEADS)
def test_distances_agree_with_the_reference(problem, rng, reverse, initial):
    grid, piece, walls, options, pick = set_up(problem, rng)
    sources = pick(3)
    expected = plain.distances(walls, piece, sources, reverse=reverse, initial=initial, **options)
    field = as_dict(grid.distances(sources, reverse=reverse, initial=initial))
    assert field == {state: same(type(field.get(state, 0))(cost)) for state, cost in expected.items()}
    limit = sorted(field.values())[len(field) // 2]
    twin = pickle.loads(pickle.dumps(grid))
    near = as_dict(twin.distances(sources, reverse=reverse, initial=initial, limit=limit))
    assert near == {state: cost for state, cost in field.items() if cost <= limit or state in near}
    rounding_of_prices = limit * grid._ground.precision
    assert max(near.values()) == same(limit) or 0 < max(near.values()) - limit <= rounding_of_prices


@settings(max_examples=500)
@given(problems(), boards.RNGS, st.booleans(), HEADS, st.sampled_from([None, 0.1, 0.7]))
def test_the_other_members_agree_with_the_distances(problem, rng, reverse, initial, share):
    grid, piece, walls, options, pick = set_up(problem, rng)
    sources, query = pick(3), {"reverse": reverse, "initial": initial}
    if share is not None:
        costs = sorted(as_dict(grid.distances(sources, **query)).values())
        query["limit"] = costs[int(share * len(costs))]
    field, expected = grid.field(sources, **query), as_dict(grid.distances(sources, **query))
    routes = {state: field.route(as_given(piece, state)) for state in pick(6)}
    assert sorted(map(with_pose, field.reached.tolist())) == sorted(expected)
    assert as_dict(field.distances) == expected
    nearest, directions = as_dict(field.nearest), as_dict(field.directions)
    assert nearest.keys() == expected.keys()
    assert expected.keys() - set(sources) <= directions.keys() <= expected.keys()
    for state, route in routes.items():
        mask = field.route_mask(as_given(piece, state))
        assert (route is None) == (state not in expected) == (not mask.any())
        if route is None:
            continue
        states = [with_pose(step) for step in route.states]
        assert (states[0], states[-1])[:: -1 if reverse else 1] == (sources[nearest[state]], state)
        assert route.cost == expected[state]
        assert_replays_at_its_cost(route, walls, piece, options, initial[nearest[state]] if initial else 0)
        assert [piece.moves[directions[step]].name for step in (states[:-1] if reverse else states[1:])] == route.moves
        assert set(map(tuple, np.argwhere(mask).tolist())) == {step[:2] for step in states}
    twins = [pickle.loads(pickle.dumps(grid.field(sources, **query)))]
    for bits in VECTOR_WIDTHS:
        grid._control = Control(vector_bits=bits)
        twins.append(grid.field(sources, **query))
    assert all(np.array_equal(getattr(twin, name), getattr(field, name)) for twin in twins for name in ARRAYS)


def test_a_state_without_a_pose_means_its_nearest():
    field = Grid(np.zeros((4, 4)), pieces.log()).field((1, 1, 1))
    assert field.route((2, 2)).states[-1] == (2, 2, 1)


@settings(max_examples=300)
@given(
    boards.RNGS,
    boards.PIECES | st.sampled_from(WALKERS),
    st.sampled_from([(1, 1), (3, 9), (12, 12), (16, 16), (33, 31), (5, 70)]),
    st.sampled_from([None, None, *PRICES]),
    st.fixed_dictionaries({"charge": st.sampled_from(["end", "mean"]), "reverse": st.booleans()}),
)
def test_a_stack_agrees_with_its_single_maps(rng, piece, shape, kind, options):
    walls = np.stack([boards.clutter(rng, *shape, density) for density in rng.choice([0, 0.1, 0.3], 19)])
    costs = None if kind is None else PRICES[kind](rng, walls.shape)
    grids = [
        Grid(one, piece, costs=None if kind is None else costs[index], charge=options["charge"])
        for index, one in enumerate(walls)
    ]
    cells = np.argwhere(np.ones(shape))
    fitting = {index: cells[fits] for index, grid in enumerate(grids) if (fits := grid.fits(cells)).any()}
    assume(fitting)
    sources, goals = (np.array([rng.choice(choices) for choices in fitting.values()]) for _ in range(2))
    kept = list(fitting)
    stack = field_many(
        sources, walls=walls[kept], costs=None if kind is None else costs[kept], piece=piece, workers=2, **options
    )
    routes, masks = stack.route(goals), stack.route_mask(goals)
    for place, index in enumerate(kept):
        single = grids[index].field(sources[place], reverse=options["reverse"])
        assert stack.distances.dtype == single.distances.dtype
        assert all(np.array_equal(getattr(stack, name)[place], getattr(single, name)) for name in ARRAYS)
        assert sorted(stack.reached[stack.reached[:, 0] == place, 1:].tolist()) == sorted(single.reached.tolist())
        assert np.array_equal(masks[place], single.route_mask(goals[place]))
        route = single.route(goals[place])
        assert (routes[place] and (routes[place].states, routes[place].cost)) == (route and (route.states, route.cost))


UNEVEN = Piece(
    [[(0, 0)]],
    [Move(str(shift), shift=shift, cost=cost) for cost, shift in enumerate([(0, 1), (1, 0), (-1, 1), (0, -1)], 1)],
)


@pytest.mark.parametrize("charge", ["end", "mean"])
@pytest.mark.parametrize("reverse", [False, True])
@pytest.mark.parametrize("piece", [pieces.POINT, pieces.KING, pieces.OCTILE, UNEVEN, pieces.rectangle(1, 2)])
@pytest.mark.parametrize("dtype", [np.uint8, np.int64, np.float32])
def test_small_maps_with_prices_give_the_same_side_by_side_as_alone(dtype, piece, reverse, charge):
    """Among ordinary maps are some with free cells, some with huge prices, and some whose routes turn very often."""
    rng, shape = np.random.default_rng(0), (39, 9)
    walls = np.stack([boards.clutter(rng, *shape, density) for density in rng.choice([0, 0.2, 0.4], 29)])
    walls[[4, 20]] = boards.serpentine(*shape, 1)
    walls[:, 0, :2] = 0
    costs = rng.uniform(1, 9, walls.shape).astype(dtype)
    costs[7, ::2] = 0
    costs[11, 1:] *= dtype(20 if dtype is np.uint8 else 10**14 + 1)
    walls, costs = walls[:, ::-1], costs[:, ::-1]
    stack = field_many((38, 0), walls=walls, costs=costs, piece=piece, reverse=reverse, charge=charge, workers=1)
    for index in range(len(walls)):
        single = Grid(walls[index], piece, costs=costs[index], charge=charge).field((38, 0), reverse=reverse)
        assert all(np.array_equal(getattr(stack, name)[index], getattr(single, name)) for name in ARRAYS)


def test_a_large_stack_does_not_depend_on_the_workers():
    costs = np.random.default_rng(0).integers(0, 4, (5000, 9, 9))
    one, three = (field_many((4, 4), costs=costs, workers=workers) for workers in (1, 3))
    assert all(np.array_equal(getattr(one, name), getattr(three, name)) for name in ARRAYS)
    assert np.array_equal(one.distances[-1], Grid(costs=costs[-1]).distances((4, 4)))


def test_a_stack_with_prices_needs_no_links():
    prices = np.random.default_rng(0).uniform(1, 9, (9, 6, 7))
    scratch, distances = Grid(costs=np.ones((6, 7)))._ground.map, np.empty(prices.shape)
    assert fill_stack(scratch, None, prices, parse([(0, 0)]), 0, False, distances, False, None, None) == len(prices)
    assert np.array_equal(distances, [Grid(costs=costs).distances((0, 0)) for costs in prices])


def test_an_empty_stack_gives_empty_arrays():
    field = field_many((0, 0), walls=np.zeros((0, 3, 4)))
    assert (field.directions.shape, field.route_mask((1, 1)).shape, field.route((1, 1))) == ((0, 3, 4), (0, 3, 4), [])


@pytest.mark.parametrize(
    ("role", "value", "cause"),
    [
        ("costs", -1, "costs has -1 at"),
        ("costs", math.nan, "costs has nan at"),
        ("costs", math.inf, "source .* does not fit"),
        ("costs", 1e308, "the costs could overflow"),
        ("walls", 1, "source .* does not fit"),
        ("walls", math.nan, "walls"),
    ],
)
def test_an_error_in_a_stack_names_the_first_bad_map(role, value, cause):
    stack = np.full((9000, 4, 4), float(role == "costs"))
    stack[[8500, 8900], 1, 2] = value
    with pytest.raises(BoardError, match=f"^map 8500: {cause}"):
        field_many((1, 2), workers=2, **{role: stack})


@pytest.mark.parametrize(
    ("sources", "arrays", "cause"),
    [
        ((0, 0), {}, "needs walls=, costs= or both"),
        ((0, 0), {"walls": np.zeros((3, 3))}, "walls"),
        ((0, 0), {"walls": np.zeros((2, 3, 3)), "costs": np.ones((2, 3, 4))}, "costs has shape"),
        ([(0, 0)] * 3, {"walls": np.zeros((2, 3, 3))}, "one for each of 2 maps, not 3"),
        ((0, 3), {"walls": np.zeros((2, 3, 3))}, r"source \(0, 3\)"),
        ((0, 0), {"costs": {"U": np.ones((2, 3, 3))}}, "make a Grid for each map"),
        ((0, 0), {"costs": np.ones((2, 3, 3)), "charge": "start"}, "charge must be"),
    ],
)
def test_a_bad_stack_is_refused(sources, arrays, cause):
    with pytest.raises(BoardError, match=cause):
        field_many(sources, **arrays)
