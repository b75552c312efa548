package courseweb

import (
	"cmp"
	"html/template"
	"net/url"
	"slices"
	"strconv"

	"github.com/onlinejudge/onlinejudge/internal/course/marks"
	"github.com/onlinejudge/onlinejudge/internal/course/pages"
	"github.com/onlinejudge/onlinejudge/internal/server/course"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/internal/server/site"
)

const overviewPageSize = 100

type overviewData struct {
	Assignment              *course.Assignment
	Schedule                course.Schedule
	Warnings                []string
	Distribution, HardTests template.HTML
	// Saved is the student whom the viewer has just marked, if there is one. IsDone says that nobody is left for them.
	Saved  *overviewRow
	IsDone bool
	ToMark int

	Query   overviewQuery
	Filters []filterLink
	Rows    []overviewRow
	// First and Last count from 1, among the Found rows that match.
	First, Last, Found int
	Previous, Next     string
}

// overviewRow is where one student stands.
type overviewRow struct {
	*marks.Student
	Counted  course.Attempt
	Attempts int
	// Points are those so far, or nil.
	Points            *float64
	Marker            string
	IsMarkedOnAnother bool
}

func overviewRowOf(v course.View, a *course.Assignment, class *course.Class, i int) overviewRow {
	student := &class.Students[i]
	entry := v.Entry(a, student.ID)
	row := overviewRow{
		Student: student, Counted: class.Counted[i], Attempts: len(entry.HandIns), Points: course.PointsOf(*student),
		IsMarkedOnAnother: v.IsMarkedOnAnother(a, class.Counted[i]),
	}
	if len(entry.Marking.Rubric) > 0 || entry.Marking.Comment != "" {
		row.Marker = entry.Marking.Marker
	}
	return row
}

// NeedsAttention leaves out work that only waits to be judged.
func (r overviewRow) NeedsAttention() bool {
	return r.Status == marks.NeedsAttention && !r.Counted.IsWaiting
}

type overviewFilter struct {
	key, label string
	matches    func(overviewRow) bool
}

var overviewFilters = []overviewFilter{
	{"", "All", func(overviewRow) bool { return true }},
	{"handed-in", "Handed in", func(r overviewRow) bool { return r.Attempts > 0 }},
	{"missing", "Missing", func(r overviewRow) bool { return r.Attempts == 0 }},
	{"late", "Late", func(r overviewRow) bool { return r.Late }},
	{"unmarked", "Unmarked", func(r overviewRow) bool { return r.Status == marks.Unmarked }},
	{"attention", "Needs attention", overviewRow.NeedsAttention},
	{"earlier", "Marked on another attempt", func(r overviewRow) bool { return r.IsMarkedOnAnother }},
}

type filterLink struct {
	link
	IsCurrent bool
}

// overviewQuery chooses the rows of the overview.
type overviewQuery struct {
	Show, Find string
	// Sort is "mark" for the lowest points first, and otherwise the order is by name.
	Sort string
	Page int
}

func (q overviewQuery) path(a *course.Assignment) string {
	values := url.Values{}
	for name, value := range map[string]string{"show": q.Show, "find": q.Find, "sort": q.Sort} {
		if value != "" {
			values.Set(name, value)
		}
	}
	if q.Page > 1 {
		values.Set("page", strconv.Itoa(q.Page))
	}
	return staffPath(a) + "?" + values.Encode() + "#students"
}

// assignmentAndClass returns the assignment that the path names, with its marks.
func (s *Server) assignmentAndClass(x *exchange) (*course.Assignment, *course.Class, error) {
	a, err := x.assignment()
	if err != nil {
		return nil, nil, err
	}
	class, err := s.course.Class(x.R.Context(), x.View, a)
	return a, class, err
}

// belowOverview is the layout of a page that an assignment's overview links to.
func belowOverview(a *course.Assignment, name, title string) layout {
	return layout{
		Template: name, Title: title, Section: "/staff",
		Trail: []link{{Path: "/staff", Text: "Assignments"}, {Path: staffPath(a), Text: a.Title}},
	}
}

func (s *Server) overviewPage(x *exchange) error {
	a, class, err := s.assignmentAndClass(x)
	if err != nil {
		return err
	}
	query := x.R.URL.Query()
	data := overviewData{
		Assignment: a, Schedule: x.Schedule(a, ""),
		Warnings:     slices.Concat(x.AssignmentWarnings(a), x.MarkWarnings(a, class)),
		Distribution: pages.Distribution(class.Class), HardTests: pages.HardTests(class.Class),
		Saved: savedRow(x, a, class), IsDone: query.Has("done"), ToMark: countToMark(x.View, a, class),
		Query: overviewQuery{
			Show: query.Get("show"), Find: query.Get("find"), Sort: query.Get("sort"),
			Page: site.ParsePositive(query.Get("page")),
		},
	}
	rows := make([]overviewRow, len(class.Students))
	for i := range rows {
		rows[i] = overviewRowOf(x.View, a, class, i)
	}
	if rows, err = data.filter(rows); err != nil {
		return err
	}
	data.showPage(rows)
	trail := []link{{Path: "/staff", Text: "Assignments"}}
	return render(s, x, layout{Template: "overview", Title: a.Title, Section: "/staff", Trail: trail}, data)
}

func countToMark(v course.View, a *course.Assignment, class *course.Class) (count int) {
	for i := range class.Students {
		if v.NeedsMarking(a, class, i) {
			count++
		}
	}
	return count
}

// savedRow returns the student whom the query's parameter "saved" names, or nil.
func savedRow(x *exchange, a *course.Assignment, class *course.Class) *overviewRow {
	if i := class.Index(x.R.URL.Query().Get("saved")); i >= 0 {
		return new(overviewRowOf(x.View, a, class, i))
	}
	return nil
}

// filter sets Filters, and returns the rows that the query asks for, in its order.
func (d *overviewData) filter(rows []overviewRow) ([]overviewRow, error) {
	current := slices.IndexFunc(overviewFilters, func(f overviewFilter) bool { return f.key == d.Query.Show })
	if current < 0 {
		return nil, refusal.Newf(refusal.Invalid, "there is no filter %.40q; choose one on the overview", d.Query.Show)
	}
	for i, filter := range overviewFilters {
		item := link{Text: filter.label, Path: overviewQuery{Show: filter.key, Sort: d.Query.Sort}.path(d.Assignment)}
		for _, row := range rows {
			if filter.matches(row) {
				item.Count++
			}
		}
		d.Filters = append(d.Filters, filterLink{item, i == current})
	}
	rows = slices.DeleteFunc(rows, func(r overviewRow) bool {
		isFound := d.Query.Find == "" || site.ContainsFolded(r.Name, d.Query.Find) ||
			site.ContainsFolded(r.ID, d.Query.Find)
		return !isFound || !overviewFilters[current].matches(r)
	})
	if d.Query.Sort == "mark" {
		noMark := new(-1.0)
		slices.SortStableFunc(rows, func(x, y overviewRow) int {
			return cmp.Compare(*cmp.Or(x.Points, noMark), *cmp.Or(y.Points, noMark))
		})
	}
	return rows, nil
}

// showPage shows the last page for a number past it, as a filtered list shrinks while it is worked through.
func (d *overviewData) showPage(rows []overviewRow) {
	last := max(1, (len(rows)+overviewPageSize-1)/overviewPageSize)
	page := min(max(d.Query.Page, 1), last)
	d.Found = len(rows)
	d.First = (page-1)*overviewPageSize + 1
	d.Last = min(page*overviewPageSize, len(rows))
	d.Rows = rows[d.First-1 : d.Last]
	pathOf := func(page int) string {
		query := d.Query
		query.Page = page
		return query.path(d.Assignment)
	}
	if page > 1 {
		d.Previous = pathOf(page - 1)
	}
	if page < last {
		d.Next = pathOf(page + 1)
	}
}
