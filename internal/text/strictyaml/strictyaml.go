// Package strictyaml decodes YAML that people write, and refuses whatever it
// would otherwise have to ignore or guess. Every error is an [*Error] that
// gives the place, the cause and the remedy.
//
// The Go type decides how a scalar is read, so a string keeps "010" and "1.50"
// as written. Decoding goes into:
//
//   - structs, by `yaml:"key"` and `yaml:"key,required"` tags; other fields are left alone
//   - strings, bools, decimal integers and finite floats
//   - slices, pointers, and maps with scalar keys
//   - [encoding.TextUnmarshaler] and [Unmarshaler]
//   - [At], which keeps a value's position, and [Node], which is decoded later
//
// Absent keys leave their fields as they were, so defaults can be set first. A
// key with a blank value counts as absent, as does null for all but text.
// Anchors, aliases and merge keys work.
package strictyaml

import (
	"errors"
	"fmt"
	"reflect"
)

// Limits on a document. Values and text are counted with aliases expanded.
const (
	// MaxSize is the size in bytes of the largest document.
	MaxSize = 2 << 20

	maxDepth  = 32
	maxValues = 1_000_000
	maxText   = 64 << 20
)

// Unmarshal decodes the one document in data, in any encoding. name is the
// file's name in errors. An empty document is an empty mapping or list.
func Unmarshal[T any](name string, data []byte, into *T) error {
	root, err := parse(name, data)
	if err != nil {
		return err
	}
	return Decode(root, into)
}

// Decode decodes one node, by the rules of [Unmarshal].
func Decode[T any](node Node, into *T) error {
	return decode(node, reflect.ValueOf(into).Elem())
}

// Unmarshaler is a type that decodes itself, such as one with a short and a
// long form. It is given blank values too. An error that is not an [*Error]
// gets the node's position.
type Unmarshaler interface {
	UnmarshalNode(Node) error
}

// At is a value with the place where it was written.
type At[T any] struct {
	Value T
	Pos   Position
}

// IsSet reports whether the document gave the value.
func (a At[T]) IsSet() bool { return a.Pos.Line > 0 }

// UnmarshalNode implements [Unmarshaler].
func (a *At[T]) UnmarshalNode(node Node) error {
	if !absent(node, reflect.TypeFor[T]()) {
		a.Pos = node.Pos()
	}
	return Decode(node, &a.Value)
}

// Position is a place in a file. Line and Column count from 1, and are zero
// when only the file is known.
type Position struct {
	File         string
	Line, Column int
}

func (p Position) String() string {
	if p.Line == 0 {
		return p.File
	}
	return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column)
}

// Errorf returns an [*Error] at p.
func (p Position) Errorf(format string, args ...any) error {
	return &Error{Pos: p, Err: fmt.Errorf(format, args...)}
}

// Wrap returns err as an [*Error] at p, unless it is nil or has a position already.
func (p Position) Wrap(err error) error {
	if _, placed := errors.AsType[*Error](err); placed || err == nil {
		return err
	}
	return &Error{Pos: p, Err: err}
}

// Error is a fault at a place in a document.
type Error struct {
	Pos Position
	Err error
}

func (e *Error) Error() string { return e.Pos.String() + ": " + e.Err.Error() }

func (e *Error) Unwrap() error { return e.Err }
