package web

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/files/juryfolder"
	"github.com/onlinejudge/onlinejudge/internal/render/chromium"
	"github.com/onlinejudge/onlinejudge/internal/render/handout"
	"github.com/onlinejudge/onlinejudge/internal/server/contest"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/internal/server/site"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
)

// printRetry is how long a failure to print stands before a request starts the browser again.
const printRetry = time.Minute

var nobody store.Account

// setCache holds the problem sets of one load of the problems.
type setCache struct {
	mu       sync.Mutex
	problems []*contest.Problem
	sets     map[setKey]*problemSet
	// printing lets one browser run at a time.
	printing sync.Mutex
	// failure is the last failure to print, unless a PDF has been made since.
	failure atomic.Pointer[printFailure]
}

// setKey has a language that some problem has, or "", so that there are few keys.
type setKey struct {
	language string
	paper    handout.Paper
}

type problemSet struct {
	document site.Lazy[setDocument]
	pdf      site.Lazy[[]byte]
}

type setDocument struct {
	*handout.Document
	page *site.Payload
}

type printFailure struct {
	at  time.Time
	err error
}

// PrintWith has the server offer the problem set as a PDF too. It must be called before the server is used.
func (s *Server) PrintWith(printer chromium.Browser) {
	printer.Yield = true
	s.printer = &printer
}

func (s *Server) setSlot(key setKey) *problemSet {
	cache := &s.sets
	cache.mu.Lock()
	defer cache.mu.Unlock()
	if current := s.contest.State().Problems; !slices.Equal(cache.problems, current) || cache.sets == nil {
		cache.problems = current
		cache.sets = map[setKey]*problemSet{}
	}
	if cache.sets[key] == nil {
		cache.sets[key] = &problemSet{}
	}
	return cache.sets[key]
}

func (s *Server) setDocument(set *problemSet, key setKey) (*setDocument, error) {
	return set.document.Get(func() (*setDocument, error) {
		ctx, cancel := s.UntilClosing()
		defer cancel()
		cover, _ := juryfolder.ReadCover(s.contest.Dir) // The file may be in the middle of an edit.
		cover.Title = cmp.Or(cover.Title, s.contest.Config.FormalName)
		content := handout.Set{Cover: cover, Paper: key.paper}
		for _, listed := range s.contest.State().Problems {
			p, release := s.contest.Hold(listed.ID)
			all, err := s.handoutOf(p)
			release()
			if err != nil {
				return nil, err
			}
			content.Problems = append(content.Problems, all.In(key.language))
		}
		document, err := content.Render(ctx, s.contest.Engine)
		if err != nil {
			return nil, err
		}
		for _, warning := range document.Warnings {
			s.contest.Log.Warn("in the problem set, " + warning)
		}
		return &setDocument{document, site.NewPayload(site.HTMLText, document.HTML)}, nil
	})
}

func (s *Server) setPDF(key setKey) (*[]byte, error) {
	set := s.setSlot(key)
	return set.pdf.Get(func() (*[]byte, error) {
		document, err := s.setDocument(set, key)
		if err != nil {
			return nil, err
		}
		s.sets.printing.Lock()
		defer s.sets.printing.Unlock()
		if last := s.sets.failure.Load(); last != nil && time.Since(last.at) < printRetry {
			return nil, last.err
		}
		ctx, cancel := s.UntilClosing()
		defer cancel()
		pdf, err := document.PDF(ctx, *s.printer)
		if err != nil {
			s.sets.failure.Store(&printFailure{time.Now(), err})
			return nil, err
		}
		s.sets.failure.Store(nil)
		for _, warning := range chromium.FontWarnings(ctx, document.HTML) {
			s.contest.Log.Warn(warning)
		}
		return &pdf, nil
	})
}

// prepareSet prints the set that a reader with no wishes gets.
func (s *Server) prepareSet() {
	all := s.contest.State().Problems
	key := setKey{setLanguage(all, nil), handout.A4}
	if s.printer == nil || s.readyMadeSet(all, key.language) != "" {
		return
	}
	if _, err := s.setPDF(key); err != nil && !isCancelled(err) {
		s.contest.Log.Error("cannot print the problem set", "error", err)
	}
}

func isCancelled(err error) bool { return errors.Is(err, context.Canceled) }

// setLanguage returns the first of the wanted languages that some problem has. It returns "" if there is none, or
// if each problem's default statement is what that language would give.
func setLanguage(all []*contest.Problem, wanted []string) string {
	for _, language := range wanted {
		found := ""
		for _, p := range all {
			if tag, has := handout.Language(p.Source, language); has && tag != p.Source.StatementLanguage {
				return tag
			} else if has {
				found = tag
			}
		}
		if found != "" {
			break
		}
	}
	return ""
}

// readyMadeSet returns the path of a problem set that the jury has put in the contest's folder, or "".
// BAPCtools names it contest.LANGUAGE.pdf. One in another language than the reader's is passed over.
func (s *Server) readyMadeSet(all []*contest.Problem, language string) string {
	language = cmp.Or(language, all[0].Source.StatementLanguage, "en")
	for _, name := range []string{
		"problemset." + language + ".pdf", "contest." + language + ".pdf", "problemset.pdf", "contest.pdf",
	} {
		path := filepath.Join(s.contest.Dir, name)
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && !strings.Contains(name, "/") {
			return path
		}
	}
	return ""
}

// requestedSet refuses a viewer who may not see the problems yet.
func (s *Server) requestedSet(x *exchange) (setKey, error) {
	if x.ShownProblems() == nil {
		return setKey{}, refusal.New(refusal.NotFound, "the problem set will be here when the contest starts")
	}
	paper, err := handout.ParsePaper(x.R.URL.Query().Get("paper"))
	if err != nil {
		return setKey{}, refusal.New(refusal.Invalid, err.Error())
	}
	return setKey{setLanguage(x.ShownProblems(), s.logins.WantedLanguages(x.Exchange)), paper}, nil
}

func (s *Server) problemSetPage(x *exchange) error {
	key, err := s.requestedSet(x)
	if err != nil {
		return err
	}
	document, err := s.setDocument(s.setSlot(key), key)
	if err == nil {
		x.W.Header().Set("Content-Security-Policy", document.Policy+"; frame-ancestors 'none'")
		x.SendPayload(document.page)
	}
	return err
}

func (s *Server) problemSetPDF(x *exchange) error {
	key, err := s.requestedSet(x)
	if err != nil {
		return err
	}
	if path := s.readyMadeSet(x.ShownProblems(), key.language); path != "" {
		return x.SendData(site.PDFFile, diskFile(path), "")
	}
	if s.printer == nil {
		return refusal.New(refusal.NotFound, "this server has no browser to make a PDF with; print /problemset.html")
	}
	pdf, err := s.setPDF(key)
	if err == nil {
		x.Send(site.PDFFile, *pdf)
	}
	return err
}

type diskFile string

func (f diskFile) Open() (io.ReadCloser, error) { return os.Open(string(f)) }

// setStatus says how the problem set is offered as a PDF.
type setStatus struct {
	HasPDF bool
	// ReadyMade names the folder's own file. Failure says why the last PDF could not be made.
	ReadyMade, Failure string
}

func (s *Server) setStatus(x *exchange) (status setStatus) {
	all := x.ShownProblems()
	if all == nil {
		return status
	}
	if path := s.readyMadeSet(all, setLanguage(all, s.logins.WantedLanguages(x.Exchange))); path != "" {
		return setStatus{HasPDF: true, ReadyMade: filepath.Base(path)}
	}
	if last := s.sets.failure.Load(); last != nil {
		return setStatus{HasPDF: time.Since(last.at) >= printRetry, Failure: last.err.Error()}
	}
	return setStatus{HasPDF: s.printer != nil}
}
