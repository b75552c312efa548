package bench

import (
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"testing"
)

// The task is the length of a longest increasing subsequence.
const (
	sequenceGenerator = `import random
import sys

random.seed(int(sys.argv[1]))
n = random.randint(1, 8)
print(n)
print(*[random.randint(1, 20) for _ in range(n)])
`
	sequenceBruteForce = `from itertools import combinations

n = int(input())
a = list(map(int, input().split()))
best = 0
for k in range(1, n + 1):
    for picked in combinations(a, k):
        if all(x < y for x, y in zip(picked, picked[1:])):
            best = k
print(best)
`
	sequencePython = `import sys
from bisect import bisect_left


def main():
    n = int(sys.stdin.readline())
    tails = []
    for x in map(int, sys.stdin.readline().split()):
        i = bisect_left(tails, x)
        tails[i:i + 1] = [x]
    print(len(tails))


if __name__ == "__main__":
    main()
`
	sequenceCpp = `#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

int main() {
    int n, x;
    cin >> n;
    vector<int> tails;
    while (n-- && cin >> x) {
        auto it = lower_bound(tails.begin(), tails.end(), x);
        if (it == tails.end()) tails.push_back(x); else *it = x;
    }
    cout << tails.size() << endl;
}
`
	pythonStressLoop = `for i in $(seq "$1"); do
	python3 gen.py "$i" > in && python3 brute.py < in > ans && $2 < in > out && diff -w ans out || exit 1
done`
)

// BenchmarkStressPython has a generator and a brute force in Python. Both sides use the system's Python, which starts
// faster than a version manager's. The judge's time includes its start. The loop runs one program at a time, and
// the judge one on each core.
func BenchmarkStressPython(b *testing.B) {
	const judged, looped = 1500, 40
	w := newWorkshop(b, "g++", "/usr/bin/python3", "diff", "seq")
	b.Setenv("PATH", "/usr/bin"+string(filepath.ListSeparator)+os.Getenv("PATH"))
	w.write("gen.py", sequenceGenerator)
	w.write("brute.py", sequenceBruteForce)
	w.write("fast.py", sequencePython)
	w.write("fast.cpp", sequenceCpp)
	w.run("", "g++", "-O2", "-o", "fast", "fast.cpp")
	stress := func(solution, jobs string) func() {
		args := []string{
			w.judge, "stress", solution, "--reference", "brute.py", "--generator", "gen.py", "--isolation", "full",
			"--runs", strconv.Itoa(judged), "--jobs", jobs,
		}
		return func() { w.run("", args...) }
	}
	loop := func(command string) func() {
		return func() { w.run("", "sh", "-c", pythonStressLoop, "sh", strconv.Itoa(looped), command) }
	}
	cores := strconv.Itoa(runtime.NumCPU())
	medians := race(3, map[string]func(){
		"cpp":         stress("fast.cpp", cores),
		"cpp-j1":      stress("fast.cpp", "1"),
		"cpp-loop":    loop("./fast"),
		"python":      stress("fast.py", cores),
		"python-j1":   stress("fast.py", "1"),
		"python-loop": loop("python3 fast.py"),
	})
	rate := func(name string, cases float64) float64 { return 1000 * cases / medians[name] }
	for _, name := range []string{"cpp", "python"} {
		b.ReportMetric(rate(name, judged), name+"-cases/s")
		b.ReportMetric(rate(name+"-loop", looped), name+"-loop-cases/s")
		b.ReportMetric(rate(name, judged)/rate(name+"-loop", looped), name+"-times-as-many")
		b.ReportMetric(rate(name+"-j1", judged)/rate(name+"-loop", looped), name+"-times-as-many-with-one-job")
	}
}
