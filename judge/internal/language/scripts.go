package language

// This file lays out ready executables, scripts, and folders that bring their own scripts.

import (
	"bytes"
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/text/lazyregexp"
	"github.com/onlinejudge/onlinejudge/internal/text/textenc"
	"github.com/onlinejudge/onlinejudge/judge/internal/fault"
	"github.com/onlinejudge/onlinejudge/problems"
)

// The scripts that make a folder a program in any language.
const (
	BuildScript = "build"
	RunScript   = "run"
)

var shellComment = lazyregexp.New(`(?m)(?:^|[ \t])#(?:[^!\n].*)?$`)

func (l *Layout) arrangeExecutable(program problems.Program) error {
	isScript := func(file problems.File) bool { return file.Name == BuildScript || file.Name == RunScript }
	if program.Language == Executable && slices.ContainsFunc(program.Files, isScript) {
		return l.arrangeScripts(program)
	}
	if len(l.Files) != 1 {
		return fault.Invalidf("%s: an executable must be one file, or a folder with a script named build or run; "+
			"name the file to judge", program.Name)
	}
	file := &l.Files[0]
	file.Name = "main"
	l.Main = "./main"
	if binary := inspect(file.Data); binary != nil {
		return binary.check(program.Name)
	}
	l.Interpreter = interpreterOf(file.Data)
	if l.Interpreter == "" {
		return fault.Invalidf("%s: this is not an executable; start a script with a line such as #!/bin/sh",
			program.Name)
	}
	l.cleanScript(file)
	return nil
}

// cleanScript removes Windows line ends and a byte-order mark. It decides by the first line alone, as a
// script may carry binary data.
func (l *Layout) cleanScript(file *problems.File) {
	line, _, _ := bytes.Cut(file.Data, []byte("\n"))
	if bytes.HasSuffix(line, []byte("\r")) || bytes.HasPrefix(line, []byte("\uFEFF")) {
		file.Data = textenc.CleanBytes(file.Data)
		l.Notes = append(l.Notes, "the script had Windows line ends or a byte-order mark; a copy was cleaned")
	}
}

func (l *Layout) arrangeScripts(program problems.Program) error {
	l.Main = "./" + RunScript
	l.Scripted = true
	isBuilt := slices.ContainsFunc(l.Files, func(file problems.File) bool { return file.Name == BuildScript })
	for i := range l.Files {
		file := &l.Files[i]
		isOwn := file.Name == BuildScript || file.Name == RunScript
		switch binary := inspect(file.Data); {
		case binary != nil && file.Name == RunScript && !isBuilt:
			return binary.check(program.Name)
		case binary == nil && (isOwn || interpreterOf(file.Data) != ""):
			l.cleanScript(file)
			if interpreterOf(file.Data) == "" {
				file.Data = append([]byte("#!/bin/sh\n"), file.Data...)
			}
		}
	}
	return nil
}

// Commands returns the text in which a scripted folder names the programs that it needs:
// its two scripts without comments, or only the #! line of one that is not for a shell.
func (l Layout) Commands() (text []byte) {
	for _, file := range l.Files {
		switch interpreter := interpreterOf(file.Data); {
		case file.Name != BuildScript && file.Name != RunScript:
		case bytes.HasSuffix([]byte(interpreter), []byte("sh")):
			text = append(append(text, shellComment.ReplaceAll(file.Data, nil)...), '\n')
		default:
			text = append(text, interpreter+"\n"...)
		}
	}
	return text
}
