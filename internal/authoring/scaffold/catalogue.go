package scaffold

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/onlinejudge/onlinejudge/internal/files/atomicfile"
	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
	"github.com/onlinejudge/onlinejudge/problems"
)

// addEntry edits the catalogue as text, since a trip through a YAML library
// would change the user's layout.
func addEntry(catalogue, id, entry string) error {
	old, err := readCatalogue(catalogue)
	if err != nil {
		return err
	}
	codec := encodingOf(old)
	text, err := codec.NewDecoder().Bytes(old)
	if err != nil {
		return fmt.Errorf("%s: %w", catalogue, err)
	}
	edited, ok := insert(string(text), entry)
	if !ok {
		return fmt.Errorf(
			`%s: cannot add to a list written with [ ] or { }: write the problems as lines that start with "- "`,
			catalogue)
	}
	data, err := codec.NewEncoder().Bytes([]byte(edited))
	if err != nil {
		return fmt.Errorf("%s: %w", catalogue, err)
	}
	if err := checkLoads(catalogue, data, id); err != nil {
		return err
	}
	return replace(catalogue, data)
}

// readCatalogue returns nil for a file that does not exist. An oversized file is truncated, but still too large
// to load, so it is never written back.
func readCatalogue(path string) ([]byte, error) {
	// Opening for writing respects a read-only file, which a rename would not.
	f, err := os.OpenFile(path, os.O_RDWR, 0)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	defer f.Close()
	if info, err := f.Stat(); err != nil || !info.Mode().IsRegular() {
		return nil, cmp.Or(err, fmt.Errorf("%s is not a regular file: name a YAML file", path))
	}
	return io.ReadAll(io.LimitReader(f, strictyaml.MaxSize+1))
}

// encodingOf tells UTF-16 from the encodings in which ASCII can be added as it is.
func encodingOf(data []byte) encoding.Encoding {
	switch {
	case bytes.HasPrefix(data, []byte("\xff\xfe")):
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case bytes.HasPrefix(data, []byte("\xfe\xff")):
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	return encoding.Nop
}

var (
	lineEnd     = regexp.MustCompile(`\r\n|\r|\n`)
	problemsKey = regexp.MustCompile(`^\x{feff}?( *)["']?problems["']?[ \t]*:([ \t]*\[[ \t]*\])?`)
	versionKey  = regexp.MustCompile(`(?m)^\x{feff}?["']?version["']?[ \t]*:`)
	keepsBlanks = regexp.MustCompile(`: +[|>]\d?\+\d?( +#.*)?$`)
	flowStart   = regexp.MustCompile(`^\x{feff}?\s*[\[{]`)
)

// insert puts an entry after the last of the problems, indented as they are.
// It fails on YAML's flow style.
func insert(text, entry string) (string, bool) {
	if flowStart.MatchString(text) {
		return "", false
	}
	lines, newline := splitLines(text)
	key := slices.IndexFunc(lines, problemsKey.MatchString)
	if key < 0 {
		if !versionKey.MatchString(text) {
			lines = append(lines, "version: 1"+newline)
		}
		key = len(lines)
		lines = append(lines, "problems:"+newline)
	}
	match := problemsKey.FindStringSubmatch(lines[key])
	lines[key] = strings.TrimSuffix(match[0], match[2]) + lines[key][len(match[0]):] // An empty [] goes.
	if flowStart.MatchString(strings.Join(lines[key:], "")[len(match[0])-len(match[2]):]) {
		return "", false
	}
	length, indent := measureList(lines[key+1:], len(match[1]))
	var added []string
	for line := range strings.Lines(entry) {
		added = append(added, strings.Repeat(" ", indent)+strings.TrimSuffix(line, "\n")+newline)
	}
	return strings.Join(slices.Insert(lines, key+1+length, added...), ""), true
}

// splitLines keeps the line ends, and gives the last line one.
func splitLines(text string) (lines []string, newline string) {
	newline = cmp.Or(lineEnd.FindString(text), "\n")
	if strings.TrimPrefix(text, "\ufeff") != "" && !strings.HasSuffix(text, "\n") && !strings.HasSuffix(text, "\r") {
		text += newline
	}
	return strings.SplitAfter(text, newline[len(newline)-1:]), newline
}

// measureList counts the lines of the list under a key, leaving the comments
// after it to whatever follows, and returns the indentation of its items.
func measureList(lines []string, keyIndent int) (length, itemIndent int) {
	itemIndent = -1
	keeps := false
	for i, line := range lines {
		content := strings.TrimSpace(line)
		// The blank lines that end a text opened by |+ are part of it.
		keeps = keeps || keepsBlanks.MatchString(content)
		if keeps && content == "" && line != "" && i == length {
			length++
		}
		indent := len(line) - len(strings.TrimLeft(line, " "))
		item := content == "-" || strings.HasPrefix(content, "- ")
		// A line that starts with # is a comment, or else a row of an input.
		if content == "" || content[0] == '#' && (itemIndent < 0 || indent <= itemIndent) {
			continue
		}
		if indent < keyIndent || indent == keyIndent && !item {
			break
		}
		if itemIndent < 0 {
			itemIndent = indent
		}
		length = i + 1
	}
	if itemIndent < 0 {
		itemIndent = keyIndent + 2
	}
	return length, itemIndent
}

// checkLoads loads a draft from beside the catalogue, where its paths hold.
func checkLoads(catalogue string, data []byte, id string) error {
	file, err := os.CreateTemp(filepath.Dir(catalogue), ".draft-")
	if err != nil {
		return err
	}
	draft := file.Name()
	defer os.Remove(draft)
	_, err = file.Write(data)
	if err := cmp.Or(err, file.Close()); err != nil {
		return err
	}
	loaded, err := problems.LoadCatalogue(draft)
	if err == nil {
		_, err = loaded.Find(id)
	}
	if err != nil {
		return fmt.Errorf("nothing was added: %s",
			strings.ReplaceAll(err.Error(), filepath.Base(draft), filepath.Base(catalogue)))
	}
	return nil
}

// replace swaps the file's content in one step, keeping its mode and any link to it.
func replace(path string, data []byte) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	return atomicfile.File{Path: path, Mode: 0o666, KeepMode: true, Durable: true}.WriteBytes(data)
}
