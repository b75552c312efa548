package clics

import (
	"context"
	"errors"
	"net/http"
	"net/url"

	"github.com/onlinejudge/onlinejudge/judge"
)

// AwaitReport returns the report of a submission once there is one. Practice has no judgement in the API, so
// [Client.Await] cannot wait for it.
func (c *Client) AwaitReport(ctx context.Context, submission string) (report judge.Report, err error) {
	err = Poll(ctx, func() (_ bool, err error) {
		report, err = Get[judge.Report](ctx, c, "/submissions/"+url.PathEscape(submission)+"/report")
		if refusal, refused := errors.AsType[*Failure](err); refused && refusal.Code == http.StatusNotFound {
			return false, nil
		}
		return err == nil, err
	})
	return report, err
}
