// Package yamllist adds entries to a list in a YAML file. It edits the text, as a trip through a YAML library would
// change the user's layout. The caller must check that the result loads.
package yamllist

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

var (
	lineEnd     = regexp.MustCompile(`\r\n|\r|\n`)
	keepsBlanks = regexp.MustCompile(`: +[|>]\d?\+\d?( +#.*)?$`)
	flowStart   = regexp.MustCompile(`^\x{feff}?\s*[\[{]`)
	firstItem   = regexp.MustCompile(`^\x{feff}?( *)-(\s|$)`)
)

// KeyLine matches the line of a key. Its groups are the indentation, and the value if that is an empty [].
func KeyLine(key string) *regexp.Regexp {
	return regexp.MustCompile(`^\x{feff}?( *)["']?` + regexp.QuoteMeta(key) + `["']?[ \t]*:([ \t]*\[[ \t]*\])?`)
}

// Append puts entries, which start with "- ", at the end of the list under key, indented as that is. It adds the key
// if the text lacks it. It fails on YAML's flow style.
func Append(text, key, entries string) (edited string, ok bool) {
	if flowStart.MatchString(text) {
		return "", false
	}
	lines, newline := SplitLines(text)
	keyLine := KeyLine(key)
	at := slices.IndexFunc(lines, keyLine.MatchString)
	if at < 0 {
		at = len(lines)
		lines = append(lines, key+":"+newline)
	}
	match := keyLine.FindStringSubmatch(lines[at])
	lines[at] = strings.TrimSuffix(match[0], match[2]) + lines[at][len(match[0]):] // An empty [] goes.
	if flowStart.MatchString(strings.Join(lines[at:], "")[len(match[0])-len(match[2]):]) {
		return "", false
	}
	length, indent := Measure(lines[at+1:], len(match[1]))
	return insert(lines, at+1+length, entries, indent, newline), true
}

// AppendToRoot is [Append] for a document that is a list. It also fails if the list is empty.
func AppendToRoot(text, entries string) (edited string, ok bool) {
	lines, newline := SplitLines(text)
	at := slices.IndexFunc(lines, firstItem.MatchString)
	if at < 0 {
		return "", false
	}
	indent := len(firstItem.FindStringSubmatch(lines[at])[1])
	length, _ := Measure(lines[at+1:], indent)
	return insert(lines, at+1+length, entries, indent, newline), true
}

func insert(lines []string, at int, entries string, indent int, newline string) string {
	var added []string
	for line := range strings.Lines(entries) {
		added = append(added, strings.Repeat(" ", indent)+strings.TrimSuffix(line, "\n")+newline)
	}
	return strings.Join(slices.Insert(lines, at, added...), "")
}

// SplitLines keeps the line ends, and gives the last line one.
func SplitLines(text string) (lines []string, newline string) {
	newline = cmp.Or(lineEnd.FindString(text), "\n")
	if strings.TrimPrefix(text, "\ufeff") != "" && !strings.HasSuffix(text, "\n") && !strings.HasSuffix(text, "\r") {
		text += newline
	}
	return strings.SplitAfter(text, newline[len(newline)-1:]), newline
}

// Measure counts the lines of the list under a key, leaving the comments
// after it to whatever follows, and returns the indentation of its items.
func Measure(lines []string, keyIndent int) (length, itemIndent int) {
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
