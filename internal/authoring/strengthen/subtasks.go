package strengthen

// A program that fails one subtask may still get the points of another without deserving them. So after the whole
// problem, each subtask is studied by itself: on its own tests, with inputs that are valid in it.

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/authoring/stress"
	"github.com/onlinejudge/onlinejudge/internal/judging/validate"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// subtaskShare is the part of the duration that the whole problem leaves to its subtasks.
const subtaskShare = 1.0 / 3

// decidingGroups returns the groups whose tests a program must pass to get the points of the subtasks.
func decidingGroups(problem *problems.Problem, subtasks ...validate.Subtask) map[string]bool {
	byName := map[string]problems.Group{}
	for _, group := range problem.Groups {
		byName[group.Name] = group
	}
	deciding := map[string]bool{}
	for _, subtask := range subtasks {
		name := subtask.Group()
		// Under a parent that one failure spoils, the siblings decide too.
		for name != "" {
			parent := byName[byName[name].Parent]
			if parent.Name == "" || parent.Combine != problems.Min && !parent.StopAtFailure {
				break
			}
			name = parent.Name
		}
		for _, required := range validate.WithRequired(problem, name) {
			deciding[required] = true
		}
	}
	for _, group := range problem.Groups { // Parents come first.
		deciding[group.Name] = deciding[group.Name] || deciding[group.Parent]
	}
	return deciding
}

// withTestsOf returns the job with only the tests of the groups.
func withTestsOf(job judge.Job, groups map[string]bool) judge.Job {
	job.Tests = slices.DeleteFunc(slices.Clone(job.Tests), func(test judge.Test) bool { return !groups[test.Group] })
	return job
}

// chosenJob returns the job with the tests that decide the chosen group, or with all if there is none.
func (s Study) chosenJob(takers []validate.Subtask) judge.Job {
	if s.Rules == nil || s.Rules.Group == "" {
		return s.Job
	}
	return withTestsOf(s.Job, decidingGroups(s.Problem, takers...))
}

// subtasksToStudy returns those that a program can pass while it fails others, the likely narrowest first.
func (r *run) subtasksToStudy() []validate.Subtask {
	if r.Rules == nil || r.SubtaskInputs == nil || r.Source == nil || r.Job.Groups == nil {
		return nil
	}
	subtasks := slices.Clone(r.takers)
	unchecked := slices.DeleteFunc(validate.Scoring(r.Problem), func(s validate.Subtask) bool {
		return slices.ContainsFunc(subtasks, func(taker validate.Subtask) bool { return taker.Name == s.Name })
	})
	if r.Rules.Group == "" && len(unchecked) > 0 {
		r.notes.add(note{"\x00unchecked", "these groups were not searched one by one, as nothing shows which inputs " +
			"belong in them: " + validate.Names(unchecked)})
	}
	slices.Reverse(subtasks)
	return slices.DeleteFunc(subtasks, func(s validate.Subtask) bool {
		own := newRunner(r.Engine, withTestsOf(r.Job, decidingGroups(r.Problem, s)))
		return len(own.tests) == len(r.runner.tests)
	})
}

// placeTests puts each new test of the whole problem in the widest subtask in which it is valid.
func (r *run) placeTests(ctx context.Context, tests []Test) {
	for i := 0; i < len(tests) && r.Rules != nil && r.Job.Groups != nil; i++ {
		// After an error the group stays open, and whoever saves the test meets the error too.
		if homes, _ := r.Rules.Homes(ctx, []byte(tests[i].Input)); len(homes) > 0 {
			tests[i].Group = homes[0]
		}
	}
}

// studySubtasks adds the gaps of each subtask to found. They share the time until the deadline, unless that is zero.
func (r *run) studySubtasks(ctx context.Context, subtasks []validate.Subtask, deadline time.Time, found *proven) error {
	for i, subtask := range subtasks {
		var duration time.Duration
		if !deadline.IsZero() {
			duration = time.Until(deadline) / time.Duration(len(subtasks)-i)
		}
		if duration < 0 || ctx.Err() != nil {
			found.complete = false
			break
		}
		err := r.studySubtask(ctx, subtask, duration, found)
		if errors.Is(err, stress.ErrCannotStress) || errors.Is(err, ErrCannotStrengthen) ||
			errors.As(err, new(sourceError)) && ctx.Err() == nil {
			r.notes.skip("group "+validate.ShortName(subtask.Name), err.Error())
		} else if err != nil {
			return err
		}
	}
	return nil
}

func (r *run) studySubtask(ctx context.Context, subtask validate.Subtask, duration time.Duration, found *proven) error {
	study := r.Study
	var err error
	if study.Tester, study.Source, err = r.SubtaskInputs(ctx, subtask.Name); err != nil {
		return err
	}
	groups := decidingGroups(r.Problem, subtask)
	study.Job = withTestsOf(r.Job, groups)
	for _, test := range found.tests {
		if slices.ContainsFunc(r.takers, func(s validate.Subtask) bool {
			return s.Name == test.Group && groups[s.Group()]
		}) {
			study.Job.Tests = append(study.Job.Tests, study.Tester.Test([]byte(test.Input), []byte(test.Answer)))
		}
	}
	if r.OnProgress != nil {
		study.OnProgress = func(p Progress) {
			p.Group = validate.ShortName(subtask.Name)
			r.OnProgress(p)
		}
	}
	ctx, abort := context.WithCancelCause(ctx)
	defer abort(nil)
	sub := newRun(study, abort)
	sub.solutions = r.solutions
	wholes := r.copyCandidatesTo(sub)
	own, err := sub.findGaps(ctx, duration)
	found.add(subtask.Name, own)
	for i, s := range sub.candidates {
		maps.Copy(wholes[i].failedTests, s.failedTests)
		switch s.state {
		case exposed:
			wholes[i].state = exposed
		case undecided:
			r.notes.add(note{"\x00undecided " + subtask.Name,
				fmt.Sprintf("in group %s the judge failed on %s: %v", subtask.Name, s.program.Name, s.err)})
		}
	}
	for _, one := range sub.notes {
		if one.topic != unusableInput { // Inputs that a subtask refuses are to be expected.
			r.notes.add(one)
		}
	}
	return err
}

// copyCandidatesTo gives sub a fresh copy of each candidate that may pass its tests, and returns the originals.
func (r *run) copyCandidatesTo(sub *run) (originals []*candidate) {
	var keys []string
	for _, test := range sub.runner.tests {
		keys = append(keys, test.Key())
	}
	times := map[*solution]testTimes{}
	for _, s := range r.solutions {
		for _, key := range keys {
			// A new test is taken to be as quick as the shortest.
			at := slices.IndexFunc(r.runner.tests, func(test judge.Test) bool { return test.Key() == key })
			times[s] = append(times[s], s.testTimes[max(at, 0)])
		}
	}
	for _, s := range r.candidates {
		if s.state != killed && s.state != exposed && !s.isOpen() ||
			slices.ContainsFunc(keys, func(key string) bool { return s.failedTests[key] }) {
			continue
		}
		originals = append(originals, s)
		sub.candidates = append(sub.candidates, &candidate{
			original: s.original, baseline: s.baseline, program: s.program, file: s.file, source: s.source, edit: s.edit,
			cost: s.cost, testTimes: times[s.original], failedTests: map[string]bool{},
		})
	}
	return originals
}

// add takes over what the study of a subtask has proven.
func (p *proven) add(subtask string, own proven) {
	for _, finding := range own.findings {
		finding.Group = subtask
		p.findings = append(p.findings, finding)
	}
	for _, test := range own.tests {
		test.Group = subtask
		p.tests = append(p.tests, test)
	}
	p.complete = p.complete && own.complete
}
