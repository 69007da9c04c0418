import java.util.*;

class Solution {
    int[][] walls;
    int[][][] reached = new int[100][100][2];
    Queue<int[]> queue = new ArrayDeque<>();

    boolean isFree(int row, int col) {
        return row >= 0 && row < walls.length && col >= 0 && col < walls.length && walls[row][col] == 0;
    }

    boolean fits(int row, int col, int upright) {
        return isFree(row, col) && isFree(row + upright, col + 1 - upright);
    }

    void visit(int row, int col, int upright, int count) {
        if (!fits(row, col, upright) || reached[row][col][upright] > 0) return;
        reached[row][col][upright] = count;
        queue.add(new int[] {row, col, upright});
    }

    public int solution(int[][] board) {
        walls = board;
        for (visit(0, 0, 0, 1); !queue.isEmpty(); queue.remove()) {
            int row = queue.peek()[0], col = queue.peek()[1], upright = queue.peek()[2], lying = 1 - upright;
            int count = reached[row][col][upright];
            if (row + upright == board.length - 1 && col + lying == board.length - 1) return count - 1;
            for (int step : new int[] {-1, 1}) {
                visit(row + step, col, upright, count + 1);
                visit(row, col + step, upright, count + 1);
                for (int end = 0; end < 2 && fits(row + step * lying, col + step * upright, upright); end++) {
                    int back = Math.min(step, 0);
                    visit(row + upright * end + lying * back, col + lying * end + upright * back, lying, count + 1);
                }
            }
        }
        return -1;
    }
}
