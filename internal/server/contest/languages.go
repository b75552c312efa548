package contest

import (
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/server/folder"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/internal/text/suggest"
	"github.com/onlinejudge/onlinejudge/judge"
)

// usualLanguages are offered by default when workers judge, as those may have what the server lacks.
var usualLanguages = []string{"c", "cpp", "go", "java", "javascript", "python3", "rust"}

// executable is the language of ready programs and scripts. A contest offers it only if it lists it.
var executable = judge.Language{ID: "executable", Name: "Executable or script"}

// Offered returns the languages that the configuration lists, or by default those that are installed.
func Offered(engine *judge.Engine, config folder.Config, hasWorkers bool) (offered []judge.Language, err error) {
	known := slices.DeleteFunc(engine.Languages(), func(l judge.Language) bool { return len(l.Extensions) == 0 })
	var ids []string
	for _, l := range known {
		ids = append(ids, l.ID)
		onWorkers := hasWorkers && slices.Contains(usualLanguages, l.ID)
		if len(config.Languages) == 0 && (onWorkers || engine.Installed(l.ID) == nil) {
			offered = append(offered, l)
		}
	}
	known = append(known, executable)
	ids = append(ids, executable.ID)
	for _, entry := range config.Languages {
		i := slices.Index(ids, entry.Value)
		if i < 0 {
			return nil, refusal.Newf(refusal.Invalid, `%s: unknown language %q%s; "judge doctor" lists the ids`,
				entry.Pos, entry.Value, suggest.Hint(entry.Value, ids))
		}
		if err := engine.Installed(entry.Value); err != nil && !hasWorkers {
			return nil, refusal.Newf(refusal.Invalid, "%s: %v, or take the language off this list", entry.Pos, err)
		}
		if !slices.ContainsFunc(offered, func(l judge.Language) bool { return l.ID == entry.Value }) {
			offered = append(offered, known[i])
		}
	}
	if len(offered) == 0 {
		return nil, refusal.Newf(refusal.Invalid, `no language is installed; "judge doctor" says how to install each`)
	}
	return offered, nil
}

// Language returns an offered language, or a placeholder for one that the contest no longer offers.
func (c *Contest) Language(id string) judge.Language {
	if i := slices.IndexFunc(c.Languages, func(l judge.Language) bool { return l.ID == id }); i >= 0 {
		return c.Languages[i]
	}
	return judge.Language{ID: id, Name: id, Extensions: []string{".txt"}}
}
