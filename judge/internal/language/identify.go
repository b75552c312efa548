package language

import (
	"bytes"
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/judge/internal/fault"
	"github.com/onlinejudge/onlinejudge/problems"
)

const python3 = "python3"

// Identify returns the language that runs the program.
func (r Registry) Identify(program problems.Program) (*Language, error) {
	l, err := r.writtenIn(program)
	if err == nil && l.ID == python3 {
		return r.FindPython(program.Python)
	}
	return l, err
}

// FindPython returns python3 or one of its variants. The empty id means python3.
func (r Registry) FindPython(id string) (*Language, error) {
	var ids []string
	for _, l := range r {
		switch {
		case !l.IsPython3():
		case l.ID == cmp.Or(id, python3):
			return l, nil
		default:
			ids = append(ids, l.ID)
		}
	}
	return nil, fault.Invalidf("unknown Python %.40q; use %s", id, strings.Join(ids, " or "))
}

// writtenIn returns the language that the program names, or else that its files show.
func (r Registry) writtenIn(program problems.Program) (*Language, error) {
	switch {
	case len(program.Files) == 0:
		return nil, fault.Invalidf("%s: there is no file to judge", program.Name)
	case program.Language != "":
		return r.Find(program.Language)
	case program.Build != nil:
		return cmp.Or(r.mainLanguage(program.Files), r.executable()), nil
	case len(program.Files) == 1:
		return r.identifyFile(program.Name, program.Files[0])
	}
	var found []string
	for _, file := range program.Files {
		if language := r.byExtension(file.Name); language != nil && !slices.Contains(found, language.ID) {
			found = append(found, language.ID)
		}
	}
	slices.Sort(found)
	switch {
	case len(found) == 1:
		language, err := r.Find(found[0])
		for i := 0; i < len(program.Files) && err == nil; i++ {
			if variant := r.variantFor(program.Files[i]); variant != nil && variant != language {
				return variant, nil
			}
		}
		return language, err
	case slices.Equal(found, []string{"c", "cpp"}):
		return r.Find("cpp")
	case len(found) == 0 && onlyRunnable(program.Files) >= 0:
		return r.identifyFile(program.Name, program.Files[onlyRunnable(program.Files)])
	case len(found) == 0:
		return nil, fault.Invalidf("%s: no file in this folder is in a known language; %s", program.Name, r.advice())
	}
	return nil, fault.Invalidf("%s: this folder mixes the languages %s; "+
		"choose one with --language, or name the files to judge",
		program.Name, strings.Join(found, ", "))
}

func (r Registry) identifyFile(name string, file problems.File) (*Language, error) {
	if binary := inspect(file.Data); binary != nil {
		return r.executable(), binary.check(name)
	}
	if isUpperCpp(file) {
		return r.Find("cpp")
	}
	if language := cmp.Or(r.variantFor(file), r.byExtension(file.Name)); language != nil {
		return language, nil
	}
	interpreter := interpreterOf(file.Data)
	if interpreter == "" {
		return nil, fault.Invalidf("%s: cannot tell the language of this file; %s", name, r.adviceFor(file.Name))
	}
	for _, language := range r {
		if language.isRunBy(interpreter) {
			return language, nil
		}
	}
	return r.executable(), nil
}

// variantFor lets a #! line choose among the languages that share an extension.
func (r Registry) variantFor(file problems.File) *Language {
	interpreter := interpreterOf(file.Data)
	i := slices.IndexFunc(r, func(language *Language) bool {
		return language.claims(file.Name) && language.isRunBy(interpreter)
	})
	if i < 0 {
		return nil
	}
	return r[i]
}

// isRunBy reports whether interpreter is one of the language's. It ignores a minor version, as in
// python2.7.
func (l *Language) isRunBy(interpreter string) bool {
	name := path.Base(interpreter)
	major, _, _ := strings.Cut(name, ".")
	return slices.Contains(l.Interpreters, name) || slices.Contains(l.Interpreters, major)
}

func (r Registry) byExtension(name string) *Language {
	i := slices.IndexFunc(r, func(language *Language) bool { return language.claims(name) })
	if i < 0 {
		return nil
	}
	return r[i]
}

// claims reports whether the file name has one of the language's extensions.
func (l *Language) claims(name string) bool {
	return slices.Contains(l.Extensions, strings.ToLower(path.Ext(name)))
}

func (r Registry) advice() string {
	var extensions []string
	for _, language := range r {
		if !slices.Contains(extensions, language.Extensions[0]) {
			extensions = append(extensions, language.Extensions[0])
		}
	}
	return "use one of the extensions " + strings.Join(extensions, " ") + ", start a script with #!, or give --language"
}

// compiles reports whether the file is given to the compiler. A C++ program may also have files in C.
func (l *Language) compiles(name string) bool {
	return l.claims(name) || l.ID == "cpp" && path.Ext(name) == ".c"
}

// interpreterOf returns the program on a script's #! line, looking past env.
func interpreterOf(script []byte) string {
	line, _, _ := bytes.Cut(bytes.TrimPrefix(script, []byte("\uFEFF")), []byte("\n"))
	line, ok := bytes.CutPrefix(line, []byte("#!"))
	if !ok {
		return ""
	}
	for word := range strings.FieldsSeq(string(line)) {
		if path.Base(word) != "env" && !strings.HasPrefix(word, "-") && !strings.Contains(word, "=") {
			return word
		}
	}
	return ""
}
