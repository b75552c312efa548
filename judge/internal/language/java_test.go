package language

import (
	"reflect"
	"strings"
	"testing"
)

const mainMethod = "public static void main(String[] a) {}"

var javaSamples = map[string]javaSource{
	"package a . b; import java.util.*; public final class A<T> extends B {" + mainMethod + "}":    {pkg: "a.b.", public: "A", first: "A", mains: []string{"A"}},
	"class A { class B { static public void main(String... a) throws E {} } } public enum C {}":    {public: "C", first: "A", mains: []string{"A$B"}},
	"/* public class X { */ // class Y {\ninterface A { char c = '{';" + mainMethod + "}":          {first: "A", mains: []string{"A"}},
	`class A { String s = "\" class X {", t = """` + "\n" + `} " class Y {""";` + mainMethod + "}": {first: "A", mains: []string{"A"}},
	`@Uses(X.class) @Names({"a"}) public record 풀이(int n) {` + mainMethod + "}":                    {public: "풀이", first: "풀이", mains: []string{"풀이"}},
	"class A { void main() {} void f() { class L {" + mainMethod + "} } }":                         {first: "A", others: []string{"A"}},
	"}} class A { /* void main() {": {first: "A"},
}

func TestTheJavaScannerFollowsDeclarationsOnly(t *testing.T) {
	for text, want := range javaSamples {
		if got := scanJava(text); !reflect.DeepEqual(got, want) {
			t.Errorf("%s\ngot  %+v\nwant %+v", text, got, want)
		}
	}
}

// Were the scanner quadratic, these would take hours.
func TestTheJavaScannerCopesWithWhatIsNeverClosed(t *testing.T) {
	for _, piece := range []string{"/* ", `"\`, `'\`, `\"""`, "class A { static void main() {} "} {
		if got := scanJava("public class B {" + strings.Repeat(piece, 1<<19/len(piece))); got.public != "B" || len(got.mains) > maxNesting {
			t.Errorf("after many of %q: the class %q, and %d main methods", piece, got.public, len(got.mains))
		}
	}
}

func FuzzScanJava(f *testing.F) {
	for text := range javaSamples {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		got := scanJava(text)
		names := got.pkg + got.public + got.first + strings.Join(got.mains, "") + strings.Join(got.others, "")
		if strings.ContainsAny(names, "/\\-@ \n\x00") || !strings.Contains(text, got.public) {
			t.Errorf("these are not plain names from the text: %+v", got)
		}
		if commented := scanJava("/* public class Z { */ // class Y {\n" + text); !reflect.DeepEqual(commented, got) {
			t.Errorf("a comment changed %+v to %+v", got, commented)
		}
	})
}
