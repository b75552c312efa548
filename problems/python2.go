package problems

import (
	"bytes"
	"regexp"
	"slices"
)

var (
	python3Line = regexp.MustCompile(`^\x{feff}?#!.*(python|pypy)3`)
	// pythonText matches comments and strings. Each may be left unclosed, to be read only once.
	pythonText = regexp.MustCompile(`(?s)#[^\n]*|"""(?:\\.|[^\\])*?(?:"""|\\?\z)|'''(?:\\.|[^\\])*?(?:'''|\\?\z)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?`)
	// python2Syntax is what Python 3 cannot parse, and print >>file, which it cannot run.
	python2Syntax = regexp.MustCompile(`(?m)(?:^|[:;])[ \t]*(?:print(?:[ \t]+[\w{~]|[ \t]*(?:"|>>))|except[ \t]+[\w.]+[ \t]*,[ \t]*\w+[ \t]*:)|` +
		`<>|\b\d+[lL]\b|\blambda[ \t]*\(`)
	// python2Names are gone from Python 3.
	python2Names = regexp.MustCompile(`(?:^|[^\w.])(raw_input|xrange|unichr)\(|\.(iteritems|iterkeys|itervalues|has_key)\(|\bsys\.(maxint)\b|` +
		`\b(?:import|from)[ \t]+(Queue|cStringIO|StringIO[ \t]+import|cPickle)\b`)
	// bothPythons marks a source that was written to run under either.
	bothPythons = regexp.MustCompile(`\b(?:version_info|NameError|ImportError|six)\b`)
)

// isPython2 reports whether Python sources that name no version can only be Python 2.
func isPython2(files []File) bool {
	var code []byte
	for _, file := range files {
		switch {
		case !hasExtension(file.Name, ".py"):
			if isCFamily(file.Name) || hasExtension(file.Name, ".java") {
				return false // the scripts only lie beside the program
			}
		case python3Line.Match(file.Data):
			return false
		default:
			code = append(append(code, withoutPythonText(file.Data)...), '\n')
		}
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
