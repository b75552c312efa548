package compare

// This file finds the text that a program prints as it stands in its source.

import (
	"bytes"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/onlinejudge/onlinejudge/internal/text/lexer"
	"github.com/onlinejudge/onlinejudge/problems"
)

// maxFragments bounds the work for each byte of an output.
const maxFragments = 1024

var (
	// placeholder matches what a format string replaces with a value, and line ends.
	placeholder = regexp.MustCompile(`%[-+#0-9.*,]*(?:[hlLz]+|I64)?[a-zA-Z%]|\{[^{}\s]*\}|\$[a-zA-Z_]\w*|[\r\n]`)
	// asks, reads and writes match the names of the functions that prompt and read, only read, and write.
	asks  = regexp.MustCompile(`^(?:(?:raw_)?input|question|prompt|get_(?:int|long|float|double|string))$`)
	reads = regexp.MustCompile(`^(?:f?scanf(?:_s)?|f?gets|cin|get[lL]ine|F?[sS]can(?:ln|f)?|` +
		`next(?:Int|Long|Double|Float|Line)?|[rR]ead(?:_?[lL]ine|ln|String))$`)
	writes = regexp.MustCompile(`^(?:F?f?[pP]rint(?:f|ln)?|f?puts|cout|[wW]rite(?:Line)?|log|putStr(?:Ln)?)$`)
)

// Literals holds the text of a program's strings.
type Literals struct {
	// fragments are the longest first.
	fragments []*fragment
	byText    map[string]*fragment
}

// fragment is a part of a string that lies between placeholders and line ends.
type fragment struct {
	text string
	// isPrompt is set if the program reads its input right after printing this.
	isPrompt bool
	// afterValue is set if a value is printed before this, as in "Enter %d numbers".
	afterValue bool
	// inBranch is set if this is the first thing that an if, an else or a case prints.
	inBranch bool
	// paddings are the runs of spaces that follow the text, in each place where the source has it.
	paddings []string
}

// ReadLiterals reads the strings of the sources. It returns nil if there are no sources.
func ReadLiterals(sources []problems.File) *Literals {
	if len(sources) == 0 {
		return nil
	}
	l := &Literals{byText: map[string]*fragment{}}
	for _, file := range sources {
		l.read(file.Name, string(file.Data))
	}
	slices.SortStableFunc(l.fragments, func(a, b *fragment) int { return len(b.text) - len(a.text) })
	return l
}

// literalReader follows the statements of one source, to tell which strings are prompts.
type literalReader struct {
	*Literals
	// written is what the last statement that wrote has written, if that is in the current block.
	written   []*fragment
	isWriting bool
	// askDepth counts the open brackets in a call such as input(...), and is 0 outside one.
	askDepth int
	indent   int
	// branches are those that the current line is a part of, the innermost last.
	branches []branch
	// inFormat is set after the colon of a placeholder, until its closing brace.
	inFormat bool
	// unpadded is the last fragment of the current call, if no space follows it yet.
	unpadded *fragment
	// previous holds the last two tokens.
	previous [2]string
}

// branch is an if, an else or a case, with the number of calls so far that write in it.
type branch struct{ indent, writes int }

func (l *Literals) read(name, source string) {
	r := literalReader{Literals: l, indent: 1}
	end := 0
	for _, token := range lexer.Code(name, source) {
		gap, text := source[end:token.Start], source[token.Start:token.End]
		newline := strings.LastIndexByte(gap, '\n')
		if token.Kind == lexer.String {
			r.readString(r.skipFormat(text, strings.HasSuffix(source[:token.Start], ":")))
		} else {
			if newline >= 0 && text != "<<" && text != "+" && text != ")" {
				r.startLine(len(gap)-newline, text)
			}
			r.readCode(text)
		}
		r.previous = [2]string{r.previous[1], text}
		end = token.End
	}
}

func (r *literalReader) startLine(indent int, first string) {
	if indent != r.indent || first == "input" { // An input that is not stored only waits for a key.
		r.written = nil
	}
	if first != "{" {
		r.leaveBranches(indent)
	}
	r.indent = indent
	r.unpadded = nil
	r.isWriting = false
}

func (r *literalReader) leaveBranches(indent int) {
	r.branches = slices.DeleteFunc(r.branches, func(b branch) bool { return b.indent >= indent })
}

// skipFormat removes the end of a placeholder such as {x:.2f}, which the lexer leaves in the text after it.
func (r *literalReader) skipFormat(text string, afterColon bool) string {
	if !afterColon && !r.inFormat {
		return text
	}
	_, rest, closed := strings.Cut(text, "}")
	r.inFormat = !closed
	return rest
}

func (r *literalReader) readString(text string) {
	isFirst := r.previous[1] == "(" || writes.MatchString(r.previous[0]) || writes.MatchString(r.previous[1])
	added := r.add(text, !isFirst)
	for _, f := range added {
		f.inBranch = f.inBranch || len(r.branches) > 0 && r.branches[len(r.branches)-1].writes <= 1
	}
	r.readPadding(text, added)
	if r.askDepth > 0 {
		markPrompts(added)
		r.written = nil // The call has its own prompt.
	} else if r.isWriting {
		r.written = append(r.written, added...)
	}
}

// readPadding gives a string of spaces, as in end=" ", to the text before it.
func (r *literalReader) readPadding(text string, added []*fragment) {
	if f := r.unpadded; f != nil && strings.Trim(text, " ") == "" {
		f.paddings[len(f.paddings)-1] = text
	}
	r.unpadded = nil
	if len(added) > 0 && !strings.HasSuffix(text, " ") {
		r.unpadded = added[len(added)-1]
	}
}

func (r *literalReader) readCode(text string) {
	switch text {
	case ")", ";":
		r.unpadded = nil
	case "if", "elif", "else", "case", "switch", "?":
		r.leaveBranches(r.indent)
		r.branches = append(r.branches, branch{indent: r.indent})
	case "__name__": // Python's test for the main module always holds.
		r.branches = nil
	}
	switch {
	case text == "(" && (r.askDepth > 0 || asks.MatchString(r.previous[1])):
		r.askDepth++
	case text == ")" && r.askDepth > 1:
		r.askDepth--
	case text == ")" && r.askDepth == 1, reads.MatchString(text):
		markPrompts(r.written)
		r.written = nil
		r.isWriting = false
		r.askDepth = 0
	case text == "}" || text == "else":
		r.written = nil
		r.isWriting = false
	case writes.MatchString(text):
		r.written = nil
		r.isWriting = true
		for i := range r.branches {
			r.branches[i].writes++
		}
	}
}

func markPrompts(fragments []*fragment) {
	for _, f := range fragments {
		f.isPrompt = true
	}
}

// add splits a string into fragments. It leaves out those that could be a number or a part of one.
func (l *Literals) add(literal string, afterValue bool) (added []*fragment) {
	literal = colourCode.ReplaceAllString(unescape(literal), "")
	separators := placeholder.FindAllString(literal, -1)
	for i, text := range placeholder.Split(literal, -1) {
		if 0 < i && i <= len(separators) {
			afterValue = strings.TrimSpace(separators[i-1]) != ""
		}
		padding := text[len(strings.TrimRight(text, " \t")):]
		text = strings.TrimSpace(text)
		if strings.Trim(text, "0123456789+-., \t") == "" || len(text) > maxNumber {
			continue
		}
		if l.byText[text] == nil && len(l.fragments) < maxFragments {
			l.byText[text] = &fragment{text: text}
			l.fragments = append(l.fragments, l.byText[text])
		}
		if f := l.byText[text]; f != nil {
			f.afterValue = f.afterValue || afterValue
			f.paddings = append(f.paddings, padding)
			added = append(added, f)
		}
	}
	return added
}

// shortEscapes rewrites the spellings of a colour code that Go lacks.
var shortEscapes = strings.NewReplacer(`\e[`, `\033[`, `\33[`, `\033[`)

func unescape(literal string) string {
	literal = shortEscapes.Replace(literal)
	var text strings.Builder
	for {
		before, after, found := strings.Cut(literal, `\`)
		text.WriteString(before)
		if !found {
			return text.String()
		}
		r, _, rest, err := strconv.UnquoteChar(literal[len(before):], 0)
		if err != nil { // as for an escaped quote, which stands for itself
			literal = after
			continue
		}
		text.WriteRune(r)
		literal = rest
	}
}

// cover returns, for each byte of the output, the fragment that it belongs to, or nil.
func (l *Literals) cover(output []byte) []*fragment {
	covers := make([]*fragment, len(output))
	if l == nil {
		return covers
	}
	var byFirstByte [256][]*fragment
	for _, f := range l.fragments {
		byFirstByte[f.text[0]] = append(byFirstByte[f.text[0]], f)
	}
	for at := 0; at < len(output); {
		candidates := byFirstByte[output[at]]
		i := slices.IndexFunc(candidates, func(f *fragment) bool {
			return len(output)-at >= len(f.text) && string(output[at:at+len(f.text)]) == f.text
		})
		if i < 0 {
			at++
			continue
		}
		for range len(candidates[i].text) {
			covers[at] = candidates[i]
			at++
		}
	}
	return covers
}

// blankPrompts returns the output with spaces in place of its prompts. Text that the answer has too is
// no prompt, and nor is a single letter, which may be a part of any word.
func blankPrompts(output, answer []byte, covers []*fragment) []byte {
	blanked := bytes.Clone(output)
	isPrompt := map[*fragment]bool{}
	for at, f := range covers {
		if f == nil {
			continue
		}
		if _, known := isPrompt[f]; !known {
			isPrompt[f] = f.isPrompt && !bytes.Contains(answer, []byte(f.text)) &&
				(len(f.text) > 1 || !unicode.IsLetter(rune(f.text[0])))
		}
		isDashOfLabel := output[at] == '-' && strings.HasSuffix(f.text, ":-") // as in "Sum:-"
		if isPrompt[f] || isDashOfLabel {
			blanked[at] = ' '
		}
	}
	return blanked
}
