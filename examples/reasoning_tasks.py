"""A data set of log puzzles for a language model: prompts, a split that does not leak, and a reward for a reply.

Give a count and a seed. Prints one line of JSON for each task.
"""

import json
import re
import sys
import zlib
from collections.abc import Iterator

import fastgrid

PROMPT = """\
Move the log from the three cells marked B to the three marked E, in the fewest moves. 1 is a tree and 0 is free.
U, D, L and R slide the log one cell up, down, left and right. It may not cover a tree or leave the board.
T turns it 90 degrees about its middle, and needs the whole 3x3 square around the middle to be free.
The first line is the size of the board.

{board}
End your reply with a line such as "Answer: R D T"."""


def tasks(count: int, seed: int) -> Iterator[dict]:
    # With a detour, a model that ignores the trees gets the answer wrong.
    for solution in fastgrid.generate_solved("log", count, seed=seed, size=8, min_detour=4, unique=True):
        # The split depends on the key alone, so a board and its mirror images share one, whatever the seed.
        split = "test" if zlib.crc32(solution.key.encode()) % 10 == 0 else "train"
        prompt = PROMPT.format(board=solution.board)
        yield {"key": solution.key, "split": split, "prompt": prompt, "board": solution.board, "moves": solution.moves}


def reward(board: str, reply: str) -> float:
    """Give 1 for an optimal answer, less for a longer one, and 0 for any other reply. The last answer counts."""
    answers = re.findall(r"answer:(.*)", re.sub("[*`]", "", reply), re.IGNORECASE)
    verdict = fastgrid.check("log", board, answers[-1] if answers else "")
    return verdict.best / verdict.achieved if verdict.valid else 0.0


if __name__ == "__main__":
    for task in tasks(int(sys.argv[1]), int(sys.argv[2])):
        print(json.dumps(task))
