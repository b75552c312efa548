package stress

import (
	"bytes"
	"context"
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/inputformat"
	"github.com/onlinejudge/onlinejudge/internal/judging/validate"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// maxInferredFrom bounds the bytes of the tests that a format is inferred from.
const maxInferredFrom = 32 << 20

// InferFormat translates the problem's Checktestdata script. Failing that, it infers a format from the examples, and
// widens it as far as the validators allow. If none fits, the error is an [inputformat.ErrNoLayout].
func InferFormat(
	ctx context.Context, engine *judge.Engine, problem *problems.Problem, examples []Example, rules *validate.Rules,
) (*inputformat.Inferred, error) {
	inputs, err := readInputs(engine, examples, maxInferredFrom)
	if err != nil {
		return nil, err
	}
	if stated := translateCTD(problem, inputs); stated != nil && rules.Group == "" {
		return stated, nil
	}
	checksLayout, err := rules.ChecksLayout(ctx)
	if err != nil {
		return nil, err
	}
	var options inputformat.InferOptions
	if checksLayout {
		options.Accepts = func(input []byte) (bool, error) {
			refusal, err := rules.Refusal(ctx, input)
			return refusal == "", err
		}
	}
	return inputformat.Infer(inputs, options)
}

// translateCTD returns the format of the first Checktestdata script among the validators that has one, or nil.
// The format must fit the inputs, and generate.
func translateCTD(problem *problems.Problem, inputs [][]byte) *inputformat.Inferred {
	for _, validator := range problem.Validators {
		if !validate.IsCTD(validator) {
			continue
		}
		script := validator.Program.Files[0]
		format, text, err := inputformat.FromCTD(script.Name, script.Data)
		if err == nil {
			_, err = format.Generate(0, 0)
		}
		stated := &inputformat.Inferred{Format: format, Text: text}
		if err == nil && !slices.ContainsFunc(inputs, func(input []byte) bool { return !fits(stated, input) }) {
			return stated
		}
	}
	return nil
}

// readInputs returns the inputs of the first examples, up to so many bytes in all.
func readInputs(engine *judge.Engine, examples []Example, budget int64) (inputs [][]byte, err error) {
	for _, example := range examples {
		if budget -= example.Input.Size; budget < 0 {
			break
		}
		input, err := readBlob(engine, example.Input)
		if err != nil {
			return nil, err
		}
		inputs = append(inputs, input)
	}
	return inputs, nil
}

func fits(format *inputformat.Inferred, input []byte) bool {
	return format.Validate(bytes.NewReader(input)) == nil
}
