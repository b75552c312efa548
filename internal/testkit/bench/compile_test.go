package bench

import (
	"fmt"
	"testing"
)

var newSubmissions = []struct {
	name, file, source string
	plain              []string
}{
	{"cpp", "main.cpp", `#include <bits/stdc++.h>
using namespace std;
int main() {
	vector<long> v(2);
	for (auto &x : v) cin >> x;
	sort(v.begin(), v.end());
	cout << accumulate(v.begin(), v.end(), 0L) << endl;
}`, []string{"g++", "-O2", "-o", "main"}},
	{"go", "main.go", `package main
import "fmt"
func main() { var a, b int; fmt.Scan(&a, &b); fmt.Println(a + b) }`, []string{"go", "build", "-o", "main"}},
	{"java", "Main.java", `public class Main {
	public static void main(String[] args) throws Exception {
		String[] words = new java.io.BufferedReader(new java.io.InputStreamReader(System.in)).readLine().split(" ");
		System.out.println(Long.parseLong(words[0]) + Long.parseLong(words[1]));
	}
}`, []string{"javac"}},
}

// BenchmarkNewSubmission sets the whole of judging a source that was never seen,
// on one test, against only compiling it the usual way.
func BenchmarkNewSubmission(b *testing.B) {
	for _, language := range newSubmissions {
		b.Run(language.name, func(b *testing.B) {
			w := newWorkshop(b, language.plain[0])
			problem, edits := w.sums(1), 0
			fresh := func() string {
				edits++
				return w.write(language.file, fmt.Sprintf("%s\n// edit %d\n", language.source, edits))
			}
			medians := race(9, map[string]func(){
				"judge": func() { w.run("", w.judge, "run", problem, fresh()) },
				"plain": func() { w.run("", append(language.plain, fresh())...) },
			})
			b.ReportMetric(medians["judge"], "ms/judged")
			b.ReportMetric(medians["plain"], "ms/compiled")
			b.ReportMetric(medians["plain"]/medians["judge"], "times-as-fast")
		})
	}
}
