package judgeharness;

import java.io.IOException;
import java.util.*;
import org.junit.platform.engine.*;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.*;
import org.junit.platform.launcher.core.*;

/** Runs JUnit 5. A case is Class.method, or Class.method#N for one invocation of a parameterised or repeated test. */
public final class RunJUnit5 implements TestExecutionListener {
    private static final String INVOCATION = "/[test-template-invocation:#";

    private final Report report;
    /** The case of each selected node, by the node's unique id. */
    private final Map<String, String> cases = new LinkedHashMap<>();
    private final Set<String> hasRunTest = new HashSet<>();

    private RunJUnit5(Report report) {
        this.report = report;
    }

    public static void main(String[] args) {
        Report report = new Report(args);
        try {
            new RunJUnit5(report).run();
        } catch (Throwable error) {
            report.crash(error);
        }
        report.stop("done", "");
    }

    private void run() {
        Launcher launcher = LauncherFactory.create();
        List<DiscoverySelector> selectors = new ArrayList<>();
        for (String name : report.classes) selectors.add(DiscoverySelectors.selectClass(name));
        if (!report.listing) {
            TestPlan plan = launcher.discover(LauncherDiscoveryRequestBuilder.request().selectors(selectors).build());
            for (TestIdentifier root : plan.getRoots()) plan.getDescendants(root).forEach(this::select);
            selectors.clear();
            for (String node : cases.keySet()) selectors.add(DiscoverySelectors.selectUniqueId(node));
        }
        launcher.execute(LauncherDiscoveryRequestBuilder.request().selectors(selectors).build(), this);
    }

    private static String methodOf(TestIdentifier node) {
        TestSource source = node.getSource().orElse(null);
        if (!(source instanceof MethodSource)) return null;
        return ((MethodSource) source).getClassName() + "." + ((MethodSource) source).getMethodName();
    }

    private void select(TestIdentifier node) {
        for (String id : report.wanted) {
            String[] parts = id.split("#");
            if (!parts[0].equals(methodOf(node)) || parts.length > 1 && !node.getUniqueId().contains("[test-template:")) continue;
            cases.put(node.getUniqueId() + (parts.length > 1 ? INVOCATION + parts[1] + "]" : ""), id);
            report.expect(id);
        }
    }

    /** Lists the cases that the node is a part of, or that are a part of it. */
    private List<String> casesAround(TestIdentifier node) {
        List<String> found = new ArrayList<>();
        String own = node.getUniqueId() + "/";
        cases.forEach((other, id) -> {
            if (own.startsWith(other + "/") || other.startsWith(own)) found.add(id);
        });
        return found;
    }

    public void executionStarted(TestIdentifier node) {
        try {
            report.start(cases.get(node.getUniqueId()));
        } catch (IOException error) {
            report.crash(error);
        }
    }

    public void executionSkipped(TestIdentifier node, String reason) {
        casesAround(node).forEach(report::skip);
    }

    public void executionFinished(TestIdentifier node, TestExecutionResult result) {
        if (report.listing) {
            list(node, result);
            return;
        }
        String id = cases.get(node.getUniqueId());
        if (result.getStatus() == TestExecutionResult.Status.ABORTED) {
            casesAround(node).forEach(report::skip);
        } else if (result.getStatus() == TestExecutionResult.Status.FAILED) {
            for (String each : casesAround(node)) report.fail(each, result.getThrowable().orElse(new AssertionError()));
        } else if (node.isTest()) {
            hasRunTest.addAll(casesAround(node));
        }
        if (hasRunTest.contains(id)) report.pass(id);
    }

    private void list(TestIdentifier node, TestExecutionResult result) {
        String unique = node.getUniqueId(), method = methodOf(node);
        int at = unique.lastIndexOf(INVOCATION);
        if (node.isContainer() && result.getStatus() == TestExecutionResult.Status.FAILED) {
            report.crash(result.getThrowable().orElse(new AssertionError()));
        } else if (result.getStatus() == TestExecutionResult.Status.ABORTED || unique.contains("/[dynamic-")) {
            return;
        } else if (at >= 0) {
            String number = unique.substring(at + INVOCATION.length(), unique.length() - 1);
            report.emit("case", method + "#" + number, method + "[" + number + "]");
        } else if (node.isTest() || unique.contains("/[test-factory:")) {
            report.emit("case", method, method);
        }
    }
}
