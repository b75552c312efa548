package site

import (
	"context"
	"log/slog"
	"maps"
	"slices"
	"sync"

	"golang.org/x/text/language"

	"github.com/onlinejudge/onlinejudge/internal/judging/sample"
	"github.com/onlinejudge/onlinejudge/internal/render/handout"
	"github.com/onlinejudge/onlinejudge/internal/render/statement"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// Translations are one problem in each of its languages, the default first.
type Translations []*handout.Problem

// In returns the first of the wanted languages that the problem has, or else the default.
func (t Translations) In(wanted ...string) *handout.Problem {
	tag, _ := handout.Language(t[0].Source, wanted...)
	return t[max(0, slices.IndexFunc(t, func(p *handout.Problem) bool { return p.Written.Language == tag }))]
}

// Translate renders a problem in each of its languages, which may take seconds. job is the prepared problem, and
// others are those that its statement may refer to.
func Translate(ctx context.Context, engine *judge.Engine, log *slog.Logger, p *problems.Problem, job judge.Job,
	label string, others []statement.Neighbour) (*Translations, error) {
	source := sample.Prepared(p, engine, job)
	source.Limits = job.Limits
	source.Languages = job.Languages
	var all Translations
	for _, written := range source.Statements() {
		next, err := handout.Load(ctx, engine, source, label, written.Language, others...)
		if err != nil {
			return nil, err
		}
		for _, warning := range next.Statement.Warnings {
			log.Warn(warning, "problem", p.ID)
		}
		all = append(all, next)
	}
	return &all, nil
}

// Handouts keeps the translations of each load of a problem, which a value of K identifies.
type Handouts[K comparable] struct {
	mu     sync.Mutex
	byLoad map[K]*Lazy[Translations]
}

// Slot returns where the translations of a load are kept. It forgets the loads that current no longer lists.
func (h *Handouts[K]) Slot(load K, current func() []K) *Lazy[Translations] {
	h.mu.Lock()
	defer h.mu.Unlock()
	if slot := h.byLoad[load]; slot != nil {
		return slot
	}
	kept := current()
	maps.DeleteFunc(h.byLoad, func(load K, _ *Lazy[Translations]) bool { return !slices.Contains(kept, load) })
	if h.byLoad == nil {
		h.byLoad = map[K]*Lazy[Translations]{}
	}
	h.byLoad[load] = &Lazy[Translations]{}
	return h.byLoad[load]
}

// WantedLanguages lists the reader's languages, the best first: that of the link, that of the last such link, and
// those of the browser.
func (l Logins) WantedLanguages(x Exchange) []string {
	wanted := []string{x.R.URL.Query().Get("language")}
	if cookie, err := x.R.Cookie(l.languageCookieName()); err == nil {
		wanted = append(wanted, cookie.Value)
	}
	const maxHeader = 256
	if header := x.R.Header.Get("Accept-Language"); len(header) <= maxHeader {
		tags, _, _ := language.ParseAcceptLanguage(header) // A bad header asks for nothing.
		for _, tag := range tags {
			wanted = append(wanted, tag.String())
		}
	}
	return wanted
}

// rememberLanguage keeps the language that the reader chose by a link.
func (l Logins) rememberLanguage(x Exchange, shown string) {
	const year = 365 * 24 * 60 * 60
	if shown != "" && x.R.URL.Query().Get("language") == shown {
		x.SetCookie(l.languageCookieName(), shown, year)
	}
}

func (l Logins) languageCookieName() string { return "language-" + l.cookieName() }
