package courseweb

import (
	"bytes"
	"io"
	"net/http"
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/course/download"
	"github.com/onlinejudge/onlinejudge/internal/course/gradebook"
	"github.com/onlinejudge/onlinejudge/internal/server/course"
	"github.com/onlinejudge/onlinejudge/internal/server/site"
	"github.com/onlinejudge/onlinejudge/problems"
)

const workbookFile site.MediaType = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

func (s *Server) exportRoutes() []route {
	return []route{
		{"GET /staff/gradebook", staff, s.gradebookPage},
		{"GET /staff/gradebook.csv", teacher, s.sendGradebook(".csv", site.CSVText, (*gradebook.Term).WriteCSV)},
		{"GET /staff/gradebook.xlsx", teacher, s.sendGradebook(".xlsx", workbookFile, (*gradebook.Term).WriteXLSX)},
		{"GET /staff/assignments/{a}/submissions.zip", teacher, forAssignment(s.sendSubmissions)},
	}
}

type gradebookData struct {
	Search   string
	Found    paged[gradebook.Row]
	Warnings []string
}

// PathOf returns the address of a student's page.
func (gradebookData) PathOf(username string) string { return personPath(username) }

func (s *Server) gradebookPage(x *exchange) error {
	term, warnings, err := s.course.Gradebook(x.R.Context(), x.View)
	if err != nil {
		return err
	}
	data := gradebookData{Search: x.searchText(), Warnings: warnings}
	data.Found = pageOf(x, slices.DeleteFunc(term.Rows, func(row gradebook.Row) bool {
		return !matchesPerson(data.Search, row.ID, row.Name)
	}))
	const columnsThatFit = 6
	return render(s, x, layout{
		Template: "exports_gradebook", Title: "Gradebook", Section: "/staff/gradebook",
		Wide: len(term.Columns) > columnsThatFit,
	}, data)
}

func (s *Server) sendGradebook(
	extension string, kind site.MediaType, write func(*gradebook.Term, io.Writer) error,
) func(*exchange) error {
	return func(x *exchange) error {
		term, _, err := s.course.Gradebook(x.R.Context(), x.View) // The page with the link shows the warnings.
		if err != nil {
			return err
		}
		var file bytes.Buffer
		if err := write(term, &file); err != nil {
			return err
		}
		x.SaveAs(x.Config.ID + "-grades" + extension)
		x.Send(kind, file.Bytes())
		return nil
	}
}

// sendSubmissions streams the zip, as a class's programs may not fit in memory.
func (s *Server) sendSubmissions(x *exchange, a *course.Assignment) error {
	ctx, cancel := x.AllowLongWork()
	defer cancel()
	class, err := s.course.ExportedClass(ctx, x.View, a)
	if err != nil {
		return err
	}
	files := func(student, problem string) ([]problems.File, error) {
		h := class.Counted[class.Index(student)].HandIn
		if h == nil || h.Program(problem).Submission == 0 {
			return nil, nil
		}
		return s.course.ProgramFiles(ctx, h.Program(problem))
	}
	x.SaveAs(a.ID + ".zip")
	x.W.Header().Set("Content-Type", string(site.ZipFile))
	source := download.Source{Assignment: a.ID, Zone: x.Config.Zone, Rulings: x.Rulings(a), Files: files}
	for _, account := range x.Accounts {
		if account.Removed {
			source.Left = append(source.Left, account.Username)
		}
	}
	if err := download.Write(x.W, class.Class, source); err != nil {
		s.course.Log.Error("the submissions were not sent whole", "assignment", a.ID, "error", err)
		panic(http.ErrAbortHandler) // The status has been sent, so only a broken connection tells the browser.
	}
	return nil
}
