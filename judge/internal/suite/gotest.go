package suite

import (
	"cmp"
	"context"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/text/lazyregexp"
	"github.com/onlinejudge/onlinejudge/judge/internal/build"
	"github.com/onlinejudge/onlinejudge/judge/internal/fault"
	"github.com/onlinejudge/onlinejudge/judge/internal/language"
	"github.com/onlinejudge/onlinejudge/problems"
	"github.com/onlinejudge/onlinejudge/sandbox"
)

var (
	goTestName = lazyregexp.New(`^Test(?:$|\P{Ll})`)
	goTestingM = lazyregexp.New(`\btesting\.M\b`)
	// goLogEntry matches what a test has logged, less its place in the test file.
	goLogEntry = lazyregexp.New(`(?m)^ +\S+\.go:\d+: (.*(?:\n {8}.*)*)`)
	goPanic    = lazyregexp.New(`(?m)^(?:panic|fatal error): .*?(?: \[recovered.*)?$`)
	goFrame    = lazyregexp.New(`(?m)^\t\S*?([^/\s]+\.go):(\d+)`)
	goSubtest  = lazyregexp.New(`(?m)^ {4}--- (?:PASS|FAIL): (\S+) \(`)
	goError    = lazyregexp.New(`(?m)^\S+\.go:\d+:\d+: .*`)
	// goLibraryName matches the complaint about a library that is not imported, or about a name that it lacks.
	goLibraryName = lazyregexp.New(
		`: undefined: (?:bytes|errors|fmt|io|maps|math|os|reflect|slices|sort|strconv|strings|testing|time)(?:\.|$)`)
)

// goTest compiles the tests and the submission into one ordinary program. That starts so fast that each case
// gets a process of its own.
type goTest struct{ *Runner }

// goTestFile is what a test file declares.
type goTestFile struct {
	tests   []string
	hasMain bool
	// imported is the path by which it imports the submission, or "" if it is in the submission's package.
	imported string
}

func (goTest) language() string { return "go" }

func (g goTest) parse() (file goTestFile, err error) {
	tree, err := parser.ParseFile(token.NewFileSet(), g.title(), g.source(), parser.SkipObjectResolution)
	if err != nil {
		return file, fault.Invalidf("%w; mend the test file", err)
	}
	for _, spec := range tree.Imports {
		if name := strings.Trim(spec.Path.Value, "\"`"); path.Base(name)+"_test" == tree.Name.Name {
			file.imported = name
		}
	}
	for _, declaration := range tree.Decls {
		switch function, ok := declaration.(*ast.FuncDecl); {
		case !ok || function.Recv != nil:
		case function.Name.Name == "TestMain":
			file.hasMain = true
		case goTestName.MatchString(function.Name.Name):
			file.tests = append(file.tests, function.Name.Name)
		}
	}
	return file, nil
}

func (g goTest) compile(ctx context.Context, l *language.Language, program problems.Program) (*build.Built, error) {
	file, err := g.parse()
	if err != nil {
		return nil, err
	}
	main := harness("gotest.go.txt")
	main.Name = "judge_harness.go"
	main.Data = append(main.Data, "\nvar judgeTests = map[string]func(*judgetesting.T){\n"...)
	for _, name := range file.tests {
		main.Data = fmt.Appendf(main.Data, "\t%q: %[1]s,\n", name)
	}
	start := "(*judgeM).Run"
	if file.hasMain {
		start = "TestMain"
	}
	main.Data = fmt.Appendf(main.Data, "}\n\nvar judgeMain = %s\n", start)
	test := problems.File{Name: g.title(), Data: goTestingM.ReplaceAll(g.source(), []byte("judgeM"))}
	layout, err := l.ArrangeGoTest(program, []problems.File{test, main}, file.imported, g.Builder.Encoding)
	if err != nil {
		return nil, err
	}
	return g.Builder.BuildArranged(ctx, program, build.Arranged{Language: l, Layout: layout})
}

// goArgs selects a test, or one of its subtests.
func goArgs(id string) []string {
	parts := strings.Split(id, "/")
	function := parts[0]
	for i, part := range parts {
		parts[i] = "^" + regexp.QuoteMeta(part) + "$"
	}
	return []string{function, strings.Join(parts, "/"), id}
}

func (g goTest) run(ctx context.Context, built *build.Built, cases []string, limits sandbox.Limits) (batch, error) {
	id := cases[0]
	run, err := g.start(ctx, built, limits, 1, goArgs(id)...)
	b := run.read(built)
	result, reported := b.finished[id]
	b.finished = map[string]Result{}
	// A test that panics reports too, so it counts only once package testing has confirmed it.
	crash := goPanic.FindString(run.rest)
	switch hasPassed := strings.Contains(run.rest, "--- PASS: "+id+" ("); {
	case crash != "" && run.Exceeded == "" && !strings.HasSuffix(crash, " memory"):
		message, _, _ := strings.Cut(crash, " [recovered")
		b.end = Result{Verdict: problems.RTE, Message: message + g.placeOfPanic(run.rest), Outcome: run.Outcome}
	case !reported || run.Exceeded != "":
	case result.Verdict == problems.AC && run.OK() && hasPassed:
		b.finished[id] = Result{Verdict: problems.AC, Outcome: result.Outcome}
	case run.OK():
		b.finished[id] = Result{Verdict: problems.WA, Message: skippedMessage, Outcome: result.Outcome}
	default:
		b.finished[id] = Result{Verdict: problems.WA, Message: goMessage(result.Stderr), Outcome: result.Outcome}
	}
	if b.running != "" || reported {
		b.running = id
		b.end.Stderr = strings.TrimSpace(goLogEntry.ReplaceAllString(b.end.Stderr, ""))
	}
	return b, err
}

func goMessage(log string) string {
	var entries []string
	for _, match := range goLogEntry.FindAllStringSubmatch(log, -1) {
		entries = append(entries, strings.ReplaceAll(match[1], "\n        ", "\n"))
	}
	return cmp.Or(strings.Join(entries, "\n"), "the test failed without a message")
}

// placeOfPanic names the last line of the submission in a stack trace, or returns "".
func (goTest) placeOfPanic(trace string) string {
	for _, frame := range goFrame.FindAllStringSubmatch(trace, -1) {
		isOthers := strings.Contains(frame[0], "/src/") || strings.Contains(frame[0], "$GOROOT") ||
			strings.HasSuffix(frame[1], "_test_cases.go") || frame[1] == "judge_harness.go"
		if !isOthers {
			return " (" + frame[1] + ", line " + frame[2] + ")"
		}
	}
	return ""
}

func (g goTest) list(ctx context.Context, reference problems.Program) (listing Listing, err error) {
	file, err := g.parse()
	if err != nil || len(file.tests) == 0 {
		return listing, err
	}
	if len(reference.Files) == 0 {
		for _, name := range file.tests {
			listing.Cases = append(listing.Cases, Case{name, name})
		}
		return listing, g.checkAlone(ctx, emptyProgram(reference, "go", "empty.go", "package main\n"), ownGoErrors)
	}
	err = g.withReference(ctx, reference, func(built *build.Built) error {
		for _, name := range file.tests {
			ids, skipped, err := g.casesOf(ctx, built, name)
			if err != nil {
				return err
			}
			listing.Skipped += skipped
			for _, id := range ids {
				listing.Cases = append(listing.Cases, Case{id, id})
			}
		}
		return nil
	})
	return listing, err
}

// casesOf returns a test's subtests if the reference passes each of them alone, and else the test itself.
// It leaves out, and counts, what the reference skips.
func (g goTest) casesOf(ctx context.Context, reference *build.Built, test string) (ids []string, skipped int, err error) {
	run, err := g.startListing(ctx, reference, goArgs(test)...)
	if err != nil || strings.Contains(run.rest, "--- SKIP: "+test+" (") {
		return nil, 1, err
	}
	skipped = strings.Count(run.rest, "--- SKIP: "+test+"/")
	var subtests []string
	for _, match := range goSubtest.FindAllStringSubmatch(run.rest, maxCases+1) {
		alone, err := g.startListing(ctx, reference, goArgs(match[1])...)
		if err != nil || !alone.OK() || !strings.Contains(alone.rest, "--- PASS: "+match[1]+" (") {
			return []string{test}, skipped, err
		}
		subtests = append(subtests, match[1])
	}
	if len(subtests) == 0 {
		return []string{test}, skipped, nil
	}
	slices.Sort(subtests) // A table may be a map, whose order changes.
	return subtests, skipped, nil
}

func ownGoErrors(log string) []string {
	return slices.DeleteFunc(goError.FindAllString(log, -1), func(line string) bool {
		return strings.Contains(line, ": undefined: ") && !goLibraryName.MatchString(line) ||
			strings.HasSuffix(line, "too many errors")
	})
}
