"""The robot as a pair of cells, on a board with a frame of walls."""

from collections import deque

STEPS = [(-1, 0), (1, 0), (0, -1), (0, 1)]


def solution(board):
    n = len(board)
    walls = [[1] * (n + 2), *([1, *row, 1] for row in board), [1] * (n + 2)]

    def onward(r1, c1, r2, c2):
        states = []
        for dr, dc in STEPS:
            if not walls[r1 + dr][c1 + dc] and not walls[r2 + dr][c2 + dc]:
                states.append((r1 + dr, c1 + dc, r2 + dr, c2 + dc))
        if r1 == r2:
            for side in [-1, 1]:
                if not walls[r1 + side][c1] and not walls[r2 + side][c2]:
                    states.append((r1, c1, r1 + side, c1))
                    states.append((r2, c2, r2 + side, c2))
        else:
            for side in [-1, 1]:
                if not walls[r1][c1 + side] and not walls[r2][c2 + side]:
                    states.append((r1, c1, r1, c1 + side))
                    states.append((r2, c2, r2, c2 + side))
        return states

    seen, queue = set(), deque([((1, 1, 1, 2), 0)])
    while queue:
        state, moves = queue.popleft()
        for r1, c1, r2, c2 in onward(*state):
            if (r1, c1) == (n, n) or (r2, c2) == (n, n):
                return moves + 1
            key = frozenset([(r1, c1), (r2, c2)])
            if key not in seen:
                seen.add(key)
                queue.append(((r1, c1, r2, c2), moves + 1))
    return -1
