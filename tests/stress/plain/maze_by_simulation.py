"""The maze a second at a time: every player steps, and then every wall drops."""

DOWN = [0, -1, -1, 0, 1, 1, 1, 0, -1]
RIGHT = [0, 0, 1, 1, 1, 0, -1, -1, -1]


def solution(board):
    n = len(board)
    walls = [[cell == "#" for cell in row] for row in board]
    players = [(n - 1, 0)]
    for _ in range(n):
        onward = set()
        for r, c in players:
            for way in range(9):
                nr, nc = r + DOWN[way], c + RIGHT[way]
                if 0 <= nr < n and 0 <= nc < n and not walls[nr][nc]:
                    onward.add((nr, nc))
        for r in range(n - 1, -1, -1):
            for c in range(n):
                if walls[r][c]:
                    walls[r][c] = False
                    if r + 1 < n:
                        walls[r + 1][c] = True
        players = [(r, c) for r, c in onward if not walls[r][c]]
    return bool(players)
