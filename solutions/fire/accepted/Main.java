// One queue, fire first, over a maze framed by zeros that stand for the outside.
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.StringTokenizer;

public class Main {
    private static final BufferedReader IN = new BufferedReader(new InputStreamReader(System.in));
    private static StringTokenizer tokens = new StringTokenizer("");

    public static void main(String[] args) throws IOException {
        int cases = Integer.parseInt(next());
        for (int n = 1; n <= cases; n++) {
            int rows = Integer.parseInt(next());
            int width = Integer.parseInt(next()) + 2;
            char[] maze = new char[(rows + 2) * width];
            for (int r = 1; r <= rows; r++) {
                next().getChars(0, width - 2, maze, r * width + 1);
            }
            System.out.println("Case " + n + ": " + escape(maze, width));
        }
    }

    private static String escape(char[] maze, int width) {
        int[] queue = new int[maze.length];
        int[] moves = {-width, width, -1, 1};
        int head = 0, tail = 0, jane = 0;
        for (int i = 0; i < maze.length; i++) {
            if (maze[i] == 'F') queue[tail++] = i;
            if (maze[i] == 'J') jane = i;
        }
        queue[tail++] = jane;
        for (int minute = 1; head < tail; minute++) {
            for (int end = tail; head < end; head++) {
                int at = queue[head];
                for (int move : moves) {
                    if (maze[at + move] == '.') {
                        maze[at + move] = maze[at];
                        queue[tail++] = at + move;
                    } else if (maze[at + move] == 0 && maze[at] == 'J') {
                        return Integer.toString(minute);
                    }
                }
            }
        }
        return "IMPOSSIBLE";
    }

    private static String next() throws IOException {
        while (!tokens.hasMoreTokens()) tokens = new StringTokenizer(IN.readLine());
        return tokens.nextToken();
    }
}
