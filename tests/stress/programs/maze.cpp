#include <iostream>
#include <set>
#include <string>
#include <utility>

int main() {
    std::string rows[8];
    for (auto &row : rows) std::cin >> row;
    auto is_free = [&](int row, int col, int time) {
        return row >= 0 && row < 8 && col >= 0 && col < 8 && (row < time || rows[row - time][col] == '.');
    };
    std::set<std::pair<int, int>> alive{{7, 0}};
    for (int time = 0; time < 8; time++) {
        for (auto [row, col] : std::exchange(alive, {})) {
            for (int near_row : {row - 1, row, row + 1}) {
                for (int near_col : {col - 1, col, col + 1}) {
                    if (is_free(near_row, near_col, time) && is_free(near_row, near_col, time + 1)) {
                        alive.insert({near_row, near_col});
                    }
                }
            }
        }
    }
    std::cout << !alive.empty() << '\n';
}
