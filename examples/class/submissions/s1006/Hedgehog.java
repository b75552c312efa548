import java.util.*;

public class Solution {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int rows = in.nextInt(), columns = in.nextInt();
        char[][] map = new char[rows][];
        Deque<int[]> queue = new ArrayDeque<>();
        for (int r = 0; r < rows; r++) {
            map[r] = in.next().toCharArray();
            for (int c = 0; c < columns; c++) {
                if (map[r][c] == '*') queue.addFirst(new int[] {r, c, 0});
                if (map[r][c] == 'S') queue.addLast(new int[] {r, c, 0});
            }
        }
        int[] steps = {0, 1, 0, -1, 0};
        for (int[] at; (at = queue.poll()) != null; ) {
            for (int d = 0; d < 4; d++) {
                int r = at[0] + steps[d], c = at[1] + steps[d + 1];
                if (r < 0 || c < 0 || r >= rows || c >= columns) continue;
                if (map[r][c] == 'D' && map[at[0]][at[1]] == 'S') {
                    System.out.println(at[2] + 1);
                    return;
                }
                if (map[r][c] == '.') {
                    map[r][c] = map[at[0]][at[1]];
                    queue.add(new int[] {r, c, at[2] + 1});
                }
            }
        }
        System.out.println("KAKTUS");
    }
}
