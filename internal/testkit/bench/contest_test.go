package bench

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/server/clics"
	"github.com/onlinejudge/onlinejudge/internal/server/contest"
	"github.com/onlinejudge/onlinejudge/internal/server/folder"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

const (
	loadTeams, loadProblems, loadStored, loadViewers = 1000, 10, 20_000, 1000
	// submitPeriod gives over four times the rate of a contest that takes 20,000 submissions in five hours.
	submitPeriod = 200 * time.Millisecond
	loadLimit    = 8 * time.Minute
	loadPassword = "password"
)

const fileServer = `package main

import (
	"fmt"
	"net"
	"net/http"
)

func main() {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		panic(err)
	}
	fmt.Printf("{\"url\": \"http://%s\"}\n", listener.Addr())
	panic(http.Serve(listener, http.FileServer(http.Dir("static"))))
}
`

// BenchmarkContestLoad fails on any error, lost submission or viewer left behind. While viewers watch
// and teams submit, it sets the rate of the scoreboard against that of a file of its size, both without gzip.
func BenchmarkContestLoad(b *testing.B) {
	w := newWorkshop(b, "gcc")
	w.run("", "go", "build", "-o", "files", w.write("files.go", fileServer))
	w.storeContest()
	site, server := w.serve(w.judge, "serve", "--listen=127.0.0.1:0", "--json")
	static, _ := w.serve(filepath.Join(w.dir, "files"))

	l := &load{B: b, site: site}
	l.ctx, l.fail = context.WithCancelCause(b.Context())
	defer time.AfterFunc(loadLimit, func() { l.fail(errors.New("the load test took too long")) }).Stop()
	defer l.viewers.Wait()
	defer l.fail(nil)
	shown := make([]atomic.Value, loadViewers)
	for i := range shown {
		l.viewers.Go(func() { l.watch(&shown[i]) })
		time.Sleep(time.Second / loadViewers)
	}
	l.awaitViewers(shown)

	client, work := newLoadClient(), map[string]func(){}
	for name, path := range map[string]string{"page": "/scoreboard", "api": "/api/contests/load/scoreboard"} {
		var body strings.Builder
		l.get(client, site+path, "identity", &body)
		w.write("static/"+name, body.String())
		b.ReportMetric(float64(body.Len())/1024, "KiB/"+name)
		work[name], work["static-"+name] = l.burst(client, site+path), l.burst(client, static+"/"+name)
	}
	work["team-page"], work["static-team-page"] = l.burst(l.loggedIn(), site+"/scoreboard"), work["static-page"]
	start, before, finish := time.Now(), l.refreshes.Load(), l.keepSubmitting()
	millis := race(5, work)
	b.ReportMetric(float64(l.refreshes.Load()-before)/time.Since(start).Seconds(), "viewer-fetches/s")
	l.checkJudged(finish())
	l.awaitViewers(shown)
	l.check()

	for _, name := range []string{"page", "team-page", "api"} {
		b.ReportMetric(1000*burstSize/millis[name], name+"s/s")
		b.ReportMetric(millis["static-"+name]/millis[name], name+"-rate-of-static")
	}
	l.fail(nil)
	if err := errors.Join(server.Process.Signal(syscall.SIGTERM), server.Wait()); err != nil {
		b.Fatal(err)
	}
	if log := w.run("", "cat", "judge.log"); strings.Contains(log, `"level":"ERROR"`) || strings.Contains(log, `"level":"WARN"`) {
		b.Fatalf("the server logged a fault:\n%s", log)
	}
	b.ReportMetric(float64(server.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)/1024, "MiB")
}

func teamName(i int) string    { return fmt.Sprint("team", i+1) }
func problemName(i int) string { return fmt.Sprint("p", i+1) }

// storeContest writes a contest that is two hours old, with no freeze, so that each verdict shows.
func (w workshop) storeContest() {
	clock := folder.Clock{Start: time.Now().Add(-2 * time.Hour).Truncate(time.Second), Duration: 5 * time.Hour}
	config := "id: load\nduration: 5h\nlanguages: [c]\nstart_time: " + clock.Start.Format(time.RFC3339) + "\nproblems:\n"
	for i := range loadProblems {
		config += "  - " + problemName(i) + "\n"
		for test := range 5 {
			w.write(fmt.Sprintf("%s/%d.in", problemName(i), test), fmt.Sprintln(test))
			w.write(fmt.Sprintf("%s/%d.ans", problemName(i), test), "0\n")
		}
	}
	w.write(folder.ConfigFile, config)
	db, err := store.Open(w.Context(), filepath.Join(w.dir, folder.DataDir))
	if err != nil {
		w.Fatal(err)
	}
	var accounts strings.Builder
	err = db.Write(func(tx *store.Tx) error {
		tx.PutSettings(store.Settings{ID: "load", Clock: clock, FileClock: clock})
		for i := range loadTeams {
			fmt.Fprintf(&accounts, "- {username: %s, password: %s, type: team, name: The %[1]s of Some University}\n", teamName(i), loadPassword)
			tx.PutAccount(store.Account{Username: teamName(i), Role: folder.Team})
		}
		random := rand.New(rand.NewPCG(1, 1))
		for i := range loadStored {
			team, problem, source, verdict := someSubmission(random, i)
			at := clock.Start.Add(time.Duration(i) * (2 * time.Hour / loadStored))
			tx.AddSubmission(&store.Submission{ID: i + 1, Team: team, Problem: problem, Language: "c", At: at, CurrentAttempt: 1, JudgedAttempt: 1}, source)
			tx.AddJudgement(i+1, store.Judgement{Attempt: 1, Final: true, Started: at, Ended: at, Verdict: verdict}, judge.Report{Verdict: verdict})
		}
		return nil
	})
	if err := errors.Join(err, db.Close()); err != nil {
		w.Fatal(err)
	}
	w.write(folder.AccountsFile, accounts.String())
}

// someSubmission has a source that no other number has, so that it must be compiled.
func someSubmission(random *rand.Rand, number int) (team, problem string, files []problems.File, verdict problems.Verdict) {
	answer := random.IntN(4)
	if verdict = problems.WA; answer == 0 {
		verdict = problems.AC
	}
	source := fmt.Appendf(nil, "#include <stdio.h>\nint main(void) { puts(\"%d\"); } // %d\n", answer, number)
	return teamName(random.IntN(loadTeams)), problemName(random.IntN(loadProblems)), []problems.File{{Name: "main.c", Data: source}}, verdict
}

// serve starts a server that prints its URL in JSON, and that logs to a file named after it.
func (w workshop) serve(program string, args ...string) (url string, command *exec.Cmd) {
	log, err := os.Create(program + ".log")
	if err != nil {
		w.Fatal(err)
	}
	defer log.Close()
	command = exec.CommandContext(w.Context(), program, args...)
	command.Dir, command.Stderr, command.WaitDelay = w.dir, log, time.Minute
	command.Cancel = func() error { return command.Process.Signal(syscall.SIGTERM) }
	var ready struct{ URL string }
	stdout, err := command.StdoutPipe()
	if err == nil {
		err = command.Start()
	}
	if err == nil {
		w.Cleanup(func() { _ = command.Wait() })
		err = json.NewDecoder(stdout).Decode(&ready)
	}
	if err != nil {
		w.Fatalf("%s: %v\n%s", program, err, w.run("", "cat", log.Name()))
	}
	return ready.URL, command
}

// load is the clients of one contest. The first error ends them all.
type load struct {
	*testing.B
	site      string
	ctx       context.Context
	fail      context.CancelCauseFunc
	viewers   sync.WaitGroup
	refreshes atomic.Int64
}

func (l *load) ok(err error) bool {
	if err != nil {
		l.fail(err)
	}
	return l.ctx.Err() == nil
}

func (l *load) check() {
	if l.ctx.Err() != nil {
		l.Fatal(context.Cause(l.ctx))
	}
}

const burstSize, burstClients = 1000, 8

func newLoadClient() *http.Client {
	return &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: burstClients, DisableCompression: true}}
}

// loggedIn has the cookie of the first team.
func (l *load) loggedIn() *http.Client {
	client := newLoadClient()
	client.Jar, _ = cookiejar.New(nil)
	response, err := client.PostForm(l.site+"/login", url.Values{"username": {teamName(0)}, "password": {loadPassword}})
	if l.ok(err) && (response.Body.Close() != nil || response.StatusCode != http.StatusOK) {
		l.fail(errors.New("cannot log in: " + response.Status))
	}
	return client
}

// get copies the body as it comes, and returns the ETag.
func (l *load) get(client *http.Client, url, encoding string, into io.Writer) string {
	request, _ := http.NewRequestWithContext(l.ctx, http.MethodGet, url, nil)
	request.Header.Set("Accept-Encoding", encoding)
	response, err := client.Do(request)
	if err != nil {
		l.fail(err)
		return ""
	}
	defer response.Body.Close()
	if _, err := io.Copy(into, response.Body); l.ok(err) && response.StatusCode != http.StatusOK {
		l.fail(fmt.Errorf("%s: %s", url, response.Status))
	}
	return response.Header.Get("ETag")
}

func (l *load) burst(client *http.Client, url string) func() {
	return func() {
		var clients sync.WaitGroup
		for range burstClients {
			clients.Go(func() {
				for range burstSize / burstClients {
					l.get(client, url, "identity", io.Discard)
				}
			})
		}
		clients.Wait()
		l.check()
	}
}

// watch is a browser on the scoreboard: it fetches the table when its stamp changes, and then rests for a second.
func (l *load) watch(shown *atomic.Value) {
	client, stale := newLoadClient(), make(chan struct{}, 1)
	defer client.CloseIdleConnections()
	events, feed := io.Pipe()
	l.viewers.Go(func() {
		l.get(client, l.site+"/events", "identity", feed)
		l.fail(errors.New("a viewer's stream ended"))
		feed.Close()
	})
	l.viewers.Go(func() {
		defer close(stale)
		defer events.Close()
		var stamp struct{ Board string }
		for lines := bufio.NewScanner(events); lines.Scan(); {
			last := stamp
			if data, is := strings.CutPrefix(lines.Text(), "data: "); is && l.ok(json.Unmarshal([]byte(data), &stamp)) && stamp != last && len(stale) == 0 {
				stale <- struct{}{}
			}
		}
	})
	for range stale {
		shown.Store(l.get(client, l.site+"/scoreboard/table", "gzip", io.Discard))
		l.refreshes.Add(1)
		time.Sleep(time.Second)
	}
}

// awaitViewers returns once all show the table that the server has.
func (l *load) awaitViewers(shown []atomic.Value) {
	client := newLoadClient()
	for i := 0; i < len(shown); l.check() {
		latest := l.get(client, l.site+"/scoreboard/table", "gzip", io.Discard)
		for i < len(shown) && shown[i].Load() == latest {
			i++
		}
		time.Sleep(100 * time.Millisecond)
	}
}

// receipt is a submission that the server acknowledged.
type receipt struct {
	clics.Submission
	team    *clics.Client
	verdict problems.Verdict
	took    time.Duration
}

// keepSubmitting goes on until finish is called.
func (l *load) keepSubmitting() (finish func() []receipt) {
	ctx, stop := context.WithCancel(l.ctx)
	result := make(chan []receipt, 1)
	go func() {
		var receipts []receipt
		defer func() { result <- receipts }()
		for random, tick := rand.New(rand.NewPCG(2, 2)), time.Tick(submitPeriod); ctx.Err() == nil; <-tick {
			team, problem, files, verdict := someSubmission(random, loadStored+len(receipts))
			zip, zipErr := contest.Zip(files)
			client, err := clics.Connect(l.ctx, l.site, team, loadPassword)
			if !l.ok(errors.Join(zipErr, err)) {
				return
			}
			start := time.Now()
			if submission, err := client.Submit(l.ctx, clics.NewSubmission{ProblemID: problem, Files: []clics.File{{Data: zip}}}); l.ok(err) {
				receipts = append(receipts, receipt{submission, client, verdict, time.Since(start)})
			}
		}
	}()
	return func() []receipt {
		stop()
		return <-result
	}
}

func (l *load) checkJudged(receipts []receipt) {
	l.check()
	var acknowledging, judging []time.Duration
	for _, r := range receipts {
		judgement, err := r.team.Await(l.ctx, r.ID)
		if err != nil || judgement.JudgementTypeID != string(r.verdict) {
			l.Fatalf("submission %s got %+v and %v, want %s", r.ID, judgement, errors.Join(err, context.Cause(l.ctx)), r.verdict)
		}
		acknowledging, judging = append(acknowledging, r.took), append(judging, time.Time(judgement.EndTime).Sub(time.Time(r.Time)))
	}
	all, err := clics.Get[[]clics.Judgement](l.ctx, receipts[0].team, "/judgements")
	if err != nil || len(all) != loadStored+len(receipts) {
		l.Fatalf("got %d verdicts and %v, want %d", len(all), err, loadStored+len(receipts))
	}
	l.ReportMetric(float64(len(receipts)), "submissions")
	for name, times := range map[string][]time.Duration{"receipt": acknowledging, "verdict": judging} {
		slices.Sort(times)
		l.ReportMetric(times[len(times)/2].Seconds()*1000, "ms/median-"+name)
		l.ReportMetric(times[len(times)-1].Seconds()*1000, "ms/slowest-"+name)
	}
}
