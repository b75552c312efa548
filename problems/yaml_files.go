package problems

// This file reads the keys that name files in a run's working folder: "files", "expect_files" and "io".

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
	"github.com/onlinejudge/onlinejudge/internal/text/units"
	"github.com/onlinejudge/onlinejudge/problems/internal/filetree"
	"github.com/onlinejudge/onlinejudge/problems/internal/yamlspec"
)

const (
	// maxTestFileBytes bounds the files of all of a problem's tests together, as a job carries them whole.
	maxTestFileBytes = 32 << 20
	maxFilesOfTest   = 1000
	maxFileName      = 200
)

// addFilesAndExitCode reads the keys of a test that give it files, or expect files or an exit code of it.
func (l testList) addFilesAndExitCode(procedure *Procedure, spec yamlspec.Test) (err error) {
	const maxExitCode = 255
	code := spec.ExitCode
	switch {
	case code.Value < 0 || code.Value > maxExitCode:
		return code.Pos.Errorf("the exit code is %d: give one from 0 to %d, where -1 is %[2]d", code.Value, maxExitCode)
	case l.problem.Interactor != nil && (code.Value != 0 || spec.ExpectFiles.IsSet() || spec.IgnoreOutput):
		return errors.New(`the interactor gives the verdict: remove "exit_code", "expect_files" and "ignore_output"`)
	case spec.IgnoreOutput && spec.Answer.Text != nil:
		return errors.New(`this test has an "answer" that "ignore_output" leaves unchecked: remove one of them`)
	case spec.ExpectFiles.IsSet() && len(spec.ExpectFiles.Value) == 0:
		return spec.ExpectFiles.Pos.Errorf(`"expect_files" names no file: add one, or remove the key`)
	}
	procedure.ExitCode = code.Value
	procedure.IgnoreOutput = spec.IgnoreOutput
	checker := procedure.CheckerOr(l.problem.Checker)
	if procedure.Files, err = l.testFiles(spec.Files, l.problem.IO.Input, checker); err != nil {
		return err
	}
	procedure.ExpectFiles, err = l.testFiles(spec.ExpectFiles, l.problem.IO.Output, checker)
	return err
}

// testFiles returns the files in the order of their names. taken is the name that "io" uses, if any.
func (l testList) testFiles(specs yamlspec.Files, taken string, checker Checker) (files []TestFile, err error) {
	if len(specs.Value) > maxFilesOfTest {
		return nil, specs.Pos.Errorf("this is past the limit of %d files: remove some", maxFilesOfTest)
	}
	size := 0
	for _, written := range slices.Sorted(maps.Keys(specs.Value)) {
		spec := specs.Value[written]
		name, err := workingFileName(written)
		if err != nil {
			return nil, spec.Pos.Wrap(err)
		}
		if namesClash(name, taken) {
			return nil, spec.Pos.Errorf(`%q clashes with the file %q of "io": rename one of them`, name, taken)
		}
		if i := slices.IndexFunc(files, func(f TestFile) bool { return namesClash(name, f.Name) }); i >= 0 {
			return nil, spec.Pos.Errorf("%q and %q cannot both be files: rename one of them", files[i].Name, name)
		}
		file, err := l.testFile(name, spec, checker)
		size += len(file.Data)
		if err := cmp.Or(err, checkTestFileBytes(size)); err != nil {
			return nil, spec.Pos.Wrap(err)
		}
		files = append(files, file)
	}
	return files, nil
}

func (l testList) testFile(name string, spec strictyaml.At[yamlspec.File], checker Checker) (TestFile, error) {
	if text := spec.Value.Text; text != nil {
		l.warnIfFileIsPath(name, *text, spec.Pos)
		return TestFile{Name: name, Data: []byte(*text), Binary: !isPlainText([]byte(*text))}, nil
	}
	source, err := l.resolve(spec.Value.Path)
	if err != nil {
		return TestFile{}, err
	}
	return readTestFile(name, source, spec.Value.Binary, checker)
}

// readTestFile reads a file for the working folder. Unless it is binary, it is cleaned as the test's input is.
func readTestFile(name string, source filetree.Path, binary bool, checker Checker) (TestFile, error) {
	data, err := source.ReadAtMost(maxTestFileBytes + 1)
	isText := isPlainText(data) || filetree.HasExtension(source.Base(), ".txt", ".csv", ".tsv")
	if binary || !isText {
		return TestFile{Name: name, Data: data, Binary: true}, err
	}
	data, _ = io.ReadAll(checker.Clean(bytes.NewReader(data))) // reading memory cannot fail
	return TestFile{Name: name, Data: data, Binary: bytes.IndexByte(data, 0) >= 0}, err
}

// isPlainText reports whether data is UTF-8 with no control characters but white space and Ctrl-Z.
func isPlainText(data []byte) bool {
	return utf8.Valid(data) && !bytes.ContainsFunc(data, func(r rune) bool {
		return r < ' ' && !strings.ContainsRune("\t\n\v\f\r\x1a", r)
	})
}

func (l testList) warnIfFileIsPath(name, text string, at strictyaml.Position) {
	if path, ok := l.existingPath(text); ok {
		warning := at.Errorf("%s holds the text %.200q, not the file of that name: to copy the file, write {path: %s}",
			name, path, path)
		l.problem.Warnings = append(l.problem.Warnings, warning.Error())
	}
}

// workingFileName returns the clean form of the name of a file in a run's working folder.
func workingFileName(written string) (string, error) {
	name := strings.TrimPrefix(strings.ReplaceAll(written, `\`, "/"), "./")
	if name == "." || len(name) > maxFileName || !fs.ValidPath(name) || filetree.Printable(name) != name {
		return "", fmt.Errorf("bad file name %.80q: give a path of up to %d bytes within the program's "+
			"working folder, such as data/in.txt", written, maxFileName)
	}
	return name, nil
}

// namesClash reports whether two paths are the same, or one is a folder of the other.
func namesClash(a, b string) bool {
	return strings.HasPrefix(a+"/", b+"/") || strings.HasPrefix(b+"/", a+"/")
}

func checkTestFileBytes(size int) error {
	if size > maxTestFileBytes {
		return fmt.Errorf(`the tests' files are past the limit of %s for a problem: `+
			`give large ones through "include" or "io"`, units.FormatSize(maxTestFileBytes))
	}
	return nil
}

// fileBytes is the size of the files that the procedure gives and expects.
func (p Procedure) fileBytes() (size int) {
	for _, file := range slices.Concat(p.Files, p.ExpectFiles) {
		size += len(file.Data)
	}
	return size
}

// setIO has the problem use the named files. An empty name, "stdin" and "stdout" mean the standard streams.
// Call it once the problem has its interactor.
func (p *Problem) setIO(input, output string) (err error) {
	if input != "" && input != "stdin" {
		if p.IO.Input, err = workingFileName(input); err != nil {
			return err
		}
	}
	if output != "" && output != "stdout" {
		if p.IO.Output, err = workingFileName(output); err != nil {
			return err
		}
	}
	switch {
	case p.IO == IO{}:
	case p.Interactor != nil:
		return errors.New("an interactor talks over the standard streams, so the input and output cannot be files: " +
			"remove their names")
	case namesClash(p.IO.Input, p.IO.Output):
		return fmt.Errorf("the input %q and the output %q cannot both be files: rename one of them", input, output)
	}
	return nil
}

// leavesOutputUnchecked reports whether a test of the entry that has no answer is judged without its output.
func (l testList) leavesOutputUnchecked(spec yamlspec.Test) bool {
	return spec.IgnoreOutput || !l.answersOptional() && (spec.ExitCode.IsSet() || spec.ExpectFiles.IsSet())
}

// ignoreOutput has the test judged without its output. Its empty answer keeps the reference from being run.
func (t *Test) ignoreOutput() {
	t.Procedure.IgnoreOutput = true
	t.Answer = textData("")
}
