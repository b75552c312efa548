package web

// This file renders each problem once for each load, and chooses the language in which a reader gets it.

import (
	"context"
	"maps"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/text/language"

	"github.com/onlinejudge/onlinejudge/internal/judging/sample"
	"github.com/onlinejudge/onlinejudge/internal/render/handout"
	"github.com/onlinejudge/onlinejudge/internal/render/statement"
	"github.com/onlinejudge/onlinejudge/internal/server/contest"
)

// lazy is a value that the first caller makes while the others wait. A failure is not kept.
type lazy[T any] struct {
	mu    sync.Mutex
	value atomic.Pointer[T]
}

func (l *lazy[T]) get(build func() (*T, error)) (*T, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if value := l.value.Load(); value != nil {
		return value, nil
	}
	value, err := build()
	if err != nil {
		return nil, err
	}
	l.value.Store(value)
	return value, nil
}

// translations are one problem in each of its languages, the default first.
type translations []*handout.Problem

// in returns the first of the wanted languages that the problem has, or else the default.
func (t translations) in(wanted ...string) *handout.Problem {
	tag, _ := handout.Language(t[0].Source, wanted...)
	return t[max(0, slices.IndexFunc(t, func(p *handout.Problem) bool { return p.Written.Language == tag }))]
}

type handoutCache struct {
	mu     sync.Mutex
	byLoad map[*contest.Problem]*lazy[translations]
}

// handoutSlot returns where a problem's handout is kept. It forgets the problems that a reload has replaced.
func (s *Server) handoutSlot(p *contest.Problem) *lazy[translations] {
	cache := &s.handouts
	cache.mu.Lock()
	defer cache.mu.Unlock()
	if slot := cache.byLoad[p]; slot != nil {
		return slot
	}
	current := s.contest.State().Problems
	maps.DeleteFunc(cache.byLoad, func(p *contest.Problem, _ *lazy[translations]) bool {
		return !slices.Contains(current, p)
	})
	if cache.byLoad == nil {
		cache.byLoad = map[*contest.Problem]*lazy[translations]{}
	}
	cache.byLoad[p] = &lazy[translations]{}
	return cache.byLoad[p]
}

// handoutOf renders a problem, unless that is done. The caller must hold the problem.
func (s *Server) handoutOf(p *contest.Problem) (translations, error) {
	all, err := s.handoutSlot(p).get(func() (*translations, error) {
		ctx, cancel := s.untilClosing()
		defer cancel()
		source := sample.Prepared(p.Source, s.contest.Engine, p.Job)
		source.Limits = p.Job.Limits
		source.Languages = p.Job.Languages
		var others []statement.Neighbour
		for _, other := range s.contest.State().Problems {
			others = append(others, statement.Neighbour{Label: other.Label, Problem: other.Source})
		}
		var all translations
		for _, written := range source.Statements() {
			next, err := handout.Load(ctx, s.contest.Engine, source, p.Label, written.Language, others...)
			if err != nil {
				return nil, err
			}
			for _, warning := range next.Statement.Warnings {
				s.contest.Log.Warn(warning, "problem", p.ID)
			}
			all = append(all, next)
		}
		return &all, nil
	})
	if err != nil {
		return nil, err
	}
	return *all, nil
}

// untilClosing is for work that several requests share, which must not end when the first of them does.
func (s *Server) untilClosing() (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(context.Background())
	go func() {
		select {
		case <-s.closing:
			cancel()
		case <-ctx.Done():
		}
	}()
	return ctx, cancel
}

// prepareHandouts renders each load of a problem before anyone asks for it, until the server closes. It prints the
// problem set ahead only before the start, when nothing is being judged.
func (s *Server) prepareHandouts() {
	const settleTime = 5 * time.Second // The jury may be reloading one problem after another.
	tick := time.NewTicker(pollInterval)
	defer tick.Stop()
	var rendered []*contest.Problem
	var printAt time.Time
	for {
		view := s.contest.View(nobody)
		for i, listed := range view.Problems {
			if i >= len(rendered) || rendered[i] != listed {
				s.prepareHandout(listed.ID)
				printAt = time.Now().Add(settleTime)
			}
		}
		rendered = view.Problems
		if !printAt.IsZero() && time.Now().After(printAt) && view.Phase() == contest.Waiting {
			printAt = time.Time{}
			s.prepareSet()
		}
		select {
		case <-s.closing:
			return
		case <-tick.C:
		}
	}
}

func (s *Server) prepareHandout(id string) {
	p, release := s.contest.Hold(id)
	defer release()
	if _, err := s.handoutOf(p); err != nil && !isCancelled(err) {
		s.contest.Log.Error("cannot render a problem", "problem", id, "error", err)
	}
}

// statementWarning is what the jury's overview says of one problem.
type statementWarning struct {
	Problem *contest.Problem
	Texts   []string
}

// statementWarnings does not wait for a problem that is still being rendered.
func (s *Server) statementWarnings(all []*contest.Problem) (warnings []statementWarning) {
	for _, p := range all {
		warning := statementWarning{Problem: p}
		if rendered := s.handoutSlot(p).value.Load(); rendered != nil {
			for _, translation := range *rendered {
				warning.Texts = append(warning.Texts, translation.Statement.Warnings...)
			}
		}
		if len(warning.Texts) > 0 {
			warnings = append(warnings, warning)
		}
	}
	return warnings
}

// wantedLanguages lists the reader's languages, the best first: that of the link, that of the last such link, and
// those of the browser.
func (s *Server) wantedLanguages(x *exchange) []string {
	wanted := []string{x.r.URL.Query().Get("language")}
	if cookie, err := x.r.Cookie(s.languageCookieName()); err == nil {
		wanted = append(wanted, cookie.Value)
	}
	const maxHeader = 256
	if header := x.r.Header.Get("Accept-Language"); len(header) <= maxHeader {
		tags, _, _ := language.ParseAcceptLanguage(header) // A bad header asks for nothing.
		for _, tag := range tags {
			wanted = append(wanted, tag.String())
		}
	}
	return wanted
}

// rememberLanguage keeps the language that the reader chose by a link.
func (s *Server) rememberLanguage(x *exchange, shown string) {
	const year = 365 * 24 * 60 * 60
	if shown != "" && x.r.URL.Query().Get("language") == shown {
		http.SetCookie(x.w, x.cookie(s.languageCookieName(), shown, year))
	}
}

func (s *Server) languageCookieName() string { return "language-" + s.cookieName() }
