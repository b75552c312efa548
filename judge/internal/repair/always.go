package repair

// This file repairs C and C++ that may compile, but whose meaning is defined only on Windows.

import (
	"bytes"
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/text/lazyregexp"
	"github.com/onlinejudge/onlinejudge/internal/text/lexer"
	"github.com/onlinejudge/onlinejudge/judge/internal/language"
	"github.com/onlinejudge/onlinejudge/problems"
)

var (
	// mayNeedRepair spares most sources from being parsed.
	mayNeedRepair = lazyregexp.New(`void\s+(?:main|_tmain)\b|I64|return\s+system\b`)
	// wideFormat matches Microsoft's conversion of a 64-bit integer, or a percent sign that starts none.
	wideFormat     = lazyregexp.New(`%%|%[-+0#\d.*]*I64[diouxX]`)
	consoleCommand = lazyregexp.New(`(?i)^"(?:pause|cls)\b`)
)

var safeRepairs = []struct {
	apply func(*source) (changed bool)
	note  string
}{
	{wrapVoidMain, "main is declared void, which leaves the exit code to chance; a copy exits with 0"},
	{fixWideFormats, "the format %I64d exists only on Windows; a copy uses %lld"},
	{fixReturnedPause, `system("pause") and system("cls") fail outside Windows; a copy returns 0 in their place`},
}

// Always returns the layout with the repairs that cannot change what a correct program does.
func Always(l *language.Language, layout language.Layout) language.Layout {
	if !l.IsC() {
		return layout
	}
	layout.Files = slices.Clone(layout.Files)
	for i, file := range layout.Files {
		if !l.IsCode(file.Name) || !mayNeedRepair.Match(file.Data) {
			continue
		}
		s := parse(file)
		for _, repair := range safeRepairs {
			if repair.apply(s) && !slices.Contains(layout.Notes, repair.note) {
				layout.Notes = append(layout.Notes, repair.note)
			}
		}
		layout.Files[i] = problems.File{Name: file.Name, Data: s.bytes()}
	}
	return layout
}

// wrapVoidMain renames a void main, and follows it with a main that calls it. Its return statements stay valid.
func wrapVoidMain(s *source) (changed bool) {
	if s.contains("int", "main") { // The preprocessor chooses between the two.
		return false
	}
	for i := 0; i < len(s.tokens); i++ {
		if s.text(i) == "{" {
			i = s.closer(i, "{", "}") // A method may be named main too.
		}
		if !s.matches(i, "void", "main", "(") && !s.matches(i, "void", "_tmain", "(") {
			continue
		}
		body := s.closer(i+2, "(", ")") + 1
		end := s.closer(body, "{", "}")
		if s.text(body) != "{" || end >= len(s.tokens) {
			s.tokens[i+1].text = "void_main" // It is only declared here.
			i = body - 1
			continue
		}
		s.tokens[end].text += mainCalling(s.tokens[i+3 : body-1])
		for n := range s.tokens {
			if s.matches(n, "main", "(") && startsStatement(s, n) {
				s.tokens[n].text = "void_main"
			}
		}
		s.tokens[i+1].text = "void_main"
		return true
	}
	return false
}

// mainCalling returns a main function that calls void_main, which has these parameters.
func mainCalling(parameters []token) string {
	commas := 0
	list := "char **"
	for i, t := range parameters {
		if t.text == "," {
			commas++
		}
		if i > 0 && t.text == "char" && parameters[i-1].text == "const" {
			list = "const char **"
		}
	}
	switch {
	case commas > 1:
		return " int main(int c, char **v, char **e) { void_main(c, (" + list + ")v, (" + list + ")e); return 0; }"
	case commas == 1:
		return " int main(int c, char **v) { void_main(c, (" + list + ")v); return 0; }"
	case len(parameters) > 0 && parameters[0].text != "void":
		return " int main(int c, char **v) { (void)v; void_main(c); return 0; }"
	}
	return " int main(void) { void_main(); return 0; }"
}

// fixWideFormats respells %I64d, which the GNU C library takes for an int in a field of 64 columns.
func fixWideFormats(s *source) (changed bool) {
	if !s.contains("long", "long") && !s.contains("__int64") && !s.contains("int64_t") && !s.contains("uint64_t") {
		return false
	}
	for i, t := range s.tokens {
		if t.Kind != lexer.String || s.text(i-1) == "<<" || s.text(i-2) == "puts" {
			continue
		}
		s.tokens[i].text = string(wideFormat.ReplaceAllFunc([]byte(t.text), func(format []byte) []byte {
			return bytes.Replace(format, []byte("I64"), []byte("ll"), 1)
		}))
		changed = changed || s.tokens[i].text != t.text
	}
	return changed
}

// fixReturnedPause keeps the failure of a console command from becoming the exit code. Where the result is not
// used, the command only writes a line to standard error.
func fixReturnedPause(s *source) (changed bool) {
	for i := range s.tokens {
		if s.matches(i, "return", "system", "(") && consoleCommand.MatchString(s.text(i+3)) && s.text(i+4) == ")" {
			s.tokens[i+1].text = ""
			s.tokens[i+3].text = "0"
			changed = true
		}
	}
	return changed
}
