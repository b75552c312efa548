// A breadth-first search that records the hour at which each square is first reached.
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.StreamTokenizer;
import java.util.ArrayDeque;

public class Solution {
    // Directions go clockwise from up, so the opposite of d is d ^ 2. Bit d of a pipe opens that way.
    private static final int[] DR = {-1, 0, 1, 0};
    private static final int[] DC = {0, 1, 0, -1};
    private static final int[] OPENINGS = {0b0000, 0b1111, 0b0101, 0b1010, 0b0011, 0b0110, 0b1100, 0b1001};
    private static final StreamTokenizer IN = new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));

    public static void main(String[] args) throws IOException {
        StringBuilder out = new StringBuilder();
        int cases = nextInt();
        for (int n = 1; n <= cases; n++) {
            int rows = nextInt(), cols = nextInt(), row = nextInt(), col = nextInt(), lastHour = nextInt();
            int[][] pipes = new int[rows + 2][cols + 2];
            for (int r = 1; r <= rows; r++) {
                for (int c = 1; c <= cols; c++) pipes[r][c] = OPENINGS[nextInt()];
            }
            out.append('#').append(n).append(' ').append(count(pipes, row + 1, col + 1, lastHour)).append('\n');
        }
        System.out.print(out);
    }

    private static int count(int[][] pipes, int row, int col, int lastHour) {
        int[][] hour = new int[pipes.length][pipes[0].length];
        ArrayDeque<int[]> queue = new ArrayDeque<>();
        hour[row][col] = 1;
        queue.add(new int[] {row, col});
        int squares = 0;
        for (; !queue.isEmpty(); squares++) {
            int[] at = queue.poll();
            int r = at[0], c = at[1];
            for (int d = 0; d < 4 && hour[r][c] < lastHour; d++) {
                int nr = r + DR[d], nc = c + DC[d];
                if (hour[nr][nc] == 0 && opens(pipes[r][c], d) && opens(pipes[nr][nc], d ^ 2)) {
                    hour[nr][nc] = hour[r][c] + 1;
                    queue.add(new int[] {nr, nc});
                }
            }
        }
        return squares;
    }

    private static boolean opens(int pipe, int direction) {
        return (pipe >> direction & 1) == 1;
    }

    private static int nextInt() throws IOException {
        IN.nextToken();
        return (int) IN.nval;
    }
}
