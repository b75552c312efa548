package clics

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"
)

const (
	jsonType     = "application/json"
	maxReply     = 16 << 20
	replyTimeout = time.Minute
	pollPeriod   = 500 * time.Millisecond
	// pollsPerCheck is how many polls pass between checks that the submission still exists.
	pollsPerCheck = 10
	// maxOutage is how long a server may be out of reach, as in a restart, while a verdict is awaited.
	maxOutage = 2 * time.Minute
)

// Client is an account's connection to a server's API.
type Client struct {
	base               string
	username, password string
}

// NewClient returns a client for the paths below /api. address is as for [Connect]. With an empty username it does
// not log in.
func NewClient(address, username, password string) *Client {
	base := strings.TrimSuffix(strings.TrimRight(address, "/"), "/api") + "/api"
	return &Client{base: base, username: username, password: password}
}

// Connect returns a client for the paths below the one contest of a server. It takes the server's address, with or
// without /api.
func Connect(ctx context.Context, address, username, password string) (*Client, error) {
	c := NewClient(address, username, password)
	c.base += "/contests"
	contests, err := Get[[]Contest](ctx, c, "")
	if err == nil && len(contests) != 1 {
		err = fmt.Errorf("%s has %d contests, and only a server with one is supported", address, len(contests))
	}
	if err != nil {
		return nil, err
	}
	c.base += "/" + url.PathEscape(contests[0].ID)
	return c, nil
}

// Get reads a path. A refusal is a [*Failure].
func Get[T any](ctx context.Context, c *Client, path string) (T, error) {
	return exchange[T](ctx, c, http.MethodGet, path, jsonType, nil)
}

// Post sends a body of the media type to a path. A refusal is a [*Failure].
func Post[T any](ctx context.Context, c *Client, path, mediaType string, body []byte) (T, error) {
	return exchange[T](ctx, c, http.MethodPost, path, mediaType, body)
}

// Submit posts a submission.
func (c *Client) Submit(ctx context.Context, submission NewSubmission) (Submission, error) {
	body, err := json.Marshal(submission)
	if err != nil {
		return Submission{}, err
	}
	return Post[Submission](ctx, c, "/submissions", jsonType, body)
}

// Await returns once the submission has a verdict.
func (c *Client) Await(ctx context.Context, submission string) (Judgement, error) {
	var judgement Judgement
	polls := 0
	err := Poll(ctx, func() (bool, error) {
		polls++
		judgements, err := Get[[]Judgement](ctx, c, "/judgements?submission_id="+url.QueryEscape(submission))
		switch last := len(judgements) - 1; {
		case err != nil:
			return false, err
		case last >= 0 && judgements[last].JudgementTypeID != "":
			judgement = judgements[last]
			return true, nil
		case polls%pollsPerCheck == 0 && c.isGone(ctx, submission):
			return true, errors.New("the jury has taken it out of the contest")
		}
		return false, nil
	})
	return judgement, err
}

// Poll calls ask until that is done, and returns its error. It goes on through a failure of the server or the
// network for maxOutage, and stops at a refusal.
func Poll(ctx context.Context, ask func() (done bool, err error)) error {
	for lastReply := time.Now(); ; {
		done, err := ask()
		refusal, refused := errors.AsType[*Failure](err)
		switch {
		case done:
			return err
		case err == nil:
			lastReply = time.Now()
		case refused && refusal.Code < http.StatusInternalServerError, time.Since(lastReply) > maxOutage:
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(pollPeriod):
		}
	}
}

func (c *Client) isGone(ctx context.Context, submission string) bool {
	_, err := Get[Submission](ctx, c, "/submissions/"+url.PathEscape(submission))
	refusal, refused := errors.AsType[*Failure](err)
	return refused && refusal.Code == http.StatusNotFound
}

func exchange[T any](ctx context.Context, c *Client, method, path, mediaType string, body []byte) (T, error) {
	var result T
	ctx, cancel := context.WithTimeout(ctx, replyTimeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, method, c.base+path, bytes.NewReader(body))
	if err != nil {
		return result, err
	}
	if c.username != "" {
		request.SetBasicAuth(c.username, c.password)
	}
	request.Header.Set("Content-Type", mediaType)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return result, err
	}
	defer response.Body.Close()
	decoder := json.NewDecoder(io.LimitReader(response.Body, maxReply))
	if response.StatusCode >= http.StatusMultipleChoices {
		failure := &Failure{Message: request.URL.String() + " replied " + response.Status + "; check the address"}
		_ = decoder.Decode(failure)
		failure.Code = response.StatusCode
		return result, failure
	}
	if err := decoder.Decode(&result); err != nil {
		return result, fmt.Errorf("%s did not reply as the Contest API does: %w", request.URL, err)
	}
	return result, nil
}
