// A function alone, as the judge wants it.
#include <array>
#include <queue>
#include <vector>

using State = std::array<int, 3>;  // The top-left cell, and whether the robot is upright.

int solution(std::vector<std::vector<int>> board) {
    int side = static_cast<int>(board.size());
    auto is_free = [&](int row, int col) { return row >= 0 && row < side && col >= 0 && col < side && !board[row][col]; };
    auto fits = [&](int row, int col, int upright) { return is_free(row, col) && is_free(row + upright, col + !upright); };
    std::vector<int> reached(2 * side * side);  // One more than the number of moves.
    std::queue<State> queue;
    auto visit = [&](int row, int col, int upright, int count) {
        if (!fits(row, col, upright) || reached[2 * (row * side + col) + upright]) return;
        reached[2 * (row * side + col) + upright] = count;
        queue.push({row, col, upright});
    };
    for (visit(0, 0, 0, 1); !queue.empty(); queue.pop()) {
        auto [row, col, upright] = queue.front();
        int count = reached[2 * (row * side + col) + upright];
        if (row + upright == side - 1 && col + !upright == side - 1) return count - 1;
        for (int step : {-1, 1}) {
            visit(row + step, col, upright, count + 1);
            visit(row, col + step, upright, count + 1);
            // The robot can pivot to a side exactly when it could slide there.
            if (!fits(row + step * !upright, col + step * upright, upright)) continue;
            for (int end : {0, 1}) {
                if (upright) visit(row + end, col - (step < 0), 0, count + 1);
                else visit(row - (step < 0), col + end, 1, count + 1);
            }
        }
    }
    return -1;
}
