package web

import (
	"slices"
	"strconv"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/judging/upload"
	"github.com/onlinejudge/onlinejudge/internal/server/contest"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/internal/server/site"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// submit handles the submission form.
func (s *Server) submit(x *exchange) error {
	upload, err := s.readUpload(x)
	if err == nil {
		var submission *store.Submission
		submission, err = s.contest.Submit(x.Viewer, upload)
		if err == nil {
			return x.Redirect(submissionPath(submission.ID))
		}
	}
	return s.showRefused(x, "Not submitted", upload, err)
}

// showRefused shows the form again, with its source.
func (s *Server) showRefused(x *exchange, title string, upload contest.Upload, err error) error {
	l := layout{Template: "submit", Title: title, Section: "/submissions"}
	return render(s, x, s.withFailure(x, l, err), s.refusedForm(x, upload))
}

// editPage shows the form with the program of one of the team's submissions.
func (s *Server) editPage(x *exchange) error {
	files, err := s.contest.Files(x.R.Context(), x.View, x.PathID())
	if err != nil {
		return err
	}
	submission := x.Submission(x.PathID())
	form := submitForm{View: x.View, Chosen: submission.Problem}
	form.setLanguage(submission.Language)
	form.setFiles(files)
	title := "Edit submission " + strconv.Itoa(submission.ID)
	return render(s, x, layout{Template: "submit", Title: title, Section: "/submissions"}, form)
}

func (s *Server) readUpload(x *exchange) (upload contest.Upload, err error) {
	if err := x.ParseForm(); err != nil {
		return upload, s.uploadRefusal(err)
	}
	upload = contest.Upload{
		At:       contest.Now(),
		Problem:  x.R.PostFormValue("problem"),
		Language: x.R.PostFormValue("language"),
		Practice: x.R.PostFormValue("practice") != "",
	}
	preset := presetOf(x.R.PostForm)
	source := x.R.PostFormValue("source")
	if x.HasFiles() {
		files, err := x.UploadedFiles("files")
		if err != nil {
			return upload, err
		}
		if upload.Files, err = s.contest.Unpack(files); err != nil {
			return upload, err
		}
		if upload.Language == preset.Language && s.namesAnotherLanguage(upload.Files, upload.Language) {
			upload.Language = ""
		}
	}
	p := x.Problem(upload.Problem)
	if p != nil && p.Source.OutputOnly && (upload.Language == "" || upload.Language == preset.Language) {
		upload.Language = problems.Outputs // Pasted text then needs no language.
	}
	switch {
	case x.HasFiles() && preset.isEdited(source):
		return upload, refusal.New(refusal.Invalid, "there is both a file and pasted source; send one of them")
	case x.HasFiles() || strings.TrimSpace(source) == "":
	case upload.Language == "" && preset.Name == "":
		return upload, refusal.New(refusal.Invalid,
			"pasted source has no file name to tell its language; choose the language")
	default:
		name := s.nameOfPasted(preset.Name, upload.Language)
		upload.Files = []problems.File{{Name: name, Data: []byte(site.UnixLines(source))}}
	}
	return upload, nil
}

// namesAnotherLanguage reports whether some of the files are named as sources, but none as one in the language.
func (s *Server) namesAnotherLanguage(files []problems.File, language string) bool {
	fits := func(file problems.File) bool { return s.fitsLanguage(file.Name, language) }
	isSource := func(file problems.File) bool {
		return slices.ContainsFunc(s.contest.Engine.Languages(), func(l judge.Language) bool {
			return slices.Contains(l.Extensions, upload.Extension(file.Name))
		})
	}
	return !slices.ContainsFunc(files, fits) && slices.ContainsFunc(files, isSource)
}

// nameOfPasted keeps the name of a file that was edited in the form, unless its language has changed.
func (s *Server) nameOfPasted(edited, language string) string {
	if edited != "" && (language == "" || language == problems.Outputs || s.fitsLanguage(edited, language)) {
		return edited
	}
	return site.NameOfPasted(s.contest.Language(language))
}

// uploadRefusal states the limit on a submission in place of that on the request.
func (s *Server) uploadRefusal(err error) error {
	if refusal.Is(err, refusal.TooLarge) {
		return s.contest.TooLarge()
	}
	return err
}
