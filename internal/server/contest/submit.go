package contest

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/server/core"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
	"github.com/onlinejudge/onlinejudge/problems"
)

// PracticeOffer refuses a submission that comes after the end, if the team may practise.
const PracticeOffer = "the contest has ended; you can still submit for practice"

// Upload is what a team sends.
type Upload struct {
	// At is when the last of it arrived.
	At      time.Time
	Problem string
	// Language and Entry may be empty, and then the files decide.
	Language, Entry string
	Files           []problems.File
	// Practice asks for a submission after the end, which is no part of the contest.
	Practice bool
}

// Submit checks an upload, stores it and queues it for judging. It returns once the submission is on disk.
func (c *Contest) Submit(team store.Account, upload Upload) (*store.Submission, error) {
	if !team.IsTeam() {
		return nil, refusal.New(refusal.Forbidden, "only a team can submit")
	}
	state := c.State()
	if err := state.checkOpen(team, upload); err != nil {
		return nil, err
	}
	if err := c.uploads().CheckFiles(upload.Files); err != nil {
		return nil, err
	}
	language, err := c.languageOf(upload, state.Problem(upload.Problem))
	if err != nil {
		return nil, err
	}
	if wait := c.submissionLimit.Take(team.TeamID()); wait > 0 {
		return nil, refusal.Newf(refusal.TooMany, "a team may submit %d times a minute; try again in %s",
			c.Config.SubmissionsPerMinute, wait)
	}
	s := &store.Submission{
		Team:     team.TeamID(),
		Problem:  upload.Problem,
		Language: language,
		Entry:    upload.Entry,
		At:       upload.At,
		Practice: upload.Practice,
	}
	err = c.change(func(e *edit) error {
		e.AddSubmission(s, upload.Files)
		if err := e.checkOpen(team, upload); err != nil || upload.Practice {
			return err
		}
		return e.checkNotFinal()
	})
	if err != nil {
		c.submissionLimit.Refund(team.TeamID())
		return nil, err
	}
	c.Log.Info("submission", "id", s.ID, "team", s.Team, "problem", s.Problem, "language", s.Language)
	return s, nil
}

// CheckPractice refuses unless the viewer is a team that may submit for practice at this moment.
func (v View) CheckPractice() error {
	switch err := v.CheckAdmitted(); {
	case err != nil:
		return err
	case !v.Config.Practice:
		return refusal.New(refusal.Forbidden, "this contest takes no submissions for practice")
	case v.Phase() != Ended:
		return refusal.New(refusal.Forbidden, "practice begins once the contest has ended for every team")
	case len(v.Downtime()) > 0 && !v.ResultsAreOut(): // Practice would be attempts without a penalty.
		return refusal.New(refusal.Forbidden,
			"the server was down for a while, so the contest may go on; practice begins once the jury has decided")
	}
	return nil
}

// checkOpen refuses an upload that comes at the wrong time, or is for no problem of the contest.
func (s *State) checkOpen(team store.Account, upload Upload) error {
	view := View{s, team, upload.At}
	switch {
	case upload.Practice:
		return cmp.Or(view.CheckPractice(), s.checkProblem(upload.Problem))
	case view.CheckPractice() == nil:
		return refusal.New(refusal.Forbidden, PracticeOffer)
	}
	return cmp.Or(view.CheckPlaying(), s.checkProblem(upload.Problem))
}

func (s *State) checkProblem(id string) error {
	if s.Problem(id) == nil {
		var ids []string
		for _, p := range s.Problems {
			ids = append(ids, p.ID)
		}
		return refusal.Newf(refusal.Invalid, "there is no problem %.40q; choose one of %s", id, strings.Join(ids, ", "))
	}
	return nil
}

// languageOf identifies an upload's language, and refuses one that the contest does not offer.
func (c *Contest) languageOf(upload Upload, problem *Problem) (string, error) {
	if problem.Source.OutputOnly {
		// The job of a held problem lacks the tests to check the files' names against.
		if err := problem.Job.CheckOutputs(problems.Program{Files: upload.Files}); err != nil && problem.Held == nil {
			return "", refusal.New(refusal.Invalid, c.wording().Reword(err.Error()))
		}
		return problems.Outputs, nil
	}
	var offered []string
	for _, l := range c.Languages {
		offered = append(offered, l.ID)
	}
	if len(upload.Entry) > core.MaxFileName {
		return "", refusal.Newf(refusal.Invalid, "the entry point is longer than %d bytes; name a file or a class",
			core.MaxFileName)
	}
	program, _, err := c.programOf(problem, upload.Language, upload.Entry, upload.Files)
	if err != nil {
		return "", refusal.New(refusal.Invalid, c.wording().Reword(err.Error()))
	}
	language := upload.Language
	if language == "" || slices.Contains(offered, language) {
		if language, err = c.Engine.Identify(program); err != nil {
			return "", refusal.New(refusal.Invalid, c.wording().Reword(err.Error()))
		}
	}
	if !slices.Contains(offered, language) {
		return "", refusal.Newf(refusal.Invalid, "this contest does not take the language %.40q; use one of %s",
			language, strings.Join(offered, ", "))
	}
	// A script whose interpreter is missing would wait for the jury as a judge error.
	if language == executable.ID && c.Workers() == nil {
		program.Language = language
		if _, err := c.Engine.Fingerprint(program); err != nil {
			return "", refusal.New(refusal.Invalid, c.wording().Reword(err.Error()))
		}
	}
	return language, nil
}
