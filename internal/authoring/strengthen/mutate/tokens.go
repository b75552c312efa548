package mutate

import (
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/text/lexer"
)

func tokenEdits(language *lexer.Language, text string) []Edit {
	c := readCode(language, text)
	siblings := c.siblings()
	for i, w := range c.words {
		if w.irrelevant {
			continue
		}
		c.narrow(i)
		if w.generic {
			continue
		}
		c.swap(Operator, i, opposites)
		c.operator(i)
		c.number(i)
		c.shortenLoop(i)
		c.dropOperands(i)
		c.dropTest(i)
		c.dropStatement(i)
		c.swapVariable(i, siblings)
	}
	return c.edits
}

// replace covers the words from one index to another, both included.
func (c *code) replace(kind Kind, from, to int, text string) {
	if 0 <= from && from <= to && to < len(c.words) {
		c.edits = append(c.edits, Edit{kind, c.words[from].Start, c.words[to].End, text})
	}
}

func (c *code) swap(kind Kind, i int, table map[string]string) {
	if text, ok := table[c.words[i].text]; ok {
		c.replace(kind, i, i, text)
	}
}

func (c *code) operator(i int) {
	w := c.words[i]
	before := c.at(i - 1)
	after := c.at(i + 1)
	switch {
	case !c.endsValue(i - 1):
		if c.is(i, "-", "!", "~", "not") && !c.is(i-1, "is", "operator") {
			c.edits = append(c.edits, Edit{Operator, w.Start, max(w.End, after.Start), ""})
		}
	case c.is(i, "*", "&", "|") &&
		(before.End == w.Start) != (w.End == after.Start): // a pointer, a reference or a closure
	case c.is(i, "<<", ">>") && c.isStream(i):
	case c.is(i, "+") && (before.Kind == lexer.String || after.Kind == lexer.String):
	default:
		c.swap(Edge, i, edges)
		c.swap(Operator, i, swaps)
	}
}

func (c *code) isStream(i int) bool {
	from := c.scanUntil(i, -1, func(at int) bool { return c.is(at, ";") })
	return c.mentions(from, i, "cin", "cout")
}

func (c *code) number(i int) {
	w := c.words[i]
	if w.Kind != lexer.Number || c.is(i-1, "return") && c.isInMain(i) {
		return
	}
	isSize := c.is(i-1, "[") && c.is(i+1, "]") && c.declaresArray(i-1)
	edits := literalEdits(w.Start, w.text, isSize)
	if isSize && c.isC() && len(edits) > 0 {
		edits = edits[1:] // One item too few would go unnoticed.
	}
	c.edits = append(c.edits, edits...)
	if short := strings.TrimRight(w.text, "lL"); short != w.text {
		c.replace(Narrower, i, i, short)
	}
}

// isInMain reports whether word i is in main, where a returned number is an exit code.
func (c *code) isInMain(i int) bool {
	for c.at(i).enclosing >= 0 {
		i = c.at(i).enclosing
	}
	return c.is(c.at(i-1).partner-1, "main")
}

// declaresArray reports whether the square bracket at index open gives the size of a new array.
func (c *code) declaresArray(open int) bool {
	for c.is(open-1, "]") && c.at(open-1).partner >= 0 {
		open = c.at(open - 1).partner
	}
	name := c.at(open - 1)
	return c.is(open-2, "new") || c.at(open-2).Kind == lexer.Type ||
		c.isC() && c.isName(open-1) && c.first[name.text] == open-1
}

var (
	narrowerInC = map[string]string{
		"int64_t": "int32_t", "uint64_t": "uint32_t", "UINT64_C": "UINT32_C", "__int128": "long long",
		"ll": "int", "double": "float",
	}
	narrowerOnVM  = map[string]string{"long": "int", "Long": "Integer", "double": "float"}
	narrowerTypes = map[string]map[string]string{
		"c": narrowerInC, "cpp": narrowerInC, "java": narrowerOnVM, "csharp": narrowerOnVM,
		"rust":       {"i64": "i32", "u64": "u32", "i128": "i64", "f64": "f32"},
		"kotlin":     {"Long": "Int", "Double": "Float"},
		"javascript": {"BigInt": "Number", "Float64Array": "Float32Array", "Int32Array": "Int16Array"},
	}
)

func (c *code) narrow(i int) {
	switch {
	case c.isC() && c.is(i, "long") && !c.is(i-1, "long") && !c.is(i+1, "double"):
		last := i
		for c.is(last+1, "long", "int") {
			last++
		}
		c.replace(Narrower, i, last, "int")
	case c.isC() && c.is(i, "int") && !c.is(i-1, "long", "short", "unsigned") && c.isName(i+1) &&
		c.is(i+2, "[", "=", ";", ",") && !c.is(i-1, "(", ","):
		c.replace(Narrower, i, i, "short")
		c.replace(Narrower, i, i, "unsigned char")
	case !c.is(i+1, ";"):
		c.swap(Narrower, i, narrowerTypes[c.language])
	}
}

// endsOperand reports a word that binds more loosely than && and ||.
func (c *code) endsOperand(i int) bool {
	return c.closesHeader(i) || !c.isPython() && c.is(i, "{", "}") ||
		c.is(i, ";", ",", "?", ":", "=", "+=", "-=", "|=", "&=", "=>", "return", "if", "elif", "else", "while", "for")
}

// shortenLoop stops a loop, or a check of a bound, one early.
func (c *code) shortenLoop(i int) {
	last := -1
	switch {
	case c.is(i, "<") && c.endsValue(i-1):
		last = c.scanUntil(i, 1, func(at int) bool {
			return c.endsOperand(at) || c.is(at, "&&", "||", "and", "or", "<", "<=", "==", "!=")
		})
	case c.isPython() && c.is(i, "range") && c.is(i+1, "("):
		last = c.scanUntil(i+1, 1, func(at int) bool { return c.is(at, ",") })
		if c.is(last+1, ",") {
			last = c.scanUntil(last+1, 1, func(at int) bool { return c.is(at, ",") })
		}
	}
	if w := c.at(last); c.endsValue(last) && w.Kind != lexer.Number {
		c.edits = append(c.edits, Edit{OffByOne, w.End, w.End, " - 1"})
	}
}

// dropOperands drops what follows && or ||, and also the first of a chain.
func (c *code) dropOperands(i int) {
	if !c.is(i, "&&", "||", "and", "or") || !c.endsValue(i-1) {
		return
	}
	stops := func(at int) bool { return c.endsOperand(at) || c.is(at, "||", "or", c.words[i].text) }
	from, to := c.scanUntil(i, -1, stops), c.scanUntil(i, 1, stops)
	if from == i || to == i {
		return
	}
	c.edits = append(c.edits, Edit{Condition, c.words[i-1].End, c.words[to].End, ""})
	if !c.is(from-1, c.words[i].text) {
		c.edits = append(c.edits, Edit{Condition, c.words[from].Start, c.words[i+1].Start, ""})
	}
}

// dropTest makes an "if" always hold.
func (c *code) dropTest(i int) {
	switch {
	case !c.is(i, "if", "elif") || c.is(i+1, "let"):
	case c.isPython():
		c.replace(Condition, i+1, c.scanUntil(i, 1, c.endsOperand), "True")
	case c.language == "rust":
		c.replace(Condition, i+1, c.scanUntil(i, 1, c.endsOperand), "true")
	case c.language == "c":
		c.replace(Condition, i+2, c.at(i+1).partner-1, "1")
	default:
		c.replace(Condition, i+2, c.at(i+1).partner-1, "true")
	}
}

// dropStatement drops the statement that starts at a word, unless it declares or reads something.
func (c *code) dropStatement(i int) {
	if c.isPython() {
		c.dropPythonStatement(i)
		return
	}
	isInBlock := c.is(c.words[i].enclosing, "{") || c.language == "javascript" && c.words[i].enclosing < 0
	if !isInBlock || !c.is(i-1, ";", "{", "}", "else") && !c.closesHeader(i-1) {
		return
	}
	head := i
	for c.is(head+1, "::") {
		head += 2
	}
	declares := c.isName(head+1) || c.at(head+1).generic || c.is(head+1, "*", "&") ||
		c.is(head+1, "[") && c.is(head+2, "]")
	acts := c.isName(head) && !declares || c.is(i, "break", "continue", "++", "--", "this") ||
		c.is(i, "return") && c.closesHeader(i-1)
	if to := c.lastOfStatement(i); acts && c.is(to+1, ";") && !c.mentions(i, to, "cin", "scanf") {
		c.replace(Statement, i, to, "")
	}
}

func (c *code) dropPythonStatement(i int) {
	if c.words[i].enclosing >= 0 || !c.breaksBefore(i) && !c.is(i-1, ":", ";") {
		return
	}
	to := c.scanUntil(i, 1, func(at int) bool { return c.is(at, ";") })
	// Without its first assignment a name is an error, and no bug.
	defines := c.first[c.words[i].text] == i && c.is(i+1, "=", ",", ":")
	// After a colon or a semicolon, a first assignment also defines the name.
	isKnown := c.breaksBefore(i) || !c.is(i+1, "=") || c.first[c.words[i].text] < i
	opensBlock := c.is(to, ":")
	if c.isName(i) && !defines && !opensBlock && isKnown || c.is(i, "break", "continue") {
		c.replace(Statement, i, to, "pass")
	}
}
