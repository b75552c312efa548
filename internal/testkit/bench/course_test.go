package bench

import (
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/server/store"
)

const (
	// rushLength ends at the deadline. The last student hands in lastMargin before that.
	rushLength, lastMargin = time.Minute, time.Second
	// readingTime is how long before handing in a student opens the pages.
	readingTime = 3 * time.Second
)

// rush is the last minute before a course's deadline.
type rush struct {
	load
	w        workshop
	server   *exec.Cmd
	students []*student
	// deadline is the first moment that is late.
	deadline time.Time

	acknowledged atomic.Int64
	// halfway is closed once half of the class has a receipt.
	halfway chan struct{}
	// killed and restarted are nil until then.
	killed, restarted atomic.Pointer[time.Time]
}

// BenchmarkCourseDeadline has a class hand in during the last minute, and kills the server once. It fails if a
// hand-in is lost, doubled, late or wrongly marked, or if a request fails while the server is up.
func BenchmarkCourseDeadline(b *testing.B) {
	w := newWorkshop(b, "gcc")
	w.run("", "go", "build", "-o", "files", w.write("files.go", fileServer))
	r := &rush{load: load{B: b}, w: w, halfway: make(chan struct{})}
	r.ctx, r.fail = context.WithCancelCause(b.Context())
	defer time.AfterFunc(loadLimit, func() { r.fail(errors.New("the benchmark took too long")) }).Stop()
	defer r.fail(nil)
	probes := r.prepare()
	staticSite, _ := w.serve(filepath.Join(w.dir, "files"))

	var clients sync.WaitGroup
	for i, s := range r.students {
		clients.Go(func() { r.arrive(s, i) })
	}
	time.Sleep(time.Until(r.deadline.Add(-rushLength)))
	for _, p := range probes {
		w.write("static/"+p.name, string(r.fetch(p.client, r.site+p.path).body))
		clients.Go(func() { p.run(r, staticSite) })
	}
	r.killHalfway()
	clients.Wait()
	r.check()
	b.ReportMetric(time.Since(r.deadline).Seconds(), "s/deadline-to-last-result")
	r.stop()
	b.ReportMetric(float64(r.server.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)/1024, "MiB")
	w.withDatabase(r.checkStored)
	r.checkMarks()
	r.report(probes)
}

// prepare writes the course, logs the browsers in, and serves it with a deadline that is over a minute away.
func (r *rush) prepare() []*probe {
	r.w.writeCourse()
	r.site, r.server = r.w.serve(r.w.judge, "serve", "--listen=127.0.0.1:0", "--json")
	for i := range classSize {
		s := &student{name: studentName(i)}
		s.files, s.points = homeworkOf(i)
		if i%2 == 0 {
			s.browser = r.newBrowser(s.name)
		}
		r.students = append(r.students, s)
	}
	// This student hands in early in the minute, so the pages have results.
	watcher := r.newBrowser(studentName(0))
	probes := []*probe{
		{name: "due", path: "/", client: watcher},
		{name: "task", path: "/assignments/due", client: watcher},
		{name: "overview", path: "/staff/assignments/due", client: r.newBrowser("teacher")},
	}
	r.handInByAPI(new(*r.students[0]), "past0")
	r.check()
	r.acknowledged.Store(0)
	r.stop()
	r.w.withDatabase(func(db *store.DB, records store.Records) error { return storePastWork(r.w, db, records) })

	// The server logs the marks of the past work at this start, which is therefore longer than later ones.
	const startingTime = 15 * time.Second
	r.deadline = time.Now().Add(startingTime + rushLength).Truncate(time.Second)
	r.w.writeAssignment("due", r.deadline.Add(-time.Second))
	r.start()
	return probes
}

// start serves the course again at its address.
func (r *rush) start() {
	_, r.server = r.w.serve(r.w.judge, "serve", "--listen="+strings.TrimPrefix(r.site, "http://"), "--json")
}

func (r *rush) stop() {
	if err := errors.Join(r.server.Process.Signal(syscall.SIGTERM), r.server.Wait()); err != nil {
		r.Fatal(err)
	}
	r.checkLog()
}

// checkLog reads the log of the last server, which must have ended.
func (r *rush) checkLog() {
	log, err := os.ReadFile(r.w.judge + ".log")
	r.ok(err)
	for line := range strings.Lines(string(log)) {
		if strings.Contains(line, `"level":"ERROR"`) {
			r.Errorf("the server logged a fault: %s", line)
		}
	}
}

// arrive runs the student at that place in the order of handing in. Their rate grows steadily up to the deadline.
func (r *rush) arrive(s *student, place int) {
	share := math.Sqrt(float64(place) / (classSize - 1))
	at := r.deadline.Add(-rushLength + time.Duration(share*float64(rushLength-lastMargin)))
	if s.browser == nil {
		time.Sleep(time.Until(at))
		r.handInByAPI(s, "due")
		return
	}
	time.Sleep(time.Until(at.Add(-readingTime)))
	r.fetch(s.browser, r.site+"/")
	r.fetch(s.browser, r.site+"/assignments/due")
	time.Sleep(time.Until(at))
	r.handInByForm(s)
}

func (r *rush) acknowledge(s *student, receipt string) {
	s.receipt = receipt
	s.acknowledged = time.Now()
	if r.acknowledged.Add(1) == classSize/2 {
		close(r.halfway)
	}
}

// killHalfway kills the server just after a receipt, and starts another.
func (r *rush) killHalfway() {
	select {
	case <-r.halfway:
	case <-r.ctx.Done():
		return
	}
	r.killed.Store(new(time.Now()))
	r.ok(r.server.Process.Kill())
	_ = r.server.Wait() // It reports the kill.
	r.checkLog()
	r.start()
	r.restarted.Store(new(time.Now()))
}

// excuseIfDown ends the benchmark for the failure of a request, unless the server was down since it was sent.
func (r *rush) excuseIfDown(sent time.Time, err error) {
	if restarted := r.restarted.Load(); r.killed.Load() == nil || restarted != nil && sent.After(*restarted) {
		r.fail(fmt.Errorf("a request failed while the server was up: %w", err))
	}
}

// checkStored compares each student's receipt with the database.
func (r *rush) checkStored(db *store.DB, records store.Records) error {
	var stamping time.Duration
	for _, s := range r.students {
		entry := records.Books["due"].Entries[s.name]
		if entry == nil || len(entry.HandIns) != 1 || entry.HandIns[0].ID != s.receipt {
			return fmt.Errorf("%s has the receipt %s, and the database has %+v", s.name, s.receipt, entry)
		}
		stored := entry.HandIns[0]
		files, err := db.HandInFiles(r.Context(), stored.ID)
		if err != nil || !reflect.DeepEqual(files, s.files) {
			return errors.Join(fmt.Errorf("%s has the files %q", s.name, files), err)
		}
		isWhenSent := !stored.At.Before(s.firstTry.Truncate(time.Millisecond)) && !stored.At.After(s.acknowledged)
		if !isWhenSent || !stored.At.Before(r.deadline) {
			return fmt.Errorf("%s sent at %s and last at %s, and has the time %s for the deadline %s",
				s.name, s.firstTry, s.lastTry, stored.At, r.deadline)
		}
		if judged := records.Submissions[stored.Programs[0].Submission-1]; len(judged.Judgements) != 1 {
			return fmt.Errorf("the program of %s has the judgements %+v", s.name, judged.Judgements)
		}
		stamping = max(stamping, stored.At.Sub(s.lastTry))
	}
	r.ReportMetric(stamping.Seconds()*1000, "ms/slowest-timestamp")
	return nil
}

// checkMarks reads the term's gradebook, in which a late penalty would show.
func (r *rush) checkMarks() {
	text, err := exec.Command(r.w.judge, "course", "grades", r.w.dir).Output()
	rows, parseErr := csv.NewReader(strings.NewReader(string(text))).ReadAll()
	if err := errors.Join(err, parseErr); err != nil {
		r.Fatal(err)
	}
	column := slices.Index(rows[0], "due")
	marks := map[string]string{}
	for _, row := range rows {
		marks[row[0]] = row[column]
	}
	for _, s := range r.students {
		if marks[s.name] != fmt.Sprint(s.points) {
			r.Fatalf("%s has the mark %q, want %v", s.name, marks[s.name], s.points)
		}
	}
}

func (r *rush) report(probes []*probe) {
	r.ReportMetric(r.restarted.Load().Sub(*r.killed.Load()).Seconds(), "s/restart")
	var receipts []time.Duration
	retried := 0
	for _, s := range r.students {
		receipts = append(receipts, s.acknowledged.Sub(s.lastTry))
		if s.lastTry.Sub(s.firstTry) > 100*time.Millisecond {
			retried++
		}
	}
	r.ReportMetric(float64(retried), "retried")
	r.reportTimes("receipt", receipts)
	for _, p := range probes {
		median, high := r.reportTimes(p.name, p.page)
		r.ReportMetric(median/percentile(p.static, 50), p.name+"-median-over-static")
		r.ReportMetric(high/percentile(p.static, 95), p.name+"-p95-over-static")
	}
}

func (r *rush) reportTimes(name string, times []time.Duration) (median, high float64) {
	median = percentile(times, 50)
	high = percentile(times, 95)
	r.ReportMetric(median, "ms/median-"+name)
	r.ReportMetric(high, "ms/p95-"+name)
	r.ReportMetric(percentile(times, 100), "ms/slowest-"+name)
	return median, high
}

// percentile is in milliseconds.
func percentile(times []time.Duration, percent int) float64 {
	sorted := slices.Sorted(slices.Values(times))
	return sorted[(len(sorted)-1)*percent/100].Seconds() * 1000
}
