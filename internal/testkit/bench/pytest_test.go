package bench

import (
	"fmt"
	"os"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"
)

// pytestScript is what a teacher would write. Its argument is one student's folder.
const pytestScript = `cp test_stats.py "$1" && cd "$1" && timeout 60 pytest-3 -q --tb=line test_stats.py | tail -n 1
`

// BenchmarkGradePytestClass grades 100 different submissions on 20 cases, with an empty cache. Every fourth
// student fails two cases.
func BenchmarkGradePytestClass(b *testing.B) {
	const students, cases, wrong = 100, 20, 25
	w := newWorkshop(b, "/usr/bin/python3", "pytest-3", "timeout", "xargs")
	// Builds of Python differ in speed, so the judge gets the one that pytest-3 uses.
	b.Setenv("PATH", "/usr/bin:"+os.Getenv("PATH"))
	tests := "from stats import mean\n"
	for i := range cases {
		tests += fmt.Sprintf("\ndef test_%d():\n    assert mean([%[1]d, %d]) == %d\n", i, i+2, i+1)
	}
	w.write("test_stats.py", tests)
	w.write("problems.yaml", "problems:\n  - {id: stats, tests: [{pytest: test_stats.py, show: diff}]}\n")
	w.write("mark.sh", pytestScript)
	for i := range students {
		result := fmt.Sprintf("sum(xs%d) / len(xs%[1]d)", i)
		if i%(students/wrong) == 0 {
			result = "max(" + result + ", 3)"
		}
		w.write(fmt.Sprintf("class/s%d/stats.py", i), fmt.Sprintf("def mean(xs%d):\n    return %s\n", i, result))
	}
	judged, judgedCPU := timesOf(b, func() { w.run("", w.judge, "grade", "class", "--problem", "stats", "--out", "out") })
	marks := w.run("", "cat", "out/grades.csv")
	if strings.Count(marks, "graded,100,") != students-wrong || strings.Count(marks, "graded,90,") != wrong {
		b.Fatalf("the marks are wrong:\n%s", marks)
	}
	var counts string
	script, scriptCPU := timesOf(b, func() {
		counts = w.run("", "sh", "-c", fmt.Sprintf("ls -d class/* | xargs -P %d -n 1 sh mark.sh", runtime.NumCPU()))
	})
	if strings.Count(counts, "20 passed") != students-wrong || strings.Count(counts, "2 failed, 18 passed") != wrong {
		b.Fatalf("the script's counts are wrong:\n%s", counts)
	}
	b.ReportMetric(script, "s/script")
	b.ReportMetric(script/judged, "times-as-fast")
	b.ReportMetric(judgedCPU/scriptCPU, "times-the-CPU")
}

// timesOf returns the seconds that the work takes, and the CPU seconds of the processes that it has waited for.
func timesOf(b *testing.B, work func()) (wall, cpu float64) {
	used := func() float64 {
		var usage syscall.Rusage
		if err := syscall.Getrusage(syscall.RUSAGE_CHILDREN, &usage); err != nil {
			b.Fatal(err)
		}
		return time.Duration(usage.Utime.Nano() + usage.Stime.Nano()).Seconds()
	}
	before := used()
	wall = timeOf(work)
	return wall, used() - before
}
