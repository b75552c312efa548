package bench

import (
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"
)

const sumInC = `#include <stdio.h>
int main(void) {
	long a = 0, b = 0;
	if (scanf("%ld %ld", &a, &b) < 0) a = 1;
	printf("%ld\n", a + b);
}
`

func (w workshop) staticSum() string {
	w.run("", "gcc", "-O2", "-static", "-o", "sum", w.write("sum.c", sumInC))
	return filepath.Join(w.dir, "sum")
}

func (w workshop) judgeRun(problem, program string, jobs int) func() {
	return func() { w.run("", w.judge, "run", "--isolation", "full", "-j", strconv.Itoa(jobs), problem, program) }
}

// BenchmarkOneMoreTest prices a test as the difference between a long and a
// short run, so that loading, comparing and printing are all in it.
func BenchmarkOneMoreTest(b *testing.B) {
	const few, more = 20, 500
	w := newWorkshop(b, "gcc")
	program := w.staticSum()
	once := peers(w, program)
	// The floor has no input to deliver, and nothing to compare.
	once["exec"] = func() {
		if output, err := exec.Command(program).Output(); err != nil || string(output) != "1\n" {
			b.Fatalf("got %q, %v", output, err)
		}
	}
	work := map[string]func(){"few": w.judgeRun(w.sums(few), program, 1), "many": w.judgeRun(w.sums(few+more), program, 1)}
	for name, do := range once {
		work[name] = func() {
			for range more {
				do()
			}
		}
	}
	medians := race(11, work)
	perTest := (medians["many"] - medians["few"]) / more
	b.ReportMetric(perTest, "ms/test")
	for name := range once {
		b.ReportMetric(medians[name]/more, "ms/"+name)
		b.ReportMetric(perTest/(medians[name]/more), "test/"+name)
	}
}

func BenchmarkScaling(b *testing.B) {
	w := newWorkshop(b, "gcc")
	program, small, large := w.staticSum(), w.sums(400), w.sums(4000)
	medians := race(7, map[string]func(){
		"small":    w.judgeRun(small, program, 1),
		"large":    w.judgeRun(large, program, 1),
		"two jobs": w.judgeRun(large, program, 2),
	})
	b.ReportMetric(medians["large"]/medians["small"], "time-for-10x-tests")
	b.ReportMetric(medians["large"]/medians["two jobs"], "throughput-of-2-jobs")
}
