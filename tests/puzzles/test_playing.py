"""Positions against `check`, which replays and solves in the core, and against a plain count."""

import copy
import math
import pickle
import random
from collections import Counter

import numpy as np
import pytest
from cli.running import fastgrid as command
from puzzles.knight import Knight

from fastgrid import BoardError, check, generate, play, solve
from fastgrid._puzzles import PUZZLES

LOG = ["B0011", "B0000", "B0000", "11000", "EEE00"]
SIZES = {
    "log": [(1, 7), (4, 4), (5, 7), (8, 8)],
    "robot": [(1, 2), (2, 2), (5, 5), (6, 8)],
    "maze": [(1, 1), (1, 5), (5, 1), (2, 2), (3, 9), (9, 3), (8, 8)],
    "shark": [(1, 1), (1, 6), (4, 4), (4, 5)],
    "knight": [(3, 3), (5, 6)],
}


@pytest.fixture(autouse=True)
def _with_an_added_puzzle(monkeypatch):
    monkeypatch.setitem(PUZZLES, "knight", Knight())


def boards(puzzle):
    for size in SIZES[puzzle]:
        for seed in range(6):
            has_way = seed % 3 != 0 or puzzle == "shark" or min(size) < 3
            yield generate(puzzle, seed=seed, size=size, solvable=has_way)


def plain_fewest(position):
    """(best, count), by making every move from every position of a level. It never reads `best`."""
    level = Counter([position])
    for _ in range(80):
        if arrivals := sum(lists for place, lists in level.items() if place.finished):
            return next(iter(level)).achieved, arrivals
        onward = Counter()
        for place, lists in level.items():
            for move in place.moves:
                onward[place.after(move)] += lists
        level = onward
    return None, 0


def final_scores(position):
    if not position.moves:
        return [position.achieved]
    return [score for move in position.moves for score in final_scores(position.after(move))]


def plain_best(puzzle, position):
    if puzzle != "shark":
        return plain_fewest(position)
    scores = final_scores(position)
    return max(scores), scores.count(max(scores))


@pytest.mark.parametrize("puzzle", SIZES)
def test_a_random_walk_agrees_with_check(puzzle):
    rng = random.Random(1)
    for board in boards(puzzle):
        position, moves = play(puzzle, board), []
        assert position.best == check(puzzle, board, None).best
        for _ in range(12):
            verdict = check(puzzle, board, moves)
            assert (verdict.valid, verdict.played) == (position.finished, len(moves))
            assert verdict.achieved in (None, position.achieved)
            for move in PUZZLES[puzzle].game.move_names:
                tried = check(puzzle, board, [*moves, move])
                assert (tried.played > len(moves)) == (move in position.moves)
                if move not in position.moves:
                    with pytest.raises(ValueError, match="illegal") as refusal:
                        position.after(move)
                    assert str(refusal.value) == tried.reason

            ending, rest = position, []
            while ending.best_moves:
                rest.append(rng.choice(ending.best_moves))
                ending = ending.after(rest[-1])
            assert check(puzzle, board, moves + rest).achieved == position.best
            if not position.moves:
                break
            moves.append(rng.choice(position.moves))
            position = position.after(moves[-1])


@pytest.mark.parametrize("puzzle", SIZES)
def test_best_and_count_agree_with_a_plain_search(puzzle):
    rng, outcomes = random.Random(2), set()
    for board in boards(puzzle):
        position = play(puzzle, board)
        for _ in range(3):
            assert (position.best, position.count) == plain_best(puzzle, position)
            keeping = [move for move in position.moves if position.after(move).best == position.best]
            assert position.best_moves == ([] if position.best is None else keeping)
            outcomes.add(position.best is None)
            if position.moves:
                position = position.after(rng.choice(position.moves))
    assert outcomes == ({False} if puzzle == "shark" else {False, True})


@pytest.mark.parametrize("size", [(40, 40), (150, 9), (9, 300)])
def test_a_large_maze_has_the_best_that_solve_finds(size):
    for seed in range(8):
        board = generate("maze", seed=seed, size=size)
        assert play("maze", board).best == check("maze", board, None).best


def test_count_is_exact_past_64_bits():
    rows = ["BBB" + "0" * 47, *["0" * 50] * 48, "0" * 47 + "EEE"]
    assert play("log", rows).count == math.comb(49 + 47, 47) > 2**64


def test_count_follows_a_list_longer_than_python_can_recurse():
    assert play("log", ["BBB" + "0" * 5000 + "EEE"]).count == 1


def test_a_board_is_searched_once(monkeypatch):
    searches, oracle = [], PUZZLES["log"].oracle
    monkeypatch.setattr(type(PUZZLES["log"]), "oracle", lambda _, game: searches.append(game) or oracle(game))
    position = play("log", LOG)
    assert searches == []
    while not position.finished:
        position = copy.deepcopy(position.after(position.best_moves[0]))
    assert (position.best, position.count, len(searches)) == (9, 1, 1)


def test_a_position_never_changes():
    rows = LOG.copy()
    position = play("log", rows)
    rows[0] = "B1111"
    position.moves.clear()
    position.after("R")
    np.asarray(position).fill(0)
    with pytest.raises(AttributeError):
        position.achieved = 3
    assert (position.moves, position.achieved, position.best, np.asarray(position).sum()) == (["R"], 0, 9, 10)


@pytest.mark.parametrize("puzzle", SIZES)
def test_a_pickled_position_goes_on(puzzle):
    start = play(puzzle, PUZZLES[puzzle].samples[0])
    position = start.after(start.best_moves[0])
    loaded = pickle.loads(pickle.dumps(position))
    assert len({loaded, position, start}) == 2
    assert (str(loaded), loaded.best, loaded.count) == (str(position), position.best, position.count)


def test_positions_on_different_boards_differ():
    assert play("log", ["BBB", "000", "EEE"]) != play("log", ["BBB", "010", "EEE"])


@pytest.mark.parametrize("puzzle", SIZES)
def test_a_position_draws_itself_as_show_does(puzzle, monkeypatch):
    monkeypatch.setattr("fastgrid._draw.screen.can_show_arrows", lambda encoding: True)
    board = PUZZLES[puzzle].samples[0]
    frames = command("solve", puzzle, "--show", stdin=board).out.rstrip("\n").split("\n\n")[1:]
    positions = [play(puzzle, board)]
    for move in solve(puzzle, board).moves:
        positions.append(positions[-1].after(move))
    assert list(map(str, positions)) == frames
    assert "After 1 move" in positions[1]._repr_svg_()


def test_planes_hold_the_walls_the_piece_and_the_goal():
    position = play("maze", [".#", "..", ".."]).after("U")
    planes = np.asarray(position)
    assert planes.dtype == np.uint8
    assert [np.argwhere(planes[..., plane]).tolist() for plane in range(3)] == [[[1, 1]], [[1, 0]], [[0, 1]]]
    assert not np.asarray(position.after("U").after("W").after("W"))[..., 0].any()


def test_the_sharks_planes_hold_numbers_directions_and_the_shark():
    assert np.asarray(play("shark", "1 7 2 3")).tolist() == [[[0, 7, 1], [2, 3, 0]]]


def test_a_move_may_be_spelled_as_in_check():
    position = play("log", LOG)
    assert position.after("r") == position.after("→") == position.after("R")
    assert play("shark", "1 7 2 3").after(1).achieved == 3


def test_bad_input_names_its_cause():
    with pytest.raises(BoardError, match="has no E"):
        play("log", ["BBB"])
    with pytest.raises(ValueError, match="not a puzzle"):
        play("chess", LOG)
    with pytest.raises(ValueError, match="it is several moves"):
        play("log", LOG).after("RT")
    huge = play("maze", [".."] * 100_000).after("U")
    with pytest.raises(BoardError, match="too large to find the best"):
        _ = huge.best
