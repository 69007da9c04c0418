// The robot's judge calls a function instead of running a program. `fastgrid stress robot solution.cpp` does that too.
// To choose the compiler and its flags yourself, link this file, which gives the function a main:
//
//     g++ -O2 solution.cpp examples/robot_adapter.cpp -o robot
//     fastgrid stress robot -- ./robot

#include <iostream>
#include <vector>

int solution(std::vector<std::vector<int>> board);

int main() {
    std::size_t side = 0;
    std::cin >> side;
    std::vector<std::vector<int>> board(side, std::vector<int>(side));
    for (auto &row : board) {
        for (int &cell : row) std::cin >> cell;
    }
    if (!std::cin) {
        std::cerr << "expected a side N, then N rows of N numbers\n";
        return 2;
    }
    std::cout << solution(board) << '\n';
}
