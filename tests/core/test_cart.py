"""The cart's cells, against a dense sampling of its motion that shares no geometry with it."""

import math

import numpy as np
import pytest

from fastgrid import BoardError, Grid, pieces

CARTS = [(1, 1, 8), (3, 1, 4), (2, 2, 16), (5, 3, 8), (4.3, 2.6, 16), (1.2, 6.7, 4), (0.3, 0.2, 16)]
MOMENTS, SPACING = 60, 0.04


def angles_of(cart):
    return [math.atan2(-move.shift[0], move.shift[1]) for move in cart.moves if move.name == "F"]


def sampled(length, width, angle, turn=0, shift=(0, 0)):
    """The cells under points of the rectangle, at many moments of its motion."""
    along, across = (np.linspace(-side / 2, side / 2, int(side / SPACING) + 2) for side in (length, width))
    # A cell is either crossed by the outline, or large enough to hold one of the sparse inner points.
    lattices = [(along, across[[0, -1]]), (along[[0, -1]], across), (along[::10], across[::10])]
    points = np.concatenate([np.add.outer(x, 1j * y).ravel() for x, y in lattices])
    time = np.linspace(0, 1, MOMENTS if turn or any(shift) else 1)[:, None]
    places = points * np.exp(1j * (angle + turn * time)) + time * complex(shift[1], -shift[0])
    covered = np.zeros((41, 41), bool)
    covered[np.rint(20 - places.imag).astype(int), np.rint(20 + places.real).astype(int)] = True
    return set(map(tuple, (np.argwhere(covered) - 20).tolist()))


def assert_covers(cells, length, width, *motion):
    """No cell is missed, and none is listed that a slightly larger cart would miss."""
    assert sampled(length - 1e-6, width - 1e-6, *motion) <= cells <= sampled(length + 0.06, width + 0.06, *motion)


@pytest.mark.parametrize(("length", "width", "headings"), CARTS)
def test_cart_covers_what_it_overlaps_at_rest_and_on_the_way(length, width, headings):
    cart = pieces.cart(length, width, headings=headings, reverse=True)
    angles = angles_of(cart)
    for cells, angle in zip(cart.poses, angles, strict=True):
        assert_covers(set(cells), length, width, angle)
    for move in cart.moves:
        start, end = move.from_pose, move.from_pose if move.to_pose is None else move.to_pose
        landed = {(row + move.shift[0], col + move.shift[1]) for row, col in cart.poses[end]}
        turn = math.remainder(angles[end] - angles[start], math.tau)
        assert_covers(landed | set(move.sweep), length, width, angles[start], turn, move.shift)


@pytest.mark.parametrize("headings", [4, 8, 16])
def test_headings_go_anticlockwise_from_the_right_and_a_drive_costs_its_length(headings):
    cart = pieces.cart(2, 1, headings=headings, turn_cost=7, reverse=True)
    assert np.mod(angles_of(cart), math.tau) == pytest.approx(np.arange(headings) * math.tau / headings, abs=0.08)
    for pose in range(headings):
        moves = {move.name: move for move in cart.moves if move.from_pose == pose}
        down, right = moves["F"].shift
        assert math.gcd(down, right) == 1
        assert moves["B"].shift == (-down, -right)
        assert moves["F"].cost == moves["B"].cost == pytest.approx(math.hypot(down, right))
        assert (moves["CCW"].to_pose, moves["CW"].to_pose) == ((pose + 1) % headings, (pose - 1) % headings)
        assert moves["CCW"].cost == moves["CW"].cost == 7


def test_touching_a_cell_is_not_covering_it():
    assert pieces.cart(3, 1).poses[0] == ((0, -1), (0, 0), (0, 1))
    assert len(pieces.cart(2.1 / 0.3, 1).poses[0]) == 7
    assert len(pieces.cart(2, 2).poses[0]) == 9


def test_cart_backs_out_of_a_dead_end_only_with_reverse():
    corridor, start, goal = [[0] * 6], (0, 4, 0), (0, 1)
    assert Grid(corridor, pieces.cart(3, 1, headings=4)).distance(start, goal) is None
    assert repr(Grid(corridor, pieces.cart(3, 1, headings=4, reverse=True)).distance(start, goal)) == "3"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        *[({"length": bad}, "a cart's length") for bad in (0, -1, 256, math.nan, "3", None)],
        ({"width": math.inf}, "a cart's width"),
        *[({"headings": bad}, "headings must be") for bad in (6, 32, 8.0, "8")],
        ({"turn_cost": -1}, "turn_cost"),
    ],
)
def test_a_bad_cart_is_refused(options, message):
    with pytest.raises(BoardError, match=message):
        pieces.cart(**{"length": 3, "width": 2} | options)
