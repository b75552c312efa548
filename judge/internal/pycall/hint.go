package pycall

// This file names the likely causes of a wrong value. It changes no verdict.

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/text/pyvalue"
)

// lazyType matches the description of a value that list() would turn into a list.
var lazyType = regexp.MustCompile(
	`^an object of type (?:generator|map|filter|zip|range|deque|o?dict_\w+|\w*iterator|reversed)$`)

func hintOnObject(what string, want pyvalue.Value) string {
	wantsItems := want.Kind == pyvalue.List || want.Kind == pyvalue.Tuple || want.Kind == pyvalue.Set
	switch {
	case lazyType.MatchString(what) && wantsItems:
		return fmt.Sprintf("turn it into %s with %s(...)", want.Kind, strings.TrimPrefix(string(want.Kind), "a "))
	case strings.HasSuffix(what, "function") || strings.HasSuffix(what, "method"):
		return "a function was returned without being called; add () after its name"
	}
	return ""
}

func hintOnValue(m *mismatch, printed string) string {
	want, got := m.want, m.got
	switch isNone := m.path == "" && got.Kind == pyvalue.None; {
	case isNone && strings.TrimSpace(printed) != "":
		return "the function printed something but returned nothing; use return, not print, to hand back the result"
	case isNone:
		return "a function returns None if it ends without a return; so do methods such as sort and append"
	case want.Kind != got.Kind && (!want.IsNumber() || !got.IsNumber()):
		return fmt.Sprintf("that is %s, where %s is expected", got.Kind, want.Kind)
	case want.Kind == pyvalue.Str && strings.EqualFold(want.Text, got.Text):
		return "the strings differ only in letter case"
	case want.Kind == pyvalue.Str && withoutSpace(want.Text) == withoutSpace(got.Text):
		return "the strings differ only in white space"
	}
	return ""
}

func withoutSpace(text string) string { return strings.Join(strings.Fields(text), "") }

func sameItems(a, b pyvalue.Value) bool {
	a.Kind, b.Kind = pyvalue.Set, pyvalue.Set // The key of a set lists its items in sorted order.
	return a.Key() == b.Key()
}
