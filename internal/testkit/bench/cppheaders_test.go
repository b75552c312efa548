package bench

import (
	"fmt"
	"testing"
)

// everydayCpp are programs that add two numbers, with the includes that students' sources most often start with.
var everydayCpp = []struct{ name, source string }{
	{"iostream", `#include <iostream>
using namespace std;
int main() {
	long a, b;
	cin >> a >> b;
	cout << a + b << endl;
}`},
	{"vector", `#include <iostream>
#include <vector>
#include <algorithm>
using namespace std;
int main() {
	vector<long> v(2);
	for (auto &x : v) cin >> x;
	sort(v.begin(), v.end());
	long sum = 0;
	for (long x : v) sum += x;
	cout << sum << endl;
}`},
	{"array", `#include <iostream>
#include <algorithm>
using namespace std;
long v[100005];
int main() {
	int n = 0;
	while (cin >> v[n]) n++;
	sort(v, v + n);
	long sum = 0;
	for (int i = 0; i < n; i++) sum += v[i];
	cout << sum << endl;
}`},
	{"map", `#include <iostream>
#include <map>
#include <string>
#include <vector>
using namespace std;
int main() {
	vector<string> words;
	for (string word; cin >> word;) words.push_back(word);
	map<string, int> counts;
	for (const string &word : words) counts[word]++;
	long sum = 0;
	for (const auto &[word, count] : counts) sum += stol(word) * count;
	cout << sum << endl;
}`},
}

// BenchmarkNewCppSource is BenchmarkNewSubmission for C++ that names its headers. The cache starts empty, so it
// also reports the first source, which has no precompiled header, and the third, which builds it.
func BenchmarkNewCppSource(b *testing.B) {
	for _, program := range everydayCpp {
		b.Run(program.name, func(b *testing.B) {
			w := newWorkshop(b, "g++")
			problem := w.sums(1)
			edits := 0
			fresh := func() string {
				edits++
				return w.write("main.cpp", fmt.Sprintf("%s\n// edit %d\n", program.source, edits))
			}
			judge := func() { w.run("", w.judge, "run", problem, fresh()) }
			b.ReportMetric(1000*timeOf(judge), "ms/first")
			judge()
			b.ReportMetric(1000*timeOf(judge), "ms/third")
			medians := race(11, map[string]func(){
				"judge": judge,
				"plain": func() { w.run("", "g++", "-O2", "-o", "main", fresh()) },
			})
			b.ReportMetric(medians["judge"], "ms/judged")
			b.ReportMetric(medians["plain"], "ms/compiled")
			b.ReportMetric(medians["plain"]/medians["judge"], "times-as-fast")
		})
	}
}
