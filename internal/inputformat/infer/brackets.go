package infer

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/inputformat/model"
)

// The brackets, in matching order.
const (
	openers = "([{<"
	closers = ")]}>"
)

// isBalanced reports whether the tokens hold brackets, and those of each kind are balanced. Angle brackets count only
// among other brackets and nothing else, as they may be comparisons or arrows.
func (f *field) isBalanced() bool {
	kinds := len(openers)
	if !f.isBrackets() || !strings.ContainsAny(f.alphabet, openers[:kinds-1]) {
		kinds--
	}
	if !strings.ContainsAny(f.alphabet, openers[:kinds]) {
		return false
	}
	for i := range f.tokens {
		var depths [len(openers)]int
		for _, c := range f.token(i) {
			if kind := strings.IndexByte(openers[:kinds], c); kind >= 0 {
				depths[kind]++
			} else if kind := strings.IndexByte(closers[:kinds], c); kind >= 0 {
				if depths[kind]--; depths[kind] < 0 {
					return false
				}
			}
		}
		if depths != [len(openers)]int{} {
			return false
		}
	}
	return true
}

func (f *field) isBrackets() bool { return strings.Trim(f.alphabet, openers+closers) == "" }

// drawBalanced returns well nested brackets of the kinds that f has. Their length is one of those seen, or between
// them, unless wide is set.
func (f *field) drawBalanced(random *rand.Rand, wide bool) string {
	least, most := f.lo/2, f.hi/2
	if wide {
		least, most = 1, 3*most
	}
	most = min(most, model.MaxWord/2)
	// The lesser of two draws favours short strings, which make better failing inputs.
	pairs := least + min(random.Int64N(most-least+1), random.Int64N(most-least+1))
	var kinds []int
	for kind := range openers {
		if strings.IndexByte(f.alphabet, openers[kind]) >= 0 {
			kinds = append(kinds, kind)
		}
	}
	var word, unclosed []byte
	for pairs > 0 || len(unclosed) > 0 {
		if last := len(unclosed) - 1; last >= 0 && (pairs == 0 || random.IntN(2) == 0) {
			word = append(word, unclosed[last])
			unclosed = unclosed[:last]
			continue
		}
		kind := kinds[random.IntN(len(kinds))]
		word = append(word, openers[kind])
		unclosed = append(unclosed, closers[kind])
		pairs--
	}
	return string(word)
}

// findEqualCounts recognises characters that each string has equally many of: a pair of brackets, or else the two
// characters of its alphabet, given a few strings.
func (d *draft) findEqualCounts(f *field) {
	var pairs []string
	for kind := range openers {
		pairs = append(pairs, openers[kind:kind+1]+closers[kind:kind+1])
	}
	const enough = 3
	if len(f.alphabet) == 2 && !f.isBrackets() && len(f.tokens) >= enough {
		pairs = []string{f.alphabet}
	}
	for _, pair := range pairs {
		a, b := pair[:1], pair[1:]
		equal := strings.Contains(f.alphabet, a)
		for i := 0; equal && i < len(f.tokens); i++ {
			equal = strings.Count(string(f.token(i)), a) == strings.Count(string(f.token(i)), b)
		}
		if !equal {
			continue
		}
		condition := fmt.Sprintf("count(%[1]s, %[2]s) == count(%[1]s, %[3]s)", f.name, textLiteral(a), textLiteral(b))
		r := d.addRule(true, f.name, fmt.Sprintf("has as many %s as %s", quote(a), quote(b)))
		r.isFirm = true
		if length := f.equalTo(); length != nil && len(f.alphabet) == 2 {
			half := length.expression() + "/2"
			f.quotas = []quota{{r, quote(a), "exactly", half}, {r, quote(b), "exactly", half}}
			return
		}
		// An even length spares the generator a search that cannot succeed.
		if len(f.alphabet) == 2 {
			f.requires = append(f.requires, requirement{r, f.expression() + " % 2 == 0"})
		}
		f.requires = append(f.requires, requirement{r, condition})
	}
}
