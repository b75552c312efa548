package site

import (
	"errors"
	"io"
	"mime/multipart"
	"net/http"
	"net/url"
	"path"
	"strconv"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/problems"
)

// ParseForm reads the whole body, in memory, as its size is bounded.
func (x Exchange) ParseForm() error {
	const unbounded = 1 << 40
	err := x.R.ParseForm()
	if err == nil {
		if err = x.R.ParseMultipartForm(unbounded); errors.Is(err, http.ErrNotMultipart) {
			return nil
		}
	}
	return BodyRefusal(err)
}

// UploadedFiles returns the files in a field of the parsed form, named without their folders.
func (x Exchange) UploadedFiles(field string) (files []problems.File, err error) {
	if x.R.MultipartForm == nil {
		return nil, nil
	}
	for _, header := range x.R.MultipartForm.File[field] {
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
	return files, nil
}

// BodyRefusal turns a failure to read or parse a request's body into a refusal. It returns nil for nil.
func BodyRefusal(err error) error {
	if limit, passed := errors.AsType[*http.MaxBytesError](err); passed {
		return refusal.New(refusal.TooLarge,
			"the request is larger than "+strconv.FormatInt(limit.Limit>>10, 10)+" KiB; send less")
	}
	if errors.Is(err, multipart.ErrMessageTooLarge) {
		return refusal.New(refusal.TooLarge, "the form has too many parts; send fewer")
	}
	if err != nil {
		return refusal.New(refusal.Invalid, "the request cannot be read: "+err.Error())
	}
	return nil
}

// ParsePositive parses a number above 0. It returns 0 for empty text and -1 for anything else.
func ParsePositive(text string) int {
	n, err := strconv.Atoi(text)
	if text != "" && (err != nil || n < 1) {
		return -1
	}
	return n
}

// PathID returns the path's wildcard "id", as [ParsePositive] reads it.
func (x Exchange) PathID() int { return ParsePositive(x.R.PathValue("id")) }

// HasFiles reports whether the parsed form has files in its field "files".
func (x Exchange) HasFiles() bool {
	return x.R.MultipartForm != nil && len(x.R.MultipartForm.File["files"]) > 0
}

// SentForm is the form that a request had, for the page that refuses it.
type SentForm struct{ values url.Values }

// SentForm is empty unless the form has been parsed.
func (x Exchange) SentForm() SentForm { return SentForm{x.R.PostForm} }

// Typed returns what the form had in a field, so that it can be shown again. Otherwise it returns initial.
func (f SentForm) Typed(field, initial string) string {
	if f.values.Has(field) {
		return f.values.Get(field)
	}
	return initial
}
