package parallel

import "sync"

// Progress is a state that many goroutines change, and that one callback is told of, a call at a time.
type Progress[State any] struct {
	mu     sync.Mutex
	state  State
	report func(State)
}

// NewProgress reports the first state. If report is nil, the progress does nothing.
func NewProgress[State any](first State, report func(State)) *Progress[State] {
	p := &Progress[State]{state: first, report: report}
	p.Update(func(*State) {})
	return p
}

// Update changes the state and reports it.
func (p *Progress[State]) Update(change func(*State)) {
	if p.report == nil {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	change(&p.state)
	p.report(p.state)
}
