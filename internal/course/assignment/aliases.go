package assignment

import (
	"errors"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/judging/upload"
)

// Aliases returns, by problem id, the other names that students' files may have.
func (a *Assignment) Aliases() map[string][]string {
	aliases := map[string][]string{}
	for _, w := range a.Problems {
		aliases[w.Value.loadedID] = w.Value.Aliases
	}
	return aliases
}

// checkAliases refuses an alias that could send a file to the wrong problem, or that no file can match.
func (a *Assignment) checkAliases(problemIDs []string) error {
	problemOf := map[string]string{}
	for _, id := range problemIDs {
		problemOf[upload.AliasKey(id)] = id
	}
	var errs []error
	for _, w := range a.Problems {
		for _, alias := range w.Value.Aliases {
			key := upload.AliasKey(alias)
			switch other := problemOf[key]; {
			case key == "" || strings.ContainsAny(alias, `/\*?`):
				errs = append(errs, w.Pos.Errorf("bad alias %.80q: write the name of one file or folder, as in q1.py", alias))
			case other != "" && other != w.Value.loadedID:
				errs = append(errs, w.Pos.Errorf("the alias %.80q also names %s, as extensions, letter case and "+
					"separators do not count: remove it from one", alias, other))
			default:
				problemOf[key] = w.Value.loadedID
			}
		}
	}
	return errors.Join(errs...)
}
