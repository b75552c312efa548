package web

import (
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/server/contest"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/internal/server/site"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
	"github.com/onlinejudge/onlinejudge/problems"
)

// printData is a team's page for printing. Its lists are newest first.
type printData struct {
	// Closed is why the team cannot print now, if it cannot.
	Closed string
	// Text and Chosen, the id of a submission, are what the form starts with.
	Text        string
	Chosen      int
	Submissions []*store.Submission
	Printouts   []store.Printout

	MaxSize, MaxPages, PagesPerPeriod int
	PeriodMinutes                     float64
}

func (s *Server) printPage(x *exchange) error {
	return s.showPrint(x, "", site.ParsePositive(x.R.URL.Query().Get("submission")), nil)
}

func (s *Server) showPrint(x *exchange, text string, chosen int, refused error) error {
	if !x.HasPrinter {
		return contest.ErrNoPrinter
	}
	data := printData{
		Text:           text,
		Chosen:         chosen,
		Submissions:    slices.Clone(x.SubmissionsOf(x.Viewer.TeamID())),
		Printouts:      x.ShownPrintouts(),
		MaxSize:        contest.MaxPrintSize,
		MaxPages:       contest.MaxPrintPages,
		PagesPerPeriod: contest.PagesPerPeriod,
		PeriodMinutes:  contest.PrintPeriod.Minutes(),
	}
	slices.Reverse(data.Submissions)
	slices.Reverse(data.Printouts)
	if err := x.CheckPrinting(); err != nil {
		data.Closed = err.Error()
	}
	l := layout{Template: "print", Title: "Print", Section: "/print"}
	return render(s, x, s.withFailure(x, l, refused), data)
}

// print handles the form. After a refusal it shows the form again, with the pasted text.
func (s *Server) print(x *exchange) error {
	err := x.ParseForm()
	if refusal.Is(err, refusal.TooLarge) {
		err = contest.ErrPrintTooLarge
	}
	text := x.R.PostForm.Get("text")
	submission := site.ParsePositive(x.R.PostForm.Get("submission"))
	if err == nil {
		err = s.printChoice(x, text, submission)
	}
	if err != nil {
		return s.showPrint(x, text, submission, err)
	}
	return x.Redirect("/print")
}

// printChoice prints the one of pasted text, an uploaded file and a submission that the form holds.
func (s *Server) printChoice(x *exchange, text string, submission int) error {
	files, err := x.UploadedFiles("file")
	if err != nil {
		return err
	}
	if strings.TrimSpace(text) != "" {
		files = append(files, problems.File{Name: "pasted text", Data: []byte(text)})
	}
	switch {
	case len(files) == 0 && submission != 0:
		return s.contest.PrintSubmission(x.R.Context(), x.Viewer, submission)
	case len(files) == 1 && submission == 0:
		return s.contest.Print(x.Viewer, files[0])
	}
	return refusal.New(refusal.Invalid, "give exactly one of a submission, a file and pasted text")
}
