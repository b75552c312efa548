package build

import "testing"

func TestOnlyArraysInsideFunctionsAreNotStatic(t *testing.T) {
	for source, mayUseGold := range map[string]bool{
		"int f(char *v[]) { int a[9]; for (;;) { a[0] = '['; } } // static\nstruct P { int x; };": true,
		"int f() { return 0; }\nint dp[1005];":                                                    false,
		"struct Stack { int items[99]; } stack;":                                                  false,
		"namespace { std::array<int, 9> a; }":                                                     false,
		"int f() { static int seen[9]; return *seen; }":                                           false,
	} {
		if declaresStaticArray(source) == mayUseGold {
			t.Errorf("gold may be used for this: %v, want %v:\n%s", !mayUseGold, mayUseGold, source)
		}
	}
}
