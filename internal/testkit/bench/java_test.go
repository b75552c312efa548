package bench

import (
	"path/filepath"
	"testing"
)

var javaSums = []struct{ name, source string }{
	{"scanner", `import java.util.Scanner;
public class Main {
	public static void main(String[] args) {
		Scanner in = new Scanner(System.in);
		long a = in.nextLong(), b = in.nextLong();
		System.out.println(a + b);
	}
}`},
	{"streams", `import java.util.*;
public class Main {
	public static void main(String[] args) {
		Scanner in = new Scanner(System.in);
		List<Integer> numbers = new ArrayList<>();
		while (in.hasNextInt()) numbers.add(in.nextInt());
		System.err.println("read " + numbers.size() + " numbers");
		System.out.printf("%d%n", numbers.stream().mapToInt(n -> n).sum());
	}
}`},
}

// BenchmarkOneMoreJavaTest prices a test of a Java program as [BenchmarkOneMoreTest] does, against plain java on
// the same program, and on a class that does nothing.
func BenchmarkOneMoreJavaTest(b *testing.B) {
	const few, more = 1, 10
	for _, program := range javaSums {
		b.Run(program.name, func(b *testing.B) {
			w := newWorkshop(b, "javac", "java")
			source := w.write("sum/Main.java", program.source)
			empty := w.write("empty/Main.java", "public class Main { public static void main(String[] args) {} }")
			bare := func(source string) func() {
				w.run("", "javac", source)
				return func() {
					for range more {
						w.run("1 1\n", "java", "-cp", filepath.Dir(source), "Main")
					}
				}
			}
			medians := race(5, map[string]func(){
				"few": w.judgeRun(w.sums(few), source, 1), "many": w.judgeRun(w.sums(few+more), source, 1),
				"bare": bare(source), "empty": bare(empty),
			})
			added := medians["many"] - medians["few"]
			b.ReportMetric(added/more, "ms/test")
			b.ReportMetric(medians["bare"]/more, "ms/bare")
			b.ReportMetric(added/medians["bare"], "test/bare")
			b.ReportMetric(added/medians["empty"], "test/empty-class")
		})
	}
}
