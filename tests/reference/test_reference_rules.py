import json
from math import inf, sqrt

import pytest

from fastgrid import reference
from fastgrid.pieces import OCTILE, POINT, ROBOT, Move, Piece, log
from fastgrid.reference import _moving
from fastgrid.reference._grid import distances, move_cost, successors

ANSWERS = {
    "log": reference.log_moves,
    "robot": reference.robot_moves,
    "maze": reference.maze_escape,
    "statues": reference.maze_escape,
    "shark": reference.shark_score,
}


def walls(text):
    return [[cell == "#" for cell in row] for row in text.split()]


def test_published_answers(data_dir):
    lines = (data_dir / "cases" / "published.jsonl").read_text(encoding="utf-8").splitlines()
    cases = [case for case in map(json.loads, lines) if case["problem"] in ANSWERS]
    assert {case["problem"] for case in cases} == set(ANSWERS)
    for case in cases:
        expected = {"WIN": True, "LOSE": False}.get(case["expected"], case["expected"])
        assert ANSWERS[case["problem"]](case["input"]) == expected, case["source"]


def test_log_turn_needs_the_corners_free():
    assert reference.log_moves(["B00", "B00", "B00", "EEE"]) == 4
    assert reference.log_moves(["B01", "B00", "B00", "EEE"]) == 4
    assert reference.log_moves(["B00", "B01", "B00", "EEE"]) == 0
    assert reference.log_moves(["B00", "B00", "B01", "EEE"]) == 0


def test_robot_pivot_needs_the_swept_corner_free():
    assert reference.robot_moves(["00", "00"]) == 1
    assert reference.robot_moves(["00", "10"]) == -1
    assert reference.robot_moves(["00"]) == 0


def test_maze_player_may_wait_and_squeeze_but_not_swap_with_a_wall():
    assert reference.maze_escape(["#.", ".#"])
    assert not reference.maze_escape(["#", "."])
    assert reference.maze_escape([".#", ".#", ".#"])


def test_shark_passes_over_fish_and_goes_home_at_the_edge():
    assert reference.shark_score([[1, 1, 2, 1]]) == 1
    assert reference.shark_score([[1, 7, 2, 1]]) == 3
    # The two fish swap twice and both face outwards or back, so the best line eats the far one first.
    assert reference.shark_score([[1, 7, 2, 7, 3, 7]]) == 6


def test_robot_has_four_pivots_in_each_pose():
    moves = dict(successors(walls(".... .... ...."), ROBOT, (1, 1, 0)))
    assert list(moves) == ["U", "D", "L", "R", "PLU", "PLD", "PRU", "PRD"]
    assert moves["PRU"] == (0, 2, 1)


def test_log_piece_gives_the_samples_answer():
    assert distances(walls("...## ..... ..... ##... ....."), log(), [(1, 0, 1)])[4, 1, 0] == 9


def test_reverse_follows_one_way_moves_backwards():
    piece = Piece([[(0, 0)]], [Move("R", shift=(0, 1))])
    assert distances(walls("..."), piece, [(0, 1, 0)]) == {(0, 1, 0): 0, (0, 2, 0): 1}
    assert distances(walls("..."), piece, [(0, 1, 0)], reverse=True) == {(0, 1, 0): 0, (0, 0, 0): 1}


def test_pose_walls_bar_covering_but_not_sweeping():
    piece = Piece([[(0, 0)], [(0, 0)]], [Move("J", shift=(0, 2), sweep=[(0, 1)]), Move("F", to_pose=1)])
    assert list(successors(walls("..."), piece, (0, 0, 0), pose_walls={0: walls(".#."), 1: walls("#..")})) == [
        ("J", (0, 2, 0))
    ]
    assert list(successors(walls(".#."), piece, (0, 0, 0))) == [("F", (0, 0, 1))]


def test_state_itself_stays_on_the_board():
    piece = Piece([[(0, 1)]], [Move("L", shift=(0, -1))])
    assert list(successors(walls(".."), piece, (0, 0, 0))) == []


def along_a_row(piece=POINT, sources=((0, 0, 0),), **options):
    least = distances(walls("...."), piece, sources, **options)
    return [least.get((0, col, 0)) for col in range(4)]


def test_a_move_pays_where_it_lands_and_the_start_is_free():
    piece = Piece([[(0, 0)]], [Move("R", shift=(0, 1), cost=2), Move("L", shift=(0, -1))])
    assert along_a_row(piece, costs=[[7, 1, 0, 5]]) == [0, 2, 2, 12]
    assert along_a_row(piece, costs=[[7, 1, 0, 5]], reverse=True) == [0, 7, 8, 8]
    assert along_a_row(piece, costs={"L": [[7, 1, 0, 5]]}) == [0, 2, 4, 6]
    assert move_cost(piece, (0, 2, 0), "R", costs=[[7, 1, 0, 5]]) == 10


def test_infinity_is_a_wall_for_all_moves_but_only_bars_one():
    jumper = Piece([[(0, 0)]], [Move("J", shift=(0, 2), sweep=[(0, 1)], cost=0)])
    assert along_a_row(jumper, costs=[[1, inf, 1, 1]]) == [0, None, None, None]
    assert along_a_row(jumper, costs={"J": [[1, inf, 1, 1]]}) == [0, None, 0, None]
    assert along_a_row(jumper, costs={"J": [[1, 1, inf, 1]]}) == [0, None, None, None]


def test_move_walls_bar_one_move_from_landing():
    assert along_a_row(move_walls={"R": walls("#.#.")}) == [0, 1, None, None]
    assert along_a_row(move_walls={"R": walls("#.#.")}, reverse=True) == [0, 1, 2, 3]


def test_head_costs_count_towards_a_limit_that_may_be_reached():
    ends = [(0, 0, 0), (0, 3, 0)]
    assert along_a_row(sources=ends, initial=[1, 9]) == [1, 2, 3, 4]
    assert along_a_row(sources=ends, initial=[1, 3], limit=2) == [1, 2, None, None]


def test_octile_cuts_no_corner():
    assert distances(walls(".. .."), OCTILE, [(0, 0, 0)])[1, 1, 0] == sqrt(2)
    assert distances(walls(".# .."), OCTILE, [(0, 0, 0)])[1, 1, 0] == 2


@pytest.mark.parametrize(
    ("options", "steps"),
    [
        ({}, 2),
        ({"start_time": 1}, 3),
        ({"start_time": 1, "wait": False}, None),
        ({"start_time": 1, "repeat": False}, 2),
        ({"collision": "both"}, None),
    ],
)
def test_moving_walls_follow_their_options(options, steps):
    frames = [walls(".#."), walls("...")]
    assert _moving.distance(frames, POINT, {(0, 0, 0)}, {(0, 2, 0)}, **options) == steps
