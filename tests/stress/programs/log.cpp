#include <array>
#include <iostream>
#include <queue>
#include <string>
#include <vector>

using State = std::array<int, 3>;  // Row, column, and whether the log is upright.

int side;
std::vector<std::string> rows;
int reached[50][50][2];  // One more than the number of moves.

bool is_free(int row, int col) { return row >= 0 && row < side && col >= 0 && col < side && rows[row][col] != '1'; }

bool fits(int row, int col, int upright) {
    return is_free(row, col) && is_free(row - upright, col - !upright) && is_free(row + upright, col + !upright);
}

State find(char mark) {
    for (int row = 0;; row++) {
        int col = static_cast<int>(rows[row].find(mark));
        if (col >= 0) return rows[row][col + 1] == mark ? State{row, col + 1, 0} : State{row + 1, col, 1};
    }
}

int fewest_moves() {
    std::queue<State> queue;
    auto visit = [&](State state, int count) {
        auto [row, col, upright] = state;
        if (!fits(row, col, upright) || reached[row][col][upright]) return;
        reached[row][col][upright] = count;
        queue.push(state);
    };
    State goal = find('E');
    for (visit(find('B'), 1); !queue.empty(); queue.pop()) {
        auto [row, col, upright] = queue.front();
        int count = reached[row][col][upright];
        if (queue.front() == goal) return count - 1;
        for (int step : {-1, 1}) {
            visit({row + step, col, upright}, count + 1);
            visit({row, col + step, upright}, count + 1);
        }
        if (fits(row - 1, col, 0) && fits(row, col, 0) && fits(row + 1, col, 0)) visit({row, col, !upright}, count + 1);
    }
    return 0;
}

int main() {
    std::cin >> side;
    rows.resize(side);
    for (auto &row : rows) std::cin >> row;
    std::cout << fewest_moves() << '\n';
}
