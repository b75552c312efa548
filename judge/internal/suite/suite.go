package suite

import (
	"cmp"
	"context"
	"embed"
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/onlinejudge/onlinejudge/judge/internal/build"
	"github.com/onlinejudge/onlinejudge/judge/internal/language"
	"github.com/onlinejudge/onlinejudge/problems"
	"github.com/onlinejudge/onlinejudge/sandbox"
)

// maxCases bounds one suite.
const maxCases = 5000

//go:embed harness
var harnesses embed.FS

func harness(name string) problems.File {
	data, _ := harnesses.ReadFile(path.Join("harness", name)) // It is embedded.
	return problems.File{Name: name, Data: data}
}

// Runner lists and runs the cases of one suite.
type Runner struct {
	Suite   problems.Suite
	Builder *build.Builder
	// Limits are those of one case.
	Limits sandbox.Limits
	// Timed calls attempt in a slot, and again alone if other work may have slowed it.
	Timed func(ctx context.Context, limits sandbox.Limits, outcome *sandbox.Outcome, attempt func(sandbox.Limits) error) error
}

// framework is what differs between the kinds of suite.
type framework interface {
	// language is the id of the language that it tests, or "" for any.
	language() string
	// compile returns a [language.MismatchError] if the program does not fit the tests.
	compile(ctx context.Context, l *language.Language, program problems.Program) (*build.Built, error)
	// list finds the cases. reference has no files if the problem has none.
	list(ctx context.Context, reference problems.Program) (Listing, error)
	// run runs at least one of the cases, or else says in the batch why none can be run.
	run(ctx context.Context, built *build.Built, cases []string, limits sandbox.Limits) (batch, error)
}

func (r *Runner) framework() (framework, error) {
	switch kind := r.Suite.Framework; {
	case kind == problems.XMLReport && len(r.Suite.Command) > 0:
		return command{r}, nil
	case len(r.Suite.Files) == 0:
	case kind == problems.Pytest:
		return pytest{r}, nil
	case kind == problems.JUnit:
		return junit{r}, nil
	case kind == problems.GoTest:
		return goTest{r}, nil
	}
	return nil, fmt.Errorf("the suite %s has no test file, or an unknown framework", r.Suite.Name)
}

// title names the suite in a message to the teacher.
func (r *Runner) title() string {
	if len(r.Suite.Files) > 0 {
		return r.Suite.Files[0].Name
	}
	return "the command " + strings.Join(r.Suite.Command, " ")
}

// compileIfFit builds the program with the suite. It returns a [language.MismatchError] if they do not fit.
func (r *Runner) compileIfFit(ctx context.Context, program problems.Program) (*build.Built, error) {
	f, err := r.framework()
	if err != nil {
		return nil, err
	}
	l, err := r.Builder.Languages.Identify(program)
	if err != nil {
		return nil, err
	}
	if id := f.language(); id != "" && cmp.Or(l.VariantOf, l.ID) != id {
		wanted, err := r.Builder.Languages.Find(id)
		if err != nil {
			return nil, err
		}
		return nil, language.MismatchError(
			fmt.Sprintf("the unit tests are for %s, and the submission is in %s", wanted.Name, l.Name))
	}
	return f.compile(ctx, l, program)
}

// build compiles the program with the suite. If they do not fit or compile, it returns a plain reason and no
// program. The caller must release a program.
func (r *Runner) build(ctx context.Context, program problems.Program) (built *build.Built, log string, err error) {
	built, err = r.compileIfFit(ctx, program)
	if mismatch, ok := errors.AsType[language.MismatchError](err); ok {
		return nil, string(mismatch), nil
	}
	if err != nil || !built.Failed {
		return built, "", err
	}
	defer built.Release()
	return nil, cmp.Or(built.Log, "it does not compile"), nil
}
