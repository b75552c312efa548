package bench

// This file has the students and the teacher of [BenchmarkCourseDeadline].

import (
	"bytes"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"path"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/server/courseapi"
	"github.com/onlinejudge/onlinejudge/problems"
)

// student hands in once, and then waits for the result.
type student struct {
	name   string
	files  []problems.File
	points float64
	// browser is nil for one who uses the API.
	browser *http.Client

	receipt string
	// firstTry and lastTry are when the hand-in was sent, and acknowledged is when the receipt came.
	firstTry, lastTry, acknowledged time.Time
}

// newBrowser logs in. Its client follows no redirect.
func (r *rush) newBrowser(username string) *http.Client {
	browser := &http.Client{
		Transport:     &http.Transport{},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	browser.Jar, _ = cookiejar.New(nil)
	response, err := browser.PostForm(r.site+"/login", url.Values{"username": {username}, "password": {loadPassword}})
	if err != nil || response.Body.Close() != nil || response.StatusCode != http.StatusSeeOther {
		r.Fatalf("%s cannot log in: %+v, %v", username, response, err)
	}
	return browser
}

// reply is a response that has been read.
type reply struct {
	location string
	body     []byte
	// sent is the start of the try that got it.
	sent time.Time
}

// request sends a request again each second while the server is down. Any other failure ends the benchmark.
func (r *rush) request(client *http.Client, method, address, mediaType string, body []byte) reply {
	for r.ctx.Err() == nil {
		got := reply{sent: time.Now()}
		request, _ := http.NewRequestWithContext(r.ctx, method, address, bytes.NewReader(body))
		request.Header.Set("Content-Type", mediaType)
		response, err := client.Do(request)
		if err == nil {
			got.location = response.Header.Get("Location")
			got.body, err = io.ReadAll(response.Body)
			response.Body.Close()
		}
		if err != nil {
			r.excuseIfDown(got.sent, err)
			time.Sleep(time.Second)
			continue
		}
		want := http.StatusOK
		if method == http.MethodPost {
			want = http.StatusSeeOther
		}
		if response.StatusCode != want {
			r.fail(fmt.Errorf("%s %s: %s\n%s", method, address, response.Status, got.body))
		}
		return got
	}
	return reply{}
}

func (r *rush) fetch(client *http.Client, address string) reply {
	return r.request(client, http.MethodGet, address, "", nil)
}

// handInByForm sends the page's form, and refreshes the receipt as the page's script does.
func (r *rush) handInByForm(s *student) {
	var body bytes.Buffer // Writing to it cannot fail.
	form := multipart.NewWriter(&body)
	file, _ := form.CreateFormFile(courseapi.FilesField, s.files[0].Name)
	_, _ = file.Write(s.files[0].Data)
	_ = form.Close()
	s.firstTry = time.Now()
	got := r.request(s.browser, http.MethodPost, r.site+"/assignments/due/hand-ins", form.FormDataContentType(),
		body.Bytes())
	location, err := url.Parse(got.location)
	if !r.ok(err) {
		return
	}
	s.lastTry = got.sent
	r.acknowledge(s, path.Base(location.Path))
	for pause := 500 * time.Millisecond; ; pause = min(pause*13/10, 8*time.Second) {
		if !bytes.Contains(r.fetch(s.browser, r.site+location.Path).body, []byte("data-refreshes")) {
			return
		}
		time.Sleep(pause)
	}
}

// handInByAPI does as "judge submit" does.
func (r *rush) handInByAPI(s *student, assignment string) {
	client := courseapi.NewClient(r.site, s.name, loadPassword)
	s.firstTry = time.Now()
	s.lastTry = s.firstTry
	receipt, err := client.HandIn(r.ctx, courseapi.Upload{Assignment: assignment, Files: s.files}, func(err error) {
		r.excuseIfDown(s.lastTry, err)
		s.lastTry = time.Now()
	})
	if !r.ok(err) {
		return
	}
	r.acknowledge(s, receipt.ID)
	_, err = client.Await(r.ctx, receipt.ID)
	r.ok(err)
}

// probe times one page, and in turn with it a static file of the same content.
type probe struct {
	name, path   string
	client       *http.Client
	page, static []time.Duration
}

// run fetches both twice a second until the deadline.
func (p *probe) run(r *rush, staticSite string) {
	staticClient := newLoadClient()
	timed := func(client *http.Client, address string) time.Duration {
		return time.Since(r.fetch(client, address).sent)
	}
	for tick := time.Tick(500 * time.Millisecond); time.Now().Before(r.deadline) && r.ctx.Err() == nil; <-tick {
		p.page = append(p.page, timed(p.client, r.site+p.path))
		p.static = append(p.static, timed(staticClient, staticSite+"/"+p.name))
	}
}
