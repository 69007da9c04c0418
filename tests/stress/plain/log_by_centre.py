"""The log as a centre and an orientation, with a test of the bounds before each look at the board."""

from collections import deque

STEPS = [(-1, 0), (1, 0), (0, -1), (0, 1)]


def solution(board):
    n = len(board)

    def find(mark):
        cells = [(r, c) for r in range(n) for c in range(n) if board[r][c] == mark]
        return cells[1][0], cells[1][1], cells[0][0] != cells[1][0]

    def fits(r, c, upright):
        if upright:
            if r < 1 or r >= n - 1 or c < 0 or c >= n:
                return False
            return board[r - 1][c] != "1" and board[r][c] != "1" and board[r + 1][c] != "1"
        if r < 0 or r >= n or c < 1 or c >= n - 1:
            return False
        return board[r][c - 1] != "1" and board[r][c] != "1" and board[r][c + 1] != "1"

    def can_turn(r, c):
        for nr in range(r - 1, r + 2):
            for nc in range(c - 1, c + 2):
                if not (0 <= nr < n and 0 <= nc < n) or board[nr][nc] == "1":
                    return False
        return True

    def visit(r, c, upright, moves):
        key = (r, c, upright)
        if key not in seen:
            seen.add(key)
            queue.append((r, c, upright, moves))

    seen, queue, goal = set(), deque(), find("E")
    visit(*find("B"), 0)
    while queue:
        r, c, upright, moves = queue.popleft()
        if r == goal[0] and c == goal[1] and upright == goal[2]:
            return moves
        for dr, dc in STEPS:
            if fits(r + dr, c + dc, upright):
                visit(r + dr, c + dc, upright, moves + 1)
        if can_turn(r, c):
            visit(r, c, not upright, moves + 1)
    return 0
