package judgeharness;

import java.io.*;
import java.nio.charset.StandardCharsets;
import java.util.*;

/** Reports cases to the judge. The arguments and the events are described in package suite. */
final class Report {
    private static final InputStream STEPS = new FileInputStream(FileDescriptor.in);
    private static final OutputStream EVENTS = new FileOutputStream(FileDescriptor.err);
    private static final String LIBRARY = "(java|jdk|sun|junit|org\\.junit|org\\.hamcrest|judgeharness)\\..*";

    final boolean listing;
    final String[] classes;
    final Set<String> wanted;
    private final String token;
    /** How many of each case's invocations have yet to pass. A case that has ended is absent. */
    private final Map<String, Integer> pending = new HashMap<>();
    private final Set<String> started = new HashSet<>();

    Report(String[] args) {
        token = args[0];
        listing = args[1].equals("list");
        classes = args[2].split(" ");
        wanted = new LinkedHashSet<>(Arrays.asList(args).subList(3, args.length));
        resetStreams();
        emit("ready", "", "");
    }

    /** Gives the next case streams that an earlier one cannot have closed. */
    private static void resetStreams() {
        System.setIn(new ByteArrayInputStream(new byte[0]));
        System.setOut(new PrintStream(new OutputStream() {
            public void write(int b) {}
            public void write(byte[] b, int from, int length) {}
        }));
        System.setErr(new PrintStream(EVENTS) {
            public void close() {}
        });
    }

    void emit(String kind, String id, String text) {
        long micros = ProcessHandle.current().info().totalCpuDuration().map(d -> d.toNanos() / 1000).orElse(0L);
        text = text.substring(0, Math.min(text.length(), 1200)).replace('\n', '\013');
        String line = String.join("\t", "\n".concat(token), kind, id, Long.toString(micros), text.concat("\n"));
        try {
            EVENTS.write(line.getBytes(StandardCharsets.UTF_8));
        } catch (IOException e) {
            Runtime.getRuntime().halt(1);
        }
    }

    void stop(String kind, String text) {
        emit(kind, "", text);
        Runtime.getRuntime().halt(0);
    }

    void expect(String id) {
        pending.merge(id, 1, Integer::sum);
    }

    void start(String id) throws IOException {
        if (!pending.containsKey(id)) return;
        resetStreams();
        if (started.add(id)) STEPS.read();
        emit("start", id, "");
    }

    void pass(String id) {
        if (pending.containsKey(id) && pending.merge(id, -1, Integer::sum) == 0) end("pass", id, "");
    }

    void skip(String id) {
        end("fail", id, "the case was skipped, and so has not passed");
    }

    void fail(String id, Throwable error) {
        if (error instanceof OutOfMemoryError) crash(error);
        if (error instanceof AssertionError) {
            end("fail", id, error.getMessage() == null ? "an assertion failed" : error.getMessage());
        } else {
            end("error", id, describe(error));
        }
    }

    /** Ends the run for an error outside the cases, or one that leaves the virtual machine unfit for more. */
    void crash(Throwable error) {
        if (error instanceof OutOfMemoryError) stop("memory", "java.lang.OutOfMemoryError");
        stop("abort", describe(error));
    }

    private void end(String kind, String id, String text) {
        if (pending.remove(id) != null) emit(kind, id, text);
    }

    /** Names an exception, and the last line of the submission that it passed. */
    private String describe(Throwable error) {
        if (error instanceof ExceptionInInitializerError && error.getCause() != null) error = error.getCause();
        String text = error.getClass().getSimpleName() + (error.getMessage() == null ? "" : ": " + error.getMessage());
        for (StackTraceElement frame : error.getStackTrace()) {
            String outer = frame.getClassName().split("\\$")[0];
            if (!outer.matches(LIBRARY) && (listing || !Arrays.asList(classes).contains(outer))) {
                return text + " (" + frame.getFileName() + ", line " + frame.getLineNumber() + ")";
            }
        }
        return text;
    }
}
