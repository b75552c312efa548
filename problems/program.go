package problems

import "slices"

// Program is the source of one program, or one ready executable.
type Program struct {
	// Name is the path that the program was read from, for display.
	Name string `json:"name"`
	// Language is a language id. When empty, the files decide.
	Language string `json:"language,omitempty"`
	// Files are sorted by name and hold the bytes exactly as they were saved.
	Files []File `json:"files"`
	// Entry is the file or class that starts the program. When empty, it is found.
	Entry string `json:"entry,omitempty"`
	// Include holds files to lay over Files before compiling, such as a grader,
	// by language id. Those under "default" serve a language that has no others.
	Include map[string][]File `json:"include,omitempty"`
	// Flags are added to the compiler's command, by language id. No fallback or repair overrules them.
	Flags map[string][]string `json:"flags,omitempty"`
	// Build, unless nil, replaces the language's own commands.
	Build *Build `json:"build,omitempty"`
	// Python, if set, is the id of the language that takes the place of python3.
	Python string `json:"python,omitempty"`
}

// Build is a problem's own way to build and run a program.
type Build struct {
	// Command runs in a folder that holds the program's files.
	Command []string `json:"command"`
	// Run starts the result. Its first word is a path in that folder, such as ./prog, or a program of the host.
	Run []string `json:"run"`
}

// hasScripts reports whether the program has a script named build or run. The judge uses these only if Language is
// "executable", which the loaders set on a problem's own tools.
func (p Program) hasScripts() bool {
	return slices.ContainsFunc(p.Files, func(file File) bool { return file.Name == "build" || file.Name == "run" })
}

// withScripts sets the language "executable" on a program that names none and has a build or run script.
func (p Program) withScripts() Program {
	if p.Language == "" && p.hasScripts() && (len(p.Files) > 1 || p.Files[0].Name == "build") {
		p.Language = "executable"
	}
	return p
}

// File is one file of a [Program].
type File struct {
	// Name is a slash-separated path within the program.
	Name string `json:"name"`
	Data []byte `json:"data"`
}
