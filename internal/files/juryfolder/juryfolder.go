// Package juryfolder recognises and reads the folder of a contest that was made for other tools: a BAPCtools folder
// or an ICPC contest package. Some of its files have the names of judge's own, and another shape.
package juryfolder

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode/utf16"

	"github.com/onlinejudge/onlinejudge/internal/files/mirror"
	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
	"github.com/onlinejudge/onlinejudge/internal/text/textenc"
)

// Is reports whether dir is a jury's folder: it lists its problems as a jury's does, and has no contest.yaml in
// judge's own format.
func Is(dir string) bool {
	contestFile := ContestFile(dir)
	contest, _ := Read(contestFile) // the reader of the contest reports a broken file
	if isOwnContest(contest) {
		return false
	}
	list := ProblemList(dir)
	if _, err := Read(list); err != nil && contestFile != "" {
		return true // so that the error names the list, and not a key of the contest
	}
	return IsProblemList(list)
}

func isOwnContest(contest strictyaml.Node) bool {
	return contest.Has("version") || contest.Has("problems") && !contest.Has("short-name")
}

// ContestFile returns the path of the folder's contest.yaml or contest.json, or "".
func ContestFile(dir string) string { return FirstFile(dir, "contest.yaml", "contest.json") }

// FirstFile returns the path of the first of the names that dir has, or "".
func FirstFile(dir string, names ...string) string {
	i := slices.IndexFunc(names, func(name string) bool {
		mirror.NoteProbe(filepath.Join(dir, name))
		_, err := os.Lstat(filepath.Join(dir, name))
		return err == nil
	})
	if i < 0 {
		return ""
	}
	return filepath.Join(dir, names[i])
}

// ReadBytes reads just enough of a regular file for the YAML decoder to refuse one that is too large.
func ReadBytes(path string) ([]byte, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a regular file: put the file itself there", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	mirror.NoteRead(path)
	return io.ReadAll(io.LimitReader(file, strictyaml.MaxSize+1))
}

// Read parses a YAML or JSON file. For the path "" it returns a blank node.
func Read(path string) (strictyaml.Node, error) {
	if path == "" {
		return strictyaml.Node{}, nil
	}
	data, err := ReadBytes(path)
	if err != nil {
		return strictyaml.Node{}, err
	}
	return Parse(path, data)
}

// peek is [Read] for telling a file's format. It leaves the warning about an encoding to the file's reader.
func peek(path string) (strictyaml.Node, error) {
	data, err := ReadBytes(path)
	if err != nil {
		return strictyaml.Node{}, err
	}
	text, _, _ := textenc.Decode(data, "") // only a named encoding can be unknown
	return Parse(path, text)
}

// Parse is [Read] for the bytes of the file.
func Parse(path string, data []byte) (root strictyaml.Node, err error) {
	if filepath.Ext(path) == ".json" && len(data) <= strictyaml.MaxSize {
		data = jsonEscape().ReplaceAllFunc(textenc.DecodeFile(path, data), yamlEscape)
	}
	err = strictyaml.Unmarshal(path, data, &root)
	return root, err
}

// jsonEscape matches a surrogate pair, or else any one escape, so that an escaped backslash starts none.
var jsonEscape = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)\\ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2}|\\.`)
})

// yamlEscape rewrites the two escapes of JSON that the YAML parser refuses.
func yamlEscape(escape []byte) []byte {
	text := string(escape)
	if text == `\/` {
		return []byte("/")
	}
	if len(text) != len(`\ud83d\ude00`) {
		return escape
	}
	high, _ := strconv.ParseUint(text[2:6], 16, 16) // the pattern admits only digits
	low, _ := strconv.ParseUint(text[8:], 16, 16)
	return fmt.Appendf(nil, `\U%08X`, utf16.DecodeRune(rune(high), rune(low)))
}

// OneLine joins the words of a name with single spaces.
func OneLine(name string) string { return strings.Join(strings.Fields(name), " ") }
