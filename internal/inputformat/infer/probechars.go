package infer

import (
	"slices"
	"strings"
)

// widenAlphabets completes each class of characters that a string has some of.
func (p *prober) widenAlphabets() {
	for _, f := range p.fields {
		for _, class := range []string{lower, upper, digits} {
			if !f.isString() || !strings.ContainsAny(f.alphabet, class) {
				continue
			}
			if !p.checksAlphabet(f) {
				break
			}
			// The last character settles most cases, and a witness for it cannot pass on a milder one.
			last := class[len(class)-1:]
			if strings.Contains(f.alphabet, last) {
				last = strings.TrimLeft(class, f.alphabet)
				last = last[:min(len(last), 1)]
			}
			if last != "" && p.tryCharacters(f, last) {
				p.tryCharacters(f, class)
			}
		}
	}
}

// checksAlphabet reports whether the validator refuses a character that hardly any problem allows.
func (p *prober) checksAlphabet(f *field) bool {
	before := f.alphabet
	defer func() { f.alphabet = before }()
	return !p.tryCharacters(f, "`")
}

func (p *prober) tryCharacters(f *field, more string) bool {
	stricter, err := p.compile()
	before := f.alphabet
	chars := []byte(before + more)
	slices.Sort(chars)
	f.alphabet = string(slices.Compact(chars))
	if err != nil || f.alphabet == before || p.try(stricter) != accepted {
		f.alphabet = before
		return false
	}
	return true
}
