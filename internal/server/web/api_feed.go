package web

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"reflect"
	"slices"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/server/clics"
	"github.com/onlinejudge/onlinejudge/internal/server/contest"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/internal/server/site"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
)

const (
	// feedBuffer is how many bytes of events are gathered before they are written.
	feedBuffer = 1 << 20
	// maxEventObjects bounds the objects in one event. The ICPC tools take a time to parse a line that grows with
	// the square of its length.
	maxEventObjects = 2000
)

// eventFeed opens with whole collections, which replace all that a client holds from an earlier connection. It then
// streams the difference between what the client has been sent and what it may see now. Events have no tokens,
// because gaps in them would reveal hidden events. With stream=false the feed ends once it has caught up, as
// DOMjudge's does.
func (s *Server) eventFeed(x *exchange) error {
	query := x.R.URL.Query()
	if query.Has("since_token") {
		return refusal.New(refusal.Invalid, "this feed has no tokens; read it from the beginning")
	}
	f := &feed{server: s, x: x}
	return s.stream(x, "application/x-ndjson", "\n", func(v contest.View) ([]byte, bool, error) {
		data, err := f.catchUp(v)
		if errors.Is(err, context.Canceled) { // The client has gone.
			return nil, true, nil
		}
		return data, query.Get("stream") == "false" || v.Milestones().EndOfUpdates != nil, err
	})
}

// feed is one client's connection. A view never changes, so the last one stands for all that was sent of it, and
// clients share its memory.
type feed struct {
	server *Server
	x      *exchange

	last      contest.View
	lastBoard *standings
	awards    []clics.Award
	state     *clics.State

	out bytes.Buffer
	err error
}

// catchUp returns the events since the last call, except those that it has written already.
func (f *feed) catchUp(v contest.View) ([]byte, error) {
	board := f.server.boardFor(v)
	if f.last.State == v.State && v.SameStage(f.last) && f.lastBoard == board {
		return nil, nil
	}
	f.out = bytes.Buffer{}
	awards := awardObjects(v, board.board)
	if f.last.State == nil {
		f.sendAll(v, awards)
	} else {
		f.sendChanges(v, awards)
	}
	f.sendState(v.Milestones())
	f.last = v
	f.lastBoard = board
	f.awards = awards
	return f.out.Bytes(), f.err
}

// sendAll sends each collection, even an empty one, after those that it refers to.
func (f *feed) sendAll(v contest.View, awards []clics.Award) {
	sendEvent(f, clics.ContestKind, "", contestObject(v))
	sendCollection(f, clics.JudgementTypes, typeObjects(v))
	sendCollection(f, clics.Languages, f.server.languageObjects(v))
	sendCollection(f, clics.Problems, problemObjects(v))
	sendCollection(f, clics.Groups, groupObjects(v))
	sendCollection(f, clics.Organizations, organizationObjects(v))
	sendCollection(f, clics.Teams, teamObjects(v))
	f.sendStartAndFreeze(v)
	sendCollection(f, clics.Submissions, submissionObjects(v))
	sendCollection(f, clics.Judgements, judgementObjects(v))
	// All runs could take hundreds of megabytes. So the client's are cleared, and then read and sent one by one.
	sendCollection(f, clics.Runs, []clics.Run{})
	for _, s := range v.Submissions {
		compare(f, clics.Runs, nil, f.runs(v, s)).sendUpdates()
	}
	sendCollection(f, clics.Clarifications, clarificationObjects(v))
	sendCollection(f, clics.Awards, awards)
}

// sendChanges sends an object after those that it refers to, and deletes it before them. Judgement types and
// languages do not change while the server runs.
func (f *feed) sendChanges(v contest.View, awards []clics.Award) {
	if object := contestObject(v); !reflect.DeepEqual(object, contestObject(f.last)) {
		sendEvent(f, clics.ContestKind, "", object)
	}
	// Only the jury and the clock change the teams, the problems, or how a stored submission is shown.
	anything := len(v.Actions) != len(f.last.Actions) || !v.SameStage(f.last)
	var changes []change
	if anything {
		changes = []change{
			compare(f, clics.Problems, problemObjects(f.last), problemObjects(v)),
			compare(f, clics.Groups, groupObjects(f.last), groupObjects(v)),
			compare(f, clics.Organizations, organizationObjects(f.last), organizationObjects(v)),
			compare(f, clics.Teams, teamObjects(f.last), teamObjects(v)),
		}
	}
	sendUpdates(changes)
	if f.last.Phase() != contest.Ended || v.Phase() != contest.Ended {
		f.sendStartAndFreeze(v)
	}
	for _, s := range v.Submissions {
		old := f.last.Submission(s.ID)
		if (anything || old != s) && versionOf(f.last, old) != versionOf(v, s) {
			f.sendSubmission(v, old, s)
		}
	}
	rest := []change{
		compare(f, clics.Clarifications, clarificationObjects(f.last), clarificationObjects(v)),
		compare(f, clics.Awards, f.awards, awards),
	}
	sendUpdates(rest)
	sendDeletions(append(changes, rest...))
}

// sendStartAndFreeze holds back the end until after the verdicts, because a client takes it to mean that it has
// them all.
func (f *feed) sendStartAndFreeze(v contest.View) {
	state := v.Milestones()
	f.sendState(clics.State{Started: state.Started, Frozen: state.Frozen})
}

func (f *feed) sendState(state clics.State) {
	if !reflect.DeepEqual(f.state, &state) {
		f.state = &state
		sendEvent(f, clics.StateKind, "", state)
	}
}

// submissionVersion is all that can change in the objects of a submission, its judgement and its runs. It is much
// cheaper to compare than they are.
type submissionVersion struct {
	listed                    bool
	attempt                   int
	problem                   *contest.Problem
	submitted, started, ended time.Duration
}

func versionOf(v contest.View, s *store.Submission) submissionVersion {
	if s == nil || !isListed(v, s) {
		return submissionVersion{}
	}
	version := submissionVersion{listed: true, submitted: v.ContestTime(s.At)}
	if j := v.Verdict(s); j != nil {
		version.attempt = j.Attempt
		version.problem = v.Problem(s.Problem)
		version.started = v.ContestTime(j.Started)
		version.ended = v.ContestTime(j.Ended)
	}
	return version
}

// sendSubmission sends the changes in a submission, its judgement and its runs. old is nil for a new one. The
// deletions come first, so that a submission never has two judgements.
func (f *feed) sendSubmission(v contest.View, old, s *store.Submission) {
	before := f.objectsOf(f.last, old)
	after := f.objectsOf(v, s)
	changes := []change{
		compare(f, clics.Submissions, before.submissions, after.submissions),
		compare(f, clics.Judgements, before.judgements, after.judgements),
		compare(f, clics.Runs, before.runs, after.runs),
	}
	sendDeletions(changes)
	sendUpdates(changes)
}

// submissionParts are the objects that a view has for one submission.
type submissionParts struct {
	submissions []clics.Submission
	judgements  []clics.Judgement
	runs        []clics.Run
}

func (f *feed) objectsOf(v contest.View, s *store.Submission) submissionParts {
	if s == nil || !isListed(v, s) {
		return submissionParts{}
	}
	parts := submissionParts{submissions: []clics.Submission{submissionObject(v, s)}, runs: f.runs(v, s)}
	if j := v.Verdict(s); j != nil {
		parts.judgements = []clics.Judgement{judgementObject(v, s, j)}
	}
	return parts
}

func (f *feed) runs(v contest.View, s *store.Submission) (runs []clics.Run) {
	if f.err == nil {
		runs, f.err = f.server.runObjects(f.x.R.Context(), v, s)
	}
	return runs
}

// change sends the two halves of the difference between two lists of objects.
type change struct{ sendUpdates, sendDeletions func() }

// compare takes objects that have the field ID.
func compare[T any](f *feed, kind clics.Kind, before, after []T) change {
	byID := func(objects []T) map[string]*T {
		index := make(map[string]*T, len(objects))
		for i := range objects {
			index[objectID(&objects[i])] = &objects[i]
		}
		return index
	}
	if reflect.DeepEqual(before, after) {
		return change{func() {}, func() {}}
	}
	return change{
		sendUpdates: func() {
			sent := byID(before)
			for _, object := range after {
				if id := objectID(&object); !reflect.DeepEqual(sent[id], &object) {
					sendEvent(f, kind, id, object)
				}
			}
		},
		sendDeletions: func() {
			kept := byID(after)
			for _, object := range before {
				if id := objectID(&object); kept[id] == nil {
					sendEvent(f, kind, id, (*T)(nil))
				}
			}
		},
	}
}

func objectID[T any](object *T) string {
	return reflect.ValueOf(object).Elem().FieldByName("ID").String()
}

func sendUpdates(changes []change) {
	for _, c := range changes {
		c.sendUpdates()
	}
}

func sendDeletions(changes []change) {
	for _, c := range slices.Backward(changes) {
		c.sendDeletions()
	}
}

// sendCollection replaces all that the client holds of a kind. Objects that do not fit in the event follow it.
func sendCollection[T any](f *feed, kind clics.Kind, objects []T) {
	if objects == nil {
		objects = []T{}
	}
	fitting := min(len(objects), maxEventObjects)
	sendEvent(f, kind, "", objects[:fitting])
	compare(f, kind, nil, objects[fitting:]).sendUpdates()
}

// sendEvent takes "" as the id of a whole collection, the contest or the state.
func sendEvent[T any](f *feed, kind clics.Kind, id string, data T) {
	event := clics.EventOf[T]{Type: kind, ID: clics.OrNull(id), Data: data}
	f.err = cmp.Or(f.err, json.NewEncoder(&f.out).Encode(event))
	if f.err == nil && f.out.Len() > feedBuffer {
		_ = http.NewResponseController(f.x.W).SetWriteDeadline(time.Now().Add(2 * site.RequestTimeout))
		_, f.err = f.out.WriteTo(f.x.W)
	}
}
