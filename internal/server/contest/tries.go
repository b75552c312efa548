package contest

import (
	"sync"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/authoring/trial"
	"github.com/onlinejudge/onlinejudge/internal/course/feedback"
	"github.com/onlinejudge/onlinejudge/internal/judging/interactive"
	"github.com/onlinejudge/onlinejudge/internal/server/folder"
	"github.com/onlinejudge/onlinejudge/internal/server/queue"
	"github.com/onlinejudge/onlinejudge/internal/server/ratelimit"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
	"github.com/onlinejudge/onlinejudge/internal/text/units"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// The limits of a try.
const (
	// MaxTryInput bounds the bytes of a team's own input.
	MaxTryInput = 64 << 10
	// MaxTryOutput is how many bytes of each run's output are kept.
	MaxTryOutput = 16 << 10
	// MaxTrySamples is how many samples are run.
	MaxTrySamples = 10
)

// Try is a run of a team's program that is no submission. It is kept only in memory, until the team's next.
type Try struct {
	// Upload has the language that was identified.
	Upload
	// Input is the team's own. If it is nil, the samples are run.
	Input []byte
	// Done is false while the try waits or runs.
	Done bool
	// Verdict is CE, or JE if the judge failed, which the log explains. Otherwise it is empty, and Runs have theirs.
	Verdict problems.Verdict
	// Message and Notes are as in a report.
	Message string
	Notes   []string
	// Runs are those that have ended. LeftOut counts the samples that a finished try did not run.
	Runs    []TryRun
	LeftOut int

	// edition is that of the problem on which Runs were made.
	edition string
	task    *queue.Task
}

// TryRun is what a program did on one input. On a team's own input, AC means only that it ended normally.
type TryRun struct {
	feedback.Result
	// Output is the start of what the program wrote, and OutputIsCut reports that there was more.
	Output      string
	OutputIsCut bool
	// Dialogue is nil unless the program ran against an interactor.
	Dialogue *interactive.Dialogue
}

// tries holds each team's latest try.
type tries struct {
	limit *ratelimit.Limiter

	mu     sync.Mutex
	latest map[string]Try
}

func newTries(config folder.Config) *tries {
	return &tries{limit: ratelimit.PerMinute(config.TriesPerMinute), latest: map[string]Try{}}
}

func (all *tries) of(team string) (try Try, found bool) {
	all.mu.Lock()
	defer all.mu.Unlock()
	try, found = all.latest[team]
	return try, found
}

// update stores the progress of a try, unless its team has begun another.
func (all *tries) update(try Try) {
	all.mu.Lock()
	defer all.mu.Unlock()
	if all.latest[try.task.Team].task == try.task {
		all.latest[try.task.Team] = try
	}
}

// LatestTry returns the try that the viewer's team made last, or nil. The caller must not change its lists.
func (c *Contest) LatestTry(v View) *Try {
	if try, found := c.tries.of(v.Viewer.TeamID()); found {
		return &try
	}
	return nil
}

// CheckTrying refuses unless the viewer is a team that may try a program now: whenever it may submit or practise.
func (v View) CheckTrying() error {
	switch {
	case v.Config.TriesPerMinute == 0:
		return refusal.New(refusal.Forbidden, "this contest has no tries; run the program on your own machine")
	case v.CheckPractice() == nil:
		return nil
	}
	return v.CheckPlaying()
}

// StartTry queues a run of an upload on the input, or on the samples if that is nil. It replaces the team's
// earlier try, and stops it if it is unfinished.
func (c *Contest) StartTry(team store.Account, upload Upload, input []byte) (err error) {
	v := View{c.State(), team, upload.At}
	if err := v.CheckTrying(); err != nil {
		return err
	}
	if err := v.checkProblem(upload.Problem); err != nil {
		return err
	}
	problem := v.Problem(upload.Problem)
	if err := problem.checkTry(input); err != nil {
		return err
	}
	if err := c.uploads().CheckFiles(upload.Files); err != nil {
		return err
	}
	if upload.Language, err = c.languageOf(upload, problem); err != nil {
		return err
	}
	if wait := c.tries.limit.Take(team.TeamID()); wait > 0 {
		return refusal.Newf(refusal.TooMany, "a team may try %d times a minute; the next try is free in %s",
			c.Config.TriesPerMinute, wait)
	}
	task := &queue.Task{Priority: queue.Try, Team: team.TeamID(), Language: upload.Language, Queued: time.Now()}
	c.tries.mu.Lock()
	defer c.tries.mu.Unlock()
	if earlier, found := c.tries.latest[task.Team]; found {
		c.Server.Queue.Drop(earlier.task)
	}
	c.tries.latest[task.Team] = Try{Upload: upload, Input: input, task: task}
	c.Server.Queue.Add(task)
	return nil
}

// checkTry refuses a try that the problem does not allow.
func (p *Problem) checkTry(input []byte) error {
	hasSamples := len(p.triedSamples()) > 0
	refuse := func(cause string) error { return refusal.New(refusal.Invalid, "problem "+p.Label+" "+cause) }
	switch {
	case p.Source.OutputOnly:
		return refuse("takes outputs and no program, so there is nothing to try")
	case p.Held != nil:
		return refuse("cannot be judged yet, so nothing can be tried on it; you can still submit")
	case !trial.ReadsInput(p.Source) && !hasSamples:
		return refuse("is judged by unit tests, which run only on a submission")
	case !trial.ReadsInput(p.Source) && input != nil:
		return refuse("calls your functions and gives them no input to read; try the program on the samples")
	case !hasSamples && input == nil:
		return refuse("has no sample that can be run; try the program on an input of your own")
	case len(input) > MaxTryInput:
		return refusal.Newf(refusal.TooLarge, "an input of your own may have %s; shorten it",
			units.FormatSize(MaxTryInput))
	}
	return nil
}

// triedSamples are the samples that a team may see in full. Unit tests are left out, as a suite runs as a whole,
// with its hidden cases.
func (p *Problem) triedSamples() (samples []judge.Test) {
	for _, test := range p.Samples() {
		shown := feedback.Test{Sample: true, Show: test.Feedback.Show}.Shown()
		if shown == problems.ShowDiff && test.Procedure.Suite == "" {
			samples = append(samples, test)
		}
	}
	return samples
}
