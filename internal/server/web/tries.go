package web

import (
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/server/contest"
	"github.com/onlinejudge/onlinejudge/internal/server/site"
	"github.com/onlinejudge/onlinejudge/problems"
)

// startTry handles the form's buttons for trying.
func (s *Server) startTry(x *exchange) error {
	upload, err := s.readUpload(x)
	if err == nil {
		err = s.contest.StartTry(x.Viewer, upload, ownInput(x))
	}
	if err != nil {
		return s.showRefused(x, "Not tried", upload, err)
	}
	return x.Redirect("/try")
}

// ownInput is nil if the team asks for the samples. Its last line gets a line end, which a text area hides.
func ownInput(x *exchange) []byte {
	if x.R.PostFormValue("on") != "input" {
		return nil
	}
	input := site.UnixLines(x.R.PostFormValue("input"))
	if input != "" && !strings.HasSuffix(input, "\n") {
		input += "\n"
	}
	return append([]byte{}, input...)
}

type tryData struct {
	// Try is nil if the team has made none since the server started.
	*contest.Try
	ProblemName string
	Form        submitForm
}

// Passed counts the runs that were accepted.
func (d tryData) Passed() (count int) {
	for _, run := range d.Runs {
		if run.Verdict == problems.AC {
			count++
		}
	}
	return count
}

// IsOnInput reports whether the try is on the team's own input, which may be empty.
func (d tryData) IsOnInput() bool { return d.Input != nil }

// tryPage shows the team's latest try, and the form with its program.
func (s *Server) tryPage(x *exchange) error {
	data := tryData{Try: s.contest.LatestTry(x.View), Form: s.newForm(x.View, "")}
	if try := data.Try; try != nil {
		data.ProblemName = problemName(x.View, try.Problem)
		data.Form.LinksToTry = false
		data.Form.Chosen = try.Problem
		data.Form.Input = string(try.Input)
		data.Form.setLanguage(try.Language)
		data.Form.setFiles(try.Files)
	}
	return render(s, x, layout{Template: "try", Title: "Your latest try", Section: "/submissions"}, data)
}
