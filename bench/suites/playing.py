"""Stepping through a game."""

import random
from functools import partial
from typing import Any

import numpy as np

import fastgrid
from bench.race import Entrant, check, race
from bench.skipping import require
from bench.suites import Options
from bench.table import Lead, Seconds, Table

SIDES = (8, 1000)
STEPS = 250  # MiniGrid ends an episode after 256.
SPOT_CHECKED = 10
ROOM_ACTIONS = 3  # Turn left, turn right and go forward.


def playing(options: Options) -> Table:
    """a step of play against a step of MiniGrid"""
    rng = random.Random(options.seed)
    room = require("minigrid.envs").EmptyEnv(size=8)
    actions = [rng.randrange(ROOM_ACTIONS) for _ in range(STEPS)]
    caption = "One random step of a log, with `best` read, against one random step in MiniGrid's empty 8x8 room."
    table = Table(caption, ["board", "step", "with planes", "MiniGrid", "MiniGrid / step"])
    for side in SIDES:
        board = fastgrid.generate("log", seed=options.seed, size=side, family="open", solvable=True)
        start = fastgrid.play("log", board)
        moves = _random_moves(start, rng)
        bests = _step_log(start, moves)
        check("play", bests[:SPOT_CHECKED], _bests_by_solving(start, moves[:SPOT_CHECKED]))
        ours = [
            Entrant("step", partial(_step_log, start, moves)),
            Entrant("with planes", partial(_step_log, start, moves, planes=True)),
        ]
        step, with_planes = race(ours, bests).values()
        # The room is another game, so its answers are checked only against its own first run.
        (theirs,) = race([Entrant("MiniGrid", partial(_step_room, room, actions))]).values()
        table.rows.append([f"{side}x{side}", Seconds(step), Seconds(with_planes), Seconds(theirs), Lead(theirs / step)])
    return table


def _random_moves(position: fastgrid.Position, rng: random.Random) -> list[str]:
    moves = []
    for _ in range(STEPS):
        moves.append(rng.choice(position.moves))
        position = position.after(moves[-1])
    return moves


def _step_log(position: fastgrid.Position, moves: list[str], *, planes: bool = False) -> list[int]:
    bests = []
    for move in moves:
        position = position.after(move)
        bests.append(position.best)
        if planes:
            np.asarray(position)
    return bests


def _bests_by_solving(position: fastgrid.Position, moves: list[str]) -> list[int]:
    """Search afresh after each move, from where the planes show the log."""
    bests = []
    for made, move in enumerate(moves, start=1):
        position = position.after(move)
        trees, log, goal = np.moveaxis(np.asarray(position), -1, 0)
        bests.append(made + fastgrid.Grid(trees, fastgrid.pieces.log()).distance(_state(log), _state(goal)))
    return bests


def _state(plane: np.ndarray) -> tuple[int, int, int]:
    (first_row, _), (row, col), _ = np.argwhere(plane).tolist()
    return row, col, int(row != first_row)


def _step_room(room: Any, actions: list[int]) -> list[int]:  # noqa: ANN401
    room.reset(seed=0)
    return [room.step(action)[0]["direction"] for action in actions]
