package suite

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/onlinejudge/onlinejudge/judge/internal/fault"
	"github.com/onlinejudge/onlinejudge/problems"
)

// FuzzEventLog checks that no output hides an event or adds one, however the writes are cut.
func FuzzEventLog(f *testing.F) {
	f.Add("no line end", 3)
	f.Add("other\tpass\ta\t1\t\n"+strings.Repeat("x", 2*maxLine), 4096)
	f.Fuzz(func(t *testing.T, printed string, size int) {
		if strings.Contains(printed, "TOKEN") {
			return
		}
		log := newEventLog("TOKEN", false)
		for piece := range slices.Chunk([]byte(printed+"\nTOKEN\tfail\ta\t7\tone\vtwo\n"+printed), max(size, 1)) {
			_, _ = log.Write(piece)
		}
		if len(log.events) != 1 || log.events[0].kind != failEvent || log.events[0].text != "one\ntwo" {
			t.Errorf("got the events %+v", log.events)
		}
		if rest := log.rest(); len(rest) > 8*outputKept {
			t.Errorf("%d bytes of output were kept", len(rest))
		}
	})
}

// FuzzScanJUnit checks that each case belongs to a class that JUnit is given.
func FuzzScanJUnit(f *testing.F) {
	f.Add("package a.b; public class T { @org.junit.Test(timeout = 1) public void a() { int[] x = {1}; } }", false)
	f.Add("class T { @Nested class N { @Test void a() {} /* @Test void b() {} */ } } } (", true)
	f.Fuzz(func(t *testing.T, source string, isJUnit5 bool) {
		file := scanJUnit([]byte(source), isJUnit5)
		for _, c := range file.cases {
			if !slices.ContainsFunc(file.classes, func(class string) bool { return strings.HasPrefix(c.ID, class) }) {
				t.Errorf("%q is in none of %q", c.ID, file.classes)
			}
		}
		file.sortAndName(slices.Clone(file.cases))
	})
}

// FuzzCompileLog checks that a test's source line and values stay hidden, whatever else the log holds.
func FuzzCompileLog(f *testing.F) {
	f.Add("./A.java:1: error: ';' expected\nint a\n     ^\n")
	f.Add("# command-line-arguments")
	f.Fuzz(func(t *testing.T, other string) {
		if strings.Contains(other, "4321") {
			return
		}
		log := "./T.java:3: error: cannot find symbol\n  add(4321);\n  ^\n  symbol: method add(int)\n" +
			"./a_test.go:3:9: cannot use F(\"a\\\" 4321\", `4321`, 1.4321) (value of type int) as string value\n" + other
		shown := withoutTestCode(log, []problems.File{{Name: "T.java"}, {Name: "a_test.go"}})
		if strings.Contains(shown, "4321") || !strings.Contains(shown, "add(int)") || !strings.Contains(shown, "as string") {
			t.Errorf("the student is shown:\n%s", shown)
		}
		ownJavaErrors(other)
		ownGoErrors(other)
	})
}

// FuzzGoOutput checks that a failure always has a message, and that a panic is never placed in the harness.
func FuzzGoOutput(f *testing.F) {
	f.Add("=== RUN   TestA\n    a_test.go:4: got 5\n        want 6\n")
	f.Add("panic: no\n\t/x/judge_harness.go:3 +0x1\n\t/x/a.go:5 +0x1\n")
	f.Fuzz(func(t *testing.T, output string) {
		if goMessage(output) == "" || strings.HasPrefix(goTest{}.placeOfPanic(output), " (judge_harness.go,") {
			t.Errorf("got %q and %q", goMessage(output), goTest{}.placeOfPanic(output))
		}
	})
}

func TestTheMostSpecificNameGivesACaseItsWeight(t *testing.T) {
	listing := Listing{Cases: []Case{{Name: "T.a[1.5]"}, {Name: "T.a[2]"}, {Name: "T.b"}, {Name: "TestC/x"}, {Name: "d"}}}
	got, err := listing.Weights(new(9.0), map[string]float64{"a[1.5]": 1, "a": 2, "T": 3, "TestC": 0})
	if want := []float64{1, 2, 3, 0, 9}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v and the error %v, want %v", got, err, want)
	}
}

func TestMissingJarsNameTheirPackage(t *testing.T) {
	absent := junit5
	absent.jars += " no-such-jar"
	_, err := absent.hostJars()
	if !errors.Is(err, fault.ErrNoToolchain) || !strings.Contains(err.Error(), "sudo apt install junit5") {
		t.Errorf("got the error %v", err)
	}
}
