package courseweb

import (
	"context"
	"html/template"
	"net/url"
	"slices"
	"sync"

	"github.com/onlinejudge/onlinejudge/internal/course/marks"
	"github.com/onlinejudge/onlinejudge/internal/course/pages"
	"github.com/onlinejudge/onlinejudge/internal/course/similar"
	"github.com/onlinejudge/onlinejudge/internal/server/course"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
)

// similarCache keeps each assignment's last pairs, as finding them reads every program. One search runs at a time.
type similarCache struct {
	mu           sync.Mutex
	byAssignment map[string]similarPairs
}

type similarPairs struct {
	// The pairs stand while the assignment, with its starter code, and the hand-ins that count stay the same.
	assignment *course.Assignment
	handIns    []string
	pairs      []similar.Pair
}

func (c *similarCache) find(ctx context.Context, a *course.Assignment, class *course.Class) ([]similar.Pair, error) {
	var handIns []string
	for _, counted := range class.Counted {
		if counted.HandIn != nil {
			handIns = append(handIns, counted.ID)
		}
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if known := c.byAssignment[a.ID]; known.assignment == a && slices.Equal(known.handIns, handIns) {
		return known.pairs, nil
	}
	pairs, err := similar.Find(ctx, class.Class, a.Starter)
	if err == nil {
		c.byAssignment[a.ID] = similarPairs{a, handIns, pairs}
	}
	return pairs, err
}

// similarPage shows all pairs, or the one that the query names.
func (s *Server) similarPage(x *exchange, cache *similarCache) error {
	a, class, err := s.assignmentAndClass(x)
	if err != nil {
		return err
	}
	pairs, err := cache.find(x.R.Context(), a, class)
	if err != nil {
		return err
	}
	path := staffPath(a) + "/similar"
	links := pages.Links{
		Student: func(student marks.Student) string { return markingPath(a, student.ID) },
		Pair: func(p similar.Pair) string {
			return path + "?" + url.Values{"problem": {p.Problem}, "first": {p.First}, "second": {p.Second}}.Encode()
		},
	}
	l := belowOverview(a, "similar", "Similar programs")
	l.Wide = true
	query := x.R.URL.Query()
	chosen := slices.IndexFunc(pairs, func(p similar.Pair) bool {
		return p.Problem == query.Get("problem") && p.First == query.Get("first") && p.Second == query.Get("second")
	})
	var html template.HTML
	switch {
	case chosen >= 0:
		l.Trail = append(l.Trail, link{Path: path, Text: l.Title})
		l.Title = "Two similar programs"
		html, err = pages.Pair(class.Class, pairs[chosen], links)
	case query.Has("first"):
		err = refusal.New(refusal.NotFound,
			"these two are not among the closest pairs now; one of them may have handed in again")
	default:
		html, err = pages.Pairs(class.Class, pairs, links)
	}
	if err != nil {
		return err
	}
	return render(s, x, l, html)
}
