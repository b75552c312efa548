// Package reuse decides when a stored result of a test may stand in for a run.
package reuse

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/onlinejudge/onlinejudge/judge"
)

// KeyOf hashes two values. Keys are stored, so it must not change. A value that JSON cannot hold, such as an
// infinity, gets a key that matches no other.
func KeyOf[A, B any](a A, b B) string {
	hash := sha256.New()
	encoder := json.NewEncoder(hash)
	if errors.Join(encoder.Encode(a), encoder.Encode(b)) != nil {
		return rand.Text()
	}
	return fmt.Sprintf("%x", hash.Sum(nil)[:16])
}

// RulesKey hashes what a job says of all its tests: the limits, the checker, how programs are built, and so on.
func RulesKey(job judge.Job) string {
	isScored := len(job.Groups) > 0
	job.Tests = nil
	job.Groups = nil
	return KeyOf(job, isScored)
}

// TestKeys gives, by test name, a hash of all in the job that the test's result depends on. The job must have no
// submission. These keys are stored, so unlike [judge.Test.Key] they must stay the same from release to release.
func TestKeys(job judge.Job) map[string]string {
	rules := RulesKey(job)
	keys := map[string]string{}
	for _, test := range job.Tests {
		name := test.Name
		// Renaming or regrouping a test keeps its result. So does a new weight, by which the engine scores it again.
		test.Name = ""
		test.Group = ""
		test.Weight = nil
		keys[name] = KeyOf(rules, test)
	}
	return keys
}

// WithKnown returns the job with the result that known gives for each test's name, and how many were not nil.
func WithKnown(job judge.Job, known func(name string) *judge.TestResult) (_ judge.Job, count int) {
	job.Tests = slices.Clone(job.Tests)
	for i, test := range job.Tests {
		job.Tests[i].Known = known(test.Name)
		if job.Tests[i].Known != nil {
			count++
		}
	}
	return job, count
}
