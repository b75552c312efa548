package export

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/judging/sample"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// exportedSettings are the JSON keys of a job that the export deals with.
var exportedSettings = []string{
	"problem", "submission", "limits", "checker", "interactor", "include", "groups", "tests", "fail_fast", "passes",
	"languages",
}

// checkFeatures refuses every other setting of the job, and all that a test's procedure can say. It goes by
// their JSON keys, so that a field added later is refused until the export is taught it.
func (p *plan) checkFeatures() error {
	// A suite sets keys that nobody wrote, so they would explain nothing.
	if len(p.problem.Suites) > 0 {
		return cannotExpress("the unit tests of %s: it runs only whole programs", p.problem.Suites[0].Name)
	}
	if p.job.Passes > 0 && !p.DOMjudge {
		return cannotExpress("a multi-pass problem: it runs a program once on each test; " +
			"DOMjudge has a word for it, which --domjudge writes")
	}
	if p.job.OutputOnly {
		return cannotExpress("an output-only problem: its submissions are programs; use the package as it is")
	}
	settings := p.job
	settings.Tests = nil
	keys, err := keysOf(settings)
	if err != nil {
		return err
	}
	var uses []string
	for _, key := range keys {
		if !slices.Contains(exportedSettings, key) {
			uses = append(uses, fmt.Sprintf("%q", key))
		}
	}
	seen := map[string]bool{}
	for _, test := range p.job.Tests {
		if keys, err = keysOf(test.Procedure); err != nil {
			return err
		}
		// The loader sets ignore_output on a test that expects only files or an exit code.
		if len(keys) > 1 {
			keys = slices.DeleteFunc(keys, func(key string) bool { return key == "ignore_output" })
		}
		if test.Weight != nil && *test.Weight != 1 && p.isScored() {
			keys = append(keys, "points")
		}
		for _, key := range keys {
			if !seen[key] {
				seen[key] = true
				uses = append(uses, fmt.Sprintf("%q (as on test %q)", key, test.Name))
			}
		}
	}
	if len(uses) > 0 {
		return cannotExpress("%s: it gives a program only its standard input, and checks only its standard output "+
			"with one checker; export a copy of the problem that does without", strings.Join(uses, ", "))
	}
	if rules := sample.LanguageNotes(p.job.Languages, p.job.Limits.Time); len(rules) > 0 {
		p.note("the rules for languages are left out (%s): set them on the other judge", strings.Join(rules, "; "))
	}
	if !p.isScored() && slices.ContainsFunc(p.job.Tests, func(test judge.Test) bool { return test.Weight != nil }) {
		p.note("the tests' points are left out, as a problem without groups is exported as pass or fail")
	}
	return nil
}

// keysOf returns the sorted keys of a struct's JSON form.
func keysOf[T judge.Job | problems.Procedure](value T) ([]string, error) {
	data, err := json.Marshal(value)
	var fields map[string]json.RawMessage
	if err == nil {
		err = json.Unmarshal(data, &fields)
	}
	return slices.Sorted(maps.Keys(fields)), err
}
