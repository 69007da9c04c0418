"""The log with each move written out, and a test of only the cells that it enters."""

from collections import deque

AROUND = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]


def solution(board):
    n = len(board)
    free = [[cell in ("0", "B", "E") for cell in row] for row in board]

    def find(mark):
        r, c = divmod("".join(board).index(mark), n)
        if c + 1 < n and board[r][c + 1] == mark:
            return r, c + 1, 0
        return r + 1, c, 1

    start, goal = find("B"), find("E")
    queue, moves = deque([start]), {start: 0}
    while queue:
        r, c, upright = state = queue.popleft()
        onward = []
        if upright:
            if r > 1 and free[r - 2][c]:
                onward.append((r - 1, c, 1))
            if r + 2 < n and free[r + 2][c]:
                onward.append((r + 1, c, 1))
            if c > 0 and free[r - 1][c - 1] and free[r][c - 1] and free[r + 1][c - 1]:
                onward.append((r, c - 1, 1))
            if c + 1 < n and free[r - 1][c + 1] and free[r][c + 1] and free[r + 1][c + 1]:
                onward.append((r, c + 1, 1))
        else:
            if c > 1 and free[r][c - 2]:
                onward.append((r, c - 1, 0))
            if c + 2 < n and free[r][c + 2]:
                onward.append((r, c + 1, 0))
            if r > 0 and free[r - 1][c - 1] and free[r - 1][c] and free[r - 1][c + 1]:
                onward.append((r - 1, c, 0))
            if r + 1 < n and free[r + 1][c - 1] and free[r + 1][c] and free[r + 1][c + 1]:
                onward.append((r + 1, c, 0))
        if 0 < r < n - 1 and 0 < c < n - 1 and all(free[r + dr][c + dc] for dr, dc in AROUND):
            onward.append((r, c, 1 - upright))
        for other in onward:
            if other == goal:
                return moves[state] + 1
            if other not in moves:
                moves[other] = moves[state] + 1
                queue.append(other)
    return 0
