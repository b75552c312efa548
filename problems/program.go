package problems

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
}

// File is one file of a [Program].
type File struct {
	// Name is a slash-separated path within the program.
	Name string `json:"name"`
	Data []byte `json:"data"`
}
