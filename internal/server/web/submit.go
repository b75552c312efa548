package web

import (
	"errors"
	"io"
	"mime/multipart"
	"path"
	"strconv"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/server/contest"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
	"github.com/onlinejudge/onlinejudge/problems"
)

// submitForm is what the form for submitting starts with.
type submitForm struct {
	contest.View
	Chosen, Language, Source string
}

// submit handles the submission form. After a refusal it shows the form again, with the pasted source.
func (s *Server) submit(x *exchange) error {
	upload, err := s.readUpload(x)
	if err == nil {
		var submission *store.Submission
		submission, err = s.contest.Submit(x.Viewer, upload)
		if err == nil {
			return x.redirect("/submissions/" + strconv.Itoa(submission.ID))
		}
	}
	form := submitForm{x.View, upload.Problem, x.r.PostForm.Get("language"), x.r.PostForm.Get("source")}
	return render(s, x, layout{
		Template: "submit",
		Title:    "Not submitted",
		Section:  "/submissions",
		Failure:  s.failureOf(x, err),
	}, form)
}

func (s *Server) readUpload(x *exchange) (upload contest.Upload, err error) {
	if err := x.parseForm(); err != nil {
		return upload, s.uploadRefusal(err)
	}
	upload = contest.Upload{
		At:       contest.Now(),
		Problem:  x.r.PostFormValue("problem"),
		Language: x.r.PostFormValue("language"),
	}
	if p := x.Problem(upload.Problem); p != nil && p.Source.OutputOnly && upload.Language == "" {
		upload.Language = problems.Outputs // Pasted text then needs no language.
	}
	if form := x.r.MultipartForm; form != nil {
		if upload.Files, err = s.readFiles(form.File["files"]); err != nil {
			return upload, err
		}
	}
	// A browser sends each line break of a text area as CRLF.
	switch source := strings.ReplaceAll(x.r.PostFormValue("source"), "\r\n", "\n"); {
	case strings.TrimSpace(source) == "":
	case len(upload.Files) > 0:
		return upload, refusal.New(refusal.Invalid, "there is both a file and pasted source; send one of them")
	case upload.Language == "":
		return upload, refusal.New(refusal.Invalid,
			"pasted source has no file name to tell its language; choose the language")
	default:
		name := "main"
		if extensions := s.contest.Language(upload.Language).Extensions; len(extensions) > 0 {
			name += extensions[0]
		}
		upload.Files = []problems.File{{Name: name, Data: []byte(source)}}
	}
	return upload, nil
}

// uploadRefusal states the limit on a submission in place of that on the request.
func (s *Server) uploadRefusal(err error) error {
	if r, refused := errors.AsType[*refusal.Error](err); refused && r.Reason == refusal.TooLarge {
		return s.contest.TooLarge()
	}
	return err
}

func (s *Server) readFiles(headers []*multipart.FileHeader) (files []problems.File, err error) {
	for _, header := range headers {
		file, err := header.Open()
		if err != nil {
			return nil, err
		}
		data, err := io.ReadAll(file)
		if err := errors.Join(err, file.Close()); err != nil {
			return nil, err
		}
		files = append(files, problems.File{Name: path.Base(strings.ReplaceAll(header.Filename, `\`, "/")), Data: data})
	}
	return s.contest.Unpack(files)
}
