// Calls a robot `solution` as its judge does. The argument is the label for the answer.

#include <stdio.h>
#include <stdlib.h>

static size_t fastgrid_side;

// This comes before the solution, whose macros may redefine any word.
static int **fastgrid_board(void) {
    int side;
    if (scanf("%d", &side) != 1) exit(2);
    int **board = malloc(side * sizeof *board);
    for (int row = 0; row < side; row++) {
        board[row] = malloc(side * sizeof **board);
        for (int col = 0; col < side; col++) {
            if (scanf("%d", &board[row][col]) != 1) exit(2);
        }
    }
    fastgrid_side = side;
    return board;
}

#define main fastgrid_leftover_main
#include "fastgrid_source.c"
#undef main

signed main(signed fastgrid_count, char **fastgrid_arguments) {
    void *fastgrid_rows = fastgrid_board();
    signed fastgrid_answer = solution(fastgrid_rows, fastgrid_side, fastgrid_side);
    printf("\n%s%d\n", fastgrid_arguments[1], fastgrid_answer);
    return 0;
}
