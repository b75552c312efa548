package statement

import (
	"strconv"
	"strings"
)

type macro struct {
	arguments int
	body      string
}

// define reads what follows \newcommand or \def.
func (d *document) define(s *scanner) {
	s.take("*")
	name := strings.TrimSpace(s.argument())
	n, _ := strconv.Atoi(s.option())
	s.option() // the default of the first argument
	for s.take("#") {
		s.next()
		n++
	}
	if body := s.argument(); strings.HasPrefix(name, `\`) {
		d.macros[name] = macro{min(n, 9), body}
	}
}

// expand reads the arguments of a macro, and returns what it stands for.
func (d *document) expand(name string, s *scanner) (text string, found bool) {
	m, found := d.macros[name]
	if !found || d.expanded > maxExpansion {
		return "", false
	}
	ahead := *s
	var pairs []string
	for i := range m.arguments {
		pairs = append(pairs, "#"+strconv.Itoa(i+1), ahead.argument())
	}
	argumentsSize := len(s.rest) - len(ahead.rest)
	d.expanded += len(m.body) + strings.Count(m.body, "#")*argumentsSize
	if d.expanded > maxExpansion {
		return "", false
	}
	*s = ahead
	return strings.NewReplacer(pairs...).Replace(m.body), true
}
