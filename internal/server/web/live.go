package web

import (
	"encoding/json"
	"fmt"
	"net/http"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/server/contest"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/internal/server/site"
)

const (
	maxStreams = 10_000
	// Streams poll the state at a fixed interval, so their timing does not reveal hidden changes.
	pollInterval = 500 * time.Millisecond
	keepAlive    = 30 * time.Second
	// juryRefreshSeconds is how often the jury's pages are fetched for what is not in the state, such as the queue.
	juryRefreshSeconds = 3
)

// stamp holds version tags, which a page's script compares with its own to know when to refresh.
type stamp struct {
	// Page changes with what the viewer's pages show, apart from the public board.
	Page  string `json:"page"`
	Board string `json:"board"`
}

// pageStamp runs for each open stream after each change, so it must be cheap.
func (s *Server) pageStamp(v contest.View) string {
	read := v.ReadMarks.Revision(v.Viewer.Username)
	if v.Viewer.IsJury() {
		return fmt.Sprint(v.Revision, "-", read, "-", v.Now.Unix()/juryRefreshSeconds)
	}
	text := fmt.Append(nil, clockStamp(v), s.roomStamp(v), v.LastClarification(), read)
	for _, p := range v.ShownProblems() {
		text = fmt.Append(text, p.Label, p.Name, p.Held == nil, len(v.ProblemVersions))
	}
	if v.Viewer.IsTeam() {
		text = append(text, submissionsStamp(v)...)
	}
	return site.HashOf(text)
}

// events is a stream of server-sent events, one for each change of the viewer's stamp.
func (s *Server) events(x *exchange) error {
	var sent stamp
	var seen contest.View
	var seenMarks int
	return s.stream(x, "text/event-stream", ":\n\n", func(v contest.View) ([]byte, bool, error) {
		next := stamp{sent.Page, s.publicBoard(v).table.Tag}
		marks := v.ReadMarks.Revision(v.Viewer.Username)
		// The jury's stamp also follows the time, and the staff's the board, which may lag.
		if seen.State != v.State || marks != seenMarks || v.Viewer.RunsRoom() || !v.SameStage(seen) {
			next.Page = s.pageStamp(v)
			seen = v
			seenMarks = marks
		}
		if next == sent {
			return nil, false, nil
		}
		sent = next
		data, err := json.Marshal(struct {
			stamp
			Now int64 `json:"now"`
		}{next, v.Now.UnixMilli()})
		return fmt.Appendf(nil, "data: %s\n\n", data), false, err
	})
}

// stream calls poll at each interval and sends what it returns. It stops when poll reports the last data, the
// client disconnects, its login ends or the server stops.
func (s *Server) stream(x *exchange, kind site.MediaType, keepAliveData string,
	poll func(contest.View) (data []byte, last bool, err error)) error {
	open := s.streams.Add(1)
	defer s.streams.Add(-1)
	if open > maxStreams {
		return refusal.New(refusal.TooMany,
			fmt.Sprintf("the server has %d live connections, which is its limit; try again later", maxStreams))
	}
	x.W.Header().Set("Content-Type", string(kind))
	x.W.Header().Set("X-Accel-Buffering", "no") // for nginx
	control := http.NewResponseController(x.W)
	tick := time.NewTicker(pollInterval)
	defer tick.Stop()
	_ = control.SetReadDeadline(time.Time{})
	var written time.Time
	for x.R.Method == http.MethodGet && s.isStillLoggedIn(x) {
		data, last, err := poll(s.contest.View(x.Viewer))
		if err != nil {
			s.contest.Log.Error("a stream failed", "path", x.R.URL.Path, "error", err)
			break
		}
		if len(data) == 0 && time.Since(written) > keepAlive {
			data = []byte(keepAliveData)
		}
		if len(data) > 0 {
			written = time.Now()
			_ = control.SetWriteDeadline(written.Add(2 * site.RequestTimeout))
			_, err = x.W.Write(data)
			if err == nil {
				err = control.Flush()
			}
		}
		if last || err != nil || !s.awaitTick(x, tick) {
			break
		}
	}
	return nil
}

func (s *Server) awaitTick(x *exchange, tick *time.Ticker) bool {
	select {
	case <-tick.C:
		return true
	case <-x.R.Context().Done():
	case <-s.Closing():
	}
	return false
}
