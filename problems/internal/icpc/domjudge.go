package icpc

import (
	"cmp"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
	"github.com/onlinejudge/onlinejudge/problems/internal/filetree"
	"github.com/onlinejudge/onlinejudge/problems/internal/message"
)

const domjudgeName = "domjudge-problem.ini"

// ReadDOMjudge reads the two files that DOMjudge adds to the format.
func (p *Package) ReadDOMjudge() error {
	if file := p.Root.Join(".timelimit"); file.Present() {
		text, err := filetree.ReadText(file)
		if err == nil {
			err = p.setTimeLimit(strictyaml.Position{File: file.String()}, text)
		}
		if err != nil {
			return err
		}
	}
	file := p.Root.Join(domjudgeName)
	if !file.Present() {
		return nil
	}
	text, err := filetree.ReadText(file)
	for i, line := range strings.Split(text, "\n") {
		key, value, _ := strings.Cut(line, "=")
		at := strictyaml.Position{File: file.String(), Line: i + 1, Column: 1}
		value = iniValue(value)
		if value != "" {
			err = cmp.Or(err, p.readDOMjudgeKey(at, strings.TrimSpace(key), value))
		}
	}
	return err
}

// iniValue drops the quotes round a value, and a comment after it.
func iniValue(written string) string {
	written = strings.TrimSpace(written)
	end := ";"
	if strings.HasPrefix(written, `"`) || strings.HasPrefix(written, "'") {
		end = written[:1]
		written = written[1:]
	}
	value, _, _ := strings.Cut(written, end)
	return strings.TrimSpace(value)
}

func (p *Package) readDOMjudgeKey(at strictyaml.Position, key, value string) error {
	switch key {
	case "name":
		p.Title = cmp.Or(p.Title, value)
	case "timelimit":
		return p.setTimeLimit(at, value)
	case "special_compare_args":
		if !p.Spec.Flags.IsSet() {
			p.Spec.Flags = strictyaml.At[Words]{Value: strings.Fields(value), Pos: at}
		}
	case "special_compare", "special_run":
		// In a package that brings its validator, this is only the server's name for it.
		if key != "special_"+value && !p.HasCustomValidator() {
			return message.Unsupported(at, key+", which names a program on a DOMjudge server,")
		}
	}
	return nil
}

// setTimeLimit sets the time limit from text. If the package has stated another, it keeps that and warns.
func (p *Package) setTimeLimit(at strictyaml.Position, text string) error {
	var stated Amount
	if err := stated.UnmarshalText([]byte(text)); err != nil {
		return at.Wrap(err)
	}
	p.Spec.Limits.Time = cmp.Or(p.Spec.Limits.Time, stated)
	if p.Spec.Limits.Time != stated {
		p.Warn("%s: the time limit of %g s is ignored, as the package also states %g s", at, stated, p.Spec.Limits.Time)
	}
	return nil
}
