package judgeharness;

import java.io.IOException;
import java.util.*;
import org.junit.runner.*;
import org.junit.runner.manipulation.Filter;
import org.junit.runner.notification.*;

/** Runs JUnit 4. A case is Class.method, or Class.method#N for one set of parameters. */
public final class RunJUnit4 extends RunListener {
    private final Report report;
    private final Map<Description, String> cases = new HashMap<>();
    private final Map<String, Integer> counts = new HashMap<>();

    private RunJUnit4(Report report) {
        this.report = report;
    }

    public static void main(String[] args) {
        Report report = new Report(args);
        try {
            for (String name : report.classes) {
                new RunJUnit4(report).run(Class.forName(name, false, RunJUnit4.class.getClassLoader()));
            }
        } catch (Throwable error) {
            report.crash(error);
        }
        report.stop("done", "");
    }

    private void run(Class<?> test) throws Exception {
        Runner runner = Request.aClass(test).getRunner();
        select(runner.getDescription());
        if (!cases.isEmpty()) {
            new Filter() {
                public boolean shouldRun(Description node) { return !casesIn(node).isEmpty(); }
                public String describe() { return "the wanted cases"; }
            }.apply(runner);
        } else if (!runner.getClass().getSimpleName().equals("ErrorReportingRunner")) {
            return;
        }
        RunNotifier notifier = new RunNotifier();
        notifier.addListener(this);
        runner.run(notifier);
    }

    private void select(Description node) {
        node.getChildren().forEach(this::select);
        String name = node.getMethodName();
        if (name == null || name.equals("initializationError") || node.getAnnotation(org.junit.Ignore.class) != null) return;
        String method = node.getClassName() + "." + name.split("\\[")[0];
        String numbered = method + "#" + counts.merge(method, 1, Integer::sum);
        if (report.listing) {
            report.emit("case", numbered, node.getClassName() + "." + name);
        } else if (report.wanted.contains(method) || report.wanted.contains(numbered)) {
            cases.putIfAbsent(node, report.wanted.contains(method) ? method : numbered);
            report.expect(cases.get(node));
        }
    }

    private List<String> casesIn(Description node) {
        List<String> found = new ArrayList<>();
        if (cases.containsKey(node)) found.add(cases.get(node));
        for (Description child : node.getChildren()) found.addAll(casesIn(child));
        return found;
    }

    public void testStarted(Description test) throws IOException {
        report.start(cases.get(test));
    }

    public void testFinished(Description test) {
        report.pass(cases.get(test));
    }

    public void testFailure(Failure failure) {
        if (cases.isEmpty()) report.crash(failure.getException());
        for (String id : casesIn(failure.getDescription())) report.fail(id, failure.getException());
    }

    public void testAssumptionFailure(Failure failure) {
        casesIn(failure.getDescription()).forEach(report::skip);
    }
}
