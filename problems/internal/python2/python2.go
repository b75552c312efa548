// Package python2 recognises sources that only Python 2 can run.
package python2

import (
	"bytes"
	"regexp"
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/text/lazyregexp"
)

var (
	python3Line = lazyregexp.New(`^\x{feff}?#!.*(python|pypy)3`)
	// pythonText matches comments and strings. An unclosed one matches too, so that no text is scanned twice.
	pythonText = lazyregexp.New(`(?s)#[^\n]*|"""(?:\\.|[^\\])*?(?:"""|\\?\z)|'''(?:\\.|[^\\])*?(?:'''|\\?\z)|` +
		`"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?`)
	// python2Syntax is what Python 3 cannot parse, and print >>file, which it cannot run.
	python2Syntax = lazyregexp.New(`(?m)(?:^|[:;])[ \t]*(?:print(?:[ \t]+[\w{~]|[ \t]*(?:"|>>))|` +
		`except[ \t]+[\w.]+[ \t]*,[ \t]*\w+[ \t]*:)|` +
		`<>|\b\d+[lL]\b|\blambda[ \t]*\(`)
	// python2Names matches names that Python 3 does not have.
	python2Names = lazyregexp.New(`(?:^|[^\w.])(raw_input|xrange|unichr)\(|` +
		`\.(iteritems|iterkeys|itervalues|has_key)\(|\bsys\.(maxint)\b|` +
		`\b(?:import|from)[ \t]+(Queue|cStringIO|StringIO[ \t]+import|cPickle)\b`)
	// bothPythons marks a source that was written to run under either.
	bothPythons = lazyregexp.New(`\b(?:version_info|NameError|ImportError|six)\b`)
)

// IsRequired reports whether the sources of a program, which name no version, can only be Python 2.
func IsRequired(sources [][]byte) bool {
	var code []byte
	for _, source := range sources {
		if python3Line.Match(source) {
			return false
		}
		code = append(code, withoutPythonText(source)...)
		code = append(code, '\n')
	}
	if python2Syntax.Match(code) {
		return true
	}
	var used []string
	for _, match := range python2Names.FindAllSubmatch(code, -1) {
		if name := string(slices.Concat(match[1:]...)); !slices.Contains(used, name) {
			used = append(used, name)
		}
	}
	// A program that defines such a name itself may well be Python 3.
	return !bothPythons.Match(code) && slices.ContainsFunc(used, func(name string) bool {
		return !regexp.MustCompile(`\b(?:def|as)[ \t]+` + name + `\b|\b` + name + `[ \t]*=[^=]`).Match(code)
	})
}

// withoutPythonText drops comments, and empties strings.
func withoutPythonText(source []byte) []byte {
	return pythonText.ReplaceAllFunc(source, func(text []byte) []byte {
		if bytes.HasPrefix(text, []byte("#")) {
			return nil
		}
		return []byte(`""`)
	})
}
