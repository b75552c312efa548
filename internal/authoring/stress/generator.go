package stress

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// DefaultArgs gives a generator a seed, and a size that it is free to ignore.
const DefaultArgs = "{seed} {1..100}"

const (
	// growthCases is how many cases it takes for ranges to open fully.
	growthCases = 300
	// seedStride keeps the cases of neighbouring seeds apart.
	seedStride = 1_000_003
	// seedsPerTry is how many seeds are tried with each set of smaller arguments.
	seedsPerTry = 25
)

var (
	generatorLimits = problems.Limits{Time: 10 * time.Second, Memory: 2 << 30}
	argPattern      = regexp.MustCompile(`\{[^{}]*\}`)
)

// Generator is the source that runs the user's own program.
type Generator struct {
	// Format, unless nil, shrinks the inputs.
	Format problems.Format
	// Validated says that the tester refuses invalid inputs, so text may be cut from them.
	Validated bool
	// Checker is the one that judges the inputs, and says how they are cleaned.
	Checker problems.Checker
	// Unrepeatable is set by [Generator.SeedWarning] if the same arguments gave different inputs.
	Unrepeatable bool

	engine   *judge.Engine
	program  problems.Program
	template []string
	ranges   []argRange
}

type argRange struct{ low, high int64 }

// argValues is what fills a template: the seed, and a value for each range.
type argValues struct {
	seed   uint32
	values []int64
}

// NewGenerator takes arguments in which {seed} and ranges such as {1..50} are filled in for each case.
func NewGenerator(engine *judge.Engine, program problems.Program, args string) (*Generator, error) {
	g := &Generator{engine: engine, program: program, template: strings.Fields(args)}
	for _, word := range g.template {
		for _, placeholder := range argPattern.FindAllString(word, -1) {
			if placeholder == "{seed}" {
				continue
			}
			lowText, highText, _ := strings.Cut(placeholder[1:len(placeholder)-1], "..")
			low, err1 := strconv.ParseInt(lowText, 10, 62)
			high, err2 := strconv.ParseInt(highText, 10, 62)
			if err1 != nil || err2 != nil || low > high {
				return nil, fmt.Errorf("%w: --args: cannot fill in %s; write {seed}, or a range such as {1..50}",
					ErrCannotStress, placeholder)
			}
			g.ranges = append(g.ranges, argRange{low, high})
		}
	}
	return g, nil
}

// Case implements [Source]. Ranges start at their low end and open up.
func (g *Generator) Case(ctx context.Context, seed uint64, n int) (Case, error) {
	random := rand.New(rand.NewPCG(seed, uint64(n)))
	d := argValues{seed: uint32((seed*seedStride + uint64(n)) % math.MaxInt32)}
	for _, r := range g.ranges {
		width := float64(r.high - r.low)
		reach := max(min(width, float64(3+n/2)), math.Pow(width, min(float64(n)/growthCases, 1)))
		value := r.low + int64(math.Pow(reach+2, random.Float64())) - 1
		if n >= growthCases && random.IntN(20) == 0 {
			value = r.high
		}
		d.values = append(d.values, min(value, r.high))
	}
	return g.mustGenerate(ctx, d)
}

// mustGenerate is [Generator.generate] for arguments that the generator must accept.
func (g *Generator) mustGenerate(ctx context.Context, d argValues) (Case, error) {
	c, failure, err := g.generate(ctx, d)
	if err == nil && failure != "" {
		err = fmt.Errorf("%w: the generator %s failed on the arguments %q, which --args sets: %s",
			ErrCannotStress, g.program.Name, strings.Join(c.Args, " "), failure)
	}
	return c, err
}

func (g *Generator) generate(ctx context.Context, d argValues) (c Case, failure string, err error) {
	c.argValues = d
	values := d.values
	for _, word := range g.template {
		c.Args = append(c.Args, argPattern.ReplaceAllStringFunc(word, func(placeholder string) string {
			if placeholder == "{seed}" {
				return strconv.FormatUint(uint64(d.seed), 10)
			}
			value := values[0]
			values = values[1:]
			return strconv.FormatInt(value, 10)
		}))
	}
	run, err := g.engine.Run(ctx, problems.Command{Program: g.program, Args: c.Args}, judge.Blob{}, generatorLimits)
	c.Input, _ = io.ReadAll(g.Checker.Clean(bytes.NewReader(run.Stdout))) // reading memory cannot fail
	if err == nil && !run.OK() {
		failure = strings.TrimSpace(run.Failure + "\n" + run.Stderr)
	}
	return c, failure, err
}

// SeedWarning returns a warning if the generator does not make its input from its arguments, or else "".
func (g *Generator) SeedWarning(ctx context.Context) string {
	distinct := inputSet{}
	for _, n := range []int{10, 20, 30, 40} {
		first, err1 := g.Case(ctx, 1, n)
		again, err2 := g.Case(ctx, 1, n)
		if err1 != nil || err2 != nil {
			return "" // The search reports it.
		}
		if !bytes.Equal(first.Input, again.Input) {
			g.Unrepeatable = true
			return fmt.Sprintf("the generator %s ignores its seed: it prints different inputs for the same arguments, "+
				"so no command can repeat a search. Seed its random numbers from its first argument", g.program.Name)
		}
		distinct.add(first.Input)
	}
	if len(distinct) > 1 {
		return ""
	}
	return fmt.Sprintf("the generator %s seems to ignore its seed: it printed the same input for four different "+
		"cases. Seed its random numbers from its first argument", g.program.Name)
}

// Shrink implements [Source].
func (g *Generator) Shrink(ctx context.Context, failing Case, fails func([]byte) (bool, error)) (err error) {
	if g.Format != nil {
		_, err = g.Format.Shrink(failing.Input, fails)
		return err
	}
	failing, err = g.shrinkArgs(ctx, failing, fails)
	if err != nil || !g.Validated {
		return err
	}
	return shrinkText(failing.Input, fails)
}

// shrinkArgs tries other seeds with each range lowered, and then with none lowered.
func (g *Generator) shrinkArgs(ctx context.Context, best Case, fails func([]byte) (bool, error)) (Case, error) {
	tried := map[string]bool{}
	for improved := true; improved; {
		improved = false
		for _, values := range g.smallerArgs(best.argValues.values) {
			if key := fmt.Sprint(values); !tried[key] {
				tried[key] = true
				found, err := g.trySeeds(ctx, best, values, fails)
				if err != nil {
					return best, err
				}
				improved = len(found.Input) < len(best.Input)
				if improved {
					best = found
					break
				}
			}
		}
	}
	return best, nil
}

// smallerArgs lists copies of values with one value lowered, the largest steps first, and then values itself.
func (g *Generator) smallerArgs(values []int64) (all [][]int64) {
	for shift := range 4 {
		for i, r := range g.ranges {
			lowered := slices.Clone(values)
			lowered[i] -= max((values[i]-r.low)>>shift, min(values[i]-r.low, 1))
			all = append(all, lowered)
		}
	}
	return append(all, values)
}

func (g *Generator) trySeeds(
	ctx context.Context, best Case, values []int64, fails func([]byte) (bool, error),
) (Case, error) {
	first := best.argValues.seed
	for offset := range uint32(seedsPerTry) {
		c, failure, err := g.generate(ctx, argValues{(first + offset) % math.MaxInt32, values})
		if err != nil || failure != "" {
			return best, err // Arguments that the generator refuses are no use.
		}
		if len(c.Input) >= len(best.Input) {
			continue
		}
		failed, err := fails(c.Input)
		if failed {
			best = c
		}
		if err != nil {
			return best, err
		}
	}
	return best, nil
}
