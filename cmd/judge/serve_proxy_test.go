package main

import (
	"net/http"
	"testing"
)

func TestClientsBehindATrustedProxyCannotLockEachOtherOut(t *testing.T) {
	t.Parallel()
	s := startServer(t, writeContest(t, 1), nil, "--trusted-proxy=127.0.0.1")
	statusFor := func(client, password string) int {
		request, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, s.URL+"/api/contests", nil)
		request.Header.Set("X-Forwarded-For", client)
		request.SetBasicAuth("team1", password)
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			t.Fatal(err)
		}
		response.Body.Close()
		return response.StatusCode
	}
	waitFor(t, "the guesser is shut out", func() bool {
		return statusFor("192.0.2.66", "guess") == http.StatusTooManyRequests
	})
	if status := statusFor("192.0.2.7", "typo"); status != http.StatusUnauthorized {
		t.Errorf("the team's own wrong password gets %d", status)
	}
	if status := statusFor("192.0.2.7", "team1-password"); status != http.StatusOK {
		t.Errorf("the team gets %d", status)
	}
}
