package ctd

import (
	"fmt"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
	"github.com/onlinejudge/onlinejudge/internal/text/suggest"
	"github.com/onlinejudge/onlinejudge/internal/text/textenc"
)

// maxDepth bounds the nesting of commands, of expressions and of regular expressions.
const maxDepth = 1000

var commandNames = []string{
	"SPACE", "NEWLINE", "EOF", "INT", "FLOAT", "FLOATP", "STRING", "REGEX", "ASSERT", "SET", "UNSET",
	"REP", "REPI", "WHILE", "WHILEI", "IF",
}

// parser parses by recursive descent. After an error it sees only the end of the script, so every loop ends.
type parser struct {
	source string
	tokens []token
	at     int
	depth  int
	slots  map[string]int
	err    error
}

// Parse parses a script, however it was saved. name is for messages.
func Parse(name string, source []byte) (*Script, error) {
	if len(source) > strictyaml.MaxSize {
		return nil, fmt.Errorf("%s is over the limit of 2 MiB for a script: shorten it", name)
	}
	p := &parser{source: string(textenc.CleanBytes(source)), slots: map[string]int{}}
	if p.tokens, p.err = tokenize(name, p.source); p.err != nil {
		return nil, p.err
	}
	commands := p.commands()
	if p.peek().text != "" {
		p.fail(p.peek(), "this %s belongs to no IF or loop: remove it", p.peek().text)
	}
	if p.err != nil {
		return nil, p.err
	}
	commands = append(commands, &command{op: opEOF, pos: p.peek().pos, source: "the end of the script"})
	return &Script{name: name, commands: commands, variables: len(p.slots)}, nil
}

func (p *parser) peek() token { return p.tokens[p.at] }

func (p *parser) next() token {
	t := p.peek()
	p.at = min(p.at+1, len(p.tokens)-1)
	return t
}

func (p *parser) accept(text string) bool {
	found := p.peek().text == text
	if found {
		p.next()
	}
	return found
}

func (p *parser) expect(text string) {
	if !p.accept(text) {
		p.unexpected(p.peek(), fmt.Sprintf("%q", text))
	}
}

func (p *parser) fail(at token, format string, args ...any) {
	if p.err == nil {
		p.err = at.pos.Errorf(format, args...)
	}
	p.at = len(p.tokens) - 1
}

func (p *parser) unexpected(at token, want string) {
	if at.text == "" {
		p.fail(at, "the script ends too early: add %s", want)
	}
	p.fail(at, "%.40q cannot stand here: write %s", at.text, want)
}

// descend counts one more level of nesting. The caller restores p.depth.
func (p *parser) descend() {
	p.depth++
	if p.depth > maxDepth {
		p.fail(p.peek(), "this nests past the limit of %d levels: split it", maxDepth)
	}
}

// sourceFrom returns the script from start to the last token that was read.
func (p *parser) sourceFrom(start token) string {
	last := p.tokens[max(p.at-1, 0)]
	return p.source[start.offset:max(start.offset, last.offset+len(last.text))]
}

// commands parses up to an END, an ELSE or the end of the script.
func (p *parser) commands() (list []*command) {
	for p.peek().text != "" && p.peek().text != "END" && p.peek().text != "ELSE" {
		list = append(list, p.command())
	}
	return list
}

func (p *parser) command() *command {
	defer func(depth int) { p.depth = depth }(p.depth)
	p.descend()
	start := p.next()
	c := &command{pos: start.pos}
	switch start.text {
	case "SPACE":
		c.op = opSpace
	case "NEWLINE":
		c.op = opNewline
	case "EOF":
		c.op = opEOF
	default:
		p.arguments(c, start)
	}
	c.source = p.sourceFrom(start)
	if c.op < opRep {
		return c
	}
	c.body = p.commands()
	if c.op == opIf && p.accept("ELSE") {
		c.otherwise = p.commands()
	}
	if p.peek().text == "" {
		p.fail(start, "this %s is not closed: add END after its commands", start.text)
	}
	p.expect("END")
	return c
}

func (p *parser) arguments(c *command, name token) {
	opened := p.accept("(")
	switch name.text {
	case "INT", "FLOAT", "FLOATP":
		p.numberArguments(c, name.text)
	case "STRING":
		c.op = opString
		c.args = []*expr{p.value()}
	case "REGEX":
		p.regexArguments(c)
	case "ASSERT":
		c.op = opAssert
		c.args = []*expr{p.condition()}
	case "IF":
		c.op = opIf
		c.args = []*expr{p.condition()}
	case "SET":
		c.op = opSet
		for more := true; more; more = p.accept(",") {
			c.args = append(c.args, p.variable())
			p.expect("=")
			c.args = append(c.args, p.value())
		}
	case "UNSET":
		c.op = opUnset
		c.args = p.names()
	case "REP", "REPI", "WHILE", "WHILEI":
		p.loopArguments(c, name.text)
	default:
		p.fail(name, "%.40q is not a command%s: write one of %s",
			name.text, suggest.Hint(strings.ToUpper(name.text), commandNames), strings.Join(commandNames, ", "))
		return
	}
	if !opened {
		p.err = nil // what went wrong in the arguments follows from this
		p.fail(name, "%s takes arguments: write them in brackets after it", name.text)
	}
	p.expect(")")
}

func (p *parser) numberArguments(c *command, name string) {
	c.op = opFloat
	count := 2
	switch name {
	case "INT":
		c.op = opInt
	case "FLOATP":
		count = 4
	}
	c.args = []*expr{p.value()}
	for range count - 1 {
		p.expect(",")
		c.args = append(c.args, p.value())
	}
	if !p.accept(",") {
		return
	}
	c.target = p.variable()
	switch {
	case c.op == opInt || !p.accept(","):
	case p.accept("FIXED"):
		c.notation = fixed
	case p.accept("SCIENTIFIC"):
		c.notation = scientific
	default:
		p.unexpected(p.peek(), "FIXED or SCIENTIFIC")
	}
}

func (p *parser) regexArguments(c *command) {
	start := p.peek()
	c.op = opRegex
	c.args = []*expr{p.value()}
	if literal := c.args[0].value; literal.kind == text {
		var err error
		if c.pattern, err = parsePattern(literal.text()); err != nil {
			p.fail(start, "%w", err)
		}
	}
	if p.accept(",") {
		c.target = p.variable()
	}
}

func (p *parser) loopArguments(c *command, name string) {
	if strings.HasSuffix(name, "I") {
		c.target = p.variable()
		p.expect(",")
	}
	if strings.HasPrefix(name, "REP") {
		c.op = opRep
		c.args = []*expr{p.value()}
	} else {
		c.op = opWhile
		c.args = []*expr{p.condition()}
	}
	if !p.accept(",") {
		return
	}
	if start := p.peek(); strings.HasPrefix(start.text, "REP") || strings.HasPrefix(start.text, "WHILE") ||
		start.text == "IF" {
		p.fail(start, "%s cannot be a separator: write a command such as SPACE or NEWLINE", start.text)
	}
	c.separator = p.command()
}
