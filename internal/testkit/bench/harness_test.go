package bench

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/testkit/testenv"
)

// workshop is a folder with the command built in it, and a cache of its own.
type workshop struct {
	*testing.B
	dir, judge string
}

func newWorkshop(b *testing.B, programs ...string) workshop {
	testenv.Need(b, programs...)
	w := workshop{B: b, dir: b.TempDir()}
	w.judge = filepath.Join(w.dir, "judge")
	b.Setenv("JUDGE_CACHE_DIR", filepath.Join(w.dir, "cache"))
	b.Setenv("CGO_ENABLED", "0")
	if output, err := exec.Command("go", "build", "-o", w.judge, "../../../cmd/judge").CombinedOutput(); err != nil {
		b.Fatalf("build the command: %v\n%s", err, output)
	}
	b.ReportMetric(0, "ns/op")
	return w
}

func (w workshop) write(name, text string) string {
	path := filepath.Join(w.dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		w.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		w.Fatal(err)
	}
	return path
}

// run returns the output of a command that must succeed.
func (w workshop) run(input string, args ...string) string {
	command := exec.Command(args[0], args[1:]...)
	var output bytes.Buffer
	command.Dir, command.Stdout, command.Stderr = w.dir, &output, &output
	if input != "" {
		command.Stdin = strings.NewReader(input)
	}
	if err := command.Run(); err != nil {
		w.Fatalf("%q: %v\n%s", args, err, &output)
	}
	return output.String()
}

// sums writes a problem of n tests, each to add two numbers.
func (w workshop) sums(n int) string {
	for i := range n {
		w.write(fmt.Sprintf("sums-%d/%d.in", n, i), fmt.Sprintf("%d 1\n", i))
		w.write(fmt.Sprintf("sums-%d/%d.ans", n, i), fmt.Sprintf("%d\n", i+1))
	}
	return fmt.Sprintf("./sums-%d", n)
}

// race does each piece of work once to warm up, then times them in turn, and
// returns their medians in milliseconds.
func race(rounds int, work map[string]func()) map[string]float64 {
	times := map[string][]time.Duration{}
	for round := -1; round < rounds; round++ {
		for name, do := range work { // in a new order each time
			start := time.Now()
			if do(); round >= 0 {
				times[name] = append(times[name], time.Since(start))
			}
		}
	}
	medians := map[string]float64{}
	for name, list := range times {
		slices.Sort(list)
		medians[name] = list[len(list)/2].Seconds() * 1000
	}
	return medians
}
