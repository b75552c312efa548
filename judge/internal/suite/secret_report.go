package suite

// This file keeps a submission from passing a command's cases by leaving a report under the usual name.

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/onlinejudge/onlinejudge/judge/internal/cache"
	"github.com/onlinejudge/onlinejudge/problems"
)

// withSecretReport gives the report another name wherever the problem states it: in the command's arguments, and
// if [problems.Suite.RenameReport] is set in the included files. The name is a hash of the submission, which
// therefore cannot contain it, and whose build can still be cached.
func (r *Runner) withSecretReport(program problems.Program) (*Runner, problems.Program) {
	if r.Suite.Framework != problems.XMLReport || len(r.Suite.Command) == 0 {
		return r, program
	}
	var contents []string
	for _, file := range program.Files {
		contents = append(contents, file.Name, string(file.Data))
	}
	usual := path.Base(r.Suite.Report)
	secret := fmt.Sprintf("r%.16s%s", cache.KeyOf(contents...), path.Ext(usual))
	renamed := *r
	renamed.Suite.Command = slices.Clone(r.Suite.Command)
	for i, word := range r.Suite.Command[1:] {
		renamed.Suite.Command[i+1] = replaceFileName(word, usual, secret)
	}
	isNamed := !slices.Equal(renamed.Suite.Command, r.Suite.Command)
	if r.Suite.RenameReport {
		include := map[string][]problems.File{}
		for language, files := range program.Include {
			include[language] = slices.Clone(files)
			for i, file := range files {
				if text := string(file.Data); utf8.ValidString(text) && strings.Contains(text, usual) {
					include[language][i].Data = []byte(replaceFileName(text, usual, secret))
					isNamed = true
				}
			}
		}
		program.Include = include
	}
	if isNamed {
		renamed.Suite.Report = path.Join(path.Dir(r.Suite.Report), secret)
	}
	return &renamed, program
}

// replaceFileName replaces a name where it is not part of a longer one.
func replaceFileName(text, name, replacement string) string {
	whole := regexp.MustCompile(`(^|[^\w.-])` + regexp.QuoteMeta(name) + `($|[^\w.-])`)
	return whole.ReplaceAllString(text, "${1}"+replacement+"${2}")
}
