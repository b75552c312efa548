package export

// This file puts programs behind the scripts "build" and "run", in a folder without subfolders. DOMjudge drops the
// folders from a validator's paths, and by itself builds only one source file.

import (
	"bytes"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/files/filekind"
	"github.com/onlinejudge/onlinejudge/problems"
)

const (
	buildStart = "#!/bin/sh\nset -e\n"
	runStart   = "#!/bin/sh\nhere=$(dirname \"$0\")\n"
)

// wrapped is a program whose files lie side by side.
type wrapped struct {
	files []problems.File
	// build has the lines that copy the files into a folder, under their own names, and compile them.
	build string
	// start has the words that start the program, given that $here is the scripts' folder.
	start string
}

// wrap prepares a program to be built in a folder called name, which must be a plain word.
func (p *plan) wrap(name string, program problems.Program) (w wrapped, err error) {
	taken := nameSet{}
	for _, f := range program.Files {
		flat, own := taken.add(name+"-"+safeName(f.Name)), path.Join(name, f.Name)
		w.files = append(w.files, problems.File{Name: flat, Data: portableData(f)})
		if mkdir := "mkdir -p " + shellWords(path.Dir(own)) + "\n"; !strings.Contains(w.build, mkdir) {
			w.build += mkdir
		}
		w.build += "cp " + shellWords(flat, own) + "\n"
	}
	compile, start, err := p.commandsFor(program, `"$here"/`+name+"/")
	if compile != "" {
		w.build += fmt.Sprintf("(cd %s && %s)\n", name, compile)
	}
	w.start = start
	return w, err
}

// commandsFor returns the command that builds a program in its folder, and the one that starts it from anywhere.
func (p *plan) commandsFor(program problems.Program, folder string) (compile, start string, err error) {
	if hasFile(program.Files, "build") {
		return "chmod +x build && ./build && chmod +x run", folder + "run", nil
	}
	if hasFile(program.Files, "run") {
		return "chmod +x run", folder + "run", nil
	}
	sources := func(extensions ...string) string { return shellWords(namesEndingIn(program.Files, extensions...)...) }
	language, _ := p.engine.Identify(program)
	switch language {
	case "c":
		return "gcc -O2 -std=gnu11 -I . -o program.exe " + sources(".c") + " -lm", folder + "program.exe", nil
	case "cpp":
		return "g++ -O2 -std=gnu++20 -I . -o program.exe -x c++ " + sources(".cpp", ".cc", ".cxx", ".c++", ".c"),
			folder + "program.exe", nil
	case "go":
		return `GOCACHE="$PWD/cache" go build -o program.exe ` + sources(".go") + " && rm -r cache",
			folder + "program.exe", nil
	case "java":
		entry, err := entryOf(program, ".java")
		class := strings.TrimSuffix(path.Base(entry), ".java")
		return "javac -encoding UTF-8 -d . " + sources(".java"), "java -cp " + folder + " " + shellWords(class), err
	case "python3", "pypy3":
		entry, err := entryOf(program, ".py", ".py3")
		return "", "python3 " + folder + shellWords(entry), err
	}
	if first := program.Files[0]; len(program.Files) == 1 && bytes.HasPrefix(first.Data, []byte("#!")) {
		return "chmod +x " + shellWords("./"+first.Name), folder + shellWords(first.Name), nil
	}
	return "", "", errors.New("the export can build only C, C++, Go, Java, Python 3 and scripts: " +
		"rewrite it, or give it scripts named build and run")
}

// entryOf returns the file, or the class, that starts a program.
func entryOf(program problems.Program, extensions ...string) (string, error) {
	names := namesEndingIn(program.Files, extensions...)
	switch {
	case program.Entry != "":
		return program.Entry, nil
	case len(names) == 1:
		return strings.TrimPrefix(names[0], "./"), nil
	}
	for _, name := range []string{"__main__.py", "main.py", "Main.java"} {
		if hasFile(program.Files, name) {
			return name, nil
		}
	}
	return "", fmt.Errorf("it is not clear which file starts it: name that one main%s", extensions[0])
}

// namesEndingIn starts each name with "./", so that none is taken for an option.
func namesEndingIn(files []problems.File, extensions ...string) (names []string) {
	for _, f := range files {
		if slices.Contains(extensions, strings.ToLower(path.Ext(f.Name))) {
			names = append(names, "./"+f.Name)
		}
	}
	return names
}

func hasFile(files []problems.File, name string) bool {
	return slices.ContainsFunc(files, func(f problems.File) bool { return f.Name == name })
}

// isFlat reports whether DOMjudge would import the files as they are, and Kattis would allow their names.
func isFlat(files []problems.File) bool {
	return !slices.ContainsFunc(files, func(f problems.File) bool { return safeName(f.Name) != f.Name })
}

// buildsOnDOMjudge reports whether DOMjudge builds a validator of these files as they are.
func buildsOnDOMjudge(program problems.Program) bool {
	sources := slices.DeleteFunc(slices.Clone(program.Files), func(f problems.File) bool {
		return filekind.IsHeader(f.Name) || slices.Contains([]string{".md", ".txt"}, path.Ext(f.Name))
	})
	return isFlat(program.Files) && (slices.ContainsFunc(program.Files, isScript) || program.Language != "python2" &&
		len(sources) == 1 && slices.Contains([]string{".c", ".cpp", ".cc", ".java", ".py"}, path.Ext(sources[0].Name)))
}

// addWrapped adds programs, with the script that runs them.
func (p *plan) addWrapped(folder, run string, programs ...wrapped) {
	build := buildStart
	var files []problems.File
	for _, program := range programs {
		build += program.build
		files = append(files, program.files...)
	}
	p.addFiles(folder, append(files,
		problems.File{Name: "build", Data: []byte(build)}, problems.File{Name: "run", Data: []byte(run)}))
}

// shellWords quotes each word, and joins them with spaces.
func shellWords(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
	}
	return strings.Join(quoted, " ")
}
