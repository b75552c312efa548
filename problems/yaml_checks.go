package problems

// This file checks values of problems.yaml that are well formed, and yet unlikely to be meant.

import (
	"cmp"
	"strings"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
	"github.com/onlinejudge/onlinejudge/problems/internal/yamlspec"
)

// limitsFromSpec replaces the default limits with those given. An error names the position of the bad limit.
func limitsFromSpec(s yamlspec.Limits) (Limits, error) {
	limits := defaultLimits
	limits.Time = cmp.Or(time.Duration(s.Time.Value), limits.Time)
	if err := limits.Validate(); err != nil {
		return limits, s.Time.Pos.Wrap(err)
	}
	limits.Memory = cmp.Or(int64(s.Memory.Value), limits.Memory)
	if err := limits.Validate(); err != nil {
		return limits, s.Memory.Pos.Wrap(err)
	}
	limits.Output = int64(s.Output.Value)
	return limits, s.Output.Pos.Wrap(limits.Validate())
}

// existingPath returns text without the space around it, and whether that is the path of a file.
func (l testList) existingPath(text string) (string, bool) {
	name := strings.TrimSpace(text)
	file, err := l.resolve(strictyaml.At[string]{Value: name})
	return name, err == nil && file.CheckFile() == nil
}

// warnIfPath warns of inline data that is the name of a file. That is no error, as a test may be such a word.
func (l testList) warnIfPath(key string, inline yamlspec.Inline, at strictyaml.Position) {
	if inline.Text == nil {
		return
	}
	name, ok := l.existingPath(*inline.Text)
	if !ok {
		return
	}
	warning := at.Errorf(`%q is the text %.200q, not the file of that name: `+
		`to read tests from files, name their folder with "dir"`, key, name)
	l.problem.Warnings = append(l.problem.Warnings, warning.Error())
}
