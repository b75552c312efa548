package web

import (
	"errors"
	"io"
	"mime/multipart"
	"net/http"
	"path"
	"strconv"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/problems"
)

// parseForm reads the whole body, in memory, as its size is bounded.
func (x *exchange) parseForm() error {
	const unbounded = 1 << 40
	err := x.r.ParseForm()
	if err == nil {
		if err = x.r.ParseMultipartForm(unbounded); errors.Is(err, http.ErrNotMultipart) {
			return nil
		}
	}
	return bodyRefusal(err)
}

// uploadedFiles returns the files in a field of the parsed form, named without their folders.
func (x *exchange) uploadedFiles(field string) (files []problems.File, err error) {
	if x.r.MultipartForm == nil {
		return nil, nil
	}
	for _, header := range x.r.MultipartForm.File[field] {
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

func bodyRefusal(err error) error {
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

// parsePositive parses a number above 0. It returns 0 for empty text and -1 for anything else.
func parsePositive(text string) int {
	n, err := strconv.Atoi(text)
	if text != "" && (err != nil || n < 1) {
		return -1
	}
	return n
}

func (x *exchange) id() int { return parsePositive(x.r.PathValue("id")) }
