import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

public class Upper {
    public static void main(String[] args) throws IOException {
        if (args.length != 2) {
            System.err.println("usage: Upper FROM TO");
            System.exit(2);
        }
        Files.writeString(Path.of(args[1]), Files.readString(Path.of(args[0])).toUpperCase());
    }
}
