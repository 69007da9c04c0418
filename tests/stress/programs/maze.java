import java.util.*;

public class Main {
    static String[] rows = new String[8];

    static boolean escapes(int row, int col, int time, Set<List<Integer>> seen) {
        if (!isFree(row, col, time) || !seen.add(List.of(row, col, time))) return false;
        for (int step = 0; step < 9; step++) {
            int nearRow = row + step / 3 - 1, nearCol = col + step % 3 - 1;
            if (time == 8 || isFree(nearRow, nearCol, time) && escapes(nearRow, nearCol, time + 1, seen)) return true;
        }
        return false;
    }

    static boolean isFree(int row, int col, int time) {
        return row >= 0 && row < 8 && col >= 0 && col < 8 && (row < time || rows[row - time].charAt(col) == '.');
    }

    public static void main(String[] args) {
        Scanner input = new Scanner(System.in);
        for (int row = 0; row < 8; row++) rows[row] = input.next();
        System.out.println(escapes(7, 0, 0, new HashSet<>()) ? 1 : 0);
    }
}
