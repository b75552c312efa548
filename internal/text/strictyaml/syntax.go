package strictyaml

import (
	"regexp"
	"sort"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// checkCharacters refuses what the parser would refuse without saying where.
func (d *document) checkCharacters() error {
	offset := strings.IndexFunc(d.text, func(r rune) bool {
		return unicode.IsControl(r) && r != '\n' && r != '\t' || r == 0xfffe || r == 0xffff
	})
	if offset < 0 {
		return nil
	}
	line := sort.SearchInts(d.starts, offset+1)
	column := utf8.RuneCountInString(d.text[d.starts[line-1]:offset]) + 1
	r, _ := utf8.DecodeRuneInString(d.text[offset:])
	return Position{d.name, line, column}.Errorf("the control character %U cannot be in YAML: "+
		"remove it, and save the file as plain text", r)
}

var parserMessage = regexp.MustCompile(`(?s)^yaml: (?:line (\d+): )?(.*)$`)

// noBreakSpace matches a line up to a no-break space in its indent or after its key.
var noBreakSpace = regexp.MustCompile(`^[ -]*(?:\w+:)?\x{a0}`)

// remedies pairs a part of the parser's message with what usually fixes it.
var remedies = []struct{ symptom, remedy string }{
	{"mapping values are not allowed", `quote text that holds ": ", and line the key up with its neighbours`},
	{"unknown anchor", "define it with & further up, or quote text that starts with *"},
	{"alphabetic or numeric", "quote text that starts with * or &"},
	{"cannot start any token", "quote text that starts with @, % or `"},
	{"end of stream", "close the quote"},
	{"escape", "double the backslash, or use single quotes"},
	{"expected ',' or", "close the bracket, and quote text that holds commas or brackets"},
	{"expected ':'", `write "key: value", with a space after the colon, or indent the line`},
}

// syntaxError gives a parser's error a place and a remedy.
func (d *document) syntaxError(err error) error {
	cause := err.Error()
	reportedLine := 0
	if parts := parserMessage.FindStringSubmatch(cause); parts != nil {
		reportedLine, _ = strconv.Atoi(parts[1]) // zero when there is none
		cause = parts[2]
	}
	if strings.Contains(cause, "exceeded max depth") {
		return tooDeep(Position{d.name, max(reportedLine, 1), 1})
	}
	number := d.faultyLine(err, reportedLine)
	line := d.line(number)
	indent := line[:len(line)-len(strings.TrimLeft(line, " \t"))]
	if tab := strings.IndexByte(indent, '\t'); tab >= 0 {
		return Position{d.name, number, tab + 1}.
			Errorf("a tab indents this line, which YAML forbids: indent with spaces")
	}
	// The parser can report a no-break space one line late.
	for _, suspect := range []int{number - 1, number} {
		if before := noBreakSpace.FindString(d.line(suspect)); before != "" {
			return Position{d.name, suspect, utf8.RuneCountInString(before)}.
				Errorf("a no-break space, as pasted from a web page, stands for a space here: type a plain one")
		}
	}
	at := Position{d.name, number, len(indent) + 1}
	for _, known := range remedies {
		if strings.Contains(cause, known.symptom) {
			return at.Errorf("invalid YAML (%.100s): %s", cause, known.remedy)
		}
	}
	return at.Errorf("invalid YAML (%.100s): check the indentation and quotes of this line", cause)
}

// faultyLine finds the first line at which the text fails with err. The parser
// reports only where the enclosing block starts, which can be far above. For a large
// file that line is returned, as each step of the search parses the text again.
func (d *document) faultyLine(err error, reported int) int {
	if len(d.text) > 256<<10 {
		return reported
	}
	return 1 + sort.Search(d.lineCount()-1, func(i int) bool {
		_, partial := firstRoots(d.text[:d.starts[i+1]])
		return partial != nil && partial.Error() == err.Error()
	})
}
