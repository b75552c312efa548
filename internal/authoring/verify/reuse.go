package verify

// This file runs programs unless an earlier verification has stored their results.
//
// Each solution, each validator and the checker has a log, named by a hash of the host, the program and the rules.
// Within a log, each test's result is stored under a hash of that test.

import (
	"context"
	"crypto/rand"
	"fmt"
	"sync"

	"github.com/onlinejudge/onlinejudge/internal/files/resultlog"
	"github.com/onlinejudge/onlinejudge/internal/judging/reuse"
	"github.com/onlinejudge/onlinejudge/internal/judging/validate"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// cacheShare is the judge's cache size over that of the stored results.
const cacheShare = 20

// Storage says where results are kept from one verification to the next.
type Storage struct {
	// CacheDir and CacheSize are those of the judge's cache.
	CacheDir  string
	CacheSize int64
	// Encoding is the engine's [judge.Options.Encoding].
	Encoding string
	// Fresh replaces the stored results in place of using them.
	Fresh bool
}

// Work counts the results of solutions on tests, of validators on inputs, and of the checker on outputs.
type Work struct {
	// Reused results come from an earlier verification.
	Reused int `json:"reused"`
	Run    int `json:"run"`
}

// TotalWork adds up the work of several problems.
func TotalWork(results []Result) (total Work) {
	for _, result := range results {
		total.Reused += result.Work.Reused
		total.Run += result.Work.Run
	}
	return total
}

// storedRuns holds the stored results for one problem. It is safe for concurrent use.
type storedRuns struct {
	engine *judge.Engine
	store  *resultlog.Store
	load   *reuse.LoadMeter
	fresh  bool
	// hostKey covers the host and the encoding.
	hostKey string
	// problemKey adds the problem's rules, and the toolchains of its checker and interactor.
	problemKey string
	// testKeys are by test name.
	testKeys map[string]string
	// checks is the log of the checker's results.
	checks *resultlog.Log

	mu sync.Mutex
	// wasReused has an item for each result that was needed.
	wasReused map[resultID]bool
}

type resultID struct {
	log *resultlog.Log
	key string
}

// openStoredRuns opens the results for a prepared job. The caller must close their store, and end ctx.
func openStoredRuns(ctx context.Context, engine *judge.Engine, job judge.Job, storage Storage) *storedRuns {
	r := &storedRuns{
		engine: engine, store: resultlog.Open(storage.CacheDir, storage.CacheSize/cacheShare),
		load: reuse.StartLoadMeter(ctx), fresh: storage.Fresh,
		testKeys: reuse.TestKeys(job), wasReused: map[resultID]bool{},
	}
	r.hostKey = reuse.KeyOf(reuse.HostKey(engine), storage.Encoding)
	parts := []string{r.hostKey, reuse.RulesKey(job)}
	if job.Interactor != nil {
		parts = append(parts, r.fingerprint(job.Interactor.Program))
	}
	r.problemKey = reuse.KeyOf(parts, r.fingerprints(job.Checker))

	copies := map[string]int{}
	var weights []string
	for _, test := range job.Tests {
		key := r.testKeys[test.Name]
		if own := test.Procedure.Checker; own != nil {
			key = reuse.KeyOf(key, r.fingerprints(*own))
		}
		// Equal tests keep a result each, as a program may pass one and fail the other.
		copies[key]++
		r.testKeys[test.Name] = fmt.Sprint(key, "-", copies[key])
		if test.Weight != nil {
			weights = append(weights, reuse.KeyOf(test.Group, test.Weight))
		}
	}
	// Whether junk earns points depends on the groups and the weights.
	r.checks = r.log(reuse.KeyOf([]string{"checker", r.problemKey}, reuse.KeyOf(job.Groups, weights)))
	return r
}

// fingerprint is [judge.Engine.Fingerprint]. A program that has none gets one that matches no other.
func (r *storedRuns) fingerprint(program problems.Program) string {
	fingerprint, err := r.engine.Fingerprint(program)
	if err != nil {
		return rand.Text()
	}
	return fingerprint
}

func (r *storedRuns) fingerprints(checker problems.Checker) (fingerprints []string) {
	for _, tool := range checker.Tools {
		fingerprints = append(fingerprints, r.fingerprint(tool.Program))
	}
	return fingerprints
}

func (r *storedRuns) log(name string) *resultlog.Log {
	log := r.store.Log(name)
	if r.fresh {
		log.StartEmpty()
	}
	return log
}

// count notes that a result was needed. One that is needed twice counts once.
func (r *storedRuns) count(log *resultlog.Log, key string, reused bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.wasReused[resultID{log, key}] = reused
}

// work returns the counts. No other call may be in progress.
func (r *storedRuns) work() (work Work) {
	for _, reused := range r.wasReused {
		if reused {
			work.Reused++
		} else {
			work.Run++
		}
	}
	return work
}

// validatorLog returns the log of a validator, whatever flags and files a test gives it.
func (r *storedRuns) validatorLog(validator problems.Tool) *resultlog.Log {
	toolchain := "" // The judge itself interprets a Checktestdata script.
	if !validate.IsCTD(validator) {
		toolchain = r.fingerprint(validator.Program)
	}
	return r.log(reuse.KeyOf([]string{"validator", r.hostKey, toolchain}, validator.Program))
}

// validate is [validate.With], with stored results. Only a valid input is stored: a refusal may be a crash.
func (v *verifier) validate(ctx context.Context, validator problems.Tool, input judge.Blob) (string, error) {
	r := v.stored
	if r == nil {
		return validate.With(ctx, v.engine, validator, input)
	}
	log := r.validatorLog(validator)
	settings := validator
	settings.Program = problems.Program{}
	key := reuse.KeyOf(settings, input.Hash)
	if valid, _ := resultlog.Get[bool](log, key); valid {
		r.count(log, key, true)
		return "", nil
	}
	refusal, err := validate.With(ctx, v.engine, validator, input)
	if err != nil {
		return "", err
	}
	r.count(log, key, false)
	if refusal == "" {
		resultlog.Put(log, key, true)
	}
	return refusal, nil
}

// check is [judge.Engine.Check], with stored results.
func (v *verifier) check(ctx context.Context, test int, output judge.Blob) (judge.TestResult, error) {
	r := v.stored
	if r == nil {
		return v.engine.Check(ctx, v.job, test, output)
	}
	name := v.job.Tests[test].Name
	key := reuse.KeyOf([]string{r.testKeys[name], v.job.Tests[test].Group, output.Hash}, v.job.Tests[test].Weight)
	if result, found := resultlog.Get[judge.TestResult](r.checks, key); found {
		r.count(r.checks, key, true)
		result.Name = name
		return result, nil
	}
	result, err := v.engine.Check(ctx, v.job, test, output)
	if err == nil && ctx.Err() == nil {
		r.count(r.checks, key, false)
		resultlog.Put(r.checks, key, forStorage(result))
	}
	return result, err
}

// forStorage returns the result without the details that a verification never shows.
func forStorage(result judge.TestResult) judge.TestResult {
	result.Hint = ""
	result.Command = ""
	result.Input = ""
	result.Difference = nil
	return result
}
