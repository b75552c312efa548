package bench

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/testkit/classgen"
)

// gradingScript is what a teacher would write. Its argument is one student's source.
const gradingScript = `g++ -O2 -o "$1.bin" "$1" || exit 0
for input in sums-20/*.in; do
	timeout 2 "./$1.bin" < "$input" | diff -qw - "${input%.in}.ans" > /dev/null && echo passed
done | wc -l
`

// BenchmarkGradeCppClass grades a first assignment with an empty cache, so that building
// the precompiled header is in its time, and then a second one with other sources.
func BenchmarkGradeCppClass(b *testing.B) {
	for _, students := range []int{60, 300} {
		b.Run(fmt.Sprint(students), func(b *testing.B) {
			w := newWorkshop(b, "g++", "timeout", "diff", "xargs")
			problem := w.sums(20)
			grade := func(assignment string) float64 {
				for i := range students {
					w.write(fmt.Sprintf("class/%d.cpp", i), fmt.Sprintf("%s\n// %s, student %d\n", newSubmissions[0].source, assignment, i))
				}
				seconds := timeOf(func() { w.run("", w.judge, "grade", "class", "--problem", problem, "--out", assignment) })
				if marks := w.run("", "cat", assignment+"/grades.csv"); strings.Count(marks, "graded,100,") != students {
					b.Fatalf("not everyone has full marks:\n%s", marks)
				}
				return seconds
			}
			first, again, second := grade("first"), grade("first"), grade("second")
			w.write("mark.sh", gradingScript)
			var passed string
			script := timeOf(func() {
				passed = w.run("", "sh", "-c", fmt.Sprintf("ls class/*.cpp | xargs -P %d -n 1 sh mark.sh", runtime.NumCPU()))
			})
			if strings.Count(passed, "20") != students {
				b.Fatalf("the script did not pass everyone:\n%s", passed)
			}
			b.ReportMetric(script, "s/script")
			b.ReportMetric(script/first, "times-as-fast-first")
			b.ReportMetric(script/second, "times-as-fast-second")
			b.ReportMetric(100*again/first, "%-to-regrade")
		})
	}
}

func timeOf(work func()) float64 {
	start := time.Now()
	work()
	return time.Since(start).Seconds()
}

// BenchmarkGradeLargeClass gives every student a C program of their own, and a third of them a wrong one.
func BenchmarkGradeLargeClass(b *testing.B) {
	w := newWorkshop(b, "gcc")
	kinds := []classgen.Kind{{File: "hw.c", Source: classgen.Kinds[5].Source}, {File: "hw.c", Source: classgen.Kinds[5].Source}, classgen.Kinds[6]}
	perStudent := map[int]float64{}
	for _, size := range []int{300, 3000} {
		if err := classgen.Write(w.dir, "canvas", classgen.Class(size, kinds, true)); err != nil {
			b.Fatal(err)
		}
		var peak int64
		grade := func() {
			command := exec.Command(w.judge, "grade", "canvas.zip", "--problem", "double", "--out", fmt.Sprint(size))
			command.Dir, command.Env = w.dir, append(os.Environ(), "JUDGE_CACHE_DIR="+filepath.Join(w.dir, fmt.Sprint("cache-", size)))
			if output, err := command.CombinedOutput(); err != nil {
				b.Fatalf("%v\n%s", err, output)
			}
			peak = max(peak, command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)
		}
		first, again := timeOf(grade), timeOf(grade)
		perStudent[size] = first / float64(size)
		b.ReportMetric(1000*perStudent[size], fmt.Sprintf("ms/student-of-%d", size))
		b.ReportMetric(100*again/first, fmt.Sprintf("%%-to-regrade-%d", size))
		b.ReportMetric(float64(peak)/1024, fmt.Sprintf("MiB-for-%d", size))
	}
	b.ReportMetric(perStudent[3000]/perStudent[300], "time-per-student-at-10x")
}
