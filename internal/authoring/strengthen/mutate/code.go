package mutate

import (
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/text/lexer"
)

// word is a token with the little structure that brackets and lines give it.
type word struct {
	lexer.Token
	text string
	// partner is the index of the matching bracket, and enclosing that of the opening bracket around the word.
	// Each is -1 if there is none.
	partner, enclosing int
	startsLine         bool
	// generic marks the angle brackets of a type, and what is between them.
	generic bool
	// irrelevant marks code in which no bug could change a result.
	irrelevant bool
}

// code is a source as words, without its comments.
type code struct {
	language string
	words    []word
	// first and uses give each name's first index, and its number of occurrences.
	first, uses map[string]int
	edits       []Edit
}

func readCode(language *lexer.Language, text string) *code {
	c := &code{language: language.ID, first: map[string]int{}, uses: map[string]int{}}
	enclosing := -1
	end := 0
	for token := range language.Tokens(text) {
		if token.Kind == lexer.Comment {
			continue
		}
		i := len(c.words)
		w := word{Token: token, text: text[token.Start:token.End], partner: -1, enclosing: enclosing}
		w.startsLine = i == 0 || strings.Contains(text[end:token.Start], "\n") && !c.is(i-1, `\`)
		switch w.text {
		case "(", "[", "{":
			enclosing = i
		case ")", "]", "}":
			if enclosing >= 0 {
				w.partner = enclosing
				c.words[enclosing].partner = i
				enclosing = c.words[enclosing].enclosing
				w.enclosing = enclosing
			}
		}
		c.uses[w.text]++
		if c.uses[w.text] == 1 {
			c.first[w.text] = i
		}
		c.words = append(c.words, w)
		end = token.End
	}
	for i := range c.words {
		c.markGeneric(i)
	}
	for i := range c.words {
		c.markIrrelevant(i)
	}
	return c
}

// at returns an empty operator outside the source.
func (c *code) at(i int) word {
	if i < 0 || i >= len(c.words) {
		return word{Token: lexer.Token{Kind: lexer.Operator}, partner: -1, enclosing: -1, startsLine: true}
	}
	return c.words[i]
}

func (c *code) is(i int, texts ...string) bool { return slices.Contains(texts, c.at(i).text) }

func (c *code) isName(i int) bool { return c.at(i).Kind == lexer.Name }

func (c *code) isPython() bool { return c.language == "python3" }

func (c *code) isC() bool { return c.language == "c" || c.language == "cpp" }

// closesHeader reports the bracket that ends "if (...)" or the like.
func (c *code) closesHeader(i int) bool {
	return !c.isPython() && c.is(i, ")") && c.is(c.at(i).partner-1, "if", "for", "while", "foreach", "switch")
}

// endsValue tells whether an operator after the word is binary.
func (c *code) endsValue(i int) bool {
	w := c.at(i)
	return !w.generic && !c.closesHeader(i) &&
		(c.isName(i) || w.Kind == lexer.Number || w.Kind == lexer.String ||
			c.is(i, ")", "]", "++", "--", "true", "false", "True", "False"))
}

// breaksBefore reports whether a line break ends a statement or a directive just before word i.
func (c *code) breaksBefore(i int) bool {
	w := c.at(i)
	return w.startsLine &&
		(c.isPython() && w.enclosing < 0 || w.Kind == lexer.Directive || c.is(i-1, "{", "}") || c.followsDirective(i))
}

func (c *code) followsDirective(i int) bool {
	for !c.at(i - 1).startsLine {
		i--
	}
	return c.at(i-1).Kind == lexer.Directive
}

// scanUntil walks from word i, forward (step 1) or backward (step -1), skipping bracketed groups. It returns the
// last index before a stop, a statement's line break or the enclosing bracket.
func (c *code) scanUntil(i, step int, stops func(int) bool) int {
	for {
		next := i + step
		w := c.at(next)
		if w.text == "" || c.breaksBefore(max(i, next)) || stops(next) || w.partner >= 0 && (w.partner-next)*step < 0 {
			return i
		}
		i = next
		if w.partner >= 0 {
			i = w.partner
		}
	}
}

// statement returns the first and last words of the simple statement round a word, without its semicolon.
func (c *code) statement(i int) (from, to int) {
	for enclosing := c.at(i).enclosing; enclosing >= 0 &&
		(c.isPython() || !c.is(enclosing, "{")); enclosing = c.at(enclosing).enclosing {
		i = enclosing
	}
	stops := func(at int) bool {
		return c.is(at, ";", "else", "do") || c.closesHeader(at) ||
			!c.isPython() && c.is(at, "{", "}") && !c.is(c.at(at).partner-1, "(", ",", "=")
	}
	ends := []int{i, i}
	if partner := c.at(i).partner; partner >= 0 {
		ends = []int{min(i, partner), max(i, partner)}
	}
	return c.scanUntil(ends[0], -1, stops), c.scanUntil(ends[1], 1, stops)
}

func (c *code) mentions(from, to int, texts ...string) bool {
	return slices.ContainsFunc(c.words[from:to+1], func(w word) bool { return slices.Contains(texts, w.text) })
}

// markGeneric marks the words from a "<" to its ">" as type arguments, if all of them can be part of a type.
func (c *code) markGeneric(open int) {
	const longestType = 40
	if !c.is(open, "<") || c.at(open).generic || c.isPython() || c.language == "javascript" {
		return
	}
	depth := 0
	for i := open; i < min(open+longestType, len(c.words)); i++ {
		switch w := c.words[i]; {
		case w.text == "<":
			depth++
		case c.is(i, ">", ">>", ">>>"):
			depth -= len(w.text)
		case w.partner >= 0 && w.partner < open,
			w.Kind == lexer.Operator && !c.is(i, "::", ",", "*", "&", "[", "]", "(", ")", "?"):
			return
		}
		if depth <= 0 {
			for ; i >= open; i-- {
				c.words[i].generic = true
			}
			return
		}
	}
}

// markIrrelevant marks what starts at a word and decides no output: checks, logging,
// set-up, and the unused macros and functions of a contestant's template.
func (c *code) markIrrelevant(i int) {
	from := i
	to := -1
	switch w := c.words[i]; {
	case w.irrelevant:
	case w.Kind == lexer.Directive && (!strings.HasSuffix(w.text, "define") || c.uses[c.at(i+1).text] == 1):
		to = i
		for !c.at(to + 1).startsLine {
			to++
		}
	case c.is(i, "assert", "cerr", "stderr", "throw", "raise", "import", "sync_with_stdio", "setrecursionlimit",
		"__name__"),
		w.text == "tie" && c.is(i-1, "."), w.text == "typedef" && c.uses[c.at(c.lastOfStatement(i)).text] == 1:
		from, to = c.statement(i)
	case c.is(i, "scanf") && c.is(i-2, "if") && c.is(c.at(i-1).partner+1, "return"):
		from = i - 2
		to = c.lastOfStatement(c.at(i-1).partner + 1)
	case c.isUnusedFunction(i):
		to = c.at(c.at(i+1).partner + 1).partner
	}
	for ; from <= to; from++ {
		c.words[from].irrelevant = true
	}
}

func (c *code) lastOfStatement(i int) int {
	_, last := c.statement(i)
	return last
}

// isUnusedFunction leaves out methods, which a library may call, and all of a file without main.
func (c *code) isUnusedFunction(i int) bool {
	w := c.words[i]
	return c.isName(i) && c.uses[w.text] == 1 && w.text != "main" && c.uses["main"] > 0 && w.enclosing < 0 &&
		!c.isPython() &&
		c.is(i+1, "(") && c.is(c.at(i+1).partner+1, "{")
}
