package web

import (
	"bytes"
	"net/url"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/judging/upload"
	"github.com/onlinejudge/onlinejudge/internal/server/contest"
	"github.com/onlinejudge/onlinejudge/internal/server/site"
	"github.com/onlinejudge/onlinejudge/problems"
)

// submitForm is what the form for submitting and trying starts with.
type submitForm struct {
	contest.View
	Chosen, Language, Source, Input string
	// Preset is what the server, and not the team, put in the form.
	Preset preset
	// NeedsFiles reports that the program which the form is for does not fit in its text area.
	NeedsFiles bool
	// LinksToTry asks for a link to the team's latest try.
	LinksToTry bool
}

// preset comes back in the form's hidden fields. A file that the team chooses overrides what it left unchanged.
type preset struct {
	Language string
	// Name and Hash are those of the file whose text is in the form.
	Name, Hash string
}

func presetOf(sent url.Values) preset {
	return preset{Language: sent.Get("preset_language"), Name: sent.Get("preset_name"), Hash: sent.Get("preset_hash")}
}

// newForm returns an empty form, in the language of the team's latest submission or try.
func (s *Server) newForm(v contest.View, problem string) submitForm {
	form := submitForm{View: v, Chosen: problem}
	try := s.contest.LatestTry(v)
	if try != nil {
		form.setLanguage(try.Language)
		form.LinksToTry = true
	}
	for _, submission := range slices.Backward(v.SubmissionsOf(v.Viewer.TeamID())) {
		if submission.Language != problems.Outputs {
			if try == nil || !submission.At.Before(try.At) {
				form.setLanguage(submission.Language)
			}
			break
		}
	}
	if p := v.Problem(problem); p != nil && p.Source.OutputOnly {
		form.setLanguage("")
	}
	return form
}

func (f *submitForm) setLanguage(id string) {
	f.Language = id
	f.Preset.Language = id
}

// setFiles puts a program in the text area, if it is one file of text.
func (f *submitForm) setFiles(files []problems.File) {
	files = upload.ForDisplay(files)
	f.NeedsFiles = len(files) != 1 || bytes.IndexByte(files[0].Data, 0) >= 0
	if !f.NeedsFiles {
		f.Source = strings.ToValidUTF8(site.UnixLines(string(files[0].Data)), "\uFFFD")
		f.Preset.Name = files[0].Name
		f.Preset.Hash = site.HashOf([]byte(f.Source))
	}
}

// refusedForm returns the form as it was sent. A browser cannot choose a file again, so its text takes its place.
func (s *Server) refusedForm(x *exchange, sent contest.Upload) submitForm {
	form := submitForm{
		View:     s.contest.View(x.Viewer), // The contest may have ended during the upload.
		Chosen:   sent.Problem,
		Language: x.R.PostForm.Get("language"),
		Source:   x.R.PostForm.Get("source"),
		Input:    x.R.PostForm.Get("input"),
		Preset:   presetOf(x.R.PostForm),
	}
	if len(sent.Files) > 0 && !form.Preset.isEdited(form.Source) && x.HasFiles() {
		form.Source = ""
		form.Language = sent.Language
		form.setFiles(sent.Files)
	}
	return form
}

// isEdited reports whether the team has put text of its own in the form.
func (p preset) isEdited(source string) bool {
	return strings.TrimSpace(source) != "" && site.HashOf([]byte(site.UnixLines(source))) != p.Hash
}

// fitsLanguage reports whether a file's name is one of a source in the language.
func (s *Server) fitsLanguage(name, language string) bool {
	return slices.Contains(s.contest.Language(language).Extensions, upload.Extension(name))
}

// Obstacle says why the team cannot submit to the contest now, or is empty.
func (f submitForm) Obstacle() string {
	if err := f.CheckPlaying(); err != nil {
		return err.Error()
	}
	return ""
}

// IsPractice reports whether the form submits for practice.
func (f submitForm) IsPractice() bool { return f.CheckPractice() == nil }

// IsOffered reports whether the team can use the form now, or once a pause is over.
func (f submitForm) IsOffered() bool {
	return f.IsPractice() || f.CheckAdmitted() == nil && f.Phase() == contest.Running && f.Countdown().Left > 0
}

// MaxInput bounds the bytes of Input.
func (submitForm) MaxInput() int64 { return contest.MaxTryInput }
