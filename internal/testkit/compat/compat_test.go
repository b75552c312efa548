package compat

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"reflect"
	"slices"
	"testing"
)

func apiOf(t *testing.T, source string) []string {
	t.Helper()
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, "p.go", "package p;"+source, 0)
	if err != nil {
		t.Fatal(err)
	}
	p, err := new(types.Config).Check("p", positions, []*ast.File{file}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return API(p)
}

func TestOnlyAnIncompatibleChangeLosesALineOfTheAPI(t *testing.T) {
	for _, c := range []struct {
		before, after string
		breaks        bool
	}{
		{"func F(a []byte) {}", "func F(b []uint8) {}; func G() {}", false},
		{"type T struct{ A int }", "type T struct{ B string; A int; c bool }", false},
		{"type T struct{ A int }; func F(T) {}", "type t struct{ A int }; type T = t; func F(t) {}", false},
		{"type T int; func (*T) M() {}", "type T int; func (T) M() {}", false},
		{"type T int; func (T) M() {}", "type T int; func (*T) M() {}", true},
		{"func F() {}", "func f() {}", true},
		{"func F(...int) {}", "func F([]int) {}", true},
		{"func F() (n int) { return }", "func F() (n int64) { return }", true},
		{"const C = 1", "const C = 2", true},
		{"var V int", "var V *int", true},
		{"type T struct{ A int }", "type T struct{ A int; b []int }", true},
		{"type T struct{ A int }", "type t struct{ A int }; type T struct{ t }", true},
		{"type t struct{ A int }; type T struct{ t }", "type t struct{}; type T struct{ t }", true},
		{"type I interface{ M() }", "type I interface{ M(); N() }", true},
	} {
		if lost := lostFrom(apiOf(t, c.before), apiOf(t, c.after)); (len(lost) > 0) != c.breaks {
			t.Errorf("from %q to %q loses %q", c.before, c.after, lost)
		}
	}
}

func TestJSONFieldsFollowTheEncoder(t *testing.T) {
	type embedded struct {
		Name  int     `json:"name"`
		Score float64 `json:"score"`
	}
	type node struct {
		*embedded
		Name     string            `json:"name"`
		Next     *node             `json:"next"`
		Files    map[string][]byte `json:"files,omitempty"`
		Flags    []bool
		Excluded int `json:"-"`
	}
	want := []string{
		"n: object", "n.score: number, optional", "n.name: string", "n.next: object or null",
		"n.files: object, optional", "n.files.*: base64", "n.Flags: array", "n.Flags[]: bool",
	}
	if got := JSONFields("n", reflect.TypeFor[node]()); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAFieldMayStopBeingOptionalAndMayNotStart(t *testing.T) {
	always, sometimes := []string{"a: string"}, []string{"a: string" + optional}
	if lost := lostFrom(sometimes, always); len(lost) != 0 {
		t.Errorf("lost %q", lost)
	}
	if lost := lostFrom(always, sometimes); len(lost) != 1 {
		t.Errorf("lost %q", lost)
	}
}
