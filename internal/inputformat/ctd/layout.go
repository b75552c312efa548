package ctd

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// itemKind is the key that starts an item of a format.
type itemKind string

const (
	lineItem    itemKind = "line"
	partItem    itemKind = "part"
	linesItem   itemKind = "lines"
	gridItem    itemKind = "grid"
	repeatItem  itemKind = "repeat"
	ifItem      itemKind = "if"
	requireItem itemKind = "require"
	// noteItem is only a comment.
	noteItem itemKind = "#"
)

// item is one item of the format that is being written.
type item struct {
	kind   itemKind
	fields []*field
	// head is the count of a repeat, or a condition.
	head            term
	index           string
	until           string
	distinct        bool
	body, otherwise []*item
	// note is the text of a comment. A require becomes that comment if the notation refuses it.
	note string
}

// field is one named value, list or grid. It has words, or chars, or else numbers.
type field struct {
	name string
	// lo and hi bound a number, or the length of a string.
	lo, hi term
	places string
	words  []string
	chars  string
	// count is set for a list, and rows too for a grid.
	count, rows string
	index       string
	distinct    bool
	sorted      string
	// note says what was assumed.
	note string
}

// formatText writes a whole format file.
func formatText(name string, items []*item) string {
	var text strings.Builder
	fmt.Fprintf(&text, "# Translated from %s.\nversion: 1\nformat:\n", oneLine(name))
	writeItems(&text, "  ", items)
	return text.String()
}

func writeItems(text *strings.Builder, indent string, items []*item) {
	for _, it := range items {
		it.write(text, indent)
	}
}

func (it *item) write(text *strings.Builder, indent string) {
	writeLine := func(format string, args ...any) { fmt.Fprintf(text, indent+format+"\n", args...) }
	var fields []string
	note := ""
	for _, f := range it.fields {
		if f.note != "" && f.note != note {
			note = f.note
			writeLine("# %s", note)
		}
		fields = append(fields, f.name+": "+f.text())
	}
	switch it.kind {
	case noteItem:
		writeLine("# %s", it.note)
	case requireItem:
		writeLine("- require: %s", scalar(it.head.text, false))
	case gridItem:
		writeLine("- grid: %s", it.fields[0].gridText())
	case repeatItem:
		writeLine("- repeat: %s", scalar(it.head.text, false))
		if it.until != "" {
			writeLine("  until: %s", scalar(it.until, false))
		}
		if it.index != "" && mentionedIn(it.body, it.index) {
			writeLine("  index: %s", it.index)
		}
		if it.distinct {
			writeLine("  distinct: true")
		}
		writeLine("  of:")
		writeItems(text, indent+"    ", it.body)
	case ifItem:
		writeLine("- if: %s", scalar(it.head.text, false))
		writeLine("  then:")
		writeItems(text, indent+"    ", it.body)
		if hasSteps(it.otherwise) {
			writeLine("  else:")
		}
		writeItems(text, indent+"    ", it.otherwise)
	default:
		writeLine("- %s: {%s}", it.kind, strings.Join(fields, ", "))
	}
}

// hasSteps reports whether the items are more than comments.
func hasSteps(items []*item) bool {
	for _, it := range items {
		if it.kind != noteItem {
			return true
		}
	}
	return false
}

// visit calls do for the items and for all within them.
func visit(items []*item, do func(*item)) {
	for _, it := range items {
		do(it)
		visit(it.body, do)
		visit(it.otherwise, do)
	}
}

func mentionedIn(items []*item, name string) (found bool) {
	visit(items, func(it *item) {
		found = found || it.kind != noteItem && mentions(it.head.text, name)
		for _, f := range it.fields {
			found = found || f.mentions(name)
		}
	})
	return found
}

func (f *field) mentions(name string) bool {
	return mentions(strings.Join([]string{f.lo.text, f.hi.text, f.count, f.rows}, " "), name)
}

// bounds is the range of the field's numbers, or of its length.
func (f *field) bounds() string {
	if f.lo == f.hi {
		return scalar(f.lo.text, true)
	}
	return scalar(f.lo.text+".."+f.hi.text, true)
}

func (f *field) values() string {
	if f.words == nil {
		return f.bounds()
	}
	words := make([]string, len(f.words))
	for i, word := range f.words {
		words[i] = scalar(word, true)
	}
	return "[" + strings.Join(words, ", ") + "]"
}

func (f *field) isPermutation() bool {
	return f.distinct && f.sorted == "" && f.words == nil && f.chars == "" && f.places == "" &&
		(f.lo.text == "1" && f.hi.text == f.count || f.lo.text == "0" && f.hi.text == f.count+"-1")
}

func (f *field) text() string {
	var keys mapping
	switch {
	case f.isPermutation():
		keys.add("permutation", f.bounds())
		return keys.String()
	case f.chars != "":
		keys.add("chars", scalar(f.chars, true))
		keys.add("length", f.bounds())
	case f.places == "" && f.count == "":
		return f.values()
	default:
		keys.add("values", f.values())
	}
	keys.add("places", f.places)
	keys.add("count", scalar(f.count, true))
	keys.add("index", f.index)
	if f.distinct {
		keys.add("distinct", "true")
	}
	keys.add("sorted", f.sorted)
	return keys.String()
}

func (f *field) gridText() string {
	var keys mapping
	keys.add("name", f.name)
	keys.add("rows", scalar(f.rows, true))
	if f.chars != "" {
		keys.add("cols", f.bounds())
		keys.add("chars", scalar(f.chars, true))
		return keys.String()
	}
	keys.add("cols", scalar(f.count, true))
	keys.add("values", f.values())
	keys.add("places", f.places)
	return keys.String()
}

// mapping is a YAML mapping on one line.
type mapping []string

// add leaves out a key with no value.
func (m *mapping) add(key, value string) {
	if value != "" {
		*m = append(*m, key+": "+value)
	}
}

func (m *mapping) String() string { return "{" + strings.Join(*m, ", ") + "}" }

var (
	plainInBraces = regexp.MustCompile(`^(-?[\w(][-\w .+*/%^()<>=!]*)?$`)
	plainAlone    = regexp.MustCompile(`^-?[\w(][-\w .+*/%^()<>=!,"\[\]]*$`)
)

// scalar quotes printable ASCII text if YAML needs that.
func scalar(text string, inBraces bool) string {
	isPlain := plainInBraces.MatchString(text) || !inBraces && plainAlone.MatchString(text)
	switch {
	case isPlain && !strings.EqualFold(text, "null") && !strings.HasSuffix(text, " "):
		return text
	case strings.ContainsAny(text, `"\`):
		return "'" + strings.ReplaceAll(text, "'", "''") + "'"
	}
	return strconv.Quote(text)
}
