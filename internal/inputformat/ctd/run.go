package ctd

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
)

const (
	// maxMemory bounds the estimated bytes of all variables.
	maxMemory = 1 << 30
	// workPerCheck is how many simple steps pass between two looks at the context.
	workPerCheck = 1 << 12
)

// Violation is the place at which a script refuses an input.
type Violation struct {
	// Line and Column are in the input, and count from 1.
	Line, Column int
	Reason       string
	// Command is the place in the script.
	Command strictyaml.Position
}

func (v *Violation) Error() string {
	return fmt.Sprintf("line %d, column %d: %s (%s)", v.Line, v.Column, v.Reason, v.Command)
}

// machine runs a script on one input.
type machine struct {
	ctx   context.Context
	input []byte
	// at is the offset of the next byte to read.
	at        int
	variables []variable
	constants map[*expr]value
	current   *command
	work      int
	memory    int
}

// halt carries an error from deep in a run to catchHalt, as a panic.
type halt struct{ err error }

// Validate returns a [*Violation] for a bad input. As in Checktestdata, that includes an input on which the script
// cannot go on, as when it divides by zero. Any other error means that the context ended, or that the script
// passed a limit on its numbers or its memory.
func (s *Script) Validate(ctx context.Context, input []byte) error {
	return catchHalt(func() { newMachine(ctx, input, s.variables).runAll(s.commands) })
}

func newMachine(ctx context.Context, input []byte, variables int) *machine {
	return &machine{ctx: ctx, input: input, variables: make([]variable, variables), constants: map[*expr]value{}}
}

func catchHalt(run func()) (err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case halt:
			err = cause.err
		default:
			panic(cause)
		}
	}()
	run()
	return nil
}

// refuse ends the run with a violation at m.at.
func (m *machine) refuse(format string, args ...any) {
	read := m.input[:m.at]
	panic(halt{&Violation{
		Line: bytes.Count(read, []byte("\n")) + 1, Column: m.at - bytes.LastIndexByte(read, '\n'),
		Reason: fmt.Sprintf(format, args...), Command: m.current.pos,
	}})
}

// abandon ends the run with no judgement of the input.
func (m *machine) abandon(err error) { panic(halt{m.current.pos.Errorf("%w", err)}) }

// spend counts work, and ends the run if the context has ended.
func (m *machine) spend(steps int) {
	m.work += steps
	if m.work < workPerCheck {
		return
	}
	m.work = 0
	if err := m.ctx.Err(); err != nil {
		m.abandon(err)
	}
}

func (m *machine) runAll(commands []*command) {
	for _, c := range commands {
		m.run(c)
	}
}

func (m *machine) run(c *command) {
	m.current = c
	m.spend(1)
	switch c.op {
	case opSpace:
		m.readByte(' ', "a space")
	case opNewline:
		m.readByte('\n', "a line end")
	case opEOF:
		if m.at < len(m.input) {
			m.expected("the end of the input")
		}
	case opInt:
		m.assign(c.target, m.readInt(c))
	case opFloat:
		m.assign(c.target, m.readFloat(c))
	case opString:
		m.readString(m.text(c.args[0]))
	case opRegex:
		m.readRegex(c)
	case opAssert:
		if !m.holds(c.args[0]) {
			m.refuse("%s does not hold", oneLine(c.args[0].source))
		}
	case opSet:
		for i := 0; i < len(c.args); i += 2 {
			m.assign(c.args[i], m.eval(c.args[i+1]))
		}
	case opUnset:
		for _, name := range c.args {
			m.memory -= m.variables[name.slot].bytes
			m.variables[name.slot] = variable{}
		}
	case opIf:
		if m.holds(c.args[0]) {
			m.runAll(c.body)
		} else {
			m.runAll(c.otherwise)
		}
	default:
		m.loop(c)
	}
}

func (m *machine) loop(c *command) {
	m.assign(c.target, intValue(0))
	passes := int64(math.MaxInt64)
	if c.op == opRep {
		passes = m.count(c.args[0])
	}
	for i := int64(0); i < passes && (c.op == opRep || m.holds(c.args[0])); i++ {
		if i > 0 && c.separator != nil {
			m.run(c.separator)
		}
		m.runAll(c.body)
		m.current = c
		m.spend(1)
		m.assign(c.target, intValue(i+1))
	}
}

// assign does nothing if target is nil.
func (m *machine) assign(target *expr, to value) {
	if target == nil {
		return
	}
	v := &m.variables[target.slot]
	before := v.bytes
	v.set(m.index(target), to)
	m.memory += v.bytes - before
	m.checkMemory()
}

func (m *machine) checkMemory() {
	if m.memory > maxMemory {
		m.abandon(errors.New("the variables are over the limit of 1 GiB: store fewer values, or UNSET them"))
	}
}

// oneLine shortens a part of the script for a message or a comment.
func oneLine(source string) string {
	const limit = 100
	line := strings.Map(printable, strings.Join(strings.Fields(source), " "))
	if len(line) > limit {
		return line[:limit] + "..."
	}
	return line
}

func printable(r rune) rune {
	if r < ' ' || r > '~' {
		return '?'
	}
	return r
}
