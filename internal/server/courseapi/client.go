package courseapi

import (
	"bytes"
	"context"
	"errors"
	"mime/multipart"
	"net/url"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/server/clics"
	"github.com/onlinejudge/onlinejudge/internal/server/core"
	"github.com/onlinejudge/onlinejudge/problems"
)

// maxSearchWait bounds the wait for a small failing input, which is sought only while the judges are idle.
const maxSearchWait = 15 * time.Second

// IsCourse asks whether the server at the address serves a course. It does not log in, so it never waits for a
// password to be checked. It fails only if the server cannot be reached.
func IsCourse(ctx context.Context, address string) (bool, error) {
	course, err := clics.Get[Course](ctx, clics.NewClient(address, "", ""), "/course")
	if _, isUnreachable := errors.AsType[*url.Error](err); isUnreachable {
		return false, err
	}
	return course.IsCourse, nil
}

// Client is a student's connection to a course. A refusal is a [*clics.Failure].
type Client struct{ api *clics.Client }

// NewClient takes the address of the server, with or without /api.
func NewClient(address, username, password string) Client {
	return Client{clics.NewClient(address, username, password)}
}

// Upload is what a student sends.
type Upload struct {
	Assignment string
	// Problem and KeepsOnTime are the fields [ProblemField] and [KeepOnTimeField].
	Problem     string
	KeepsOnTime bool
	Files       []problems.File
}

// HandIn sends an upload. After a failure of the network or the server it calls onRetry and sends it again, for as
// long as [clics.Poll] goes on. That is safe, as the same files get the same receipt.
func (c Client) HandIn(ctx context.Context, upload Upload, onRetry func(error)) (receipt Receipt, err error) {
	mediaType, body, err := upload.encode()
	if err != nil {
		return receipt, err
	}
	path := "/assignments/" + url.PathEscape(upload.Assignment) + "/hand-ins"
	var failure error
	err = clics.Poll(ctx, func() (bool, error) {
		if failure != nil {
			onRetry(failure)
		}
		receipt, failure = clics.Post[Receipt](ctx, c.api, path, mediaType, body)
		return failure == nil, failure
	})
	return receipt, err
}

// encode puts the files in one zip, as a form keeps no folders in their names.
func (u Upload) encode() (mediaType string, body []byte, err error) {
	zip, err := core.Zip(u.Files)
	if err != nil {
		return "", nil, err
	}
	// Writing to memory cannot fail.
	var b bytes.Buffer
	form := multipart.NewWriter(&b)
	_ = form.WriteField(ProblemField, u.Problem)
	if u.KeepsOnTime {
		_ = form.WriteField(KeepOnTimeField, "yes")
	}
	part, _ := form.CreateFormFile(FilesField, "hand-in.zip")
	_, _ = part.Write(zip)
	_ = form.Close()
	return form.FormDataContentType(), b.Bytes(), nil
}

// Await returns a hand-in once its programs are judged, and the search for a small failing input has ended or has
// taken too long.
func (c Client) Await(ctx context.Context, id string) (handIn HandIn, err error) {
	var judgedAt time.Time
	err = clics.Poll(ctx, func() (bool, error) {
		latest, err := clics.Get[HandIn](ctx, c.api, "/hand-ins/"+url.PathEscape(id))
		if err != nil || latest.Has(Waiting) {
			return false, err
		}
		handIn = latest
		if judgedAt.IsZero() {
			judgedAt = time.Now()
		}
		return !handIn.Has(Searching) || time.Since(judgedAt) > maxSearchWait, nil
	})
	return handIn, err
}
