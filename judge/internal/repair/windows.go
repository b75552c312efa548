package repair

// This file repairs C and C++ that compiles only on Windows.

import (
	_ "embed"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/onlinejudge/onlinejudge/internal/text/lazyregexp"
	"github.com/onlinejudge/onlinejudge/internal/text/lexer"
	"github.com/onlinejudge/onlinejudge/judge/internal/language"
	"github.com/onlinejudge/onlinejudge/problems"
)

//go:embed windows.h.txt
var standInHeader string

// standInFile is the name of standInHeader among the program's files.
const standInFile = "judge-windows.h"

// Flags must be added to the compiler's command for a layout from [AfterFailure].
var Flags = []string{"-include", standInFile}

// standIns is the set of names that standInHeader can define. A header's name is written as conio_h.
var standIns = sync.OnceValue(func() map[string]bool {
	names := map[string]bool{}
	for _, match := range lazyregexp.New(`USES_(\w+)`).FindAllStringSubmatch(standInHeader, -1) {
		names[match[1]] = true
	}
	return names
})

var (
	includeDirective = lazyregexp.New(`^(#\s*include\s*)([<"])(.+)([>"])$`)
	// systemHeader matches common headers of the system, whose names are all in lower case.
	systemHeader = lazyregexp.New(`^(?:(?:std[a-z]+|string|math|time|ctype)\.h|iostream|(?:bits|sys)/.+)$`)
	// keyReaders wait for a key. Only a call that ignores the key can be dropped: a test has no keyboard.
	keyReaders = []string{"getch", "_getch", "getche", "_getche"}
	// beforeStatement are the tokens after which a statement starts.
	beforeStatement = []string{";", "{", "}", ")", "else", ":"}
)

// windowsRepair is the repair of one program.
type windowsRepair struct {
	files   []problems.File
	sources map[int]*source // by index in files
	// defined are the names that the program defines itself.
	defined map[string]bool
	// replaced are the functions, types and headers that got a stand-in.
	replaced map[string]bool
	// respelled has the new spelling of each path in an #include that was changed.
	respelled map[string]string
	// implied has, for each standard name that is used without its header, that header.
	implied map[string]string
}

// AfterFailure returns a repaired copy of a layout that did not compile, with notes on the repairs. There
// are no notes if the compiler's log mentions nothing that can be repaired.
func AfterFailure(l *language.Language, layout language.Layout, log string) (language.Layout, []string) {
	if !l.IsC() || !language.CanAdd(layout.Files, standInFile) {
		return layout, nil
	}
	r := windowsRepair{
		files: slices.Clone(layout.Files), sources: map[int]*source{},
		defined: map[string]bool{}, replaced: map[string]bool{}, respelled: map[string]string{},
		implied: map[string]string{},
	}
	for i, file := range r.files {
		if l.IsCode(file.Name) {
			r.sources[i] = parse(file)
			r.findDefinitions(r.sources[i])
		}
	}
	if slices.Contains(l.Extensions, ".cpp") {
		r.findImpliedHeaders()
	}
	for _, s := range r.sources {
		r.repairTokens(s)
	}
	repaired := slices.AppendSeq(slices.Collect(maps.Keys(r.replaced)), maps.Keys(r.respelled))
	repaired = slices.AppendSeq(repaired, maps.Keys(r.implied))
	if !slices.ContainsFunc(repaired, func(name string) bool { return strings.Contains(log, name) }) {
		return layout, nil
	}
	for i, s := range r.sources {
		r.files[i].Data = s.bytes()
	}
	layout.Files = slices.Concat(r.files, []problems.File{{Name: standInFile, Data: r.header()}})
	return layout, r.notes()
}

// findDefinitions records the names that follow a type or a #define, or end a typedef.
func (r *windowsRepair) findDefinitions(s *source) {
	for i, t := range s.tokens {
		if i == 0 || t.Kind != lexer.Name {
			continue
		}
		before := s.tokens[i-1]
		isSameLine := !strings.Contains(s.original[before.End:t.Start], "\n")
		isReturnedPointer := before.text == "*" && i > 1 && s.tokens[i-2].Kind == lexer.Type
		isAfterType := before.Kind == lexer.Type && t.text != "__int64" ||
			before.Kind == lexer.Name && isSameLine && s.text(i+1) == "(" && s.text(i-2) != "#define"
		if isAfterType && t.text != "_tmain" || isReturnedPointer || before.text == "#define" {
			r.defined[t.text] = true
		}
	}
}

func (r *windowsRepair) repairTokens(s *source) {
	for i, t := range s.tokens {
		switch {
		case t.Kind == lexer.Directive:
			s.tokens[i].text = r.repairInclude(s.name, t.text)
		case t.Kind != lexer.Name || r.defined[t.text] || s.text(i-1) == "." || s.text(i-1) == "->":
		case slices.Contains(keyReaders, t.text) && s.matches(i+1, "(", ")", ";") && startsStatement(s, i):
			r.replaced[t.text] = true
			s.tokens[i].text = "(void)"
			s.tokens[i+1].text = "(0"
		case standIns()[t.text]:
			r.replaced[t.text] = true
		}
	}
}

// startsStatement reports whether token i is the first of a statement.
func startsStatement(s *source, i int) bool {
	if i < 2 {
		return false
	}
	before := s.tokens[i-1]
	lineBefore := s.original[strings.LastIndexByte(s.original[:before.Start], '\n')+1 : s.tokens[i].Start]
	followsDirective := strings.HasPrefix(strings.TrimLeft(lineBefore, " \t"), "#") && strings.Contains(lineBefore, "\n")
	isCast := before.text == ")" && s.tokens[i-2].Kind == lexer.Type && s.text(i-2) != "void"
	return followsDirective || slices.Contains(beforeStatement, before.text) && !isCast
}

// repairInclude returns a directive of the named file as it should be.
func (r *windowsRepair) repairInclude(from, directive string) string {
	match := includeDirective.FindStringSubmatch(directive)
	if match == nil {
		return directive
	}
	start, opening, written, closing := match[1], match[2], match[3], match[4]
	name := strings.ReplaceAll(strings.ReplaceAll(written, `\\`, "/"), `\`, "/")
	lower := strings.ToLower(name)
	if own := r.ownHeader(from, name, opening == "<"); own != "" {
		name, opening, closing = own, `"`, `"`
	} else if standIns()[macroName(lower)] {
		r.replaced[written] = true
		return ""
	} else if opening == "<" && !strings.Contains(name, "/") || systemHeader.MatchString(lower) {
		name = lower
	}
	if name == written {
		return directive
	}
	r.respelled[written] = name
	return start + opening + name + closing
}

// ownHeader returns the path, from the including file, of the program's file that name means. It returns name
// itself if that is spelled rightly, and "" if there is no such file.
func (r *windowsRepair) ownHeader(from, name string, isAngled bool) string {
	if isAngled && name == strings.ToLower(name) && !strings.Contains(name, "/") {
		return "" // <string.h> is the system's, even beside a String.h.
	}
	for _, candidate := range []string{path.Join(path.Dir(from), name), name} {
		if slices.ContainsFunc(r.files, func(file problems.File) bool { return file.Name == candidate }) {
			return name
		}
		if i := findFile(r.files, candidate); i >= 0 {
			relative, _ := filepath.Rel(path.Dir(from), r.files[i].Name)
			return relative
		}
	}
	return ""
}

func macroName(name string) string {
	if stem, isHeader := strings.CutSuffix(strings.ToLower(name), ".h"); isHeader {
		return stem + "_h"
	}
	return name
}

// header returns standInHeader with the parts switched on that the program needs.
func (r *windowsRepair) header() (data []byte) {
	for _, name := range slices.Sorted(maps.Keys(r.replaced)) {
		data = fmt.Appendf(data, "#define USES_%s 1\n", macroName(name))
	}
	for _, header := range r.addedHeaders() {
		data = fmt.Appendf(data, "#include %s\n", header)
	}
	return append(data, standInHeader...)
}

func (r *windowsRepair) notes() (notes []string) {
	if len(r.replaced) > 0 {
		notes = append(notes, "it was written for Windows; a copy was compiled with stand-ins for "+
			strings.Join(slices.Sorted(maps.Keys(r.replaced)), ", "))
	}
	if headers := r.addedHeaders(); len(headers) > 0 {
		notes = append(notes, "it lacks an #include that only some compilers do without; a copy was compiled with "+
			strings.Join(headers, ", "))
	}
	for _, written := range slices.Sorted(maps.Keys(r.respelled)) {
		notes = append(notes, fmt.Sprintf("it includes %s, a spelling that works only on some systems; "+
			"a copy includes %s", written, r.respelled[written]))
	}
	return notes
}
