package cluster

import (
	"context"
	"encoding/json"
	"time"

	"github.com/nats-io/nats.go"
)

// sendRequest sends one request, and waits up to replyTimeout for the reply.
func sendRequest[Reply any, Request heartbeat | claim | result](
	ctx context.Context, conn *nats.Conn, subject string, request Request,
) (reply Reply, err error) {
	data, err := json.Marshal(request)
	if err != nil {
		return reply, err
	}
	ctx, cancel := context.WithTimeout(ctx, replyTimeout)
	defer cancel()
	message, err := conn.RequestWithContext(ctx, subject, data)
	if err == nil {
		err = json.Unmarshal(message.Data, &reply)
	}
	return reply, err
}

// retry calls try until it succeeds or ctx ends.
func retry(ctx context.Context, try func() error) error {
	for try() != nil {
		if !sleep(ctx, retryPause) {
			return ctx.Err()
		}
	}
	return nil
}

// sleep waits for the given time. It returns false if ctx ends first.
func sleep(ctx context.Context, length time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(length):
		return true
	}
}
