package mutate

import "github.com/onlinejudge/onlinejudge/internal/text/lexer"

var customaryPairs = [][2]string{
	{"i", "j"}, {"x", "y"}, {"r", "c"}, {"n", "m"}, {"N", "M"}, {"u", "v"}, {"lo", "hi"},
	{"row", "col"}, {"rows", "cols"}, {"first", "second"},
}

// siblings gives each name the one most easily mistaken for it: its customary
// partner, or else the first that stands beside it in a list.
func (c *code) siblings() map[string]string {
	found := map[string]string{}
	// A name that is indexed or has members is unlikely to share a type with one that is not.
	compound := map[string]bool{}
	for i, w := range c.words {
		compound[w.text] = compound[w.text] || c.is(i+1, "[", ".", "->")
	}
	pair := func(a, b string) {
		if a != b && compound[a] == compound[b] && c.uses[a] > 0 && c.uses[b] > 0 && found[a] == "" && found[b] == "" {
			found[a], found[b] = b, a
		}
	}
	for _, names := range customaryPairs {
		pair(names[0], names[1])
	}
	for i, w := range c.words {
		if !c.isName(i) || w.generic || w.irrelevant || c.is(i-1, ".", "->", "::") {
			continue
		}
		comma := i + 1
		if c.is(comma, "[", "=") { // int a[9], b = 1, c
			comma = c.scanUntil(i, 1, func(at int) bool { return c.is(at, ",", ";") }) + 1
		}
		next := comma + 1
		if c.at(next).Kind == lexer.Type && c.is(i-1, c.at(next).text) {
			next++
		}
		if c.is(comma, ",") && c.isName(next) && !c.is(next+1, "(", ".", "::") && !c.isName(next+1) {
			pair(w.text, c.words[next].text)
		}
	}
	return found
}

// swapVariable changes a use of a name, where its sibling has been seen already.
func (c *code) swapVariable(i int, siblings map[string]string) {
	name := c.words[i].text
	sibling := siblings[name]
	if sibling == "" || c.is(i+1, "(") || c.isDeclaration(i) || c.isInputTarget(i) {
		return
	}
	if c.is(i-1, ".", "->") || c.first[name] < i && c.isInScope(sibling, i) {
		c.replace(Variable, i, i, sibling)
	}
}

// isDeclaration reports a name that is being declared, as far as its neighbours tell.
func (c *code) isDeclaration(i int) bool {
	before := c.at(i - 1)
	if c.breaksBefore(i) {
		return c.is(i+1, ",")
	}
	return before.Kind == lexer.Type || before.generic || c.isName(i-1) ||
		c.is(i-1, "let", "const", "var", "mut", "for") ||
		c.is(i+1, "in", "of") && c.is(i-1, ",") || c.is(i-1, ",") && c.is(i+1, "=", ";")
}

// isInputTarget reports whether input is read into the name at i. Swapping it would leave it unset.
func (c *code) isInputTarget(i int) bool {
	return !c.is(i+1, "[", ".") &&
		(c.is(i-1, "&") && c.is(c.words[i].enclosing-1, "scanf") || c.is(i-1, ">>") && c.isStream(i))
}

// isInScope looks for an earlier use of a name that is in no block that has ended.
func (c *code) isInScope(name string, at int) bool {
	for i := at - 1; i >= c.first[name]; i-- {
		switch w := c.words[i]; {
		case w.text == name:
			return true
		case w.text == "}" && w.partner >= 0:
			i = w.partner
			if header := c.at(i - 1).partner; c.is(i-1, ")") && header >= 0 {
				i = header
			}
		}
	}
	return false
}
