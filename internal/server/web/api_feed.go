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

// eventFeed streams the difference between what the client has been sent and what it may see now. Events have
// no tokens, because gaps in them would reveal hidden events. With stream=false the feed ends once it has
// caught up, as DOMjudge's does.
func (s *Server) eventFeed(x *exchange) error {
	query := x.r.URL.Query()
	if query.Has("since_token") {
		return refusal.New(refusal.Invalid, "this feed has no tokens; read it from the beginning")
	}
	f := &feed{server: s, sent: map[objectKey]string{}}
	return s.stream(x, "application/x-ndjson", "\n", func(v contest.View) ([]byte, bool, error) {
		data, err := f.catchUp(v)
		return data, query.Get("stream") == "false" || v.Milestones().EndOfUpdates != nil, err
	})
}

// feed remembers what one client has been sent.
type feed struct {
	server *Server
	last   contest.View
	// sent has the JSON of the few objects that can change.
	sent           map[objectKey]string
	submissions    []sentSubmission
	clarifications int

	out bytes.Buffer
	err error
}

type objectKey struct {
	kind clics.Kind
	id   string
}

type sentSubmission struct {
	listed bool
	// attempt is that of the judgement; 0 for none.
	attempt int
}

// catchUp returns the events since the last call. Each object comes after those that it refers to.
func (f *feed) catchUp(v contest.View) ([]byte, error) {
	if f.last.State == v.State && v.SameStage(f.last) {
		return nil, nil
	}
	f.out = bytes.Buffer{}
	sendIfChanged(f, objectKey{kind: clics.ContestKind}, contestObject(v))
	for _, object := range typeObjects(v) {
		sendIfChanged(f, objectKey{clics.JudgementTypes, object.ID}, object)
	}
	if f.last.State == nil {
		for _, object := range f.server.languageObjects(v) {
			sendEvent(f, objectKey{clics.Languages, object.ID}, object)
		}
	}
	for _, object := range problemObjects(v) {
		sendIfChanged(f, objectKey{clics.Problems, object.ID}, object)
	}
	f.sendTeams(v)
	f.sendState(v)
	f.sendSubmissions(v)
	f.sendClarifications(v)
	sendIfChanged(f, objectKey{kind: clics.StateKind}, v.Milestones())
	f.last = v
	return f.out.Bytes(), f.err
}

// sendTeams sends the groups and organisations once, and the teams that are new. None changes while the server runs.
func (f *feed) sendTeams(v contest.View) {
	sent := 0
	if f.last.State != nil {
		sent = len(f.last.Teams)
	} else {
		for _, object := range groupObjects(v) {
			sendEvent(f, objectKey{clics.Groups, object.ID}, object)
		}
		for _, object := range organizationObjects(v) {
			sendEvent(f, objectKey{clics.Organizations, object.ID}, object)
		}
	}
	if sent < len(v.Teams) {
		for _, object := range teamObjects(v)[sent:] {
			sendEvent(f, objectKey{clics.Teams, object.ID}, object)
		}
	}
}

// sendState sends only the start and the freeze. catchUp sends the end after the verdicts, because a client
// takes it to mean that it has them all.
func (f *feed) sendState(v contest.View) {
	if state := v.Milestones(); f.last.State == nil || f.last.Phase() != contest.Ended {
		sendIfChanged(f, objectKey{kind: clics.StateKind}, clics.State{Started: state.Started, Frozen: state.Frozen})
	}
}

func (f *feed) sendSubmissions(v contest.View) {
	f.submissions = append(f.submissions, make([]sentSubmission, len(v.Submissions)-len(f.submissions))...)
	for i, s := range v.Submissions {
		was := f.submissions[i]
		now := sentSubmission{listed: isListed(v, s)}
		j := v.Verdict(s)
		if now.listed && j != nil {
			now.attempt = j.Attempt
		}
		if now.listed && !was.listed {
			sendEvent(f, objectKey{clics.Submissions, strconv.Itoa(s.ID)}, submissionObject(v, s))
		}
		if now.attempt != was.attempt && was.attempt != 0 {
			sendEvent(f, objectKey{clics.Judgements, judgementID(s.ID, was.attempt)}, (*clics.Judgement)(nil))
		}
		if now.attempt != was.attempt && now.attempt != 0 {
			sendEvent(f, objectKey{clics.Judgements, judgementID(s.ID, now.attempt)}, judgementObject(v, s, j))
		}
		if was.listed && !now.listed {
			sendEvent(f, objectKey{clics.Submissions, strconv.Itoa(s.ID)}, (*clics.Submission)(nil))
		}
		f.submissions[i] = now
	}
}

// sendClarifications sends the new ones. When the contest starts it resends them all, because they then get a
// contest time and may name their problem.
func (f *feed) sendClarifications(v contest.View) {
	objects := clarificationObjects(v)
	if f.last.State != nil && f.last.Phase() == contest.Waiting && v.Phase() != contest.Waiting {
		f.clarifications = 0
	}
	for _, object := range objects[f.clarifications:] {
		f.clarifications++
		sendEvent(f, objectKey{clics.Clarifications, object.ID}, object)
	}
}

func sendEvent[T any](f *feed, s objectKey, object T) {
	data, err := json.Marshal(object)
	if err == nil {
		err = json.NewEncoder(&f.out).Encode(clics.Event{Type: s.kind, ID: clics.OrNull(s.id), Data: data})
	}
	f.err = cmp.Or(f.err, err)
}

// sendIfChanged sends an object unless the client already has this version of it.
func sendIfChanged[T any](f *feed, s objectKey, object T) {
	if data, _ := json.Marshal(object); f.sent[s] != string(data) {
		f.sent[s] = string(data)
		sendEvent(f, s, object)
	}
}
