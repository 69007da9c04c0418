#include <algorithm>
#include <array>
#include <iostream>

struct Fish {
    int number, direction;  // Number 0 is an empty cell.
};
using Sea = std::array<Fish, 16>;

// The cell at a distance, or -1 if that is off the board.
int ahead(int cell, int direction, int distance) {
    static const int down[] = {0, -1, -1, 0, 1, 1, 1, 0, -1}, right[] = {0, 0, -1, -1, -1, 0, 1, 1, 1};
    int row = cell / 4 + down[direction] * distance, col = cell % 4 + right[direction] * distance;
    return row >= 0 && row < 4 && col >= 0 && col < 4 ? row * 4 + col : -1;
}

int hunt(Sea sea, int shark) {
    Fish eaten = sea[shark];
    sea[shark].number = 0;
    for (int number = 1; number <= 16; number++) {
        int cell = 0, target;
        while (cell < 16 && sea[cell].number != number) cell++;
        if (cell == 16) continue;
        int &direction = sea[cell].direction;
        while ((target = ahead(cell, direction, 1)) < 0 || target == shark) direction = direction % 8 + 1;
        std::swap(sea[cell], sea[target]);
    }
    int best = 0;
    for (int distance : {1, 2, 3}) {
        int target = ahead(shark, eaten.direction, distance);
        if (target >= 0 && sea[target].number) best = std::max(best, hunt(sea, target));
    }
    return eaten.number + best;
}

int main() {
    Sea sea;
    for (Fish &fish : sea) std::cin >> fish.number >> fish.direction;
    std::cout << hunt(sea, 0) << '\n';
}
