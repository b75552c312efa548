package stress

import (
	"bytes"
	"context"
	"fmt"
	"slices"
)

// maxSpacingProbes is how many tests with unusual spacing the reference is run on.
const maxSpacingProbes = 3

// checkSpacingIsFree returns an error if the spaces in a test are data, as those in a maze are. Inferred inputs have
// single spaces between their words, and would be illegal.
func (t *Tester) checkSpacingIsFree(ctx context.Context, examples []Example) error {
	if !t.needsAnswers() {
		return nil
	}
	inputs, err := readInputs(t.engine, examples, maxMutated)
	if err != nil {
		return err
	}
	probes := 0
	for i, input := range inputs {
		if probes == maxSpacingProbes || !hasInnerSpacing(input) {
			continue
		}
		if probes++; probes == 1 { // Compiling must not count toward the short time that the reference is given.
			if err := t.CheckCompiles(ctx, *t.reference); err != nil {
				return err
			}
		}
		matters, err := t.spacingMatters(ctx, input)
		if err != nil {
			return err
		}
		if matters {
			return fmt.Errorf("%w %s: the spacing of test %s changes its answer, and inferred inputs have only single "+
				"spaces; give it a validator, or use --generator FILE", ErrCannotStress, t.problem.ID, examples[i].Name)
		}
	}
	return nil
}

// hasInnerSpacing reports whether a line starts with a space, or has two in a row before its last word.
func hasInnerSpacing(input []byte) bool {
	for line := range bytes.Lines(input) {
		line = bytes.TrimRight(line, " \t\r\n")
		if bytes.HasPrefix(line, []byte(" ")) || bytes.Contains(line, []byte("  ")) {
			return true
		}
	}
	return false
}

// spacingMatters reports whether the reference answers the input, and does otherwise once its spaces are tidied.
func (t *Tester) spacingMatters(ctx context.Context, input []byte) (bool, error) {
	written, err := t.runReference(ctx, input)
	if err != nil || written.Verdict != "" {
		return false, err
	}
	tidied, err := t.runReference(ctx, splitText(input).bytes())
	return tidied.Verdict != "" || !slices.EqualFunc(bytes.Fields(written.Stdout), bytes.Fields(tidied.Stdout),
		bytes.Equal), err
}
