"""The maze with the time in the state, and walls that are looked up where they began."""

from collections import deque

STEPS = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 0), (0, 1), (1, -1), (1, 0), (1, 1)]


def solution(board):
    n = len(board)
    seen, queue = set(), deque([(n - 1, 0, 0)])
    while queue:
        r, c, time = queue.popleft()
        if r < time:
            return 1
        for dr, dc in STEPS:
            nr, nc = r + dr, c + dc
            if nr < 0 or nr >= n or nc < 0 or nc >= n:
                continue
            if nr - time >= 0 and board[nr - time][nc] == "#":
                continue
            if nr - time - 1 >= 0 and board[nr - time - 1][nc] == "#":
                continue
            key = (nr, nc, time)
            if key not in seen:
                seen.add(key)
                queue.append((nr, nc, time + 1))
    return 0
