#include <stdio.h>

char rows[8][9];
int alive[9][8][8];

int is_free(int row, int col, int time) { return row < time || rows[row - time][col] == '.'; }

int main(void) {
    int escapes = 0;
    for (int row = 0; row < 8; row++) scanf("%8s", rows[row]);
    alive[0][7][0] = 1;
    for (int time = 0; time < 8; time++) {
        for (int from = 0; from < 64; from++) {
            for (int step = 0; step < 9 && alive[time][from / 8][from % 8]; step++) {
                int row = from / 8 + step / 3 - 1, col = from % 8 + step % 3 - 1;
                if (row < 0 || row > 7 || col < 0 || col > 7) continue;
                alive[time + 1][row][col] = is_free(row, col, time) && is_free(row, col, time + 1);
                if (time == 7) escapes |= alive[8][row][col];
            }
        }
    }
    printf("%d\n", escapes);
}
