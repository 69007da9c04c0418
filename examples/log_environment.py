"""A Gymnasium environment for the log, which tells the best moves at every step.

It needs `pip install gymnasium`. Run it to watch an expert play one episode; import it to get "Log-v0".
"""

from typing import Any

import gymnasium
import numpy as np

import fastgrid

MOVES = ("U", "D", "L", "R", "T")


class LogEnvironment(gymnasium.Env):
    """Every action costs 1, and an illegal one leaves the log where it is. The planes are the trees, log and goal."""

    metadata = {"render_modes": ["ansi"], "render_fps": 4}  # noqa: RUF012

    def __init__(self, size: int = 8, min_detour: int = 2, render_mode: str | None = None) -> None:
        self.size, self.min_detour, self.render_mode = size, min_detour, render_mode
        self.action_space = gymnasium.spaces.Discrete(len(MOVES))
        self.observation_space = gymnasium.spaces.Box(0, 1, (size, size, 3), np.uint8)

    def reset(self, *, seed: int | None = None, options: dict | None = None) -> tuple[np.ndarray, dict]:
        super().reset(seed=seed)
        board_seed = self.np_random.integers(2**63)
        board = fastgrid.generate("log", seed=board_seed, size=self.size, min_detour=self.min_detour)
        self.position = fastgrid.play("log", board)
        return np.asarray(self.position), self._info()

    def step(self, action: int) -> tuple[np.ndarray, float, bool, bool, dict]:
        if MOVES[action] in self.position.moves:
            self.position = self.position.after(MOVES[action])
        return np.asarray(self.position), -1.0, self.position.finished, False, self._info()

    def render(self) -> str:
        return str(self.position)

    def _info(self) -> dict[str, Any]:
        return {
            "action_mask": as_mask(self.position.moves),
            "best_actions": as_mask(self.position.best_moves),
            "moves_left": self.position.best - self.position.achieved,
        }


def as_mask(moves: list[str]) -> np.ndarray:
    return np.array([move in moves for move in MOVES], np.int8)


gymnasium.register("Log-v0", LogEnvironment, max_episode_steps=200)

if __name__ == "__main__":
    environment = gymnasium.make("Log-v0", render_mode="ansi")
    _, info = environment.reset(seed=1)
    print(environment.render())
    finished = False
    while not finished:
        action = environment.action_space.sample(info["best_actions"])
        _, _, finished, _, info = environment.step(action)
        print(f"\n{environment.render()}")
