package web

import (
	"bytes"
	"cmp"
	"encoding/json"
	"strconv"

	"github.com/onlinejudge/onlinejudge/internal/server/clics"
	"github.com/onlinejudge/onlinejudge/internal/server/contest"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
)

// eventFeed sends the difference between what the client has been told and what it may see
// now. It has no tokens, whose gaps would tell of hidden events. With stream=false it
// ends once it has caught up, as DOMjudge's does.
func (s *Server) eventFeed(x *exchange) error {
	query := x.r.URL.Query()
	if query.Has("since_token") {
		return refusal.New(refusal.Invalid, "this feed has no tokens; read it from the beginning")
	}
	f := &feed{server: s, told: map[subject]string{}}
	return s.stream(x, "application/x-ndjson", "\n", func(v contest.View) ([]byte, bool, error) {
		data, err := f.catchUp(v)
		return data, query.Get("stream") == "false" || v.Milestones().EndOfUpdates != nil, err
	})
}

// feed is what one client has been told.
type feed struct {
	server *Server
	last   contest.View
	// told has the JSON of the few objects that can change.
	told           map[subject]string
	teams          []clics.Team
	submissions    []toldSubmission
	clarifications int

	out bytes.Buffer
	err error
}

type subject struct {
	kind clics.Kind
	id   string
}

type toldSubmission struct {
	listed bool
	// attempt is that of the judgement; 0 for none.
	attempt int
}

// catchUp sends an object after those that it refers to.
func (f *feed) catchUp(v contest.View) ([]byte, error) {
	if f.last.State == v.State && v.SameStage(f.last) {
		return nil, nil
	}
	f.out = bytes.Buffer{}
	renew(f, subject{kind: clics.ContestKind}, contestObject(v))
	for _, object := range typeObjects(v) {
		renew(f, subject{clics.JudgementTypes, object.ID}, object)
	}
	if f.last.State == nil {
		for _, object := range f.server.languageObjects(v) {
			tell(f, subject{clics.Languages, object.ID}, object)
		}
	}
	for _, object := range problemObjects(v) {
		renew(f, subject{clics.Problems, object.ID}, object)
	}
	teams := teamObjects(v)
	for i, object := range teams {
		if i >= len(f.teams) || f.teams[i] != object {
			tell(f, subject{clics.Teams, object.ID}, object)
		}
	}
	f.tellState(v)
	f.tellSubmissions(v)
	f.tellClarifications(v)
	renew(f, subject{kind: clics.StateKind}, v.Milestones())
	f.last, f.teams = v, teams
	return f.out.Bytes(), f.err
}

// tellState holds back what a client takes to mean that it has all the verdicts.
func (f *feed) tellState(v contest.View) {
	if state := v.Milestones(); f.last.State == nil || f.last.Phase() != contest.Ended {
		renew(f, subject{kind: clics.StateKind}, clics.State{Started: state.Started, Frozen: state.Frozen})
	}
}

func (f *feed) tellSubmissions(v contest.View) {
	f.submissions = append(f.submissions, make([]toldSubmission, len(v.Submissions)-len(f.submissions))...)
	for i, s := range v.Submissions {
		was, now := f.submissions[i], toldSubmission{listed: isListed(v, s)}
		j := v.Verdict(s)
		if now.listed && j != nil {
			now.attempt = j.Attempt
		}
		if now.listed && !was.listed {
			tell(f, subject{clics.Submissions, strconv.Itoa(s.ID)}, submissionObject(v, s))
		}
		if now.attempt != was.attempt && was.attempt != 0 {
			tell(f, subject{clics.Judgements, judgementID(s.ID, was.attempt)}, (*clics.Judgement)(nil))
		}
		if now.attempt != was.attempt && now.attempt != 0 {
			tell(f, subject{clics.Judgements, judgementID(s.ID, now.attempt)}, judgementObject(v, s, j))
		}
		if was.listed && !now.listed {
			tell(f, subject{clics.Submissions, strconv.Itoa(s.ID)}, (*clics.Submission)(nil))
		}
		f.submissions[i] = now
	}
}

// tellClarifications tells them all again at the start, which gives them their time and their problem.
func (f *feed) tellClarifications(v contest.View) {
	objects := clarificationObjects(v)
	if f.last.State != nil && f.last.Phase() == contest.Waiting && v.Phase() != contest.Waiting {
		f.clarifications = 0
	}
	for _, object := range objects[f.clarifications:] {
		f.clarifications++
		tell(f, subject{clics.Clarifications, object.ID}, object)
	}
}

func tell[T any](f *feed, s subject, object T) {
	data, err := json.Marshal(object)
	f.err = cmp.Or(f.err, err, json.NewEncoder(&f.out).Encode(clics.Event{Type: s.kind, ID: clics.OrNull(s.id), Data: data}))
}

// renew tells of an object unless the client has it as it is.
func renew[T any](f *feed, s subject, object T) {
	if data, _ := json.Marshal(object); f.told[s] != string(data) {
		f.told[s] = string(data)
		tell(f, s, object)
	}
}
