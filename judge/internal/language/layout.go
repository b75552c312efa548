package language

import (
	"bytes"
	"cmp"
	"math"
	"path"
	"regexp"
	"slices"
	"strings"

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
	// Scripted marks a folder that is built and run by its own scripts.
	Scripted bool
	// Build is set if those scripts are the problem's commands.
	Build *problems.Build
	// Strict says that the problem has its own flags, so that no manifest, fallback or repair may add others.
	Strict bool
	// Renamed gives the submitted name of each file that has another here.
	Renamed map[string]string
	// Encodings are those of the sources that were not saved as Unicode.
	Encodings []string
	// Notes tell the user what was repaired or chosen.
	Notes []string

	// The rest follows from Files, and so is not part of a program's key.

	// Flags are added to the compiler's command, and Env to its environment.
	Flags, Env []string
	// Extra are copies of files, in the place where the language looks for them.
	Extra []problems.File
	// Version is what a manifest asks for, if that is not the usual one.
	Version Version
	// Fallbacks are tried before the language's own.
	Fallbacks    []Fallback
	Dependencies []Dependency
	// Crates each come after those that they use.
	Crates []Crate
	// Module is the folder of a Go program's go.mod, or else "".
	Module string

	// own is how many of Files are the program's. The rest are included by its problem.
	own int
	// replaced are the submitted files in whose place the problem has others.
	replaced []problems.File
}

var entryNames = []string{"main", "__main__", "solution", "index"}

// Arrange lays the program out. encoding settles what sources that are not
// Unicode were saved as, and may be empty.
func (l *Language) Arrange(program problems.Program, encoding string) (Layout, error) {
	if program.Build != nil {
		return l.arrangeForBuild(program, encoding)
	}
	program, _ = l.splitOffData(program)
	layout := Layout{Files: slices.Clone(program.Files), Renamed: map[string]string{}}
	layout.Strict = len(l.ProblemFlags(program)) > 0
	included := l.included(program)
	if err := checkNames(program, included); err != nil {
		return layout, err
	}
	if l.ID == Executable {
		return layout, layout.arrangeExecutable(program)
	}
	l.nameSources(&layout, included)
	l.moveBesideIncluded(&layout, included)
	layout.overlay(included)
	if err := l.transcode(&layout, encoding); err != nil {
		return layout, err
	}
	if l.Conventions == JavaConventions {
		if program.Entry == "" {
			layout.yieldJavaMains(l)
		}
		layout.arrangeJava(l, program.Entry)
	}
	for _, file := range layout.Files {
		if l.compiles(file.Name) {
			layout.Sources = append(layout.Sources, "./"+file.Name)
		}
	}
	if len(layout.Sources) == 0 {
		return layout, fault.Invalidf("%s: there is no %s file here; its name must end in %s", program.Name, l.Name,
			l.Extensions[0])
	}
	if l.Conventions == GoConventions {
		layout.keepMainPackage()
	}
	l.dropIncludedSources(&layout)
	if l.Conventions == KotlinConventions {
		return layout, l.arrangeKotlin(&layout, program)
	}
	usesMain := func(word string) bool { return strings.Contains(word, "{main}") }
	if slices.ContainsFunc(slices.Concat(l.Compile, l.Run), usesMain) {
		if err := l.findMain(&layout, program); err != nil {
			return layout, err
		}
	}
	l.readProject(&layout, program.Entry)
	return layout, nil
}

// DropFiles frees the content of the files, which only a compile needs.
func (l *Layout) DropFiles() { l.Files, l.Extra, l.replaced = nil, nil, nil }

func stemOf(name string) string { return strings.TrimSuffix(path.Base(name), path.Ext(name)) }

// Data returns the content of one of the Sources.
func (l Layout) Data(source string) []byte {
	name := strings.TrimPrefix(source, "./")
	return l.Files[slices.IndexFunc(l.Files, func(file problems.File) bool { return file.Name == name })].Data
}

// findMain sets layout.Main to the source that starts the program.
func (l *Language) findMain(layout *Layout, program problems.Program) error {
	if program.Entry != "" {
		return layout.startAt(program)
	}
	candidates := l.drivers(layout)
	if len(candidates) == 0 && l.claims(".rs") {
		candidates = layout.cargoBinaries()
	}
	if len(candidates) == 0 {
		candidates = slices.DeleteFunc(slices.Clone(layout.Sources), layout.isIncluded)
	}
	if len(candidates) == 0 {
		candidates = layout.Sources
	}
	if len(candidates) == 1 {
		layout.Main = candidates[0]
		return nil
	}
	var tests []func(source string) bool
	for _, entry := range entryNames {
		tests = append(tests, func(source string) bool {
			return strings.EqualFold(stemOf(source), entry)
		})
	}
	if l.Entry != "" {
		entry := regexp.MustCompile(l.Entry)
		tests = append(tests, func(source string) bool { return entry.Match(layout.Data(source)) })
	}
	tests = append(tests, layout.isUnreferenced)
	for _, test := range tests {
		if found := outermost(candidates, test); len(found) == 1 {
			layout.Main = found[0]
			layout.noteMain(candidates)
			return nil
		}
	}
	return fault.Invalidf("%s: cannot tell which file starts the program; name that one main%s, or, %s", program.Name,
		l.Extensions[0], KeepOneProgram)
}

// startAt sets Main from the program's entry, which is a submitted file name or a module name.
func (l *Layout) startAt(program problems.Program) error {
	entry := path.Clean(program.Entry)
	for _, source := range l.Sources {
		name := strings.TrimPrefix(source, "./")
		name = cmp.Or(l.Renamed[name], name)
		if name == entry || strings.TrimSuffix(name, path.Ext(name)) == strings.ReplaceAll(entry, ".", "/") {
			l.Main = source
			return nil
		}
	}
	return fault.Invalidf("%s: its entry %.200q is not one of its sources; name the file that starts it", program.Name,
		program.Entry)
}

// outermost returns, of the sources that pass the test, those in the fewest folders.
func outermost(sources []string, test func(source string) bool) (found []string) {
	least := math.MaxInt
	for _, source := range sources {
		depth := strings.Count(source, "/")
		if depth > least || !test(source) {
			continue
		}
		if depth < least {
			least = depth
			found = nil
		}
		found = append(found, source)
	}
	return found
}

// isUnreferenced reports whether no other source contains this one's name, and so none can import it.
func (l Layout) isUnreferenced(source string) bool {
	stem := []byte(stemOf(source))
	return !slices.ContainsFunc(l.Sources, func(other string) bool {
		return other != source && bytes.Contains(l.Data(other), stem)
	})
}
