package web

import (
	"bytes"
	"context"
	"encoding/json"
	"mime/multipart"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync"

	"github.com/onlinejudge/onlinejudge/internal/server/clics"
	"github.com/onlinejudge/onlinejudge/internal/server/contest"
	"github.com/onlinejudge/onlinejudge/problems"
)

type reply = *httptest.ResponseRecorder

// body is what a request carries.
type body struct{ kind, data string }

func form(encoded string) body { return body{"application/x-www-form-urlencoded", encoded} }

func field(name, value string) string { return "&" + name + "=" + url.QueryEscape(value) }

func jsonBody[T clics.NewSubmission | clics.NewClarification](value T) body {
	return body{"application/json", string(must(json.Marshal(value)))}
}

func file(name, data string) problems.File { return problems.File{Name: name, Data: []byte(data)} }

// zipped is a submission to the problem sum through the API.
func zipped(files ...problems.File) body {
	return jsonBody(clics.NewSubmission{ProblemID: "sum", Files: []clics.File{{Data: must(contest.Zip(files))}}})
}

// uploadForm is a submission to the problem sum through the form.
func uploadForm(files ...problems.File) body {
	var b bytes.Buffer
	w := multipart.NewWriter(&b)
	_ = w.WriteField("problem", "sum") // Writing to memory cannot fail.
	for _, f := range files {
		must(must(w.CreateFormFile("files", f.Name)).Write(f.Data))
	}
	_ = w.Close()
	return body{w.FormDataContentType(), b.String()}
}

// request takes a line such as "GET /problems". It carries both kinds of login, unless it is the public's.
func (s *testSite) request(username, line string, b body) *http.Request {
	method, target, _ := strings.Cut(line, " ")
	r := httptest.NewRequestWithContext(s.t.Context(), method, "http://contest.test"+target, strings.NewReader(b.data))
	r.Header.Set("Content-Type", b.kind)
	if username != public {
		if s.tokens[username] == "" {
			s.tokens[username] = s.StartSession(s.account(username))
		}
		r.AddCookie(&http.Cookie{Name: "judge-cup", Value: s.tokens[username]})
		r.SetBasicAuth(username, passwordOf(username))
	}
	return r
}

func (s *testSite) serve(r *http.Request) reply {
	w := httptest.NewRecorder()
	s.server.ServeHTTP(w, r)
	return w
}

func (s *testSite) get(username, path string) reply {
	return s.serve(s.request(username, "GET "+path, body{}))
}

func (s *testSite) post(username, path string, b body) reply {
	return s.serve(s.request(username, "POST "+path, b))
}

// expect checks the status and some parts of the body, and returns that.
func (s *testSite) expect(got reply, status int, parts ...string) string {
	s.t.Helper()
	text := got.Body.String()
	if got.Code != status {
		s.t.Fatalf("got the status %d, want %d:\n%s", got.Code, status, text)
	}
	for _, part := range parts {
		if !strings.Contains(text, part) {
			s.t.Errorf("the reply lacks %q:\n%s", part, text)
		}
	}
	return text
}

// watcher is a stream that is being read.
type watcher struct {
	*httptest.ResponseRecorder
	mu    sync.Mutex
	ended chan struct{}
}

func (s *testSite) watch(username, path string) *watcher {
	ctx, stop := context.WithCancel(s.t.Context())
	w, r := &watcher{ResponseRecorder: httptest.NewRecorder(), ended: make(chan struct{})}, s.request(username, "GET "+path, body{})
	go func() {
		defer close(w.ended)
		s.server.ServeHTTP(w, r.WithContext(ctx))
	}()
	s.t.Cleanup(func() {
		stop()
		<-w.ended
	})
	return w
}

func (w *watcher) Write(data []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.ResponseRecorder.Write(data)
}

// text is all that has come so far.
func (w *watcher) text() string {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.Body.String()
}

func (w *watcher) hasEnded() bool {
	select {
	case <-w.ended:
		return true
	default:
		return false
	}
}
