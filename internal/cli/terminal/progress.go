package terminal

import (
	"fmt"
	"os"
	"sync"
	"time"

	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"

	"github.com/onlinejudge/onlinejudge/judge"
)

// Progress is one bar for any number of jobs that run at once.
type Progress struct {
	bars *mpb.Progress // nil when nothing is drawn
	bar  *mpb.Bar

	mu     sync.Mutex
	latest []judge.Event // one for each watched job
}

// NewProgress draws on f until Close, if f is a terminal.
func NewProgress(f *os.File) *Progress {
	if !isTerminal(f) {
		return &Progress{}
	}
	p := &Progress{bars: mpb.New(mpb.WithOutput(f), mpb.WithWidth(40), mpb.WithRefreshRate(100*time.Millisecond))}
	// With a total of 0 the bar never completes by itself, however the total changes later.
	p.bar = p.bars.AddBar(0, mpb.AppendDecorators(decor.Any(func(decor.Statistics) string {
		return label(p.sum())
	})))
	return p
}

// Watch adds a job to the bar and returns the receiver of its events.
func (p *Progress) Watch() func(judge.Event) {
	if p.bars == nil {
		return nil
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	job := len(p.latest)
	p.latest = append(p.latest, judge.Event{})
	return func(e judge.Event) {
		p.mu.Lock()
		p.latest[job] = e
		p.mu.Unlock()
		sum := p.sum()
		p.bar.SetTotal(int64(sum.Total), false)
		p.bar.SetCurrent(int64(sum.Done))
	}
}

// SetStatus sets the bar to a fraction and shows text beside it, replacing any job's progress.
func (p *Progress) SetStatus(fraction float64, text string) {
	const steps = 1000
	if p.bars == nil {
		return
	}
	p.mu.Lock()
	p.latest = []judge.Event{{Stage: judge.Stage(text)}}
	p.mu.Unlock()
	p.bar.SetTotal(steps, false)
	p.bar.SetCurrent(int64(min(fraction, 1) * steps))
}

// sum adds up the progress of all jobs. A job that is still compiling is assumed to have as many tests as the
// others.
func (p *Progress) sum() judge.Event {
	p.mu.Lock()
	defer p.mu.Unlock()
	var sum judge.Event
	for _, e := range p.latest {
		if e.Stage == judge.Preparing || e.Stage == judge.Testing {
			sum = judge.Event{Stage: e.Stage, Done: sum.Done + e.Done, Total: e.Total * len(p.latest)}
		} else if sum.Stage == "" {
			sum.Stage = e.Stage
		}
	}
	return sum
}

func label(e judge.Event) string {
	if e.Total == 0 {
		return string(e.Stage)
	}
	return fmt.Sprintf("%s %d/%d", e.Stage, e.Done, e.Total)
}

// Close takes the bar off the screen.
func (p *Progress) Close() {
	if p.bars != nil {
		p.bar.Abort(true)
		p.bars.Wait()
	}
}
