package courseweb

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/server/courseapi"
	"github.com/onlinejudge/onlinejudge/internal/server/site"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
	"github.com/onlinejudge/onlinejudge/problems"
)

func TestTheClientHandsInAndAwaitsTheResults(t *testing.T) {
	t.Parallel()
	s := newSite(t, withRule("attempts: 2"))
	address := s.listen()
	if !must(courseapi.IsCourse(t.Context(), address)) {
		t.Error("the server is not taken for a course")
	}
	client := courseapi.NewClient(address, alice, passwordOf(alice))
	sent := courseapi.Upload{Assignment: "hw1", Problem: "sum", Files: []problems.File{file("main.py", wrongSum)}}
	receipt := must(client.HandIn(t.Context(), sent, func(err error) { t.Error(err) }))
	if receipt.Attempt != 1 || *receipt.AttemptsLeft != 1 || !receipt.Time.Equal(s.handInsOf(alice)[0].At) {
		t.Errorf("the receipt is %+v", receipt)
	}
	results := must(client.Await(t.Context(), receipt.ID)).Results
	sum := results[0]
	if *sum.Points != 40 || sum.Tests[2].Name != "hidden test 2" || sum.Tests[2].Hint != "Numbers may be negative." {
		t.Errorf("the result is %+v", sum)
	}
	if results[1].Status != courseapi.Missing {
		t.Errorf("the problem that was not sent is %s", results[1].Status)
	}
}

func TestALostReplyCostsNoSecondAttempt(t *testing.T) {
	t.Parallel()
	s := newSite(t, withRule("attempts: 1"))
	var requests atomic.Int32
	lossy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if requests.Add(1) == 1 {
			s.serve(r)
			panic(http.ErrAbortHandler)
		}
		s.server.ServeHTTP(w, r)
	}))
	defer lossy.Close()
	retries := 0
	sent := courseapi.Upload{Assignment: "hw1", Files: []problems.File{file("sum.py", rightSum)}}
	receipt := must(courseapi.NewClient(lossy.URL, alice, passwordOf(alice)).HandIn(t.Context(), sent, func(error) {
		retries++
	}))
	if stored := s.handInsOf(alice); retries != 1 || len(stored) != 1 || stored[0].ID != receipt.ID {
		t.Errorf("after %d retries the receipt is %+v, of %d hand-ins", retries, receipt, len(stored))
	}
}

// slowLogins calls wait before it checks a password.
type slowLogins struct {
	site.Accounts
	wait func()
}

func (l slowLogins) Authenticate(ctx context.Context, address, username, password string) (store.Account, error) {
	l.wait()
	if ctx.Err() != nil {
		return store.Account{}, ctx.Err()
	}
	return l.Accounts.Authenticate(ctx, address, username, password)
}

// slowBody calls wait before it ends.
type slowBody struct{ wait func() }

func (b slowBody) Read([]byte) (int, error) {
	b.wait()
	return 0, io.EOF
}

func TestAHandInHasTheTimeOfItsLastByte(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	var bodyEnded, loginBegan time.Time
	tick := func() time.Time { // The stored times are in milliseconds.
		time.Sleep(2 * time.Millisecond)
		defer time.Sleep(2 * time.Millisecond)
		return time.Now()
	}
	for student, path := range map[string]string{alice: hw1HandIns, bob: "/api" + hw1HandIns} {
		ctx, hangUp := context.WithCancel(t.Context())
		defer hangUp()
		s.server.logins.Accounts = slowLogins{s.Course, func() {
			loginBegan = tick()
			hangUp()
		}}
		r := s.request(student, "POST "+path, uploadForm("", file("sum.py", rightSum))).WithContext(ctx)
		r.Body = io.NopCloser(io.MultiReader(r.Body, slowBody{func() { bodyEnded = tick() }}))
		s.serve(r)
		stored := s.handInsOf(student)
		if len(stored) != 1 {
			t.Fatalf("%s stored %d hand-ins", path, len(stored))
		}
		if at := stored[0].At; at.Before(bodyEnded) || student == bob && !at.Before(loginBegan) {
			t.Errorf("%s: the time is %v; the body ended at %v, and the login began at %v", path, at, bodyEnded, loginBegan)
		}
	}
}
