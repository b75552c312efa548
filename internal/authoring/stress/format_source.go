package stress

import (
	"context"
	"fmt"
	"math/rand/v2"
	"sync"

	"github.com/onlinejudge/onlinejudge/problems"
)

const (
	// sizeSteps is how many bands the sizes from 0 to 1 are cut into.
	sizeSteps = 10
	// casesPerStep is how many cases pass before the next larger band comes into use.
	casesPerStep = 15
	// cheapInput is the length at which an input costs about as much as starting a program.
	cheapInput = 4 << 10
	// longInput is the length past which the weights of larger sizes are estimated, not sampled.
	longInput = 256 << 10
)

// formatSource generates inputs from a problem's format.
type formatSource struct {
	format problems.Format
	// weights makes a band of sizes rarer as its inputs get longer, so that
	// each band takes about the same share of the time.
	weights [sizeSteps + 1]func() float64
}

// FromFormat generates inputs that start tiny and grow to the format's maxima.
func FromFormat(f problems.Format) Source {
	d := &formatSource{format: f}
	for step := range d.weights {
		d.weights[step] = sync.OnceValue(func() float64 { return d.weigh(step) })
	}
	return d
}

func (d *formatSource) weigh(step int) float64 {
	const samples = 4
	if step > 0 && d.weights[step-1]() < float64(cheapInput)/longInput {
		return d.weights[step-1]() / 2
	}
	length := 0
	for seed := range uint64(samples) {
		input, _ := d.format.Generate(seed, float64(step)/sizeSteps) // Case reports any error.
		length += len(input) / samples
	}
	return cheapInput / float64(cheapInput+length)
}

func (d *formatSource) Case(_ context.Context, seed uint64, n int) (Case, error) {
	random := rand.New(rand.NewPCG(seed, uint64(n)))
	chosen, total := 0, 0.0
	for step := range min(n/casesPerStep+2, len(d.weights)) {
		weight := d.weights[step]()
		total += weight
		if random.Float64()*total < weight {
			chosen = step
		}
	}
	size := min((float64(chosen)+random.Float64())/sizeSteps, 1)
	input, err := d.format.Generate(random.Uint64(), size)
	if err != nil {
		return Case{}, fmt.Errorf("%w: %w", ErrCannotStress, err)
	}
	return Case{Input: input}, nil
}

func (d *formatSource) Shrink(_ context.Context, failing Case, fails func([]byte) (bool, error)) error {
	_, err := d.format.Shrink(failing.Input, fails)
	return err
}
