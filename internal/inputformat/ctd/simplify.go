package ctd

import (
	"slices"
	"strings"
)

// walk calls do for the commands and for all within them.
func walk(commands []*command, do func(*command)) {
	for _, c := range commands {
		do(c)
		if c.separator != nil {
			do(c.separator)
		}
		walk(c.body, do)
		walk(c.otherwise, do)
	}
}

// reads reports whether the command can read input.
func reads(c *command) (found bool) {
	walk([]*command{c}, func(c *command) { found = found || c.op < opAssert && c.op != opEOF })
	return found
}

// assignments counts, for each variable, the commands that change it.
func assignments(commands []*command) map[string]int {
	counts := map[string]int{}
	walk(commands, func(c *command) {
		if c.target != nil {
			counts[c.target.text]++
		}
		for i, arg := range c.args {
			if c.op == opUnset || c.op == opSet && i%2 == 0 {
				counts[arg.text]++
			}
		}
	})
	return counts
}

// simplify returns a copy of the commands in which common idioms are written in one way.
func simplify(commands []*command) (simple []*command) {
	for _, original := range commands {
		c := *original
		c.body, c.otherwise = simplify(c.body), simplify(c.otherwise)
		if c.separator != nil {
			if parts := simplify([]*command{c.separator}); len(parts) == 1 {
				c.separator = parts[0]
			}
		}
		switch {
		case c.op == opString && c.args[0].value.kind == text:
			simple = append(simple, splitString(&c)...)
		case c.op == opRep && c.separator == nil && c.target != nil:
			simple = append(simple, withSeparator(&c)...)
		case c.op == opIf:
			simple = append(simple, withKeyword(&c)...)
		default:
			simple = append(simple, &c)
		}
	}
	return simple
}

// splitString turns a literal STRING into words, spaces and line ends.
func splitString(c *command) (parts []*command) {
	for rest := c.args[0].value.text(); rest != "" && len(parts) <= maxTranslated; {
		part := &command{op: opString, pos: c.pos, source: c.source}
		end := strings.IndexAny(rest+" ", " \n")
		switch {
		case end > 0:
			part.args = []*expr{{op: opLiteral, value: textValue(rest[:end])}}
		case rest[0] == ' ':
			part.op = opSpace
		default:
			part.op = opNewline
		}
		parts = append(parts, part)
		rest = rest[max(end, 1):]
	}
	return parts
}

// withSeparator rewrites a loop that spells out its separator, as in IF(i < n-1) SPACE ELSE NEWLINE END.
func withSeparator(loop *command) []*command {
	at := slices.IndexFunc(loop.body, func(c *command) bool {
		return c.op == opIf && mentions(c.args[0].source, loop.target.text) && len(c.body) == 1 &&
			len(c.otherwise) <= 1 && isBlank(c.body[0]) && (c.otherwise == nil || isBlank(c.otherwise[0]))
	})
	if at < 0 {
		return []*command{loop}
	}
	blanks := slices.Concat(loop.body[at].body, loop.body[at].otherwise)
	slices.SortFunc(blanks, func(a, b *command) int { return int(a.op) - int(b.op) })
	isFirst, isLast := !slices.ContainsFunc(loop.body[:at], reads), !slices.ContainsFunc(loop.body[at+1:], reads)
	if blanks[0].op != opSpace || !isLast && (!isFirst || len(blanks) > 1) {
		return []*command{loop}
	}
	loop.separator = blanks[0]
	loop.body = slices.Delete(loop.body, at, at+1)
	return append([]*command{loop}, blanks[1:]...)
}

func isBlank(c *command) bool { return c.op == opSpace || c.op == opNewline }

// withKeyword rewrites an IF that looks ahead with MATCH, and whose sides each start with a fixed word. The result
// reads one of the words, and then branches on it.
func withKeyword(branch *command) []*command {
	if branch.args[0].op != opMatch || len(branch.body) == 0 || len(branch.otherwise) == 0 {
		return []*command{branch}
	}
	yes, no := branch.body[0], branch.otherwise[0]
	isKeyword := func(c *command) bool {
		return c.op == opString && !slices.ContainsFunc(c.args, func(word *expr) bool { return word.op != opLiteral })
	}
	if !isKeyword(yes) || len(yes.args) > 1 || !isKeyword(no) {
		return []*command{branch}
	}
	// A STRING with several arguments reads any one of them. Only this function makes those.
	keyword := &expr{op: opVariable, text: "kind_of"}
	read := &command{op: opString, pos: yes.pos, source: yes.source, args: slices.Concat(yes.args, no.args), target: keyword}
	branch.args = []*expr{newExpr(opCompare, "==", keyword, yes.args[0])}
	branch.body, branch.otherwise = branch.body[1:], branch.otherwise[1:]
	return []*command{read, branch}
}
