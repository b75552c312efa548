package infer

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/inputformat/model"
)

// maxListed is the most words that a list is filled up to. A longer one would be hard to read and edit.
const maxListed = 50

// addNewWords lengthens each list of words whose structure the notation cannot state, with words of that structure.
func (d *draft) addNewWords(guess bool) {
	for _, f := range d.fields {
		if f.kind != text || !f.onlySeen.holds() || len(f.words) >= maxListed {
			continue
		}
		random := rand.New(rand.NewPCG(1, uint64(f.serial)))
		draw := d.patternDrawer(f, random, guess || len(f.words) == 1)
		claim := "has the same pattern as " + quote(f.words[0])
		if f.isBrackets() && f.isBalanced() && f.hi <= model.MaxWord {
			draw = func() string { return f.drawBalanced(random, guess) }
			claim = "has balanced brackets"
		}
		if draw == nil {
			continue
		}
		for try := 0; try < 20*maxListed && len(f.words) < maxListed; try++ {
			if word := draw(); !slices.Contains(f.words, word) && isWord([]byte(word)) {
				f.words = append(f.words, word)
			}
		}
		// The shrinker moves toward the first word.
		slices.SortFunc(f.words, func(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) })
		f.onlySeen.claim = claim
	}
}
