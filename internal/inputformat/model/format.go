// Package model holds a parsed input format: blocks of steps, their variables and their compiled expressions. It
// also has the rules that reading, generating and shrinking share. A format is immutable once parsed; the values
// of one input are in an [Env].
package model

import (
	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
)

// Format is a parsed description. It must not be changed after parsing, and is then safe for concurrent use.
type Format struct {
	// Source is what the format was parsed from.
	Source   strictyaml.Node
	Pos      strictyaml.Position
	Root     *Block
	Vars     []*Variable
	SumCount int
	Bounds   []*Bound
}

// The limits on a format's words and decimal places.
const (
	// MaxWord is in bytes.
	MaxWord   = 200
	MaxWords  = 1000
	MaxPlaces = 18
)

// MaxVolume is about the most values that nested lengths are grown to.
const MaxVolume = 1e7

// The work that checking an input may take: a fixed part, and a part for each byte read.
const (
	BaseWork    = 2e8
	WorkPerByte = 64
)
