package main

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/onlinejudge/onlinejudge/internal/authoring/verify"
	"github.com/onlinejudge/onlinejudge/internal/cli/terminal"
	"github.com/onlinejudge/onlinejudge/internal/files/juryfolder"
	"github.com/onlinejudge/onlinejudge/internal/files/usercache"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

func verifyCommand() *cli.Command {
	return &cli.Command{
		Name:      "verify",
		Usage:     "check problems: inputs, answers, checker, and each solution's verdict",
		ArgsUsage: "[PROBLEM...]",
		Description: `PROBLEM is an id, a problem's path, or a folder of packages.
With none, the whole catalogue is checked. Exits with 1 on any mismatch.
Results are reused until something that they depend on changes.`,
		Flags: slices.Concat(
			[]cli.Flag{
				problemsFlag(), jsonFlag(), formatFlag(),
				boolFlag("fail-fast", "stop each solution once it has its declared verdict"),
				boolFlag("fresh", "run everything anew, in place of reusing earlier results"),
			},
			limitFlags(), engineFlags()),
		Action: verifyProblems,
	}
}

// verifyDocument is the JSON of "judge verify".
type verifyDocument struct {
	Version  int             `json:"version"`
	OK       bool            `json:"ok"`
	Problems []verify.Result `json:"problems"`
	Work     verify.Work     `json:"results"`
	// Interrupted says that a signal stopped the command. NotStarted then names the problems that it did not reach.
	Interrupted bool     `json:"interrupted,omitempty"`
	NotStarted  []string `json:"not_started,omitempty"`
}

// candidate is a problem to verify, or one of a folder's packages that does not load.
type candidate struct {
	name    string
	problem *problems.Problem
	err     error
}

func verifyProblems(c *cli.Context) error {
	candidates, err := findCandidates(c)
	if err != nil {
		return err
	}
	document := verifyDocument{Version: jsonVersion, Problems: []verify.Result{}}
	ctx := c.Context
	if c.Bool("fresh") {
		ctx = usercache.WithRenewal(ctx)
	}
	err = withEngine(c, func(engine *judge.Engine) (failures error) {
		options, err := verifyOptions(c)
		if err != nil {
			return err
		}
		for _, next := range candidates {
			if ctx.Err() != nil {
				return ctx.Err()
			}
			result, err := next.verify(ctx, engine, options)
			document.Problems = append(document.Problems, result)
			failures = errors.Join(failures, err)
			if !c.Bool("json") {
				if err := printText(style().Verification(result)); err != nil {
					return err
				}
			}
		}
		return failures
	})
	if len(document.Problems) < len(candidates) && ctx.Err() == nil {
		return err
	}
	document.addTotals(candidates[len(document.Problems):])
	if c.Bool("json") {
		err = errors.Join(err, printJSON(document))
	} else {
		err = errors.Join(err, printText(style().VerificationTotals(document.Problems, document.NotStarted)))
	}
	if err == nil && !document.OK {
		return errFailed
	}
	return err
}

// addTotals fills in what follows from the problems' results, and from those that were not started.
func (d *verifyDocument) addTotals(notStarted []candidate) {
	for _, left := range notStarted {
		d.NotStarted = append(d.NotStarted, left.id())
	}
	d.Work = verify.TotalWork(d.Problems)
	d.Interrupted = len(notStarted) > 0 ||
		slices.ContainsFunc(d.Problems, func(r verify.Result) bool { return r.Interrupted })
	d.OK = !d.Interrupted && !slices.ContainsFunc(d.Problems, func(r verify.Result) bool { return !r.OK })
}

func verifyOptions(c *cli.Context) (verify.Options, error) {
	dir, err1 := usercache.Dir("")
	size, err2 := usercache.Size(0)
	storage := &verify.Storage{CacheDir: dir, CacheSize: size, Encoding: c.String("encoding"), Fresh: c.Bool("fresh")}
	return verify.Options{FailFast: c.Bool("fail-fast"), Storage: storage}, errors.Join(err1, err2)
}

// id is what the candidate's result is named.
func (c candidate) id() string {
	if c.err != nil {
		return c.name
	}
	return c.problem.ID
}

func (c candidate) verify(ctx context.Context, engine *judge.Engine, options verify.Options) (verify.Result, error) {
	if c.err != nil {
		return verify.Unloadable(c.name, c.err), nil
	}
	progress := terminal.NewProgress(os.Stderr)
	defer progress.Close()
	options.Watch = progress.Watch
	return verify.Problem(ctx, engine, c.problem, options)
}

func findCandidates(c *cli.Context) (all []candidate, err error) {
	names := namedOrHere(c)
	if len(names) == 0 {
		all, err = catalogueCandidates(cataloguePath(c.String("problems")))
	}
	for _, name := range names {
		found, err := candidatesAt(c.String("problems"), name)
		if err != nil {
			return nil, err
		}
		all = append(all, found...)
	}
	if err == nil && c.IsSet("format") && len(all) > 1 {
		return nil, invalid(errors.New("--format describes one problem, but there are several here: name one"))
	}
	for i := 0; i < len(all) && err == nil; i++ {
		if all[i].err == nil {
			err = addContestRules(all[i].problem, ".")
		}
		if all[i].err == nil && err == nil {
			all[i].problem, err = withLimitFlags(c, all[i].problem)
		}
		if all[i].err == nil && err == nil {
			all[i].problem, err = withFormat(c, all[i].problem)
		}
	}
	return all, err
}

func candidatesAt(catalogueFlag, name string) (all []candidate, err error) {
	isJurys := juryfolder.IsProblemList(juryfolder.ProblemList(name)) && !isPackage(name)
	if packages := verify.Packages(name); len(packages) > 0 {
		return folderCandidates(name, packages, isJurys), nil
	}
	if isJurys {
		return catalogueCandidates(name)
	}
	problem, err := findProblem(catalogueFlag, name)
	if err != nil && !errors.Is(err, problems.ErrIncomplete) {
		// A path may hold a catalogue of several problems.
		all, _ = catalogueCandidates(name)
		if len(all) > 0 {
			return all, nil
		}
		return nil, err
	}
	return []candidate{{name, problem, err}}, nil
}

// folderCandidates returns the problems of dir's catalogue, and then its packages. A package that a jury's list
// names comes only once.
func folderCandidates(dir string, packages []string, isJurys bool) (all []candidate) {
	var listed []candidate
	if exists(catalogueIn(dir)) {
		var err error
		if listed, err = catalogueCandidates(dir); err != nil {
			all = append(all, candidate{name: catalogueIn(dir), err: err})
		}
	}
	all = append(all, listed...)
	for _, path := range packages {
		relative, _ := filepath.Rel(dir, path) // The path starts with dir.
		id := strings.TrimSuffix(strings.TrimPrefix(relative, "problems/"), ".zip")
		if !isJurys || !slices.ContainsFunc(listed, func(c candidate) bool { return c.name == id }) {
			problem, err := loadPath(path)
			all = append(all, candidate{path, problem, err})
		}
	}
	return all
}

func catalogueCandidates(path string) (all []candidate, err error) {
	catalogue, err := listCatalogue(path)
	if err != nil {
		return nil, err
	}
	for _, entry := range catalogue {
		problem, err := entry.Load()
		all = append(all, candidate{entry.ID, problem, err})
	}
	return all, nil
}
