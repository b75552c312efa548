package expr

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/inputformat/model"
	"github.com/onlinejudge/onlinejudge/internal/text/suggest"
)

// maxVariables counts the nameless ones too.
const maxVariables = 1000

// Scope tracks the variables that an expression may name, while a format is being parsed.
type Scope struct {
	Format *model.Format
	// Block is the innermost block that is still open.
	Block *model.Block
	// Defining is the variable whose own bounds are being parsed.
	Defining *model.Variable
}

// NewVariable adds a variable without a name. It belongs to the next step that is added to the block.
func (s *Scope) NewVariable() *model.Variable {
	v := &model.Variable{ID: len(s.Format.Vars), Block: s.Block, Step: len(s.Block.Steps)}
	s.Format.Vars = append(s.Format.Vars, v)
	return v
}

func (s *Scope) declare(name string) (*model.Variable, error) {
	v := s.NewVariable()
	return v, s.SetName(v, name)
}

// SetName names a variable. It refuses an invalid name, and one that is already in use.
func (s *Scope) SetName(v *model.Variable, name string) error {
	switch {
	case len(s.Format.Vars) > maxVariables:
		return fmt.Errorf("the format is over the limit of %d values: use lists and repeats", maxVariables)
	case !isName(name):
		return fmt.Errorf(
			"%.40q cannot be a name: use letters, digits and _, and inside {...} quote text that holds a comma", name)
	case slices.ContainsFunc(s.Format.Vars, func(other *model.Variable) bool {
		return other.Name == name && other.Block.Contains(s.Block)
	}):
		return fmt.Errorf("the name %.40q is taken: choose another", name)
	}
	v.Name = name
	return nil
}

func isName(word string) bool {
	isKeyword := word == "and" || word == "or" || word == "not"
	return word != "" && isLetter(word[0]) && tokenLength(word) == len(word) && !isKeyword
}

// lookUp finds a name in the blocks that are open, or else in a loop that has
// just finished. With anywhere it looks in every finished block.
func (s *Scope) lookUp(name string, anywhere bool) (*model.Variable, error) {
	var found *model.Variable
	var names []string
	hidden := false
	for _, v := range s.Format.Vars {
		finished := v.Field != nil && (anywhere || v.Block.Loop != nil && v.Block.Parent.Contains(s.Block))
		switch open := v.Block.Contains(s.Block); {
		case v.Name == name && open:
			return v, nil
		case v.Name == name && finished:
			found = v
		case v.Name == name:
			hidden = true
		case v.Name != "":
			names = append(names, v.Name)
		}
	}
	switch {
	case found != nil:
		return found, nil
	case hidden:
		return nil, scopeError(name + " belongs to a repeat or an if that has ended: move this into it")
	}
	return nil, &UnknownNameError{
		name, cmp.Or(suggest.Hint(name, names), ": define it further up, or quote it if it is text"),
	}
}

// scopeError is a name that is used outside its block.
type scopeError string

func (e scopeError) Error() string { return string(e) }

func (scopeError) Unwrap() error { return ErrOutOfScope }
