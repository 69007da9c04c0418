"""The shark with a table of where each fish is, and a stack of hunts to go on with."""

DOWN = [-1, -1, 0, 1, 1, 1, 0, -1]
RIGHT = [0, -1, -1, -1, 0, 1, 1, 1]


def solution(board):
    n = len(board)
    fish = {board[r][2 * c]: (r, c, board[r][2 * c + 1] - 1) for r in range(n) for c in range(n)}
    best, stack = 0, [(fish, board[0][0], 0)]
    while stack:
        fish, eaten, score = stack.pop()
        fish = dict(fish)
        r1, c1, heading = fish.pop(eaten)
        score += eaten
        best = max(best, score)
        numbers = {(r, c): number for number, (r, c, _) in fish.items()}
        for number in sorted(fish):
            r, c, way = fish[number]
            for _ in range(8):
                nr, nc = r + DOWN[way], c + RIGHT[way]
                if nr < 0 or nr >= n or nc < 0 or nc >= n or (nr == r1 and nc == c1):
                    way = way + 1 if way < 7 else 0
                    continue
                other = numbers.get((nr, nc))
                if other:
                    fish[other] = (r, c, fish[other][2])
                numbers[r, c], numbers[nr, nc] = other, number
                fish[number] = (nr, nc, way)
                break
        for distance in [1, 2, 3]:
            other = numbers.get((r1 + DOWN[heading] * distance, c1 + RIGHT[heading] * distance))
            if not other:
                continue
            stack.append((fish, other, score))
    return best
