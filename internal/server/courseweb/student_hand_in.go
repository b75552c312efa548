package courseweb

// This file has the form with which a student hands in.

import (
	"cmp"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/judging/upload"
	"github.com/onlinejudge/onlinejudge/internal/server/course"
	"github.com/onlinejudge/onlinejudge/internal/server/courseapi"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/internal/server/site"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// handInForm is the data of the template "hand-in form".
type handInForm struct {
	Task task
	// Action is empty for the staff who look as a student.
	Action    string
	Languages []judge.Language
	MaxSize   int64
	// Problem, Language and Source are what the fields start with.
	Problem, Language, Source string
}

// ReplacesOnTime reports whether the student must be warned.
func (f handInForm) ReplacesOnTime() bool { return f.Task.ReplacesOnTime(f.Task.Assignment) }

func (s *Server) newHandInForm(x *exchange, t task, problem string) handInForm {
	form := handInForm{Task: t, Languages: s.course.Languages(), MaxSize: x.Config.SubmissionSize, Problem: problem}
	form.Language = likelyLanguage(t, form.Languages)
	if !x.IsReadOnly() {
		form.Action = t.Address() + "/hand-ins"
	}
	return form
}

// likelyLanguage goes by the student's latest files, and then by the starter files. It returns "" if they say nothing.
func likelyLanguage(t task, offered []judge.Language) string {
	if len(offered) == 1 {
		return offered[0].ID
	}
	var names []string
	for _, attempt := range slices.Backward(t.Attempts) {
		for _, file := range attempt.Files {
			names = append(names, file.Name)
		}
	}
	for _, file := range t.Starter {
		names = append(names, file.Name)
	}
	for _, name := range names {
		for _, language := range offered {
			if slices.Contains(language.Extensions, upload.Extension(name)) {
				return language.ID
			}
		}
	}
	return ""
}

func (s *Server) handIn(x *exchange) error {
	t, err := x.task()
	if err != nil {
		return err
	}
	sent, err := s.readUpload(x)
	if err == nil {
		err = s.addPasted(x, t, &sent)
	}
	if err != nil {
		return s.showRefusedHandIn(x, t, cmp.Or(t.Refusal, err))
	}
	sent.KeepsOnTime = x.R.PostFormValue("replace_on_time") == ""
	receipt, err := s.course.HandIn(x.R.Context(), x.View, t.ID, sent)
	if err != nil {
		return s.showRefusedHandIn(x, t, err)
	}
	if receipt.IsRepeated {
		return x.Redirect(handInPath(receipt.ID) + "?" + repeatedParameter)
	}
	return x.Redirect(handInPath(receipt.ID))
}

// readUpload parses the form of the page or of the API, and takes its files.
func (s *Server) readUpload(x *exchange) (course.Upload, error) {
	err := x.ParseForm()
	if refusal.Is(err, refusal.TooLarge) {
		err = s.course.Uploads().TooLarge()
	}
	if err != nil {
		return course.Upload{}, err
	}
	files, err := x.UploadedFiles(courseapi.FilesField)
	return course.Upload{At: x.arrived, Problem: x.R.PostFormValue(courseapi.ProblemField), Files: files}, err
}

// addPasted makes a file of the form's text, if it has any.
func (s *Server) addPasted(x *exchange, t task, sent *course.Upload) error {
	source := x.R.PostFormValue("source")
	offered := s.course.Languages()
	chosen := slices.IndexFunc(offered, func(l judge.Language) bool { return l.ID == x.R.PostFormValue("language") })
	switch {
	case strings.TrimSpace(source) == "":
		return nil
	case len(sent.Files) > 0:
		return refusal.New(refusal.Invalid, "there is both a file and pasted source; send one of them")
	case sent.Problem == "" && len(t.Parts) > 1:
		return refusal.New(refusal.Invalid, "pasted source has no file name to tell its problem; choose the problem")
	case chosen < 0:
		return refusal.New(refusal.Invalid, "pasted source has no file name to tell its language; choose the language")
	}
	sent.Files = []problems.File{{Name: site.NameOfPasted(offered[chosen]), Data: []byte(site.UnixLines(source))}}
	return nil
}

type refusedHandIn struct {
	Form handInForm
	// HadFiles says that files must be chosen again, which a page cannot do for the student.
	HadFiles bool
}

// showRefusedHandIn shows the form as it was sent.
func (s *Server) showRefusedHandIn(x *exchange, t task, err error) error {
	form := s.newHandInForm(x, t, x.R.PostForm.Get(courseapi.ProblemField))
	form.Language = cmp.Or(x.R.PostForm.Get("language"), form.Language)
	form.Source = x.R.PostForm.Get("source")
	l := s.withFailure(x, x.studentLayout(t.Assignment, "hand_in", "Not handed in"), err)
	return render(s, x, l, refusedHandIn{Form: form, HadFiles: x.HasFiles()})
}
