"""Searches that serve any game, as they only play its moves. Each answers for every state that a game can reach."""

from collections import defaultdict, deque
from collections.abc import Callable
from functools import cache
from typing import Any, TypeAlias

from fastgrid._rules.game import Game, State

# Takes a state, and returns what optimal play from there adds to `Game.achieved`, or None if there is no way.
Oracle: TypeAlias = Callable[[Any], int | None]


def fewest_moves(game: Game[State]) -> Oracle:
    """Find every state of a game that has finitely many, and search back from those in which it is finished."""
    earlier: dict[State, list[State]] = defaultdict(list, {game.start: []})
    waiting = deque([game.start])
    while waiting:
        state = waiting.popleft()
        for onward in game.steps(state).values():
            if onward not in earlier:
                waiting.append(onward)
            earlier[onward].append(state)

    moves_left = {state: 0 for state in earlier if game.unfinished(state) is None}
    waiting.extend(moves_left)
    while waiting:
        state = waiting.popleft()
        for previous in earlier[state]:
            if previous not in moves_left:
                moves_left[previous] = moves_left[state] + 1
                waiting.append(previous)
    return moves_left.get


def highest_score(game: Game[State]) -> Oracle:
    """Try every line of a game that is played for a score, and that ends when no move is left."""

    @cache
    def score_left(state: State) -> int:
        score = game.achieved(state, 0)
        finals = [game.achieved(onward, 1) + score_left(onward) for onward in game.steps(state).values()]
        return max(finals, default=score) - score

    return score_left
