package courseweb

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/server/course"
	"github.com/onlinejudge/onlinejudge/internal/server/site"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
)

func (s *Server) logRoutes() []route {
	return []route{
		{"GET /staff/log", staff, s.markLogPage},
		{"GET /staff/log/actions", staff, s.actionLogPage},
	}
}

type markLogData struct {
	store.MarkFilter
	Lines []store.MarkChange
	// Newest and Older are empty where there is no such page.
	Newest, Older string
}

// KeepsPoints reports whether a line has the same points before and after.
func (markLogData) KeepsPoints(line store.MarkChange) bool {
	return course.SamePoints(line.Old, line.New)
}

func (s *Server) markLogPage(x *exchange) (err error) {
	query := x.R.URL.Query()
	typed := strings.TrimSpace(query.Get("student"))
	data := markLogData{MarkFilter: store.MarkFilter{
		Assignment: query.Get("assignment"),
		Student:    cmp.Or(x.Account(typed).Username, typed),
		Before:     max(0, site.ParsePositive(query.Get("before"))),
		Limit:      rowsPerPage + 1, // The extra line shows that there is another page.
	}}
	if data.Lines, err = s.course.MarkLog(x.R.Context(), x.View, data.MarkFilter); err != nil {
		return err
	}
	if len(data.Lines) > rowsPerPage {
		data.Lines = data.Lines[:rowsPerPage]
		data.Older = x.withParameter("before", strconv.Itoa(data.Lines[rowsPerPage-1].ID))
	}
	if data.Before > 0 {
		data.Newest = x.withParameter("before", "")
	}
	var unknown error
	if typed != "" && x.Account(typed).Username == "" {
		_, unknown = x.Student(typed)
	}
	l := layout{Template: "log", Title: "Changes of marks", Section: "/staff/log"}
	return render(s, x, s.withFailure(x, l, unknown), data)
}

type actionLogData struct {
	Search string
	Found  paged[store.Action]
}

func (s *Server) actionLogPage(x *exchange) error {
	data := actionLogData{Search: x.searchText()}
	actions := slices.DeleteFunc(slices.Clone(x.Actions), func(a store.Action) bool {
		return !site.ContainsFolded(a.Actor+"\n"+a.Text, data.Search)
	})
	slices.Reverse(actions)
	data.Found = pageOf(x, actions)
	return render(s, x, layout{Template: "log_actions", Title: "Other actions", Section: "/staff/log"}, data)
}
