package bench

import (
	"path/filepath"
	"strconv"
	"testing"
)

const floodGenerator = `import random, sys
random.seed(sys.argv[1])
r, c = random.randint(1, 8), random.randint(2, 8)
cells = [random.choice("....X*") for _ in range(r * c)]
s, d = random.sample(range(r * c), 2)
cells[s], cells[d] = "S", "D"
print(r, c)
for i in range(r):
    print("".join(cells[i * c:(i + 1) * c]))
`

const stressLoop = `for i in $(seq "$1"); do
	/usr/bin/python3 gen.py "$i" > in && ./reference < in > ans && ./solution < in > out && diff -w ans out || exit 1
done`

// BenchmarkStress sets the same two programs against each other both ways. The
// loop's Python is the system's, which starts faster than a version manager's.
func BenchmarkStress(b *testing.B) {
	const judged, looped = 4000, 200
	w := newWorkshop(b, "gcc", "/usr/bin/python3", "diff", "seq")
	solutions, err := filepath.Abs("../../../solutions/flood")
	if err != nil {
		b.Fatal(err)
	}
	solution := filepath.Join(solutions, "accepted", "bit_rows.c")
	w.run("", "go", "build", "-o", "reference", filepath.Join(solutions, "main.go"))
	w.run("", "gcc", "-O2", "-o", "solution", solution)
	w.write("gen.py", floodGenerator)
	medians := race(5, map[string]func(){
		"judge": func() {
			w.run("", w.judge, "stress", "flood", solution, "--isolation", "full", "--runs", strconv.Itoa(judged))
		},
		"loop": func() { w.run("", "sh", "-c", stressLoop, "sh", strconv.Itoa(looped)) },
	})
	judge, loop := 1000*judged/medians["judge"], 1000*looped/medians["loop"]
	b.ReportMetric(judge, "cases/s")
	b.ReportMetric(loop, "loop-cases/s")
	b.ReportMetric(judge/loop, "times-as-many")
}
