package problems

// Program is the source of one program, or one ready executable.
type Program struct {
	// Name is the path that the program was read from, for display.
	Name string `json:"name"`
	// Language is a language id. When empty, the files decide.
	Language string `json:"language,omitempty"`
	// Files are sorted by name and hold the bytes exactly as they were saved.
	Files []File `json:"files"`
}

// File is one file of a [Program].
type File struct {
	// Name is a slash-separated path within the program.
	Name string `json:"name"`
	Data []byte `json:"data"`
}
