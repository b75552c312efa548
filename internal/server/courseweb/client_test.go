package courseweb

import (
	"bytes"
	"mime/multipart"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"

	"github.com/onlinejudge/onlinejudge/problems"
)

type reply = *httptest.ResponseRecorder

// body is what a request carries.
type body struct{ kind, data string }

var none = body{}

func form(encoded string) body { return body{"application/x-www-form-urlencoded", encoded} }

func field(name, value string) string { return "&" + name + "=" + url.QueryEscape(value) }

func file(name, data string) problems.File { return problems.File{Name: name, Data: []byte(data)} }

// uploadForm has the encoded fields, and the files in the field "files".
func uploadForm(encoded string, files ...problems.File) body {
	var b bytes.Buffer
	w := multipart.NewWriter(&b)
	for name, values := range must(url.ParseQuery(encoded)) {
		_ = w.WriteField(name, values[0]) // Writing to memory cannot fail.
	}
	for _, f := range files {
		must(must(w.CreateFormFile("files", f.Name)).Write(f.Data))
	}
	_ = w.Close()
	return body{w.FormDataContentType(), b.String()}
}

// request takes a line such as "GET /staff". It carries both kinds of login, unless it is the public's.
func (s *testSite) request(username, line string, b body) *http.Request {
	method, target, _ := strings.Cut(line, " ")
	r := httptest.NewRequestWithContext(s.t.Context(), method, "http://course.test"+target, strings.NewReader(b.data))
	r.Header.Set("Content-Type", b.kind)
	if username != public {
		if s.tokens[username] == "" {
			s.tokens[username] = s.StartSession(s.State().Account(username))
		}
		r.AddCookie(&http.Cookie{Name: "judge-cs101", Value: s.tokens[username]})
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
	return s.serve(s.request(username, "GET "+path, none))
}

func (s *testSite) post(username, path string, b body) reply {
	return s.serve(s.request(username, "POST "+path, b))
}

// follow gets the page to which a reply redirects.
func (s *testSite) follow(username string, got reply) reply {
	s.t.Helper()
	s.expect(got, http.StatusSeeOther)
	path, _, _ := strings.Cut(got.Header().Get("Location"), "#")
	return s.get(username, path)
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

// expectNone checks that a text has none of the parts.
func (s *testSite) expectNone(text string, parts ...string) {
	s.t.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			s.t.Errorf("the reply has %q:\n%s", part, text)
		}
	}
}
