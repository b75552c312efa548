package pyvalue

import (
	"strings"
	"testing"
)

// literals gives, for each literal, how the value is written back.
var literals = map[string]string{
	"None": "None", " True # yes": "True", "-0x_1F": "-31", "1_000": "1000", "0b11": "3", "00": "0", "0xe1": "225",
	"123456789012345678901234567890": "123456789012345678901234567890",
	"1.":                             "1.0", "-.5e1": "-5.0", "1e22": "1e+22", "1e999": "float('inf')", "-inf": "float('-inf')",
	`float("nan")`: "float('nan')", `"it's"`: `"it's"`, `'a' "b"`: "'ab'", `r'\d\''`: `"\\d\\'"`, "'''a\nb'''": `'a\nb'`,
	`'\x41\101\u00e9\U0001F600\q\0'`: `'AAé😀\\q\x00'`, `'\ud800'`: `'\ud800'`, `b'\xff\u'`: `b'\xff\\u'`,
	"(1)": "1", "(1,)": "(1,)", "()": "()", "1, 2": "(1, 2)", "[1,\n[2,],]": "[1, [2]]", "{}": "{}", "set()": "set()",
	"{1, 2, 2.0}": "{1, 2.0}", "set([1])": "{1}", "{1: 2, 1: 3}": "{1: 3}", "frozenset({})": "set()",
	"{(frozenset({1}),): {2}}": "{(frozenset({1}),): {2}}",
}

func TestLiteralsAreReadAsPythonReadsThem(t *testing.T) {
	for text, want := range literals {
		if v, err := Parse(text); err != nil || v.String() != want {
			t.Errorf("%s: got %v, %v; want %s", text, v, err, want)
		}
	}
}

func TestBadLiteralsAreExplained(t *testing.T) {
	for text, want := range map[string]string{
		"": "ends where a value", "[1, 2": "a comma or ]", "[1 2]": "a comma or ]", "hello": "needs quotes",
		"true": "spelt True", "null": "spelt None", "'a": "closing quote", "'a\nb'": "closing quote", "1 + 1": "the end",
		"007": "not a number", "1__0": "not a number", "{[1]}": "cannot be in a set", "{1: 2, 3}": "a colon",
		"range(3)": "computed", `'\x4'`: "escape", `'\N{DASH}'`: "escape", "'a' b'b'": "joined", "“a”": "a value",
		strings.Repeat("[", 1e6): "nested", strings.Repeat("1", 1e6): "digits", strings.Repeat(" ", MaxSize+1): "longer",
	} {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.30s: got %v, want %q", text, err, want)
		}
	}
}

func TestCheckCall(t *testing.T) {
	for _, code := range []string{
		"f()", "f(-1, *a, **k, x=1e-3, y=2j)", "f(lambda x: x[::-1] if x else None)", `f(f"{1}", 'a' 'b', r"\"")`,
		"s = Stack(); s.push(1)\nfor i in range(3):\n    s.pop() # it's (\ns.size()", "f([1,], (2,), {1: 2}) == 1", "größe(...)",
	} {
		if err := CheckCall(code); err != nil {
			t.Errorf("%s: %v", code, err)
		}
	}
	for _, code := range []string{
		"f", "[1]", "f(1", "f(1))", "f([1)", "f(1 2)", "f(1,,2)", "f(,)", "f(1+)", "f(1) ==", "f('a)", "f(“a”)", ">>> f(1)",
		"f 1", "f('a' 1)",
	} {
		if CheckCall(code) == nil {
			t.Errorf("%s was accepted", code)
		}
	}
}

func TestParseCall(t *testing.T) {
	for code, want := range map[string]string{
		`f( [1,2],k = "%s", )`: "f(%s, k=%s)", "sorted(f(TABLE, None))": "sorted(f(TABLE, %s))", "A(1).b()": "A(%s).b()",
		"f(1 + 2)": "", "f(lambda: 1)": "", "f(1); g(2)": "", "f(a == 1)": "",
	} {
		if call, ok := ParseCall(code); ok != (want != "") || ok && call.Pattern != want {
			t.Errorf("%s: got %q, %v", code, call.Pattern, ok)
		}
	}
}

func FuzzParse(f *testing.F) {
	for text := range literals {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		_ = CheckCall(text) // It must not panic.
		if strings.Count(text, "{") > MaxDepth/2 || len(text) > MaxSize/20 {
			return // Written back, it could pass a limit.
		}
		if call, ok := ParseCall("f(" + text + ")"); ok {
			if again, ok := ParseCall(call.String()); !ok || again.String() != call.String() {
				t.Errorf("the call %s is read back as %s", call, again)
			}
		}
		v, err := Parse(text)
		if err != nil {
			return
		}
		if again, err := Parse(v.String()); err != nil || again.Key() != v.Key() || again.String() != v.String() {
			t.Errorf("%s is read back as %s, %v", v, again, err)
		}
	})
}
