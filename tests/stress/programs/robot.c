#include <stddef.h>

static int **walls, side, reached[100][100][2], queue[20000][3], queued;

static int is_free(int row, int col) { return row >= 0 && row < side && col >= 0 && col < side && !walls[row][col]; }

static int fits(int row, int col, int upright) { return is_free(row, col) && is_free(row + upright, col + !upright); }

static void visit(int row, int col, int upright, int count) {
    if (!fits(row, col, upright) || reached[row][col][upright]) return;
    reached[row][col][upright] = count;
    queue[queued][0] = row, queue[queued][1] = col, queue[queued++][2] = upright;
}

int solution(int** board, size_t board_rows, size_t board_cols) {
    walls = board, side = board_rows;
    visit(0, 0, 0, 1);
    for (int next = 0; next < queued; next++) {
        int row = queue[next][0], col = queue[next][1], upright = queue[next][2], count = reached[row][col][upright];
        if (row + upright == side - 1 && col + !upright == side - 1) return count - 1;
        for (int step = -1; step < 2; step += 2) {
            visit(row + step, col, upright, count + 1);
            visit(row, col + step, upright, count + 1);
            for (int end = 0; end < 2 && fits(row + step * !upright, col + step * upright, upright); end++) {
                visit(row + (upright ? end : -(step < 0)), col + (upright ? -(step < 0) : end), !upright, count + 1);
            }
        }
    }
    return -1;
}
