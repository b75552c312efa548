package clics

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"time"

	"github.com/onlinejudge/onlinejudge/judge"
)

// AwaitReport returns the report of a submission once there is one. Practice has no judgement in the API, so
// [Client.Await] cannot wait for it.
func (c *Client) AwaitReport(ctx context.Context, submission string) (judge.Report, error) {
	for lastReply := time.Now(); ; {
		report, err := Get[judge.Report](ctx, c, "/submissions/"+url.PathEscape(submission)+"/report")
		refusal, refused := errors.AsType[*Failure](err)
		switch {
		case refused && refusal.Code == http.StatusNotFound:
			lastReply = time.Now()
		case err == nil, refused && refusal.Code < http.StatusInternalServerError, time.Since(lastReply) > maxOutage:
			return report, err
		}
		select {
		case <-ctx.Done():
			return report, ctx.Err()
		case <-time.After(pollPeriod):
		}
	}
}
