package handout

import (
	"strings"

	"github.com/onlinejudge/onlinejudge/problems"
)

// Language returns the tag of the problem's statement in the first of the wanted languages that it has, in any
// variant. If it has none of them, tag is that of its default statement.
func Language(p *problems.Problem, wanted ...string) (tag string, found bool) {
	base := func(tag string) string {
		base, _, _ := strings.Cut(tag, "-")
		return base
	}
	for _, language := range wanted {
		if tag := p.StatementIn(language).Language; language != "" && strings.EqualFold(base(tag), base(language)) {
			return tag, true
		}
	}
	return p.StatementLanguage, false
}
