import java.io.*;

public class FirstLine {
    public static void main(String[] args) throws IOException {
        if (args.length != 2) System.exit(2);
        try (var from = new BufferedReader(new FileReader(args[0])); var to = new PrintWriter(args[1])) {
            to.println(from.readLine().toUpperCase()); // Wrong: it copies only one line.
        }
    }
}
