package yamlspec

import "github.com/onlinejudge/onlinejudge/internal/text/strictyaml"

// IO is a problem's "io".
type IO struct {
	Input  string `yaml:"input"`
	Output string `yaml:"output"`
}

// Files is a test's "files" or "expect_files", by name.
type Files = strictyaml.At[map[string]strictyaml.At[File]]

// File is the contents of a file: text, or else the path of a file to copy.
type File struct {
	Inline
	FileSource
}

// FileSource names a file to copy.
type FileSource struct {
	Path   strictyaml.At[string] `yaml:"path,required"`
	Binary bool                  `yaml:"binary"`
}

// UnmarshalNode accepts text, or a mapping.
func (f *File) UnmarshalNode(node strictyaml.Node) error {
	if node.IsMapping() {
		return strictyaml.Decode(node, &f.FileSource)
	}
	return f.Inline.UnmarshalNode(node)
}

// runsWithoutInput reports whether the test has a key with which it needs no input.
func (t Test) runsWithoutInput() bool {
	return t.Args.IsSet() || t.Files.IsSet() || t.ExpectFiles.IsSet() || t.ExitCode.IsSet()
}
