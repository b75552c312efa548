package clics

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/text/textenc"
)

// maxEvent bounds one line of a feed.
const maxEvent = 64 << 20

// Feed is a contest as an event feed leaves it.
type Feed struct {
	Contest Contest
	State   State

	laterContest laterContest
	laterState   laterState
	types        collection[feedType]
	problems     collection[feedProblem]
	groups       collection[feedGroup]
	teams        collection[feedTeam]
	submissions  collection[feedSubmission]
	judgements   collection[feedJudgement]
}

// These hold only what the standings need, so that an unusual value of another property is no error.
type (
	feedType struct {
		ID      string `json:"id"`
		Penalty *bool  `json:"penalty"`
		Solved  bool   `json:"solved"`
	}
	feedProblem struct {
		ID       string  `json:"id"`
		Label    string  `json:"label"`
		Name     string  `json:"name"`
		Ordinal  int     `json:"ordinal"`
		MaxScore float64 `json:"max_score"`
	}
	feedGroup struct {
		Hidden bool `json:"hidden"`
	}
	feedTeam struct {
		ID          string   `json:"id"`
		Name        string   `json:"name"`
		DisplayName string   `json:"display_name"`
		Hidden      bool     `json:"hidden"`
		GroupIDs    []string `json:"group_ids"`
	}
	feedSubmission struct {
		ID          string          `json:"id"`
		TeamID      string          `json:"team_id"`
		ProblemID   string          `json:"problem_id"`
		ContestTime *RelTime        `json:"contest_time"`
		Time        json.RawMessage `json:"time"`
	}
	feedJudgement struct {
		ID              string `json:"id"`
		SubmissionID    string `json:"submission_id"`
		JudgementTypeID string `json:"judgement_type_id"`
		// SimplifiedTypeID stands in for the type, from version 2026-01, where the client may not see that.
		SimplifiedTypeID string    `json:"simplified_judgement_type_id"`
		Score            float64   `json:"score"`
		SubtaskScores    []float64 `json:"subtask_scores"`
		// Later versions mark a replaced judgement by Current, and DOMjudge by Valid.
		Current *bool `json:"current"`
		Valid   *bool `json:"valid"`
	}
)

// typeID is "" until the judgement is finished.
func (j feedJudgement) typeID() string { return cmp.Or(j.JudgementTypeID, j.SimplifiedTypeID) }

// ReadFeed reads a feed to its end. It takes the versions from 2020-03 to 2026-01. Errors refer to the feed by name.
func ReadFeed(name string, r io.Reader) (*Feed, error) {
	f := &Feed{}
	lines := bufio.NewScanner(textenc.Clean(r))
	lines.Buffer(nil, maxEvent)
	number := 1
	for ; lines.Scan(); number++ {
		if line := bytes.TrimSpace(lines.Bytes()); len(line) > 0 {
			if err := f.apply(line); err != nil {
				return nil, fmt.Errorf("%s:%d: %w", name, number, explain(err))
			}
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return nil, fmt.Errorf("%s:%d: the line is longer than 64 MiB; an event feed has one event on each line", name,
			number)
	}
	if err := cmp.Or(lines.Err(), f.check()); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return f, nil
}

// explain puts an error of the JSON decoder in the terms of a feed.
func explain(err error) error {
	mismatch, isMismatch := errors.AsType[*json.UnmarshalTypeError](err)
	if isMismatch && mismatch.Field != "" {
		field := mismatch.Field[strings.LastIndexByte(mismatch.Field, '.')+1:]
		return fmt.Errorf("%q cannot be a JSON %s; correct that value", field, mismatch.Value)
	}
	if isMismatch {
		return fmt.Errorf("a JSON %s stands where an object should; an event feed has one whole JSON event on each line",
			mismatch.Value)
	}
	if _, is := errors.AsType[*json.SyntaxError](err); is {
		return fmt.Errorf("%w; an event feed has one whole JSON event on each line", err)
	}
	return err
}

func (f *Feed) apply(line []byte) error {
	var event struct {
		Event
		Op string `json:"op"`
	}
	if err := json.Unmarshal(line, &event); err != nil {
		return err
	}
	if event.Op != "" { // The id is then that of the event, not of its object.
		id, err := idOf(event.Data)
		event.ID = &id
		if event.Op == "delete" {
			event.Data = nil
		}
		if err != nil {
			return err
		}
	}
	switch event.Type {
	case "":
		return errors.New("the event has no type; name an event feed, not another reply of the API")
	case ContestKind, "contests":
		return cmp.Or(replace(&f.Contest, event.Data), replace(&f.laterContest, event.Data))
	case StateKind:
		return cmp.Or(replace(&f.State, event.Data), replace(&f.laterState, event.Data))
	case JudgementTypes:
		return f.types.apply(event.Event)
	case Problems:
		return f.problems.apply(event.Event)
	case Groups:
		return f.groups.apply(event.Event)
	case Teams:
		return f.teams.apply(event.Event)
	case Submissions:
		return f.submissions.apply(event.Event)
	case Judgements:
		return f.judgements.apply(event.Event)
	}
	return nil
}

func (f *Feed) check() error {
	if f.Contest.Duration <= 0 {
		return errors.New("no contest event gives a duration; save the feed from its beginning")
	}
	for _, s := range f.submissions.list() {
		if s.ContestTime == nil {
			return fmt.Errorf("submission %q has no contest_time", s.ID)
		}
	}
	for _, j := range f.judgements.list() {
		if _, known := f.types.items[j.typeID()]; !known && j.typeID() != "" {
			return fmt.Errorf(
				"judgement %q has the type %q, which no judgement-types event defines; save the feed unfiltered",
				j.ID, j.typeID())
		}
	}
	return cmp.Or(f.checkRules(), f.checkIntervals())
}

func isNull(data json.RawMessage) bool { return len(data) == 0 || string(data) == "null" }

func replace[T Contest | State | laterContest | laterState](into *T, data json.RawMessage) error {
	if isNull(data) {
		return nil
	}
	*into = *new(T)
	return json.Unmarshal(data, into)
}

func idOf(data json.RawMessage) (string, error) {
	var object struct {
		ID string `json:"id"`
	}
	err := json.Unmarshal(data, &object)
	return object.ID, err
}

// collection keeps the latest form of each object, and the order in which they first came.
type collection[T any] struct {
	items map[string]T
	order map[string]int
}

func (c *collection[T]) apply(event Event) error {
	if c.items == nil {
		c.items = map[string]T{}
		c.order = map[string]int{}
	}
	objects := []json.RawMessage{event.Data}
	switch {
	case isNull(event.Data) && event.ID != nil:
		delete(c.items, *event.ID)
		return nil
	case isNull(event.Data):
		clear(c.items)
		return nil
	case event.Data[0] == '[':
		clear(c.items)
		clear(c.order)
		objects = nil
		if err := json.Unmarshal(event.Data, &objects); err != nil {
			return err
		}
	}
	for _, object := range objects {
		var item T
		id, err := idOf(object)
		if err = cmp.Or(err, json.Unmarshal(object, &item)); err != nil {
			return err
		}
		if _, seen := c.order[id]; !seen {
			c.order[id] = len(c.order)
		}
		c.items[id] = item
	}
	return nil
}

func (c *collection[T]) list() (items []T) {
	for _, id := range slices.SortedFunc(maps.Keys(c.items), func(a, b string) int { return c.order[a] - c.order[b] }) {
		items = append(items, c.items[id])
	}
	return items
}
