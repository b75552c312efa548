package language

import (
	"bytes"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/textenc"
	"github.com/onlinejudge/onlinejudge/judge/internal/fault"
	"github.com/onlinejudge/onlinejudge/problems"
)

// Layout is a copy of a program, arranged for its compiler.
type Layout struct {
	Files []problems.File
	// Sources are the files to compile and Main is the one to run. Each starts
	// with "./", so that no name is taken for an option.
	Sources []string
	Main    string
	// Class is the JVM class to run.
	Class string
	// Interpreter is the program that a script's first line asks for.
	Interpreter string
	// Renamed gives the submitted name of each file that has another here.
	Renamed map[string]string
	// Notes tell the user what was repaired.
	Notes []string
}

var (
	headerExtensions = []string{".h", ".hh", ".hpp", ".hxx", ".inc"}
	entryNames       = []string{"main", "__main__", "solution", "index"}
	// codingLine is how a Python source declares its encoding, on one of its first two lines.
	codingLine = regexp.MustCompile(`\A((?:[^\n]*\n)?[ \t]*#[^\n]*?coding[:=][ \t]*)([-\w.]+)`)
)

// Arrange lays the program out. encoding settles what sources that are not
// Unicode were saved as, and may be empty.
func (l *Language) Arrange(program problems.Program, encoding string) (Layout, error) {
	layout := Layout{Files: slices.Clone(program.Files), Renamed: map[string]string{}}
	for i, file := range layout.Files {
		if !fs.ValidPath(file.Name) || file.Name == "." || strings.ContainsRune(file.Name, 0) {
			return layout, fault.Invalidf("%s: the file name %q is not a plain path within the program; rename it", program.Name, file.Name)
		}
		isSource := l.claims(file.Name) || len(layout.Files) == 1 && inspect(file.Data) == nil
		if l.ID != Executable && (isSource || slices.Contains(headerExtensions, strings.ToLower(path.Ext(file.Name)))) {
			if err := layout.transcode(i, encoding); err != nil {
				return layout, err
			}
		}
	}
	if l.ID == Executable {
		return layout, layout.arrangeExecutable(program.Name)
	}
	l.nameSources(&layout)
	if l.Conventions == JavaConventions {
		layout.arrangeJava(l)
	}
	for _, file := range layout.Files {
		if l.claims(file.Name) || l.ID == "cpp" && path.Ext(file.Name) == ".c" {
			layout.Sources = append(layout.Sources, "./"+file.Name)
		}
	}
	if len(layout.Sources) == 0 {
		return layout, fault.Invalidf("%s: there is no %s file here; its name must end in %s", program.Name, l.Name, l.Extensions[0])
	}
	if l.Conventions == GoConventions {
		layout.keepMainPackage()
	}
	return layout, l.findMain(&layout, program.Name)
}

func (l *Layout) transcode(index int, encoding string) error {
	file := &l.Files[index]
	if declared := codingLine.FindSubmatch(file.Data); declared != nil && textenc.Check(string(declared[2])) == nil {
		encoding = string(declared[2])
	}
	text, from, err := textenc.Decode(file.Data, encoding)
	if err != nil || from == "" {
		return err
	}
	file.Data = codingLine.ReplaceAll(text, []byte("${1}utf-8"))
	note := fmt.Sprintf("%s was saved as %s; a copy was converted to plain UTF-8", file.Name, from)
	if encoding == "" && textenc.IsGuess(from) {
		note += " (a guess: --encoding overrides it)"
	}
	l.Notes = append(l.Notes, note)
	return nil
}

// nameSources gives a lone file a name that means nothing to any compiler,
// and puts the extensions of several in lower case.
func (l *Language) nameSources(layout *Layout) {
	for i, file := range layout.Files {
		extension := path.Ext(file.Name)
		switch {
		case len(layout.Files) == 1 && l.claims(file.Name):
			layout.rename(i, "main"+strings.ToLower(extension))
		case len(layout.Files) == 1:
			layout.rename(i, "main"+l.Extensions[0])
		case l.claims(file.Name):
			layout.rename(i, strings.TrimSuffix(file.Name, extension)+strings.ToLower(extension))
		}
	}
}

// rename does nothing if the name is taken.
func (l *Layout) rename(index int, name string) {
	if slices.ContainsFunc(l.Files, func(file problems.File) bool { return file.Name == name }) {
		return
	}
	old := l.Files[index].Name
	if first, again := l.Renamed[old]; again {
		delete(l.Renamed, old)
		old = first
	}
	l.Files[index].Name, l.Renamed[name] = name, old
}

// Data returns the content of one of the Sources.
func (l Layout) Data(source string) []byte {
	return l.Files[slices.IndexFunc(l.Files, func(file problems.File) bool { return "./"+file.Name == source })].Data
}

func (l *Language) findMain(layout *Layout, name string) error {
	if !slices.ContainsFunc(slices.Concat(l.Compile, l.Run), func(word string) bool { return strings.Contains(word, "{main}") }) {
		return nil
	}
	tests := []func(source string) bool{func(string) bool { return true }}
	for _, entry := range entryNames {
		tests = append(tests, func(source string) bool {
			return strings.EqualFold(strings.TrimSuffix(path.Base(source), path.Ext(source)), entry)
		})
	}
	if l.Entry != "" {
		tests = append(tests, func(source string) bool { return regexp.MustCompile(l.Entry).Match(layout.Data(source)) })
	}
	tests = append(tests, layout.isUnmentioned)
	for _, test := range tests {
		if found := slices.DeleteFunc(slices.Clone(layout.Sources), func(s string) bool { return !test(s) }); len(found) == 1 {
			layout.Main = found[0]
			return nil
		}
	}
	return fault.Invalidf("%s: cannot tell which file starts the program; name that one main%s", name, l.Extensions[0])
}

// isUnmentioned reports that no other source can be importing this one.
func (l Layout) isUnmentioned(source string) bool {
	stem := []byte(strings.TrimSuffix(path.Base(source), path.Ext(source)))
	return !slices.ContainsFunc(l.Sources, func(other string) bool { return other != source && bytes.Contains(l.Data(other), stem) })
}

func (l *Layout) arrangeExecutable(name string) error {
	if len(l.Files) != 1 {
		return fault.Invalidf("%s: an executable must be one file; name the file to judge", name)
	}
	file := &l.Files[0]
	file.Name, l.Main = "main", "./main"
	if inspect(file.Data) != nil {
		return nil
	}
	if l.Interpreter = interpreterOf(file.Data); l.Interpreter == "" {
		return fault.Invalidf("%s: this is not an executable; start a script with a line such as #!/bin/sh", name)
	}
	// Only the first line decides, as a script may carry binary data.
	line, _, _ := bytes.Cut(file.Data, []byte("\n"))
	if bytes.HasSuffix(line, []byte("\r")) || line[0] != '#' {
		file.Data = textenc.CleanBytes(file.Data)
		l.Notes = append(l.Notes, "the script had Windows line ends or a byte-order mark; a copy was cleaned")
	}
	return nil
}

var goMainPackage = regexp.MustCompile(`(?m)^\s*package\s+main\b`)

// keepMainPackage leaves the sources of one main package: the compiler finds the rest.
func (l *Layout) keepMainPackage() {
	i := slices.IndexFunc(l.Sources, func(source string) bool { return goMainPackage.Match(l.Data(source)) })
	if i < 0 {
		return
	}
	dir := path.Dir(l.Sources[i])
	l.Sources = slices.DeleteFunc(l.Sources, func(source string) bool {
		return path.Dir(source) != dir || strings.HasSuffix(source, "_test.go")
	})
}
