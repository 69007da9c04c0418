"""The shark on a grid of fish, which each branch copies."""

STEPS = [(-1, 0), (-1, -1), (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1)]


def solution(board):
    n = len(board)

    def copied(sea):
        return [[list(fish) for fish in row] for row in sea]

    def swim(sea, number, shark):
        for r in range(n):
            for c in range(n):
                if sea[r][c][0] == number:
                    for turns in range(8):
                        way = (sea[r][c][1] + turns) % 8
                        nr, nc = r + STEPS[way][0], c + STEPS[way][1]
                        if 0 <= nr < n and 0 <= nc < n and (nr, nc) != shark:
                            sea[r][c][1] = way
                            sea[r][c], sea[nr][nc] = sea[nr][nc], sea[r][c]
                            return

    def hunt(sea, r, c):
        eaten, way = sea[r][c]
        sea[r][c][0] = 0
        for number in range(1, n * n + 1):
            swim(sea, number, (r, c))
        best = 0
        for distance in range(1, n):
            nr, nc = r + STEPS[way][0] * distance, c + STEPS[way][1] * distance
            if 0 <= nr < n and 0 <= nc < n and sea[nr][nc][0] > 0:
                best = max(best, hunt(copied(sea), nr, nc))
        return eaten + best

    return hunt([[[row[2 * c], row[2 * c + 1] - 1] for c in range(n)] for row in board], 0, 0)
