// Package ctd reads scripts in the Checktestdata language. It runs them as validators, and translates them into
// the notation of docs/format.md.
package ctd

import "github.com/onlinejudge/onlinejudge/internal/text/strictyaml"

// Script is a parsed script. It is immutable and safe for concurrent use.
type Script struct {
	name     string
	commands []*command
	// variables counts the names in the script. Each has a slot below that number.
	variables int
}

// op is the kind of a command or an expression.
type op uint8

// The commands.
const (
	opSpace op = iota
	opNewline
	opEOF
	opInt
	opFloat
	opString
	opRegex
	opAssert
	opSet
	opUnset
	opRep
	opWhile
	opIf
)

// The expressions. Those from opCompare on are conditions.
const (
	opLiteral op = iota + opIf + 1
	opVariable
	opLength
	opNegate
	opArithmetic
	opCompare
	opAnd
	opOr
	opNot
	opIsEOF
	opMatch
	opUnique
	opInArray
)

// notation is the way in which a decimal must be written.
type notation uint8

const (
	anyNotation notation = iota
	fixed
	scientific
)

// command is one step of a script.
type command struct {
	op  op
	pos strictyaml.Position
	// source is the command as it is written, without its body.
	source string
	// args are the arguments that are not in another field. Those of SET are variables and values in turn.
	// FLOATP is an opFloat with four.
	args []*expr
	// target is the variable that gets the value read, or that counts the passes of a loop. It may be nil.
	target   *expr
	notation notation
	// pattern is that of a REGEX whose argument is a literal.
	pattern         *pattern
	separator       *command
	body, otherwise []*command
}

// expr is a value or a condition.
type expr struct {
	op op
	// text is a variable's name or an operator's symbol.
	text string
	// source is the expression as it is written.
	source string
	// args are the operands, or a variable's indexes.
	args []*expr
	slot int
	// value is that of a literal.
	value value
	// constant says that the expression is a value that reads no variable.
	constant bool
}

func (x *expr) isCondition() bool { return x.op >= opCompare }
