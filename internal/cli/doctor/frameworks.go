package doctor

import (
	"context"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/parallel"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

const (
	javaOne  = "class One { static int one() { return 1; } }\n"
	javaTest = "public class OneTest { @Test public void one() { assertEquals(1, One.one()); } }\n"
)

// frameworkTrials each have a right submission, and a test file with one case.
var frameworkTrials = []struct {
	name, detail     string
	framework        problems.Framework
	submission, test problems.File
	// caseID is what [judge.Engine.Prepare] would list. Stating it saves building the tests twice.
	caseID string
}{
	{
		"pytest", "runs a Python test, as it does those for unittest", problems.Pytest,
		textFile("one.py", "def one(): return 1\n"),
		textFile("test_one.py", "import one\ndef test_one(): assert one.one() == 1\n"), "test_one#1",
	},
	{
		"JUnit 4", "runs a Java test", problems.JUnit, textFile("One.java", javaOne),
		textFile("OneTest.java", "import org.junit.Test;\nimport static org.junit.Assert.*;\n"+javaTest), "OneTest.one",
	},
	{
		"JUnit 5", "runs a Java test", problems.JUnit, textFile("One.java", javaOne),
		textFile("OneTest.java",
			"import org.junit.jupiter.api.Test;\nimport static org.junit.jupiter.api.Assertions.*;\n"+javaTest), "OneTest.one",
	},
	{
		"go test", "runs a Go test", problems.GoTest, textFile("one.go", "package one\nconst One = 1\n"),
		textFile("one_test.go",
			"package one\nimport \"testing\"\nfunc TestOne(t *testing.T) { if One != 1 { t.Fail() } }\n"), "TestOne",
	},
}

func textFile(name, text string) problems.File { return problems.File{Name: name, Data: []byte(text)} }

// tryFrameworks runs one unit test with each framework.
func tryFrameworks(ctx context.Context, engine judge.Judger) ([]Check, error) {
	checks := make([]Check, len(frameworkTrials))
	err := parallel.ForEach(ctx, len(checks), len(checks), func(ctx context.Context, i int) error {
		trial := frameworkTrials[i]
		job := judge.Job{
			Problem:    "doctor",
			Submission: problems.Program{Name: trial.submission.Name, Files: []problems.File{trial.submission}},
			Limits:     problems.Limits{Time: 10 * time.Second, Memory: 256 << 20},
			Checker:    problems.Checker{Kind: problems.Tokens},
			Suites: []problems.Suite{{
				Name: "one", Framework: trial.framework, Files: []problems.File{trial.test},
				Modules: []string{"one"}, Cases: []string{trial.caseID},
			}},
			Tests: []judge.Test{{Name: "one", Procedure: problems.Procedure{Suite: "one", Case: trial.caseID}}},
		}
		checks[i] = tryJob(ctx, engine, job, problems.AC, Check{trial.name, Works, trial.detail})
		return ctx.Err()
	})
	return checks, err
}
