"""The robot as its top-left cell and an orientation, with each move written out."""

from collections import deque


def solution(board):
    n = len(board)

    def visit(r, c, upright):
        key = (r, c, upright)
        if key not in seen:
            seen.add(key)
            queue.append((r, c, upright, moves + 1))

    seen, queue = {(0, 0, False)}, deque([(0, 0, False, 0)])
    while queue:
        r, c, upright, moves = queue.popleft()
        if upright:
            if r == n - 2 and c == n - 1:
                return moves
            if r > 0 and not board[r - 1][c]:
                visit(r - 1, c, True)
            if r + 2 < n and not board[r + 2][c]:
                visit(r + 1, c, True)
            if c > 0 and not board[r][c - 1] and not board[r + 1][c - 1]:
                visit(r, c - 1, True)
                visit(r, c - 1, False)
                visit(r + 1, c - 1, False)
            if c + 1 < n and not board[r][c + 1] and not board[r + 1][c + 1]:
                visit(r, c + 1, True)
                visit(r, c, False)
                visit(r + 1, c, False)
        else:
            if r == n - 1 and c == n - 2:
                return moves
            if c > 0 and not board[r][c - 1]:
                visit(r, c - 1, False)
            if c + 2 < n and not board[r][c + 2]:
                visit(r, c + 1, False)
            if r > 0 and not board[r - 1][c] and not board[r - 1][c + 1]:
                visit(r - 1, c, False)
                visit(r - 1, c, True)
                visit(r - 1, c + 1, True)
            if r + 1 < n and not board[r + 1][c] and not board[r + 1][c + 1]:
                visit(r + 1, c, False)
                visit(r, c, True)
                visit(r, c + 1, True)
    return -1
