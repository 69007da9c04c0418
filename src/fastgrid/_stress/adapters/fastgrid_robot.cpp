// Calls a robot `solution` as its judge does. The argument is the label for the answer.

#include <cstdio>
#include <type_traits>

// This comes before the solution, whose macros may redefine any word, even `int`.
template <class Answer, class Parameter>
int fastgrid_call(Answer (*solution)(Parameter), const char *label) {
    using Board = std::decay_t<Parameter>;
    int side, cell;
    if (std::scanf("%d", &side) != 1) return 2;
    Board board(side, typename Board::value_type(side));
    for (auto &row : board) {
        for (auto &&place : row) {
            if (std::scanf("%d", &cell) != 1) return 2;
            place = cell;
        }
    }
    long long answer = solution(board);
    std::printf("\n%s%lld\n", label, answer);
    return 0;
}

#define main fastgrid_leftover_main
#include "fastgrid_source.cpp"
#undef main

signed main(signed, char **fastgrid_arguments) { return fastgrid_call(solution, fastgrid_arguments[1]); }
