package problems

// This file reads a test's own checker, checks the patterns of "matches", and reads "forbid".

import (
	"fmt"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/text/lazyregexp"
	"github.com/onlinejudge/onlinejudge/internal/text/pattern"
	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
	"github.com/onlinejudge/onlinejudge/problems/internal/yamlspec"
)

// neverCode matches what no token of code can equal: quotes, the start of a comment and control characters.
var neverCode = lazyregexp.New("[\"'`\\pC]|/\\*")

// ownChecker returns nil if the test has none.
func (l testList) ownChecker(spec yamlspec.Test) (*Checker, error) {
	if !spec.Checker.IsSet() {
		return nil, nil
	}
	if l.problem.Interactor != nil {
		return nil, spec.Checker.Pos.Errorf("the interactor gives the verdict: remove the test's checker")
	}
	checker, err := l.checker(spec.Checker.Value)
	if spec.Call.Text != "" && slices.Contains([]CheckerKind{Numbers, Contains, Matches}, checker.Kind) {
		return nil, spec.Checker.Pos.Errorf(`the checker %s reads text, and a "call" returns a value: remove it, `+
			"or use floats for a tolerance", checker.Kind)
	}
	if checker.Kind != Custom && l.problem.Checker.IgnorePrompts {
		checker.IgnorePrompts = true // Prompts belong to the program, and so are in every test.
	}
	return &checker, spec.Checker.Pos.Wrap(err)
}

func (l testList) wantsPattern(procedure Procedure) bool {
	return !procedure.IgnoreOutput && !procedure.Call && procedure.CheckerOr(l.problem.Checker).Kind == Matches
}

// checkInlinePattern reports a bad pattern at its place.
func (l testList) checkInlinePattern(procedure Procedure, answer yamlspec.Inline) error {
	if answer.Text == nil || !l.wantsPattern(procedure) {
		return nil
	}
	return answer.Pos.Wrap(checkPatternData(inlineData(answer)))
}

// warnIfNewlineForgotten warns of "answer: 5" under [Diff], which fails a program that prints the line "5".
func (l testList) warnIfNewlineForgotten(procedure Procedure, answer yamlspec.Inline) {
	if answer.Text == nil || procedure.CheckerOr(l.problem.Checker).Kind != Diff {
		return
	}
	if text := *answer.Text; text != "" && !strings.HasSuffix(text, "\n") {
		warning := answer.Pos.Errorf(`this answer has no last newline, so the checker diff fails a program that ` +
			`prints one: end it with \n in double quotes or, if that is meant, give the test in a "dir"`)
		l.problem.Warnings = append(l.problem.Warnings, warning.Error())
	}
}

// checkPattern reports a pattern that is missing, or bad in an answer file.
func (l testList) checkPattern(test Test) error {
	if !l.wantsPattern(test.Procedure) {
		return nil
	}
	if test.Answer == nil {
		return fmt.Errorf(`test %q has the checker matches, and what the reference prints is no pattern: `+
			`give the test an answer, or another "checker"`, test.Name)
	}
	if file, ok := test.Answer.(fileData); ok {
		if err := checkPatternData(file); err != nil {
			return fmt.Errorf("%s: %w", file.path, err)
		}
	}
	return nil
}

func checkPatternData(answer Data) error {
	text, err := answer.Open()
	if err != nil {
		return err
	}
	defer text.Close()
	_, _, err = pattern.Read(text, false)
	return err
}

func forbiddenNames(written []strictyaml.At[string]) (names []string, err error) {
	for _, entry := range written {
		name := strings.TrimSpace(entry.Value)
		if strings.TrimSuffix(name, "()") == "" || neverCode.MatchString(name) || len(name) > 1 && strings.Contains(name, ",") {
			return nil, entry.Pos.Errorf("%.40q is not a name in code: list each one by itself, as in "+
				"forbid: [sorted, math.sqrt, string.h]", entry.Value)
		}
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names, nil
}
